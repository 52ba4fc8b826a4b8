"""The center lines that a network's ways are stroked along."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from bookbuilder.base.geometry import KAPPA, Point, along
from bookbuilder.base.lines import chains
from bookbuilder.marks import paths
from bookbuilder.marks.paths import PathData, Tracer
from bookbuilder.mesh.cells import UNIT
from bookbuilder.views.network.tracks import Piece, is_bend, opposite
from bookbuilder.views.scenic.ways import Ray

_INTO_YARD = 0.42  # of a yard's height: a way runs on so far under its floor, whose corners may be round


def _traced(lines: Iterable[Sequence[Point]]) -> PathData:
    """Lines whose every corner is a quarter circle from one doorway to the next."""
    tracer = Tracer(UNIT / 2, KAPPA)
    for line in lines:
        tracer.stroke(line, [None] * (len(line) - 1))
    return tracer.path()


def _through(piece: Piece) -> list[tuple[Point, Point]]:
    """The ways that run straight across a cell, from doorway to doorway."""
    across = [arm for arm in ((1, 0), (0, 1)) if arm in piece.arms and opposite(arm) in piece.arms]
    ways = ((1, 0), (0, 1)) if piece.shape == "bridge" else across
    return [(piece.door(opposite(arm)), piece.door(arm)) for arm in ways]


def _steps(piece: Piece) -> Iterator[tuple[Point, Point]]:
    yield from _through(piece)
    for arm in piece.arms:
        if piece.shape == "bend":
            yield piece.door(arm), piece.at
        elif opposite(arm) not in piece.arms:  # under a pad, two such arms stop short of making a bend
            yield piece.door(arm), along(piece.center, arm, piece.shape == "pad")


def middles(pieces: Sequence[Piece], mouths: Sequence[Ray], yard: float) -> PathData:
    """All the ways, in strokes that end only in a yard, under a pad, in another way or at a dead end."""
    entrances = [(mouth.point, along(*mouth, -_INTO_YARD * yard)) for mouth in mouths]
    return _traced(chains([step for piece in pieces for step in _steps(piece)] + entrances))


def straights(pieces: Sequence[Piece]) -> PathData:
    """The straight runs. Each starts at a doorway, so that dashes along it keep step with the lattice."""
    runs = chains([step for piece in pieces for step in _through(piece)[: 1 if piece.shape == "fork" else 2]])
    tips = [(piece.door(piece.arms[0]), piece.center) for piece in pieces if piece.shape == "end"]
    return _traced([*runs, *tips])


def arcs(pieces: Sequence[Piece], shape: str) -> PathData:
    """A quarter circle between each two arms at a right angle, in the pieces of that shape."""
    pairs = ((piece, two) for piece in pieces if piece.shape == shape for two in combinations(piece.arms, 2))
    return _traced([piece.door(two[0]), piece.at, piece.door(two[1])] for piece, two in pairs if is_bend(two))


def bars(rays: Iterable[Ray], back: float, on: float) -> PathData:
    """A short line along each ray, from so far behind its point to so far on."""
    return paths.polylines([tuple(map(round, along(*ray, reach))) for reach in (-back, on)] for ray in rays)
