"""All that decides one maze."""

import json
from collections.abc import Hashable
from dataclasses import dataclass, field, fields
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.art.subjects import OwnImage, Shape
from bookbuilder.base.errors import Refusal
from bookbuilder.base.limits import CELLS
from bookbuilder.carve.algorithms import ALGORITHMS, NEWEST
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.puzzles.puzzle import BARE, PLAIN

ASPECTS = {"portrait": 7 / 8, "square": 1.0, "landscape": 7 / 5}
ROAD_STROKES = ("straight", "curve", "zigzag", "wave", "loop")
NARROWEST_ROAD, WIDEST_ROAD = 4, 30  # millimeters
# By the page's shape, then by mazes on a page. Margins and themes have no say, so they change no maze.
_PROPORTIONS = {
    "portrait": {1: "portrait", 2: "landscape", 4: "portrait", 6: "landscape"},
    "square": {1: "square", 2: "landscape", 4: "square", 6: "landscape"},
    "landscape": {1: "landscape", 2: "portrait", 4: "landscape", 6: "square"},
}


def proportions(trim: tuple[float, float], per_page: int) -> str:
    ratio = trim[0] / trim[1]
    return _PROPORTIONS["portrait" if ratio < 0.9 else "landscape" if ratio > 1.1 else "square"][per_page]


class Choice(NamedTuple):
    """A kind of puzzle, as a chapter asks for it."""

    kind: str = PLAIN
    options: Hashable = None
    picture: str | OwnImage | None = None  # for its tokens. It decides no maze, so a recipe has none


class Road(NamedTuple):
    """The road of a first maze, as the key `road` asks for it."""

    width: float  # millimeters, as printed
    stroke: str
    lap: int = 0  # how often its chapter has been through its strokes, each of which has layouts that take turns


@dataclass(frozen=True)
class Recipe:
    """All that decides one maze. Its `key` seeds the maze's dice, and names its record in the edition file.

    The key leaves out defaults, so a field may be added, but none changed or moved.
    """

    seed: str
    volume: int = 1
    own_seed: str = ""  # a digest of its chapter's seed and its pupil's name
    occurrence: int = 1  # tells apart the mazes of a volume whose recipes are otherwise the same
    place: int = 1
    reroll: int = 0
    maze_seed: str = ""  # a digest of the seed that it has under `mazes`
    proportions: str = "portrait"
    week: int = 1
    # From here on, each is a key of a chapter.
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
    puzzle: Choice = Choice()  # noqa: RUF009
    view: str = BARE
    road: Road | None = None
    # No part of the key, so a recorded maze stays when this changes. A kind may ask less of a maze in a small frame.
    shares_page: bool = field(default=False, compare=False)

    @property
    def kind(self) -> str:
        return "hidden" if self.hidden else self.puzzle.kind

    @property
    def is_first(self) -> bool:
        """Whether it is under level 1, and so one wide road."""
        return self.target is not None and self.target < 1

    @cached_property
    def key(self) -> str:
        values = {one.name: value for one in _KEYED if (value := getattr(self, one.name)) != one.default}
        return " ".join(f"{name}={spelled(value)}" for name, value in values.items())

    @property
    def sideways(self) -> bool:
        """Whether it runs left to right. Under its heading, even a square frame is wider than high."""
        return self.proportions != "portrait"

    def refusals(self) -> list[Refusal]:
        """The combinations that have no meaning."""
        laying = views.laying(self.view)
        found = list(laying.refusals(self))
        if not ALGORITHMS[self.algorithm].any_grid and (self.grid != "square" or self.shape or laying.has_scene):
            working = ", ".join(name for name, algorithm in ALGORITHMS.items() if algorithm.any_grid)
            cause = f"{self.algorithm} needs a whole rectangle of squares"
            found.append(
                Refusal(cause, f"On other grids, on shapes and in scenes, use one of: {working}.", ("algorithm",))
            )
        grid = GRIDS[self.grid]
        if self.weave and not grid.takes_bridges:
            working = ", ".join(name for name, other in GRIDS.items() if other.takes_bridges)
            cause = f"no path runs straight across a cell of a {self.grid} grid, so it can have no bridges"
            found.append(Refusal(cause, f"Use weave with one of these grids: {working}.", ("weave",)))
        if self.size and (refusal := grid.sizes.refusal(self.size)):
            found.append(refusal.under("size"))
        elif self.size and grid.sizes.cells_in(self.size) > CELLS:
            cause = f"this size is over the limit of {CELLS:,} cells in a maze"
            found.append(Refusal(cause, "Choose a smaller size.", ("size",)))
        return found


_KEYED = [one for one in fields(Recipe) if one.compare]
_NAMES = [one.name for one in _KEYED]
MAZE_KEYS = tuple(_NAMES[_NAMES.index("algorithm") :])
"""What a chapter decides about each of its mazes. `target` is the maze's own step of the chapter's `difficulty`."""


def spelled(value: object) -> str:
    """A value as recipes and their digests spell it. Part of the edition format."""
    if isinstance(value, Shape):
        return f"{value.kind}:{spelled(value.name)}" + f"+{value.variation}" * bool(value.variation)
    if isinstance(value, Choice):
        return spelled((value.kind, value.options))
    if isinstance(value, tuple):
        return ",".join(map(spelled, value))
    if isinstance(value, float):
        return f"{Decimal(f'{value:.4f}').normalize():f}"
    if isinstance(value, str) and value.isascii() and value.replace("-", "").isalnum():
        return value
    return json.dumps(value, ensure_ascii=False)
