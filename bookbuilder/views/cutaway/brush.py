"""What every part of a cutaway is painted with. Lengths are millimeters of a Letter page, from the land's corner."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.art import emoji
from bookbuilder.base.geometry import Box, Point, Transform
from bookbuilder.catalog.colors import Ink, grey
from bookbuilder.catalog.scenes import Color, Thing
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Group, Mark, Path, Stamp, Stroke, Symbol
from bookbuilder.marks.paths import PathData
from bookbuilder.puzzles.kinds import ROLES
from bookbuilder.scenery.drawing import DRAWINGS, SceneDrawing
from bookbuilder.scenery.paints import FINE_LINE, PAPER, mixed
from bookbuilder.views.cutaway.material import material
from bookbuilder.views.cutaway.section import RoomBlock, open_rooms, section_of
from bookbuilder.views.scenic.lattice import Site, beside, site_of
from bookbuilder.views.scenic.page import ScenePage

CONTOUR = 0.5  # round the parts of a building
_SUNK = 0.035  # of a drawing's longer side: so far its bounds reach below its feet
_MASS = 0.13  # the tint of all that is no way, in an answer
_GRASS = (150, 204, 104)
PREFIX = "cut-"  # of the drawings that are this view's own


class Ledge(NamedTuple):
    """A step in one side of the outline."""

    outer: float  # the x of its free end
    inner: float
    y: float
    rise: float  # from there to the next step, or to the top

    @property
    def outward(self) -> int:
        return 1 if self.outer > self.inner else -1

    @property
    def width(self) -> float:
        return abs(self.outer - self.inner)


class Outline(NamedTuple):
    """The corners of the line round all cells and rooms. Each side runs upward, and its first step is the keel's."""

    left: list[Point]
    right: list[Point]

    @property
    def ring(self) -> list[Point]:
        return self.left + self.right[::-1]

    @property
    def box(self) -> Box:
        return Box.around(self.ring)

    @property
    def top(self) -> Box:
        return Box(*self.left[-1], *self.right[-1])

    @property
    def ledges(self) -> list[Ledge]:
        steps = (step for side in self for step in zip(side[3::2], side[4::2], side[5::2]))
        return [Ledge(outer, inner, y, above - y) for (outer, y), (inner, _), (_, above) in steps]

    @property
    def tiers(self) -> list[Box]:
        """Boxes that together cover it."""
        middle = self.top.center[0]
        return [Box.around([low, (middle, high[1])]) for side in self for low, high in zip(side[::2], side[1::2])]

    @property
    def notches(self) -> list[Box]:
        """Those on either side of the keel."""
        return [Box.around(side[:3]) for side in self]


def _side(reaches: list[float], heights: list[float], outward: int, margin: float) -> list[Point]:
    """One side of the outline, given how far out each row reaches and the height of each floor."""
    corners = [(reaches[0] + outward * margin, heights[0] - margin)]
    for (below, above), y in zip(pairwise(reaches), heights[1:]):
        if below != above:
            y += margin if (below - above) * outward > 0 else -margin
            corners += ((below + outward * margin, y), (above + outward * margin, y))
    return [*corners, (reaches[-1] + outward * margin, heights[-1] + margin)]


def _color(digits: str) -> Color:
    red, green, blue = bytes.fromhex(digits)
    return red, green, blue


def full_name(name: str) -> str:
    """A drawing as a material names it: one of this view's own, or else any other."""
    return PREFIX + name if PREFIX + name in DRAWINGS else name


def drawing(name: str) -> SceneDrawing:
    return DRAWINGS[full_name(name)]


def stood(name: str, room: Box) -> Box:
    """Where a drawing stands on the floor of a box, as large as fits."""
    bounds = drawing(name).bounds
    box = Transform.fitting(bounds, room).box(bounds)
    return box.moved(0, room.bottom - box.bottom - _SUNK * box.longer_side)


def fine(data: PathData) -> PathData:
    """A path that keeps its fractions of a millimeter."""
    return PathData(data.steps, data.numbers, False)


def boxes(some: Iterable[Box]) -> PathData:
    return paths.combined(paths.polygon(box.corners) for box in some)


def lines(some: Iterable[tuple[Point, Point]]) -> PathData:
    return paths.combined(paths.line(*ends) for ends in some)


class Brush:
    def __init__(self, page: ScenePage) -> None:
        if not page.scene.is_place:  # a plain ground's color is better as its sky
            colors = page.look.colors._replace(sky=mixed(page.look.colors.ground, PAPER, 0.3), ground=_GRASS)
            page = page._replace(look=page.look._replace(colors=colors))
        self.page, self.material, mesh = page, material(page.material), page.puzzle.mesh
        self.millimeter = page.ways.land.millimeter  # in the mesh's units
        self.at, back = page.at._replace(scale=page.mm), Transform(1 / self.millimeter)
        self.section, self.road = section_of(mesh).scaled(back.scale), mesh.road * back.scale
        self.sheet, self.frame = back.box(page.sheet), back.box(page.frame)
        palettes, visits = self.material.palettes, page.turn // len(page.scene.materials_for(page.puzzle.view))
        self.palette = palette = palettes[visits % len(palettes)]
        own = page.look.colors._replace(near=_color(palette.wall), far=_color(palette.trim), dark=_color(palette.beam))
        self.look = page.look._replace(colors=own)  # so that a turret can match its castle
        self.sites = [site_of(mesh, cell) for cell in range(len(mesh))]

    def joined(self, step: Site) -> set[Site]:
        """The sites from which a passage goes that step to the right, or up."""
        pairs = (sorted((self.sites[a], self.sites[b])) for a, b in self.page.puzzle.passages)
        return {one for one, other in pairs if beside(one, step) == other}

    @cached_property
    def doors(self) -> dict[RoomBlock, Site]:
        """For each room that is open, the site at its door."""
        puzzle = self.page.puzzle
        ends = [(end.cell, room) for end, room in zip(puzzle.ends, self.section.rooms)]
        return {room: self.sites[cell] for cell, room in (*ends, *open_rooms(puzzle).items())}

    def outline(self, margin: float) -> Outline:
        rows: dict[int, list[int]] = {}
        for column, row in (*self.sites, *(site for room in self.section.rooms for site in room.sites)):
            rows.setdefault(row, []).append(column)
        floors = [
            self.section.box(RoomBlock(min(own), row, max(own) + 1 - min(own))) for row, own in sorted(rows.items())
        ]
        heights = [*(floor.bottom for floor in floors), floors[-1].top]
        lefts, rights = [round(floor.left, 2) for floor in floors], [round(floor.right, 2) for floor in floors]
        return Outline(_side(lefts, heights, -1, margin), _side(rights, heights, 1, margin))

    @cached_property
    def pictures(self) -> list[object]:
        """The hero, the goal and the tokens."""
        pair, listed = self.page.pair or (), (ROLES[role].pictures for role in sorted(self.page.roles))
        return [*pair, *(self.page.scene.token_picture(name, pair) for name in listed if name)]

    def unlike(self, names: Iterable[str]) -> list[str]:
        """The drawings that look like none of those pictures: a second chest would pass for the goal."""
        shown = self.pictures
        return [
            name for name in names if not Thing(None, name).resembles(shown) and emoji.names().get(name) not in shown
        ]

    @property
    def mass(self) -> Ink:
        """The ink of earth and walls in an answer, on which its white ways stand out."""
        return grey(max(_MASS, self.page.design.page.printer.lightest_grey + 0.02))

    def pen(self, ink: Ink, width: float, cap: str = "round", *dashes: float) -> Stroke:
        scale = self.at.scale
        return Stroke(ink, max(width * scale, FINE_LINE), cap, dash=tuple(length * scale for length in dashes))

    def solid(self, data: PathData, color: str, width: float = CONTOUR) -> Path:
        return Path(fine(data), self.look.fill(color), self.pen(self.look.line("contour"), width), self.at)

    def shade(self, data: PathData, color: str) -> list[Mark]:
        """An area with no line round it, and so none in line art."""
        return [Path(fine(data), self.look.fill(color), at=self.at)] * self.look.is_colored

    def line(self, data: PathData, color: str, width: float = 0) -> Path:
        return Path(fine(data), None, self.pen(self.look.line(color), width * self.look.is_colored), self.at)

    def within(self, data: PathData, marks: list[Mark]) -> Group:
        """Those marks, clipped by an area."""
        numbers = (number for point in paths.points_of(data.numbers) for number in self.at.point(point))
        return Group(marks, clip=PathData(data.steps, tuple(numbers), False))

    def drawn(self, name: str, center: Point, size: float, variant: int = 0) -> Stamp:
        """A drawing whose longer side is `size`. A file stores it once for each size."""
        thing, side = drawing(name), round(size * self.at.scale, 1)
        look = self.look if PREFIX + name in DRAWINGS else self.page.look
        variant, box = variant % (2 * thing.variants), Box.at((0, 0), side)
        symbol = Symbol((name, look, side, variant), thing.marks(look, box, variant), box.inset(-side))
        return Stamp(symbol, Transform(1, *self.at.point(center)))

    def standing(self, name: str, room: Box, variant: int = 0) -> Stamp:
        box = stood(name, room)
        return self.drawn(name, box.center, box.longer_side, variant)
