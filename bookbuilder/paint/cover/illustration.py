"""What a front pictures: its hero as a sticker, a framed bust or a photograph; and the landscape round it."""

from collections.abc import Iterable, Iterator, Sequence
from colorsys import hsv_to_rgb, rgb_to_hsv
from itertools import cycle, islice
from math import dist, hypot, sin
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.art.drawings.colors import mixed
from bookbuilder.art.drawings.outlines import land_under
from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.art.emoji import is_bust
from bookbuilder.art.profiles import color_of
from bookbuilder.art.subjects import Color, OwnImage
from bookbuilder.base.geometry import Box, Point, Transform, along, heading
from bookbuilder.base.lines import cubics_through, on_cubic
from bookbuilder.catalog.colors import COLORS, WHITE, Ink
from bookbuilder.catalog.scenes import Thing
from bookbuilder.config.keys.assets import Picture
from bookbuilder.marks.marks import Group, Mark, Path, Stroke, turned
from bookbuilder.paint import pictures
from bookbuilder.paint.cover.adventure import is_dull
from bookbuilder.paint.cover.plan import DEEP, YELLOW, CoverPlan, filled, in_color
from bookbuilder.paint.vignettes import FreeSpace
from bookbuilder.scenery.drawing import drawing_marks
from bookbuilder.scenery.horizon import horizons
from bookbuilder.scenery.paints import Look, ink_of

_LEAST_OWN = 0.22  # of the trim's shorter side: a smaller hero would look like a mistake
_RIM, _PHOTO_BORDER = 0.02, 0.035  # of the picture's size
_PHOTO_TILT = 3  # degrees
_FRAME, _SUNK = 0.04, 0.02  # of its size: the width of a bust's frame, and how far its cut lies behind that
_BUST = 0.95  # its size, as a share of its window's
_ROUND_HULL = [along((0, 0), heading(n / 24), 0.5) for n in range(24)]
_GLASS, _DAY_SKY = COLORS["blue"].tint(0.25), COLORS["blue"]

# The landscape.
_SKY_BANDS, _BANDED_SKY = 5, 0.72  # how many, and the share of the sky that they take
_COOL_GLOW, _WARM_GLOW, _ROSY_GLOW = (226, 246, 255), (255, 238, 170), (255, 190, 200)  # on the horizon
# In levels of red, green and blue.
_REDDISH = 50  # a sky with no more red than this over its blue has the cool glow
_BRIGHT = 200  # the least red for the warm glow: a darker sky would turn brown on its way to yellow
_UNLIKE = 85  # between two colors
_BRIGHTER, _BRIGHT_SATURATION = 34, 0.88  # levels that are added, and the share that is kept
_NO_SKY_HUES = ((-0.05, 0.035), (0.2, 0.45))  # in turns from red
_GREYISH = 0.08  # a saturation under which a color has no hue to keep
# In units.
_WAVE_HEIGHT, _WAVE_LENGTH = 1.5, 75
_SMALLEST_PROP, _USUAL_PROP = 6, 15
_TUFT, _ROOM_FOR_TUFT, _TUFT_SPACING = 3.4, 1.6, 9  # a bit of the ground's texture
_VERGE, _ROAD_EDGE = 1.42, 1.17  # in widths of the road that lies on them
_ROAD_STEPS = 8  # along each curve
_TENTHS = Transform(0.1)  # curves are stored in whole tenths of a point


class Sticker(NamedTuple):
    marks: list[Mark]
    hull: list[Point]

    @property
    def box(self) -> Box:
        return Box.around(self.hull)


def rim(marks: list[Mark], ink: Ink, width: float) -> Iterator[Mark]:
    """A silhouette of the marks in one ink, that much wider all round."""
    for mark in marks:
        if isinstance(mark, Path):
            own = mark.stroke.width if mark.stroke else 0
            yield mark._replace(fill=mark.fill and ink, stroke=Stroke(ink, own + 2 * width))
        elif isinstance(mark, Group) and mark.clip:
            yield Group([Path(mark.clip, ink, Stroke(ink, 2 * width / hypot(*mark.matrix[:2])))], mark.matrix)
        elif isinstance(mark, Group):
            yield Group(list(rim(mark.marks, ink, width / hypot(*mark.matrix[:2]))), mark.matrix)


def _photograph(cover: CoverPlan, file: OwnImage, box: Box) -> Sticker:
    """A photograph no larger than it has the pixels for. It is whole, unless the user has said what a crop keeps."""
    border, least_dpi = _PHOTO_BORDER * min(box.width, box.height), cover.design.page.printer.least_dpi
    focus, room = cover.config.focus if file in cover.config.picture else None, box.inset(2 * border)
    place = room if focus else pictures.whole_in(file, room)
    scale = min(1, pictures.dpi_in(file, place) / least_dpi) if least_dpi else 1
    place = Box.at(place.center, scale * place.width, scale * place.height)
    mount = place.inset(-border)
    photograph = pictures.image(cover.design, file, place, crop=True, on_cover=True, focus=focus)
    marks = [filled(mount, cover.card), photograph]
    if not cover.is_loud:
        return Sticker(marks, mount.corners)
    shadow = Path(paths.polygon(mount.moved(border / 4, -border / 3).corners), cover.dark, Stroke(cover.dark, 2))
    tilted = turned([shadow, *marks], cover.forward * _PHOTO_TILT, box.center)
    return Sticker([tilted], mount.inset(-border / 2).corners)


def _needs_frame(what: Picture) -> bool:
    """Whether it is a bust, which would float if it stood free."""
    return isinstance(what, str) and is_bust(what)


def _unit_hull(what: Picture, facing: int) -> Sequence[Point]:
    return _ROUND_HULL if _needs_frame(what) else pictures.hull(what, facing)


def _framed_bust(cover: CoverPlan, what: Picture, box: Box, facing: int) -> list[Mark]:
    """A bust in a round frame that fills a square box. It sits so low that the frame hides its cut."""
    side, line = box.width, Stroke(DEEP, width=max(box.width / 80, 1))
    inner, bounds = box.inset(_FRAME * side), Box.around(pictures.hull(what, facing))
    width, height = (_BUST * inner.width * length for length in (bounds.width, bounds.height))
    place = Box.at((box.center[0], inner.bottom + height / 2 - _SUNK * side), width, height)
    frame = Path(paths.circle(box.center, side / 2), YELLOW if cover.is_loud else cover.highlight, line)
    window = paths.circle(box.center, inner.width / 2)
    bust = Group(pictures.picture(cover.design, what, place, on_cover=True, facing=facing), clip=window)
    return [*rim([frame], WHITE, max(_RIM * side, 1)), frame, Path(window, _GLASS), bust, Path(window, None, line)]


def sticker_hull(cover: CoverPlan, what: Picture, size: float, facing: int) -> list[Point]:
    """The hull round the origin that a sticker of that size would have."""
    if isinstance(what, OwnImage) and pictures.is_photograph(what):
        return _photograph(cover, what, Box.at((0, 0), size)).hull
    return list(map(Transform(min(size, pictures.largest_size(cover.design, what))).point, _unit_hull(what, facing)))


def sticker(cover: CoverPlan, what: Picture, box: Box, facing: int, on_floor: bool = True) -> Sticker:
    """A picture with a white rim, as large as fits in the box. It stands on the box's floor, or else is centered."""
    design = cover.design
    if isinstance(what, OwnImage):
        if what in cover.config.picture:
            least = _LEAST_OWN * min(design.page.box.width, design.page.box.height)
            pictures.demand_pixels(design, what, pictures.whole_in(what, Box.at(box.center, least)))
        if pictures.is_photograph(what):
            return _photograph(cover, what, box)
    corners = sticker_hull(cover, what, Transform.fitting(Box.around(_unit_hull(what, facing)), box).scale, facing)
    bounds = Box.around(corners)
    at = Transform(1, box.center[0], box.bottom - bounds.bottom if on_floor else box.center[1])
    if _needs_frame(what):
        return Sticker(_framed_bust(cover, what, at.box(bounds), facing), list(map(at.point, corners)))
    marks = pictures.picture(design, what, at.box(bounds), on_cover=True, facing=facing)
    width = max(_RIM * max(bounds.width, bounds.height), 1)
    return Sticker([*rim(marks, WHITE, width), *marks], list(map(at.point, corners)))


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


def is_sky(ink: Ink) -> bool:
    """Whether a sky can have that color. A green one cannot, and a red one would pale to pink."""
    hue, saturation, _ = rgb_to_hsv(*_rgb(ink))
    return saturation < _GREYISH or not any(first < (hue + 0.1) % 1 - 0.1 < last for first, last in _NO_SKY_HUES)


def brightened(ink: Ink) -> Ink:
    """A lighter color that is nearly as rich. A tint of a deep one would be dull."""
    hue, saturation, value = rgb_to_hsv(*_rgb(ink))
    red, green, blue = map(round, hsv_to_rgb(hue, _BRIGHT_SATURATION * saturation, min(value + _BRIGHTER, 255)))
    return ink_of((red, green, blue))


def below_wave(sheet: Box, y: float, unit: float, ink: Ink, phase: float = 0, edge: Stroke | None = None) -> Mark:
    """Fills all of the sheet below a gentle wave at that height."""
    height, length = _WAVE_HEIGHT * unit, _WAVE_LENGTH * unit
    count = max(2, round(4 * sheet.width / length))
    xs = (sheet.left + sheet.width * n / count for n in range(-1, count + 2))
    crest = paths.cubics([cubics_through([(10 * x, 10 * (y + height * sin(phase + 6.28 * x / length))) for x in xs])])
    return Path(land_under(crest, round(10 * (sheet.bottom - 4 * height))), ink, edge, _TENTHS)


class Landscape:
    def __init__(self, cover: CoverPlan, paling: float = 0.78, own_sky: bool = False) -> None:
        """Takes the scene's first palette whose ground is unlike the sky. A day sky pales so far to the horizon.

        The sky has the cover's color, or with `own_sky` the one that it has in nature.
        """
        natural = COLORS["navy"] if cover.adventure.is_at_night else _DAY_SKY
        self.cover, self.scene, self._sky = cover, cover.adventure.scene, natural if own_sky else cover.ground
        sky = _rgb(self._sky)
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
        cover, names, lowest = self.cover, self.scene.horizons, band.top + 2 * unit
        marks: list[Mark] = [filled(sheet, self._sky)]
        for step in range(1, _SKY_BANDS + 1):
            share = step / _SKY_BANDS
            ink = ink_of(_toward(_rgb(self._sky), self.colors.sky, share**1.4))
            y = lowest + _BANDED_SKY * (1 - share) * (sheet.top - band.top)
            marks.append(below_wave(sheet, y, unit, ink, phase=1.3 * step))
        marks.append(filled(sheet._replace(top=band.bottom + 1), self.ground))
        if names:
            horizon = horizons()[names[cover.variant // 2 % len(names)]]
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
        placed = pictures.Placed(what, center, size, facing, self.cover.dice.below(pictures.VARIANTS))
        return pictures.thing_marks(in_color(self.cover.design), self.look, placed, Transform())

    def unlike_ends(self, things: Iterable[Thing]) -> list[Thing]:
        """The things that could not be taken for a hero or the goal, and are not dull."""
        heroes, goal, _ = self.cover.adventure
        return [one for one in pictures.unlike(things, (*heroes, goal)) if not is_dull(one.picture)]

    def props(self, space: FreeSpace, unit: float, most: int = 9) -> list[Mark]:
        """The scene's props in the widest places that are left, the largest first, and its texture between them."""
        dice, marks = self.cover.dice, list[Mark]()
        distinct = {(one.picture, one.drawing): one for one in self.unlike_ends(self.scene.props)}.values()
        for what in islice(cycle(sorted(dice.shuffled(distinct)[:most], key=lambda one: -one.size)), most):
            center, radius = space.widest()
            fitting = 1.1 * radius / max(hypot(*corner) for corner in pictures.outline(what))
            if (size := min(fitting, _USUAL_PROP * unit * what.size**0.5)) > _SMALLEST_PROP * unit:
                marks += self.thing(what, center, size, dice.choice((-1, 1)))
                space.take_discs([center], width=1.1 * size)
        for _ in range(3 * most):
            center, radius = space.widest()
            if radius > _ROOM_FOR_TUFT * unit:
                tuft = DRAWINGS[dice.choice(self.scene.texture)]
                marks += drawing_marks(tuft, self.look, Box.at(center, _TUFT * unit), dice.below(pictures.VARIANTS))
                space.take_discs([center], _TUFT_SPACING * unit)
        return marks

    def shadows(self, stickers: Sequence[Sticker]) -> list[Mark]:
        """An oval on the ground under each, unless they float."""
        boxes = (one.box for one in stickers if not self.scene.is_fluid)
        ovals = (Box.at((b.center[0], b.bottom + 0.025 * b.width), 0.86 * b.width, 0.13 * b.width) for b in boxes)
        return [Path(paths.rounded(oval, oval.height), ink_of(self.colors.dark)) for oval in ovals]
