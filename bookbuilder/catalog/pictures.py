"""The built-in pictures: pairs for a start and a finish, tokens, and the emoji that are offered as shapes."""

from functools import cache
from typing import NamedTuple

from bookbuilder.base.bundled import DATA, toml

_LISTED = toml("pictures")
STARS: list[str] = _LISTED["stars"].split()
DRAWN_HEROES: tuple[str, ...] = tuple(_LISTED["drawn"].split())
TOKEN_PICTURES: dict[str, list[str]] = {name: text.split() for name, text in _LISTED["tokens"].items()}
LIKENESSES: dict[str, list[str]] = {name: text.split() for name, text in _LISTED["likenesses"].items()}
TROPHY = "🏆"  # on the certificate

Names = tuple[str, str]  # of a start picture and a finish picture
_TABLES = toml("emoji/figures")


def pairs_in(text: str) -> tuple[Names, ...]:
    return tuple((start, finish) for start, finish in map(str.split, text.split(",")))


SETS = {name: pairs_in(text) for name, text in _LISTED["sets"].items()}
# Seasonal pictures would date a book that did not ask for them.
SETS["everyday"] = tuple(pair for name in ("animals", "sea", "space", "vehicles", "fantasy") for pair in SETS[name])


def task_key(start: str, finish: str) -> str:
    return f"task_{start}_{finish}".replace("-", "_")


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
