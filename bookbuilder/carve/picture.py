"""Mazes whose route fills a picture."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.carve.filling import VITAL, fault, filling
from bookbuilder.carve.forest import Forest
from bookbuilder.carve.lacing import Lacing
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import downhill, flood, parts_of, shortest_route

_BRANCHING = 0.3  # the share of the route's outer sides that open, so that no long wall traces the picture
_SHORT_ZIGZAG = 3  # steps of a zigzag that any maze has
_FRINGE = 2  # cells round a part that its route may take in


class Stencil(NamedTuple):
    """A picture as cells of a mesh."""

    mesh: Mesh
    worth: list[int]  # of each cell to the picture: above 0 in it, below 0 outside, and the more the plainer
    mirror: dict[int, int]  # each cell's image, if the picture is symmetric

    @property
    def cells(self) -> list[int]:
        return [cell for cell, worth in enumerate(self.worth) if worth > 0]


class PictureRoute(NamedTuple):
    stencil: Stencil
    route: list[int]
    picture: frozenset[int]  # its other cells are the ways in and out, and from one part to the next

    @property
    def fault(self) -> int:
        return fault(self.picture, enumerate(self.stencil.worth), self.stencil.mirror)

    @property
    def zigzags(self) -> int:
        """The cells of its long zigzags. A slanting edge forces them on squares, and their walls hint at the edge."""
        if not self.stencil.mesh.is_ruled:
            return 0
        at = self.stencil.mesh.centers
        steps = [(at[b][0] - at[a][0], at[b][1] - at[a][1]) for a, b in pairwise(self.route)]
        runs = groupby(a == c != b for a, b, c in zip(steps, steps[1:], steps[2:]))
        return sum(max(len(list(run)) - _SHORT_ZIGZAG, 0) for is_zigzag, run in runs if is_zigzag)


def route_through(
    stencil: Stencil, starts: list[int], finishes: list[int], slack: int, dice: Dice
) -> PictureRoute | None:
    """Fills one part after another. A way to a part may be `slack` cells longer than the shortest.

    None if it has walled itself in.
    """
    mesh, route, picture = stencil.mesh, list[int](), set[int]()
    parts = _in_order(mesh, parts_of(mesh.neighbours, stencil.cells), starts)
    for number, part in enumerate(parts):
        later = [cell for other in parts[number + 1 :] for cell in other]
        sources, goals = route[-1:] or starts, parts[number + 1] if later else finishes
        taken = {*route, *later}
        firsts, lasts = (_entrances(mesh, part, cells, taken, slack) for cells in (sources, goals))
        if not firsts or not lasts:
            return None
        filled = _filled(stencil, part, firsts, lasts, taken, dice)
        if (way := _way(mesh, filled[0], sources, taken.union(filled))) is None:
            return None
        way.reverse()
        route += (way[1:] if route else way) + filled  # the route already has the cell that it goes on from
        picture.update(filled)
    way_out = _way(mesh, route[-1], finishes, set(route)) if route else None
    return None if way_out is None else PictureRoute(stencil, route + way_out, frozenset(picture))


def _in_order(mesh: Mesh, parts: list[list[int]], starts: list[int]) -> list[list[int]]:
    """Line by line from the upper left, to and fro. A part inside another cannot be left again, and is left out."""
    if len(parts) < 2:
        return parts
    steps = flood(_avoiding(mesh, {cell for part in parts for cell in part}), starts)
    left = [part for part in parts if any(steps[other] >= 0 for cell in part for other in mesh.neighbours[cell])]
    ordered, at = list[list[int]](), mesh.centers
    while left:
        letters = [part for part in left if 3 * len(part) > max(map(len, left))]  # not dots or accents
        heights = max(([at[cell][1] for cell in part] for part in letters), key=max)
        line = [part for part in left if 3 * max(at[cell][1] for cell in part) > 2 * min(heights) + max(heights) - 1]
        line.sort(key=lambda part: sum(at[cell][0] for cell in part) / len(part))
        is_backward = ordered and 2 * at[ordered[-1][0]][0] > at[line[0][0]][0] + at[line[-1][0]][0]
        ordered += line[::-1] if is_backward else line
        left = [part for part in left if part not in line]
    return ordered


def _avoiding(mesh: Mesh, cells: Collection[int]) -> list[list[int]]:
    return [[other for other in around if other not in cells] for around in mesh.neighbours]


def _entrances(mesh: Mesh, part: list[int], sources: list[int], taken: set[int], slack: int) -> list[int]:
    """The cells by which to enter a part. The way there does not run along it, which would spoil its outline."""
    own = set(part)
    ways = [
        [] if cell in own else [other for other in around if other in own] or around
        for cell, around in enumerate(_avoiding(mesh, taken))
    ]
    steps = flood(ways, sources)
    reached = [cell for cell in part if steps[cell] >= 0]
    least = min((steps[cell] for cell in reached), default=0)
    return [cell for cell in reached if steps[cell] <= least + slack]


def _way(mesh: Mesh, cell: int, goals: list[int], taken: set[int]) -> list[int] | None:
    """From beside a cell to the nearest goal. A lone goal may be taken: it is where the route has got to."""
    free_goals = goals if len(goals) == 1 else [goal for goal in goals if goal not in taken]
    ways = _avoiding(mesh, taken.difference(free_goals, [cell]))
    steps = flood(ways, free_goals)
    return downhill(ways, steps, cell)[1:] if steps[cell] >= 0 else None


def _filled(
    stencil: Stencil, part: list[int], firsts: list[int], lasts: list[int], taken: set[int], dice: Dice
) -> list[int]:
    """A route through a part. Two more cells stand for outside, so that the filling may choose its own ends."""
    mesh = stencil.mesh
    near = flood(mesh.neighbours, part)
    apart = flood(mesh.neighbours, sorted(taken))
    own = set(part)
    usable = {
        cell
        for cell, steps in enumerate(near)
        if cell in own
        or (0 < steps <= _FRINGE and stencil.worth[cell] > -VITAL and mesh.depths[cell] and apart[cell] not in (0, 1))
    }
    start, finish = len(mesh), len(mesh) + 1
    ways = {cell: dice.shuffled(n for n in mesh.neighbours[cell] if n in usable) for cell in sorted(usable)}
    for end, entrances in ((start, firsts), (finish, lasts)):
        ways[end] = dice.shuffled(entrances)
        for cell in entrances:
            ways[cell].append(end)
    within = [[other for other in around if other in own] for around in mesh.neighbours]
    strand = [start, *shortest_route(within, ways[start][0], ways[finish][0]), finish]
    worth = {cell: stencil.worth[cell] for cell in usable} | {start: 0, finish: 0}
    return filling(Lacing(ways, worth, strand), stencil.mirror, dice)[1:-1]


def hide(mesh: Mesh, route: list[int], carved: list[Passage], dice: Dice) -> list[Passage]:
    """Builds a maze round the route.

    The route has few forks, so a patch of short dead ends beside it would give the picture away: corridors
    are laid first, from the algorithm's own passages where they fit.
    """
    forest = Forest(len(mesh))
    ways = [0] * len(mesh)

    def lay(offered: Iterable[Passage], most: int) -> None:
        def fitting() -> Iterator[Passage]:
            for a, b in offered:
                if max(ways[a] - 1, 0) + max(ways[b] - 1, 0) <= most and forest.root(a) != forest.root(b):
                    ways[a] += 1
                    ways[b] += 1
                    yield a, b

        forest.grow(fitting())

    on_route, pairs = set(route), dice.shuffled(mesh.pairs)
    lay(pairwise(route), 0)
    lay((p for p in pairs if (p[0] in on_route) != (p[1] in on_route) and dice.random() < _BRANCHING), 1)
    lay(dice.shuffled(carved) + pairs, 0)
    lay(pairs, 1)
    return forest.grow(pairs).passages
