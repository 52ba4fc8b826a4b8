"""Lays a scene's mesh: what each level is like there, and what a scene cannot have."""

from functools import partial

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import clamped
from bookbuilder.puzzles.levels.carving import LaidMesh
from bookbuilder.puzzles.levels.requirements import share_for_loops
from bookbuilder.puzzles.puzzle import PLAIN, Puzzle
from bookbuilder.puzzles.rating import effort_of, level_of
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.views import Laying
from bookbuilder.views.roads.first_mazes import first_maze, road_of
from bookbuilder.views.roads.land import BEGINNERS_ROAD, LANDS

_HARDEST = 4.25  # beyond it, roads would leave no room for a place
_KINDS = ("avoid", "collect", "keys", "message", "quiz")  # beside plain mazes
_ROADS = (BEGINNERS_ROAD, 9.6, 6.1, 3.9, 2.5)  # millimeters on an upright Letter page, by level
_PLOTS = ((), (11, 10), (11, 10, 9, 8, 8), (10, 10, 9, 8, 8, 7, 7, 7))  # the radii of those for props, likewise
_NARROWER = {"portrait": 1, "square": 0.83, "landscape": 0.85}  # they have less land, from easy up
_CELLS_FOR_EFFORT = 2.05
_GROWTH = (0.8, 1.1)  # the least and the most times its usual cells that a land holds


def _road_width(proportions: str, target: float) -> float:
    level = int(target)
    usual = _ROADS[level - 1] + (target - level) * (_ROADS[level] - _ROADS[level - 1])
    return usual * (1 - (1 - _NARROWER[proportions]) * min(target - 1, 1))


def _mesh(recipe: Recipe, growth: float, dice: Dice) -> LaidMesh | None:
    from bookbuilder.views.roads.land_mesh import land_mesh

    target, proportions = recipe.target or 1, recipe.proportions
    cells = share_for_loops(recipe) * _CELLS_FOR_EFFORT * effort_of(target) * clamped(growth, *_GROWTH)
    props = [radius * _NARROWER[proportions] for radius in _PLOTS[level_of(target) - 1]]
    return land_mesh(recipe, cells, _road_width(proportions, target), props, dice)


def _extent(recipe: Recipe, target: float) -> tuple[float, float]:
    (width, height), road = LANDS[recipe.proportions], _road_width(recipe.proportions, target)
    return width / road, height / road


def _token_cells(puzzle: Puzzle) -> set[int]:
    """All cells but those beside a bridge, which a token's pad would run into."""
    by_bridges = (cell for tunnel in puzzle.maze.tunnels for cell in puzzle.mesh.neighbours[tunnel.under])
    return set(range(len(puzzle.mesh))).difference(by_bridges)


def _refusals(recipe: Recipe) -> list[Refusal]:
    clashes = {
        "shape": recipe.shape,
        "hidden": recipe.hidden,
        "size": recipe.size,
        "grid": recipe.grid not in ("square", "organic"),
        "ends": recipe.ends == "longest",
    }
    remedy = "Remove it, or the scene. A scene takes difficulty, algorithm, weave, loops, and ends: corners or center."
    found = [
        Refusal(f"a scene lays its own roads, so it cannot have this {key}", remedy, (key,))
        for key, value in clashes.items()
        if value
    ]
    if recipe.target and recipe.target > _HARDEST:
        remedy = "Use difficulty: hard or less. For a harder maze with winding ways, use grid: organic and no scene."
        found.append(Refusal("the roads of a scene go no higher than hard", remedy, ("difficulty",)))
    if recipe.puzzle.kind not in (PLAIN, *_KINDS):
        remedy = f"Remove it, or use one of: {', '.join(_KINDS)}."
        found.append(Refusal(f"puzzle: {recipe.puzzle.kind} cannot have scene", remedy, ("scene",)))
    return found


LAYING = Laying(
    about="Winding roads through a scene.",
    mesh_makers=lambda recipe: [partial(_mesh, recipe)],
    extent=_extent,
    token_cells=_token_cells,
    refusals=_refusals,
    has_scene=True,
    without_search=lambda recipe, dice, repeats: first_maze(recipe, dice, repeats) if recipe.is_first else None,
    road_of=road_of,
    sets_size=True,
    is_eased=True,
    seconds=0.25,
)
