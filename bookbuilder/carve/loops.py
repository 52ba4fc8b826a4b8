"""Loops: opens a share of the dead ends."""

from collections.abc import Collection

from bookbuilder.base.dice import Dice
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import flood

# What is put up with, in turn, while too few dead ends are open: a hall, then a short cut of that share of the route.
_CONCESSIONS = ((False, -1.0), (True, -1.0), (True, 0.08))


class _Route:
    """Keeps each cell's steps from both ends, as passages are added."""

    def __init__(self, links: list[list[int]], start: int, finish: int) -> None:
        self._links, self._steps = links, (flood(links, [start]), flood(links, [finish]))
        self._length = self._steps[0][finish]

    def survives(self, a: int, b: int, loss: float) -> bool:
        """Whether a passage would cut off no more than that share of it. With less than none, it may not even tie."""
        there, back = self._steps
        through = 1 + min(there[a] + back[b], there[b] + back[a])
        return through > self._length if loss < 0 else through >= (1 - loss) * self._length

    def update(self, a: int, b: int) -> None:
        for steps in self._steps:
            queue = [a if steps[a] < steps[b] else b]
            for cell in queue:
                for other in self._links[cell]:
                    if steps[other] > steps[cell] + 1:
                        steps[other] = steps[cell] + 1
                        queue.append(other)


def extra_passages(
    mesh: Mesh,
    perfect: list[list[int]],
    fixed: Collection[int],
    share: float,
    dice: Dice,
    keeping: tuple[int, int] | None,
) -> list[Passage]:
    """None leads into a `fixed` cell, or cuts much off the route between the cells that it is `keeping`."""
    links = [list(ways) for ways in perfect]
    route = keeping and _Route(links, *keeping)
    dead_ends = [cell for cell in range(len(mesh) - mesh.has_room) if len(links[cell]) == 1]
    wanted = max(1, round(share * len(dead_ends)))

    def bares_a_corner(cell: int, other: int) -> bool:
        """Cells with no wall left where they meet look like a hall, not a loop."""
        for corner in mesh.sides[mesh.side_between[cell, other]][:2]:
            around = mesh.cells_at[corner]
            if len(around) > 2 and sum(b in around for a in around for b in links[a]) == 2 * len(around) - 2:
                return True
        return False

    def is_tight(cell: int, other: int) -> bool:
        """The roads of a scene need some ground inside a loop."""
        return bool(mesh.land) and any(other in links[near] for near in links[cell])

    extra = []
    for halls_allowed, loss in _CONCESSIONS[: 3 if route else 2]:
        for cell in dice.shuffled(dead_ends):
            if wanted <= 0 or len(links[cell]) > 1:
                continue
            options = [other for other in mesh.neighbours[cell] if other not in fixed and other not in links[cell]]
            options = [other for other in options if not is_tight(cell, other)]
            options = [other for other in options if not route or route.survives(cell, other, loss)]
            if options := [other for other in options if halls_allowed or not bares_a_corner(cell, other)]:
                other = dice.choice(options)
                wanted -= 1 + (len(links[other]) == 1)
                links[cell].append(other)
                links[other].append(cell)
                extra.append((cell, other))
                if route:
                    route.update(cell, other)
    return extra
