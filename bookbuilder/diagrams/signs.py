"""The signs that puzzles are played with. Each lies about the origin, in units of which its radius has SIZE."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, Transform, along, heading
from bookbuilder.marks import paths
from bookbuilder.marks.paths import PathData

SIZE = 100
DOOR, STAIRS = Box.at((0, 0), 150, 190), Box.at((0, 0), 180, 180)

_BOW, _ON_DOOR = Transform(0.57, 0, 42), Transform(0.56, 0, -4)
# A heart's right half, from its notch down: three points to a curve.
_HALF_HEART = ((14, 98), (96, 100), (96, 32), (96, -12), (44, -46), (0, -94))
# Shares of an arrow's length, and of the width of its head.
_NECK, _SHAFT = 0.02, 0.3


class Sign(NamedTuple):
    solid: PathData
    holes: PathData = PathData()  # in the paper's color, over that


class Flight(NamedTuple):
    sign: Sign
    letter: Box


def _placed(data: PathData, at: Transform) -> PathData:
    points = map(at.point, paths.points_of(data.numbers))
    return PathData(data.steps, tuple(number for point in points for number in point), False)


def _curves(points: Iterable[Point]) -> PathData:
    numbers = tuple(number for point in points for number in point)
    return PathData("m" + "c" * (len(numbers) // 6) + "h", numbers, False)


def _shape(name: str) -> PathData:
    """All run anticlockwise, so that one fills as a whole with what is joined to it."""
    if name == "triangle":
        return paths.polygon([(0, 98), (-100, -74), (100, -74)])
    if name == "square":
        return paths.polygon(Box.at((0, 0), 148).corners)
    if name == "star":
        return paths.star((0, -8), 110, waist=0.47)
    if name == "diamond":
        return paths.polygon([(0, 102), (-76, 0), (0, -102), (76, 0)])
    if name == "heart":
        left = [(-x, y) for x, y in _HALF_HEART]
        return _curves([(0, 50), *left, *_HALF_HEART[-2::-1], (0, 50)])
    return paths.circle((0, 0), 86)


@cache
def key(shape: str) -> Sign:
    """Upright, with that shape for its bow."""
    blade = [(-11, 30), (-11, -90), (-4, -98), (4, -98), (11, -92), (40, -92), (40, -74), (24, -74), (24, -62)]
    blade += [(40, -62), (40, -44), (11, -44), (11, 30)]
    middle = _BOW.point((0, {"triangle": -18, "star": -8, "heart": 2}.get(shape, 0)))
    return Sign(_placed(_shape(shape), _BOW) + paths.polygon(blade), paths.circle(middle, 11))


@cache
def door(shape: str) -> Sign:
    left, bottom, right, top = DOOR
    spring, lean = top - right, paths.KAPPA * right
    arch = (right, spring, right, spring + lean, lean, top, 0, top, -lean, top, left, spring + lean, left, spring)
    return Sign(PathData("mllcch", (left, bottom, right, bottom, *arch), False), _placed(_shape(shape), _ON_DOOR))


def _flight(xs: Sequence[float], ys: Sequence[float], letter: Box) -> Flight:
    """From the top step down: where each ends, and how high it is."""
    left, bottom, right, _ = STAIRS
    treads = [(x, y) for ends, y in zip(pairwise([right, *xs, left]), ys) for x in ends]
    return Flight(Sign(paths.polygon([(left, bottom), (right, bottom), *treads])), letter)


def _cross() -> Sign:
    arm = ((33, 0), (84, 51), (51, 84))
    turns = (heading(n / 4) for n in range(4))
    return Sign(paths.polygon((x * c - y * s, x * s + y * c) for c, s in turns for x, y in arm))


def _gem() -> Sign:
    outline = paths.polygon([(0, -92), (96, 22), (54, 74), (-54, 74), (-96, 22)])
    girdle = paths.polygon([(-92, 17), (92, 17), (92, 27), (-92, 27)])
    facets = ([(0, -80), (side * 44, 22), (side * 22, 74), (side * 12, 74), (side * 33, 22)] for side in (1, -1))
    return Sign(outline, girdle + paths.combined(paths.polygon(facet[::way]) for facet, way in zip(facets, (1, -1))))


# The later ones are for small cells: their steps give way to their letters.
FLIGHTS = (
    _flight((34, -6, -46), (90, 58, 26, -14), Box(-32, -78, 82, 16)),
    _flight((6, -26, -58), (90, 62, 34, 4), Box(-38, -80, 82, 29)),
    _flight((-30, -50, -70), (90, 70, 50, 30), Box(-52, -78, 80, 48)),
)
PLAIN = {"obstacle": _cross(), "item": _gem()}


def arrow(middle: Point, ahead: Point, length: float, width: float) -> PathData:
    """Half is head and half is shaft: a head alone could be read three ways."""
    half = ((-0.5, _SHAFT / 2), (-_NECK, _SHAFT / 2), (-_NECK, 0.5))
    corners = [(0.5, 0.0), *half[::-1], *((x, -y) for x, y in half)]
    left = (-ahead[1], ahead[0])
    return paths.polygon(along(along(middle, ahead, x * length), left, y * width) for x, y in corners)
