"""The world of a children's cover: sky, horizon, ground, road and props, in the colors of its scene."""

from collections.abc import Iterable, Sequence
from colorsys import hsv_to_rgb, rgb_to_hsv
from itertools import cycle, islice
from math import dist, hypot, sin

from bookbuilder.base.geometry import Box, Point, Transform
from bookbuilder.base.lines import cubics_through, on_cubic
from bookbuilder.catalog.colors import COLORS, Ink
from bookbuilder.catalog.palettes import mixed
from bookbuilder.catalog.press import color_of
from bookbuilder.catalog.scenes import Color, Thing
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.cover.plan import CoverPlan, filled
from bookbuilder.paint.cover.samples import in_color
from bookbuilder.paint.things import VARIANTS, Placed, outline, thing_marks, unlike
from bookbuilder.paint.vignettes import FreeSpace
from bookbuilder.scenery import DRAWINGS, HORIZONS
from bookbuilder.scenery.look import Look
from bookbuilder.scenery.outlines import land_under
from bookbuilder.scenery.paints import ink_of

_SKY_BANDS, _BANDED_SKY = 5, 0.72  # how many, and the share of the sky that they take
_COOL_GLOW, _WARM_GLOW, _ROSY_GLOW = (226, 246, 255), (255, 238, 170), (255, 190, 200)  # on the horizon
# In levels of red, green and blue.
_REDDISH = 50  # a sky with no more red than this over its blue has the cool glow
_BRIGHT = 200  # the least red for the warm glow: a darker sky would turn brown on its way to yellow
_UNLIKE = 85  # between two colors
_GREYISH = 0.08  # a saturation under which a color has no hue to keep
# In units.
_WAVE_HEIGHT, _WAVE_LENGTH = 1.5, 75
_SMALLEST_PROP, _USUAL_PROP = 6, 15
_TUFT, _ROOM_FOR_TUFT, _TUFT_SPACING = 3.4, 1.6, 9  # a bit of the ground's texture
_VERGE, _ROAD_EDGE = 1.42, 1.17  # in widths of the road that lies on them
_ROAD_STEPS = 8  # along each curve
_TENTHS = Transform(0.1)  # curves are stored in whole tenths of a point


def _rgb(ink: Ink) -> Color:
    red, green, blue = color_of(ink)
    return red, green, blue


def _toward(color: Color, other: Color, share: float) -> Color:
    """Mixes round the color wheel, as dusk does: straight across, orange would be brown on its way to purple."""
    (hue, saturation, value), (its_hue, its_saturation, its_value) = rgb_to_hsv(*color), rgb_to_hsv(*other)
    if saturation < _GREYISH:
        return mixed(color, other, share)
    hue += share * ((its_hue - hue + 0.5) % 1 - 0.5)
    saturation, value = saturation + share * (its_saturation - saturation), value + share * (its_value - value)
    red, green, blue = map(round, hsv_to_rgb(hue % 1, saturation, value))
    return red, green, blue


def below_wave(sheet: Box, y: float, unit: float, ink: Ink, phase: float = 0, edge: Stroke | None = None) -> Mark:
    """Fills all of the sheet below a gentle wave at that height."""
    height, length = _WAVE_HEIGHT * unit, _WAVE_LENGTH * unit
    count = max(2, round(4 * sheet.width / length))
    xs = (sheet.left + sheet.width * n / count for n in range(-1, count + 2))
    crest = paths.cubics([cubics_through([(10 * x, 10 * (y + height * sin(phase + 6.28 * x / length))) for x in xs])])
    return Path(land_under(crest, round(10 * (sheet.bottom - 4 * height))), ink, edge, _TENTHS)


class Landscape:
    def __init__(self, cover: CoverPlan, paling: float = 0.78) -> None:
        """Takes the scene's first palette whose ground is unlike the sky. A day sky pales so far to the horizon."""
        self.cover, self.scene, sky = cover, cover.adventure.scene, _rgb(cover.ground)
        colors = max(self.scene.palettes[:3], key=lambda colors: min(dist(colors.ground, sky), _UNLIKE))
        red, _, blue = sky
        glow = _COOL_GLOW if red <= blue + _REDDISH else _WARM_GLOW if red > _BRIGHT else _ROSY_GLOW
        self.colors = colors._replace(
            sky=_toward(sky, colors.sky, 0.5) if cover.adventure.is_at_night else mixed(sky, glow, paling),
            ground=mixed(colors.ground, colors.dark, 0.4),  # deeper than on a page, where a pencil must show
            dark=mixed(colors.dark, colors.edge, 0.08),
        )
        self.look, self.ground = Look(self.colors, True), ink_of(self.colors.ground)

    def backdrop(self, sheet: Box, band: Box, unit: float) -> list[Mark]:
        """A sky that pales toward the horizon in the band, and the ground below that."""
        cover, horizons, lowest = self.cover, self.scene.horizons, band.top + 2 * unit
        marks: list[Mark] = [filled(sheet, cover.ground)]
        for step in range(1, _SKY_BANDS + 1):
            share = step / _SKY_BANDS
            ink = ink_of(_toward(_rgb(cover.ground), self.colors.sky, share**1.4))
            y = lowest + _BANDED_SKY * (1 - share) * (sheet.top - band.top)
            marks.append(below_wave(sheet, y, unit, ink, phase=1.3 * step))
        marks.append(filled(sheet._replace(top=band.bottom + 1), self.ground))
        if horizons:
            horizon = HORIZONS[horizons[cover.variant // 2 % len(horizons)]]
            marks += horizon.marks(self.look, sheet._replace(bottom=band.bottom, top=band.top), cover.dice)
        return marks

    def roads(self, lines: Iterable[Sequence[Point]], width: float, space: FreeSpace) -> list[Mark]:
        """A road through the points of each line, which takes its space. The first has a trail of dashes."""
        runs = [cubics_through([(10 * x, 10 * y) for x, y in line]) for line in lines]
        for run in runs:
            steps = (on_cubic(cubic, n / _ROAD_STEPS) for cubic in run for n in range(_ROAD_STEPS + 1))
            space.take_discs([*map(_TENTHS.point, steps)], width)
        layers = ((self.colors.dark, _VERGE), (self.colors.edge, _ROAD_EDGE), (self.colors.road, 1))
        every, trail = paths.cubics(runs), Stroke(COLORS["red"], width=0.17 * width, dash=(0.32 * width, 0.4 * width))
        roads = [Path(every, None, Stroke(ink_of(color), share * width), _TENTHS) for color, share in layers]
        return [*roads, Path(paths.cubics(runs[:1]), None, trail, _TENTHS)]

    def thing(self, what: Thing, center: Point, size: float, facing: int = 0) -> list[Mark]:
        placed = Placed(what, center, size, facing, self.cover.dice.below(VARIANTS))
        return thing_marks(in_color(self.cover.design), self.look, placed, Transform())

    def unlike_ends(self, things: Iterable[Thing]) -> list[Thing]:
        """Those that could not be taken for the hero or the goal."""
        return unlike(things, (self.cover.adventure.hero, self.cover.adventure.goal))

    def props(self, space: FreeSpace, unit: float, most: int = 9) -> list[Mark]:
        """The scene's props in the widest places that are left, the largest first, and its texture between them."""
        dice, marks = self.cover.dice, list[Mark]()
        distinct = {(one.picture, one.drawing): one for one in self.unlike_ends(self.scene.props)}.values()
        for what in islice(cycle(sorted(dice.shuffled(distinct)[:most], key=lambda one: -one.size)), most):
            center, radius = space.widest()
            fitting = 1.1 * radius / max(hypot(*corner) for corner in outline(what))
            if (size := min(fitting, _USUAL_PROP * unit * what.size**0.5)) > _SMALLEST_PROP * unit:
                marks += self.thing(what, center, size, dice.choice((-1, 1)))
                space.take_discs([center], width=1.1 * size)
        for _ in range(3 * most):
            center, radius = space.widest()
            if radius > _ROOM_FOR_TUFT * unit:
                tuft = DRAWINGS[dice.choice(self.scene.texture)]
                marks += tuft.marks(self.look, Box.at(center, _TUFT * unit), dice.below(VARIANTS))
                space.take_discs([center], _TUFT_SPACING * unit)
        return marks

    def shadow(self, under: Box) -> Mark:
        """An oval on the ground under a picture."""
        center = under.center[0], under.bottom + 0.025 * under.width
        oval = Box.at(center, width=0.86 * under.width, height=0.13 * under.width)
        return Path(paths.rounded(oval, oval.height), ink_of(self.colors.dark))
