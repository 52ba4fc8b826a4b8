"""A maze of the book, seen close up, sinks behind a pale band that has the title."""

from bookbuilder.base.geometry import Box
from bookbuilder.marks.marks import Mark, moved
from bookbuilder.paint.cover.artist import Artist, Front, FrontLayout, FrontPanel, filled
from bookbuilder.paint.cover.parts.centerpieces import centerpiece, emblems, in_a_row
from bookbuilder.paint.cover.parts.titles import byline, quiet_title, with_subtitle

_FEWEST_CELLS = 40  # close up, a smaller maze is only a few lines


def _close_up(artist: Artist, above: Box, unit: float) -> Box | None:
    entry = artist.mazes[0]
    if entry.figure.cells < _FEWEST_CELLS:
        return None
    if entry.figure.is_disc:
        return Box.at(above.center, 1.3 * max(above.width, above.height)).moved(0, -0.12 * above.height)
    room = above.inset(6.5 * unit)
    return room.head(max(room.width * entry.figure.bounds.height / entry.figure.bounds.width, 1.3 * room.height))


def _front(artist: Artist, panel: FrontPanel) -> Front:
    (sheet, _, trim, safe), unit = panel, panel.unit
    paper = artist.dark if artist.is_light else artist.card
    ink = artist.card if artist.is_light else artist.dark
    title = with_subtitle(artist, quiet_title(artist, safe.band(0, 0.22).inset(2 * unit, 0), ink), safe, unit, ink)
    row, for_author = safe.foot(18 * unit), 6.5 * unit * bool(artist.design.book.author)
    drop = row.top + 8 * unit + for_author - title.box.bottom
    band = sheet._replace(top=title.box.top + drop + 5.5 * unit, bottom=row.top + 4 * unit)
    above = trim._replace(bottom=band.top)
    ground: list[Mark] = [
        *centerpiece(artist, above.inset(6 * unit, 3 * unit).less(top=3 * unit), _close_up(artist, above, unit)),
        filled(sheet._replace(top=band.top), artist.ground),
        filled(band.inset(0, -1.1 * unit), artist.highlight),
        filled(band, paper),
    ]
    marks = [moved(title.marks, 0, drop), *emblems(artist, in_a_row(artist, row), row.height, safe)]
    marks += byline(artist, safe._replace(bottom=band.bottom + 2.8 * unit).foot(4.4 * unit), ink)
    return artist.on_its_own(panel, artist.ground, ground + marks)


LAYOUT = FrontLayout(_front, is_loud=False)
