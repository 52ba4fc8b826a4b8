"""Lays a network's lattice for its level, and tidies the maze that is carved on it."""

from dataclasses import replace
from functools import partial
from math import ceil, sqrt
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import along, clamped
from bookbuilder.carve.maze import Maze, Tunnel, doors_of
from bookbuilder.mesh.cells import UNIT, Corner, Layout, corner_at, packed
from bookbuilder.puzzles.levels.carving import LaidMesh
from bookbuilder.puzzles.levels.requirements import share_for_loops
from bookbuilder.puzzles.puzzle import PLAIN, End, Puzzle
from bookbuilder.puzzles.rating import effort_of, level_of
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.views import Laying
from bookbuilder.views.network.measures import YARD_RIM, lattice_point, pad_radius
from bookbuilder.views.network.site_plan import Block, gates_of, grain, with_plots, yards_in
from bookbuilder.views.network.tracks import arms_of, is_bend
from bookbuilder.views.scenic.land import Land, cells_off_bridges, land_of
from bookbuilder.views.scenic.lattice import Mouth, Site, lattice_mesh, site_of
from bookbuilder.views.scenic.refusals import KINDS_IN_SCENES, refusals_in_scene
from bookbuilder.views.scenic.stubs import stubs_of


class _Level(NamedTuple):
    """Lengths are millimeters of a Letter page."""

    road: float  # the least width of a way
    yard: float  # the least height of a yard's floor
    plots: tuple[float, ...]  # the side of the free ground in each


_LEVELS = (
    _Level(12, 38, (30,)),
    _Level(8.2, 37, (32, 30)),
    _Level(5.8, 35, (34, 30, 28, 16)),
    _Level(4.05, 31, (32, 28, 26, 18, 14, 14)),
    _Level(2.9, 28, (26, 24, 22, 14, 12, 12, 12)),
)
_LANDS = {"portrait": (182, 195), "square": (182, 140), "landscape": (240, 118)}  # millimeters, likewise
_UNDER_A_RULE = 0.96  # of that height, since a rule and its example take some of the page
_MARGIN = 2  # millimeters round the lattice
_CELLS_FOR_EFFORT, _FEWEST_CELLS = 2.05, 28
_GROWTH = (0.85, 1.08)  # the least and the most times its usual cells that a land holds
_ROAD = (0.42 * UNIT, 0.52 * UNIT)  # the least and the most
_BESIDE_A_PLOT = 0.7  # of a step: what the ways round a plot take from it
_HALL = 0.19  # of a yard's block, for what stands behind it
_GRAIN_FROM = 1.5  # a level
_CELLS_PER_BRIDGE, _CELLS_PER_BRIDGE_AMONG_TOKENS = 14, 36
_WITH_TEXTS = ("message", "quiz")  # kinds that need most of their cells for tokens
_INTO_BEND, _SHORT_OF_END = 0.135 * UNIT, 0.3 * UNIT  # how far a center moves along each of its cell's arms


def _tidied(target: float, puzzle: Puzzle) -> Puzzle | None:
    """The puzzle without its stubs. Bends become arcs, and dead ends stop short to leave room for what closes them."""
    old, maze, land = puzzle.mesh, puzzle.maze, land_of(puzzle.mesh)
    pads = {token.cell: pad_radius(old, token) for token in puzzle.tokens}
    sites = {site_of(old, cell): radius for cell, radius in pads.items()}
    meeting = (radius + sites.get(to, 0) for (x, y), radius in sites.items() for to in ((x + 1, y), (x, y + 1)))
    if max(meeting, default=0) > UNIT - old.road / 4 or (stubs := stubs_of(puzzle, target)) is None:
        return None
    gone = {cell for stub in stubs for cell in stub}
    number = {cell: n for n, cell in enumerate(cell for cell in range(len(old)) if cell not in gone)}
    arms = arms_of(puzzle, gone)

    def center(cell: int) -> Corner:
        at, own = lattice_point(land, *site_of(old, cell)), arms[cell]
        for arm in own if cell not in pads and (len(own) == 1 or is_bend(own)) else ():
            at = along(at, arm, _SHORT_OF_END if len(own) == 1 else _INTO_BEND)
        return corner_at(at)

    cells = [old.cells[cell]._replace(center=center(cell)) for cell in number]
    kept = (n for n, side in enumerate(old.sides) if old.can_open(n) and gone.isdisjoint(old.parted[n]))
    doorways = {old.sides[n][:2]: corner_at(old.middle(n)) for n in kept}
    mesh = replace(old, source=packed(Layout(cells, {}, doorways)))
    rim = {mesh.sides[side].cell: side for side in mesh.rim if mesh.can_open(side)}
    start, finish = (End(number[end.cell], rim[number[end.cell]]) for end in puzzle.ends)
    open_pairs = (pair for pair in old.pairs if maze.doors[old.side_between[pair]] and gone.isdisjoint(pair))
    doors = doors_of(mesh, ((number[a], number[b]) for a, b in open_pairs))
    tunnels = tuple(Tunnel(*map(number.__getitem__, tunnel)) for tunnel in maze.tunnels)
    return replace(
        puzzle,
        maze=Maze(mesh, doors, tunnels, maze.algorithm),
        start=start,
        finish=finish,
        tokens=tuple(token._replace(cell=number[token.cell]) for token in puzzle.tokens),
        arrows=tuple((number[a], number[b]) for a, b in puzzle.arrows),
    )


def _least_road(target: float) -> float:
    below = min(int(target), len(_LEVELS) - 1)
    return _LEVELS[below - 1].road + (target - below) * (_LEVELS[below].road - _LEVELS[below - 1].road)


def _lattice(recipe: Recipe, cells: float, dice: Dice) -> tuple[Block, int, list[Site], float]:
    """A lattice with about so many cells, the side of its yards, the sizes of its plots, and its step in mm."""
    level, (width, height) = _LEVELS[level_of(recipe.target or 1) - 1], _LANDS[recipe.proportions]
    shrunk = sqrt(width * height / (_LANDS["portrait"][0] * _LANDS["portrait"][1]))
    width, height = width - 2 * _MARGIN, height * (1 if recipe.kind == PLAIN else _UNDER_A_RULE) - 2 * _MARGIN
    stretches = [dice.choice(((1, 1), (1.25, 0.85), (0.9, 1.15))) for _ in level.plots]
    options = []
    for columns in range(5, 60):
        step = width / columns
        rows = int(height / step + 0.15)
        side = max(ceil((shrunk * level.yard / step + 2 * YARD_RIM / UNIT) / (1 - _HALL)), 2)
        plots = [
            [max(round(shrunk * size * share / step + _BESIDE_A_PLOT) - 1, 1) for share in stretch]
            for size, stretch in zip(level.plots, stretches)
        ]
        left = columns * rows - 2 * side * side - sum(across * up for across, up in plots)
        options.append((abs(left - cells), (Block(0, 0, columns, rows), side, [(a, b) for a, b in plots], step)))
    return min(options)[1]


def _mesh(recipe: Recipe, growth: float, dice: Dice) -> LaidMesh | None:
    target = recipe.target or 1
    cells = max(share_for_loops(recipe) * _CELLS_FOR_EFFORT * effort_of(target), _FEWEST_CELLS)
    whole, side, plots, step = _lattice(recipe, cells * clamped(growth, *_GROWTH), dice)
    yards = yards_in(whole, side, recipe.ends, dice)
    free = set(whole.sites()).difference(*(block.sites() for block in with_plots(whole, yards, plots, dice)))
    margin, floor, hall = round(_MARGIN * UNIT / step), side * UNIT - 2 * YARD_RIM, _HALL * side * UNIT
    start, finish = (
        corner_at((margin + x * UNIT, margin + y * UNIT - hall / 2)) for x, y in (yard.middle for yard in yards)
    )
    size = (count * UNIT + 2 * margin for count in (whole.columns, whole.rows))
    meter, clearing = round(1000 * UNIT / step), round((floor - hall) / 2)
    land = Land(next(size), next(size), start, finish, clearing, meter, own=(round(floor), margin))
    centers = {site: lattice_point(land, *site) for site in whole.sites() if site in free}
    first, last = (
        Mouth(site, way, along(centers[site], way, UNIT / 2))
        for site, way in (dice.choice(gates_of(yard, free)) for yard in yards)
    )
    road = clamped(_least_road(target) * UNIT / step, *_ROAD)
    has_grain = target >= _GRAIN_FROM and recipe.kind != "quiz"
    laid = lattice_mesh(land, road, centers, (first, last), *[grain(whole, free, dice)] * has_grain)
    apart = _CELLS_PER_BRIDGE_AMONG_TOKENS if recipe.kind in _WITH_TEXTS else _CELLS_PER_BRIDGE
    return laid and laid._replace(last_step=partial(_tidied, target), cells_per_bridge=apart)


LAYING = Laying(
    about="Straight runs that cross over and under: pipes, railways, streets, canals.",
    mesh_makers=lambda recipe: [partial(_mesh, recipe)],
    token_cells=cells_off_bridges,
    refusals=partial(refusals_in_scene, kinds=(*KINDS_IN_SCENES, "one-way")),
    hardest=len(_LEVELS),
    has_scene=True,
    weaves=lambda recipe: True,
    sets_size=True,
    is_eased=True,
    seconds=0.08,
)
