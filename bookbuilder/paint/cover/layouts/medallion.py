"""One large maze in pale lines inside a ruled border, with small ones about it."""

from math import hypot

from bookbuilder.art import paths
from bookbuilder.base.geometry import Box
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.cover.plan import CoverPlan, Front, FrontLayout, FrontPanel
from bookbuilder.paint.cover.samples import badges_and_mazes, centerpiece, places_in_row
from bookbuilder.paint.cover.words import byline, quiet_title

_WORDS_WIDTH = 0.48  # on a wide front the words take this share, beside the maze
_TITLE_BAND, _WIDE_TITLE_BAND = (0.01, 0.24), (0.1, 0.52)  # shares of the height, from the top
_MARGIN, _GAP, _BADGE, _OVER_BADGES, _BYLINE, _FOR_BYLINE = 4.5, 4, 18, 3, 4.4, 6  # units
_CORNER_CLEARANCE, _ROW_HEIGHT = 0.76, 1.15  # in sizes of a badge: from its middle to a round maze; a row of them


def _front(cover: CoverPlan, panel: FrontPanel) -> Front:
    safe, unit, size = panel.safe, panel.unit, _BADGE * panel.unit
    room = art = safe.inset(_MARGIN * unit)
    if is_wide := panel.is_wide:
        room, art = cover.design.page.split(room, _WORDS_WIDTH * room.width, _GAP * unit)
    band = room.band(*(_WIDE_TITLE_BAND if is_wide else _TITLE_BAND))
    title = quiet_title(cover, band, unit, cover.ground, cover.highlight)
    below = room._replace(top=title.box.bottom - _GAP * unit).less(bottom=cover.for_author(_FOR_BYLINE * unit))
    # A round maze has the badges in its corners, if that leaves it larger than a row of them would.
    diameter = hypot(below.width - size, below.height - size) - 2 * _CORNER_CLEARANCE * size
    is_round = cover.mazes[0].diagram.is_disc and not (cover.config.picture or cover.subject)
    if is_round and not is_wide and diameter > below.height - _ROW_HEIGHT * size:
        art = Box.at(below.center, min(diameter, below.width, below.height))
        places = [cover.within(below.inset(size / 2), *corner) for corner in ((1, 1), (0, 1), (1, 0), (0, 0))]
    else:
        art = art if is_wide else below.less(bottom=size + _OVER_BADGES * unit)
        places = places_in_row(cover, below.foot(size))
    border = Path(paths.polygon(safe.corners), stroke=Stroke(cover.highlight, max(1, unit / 2), join="miter"))
    marks: list[Mark] = [border, *title.marks, *centerpiece(cover, art), *badges_and_mazes(cover, places, size, safe)]
    marks += byline(cover, room.foot(_BYLINE * unit).moved(0, -unit), cover.lettering)
    return cover.front_to_fold(panel, cover.ground, marks)


LAYOUT = FrontLayout(_front, is_loud=False)
