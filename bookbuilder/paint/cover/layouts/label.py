"""A maze of the book, seen close up, sinks behind a pale band that has the title."""

from bookbuilder.base.geometry import Box
from bookbuilder.marks.marks import moved
from bookbuilder.paint.cover.plan import CoverPlan, Front, FrontLayout, FrontPanel, filled
from bookbuilder.paint.cover.samples import badges_and_mazes, centerpiece, places_in_row
from bookbuilder.paint.cover.words import byline, quiet_title

_TITLE_HEIGHT = 0.22  # of the front's
# In units, from the foot up: the row of badges, and then the band with its edge and its contents.
_ROW, _UNDER_BAND, _BAND_EDGE = 18, 4, 1.1
_UNDER_BYLINE, _BYLINE, _FOR_BYLINE, _UNDER_TITLE, _OVER_TITLE = 2.8, 4.4, 6.5, 4, 5.5
_MARGIN, _OVER_BAND, _CLOSE_UP_MARGIN = 6, 3, 6.5  # units round the centerpiece
_ZOOM, _DISC_SINKS = 1.3, 0.12  # a close-up's size, and how far a round one sinks, in shares of its room
_FEWEST_CELLS = 40  # close up, a smaller maze is only a few lines


def _close_up(cover: CoverPlan, above: Box, unit: float) -> Box | None:
    """The box of a maze that is too large for the room above the band."""
    drawn = cover.mazes[0].diagram
    if drawn.cells < _FEWEST_CELLS:
        return None
    if drawn.is_disc:
        return Box.at(above.center, _ZOOM * max(above.width, above.height)).moved(0, -_DISC_SINKS * above.height)
    room = above.inset(_CLOSE_UP_MARGIN * unit)
    return room.head(max(room.width * drawn.bounds.height / drawn.bounds.width, _ZOOM * room.height))


def _front(cover: CoverPlan, panel: FrontPanel) -> Front:
    (sheet, face, trim, safe), unit = panel, panel.unit
    paper, ink = (cover.dark, cover.card) if cover.is_light else (cover.card, cover.dark)
    title = quiet_title(cover, safe.band(0, _TITLE_HEIGHT), unit, paper, ink, margin=2 * unit)
    row = safe.foot(_ROW * unit)
    floor = row.top + _UNDER_BAND * unit
    drop = floor + _UNDER_TITLE * unit + cover.for_author(_FOR_BYLINE * unit) - title.box.bottom
    band = sheet._replace(top=title.box.top + drop + _OVER_TITLE * unit, bottom=floor)
    above = trim._replace(bottom=band.top)
    whole = above.inset(_MARGIN * unit)._replace(bottom=band.top + _OVER_BAND * unit)
    marks = [
        *centerpiece(cover, whole, _close_up(cover, above, unit), block=face._replace(bottom=band.top)),
        filled(sheet._replace(top=band.top), cover.ground),
        filled(band.inset(0, -_BAND_EDGE * unit), cover.highlight),
        filled(band, paper),
        moved(title.marks, 0, drop),
        *badges_and_mazes(cover, places_in_row(cover, row), row.height, safe),
        *byline(cover, safe._replace(bottom=floor + _UNDER_BYLINE * unit).foot(_BYLINE * unit), ink),
    ]
    return cover.front_to_fold(panel, cover.ground, marks)


LAYOUT = FrontLayout(_front, is_loud=False)
