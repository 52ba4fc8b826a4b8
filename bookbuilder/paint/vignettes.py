"""Vignettes of a book's own pictures, for its pages and covers: a hero's journey to a goal, or a row of a few."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, pairwise, repeat, zip_longest
from math import copysign, dist, hypot, inf
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.art.paths import PathData
from bookbuilder.art.subjects import INVERTED, OwnImage
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, Transform, along, between, heading
from bookbuilder.base.lines import on_cubic
from bookbuilder.catalog.colors import BLACK, COLORS, WHITE, Ink
from bookbuilder.catalog.pictures import task_key
from bookbuilder.catalog.scenes import Scene
from bookbuilder.config.keys.assets import Pair, Picture
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.furniture import dotted
from bookbuilder.paint.pictures import hull, largest_size, picture
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.scenery.drawing import contour_weight
from bookbuilder.scenery.paints import ink_of

_PLACES = 24  # that are tried along the longer side of a free space
_LEAST_OWN = 36  # points: a user's picture with too few pixels even for this decorates nothing
_NARROWEST, _WIDEST = 0.95, 2.3  # a journey's width, to a height of 1
# In units, of which a journey's is the root of its area.
_HERO, _GOAL, _ROAD, _GAP, _MARGIN = 0.52, 0.36, 0.075, 0.018, 0.03
_SMALLEST_OTHER, _LARGEST_OTHER = 0.11, 0.27
_STAR_RADII = (0.018, 0.032)
_MOST_OTHERS, _MOST_STARS = 6, 7
_WASH = 0.2  # the tint of the accent that pictures stand on
_BESIDE = 0.7  # the size of those beside the middle one of a row
_LEAST_ROW, _LEAST_STAR = 12, 3.5  # points
_HAIRPIN = 0.2  # the least rise of a road that doubles back, as a share of the width
_ROAD_STEPS = 14


class Cast(NamedTuple):
    """The pictures of some mazes, the best first: the user's own, then one from each chapter in turn."""

    pairs: tuple[Pair, ...]
    heroes: tuple[Picture, ...]  # heroes, and the shapes of mazes
    things: tuple[Picture, ...]  # goals, and what stands in the scene
    scene: Scene | None  # if they all have the same


def _is_own(*pictures: Picture) -> bool:
    return any(isinstance(picture, OwnImage) for picture in pictures)


def _heroes(design: Design, entry: Entry) -> Iterator[Picture]:
    """A maze's hero, and the figure that it is shaped like. A hidden picture is never given away."""
    shape = entry.order.recipe.shape
    if shape and design.theme.pictures != "none":
        if shape.is_picture:
            yield shape.name
        elif shape.image and shape.variation != INVERTED:
            yield shape.image
    if entry.pair:
        yield entry.pair.start


def _rank(design: Design, entry: Entry) -> int:
    """A scene lists its most telling pairs first."""
    scene = entry.order.scene or design.book.subject_scene
    phrases = [task_key(*names) for names in scene.pairs] if scene else []
    return phrases.index(entry.pair.phrase) if entry.pair and entry.pair.phrase in phrases else 0


def _common_scene(design: Design, some: Sequence[Entry]) -> Scene | None:
    """The scene that all of those mazes have. One that has none has the book's subject."""
    own = (entry.order.scene for entry in some)
    first, *others = (one if one and one.is_place else design.book.subject_scene for one in own)
    return first if all(other == first for other in others) else None


def printable_cast(design: Design, some: Sequence[Entry]) -> Cast:
    """The pictures of those mazes, less any that has too few pixels to decorate a page."""

    def is_sharp(what: Picture) -> bool:
        return largest_size(design, what) >= _LEAST_OWN

    chapters: dict[int, list[Entry]] = {}
    for entry in sorted((entry.as_cast for entry in some), key=lambda entry: (entry.chapter, _rank(design, entry))):
        chapters.setdefault(entry.chapter, []).append(entry)
    mixed = [entry for entry in chain(*zip_longest(*chapters.values())) if entry]
    pairs = tuple(sorted(dict.fromkeys(e.pair for e in mixed if e.pair), key=lambda pair: not _is_own(*pair[:2])))
    scene = _common_scene(design, some)
    heroes = dict.fromkeys(hero for entry in mixed for hero in _heroes(design, entry))
    scenery = (thing.picture for thing in (*scene.landmarks, *scene.props) if thing.picture) if scene else ()
    things = dict.fromkeys(thing for thing in (*scenery, *(pair.finish for pair in pairs)) if thing not in heroes)
    first, second = (sorted(filter(is_sharp, group), key=lambda what: not _is_own(what)) for group in (heroes, things))
    return Cast(tuple(pair for pair in pairs if all(map(is_sharp, pair[:2]))), tuple(first), tuple(second), scene)


def companions_of(design: Design, entries: Sequence[Entry], skip: int, count: int) -> list[Picture]:
    """So many pictures from the book, or its subject's heroes. Each page skips some, but never the user's own."""
    pictures = printable_cast(design, entries).heroes
    own, subject = [what for what in pictures if isinstance(what, OwnImage)], design.book.subject_scene
    leads = subject.heroes if subject and pictures else ()
    return [*dict.fromkeys([*own, *leads[skip % max(len(leads), 1) :], *leads, *pictures[skip:], *pictures])][:count]


class FreeSpace:
    """What is still free of a box, to find room for one picture after another. `gap` is kept between any two."""

    def __init__(self, box: Box, gap: float) -> None:
        step, self._gap = max(box.width, box.height) / _PLACES, gap
        places = (tile.center for tile in box.tiles(round(box.width / step) or 1, round(box.height / step) or 1, 0))
        self._free = {(x, y): min(x - box.left, box.right - x, y - box.bottom, box.top - y) for x, y in places}

    def _take(self, distance: Callable[[Point], float]) -> None:
        left = ((place, min(free, distance(place) - self._gap)) for place, free in self._free.items())
        self._free = {place: free for place, free in left if free > 0}

    def take_discs(self, centers: Sequence[Point], width: float) -> None:
        """Takes a disc at each center. Discs that touch each other take a whole line."""
        self._take(lambda place: min(map(dist, repeat(place), centers)) - width / 2)

    def take_hull(self, corners: Sequence[Point]) -> None:
        """Takes a convex polygon, whose corners run anticlockwise."""
        sides = [
            (a, (b[1] - a[1]) / n, (a[0] - b[0]) / n) for a, b in pairwise([*corners, corners[0]]) if (n := dist(a, b))
        ]

        def distance(place: Point) -> float:
            # Most places are far off, so it stops at the first side that shows that.
            farthest, enough = -inf, self._free[place] + 2 * self._gap
            for (x, y), dx, dy in sides:
                if (beyond := (place[0] - x) * dx + (place[1] - y) * dy) > enough:
                    return beyond
                farthest = beyond if beyond > farthest else farthest
            return farthest

        self._take(distance)

    def widest(self) -> tuple[Point, float]:
        """The middle and the radius of the largest disc that is free."""
        return max(self._free.items(), key=lambda item: item[1], default=((0, 0), 0))


class _Vignette:
    """Pictures and stars that keep clear of each other."""

    def __init__(self, design: Design, box: Box, unit: float, dice: Dice) -> None:
        self.design, self.box, self.unit, self.dice = design, box, unit, dice
        self.space, self.marks = FreeSpace(box, _GAP * unit), list[Mark]()

    def bounds(self, what: Picture, size: float) -> Box:
        """The box round the origin of a picture of that size, or of the largest that it has the pixels for."""
        return Transform(min(size, largest_size(self.design, what))).box(Box.around(hull(what)))

    def put(self, what: Picture, place: Box, facing: int) -> None:
        self.marks += picture(self.design, what, place, facing=facing)
        self.space.take_hull([*map(Transform(max(place.width, place.height), *place.center).point, hull(what, facing))])

    def scatter(self, pictures: Iterable[Picture]) -> None:
        """Puts each in the widest place that is left, looking inward."""
        for what in pictures:
            (x, y), radius = self.space.widest()
            size = min(radius / max(hypot(*corner) for corner in hull(what)), _LARGEST_OTHER * self.unit)
            if size >= _SMALLEST_OTHER * self.unit:
                self.put(what, self.bounds(what, size).moved(x, y), 1 if x < self.box.center[0] else -1)

    def sprinkle_stars(self, fill: Ink | None = None) -> None:
        """Puts stars in what is left, in the book's colors unless one is given."""
        inks, (least, most) = self.design.inks, (max(share * self.unit, _LEAST_STAR) for share in _STAR_RADII)
        first, least_room, spacing = self.dice.below(_MOST_STARS), 1.3 * least, 7 * most
        for number in range(_MOST_STARS):
            center, free = self.space.widest()
            if free < least_room:
                return
            radius, turn = min(0.8 * free, self.dice.between(least, most)), self.dice.random()
            waist = radius / 1.9
            star = paths.polygon(along(center, heading(turn + n / 10), waist if n % 2 else radius) for n in range(10))
            ink = inks.accent(first + number)
            pen = Stroke(BLACK if fill else ink, width=max(THINNEST, least / 6))
            self.marks.append(Path(star, fill or (ink if inks.in_color else WHITE), pen))
            self.space.take_discs([center], spacing)


def _blob(box: Box, dice: Dice) -> PathData:
    """A rounded patch that nearly fills the box: a smooth curve round points scattered about a squircle."""
    count, sideways, outward, handle = 16, 0.3, 0.04, 0.67
    x, y = box.center
    ways = (heading((n + sideways * dice.random()) / count) for n in range(count))
    reaches = ((dx, dy, (0.5 + outward * dice.random()) / (dx**4 + dy**4) ** 0.25) for dx, dy in ways)
    points = [(x + dx * reach * box.width, y + dy * reach * box.height) for dx, dy, reach in reaches]
    joints = [between(a, b, 0.5) for a, b in zip(points, [*points[1:], points[0]])]
    every = [joints[-1]]
    for n, point in enumerate(points):
        every += between(joints[n - 1], point, handle), between(joints[n], point, handle), joints[n]
    inside = Transform.fitting(Box.around(every), box)
    return PathData(f"m{'c' * count}h", tuple(chain(*map(inside.point, every))), is_whole=False)


def _wash(design: Design, index: int) -> Ink:
    accent = design.inks.accent(index)
    return COLORS["cream"].tint(2) if accent.is_grey else accent.tint(_WASH)


def _road_inks(design: Design, cast: Cast, index: int, dice: Dice) -> tuple[Ink | None, Ink, Ink]:
    """The inks of the ground, a road and its edge."""
    if not design.inks.in_color:
        return None, WHITE, BLACK
    if cast.scene:
        colors = dice.choice(cast.scene.palettes)
        return ink_of(colors.ground), ink_of(colors.road), ink_of(colors.edge)
    return _wash(design, index), WHITE, design.inks.accent(index)


def _road(start: Point, end: Point, box: Box, forward: int, dice: Dice) -> list[Point]:
    """The seven points of two cubic curves, which swing back between the ends; or only wave, in a low box."""
    run, rise = end[0] - start[0], end[1] - start[1]
    if abs(rise) > _HAIRPIN * box.width:
        swing = forward * box.width * (0.42 + 0.14 * dice.random())
        end_handle, middle_handle = (swing, -0.1 * rise), (-0.46 * swing, 0.26 * rise)
    else:
        end_handle = 0.3 * run, copysign(0.4 * box.height, rise)
        middle_handle = 0.2 * run, -copysign(0.22 * box.height, rise)
    middle = along(between(start, end, 0.5), (run, 0), 0.12)  # clear of the hero, who is the larger
    first = along(start, end_handle, 1), along(middle, middle_handle, -1)
    second = along(middle, middle_handle, 1), along(end, end_handle, -1)
    return [start, *first, middle, *second, end]


def _in_corner(bounds: Box, box: Box, right: int, up: int) -> Box:
    """Moves bounds from round the origin into a corner of the box. `right` and `up` are each 1 or -1."""
    x, y = box.center
    return bounds.moved(x + right * (box.width - bounds.width) / 2, y + up * (box.height - bounds.height) / 2)


def journey(design: Design, cast: Cast, box: Box, index: int) -> list[Mark]:
    """The cast's first pair at the ends of a road, and others of the cast beside it."""
    if not cast.pairs:
        return row(design, cast.heroes[:3], box, index)
    box = Box.at(box.center, min(box.width, _WIDEST * box.height), min(box.height, box.width / _NARROWEST))
    dice, unit, pair = Dice(design.flavor, "journey", index), (box.width * box.height) ** 0.5, cast.pairs[0]
    vignette, inner = _Vignette(design, box, unit, dice), box.inset(_MARGIN * unit)
    forward, up, tallest = -1 if design.page.right_to_left else 1, dice.choice((1, 1, -1)), 0.85 * inner.height
    hero = _in_corner(vignette.bounds(pair.start, min(_HERO * unit, tallest)), inner, -forward, -up)
    goal = _in_corner(vignette.bounds(pair.finish, min(_GOAL * unit, tallest)), inner, forward, up)

    (ground, surface, edge), width, knee = _road_inks(design, cast, index, dice), _ROAD * unit, 0.3
    start, end = ((place.center[0], place.bottom + max(knee * place.height, width)) for place in (hero, goal))
    points = _road(start, end, box, forward, dice)
    road = PathData("mcc", tuple(chain(*points)), is_whole=False)
    steps = [on_cubic(points[n : n + 4], step / _ROAD_STEPS) for n in (0, 3) for step in range(_ROAD_STEPS + 1)]
    vignette.space.take_discs(steps, width)
    vignette.marks += [
        Path(road, stroke=Stroke(edge, width)),
        Path(road, stroke=Stroke(surface, max(THINNEST, width - 2 * contour_weight(_GOAL * unit)))),
        dotted(road, edge, weight=max(THINNEST, width / 6), spacing=width / 2),
    ]
    patch: list[Mark] = [Path(_blob(box, dice), ground)] if ground else []

    vignette.put(pair.start, hero, forward)
    vignette.put(pair.finish, goal, -forward)
    others = chain(*zip_longest(cast.heroes, cast.things)) if cast.scene else (*cast.heroes, *cast.things)
    vignette.scatter([what for what in others if what and what not in pair[:2]][:_MOST_OTHERS])
    vignette.sprinkle_stars(surface if cast.scene else None)
    return patch + vignette.marks


def row(design: Design, pictures: Sequence[Picture], box: Box, index: int) -> list[Mark]:
    """Up to three pictures on one line, among stars. Of three, the first is in the middle and the others look at it."""
    if box.height < _LEAST_ROW:
        return []
    shares = [_BESIDE, 1, _BESIDE] if len(pictures) == 3 else [1] * len(pictures)
    ordered = [pictures[1], pictures[0], pictures[2]] if len(pictures) == 3 else pictures
    gap, side_margins, tallest = 0.1, 0.9, 1.25  # in sizes of the largest picture
    size = min(0.94 * box.height, box.width / (sum(shares) + gap * len(shares)))
    box = Box.at(box.center, min(box.width, size * (sum(shares) + side_margins)), min(box.height, tallest * size))
    dice = Dice(design.flavor, "row", index)
    vignette = _Vignette(design, box, 2 * size, dice)
    bounds = [vignette.bounds(what, share * size) for what, share in zip(ordered, shares)]
    left = box.center[0] - (sum(each.width for each in bounds) + gap * size * (len(bounds) - 1)) / 2
    floor = box.center[1] - max(each.height for each in bounds) / 2
    for what, each in zip(ordered, bounds):
        place = each.moved(left - each.left, floor - each.bottom)
        vignette.put(what, place, facing=1 if place.center[0] < box.center[0] + size / 4 else -1)
        left = place.right + gap * size
    vignette.sprinkle_stars()
    return [Path(_blob(box, dice), _wash(design, index)), *vignette.marks] if design.inks.in_color else vignette.marks
