"""One scene on its page: the frame, scale and inks that `painting.py` paints with, and `props.py` finds places in."""

from typing import NamedTuple

from bookbuilder.art.profiles import color_of
from bookbuilder.base.geometry import Box, Transform, clamped
from bookbuilder.catalog.colors import BLACK, from_rgb
from bookbuilder.catalog.scenes import Colors, Scene
from bookbuilder.config.keys.assets import Pair
from bookbuilder.diagrams.style import THINNEST, Pen
from bookbuilder.paint.maze_marks import pen_for
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.scenery.paints import Look, on_ground
from bookbuilder.views.roads.land import ONE_ROAD
from bookbuilder.views.roads.placing import LOWEST_SKY, RIM, RoadLines, fit_scene, scene_of

_HEAVIEST = 0.2  # of a road's width: with heavier edges, two roads would meet
VERGE = 0.17  # in road widths, on each side


class ScenePage(NamedTuple):
    design: Design
    scene: Scene
    pair: Pair | None
    roles: frozenset[str]  # of its tokens
    roads: RoadLines
    frame: Box  # in the mesh's units
    sky: float  # its height in those units, with the horizon
    at: Transform
    look: Look
    pen: Pen
    turn: int  # one more for each page of this scene, from a start that the seed gives
    calm: float  # from 1 at the first level, whose pages have fewer and larger things, to 0 from level 1 up

    @property
    def ground(self) -> Box:
        return self.frame.less(top=self.sky)

    @property
    def mm(self) -> float:
        """The points that a millimeter of a Letter page has shrunk or grown to."""
        return self.roads.land.millimeter * self.at.scale


def _turn(design: Design, entry: Entry) -> int:
    return design.flavor + entry.chapter + entry.order.scene_turn


def colors_of(design: Design, entry: Entry) -> Colors:
    """The palette whose turn it is, on the style's own ground if it has one."""
    palettes = scene_of(entry).palettes
    colors = palettes[_turn(design, entry) % len(palettes)]
    if fill := entry.order.style.fill_color:
        red, green, blue = color_of(fill)
        return on_ground(colors, (red, green, blue))
    return colors


def scene_page(design: Design, entry: Entry, frame: Box, answer: bool = False) -> ScenePage:
    roads, scene = entry.diagram.linework, scene_of(entry)
    assert isinstance(roads, RoadLines)
    at = fit_scene(entry.diagram, frame, bool(scene.horizons) and not answer).at
    pen = pen_for(design, entry, at.scale, answer)
    turn, colors = _turn(design, entry), colors_of(design, entry)
    if not answer:
        weight = entry.order.style.wall_weight or roads.edge * at.scale
        pen = pen._replace(
            wall=pen.own_wall or (from_rgb(*colors.edge) if design.inks.in_color else BLACK),
            weight=clamped(weight, THINNEST, max(_HEAVIEST * roads.width * at.scale, THINNEST)),
        )
    land = roads.land.box
    shown = land if answer else at.inverse.box(frame.inset(RIM))  # an answer shows only the land
    sky = (shown.top - land.top) - (land.bottom - shown.bottom)
    sky, look = sky if sky >= LOWEST_SKY * land.width / 2 else 0, Look(colors, design.inks.in_color, answer)
    roles = frozenset(token.role for token in entry.puzzle.tokens)
    calm = max(1 - entry.puzzle.rating, 0) if entry.puzzle.mesh.grid == ONE_ROAD else 0
    return ScenePage(design, scene, entry.pair, roles, roads, shown, sky, at, look, pen, turn, calm)
