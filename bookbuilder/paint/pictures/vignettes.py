"""A book's cast as an illustration: a hero on the road to a goal, or a few figures side by side."""

from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from math import copysign, hypot

from bookbuilder.art.own import OwnImage
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, Transform, along, between, heading
from bookbuilder.base.lines.curves import on_cubic
from bookbuilder.catalog.colors import BLACK, COLORS, WHITE, Ink
from bookbuilder.config.keys.pictures import Picture
from bookbuilder.figures.pen import THINNEST
from bookbuilder.figures.scenery.paints import ink_of
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.marks.paths import PathData
from bookbuilder.paint.furniture import dotted
from bookbuilder.paint.pictures.any_picture import hull, picture
from bookbuilder.paint.pictures.arranging import Room
from bookbuilder.paint.pictures.clips import contour_weight
from bookbuilder.paint.pictures.own import largest_size
from bookbuilder.plan.cast import Cast
from bookbuilder.plan.design import Design

_LEAST_OWN = 36  # points: a user's picture with too few pixels even for this decorates nothing
_ASPECTS = (0.95, 2.3)  # between which a journey's width is kept, against its height
# Shares of the root of a journey's area.
_HERO, _GOAL, _ROAD, _GAP = 0.52, 0.36, 0.075, 0.018
_LARGEST_OTHER, _SMALLEST_OTHER = 0.27, 0.11
_STAR = (0.018, 0.032)  # radii
_MOST_OTHERS, _MOST_STARS = 6, 7
_WASH = 0.2  # of the accent
_BESIDE = 0.7  # the size of those beside the middle one of a row
_LEAST_ROW, _LEAST_STAR = 12, 3.5  # points
_HAIRPIN = 0.2  # the least rise of a road that doubles back, as a share of the width
_ROAD_STEPS = 14


def printable(design: Design, cast: Cast) -> Cast:
    def is_fine(what: Picture) -> bool:
        return not isinstance(what, OwnImage) or largest_size(design, what) >= _LEAST_OWN

    pairs = tuple(pair for pair in cast.pairs if is_fine(pair.start) and is_fine(pair.finish))
    return Cast(pairs, tuple(filter(is_fine, cast.figures)), tuple(filter(is_fine, cast.things)), cast.scene)


def _blob(box: Box, dice: Dice) -> PathData:
    """A rounded patch that nearly fills the box."""
    count, (x, y) = 16, box.center
    ways = (heading((n + 0.3 * dice.random()) / count) for n in range(count))
    reaches = ((dx, dy, (0.5 + 0.04 * dice.random()) / (dx**4 + dy**4) ** 0.25) for dx, dy in ways)
    points = [(x + dx * reach * box.width, y + dy * reach * box.height) for dx, dy, reach in reaches]
    joints = [between(a, b, 0.5) for a, b in zip(points, [*points[1:], points[0]])]
    curves = [(between(joints[n - 1], p, 0.67), between(joints[n], p, 0.67), joints[n]) for n, p in enumerate(points)]
    every = [joints[-1], *chain(*curves)]
    inside = Transform.fitting(Box.around(every), box)
    return PathData(f"m{'c' * count}h", tuple(chain(*map(inside.point, every))), is_whole=False)


class _Arrangement:
    """Pictures and stars that keep clear of each other."""

    def __init__(self, design: Design, box: Box, unit: float, dice: Dice) -> None:
        self.design, self.box, self.unit, self.dice = design, box, unit, dice
        self.room, self.marks = Room(box, _GAP * unit), list[Mark]()

    def bounds(self, what: Picture, size: float) -> Box:
        """Round the origin."""
        most = largest_size(self.design, what) if isinstance(what, OwnImage) else size
        return Transform(min(size, most)).box(Box.around(hull(what)))

    def put(self, what: Picture, place: Box, facing: int) -> None:
        self.marks += picture(self.design, what, place, facing=facing)
        self.room.take_hull([*map(Transform(max(place.width, place.height), *place.center).point, hull(what, facing))])

    def scatter(self, pictures: Iterable[Picture]) -> None:
        """Each in the widest place that is left, looking inward."""
        for what in pictures:
            (x, y), radius = self.room.widest()
            size = min(radius / max(hypot(*corner) for corner in hull(what)), _LARGEST_OTHER * self.unit)
            if size >= _SMALLEST_OTHER * self.unit:
                self.put(what, self.bounds(what, size).moved(x, y), 1 if x < self.box.center[0] else -1)

    def sprinkle(self, fill: Ink | None = None) -> None:
        """Stars, in the book's colors unless one is given."""
        inks, (least, most) = self.design.inks, (max(share * self.unit, _LEAST_STAR) for share in _STAR)
        first = self.dice.below(_MOST_STARS)
        for number in range(_MOST_STARS):
            center, free = self.room.widest()
            if free < 1.3 * least:
                return
            radius, turn = min(0.8 * free, least + (most - least) * self.dice.random()), self.dice.random()
            star = paths.polygon(along(center, heading(turn + n / 10), radius / (1 + 0.9 * (n % 2))) for n in range(10))
            ink = inks.accent(first + number)
            pen = Stroke(BLACK if fill else ink, max(THINNEST, least / 6))
            self.marks.append(Path(star, fill or (ink if inks.in_color else WHITE), pen))
            self.room.take_discs([center], 7 * most)


def _grounds(design: Design, cast: Cast, index: int, dice: Dice) -> tuple[Ink | None, Ink, Ink]:
    """The inks of the ground, a road and its edge."""
    if not design.inks.in_color:
        return None, WHITE, BLACK
    if cast.scene:
        colors = dice.choice(cast.scene.palettes)
        return ink_of(colors.ground), ink_of(colors.road), ink_of(colors.edge)
    return _wash(design, index), WHITE, design.inks.accent(index)


def _wash(design: Design, index: int) -> Ink:
    accent = design.inks.accent(index)
    return COLORS["cream"].tint(2) if accent.is_grey else accent.tint(_WASH)


def _road(start: Point, end: Point, box: Box, way: int, dice: Dice) -> list[Point]:
    """Two cubic curves. It sets out and arrives going one way, and swings back between; or waves, in a low box."""
    run, rise = end[0] - start[0], end[1] - start[1]
    if abs(rise) > _HAIRPIN * box.width:
        swing = way * box.width * (0.42 + 0.14 * dice.random())
        leaving, turning = (swing, -0.1 * rise), (-0.46 * swing, 0.26 * rise)
    else:
        leaving = 0.3 * run, copysign(0.4 * box.height, rise)
        turning = 0.2 * run, -copysign(0.22 * box.height, rise)
    middle = along(between(start, end, 0.5), (run, 0), 0.12)  # clear of the hero, who is the larger
    first = along(start, leaving, 1), along(middle, turning, -1)
    second = along(middle, turning, 1), along(end, leaving, -1)
    return [start, *first, middle, *second, end]


def _in_corner(bounds: Box, box: Box, right: int, up: int) -> Box:
    """From round the origin. Each way is 1 or -1."""
    x, y = box.center
    return bounds.moved(x + right * (box.width - bounds.width) / 2, y + up * (box.height - bounds.height) / 2)


def journey(design: Design, cast: Cast, box: Box, index: int) -> list[Mark]:
    """The first pair at the ends of a road, and others of the cast beside it."""
    if not cast.pairs:
        return row(design, cast.figures[:3], box, index)
    box = Box.at(box.center, min(box.width, _ASPECTS[1] * box.height), min(box.height, box.width / _ASPECTS[0]))
    dice, unit, pair = Dice(design.flavor, "journey", index), (box.width * box.height) ** 0.5, cast.pairs[0]
    group, way = _Arrangement(design, box, unit, dice), -1 if design.page.right_to_left else 1
    inner, up = box.inset(0.03 * unit), dice.choice((1, 1, -1))
    hero = group.bounds(pair.start, min(_HERO * unit, 0.85 * inner.height))
    goal = group.bounds(pair.finish, min(_GOAL * unit, 0.85 * inner.height))
    places = _in_corner(hero, inner, -way, -up), _in_corner(goal, inner, way, up)
    (ground, surface, edge), width = _grounds(design, cast, index, dice), _ROAD * unit
    start, end = ((place.center[0], place.bottom + max(0.3 * place.height, width)) for place in places)
    points = _road(start, end, box, way, dice)
    road = PathData("mcc", tuple(chain(*points)), is_whole=False)
    steps = [on_cubic(points[n : n + 4], step / _ROAD_STEPS) for n in (0, 3) for step in range(_ROAD_STEPS + 1)]
    group.room.take_discs(steps, width)
    weight = contour_weight(_GOAL * unit)
    marks: list[Mark] = [Path(_blob(box, dice), ground)] if ground else []
    marks += [
        Path(road, stroke=Stroke(edge, width)),
        Path(road, stroke=Stroke(surface, max(THINNEST, width - 2 * weight))),
    ]
    marks.append(dotted(road, edge, max(THINNEST, width / 6), width / 2))
    group.put(pair.start, places[0], way)
    group.put(pair.finish, places[1], -way)
    others = chain(*zip_longest(cast.figures, cast.things)) if cast.scene else (*cast.figures, *cast.things)
    group.scatter([what for what in others if what and what not in pair[:2]][:_MOST_OTHERS])
    group.sprinkle(surface if cast.scene else None)
    return marks + group.marks


def row(design: Design, pictures: Sequence[Picture], box: Box, index: int) -> list[Mark]:
    """Up to three on one line, among stars. Of three, the first is in the middle, and the others look at it."""
    if box.height < _LEAST_ROW:
        return []
    shares = [_BESIDE, 1, _BESIDE] if len(pictures) == 3 else [1] * len(pictures)
    ordered = [pictures[1], pictures[0], pictures[2]] if len(pictures) == 3 else pictures
    size = min(0.94 * box.height, box.width / (sum(shares) + 0.1 * len(shares)))
    box = Box.at(box.center, min(box.width, size * (sum(shares) + 0.9)), min(box.height, 1.25 * size))
    dice = Dice(design.flavor, "row", index)
    group = _Arrangement(design, box, 2 * size, dice)
    bounds = [group.bounds(what, share * size) for what, share in zip(ordered, shares)]
    left = box.center[0] - (sum(each.width for each in bounds) + 0.1 * size * (len(bounds) - 1)) / 2
    floor = box.center[1] - max(each.height for each in bounds) / 2
    for what, each in zip(ordered, bounds):
        place = each.moved(left - each.left, floor - each.bottom)
        is_first = place.center[0] < box.center[0] + size / 4
        group.put(what, place, 1 if is_first else -1)
        left = place.right + 0.1 * size
    group.sprinkle()
    return [Path(_blob(box, dice), _wash(design, index)), *group.marks] if design.inks.in_color else group.marks
