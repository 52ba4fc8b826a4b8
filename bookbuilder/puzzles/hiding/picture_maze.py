"""A maze that hides a picture: first a route that fills the picture, then the wrong turns round it, then its level."""

from collections.abc import Collection, Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.carve.maze import Forest
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import RootedTree, downhill, flood, hang, parts_of, shortest_route
from bookbuilder.puzzles.hiding.lacing import VITAL_WORTH, Lacing, fault_of, filling_route
from bookbuilder.puzzles.levels.designing import Exchange, exchanged
from bookbuilder.puzzles.rating import Score, perfect_score, rating_of, unseen_cells
from bookbuilder.puzzles.trees import way_back

_SHORT_ZIGZAG = 3  # steps of a zigzag that any maze has
_FRINGE = 2  # cells round a part that its route may take in
_BRANCHING = 0.3  # the share of the route's outer sides that open, so that no long wall traces the picture

TOLERANCE = 0.1  # how far the rating may be from the level
_AIM = 0.09  # a little within that
_FEWEST_FORKS, _FEWEST_DEEP_FORKS = 3, 1  # with fewer it is no maze
_MOST_EXCHANGES, _MOST_WORK = 400, 200_000  # in tuning; work is cells looked at


class Stencil(NamedTuple):
    """A picture as cells of a mesh."""

    mesh: Mesh
    worth: list[int]  # of each cell: above 0 in the picture, below 0 outside, and more where a change would show
    mirror: dict[int, int]  # each cell's image, if the picture is symmetric

    @property
    def cells(self) -> list[int]:
        return [cell for cell, worth in enumerate(self.worth) if worth > 0]


class PictureRoute(NamedTuple):
    stencil: Stencil
    route: list[int]
    picture: frozenset[int]  # the route's other cells are the ways in and out, and from one part to the next

    @property
    def fault(self) -> int:
        return fault_of(self.picture, enumerate(self.stencil.worth), self.stencil.mirror)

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
    """A route that fills one part of the picture after another, or None if it has walled itself in.

    A way to a part may be `slack` cells longer than the shortest.
    """
    mesh, route, picture = stencil.mesh, list[int](), set[int]()
    parts = _in_reading_order(mesh, parts_of(mesh.neighbours, stencil.cells), starts)
    for number, part in enumerate(parts):
        later = [cell for other in parts[number + 1 :] for cell in other]
        sources, goals = route[-1:] or starts, parts[number + 1] if later else finishes
        taken = {*route, *later}
        firsts, lasts = (_entrances(mesh, part, cells, taken, slack) for cells in (sources, goals))
        if not firsts or not lasts:
            return None
        filled = _route_in_part(stencil, part, firsts, lasts, taken, dice)
        if (way := _way(mesh, filled[0], sources, taken.union(filled))) is None:
            return None
        way.reverse()
        route += (way[1:] if route else way) + filled  # the route already has the cell that it goes on from
        picture.update(filled)
    way_out = _way(mesh, route[-1], finishes, set(route)) if route else None
    return None if way_out is None else PictureRoute(stencil, route + way_out, frozenset(picture))


def _in_reading_order(mesh: Mesh, parts: list[list[int]], starts: list[int]) -> list[list[int]]:
    """The parts line by line from the top, to and fro. One inside another could not be left again, and is dropped."""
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
    """The way from beside a cell to the nearest goal. A lone goal may be taken: it is where the route has got to."""
    free_goals = goals if len(goals) == 1 else [goal for goal in goals if goal not in taken]
    ways = _avoiding(mesh, taken.difference(free_goals, [cell]))
    steps = flood(ways, free_goals)
    return downhill(ways, steps, cell)[1:] if steps[cell] >= 0 else None


def _route_in_part(
    stencil: Stencil, part: list[int], firsts: list[int], lasts: list[int], taken: set[int], dice: Dice
) -> list[int]:
    """A route that fills one part. Two more cells stand for outside, so that it may choose its own ends."""
    mesh = stencil.mesh
    own, near, apart = set(part), flood(mesh.neighbours, part), flood(mesh.neighbours, sorted(taken))
    fringe = (cell for cell, steps in enumerate(near) if 0 < steps <= _FRINGE and apart[cell] not in (0, 1))
    usable = own | {cell for cell in fringe if stencil.worth[cell] > -VITAL_WORTH and mesh.depths[cell]}
    start, finish = len(mesh), len(mesh) + 1
    ways = {cell: dice.shuffled(n for n in mesh.neighbours[cell] if n in usable) for cell in sorted(usable)}
    for end, entrances in ((start, firsts), (finish, lasts)):
        ways[end] = dice.shuffled(entrances)
        for cell in entrances:
            ways[cell].append(end)
    within = [[other for other in around if other in own] for around in mesh.neighbours]
    strand = [start, *shortest_route(within, ways[start][0], ways[finish][0]), finish]
    worth = {cell: stencil.worth[cell] for cell in sorted(usable)} | {start: 0, finish: 0}
    return filling_route(Lacing(ways, worth, strand), stencil.mirror, dice)[1:-1]


def carve_round_route(mesh: Mesh, route: list[int], carved: list[Passage], dice: Dice) -> list[Passage]:
    """The passages of a perfect maze that has this route.

    The route has few forks, so a patch of short dead ends beside it would give the picture away. Corridors are laid
    first, from the passages that the algorithm `carved` where they fit.
    """
    forest = Forest(len(mesh))
    ways = [0] * len(mesh)  # how many passages each cell has

    def lay(offered: Iterable[Passage], most_forks: int) -> None:
        for a, b in offered:
            if max(ways[a] - 1, 0) + max(ways[b] - 1, 0) <= most_forks and forest.root(a) != forest.root(b):
                ways[a] += 1
                ways[b] += 1
                forest.grow([(a, b)])

    on_route, pairs = set(route), dice.shuffled(mesh.pairs)
    lay(pairwise(route), 0)
    lay((p for p in pairs if (p[0] in on_route) != (p[1] in on_route) and dice.random() < _BRANCHING), 1)
    lay(dice.shuffled(carved) + pairs, 0)
    lay(pairs, 1)
    return forest.grow(pairs).passages


def shortfall(score: Score, target: float | None) -> float:
    """How far a maze is from its level, and from having forks enough. It is 0 for a maze that will do."""
    miss = 0 if target is None else max(abs(rating_of(score.effort) - target) - _AIM, 0)
    return miss + TOLERANCE * (max(_FEWEST_FORKS - score.forks, 0) + max(_FEWEST_DEEP_FORKS - score.deep_forks, 0))


def tuned_to_level(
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
        if not (missing := shortfall(score, target)) or not outside:
            break
        if exchange := _random_exchange(mesh, hung, on_route, dice.choice(outside), dice):
            trial = exchanged(links, [exchange])
            if shortfall((found := graded(trial))[1], target) <= missing:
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
