"""What the walls stand in: water, cloud, forest or nothing at all. Lengths are points, or `mm` of a Letter page."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, Transform, along, between, distance, heading
from bookbuilder.catalog.colors import BLACK, MID, WHITE, Ink
from bookbuilder.catalog.scenes import Color, materials
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stamp, Stroke, Symbol
from bookbuilder.marks.paths import CLOSE
from bookbuilder.scenery.drawing import DRAWINGS, land_under, scalloped, smooth
from bookbuilder.scenery.paints import FINE_LINE, PAPER, ink_of, is_night, mixed
from bookbuilder.views.scenic.ground import horizon_marks, sky_marks
from bookbuilder.views.scenic.page import ScenePage

_WATER, _FOREST = ("water", (52, 170, 226)), ("forest", (52, 146, 84))
# What the walls stand in, by the ground of their scene: each kind with its color. On any other ground, it is water.
_KINDS: dict[str, tuple[tuple[str, Color], ...]] = {
    "grass": (_WATER, _FOREST, _WATER),
    "meadow": (("cloud", (110, 190, 250)), _WATER, ("cloud", (244, 150, 200))),
    "moss": (_FOREST, _WATER, _FOREST),
    "jungle": (_FOREST, ("water", (32, 176, 180))),
    "fields": (_FOREST, _WATER),
    "twilight": (("cloud", (110, 84, 200)), ("water", (40, 140, 150))),
    "snow": (("water", (36, 116, 200)), ("cloud", (150, 150, 240))),
    "sugar": (("cloud", (250, 130, 190)), ("water", (250, 140, 176)), ("cloud", (110, 200, 240))),
    "stars": (("space", (30, 30, 84)),),
}
_AFLOAT = ("water", "stars")  # the grounds whose things need no islet
_OF_GROUND, _OF_NIGHT = 0.16, 0.4  # how much of the scene's own ground the color takes, and of a dark sky
_DEEP = (16, 36, 84)
_BEHIND = 2.5  # mm
_LEAST_HORIZON, _WINDOW = 8, 20  # mm: the height of the sky, and the width that towers leave open on it
_ENGRAVED, _RAGGED = 1.15, 5  # mm: between the lines of water in a line drawing, and how far their ends differ
_DASHES = ((13, 1.4, 5, 1.2), (7, 1.3, 17, 1.8, 2, 1.2), (21, 1.5, 3, 1.3))  # mm, of those lines
_APART = {"water": (13, 5.5), "forest": (9, 5.5), "cloud": (24, 10), "space": (13, 11)}  # mm: marks across, and up
_SPARSER = 1.35  # in line art
_CROWN_TONES = (0.1, -0.08, 0.24)
_CLOUD_TOP = 0.42  # how much lighter a cloud is round a wall
_ROUND_ISLET = ((-0.62, 0), (-0.25, -0.15), (0.25, -0.15), (0.62, 0))  # in widths of what stands on it
_CRAGS = (((0.3, 0.9), (0.55, 0.4), (0.8, 0.7)), ((0.2, 0.5), (0.6, 1.1)), ((0.45, 0.8), (0.85, 0.4)))  # under a foot
_PUFF = 4.6  # mm along a wall's foot, for each ripple or puff


class Setting(NamedTuple):
    kind: str
    color: Color | None  # None in line art
    mm: float

    def ink(self, lighter: float = 0) -> Ink:
        """Its color, mixed with so much white; or under nought, with so much shadow."""
        return ink_of(mixed(self.color, PAPER if lighter > 0 else _DEEP, abs(lighter))) if self.color else WHITE

    def line(self, lighter: float, mm: float = 0) -> Stroke:
        return Stroke(self.ink(lighter), max(mm * self.mm, FINE_LINE)) if self.color else Stroke(BLACK, FINE_LINE)


def setting_of(page: ScenePage) -> Setting:
    kinds = (_WATER,) if page.is_line_drawing else _KINDS.get(page.scene.ground, (_WATER,))
    (kind, hue), colors = kinds[page.turn // 2 % len(kinds)], page.look.colors
    color = colors.ground if page.scene.ground == "water" else mixed(hue, colors.ground, _OF_GROUND)
    color = mixed(color, colors.sky, _OF_NIGHT * is_night(colors))
    return Setting(kind, color if page.look.is_colored else None, round(page.mm, 3))


@lru_cache(maxsize=64)
def _crown(setting: Setting, radius: int, variant: int) -> Symbol:
    """A treetop."""
    ring = [along((0, 0), heading(-(n + variant / 3) / 7), 0.85 * radius) for n in range(8)]
    tone = _CROWN_TONES[variant]
    marks: list[Mark] = [Path(scalloped(ring, 0.42) + CLOSE, setting.ink(tone), setting.line(-0.45))]
    if setting.color:
        light = [along((-0.2 * radius, 0.28 * radius), heading(-n / 5), 0.4 * radius) for n in range(6)]
        marks.append(Path(scalloped(light, 0.42) + CLOSE, setting.ink(tone + 0.18)))
    return Symbol((setting, radius, variant), marks, Box.at((0, 0), 4 * radius + 4))


def foot_marks(setting: Setting, one: Point, other: Point, variant: int) -> list[Mark]:
    """Where a face's foot meets the ground, between two points."""
    (left, right), mm = sorted((one, other)), setting.mm
    count = max(round(distance(left, right) / (_PUFF * mm * (1 if setting.color else _SPARSER))), 1)
    size, points = distance(left, right) / count, [between(left, right, n / count) for n in range(count + 1)]

    def lower(by: float) -> list[Point]:
        return [(x, y - by) for x, y in points]

    if setting.kind == "forest":
        middles = (along(between(left, right, (n + 0.5) / count), (0, -0.3), size) for n in range(count))
        crowns = (_crown(setting, round(0.72 * size), (variant + n) % len(_CROWN_TONES)) for n in range(count))
        return [Stamp(crown, Transform(1, round(x, 1), round(y, 1))) for crown, (x, y) in zip(crowns, middles)]
    if setting.kind == "cloud":
        tops = [along(p, (0, 1), 0.25 * size * ((n + variant) % 2) * (0 < n < count)) for n, p in enumerate(points)]
        puffs = scalloped([along(left, (-0.3, -0.5), size), *tops, along(right, (0.3, -0.5), size)], 0.45)
        return [Path(puffs + CLOSE, setting.ink(_CLOUD_TOP)), Path(puffs, stroke=setting.line(0.9, 0.35))]
    if setting.kind == "space":
        crags = (along(between(left, right, share), (0, -1), drop * size) for share, drop in _CRAGS[variant])
        return [Path(paths.polygon([right, left, *crags]), setting.ink(0.2), setting.line(-0.6))]
    waves = scalloped(lower(-0.3 * mm), -0.13)
    under = waves + paths.PathData("llh", (*lower(1.7 * mm)[-1], *lower(1.7 * mm)[0]), False)
    ripple = paths.line(*(between(lower(1.7 * mm)[0], lower(1.7 * mm)[-1], share) for share in (0.2, 0.75)))
    marks: list[Mark] = [Path(under, setting.ink(-0.16)), Path(waves, stroke=setting.line(0.85, 0.45))]
    return marks + [Path(ripple, stroke=setting.line(0.55))] * (variant > 0)


def islet_marks(page: ScenePage, setting: Setting, middle: Point, width: float) -> list[Mark]:
    """A patch of the scene's own ground, for a thing of that width to stand on. What floats needs none."""
    if page.scene.ground in _AFLOAT:
        return []

    def blob(size: float) -> paths.PathData:
        rim = (along((0, 0), heading(n / 9), size * width * (1 + n % 3 / 8 - n % 2 / 12)) for n in range(9))
        data = smooth([(middle[0] + x, middle[1] + 0.38 * y + 0.07 * width) for x, y in rim], closed=True)
        return paths.PathData(data.steps, data.numbers, False)

    if setting.kind != "water":
        return [Path(blob(0.54), page.look.fill("ground"), setting.line(-0.45))]
    shore = "white" if page.scene.ground == "snow" else "sand"
    marks: list[Mark] = [Path(blob(0.64), setting.ink(0.3), setting.line(0.8))] * page.look.is_colored
    marks.append(Path(blob(0.55), page.look.fill(shore), Stroke(page.look.line(shore + "----"), FINE_LINE)))
    return marks + [Path(blob(0.45), page.look.fill("ground"))] * page.look.is_colored


def thicket_marks(setting: Setting, middle: Point, width: float) -> list[Mark]:
    """The treetops or puffs of cloud that stand before an islet."""
    if setting.kind not in ("forest", "cloud"):
        return []
    rim = [(middle[0] + across * width, middle[1] + up * width) for across, up in _ROUND_ISLET]
    return [mark for n in (0, 2, 1) for mark in foot_marks(setting, rim[n], rim[n + 1], n)]


@lru_cache(maxsize=64)
def _strewn(setting: Setting, variant: int) -> Symbol:
    """One of the marks that cover the ground."""
    mm = setting.mm
    if setting.kind == "forest":
        return _crown(setting, round((5.6 - 0.6 * variant) * mm * (1 if setting.color else _SPARSER)), variant)
    marks: list[Mark]
    if setting.kind == "cloud":
        tops = ((-15, 0), (-9.5, 3.6), (-2 + variant, 5.4), (6.5, 4), (11, 2), (15, 0))
        puffs = scalloped([(x * mm, y * mm) for x, y in tops], 0.5)
        body = puffs + paths.PathData("ch", (9 * mm, -7 * mm, -9 * mm, -7 * mm, -15 * mm, 0), False)
        marks = [Path(body, setting.ink(_CLOUD_TOP + 0.13 * (variant - 1))), Path(puffs, stroke=setting.line(0.8, 0.4))]
    elif setting.kind == "space":
        star = paths.star((0, 0), (1.5 - 0.4 * variant) * mm, 4, 0.35)
        marks = [Path(star, setting.ink(0.9 - 0.15 * variant) if setting.color else BLACK)]
    else:
        crests = [((n - 1) * 2.6 * mm, 0.0) for n in range(3 + variant % 2)]
        marks = [Path(scalloped(crests, -0.33), stroke=setting.line(-0.15 if variant == 2 else 0.5, 0.35))]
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
    land, half = page.ways.land, _WINDOW * page.ways.land.millimeter / 2
    pictures = [(float(x), 0.9 * land.clearing) for x, y in land.clearings if y + 2 * land.clearing > land.height]
    middles = page.dice("window").shuffled(land.width * n / 10 for n in range(1, 10))
    return [*pictures, (next(x for x in middles if all(abs(x - at) > far + half for at, far in pictures)), half)]


def _shore(page: ScenePage) -> float:
    """The height of the far shore, which is just behind the highest platform."""
    return page.at.point(max(page.puzzle.mesh.centers, key=lambda p: p[1]))[1] + _BEHIND * page.mm


def engraved_water(page: ScenePage) -> list[Mark]:
    """Broken lines under a line drawing, so that no gap is taken for a way."""
    frame, dice, mm, marks = page.at.box(page.frame), page.dice("ground"), page.mm, list[Mark]()
    bottom = max(frame.bottom, page.at.box(page.ways.land.box).bottom - _RAGGED * mm) + mm
    apart = max(_ENGRAVED * mm, 4 * FINE_LINE)
    rows = [bottom + n * apart for n in range(int((_shore(page) - bottom) / apart))]
    for first, dashes in enumerate(_DASHES):
        ends = (
            (frame.left + dice.between(0, _RAGGED) * mm, frame.right - dice.between(0, _RAGGED) * mm, y)
            for y in rows[first :: len(_DASHES)]
        )
        lines = paths.combined(paths.line(*dice.shuffled([(left, y), (right, y)])) for left, right, y in ends)
        marks.append(Path(lines, stroke=Stroke(MID, FINE_LINE, dash=tuple(length * mm for length in dashes))))
    return marks


def ground_marks(page: ScenePage) -> list[Mark]:
    """The horizon of the scene as a far shore, and all that lies before it."""
    if page.look.quiet:
        return []
    setting, dice, mm = setting_of(page), page.dice("ground"), page.mm
    sheet, frame = page.at.box(page.sheet), page.at.box(page.frame)
    shore, marks = _shore(page), list[Mark]()
    if page.scene.horizons and frame.top - shore > _LEAST_HORIZON * mm:
        # Clouds may pass behind the towers, but a sun or a ghost has the window to itself.
        band, (middle, half) = frame._replace(bottom=shore), open_stretches(page)[-1]
        clouds = tuple(thing for thing in page.scene.sky if thing.drawing == "cloud")
        others = tuple(thing for thing in page.scene.sky if thing not in clouds)
        marks += horizon_marks(page._replace(scene=page.scene._replace(sky=clouds)), band, dice)
        window = page.at.box(Box.at((middle, 0), 2 * half))._replace(bottom=band.center[1], top=band.top)
        marks += sky_marks(page._replace(scene=page.scene._replace(sky=others)), window, dice)
        count = round(sheet.width / (25 * mm))
        line = [(sheet.left + sheet.width * n / count, shore + dice.between(0.3, 2) * mm) for n in range(count + 1)]
        edge = paths.PathData(smooth(line).steps, smooth(line).numbers, False)
        marks += Path(land_under(edge, sheet.bottom), setting.ink()), Path(edge, stroke=setting.line(0.7, 0.6))
        sheet = sheet._replace(top=shore - 2 * mm)
    else:
        marks.append(Path(paths.polygon(sheet.corners), setting.ink()))
    across, up = (length * mm * (1 if setting.color else _SPARSER) for length in _APART[setting.kind])
    return marks + [Stamp(_strewn(setting, dice.below(3)), Transform(1, *p)) for p in _scatter(sheet, across, up, dice)]
