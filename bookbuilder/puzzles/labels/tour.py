"""A route of exactly so many cells, which winds and comes near every part of a mesh."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.reach import NEXT_CELL, surroundings
from bookbuilder.mesh.walks import downhill, flood

_STRETCH = 6  # steps: the most that are laid anew at once
_CHANGES, _MOST_CHANGES = 6, 200  # tried for each cell of the route; and in all
_MOST_STALLS = 12  # in a row: on squares, no route between two cells is just one step longer than another
# What a route loses, against a cell that it reaches.
_TOUCH, _AT_WALL, _STRAIGHT = 0.5, 0.35, 0.9


class _Tour:
    def __init__(self, mesh: Mesh, dice: Dice) -> None:
        self.mesh, self.dice, self.around = mesh, dice, surroundings(mesh, NEXT_CELL)
        self.steps_to = cache(lambda cell: flood(mesh.neighbours, [cell]))

    def _stretches(self, path: list[int], goal: int, steps: int, taken: set[int]) -> Iterator[list[int]]:
        """The ways on from a path that come to the goal in exactly so many steps."""
        if not steps:
            yield path
            return
        far = self.steps_to(goal)
        onward = [cell for cell in self.mesh.neighbours[path[-1]] if far[cell] < steps and cell not in taken]
        for cell in self.dice.shuffled(onward):
            if cell not in path and (cell != goal or steps == 1):
                yield from self._stretches([*path, cell], goal, steps - 1, taken)

    def changed(self, route: list[int], more: int) -> list[int]:
        """With one stretch laid anew and so much longer; or as it was."""
        steps = 1 + self.dice.below(min(_STRETCH, len(route) - 1))
        at = self.dice.below(len(route) - steps)
        before, goal, after = route[:at], route[at + steps], route[at + steps + 1 :]
        found = steps + more > 0 and next(self._stretches([route[at]], goal, steps + more, {*before, *after}), None)
        return before + found + after if found else route

    def merit(self, route: list[int]) -> float:
        on_route, at, neighbours = set(route), self.mesh.centers, self.mesh.neighbours
        touches = sum([other in on_route for cell in route for other in neighbours[cell]]) / 2 - len(route)
        moves = [(at[b][0] - at[a][0], at[b][1] - at[a][1]) for a, b in pairwise(route)]
        straights = sum([a == b == c for a, b, c in zip(moves, moves[1:], moves[2:])])
        at_wall = sum([self.around.at_wall[cell] for cell in route])
        reached = self.around.reach(route) * len(at)
        return reached - _TOUCH * touches - _AT_WALL * at_wall - _STRAIGHT * straights


def tour(mesh: Mesh, start: int, finish: int, length: int, dice: Dice) -> list[int] | None:
    """The shortest route is stretched to that length, and then changed wherever that makes it no worse."""
    maker = _Tour(mesh, dice)
    route = downhill(mesh.neighbours, maker.steps_to(finish), start)
    stalls = 0
    while len(route) < length and stalls < _MOST_STALLS:
        more = min(1 + dice.below(4), length - len(route))
        longer = [other for _ in range(3) if (other := maker.changed(route, more)) is not route]
        route, stalls = max(longer, key=maker.merit, default=route), 0 if longer else stalls + 1
    if len(route) != length:
        return None
    merit = maker.merit(route)
    for _ in range(min(_CHANGES * length, _MOST_CHANGES)):
        shorter = maker.changed(route, -dice.below(3))
        other = maker.changed(shorter, length - len(shorter))
        if len(other) == length and other != route and (its_merit := maker.merit(other)) >= merit:
            route, merit = other, its_merit
    return route
