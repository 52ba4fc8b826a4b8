"""One scene on its page: its frame, scale and inks, and the marks of its ground, its roads and its two ends."""

from collections import Counter
from math import cos, pi, sin
from typing import NamedTuple

from bookbuilder.art.profiles import color_of
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, Transform, along, clamped, direction, distance, is_in_convex
from bookbuilder.base.lines import cubics_through
from bookbuilder.catalog.colors import BLACK, COLORS, LIGHT, WHITE, Ink, from_rgb, grey, luma
from bookbuilder.catalog.scenes import Color, Colors, Scene
from bookbuilder.config.keys.assets import Pair, Picture
from bookbuilder.diagrams.style import THINNEST, Pen
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.maze.pens import pen_for
from bookbuilder.paint.pictures import SMALLEST_PICTURE, VARIANTS, Placed, hull, outline, picture, thing_marks, unlike
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.scenery.horizon import HORIZONS
from bookbuilder.scenery.paints import PAPER, Look, ink_of, lightened, mixed, on_ground
from bookbuilder.views.roads.first_mazes import ROAD
from bookbuilder.views.roads.land import bulge
from bookbuilder.views.roads.lanes import Lanes
from bookbuilder.views.roads.placing import LOWEST_SKY, RIM, fit_scene, scene_of

_HEAVIEST = 0.2  # of a road's width: with heavier edges, two roads would meet
VERGE = 0.17  # in road widths, on each side
_LIGHTEST = 0.12  # in black ink a road is tinted, so that no gap is taken for one
_PALE_ROAD, _MARKING = 226, 200  # in luma: a paler road has markings darker than itself, but no darker than this
_QUIET = 234  # the least luma of the ground under an answer
_PATCHES, _LOBES = 7, 7
# Millimeters of a Letter page.
_BEHIND_LAND = 3  # of the horizon's band, where it is only ground
_SUN, _SKY_MARGIN = 20, (3, 1.2)
_LARGEST, _FROM_RIM, _FROM_ARROW = 46, 0.9, 1.3
_SHIFTS = (0, 1.5, -1.5, 3, -3)
_ARROW, _ARROW_BY_ROAD = 7.5, 0.42  # its length; the second in road widths
_UPRIGHT = 0.25  # a cosine: by a road that leaves so steeply, each end looks toward the other


class ScenePage(NamedTuple):
    design: Design
    scene: Scene
    pair: Pair | None
    roles: frozenset[str]  # of its tokens
    lanes: Lanes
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
        return self.lanes.land.millimeter * self.at.scale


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
    lanes, scene = entry.diagram.linework, scene_of(entry)
    assert isinstance(lanes, Lanes)
    at = fit_scene(entry.diagram, frame, bool(scene.horizons) and not answer).at
    pen = pen_for(design, entry, at.scale, answer)
    turn, colors = _turn(design, entry), colors_of(design, entry)
    if not answer:
        weight = entry.order.style.wall_weight or lanes.edge * at.scale
        pen = pen._replace(
            wall=pen.own_wall or (from_rgb(*colors.edge) if design.inks.in_color else BLACK),
            weight=clamped(weight, THINNEST, max(_HEAVIEST * lanes.width * at.scale, THINNEST)),
        )
    land = lanes.land.box
    shown = land if answer else at.inverse.box(frame.inset(RIM))  # an answer shows only the land
    sky = (shown.top - land.top) - (land.bottom - shown.bottom)
    sky, look = sky if sky >= LOWEST_SKY * land.width / 2 else 0, Look(colors, design.inks.in_color, answer)
    roles = frozenset(token.role for token in entry.puzzle.tokens)
    calm = max(1 - entry.puzzle.rating, 0) if entry.puzzle.mesh.grid == ROAD else 0
    return ScenePage(design, scene, entry.pair, roles, lanes, shown, sky, at, look, pen, turn, calm)


def _patches(ground: Box, dice: Dice) -> paths.PathData:
    """Broad, soft shapes that keep the ground from being flat."""
    blobs = []
    for tile in dice.shuffled(ground.band(0.1, 1).tiles(3, 4, 0))[:_PATCHES]:
        radii = [0.6 + 0.55 * dice.random() for _ in range(_LOBES)]
        spokes = ((2 * pi * n / _LOBES, radii[n % _LOBES]) for n in range(-2, _LOBES + 3))
        (x, y), across, up = tile.center, 0.6 * tile.width, 0.55 * tile.height
        rim = cubics_through([(x + across * long * cos(angle), y + up * long * sin(angle)) for angle, long in spokes])
        blobs.append(paths.cubics([rim[2:-2]], "h"))
    return paths.combined(blobs)


def _in_sky(page: ScenePage, sky: Box, dice: Dice) -> list[Placed]:
    """A thing in each stretch of the sky, or none. Only what is listed twice comes again: there is one sun."""
    things, unit = unlike(page.scene.sky, page.pair or ()), min(0.9 * sky.height, _SUN * page.mm)
    stretches = sky.tiles(max(1, round(sky.width / max(2.6 * unit, 1.6 * _SUN * page.mm))), 1, 0)
    kinds, listed = dice.shuffled(things), Counter(thing[:2] for thing in things)
    kinds += [thing for thing in kinds if listed[thing[:2]] > 1] * len(stretches)
    found = []
    for stretch, thing in zip(dice.shuffled(stretches), kinds):
        bounds = Box.around(outline(thing))
        size = min(unit * thing.size, 0.9 * Transform.fitting(bounds, stretch).scale)
        room = stretch.inset(size * bounds.width / 2, size * bounds.height / 2)
        center = room.left + dice.random() * room.width, room.bottom + dice.random() * room.height
        found.append(Placed(thing, center, size, dice.choice((-1, 1)), dice.below(VARIANTS)))
    return [one for one in found if one.size > 0.8 * SMALLEST_PICTURE]


def _horizon(page: ScenePage, band: Box, dice: Dice) -> list[Mark]:
    """The horizon and the sky. Its turn slips against that of the palettes, so that each comes with each."""
    scene, mm = page.scene, page.mm
    horizon = HORIZONS[scene.horizons[(page.turn + page.turn // len(scene.palettes)) % len(scene.horizons)]]
    sky = band.head(horizon.sky_share * band.height).inset(_SKY_MARGIN[0] * mm, 0).less(top=_SKY_MARGIN[1] * mm)
    marks = horizon.marks(page.look, band, dice)
    for placed in _in_sky(page, sky, dice):
        marks += thing_marks(page.design, page.look, placed, Transform())
    return marks


def ground_marks(page: ScenePage) -> list[Mark]:
    """The ground and the sky, which are to be clipped by the frame."""
    (colors, in_color, quiet), dice = page.look, Dice(page.turn, page.lanes.seed)
    marks: list[Mark] = []
    if in_color:
        color = lightened(colors.ground, _QUIET) if quiet else colors.ground
        marks.append(Path(paths.polygon(page.at.box(page.frame).corners), ink_of(color)))
    if in_color and not quiet:
        marks.append(Path(_patches(page.ground, dice), ink_of(colors.light), at=page.at))
    if page.sky:
        marks += _horizon(page, page.at.box(page.frame.head(page.sky)).less(bottom=-_BEHIND_LAND * page.mm), dice)
    return marks


class _Paving(NamedTuple):
    """How one of the scenes' sorts of road looks. Lengths are road widths."""

    light_verge: bool
    bumps: float = 0  # how far apart the stones are that its verge is made of
    marking: float = 0  # its weight
    dashes: tuple[float, ...] = ()
    hue: Color | None = None  # of the marking, if not the ground's


_PAVINGS = {
    "lane": _Paving(False),
    "stream": _Paving(True, marking=0.1, dashes=(0.9, 0.2, 0.001, 0.2, 0.001, 1.3), hue=(90, 180, 230)),
    "tunnel": _Paving(False, bumps=0.72),
    "street": _Paving(True, marking=0.09, dashes=(0.55, 0.6)),
    "star-trail": _Paving(True, marking=0.17, dashes=(0.001, 0.85), hue=(255, 200, 40)),
}


def road_marks(page: ScenePage) -> list[Mark]:
    lanes, at, pen, paving = page.lanes, page.at, page.pen, _PAVINGS[page.scene.path]
    colors, road = page.look.colors, lanes.width * at.scale
    if page.look.in_color:
        deeper = lightened(mixed(colors.road, paving.hue or colors.dark, 0.5), _MARKING)
        verge, surface = ink_of(colors.light if paving.light_verge else colors.dark), ink_of(colors.road)
        marking = ink_of(PAPER if luma(*colors.road) < _PALE_ROAD else deeper)
    else:
        verge, surface, marking = WHITE, grey(max(_LIGHTEST, page.design.page.printer.lightest_grey + 0.02)), WHITE
    further = pen.weight + VERGE * road

    def dashed(ink: Ink, width: float, *dashes: float) -> Path:
        line = Stroke(ink, max(width, THINNEST), dash=tuple(length * road for length in dashes))
        return Path(lanes.middles, stroke=line, at=at, shared=lanes.land.box)

    marks = lanes.band(at, verge, further * (0.75 if paving.bumps else 1)) if page.look.in_color else []
    if paving.bumps and page.look.in_color:
        marks.append(dashed(verge, road + 2.3 * further, 0.001, paving.bumps))
    marks += lanes.band(at, pen.wall, pen.weight) + lanes.band(at, surface, 0)
    if paving.marking:
        bare = Path(lanes.fillets, stroke=Stroke(surface, 0.9 * road), at=at, shared=lanes.land.box)  # a fork has none
        marks += (dashed(marking, paving.marking * road, *paving.dashes), bare, Path(lanes.clearings, surface, at=at))
    return marks + lanes.crossings(at, pen, surface)


def _arrow(lanes: Lanes) -> list[Point]:
    """The arrow in the first clearing's mouth. Where the road is narrow, it stands back to where that is wide."""
    (mouth, way), mm = lanes.mouths[0], lanes.land.millimeter
    length = _ARROW * mm + _ARROW_BY_ROAD * lanes.width
    tip, aside = along(mouth, way, 0.4 * lanes.width - 2.2 * mm), (-way[1], way[0])
    half = [(0.55, 0.37), (0.55, 0.16), (1, 0.16)]
    corners = [(0, 0), *half, *((back, -out) for back, out in reversed(half))]
    return [along(along(tip, way, -back * length), aside, out * length) for back, out in corners]


def place_in_clearing(lanes: Lanes, what: Picture, is_goal: bool) -> tuple[Box, int]:
    """The largest square for a picture in its clearing, and the way that it faces to look along the road."""
    land, mm, mouth = lanes.land, lanes.land.millimeter, lanes.mouths[is_goal]
    x, y = land.clearings[is_goal]
    toward = mouth.way[0] if abs(mouth.way[0]) > _UPRIGHT else land.clearings[not is_goal][0] - x
    corners = hull(what, facing := 1 if toward > 0 else -1)
    tail = [] if is_goal else [along(p, mouth.way, -_FROM_ARROW * mm) for p in _arrow(lanes)[1:]]

    def fits(center: Point, size: float) -> bool:
        placed = list(map(Transform(size, *center).point, corners))
        room = (land.clearing * bulge(direction((x, y), p)) - distance((x, y), p) for p in placed)
        return min(room) > _FROM_RIM * mm and not any(is_in_convex(p, placed) for p in tail)

    centers = sorted(((x + a * mm, y + b * mm) for a in _SHIFTS for b in _SHIFTS), key=lambda p: distance(p, (x, y)))
    sizes = (size * mm for size in range(_LARGEST, 0, -1))
    return next(Box.at(center, size) for size in sizes for center in centers if fits(center, size)), facing


def end_marks(page: ScenePage) -> list[Mark]:
    lanes, at, (_, in_color, quiet) = page.lanes, page.at, page.look
    ink = LIGHT if quiet else COLORS["red"] if in_color else BLACK
    land = lanes.land
    dot, star = paths.circle(land.start, 0.45 * land.clearing), paths.star(land.finish, 0.75 * land.clearing)
    marks: list[Mark] = [] if page.pair else [Path(dot + star, ink, at=at)]
    for is_goal, what in enumerate(page.pair[:2] if page.pair else ()):
        box, facing = place_in_clearing(lanes, what, bool(is_goal))
        marks += picture(page.design, what, at.box(box), facing=facing, quiet=quiet)
    return marks if quiet else [*marks, Path(paths.polygon(_arrow(lanes)), ink, Stroke(ink, 1), at)]
