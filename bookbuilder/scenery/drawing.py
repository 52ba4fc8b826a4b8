"""Things and marks on the ground, from the files in data/drawings/. plants.toml explains their parts.

A part's outline is typed as in SVG, with y running down, on a grid of about 100. Several may follow one another.

    M 0 0 L 9 0 Q 9 9 0 9 Z     SVG's own M, L, Q, C and Z
    oval X Y RX RY              or `oval X Y R`
    box X Y WIDTH HEIGHT R      with corners of radius R
    star X Y R POINTS WAIST     the waist in hundredths of R
    poly X Y X Y ...            straight sides
    blob X Y X Y ...            a smooth ring through the points
    puff X Y X Y ...            a ring of scallops, like a cloud's; the points run clockwise
    bend X Y X Y ...            a smooth open line
"""

import re
from collections import UserDict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

from bookbuilder.base.bundled import toml, toml_names
from bookbuilder.base.geometry import KAPPA, Box, Point, Transform, between, clamped, heading
from bookbuilder.catalog.colors import Ink
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.marks.paths import CLOSE, POINTS, PathData, combined, points_of
from bookbuilder.scenery.paints import FINE_LINE, Haze, Look

_UNITS = 5  # whole units of path data to one of the grid
_COMMAND = re.compile(r"([A-Za-z]+)([^A-Za-z]*)")
_WEIGHTS = [((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3) for t in (0.2, 0.4, 0.6, 0.8, 1)]
_PART = re.compile(
    r"(?:(?P<only>\d+): )?(?P<fine>fine )?(?P<kind>solid|patch|shade|line|dot|tube|put) "
    r"(?:(?P<girth>[\d.]{1,4}) )?(?P<colors>\S+) (?P<outline>.+)"
)
_SIDES = 16  # of a hull
_RIM = 0.012  # what a contour adds outside the edge, as a share of the drawing's size
_LEAST_RIM, _LEAST_BLACK_RIM, _MOST_RIM = 0.62, 0.15, 2  # points
_PEN_ROOM = 0.025  # round a drawing, as a share of its longer side
_FINE_FROM = 34  # points across, below which fine lines would clog
_FINE_COPY_FROM = 40  # and the width on the grid from which a copy inside another drawing keeps them
_SMALLEST_PATCH = 2.4  # points across, below which an outline would be a blot
_CLEAR, _EDGED_FROM = 0.35, 14  # on a horizon, only things so near and so many points across have edges
_WINDOWS_FROM = 17  # points across, from which line art on a horizon has its patches
_SHORT = 30  # numbers in a path that costs less to repeat than to store once
_REACH = 30 * _UNITS  # of the widest pen, beyond a path that is stored once

T = TypeVar("T")


class Library(UserDict[str, T]):
    """The tables of a folder of TOML files, by name. They are read at the first use: a plain book needs none."""

    def __init__(self, folder: str, make: Callable[..., T]) -> None:
        self._folder, self._make = folder, make  # which takes the keys of one table

    @cached_property
    def data(self) -> dict[str, T]:  # type: ignore[override]
        files = (toml(f"{self._folder}/{file}") for file in toml_names(self._folder))
        return {name: self._make(**table) for tables in files for name, table in tables.items()}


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


def _oval(x: float, y: float, across: float, up: float = 0) -> PathData:
    near, ring = KAPPA, list[Point]()
    for u, v in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        ring += ((u - near * v, v + near * u), (near * u - v, near * v + u), (-v, u))
    numbers = (number for u, v in ((1, 0), *ring) for number in (x + u * across, y + v * (up or across)))
    return PathData("mcccch", tuple(numbers))


def _box(x: float, y: float, width: float, height: float, radius: float = 0) -> PathData:
    box = Box(x, y, x + width, y + height)
    return paths.rounded(box, radius) if radius else paths.polygon(box.corners)


_COMMANDS: dict[str, Callable[..., PathData]] = {
    "oval": _oval,
    "box": _box,
    "star": lambda x, y, radius, points, waist: paths.star((x, y), -radius, int(points), waist / 100),
    "poly": lambda *numbers: paths.polygon(points_of(numbers)),
    "blob": lambda *numbers: smooth(points_of(numbers), closed=True),
    "puff": lambda *numbers: scalloped(points_of(numbers + numbers[:2]), -0.5) + CLOSE,
    "bend": lambda *numbers: smooth(points_of(numbers)),
    "M": lambda x, y: PathData("m", (x, y)),
    "L": lambda *numbers: PathData("l" * (len(numbers) // 2), numbers),
    "C": lambda *numbers: PathData("c" * (len(numbers) // 6), numbers),
    "Z": lambda: CLOSE,
}


def _outline(text: str) -> PathData:
    """The path of an outline as it is typed: in whole units, with y running up."""
    data = PathData()
    for name, typed in _COMMAND.findall(text):
        numbers = [float(word) for word in typed.split()]
        if name == "Q":
            for handle, end in zip(points_of(numbers)[::2], points_of(numbers)[1::2], strict=True):
                pen = data.numbers[-2], data.numbers[-1]
                data += PathData("c", (*between(pen, handle, 2 / 3), *between(end, handle, 2 / 3), *end))
        else:
            data += _COMMANDS[name](*numbers)
    assert len(data.numbers) == 2 * sum(POINTS[step] for step in data.steps), text
    return transformed(data, _UNITS, -_UNITS)


def points_along(data: PathData) -> Iterator[Point]:
    """Yields points that lie on a path, as the handles of its curves do not."""
    points, pen = iter(points_of(data.numbers)), (0.0, 0.0)
    for step in data.steps.replace("h", ""):
        if step == "c":
            (ax, ay), (bx, by), (cx, cy), (dx, dy) = pen, next(points), next(points), (pen := next(points))
            for a, b, c, d in _WEIGHTS:
                yield a * ax + b * bx + c * cx + d * dx, a * ay + b * by + c * cy + d * dy
        else:
            yield (pen := next(points))


@dataclass
class _Part:
    kind: str
    color: str
    data: PathData
    girth: float = 0  # of a tube or a line
    fine: bool = False

    @cached_property
    def bounds(self) -> Box:
        return Box.around(points_of(self.data.numbers))

    def path(self, fill: Ink | None, stroke: Stroke | None = None) -> Path:
        shared = self.bounds.inset(-_REACH) if len(self.data.numbers) > _SHORT else None
        return Path(self.data, fill, stroke, shared=shared)

    @cached_property
    def on_grid(self) -> list[Point]:
        """The points of its path, as they were typed."""
        return [(x / _UNITS, -y / _UNITS) for x, y in points_of(self.data.numbers)]

    @property
    def girth_on_grid(self) -> float:
        return self.girth / _UNITS

    def tube_width(self, thin: float) -> float:
        """The width of a tube between the middles of its two edges, which are `thin`. Other parts have none."""
        return round(max(self.girth, 2 * thin), 1) if self.kind == "tube" else 0

    def marks(self, look: Look, haze: Haze | None, thin: float, scale: float, edged: bool) -> list[Path]:
        fill, line = look.fill(self.color, haze), look.line(self.color, haze)
        edge = Stroke(look.line(self.color + "--", haze), thin)
        match self.kind:
            case "line":
                return [self.path(None, Stroke(line, max(thin, self.girth * look.is_colored)))]
            case "dot":
                return [self.path(line)]
            case "tube":
                width = self.tube_width(thin)
                return [self.path(None, Stroke(edge.ink, width + thin)), self.path(None, Stroke(fill, width - thin))]
            case "solid":
                return [self.path(fill, edge if edged else None)]
        if look.is_colored:
            return [self.path(fill)]
        shows = self.kind == "patch" and scale * self.bounds.longer_side >= _SMALLEST_PATCH
        return [self.path(fill, edge)] if shows else []


@dataclass
class SceneDrawing:
    parts: str
    variants: int = 1  # each is also drawn mirrored
    flat: bool = False  # part of the ground, and so without a dark contour
    stand: tuple[float, float] | None = None  # the y of a picture's feet, and its width

    def _parts(self, variant: int) -> Iterator[_Part]:
        for text in re.split(r"\n(?! )", self.parts.strip()):
            words = _PART.fullmatch(" ".join(text.split()))
            assert words, text
            if words["only"] and str(variant + 1) not in words["only"]:
                continue
            colors, fine = words["colors"].split("|"), bool(words["fine"])
            color = colors[variant % len(colors)]
            if words["kind"] == "put":
                yield from DRAWINGS[color]._copies([float(word) for word in words["outline"].split()], variant, fine)
            else:
                yield _Part(words["kind"], color, _outline(words["outline"]), _UNITS * float(words["girth"] or 0), fine)

    def parts_of(self, variant: int) -> list[_Part]:
        """A variant's parts, for a caller that slants or inks them in its own way."""
        return self._variants[variant]

    def _copies(self, places: list[float], variant: int, fine: bool) -> Iterator[_Part]:
        """Yields the parts of copies. A place is the x and y of a copy's foot, and its width; if negative, mirrored."""
        ink = self._ink_bounds
        for count, (x, y, width) in enumerate(zip(places[::3], places[1::3], places[2::3], strict=True)):
            across = _UNITS * width / ink.width
            dx, dy = _UNITS * x - across * ink.center[0], -_UNITS * y - abs(across) * ink.bottom
            for part in self._variants[(variant + count) % self.variants]:
                if not part.fine or abs(width) >= _FINE_COPY_FROM:
                    data = transformed(part.data, across, abs(across), dx, dy)
                    yield _Part(part.kind, part.color, data, part.girth * abs(across), fine or part.fine)

    @cached_property
    def _variants(self) -> list[list[_Part]]:
        return [list(self._parts(variant)) for variant in range(self.variants)]

    @cached_property
    def _silhouettes(self) -> list[list[_Part]]:
        """For each variant, what the contour goes round: its solids as one, and its tubes."""
        found = []
        for parts in self._variants:
            solids = combined(part.data for part in parts if part.kind == "solid")
            tubes = [part for part in parts if part.kind == "tube"]
            found.append([_Part("solid", "", solids), *tubes] if solids else tubes)
        return found

    @cached_property
    def _spots(self) -> set[tuple[float, float, float]]:
        """Points on every part, each with the radius of the ink round it."""
        outlines = {(part.data, part.girth / 2) for parts in self._variants for part in parts}
        return {(x, y, radius) for data, radius in outlines for x, y in points_along(data)}

    @cached_property
    def _ink_bounds(self) -> Box:
        return Box.around((x + way * radius, y + way * radius) for x, y, radius in self._spots for way in (-1, 1))

    @cached_property
    def bounds(self) -> Box:
        """The box round every variant, in the drawing's own units and with room for the pen."""
        return self._ink_bounds.inset(-_PEN_ROOM * self._ink_bounds.longer_side)

    @cached_property
    def hull(self) -> tuple[Point, ...]:
        """A convex polygon round every variant. Its bounds are centered on the origin, and their longer side is 1."""
        (mx, my), pen = self.bounds.center, self.bounds.top - self._ink_bounds.top
        ways = [heading(k / _SIDES - 0.25) for k in range(_SIDES)]
        folded = [(abs(x - mx), y - my, radius) for x, y, radius in self._spots]  # since it is also drawn mirrored
        furthest = (max([x * u + y * v + radius for x, y, radius in folded]) for u, v in ways[: _SIDES // 2 + 1])
        half = [(pen + length) / self.bounds.longer_side for length in furthest]
        reach = half + half[-2:0:-1]
        corners = []
        for (u, v), (s, t), here, there in zip(ways, ways[1:] + ways, reach, reach[1:] + reach):
            turn = u * t - v * s
            corners.append((round((here * t - there * v) / turn, 4), round((there * u - here * s) / turn, 4)))
        return tuple(dict.fromkeys(corners))

    @cached_property
    def perch(self) -> Box:
        """Where a picture stands on it, in the hull's coordinates."""
        assert self.stand
        side = self.bounds.longer_side
        feet, width = (-_UNITS * self.stand[0] - self.bounds.center[1]) / side, _UNITS * self.stand[1] / side
        return Box(-width / 2, feet, width / 2, feet + width)

    def marks(self, look: Look, box: Box, variant: int, haze: Haze | None = None) -> list[Mark]:
        """Paints a variant as large as fits in the box. After the last variant come their mirror images."""
        scale = float(f"{Transform.fitting(self.bounds, box).scale * 0.995:.3g}")  # round numbers pack into fewer bytes
        across = -scale if variant // self.variants % 2 else scale
        (x, y), (to_x, to_y), size = self.bounds.center, box.center, scale * self.bounds.longer_side
        thin = round(FINE_LINE / scale + 0.05, 1)  # in its own units, rounded up
        marks: list[Mark] = []
        if not (self.flat or haze):  # the contour goes under the parts, which leave only its outer half to be seen
            rim = round(clamped(_RIM * size, _LEAST_RIM if look.is_colored else _LEAST_BLACK_RIM, _MOST_RIM) / scale, 1)
            for part in self._silhouettes[variant % self.variants]:
                marks.append(part.path(None, Stroke(look.line("contour"), part.tube_width(thin) + thin + 2 * rim)))
        edged = not haze or not look.is_colored or (haze[1] < _CLEAR and size >= _EDGED_FROM)
        for part in self._variants[variant % self.variants]:
            if part.kind == "patch" and haze and not look.is_colored and size < _WINDOWS_FROM:
                continue
            if size >= _FINE_FROM or not part.fine or (look.is_colored and part.kind != "line"):
                marks += part.marks(look, haze, thin, scale, edged)
        return [Group(marks, (across, 0, 0, scale, round(to_x - across * x, 1), round(to_y - scale * y, 1)))]


DRAWINGS: Library[SceneDrawing] = Library("drawings", SceneDrawing)
