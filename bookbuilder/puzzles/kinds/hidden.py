"""The route, shaded in, is a picture."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.mesh.walks import flood, links_of
from bookbuilder.puzzles.ends import facings, openings
from bookbuilder.puzzles.hiding.lacing import EDGE_WORTH
from bookbuilder.puzzles.hiding.picture_maze import (
    PictureRoute,
    Stencil,
    carve_round_route,
    route_through,
    shortfall,
    tuned_to_level,
)
from bookbuilder.puzzles.kind import Kind, Phrase
from bookbuilder.puzzles.levels.carving import Carving, plain_passages
from bookbuilder.puzzles.puzzle import PLAIN, End, Puzzle
from bookbuilder.puzzles.rating import LEVELS
from bookbuilder.puzzles.recipe import Recipe

_TRIES = 12  # whole mazes
_DAMPING = 0.5  # the share of a small maze's miss that the next try makes up for; the rest may be bad luck
_SLACKS, _ROUNDS = (0, 0, 1, 1, 2, 2), 6  # the tries at a simple drawing, each way across, and how often
_WORTH_TURNING = 8  # cells that the ways in and out must save, for a maze to run across its page's usual way
_FOR_WAYS, _FOR_ZIGZAGS = 2 * EDGE_WORTH, EDGE_WORTH  # what each of their cells, and each of a zigzag's, counts against
_FEW_ZIGZAGS = 10  # cells

Ends = tuple[list[End], list[End]]
"""Where a maze may start, and where it may finish."""


def refusals(recipe: Recipe) -> list[Refusal]:
    clashes = {"shape": recipe.shape, "loops": recipe.loops, "weave": recipe.weave}
    others = {"ends": recipe.ends != "edges", "puzzle": recipe.puzzle.kind != PLAIN}
    remedy = "Remove it. With hidden you can set difficulty, size, algorithm and grid."
    return [
        Refusal(f"the picture decides a hidden maze, so {key} cannot be set", remedy, (key,))
        for key, value in (clashes | others).items()
        if value
    ]


def make(recipe: Recipe, dice: Dice, _repeats: int) -> Puzzle:
    from bookbuilder.puzzles.hiding.scaling import stencils_for

    correction, ratings = 0.0, []
    for _ in range(_TRIES):
        stencils, is_exact = stencils_for(recipe, correction, dice)
        if not (found := _best_route(stencils, is_exact, recipe.sideways, dice)):
            continue
        puzzle, will_do = _built_round(*found, recipe, dice)
        if will_do:
            return puzzle
        ratings.append(puzzle.rating)
        if recipe.target is not None:
            correction += (_DAMPING if is_exact else 1) * (recipe.target - puzzle.rating)
    raise _out_of_reach(recipe, ratings)


def _ways_across(stencil: Stencil, sideways: bool) -> list[Ends]:
    """The page's usual way first, unless the picture lies far from those two sides."""
    steps = flood(stencil.mesh.neighbours, stencil.cells)
    usual, turned = ([openings(stencil.mesh, facing) for facing in facings(way)] for way in (sideways, not sideways))
    lengths = [sum(min(steps[end.cell] for end in ends) for ends in pair) for pair in (usual, turned)]
    both = [(usual[0], usual[1]), (turned[0], turned[1])]
    return both[::-1] if lengths[0] - lengths[1] >= _WORTH_TURNING else both


def _routes(stencil: Stencil, ends: Ends, slacks: Iterable[int], dice: Dice) -> Iterator[tuple[PictureRoute, Ends]]:
    starts, finishes = ([end.cell for end in some] for some in ends)
    return ((found, ends) for slack in slacks if (found := route_through(stencil, starts, finishes, slack, dice)))


def _best_route(
    stencils: Iterable[Stencil], is_exact: bool, sideways: bool, dice: Dice
) -> tuple[PictureRoute, Ends] | None:
    """The first that is flawless, which a simple drawing must be; or else the least blemished."""
    routes = []
    for stencil in stencils:
        across = _ways_across(stencil, sideways)
        if is_exact:
            tries = (found for ends in across * _ROUNDS for found in _routes(stencil, ends, _SLACKS, dice))
            return next((found for found in tries if not found[0].fault), None)
        routes += list(_routes(stencil, across[0], [1], dice))
        if routes and not routes[-1][0].fault and routes[-1][0].zigzags <= _FEW_ZIGZAGS:
            break
    return min(routes, key=lambda one: _blemish(one[0]), default=None)


def _blemish(found: PictureRoute) -> int:
    return found.fault + _FOR_WAYS * (len(found.route) - len(found.picture)) + _FOR_ZIGZAGS * found.zigzags


def _built_round(found: PictureRoute, ends: Ends, recipe: Recipe, dice: Dice) -> tuple[Puzzle, bool]:
    """And whether it is at its level, with wrong turns enough."""
    mesh, route = found.stencil.mesh, found.route
    passages = carve_round_route(mesh, route, plain_passages(recipe, mesh, dice), dice)
    links, score = tuned_to_level(mesh, links_of(len(mesh), passages), route, recipe.target, dice)
    start, finish = (next(end for end in some if end.cell == cell) for some, cell in zip(ends, (route[0], route[-1])))
    puzzle = Carving(recipe, mesh, links).puzzle(start, finish, score)
    return replace(puzzle, rule=_rule(found)), not shortfall(score, recipe.target)


def _out_of_reach(recipe: Recipe, ratings: list[float]) -> Refusal:
    assert recipe.hidden
    label, target = recipe.hidden.label, recipe.target
    if not ratings or target is None:
        remedy = "Use a larger size." if recipe.size else "Use a broader shape, in fewer parts."
        return Refusal(f"no maze could hide the picture {label}", remedy, ("size" if recipe.size else "hidden",))
    usual = round(sorted(ratings)[len(ratings) // 2], 1)
    remedies = ["Remove size" if recipe.size else "Remove difficulty"]
    if 1 <= usual <= len(LEVELS) and usual != target:
        remedies.append(f"write difficulty: {usual:g}")
    cause = f"the hidden picture {label} cannot have difficulty {target:g}{' at this size' * bool(recipe.size)}"
    return Refusal(cause, ", or ".join(remedies) + ".", ("difficulty",))


def _rule(found: PictureRoute) -> str:
    """The lengths of the route's stretches, which are in turn outside the picture and in it. Part of the format."""
    lengths = [len(list(cells)) for _, cells in groupby(found.route, found.picture.__contains__)]
    return " ".join(map(str, [0] * (found.route[0] in found.picture) + lengths))


def picture_of(puzzle: Puzzle, route: list[int]) -> frozenset[int]:
    """The route's cells, less the ways to the picture and between its parts. With no rule, all is picture."""
    lengths = [min(int(word), len(route)) for word in puzzle.rule.split() if word.isdecimal()]
    shaded = (place % 2 for place, length in enumerate(lengths) for _ in range(length))
    return frozenset(cell for cell, is_shaded in zip(route, shaded) if is_shaded) or frozenset(route)


KIND = Kind(
    "The route draws a picture.",
    make,
    refusals=refusals,
    says=lambda _puzzle: Phrase("task_hidden"),
    shades_answer=True,
    has_own_key=True,
)
