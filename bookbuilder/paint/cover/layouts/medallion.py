"""One large maze in pale lines inside a ruled border, with small ones about it."""

from math import hypot

from bookbuilder.base.geometry import Box
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.cover.artist import Artist, Front, FrontLayout, FrontPanel
from bookbuilder.paint.cover.parts.centerpieces import centerpiece, emblems, in_a_row
from bookbuilder.paint.cover.parts.titles import byline, quiet_title, with_subtitle


def _front(artist: Artist, panel: FrontPanel) -> Front:
    safe, unit = panel.safe, panel.unit
    border = Stroke(artist.highlight, max(1, 0.5 * unit), join="miter")
    marks: list[Mark] = [Path(paths.polygon(safe.corners), stroke=border)]
    room = art = safe.inset(4.5 * unit)
    if is_wide := safe.width > 1.15 * safe.height:
        room, art = artist.design.page.split(room, 0.48 * room.width, 4 * unit)
    title = quiet_title(artist, room.band(0.1, 0.52) if is_wide else room.band(0.01, 0.24), artist.lettering)
    title = with_subtitle(artist, title, room, unit, artist.highlight)
    size, for_author = 18 * unit, 6 * unit * bool(artist.design.book.author)
    below = room._replace(top=title.box.bottom - 4 * unit).less(bottom=for_author)
    to_corner = hypot(below.width - size, below.height - size) / 2 - 0.76 * size  # the radius that emblems there leave
    is_round = artist.mazes[0].figure.is_disc and not artist.cover.picture
    if is_round and not is_wide and 2 * to_corner > below.height - 1.15 * size:  # larger than over a row of them
        art = Box.at(below.center, min(2 * to_corner, below.width, below.height))
        places = [artist.within(below.inset(size / 2), *corner) for corner in ((1, 1), (0, 1), (1, 0), (0, 0))]
    else:
        art, places = art if is_wide else below.less(bottom=size + 3 * unit), in_a_row(artist, below.foot(size))
    marks += title.marks + centerpiece(artist, art) + emblems(artist, places, size, safe)
    marks += byline(artist, room.foot(4.4 * unit).moved(0, -unit), artist.lettering)
    return artist.on_its_own(panel, artist.ground, marks)


LAYOUT = FrontLayout(_front, is_loud=False)
