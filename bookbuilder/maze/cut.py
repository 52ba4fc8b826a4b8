"""Cuts a grid to a shape. A shape only removes cells."""

from collections.abc import Callable
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from bookbuilder.art.shapes import Shape, Silhouette, silhouette
from bookbuilder.geometry import Box, Point, Transform, between
from bookbuilder.maze.grid import Floor, Grid, flood, grid_of
from bookbuilder.maze.maze import Outline
from bookbuilder.maze.tilings import TILINGS, UNIT, Tile
from bookbuilder.maze.walks import downhill

SMALLEST_PART = 4  # cells; anything less is a crumb


class Cut(NamedTuple):
    floor: Floor
    outline: Outline = ()


def cells_to_show(shape: Shape) -> float:
    """The fewest cells in which a shape can be made out. Letters survive coarser cells than pictures do."""
    form = silhouette(shape)
    return max(180, (7 if shape.kind == "text" else 16) * form.perimeter * form.perimeter / form.area)


def size_to_hold(shape: Shape, tiling: str, cells: float, snug: bool = False) -> tuple[int, int]:
    """A whole grid that has about so many cells in the shape; if `snug`, wholly in it."""
    form = silhouette(shape)
    if snug:  # the edge spoils a band of cells about 0.6 deep
        band = 0.6 * form.perimeter / sqrt(form.area)
        across = (band + sqrt(band * band + 4 * cells)) / 2
        cells = across * across
    whole = 3.1416 * form.radius * form.radius if TILINGS[tiling].polar else form.bounds.width * form.bounds.height
    return TILINGS[tiling].size_for(cells * whole / form.area, form.bounds.width / form.bounds.height)


def _onto(grid: Grid, form: Silhouette, margin: float = 0) -> Transform:
    """From the grid's units to the silhouette's pixels."""
    frame = Box.at(form.bounds.center, 2 * form.radius) if grid.tiling.polar else form.bounds
    return Transform.fitting(frame, grid.bounds.inset(margin * UNIT)).inverse


def covered(grid: Grid, shape: Shape, margin: float = 0) -> frozenset[int]:
    """The cells that lie mostly in the shape, as one piece."""
    form = silhouette(shape)
    inside = form.tester(_onto(grid, form, margin))

    def mostly(tile: Tile) -> bool:
        votes = [inside(between(tile.center, corner, 0.55)) for corner in tile.corners]
        return 2 * sum(votes) + inside(tile.center) > len(votes)

    return _one_piece(grid.neighbours, [cell for cell, tile in enumerate(grid.tiles) if mostly(tile)])


@lru_cache(maxsize=64)
def cut(shape: Shape, tiling: str, size: tuple[int, int], outlined: bool) -> Cut | None:
    """None where too little is left for a maze."""
    grid = grid_of(Floor(tiling, *size))
    outline: Outline = ()
    if outlined:
        form = silhouette(shape)
        scale, dx, dy = onto = _onto(grid, form)
        shifts = [onto.moved(x * scale * UNIT, y * scale * UNIT) for x in (0, 0.5) for y in (0, 0.25, 0.5, -0.25)]
        trials = [(_wholly_inside(grid, form.tester(shift, snug=True)), shift) for shift in shifts]
        cells, (scale, dx, dy) = max(trials, key=lambda trial: len(trial[0]))
        # A way from one part to another must not cut across the outline.
        within = form.tester(Transform(scale, dx, dy))
        ways = [[n for n in around if within(grid.centers[n])] for around in grid.neighbours]
        kept = _one_piece(ways, cells, crumbs=0 if shape.kind == "text" else 0.25)
        outline = tuple(
            tuple((round((x - dx) / scale), round((y - dy) / scale)) for x, y in loop) for loop in form.outline
        )
    else:
        kept = covered(grid, shape)
    if len(kept) < SMALLEST_PART:
        return None
    return Cut(grid.floor._replace(omitted=frozenset(range(len(grid))) - kept), outline)


def corner_of(whole: Cut, cells: int) -> Cut:
    """Only so many cells, from the top left on: a whole name is a long way for a beginner."""
    grid = grid_of(whole.floor)
    steps = flood(
        grid.neighbours, [min(range(len(grid)), key=lambda cell: 3 * grid.centers[cell][0] - grid.centers[cell][1])]
    )
    beyond = sorted(range(len(grid)), key=steps.__getitem__)[cells:]
    omitted = whole.floor.omitted | {grid.tile_numbers[cell] for cell in beyond}
    return whole._replace(floor=whole.floor._replace(omitted=omitted))


def _wholly_inside(grid: Grid, inside: Callable[[Point], bool]) -> list[int]:
    corners = {corner for corner in grid.cells_at if inside(corner)}
    return [cell for cell, tile in enumerate(grid.tiles) if corners.issuperset(tile.corners) and inside(tile.center)]


def _one_piece(ways: list[list[int]], cells: list[int], crumbs: float = 0) -> frozenset[int]:
    """Drops the crumbs (parts under that share of the largest), and joins the rest by the shortest ways."""
    left, parts = set(cells), []
    for first in cells:
        if first in left:
            left.remove(first)
            part = [first]
            for cell in part:
                part += (more := [other for other in ways[cell] if other in left])
                left.difference_update(more)
            parts.append(part)
    if not parts:
        return frozenset()
    main, *others = sorted(parts, key=len, reverse=True)
    others = [part for part in others if len(part) >= max(SMALLEST_PART, crumbs * len(main))]
    while others:
        steps = flood(ways, main)
        reached = [(steps[cell], cell, n) for n, part in enumerate(others) for cell in part if steps[cell] >= 0]
        if not reached:
            break
        _, nearest, index = min(reached)
        main += others.pop(index) + downhill(ways, steps, nearest)
    return frozenset(main)
