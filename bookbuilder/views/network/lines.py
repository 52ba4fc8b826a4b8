"""The center lines that a network's ways are stroked along. Every bend is a quarter circle."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from math import pi

from bookbuilder.art import paths
from bookbuilder.art.paths import PathData, Tracer
from bookbuilder.base.geometry import Point, along, direction, distance, heading
from bookbuilder.base.lines import Arc, chains
from bookbuilder.mesh.cells import UNIT, corner_at
from bookbuilder.views.network.pieces import WayPiece, is_bend, opposite
from bookbuilder.views.scenic.ways import Ray

_INTO_YARD = 0.42  # of a clearing: a way runs on so far under its yard's floor, whose corners may be round


def _through(piece: WayPiece) -> list[tuple[Point, Point]]:
    """The ways that run straight across a cell, from doorway to doorway."""
    across = [arm for arm in ((1, 0), (0, 1)) if arm in piece.arms and opposite(arm) in piece.arms]
    ways = ((1, 0), (0, 1)) if piece.shape == "bridge" else across
    return [(piece.door(opposite(arm)), piece.door(arm)) for arm in ways]


def _stems(piece: WayPiece) -> Iterator[tuple[Point, Point]]:
    """The straight ways that stop in a cell: at a dead end, at a tight curve, in another way or under a pad."""
    for arm in piece.arms:
        if piece.shape == "end":
            yield piece.door(arm), piece.tip[0]
        elif piece.shape == "bend" and piece.radius < UNIT / 2:
            yield piece.door(arm), along(piece.at, arm, piece.radius)
        elif piece.shape != "bend" and opposite(arm) not in piece.arms:
            yield piece.door(arm), along(piece.at, arm, 1)  # two that met would be joined


def _curves(pieces: Iterable[WayPiece], shape: str) -> dict[tuple[Point, Point], Arc]:
    """A quarter circle between each two arms at a right angle, in the pieces of that shape."""
    found = {}
    for piece in (piece for piece in pieces if piece.shape == shape):
        for one, other in filter(is_bend, combinations(piece.arms, 2)):
            first, last = along(piece.at, one, piece.radius), along(piece.at, other, piece.radius)
            found[first, last] = Arc(corner_at(along(first, other, piece.radius)))
    return found


def middles(pieces: Sequence[WayPiece], mouths: Sequence[Ray], clearing: float) -> PathData:
    """All the ways, in strokes that pass through forks and bridges."""
    bends, entrances = _curves(pieces, "bend"), [(one.point, along(*one, -_INTO_YARD * clearing)) for one in mouths]
    steps = [step for piece in pieces for step in (*_through(piece), *_stems(piece))]
    tracer = Tracer()
    for points in chains([*steps, *bends, *entrances]):
        points += points[1:2] * (points[0] == points[-1])  # a ring overlaps itself, or a seam would show
        tracer.stroke(points, [bends.get((a, b)) or bends.get((b, a)) for a, b in pairwise(points)])
    return tracer.path()


def straights(pieces: Sequence[WayPiece]) -> PathData:
    """The straight runs. Each starts at a doorway, so that dashes along it keep step with the lattice."""
    runs = [step for piece in pieces for step in _through(piece)]
    tips = (paths.strokes([step], {}) for piece in pieces if piece.shape == "end" for step in _stems(piece))
    return paths.combined([paths.strokes(runs, {}), *tips])


def arcs(pieces: Sequence[WayPiece], shape: str) -> PathData:
    """The quarter circles of all bends or of all forks, each as a stroke of its own."""
    curves = _curves(pieces, shape).items()
    return paths.combined(paths.segment(corner_at(a), corner_at(b), arc) for (a, b), arc in curves)


def ties(pieces: Iterable[WayPiece], count: int, in_flares: bool) -> Iterator[Ray]:
    """Rays across the ways, so many to a step. `in_flares` adds one amid each curve of a fork."""
    for piece in pieces:
        for a, b in _through(piece) + list(_stems(piece)) * (piece.shape == "end"):
            x, y = direction(a, b)
            reaches = ((n + 0.5) * UNIT / count for n in range(count))
            yield from (Ray(along(a, (x, y), reach), (y, x)) for reach in reaches if reach < distance(a, b))
        in_bend = max(round(count * pi / 2 * piece.radius / UNIT), 1)
        own = {"bend": in_bend, "fork": int(in_flares)}.get(piece.shape, 0)
        for (a, b), arc in _curves([piece], piece.shape).items() if own else ():
            first, last = direction(arc.center, a), direction(arc.center, b)
            for x, y in (heading((n + 0.5) / own / 4) for n in range(own)):
                outward = along(along((0, 0), first, x), last, y)
                yield Ray(along(arc.center, outward, piece.radius), outward)


def bars(rays: Iterable[Ray], back: float, on: float) -> PathData:
    """A short line along each ray, from so far behind its point to so far on."""
    return paths.polylines([corner_at(along(*ray, reach)) for reach in (-back, on)] for ray in rays)
