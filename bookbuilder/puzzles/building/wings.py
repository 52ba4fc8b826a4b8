"""Cuts each floor's maze into wings, and chooses which wings the stairs join.

No door leads from one wing to another, so a way that goes through two wings of a floor has left it and come back.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.walks import hang, links_of
from bookbuilder.puzzles.trees import cells_beyond, totals_beyond

_WHIM = 0.3  # how far a wing may be from an even share of its floor, for chance's sake
_LEAST_OVERLAP = 3  # places

Flight = tuple[int, int]
"""Two wings that stairs join."""


class Wing(NamedTuple):
    floor: int
    places: frozenset[int]


def wings_on_each_floor(floors: int, wings: int, dice: Dice) -> list[int]:
    """As evenly as can be. The floors in the middle get the rest first, as the way passes them most."""
    in_turn = dice.shuffled(range(1, floors - 1)) + dice.shuffled([0, floors - 1])
    return [wings // floors + (in_turn.index(floor) < wings % floors) for floor in range(floors)]


def cut(floor: int, passages: list[Passage], count: int, dice: Dice) -> list[Wing]:
    """A perfect maze in so many connected parts, of about one size."""
    links = links_of(len(passages) + 1, passages)
    root = dice.below(len(links))
    _, parent, left = hang(links, root, root)
    wings = []
    for parts in range(count, 1, -1):
        beyond = totals_beyond(parent, left, [1] * len(links))
        wanted = len(left) / parts * (1 + _WHIM * (dice.random() - 0.5))
        _, head = min((abs(beyond[place] - wanted), place) for place in left[1:] or left)
        places = cells_beyond(parent, left, head)
        wings.append(Wing(floor, frozenset(places)))
        left = [place for place in left if place not in places] or left
    return [*wings, Wing(floor, frozenset(left))]


def _reachable(wings: list[Wing], dice: Dice) -> list[list[int]]:
    """For each wing, those right above or below it, in no order."""

    def overlap(one: Wing, other: Wing) -> bool:
        return abs(one.floor - other.floor) == 1 and len(one.places & other.places) >= _LEAST_OVERLAP

    return [dice.shuffled(number for number, other in enumerate(wings) if overlap(wing, other)) for wing in wings]


def flights(wings: list[Wing], first: int, last: int, taken: int, dice: Dice) -> list[Flight] | None:
    """A tree over all the wings. It begins with the way from the first to the last, which has `taken` flights."""
    reachable = _reachable(wings, dice)

    def ways_on(way: list[int]) -> Iterator[list[int]]:
        left = taken + 1 - len(way)
        if way[-1] == last and not left:
            yield way
        elif way[-1] != last and left >= max(wings[last].floor - wings[way[-1]].floor, 1):
            for wing in reachable[way[-1]]:
                if wing not in way:
                    yield from ways_on([*way, wing])

    if not (joined := next(ways_on([first]), None)):
        return None
    found = list(pairwise(joined))
    while len(joined) < len(wings):
        if not (wrong := [(wing, other) for wing in joined for other in reachable[wing] if other not in joined]):
            return None
        # From the last wing they would mislead only those who solve backwards.
        found.append(dice.choice([flight for flight in wrong if flight[0] != last] or wrong))
        joined.append(found[-1][1])
    return found
