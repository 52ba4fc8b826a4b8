"""The maze-like pattern of title pages, openers, borders and covers."""

from bookbuilder.catalog.colors import Ink
from bookbuilder.geometry import Box, Point, Transform
from bookbuilder.layout.strokes import strokes
from bookbuilder.marks import Path, Stroke

# A tile that repeats both ways, row by row: 1 is a wall right of a cell, 2 a wall above it, 3 both.
# It is fixed so that a reprint has the same ornaments and carves nothing.
_TILE = """
    301022322102121210211221 033102221130231111112101 302310031212222311103032 230231211030102211110302
    222211111121230230322310 022232311203222111022233 310010112130211211110202 111103223223032231112122
    121130222221222211122221 211211201022302231222213 232123031102121031030230 101101123231223022303221
    032232301023010302122223 030222231022311110302221 303030223101122312230232 031023022232102121102201
    103102301201111103030231 110330232131121111103011 111011022303111232310331 122323222101111220232221
    210030030311111010210213 231303223031212312311202 110230221212230322112130 112223023030302023221223
""".split()  # noqa: SIM905


def pattern(
    box: Box, cell: float, ink: Ink, rounded: bool, shift: int = 0, border: int = 0, weight: float = 0.2
) -> Path:
    """Fills the box with whole cells of about that size; or only a `border` so many cells deep."""
    columns, rows = max(1, round(box.width / cell)), max(1, round(box.height / cell))
    pen = Stroke(ink, max(1, weight * cell), "round" if rounded else "square", "round" if rounded else "miter")
    inner = box.inset(pen.width / 2)
    across, up = 100 * inner.width / columns, 100 * inner.height / rows

    def point(x: int, y: int) -> Point:
        return round(x * across), round(y * up)

    def shows(x: float, y: float) -> bool:
        return not border or min(x, y, columns - x, rows - y) <= border

    segments = []
    for y in range(rows + 1):
        for x in range(columns + 1):
            walls = int(_TILE[(y - 1 + 7 * shift) % len(_TILE)][(x - 1 + 5 * shift) % len(_TILE)])
            if (
                y
                and (
                    walls & 1 or x in (0, columns) or (border and min(x, columns - x) == border < min(y, rows - y + 1))
                )
                and shows(x, y - 0.5)
            ):
                segments.append((point(x, y - 1), point(x, y)))
            if (
                x
                and (walls & 2 or y in (0, rows) or (border and min(y, rows - y) == border < min(x, columns - x + 1)))
                and shows(x - 0.5, y)
            ):
                segments.append((point(x - 1, y), point(x, y)))
    return Path(
        strokes(segments, rounding=0.36 * across * rounded), stroke=pen, at=Transform(0.01, inner.left, inner.bottom)
    )
