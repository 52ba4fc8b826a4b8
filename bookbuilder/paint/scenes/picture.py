"""One maze's scene, from the ground up."""

from math import cos, pi, sin

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import MM, Box, Transform, clamped
from bookbuilder.base.splines import cubics_through
from bookbuilder.catalog.colors import BLACK, COLORS, LIGHT, WHITE, from_rgb, grey, luma
from bookbuilder.catalog.palettes import PAPER, lightened, mixed, on_ground
from bookbuilder.catalog.press import color_of
from bookbuilder.catalog.scenes import Scene, Thing
from bookbuilder.figures.lanes import Lanes
from bookbuilder.figures.pen import THINNEST, Pen
from bookbuilder.figures.scenery import HORIZONS
from bookbuilder.figures.scenery.look import Look
from bookbuilder.figures.staging import Stage, stage
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.paint.scenes.ends import end_marks
from bookbuilder.paint.scenes.placing import Placer, in_sky
from bookbuilder.paint.scenes.roadways import VERGE, RoadInks, road_marks
from bookbuilder.paint.scenes.things import Placed, thing_marks
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.slots import Slot

_EDGE, _EDGE_BY_ROAD = 0.3, 0.05  # millimeters of a Letter page, and road widths: together a road's edge
_ROUNDING, _FRAME, _SUN = 6, 0.6, 20  # millimeters likewise
_SMALLEST_PICTURE = 6 * MM
_HEAVIEST = 0.2  # of a road's width: any more, and the edges of two roads would meet
_SPARSER_IN_BLACK = 1.55  # marks on the ground are then as dark as the roads' edges
_PALE_ROAD, _MARKING = 226, 200  # in luma: a paler road has markings darker than itself, but no darker than this
_PATCHES = 7
_BEHIND_LAND = 3  # millimeters of the horizon's band, where it is only ground
_LIGHTEST = 0.12  # in black ink a road is tinted, so that no gap is taken for one
_QUIET = 234  # the least luma of the ground under an answer


def _look(design: Design, entry: Entry, scene: Scene, pen: Pen, quiet: bool) -> Look:
    colors = scene.palettes[(entry.number + design.flavor) % len(scene.palettes)]
    if pen.own_fill:
        red, green, blue = color_of(pen.own_fill)
        colors = on_ground(colors, (red, green, blue))
    return Look(colors, design.inks.in_color, quiet)


def _road_inks(design: Design, look: Look) -> RoadInks:
    if not look.in_color:
        return RoadInks(WHITE, WHITE, grey(max(_LIGHTEST, design.page.printer.lightest_grey + 0.02)), WHITE)
    colors = look.colors
    marking = PAPER if luma(*colors.road) < _PALE_ROAD else lightened(mixed(colors.road, colors.dark, 0.5), _MARKING)
    return RoadInks(
        *(from_rgb(*color, light_greys=True) for color in (colors.dark, colors.light, colors.road, marking))
    )


def _patches(ground: Box, dice: Dice) -> paths.PathData:
    """Broad, soft shapes that keep the ground from being flat."""
    blobs = []
    for tile in dice.shuffled(ground.tiles(3, 4, 0))[:_PATCHES]:
        (x, y), size = tile.center, tile.width * (0.4 + 0.25 * dice.random())
        radii = [size * (0.7 + 0.5 * dice.random()) for _ in range(7)]
        angles = ((2 * pi * n / len(radii), radii[n % len(radii)]) for n in range(-2, len(radii) + 3))
        rim = cubics_through([(x + radius * cos(angle), y + 0.6 * radius * sin(angle)) for angle, radius in angles])
        blobs.append(paths.cubics([rim[2:-2]], "h"))
    return paths.combined(blobs)


def _unlike(things: tuple[Thing, ...], taken: set[object]) -> list[Thing]:
    """A second rabbit would be taken for the hero. A user's own list is never left empty."""
    return [thing for thing in things if not thing.picture or thing.picture not in taken]


def arranged(
    entry: Entry, scene: Scene, lanes: Lanes, where: Stage, scale: float, edge: float, look: Look
) -> list[Placed]:
    """All that stands in the scene. An answer has only the landmarks, in the same places."""
    dice = Dice(str(lanes.middles.numbers[:8]))
    placer = Placer(lanes, where.ground, edge, _SMALLEST_PICTURE / scale, dice)
    taken: set[object] = set(entry.pair[:2] if entry.pair else ())
    placed = placer.landmarks(_unlike(scene.landmarks, taken))
    if look.quiet:
        return placed
    taken.update(one.thing.picture for one in placed)
    placed += placer.blockers(_unlike(scene.blockers, taken), Thing(None, "rock"))
    taken.update(one.thing.picture for one in placed)
    placed += placer.props(_unlike(scene.props, taken))
    return placed + placer.texture(scene.texture, VERGE * lanes.width, 1 if look.in_color else _SPARSER_IN_BLACK)


def _edge(lanes: Lanes) -> float:
    return _EDGE * lanes.land.millimeter + _EDGE_BY_ROAD * lanes.width


def _horizon(design: Design, entry: Entry, scene: Scene, look: Look, band: Box, mm: float) -> list[Mark]:
    """Lengths are points."""
    horizon = HORIZONS[scene.horizons[(entry.number + design.flavor // 7) % len(scene.horizons)]]
    dice = Dice(design.flavor, entry.number)
    sky = band.head(horizon.sky_share * band.height).inset(_ROUNDING * mm / 2, 0).less(top=1.2 * mm)
    things = in_sky(
        _unlike(scene.sky, set(entry.pair[:2] if entry.pair else ())), sky, _SUN * mm, 0.8 * _SMALLEST_PICTURE, dice
    )
    return horizon.marks(look, band, dice) + [
        mark for one in things for mark in thing_marks(design, look, one, Transform())
    ]


def scene_marks(design: Design, slot: Slot, pen: Pen) -> list[Mark]:
    entry, at, lanes, scene = slot.entry, slot.fitted.at, slot.entry.figure.drawing, slot.entry.scene
    assert scene and isinstance(lanes, Lanes)
    look, mm = _look(design, entry, scene, pen, slot.answer), lanes.land.millimeter * at.scale
    where = stage(lanes.land.box, at.inverse.box(slot.frame.inset(1)), slot.answer)
    frame = paths.rounded(at.box(where.frame), _ROUNDING * mm)
    under, edge = list[Mark](), _edge(lanes)
    if look.in_color:
        ground = lightened(look.colors.ground, _QUIET) if slot.answer else look.colors.ground
        under.append(Path(frame, from_rgb(*ground, light_greys=True)))
    if slot.answer:
        roads = lanes.marks(at, pen, False)
    else:
        wall = pen.own_wall or (from_rgb(*look.colors.edge) if look.in_color else BLACK)
        weight = design.book.style_of(entry.chapter).wall_weight or _edge(lanes) * at.scale
        pen = pen._replace(
            wall=wall, weight=clamped(weight, THINNEST, max(_HEAVIEST * lanes.width * at.scale, THINNEST))
        )
        edge = pen.weight / at.scale
        roads = road_marks(lanes, scene.path, at, pen, _road_inks(design, look))
        if look.in_color:
            under.append(
                Path(_patches(where.ground, Dice(entry.number)), from_rgb(*look.colors.light, light_greys=True), at=at)
            )
        if where.sky:
            under += _horizon(design, entry, scene, look, at.box(where.sky).less(bottom=-_BEHIND_LAND * mm), mm)
    marks: list[Mark] = [
        Group(under + roads, clip=frame),
        Path(frame, stroke=Stroke(pen.wall, clamped(_FRAME * mm, THINNEST, 2))),
    ]
    for placed in arranged(entry, scene, lanes, where, at.scale, edge, look):
        marks += thing_marks(design, look, placed, at)
    ink = LIGHT if slot.answer else COLORS["red"] if look.in_color else BLACK
    return marks + end_marks(design, lanes, entry.pair, at, ink, slot.answer)
