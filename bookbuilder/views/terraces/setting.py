"""What the walls stand in: water, cloud, forest, space or the depths; and how that meets a wall's foot, or an islet.

Lengths are points, or `mm` of a Letter page.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.art.drawings.colors import PAPER, mixed
from bookbuilder.art.drawings.outlines import scalloped, smooth
from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.art.paths import CLOSE, PathData
from bookbuilder.art.subjects import Color
from bookbuilder.base.geometry import Box, Point, Transform, along, between, distance, heading
from bookbuilder.catalog.colors import MID, WHITE, Ink
from bookbuilder.catalog.scenes import from_hex
from bookbuilder.marks.marks import Mark, Path, Stamp, Stroke, Symbol
from bookbuilder.scenery.drawing import drawing_marks
from bookbuilder.scenery.paints import FINE_LINE, Look, ink_of, is_night
from bookbuilder.views.scenic.page import ScenePage

_OF_GROUND, _OF_NIGHT = 0.16, 0.4  # how much of the scene's own ground the color takes, and of a dark sky
_DEEP, _SAND = (16, 36, 84), (250, 226, 160)
_COARSER, _TINT = 1.35, 0.1  # in line art
_CROWN_TONES = (0.1, -0.08, 0.24)  # how much lighter each variant of a treetop is
CLOUD_TOP = 0.42  # how much lighter a cloud is round a wall
_ROUND_ISLET = ((-0.62, 0), (-0.25, -0.15), (0.25, -0.15), (0.62, 0))  # in widths of what stands on it
_CRAGS = (((0.3, 0.9), (0.55, 0.4), (0.8, 0.7)), ((0.2, 0.5), (0.6, 1.1)), ((0.45, 0.8), (0.85, 0.4)))  # under a foot
_GROWTHS = "seaweed", "sponges"  # the drawings on the sand at a foot, under water
_PUFF = 4.6  # mm along a wall's foot, for each ripple or puff


class TerraceSetting(NamedTuple):
    kind: str
    color: Color | None  # None in line art
    tint: Ink  # in line art, where white ground would be taken for a way
    look: Look
    mm: float

    @property
    def is_sunken(self) -> bool:
        """Whether the whole place is under water."""
        return self.kind == "depths"

    @property
    def coarseness(self) -> float:
        """How many times as large its waves, puffs and treetops are as in color."""
        return 1 if self.color else _COARSER

    def ink(self, lighter: float = 0) -> Ink:
        """Its color, mixed with so much white; or under nought, with so much shadow."""
        return ink_of(mixed(self.color, PAPER if lighter > 0 else _DEEP, abs(lighter))) if self.color else self.tint

    def line(self, lighter: float, mm: float = 0) -> Stroke:
        return Stroke(self.ink(lighter), max(mm * self.mm, FINE_LINE)) if self.color else Stroke(MID, FINE_LINE)


def scallops(points: Sequence[Point], bulge: float) -> PathData:
    """Scallops that are too small to be rounded to whole points."""
    return paths.fine(scalloped(points, bulge))


def setting_of(page: ScenePage) -> TerraceSetting:
    """The setting whose turn it is. A plain ground, which has no horizon, is water of its own color."""
    settings, colors = page.scene.settings if page.scene.horizons else ("water",), page.look.colors
    kind, _, hue = settings[page.turn // 2 % len(settings)].partition(" ")
    has_hue = hue and not page.entry.order.style.fill_color
    color = mixed(from_hex(hue), colors.ground, _OF_GROUND) if has_hue else colors.ground
    color = mixed(color, colors.sky, _OF_NIGHT * is_night(colors))
    tint = WHITE if page.is_line_drawing else page.tint(_TINT)
    return TerraceSetting(kind, color if page.look.is_colored else None, tint, page.look, round(page.mm, 3))


@lru_cache(maxsize=64)
def treetop(setting: TerraceSetting, radius: int, variant: int) -> Symbol:
    ring = [along((0, 0), heading(-(n + variant / 3) / 7), 0.85 * radius) for n in range(8)]
    tone = _CROWN_TONES[variant]
    marks: list[Mark] = [Path(scallops(ring, 0.42) + CLOSE, setting.ink(tone), setting.line(-0.45))]
    if setting.color:
        light = [along((-0.2 * radius, 0.28 * radius), heading(-n / 5), 0.4 * radius) for n in range(6)]
        marks.append(Path(scallops(light, 0.42) + CLOSE, setting.ink(tone + 0.18)))
    return Symbol((setting, radius, variant), marks, Box.at((0, 0), 4 * radius + 4))


@lru_cache(maxsize=64)
def growth(setting: TerraceSetting, drawing: str, size: int, variant: int) -> Symbol:
    """What grows under water, from its root."""
    marks = drawing_marks(DRAWINGS[drawing], setting.look, Box.at((0, 0.4 * size), size), variant)
    return Symbol((setting, drawing, size, variant), marks, Box.at((0, 0), 2 * size + 8))


def foot_marks(setting: TerraceSetting, one: Point, other: Point, variant: int) -> list[Mark]:
    """Where a face's foot meets the ground, between two points."""
    (left, right), mm = sorted((one, other)), setting.mm
    count = max(round(distance(left, right) / (_PUFF * mm * setting.coarseness)), 1)
    size, points = distance(left, right) / count, [between(left, right, n / count) for n in range(count + 1)]

    def lower(by: float) -> list[Point]:
        return [(x, y - by) for x, y in points]

    if setting.kind == "forest":
        middles = (along(between(left, right, (n + 0.5) / count), (0, -0.3), size) for n in range(count))
        crowns = (treetop(setting, round(0.72 * size), (variant + n) % len(_CROWN_TONES)) for n in range(count))
        return [Stamp(crown, Transform(1, round(x, 1), round(y, 1))) for crown, (x, y) in zip(crowns, middles)]
    if setting.is_sunken:
        rim = [along(left, (-0.2, -0.45), size), along(between(left, right, 0.5), (0, 0.1), size)]
        drift = scallops([*rim, along(right, (0.2, -0.45), size)], 0.25)
        sand = ink_of(mixed(_SAND, setting.color, 0.3)) if setting.color else setting.tint
        bed: list[Mark] = [Path(drift + CLOSE, sand), Path(drift, stroke=setting.line(-0.1))]
        if not (variant and setting.color):  # black lines would vie with the ways
            return bed
        grown = growth(setting, _GROWTHS[variant - 1], round(_PUFF * mm), 0)
        return [*bed, Stamp(grown, Transform(1, *along(rim[1], (0, -0.2), size)))]
    if setting.kind == "cloud":
        tops = [along(p, (0, 1), 0.25 * size * ((n + variant) % 2) * (0 < n < count)) for n, p in enumerate(points)]
        puffs = scallops([along(left, (-0.3, -0.5), size), *tops, along(right, (0.3, -0.5), size)], 0.45)
        return [Path(puffs + CLOSE, setting.ink(CLOUD_TOP)), Path(puffs, stroke=setting.line(0.9, 0.35))]
    if setting.kind == "space":
        crags = (along(between(left, right, share), (0, -1), drop * size) for share, drop in _CRAGS[variant])
        return [Path(paths.polygon([right, left, *crags]), setting.ink(0.2), setting.line(-0.6))]
    waves = scallops(lower(-0.3 * mm), -0.13)
    under = waves + PathData("llh", (*lower(1.7 * mm)[-1], *lower(1.7 * mm)[0]), False)
    ripple = paths.line(*(between(lower(1.7 * mm)[0], lower(1.7 * mm)[-1], share) for share in (0.2, 0.75)))
    marks: list[Mark] = [Path(under, setting.ink(-0.16)), Path(waves, stroke=setting.line(0.85, 0.45))]
    return marks + [Path(ripple, stroke=setting.line(0.55))] * (variant > 0)


def islet_marks(page: ScenePage, setting: TerraceSetting, middle: Point, width: float) -> list[Mark]:
    """A patch of the scene's own ground, for a thing of that width to stand on. What floats needs none."""
    if page.scene.is_fluid:
        return []

    def blob(size: float) -> PathData:
        rim = (along((0, 0), heading(n / 9), size * width * (1 + n % 3 / 8 - n % 2 / 12)) for n in range(9))
        flattened = [(middle[0] + x, middle[1] + 0.38 * y + 0.07 * width) for x, y in rim]
        return paths.fine(smooth(flattened, closed=True))

    if setting.kind != "water":
        return [Path(blob(0.54), page.look.fill("ground"), setting.line(-0.45))]
    shore = page.scene.shore
    marks: list[Mark] = [Path(blob(0.64), setting.ink(0.3), setting.line(0.8))] * page.look.is_colored
    marks.append(Path(blob(0.55), page.look.fill(shore), Stroke(page.look.line(shore + "----"), FINE_LINE)))
    return marks + [Path(blob(0.45), page.look.fill("ground"))] * page.look.is_colored


def islet_front_marks(setting: TerraceSetting, middle: Point, width: float) -> list[Mark]:
    """The treetops or puffs of cloud that stand before an islet."""
    if setting.kind not in ("forest", "cloud"):
        return []
    rim = [(middle[0] + across * width, middle[1] + up * width) for across, up in _ROUND_ISLET]
    return [mark for n in (0, 2, 1) for mark in foot_marks(setting, rim[n], rim[n + 1], n)]
