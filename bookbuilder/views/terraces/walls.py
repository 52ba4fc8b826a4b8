"""Paints the faces of the walls, from the back to the front. Faces that are alike are stored once."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, between
from bookbuilder.catalog.colors import PALE
from bookbuilder.marks.marks import Group, Mark, Path, Stroke, Symbol
from bookbuilder.mesh.cells import Corner, corner_at
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.terraces.material import CONTOUR, VARIANTS, TerraceMaterial
from bookbuilder.views.terraces.measures import ACROSS, SLANT, wall_depth
from bookbuilder.views.terraces.setting import TerraceSetting, foot_marks
from bookbuilder.views.terraces.tops import Edge, Tops, rise_of

_OVERLAP = 0.3  # points by which a face runs on under the next, so that no seam shows
_LOWEST_COURSE = 4.2, 6.5  # points, in color and in line art
_UNDER_STAIR = 0.3  # of its rise: how far the arch under it is lifted
_UNDER_ANSWER = 1.5  # the depth of an answer's walls, against the rise of a level walkway on the page
_TINTED = 0.22  # of the stones


class Facade(NamedTuple):
    """The look of a face, in points. Its origin is the near end of its top."""

    drawing: str  # its key in the material
    variant: int
    across: float  # to its far end. The sun is on the left, so a face that runs to the right is shaded
    rise: float  # of a stair
    depth: float
    unit: float  # of the drawing's grid

    def level(self, x: float, y: float) -> Point:
        """The place of a point of the grid."""
        return self.across * x / 100, SLANT * abs(self.across) * x / 100 - y * self.unit + _UNDER_STAIR * self.rise

    def climbing(self, x: float, y: float) -> Point:
        """The place of a point of the grid, in a drawing that climbs with a stair."""
        across, up = self.level(x, y)
        return across, up + self.rise * (x / 100 - _UNDER_STAIR)


class Tier(NamedTuple):
    """Marks that hide those of any tier that is higher on the page."""

    height: float
    marks: list[Mark]


def _masonry(material: TerraceMaterial, facade: Facade) -> list[Mark]:
    """Courses of stones or planks. Joints keep off a face's ends, where they would look like seams."""
    course, stones = material.table.get("masonry", (0, 0))
    is_colored, is_shaded = material.look.is_colored, facade.across > 0
    if not (course and material.has_lines(facade.unit)):
        return []
    high = max(course, _LOWEST_COURSE[not is_colored] / facade.unit)
    stones, dice = min(stones, round(stones * course / high + 0.3)), Dice(facade.drawing, facade.variant, is_shaded)
    lines, tinted = list[list[Point]](), list[list[Point]]()
    for row in range(-int(facade.rise / facade.unit / high) - 1, int(facade.depth / facade.unit / high) + 1):
        top, bottom = row * high, (row + 1) * high
        joints = [100 * (n + 0.25 + row % 2 / 2) / stones for n in range(stones)]
        if is_colored:
            lines += [[(0, top), (100, top)], *([(x, top), (x, bottom)] for x in joints)]
        for left, right in pairwise([0, *joints, 100]):
            if dice.random() < _TINTED and joints:
                tinted.append([(left, top), (right, top), (right, bottom), (left, bottom)])

    def traced(runs: list[list[Point]]) -> paths.PathData:
        return paths.lines((facade.level(*p) for p in run) for run in runs)

    if not is_colored:  # a few stones stand for them all
        return [Path(traced([stone[1:] for stone in tinted]), stroke=material.line("wall"))] * bool(tinted)
    marks = [Path(traced(tinted), material.fill("wall-", is_shaded))] * bool(tinted)
    return [*marks, Path(traced(lines), stroke=material.line(material.table.get("mortar", "wall--"), is_shaded))]


@lru_cache(maxsize=256)
def _wall(material: TerraceMaterial, facade: Facade) -> Symbol:
    is_shaded, hair, foot = facade.across > 0, 100 * _OVERLAP / abs(facade.across), facade.depth / facade.unit
    shape = paths.polygon(facade.climbing(*p) for p in ((-hair, 0), (100 + hair, 0), (100 + hair, foot), (-hair, foot)))
    is_open = material.is_open(facade.unit)
    art = [] if is_open else [Path(shape, material.fill("wall", is_shaded)), *_masonry(material, facade)]
    key = "closed" if "closed" in material.table and facade.drawing == "span" and not is_open else facade.drawing
    art += material.drawn(key, facade.variant, facade.level, facade.unit, is_shaded)
    art += material.drawn("trim", facade.variant, facade.climbing, facade.unit, is_shaded)
    return Symbol((material, facade), [Group(art, clip=shape)], _bounds(facade))


@lru_cache(maxsize=256)
def _foot(setting: TerraceSetting, across: float, up: float, variant: int) -> Symbol:
    marks = foot_marks(setting, (0, 0), (across, up), variant)
    return Symbol((setting, across, up, variant), marks, Box.at((0, 0), 6 * (abs(across) + up) + 30))


@lru_cache(maxsize=64)
def _corner(line: Stroke, depth: float) -> Symbol:
    return Symbol((line, depth), [Path(paths.line((0, 0), (0, -depth)), stroke=line)], Box.at((0, 0), 8, 2 * depth + 8))


def _bounds(facade: Facade) -> Box:
    return Box.at((0, 0), 4 * abs(facade.across) + 20, 2 * (facade.depth + facade.rise) + 4 * abs(facade.across) + 20)


@lru_cache(maxsize=128)
def _rail(material: TerraceMaterial, facade: Facade) -> Symbol:
    marks = material.drawn("rail", facade.variant, facade.climbing, facade.unit, facade.across > 0)
    return Symbol((material, facade), marks, _bounds(facade))


def _faces_along(outline: Iterable[Edge], tops: Tops) -> Iterator[tuple[Corner, Corner, str]]:
    """Yields the near and far end of each face along some edges, and the key of its drawing.

    A yard's long edges are cut into faces of about the usual size. What is left beside its gate may be plain.
    """
    for edge in outline:
        near, far = sorted(edge, key=lambda p: p[1])
        length = abs(far[0] - near[0])
        count = 1 if length < ACROSS else 2 * round(length / ACROSS - 0.5) + 1
        points = [corner_at(between(near, far, n / count)) for n in range(count + 1)]
        for n, (a, b) in enumerate(pairwise(points)):
            is_pier = n % 2 == 0 and length != tops.gap
            yield a, b, "" if 3 * length < 2 * min(tops.gap, tops.reach) else "pier" if is_pier else "span"


class Mason(NamedTuple):
    """Builds the walls of one page."""

    page: ScenePage
    tops: Tops
    material: TerraceMaterial
    setting: TerraceSetting

    @property
    def unit(self) -> float:
        """A unit of a face's grid, in points: a hundredth of a walkway's length."""
        return round(self.tops.gap * self.page.at.scale / ACROSS * 10, 4)

    @property
    def depth(self) -> float:
        return wall_depth(self.page.land.millimeter)

    def _facade(self, drawing: str, variant: int, near: Point, far: Point, depth: float) -> Facade:
        sizes = far[0] - near[0], rise_of(corner_at(near), corner_at(far)), depth
        across, rise, deep = (round(size * self.page.at.scale, 1) for size in sizes)
        return Facade(drawing, variant, across or 0.1, rise, deep, self.unit)

    def _face(self, facade: Facade, near: Point, corners: Iterable[Point]) -> list[Mark]:
        """A wall with its foot, and a line down from each of the corners at which it ends or turns."""
        setting, is_tower = self.setting, facade.drawing == "shaft"
        material = self.material.standing if is_tower else self.material
        marks: list[Mark] = [self.page.stamp(_wall(material, facade), near)]
        if not material.is_open(facade.unit):
            line = _corner(Stroke(material.edge, CONTOUR if is_tower else FINE_LINE), facade.depth)
            marks += (self.page.stamp(line, corner) for corner in corners)
        if not material.is_open(facade.unit) or ((is_tower or facade.drawing == "pier") and setting.kind != "space"):
            foot = _foot(setting, *facade.climbing(100, 0), facade.variant)
            marks.append(self.page.stamp(foot, (near[0], near[1] - facade.depth / self.page.at.scale)))
        return marks

    def shaft(self, corners: Sequence[Corner], depth: float, variant: int) -> list[Mark]:
        """The two faces of a tower whose top is that diamond."""
        front, right, _, left = corners
        sides = ((self._facade("shaft", variant, front, far, depth), far) for far in (left, right))
        faces = (self._face(one._replace(unit=abs(one.across) / 80), front, (front, far)) for one, far in sides)
        return [mark for face in faces for mark in face]

    def faces(self) -> Iterator[Tier]:
        dice, bays = (
            self.page.dice("faces"),
            list(_faces_along((e for e in self.tops.walled if e[0] < e[1]), self.tops)),
        )
        nears, fars = ({(bay[end], bay[0] < bay[1]) for bay in bays} for end in (0, 1))
        for near, far, drawing in bays:
            # Stairs and yards have faces of sizes of their own, so one variant of each is enough to store.
            is_usual = abs(far[0] - near[0]) in (self.tops.gap, self.tops.reach) and not rise_of(near, far)
            facade = self._facade(drawing, dice.below(VARIANTS) * is_usual, near, far, self.depth)
            corners = [end for end, others in ((near, fars), (far, nears)) if (end, near < far) not in others]
            yield Tier((near[1] + far[1]) / 2, self._face(facade, near, corners))

    def rails(self) -> list[Mark]:
        """What stands along the back edges of the tops, where it hides only walls."""
        if "rail" not in self.material.table or not self.material.has_fine_parts(self.unit):
            return []
        bays = _faces_along((edge for edge in self.tops.walled if edge[0] > edge[1]), self.tops)
        return [self.page.stamp(_rail(self.material, self._facade("rail", 0, a, b, 0)), a) for a, b, _ in bays]


def plain_faces(page: ScenePage, tops: Tops) -> list[Mark]:
    """The walls under an answer: a low band of grey along each front edge."""
    drop = round(_UNDER_ANSWER * SLANT * tops.gap)
    fronts = ((a, b, (b[0], b[1] - drop), (a[0], a[1] - drop)) for a, b in tops.walled if a < b)
    return [Path(paths.polylines(fronts, "h"), PALE, at=page.at)]
