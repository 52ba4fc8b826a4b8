"""What lies round a cutaway: layers of earth under a horizon, or the land or the sea that a building is on."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from math import ceil

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, Transform, clamped
from bookbuilder.catalog.scenes import Thing
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path
from bookbuilder.marks.paths import PathData
from bookbuilder.paint.pictures import VARIANTS, Placed, outline, unlike
from bookbuilder.puzzles.kinds import ROLES
from bookbuilder.scenery.drawing import DRAWINGS, land_under, scalloped, smooth
from bookbuilder.scenery.paints import is_night
from bookbuilder.views.cutaway.brush import Brush, boxes, full_name
from bookbuilder.views.cutaway.shells import THICK
from bookbuilder.views.scenic.ground import horizon_marks, sky_marks
from bookbuilder.views.scenic.land import anywhere_in
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.props import Taken, placed_things

_COVER, _TURF, _DEEPEST_DALE = 7.5, 3, 17  # earth over the top floor; the turf on it; how far a hill falls to each side
_SKY, _HORIZON = 30, 62  # the heights of the band for things in the sky; and of a horizon behind a building
_FROM_FRAME = 2.5
_LANDMARK, _PROP, _SMALLEST = 34, 17, 6  # of size 1, on the surface; and the least of anything
_WAVE, _STARS = 13, 22  # the length of one; how far apart they are
_BURIED = (1.5, 1.1, 0.8, 0.55)  # the sizes of what lies in the earth, in turn
_CLOUDS = (Thing(None, "cloud", 1.3), Thing(None, "cloud"))  # for a ground that has no sky of its own
_PLANTS = (Thing(None, "oak", 1.5), Thing(None, "bush", 0.8), Thing(None, "daisy", 0.7), Thing(None, "toadstool", 0.6))


def _fine(data: PathData) -> PathData:
    return PathData(data.steps, data.numbers, False)


def _across(brush: Brush, step: float) -> list[float]:
    """Even steps that reach past both sides of the sheet, and lie the same on the land whatever that is."""
    return [n * step for n in range(-ceil(-brush.sheet.left / step) - 1, ceil(brush.sheet.right / step) + 2)]


def _swell(brush: Brush, y: float, height: float, span: float, dice: Dice) -> PathData:
    """A line that rises and falls about a height."""
    first = dice.below(2)
    rises = ((-1) ** (n + first) * height * dice.between(0.3, 1) for n, _ in enumerate(_across(brush, span)))
    return smooth([(x, y + rise) for x, rise in zip(_across(brush, span), rises)])


def _layer(brush: Brush, ridge: PathData, color: str) -> list[Mark]:
    """All below a line. In color it has no edge."""
    area = _fine(land_under(ridge, brush.sheet.bottom - 1))
    return brush.shade(area, color) or [brush.solid(area, color, 0)]


def _with_sky(page: ScenePage, things: Sequence[Thing]) -> ScenePage:
    return page._replace(scene=page.scene._replace(sky=tuple(things)))


def _sky(brush: Brush, band: Box | None, dice: Dice) -> list[Mark]:
    """The sky over all the sheet, with the scene's horizon in a band, if it has any."""
    page, marks = brush.page, brush.shade(boxes([brush.sheet]), "sky")
    if band and page.scene.horizons:
        marks += horizon_marks(_with_sky(page, ()), brush.at.box(band), dice)
    if is_night(page.look.colors) and brush.material.shell:
        stars = brush.frame.less(bottom=_HORIZON)
        tiles = stars.tiles(round(stars.width / _STARS), round(stars.height / _STARS), 0)
        marks += (brush.drawn("starlet", anywhere_in(tile, dice), 3, dice.below(2)) for tile in tiles)
    high = min(_SKY, brush.frame.top - band.center[1]) if band else _SKY
    return marks + sky_marks(_with_sky(page, page.scene.sky or _CLOUDS), brush.at.box(brush.frame.head(high)), dice)


class _Surface:
    """The top of the earth: a hill over the top floor, or a level street."""

    def __init__(self, brush: Brush) -> None:
        line, dice = brush.outline(_COVER), brush.page.dice("surface")
        self.crest, is_level = line.top, brush.material.inside == "drains"
        lowest = [max(side[-3][1], self.crest.top - _DEEPEST_DALE * dice.between(0.6, 1)) for side in line]
        self.falls = [0 if is_level else self.crest.top - y for y in lowest]

    def height(self, x: float) -> float:
        beyond = max(self.crest.left - x, x - self.crest.right)
        share = clamped((beyond + 10) / 50, 0, 1)
        return self.crest.top - self.falls[x > self.crest.left] * share * share * (3 - 2 * share)


def _earth(brush: Brush, dice: Dice) -> list[Mark]:
    surface, layers = _Surface(brush), brush.palette.layers
    points = [(x, surface.height(x)) for x in _across(brush, _TURF * 1.5)]
    ridge, low = smooth(points), min(y for _, y in points)
    earth = brush.solid(_fine(land_under(ridge, brush.sheet.bottom - 1)), layers[0])
    if brush.look.quiet:
        return [earth._replace(fill=brush.mass)]
    marks = [*_sky(brush, brush.frame._replace(bottom=low - 1), dice), earth]
    for number, color in enumerate(layers[1:], 1):
        line = _swell(brush, (low - _COVER) * (1 - number / len(layers)), 6, dice.between(28, 44), dice)
        dashed = Path(_fine(line), None, brush.pen(brush.look.line(color + "-"), 0.3, "round", 1.6, 2.2), brush.at)
        marks += brush.shade(_fine(land_under(line, brush.sheet.bottom - 1)), color) or [dashed]
    bulge = 0 if brush.material.inside == "drains" else 0.4
    fringe = scalloped([(x, y - _TURF + 2 * bulge) for x, y in points[::-1]], bulge)
    turf = PathData(ridge.steps + "l" + fringe.steps[1:] + "h", ridge.numbers + fringe.numbers, False)
    return [*marks, brush.solid(turf, "ground" if bulge else "stone", 0.4)]


def _land(brush: Brush, dice: Dice) -> list[Mark]:
    foot = brush.outline(THICK).box.bottom + 2
    lawn = Box(brush.sheet.left - 1, brush.sheet.bottom - 1, brush.sheet.right + 1, foot)
    if brush.look.quiet:
        return []
    marks = _sky(brush, brush.frame._replace(bottom=foot, top=foot + _HORIZON), dice)
    return marks + (brush.shade(boxes([lawn]), "ground") or [brush.solid(boxes([lawn]), "ground", 0)])


def _strewn(brush: Brush, rooms: Sequence[Box], dice: Dice) -> Iterator[Mark]:
    """Yields one of the material's fishes or bubbles in each box."""
    for room, name in zip(rooms, cycle(dice.shuffled(brush.material.strewn))):
        size = min(room.width, room.height, 13)
        yield brush.drawn(name, anywhere_in(room.inset(size / 2), dice), size, dice.below(VARIANTS))


def _sea(brush: Brush, dice: Dice) -> list[Mark]:
    if brush.look.quiet:
        return []
    marks, layers, level = _sky(brush, None, dice), brush.palette.layers, 0.42 * brush.outline(0).box.top
    for number, color in enumerate(layers):
        y, shift = level * (1 - number / len(layers)), dice.between(0, _WAVE)
        ridge = scalloped([(x + shift, y) for x in _across(brush, _WAVE)], -0.3)
        marks += [*_layer(brush, ridge, color), *[brush.line(_fine(ridge), "white", 0.7)] * brush.look.is_colored]
    return [*marks, *_strewn(brush, brush.frame.foot(11).inset(_FROM_FRAME, 1).tiles(5, 1, 2), dice)]


def _deep(brush: Brush, dice: Dice) -> list[Mark]:
    if brush.look.quiet:
        return []
    frame, layers, line = brush.frame, brush.palette.layers, brush.outline(THICK)
    marks = brush.shade(boxes([brush.sheet]), layers[0])
    for number, color in enumerate(layers[1:], 1):
        marks += brush.shade(_fine(land_under(_swell(brush, frame.top * (1 - number / 7), 3, 24, dice), 0)), color)
    marks += _layer(brush, _swell(brush, line.notches[0].top - 4, 4, 30, dice), "sand-")
    marks += _layer(brush, _swell(brush, line.box.bottom, 2.5, 22, dice), "sand")
    water = frame._replace(bottom=min(ledge.y for ledge in line.ledges) + 8).inset(_FROM_FRAME)
    bed = frame.foot(line.box.bottom + 4).inset(_FROM_FRAME, 1.5).tiles(9, 1, 1)
    weeds = zip(bed, cycle(dice.shuffled(("seaweed", "starfish", "sponges", "seaweed", "scallop", "rock"))))
    marks += (brush.standing(name, box.foot(box.height * dice.between(0.5, 0.7)), dice.below(4)) for box, name in weeds)
    return [*marks, *_strewn(brush, water.tiles(7, max(round(water.height / 24), 1), 2), dice)]


_GROUNDS = {"earth": _earth, "land": _land, "sea": _sea, "deep": _deep}


def ground_marks(page: ScenePage) -> list[Mark]:
    brush = Brush(page)
    return _GROUNDS[brush.material.ground](brush, page.dice("ground"))


def _upright(page: ScenePage, things: Sequence[Thing], dice: Dice) -> list[Thing]:
    """The things that can stand on a line, as a pond cannot, and that are like none of the page's own pictures."""
    listed = (ROLES[role].pictures for role in sorted(page.roles))
    shown = [*(page.pair or ()), *(page.scene.token_picture(name, page.pair or ()) for name in listed if name)]
    return [one for one in dice.shuffled(unlike(things, shown)) if not (one.drawing and DRAWINGS[one.drawing].flat)]


def _standing(brush: Brush, thing: Thing, room: Box, most: float, dice: Dice) -> Placed:
    """A thing on the floor of a box. Its lengths are millimeters."""
    bounds = Box.around(outline(thing, facing := dice.choice((-1, 1))))
    size = min(Transform.fitting(bounds, room).scale, most)
    return Placed(thing, (room.center[0], room.bottom - size * bounds.bottom), size, facing, dice.below(VARIANTS))


def _on_surface(brush: Brush, dice: Dice) -> Iterator[Placed]:
    """Yields a row of things: the material's own or a landmark on the crest, and props to either side."""
    page, surface, frame = brush.page, _Surface(brush), brush.frame.inset(_FROM_FRAME)
    props = _upright(page, page.scene.props, dice) or list(_PLANTS)
    own = [Thing(None, full_name(name)) for name in brush.material.top]
    first = dice.choice(own or _upright(page, page.scene.landmarks, dice) or _PLANTS[:1])

    def stood(thing: Thing, x: float, most: float) -> Placed:
        foot = min(surface.height(x + way * most / 4) for way in (-1, 1)) - _TURF / 2
        return _standing(brush, thing, Box(x - most, foot, x + most, frame.top), most, dice)

    yield (crown := stood(first, surface.crest.center[0] + dice.between(-0.25, 0.25) * surface.crest.width, _LANDMARK))
    turns = cycle(props)
    for way in (-1, 1):
        x = crown.center[0] + way * crown.size / 2
        for thing in turns:
            size = _PROP * thing.size
            x += way * (size + dice.between(2, 12))
            if not frame.left < x < frame.right:
                break
            yield stood(thing, x - way * size / 2, size)


def _in_front(brush: Brush, dice: Dice) -> Iterator[Placed]:
    """Yields a row of props before a building, each lower than its lowest floor."""
    strip = brush.frame.inset(_FROM_FRAME, 1.5)._replace(top=brush.outline(1.5).box.bottom)
    props = _upright(brush.page, brush.page.scene.props, dice) or list(_PLANTS)
    small = sorted(props, key=lambda thing: thing.size)[: max(2 * len(props) // 3, 1)]
    line = brush.outline(THICK)
    strip = strip._replace(left=line.left[0][0], right=line.right[0][0])
    for room, thing in zip(strip.tiles(round(strip.width / 19), 1, 3), cycle(dice.shuffled(small))):
        yield _standing(brush, thing, room.moved(dice.between(-1.5, 1.5), 0), _PROP * thing.size, dice)


def _buried(brush: Brush) -> list[Placed]:
    """Fossils, stones and the like, wherever the tunnels leave room."""
    page, surface, units = brush.page, _Surface(brush), Transform(brush.millimeter)
    names = page.dice("buried").shuffled(brush.material.strewn)
    props = tuple(Thing(None, full_name(name), size) for name, size in zip(names, cycle(_BURIED)))
    scene = page.scene._replace(landmarks=(), props=props, texture=(full_name("pebble"),))
    air: list[Point] = [(x, surface.height(x) - _TURF - 1) for x in _across(brush, 2 * _TURF)]
    air += ((air[-1][0], brush.sheet.top), (air[0][0], brush.sheet.top))
    areas = [air, *(brush.section.box(room).corners for room in brush.section.rooms)]
    if brush.material.inside == "galleries":
        areas.append(brush.outline(0).ring)
    taken = Taken([list(map(units.point, area)) for area in areas], 0.25 * page.ways.width)
    return placed_things(page._replace(scene=scene, sky=0), taken, blocks_dead_ends=False)


def things(page: ScenePage) -> list[Placed]:
    """All that stands on the ground or lies in it. An answer has none."""
    brush, dice = Brush(page), page.dice("things")
    is_earth, has_garden = brush.material.ground == "earth", brush.material.shell in ("house", "castle")
    if page.look.quiet or not (is_earth or has_garden):
        return []
    row = (one for one in (_on_surface if is_earth else _in_front)(brush, dice) if one.size >= _SMALLEST)
    units = Transform(brush.millimeter)
    placed = [one._replace(center=units.point(one.center), size=one.size * units.scale) for one in row]
    return placed + (_buried(brush) if is_earth else [])
