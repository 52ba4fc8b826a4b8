"""Divides a page among its head, its foot, the words that span it, and its mazes. Lengths are points."""

from typing import NamedTuple

from bookbuilder.base.errors import Refusal, counted, key_of
from bookbuilder.base.geometry import Box, Point
from bookbuilder.marks.text import Type
from bookbuilder.plan.design import Design
from bookbuilder.plan.placing.heading import Paragraph, measured, stacked

# Times the size of their type, and the most lines that they may have at it.
_FOOTER_SIZES = ((0.85, 1), (0.75, 1), (0.75, 3))
_TITLE_SIZES = ((1, 1), (0.83, 1), (0.72, 2), (0.58, 4))
_OF_HEADING, _OF_LABEL = 0.72, 1.25
_FOOTER_LEADING = 1.2
_MOST_FOOTER, _MOST_BANNER = 0.16, 0.36  # of the page's height; large type may have more lines up to the first
_ABOVE_FOOTER, _UNDER_BANNER = 0.5, 0.9  # in sizes of small type
_ARRANGEMENTS = {
    1: (1, 1),
    2: (1, 2),
    4: (2, 2),
    6: (2, 3),
    9: (3, 3),
    12: (4, 3),
}  # columns and rows, on an upright page
_OVER_TABLE = 2.1  # in sizes of small type
_TILE_GAP = 18  # on a Letter page
_TALLEST_SIDEWAYS = 1.42  # times its width; in a taller tile, the caption would stand far from its maze


def _sized(kind: Type, text: str, width: float, sizes: tuple[tuple[float, int], ...]) -> Type | None:
    kinds = ((kind.times(factor), most) for factor, most in sizes)
    return next((one for one, most in kinds if measured(one, text, width)[0] <= most), None)


def footer_line(design: Design, live: Box) -> Paragraph | None:
    """The seller's line, at the very foot of a page, under the row of its folio."""
    if not (text := design.book.footer):
        return None
    small = design.type.small._replace(leading=_FOOTER_LEADING)
    kind = _sized(small, text, live.width, _FOOTER_SIZES) or small.times(0)
    lines, height = measured(kind, text, live.width)
    most = max(int(min(_MOST_FOOTER * live.height / (kind.size * kind.leading), 4)), 1)
    if lines > most:
        cause = f"the footer would take {lines} lines of each page; there is room for {most}"
        length = counted(most, "line") if "\n" in text else f"about {int(0.9 * len(text) * most / lines)} characters"
        remedy = f"Shorten it to {length}, and give terms of use a page."
        raise Refusal(cause, remedy, ("footer",))
    return Paragraph(kind, text, box=live.foot(height), align="center")


def over_footer(design: Design, live: Box) -> Box:
    """What the seller's line leaves of a page."""
    line = footer_line(design, live)
    return live._replace(bottom=line.box.top + _ABOVE_FOOTER * design.type.small.size) if line else live


def intro(design: Design, index: int) -> str:
    chapter = design.book.all_chapters[index]
    if chapter.intro.lower() != "auto":
        return chapter.intro
    return design.words["intro_" + (chapter.only_algorithm or "mixed").replace("-", "_")]


def banner_type(design: Design) -> Type:
    """The type for a chapter's title over its mazes: smaller than an opener's, but larger than a maze's heading."""
    heading = design.type.heading
    return heading.times(max(_OF_HEADING, _OF_LABEL * design.type.label.size / heading.size))


class Bands(NamedTuple):
    head: Box
    body: Box
    foot: Box


def footer_depth(design: Design, answers: bool = False) -> float:
    """The height of the folio's row, with the gap above it. A bare page has that row only for a level."""
    has_level = design.book.shows_difficulty and design.theme.maze_page.level_in_footer
    return 2.1 * design.type.small.size if answers or has_level or not design.book.is_bare else 0


def bands(design: Design, live: Box, answers: bool = False) -> Bands:
    """A page's running head, its body, and the row of its folio."""
    size, live = design.type.small.size, over_footer(design, live)
    head, gap = 1.45 * size, 0.9 * size
    if design.book.is_bare and not answers:
        head = gap = 0
    elif design.book.is_worksheets and not answers:
        head = 2.2 * size + 6
    elif not (answers or design.theme.maze_page.running_head):
        head = gap = 0
    return Bands(
        live.head(head), live.less(top=head + gap, bottom=footer_depth(design, answers)), live.foot(1.45 * size)
    )


def banner_over(design: Design, chapter: int, title: str, live: Box) -> tuple[tuple[Paragraph, ...], Box]:
    """The title of a chapter that has no opener, and in a book its intro; and the room left for its mazes.

    They stand under a worksheet's name, or in place of a running head.
    """
    body, large = bands(design, live).body, banner_type(design)
    room, text = (body, "") if design.book.is_worksheets else (live, intro(design, chapter))
    kind = _sized(large, title, room.width, _TITLE_SIZES) or large.times(_TITLE_SIZES[-1][0])
    paragraphs = Paragraph(kind, title, is_loud=True, align="center"), Paragraph(design.type.body, text, align="center")
    placed, bottom = stacked(paragraphs, room)
    if text and room.top - bottom > _MOST_BANNER * room.height:
        cause = "this intro is too long to stand over the chapter's first maze"
        raise Refusal(cause, "Shorten it, or write chapter_pages: true.", key_of(text))
    bottom -= _UNDER_BANNER * design.type.small.size
    return placed, live.less(top=max(body.top - bottom, 0))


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


def table_room(design: Design, live: Box, is_first: bool) -> Box:
    """The room for a key's marking table. Its first page has a line over that."""
    return bands(design, live, answers=True).body.less(top=_OVER_TABLE * design.type.small.size * is_first)


def from_page(p: Point) -> Point:
    """A point of the page in the coordinates that sideways tiles are laid out in."""
    return p[1], -p[0]


def onto_page(p: Point) -> Point:
    return -p[1], p[0]
