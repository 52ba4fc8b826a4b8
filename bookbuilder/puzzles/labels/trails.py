"""What a trail follows, a winding route of just that length, and labels that leave it the only one that reads so."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import downhill, flood
from bookbuilder.puzzles.labels.alphabets import alphabet_with, decoy_letter, digits_like, letters_of
from bookbuilder.puzzles.levels.requirements import NEXT_CELL, surroundings

_NEARBY = 4  # steps of the sequence, between a decoy and the route beside it
_OFF_STEP = 0.3  # the share of decoys that are not in a count with steps
_STRETCH = 6  # steps: the most that are laid anew at once
_CHANGES, _MOST_CHANGES = 6, 200  # tried for each cell of the route; and in all
_MOST_STALLS = 12  # in a row: on squares, no route between two cells is just one step longer than another
# What a route loses, against a cell that it reaches.
_TOUCH, _AT_WALL, _STRAIGHT = 0.5, 0.35, 0.9
_STEPS_APART = 4  # on the route, for each false start
_LONGEST = 3  # cells of a false start, as it is laid
_DECOYS = 30  # tried for one cell


class Trail(NamedTuple):
    """A count, a run of an alphabet, or a word. It is part of a recipe."""

    first: str  # or the word
    last: str = ""
    step: int = 1

    @property
    def is_count(self) -> bool:
        return self.last.isdecimal()

    @property
    def word(self) -> str:
        """Its text, said only once if that is one word over and over."""
        parts = self.first.split()
        once = next(n for n in range(1, len(parts) + 1) if parts[:n] * (len(parts) // n) == parts)
        return " ".join(parts[:once])

    @property
    def is_repeated(self) -> bool:
        return not self.last and self.word.split() != self.first.split()

    def spelled(self, times: int) -> "Trail":
        return Trail(" ".join([self.word] * times))

    def _written(self, number: int) -> str:
        return "".join(digits_like(self.first[0])[int(digit)] for digit in str(number))

    @property
    def run(self) -> range:
        """The numbers of a count, or the places in their alphabet of a run of letters."""
        first, last = map(int if self.is_count else alphabet_with(self.first, self.last).index, (self.first, self.last))
        return range(first, last + 1, self.step) if first <= last else range(first, last - 1, -self.step)

    def labels(self) -> list[str]:
        if not self.last:
            return letters_of(self.first)
        return [self._written(n) if self.is_count else alphabet_with(self.first, self.last)[n] for n in self.run]

    def decoy(self, labels: list[str], near: int, dice: Dice) -> str:
        """A wrong label for a cell beside that place on the route. One from far along would fool nobody."""
        if not self.last:
            return decoy_letter(labels, dice)
        label = dice.choice(labels[max(near - _NEARBY, 1) : min(near + _NEARBY + 1, len(labels) - 1)])
        if self.step > 1 and dice.random() < _OFF_STEP:
            slip = self.step // 2 if self.step % 10 == 0 else 1
            return self._written(int(label) + dice.choice((-slip, slip)))
        return label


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
        """The route with one stretch laid anew and so much longer, or else the same route."""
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
    """A route of exactly that length that comes near all parts: the shortest, stretched and then improved."""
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


def readings(
    ways: list[list[int]], labels: Mapping[int, str], start: int, sequence: Sequence[str]
) -> list[dict[int, int]]:
    """For each place in the sequence, the cells that a walk can have read that far in, and by how many walks."""
    found = [{start: 1}]
    for label in sequence[1:]:
        reached: dict[int, int] = {}
        for cell, walks in found[-1].items():
            for other in ways[cell]:
                if labels.get(other) == label:
                    reached[other] = reached.get(other, 0) + walks
        found.append(reached)
    return found


class Labelling:
    def __init__(self, mesh: Mesh, ways: list[list[int]], route: list[int], trail: Trail, is_lenient: bool) -> None:
        """Where walls are few, a pencil may well cut across a corner. If lenient, it leaves that out of account."""
        corners = [set(cell.corners) for cell in mesh.cells]
        within_two = ({cell for other in near for cell in (other, *ways[other])} for near in ways)
        cutting = (sorted(b for b in near if b != a and corners[a] & corners[b]) for a, near in enumerate(within_two))
        self.steps = ways if is_lenient else list(cutting)
        self.mesh, self.ways, self.route, self.trail, self.sequence = mesh, ways, route, trail, trail.labels()
        self.labels, self.pairs = dict(zip(route, self.sequence)), set(pairwise(self.sequence))

    def has_one_answer(self) -> bool:
        """Whether only the route reads the sequence. A child would call a way solved even if it ended elsewhere."""
        ends = readings(self.steps, self.labels, self.route[0], self.sequence)[-1]
        if ends[self.route[-1]] != 1 or (len(ends) > 1 and self._ends_without_turning() != {self.route[-1]}):
            return False
        # The task does not say how often a word is repeated, so no shorter or longer way may spell it either.
        return not self.trail.is_repeated or all(way == self.route for way in self._repeating(self.route[:1]))

    def _repeating(self, way: list[int]) -> Iterator[list[int]]:
        """Each way on to the finish that keeps to the word, and enters no cell twice."""
        if way[-1] == self.route[-1]:
            yield way
            return
        for cell in self.steps[way[-1]]:
            if self.labels.get(cell) == self.sequence[len(way) % len(self.sequence)] and cell not in way:
                yield from self._repeating([*way, cell])

    def _ends_without_turning(self) -> set[int]:
        """Where the walks end that never turn back. To step to and fro reads BANANA too, and fools nobody."""
        last = {(-1, self.route[0])}
        for label in self.sequence[1:]:
            last = {(b, c) for a, b in last for c in self.steps[b] if c != a and self.labels.get(c) == label}
        return {cell for _, cell in last}

    def _put(self, cell: int, label: str) -> bool:
        self.labels[cell] = label
        # Most decoys follow no label beside them, and so can change no answer.
        is_read = any((self.labels.get(other), label) in self.pairs for other in self.steps[cell])
        if is_read and not self.has_one_answer():
            del self.labels[cell]
            return False
        return True

    def _false_start(self, cell: int, labels: Sequence[str], dice: Dice) -> bool:
        """Lays those labels on from a cell: all, or none."""
        for other in dice.shuffled(self.ways[cell]) if labels else ():
            if other not in self.labels and self._put(other, labels[0]):
                if self._false_start(other, labels[1:], dice):
                    return True
                del self.labels[other]
        return not labels

    def lay_false_starts(self, dice: Dice) -> list[set[int]]:
        """Lays one in each stretch of the route that has room, and returns the cells of each."""
        places, laid = range(len(self.route) - 3), []
        for first in places[::_STEPS_APART]:
            for at in dice.shuffled(places[first : first + _STEPS_APART]):
                onward, before = self.sequence[at + 1 : -1], set(self.labels)
                if any(self._false_start(self.route[at], onward[:n], dice) for n in (2 + dice.below(_LONGEST - 1), 2)):
                    laid.append(self.labels.keys() - before)
                    break
        return laid

    def lay_false_ends(self, dice: Dice) -> None:
        """Lays false starts for whoever starts at the finish, half as often."""
        for at in range(len(self.route) - 1 - dice.below(2), 2, -2 * _STEPS_APART):
            self._false_start(self.route[at], (self.sequence[at - 1], self.sequence[at - 2]), dice)

    def keep(self, decoys: Mapping[int, str]) -> None:
        """Lays each of those decoys that leaves one answer."""
        for cell, label in decoys.items():
            self._put(cell, label)

    def fill(self, dice: Dice) -> bool:
        """Labels the other cells, outward from the route. False if some cell can take no label."""
        neighbours = self.mesh.neighbours
        near, queue = {cell: at for at, cell in enumerate(self.route)}, dice.shuffled(self.route)
        for cell in queue:
            for other in neighbours[cell]:
                if other not in near:
                    near[other] = near[cell]
                    queue.append(other)
            if cell not in self.labels:
                beside = {self.labels.get(other) for other in neighbours[cell]}
                decoys = (self.trail.decoy(self.sequence, near[cell], dice) for _ in range(_DECOYS))
                # Twins side by side look like a misprint, so they are a last resort.
                liked = (label for n, label in enumerate(decoys) if label not in beside or 2 * n > _DECOYS)
                if not any(self._put(cell, label) for label in liked):
                    return False
        return True
