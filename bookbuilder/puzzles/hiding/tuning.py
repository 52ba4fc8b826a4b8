"""Brings a maze to its level by moving its wrong turns. The route, which is the picture, stays as it is."""

from bookbuilder.base.dice import Dice
from bookbuilder.carve.exchanges import exchanged
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import Hung, hang
from bookbuilder.puzzles.rating import Score, perfect_score, rating_of, unseen_cells
from bookbuilder.puzzles.trees import way_back

TOLERANCE = 0.1  # in the rating
_AIM = 0.09  # a little within it
_FORKS, _DEEP_FORKS = 3, 1  # the fewest that make a maze
_MOST_MOVES, _MOST_WORK = 400, 200_000  # the second is cells looked at


def shortfall(score: Score, target: float | None) -> float:
    """0 for a maze that will do."""
    miss = 0 if target is None else max(abs(rating_of(score.effort) - target) - _AIM, 0)
    return miss + TOLERANCE * (max(_FORKS - score.forks, 0) + max(_DEEP_FORKS - score.deep_forks, 0))


def tuned(
    mesh: Mesh, links: list[list[int]], route: list[int], target: float | None, dice: Dice
) -> tuple[list[list[int]], Score]:
    """The nearest that it came."""

    def graded(links: list[list[int]]) -> tuple[Hung, Score]:
        hung = hang(links, route[0], route[-1])
        return hung, perfect_score(links, mesh.centers, route, unseen_cells(hung))

    hung, score = graded(links)
    on_route = set(route)
    outside = [cell for cell in range(len(mesh)) if cell not in on_route]
    for _ in range(min(_MOST_MOVES, _MOST_WORK // len(mesh))):
        if not (missing := shortfall(score, target)) or not outside:
            break
        if move := _move(mesh, hung, on_route, dice.choice(outside), dice):
            trial = exchanged(links, [move])
            if shortfall((found := graded(trial))[1], target) <= missing:
                links, (hung, score) = trial, found
    return links, score


def _move(mesh: Mesh, hung: Hung, on_route: set[int], cell: int, dice: Dice) -> tuple[Passage, Passage] | None:
    """A wall of the cell to open, and a passage between it and the route to close."""
    other = dice.choice(mesh.neighbours[cell])
    theirs = set(way_back(hung, other, on_route))
    own = [one for one in way_back(hung, cell, on_route)[:-1] if one not in theirs]
    if not own or other == hung.parent[cell]:
        return None
    # To close a branch's mouth moves all of it, and makes no new dead end in the middle of a corridor.
    closed = own[-1] if dice.below(2) else dice.choice(own)
    return (cell, other), (closed, hung.parent[closed])
