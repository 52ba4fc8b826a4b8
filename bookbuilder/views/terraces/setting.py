"""What the walls stand in: water, cloud, forest or nothing at all. Lengths are points, or `mm` of a Letter page."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, Transform, along, between, distance, heading
from bookbuilder.catalog.colors import BLACK, WHITE, Ink
from bookbuilder.catalog.scenes import Color, materials
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stamp, Stroke, Symbol
from bookbuilder.marks.paths import CLOSE
from bookbuilder.scenery.drawing import DRAWINGS, land_under, scalloped, smooth
from bookbuilder.scenery.paints import FINE_LINE, PAPER, ink_of, is_night, mixed
from bookbuilder.views.scenic.ground import horizon_marks
from bookbuilder.views.scenic.page import ScenePage

# What the walls may stand in, by the ground of their scene. On any other ground, it is water.
_KINDS = {
    "grass": ("water", "forest", "water"),
    "meadow": ("cloud", "water"),
    "moss": ("forest", "water", "forest"),
    "jungle": ("forest", "water"),
    "fields": ("forest", "water"),
    "twilight": ("cloud", "water"),
    "sugar": ("cloud",),
    "stars": ("space",),
}
_HUES = {"water": (52, 170, 226), "forest": (52, 146, 84), "cloud": (170, 176, 244)}
_OF_SCENE = {"water": 0.16, "forest": 0.22, "cloud": 0.55, "space": 1}  # how much of its ground's color each takes
_DEEP = (16, 36, 84)
_SHORE = 5  # mm from the highest way up to the horizon's foot
_LEAST_HORIZON = 8  # mm
_APART = {"water": (13, 5.5), "forest": (9, 5.5), "cloud": (24, 10), "space": (13, 11)}  # mm: marks across, and up
_PUFF = 4.2  # mm along a wall's foot, for each ripple or puff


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
    kinds = ("water",) if page.is_line_drawing else _KINDS.get(page.scene.ground, ("water",))
    kind, colors = kinds[page.turn // 2 % len(kinds)], page.look.colors
    color = mixed(_HUES.get(kind, colors.ground), colors.ground, _OF_SCENE[kind])
    if page.scene.ground == "water":
        color = colors.ground
    elif is_night(colors):
        color = mixed(color, colors.sky, 0.75 if kind == "space" else 0.4)
    return Setting(kind, color if page.look.is_colored else None, round(page.mm, 3))


def _crown(setting: Setting, center: Point, radius: float, variant: int) -> list[Mark]:
    """A treetop."""
    ring = [along(center, heading(-(n + variant / 3) / 7), 0.85 * radius) for n in range(8)]
    tone = (0.1, -0.08, 0.24)[variant % 3]
    marks: list[Mark] = [Path(scalloped(ring, 0.42) + CLOSE, setting.ink(tone), setting.line(-0.45))]
    if setting.color:
        light = [along((center[0] - 0.2 * radius, center[1] + 0.28 * radius), heading(-n / 5), 0.4 * radius) for n in range(6)]
        marks.append(Path(scalloped(light, 0.42) + CLOSE, setting.ink(tone + 0.16 + 0.06 * (tone < 0))))
    return marks


def foot_marks(setting: Setting, one: Point, other: Point, variant: int) -> list[Mark]:
    """Where a face's foot meets the ground, between two points."""
    (left, right), mm = sorted((one, other)), setting.mm
    count = max(round(distance(left, right) / (_PUFF * mm)), 1)
    size, points = distance(left, right) / count, [between(left, right, n / count) for n in range(count + 1)]

    def lower(by: float) -> list[Point]:
        return [(x, y - by) for x, y in points]

    if setting.kind == "forest":
        middles = (between(left, right, (n + 0.5) / count) for n in range(count))
        return [mark for n, p in enumerate(middles) for mark in _crown(setting, p, 0.72 * size, variant + n)]
    if setting.kind == "cloud":
        puffs, under = scalloped(points, 0.62), scalloped(lower(0.1 * size)[::-1], 0.62)
        body = puffs + paths.PathData("l" + under.steps[1:] + "h", under.numbers, False)
        return [Path(body, setting.ink(0.62)), Path(puffs, stroke=setting.line(0.85))]
    if setting.kind == "space":
        return [Path(paths.line(left, right), stroke=setting.line(-0.6))]
    waves = scalloped(lower(-0.45 * mm), -0.2)
    under = waves + paths.PathData("llh", (*lower(1.7 * mm)[-1], *lower(1.7 * mm)[0]), False)
    ripple = paths.line(*(between(lower(1.7 * mm)[0], lower(1.7 * mm)[-1], share) for share in (0.2, 0.75)))
    marks: list[Mark] = [Path(under, setting.ink(-0.16)), Path(waves, stroke=setting.line(0.85, 0.45))]
    return marks + [Path(ripple, stroke=setting.line(0.55))] * (variant > 0)


@lru_cache(maxsize=64)
def _strewn(setting: Setting, variant: int) -> Symbol:
    """One of the marks that cover the ground."""
    mm = setting.mm
    if setting.kind == "forest":
        marks = _crown(setting, (0, 0), (5.6 - 0.6 * variant) * mm, variant)
    elif setting.kind == "cloud":
        tops = ((-15, 0), (-9.5, 3.6), (-2 + variant, 5.4), (6.5, 4), (11, 2), (15, 0))
        puffs = scalloped([(x * mm, y * mm) for x, y in tops], 0.5)
        body = puffs + paths.PathData("ch", (9 * mm, -7 * mm, -9 * mm, -7 * mm, -15 * mm, 0), False)
        marks = [Path(body, setting.ink(0.2 + 0.14 * variant)), Path(puffs, stroke=setting.line(0.8, 0.4))]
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


def ground_marks(page: ScenePage) -> list[Mark]:
    """The horizon of the scene as a far shore, and all that lies before it."""
    if page.look.quiet:
        return []
    setting, dice, mm = setting_of(page), page.dice("ground"), page.mm
    sheet, frame = page.at.box(page.sheet), page.at.box(page.frame)
    shore = page.at.point(max(page.puzzle.mesh.centers, key=lambda p: p[1]))[1]
    marks: list[Mark] = []
    if page.scene.horizons and frame.top - shore > _LEAST_HORIZON * mm:
        marks += horizon_marks(page, frame._replace(bottom=shore), dice)
        count = round(sheet.width / (25 * mm))
        line = [(sheet.left + sheet.width * n / count, shore + dice.between(0.3, 2) * mm) for n in range(count + 1)]
        edge = paths.PathData(smooth(line).steps, smooth(line).numbers, False)
        marks += Path(land_under(edge, sheet.bottom), setting.ink()), Path(edge, stroke=setting.line(0.7, 0.6))
        sheet = sheet._replace(top=shore - 2 * mm)
    else:
        marks.append(Path(paths.polygon(sheet.corners), setting.ink()))
    across, up = (length * mm for length in _APART[setting.kind])
    return marks + [Stamp(_strewn(setting, dice.below(3)), Transform(1, *p)) for p in _scatter(sheet, across, up, dice)]
