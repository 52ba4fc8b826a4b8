"""All that decides one maze."""

import json
from dataclasses import dataclass, fields
from decimal import Decimal

from bookbuilder.art.shapes import Shape
from bookbuilder.errors import Refusal
from bookbuilder.limits import CELLS
from bookbuilder.maze.algorithms import ALGORITHMS, NEWEST
from bookbuilder.maze.tilings import TILINGS

ASPECTS = {"portrait": 7 / 8, "square": 1.0, "landscape": 7 / 5}


@dataclass(frozen=True)
class Recipe:
    """Edition files find a maze by `key`, which leaves out defaults: add fields freely, and change none."""

    seed: str
    volume: int = 1
    chapter: str = ""  # a digest of the chapter's maze keys
    occurrence: int = 1  # of those keys in the book
    place: int = 1
    reroll: int = 0
    proportions: str = "portrait"
    algorithm: str = "backtracker"
    grid: str = "square"
    target: float | None = None
    size: tuple[int, int] | None = None
    ends: str = "edges"
    shape: Shape | None = None
    hidden: Shape | None = None
    loops: float = 0
    weave: bool = False
    newest: float = NEWEST

    @property
    def key(self) -> str:
        values = {field.name: value for field in fields(self) if (value := getattr(self, field.name)) != field.default}
        return " ".join(f"{name}={spelled(value)}" for name, value in values.items())

    @property
    def sideways(self) -> bool:
        """Whether it runs left to right. Under its heading, even a square frame is wider than high."""
        return self.proportions != "portrait"

    def refusals(self) -> list[Refusal]:
        """The combinations that have no meaning."""
        found = []
        if not ALGORITHMS[self.algorithm].any_grid and (self.grid != "square" or self.shape):
            working = ", ".join(name for name, algorithm in ALGORITHMS.items() if algorithm.any_grid)
            cause = f"{self.algorithm} needs a whole rectangle of squares"
            found.append(Refusal(cause, f"On other grids and on shapes, use one of: {working}.", ("algorithm",)))
        if self.weave and not TILINGS[self.grid].lane:
            working = ", ".join(name for name, tiling in TILINGS.items() if tiling.lane)
            cause = f"no path runs straight across a cell of a {self.grid} grid, so it can have no bridges"
            found.append(Refusal(cause, f"Use weave with one of these grids: {working}.", ("weave",)))
        if self.hidden:
            clashes = {"difficulty": self.target, "shape": self.shape, "loops": self.loops, "weave": self.weave}
            remedy = "Remove it. With hidden you can set algorithm, grid and size; the rating is measured."
            found += [
                Refusal(f"the picture decides a hidden maze, so {key} cannot be set", remedy, (key,))
                for key, value in (clashes | {"ends": self.ends != "edges"}).items()
                if value
            ]
        if self.size:
            found += self._size_refusals(*self.size)
        return found

    def _size_refusals(self, columns: int, rows: int) -> list[Refusal]:
        tiling = TILINGS[self.grid]
        if tiling.polar and columns != rows:
            cause, remedy = (
                "a circle's size is its number of rings",
                f"Write one number, such as size: {min(columns, rows)}.",
            )
        elif tiling.cells_in(columns, rows) > CELLS:
            cause, remedy = (f"this size is over the limit of {CELLS:,} cells in a maze", "Choose a smaller size.")
        elif columns * rows < 2 or (self.grid == "triangle" and columns < 2):
            cause, remedy = "this size is too small to be a maze", "Use 2x2 or more."
        else:
            return []
        return [Refusal(cause, remedy, ("size",))]


def spelled(value: object) -> str:
    """A value as recipes and their digests spell it. Part of the edition format."""
    if isinstance(value, Shape):
        return f"{value.kind}:{spelled(value.name)}"
    if isinstance(value, tuple):
        return ",".join(map(spelled, value))
    if isinstance(value, float):
        return f"{Decimal(f'{value:.4f}').normalize():f}"
    if isinstance(value, str) and value.isascii() and value.replace("-", "").isalnum():
        return value
    return json.dumps(value, ensure_ascii=False)
