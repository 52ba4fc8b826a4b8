"""The outlines of our own drawings, and the curves that they are made of.

An outline is typed as in SVG, with y running down, on a grid of about 100. Several may follow one another.

    M 0 0 L 9 0 Q 9 9 0 9 Z     SVG's own M, L, Q, C and Z
    oval X Y RX RY              or `oval X Y R`; a fifth number turns it clockwise, in degrees
    box X Y WIDTH HEIGHT R      with corners of radius R
    star X Y R POINTS WAIST     the waist in hundredths of R
    poly X Y X Y ...            straight sides
    blob X Y X Y ...            a smooth ring through the points
    puff X Y X Y ...            a ring of scallops, like a cloud's; the points run clockwise
    bend X Y X Y ...            a smooth open line
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, islice, pairwise

from bookbuilder.art import paths
from bookbuilder.art.paths import CLOSE, POINTS, PathData, combined, points_of
from bookbuilder.base.geometry import KAPPA, Box, Point, between, heading

UNITS = 5  # whole units of path data to one of the grid
_LETTERS = {"m": "M", "l": "L", "c": "C", "h": "Z"}
_COMMAND = re.compile(r"([A-Za-z]+)([^A-Za-z]*)")


def smooth(points: Sequence[Point], closed: bool = False) -> PathData:
    """Catmull and Rom's spline through the points."""
    padded = [points[-1], *points, *points[:2]] if closed else [points[0], *points, points[-1]]
    numbers = list(points[0])
    for (ax, ay), (bx, by), (cx, cy), (dx, dy) in zip(padded, padded[1:], padded[2:], padded[3:]):
        numbers += (bx + (cx - ax) / 6, by + (cy - ay) / 6, cx - (dx - bx) / 6, cy - (dy - by) / 6, cx, cy)
    return PathData("m" + "c" * (len(padded) - 3) + "h" * closed, tuple(numbers))


def scalloped(points: Sequence[Point], bulge: float) -> PathData:
    """Scallops from point to point. Each swells to the left of its way, where y runs up, by a share of its length."""
    numbers = list(points[0])
    for a, b in pairwise(points):
        x, y = (a[1] - b[1]) * bulge, (b[0] - a[0]) * bulge
        one, two = between(a, b, 0.05), between(a, b, 0.95)
        numbers += (one[0] + x, one[1] + y, two[0] + x, two[1] + y, *b)
    return PathData("m" + "c" * (len(points) - 1), tuple(numbers))


def land_under(ridge: PathData, bottom: float) -> PathData:
    """The area from a line that runs left to right, down to that height."""
    left, *_, right, _ = ridge.numbers
    return ridge + PathData("llh", (right, bottom, left, bottom))


def transformed(data: PathData, across: float, up: float, dx: float = 0, dy: float = 0) -> PathData:
    """A path scaled, moved and rounded to whole units."""
    moved = ((x * across + dx, y * up + dy) for x, y in points_of(data.numbers))
    return PathData(data.steps, tuple(round(number) for point in moved for number in point))


def _oval(x: float, y: float, across: float, up: float = 0, degrees: float = 0) -> PathData:
    near, ring, (c, s) = KAPPA, list[Point](), heading(degrees / 360)
    for u, v in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        ring += ((u - near * v, v + near * u), (near * u - v, near * v + u), (-v, u))
    upright = ((u * across, v * (up or across)) for u, v in ((1, 0), *ring))
    return PathData("mcccch", tuple(number for u, v in upright for number in (x + c * u - s * v, y + s * u + c * v)))


def _box(x: float, y: float, width: float, height: float, radius: float = 0) -> PathData:
    box = Box(x, y, x + width, y + height)
    return paths.rounded(box, radius) if radius else paths.polygon(box.corners)


def _star(x: float, y: float, radius: float, points: float, waist: float) -> PathData:
    return paths.star((x, y), -radius, int(points), waist / 100)


_COMMANDS: dict[str, Callable[..., PathData]] = {
    "oval": _oval,
    "box": _box,
    "star": _star,
    "poly": lambda *numbers: paths.polygon(points_of(numbers)),
    "blob": lambda *numbers: smooth(points_of(numbers), closed=True),
    "puff": lambda *numbers: scalloped(points_of(numbers + numbers[:2]), -0.5) + CLOSE,
    "bend": lambda *numbers: smooth(points_of(numbers)),
    "M": lambda *numbers: PathData("m", numbers),
    "L": lambda *numbers: PathData("l" * (len(numbers) // 2), numbers),
    "C": lambda *numbers: PathData("c" * (len(numbers) // 6), numbers),
    "Z": lambda *_: CLOSE,
}


def exact_outline(text: str) -> PathData:
    """The path of an outline, on the grid that it is typed on."""
    data = PathData()
    for name, words in _COMMAND.findall(text):
        numbers = [float(word) for word in words.split()]
        if name == "Q":
            for handle, end in zip(points_of(numbers)[::2], points_of(numbers)[1::2], strict=True):
                pen = data.numbers[-2], data.numbers[-1]
                data += PathData("c", (*between(pen, handle, 2 / 3), *between(end, handle, 2 / 3), *end))
        else:
            data += _COMMANDS[name](*numbers)
    assert len(data.numbers) == 2 * sum(POINTS[step] for step in data.steps), text
    return data


def outline(text: str) -> PathData:
    """The path of an outline as it is typed: in whole units, with y running up."""
    return transformed(exact_outline(text), UNITS, -UNITS)


def typed(data: PathData) -> str:
    """A path on the grid, as an outline."""
    numbers = (f"{number:.2f}" for number in data.numbers)
    return " ".join(" ".join((_LETTERS[step], *islice(numbers, 2 * POINTS[step]))) for step in data.steps)


@cache
def _weights(steps: int) -> list[tuple[float, float, float, float]]:
    shares = ((step / steps, 1 - step / steps) for step in range(1, steps + 1))
    return [(s * s * s, 3 * t * s * s, 3 * t * t * s, t * t * t) for t, s in shares]


def points_along(data: PathData, steps: int = 5) -> Iterator[Point]:
    """Yields points that lie on a path, as the handles of its curves do not. Each curve gives so many `steps`."""
    points, pen = iter(points_of(data.numbers)), (0.0, 0.0)
    for step in data.steps.replace("h", ""):
        if step == "c":
            (ax, ay), (bx, by), (cx, cy), (dx, dy) = pen, next(points), next(points), (pen := next(points))
            for a, b, c, d in _weights(steps):
                yield a * ax + b * bx + c * cx + d * dx, a * ay + b * by + c * cy + d * dy
        else:
            yield (pen := next(points))


def pieces(data: PathData) -> Iterator[PathData]:
    """Yields each run of a path, from one move of the pen to the next."""
    first = 0
    for steps in re.findall("m[^m]*", data.steps):
        last = first + 2 * sum(POINTS[step] for step in steps)
        yield PathData(steps, data.numbers[first:last])
        first = last


def anticlockwise(data: PathData) -> PathData:
    """A path with every run closed and turning one way, so that where two overlap they leave no hole."""

    def turned(run: PathData) -> PathData:
        steps, ring = run.steps.strip("mh"), list(points_along(run))
        if sum(a * d - b * c for (a, b), (c, d) in pairwise([*ring, ring[0]])) >= 0:
            return PathData(f"m{steps}h", run.numbers)
        return PathData(f"m{steps[::-1]}h", tuple(chain.from_iterable(points_of(run.numbers)[::-1])))

    return combined(map(turned, pieces(data)))
