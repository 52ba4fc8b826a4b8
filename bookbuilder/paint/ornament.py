"""The maze-like pattern of title pages, openers, borders and covers."""

from functools import lru_cache

from bookbuilder.base.geometry import Box, Point, Transform
from bookbuilder.catalog.colors import Ink, grey
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.marks.paths import strokes
from bookbuilder.plan.design import Design

# A tile that repeats both ways, row by row: 1 is a wall right of a cell, 2 a wall above it, 3 both.
# It is fixed so that a reprint has the same ornaments and carves nothing. Each `shift` starts at another cell.
_TILE = """
    301022322102121210211221 033102221130231111112101 302310031212222311103032 230231211030102211110302
    222211111121230230322310 022232311203222111022233 310010112130211211110202 111103223223032231112122
    121130222221222211122221 211211201022302231222213 232123031102121031030230 101101123231223022303221
    032232301023010302122223 030222231022311110302221 303030223101122312230232 031023022232102121102201
    103102301201111103030231 110330232131121111103011 111011022303111232310331 122323222101111220232221
    210030030311111010210213 231303223031212312311202 110230221212230322112130 112223023030302023221223
""".split()  # noqa: SIM905
_RIGHT, _ABOVE = 1, 2
_ROUNDING = 0.36  # of a cell
_BORDER_CELLS, _INSIDE_BORDER = 2, 1.2  # in cells: a border's depth, and the margin inside it
_EMBLEM_CELLS, _EMBLEM_WEIGHT = 7, 0.14  # cells across, and the walls' share of a cell
_EMBLEM_SHIFT = 3  # so that it does not repeat the border on its page
_SMALL_PAGE = 0.85  # of Letter's scale: on such a page, the theme says how deep a border is


@lru_cache(maxsize=32)
def pattern(
    box: Box, cell: float, ink: Ink, rounded: bool, shift: int = 0, border: int = 0, weight: float = 0.2
) -> Path:
    """Fills the box with whole cells of about that size; or only a `border` so many cells deep.

    `weight` is the walls' share of a cell.
    """
    columns, rows = max(1, round(box.width / cell)), max(1, round(box.height / cell))
    pen = Stroke(ink, max(1, weight * cell), "round" if rounded else "square", "round" if rounded else "miter")
    inner = box.inset(pen.width / 2)
    across, up = 100 * inner.width / columns, 100 * inner.height / rows

    def point(x: int, y: int) -> Point:
        return round(x * across), round(y * up)

    def shows(x: float, y: float) -> bool:
        return not border or min(x, y, columns - x, rows - y) <= border

    def is_frame(line: int, lines: int, step: int, steps: int) -> bool:
        """Whether a wall on a line, at a step along it, is part of the outer frame or of the border's inner one."""
        inward = min(line, lines - line)
        return inward == 0 or inward == border < min(step, steps - step + 1)

    segments = []
    for y in range(rows + 1):
        for x in range(columns + 1):
            walls = int(_TILE[(y - 1 + 7 * shift) % len(_TILE)][(x - 1 + 5 * shift + shift // len(_TILE)) % len(_TILE)])
            if y and shows(x, y - 0.5) and (walls & _RIGHT or is_frame(x, columns, y, rows)):
                segments.append((point(x, y - 1), point(x, y)))
            if x and shows(x - 0.5, y) and (walls & _ABOVE or is_frame(y, rows, x, columns)):
                segments.append((point(x - 1, y), point(x, y)))
    lines = strokes(segments, {}, rounding=_ROUNDING * across * rounded)
    return Path(lines, stroke=pen, at=Transform(0.01, inner.left, inner.bottom))


def ornament_ink(design: Design, index: int) -> Ink:
    return design.inks.accent(index) if design.inks.in_color else grey(design.theme.ornament.black)


def bordered(design: Design, live: Box, index: int, shift: int) -> tuple[list[Mark], Box]:
    """A border of the pattern round the live area, and the room inside it."""
    measures = design.theme.ornament
    cell = measures.cell * design.page.scale
    deep = _BORDER_CELLS if design.page.scale > _SMALL_PAGE else measures.border_on_small_pages
    border = pattern(live, cell, ornament_ink(design, index), measures.rounded, index + shift, deep, measures.weight)
    return [border], live.inset((deep + _INSIDE_BORDER) * cell)


def emblem(design: Design, box: Box, index: int) -> Mark:
    """A small square of the pattern, in the middle of the box."""
    side, ink, rounded = min(box.width, box.height), design.inks.accent(index), design.theme.ornament.rounded
    square = Box.at(box.center, side)
    return pattern(square, side / _EMBLEM_CELLS, ink, rounded, index + _EMBLEM_SHIFT, weight=_EMBLEM_WEIGHT)
