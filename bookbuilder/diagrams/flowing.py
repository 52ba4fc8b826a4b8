"""Walls as long curves, with others branching off them. Each is pulled taut, so that cells become even corridors."""

from collections.abc import Sequence
from itertools import chain, combinations, pairwise

from bookbuilder.base.geometry import Point, between, cosine_at, distance
from bookbuilder.base.lines import chains, ways_of
from bookbuilder.marks.paths import PathData
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Corner, Side
from bookbuilder.mesh.mesh import Mesh

_PULLS = (0.5, 0.3, 0.12)  # toward the middle of a corner's neighbours; the first that keeps the ways clear is made
_ROUNDS = 2
_FARTHEST = 0.17 * UNIT  # that a corner moves
_KEPT_CLEAR = 0.8  # of the least opening, round the center of each cell
_RUNS_ON = -0.3  # the cosine of the sharpest bend that a wall makes where another branches off

Pair = tuple[Corner, Corner]


def _through(corner: Corner, ways: list[Corner], door_ends: list[Corner]) -> Pair | None:
    """The two neighbours that one curve joins by way of a corner. It must not bend into a narrow door."""
    x, y = corner
    if not (pair := min(combinations(ways, 2), key=lambda pair: cosine_at(corner, *pair), default=None)):
        return None
    dx, dy = pair[0][0] + pair[1][0] - 2 * x, pair[0][1] + pair[1][1] - 2 * y
    narrows = any((a - x) * dx + (b - y) * dy > 0 for a, b in door_ends)
    return pair if not narrows and (len(ways) == 2 or cosine_at(corner, *pair) < _RUNS_ON) else None


def _taut(through: dict[Corner, Pair], hubs: dict[Corner, list[Corner]], clear: float) -> dict[Corner, Point]:
    at: dict[Corner, Point] = {corner: corner for corner in hubs}

    def pulled(corner: Corner, a: Corner, b: Corner) -> Point:
        for moved in (between(at[corner], between(at[a], at[b], 0.5), pull) for pull in _PULLS):
            is_clear = all(distance(moved, hub) >= min(clear, distance(corner, hub)) for hub in hubs[corner])
            if is_clear and distance(moved, corner) <= _FARTHEST:
                return moved
        return at[corner]

    for _ in range(_ROUNDS):
        at |= {corner: pulled(corner, *pair) for corner, pair in through.items()}
    return at


def _curve(line: list[Point], is_ring: bool) -> tuple[str, list[Point]]:
    """Parabolas from the middle of each stretch to the middle of the next."""
    line = line + line[1:2] * is_ring
    middles = [between(p, q, 0.5) for p, q in pairwise(line)]
    bends = zip(middles, line[1:], middles[1:])
    points = [p for a, corner, b in bends for p in (between(a, corner, 2 / 3), between(b, corner, 2 / 3), b)]
    if is_ring:
        return "m" + "c" * (len(line) - 2), [middles[0], *points]
    return "ml" + "c" * (len(line) - 2) + "l", [line[0], middles[0], *points, line[-1]]


def flowing(mesh: Mesh, walls: Sequence[Side], fixed: set[Corner]) -> PathData:
    """No wall is pulled off a `fixed` corner."""
    segments, hubs = list[Pair](), dict[Corner, list[Corner]]()
    for wall in walls:
        segments += pairwise(points := wall.points)
        for point in points:
            hubs.setdefault(point, []).extend(mesh.centers[n] for n in (wall.cell, wall.other) if n != OUTSIDE)
    solid, ample = set(walls), mesh.narrowest + _FARTHEST
    doors = ways_of(side[:2] for side in mesh.sides if side not in solid and side.width < ample)
    outer_wall = ways_of(side[:2] for side in walls if side.other == OUTSIDE)  # it is one curve
    ways = ways_of(segments) | outer_wall
    pairs = {corner: _through(corner, ways[corner], doors.get(corner, [])) for corner in ways if corner not in fixed}
    through = {corner: pair for corner, pair in pairs.items() if pair}
    at = _taut(through, hubs, _KEPT_CLEAR * mesh.narrowest)

    def node(corner: Corner, toward: Corner) -> Pair:
        """A wall that ends at a corner has a node of its own there."""
        return corner, corner if toward in through.get(corner, ()) else toward

    def place(corner: Corner, toward: Corner) -> Point:
        if corner == toward or corner not in through:
            return at[corner]
        a, b = through[corner]
        return between(at[corner], between(at[a], at[b], 0.5), 1 / 4)  # on the curve that it branches off

    lines = chains([(node(a, b), node(b, a)) for a, b in segments])
    curves = [_curve([place(*each) for each in line], line[0] == line[-1]) for line in lines]
    numbers = chain.from_iterable(point for _, points in curves for point in points)
    return PathData("".join(steps for steps, _ in curves), tuple(map(round, numbers)))
