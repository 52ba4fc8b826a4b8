"""Shares a lattice out: a yard for each end, plots for scenery, and districts in which ways run mostly one way."""

from collections.abc import Sequence

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import distance
from bookbuilder.views.scenic.lattice import STEPS, CanJoin, Site, SiteBlock, beside

_ASIDE = 0.4  # of the room along its side: a yard lies so near to one end, and the other yard to the other
_PLACES_FOR_A_PLOT = 6  # drawn, of which it takes the farthest from all others
_SITES_IN_A_DISTRICT = 60
_CROSSINGS_APART = (2, 2, 3)  # steps along a district's grain, from one way across it to the next


def yards_in(whole: SiteBlock, side: int, ends: str, dice: Dice) -> tuple[SiteBlock, SiteBlock]:
    """The blocks of the start and the finish: on opposite sides, in opposite corners, or at a side and the middle."""
    spare, is_turned = (whole.columns - side, whole.rows - side), whole.columns > whole.rows
    along, over = spare[::-1] if is_turned else spare
    first, last = (0 if ends == "corners" else dice.below(round(_ASIDE * along) + 1) for _ in range(2))
    places = [(first, over), (along // 2, over // 2) if ends == "center" else (along - last, 0)]
    if dice.below(2):
        places = [(along - a, b) for a, b in places]
    if is_turned:  # from left to right
        places = [(over - b, a) for a, b in places]
    elif not dice.below(3):  # from the bottom up
        places = [(a, over - b) for a, b in places]
    return SiteBlock(*places[0], side, side), SiteBlock(*places[1], side, side)


def gates_of(yard: SiteBlock, free: set[Site]) -> list[tuple[Site, Site]]:
    """The sites from which a way can enter a yard, each with its step. They are at its sides."""
    column, row, side, _ = yard
    level = row + (side - 1) // 2
    gates = [((column - 1, level), (1, 0)), ((column + side, level), (-1, 0))]
    return [gate for gate in gates if gate[0] in free]


def with_plots(whole: SiteBlock, yards: Sequence[SiteBlock], sizes: Sequence[Site], dice: Dice) -> list[SiteBlock]:
    """The yards, and plots of those sizes that lie well apart. A way can pass between any two."""
    blocks = list(yards)
    for columns, rows in sizes:
        taken = {site for block in blocks for site in block.with_neighbours.sites}
        corners = dice.shuffled(SiteBlock(0, 0, whole.columns - columns + 1, whole.rows - rows + 1).sites)
        free = (plot for corner in corners if taken.isdisjoint((plot := SiteBlock(*corner, columns, rows)).sites))
        if drawn := [plot for _, plot in zip(range(_PLACES_FOR_A_PLOT), free)]:
            blocks.append(max(drawn, key=lambda plot: min(distance(plot.middle, one.middle) for one in blocks)))
    return blocks


def grain(whole: SiteBlock, free: set[Site], dice: Dice) -> CanJoin:
    """Which neighbours a way may join, so that any algorithm makes long runs.

    In each district all may be joined along its grain, but only every second or third across it. All may be joined
    along the edge of the lattice, of a yard or of a plot.
    """
    count, sites = 1 + len(free) // _SITES_IN_A_DISTRICT, whole.sites
    seats, first = dice.shuffled(sites)[:count], dice.below(2)
    crossings = []
    for _ in seats:
        places = [-dice.below(2)]
        while places[-1] < max(whole.columns, whole.rows):
            places.append(places[-1] + dice.choice(_CROSSINGS_APART))
        crossings.append(set(places))
    district = {site: min(range(count), key=lambda n: distance(site, seats[n])) for site in sites}

    def can_join(one: Site, other: Site) -> bool:
        number, axis = district[min(one, other)], int(one[0] == other[0])
        if axis == (first + number) % 2 or one[1 - axis] in crossings[number]:
            return True
        return any(free.isdisjoint((beside(one, step), beside(other, step))) for step in STEPS[1 - axis :: 2])

    return can_join
