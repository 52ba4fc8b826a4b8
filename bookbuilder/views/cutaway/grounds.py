"""What lies round a cutaway: layers of earth under a horizon, or the land or the sea that a building is on."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from math import ceil, hypot

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point
from bookbuilder.catalog.scenes import Thing
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path
from bookbuilder.marks.paths import PathData
from bookbuilder.paint.pictures import VARIANTS, Placed, thing_marks, unlike
from bookbuilder.scenery.drawing import land_under, scalloped, smooth
from bookbuilder.scenery.paints import is_night
from bookbuilder.views.cutaway.brush import Brush, boxes, fine, full_name
from bookbuilder.views.cutaway.scenery import FROM_FRAME, TURF, Surface, standing_things
from bookbuilder.views.cutaway.section import RoomBlock
from bookbuilder.views.cutaway.shells import THICK, ornaments
from bookbuilder.views.scenic.ground import horizon_marks, margin_marks
from bookbuilder.views.scenic.land import anywhere_in
from bookbuilder.views.scenic.page import ScenePage

_SKY, _HORIZON = 44, 62  # the heights of the band for things in the sky; and of a horizon behind a building
_SUN, _WAVE, _STARS, _FISH = 17, 13, 22, 13  # sizes; and how far apart the stars are
_BURIED, _PEBBLES = (
    (26, 22, 19, 19, 16, 16, *[13] * 5, *[10] * 8, *[8] * 6),
    (4, 3, 3, 2.2) * 12,
)  # sizes, the largest first
_THROWS, _APART = 45, 0.8  # tries at a place for each thing; the gap round it
_FOLD, _FOLDS_APART, _DASHES = 6, (28, 44), (1.6, 2.2)  # of the line between two layers, which is dashed in line art
_CORNER = 6  # the frame's radius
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


def _strewn(brush: Brush, names: Sequence[str], sizes: Sequence[float], room: Box, taken: list[Box]) -> list[Mark]:
    """Drawings in turn, one for each size that finds a place."""
    dice = brush.page.dice(f"strewn {names}")
    places = [(place, size) for size in sizes if (place := _place(size, room, taken, dice))]
    return [brush.drawn(name, *one, dice.below(VARIANTS)) for one, name in zip(places, cycle(brush.unlike(names)))]


def _across(brush: Brush, step: float) -> list[float]:
    """Even steps that reach past both sides of the sheet."""
    return [n * step for n in range(-ceil(-brush.sheet.left / step) - 1, ceil(brush.sheet.right / step) + 2)]


def _swell(brush: Brush, y: float, height: float, span: float, dice: Dice) -> PathData:
    """A line that rises and falls about a height."""
    steps = enumerate(_across(brush, span), dice.below(2))
    return smooth([(x, y + (-1) ** n * height * dice.between(0.3, 1)) for n, x in steps])


def _under(brush: Brush, ridge: PathData) -> PathData:
    return land_under(ridge, brush.sheet.bottom - 1)


def _layer(brush: Brush, ridge: PathData, color: str) -> list[Mark]:
    """All below a line. In color it has no edge."""
    return brush.shade(_under(brush, ridge), color) or [brush.solid(_under(brush, ridge), color, 0)]


def _built_on(brush: Brush) -> list[Box]:
    """Where a building is, with its roof and ornaments."""
    outline = brush.outline(THICK)
    tall = 1.6 if brush.material.shell == "rocket" else 0.6
    roofs = [Box.around([(one.outer, one.y), (one.inner, one.y + tall * one.width)]) for one in outline.ledges]
    roofs.append(outline.top._replace(top=brush.frame.top))
    return [*outline.tiers, *roofs, *(box.inset(box.width / 8) for _, box in ornaments(brush))]


def _sky(brush: Brush, horizon: Box | None, room: Box, taken: list[Box], dice: Dice) -> list[Mark]:
    """The sky over all the sheet, with the scene's horizon in a band. Only a cloud may be partly hidden."""
    page, marks, clouds = brush.page, brush.shade(boxes([brush.sheet]), "sky"), list[Box]()
    if horizon and page.scene.horizons:
        marks += horizon_marks(page._replace(scene=page.scene._replace(sky=())), brush.at.box(horizon), dice)
    for thing in sorted(unlike(page.scene.sky or _CLOUDS, page.pair or ()), key=lambda one: one.drawing == "cloud"):
        avoided = clouds if thing.drawing == "cloud" and brush.material.shell else taken
        for size in (_SUN * thing.size * share for share in (1, 0.75, 0.55)):
            if place := _place(size, room, avoided, dice):
                marks += thing_marks(page.design, page.look, Placed(thing, place, size, dice.choice((-1, 1))), brush.at)
                clouds.append(Box.at(place, size))
                break
    if is_night(page.look.colors) and brush.material.shell:
        marks += _strewn(brush, ["starlet"], [3] * _STARS, brush.frame.less(bottom=_HORIZON).inset(1), taken)
    return marks


def _roots(brush: Brush, surface: Surface, dice: Dice) -> list[Mark]:
    """They hang from the turf, and fork. Any tunnel is cut through them."""
    thick, thin = list[PathData](), list[PathData]()
    for tile in brush.frame.tiles(_ROOTS, 1, 0):
        x, long = anywhere_in(tile, dice)[0], dice.between(*_ROOT)
        points = [(x + dice.between(-1, 1) * n, surface.height(x) - 1 - long * n / 4) for n in range(5)]
        thick.append(smooth(points[:4]))
        thin.append(smooth(points))
        for (x, y), way in zip(points[1:4], cycle(dice.shuffled((-1, 1)))):
            thin.append(smooth([(x, y), (x + way * long / 7, y - long / 10), (x + way * long / 5, y - long / 4)]))
    return [brush.line(paths.combined(some), "sand-", width) for some, width in ((thin, 0.45), (thick, 0.9))]


def _between_tunnels(brush: Brush, dice: Dice) -> Iterator[Mark]:
    """Yields a pebble at some of the corners of cells, if the tunnels leave room for one."""
    section = brush.section
    size = 0.3 * hypot(section.across - brush.road, section.up - brush.road)
    for site in brush.sites * (size > min(_PEBBLES)):
        if dice.below(2):
            x, y = section.box(RoomBlock(*site)).left, section.center(site)[1] + section.up / 2
            yield brush.drawn("pebble", (x, y), size, dice.below(VARIANTS))


def _strata(brush: Brush, surface: Surface) -> list[Mark]:
    """The earth across all the sheet, and the turf on it."""
    layers, dice = brush.palette.layers, brush.page.dice("strata")
    points = [(x, surface.height(x)) for x in _across(brush, 1.5 * TURF)]
    earth = brush.solid(_under(brush, ridge := smooth(points)), layers[0])
    if brush.look.quiet:
        return [earth._replace(fill=brush.mass)]
    marks: list[Mark] = [earth]
    for number, color in enumerate(layers[1:], 1):
        line = _swell(brush, surface.depth * (1 - number / len(layers)), _FOLD, dice.between(*_FOLDS_APART), dice)
        dashed = Path(fine(line), None, brush.pen(brush.look.line(color), 0, "round", *_DASHES), brush.at)
        marks += brush.shade(_under(brush, line), color) or [dashed]
    marks += _roots(brush, surface, dice) if brush.material.roots else []
    bulge = 0 if surface.is_level else 0.4
    fringe = scalloped([(x, y - TURF + 2 * bulge) for x, y in points[::-1]], bulge)
    turf = PathData(ridge.steps + "l" + fringe.steps[1:] + "h", ridge.numbers + fringe.numbers)
    return [*marks, brush.solid(turf, "stone" if surface.is_level else "ground", 0.4)]


def earth_marks(brush: Brush) -> list[Mark]:
    """The earth within the frame, and what lies in it. Even on a cover's landscape, tunnels are dug in this."""
    surface, dice, strewn = Surface(brush), brush.page.dice("buried"), brush.material.strewn
    marks = [] if brush.sheet != brush.frame else _strata(brush, surface)
    if not brush.look.quiet:
        room, taken = brush.frame.inset(FROM_FRAME)._replace(top=surface.depth), brush.outline(1).tiers
        names = [*dice.shuffled(strewn[:2]), *dice.shuffled(strewn[2:]) * len(_BURIED)]
        marks += _strewn(brush, names, _BURIED, room, taken) + _strewn(brush, ["pebble"], _PEBBLES, room, taken)
        marks += _between_tunnels(brush, dice)
    return [brush.within(paths.rounded(brush.frame, _CORNER), marks)]


def _over_earth(brush: Brush, dice: Dice) -> list[Mark]:
    """The horizon and the sky; and if the page bleeds, the earth out to its edges."""
    surface, frame = Surface(brush), brush.frame
    taken = [Box.at(one.center, one.size) for one in standing_things(brush)]
    sky = frame.inset(FROM_FRAME)._replace(bottom=max(surface.crest.top + TURF, (surface.lowest + frame.top) / 2))
    marks = _sky(brush, frame._replace(bottom=surface.lowest - 1), sky, taken, dice)
    return marks + (_strata(brush, surface) if brush.sheet != frame else [])


def _land(brush: Brush, dice: Dice) -> list[Mark]:
    foot, frame = brush.outline(THICK).box.bottom + TURF, brush.frame.inset(FROM_FRAME)
    horizon = brush.frame._replace(bottom=foot, top=foot + _HORIZON)
    marks = _sky(brush, horizon, frame.head(_SKY), _built_on(brush), dice)
    marks += _layer(brush, paths.line((brush.sheet.left - 1, foot), (brush.sheet.right + 1, foot)), "ground")
    taken = [Box.at(one.center, one.size) for one in standing_things(brush)]
    lawn, texture = frame._replace(top=foot - TURF), brush.page.scene.texture
    return marks + _strewn(brush, texture, _PEBBLES[:: len(_PEBBLES) // 12], lawn, taken)


def _sea(brush: Brush, dice: Dice) -> list[Mark]:
    frame, taken, layers = brush.frame.inset(FROM_FRAME), _built_on(brush), brush.palette.layers
    marks, level = _sky(brush, None, frame.head(_SKY), taken, dice), _WATERLINE * brush.outline(0).box.top
    for number, color in enumerate(layers):
        y, shift = level * (1 - number / len(layers)), dice.between(0, _WAVE)
        ridge = scalloped([(x + shift, y) for x in _across(brush, _WAVE)], -0.3)
        marks += [*_layer(brush, ridge, color), *[brush.line(ridge, "white", 0.7)] * brush.look.is_colored]
    below = brush.frame.foot(brush.outline(THICK).box.bottom - 1).inset(FROM_FRAME, 0.5)
    return marks + _strewn(brush, brush.material.strewn, [0.7 * _FISH, 0.5 * _FISH] * 4, below, [])


def _deep(brush: Brush, dice: Dice) -> list[Mark]:
    frame, layers, outline = brush.frame.inset(FROM_FRAME), brush.palette.layers, brush.outline(THICK)
    marks = brush.shade(boxes([brush.sheet]), layers[0])
    for number, color in enumerate(layers[1:], 1):
        marks += brush.shade(_under(brush, _swell(brush, frame.top * (1 - number / 7), 3, 24, dice)), color)
    marks += _layer(brush, _swell(brush, outline.notches[0].top - 4, 4, 30, dice), "sand-")
    marks += _layer(brush, _swell(brush, outline.box.bottom, 2.5, 22, dice), "sand")
    marks += _strewn(
        brush, _WEEDS, [0.7 * _FISH, 0.5 * _FISH] * 6, frame._replace(bottom=1, top=outline.box.bottom), []
    )
    taken = [*outline.tiers, *(box.inset(box.width / 4) for _, box in ornaments(brush))]
    water = frame._replace(bottom=min(ledge.y for ledge in outline.ledges) + 2 * THICK)
    return marks + _strewn(brush, brush.material.strewn, [_FISH] * 5 + [0.6 * _FISH] * 10, water, taken)


_GROUNDS = {"earth": _over_earth, "land": _land, "sea": _sea, "deep": _deep}


def margin_things(page: ScenePage) -> list[Mark]:
    """What is strewn beyond the frame of a page that bleeds. It keeps below the surface."""
    brush = Brush(page)
    ground, top = brush.material.ground, brush.outline(0).box.top
    level = {"earth": Surface(brush).depth, "land": brush.outline(0).box.bottom}.get(ground, _WATERLINE * top)
    texture = page.scene.texture if ground == "land" else (full_name("pebble") if ground == "earth" else "bubble",)
    look = brush.look if ground == "earth" else page.look
    sky = (brush.frame.top - level) * brush.millimeter
    return margin_marks(page._replace(scene=page.scene._replace(texture=texture), sky=sky, look=look))


def ground_marks(page: ScenePage) -> list[Mark]:
    """An answer has none."""
    brush = Brush(page)
    return [] if page.look.quiet else _GROUNDS[brush.material.ground](brush, page.dice("ground"))
