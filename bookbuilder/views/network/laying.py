"""Lays a network's lattice for its level, and tidies the maze that is carved on it."""

from dataclasses import replace
from functools import partial
from math import ceil, sqrt
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import along, clamped
from bookbuilder.carve.maze import Maze, Tunnel, doors_of
from bookbuilder.mesh.cells import UNIT, Corner, Layout, corner_at, packed
from bookbuilder.mesh.walks import links_of
from bookbuilder.puzzles.levels.carving import LaidMesh
from bookbuilder.puzzles.puzzle import PLAIN, Puzzle
from bookbuilder.puzzles.rating import effort_of, level_of
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.views import Laying
from bookbuilder.views.network.blocks import gates_of, grain, with_plots, yards_in
from bookbuilder.views.network.measures import YARD_RIM, lattice_point, pad_radius
from bookbuilder.views.network.pieces import arms_of, is_bend
from bookbuilder.views.scenic.land import Land, cells_off_bridges, land_of
from bookbuilder.views.scenic.lattice import (
    STEPS,
    Mouth,
    Site,
    SiteBlock,
    any_two,
    beside,
    end_at,
    lattice_mesh,
    site_of,
)
from bookbuilder.views.scenic.levels import at_level
from bookbuilder.views.scenic.refusals import KINDS_IN_SCENES, refusals_in_scene
from bookbuilder.views.scenic.stubs import stubs_of


class _NetworkLevel(NamedTuple):
    """Lengths are millimeters of a Letter page."""

    road: float  # the least width of a way
    cells: float  # for each unit of effort
    yard: float  # the least height of a yard's floor
    plots: tuple[float, ...]  # the side of the free ground in each


_LEVELS = (
    _NetworkLevel(11.6, 2.05, 37, (30,)),
    _NetworkLevel(8.2, 2.05, 37, (32, 30)),
    _NetworkLevel(5.8, 2.05, 35, (34, 30, 28, 16)),
    _NetworkLevel(4.05, 2.05, 31, (32, 28, 26, 18, 14, 14)),
    _NetworkLevel(3.2, 1.8, 28, (26, 24, 22, 12, 12)),  # so that its ways are wide enough for 6x9 too
)
_LANDS = {"portrait": (182, 195), "square": (182, 140), "landscape": (240, 118)}  # millimeters, likewise
_UNDER_A_RULE = 0.96  # of that height, since a rule and its example take some of the page
_COLUMNS, _SPARE_ROW = range(5, 60), 0.15  # that a lattice may have; the share of a row by which it may be too high
_STRETCHES = ((1, 1), (1.25, 0.85), (0.9, 1.15))  # of a plot, across and up
_MARGIN = 2  # millimeters round the lattice
_FEWEST_CELLS = 28
_FOR_A_SHORT_ROUTE = (0.72, 1)  # of its cells, by the dice: an easy twist may leave too short a route to tour more
_GROWTH = (0.85, 1.08)  # the least and the most times its usual cells that a land holds
_ROAD = (0.39 * UNIT, 0.54 * UNIT)  # the least and the most
_BESIDE_A_PLOT = 0.7  # of a step: what the ways round a plot take from it
_HALL = 0.19  # of a yard's block, for what stands behind it
_GRAIN_FROM = 1.5  # a level
_CELLS_PER_BRIDGE, _CELLS_PER_BRIDGE_AMONG_TOKENS = 14, 36
_WITH_TEXTS = ("message", "quiz")  # kinds that need most of their cells for tokens
# How far a center moves along its cell's arms: both of a bend's, or only one of them, or that of a dead end.
_INTO_BEND, _ALONG_BEND, _SHORT_OF_END = 0.135 * UNIT, 0.25 * UNIT, 0.3 * UNIT


def _centers(puzzle: Puzzle, dropped: set[int]) -> dict[int, Corner]:
    """The cells that stay, each with a center on its way as that is printed. A token or an arrow keeps its place."""
    mesh, land, found = puzzle.mesh, land_of(puzzle.mesh), {}
    fixed = {token.cell for token in puzzle.tokens}.union(*puzzle.arrows)
    for cell, arms in enumerate(arms_of(puzzle, dropped)):
        at, moves = lattice_point(land, *site_of(mesh, cell)), []
        if len(arms) == 1:
            moves = [(arms[0], _SHORT_OF_END)]
        elif is_bend(arms) and cell in (puzzle.start.cell, puzzle.finish.cell):  # it stays in line with the arrow
            moves = [(arms[-1], _ALONG_BEND)]
        elif is_bend(arms):
            moves = [(arm, _INTO_BEND) for arm in arms]
        for arm, length in moves if cell not in fixed else ():
            at = along(at, arm, length)
        found[cell] = corner_at(at)
    return {cell: center for cell, center in found.items() if cell not in dropped}


def _pads_meet(puzzle: Puzzle) -> bool:
    pads = {site_of(puzzle.mesh, token.cell): pad_radius(puzzle.mesh, token) for token in puzzle.tokens}
    widths = (radius + pads.get(beside(site, step), 0) for site, radius in pads.items() for step in STEPS)
    return max(widths, default=0) > UNIT - puzzle.mesh.road / 4


def _tidied(target: float, puzzle: Puzzle) -> Puzzle | None:
    """The puzzle without its stubs, and with its centers moved. None if it does not lend itself to that."""
    links = links_of(len(puzzle.mesh), puzzle.passages)
    # An arrow into the last cell of a dead end is only a decoy, and would have no room.
    puzzle = replace(puzzle, arrows=tuple(arrow for arrow in puzzle.arrows if len(links[arrow[1]]) > 1))
    if _pads_meet(puzzle) or (stubs := stubs_of(puzzle, target)) is None:
        return None
    old, maze, gone = puzzle.mesh, puzzle.maze, {cell for stub in stubs for cell in stub}
    centers = _centers(puzzle, gone)
    number = {cell: n for n, cell in enumerate(centers)}
    cells = [old.cells[cell]._replace(center=center) for cell, center in centers.items()]
    kept = (n for n, side in enumerate(old.sides) if old.can_open(n) and gone.isdisjoint(old.parted[n]))
    doorways = {old.sides[n][:2]: corner_at(old.middle(n)) for n in kept}
    mesh = replace(old, source=packed(Layout(cells, {}, doorways)))
    start, finish = (end_at(mesh, number[end.cell]) for end in puzzle.ends)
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


def _sites_in_plot(steps: float) -> int:
    """How many sites a plot takes along a side whose free ground is so long."""
    return max(round(steps + _BESIDE_A_PLOT) - 1, 1)


def _lattice(recipe: Recipe, cells: float, dice: Dice) -> tuple[SiteBlock, int, list[Site], float]:
    """A lattice with about so many cells, the side of its yards, the sizes of its plots, and its step in mm."""
    level, (width, height) = _LEVELS[level_of(recipe.target or 1) - 1], _LANDS[recipe.proportions]
    shrunk = sqrt(width * height / (_LANDS["portrait"][0] * _LANDS["portrait"][1]))
    across, up = width - 2 * _MARGIN, height * (1 if recipe.kind == PLAIN else _UNDER_A_RULE) - 2 * _MARGIN
    stretches = [dice.choice(_STRETCHES) for _ in level.plots]
    options = []
    for columns in _COLUMNS:
        step = across / columns
        rows = int(up / step + _SPARE_ROW)
        side = max(ceil((shrunk * level.yard / step + 2 * YARD_RIM / UNIT) / (1 - _HALL)), 2)
        reaches = ((shrunk * size * x, shrunk * size * y) for size, (x, y) in zip(level.plots, stretches))
        plots = [(_sites_in_plot(x / step), _sites_in_plot(y / step)) for x, y in reaches]
        left = columns * rows - 2 * side * side - sum(a * b for a, b in plots)
        if max(columns - 1, rows) >= side * (3 if recipe.ends == "center" else 2):  # or its yards would meet
            options.append((abs(left - cells), (SiteBlock(0, 0, columns, rows), side, plots, step)))
    return min(options)[1]


def _mesh(recipe: Recipe, growth: float, dice: Dice) -> LaidMesh | None:
    target = recipe.target or 1
    share = dice.choice(_FOR_A_SHORT_ROUTE) if recipe.kind != PLAIN and target <= 2 else 1
    cells = max(share * _LEVELS[level_of(target) - 1].cells * effort_of(target), _FEWEST_CELLS)
    whole, side, plots, step = _lattice(recipe, cells * clamped(growth, *_GROWTH), dice)
    yards = yards_in(whole, side, recipe.ends, dice)
    free = set(whole.sites).difference(*(block.sites for block in with_plots(whole, yards, plots, dice)))
    margin, floor, hall = round(_MARGIN * UNIT / step), side * UNIT - 2 * YARD_RIM, _HALL * side * UNIT
    start, finish = (
        corner_at((margin + x * UNIT, margin + y * UNIT - hall / 2)) for x, y in (yard.middle for yard in yards)
    )
    size = (count * UNIT + 2 * margin for count in (whole.columns, whole.rows))
    meter, clearing = round(1000 * UNIT / step), round((floor - hall) / 2)
    land = Land(next(size), next(size), start, finish, clearing, meter, own=(round(floor), margin))
    centers = {site: lattice_point(land, *site) for site in whole.sites if site in free}
    first, last = (
        Mouth(site, way, along(centers[site], way, UNIT / 2))
        for site, way in (dice.choice(gates_of(yard, free)) for yard in yards)
    )
    road = clamped(at_level([level.road for level in _LEVELS], target) * UNIT / step, *_ROAD)
    has_grain = target >= _GRAIN_FROM and recipe.kind != "quiz"  # which needs every fork that it can get
    can_join = grain(whole, free, dice) if has_grain else any_two
    laid = lattice_mesh(land, road, centers, (first, last), can_join)
    apart = _CELLS_PER_BRIDGE_AMONG_TOKENS if recipe.kind in _WITH_TEXTS else _CELLS_PER_BRIDGE
    return laid and laid._replace(last_step=partial(_tidied, target), cells_per_bridge=apart)


LAYING = Laying(
    about="Straight runs that cross over and under: pipes, railways, streets, canals.",
    mesh_makers=lambda recipe: [partial(_mesh, recipe)],
    token_cells=cells_off_bridges,
    refusals=partial(refusals_in_scene, kinds=(*KINDS_IN_SCENES, "one-way")),
    hardest=lambda _recipe: len(_LEVELS),
    has_scene=True,
    has_line_drawing=True,
    # The youngest get no bridges unasked, and a narrow ring round the center has no room for one.
    weaves=lambda recipe: (recipe.target or 0) >= (2 if recipe.ends == "center" else 1.5),
    sets_size=True,
    is_eased=True,
    seconds=0.08,
)
