"""The route of a quiz, and the places where its wrong ways leave it.

A maze as it comes has a long route and forks side by side, most of them shallow. So the route is bent to the length
that its questions need, with room beside it everywhere. It may shut in a nook: a dead end that is too short for a
wrong answer's way, and that right answers keep nobody out of.
"""

from collections.abc import Collection, Iterator
from itertools import pairwise
from math import fsum
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.carve.maze import Tunnel
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import flood, links_of, parts_of
from bookbuilder.puzzles.puzzle import End, Puzzle
from bookbuilder.puzzles.rating import SIGHT, squared_gap
from bookbuilder.puzzles.twists import hung_from_start

_MOST_LEFT_OUT = 4  # cells of the route, by one change
_BENDINGS, _LONGEST_BENT, _SWERVE = 70, 14, 5  # tried on a route; the steps that one replaces, and strays, at most
_NEAR = 3  # steps from the route: a cell that is further off is of little use to a wrong way
_SMALL_PART = 6  # cells, in which a wrong way is seen to end
_SHUFFLES = 30  # of the mouths, for each question
_MOST_LEAN = 1  # more forks at which a habit is right than wrong
LEAST_GAP = 2  # steps between forks: a question, and its answer
_LAST_SHARES = (0.9, 1.3, 1.8, 2)  # of the wrong ways nearest the finish, which are to outrun all that lies beyond them
# How faults weigh: a cell that is far off or lacking; a fork's lean to one habit; a part that no question guards.
_FAR, _LACKING, _LEAN, _UNGUARDED = 0.2, 1, 4, 50
_CROWDED = 8  # a mouth that is next to the one before
_RECEDING, _DIRECT = 0.25, 2  # the share of its steps that a route takes away from the finish; each that it lacks
_TAIL, _HEMMED = 9, 0.7  # the route's last cells, which are to have two others beside each; each one that they lack
_AROUND, _OPEN = 4, 0.5  # steps round the finish; and what each cell there is worth, in steps from the start
_Bridges = dict[Tunnel, list[int]]  # each with the cells over it


class Ground(NamedTuple):
    """What a quiz is laid on."""

    mesh: Mesh
    ways: list[list[int]]  # for each cell, those that it may be joined to
    ties: list[list[int]]  # and those that a bridge joins it to in any case
    tunnels: tuple[Tunnel, ...]
    places: set[int]  # the cells with room for a text

    def parts_beside(self, route: list[int]) -> list[list[int]]:
        """The parts that a route cuts the other cells into."""
        onward = [ways + ties for ways, ties in zip(self.ways, self.ties)] if self.tunnels else self.ways
        return parts_of(onward, set(range(len(onward))).difference(route))


class WayOff(NamedTuple):
    """The mouth of a wrong way: where it may leave the route."""

    at: int  # the place of its fork on the route
    first: int  # its first cell


class Fork(NamedTuple):
    cell: int
    ways: list[int]  # the first cell of each onward way: the route's, or else the deepest, comes first
    depth: int  # of the second of them
    turnoff: int  # the last cell of the route on the way to it

    @property
    def is_on_route(self) -> bool:
        return self.cell == self.turnoff

    @property
    def matters(self) -> bool:
        """Whether it offers a wrong way that cannot be seen through."""
        return self.depth > SIGHT


def forks_of(maze: Puzzle) -> list[Fork]:
    """A maze's forks, each before those that it leads to."""
    route, parent, order = hung_from_start(maze)
    depth, onward, on_route = [1] * len(parent), [list[int]() for _ in parent], set(route)
    for cell in order[:0:-1]:
        depth[parent[cell]] = max(depth[parent[cell]], depth[cell] + 1)
        onward[parent[cell]].append(cell)
    onward[route[-1]].append(route[-1])  # the way out
    found, turnoffs = [], list(range(len(parent)))
    for cell in order:
        if cell not in on_route:
            turnoffs[cell] = turnoffs[parent[cell]]
        if len(onward[cell]) > 1:
            ways = sorted(onward[cell], key=lambda way: (way not in on_route, -depth[way]))
            found.append(Fork(cell, ways, depth[ways[1]], turnoffs[cell]))
    return found


def handiest_ends(mesh: Mesh, pairs: list[tuple[End, End]]) -> tuple[End, End]:
    """The start and finish that allow a short route, and leave wrong ways room on both sides of its end."""

    def faults(pair: tuple[End, End]) -> float:
        steps = flood(mesh.neighbours, [pair[1].cell])
        return steps[pair[0].cell] - _OPEN * sum(step <= _AROUND for step in steps)

    return min(pairs, key=faults)


def _bridges(maze: Puzzle, route: list[int]) -> _Bridges | None:
    """The bridges that no wrong way starts with. None if the route needs another."""
    links, on_route = links_of(len(maze.mesh), maze.passages), set(route)
    steps, kept = {frozenset(pair) for pair in pairwise(route)}, {}
    for tunnel in maze.maze.tunnels:
        pairs = [{tunnel.a, tunnel.b}, *({tunnel.under, cell} for cell in links[tunnel.under])]
        if all(pair in steps or on_route.isdisjoint(pair) for pair in pairs):
            kept[tunnel] = links[tunnel.under]
        elif pairs[0] in steps:
            return None
    return kept if kept or not maze.maze.tunnels else None


def ground_of(maze: Puzzle, route: list[int], places: set[int]) -> Ground | None:
    """None if the route needs a bridge that a wrong way would start with."""
    if (bridges := _bridges(maze, route)) is None:
        return None
    mesh, fixed = maze.mesh, {maze.mesh.room, *(tunnel.under for tunnel in bridges)}
    ties = [(a, b) for a, _, b in bridges] + [(tunnel.under, cell) for tunnel in bridges for cell in bridges[tunnel]]
    ways = links_of(len(mesh), (pair for pair in mesh.pairs if fixed.isdisjoint(pair)))
    return Ground(mesh, ways, links_of(len(mesh), ties), tuple(bridges), places)


def _shut_in(onward: list[list[int]], route: list[int]) -> set[int]:
    parts = parts_of(onward, set(range(len(onward))).difference(route))
    return {cell for part in parts if len(part) <= SIGHT for cell in part}


def _changes(ways: list[list[int]], route: list[int], shut: set[int], fixed: set[int]) -> Iterator[list[int]]:
    """Routes that take in cells that are shut in, or leave out cells beside them."""
    beside, free = {other for cell in shut for other in ways[cell]}, shut - fixed
    for at, first in enumerate(route):
        detours = [[first]]
        for detour in detours:
            detours += [[*detour, cell] for cell in ways[detour[-1]] if cell in free and cell not in detour]
            for end, last in enumerate(route[at + 1 : at + 2 + _MOST_LEFT_OUT], at + 1):
                left_out = route[at + 1 : end]
                is_of_use = len(detour) > 1 or not beside.isdisjoint(left_out)
                if is_of_use and last in ways[detour[-1]] and fixed.isdisjoint(left_out):
                    yield route[:at] + detour + route[end:]


def rerouted(ways: list[list[int]], ties: list[list[int]], route: list[int]) -> list[int]:
    """The route, changed so that it shuts in fewer nooks. Cells that a bridge `ties` stay on it or off it."""
    onward = [its_ways + its_ties for its_ways, its_ties in zip(ways, ties)]
    fixed = {cell for cell, its_ties in enumerate(ties) if its_ties}
    while shut := _shut_in(onward, route):
        better = (other for other in _changes(ways, route, shut, fixed) if len(_shut_in(onward, other)) < len(shut))
        if not (changed := next(better, None)):
            break
        route = changed
    return route


def _way_round(ways: list[list[int]], first: int, last: int, barred: Collection[int]) -> list[int]:
    """A shortest way between two cells, with both, that enters none of the barred ones but `last`. Empty if none."""
    before, queue = {first: first}, [first]
    for cell in queue:
        if cell == last:
            way = [last]
            while way[-1] != first:
                way.append(before[way[-1]])
            return way[::-1]
        for other in ways[cell]:
            if other not in before and (other == last or other not in barred):
                before[other] = cell
                queue.append(other)
    return []


def bent_route(ground: Ground, route: list[int], stops: Collection[int], length: int, dice: Dice) -> list[int]:
    """The route with stretches replaced, until it has about that length, wanders, and leaves wide parts."""
    ways, tied = [dice.shuffled(its) for its in ground.ways], {cell for cell, ties in enumerate(ground.ties) if ties}
    fixed, goal = tied.union(stops), ground.mesh.centers[route[-1]]
    gaps = [squared_gap(center, goal) for center in ground.mesh.centers]

    def faults(cells: list[int], most: float) -> float:
        receding = sum([gaps[a] < gaps[b] for a, b in pairwise(cells)])
        beside = {other for cell in cells[-_TAIL:] for other in ways[cell]}.difference(cells)
        total = abs(len(cells) - length) + _DIRECT * max(_RECEDING * length - receding, 0)
        total += _HEMMED * max(2 * _TAIL - len(beside), 0)
        if total <= most:
            total += _FAR * sum([steps - _NEAR for steps in flood(ways, cells) if steps > _NEAR])
        if total <= most:
            sizes = map(len, ground.parts_beside(cells))
            total += sum(_SMALL_PART if size <= SIGHT else SIGHT for size in sizes if size <= _SMALL_PART)
        return total

    least = faults(route, float("inf"))
    for _ in range(_BENDINGS):
        first = dice.below(len(route) - 1)
        last = min(first + 1 + dice.below(_LONGEST_BENT), len(route) - 1)
        if not fixed.isdisjoint(route[first + 1 : last]) or tied.issuperset((route[first], route[last])):
            continue
        barred, swerve = tied.union(route[: first + 1], route[last:]), [route[first]]
        for _ in range(dice.below(_SWERVE + 1)):
            if free := [cell for cell in ways[swerve[-1]] if cell not in barred]:
                swerve.append(dice.choice(free))
                barred.add(swerve[-1])
        if back := _way_round(ways, swerve.pop(), route[last], barred):
            other = route[:first] + swerve + back + route[last + 1 :]
            if other != route and (total := faults(other, least)) <= least:
                route, least = other, total
    return rerouted(ground.ways, ground.ties, route)


def _leanings(mesh: Mesh, route: list[int], mouth: WayOff) -> tuple[int, int]:
    """Whether to go straight on, and to head for the finish, is right at a fork (1), wrong (-1) or no help (0)."""
    before, fork, right, goal = (mesh.centers[route[at]] for at in (mouth.at - 1, mouth.at, mouth.at + 1, -1))
    wrong, came = mesh.centers[mouth.first], complex(*fork) - complex(*before)
    turns = [(complex(*to) - complex(*fork)) * came.conjugate() for to in (right, wrong)]
    is_straight = [turn.real > 1.5 * abs(turn.imag) for turn in turns]
    nearer = squared_gap(wrong, goal) - squared_gap(right, goal)
    return is_straight[0] - is_straight[1], (nearer > 0) - (nearer < 0)


def favours_a_habit(mesh: Mesh, route: list[int], mouths: list[WayOff]) -> bool:
    """Whether to go straight on, or to head for the finish, would do clearly better than to toss a coin."""
    return any(sum(habit) > _MOST_LEAN for habit in zip(*(_leanings(mesh, route, mouth) for mouth in mouths)))


def chosen_mouths(ground: Ground, route: list[int], count: int, lateness: float, dice: Dice) -> list[WayOff]:
    """Up to so many mouths, in the route's order.

    Each is to have its share of the cells, and together they are to favour no habit of guessing. `lateness`
    is the weight of each step from the first of the last forks to the finish.
    """
    parts = [part for part in ground.parts_beside(route) if len(part) > SIGHT]
    part_of = {cell: n for n, part in enumerate(parts) for cell in part}
    leanings = {
        WayOff(at, first): _leanings(ground.mesh, route, WayOff(at, first))
        for at, pair in enumerate(pairwise(route))
        for first in ground.ways[pair[0]]
        if first in part_of and ground.places.issuperset((*pair, first)) and not ground.ties[first]
        if any(other in part_of for other in ground.ways[first])
    }
    mouths, weights = list(leanings), [*_LAST_SHARES, *[1] * count][:count]
    fair = [len(part_of) * weight / fsum(weights) for weight in weights]

    def faults(some: list[WayOff]) -> float:
        shares = dict[int, float]()
        for (_, first), share in zip(reversed(some), fair):
            shares[part_of[first]] = shares.get(part_of[first], 0) + share
        lacking = fsum([max(share - len(parts[n]), 0) for n, share in shares.items()])
        crowded = sum([b.first in ground.ways[a.first] for a, b in pairwise(some)])
        leaning = sum([abs(sum(habit)) for habit in zip(*map(leanings.__getitem__, some))])
        missing = len(parts) - len(shares) + count - len(some)
        spread = len(route) - some[-len(_LAST_SHARES) :][0].at
        return lateness * spread + _UNGUARDED * missing + _LACKING * lacking + _CROWDED * crowded + _LEAN * leaning

    chosen, least = list[WayOff](), float("inf")
    for _ in range(_SHUFFLES * count if mouths else 0):
        new = dice.choice(mouths)
        others = [one for one in chosen if abs(one.at - new.at) >= LEAST_GAP and one.first != new.first]
        if len(others) == count:
            del others[dice.below(count)]
        if len(others) + 1 >= len(chosen) and (total := faults(other := sorted([*others, new]))) <= least:
            chosen, least = other, total
    return chosen
