"""A grid's sides as path data: its walls, or the edge of some of its cells."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache
from itertools import compress, pairwise
from operator import itemgetter
from typing import NamedTuple

from bookbuilder.geometry import Point
from bookbuilder.layout.strokes import Radius, step, stroke, strokes
from bookbuilder.maze.grid import Floor, Grid, grid_of
from bookbuilder.maze.tilings import UNIT, Corner

_RUN = re.compile(b"\1+")


def arcs(grid: Grid) -> Radius:
    return grid.radius if grid.tiling.polar else None


class _Ruled(NamedTuple):
    """A square grid's sides line by line, with a break between lines."""

    reorder: Callable[[bytes], tuple[int, ...]]
    spans: list[tuple[Corner, Corner, int]]
    moves: list[str]  # to where each starts, in whole cells
    lines: list[str]  # to where it ends


@lru_cache(maxsize=4)
def _ruled(floor: Floor) -> _Ruled:
    sides = grid_of(floor).sides
    ends = [(a, b, number) if a < b else (b, a, number) for number, (a, b, _, _) in enumerate(sides)]
    spans = sorted(span for span in ends if span[0][0] == span[1][0])
    spans += sorted((span for span in ends if span[0][0] != span[1][0]), key=lambda span: span[0][::-1])
    ruled = spans[:1]
    for last, span in pairwise(spans):
        follows = last[1] == span[0] and (last[0][0] == span[1][0] or last[0][1] == span[1][1])
        ruled += [span] if follows else [(span[0], span[0], len(sides)), span]
    moves = [f"{x // UNIT} {y // UNIT} m " for (x, y), _, _ in ruled]
    lines = [f"{x // UNIT} {y // UNIT} l " for _, (x, y), _ in ruled]
    return _Ruled(itemgetter(*(span[2] for span in ruled)), ruled, moves, lines)


@lru_cache(maxsize=4)
def _one_by_one(floor: Floor) -> list[str]:
    grid = grid_of(floor)
    return [f"{a[0]} {a[1]} m {step(a, b, grid.radius(a, b))}" for a, b, _, _ in grid.sides]


def wall_unit(grid: Grid, rounding: float) -> int:
    """Sharp squares are written in whole cells, which makes for a much smaller file."""
    return UNIT if grid.floor.tiling == "square" and not rounding else 1


def walls(grid: Grid, solid: bytes | bytearray, rounding: float) -> str:
    """Walls that meet at right angles make clean corners with square ends alone; others must be joined up."""
    if grid.floor.tiling == "square":
        reorder, spans, moves, lines = _ruled(grid.floor)
        runs = map(re.Match.span, _RUN.finditer(bytes(reorder(bytes(solid) + b"\0"))))
        if rounding:
            return strokes([(spans[first][0], spans[last - 1][1]) for first, last in runs], rounding=rounding)
        return "".join([moves[first] + lines[last - 1] for first, last in runs])
    if grid.tiling.polar and not rounding:
        return " ".join(compress(_one_by_one(grid.floor), solid))
    return strokes([side[:2] for side in compress(grid.sides, solid)], arcs(grid), rounding)


def area(grid: Grid, cells: Collection[int], rounding: float = 0) -> str:
    onward: dict[Point, list[Point]] = {}
    for a, b, cell, other in grid.sides:
        if (cell in cells) != (other in cells):
            onward.setdefault(a if cell in cells else b, []).append(b if cell in cells else a)
    loops = []
    for first in onward:
        while onward[first]:
            loop = [first, onward[first].pop()]
            while loop[-1] != first:
                loop.append(onward[loop[-1]].pop())
            loops.append(stroke(loop, arcs(grid), rounding / 2) + " h")
    return " ".join(loops)
