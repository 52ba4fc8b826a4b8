"""Things and marks on the ground, from the files in drawings/. plants.toml explains how they are written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import add, sub
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, Transform, clamped, heading
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.marks.paths import PathData, combined, points_of
from bookbuilder.scenery.library import Library
from bookbuilder.scenery.look import Look
from bookbuilder.scenery.outlines import UNITS, outline, points_along, transformed
from bookbuilder.scenery.paints import FINE_LINE, Paints

_PART = re.compile(
    r"(?:(?P<only>\d+): )?(?P<fine>fine )?(?P<kind>solid|patch|shade|line|dot|tube|put) "
    r"(?:(?P<girth>[\d.]{1,4}) )?(?P<colors>\S+) (?P<figures>.+)"
)
_SIDES = 16
_PEN_ROOM = 0.025  # round a drawing, as a share of its longer side
_FINE_FROM = 34  # points across, below which fine lines would clog
_FINE_COPY_FROM = 40  # and the width on the grid from which a copy inside another drawing keeps them
_SMALLEST_PATCH = 2.4  # points across, below which an outline would be a blot
_CLEAR, _EDGED_FROM = 0.35, 14  # on a horizon, only things so near and so many points across have edges
_WINDOWS_FROM = 17  # points across, from which line art on a horizon has its patches
_SHORT = 30  # numbers in a path that costs less to repeat than to store once
_REACH = 30 * UNITS  # of the widest pen, beyond a path that is stored once


class _Part(NamedTuple):
    kind: str
    color: str
    data: PathData
    girth: float  # of a tube
    fine: bool
    bounds: Box

    @classmethod
    def of(cls, kind: str, color: str, data: PathData, girth: float = 0, fine: bool = False) -> "_Part":
        return cls(kind, color, data, girth, fine, Box.around(points_of(data.numbers)))

    def path(self, paints: Paints, fill: str, stroke: Stroke | None = None) -> Path:
        shared = self.bounds.inset(-_REACH) if len(self.data.numbers) > _SHORT else None
        return Path(self.data, paints.fill(fill) if fill else None, stroke, shared=shared)


class _Variant(NamedTuple):
    parts: tuple[_Part, ...]
    silhouette: tuple[_Part, ...]  # the solids as one, and the tubes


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
                yield from DRAWINGS[color]._copies([float(word) for word in words["figures"].split()], variant, fine)
            else:
                yield _Part.of(
                    words["kind"], color, outline(words["figures"]), UNITS * float(words["girth"] or 0), fine
                )

    def _copies(self, places: list[float], variant: int, fine: bool) -> Iterator[_Part]:
        """Each place is the x and y of a copy's foot, and its width; a negative one mirrors it."""
        for count, (x, y, width) in enumerate(zip(places[::3], places[1::3], places[2::3], strict=True)):
            across = UNITS * width / self._ink_bounds.width
            dx, dy = UNITS * x - across * self._ink_bounds.center[0], -UNITS * y - abs(across) * self._ink_bounds.bottom
            for part in self._variants[(variant + count) % self.variants].parts:
                if not part.fine or abs(width) >= _FINE_COPY_FROM:
                    data = transformed(part.data, across, abs(across), dx, dy)
                    yield _Part.of(part.kind, part.color, data, part.girth * abs(across), fine or part.fine)

    @cached_property
    def _variants(self) -> list[_Variant]:
        found = []
        for variant in range(self.variants):
            parts = tuple(self._parts(variant))
            solids = combined(part.data for part in parts if part.kind == "solid")
            tubes = tuple(part for part in parts if part.kind == "tube")
            found.append(_Variant(parts, (_Part.of("solid", "", solids), *tubes) if solids else tubes))
        return found

    @cached_property
    def _spots(self) -> set[tuple[float, float, float]]:
        """Points on every part, each with the radius of the ink round it."""
        figures = {(part.data, part.girth / 2) for variant in self._variants for part in variant.parts}
        return {(x, y, radius) for data, radius in figures for x, y in points_along(data)}

    @cached_property
    def _ink_bounds(self) -> Box:
        xs, ys, radii = zip(*self._spots)
        return Box(
            min(map(sub, xs, radii)), min(map(sub, ys, radii)), max(map(add, xs, radii)), max(map(add, ys, radii))
        )

    @cached_property
    def bounds(self) -> Box:
        """In its own units, with room for the pen."""
        return self._ink_bounds.inset(-_PEN_ROOM * max(self._ink_bounds.width, self._ink_bounds.height))

    @cached_property
    def hull(self) -> tuple[Point, ...]:
        """Convex, round every variant. Its bounds are centered on the origin, and their longer side is 1."""
        (mx, my), pen = self.bounds.center, self.bounds.top - self._ink_bounds.top
        ways = [heading(k / _SIDES - 0.25) for k in range(_SIDES)]
        folded = [(abs(x - mx), y - my, radius) for x, y, radius in self._spots]  # since it is also drawn mirrored
        half = [
            (pen + max([x * u + y * v + radius for x, y, radius in folded])) / self._side
            for u, v in ways[: _SIDES // 2 + 1]
        ]
        reach = half + half[-2:0:-1]
        corners = []
        for (u, v), (s, t), here, there in zip(ways, ways[1:] + ways, reach, reach[1:] + reach):
            turn = u * t - v * s
            corners.append((round((here * t - there * v) / turn, 4), round((there * u - here * s) / turn, 4)))
        return tuple(dict.fromkeys(corners))

    @property
    def _side(self) -> float:
        return max(self.bounds.width, self.bounds.height)

    @cached_property
    def perch(self) -> Box:
        """Where a picture stands on it, in the hull's coordinates."""
        assert self.stand
        feet, width = (-UNITS * self.stand[0] - self.bounds.center[1]) / self._side, UNITS * self.stand[1] / self._side
        return Box(-width / 2, feet, width / 2, feet + width)

    def marks(self, look: Look, box: Box, variant: int) -> list[Mark]:
        """As large as fits in the box."""
        return [self.painted(Paints(look), box, variant)]

    def _contour(self, silhouette: tuple[_Part, ...], paints: Paints, thin: float, scale: float) -> list[Mark]:
        """It goes under the parts, which leave only its outer half to be seen."""
        rim = round(clamped(0.012 * (scale * self._side), 0.62 if paints.in_color else 0.15, 2) / scale, 1)
        ink = paints.line("contour")
        return [part.path(paints, "", Stroke(ink, _tube_width(part, thin) + thin + 2 * rim)) for part in silhouette]

    def painted(self, paints: Paints, box: Box, variant: int) -> Mark:
        # Round numbers pack into half the bytes.
        scale = float(f"{Transform.fitting(self.bounds, box).scale * 0.995:.3g}")
        across = -scale if variant // self.variants % 2 else scale
        (x, y), (to_x, to_y) = self.bounds.center, box.center
        parts, silhouette = self._variants[variant % self.variants]
        size, thin = scale * self._side, round(FINE_LINE / scale + 0.05, 1)  # the second in its own units, rounded up
        marks = [] if self.flat or paints.haze else self._contour(silhouette, paints, thin, scale)
        edged = not paints.haze or (paints.distance < _CLEAR and size >= _EDGED_FROM)
        for part in parts:
            if part.kind == "patch" and paints.haze and not paints.in_color and size < _WINDOWS_FROM:
                continue
            if size >= _FINE_FROM or not part.fine or (paints.in_color and part.kind != "line"):
                marks += _part_marks(part, paints, thin, scale, edged or not paints.in_color)
        return Group(marks, (across, 0, 0, scale, round(to_x - across * x, 1), round(to_y - scale * y, 1)))


def _tube_width(part: _Part, thin: float) -> float:
    """Between the middles of the lines on either side."""
    return round(max(part.girth, 2 * thin), 1) if part.kind == "tube" else 0


def _part_marks(part: _Part, paints: Paints, thin: float, scale: float, edged: bool) -> list[Path]:
    edge = Stroke(paints.line(part.color + "--"), thin)
    match part.kind:
        case "line":
            return [part.path(paints, "", Stroke(paints.line(part.color), max(thin, part.girth * paints.in_color)))]
        case "dot":
            return [part.path(paints, "")._replace(fill=paints.line(part.color))]
        case "tube":
            width = _tube_width(part, thin)
            core = Stroke(paints.fill(part.color), width - thin)
            return [part.path(paints, "", edge._replace(width=width + thin)), part.path(paints, "", core)]
        case "solid":
            return [part.path(paints, part.color, edge if edged else None)]
    if paints.in_color:
        return [part.path(paints, part.color)]
    shows = part.kind == "patch" and scale * max(part.bounds.width, part.bounds.height) >= _SMALLEST_PATCH
    return [part.path(paints, part.color, edge)] if shows else []


DRAWINGS: Library[SceneDrawing] = Library("drawings", SceneDrawing)
