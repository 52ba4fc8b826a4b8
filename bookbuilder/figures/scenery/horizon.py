"""The bands along the top of scenes, from horizons.toml, which explains how they are written."""

import tomllib
from bisect import bisect
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path as File
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import MM, Box, Point, Transform, clamped
from bookbuilder.figures.scenery.drawing import DRAWINGS
from bookbuilder.figures.scenery.look import Look
from bookbuilder.figures.scenery.outlines import placed, points_along, scalloped, smooth
from bookbuilder.figures.scenery.paints import THINNEST, Paints
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.marks.paths import PathData, polygon

_TENTHS = Transform(0.1)
_LEAST_STRIDE = 24 * MM  # a low band is not crowded with ever more and ever smaller things
_SMALLEST = 2.5 * MM  # of a thing in line art
_BULGES = {"puffs": 0.42, "waves": -0.3}


def _between(dice: Dice, least: float, most: float) -> float:
    return least + (most - least) * dice.random()


class Row(NamedTuple):
    """Drawings that stand along a ridge."""

    of: str
    high: float
    gap: float = 1
    run: int = 1
    step: float = 0.8
    sunk: float = 0.12
    haze: float = 0.15
    even: bool = False
    most: int = 99

    def places(self, band: Box, ridge: list[Point], dice: Dice) -> Iterator[tuple[str, Box]]:
        stride, names = max(band.height, _LEAST_STRIDE), dice.shuffled(self.of.split())
        gap = max(self.gap * stride, band.width / (self.most + 0.5)) if self.most < 99 else self.gap * stride
        x = band.left + gap * _between(dice, 0.15, 0.9)
        for count in range(self.most):
            for _ in range(self.run if self.even else 1 + dice.below(self.run)):
                name = names[count % len(names)]
                bounds = DRAWINGS[name].bounds
                height = band.height * self.high * (1 if self.even else _between(dice, 0.72, 1))
                width = height * bounds.width / bounds.height
                if x > band.right:
                    return
                # Both of its feet are on the ground, however that slopes.
                foot = min(_height_at(ridge, x + way * width / 3) for way in (-1, 0, 1)) - self.sunk * height
                yield name, Box(x - width / 2, foot, x + width / 2, foot + height)
                x += width * self.step
            x += gap * _between(dice, 0.5, 1.5)


def _height_at(ridge: list[Point], x: float) -> float:
    return ridge[min(bisect(ridge, (x, 0)), len(ridge) - 1)][1]


class Land(NamedTuple):
    """One ridge, the land below it and what stands on it."""

    color: str
    low: float
    high: float
    span: float = 1.5
    edge: str = "hills"
    rim: str = ""
    behind: tuple[Row, ...] = ()
    before: tuple[Row, ...] = ()

    def ridge(self, band: Box, dice: Dice) -> PathData:
        """From left to right, past both ends of the band."""
        low, high = (band.bottom + share * band.height for share in (self.low, self.high))
        if self.edge == "dome":
            middle, half = band.left + band.width * _between(dice, 0.35, 0.65), 0.7 * band.width
            return smooth([(middle + half * k / 4, high - (high - low) * (k / 4) ** 2) for k in range(-4, 5)])
        bulge = _BULGES.get(self.edge)
        span = self.span * (max(band.height, _LEAST_STRIDE / 2) if bulge else max(band.height, _LEAST_STRIDE))
        x, up, points = band.left - span * _between(dice, 0.1, 0.9), dice.below(2), list[Point]()
        while len(points) < 2 or points[-1][0] < band.right:
            share = dice.random() if bulge else abs(up - 0.35 * dice.random())
            points.append((x, low + (high - low) * share))
            x, up = x + span * _between(dice, 0.7, 1.3), 1 - up
        return scalloped(points, bulge) if bulge else smooth(points)

    def marks(self, look: Look, band: Box, dice: Dice, bottom: float) -> list[Mark]:
        ridge, paints = self.ridge(band, dice), Paints(look)
        (left, *_, right, _), line = ridge.numbers, _finely(ridge)
        land = ridge + PathData("llh", (right, bottom, left, bottom))
        marks = self._things(self.behind, look, band, line, dice)
        marks.append(Path(placed(land, 10, 10), paints.fill(self.color), at=_TENTHS))
        if self.rim or not paints.in_color:
            width = clamped(band.height / 50, 1, 2.2) if paints.in_color else THINNEST
            marks.append(Path(placed(ridge, 10, 10), None, Stroke(paints.line(self.rim), width), _TENTHS))
        return marks + self._things(self.before, look, band, line, dice)

    def _things(self, rows: tuple[Row, ...], look: Look, band: Box, ridge: list[Point], dice: Dice) -> list[Mark]:
        marks = []
        for row in rows:
            paints = Paints(look, self.color, row.haze)
            for name, box in sorted(row.places(band, ridge, dice), key=lambda place: -place[1].bottom):
                variant = dice.below(24)  # thrown in any case, so that an answer has its maze's horizon
                if paints.in_color or max(box.width, box.height) >= _SMALLEST:
                    marks.append(DRAWINGS[name].painted(paints, box, variant))
        return marks


def _finely(ridge: PathData) -> list[Point]:
    points = list(points_along(ridge))
    steps = [k / 4 for k in range(4)]
    return sorted((x + (u - x) * t, y + (v - y) * t) for (x, y), (u, v) in pairwise(points) for t in steps)


class Horizon(NamedTuple):
    sky_share: float  # of the band's height, from its top, which stays free for things in the sky
    lands: tuple[Land, ...]  # from the farthest to the ground itself
    strewn: str = ""  # over the sky

    def marks(self, look: Look, box: Box, dice: Dice) -> list[Mark]:
        """The whole band. Its ground reaches a hair below the box, and all else stops short, which leaves no seam."""
        marks = self._sky(look, box, dice)
        for land in self.lands:
            marks += land.marks(look, box, dice, box.bottom + (-0.5 if land is self.lands[-1] else 0.5))
        return [Group(marks, clip=polygon(box.less(bottom=-0.5).corners))]

    def _sky(self, look: Look, box: Box, dice: Dice) -> list[Mark]:
        paints, marks = Paints(look), list[Mark]()
        glow = Land("sky+" if not self.strewn else "sky", 0.52, 0.66, 2.2).marks(look, box, dice, box.bottom + 0.5)
        if paints.in_color:
            marks += [Path(polygon(box.less(bottom=0.5).corners), paints.fill("sky")), *glow]
        if names := self.strewn.split():
            columns, rows = max(1, round(box.width / (15 * MM))), max(1, round(box.height / (17 * MM)))
            for tile in box.band(0.03, 0.66).tiles(columns, rows, 0):
                side = min(_between(dice, 1.8 * MM, 3.6 * MM), tile.height)
                room = tile.inset(side / 2)
                center = _between(dice, room.left, room.right), _between(dice, room.bottom, room.top)
                marks += DRAWINGS[dice.choice(names)].marks(look, Box.at(center, side), dice.below(24))
        return marks


def _horizons() -> Iterator[tuple[str, Horizon]]:
    for name, table in tomllib.loads(File(__file__).with_name("horizons.toml").read_text(encoding="utf-8")).items():
        lands = []
        for land in table.pop("lands"):
            rows = {side: tuple(Row(**row) for row in land.get(side, ())) for side in ("behind", "before")}
            lands.append(Land(**land | rows))
        yield name, Horizon(lands=tuple(lands), **table)


HORIZONS: Mapping[str, Horizon] = dict(_horizons())
