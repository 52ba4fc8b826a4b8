"""A drawing as its parts, and the room that it takes. data/drawings/plants.toml explains how parts are typed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import Any

from bookbuilder.art.drawings import people
from bookbuilder.art.drawings.outlines import UNITS, anticlockwise, outline, points_along, transformed
from bookbuilder.art.paths import PathData, points_of
from bookbuilder.base.bundled import tables_in, toml, toml_names
from bookbuilder.base.geometry import Box, Point, Transform, heading

CAST = tuple(sorted((*toml_names("cast"), *people.ROLES)))
ROOM, TIE = UNPAINTED = "room", "tie"
_PART = re.compile(
    r"(?:(?P<only>\d+): )?(?P<fine>fine )?(?P<twin>twin )?(?P<on>on )?"
    r"(?P<kind>solid|body|patch|shade|light|line|dot|tube|put|room|tie) "
    r"(?:(?P<girth>[\d.]{1,4}) )?(?P<colors>\S+) (?P<outline>.+)"
)
_MIDDLE = 50  # of the grid, which a twin is mirrored in
_SIDES = 16  # of a hull
PEN_ROOM = 0.025  # round a drawing, as a share of its longer side
_FINE_COPY_FROM = 40  # the width on the grid from which a copy inside another drawing keeps its fine parts


@dataclass
class DrawnPart:
    kind: str
    color: str
    data: PathData
    girth: float = 0  # of a tube or a line
    fine: bool = False
    is_on_body: bool = False  # it shows only where it lies on the last body before it

    @property
    def is_free(self) -> bool:
        """Whether all of it is painted."""
        return not self.is_on_body and self.kind not in UNPAINTED

    @cached_property
    def bounds(self) -> Box:
        return Box.around(points_of(self.data.numbers))

    @cached_property
    def on_grid(self) -> list[Point]:
        """The points of its path, as they were typed."""
        return [(x / UNITS, -y / UNITS) for x, y in points_of(self.data.numbers)]

    @property
    def girth_on_grid(self) -> float:
        return self.girth / UNITS


@dataclass(eq=False)
class Drawing:
    parts: str
    variants: int = 1  # each is also drawn mirrored
    flat: bool = False  # part of the ground, and so without a dark contour
    stand: tuple[float, float] | None = None  # the y of a picture's feet, and its width
    also_called: str = ""  # other names of one of the cast, with commas between them
    has_face: bool = False
    name: str = ""  # of a person, the role

    def _parts(self, variant: int) -> Iterator[DrawnPart]:
        for text in re.split(r"\n(?! )", self.parts.strip()):
            words = _PART.fullmatch(" ".join(text.split()))
            assert words, text
            if words["only"] and str(variant + 1) not in words["only"]:
                continue
            kind, colors, fine = words["kind"], words["colors"].split("|"), bool(words["fine"])
            color = colors[variant % len(colors)]
            if kind == "put":
                yield from DRAWINGS[color]._copies([float(word) for word in words["outline"].split()], variant, fine)
                continue
            data = outline(words["outline"])
            data += transformed(data, -1, 1, 2 * _MIDDLE * UNITS) if words["twin"] else PathData()
            data = anticlockwise(data) if kind in ("body", ROOM) else data
            yield DrawnPart(kind, color, data, UNITS * float(words["girth"] or 0), fine, bool(words["on"]))

    def parts_of(self, variant: int) -> list[DrawnPart]:
        """A variant's parts, from the bottom up. After the last variant comes the first again."""
        return self._variants[variant % self.variants]

    def _copies(self, places: list[float], variant: int, fine: bool) -> Iterator[DrawnPart]:
        """Yields the parts of copies. A place is the x and y of a copy's foot, and its width; if negative, mirrored."""
        ink = self._ink_bounds
        for count, (x, y, width) in enumerate(zip(places[::3], places[1::3], places[2::3], strict=True)):
            across = UNITS * width / ink.width
            dx, dy = UNITS * x - across * ink.center[0], -UNITS * y - abs(across) * ink.bottom
            for part in self._variants[(variant + count) % self.variants]:
                if part.kind not in UNPAINTED and (not part.fine or abs(width) >= _FINE_COPY_FROM):
                    data = transformed(part.data, across, abs(across), dx, dy)
                    yield replace(part, data=data, girth=part.girth * abs(across), fine=fine or part.fine)

    @cached_property
    def _variants(self) -> list[list[DrawnPart]]:
        return [list(self._parts(variant)) for variant in range(self.variants)]

    @cached_property
    def _spots(self) -> set[tuple[float, float, float]]:
        """Points on every part, each with the radius of the ink round it."""
        outlines = {(part.data, part.girth / 2) for parts in self._variants for part in parts if part.is_free}
        return {(x, y, radius) for data, radius in outlines for x, y in points_along(data)}

    @cached_property
    def _ink_bounds(self) -> Box:
        return Box.around((x + way * radius, y + way * radius) for x, y, radius in self._spots for way in (-1, 1))

    @cached_property
    def bounds(self) -> Box:
        """The box round every variant, in the drawing's own units and with room for the pen."""
        return self._ink_bounds.inset(-PEN_ROOM * self._ink_bounds.longer_side)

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
    def tie(self) -> Point | None:
        """Where a string is tied to it, in the hull's coordinates, if it says so."""
        at = Transform.fitting(self.bounds, Box.at((0, 0), 1))
        return next((at.point(part.bounds.center) for part in self.parts_of(0) if part.kind == TIE), None)

    @cached_property
    def perch(self) -> Box:
        """Where a picture stands on it, in the hull's coordinates."""
        assert self.stand
        side = self.bounds.longer_side
        feet, width = (-UNITS * self.stand[0] - self.bounds.center[1]) / side, UNITS * self.stand[1] / side
        return Box(-width / 2, feet, width / 2, feet + width)


@cache
def _scenery() -> dict[str, dict[str, Any]]:
    return tables_in("drawings")


@lru_cache(maxsize=2048)  # people have looks without end
def _drawing(name: str) -> Drawing:
    if role := people.ROLES.get(people.role_of(name)):
        return Drawing(
            people.parts_of(name), also_called=role.get("also_called", ""), has_face=True, name=people.role_of(name)
        )
    return Drawing(**toml(f"cast/{name}") if name in CAST else _scenery()[name], name=name)


class _Drawings(Mapping[str, Drawing]):
    """Every drawing by name. A file is read at its first use, since a plain book needs few or none."""

    def __getitem__(self, name: str) -> Drawing:
        return _drawing(name)

    def __iter__(self) -> Iterator[str]:
        return iter((*_scenery(), *CAST))

    def __len__(self) -> int:
        return len(_scenery()) + len(CAST)


DRAWINGS = _Drawings()
