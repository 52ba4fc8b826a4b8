"""The world of a children's cover: sky, horizon, ground and road, in the colors of its scene."""

from collections.abc import Iterable, Sequence
from colorsys import hsv_to_rgb, rgb_to_hsv
from itertools import cycle, islice
from math import dist, hypot, sin

from bookbuilder.base.geometry import Box, Point, Transform
from bookbuilder.base.lines.curves import on_cubic
from bookbuilder.base.lines.splines import cubics_through
from bookbuilder.catalog.colors import COLORS, Ink
from bookbuilder.catalog.palettes import mixed
from bookbuilder.catalog.press import color_of
from bookbuilder.catalog.scenes import Color, Colors, Thing
from bookbuilder.figures.scenery import DRAWINGS, HORIZONS
from bookbuilder.figures.scenery.look import Look
from bookbuilder.figures.scenery.outlines import land_under
from bookbuilder.figures.scenery.paints import ink_of
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.marks.paths import PathData
from bookbuilder.paint.cover.artist import Artist, filled
from bookbuilder.paint.cover.parts.samples import in_color
from bookbuilder.paint.pictures.arranging import Room
from bookbuilder.paint.scenes.things import VARIANTS, Placed, outline, thing_marks, unlike

_SKY_BANDS = 5
_GLOWS = ((226, 246, 255), (255, 238, 170), (255, 190, 200))  # on the horizon: a cool one, a warm and a rosy
_BRIGHT = 200  # the least red for the warm glow: a darker sky would turn brown on its way to yellow
_GREYISH = 0.08  # a saturation under which a color has no hue to keep
_UNLIKE = 85  # between two colors, in levels of red, green and blue
_TENTHS = Transform(0.1)
_STEPS = 8  # along each curve of a road


def _rgb(ink: Ink) -> Color:
    red, green, blue = color_of(ink)
    return red, green, blue


def _toward(color: Color, other: Color, share: float) -> Color:
    """Round the color wheel, as at dusk: straight across it, orange would pass through brown on its way to purple."""
    (hue, saturation, value), (its_hue, its_saturation, its_value) = rgb_to_hsv(*color), rgb_to_hsv(*other)
    if saturation < _GREYISH:
        return mixed(color, other, share)
    hue += share * ((its_hue - hue + 0.5) % 1 - 0.5)
    saturation, value = saturation + share * (its_saturation - saturation), value + share * (its_value - value)
    red, green, blue = map(round, hsv_to_rgb(hue % 1, saturation, value))
    return red, green, blue


def _by_day(sky: Color, paling: float) -> Color:
    """Its color on the horizon."""
    red, _, blue = sky
    cool, warm, rosy = _GLOWS
    return mixed(sky, cool if red <= blue + 50 else warm if red > _BRIGHT else rosy, paling)


def colors_for(artist: Artist, paling: float = 0.78) -> Colors:
    """The first palette of its scene whose ground is not like the sky. It is deeper than on a page, with no pencil."""
    sky, palettes = _rgb(artist.ground), artist.star.scene.palettes
    colors = max(palettes[:3], key=lambda colors: min(dist(colors.ground, sky), _UNLIKE))
    glow = _toward(sky, colors.sky, 0.5) if artist.star.is_at_night else _by_day(sky, paling)
    return colors._replace(
        sky=glow, ground=mixed(colors.ground, colors.dark, 0.4), dark=mixed(colors.dark, colors.edge, 0.08)
    )


def _wave(sheet: Box, y: float, height: float, length: float, phase: float) -> PathData:
    """All of the sheet below a gentle wave, in tenths of a point."""
    count = max(2, round(4 * sheet.width / length))
    xs = (sheet.left + sheet.width * n / count for n in range(-1, count + 2))
    crest = paths.cubics([cubics_through([(10 * x, 10 * (y + height * sin(phase + 6.28 * x / length))) for x in xs])])
    return land_under(crest, round(10 * (sheet.bottom - 4 * height)))


def below_wave(sheet: Box, y: float, unit: float, ink: Ink, phase: float = 0, edge: Stroke | None = None) -> Mark:
    return Path(_wave(sheet, y, 1.5 * unit, 75 * unit, phase), ink, edge, _TENTHS)


def landscape(artist: Artist, colors: Colors, sheet: Box, band: Box, unit: float) -> list[Mark]:
    """A sky that pales toward the horizon in the band, and the ground below that."""
    top, horizons = _rgb(artist.ground), artist.star.scene.horizons
    marks: list[Mark] = [filled(sheet, artist.ground)]
    for step in range(1, _SKY_BANDS + 1):
        share = step / _SKY_BANDS
        y = band.top + 2 * unit + 0.72 * (1 - share) * (sheet.top - band.top)
        marks.append(below_wave(sheet, y, unit, ink_of(_toward(top, colors.sky, share**1.4)), 1.3 * step))
    marks.append(filled(sheet._replace(top=band.bottom + 1), ink_of(colors.ground)))
    if horizons:
        horizon = HORIZONS[horizons[artist.turn // 2 % len(horizons)]]
        marks += horizon.marks(Look(colors, True), sheet._replace(bottom=band.bottom, top=band.top), artist.dice)
    return marks


def road(colors: Colors, lines: Iterable[Sequence[Point]], width: float, room: Room) -> list[Mark]:
    """Through the points of each line. The first is the way, and has a trail of dashes. They take their room."""
    runs = [cubics_through([(10 * x, 10 * y) for x, y in line]) for line in lines]
    for run in runs:
        room.take_discs([_TENTHS.point(on_cubic(cubic, n / _STEPS)) for cubic in run for n in range(_STEPS + 1)], width)
    layers = ((colors.dark, 1.42), (colors.edge, 1.17), (colors.road, 1))
    every = paths.cubics(runs)
    marks: list[Mark] = [Path(every, None, Stroke(ink_of(color), share * width), _TENTHS) for color, share in layers]
    trail = Stroke(COLORS["red"], 0.17 * width, dash=(0.32 * width, 0.4 * width))
    return [*marks, Path(paths.cubics(runs[:1]), None, trail, _TENTHS)]


def thing(artist: Artist, colors: Colors, what: Thing, center: Point, size: float, facing: int = 0) -> list[Mark]:
    placed = Placed(what, center, size, facing, artist.dice.below(VARIANTS))
    return thing_marks(in_color(artist.design), Look(colors, True), placed, Transform())


def others(artist: Artist, things: Iterable[Thing]) -> list[Thing]:
    return unlike(things, (artist.star.hero, artist.star.goal))


def strewn(artist: Artist, colors: Colors, room: Room, unit: float, most: int = 9) -> list[Mark]:
    """The scene's props in the widest places that are left, the largest first, and its texture between them."""
    place, marks = artist.star.scene, list[Mark]()
    kinds = {(one.picture, one.drawing): one for one in others(artist, place.props)}.values()
    for what in islice(cycle(sorted(artist.dice.shuffled(kinds)[:most], key=lambda one: -one.size)), most):
        (x, y), radius = room.widest()
        size = min(1.1 * radius / max(hypot(*corner) for corner in outline(what)), 15 * unit * what.size**0.5)
        if size > 6 * unit:
            marks += thing(artist, colors, what, (x, y), size, artist.dice.choice((-1, 1)))
            room.take_discs([(x, y)], 1.1 * size)
    for _ in range(3 * most):
        center, radius = room.widest()
        if radius > 1.6 * unit:
            drawing = DRAWINGS[artist.dice.choice(place.texture)]
            marks += drawing.marks(Look(colors, True), Box.at(center, 3.4 * unit), artist.dice.below(VARIANTS))
            room.take_discs([center], 9 * unit)
    return marks


def shadow(colors: Colors, under: Box) -> Mark:
    """On the ground under a figure."""
    oval = Box.at((under.center[0], under.bottom + 0.025 * under.width), 0.86 * under.width, 0.13 * under.width)
    return Path(paths.rounded(oval, oval.height), ink_of(colors.dark))
