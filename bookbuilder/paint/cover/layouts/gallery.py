"""A heavy title on pale paper, over blocks of color that each hold a maze of the book, or a fact about it."""

from itertools import cycle

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import COLORS
from bookbuilder.marks.marks import Mark
from bookbuilder.paint.cover.artist import CREAM, Artist, Front, FrontLayout, FrontPanel, filled
from bookbuilder.paint.cover.parts.badges import fact_words, facts
from bookbuilder.paint.cover.parts.centerpieces import centerpiece, in_lines, lesser_mazes
from bookbuilder.paint.cover.parts.titles import byline, quiet_title, with_subtitle

_BESIDE_COOL, _BESIDE_WARM = ("gold", "red", "teal"), ("gold", "teal", "navy")
_ROWS = 3


def _blocks(artist: Artist, box: Box, gap: float, most: int) -> tuple[Box, list[Box]]:
    """A large one, and up to so many small ones: a column of three, and more beside or below it if there is room."""
    page, aspect = artist.design.page, box.width / box.height
    columns = max(_ROWS, round(_ROWS * aspect))
    tiles = box.tiles(columns, _ROWS, gap, page.right_to_left)
    deep = _ROWS - 1 if columns == _ROWS and most > 4 else _ROWS  # the tiles that the large one takes
    wide = columns - (2 if columns > 4 and most > 5 else 1)
    small = [tile for n, tile in enumerate(tiles) if n // columns >= deep or n % columns >= wide]
    if len(small) > most:
        small = Box.around([*small[0].corners, *small[-1].corners]).tiles(1, most, gap)
    return Box.around([*tiles[0].corners, *tiles[(deep - 1) * columns + wide - 1].corners]), small


def _front(artist: Artist, panel: FrontPanel) -> Front:
    unit, start, room = panel.unit, artist.design.page.start, panel.safe.inset(1.5 * panel.unit)
    ink = artist.dark
    title = with_subtitle(artist, quiet_title(artist, room.band(0.01, 0.28), ink, start), room, unit, ink, start)
    below = room._replace(top=title.box.bottom - 5 * unit).less(bottom=7 * unit * bool(artist.design.book.author))
    said, mazes = facts(artist), lesser_mazes(artist)
    large, tiles = _blocks(artist, below, 1.6 * unit, len(said) + len(mazes))
    marks: list[Mark] = [filled(large, artist.ground), *centerpiece(artist, large.inset(3 * unit))]
    colors = cycle(_BESIDE_WARM if artist.ground.magenta > 0.8 else _BESIDE_COOL)
    for number, (tile, name) in enumerate(zip(tiles, colors)):
        marks.append(filled(tile, ground := COLORS[name]))
        if number < len(said):
            size = 1.15 * min(tile.width, tile.height)
            marks += fact_words(artist, said[number], tile.center, size, artist.lettering_on(ground))
        else:
            marks += in_lines(artist, mazes[number - len(said)], tile.inset(2 * unit), ground)
    marks += title.marks + byline(artist, room.foot(4.6 * unit), ink, start)
    return artist.on_its_own(panel, CREAM, marks)


LAYOUT = FrontLayout(_front, is_loud=False)
