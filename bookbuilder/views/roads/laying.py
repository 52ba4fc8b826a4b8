"""Lays a scene's mesh, with the roads and cells that its level asks for, and refuses what a scene cannot have."""

from collections.abc import Sequence
from functools import partial

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, along, clamped, direction, distance
from bookbuilder.base.lines import evenly
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import links_of
from bookbuilder.puzzles.levels.carving import LaidMesh
from bookbuilder.puzzles.levels.requirements import share_for_loops
from bookbuilder.puzzles.puzzle import PLAIN, Puzzle, Token
from bookbuilder.puzzles.rating import effort_of, level_of
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.views import Laying
from bookbuilder.views.roads.compositions import room_for_roads
from bookbuilder.views.roads.drills.cells import drill, drill_of
from bookbuilder.views.roads.first_mazes import first_maze
from bookbuilder.views.roads.measures import BEGINNERS_ROAD, pad_radius
from bookbuilder.views.scenic.land import CORNER, ONE_ROAD, cells_off_bridges, land_of
from bookbuilder.views.scenic.levels import at_level
from bookbuilder.views.scenic.refusals import refusals_in_scene

_HARDEST = 4.25  # a level: beyond it, roads would leave no room for scenery
_ROAD_WIDTHS = (BEGINNERS_ROAD, 9.6, 6.1, 3.9, 2.5)  # millimeters on an upright Letter page, by level
_PLOTS = ((), (11, 10), (11, 10, 9, 8, 8), (10, 10, 9, 8, 8, 7, 7, 7))  # radii of the plots for props, likewise
_NARROWER = {"portrait": 1, "square": 0.83, "landscape": 0.85}  # times the width, from easy up: they have less land
_CELLS_FOR_EFFORT = 2.05  # cells in the mesh, for each that a pencil is to pass through
_ROAD_STEPS = 11  # along a first maze's road, to compare it with another
_DRILLS_NEARER = 200  # drills are meant to be alike, so they may lie so many times nearer before one repeats another
_ROUND_A_PAD = 0.16  # in road widths: the least ground round a pad, and the most that it runs into the next on its road
_GROWTH = (0.8, 1.1)  # the least and the most times its usual cells that a land holds


def _road_width(proportions: str, target: float) -> float:
    return at_level(_ROAD_WIDTHS, target) * (1 - (1 - _NARROWER[proportions]) * min(target - 1, 1))


def _mesh(recipe: Recipe, growth: float, dice: Dice) -> LaidMesh | None:
    from bookbuilder.views.roads.land_mesh import land_mesh

    target, proportions = recipe.target or 1, recipe.proportions
    cells = share_for_loops(recipe) * _CELLS_FOR_EFFORT * effort_of(target) * clamped(growth, *_GROWTH)
    props = [radius * _NARROWER[proportions] for radius in _PLOTS[level_of(target) - 1]]
    return land_mesh(recipe, cells, _road_width(proportions, target), props, dice)


def _has_room(puzzle: Puzzle, token: Token, tokens: Sequence[Token]) -> bool:
    """Roads were wound round the pads that they had then, so a new or larger pad must find its own ground."""
    mesh, land, cell = puzzle.mesh, land_of(puzzle.mesh), token.cell
    at, radius, road = mesh.centers[cell], pad_radius(mesh, token), mesh.road
    if any(old.cell == cell and pad_radius(mesh, old) >= radius for old in puzzle.tokens):
        return True
    links, ground = links_of(len(mesh), puzzle.passages), _ROUND_A_PAD * road
    pads = {other.cell: pad_radius(mesh, other) for other in tokens if other.cell != cell}
    discs = list[tuple[Point, float]]()
    discs += [(mesh.centers[other], pad + (-ground if other in links[cell] else ground)) for other, pad in pads.items()]
    discs += [(middle, CORNER * land.clearing) for middle in land.clearings]
    for other in set(range(len(mesh))).difference([cell], links[cell]):
        center, doors = mesh.centers[other], [mesh.side_between.get((other, way)) for way in links[other]]
        middles = [mesh.middle(door) for door in doors if door is not None]  # a tunnel has no side
        discs += [(point, road / 2 + ground) for point in (center, *middles)]
        if len(doors) == len(middles) == 1 and other not in pads:  # a dead end, with its blocker
            half = land.blocker(road) / 2
            discs.append((along(center, direction(middles[0], center), half + road / 2), half))
    is_on_land = room_for_roads(land).inset(radius + ground).overlaps(Box.at(at, 0))
    return is_on_land and all(distance(at, point) >= radius + reach for point, reach in discs)


def road_of(mesh: Mesh) -> list[Point] | None:
    """Points along a first maze from the middle of one clearing to that of the other, on land of width 1."""
    if mesh.grid != ONE_ROAD:
        return None
    land = land_of(mesh)
    way = [land.start, *(cell.center for cell in mesh.cells if not cell.row), land.finish]
    width = land.width / _DRILLS_NEARER if drill_of(mesh) else land.width
    return evenly([(x / width, y / width) for x, y in way], _ROAD_STEPS)


def _without_search(recipe: Recipe, dice: Dice, repeats: int) -> Puzzle | None:
    if not recipe.is_first:
        return None
    return drill(recipe, recipe.road, dice) if recipe.road else first_maze(recipe, dice, repeats)


def _easiest(recipe: Recipe) -> float:
    """A maze under level 1 is one wide road from side to side, which has no room for anything more."""
    return 1 if recipe.kind != PLAIN or recipe.ends != "edges" or recipe.weave or recipe.loops else 0


LAYING = Laying(
    about="Winding roads through a scene.",
    mesh_makers=lambda recipe: [partial(_mesh, recipe)],
    token_cells=cells_off_bridges,
    refusals=partial(refusals_in_scene, grids=("square", "organic")),
    has_room=_has_room,
    easiest=_easiest,
    hardest=lambda _recipe: _HARDEST,
    has_scene=True,
    needs_scene=True,
    without_search=_without_search,
    road_of=road_of,
    sets_size=True,
    is_eased=True,
    seconds=0.25,
)
