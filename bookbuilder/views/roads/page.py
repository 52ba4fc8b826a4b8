"""One scene on its page: its frame, scale and inks, and the marks of its ground, its roads and its two ends."""

from collections import Counter
from math import cos, pi, sin
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, Transform, along, clamped, direction, distance, is_in_convex
from bookbuilder.base.lines import cubics_through
from bookbuilder.catalog.colors import BLACK, COLORS, LIGHT, WHITE, Ink, from_rgb, grey, luma
from bookbuilder.catalog.palettes import PAPER, lightened, mixed, on_ground
from bookbuilder.catalog.press import color_of
from bookbuilder.catalog.scenes import Color, Colors, Scene
from bookbuilder.config.keys.pictures import Pair, Picture
from bookbuilder.diagrams.pen import THINNEST, Pen
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.maze.pens import pen_for
from bookbuilder.paint.pictures import hull, picture
from bookbuilder.paint.things import SMALLEST_PICTURE, VARIANTS, Placed, outline, thing_marks, unlike
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.scenery import HORIZONS
from bookbuilder.scenery.look import Look
from bookbuilder.scenery.paints import ink_of
from bookbuilder.views.roads.first_mazes import ROAD
from bookbuilder.views.roads.land import bulge
from bookbuilder.views.roads.lanes import Lanes
from bookbuilder.views.roads.placing import Stage, fit_scene, scene_of, stage

_HEAVIEST = 0.2  # of a road's width: with heavier edges, two roads would meet


class ScenePage(NamedTuple):
    design: Design
    scene: Scene
    pair: Pair | None
    roles: frozenset[str]  # of its tokens
    lanes: Lanes
    stage: Stage  # in the mesh's units
    at: Transform
    look: Look
    pen: Pen
    turn: int  # one more for each page of this scene, from a start that the seed gives
    calm: float  # from 1 at the first level, whose pages have fewer and larger things, to 0 from level 1 up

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
    where, look = stage(lanes.land.box, at, frame, answer), Look(colors, design.inks.in_color, answer)
    roles = frozenset(token.role for token in entry.puzzle.tokens)
    calm = max(1 - entry.puzzle.rating, 0) if entry.puzzle.mesh.grid == ROAD else 0
    return ScenePage(design, scene, entry.pair, roles, lanes, where, at, look, pen, turn, calm)


_QUIET = 234  # the least luma of the ground under an answer
_PATCHES, _LOBES = 7, 7
# Millimeters of a Letter page.
_BEHIND_LAND = 3  # of the horizon's band, where it is only ground
_SUN, _SKY_MARGIN = 20, (3, 1.2)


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
    """One in each stretch of it, or none. Only what is listed twice comes again: there is one sun, and many clouds."""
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
    """Its turn slips against that of the palettes, so that each comes with each."""
    scene, mm = page.scene, page.mm
    horizon = HORIZONS[scene.horizons[(page.turn + page.turn // len(scene.palettes)) % len(scene.horizons)]]
    sky = band.head(horizon.sky_share * band.height).inset(_SKY_MARGIN[0] * mm, 0).less(top=_SKY_MARGIN[1] * mm)
    marks = horizon.marks(page.look, band, dice)
    for placed in _in_sky(page, sky, dice):
        marks += thing_marks(page.design, page.look, placed, Transform())
    return marks


def ground_marks(page: ScenePage) -> list[Mark]:
    """To be clipped by the frame."""
    (frame, ground, sky), (colors, in_color, quiet), dice = page.stage, page.look, Dice(page.turn, page.lanes.seed)
    marks: list[Mark] = []
    if in_color:
        color = lightened(colors.ground, _QUIET) if quiet else colors.ground
        marks.append(Path(paths.polygon(page.at.box(frame).corners), ink_of(color)))
    if in_color and not quiet:
        marks.append(Path(_patches(ground, dice), ink_of(colors.light), at=page.at))
    if sky:
        marks += _horizon(page, page.at.box(sky).less(bottom=-_BEHIND_LAND * page.mm), dice)
    return marks


VERGE = 0.17  # in road widths, on each side
_LIGHTEST = 0.12  # in black ink a road is tinted, so that no gap is taken for one
_PALE_ROAD, _MARKING = 226, 200  # in luma: a paler road has markings darker than itself, but no darker than this


class _Kind(NamedTuple):
    """Lengths are road widths."""

    light_verge: bool
    bumps: float = 0  # how far apart the stones are that its verge is made of
    marking: float = 0  # its weight
    dashes: tuple[float, ...] = ()
    hue: Color | None = None  # of the marking, if not the ground's


_KINDS = {
    "lane": _Kind(False),
    "stream": _Kind(True, marking=0.1, dashes=(0.9, 0.2, 0.001, 0.2, 0.001, 1.3), hue=(90, 180, 230)),
    "tunnel": _Kind(False, bumps=0.72),
    "street": _Kind(True, marking=0.09, dashes=(0.55, 0.6)),
    "star-trail": _Kind(True, marking=0.17, dashes=(0.001, 0.85), hue=(255, 200, 40)),
}


def _inks(page: ScenePage, kind: _Kind) -> list[Ink]:
    """For the verge, the road and its markings."""
    if not page.look.in_color:
        return [WHITE, grey(max(_LIGHTEST, page.design.page.printer.lightest_grey + 0.02)), WHITE]
    colors = page.look.colors
    deeper = lightened(mixed(colors.road, kind.hue or colors.dark, 0.5), _MARKING)
    marking = PAPER if luma(*colors.road) < _PALE_ROAD else deeper
    verge = colors.light if kind.light_verge else colors.dark
    return [ink_of(verge), ink_of(colors.road), ink_of(marking)]


def road_marks(page: ScenePage) -> list[Mark]:
    lanes, at, pen, kind = page.lanes, page.at, page.pen, _KINDS[page.scene.path]
    (verge, surface, marking), road = _inks(page, kind), lanes.width * at.scale
    further = pen.weight + VERGE * road

    def dashed(ink: Ink, width: float, *dashes: float) -> Path:
        line = Stroke(ink, max(width, THINNEST), dash=tuple(length * road for length in dashes))
        return Path(lanes.middles, stroke=line, at=at, shared=lanes.land.box)

    marks = lanes.band(at, verge, further * (0.75 if kind.bumps else 1)) if page.look.in_color else []
    if kind.bumps and page.look.in_color:
        marks.append(dashed(verge, road + 2.3 * further, 0.001, kind.bumps))
    marks += lanes.band(at, pen.wall, pen.weight) + lanes.band(at, surface, 0)
    if kind.marking:
        bare = Path(lanes.fillets, stroke=Stroke(surface, 0.9 * road), at=at, shared=lanes.land.box)  # a fork has none
        marks += (dashed(marking, kind.marking * road, *kind.dashes), bare, Path(lanes.clearings, surface, at=at))
    return marks + lanes.crossings(at, pen, surface)


# Millimeters of a Letter page.
_LARGEST, _FROM_RIM, _FROM_ARROW = 46, 0.9, 1.3
_SHIFTS = (0, 1.5, -1.5, 3, -3)
_ARROW, _ARROW_BY_ROAD = 7.5, 0.42  # its length; the second in road widths
_UPRIGHT = 0.25  # a cosine: by a road that leaves so steeply, each end looks toward the other


def _arrow(lanes: Lanes) -> list[Point]:
    """In the mouth of the first clearing. Where the road is narrow, it stands back to where the mouth is wide."""
    (mouth, way), mm = lanes.mouths[0], lanes.land.millimeter
    length = _ARROW * mm + _ARROW_BY_ROAD * lanes.width
    tip, aside = along(mouth, way, 0.4 * lanes.width - 2.2 * mm), (-way[1], way[0])
    half = [(0.55, 0.37), (0.55, 0.16), (1, 0.16)]
    corners = [(0, 0), *half, *((back, -out) for back, out in reversed(half))]
    return [along(along(tip, way, -back * length), aside, out * length) for back, out in corners]


def place_in_clearing(lanes: Lanes, what: Picture, is_goal: bool) -> tuple[Box, int]:
    """The largest square for it, and the way that it faces to look along the road."""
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


def _plain(lanes: Lanes, at: Transform, ink: Ink) -> list[Mark]:
    land = lanes.land
    dot, star = paths.circle(land.start, 0.45 * land.clearing), paths.star(land.finish, 0.75 * land.clearing)
    return [Path(dot + star, ink, at=at)]


def end_marks(page: ScenePage) -> list[Mark]:
    lanes, at, (_, in_color, quiet) = page.lanes, page.at, page.look
    ink = LIGHT if quiet else COLORS["red"] if in_color else BLACK
    marks = [] if page.pair else _plain(lanes, at, ink)
    for is_goal, what in enumerate(page.pair[:2] if page.pair else ()):
        box, facing = place_in_clearing(lanes, what, bool(is_goal))
        marks += picture(page.design, what, at.box(box), facing=facing, quiet=quiet)
    return marks if quiet else [*marks, Path(paths.polygon(_arrow(lanes)), ink, Stroke(ink, 1), at)]
