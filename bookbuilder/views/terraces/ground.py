"""Paints what lies behind the walls: their setting, with the scene's horizon as a far shore.

Lengths are points, or `mm` of a Letter page.
"""

from collections.abc import Iterator
from functools import lru_cache

from bookbuilder.art import paths
from bookbuilder.art.drawings.outlines import land_under, smooth
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, Transform
from bookbuilder.catalog.colors import BLACK, MID, WHITE
from bookbuilder.marks.marks import Mark, Path, Stamp, Stroke, Symbol
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.scenic.ground import horizon_marks, sky_marks
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.terraces.setting import CLOUD_TOP, TerraceSetting, scallops, setting_of, treetop

_BEHIND = 2.5  # mm from the highest platform to the far shore
_LEAST_HORIZON, _WINDOW = 8, 20  # mm: the height of the sky, and the width that towers leave open on it
_ENGRAVED, _RAGGED = 1.15, 5  # mm: between the lines of water in a line drawing, and how far their ends differ
_DEPTHS = (0.45, 0.3, 0.15, 0, -0.12)  # how much lighter each band of deep water is, from the surface
_DASHES = ((13, 1.4, 5, 1.2), (7, 1.3, 17, 1.8, 2, 1.2), (21, 1.5, 3, 1.3))  # mm, of those lines
# Millimeters between the marks on the ground: across, and up.
_APART = {"water": (13, 5.5), "forest": (9, 5.5), "cloud": (24, 10), "space": (13, 11), "depths": (15, 13)}


@lru_cache(maxsize=64)
def _strewn(setting: TerraceSetting, variant: int) -> Symbol:
    """One of the marks that cover the ground."""
    mm = setting.mm
    if setting.kind == "forest":
        return treetop(setting, round((5.6 - 0.6 * variant) * mm * setting.coarseness), variant)
    marks: list[Mark]
    if setting.kind == "cloud":
        tops = ((-15, 0), (-9.5, 3.6), (-2 + variant, 5.4), (6.5, 4), (11, 2), (15, 0))
        puffs = scallops([(x * mm, y * mm) for x, y in tops], 0.5)
        body = puffs + paths.PathData("ch", (9 * mm, -7 * mm, -9 * mm, -7 * mm, -15 * mm, 0), False)
        marks = [Path(body, setting.ink(CLOUD_TOP + 0.13 * (variant - 1))), Path(puffs, stroke=setting.line(0.8, 0.4))]
    elif setting.is_sunken:
        bubbles = (paths.circle((n % 2 * 1.6 * mm, n * 2.8 * mm), (0.6 + 0.3 * n) * mm) for n in range(variant + 1))
        marks = [Path(paths.combined(bubbles), setting.ink(0.5) if setting.color else WHITE, setting.line(0.9))]
    elif setting.kind == "space":
        star = paths.star((0, 0), (1.5 - 0.4 * variant) * mm, 4, 0.35)
        marks = [Path(star, setting.ink(0.9 - 0.15 * variant) if setting.color else BLACK)]
    else:
        crests = [((n - 1) * 2.6 * mm, 0.0) for n in range(3 + variant % 2)]
        marks = [Path(scallops(crests, -0.33), stroke=setting.line(-0.15 if variant == 2 else 0.5, 0.35))]
    return Symbol((setting, variant), marks, Box.at((0, 0), 40 * mm))


def _scatter(area: Box, across: float, up: float, dice: Dice) -> Iterator[Point]:
    """Yields points all over an area and just beyond its sides and foot, from the back."""
    for row in range(int(area.height / up) + 2):
        for column in range(int(area.width / across) + 2):
            x = area.left + (column - row % 2 / 2 + dice.between(-0.25, 0.25)) * across
            yield round(x), round(area.top - (row + dice.between(0, 0.5)) * up)


def open_stretches(page: ScenePage) -> list[tuple[float, float]]:
    """Where no tower stands at the back: behind a picture, and last, a window on the sky.

    Each is its middle and half its width, in the mesh's units.
    """
    land, half = page.land, _WINDOW * page.land.millimeter / 2
    pictures = [(float(x), 0.9 * land.clearing) for x, y in land.clearings if y + 2 * land.clearing > land.height]
    middles = page.dice("window").shuffled(land.width * n / 10 for n in range(1, 10))
    return [*pictures, (next(x for x in middles if all(abs(x - at) > far + half for at, far in pictures)), half)]


def _shore(page: ScenePage) -> float:
    """The height of the far shore, which is just behind the highest platform."""
    return page.at.point(max(page.puzzle.mesh.centers, key=lambda p: p[1]))[1] + _BEHIND * page.mm


def engraved_water(page: ScenePage) -> list[Mark]:
    """Broken lines under a line drawing, so that no gap is taken for a way."""
    frame, dice, mm, marks = page.at.box(page.frame), page.dice("ground"), page.mm, list[Mark]()
    bottom = max(frame.bottom, page.at.box(page.land.box).bottom - _RAGGED * mm) + mm
    apart = max(_ENGRAVED * mm, 4 * FINE_LINE)
    rows = [bottom + n * apart for n in range(int((_shore(page) - bottom) / apart))]
    for first, dashes in enumerate(_DASHES):
        ends = (
            (frame.left + dice.between(0, _RAGGED) * mm, frame.right - dice.between(0, _RAGGED) * mm, y)
            for y in rows[first :: len(_DASHES)]
        )
        lines = paths.lines(dice.shuffled([(left, y), (right, y)]) for left, right, y in ends)
        marks.append(Path(lines, stroke=Stroke(MID, FINE_LINE, dash=tuple(length * mm for length in dashes))))
    return marks


def _depths(setting: TerraceSetting, sheet: Box, dice: Dice) -> Iterator[Path]:
    """Yields water that darkens downward, in wavy bands."""
    yield Path(paths.polygon(sheet.corners), setting.ink(_DEPTHS[0] + _DEPTHS[2]) if setting.color else WHITE)
    count = round(sheet.width / (14 * setting.mm))
    for number, lighter in enumerate(_DEPTHS):
        top = sheet.top - 5 * setting.mm - sheet.height * (number / len(_DEPTHS)) ** 2
        waves = ((n / count, dice.between(0.4, 1.4) * (-1) ** n * setting.mm) for n in range(count + 1))
        edge = smooth([(sheet.left + sheet.width * share, top + up) for share, up in waves])
        yield Path(land_under(edge, sheet.bottom), setting.ink(lighter))
        if number == 0:
            yield Path(edge, stroke=setting.line(0.9, 0.5))


def ground_marks(page: ScenePage) -> list[Mark]:
    """The horizon of the scene as a far shore, and all that lies before it."""
    if page.look.quiet:
        return []
    setting, dice, mm = setting_of(page), page.dice("ground"), page.mm
    sheet, frame = page.at.box(page.sheet), page.at.box(page.frame)
    shore, marks = _shore(page), list[Mark]()
    if setting.is_sunken:
        marks += _depths(setting, sheet, dice)
        sheet = sheet.less(top=14 * mm)
    elif page.scene.horizons and frame.top - shore > _LEAST_HORIZON * mm:
        # Clouds may pass behind the towers, but a sun or a ghost has the window to itself.
        band, (middle, half) = frame._replace(bottom=shore), open_stretches(page)[-1]
        clouds = tuple(thing for thing in page.scene.sky if thing.drawing == "cloud")
        others = tuple(thing for thing in page.scene.sky if thing not in clouds)
        marks += horizon_marks(page.with_scene(sky=clouds), band, dice)
        window = page.at.box(Box.at((middle, 0), 2 * half))._replace(bottom=band.center[1], top=band.top)
        marks += sky_marks(page.with_scene(sky=others), window, dice)
        count = round(sheet.width / (25 * mm))
        line = [(sheet.left + sheet.width * n / count, shore + dice.between(0.3, 2) * mm) for n in range(count + 1)]
        edge = smooth(line)
        marks += Path(land_under(edge, sheet.bottom), setting.ink()), Path(edge, stroke=setting.line(0.7, 0.6))
        sheet = sheet._replace(top=shore - 2 * mm)
    else:
        marks.append(Path(paths.polygon(sheet.corners), setting.ink()))
    across, up = (length * mm * setting.coarseness for length in _APART[setting.kind])
    return marks + [Stamp(_strewn(setting, dice.below(3)), Transform(1, *p)) for p in _scatter(sheet, across, up, dice)]
