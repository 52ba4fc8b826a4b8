"""What lies under a scene's roads: the ground, and the horizon with its sky."""

from collections import Counter
from math import cos, pi, sin

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Transform
from bookbuilder.base.lines import cubics_through
from bookbuilder.catalog.palettes import lightened
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path
from bookbuilder.paint.scenes.things import SMALLEST_PICTURE, VARIANTS, Placed, outline, thing_marks, unlike
from bookbuilder.paint.scenes.view import View
from bookbuilder.scenery import HORIZONS
from bookbuilder.scenery.paints import ink_of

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


def _in_sky(view: View, sky: Box, dice: Dice) -> list[Placed]:
    """One in each stretch of it, or none. Only what is listed twice comes again: there is one sun, and many clouds."""
    things, unit = unlike(view.scene.sky, view.pair or ()), min(0.9 * sky.height, _SUN * view.mm)
    stretches = sky.tiles(max(1, round(sky.width / max(2.6 * unit, 1.6 * _SUN * view.mm))), 1, 0)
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


def _horizon(view: View, band: Box, dice: Dice) -> list[Mark]:
    """Its turn slips against that of the palettes, so that each comes with each."""
    scene, mm = view.scene, view.mm
    horizon = HORIZONS[scene.horizons[(view.turn + view.turn // len(scene.palettes)) % len(scene.horizons)]]
    sky = band.head(horizon.sky_share * band.height).inset(_SKY_MARGIN[0] * mm, 0).less(top=_SKY_MARGIN[1] * mm)
    marks = horizon.marks(view.look, band, dice)
    for placed in _in_sky(view, sky, dice):
        marks += thing_marks(view.design, view.look, placed, Transform())
    return marks


def ground_marks(view: View) -> list[Mark]:
    """To be clipped by the frame."""
    (frame, ground, sky), (colors, in_color, quiet), dice = view.stage, view.look, Dice(view.turn, view.lanes.seed)
    marks: list[Mark] = []
    if in_color:
        color = lightened(colors.ground, _QUIET) if quiet else colors.ground
        marks.append(Path(paths.polygon(view.at.box(frame).corners), ink_of(color)))
    if in_color and not quiet:
        marks.append(Path(_patches(ground, dice), ink_of(colors.light), at=view.at))
    if sky:
        marks += _horizon(view, view.at.box(sky).less(bottom=-_BEHIND_LAND * view.mm), dice)
    return marks
