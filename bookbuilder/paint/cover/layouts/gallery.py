"""A heavy title on pale paper, over blocks of color that each hold a maze of the book, or a fact about it."""

from itertools import cycle

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import COLORS
from bookbuilder.marks.marks import Mark
from bookbuilder.paint.cover.plan import CREAM, CoverPlan, Front, FrontLayout, FrontPanel, filled
from bookbuilder.paint.cover.samples import centerpiece, in_lines, lesser_mazes
from bookbuilder.paint.cover.words import byline, fact_words, facts, quiet_title

_TITLE_BAND = (0.01, 0.28)  # shares of the height, from the top
_MARGIN, _UNDER_TITLE, _BYLINE, _FOR_BYLINE = 1.5, 5, 4.6, 7  # units
_BLOCK_GAP, _LARGE_PADDING, _SMALL_PADDING = 1.6, 3, 2  # units
_BESIDE_COOL, _BESIDE_WARM = ("gold", "red", "teal"), ("gold", "teal", "navy")
_ROWS = 3


def _blocks(cover: CoverPlan, box: Box, gap: float, most: int) -> tuple[Box, list[Box]]:
    """A large block, and up to so many small ones: a column of three, and more beside or below if there is room."""
    columns = max(_ROWS, round(_ROWS * (box.width / box.height)))
    tiles = box.tiles(columns, _ROWS, gap, cover.design.page.right_to_left)
    deep = _ROWS - 1 if columns == _ROWS and most > 4 else _ROWS  # the tiles that the large one takes
    wide = columns - (2 if columns > 4 and most > 5 else 1)
    small = [tile for n, tile in enumerate(tiles) if n // columns >= deep or n % columns >= wide]
    if len(small) > most:
        small = Box.around([*small[0].corners, *small[-1].corners]).tiles(1, most, gap)
    return Box.around([*tiles[0].corners, *tiles[(deep - 1) * columns + wide - 1].corners]), small


def _front(cover: CoverPlan, panel: FrontPanel) -> Front:
    unit, start, room = panel.unit, cover.design.page.start, panel.safe.inset(_MARGIN * panel.unit)
    title = quiet_title(cover, room.band(*_TITLE_BAND), unit, CREAM, cover.dark, start)
    below = room._replace(top=title.box.bottom - _UNDER_TITLE * unit).less(bottom=cover.for_author(_FOR_BYLINE * unit))
    said, mazes = facts(cover), lesser_mazes(cover)
    large, small = _blocks(cover, below, _BLOCK_GAP * unit, len(said) + len(mazes))
    marks: list[Mark] = [
        filled(large, cover.ground),
        *centerpiece(cover, large.inset(_LARGE_PADDING * unit), block=large),
    ]
    is_warm = cover.ground.magenta > 0.8
    for number, (block, name) in enumerate(zip(small, cycle(_BESIDE_WARM if is_warm else _BESIDE_COOL))):
        marks.append(filled(block, ground := COLORS[name]))
        if number < len(said):
            size = 1.15 * min(block.width, block.height)  # a square holds more than a badge does
            marks += fact_words(cover, said[number], block.center, size, cover.lettering_on(ground))
        else:
            marks += in_lines(cover, mazes[number - len(said)], block.inset(_SMALL_PADDING * unit), ground, block=block)
    marks += title.marks + byline(cover, room.foot(_BYLINE * unit), cover.dark, start)
    return cover.front_to_fold(panel, CREAM, marks)


LAYOUT = FrontLayout(_front, is_loud=False)
