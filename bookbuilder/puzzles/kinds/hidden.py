"""The route, shaded in, is a picture.

First come cells that follow the picture's outline, and a route that fills it. Then come the wrong turns round it, which
are moved until the level is right.
"""

from dataclasses import replace
from itertools import groupby, pairwise
from math import inf, sqrt
from operator import itemgetter
from typing import TYPE_CHECKING

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import distance
from bookbuilder.carve.algorithms import ALGORITHMS
from bookbuilder.carve.maze import Forest
from bookbuilder.mesh.cells import UNIT, Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import RootedTree, hang, links_of
from bookbuilder.puzzles.kind import Kind, Phrase
from bookbuilder.puzzles.levels.carving import Carving, plain_passages
from bookbuilder.puzzles.levels.designing import Exchange, exchanged
from bookbuilder.puzzles.puzzle import PLAIN, Puzzle
from bookbuilder.puzzles.rating import Score, perfect_score, rating_of, unseen_cells
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.twists import way_back

if TYPE_CHECKING:
    from bookbuilder.puzzles.hiding.routing import PictureRoute

_TRIES = 16  # whole mazes
# The best maze will do once its fault is under so much, and so many cells have been made in all.
_WILL_DO = ((0.07, 0), (0.15, 200), (1, 600), (inf, 2500))
_LEAST_EFFORT = 1.15  # for each cell of the route, where the picture needs a higher level than was asked
_FOR_LEVEL = 100  # a maze's fault is its lumpiness, and so many times its shortfall
_DAMPING = 0.5  # the share of a maze's miss that the next try makes up for; the rest may be bad luck
_DOORS_APART = (1.15, 2.5, 4, 7, 11)  # cells between two doors in the picture's outline, at least; tried in turn
_FARTHEST_APART = 0.3  # of the root of the picture's cells: the most that they are apart
_AIM = 0.09  # how far the rating may be from the level: a little within the tolerance
_FEWEST_FORKS, _FEWEST_DEEP_FORKS = 3, 1  # with fewer it is no maze
_MOST_EXCHANGES, _MOST_WORK = 400, 200_000  # in tuning; work is cells looked at


def refusals(recipe: Recipe) -> list[Refusal]:
    clashes = {"shape": recipe.shape, "loops": recipe.loops, "weave": recipe.weave}
    others = {"ends": recipe.ends != "edges", "puzzle": recipe.puzzle.kind != PLAIN}
    remedy = "Remove it. With hidden you can set difficulty, size and algorithm."
    return [
        Refusal(f"the picture decides a hidden maze, so {key} cannot be set", remedy, (key,))
        for key, value in (clashes | others).items()
        if value
    ]


def make(recipe: Recipe, dice: Dice, _repeats: int) -> Puzzle:
    """A maze at the recipe's level, or the nearest to that in which the picture can be recognised."""
    from bookbuilder.puzzles.hiding.routing import picture_route
    from bookbuilder.puzzles.hiding.scaling import level_for
    from bookbuilder.puzzles.hiding.silhouettes import silhouette_of

    assert recipe.hidden
    silhouette, label = silhouette_of(recipe.hidden), recipe.hidden.label
    if not ALGORITHMS[recipe.algorithm].any_grid:
        recipe = replace(recipe, algorithm=Recipe.algorithm)
    aim = level_for(recipe, silhouette)
    is_raised = recipe.target is not None and aim != recipe.target
    made, work = list[tuple[float, Puzzle]](), 0
    for _ in range(_TRIES):
        if not (found := picture_route(recipe, silhouette, aim, dice)):
            continue
        level = recipe.target
        if level is not None and is_raised:
            level = max(level, rating_of(_LEAST_EFFORT * len(found.route)))
        links, score = _wrong_turns(recipe, found, level, dice)
        puzzle = Carving(recipe, found.mesh, links).puzzle(*found.ends, score)
        puzzle = replace(puzzle, rule=_rule(found.route, found.picture))
        made.append((_FOR_LEVEL * _shortfall(score, level) + found.lumpiness, puzzle))
        work += len(found.mesh)
        best = min(map(itemgetter(0), made))
        if any(best < fault and work > cells for fault, cells in _WILL_DO):
            break
        if level and aim:
            aim += _DAMPING * (level - puzzle.rating)
    if made:
        return min(made, key=itemgetter(0))[1]
    remedy = "Use a larger size." if recipe.size else "Use a broader shape, in fewer parts."
    raise Refusal(f"no maze could hide the picture {label}", remedy, ("size" if recipe.size else "hidden",))


def _wrong_turns(
    recipe: Recipe, found: "PictureRoute", level: float | None, dice: Dice
) -> tuple[list[list[int]], Score]:
    """The links of a maze that has this route. A large one that is too easy gets fewer wrong turns, and deeper ones."""
    mesh, route, carved = found.mesh, found.route, plain_passages(recipe, found.mesh, dice)
    for apart in (apart for apart in _DOORS_APART if apart <= max(_FARTHEST_APART * sqrt(len(route)), _DOORS_APART[0])):
        passages = _carved_round(found, carved, apart * UNIT, dice)
        links, score = _tuned_to_level(mesh, links_of(len(mesh), passages), route, level, dice)
        if level is None or rating_of(score.effort) >= level - _AIM:
            break
    return links, score


def _carved_round(found: "PictureRoute", carved: list[Passage], apart: float, dice: Dice) -> list[Passage]:
    """The passages of a perfect maze that has this route.

    The picture's outline is broken by many doors, each where the wall would be longest. Elsewhere it is the short cuts
    that open, and those that the algorithm `carved`. So the long walls that catch the eye are not the picture's.
    """
    mesh, on_route, own = found.mesh, set(found.route), {*carved, *((b, a) for a, b in carved)}
    forest = Forest(len(mesh)).grow(pairwise(found.route))
    edge = dice.shuffled(pair for pair in mesh.pairs if (pair[0] in on_route) != (pair[1] in on_route))
    doors = [mesh.middle(end.side or 0) for end in found.ends]
    at = {pair: mesh.middle(mesh.side_between[pair]) for pair in edge}
    gaps = {pair: min(distance(at[pair], door) for door in doors) for pair in edge}
    while gaps and gaps[pair := max(gaps, key=gaps.__getitem__)] > apart:
        forest.grow([pair])
        gaps = {other: min(gap, distance(at[other], at[pair])) for other, gap in gaps.items()}
    say = 2 * apart * apart / UNIT / UNIT  # the algorithm's, whose corridors make a wrong turn deep
    prices = {pair: length * dice.between(1, 2) / (say if pair in own else 1) for pair, length in found.lines.items()}
    return forest.grow(sorted(prices, key=prices.__getitem__)).passages


def _shortfall(score: Score, target: float | None) -> float:
    """How far a maze is from its level, and from having forks enough. It is 0 for a maze that will do."""
    miss = 0 if target is None else max(abs(rating_of(score.effort) - target) - _AIM, 0)
    return miss + _AIM * (max(_FEWEST_FORKS - score.forks, 0) + max(_FEWEST_DEEP_FORKS - score.deep_forks, 0))


def _tuned_to_level(
    mesh: Mesh, links: list[list[int]], route: list[int], target: float | None, dice: Dice
) -> tuple[list[list[int]], Score]:
    """Brings a maze as near to its level as it can by moving wrong turns. The route, which is the picture, stays."""

    def graded(links: list[list[int]]) -> tuple[RootedTree, Score]:
        hung = hang(links, route[0], route[-1])
        return hung, perfect_score(links, mesh.centers, route, unseen_cells(hung))

    hung, score = graded(links)
    on_route = set(route)
    outside = [cell for cell in range(len(mesh)) if cell not in on_route]
    for _ in range(min(_MOST_EXCHANGES, _MOST_WORK // len(mesh))):
        if not (missing := _shortfall(score, target)) or not outside:
            break
        if exchange := _random_exchange(mesh, hung, on_route, dice.choice(outside), dice):
            trial = exchanged(links, [exchange])
            if _shortfall((found := graded(trial))[1], target) < missing:
                links, (hung, score) = trial, found
    return links, score


def _random_exchange(mesh: Mesh, hung: RootedTree, on_route: set[int], cell: int, dice: Dice) -> Exchange | None:
    """A wall of the cell to open, and a passage between it and the route to close."""
    other = dice.choice(mesh.neighbours[cell])
    theirs = set(way_back(hung, other, on_route))
    own = [one for one in way_back(hung, cell, on_route)[:-1] if one not in theirs]
    if not own or other == hung.parent[cell]:
        return None
    # To close a branch's mouth moves all of it, and makes no new dead end in the middle of a corridor.
    closed = own[-1] if dice.below(2) else dice.choice(own)
    return (cell, other), (closed, hung.parent[closed])


def _rule(route: list[int], picture: frozenset[int]) -> str:
    """The lengths of the route's stretches, which are in turn outside the picture and in it. Part of the format."""
    lengths = [len(list(cells)) for _, cells in groupby(route, picture.__contains__)]
    return " ".join(map(str, [0] * (route[0] in picture) + lengths))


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
