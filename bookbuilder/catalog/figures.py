"""The emoji that are offered as shapes, the pairs of pictures that suit each shape, and shapes as pixel pictures."""

from functools import cache
from typing import NamedTuple

from bookbuilder.base.bundled import DATA, toml
from bookbuilder.catalog.pictures import Names, pairs_in

_TABLES = toml("emoji/figures")

GEOMETRIC: dict[str, tuple[Names, ...]] = {name: pairs_in(text) for name, text in _TABLES["geometric"].items()}
LISTED: dict[str, tuple[Names, ...]] = {name: pairs_in(text) for name, text in sorted(_TABLES["listed"].items())}


class PixelPicture(NamedTuple):
    """A small picture, drawn square by square. A hidden picture takes one where an outline would be too coarse."""

    rows: tuple[str, ...]  # with # for a shaded square

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)

    @property
    def squares(self) -> list[tuple[int, int]]:
        """The column and row of each shaded square."""
        return [(x, y) for y, row in enumerate(self.rows) for x, square in enumerate(row) if square == "#"]


@cache
def pixel_pictures() -> dict[str, tuple[PixelPicture, ...]]:
    """The pixel pictures of each shape, letter and digit, by its name, and the smallest first."""
    found: dict[str, tuple[PixelPicture, ...]] = {}
    for block in (DATA / "pixel-pictures.txt").read_text(encoding="utf-8").split("\n\n")[1:]:
        names, *lines = block.splitlines()
        drawings = zip(*map(str.split, lines), strict=True)
        pictures = tuple(PixelPicture(tuple(row for row in rows if "#" in row)) for rows in drawings)
        found |= dict.fromkeys(names.split(), pictures)
    return found
