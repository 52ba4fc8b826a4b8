"""Stairs with the same mark join two floors.

Passages and stairs together are a perfect maze, so there is one way. Above easy, it goes down as well as up.
"""

from collections.abc import Iterator
from itertools import islice, pairwise
from string import ascii_uppercase

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.base.limits import CELLS
from bookbuilder.carve.maze import Maze, doors_of
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.mesh import Patch
from bookbuilder.puzzles.kind import Demo, Kind, Phrase, count_option, options_of, usual_refusals
from bookbuilder.puzzles.labels.rude import with_clean_stairs
from bookbuilder.puzzles.levels.requirements import rating_for
from bookbuilder.puzzles.levels.search import not_made
from bookbuilder.puzzles.puzzle import Panel, Puzzle
from bookbuilder.puzzles.rating import effort_of, level_of, rating_of
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.roles import HUES, Role, Sign, SignOutline
from bookbuilder.puzzles.stairs import (
    Building,
    FlightCounts,
    StairMaze,
    building_for,
    effort_through,
    stair_maze,
    uses_its_stairs,
    with_designed_route,
)
from bookbuilder.puzzles.twists import is_at_level

_USUAL, _MOST = 3, 6  # floors
_LOWEST_LEVELS = {2: 2, 3: 2, 4: 2.4, 5: 4, 6: 4}  # by the number of floors: below it, each would be too small
_LOWEST_ON_TRIANGLES = 3  # an easier floor of them is a thin strip
_FEWEST_ON_A_FLOOR = 30  # cells
_MOST_WORK = 3_000_000  # cells looked at: two seconds or so
_WORK_TO_CARVE = 15  # the same, for each cell of a try
_FOR_A_GOOD_ROUTE = 25  # puzzles at the level, after which the best will do
_GROWTHS = (1, 1.15, 1.5)  # of the usual cells: an algorithm of short dead ends may need more
_NO_ROOM = "this size leaves a floor no room for its stairs"


def _steps(ends: tuple[int, ...], heights: tuple[int, ...], letter: Box) -> Sign:
    """The sign of a flight, given from the top step down where each ends and how high it is."""
    treads = [(x, y) for tread, y in zip(pairwise([90, *ends, -90]), heights) for x in tread]
    return Sign([SignOutline([(-90, -90), (90, -90), *treads])], corner=(90, 90), letter=letter)


_SIGNS = (
    _steps((34, -6, -46), (90, 58, 26, -14), Box(-32, -78, 82, 16)),
    _steps((6, -26, -58), (90, 62, 34, 4), Box(-38, -80, 82, 29)),
    _steps((-30, -50, -70), (90, 70, 50, 30), Box(-52, -78, 80, 48)),
)
STAIRS = Role("stairs", "lettered", _SIGNS, colors=HUES)


def _has_room(recipe: Recipe, level: float) -> bool:
    return level >= max(_LOWEST_LEVELS[options_of(recipe, int)], _LOWEST_ON_TRIANGLES * (recipe.grid == "triangle"))


def refusals(recipe: Recipe) -> list[Refusal]:
    floors = options_of(recipe, int)
    found = usual_refusals(recipe, without=["shape", "weave"])
    if recipe.ends not in ("edges", "corners"):
        remedy = "Use edges or corners. The start is on the ground floor, and the finish on the top one."
        found.append(Refusal(f"puzzle: floors cannot have ends: {recipe.ends}", remedy, ("ends",)))
    if recipe.grid == "circle":
        working = ", ".join(name for name in GRIDS if name != "circle")
        found.append(Refusal("puzzle: floors cannot have grid: circle", f"Use one of: {working}.", ("grid",)))
    elif recipe.size:
        cells = GRIDS[recipe.grid].sizes.cells_in(recipe.size)
        if cells < _FEWEST_ON_A_FLOOR or min(recipe.size) < 3:
            remedy = f"size is that of one floor. Give it {_FEWEST_ON_A_FLOOR} cells or more, and 3 or more each way."
            found.append(Refusal(_NO_ROOM, remedy, ("size",)))
        elif cells <= CELLS < cells * floors:
            cause = f"{floors} floors of this size are over the limit of {CELLS:,} cells in a maze"
            found.append(Refusal(cause, "size is that of one floor. Choose a smaller one.", ("size",)))
    return found


def _puzzle(recipe: Recipe, house: Building, maze: StairMaze, rating: float, dice: Dice) -> Puzzle:
    stairs = tuple(dice.shuffled(maze.stairs))  # or their marks would spell the way
    tokens = sorted(STAIRS.at(cell, mark) for mark, pair in zip(ascii_uppercase, stairs) for cell in pair)
    doors = doors_of(house.mesh, [(a, b) for a, b in house.mesh.pairs if b in maze.links[a]])
    walls = Maze(house.mesh, doors, (), recipe.algorithm)
    return Puzzle(walls, maze.start, maze.finish, rating, tokens=tuple(tokens), stairs=stairs, panels=house.panels)


def _candidates(recipe: Recipe, house: Building, dice: Dice) -> Iterator[tuple[float, Puzzle]]:
    """Puzzles at the level, each with how far its route falls short of a good one."""
    target, work = recipe.target, 0
    if target and len(house.mesh) < effort_of(target):  # fewer cells than must be entered
        return
    # The way only climbs at easy. It goes down once at medium, twice at hard and three times or more at expert.
    downs = int(clamped(level_of(target or max(rating_for(len(house.mesh)), 3)) - 2, 0, 3))
    wanted = FlightCounts(taken=house.floors - 1 + 2 * downs, wrong=max(downs, 1) + 1)
    while work < _MOST_WORK:
        work += _WORK_TO_CARVE * len(house.mesh)
        maze, shortfall = stair_maze(recipe, house, house.ends(recipe.ends == "corners", dice), wanted, dice), 0.0
        if not maze or not uses_its_stairs(house, maze, wanted.taken):
            continue
        if target:
            maze, shortfall, spent = with_designed_route(house, maze, target, dice)
            work += spent
        rating = rating_of(effort_through(house, maze))
        if is_at_level(rating, target) and uses_its_stairs(house, maze, wanted.taken):
            yield shortfall, _puzzle(recipe, house, maze, rating, dice)


def make(recipe: Recipe, dice: Dice, _repeats: int) -> Puzzle:
    floors = options_of(recipe, int)
    for growth in _GROWTHS[:1] if recipe.size else _GROWTHS:
        house, flawed = building_for(recipe, floors, growth, dice), []
        for shortfall, puzzle in islice(_candidates(recipe, house, dice), _FOR_A_GOOD_ROUTE):
            if not shortfall:
                return puzzle
            flawed.append((shortfall, puzzle))
        if flawed:
            return min(flawed, key=lambda candidate: candidate[0])[1]
    if not recipe.size:
        raise not_made(recipe)
    if recipe.target:
        cause = f"{floors} floors of this size cannot reach difficulty {recipe.target:g}"
        raise Refusal(cause, "Remove size, which is that of one floor, or remove difficulty.", ("size",))
    raise Refusal(_NO_ROOM, "size is that of one floor. Choose a larger one.", ("size",))


KIND = Kind(
    "Several floors on a page, joined by stairs. From medium, the way goes down as well as up.",
    make,
    options=count_option("floors", 2, _MOST, _USUAL),
    offers={"floors": [_USUAL]},
    refusals=refusals,
    levels=(2, 5),
    suits=_has_room,
    says=lambda _puzzle: Phrase("rule_floors"),
    roles=[STAIRS],
    example=Demo(
        Patch(5, 2, frozenset({2, 7})),
        route=(0, 1, 5, 6, 2, 3),
        corridors=[(0, 4), (3, 7)],
        tokens=[STAIRS.at(5, "A"), STAIRS.at(6, "A")],
        stairs=((5, 6),),
        panels=(Panel("1", 0, 1), Panel("2", 2, 3)),
    ),
    as_printed=lambda puzzle, _recipe, locale: with_clean_stairs(puzzle, locale.language),
    remedies=lambda recipe: ["use fewer floors"] * (options_of(recipe, int) > 2),
    large_answers_above=2.5,
)
