"""Small pictures drawn square by square, for hidden pictures that are too small to be taken from a shape's outline."""

from functools import cache
from typing import NamedTuple

from bookbuilder.base.bundled import DATA

_FILE = DATA / "pixel-pictures.txt"
_INK = "#"


class PixelPicture(NamedTuple):
    rows: tuple[str, ...]

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)

    @property
    def squares(self) -> list[tuple[int, int]]:
        """The column and row of each that is shaded."""
        return [(x, y) for y, row in enumerate(self.rows) for x, square in enumerate(row) if square == _INK]


@cache
def pixel_pictures() -> dict[str, tuple[PixelPicture, ...]]:
    """By the name of a shape, or by a letter or digit."""
    found: dict[str, tuple[PixelPicture, ...]] = {}
    for block in _FILE.read_text(encoding="utf-8").split("\n\n")[1:]:
        names, *lines = block.splitlines()
        drawings = zip(*map(str.split, lines), strict=True)
        pictures = tuple(PixelPicture(tuple(row for row in rows if _INK in row)) for rows in drawings)
        found |= dict.fromkeys(names.split(), pictures)
    return found
