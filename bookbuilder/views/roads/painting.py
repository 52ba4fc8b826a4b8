"""Paints a maze's scene from the ground up: on its page, alone, as a worked example, or on a cover."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import cos, pi, sin
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Transform, along, between, clamped, distance, heading
from bookbuilder.base.lines import cubics_through
from bookbuilder.catalog.colors import BLACK, COLORS, LIGHT, MID, WHITE, Ink, grey, luma
from bookbuilder.catalog.scenes import Color, Scene
from bookbuilder.diagrams.diagram import DiagramOptions, Spot, diagram_of
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.paint.cover.plan import DEEP
from bookbuilder.paint.maze_marks import LayerOptions, layer_tokens, pen_for, token_marks
from bookbuilder.paint.pictures import SMALLEST_PICTURE, VARIANTS, Placed, outline, picture, thing_marks, unlike
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry, has_dead_ends
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import PLAIN
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.scenery.horizon import HORIZONS
from bookbuilder.scenery.paints import PAPER, Look, ink_of, lightened, mixed
from bookbuilder.views import Footing, Painting, Pictured
from bookbuilder.views.roads.first_mazes import FIRST_DEAD_END, first_maze
from bookbuilder.views.roads.land import ONE_ROAD, anywhere_in
from bookbuilder.views.roads.page import VERGE, ScenePage, colors_of, place_in_clearing, scene_page, start_arrow
from bookbuilder.views.roads.placing import RoadLines
from bookbuilder.views.roads.props import placed_things

_OF_ROAD, _BOLDEST = 0.42, 12  # a route through a scene: its share of the road, and points at most
_WORKED_CRAYON, _CARD_CRAYON, _LANDSCAPE_CRAYON = 0.22, 0.4, 0.26  # of the road's width
_LANDSCAPE_EDGE = 1.4  # times the usual weight
_BENDS_ONLY = 0.1  # the level of a worked example with no dead end
_WAY_DOTS = 160  # the points that stand for all of a maze's roads
_HEAVIEST_FRAME = 2  # points, for the frame's line
_RING, _RING_WEIGHT = 0.945, 0.15  # in radii of a token's pad
_LIGHTEST = 0.12  # in black ink a road is tinted, so that no gap is taken for one
_PALE_ROAD, _MARKING = 226, 200  # in luma: a paler road has markings darker than itself, but no darker than this
_QUIET = 234  # the least luma of the ground under an answer
_PATCHES, _LOBES = 7, 7  # of lighter ground on a page; of each patch
# Millimeters of a Letter page.
_ROUNDING, _FRAME = 6, 0.6  # the radius of the frame's corners, and the weight of its line
_BEHIND_LAND = 3  # of the horizon's band, where it is only ground
_SUN, _SKY_MARGIN = 20, (3, 1.2)  # the usual size of a thing in the sky; at its sides and its top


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
        found.append(Placed(thing, anywhere_in(room, dice), size, dice.choice((-1, 1)), dice.below(VARIANTS)))
    return [one for one in found if one.size > 0.8 * SMALLEST_PICTURE]


def _horizon(page: ScenePage, band: Box, dice: Dice) -> list[Mark]:
    """The horizon and the sky. Horizons take turns out of step with the palettes, so that each comes with each."""
    scene, mm = page.scene, page.mm
    horizon = HORIZONS[scene.horizons[(page.turn + page.turn // len(scene.palettes)) % len(scene.horizons)]]
    sky = band.head(horizon.sky_share * band.height).inset(_SKY_MARGIN[0] * mm, 0).less(top=_SKY_MARGIN[1] * mm)
    marks = horizon.marks(page.look, band, dice)
    for placed in _in_sky(page, sky, dice):
        marks += thing_marks(page.design, page.look, placed, Transform())
    return marks


def _ground_marks(page: ScenePage) -> list[Mark]:
    """The ground and the sky, which are to be clipped by the frame."""
    (colors, in_color, quiet), dice = page.look, Dice(page.turn, page.roads.seed)
    marks: list[Mark] = []
    if in_color:
        color = lightened(colors.ground, _QUIET) if quiet else colors.ground
        marks.append(Path(paths.polygon(page.at.box(page.frame).corners), ink_of(color)))
    if in_color and not quiet:
        marks.append(Path(_patches(page.ground, dice), ink_of(colors.light), at=page.at))
    if page.sky:
        marks += _horizon(page, page.at.box(page.frame.head(page.sky)).less(bottom=-_BEHIND_LAND * page.mm), dice)
    return marks


def _road_marks(page: ScenePage) -> list[Mark]:
    roads, at, pen, paving = page.roads, page.at, page.pen, _PAVINGS[page.scene.path]
    colors, road = page.look.colors, roads.width * at.scale
    if page.look.in_color:
        deeper = lightened(mixed(colors.road, paving.hue or colors.dark, 0.5), _MARKING)
        verge, surface = ink_of(colors.light if paving.light_verge else colors.dark), ink_of(colors.road)
        marking = ink_of(PAPER if luma(*colors.road) < _PALE_ROAD else deeper)
    else:
        verge, surface, marking = WHITE, grey(max(_LIGHTEST, page.design.page.printer.lightest_grey + 0.02)), WHITE
    further = pen.weight + VERGE * road

    def dashed(ink: Ink, width: float, *dashes: float) -> Path:
        line = Stroke(ink, max(width, THINNEST), dash=tuple(length * road for length in dashes))
        return Path(roads.middles, stroke=line, at=at, shared=roads.land.box)

    marks = roads.band(at, verge, further * (0.75 if paving.bumps else 1)) if page.look.in_color else []
    if paving.bumps and page.look.in_color:
        marks.append(dashed(verge, road + 2.3 * further, 0.001, paving.bumps))
    marks += roads.band(at, pen.wall, pen.weight) + roads.band(at, surface, 0)
    if paving.marking:
        bare = Path(roads.fillets, stroke=Stroke(surface, 0.9 * road), at=at, shared=roads.land.box)  # a fork has none
        marks += (dashed(marking, paving.marking * road, *paving.dashes), bare, Path(roads.clearings, surface, at=at))
    return marks + roads.crossings(at, pen, surface)


def _end_marks(page: ScenePage) -> list[Mark]:
    roads, at, (_, in_color, quiet) = page.roads, page.at, page.look
    ink = LIGHT if quiet else COLORS["red"] if in_color else BLACK
    land = roads.land
    dot, star = paths.circle(land.start, 0.45 * land.clearing), paths.star(land.finish, 0.75 * land.clearing)
    marks: list[Mark] = [] if page.pair else [Path(dot + star, ink, at=at)]
    for is_goal, what in enumerate(page.pair[:2] if page.pair else ()):
        box, facing = place_in_clearing(roads, what, bool(is_goal))
        marks += picture(page.design, what, at.box(box), facing=facing, quiet=quiet)
    return marks if quiet else [*marks, Path(paths.polygon(start_arrow(roads)), ink, Stroke(ink, 1), at)]


def _discs(page: ScenePage, spots: Iterable[Spot]) -> Iterator[Path]:
    """White discs for tokens to stand out on. In black ink the ground is white too, so a picture's has a ring."""
    for spot in spots:
        if page.look.in_color and spot.role.signs:
            yield Path(paths.circle(spot.center, spot.room), WHITE, at=page.at)
        elif spot.role.pictures:
            ring = Stroke(BLACK, max(_RING_WEIGHT * spot.room * page.at.scale, THINNEST))
            yield Path(paths.circle(spot.center, _RING * spot.room), WHITE, ring, page.at)


def _land_marks(page: ScenePage, entry: Entry, with_ground: bool = True) -> list[Mark]:
    """All of a scene but its ends and tokens. Without its ground, it has no line round it either."""
    frame, answer = paths.rounded(page.at.box(page.frame), _ROUNDING * page.mm), page.look.quiet
    marks = page.roads.marks(page.at, page.pen, False) if answer else _road_marks(page)
    if with_ground:
        rim = Stroke(page.pen.wall, clamped(_FRAME * page.mm, THINNEST, _HEAVIEST_FRAME))
        marks = [Group(_ground_marks(page) + marks, clip=frame), Path(frame, stroke=rim)]
    for placed in placed_things(page):
        marks += thing_marks(page.design, page.look, placed, page.at)
    return marks if answer else [*marks, *_discs(page, entry.diagram.tokens.spots)]


def _scene_marks(page: ScenePage, entry: Entry) -> list[Mark]:
    answer = page.look.quiet
    pen = page.pen if answer else page.pen._replace(wall=BLACK)  # text is in black ink alone
    return _land_marks(page, entry) + _end_marks(page) + token_marks(page.design, entry, page.at, pen, answer)


def _layers(design: Design, slot: Slot, options: LayerOptions, _sheet: Box) -> tuple[list[Mark], list[Mark]]:
    """The puzzle, and the same picture with its answer. The book's own answer is cropped, and has other landmarks."""
    entry, page = slot.entry, scene_page(design, slot.entry, slot.frame)
    pen, ends = page.pen._replace(wall=BLACK), _end_marks(page) if options.markers else []
    place, tokens = _land_marks(page, entry, options.ground), layer_tokens(design, slot, pen)
    # Not the chapter's own color, which may be the ground's.
    ink = entry.order.style.route_color or (COLORS["red"] if design.inks.in_color else BLACK)
    fine = pen_for(design, entry, slot.fitted.at.scale, answer=True).route_weight
    bold = min(_OF_ROAD * page.roads.width * page.at.scale, _BOLDEST)
    solving = pen._replace(route=ink, route_weight=fine if tokens else bold)
    route = page.roads.answer(page.at, solving)
    return place + ends + tokens, place + route + ends + layer_tokens(design, slot, solving)


def _worked_example(design: Design, entries: Sequence[Entry], room: Box) -> list[Mark]:
    """A solved first maze with the pictures of the book's maze 1. Nothing, unless that is a first maze too."""
    if entries[0].puzzle.mesh.grid != ONE_ROAD:
        return []
    level = FIRST_DEAD_END if has_dead_ends(entries) else _BENDS_ONLY
    recipe = Recipe("how", proportions="square", target=level)
    puzzle = replace(first_maze(recipe, Dice(recipe.key, 0), 0), view=entries[0].puzzle.view)
    shown = entries[0]._replace(puzzle=puzzle, diagram=diagram_of(puzzle, solution(puzzle), DiagramOptions()))
    frame = Transform.fitting(shown.diagram.bounds, room).box(shown.diagram.bounds)
    page = scene_page(design, shown, frame)
    crayon = Stroke(COLORS["blue"] if design.inks.in_color else MID, _WORKED_CRAYON * page.roads.width * page.at.scale)
    return [*_scene_marks(page, shown), Path(page.roads.route, stroke=crayon, at=page.at), *_end_marks(page)]


def _crayon(page: ScenePage, ink: Ink | None, share: float) -> list[Mark]:
    weight = share * page.roads.width * page.at.scale
    return page.roads.answer(page.at, page.pen._replace(route=ink, route_weight=weight))


def _miniature(design: Design, entry: Entry, frame: Box, crayon: Ink | None) -> list[Mark]:
    page = scene_page(design, entry, frame)
    return _scene_marks(page, entry) + _crayon(page, crayon, _CARD_CRAYON)


def _footing(entry: Entry) -> Footing:
    roads, way = entry.diagram.linework, [entry.puzzle.mesh.centers[cell] for cell in solution(entry.puzzle)]
    assert isinstance(roads, RoadLines)
    steps = [between(a, b, n / 3) for a, b in pairwise(way) for n in range(3)] + [p for p, _ in roads.mouths]
    outside = [p for p in steps if min(distance(p, end) for end in roads.land.clearings) > roads.land.clearing]
    clear = [along(p, heading(n / 4), length=0.45 * roads.width) for p in outside for n in range(4)]
    dots = [p for run in roads.runs for p in run]
    return Footing(list(roads.land.clearings), clear, dots[:: 1 + len(dots) // _WAY_DOTS])


def _in_landscape(design: Design, entry: Entry, scene: Scene, look: Look, at: Transform) -> list[Mark]:
    moved = entry._replace(order=entry.order._replace(scene=scene))
    page = scene_page(design, moved, at.box(entry.diagram.bounds).inset(-1))
    edge, paper = ink_of(look.colors.edge), ink_of(look.colors.road)
    pen = page.pen._replace(wall=edge, weight=_LANDSCAPE_EDGE * page.pen.weight, paper=paper)
    page = page._replace(look=look, pen=pen)
    marks = _road_marks(page) + _crayon(page, COLORS["red"] if entry.puzzle.kind == PLAIN else None, _LANDSCAPE_CRAYON)
    marks += (mark for placed in placed_things(page) for mark in thing_marks(design, look, placed, page.at))
    return marks + token_marks(design, entry._replace(is_example=True), page.at, page.pen._replace(wall=DEEP), False)


PAINTING = Painting(
    marks=lambda design, slot: _scene_marks(scene_page(design, slot.entry, slot.frame, slot.answer), slot.entry),
    layers=_layers,
    worked_example=_worked_example,
    pictured=Pictured(_miniature, _footing, _in_landscape, lambda design, entry: colors_of(design, entry).ground),
    seconds=0.02,
)
