"""One scene on its page, before it is painted: its frame, scale and inks, and where its hero, goal and arrow stand."""

from typing import NamedTuple

from bookbuilder.art.profiles import color_of
from bookbuilder.base.geometry import Box, Point, Transform, along, clamped, direction, distance, is_in_convex
from bookbuilder.catalog.colors import BLACK, from_rgb
from bookbuilder.catalog.scenes import Colors, Scene
from bookbuilder.config.keys.assets import Pair, Picture
from bookbuilder.diagrams.style import THINNEST, Pen
from bookbuilder.paint.maze_marks import pen_for
from bookbuilder.paint.pictures import hull
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.scenery.paints import Look, on_ground
from bookbuilder.views.roads.land import ONE_ROAD, bulge
from bookbuilder.views.roads.placing import LOWEST_SKY, RIM, RoadLines, fit_scene, scene_of

_HEAVIEST = 0.2  # of a road's width: with heavier edges, two roads would meet
VERGE = 0.17  # in road widths, on each side
# In the clearings. Lengths are millimeters of a Letter page.
_LARGEST, _FROM_RIM, _FROM_ARROW = 46, 0.9, 1.3  # a picture in a clearing, and the gaps that it keeps
_SHIFTS = (0, 1.5, -1.5, 3, -3)  # from the middle of the clearing, where that picture is tried
_ARROW, _ARROW_BY_ROAD = 7.5, 0.42  # its length; the second in road widths
_UPRIGHT = 0.25  # a cosine: by a road that leaves so steeply, each end looks toward the other


class ScenePage(NamedTuple):
    design: Design
    scene: Scene
    pair: Pair | None
    roles: frozenset[str]  # of its tokens
    roads: RoadLines
    frame: Box  # in the mesh's units
    sky: float  # the height of sky and horizon, in those units
    at: Transform  # from those units to the page
    look: Look  # for the scenery; it is `quiet` in an answer
    pen: Pen  # for the roads and tokens
    turn: int  # one more for each page of this scene, from a start that the seed gives
    calm: float  # from 1 at the first level, whose pages have fewer and larger things, to 0 from level 1 up

    @property
    def ground(self) -> Box:
        return self.frame.less(top=self.sky)

    @property
    def mm(self) -> float:
        """The size in points, on this page, of what is a millimeter on a Letter page."""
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


def start_arrow(roads: RoadLines) -> list[Point]:
    """The arrow in the first clearing's mouth. Where the road is narrow, it stands back to where that is wide."""
    (mouth, way), mm = roads.mouths[0], roads.land.millimeter
    length = _ARROW * mm + _ARROW_BY_ROAD * roads.width
    tip, aside = along(mouth, way, 0.4 * roads.width - 2.2 * mm), (-way[1], way[0])
    half = [(0.55, 0.37), (0.55, 0.16), (1, 0.16)]
    corners = [(0, 0), *half, *((back, -out) for back, out in reversed(half))]
    return [along(along(tip, way, -back * length), aside, out * length) for back, out in corners]


def place_in_clearing(roads: RoadLines, what: Picture, is_goal: bool) -> tuple[Box, int]:
    """The largest square for a picture in its clearing, and the way that it faces to look along the road."""
    land, mm, mouth = roads.land, roads.land.millimeter, roads.mouths[is_goal]
    x, y = land.clearings[is_goal]
    toward = mouth.way[0] if abs(mouth.way[0]) > _UPRIGHT else land.clearings[not is_goal][0] - x
    corners = hull(what, facing := 1 if toward > 0 else -1)
    tail = [] if is_goal else [along(p, mouth.way, -_FROM_ARROW * mm) for p in start_arrow(roads)[1:]]

    def fits(center: Point, size: float) -> bool:
        placed = list(map(Transform(size, *center).point, corners))
        room = (land.clearing * bulge(direction((x, y), p)) - distance((x, y), p) for p in placed)
        return min(room) > _FROM_RIM * mm and not any(is_in_convex(p, placed) for p in tail)

    centers = sorted(((x + a * mm, y + b * mm) for a in _SHIFTS for b in _SHIFTS), key=lambda p: distance(p, (x, y)))
    sizes = (size * mm for size in range(_LARGEST, 0, -1))
    return next(Box.at(center, size) for size in sizes for center in centers if fits(center, size)), facing
