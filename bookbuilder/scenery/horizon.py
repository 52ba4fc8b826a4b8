"""The bands along the top of scenes, from the files in data/horizons/."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle, islice, pairwise
from typing import Any, NamedTuple

from bookbuilder.art.drawings.outlines import land_under, points_along, scalloped, smooth, transformed
from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.art.paths import PathData, polygon
from bookbuilder.base.bundled import tables_in
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import MM, Box, Point, Transform, between, clamped
from bookbuilder.catalog.grounds import landscape
from bookbuilder.catalog.scenes import Scene
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.scenery.drawing import drawing_marks
from bookbuilder.scenery.paints import FINE_LINE, Haze, Look, is_night

_TENTHS = Transform(0.1)
_LEAST_STRIDE = 24 * MM  # a low band is not crowded with ever more and ever smaller things
_LOW = 18 * MM  # a lower band has hardly room for things in the sky, so those on land grow into it
_SMALLEST = 3.6 * MM  # of a thing in line art
_BACKDROP = 0.7  # the haze from which things are a mere silhouette
_HAIR = 0.5  # points
_VARIANTS = 24  # among which the dice choose; a drawing that has fewer takes them in turn
_STREWN = (1.8 * MM, 3.6 * MM)  # the least and the most size of what is strewn over the sky
_NIGHT_GLOW = 0.28  # how far the foot of a night sky fades into the far land
_BULGES = {"puffs": 0.42, "waves": -0.3}


class Row(NamedTuple):
    """Drawings that stand along a ridge."""

    of: str  # their names, which take turns
    high: float
    gap: float = 1  # between groups, in heights of the band
    most: int = 0  # if given, so many groups share the band's width, and `gap` is not used
    run: int = 1  # the most in a group
    step: float = 0.8  # from one of a group to the next, in its widths
    even: bool = False  # every group is a full run of one size, like a fence
    sunk: float = 0.12  # the share of each that is below the ridge
    front: bool = False  # of the land, which otherwise hides that share
    haze: float = 0.15  # how far their colors fade into the land's

    def places(self, band: Box, ridge: list[Point], dice: Dice, taken: Sequence[Box]) -> Iterator[tuple[str, Box]]:
        """Yields the name and box of each drawing. None hides a box that is taken."""
        gap, names = self.gap * max(band.height, _LEAST_STRIDE), dice.shuffled(self.of.split())
        x = band.left + gap * dice.between(0.1, 0.9)
        unit = band.height * clamped(_LOW / band.height, 1, 1.35)
        for count, name in enumerate(islice(cycle(names), self.most or None)):
            if self.most:
                spots = [band.left + band.width * (count + dice.between(0.2, 0.8)) / self.most for _ in range(4)]
                x = max(spots, key=lambda spot: min((abs(spot - box.center[0]) for box in taken), default=0))
            for _ in range(self.run if self.even else 1 + dice.below(self.run)):
                box = self._standing(name, unit * (1 if self.even else dice.between(0.78, 1)), x, ridge)
                if box.left > band.right:
                    return
                if self.haze >= _BACKDROP or not any(box.inset(box.width / 5, 0).overlaps(other) for other in taken):
                    yield name, box
                x += box.width * self.step
            x += gap * dice.between(0.5, 1.5)

    def _standing(self, name: str, unit: float, x: float, ridge: list[Point]) -> Box:
        """The box of a drawing with both its feet on the ground, however that slopes."""
        bounds, height = DRAWINGS[name].bounds, unit * self.high
        width = height * bounds.width / bounds.height
        under = (min(bisect(ridge, (x + way * width / 3, 0)), len(ridge) - 1) for way in (-1, 0, 1))
        foot = min(ridge[index][1] for index in under) - self.sunk * height
        return Box(x - width / 2, foot, x + width / 2, foot + height)


class Terrain(NamedTuple):
    """One ridge, the land below it and what stands on it."""

    color: str
    low: float  # the ridge runs between these two heights
    high: float
    span: float = 1.5  # from a hill to a valley, or of one wave, in heights of the band
    edge: str = "hills"  # or puffs, waves or dome
    rim: str = ""  # the color of a line along it
    rows: tuple[Row, ...] = ()

    def ridge(self, band: Box, dice: Dice) -> PathData:
        """The line of its top, from left to right and past both ends of the band."""
        low, high = (band.bottom + share * band.height for share in (self.low, self.high))
        if self.edge == "dome":
            middle, half = band.left + band.width * dice.between(0.35, 0.65), 0.7 * band.width
            return smooth([(middle + half * k / 4, high - (high - low) * (k / 4) ** 2) for k in range(-4, 5)])
        bulge = _BULGES.get(self.edge)
        span = self.span * max(band.height, _LEAST_STRIDE / 2 if bulge else _LEAST_STRIDE)
        x, up, points = band.left - span * dice.between(0.1, 0.9), dice.below(2), list[Point]()
        while len(points) < 2 or points[-1][0] < band.right:
            share = dice.random() if bulge else abs(up - 0.35 * dice.random())
            points.append((x, low + (high - low) * share))
            x, up = x + span * dice.between(0.7, 1.3), 1 - up
        return scalloped(points, bulge) if bulge else smooth(points)

    def marks(self, look: Look, ridge: PathData, band: Box, bottom: float, haze: Haze | None = None) -> list[Mark]:
        land = land_under(ridge, bottom)
        marks: list[Mark] = [Path(transformed(land, 10, 10), look.fill(self.color, haze), at=_TENTHS)]
        if self.rim or not look.is_colored:
            width = clamped(band.height / 60, 1, 2) if look.is_colored else FINE_LINE
            marks.append(Path(transformed(ridge, 10, 10), None, Stroke(look.line(self.rim), width), _TENTHS))
        return marks


class Horizon(NamedTuple):
    sky_share: float  # of the band's height, from its top, which stays free for things in the sky
    lands: tuple[Terrain, ...]  # from the farthest to the ground itself
    strewn: str = ""  # over the sky
    apart: float = 15  # millimeters between those

    def marks(self, look: Look, box: Box, dice: Dice) -> list[Mark]:
        """The whole band. Its ground reaches a hair below the box, and all else stops short, which leaves no seam."""
        marks, ridges = self._sky(look, box, dice), [land.ridge(box, dice) for land in self.lands]
        places = self._places(box, ridges, dice)
        for land, ridge in zip(self.lands, ridges):
            behind, before = list[Mark](), list[Mark]()
            for row in land.rows:
                side = before if row.front else behind
                for variant, (name, place) in enumerate(places[land, row], dice.below(_VARIANTS)):
                    # Line art leaves out what would only be a tangle.
                    if look.is_colored or (row.haze < _BACKDROP and place.longer_side >= _SMALLEST):
                        side += drawing_marks(DRAWINGS[name], look, place, variant, (land.color, row.haze))
            bottom = box.bottom + (-_HAIR if land is self.lands[-1] else _HAIR)
            marks += behind + land.marks(look, ridge, box, bottom) + before
        return [Group(marks, clip=polygon(box.less(bottom=-_HAIR).corners))]

    @property
    def as_landscape(self) -> "Horizon":
        """The horizon without the drawings that tell of a subject."""

        def kept(names: str) -> str:
            return " ".join(name for name in names.split() if name in landscape())

        rows = ([row._replace(of=kept(row.of)) for row in land.rows if kept(row.of)] for land in self.lands)
        lands = tuple(land._replace(rows=tuple(own)) for land, own in zip(self.lands, rows))
        return self._replace(lands=lands, strewn=kept(self.strewn))

    def _places(self, box: Box, ridges: list[PathData], dice: Dice) -> dict[tuple[Terrain, Row], list[tuple[str, Box]]]:
        """The places of each row's drawings. The few that catch the eye come first, and the rest keep clear of them."""
        lines = (sorted(between(*ends, k / 4) for ends in pairwise(points_along(r)) for k in range(4)) for r in ridges)
        rows = [(land, row, line) for land, line in zip(self.lands, lines) for row in land.rows]
        places, taken = {}, list[Box]()
        for land, row, line in sorted(rows, key=lambda each: not each[1].most):
            places[land, row] = list(row.places(box, line, dice, taken))
            if row.most:
                taken += (place.less(bottom=0.25 * place.height) for _, place in places[land, row])
        return places

    def _sky(self, look: Look, box: Box, dice: Dice) -> list[Mark]:
        marks, at_night = list[Mark](), is_night(look.colors)
        glow = Terrain("sky" if at_night else "sky+", low=0.52, high=0.66, span=2.2)  # white would turn a night grey
        ridge = glow.ridge(box, dice)
        if look.is_colored:
            marks.append(Path(polygon(box.less(bottom=_HAIR).corners), look.fill("sky")))
            marks += glow.marks(look, ridge, box, box.bottom + _HAIR, ("far", _NIGHT_GLOW * at_night))
        if names := self.strewn.split():
            columns, rows = (max(1, round(side / (self.apart * MM))) for side in (box.width, box.height))
            for tile in box.band(0.03, 0.5).tiles(columns, rows, 0):
                side = min(dice.between(*_STREWN), tile.height)
                room = tile.inset(side / 2)
                center = dice.between(room.left, room.right), dice.between(room.bottom, room.top)
                marks += drawing_marks(DRAWINGS[dice.choice(names)], look, Box.at(center, side), dice.below(_VARIANTS))
        return marks


def _horizon(lands: Sequence[dict[str, Any]], **keys: Any) -> Horizon:
    terrains = (Terrain(**land)._replace(rows=tuple(Row(**row) for row in land.get("rows", ()))) for land in lands)
    return Horizon(lands=tuple(terrains), **keys)


@cache
def horizons() -> dict[str, Horizon]:
    return {name: _horizon(**table) for name, table in tables_in("horizons").items()}


def horizon_of(scene: Scene, turn: int) -> Horizon:
    """The one of a scene's horizons whose turn it is."""
    horizon = horizons()[scene.horizons[turn % len(scene.horizons)]]
    return horizon.as_landscape if scene.is_only_ground else horizon
