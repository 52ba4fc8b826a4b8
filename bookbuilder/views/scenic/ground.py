"""The ground of a scene, and the horizon and the sky over it."""

from collections import Counter
from itertools import product
from math import cos, pi, sin

from bookbuilder.art import paths
from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Transform
from bookbuilder.base.lines import cubics_through
from bookbuilder.marks.marks import Mark, Path
from bookbuilder.paint.pictures import SMALLEST_PICTURE, VARIANTS, Placed, outline, thing_marks, unlike
from bookbuilder.scenery.drawing import drawing_marks
from bookbuilder.scenery.horizon import horizon_of
from bookbuilder.scenery.paints import ink_of, lightened
from bookbuilder.views.scenic.land import anywhere_in
from bookbuilder.views.scenic.page import ScenePage

_QUIET = 234  # the least luma of the ground under an answer
_PATCHES, _LOBES = 7, 7  # of lighter ground on a page; of each patch
# Millimeters of a Letter page.
_BEHIND_LAND = 3  # of the horizon's band, where it is only ground
_STREWN, _STREWN_APART = 4, 13  # the size of a drawing in the margin, and from one to the next
_SUN, _SKY_MARGIN = 20, (3, 1.2)  # the usual size of a thing in the sky; at its sides and its top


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


def sky_marks(page: ScenePage, sky: Box, dice: Dice) -> list[Mark]:
    """The sun, the clouds and whatever else the scene has in its sky, within a box on the page."""
    room = sky.inset(_SKY_MARGIN[0] * page.mm, 0).less(top=_SKY_MARGIN[1] * page.mm)
    return [mark for one in _in_sky(page, room, dice) for mark in thing_marks(page.design, page.look, one, Transform())]


def horizon_marks(page: ScenePage, band: Box, dice: Dice) -> list[Mark]:
    """The horizon and the sky, in a band of the frame that is given in points. They run on to the sheet's edges.

    Horizons take turns out of step with the palettes, so that each comes with each.
    """
    scene, sheet = page.scene, page.at.box(page.sheet)
    horizon = horizon_of(scene, page.turn + page.turn // len(scene.palettes))
    is_sky_over = page.look.is_colored and sheet.top > band.top
    over = [Path(paths.polygon(sheet._replace(bottom=band.top - 1).corners), page.look.fill("sky"))] * is_sky_over
    marks = horizon.marks(page.look, band._replace(left=sheet.left, right=sheet.right), dice)
    return [*over, *marks, *sky_marks(page, band.head(horizon.sky_share * band.height), dice)]


def ground_marks(page: ScenePage, light: paths.PathData | None = None) -> list[Mark]:
    """The ground and the sky, which fill the sheet and are to be clipped by it. `light` replaces its usual patches."""
    (colors, in_color, quiet), dice = page.look, Dice(page.turn, page.ways.seed)
    marks: list[Mark] = []
    if in_color:
        color = lightened(colors.ground, _QUIET) if quiet else colors.ground
        marks.append(Path(paths.polygon(page.at.box(page.sheet).corners), ink_of(color)))
    if in_color and not quiet:
        light = light or _patches(page.sheet._replace(top=page.ground.top), dice)
        marks.append(Path(light, ink_of(colors.light), at=page.at))
    if page.sky:
        band = page.at.box(page.frame.head(page.sky)).less(bottom=-_BEHIND_LAND * page.mm)
        marks += horizon_marks(page, band, dice)
    return marks


def margin_marks(page: ScenePage) -> list[Mark]:
    """Small drawings on the ground of a page that bleeds, from its frame out over the edges of its sheet."""
    mm, dice, marks = page.land.millimeter, page.dice("margin"), list[Mark]()
    size, pitch, names = _STREWN * mm, _STREWN_APART * mm, page.scene.texture or ("pebbles",)
    ground = page.sheet._replace(top=page.ground.top - _BEHIND_LAND * mm - size) if page.sky else page.sheet
    columns, rows = round(ground.width / pitch), round(ground.height / pitch)
    for row, column in product(range(rows + 1), range(columns + 1)):
        x, y = ground.left + ground.width * column / columns, ground.bottom + ground.height * row / rows
        # Those on an edge stay on it, so that line art too is seen to run off the page.
        x += dice.between(-0.35, 0.35) * pitch * (0 < column < columns)
        y -= dice.between(0, 0.7) * pitch * (row > 0)
        if not (box := Box.at((x, y), size)).overlaps(page.frame):
            marks += drawing_marks(DRAWINGS[dice.choice(names)], page.look, page.at.box(box), dice.below(VARIANTS))
    return marks
