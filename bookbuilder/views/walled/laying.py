"""Lays a walled maze: its cells, a gate to each clearing, and walls as stout as the width of its ways allows."""

from collections import Counter
from dataclasses import replace
from functools import cache, partial
from itertools import count, takewhile
from math import sqrt
from statistics import median

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Box, along, between, clamped, cosine_at, direction, distance
from bookbuilder.base.lines import point_along, ways_of
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Corner, Layout, Side, corner_at, sides_of
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.making import grid_mesh
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import flood, links_of
from bookbuilder.puzzles.levels.carving import LaidMesh
from bookbuilder.puzzles.levels.requirements import share_for_loops
from bookbuilder.puzzles.puzzle import PLAIN, End, Puzzle
from bookbuilder.puzzles.rating import effort_of
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.views import Laying
from bookbuilder.views.scenic.land import Land, in_units, land_of
from bookbuilder.views.scenic.levels import at_level
from bookbuilder.views.scenic.refusals import refusals_in_scene
from bookbuilder.views.walled.filling import ROUND, WalledFilling, can_be_walled, ringed, tiled
from bookbuilder.views.walled.measures import (
    FACE,
    PAD_RIM,
    Measures,
    WayGap,
    gaps_of,
    is_fine,
    measures_of,
    open_sides,
    widest_pad,
)
from bookbuilder.views.walled.sketch import sketch_for

# By level, from 1 to 5.
_CELLS_FOR_EFFORT = (2.3, 2.1, 1.95, 1.85, 1.8)
_WAYS = (11.2, 7.8, 5.55, 3.9, 3.05)  # the least width of a way, in millimeters of a Letter page; the last fits 6x9
_WALLS = (8, 5, 3.3, 2, 1)  # likewise, the least that a grid must leave for a wall that looks built
_GROWTH = (0.7, 1.25)  # the least and the most times its usual cells that a maze has
_NARROWER = {"portrait": 1, "square": 0.9, "landscape": 0.9}  # times that width, since they have less land
_WIDER_IF_RULE = 1.06  # likewise, since the rule and its example leave the land less of its page
_STOUTEST, _WAY_SHARE = 0.35 * UNIT, 0.42  # the width of a wall's top; the least of any gap that is left to its way
_SLIMMEST = 0.85  # millimeters of a top: the least that can be drawn
_GIVE = 0.17  # how far an obtuse corner moves toward those that its walls lead to
_OBTUSE = -0.3  # a cosine
_ROOMY = 0.88  # of the clearance of the usual cell: the least for a token
_USUAL_AREA = 27_500  # square millimeters of cells on an upright page
_IN_CORNER = 0.9 * UNIT  # so much further off does a gate count, for each side of its cell that is on the rim
_ASKEW = 1.5  # how much a gate's miss of its clearing counts, against their distance


def _least_way(recipe: Recipe) -> float:
    share = _NARROWER[recipe.proportions] * (1 if recipe.kind == PLAIN else _WIDER_IF_RULE)
    return share * at_level(_WAYS, recipe.target or 1)


def _with_walls(grid: str, layout: Layout, land: Land, plots: tuple[Box, ...], gaps: set[WayGap], way: float) -> Mesh:
    """A mesh with the stoutest walls that leave a way of so many millimeters in each of those gaps."""
    mm = land.millimeter
    fits = min((length - max(way * mm, _WAY_SHARE * length)) / walled for length, walled in gaps)
    top = int(clamped(fits, _SLIMMEST * mm, _STOUTEST))
    road = min(length - top * walled for length, walled in gaps)
    return land._replace(own=Measures(top, int(FACE * top), plots).own).mesh(grid, layout, int(road))


def _joined(filling: WalledFilling) -> Layout:
    """A filling's layout without the cells that are cut off from most of the others."""
    cells = filling.layout.cells
    doors = (
        side[2:4] for side in sides_of(filling.layout) if side.other != OUTSIDE and side.width >= filling.least_door
    )
    links, floods = links_of(len(cells), doors), list[list[int]]()
    floods += (flood(links, [len(cells) * quarter // 4]) for quarter in (1, 2, 3))
    steps = min(floods, key=lambda one: one.count(-1))
    return filling.layout._replace(cells=[cell for cell, far in zip(cells, steps) if far >= 0])


def _middle(side: Side) -> Corner:
    return corner_at(point_along(side.a, side.b, side.curve, 0.5))


def _gate(rim: list[Side], layout: Layout, clearing: Corner) -> Side:
    """The side that leads most directly to a clearing. One in a corner would have no wall for a pier to stand by."""
    exposed = Counter(side.cell for side in rim)

    def miss(side: Side) -> float:
        middle, center = _middle(side), layout.cells[side.cell].center
        far = distance(middle, clearing)
        return (
            far
            + _ASKEW * distance(along(middle, direction(center, middle), far), clearing)
            + _IN_CORNER * exposed[side.cell]
        )

    return min(rim, key=miss)


@cache
def _can_widen_doors(grid: str) -> bool:
    """Whether a grid's corners are all obtuse, so that each widens its doors by moving toward its walls."""
    if grid == ROUND:
        return False
    rings = (cell.corners * 2 for cell in _sample(grid).cells)
    return all(-0.9 < cosine_at(b, a, c) < _OBTUSE for ring in rings for a, b, c in zip(ring, ring[1:], ring[2:]))


def _with_wider_doors(way: float, puzzle: Puzzle) -> Puzzle:
    """The puzzle with its walls drawn back from its doors, and made stouter by what that gains."""
    mesh, opened = puzzle.mesh, open_sides(puzzle)
    walls = ways_of(side[:2] for number, side in enumerate(mesh.sides) if number not in opened)

    def moved(corner: Corner) -> Corner:
        others = walls.get(corner, [corner])
        mean = sum(x for x, _ in others) / len(others), sum(y for _, y in others) / len(others)
        return corner_at(between(corner, mean, _GIVE))

    layout = Layout([cell._replace(corners=tuple(map(moved, cell.corners))) for cell in mesh.cells])
    sides = sides_of(layout)
    doorways = {side[:2]: _middle(side) for number, side in enumerate(sides) if mesh.can_open(number)}
    gaps = gaps_of(layout, sides, [side for number, side in enumerate(sides) if number in opened])
    layout, plots = layout._replace(doorways=doorways), measures_of(mesh).plots
    stouter = _with_walls(mesh.grid, layout, land_of(mesh), plots, gaps, way)
    return replace(puzzle, maze=replace(puzzle.maze, mesh=stouter))


def _usual_cells(target: float) -> float:
    return at_level(_CELLS_FOR_EFFORT, target) * effort_of(target)


def _mesh(recipe: Recipe, growth: float, dice: Dice) -> LaidMesh | None:
    cells = _usual_cells(recipe.target or 1) * share_for_loops(recipe) * clamped(growth, *_GROWTH)
    sketch, way = sketch_for(recipe, recipe.grid == ROUND, dice), _least_way(recipe)
    filling, sketch = (
        ringed(sketch, cells, dice) if recipe.grid == ROUND else (tiled(recipe.grid, sketch, cells, dice), sketch)
    )
    layout, mm = _joined(filling), filling.millimeter
    start, finish = (in_units(end, mm) for end in sketch.ends)
    land = Land(*in_units(sketch.land[2:], mm), start, finish, round(sketch.clearing * mm), round(1000 * mm))
    sides = sides_of(layout)
    wide = [side for side in sides if side.width >= filling.least_door]
    gates = [_gate([side for side in wide if side.other == OUTSIDE], layout, end) for end in land.clearings]
    doors = [side for side in wide if side.other != OUTSIDE] + gates
    layout = layout._replace(doorways={side[:2]: _middle(side) for side in doors})
    mesh = _with_walls(recipe.grid, layout, land, filling.plots, gaps_of(layout, sides, doors), way)
    first, last = (End(gate.cell, sides.index(gate)) for gate in gates)
    last_step = partial(_with_wider_doors, way) if _can_widen_doors(recipe.grid) else None
    return LaidMesh(mesh, (first,), (last,), last_step=last_step, takes_room=False)


@cache
def _sample(grid: str) -> Mesh:
    return grid_mesh(grid, (9, 9), Dice())


@cache
def _hardest(grid: str) -> int:
    """The highest level at which a grid's narrowest gap has room for a way and a wall. Under 1, if there is none."""
    if not can_be_walled(grid):
        return 0
    if grid == ROUND:
        return len(_WAYS)
    mesh = _sample(grid)
    gap = min(mesh.narrowest * (1 + _GIVE * _can_widen_doors(grid)), 2 * min(mesh.clearances)) / UNIT
    pitches = (sqrt(_USUAL_AREA / _usual_cells(level) / GRIDS[grid].sizes.area) for level in count(1))
    return len(list(takewhile(bool, (gap * pitch > way + wall for pitch, way, wall in zip(pitches, _WAYS, _WALLS)))))


def _refusals(recipe: Recipe) -> list[Refusal]:
    grids = [recipe.grid] if _hardest(recipe.grid) else [grid for grid in GRIDS if _hardest(grid)]
    return refusals_in_scene(recipe, grids, takes_bridges=False)


def _token_cells(puzzle: Puzzle) -> set[int]:
    """The roomy cells. In a fine mesh, only some of them, so that no two pads can meet."""
    mesh, least = puzzle.mesh, _ROOMY * median(puzzle.mesh.clearances)
    roomy = [cell for cell, clearance in enumerate(mesh.clearances) if clearance >= least]
    if not is_fine(mesh):
        return set(roomy)
    found, rim = dict[int, float](), PAD_RIM * land_of(mesh).millimeter
    for cell in roomy:
        radius, at = widest_pad(mesh, cell) + rim, mesh.centers[cell]
        near = (other for corner in mesh.cells[cell].corners for other in mesh.cells_at[corner] if other in found)
        if all(distance(at, mesh.centers[other]) > radius + found[other] for other in near):
            found[cell] = radius
    return set(found)


LAYING = Laying(
    about="A walled maze seen from a little above: hedges, hay, coral, ice, gingerbread or stone.",
    mesh_makers=lambda recipe: [partial(_mesh, recipe)],
    token_cells=_token_cells,
    refusals=_refusals,
    hardest=lambda recipe: _hardest(recipe.grid) or len(_WAYS),
    has_scene=True,
    has_line_drawing=True,
    sets_size=True,
    seconds=0.05,
)
