"""One cutaway on its page, with its pens. Lengths are millimeters of a Letter page, from the land's corner."""

from collections.abc import Iterable
from functools import cached_property

from bookbuilder.art import emoji, paths
from bookbuilder.art.drawings.colors import PAPER, mixed
from bookbuilder.art.drawings.parts import DRAWINGS, Drawing
from bookbuilder.art.paths import PathData, fine
from bookbuilder.base.geometry import Box, Point, Transform
from bookbuilder.catalog.colors import Ink
from bookbuilder.catalog.scenes import Thing, from_hex
from bookbuilder.marks.marks import Group, Mark, Path, Stamp, Stroke, Symbol
from bookbuilder.scenery.drawing import drawing_marks
from bookbuilder.scenery.paints import FINE_LINE, is_night
from bookbuilder.views.cutaway.material import material_named
from bookbuilder.views.cutaway.outline import Outline, outline_of
from bookbuilder.views.cutaway.section import open_rooms, section_of
from bookbuilder.views.scenic.lattice import Site, SiteBlock, beside, site_of
from bookbuilder.views.scenic.page import ScenePage

CONTOUR = 0.5  # round the parts of a building
_SUNK = 0.035  # of a drawing's longer side: so far its bounds reach below its feet
_MASS, _AMONG_TOKENS, _IN_ANSWER = 0.5, 0.28, 0.13  # the tint of all that is no way
_GRASS = (150, 204, 104)
PREFIX = "cut-"  # of the drawings that are this view's own


def full_name(name: str) -> str:
    """A drawing as a material names it: one of this view's own, or else any other."""
    return PREFIX + name if PREFIX + name in DRAWINGS else name


def drawing(name: str) -> Drawing:
    return DRAWINGS[full_name(name)]


def stood(name: str, room: Box) -> Box:
    """Where a drawing stands on the floor of a box, as large as fits."""
    bounds = drawing(name).bounds
    box = Transform.fitting(bounds, room).box(bounds)
    return box.moved(0, room.bottom - box.bottom - _SUNK * box.longer_side)


def _at_night(page: ScenePage) -> ScenePage:
    """The page under a night sky, if its ground is dark. Only a strip of that is seen, so the sky must show it."""
    colors = page.look.colors
    if is_night(colors) or not is_night(dark := colors._replace(sky=colors.ground)):
        return page
    dark = dark._replace(ground=mixed(colors.ground, _GRASS, 0.45), far=mixed(colors.ground, PAPER, 0.15))
    return page.with_scene(sky=(Thing(emoji.names()["moon"]),))._replace(look=page.look._replace(colors=dark))


class CutawayPage:
    def __init__(self, page: ScenePage) -> None:
        if not page.scene.is_place:  # a plain ground's color is better as its sky
            colors = page.look.colors._replace(sky=mixed(page.look.colors.ground, PAPER, 0.3), ground=_GRASS)
            page = page._replace(look=page.look._replace(colors=colors))
        page = _at_night(page)
        self.page, self.material, mesh = page, material_named(page.material), page.puzzle.mesh
        self.millimeter = page.land.millimeter  # in the mesh's units
        self.at, back = page.at._replace(scale=page.mm), Transform(1 / self.millimeter)
        self.section, self.road = section_of(mesh).scaled(back.scale), mesh.road * back.scale
        self.sheet, self.frame = back.box(page.sheet), back.box(page.frame)
        palettes, visits = self.material.palettes, page.turn // len(page.scene.materials_for(page.puzzle.view))
        self.palette = palette = palettes[visits % len(palettes)]
        own = page.look.colors._replace(
            near=from_hex(palette.wall), far=from_hex(palette.trim), dark=from_hex(palette.beam)
        )
        self.look = page.look._replace(colors=own)  # so that a turret can match its castle
        self.sites = [site_of(mesh, cell) for cell in range(len(mesh))]

    def joined(self, step: Site) -> set[Site]:
        """The sites from which a passage goes a step to the right, or a step up."""
        pairs = (sorted((self.sites[a], self.sites[b])) for a, b in self.page.puzzle.passages)
        return {one for one, other in pairs if beside(one, step) == other}

    @cached_property
    def doors(self) -> dict[SiteBlock, Site]:
        """For each room that is open, the site at its door."""
        puzzle = self.page.puzzle
        ends = [(end.cell, room) for end, room in zip(puzzle.ends, self.section.rooms)]
        return {room: self.sites[cell] for cell, room in (*ends, *open_rooms(puzzle).items())}

    def outline(self, margin: float) -> Outline:
        return outline_of(self.section, self.sites, margin)

    def unlike(self, names: Iterable[str]) -> list[str]:
        """The drawings that look like none of the page's pictures: a second chest would pass for the goal."""
        shown = self.page.pictures
        return [
            name for name in names if not Thing(None, name).resembles(shown) and emoji.names().get(name) not in shown
        ]

    @property
    def mass(self) -> Ink:
        """The grey of earth and walls in black ink and in an answer, on which the white ways stand out."""
        return self.page.tint(_IN_ANSWER if self.look.quiet else _AMONG_TOKENS if self.page.roles else _MASS)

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
        return Group(marks, clip=paths.mapped(data, self.at.point))

    def drawn(self, name: str, center: Point, size: float, variant: int = 0) -> Stamp:
        """A drawing whose longer side is `size`. A file stores it once for each size."""
        thing, side = drawing(name), round(size * self.at.scale, 1)
        look = self.look if PREFIX + name in DRAWINGS else self.page.look
        variant, box = variant % (2 * thing.variants), Box.at((0, 0), side)
        symbol = Symbol((name, look, side, variant), drawing_marks(thing, look, box, variant), box.inset(-side))
        return Stamp(symbol, Transform(1, *self.at.point(center)))

    def standing(self, name: str, room: Box, variant: int = 0) -> Stamp:
        box = stood(name, room)
        return self.drawn(name, box.center, box.longer_side, variant)
