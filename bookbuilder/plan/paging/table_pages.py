"""Shares out a key's marking table among the fewest pages, in the largest type that allows that."""

from collections.abc import Mapping, Sequence
from itertools import product

from bookbuilder.base.geometry import Box
from bookbuilder.plan.design import Design
from bookbuilder.plan.paging.marking import Party
from bookbuilder.plan.placing.table import Table, stacked
from bookbuilder.plan.placing.table_rows import Setter

_SIZES = (12, 11, 10, 9.5, 9, 8.5, 8)  # points
_PADS, _BETWEEN_PARTIES = (0.5, 0.35, 0.24), 0.7  # ems
_LEAST_TOGETHER = 3  # strips at the start of a party that is parted


def _height(strips: Sequence[Table]) -> float:
    return sum(strip.height for strip in strips)


def _paged(setter: Setter, first: float, others: float) -> list[list[Table]]:
    """The strips of each page, given its height. A party is parted only if no page could hold it."""
    pages, room, is_headed = [list[Table]()], first, False
    for party in setter.parties:
        strips, heading = setter.strips(party), [] if party.is_shared else [setter.heading]
        lead = [] if is_headed and heading else [Table(_BETWEEN_PARTIES * setter.em)] * bool(pages[-1]) + heading
        is_kept_whole = _height([*heading, *strips]) <= others
        for n, strip in enumerate(strips):
            needed = strip.height if n else _height(strips if is_kept_whole else strips[:_LEAST_TOGETHER])
            if pages[-1] and _height(lead) + needed > room:
                pages.append([])
                room, lead = others, heading
            pages[-1] += [*lead, strip]
            room, lead = room - _height([*lead, strip]), []
        is_headed = bool(heading)
    return pages


def tables(design: Design, parties: Sequence[Party], pages: Mapping[int, int], first: Box, others: Box) -> list[Table]:
    """The pages of the table, in the room that it has on its first page and on the others."""
    sizes = dict.fromkeys(max(size, design.theme.smallest_type) for size in _SIZES)
    tries = []
    for size, pad in product(sizes, _PADS):
        setter = Setter(design, parties, pages, first.width, size, pad)
        found = _paged(setter, first.height, others.height)
        tries.append((len(found), setter.is_stacked, found))  # answers are best beside their names
        if tries[-1][:2] == (1, False):
            break
    best = min(tries, key=lambda one: one[:2])[2]
    mirrored, rooms = design.page.right_to_left, [first] + [others] * (len(best) - 1)
    return [
        stacked(strips).moved(room.right if mirrored else room.left, room.top, mirrored)
        for strips, room in zip(best, rooms)
    ]
