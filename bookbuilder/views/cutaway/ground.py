"""What lies round a cutaway: layers of earth under a horizon, or the land or the sea that a building is on."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from math import ceil, hypot

from bookbuilder.art import paths
from bookbuilder.art.drawings.outlines import land_under, scalloped, smooth
from bookbuilder.art.paths import PathData, boxes, fine
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point
from bookbuilder.catalog.scenes import Thing
from bookbuilder.marks.marks import Mark, Path
from bookbuilder.paint.pictures import VARIANTS, Placed, thing_marks, unlike
from bookbuilder.scenery.paints import is_night
from bookbuilder.views.cutaway.page import CutawayPage, full_name
from bookbuilder.views.cutaway.scenery import FROM_FRAME, TURF, Surface, standing_things
from bookbuilder.views.cutaway.shells import THICK, ornaments
from bookbuilder.views.scenic.ground import horizon_marks, margin_marks
from bookbuilder.views.scenic.land import anywhere_in
from bookbuilder.views.scenic.lattice import SiteBlock
from bookbuilder.views.scenic.page import FRAME_CORNER, ScenePage

_SKY, _HORIZON = 44, 62  # the heights of the band for things in the sky; and of a horizon behind a building
_SUN, _WAVE, _STARS, _FISH = 17, 13, 22, 13  # sizes; and how far apart the stars are
_SMALL_FISH = (0.7 * _FISH, 0.5 * _FISH)
_BURIED = (26, 22, 19, 19, 16, 16, *[13] * 5, *[10] * 8, *[8] * 6)  # sizes, the largest first
_PEBBLES = (4, 3, 3, 2.2) * 12
_THROWS, _APART = 45, 0.8  # tries at a place for each thing; the gap round it
_FOLD, _FOLDS_APART, _DASHES = 6, (28, 44), (1.6, 2.2)  # of the line between two layers, which is dashed in line art
_NOSE, _ROOF = 1.6, 0.6  # about how high each stands on a ledge, in its widths
_BEDROCK = (2.6, 7)  # how far it reaches round the outline, and how far from a corner it bends
_WATERLINE = 0.42  # of a ship's height
_ROOTS, _ROOT = 9, (9, 24)  # how many; their lengths
_CLOUDS = (Thing(None, "cloud", 1.3), Thing(None, "cloud"))  # for a ground that has no sky of its own
_WEEDS = ("seaweed", "starfish", "sponges", "seaweed", "scallop", "rock")


def _place(size: float, room: Box, taken: list[Box], dice: Dice) -> Point | None:
    """A place in the room for a thing of that size, if one is found. It is then taken too."""
    for _ in range(_THROWS * (size < room.height)):
        box = Box.at(anywhere_in(room.inset(size / 2), dice), size + _APART)
        if not any(map(box.overlaps, taken)):
            taken.append(box)
            return box.center
    return None


def _strewn(cut: CutawayPage, names: Sequence[str], sizes: Sequence[float], room: Box, taken: list[Box]) -> list[Mark]:
    """Drawings in turn, one for each size that finds a place."""
    dice = cut.page.dice(f"strewn {names}")
    places = [(place, size) for size in sizes if (place := _place(size, room, taken, dice))]
    return [cut.drawn(name, *one, dice.below(VARIANTS)) for one, name in zip(places, cycle(cut.unlike(names)))]


def _across(cut: CutawayPage, step: float) -> list[float]:
    """Even steps that reach past both sides of the sheet."""
    return [n * step for n in range(-ceil(-cut.sheet.left / step) - 1, ceil(cut.sheet.right / step) + 2)]


def _swell(cut: CutawayPage, y: float, height: float, span: float, dice: Dice) -> PathData:
    """A line that rises and falls about a height."""
    steps = enumerate(_across(cut, span), dice.below(2))
    return smooth([(x, y + (-1) ** n * height * dice.between(0.3, 1)) for n, x in steps])


def _under(cut: CutawayPage, ridge: PathData) -> PathData:
    return land_under(ridge, cut.sheet.bottom - 1)


def _layer(cut: CutawayPage, ridge: PathData, color: str) -> list[Mark]:
    """A layer that fills all below a line. In color it has no edge."""
    return cut.shade(_under(cut, ridge), color) or [cut.solid(_under(cut, ridge), color, 0)]


def _built_on(cut: CutawayPage) -> list[Box]:
    """Where a building is, with its roof and ornaments."""
    outline = cut.outline(THICK)
    tall = _NOSE if cut.material.shell == "rocket" else _ROOF
    roofs = [Box.around([(one.outer, one.y), (one.inner, one.y + tall * one.width)]) for one in outline.ledges]
    roofs.append(outline.top._replace(top=cut.frame.top))
    return [*outline.tiers, *roofs, *(box.inset(box.width / 8) for _, box in ornaments(cut))]


def _sky(cut: CutawayPage, horizon: Box | None, room: Box, taken: list[Box], dice: Dice) -> list[Mark]:
    """The sky over all the sheet, with the scene's horizon in a band. Only a cloud may be partly hidden."""
    page, marks, clouds = cut.page, cut.shade(boxes([cut.sheet]), "sky"), list[Box]()
    if horizon and page.scene.horizons:
        marks += horizon_marks(page.with_scene(sky=()), cut.at.box(horizon), dice)
    for thing in sorted(unlike(page.scene.sky or _CLOUDS, page.pair or ()), key=lambda one: one.drawing == "cloud"):
        avoided = clouds if thing.drawing == "cloud" and cut.material.shell else taken
        for size in (_SUN * thing.size * share for share in (1, 0.75, 0.55)):
            if place := _place(size, room, avoided, dice):
                marks += thing_marks(page.design, page.look, Placed(thing, place, size, dice.choice((-1, 1))), cut.at)
                clouds.append(Box.at(place, size))
                break
    if is_night(page.look.colors):
        high = cut.frame.less(bottom=_HORIZON).inset(1) if cut.material.shell else room
        marks += _strewn(cut, ["starlet"], [3] * _STARS, high, taken)
    return marks


def _roots(cut: CutawayPage, surface: Surface, dice: Dice) -> list[Mark]:
    """Roots that hang from the turf, and fork. Any tunnel is cut through them."""
    thick, thin = list[PathData](), list[PathData]()
    for tile in cut.frame.tiles(_ROOTS, 1, 0):
        x, long = anywhere_in(tile, dice)[0], dice.between(*_ROOT)
        points = [(x + dice.between(-1, 1) * n, surface.height(x) - 1 - long * n / 4) for n in range(5)]
        thick.append(smooth(points[:4]))
        thin.append(smooth(points))
        for (x, y), way in zip(points[1:4], cycle(dice.shuffled((-1, 1)))):
            thin.append(smooth([(x, y), (x + way * long / 7, y - long / 10), (x + way * long / 5, y - long / 4)]))
    return [cut.line(paths.combined(some), "sand-", width) for some, width in ((thin, 0.45), (thick, 0.9))]


def _between_tunnels(cut: CutawayPage, dice: Dice) -> Iterator[Mark]:
    """Yields a pebble at some of the corners of cells, if the tunnels leave room for one."""
    section = cut.section
    size = 0.3 * hypot(section.across - cut.road, section.up - cut.road)
    for site in cut.sites * (size > min(_PEBBLES)):
        if dice.below(2):
            x, y = section.box(SiteBlock(*site)).left, section.center(site)[1] + section.up / 2
            yield cut.drawn("pebble", (x, y), size, dice.below(VARIANTS))


def _bedrock(cut: CutawayPage) -> Path:
    """In black ink, the grey earth round the tunnels. If it were white, each wall would look like one more way."""
    ring = cut.outline(_BEDROCK[0]).ring
    return cut.solid(paths.area([[*ring, ring[0]]], {}, _BEDROCK[1]), "white", 0)._replace(fill=cut.mass)


def _strata(cut: CutawayPage, surface: Surface) -> list[Mark]:
    """The earth across all the sheet, and the turf on it."""
    layers, dice = cut.palette.layers, cut.page.dice("strata")
    points = [(x, surface.height(x)) for x in _across(cut, 1.5 * TURF)]
    earth = cut.solid(_under(cut, ridge := smooth(points)), layers[0])
    if cut.look.quiet:
        return [earth._replace(fill=cut.mass)]
    marks: list[Mark] = [earth]
    for number, color in enumerate(layers[1:], 1):
        line = _swell(cut, surface.depth * (1 - number / len(layers)), _FOLD, dice.between(*_FOLDS_APART), dice)
        dashed = Path(fine(line), None, cut.pen(cut.look.line(color), 0, "round", *_DASHES), cut.at)
        marks += cut.shade(_under(cut, line), color) or [dashed]
    marks += _roots(cut, surface, dice) if cut.material.roots else []
    bulge = 0 if surface.is_level else 0.4
    fringe = scalloped([(x, y - TURF + 2 * bulge) for x, y in points[::-1]], bulge)
    turf = PathData(ridge.steps + "l" + fringe.steps[1:] + "h", ridge.numbers + fringe.numbers)
    return [*marks, cut.solid(turf, "stone" if surface.is_level else "ground", 0.4)]


def earth_marks(cut: CutawayPage) -> list[Mark]:
    """The earth within the frame, and what lies in it. Even in an export with no ground, tunnels are dug in this."""
    surface, dice, strewn = Surface(cut), cut.page.dice("buried"), cut.material.strewn
    marks = [] if cut.sheet != cut.frame else _strata(cut, surface)
    if not cut.look.quiet:
        room, taken = cut.frame.inset(FROM_FRAME)._replace(top=surface.depth), cut.outline(_BEDROCK[0]).tiers
        names = [*dice.shuffled(strewn[:2]), *dice.shuffled(strewn[2:]) * len(_BURIED)]
        marks += _strewn(cut, names, _BURIED, room, taken) + _strewn(cut, ["pebble"], _PEBBLES, room, taken)
        marks += _between_tunnels(cut, dice) if cut.look.in_color else [_bedrock(cut)]
    return [cut.within(paths.rounded(cut.frame, FRAME_CORNER), marks)]


def _over_earth(cut: CutawayPage, dice: Dice) -> list[Mark]:
    """The horizon and the sky; and if the page bleeds, the earth out to its edges."""
    surface, frame = Surface(cut), cut.frame
    taken = [Box.at(one.center, one.size) for one in standing_things(cut)]
    sky = frame.inset(FROM_FRAME)._replace(bottom=max(surface.crest.top + TURF, (surface.lowest + frame.top) / 2))
    marks = _sky(cut, frame._replace(bottom=surface.lowest - 1), sky, taken, dice)
    return marks + (_strata(cut, surface) if cut.sheet != frame else [])


def _land(cut: CutawayPage, dice: Dice) -> list[Mark]:
    foot, frame = cut.outline(THICK).box.bottom + TURF, cut.frame.inset(FROM_FRAME)
    horizon = cut.frame._replace(bottom=foot, top=foot + _HORIZON)
    marks = _sky(cut, horizon, frame.head(_SKY), _built_on(cut), dice)
    marks += _layer(cut, paths.line((cut.sheet.left - 1, foot), (cut.sheet.right + 1, foot)), "ground")
    taken = [Box.at(one.center, one.size) for one in standing_things(cut)]
    lawn, texture = frame._replace(top=foot - TURF), cut.page.scene.texture
    return marks + _strewn(cut, texture, _PEBBLES[:: len(_PEBBLES) // 12], lawn, taken)


def _sea(cut: CutawayPage, dice: Dice) -> list[Mark]:
    frame, taken, layers = cut.frame.inset(FROM_FRAME), _built_on(cut), cut.palette.layers
    marks, level = _sky(cut, None, frame.head(_SKY), taken, dice), _WATERLINE * cut.outline(0).box.top
    for number, color in enumerate(layers):
        y, shift = level * (1 - number / len(layers)), dice.between(0, _WAVE)
        ridge = scalloped([(x + shift, y) for x in _across(cut, _WAVE)], -0.3)
        marks += [*_layer(cut, ridge, color), *[cut.line(ridge, "white", 0.7)] * cut.look.is_colored]
    below = cut.frame.foot(cut.outline(THICK).box.bottom - 1).inset(FROM_FRAME, 0.5)
    return marks + _strewn(cut, cut.material.strewn, _SMALL_FISH * 4, below, [])


def _deep(cut: CutawayPage, dice: Dice) -> list[Mark]:
    frame, layers, outline = cut.frame.inset(FROM_FRAME), cut.palette.layers, cut.outline(THICK)
    marks = cut.shade(boxes([cut.sheet]), layers[0])
    for number, color in enumerate(layers[1:], 1):
        marks += cut.shade(_under(cut, _swell(cut, frame.top * (1 - number / 7), 3, 24, dice)), color)
    marks += _layer(cut, _swell(cut, outline.notches[0].top - 4, 4, 30, dice), "sand-")
    marks += _layer(cut, _swell(cut, outline.box.bottom, 2.5, 22, dice), "sand")
    marks += _strewn(cut, _WEEDS, _SMALL_FISH * 6, frame._replace(bottom=1, top=outline.box.bottom), [])
    taken = [*outline.tiers, *(box.inset(box.width / 4) for _, box in ornaments(cut))]
    water = frame._replace(bottom=min(ledge.y for ledge in outline.ledges) + 2 * THICK)
    return marks + _strewn(cut, cut.material.strewn, [_FISH] * 5 + [0.6 * _FISH] * 10, water, taken)


_GROUNDS = {"earth": _over_earth, "land": _land, "sea": _sea, "deep": _deep}


def margin_things(page: ScenePage) -> list[Mark]:
    """What is strewn beyond the frame of a page that bleeds. It keeps below the surface."""
    cut = CutawayPage(page)
    ground, top = cut.material.ground, cut.outline(0).box.top
    level = {"earth": Surface(cut).depth, "land": cut.outline(0).box.bottom}.get(ground, _WATERLINE * top)
    texture = page.scene.texture if ground == "land" else (full_name("pebble") if ground == "earth" else "bubble",)
    look = cut.look if ground == "earth" else page.look
    sky = (cut.frame.top - level) * cut.millimeter
    return margin_marks(page.with_scene(texture=texture)._replace(sky=sky, look=look))


def ground_marks(page: ScenePage) -> list[Mark]:
    """All that lies behind a cutaway. An answer has none."""
    cut = CutawayPage(page)
    return [] if page.look.quiet else _GROUNDS[cut.material.ground](cut, page.dice("ground"))
