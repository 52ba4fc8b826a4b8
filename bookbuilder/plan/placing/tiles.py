"""Divides a page into its head, body and foot, and the body among its mazes. Lengths are points."""

from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point
from bookbuilder.plan.design import Design
from bookbuilder.plan.placing.heading import Paragraph
from bookbuilder.plan.placing.page_texts import banner, over_footer

_ARRANGEMENTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3)}  # columns and rows, on an upright page
_TILE_GAP = 18  # on a Letter page
_TALLEST_SIDEWAYS = 1.42  # times its width; in a taller tile, the caption would stand far from its maze


class Bands(NamedTuple):
    head: Box
    body: Box
    foot: Box


def footer_depth(design: Design) -> float:
    """With the gap above it."""
    return 2.1 * design.type.small.size


def bands(design: Design, live: Box, answers: bool = False) -> Bands:
    """A page's running head, its body, and the row of its folio."""
    size, live = design.type.small.size, over_footer(design, live)
    head, gap = 1.45 * size, 0.9 * size
    if design.book.is_worksheets and not answers:
        head = 2.2 * size + 6
    elif not (answers or design.theme.maze_page.running_head):
        head = gap = 0
    return Bands(live.head(head), live.less(top=head + gap, bottom=footer_depth(design)), live.foot(1.45 * size))


def banner_over(design: Design, chapter: int, title: str, live: Box) -> tuple[tuple[Paragraph, ...], Box]:
    """And the page as its mazes then see it. It stands under a worksheet's name, or in place of a running head."""
    body = bands(design, live).body
    paragraphs, bottom = banner(design, chapter, title, body if design.book.is_worksheets else live)
    return paragraphs, live.less(top=max(body.top - bottom, 0))


class Tiling(NamedTuple):
    columns: int
    rows: int
    sideways: bool = False  # it is read with the page turned a quarter clockwise


def usual_tiling(design: Design, per_page: int) -> Tiling:
    columns, rows = _ARRANGEMENTS[per_page]
    return Tiling(rows, columns) if design.page.box.width > 1.1 * design.page.box.height else Tiling(columns, rows)


def _tiles(design: Design, body: Box, tiling: Tiling) -> list[Box]:
    body = Box.around(map(from_page, body.corners)) if tiling.sideways else body
    return body.tiles(tiling.columns, tiling.rows, _TILE_GAP * design.page.scale, design.page.right_to_left)


def tiles(design: Design, live: Box, per_page: int) -> list[Box]:
    return _tiles(design, bands(design, live).body, usual_tiling(design, per_page))


def answer_tiles(design: Design, live: Box, tiling: Tiling) -> list[Box]:
    found = _tiles(design, bands(design, live, answers=True).body, tiling)
    spare = max(found[0].height - _TALLEST_SIDEWAYS * found[0].width, 0) * tiling.sideways
    return [tile.inset(0, spare / 2) for tile in found]


def from_page(p: Point) -> Point:
    """To the coordinates that sideways tiles are laid out in."""
    return p[1], -p[0]


def onto_page(p: Point) -> Point:
    return -p[1], p[0]
