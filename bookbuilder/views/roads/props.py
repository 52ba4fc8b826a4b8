"""Finds each thing of a scene its place between the roads. Lengths are the mesh's units, or `mm` of a Letter page.

The ground is a grid of *dots*, held as the bits of one integer. A *spot* is the number of a dot's bit.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import pairwise, product
from math import ceil, floor
from operator import or_
from typing import NamedTuple

from PIL import Image, ImageDraw

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, along, convex_hull, heading
from bookbuilder.catalog.scenes import Thing
from bookbuilder.paint.pictures import SMALLEST_PICTURE, VARIANTS, Placed, outline, unlike
from bookbuilder.puzzles.kinds import ROLES
from bookbuilder.views.roads.land import anywhere_in
from bookbuilder.views.roads.page import VERGE, ScenePage
from bookbuilder.views.roads.placing import Ray

Dots = int
"""A set of dots. A dot's bit is its row times the length of a row, plus its column."""

_WIDEST = 864  # dots; a wider frame is used only in its middle
_GUARD = 160  # bits at the end of each row are never free, so that no shape reaches round into the next
_ROWS_BY = 64  # bits. The shorter the rows, the quicker every step; and frames of about one width share footprints
_DOT, _FROM_FRAME, _CORNER = 0.6, 1.6, 3.4  # mm: a dot's size, and what stays bare by the frame and in its corners
_LANDMARK, _SHRINKING = 44, (1, 0.9, 0.8, 0.72, 0.64)  # a landmark's size in mm; the shares of a size to try
_MOST_LANDMARKS, _MOST_KINDS = 3, 10  # each kind of picture on a page costs some kilobytes
_PROP, _PROP_BY_ROAD = 10, 0.66  # mm, and road widths: together, a prop of size 1
_APART = (0.6, 0.1)  # mm and road widths, round a prop
_GROUPS, _IN_A_GROUP = 4, 3  # of each kind, at most
_GROUPS_BESIDE_TOKENS = 1  # which must not be lost among them
_CALM_APART, _CALM_PROP = 3.5, 0.7  # at the first level: more mm round a prop, and the least size of one
_CALM_LANDMARK = 0.85  # and of a landmark's usual size, so that the hero and the goal stay the largest
_ASKEW = (0, 0.04, -0.04, 0.08, -0.08)  # turns, from straight ahead of a dead end
_MOST_BLOCKER_KINDS = 3
_SAVED = 0.5  # of a blocker's size: the ground at each dead end that no other may take
_FROM_ITS_KIND = 60  # mm across the square round a group, in which no other of its kind starts
_ROCKS = (Thing(None, "rock"), Thing(None, "rock", 0.55))
_SPARSER_IN_BLACK = 1.55  # marks on the ground are then as dark as the edges of the roads
_TEXTURE, _TEXTURE_APART = 3.2, 3  # mm: the size of a tuft or a pebble, and the gap between two
_SQUARE = tuple(Box.at((0, 0), 1).corners)


class _Footprint(NamedTuple):
    """The dots under a convex shape."""

    first: int  # its first bit, from that of the shape's middle
    bits: Dots  # from that one
    # For every other row, its first bit and how many, the shortest first. That halves a search, and anything that
    # reaches into a row between is within the margin that things keep round them.
    probes: tuple[tuple[int, int], ...]


@lru_cache(maxsize=1024)
def _with_margin(hull: tuple[Point, ...]) -> list[tuple[Point, Point]]:
    """A hull's corners with an octagon round it, whatever their sizes: each as one of its own, and a way out."""
    ways = [heading(n / 8) for n in range(8)]
    sums = {along(corner, way, 1): (corner, way) for corner in hull for way in ways}
    return [sums[corner] for corner in convex_hull(sums)]


@lru_cache(maxsize=4096)
def _footprint(hull: tuple[Point, ...], size: float, margin: float, pitch: int) -> _Footprint:
    """The dots under a hull and its margin. Lengths are dots."""
    corners = [(x * size + dx * margin, y * size + dy * margin) for (x, y), (dx, dy) in _with_margin(hull)]
    across: dict[int, list[float]] = defaultdict(list)  # by row, where the outline runs in it
    for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]):
        across[round(y0)].append(x0)
        for row in range(round(min(y0, y1)), round(max(y0, y1))):
            across[row].append(x := x0 + (x1 - x0) * (row + 0.5 - y0) / (y1 - y0))
            across[row + 1].append(x)
    ends = [(row, round(min(xs)), round(max(xs))) for row, xs in sorted(across.items())]
    runs = [(row * pitch + left, right - left + 1) for row, left, right in ends]
    first, bits = runs[0][0], bytearray((runs[-1][0] - runs[0][0] + pitch) // 8 + 2)
    for start, count in runs:  # as bytes, since a sum would copy all the rows before for each
        byte, bit = divmod(start - first, 8)
        length = (bit + count + 7) // 8
        bits[byte : byte + length] = (((1 << count) - 1) << bit).to_bytes(length, "little")
    probes = sorted({*runs[::2], runs[-1]}, key=lambda run: run[::-1])
    return _Footprint(first, int.from_bytes(bits, "little"), tuple(probes))


def _moved(bits: Dots, by: int) -> Dots:
    return bits << by if by > 0 else bits >> -by


@lru_cache(maxsize=256)
def _block(columns: int, rows: int, pitch: int) -> Dots:
    return int.from_bytes(((1 << min(columns, pitch)) - 1).to_bytes(pitch // 8, "little") * rows, "little")


class _FreeGround:
    """The dots that nothing stands on yet. They lie the same on the land, whatever the frame."""

    def __init__(self, frame: Box, dot: float) -> None:
        self.dot = dot
        spare = max(frame.width / dot - _WIDEST, 0) / 2
        self._left, self._bottom = ceil(frame.left / dot + spare), ceil(frame.bottom / dot)
        self._size = floor(frame.right / dot - spare) - self._left, floor(frame.top / dot) - self._bottom
        self._pitch = _ROWS_BY * ceil((self._size[0] + _GUARD) / _ROWS_BY)
        self.free: Dots = _block(*self._size, self._pitch)

    def _place(self, p: Point) -> Point:
        return p[0] / self.dot - self._left, p[1] / self.dot - self._bottom

    def spot(self, p: Point) -> int:
        x, y = self._place(p)
        return floor(y) * self._pitch + floor(x)

    def point(self, spot: int) -> Point:
        row, column = divmod(spot, self._pitch)
        return (column + self._left + 0.5) * self.dot, (row + self._bottom + 0.5) * self.dot

    def within(self, box: Box) -> Dots:
        (left, bottom), (right, top) = self._place(box[:2]), self._place(box[2:])
        left, bottom = ceil(max(left, 0)), ceil(max(bottom, 0))
        columns, rows = max(min(floor(right), self._pitch) - left, 0), max(floor(top) - bottom, 0)
        return _block(columns, rows, self._pitch) << (bottom * self._pitch + left)

    def take_lines(self, lines: Iterable[Sequence[Point]], width: float, areas: Iterable[Sequence[Point]]) -> None:
        mask = Image.new("1", (self._pitch, self._size[1]))
        draw, radius = ImageDraw.Draw(mask), width / self.dot / 2
        for line in lines:
            points = list(map(self._place, line))
            draw.line(points, 1, floor(2 * radius))
            for x, y in points:
                draw.ellipse((x - radius, y - radius, x + radius, y + radius), 1)
        for area in areas:
            draw.polygon(list(map(self._place, area)), 1)
        self.free &= ~int.from_bytes(mask.tobytes("raw", "1;R"), "little")

    def footprint(self, hull: tuple[Point, ...], size: float, margin: float = 0) -> _Footprint:
        return _footprint(hull, ceil(size / self.dot), round(2 * margin / self.dot) / 2, self._pitch)

    def first_fit(self, shape: _Footprint, spots: Sequence[int]) -> int | None:
        """The first place for a shape, of spots that lie close together. Only their rows are looked at."""
        low = min(spots) + shape.first
        near = _moved(self.free, -low) & (1 << max(spots) - min(spots) + shape.bits.bit_length()) - 1
        return next((spot for spot in spots if near >> spot + shape.first - low & shape.bits == shape.bits), None)

    def take(self, shape: _Footprint, spot: int) -> None:
        self.free ^= self.free & _moved(shape.bits, spot + shape.first)

    def places_for(self, shape: _Footprint, among: Dots = -1) -> Dots:
        """The spots where all of a shape is on free dots, and `among` those."""
        starts, length = self.free & among, 1  # of free runs of that length
        found = starts
        for first, count in shape.probes:
            while length < count:
                step = min(length, count - length)
                starts, length = starts & starts >> step, length + step
            if not (found := found & _moved(starts, -first)):
                break
        return found

    def square(self, spot: int, reach: int) -> Dots:
        """The dots within reach of one, across and up."""
        row, column = divmod(spot, self._pitch)
        if column >= self._pitch - _GUARD // 2:  # it lies to the left of the frame
            row, column = row + 1, column - self._pitch
        left, right = max(column - reach, 0), min(column + reach + 1, self._pitch)
        return _moved(_block(max(right - left, 0), 2 * reach + 1, self._pitch), (row - reach) * self._pitch + left)

    def innermost(self, spots: Dots, most: int = 40) -> Dots:
        """The spots that are farthest from any other dot, or at least `most` dots from it."""
        for _ in range(most):
            if not (inner := spots & spots << 1 & spots >> 1 & spots << self._pitch & spots >> self._pitch):
                break
            spots = inner
        return spots

    def nearest(self, spots: Dots, spot: int, most: int = _WIDEST + _GUARD) -> int | None:
        """Roughly the nearest of the spots to one, if any is no more than `most` dots off."""
        below = max(spot // self._pitch - most, 0) * self._pitch  # without those rows, each look is quicker
        if not (spots := spots >> below & self.square(spot - below, most)):
            return None
        reach = 0
        while reach <= most:
            if found := spots & self.square(spot - below, reach):
                return below + found.bit_length() - 1
            reach += 1 + reach // 3
        return None


class _Placer:
    def __init__(self, page: ScenePage) -> None:
        self.roads = roads = page.roads
        self.ground = ground = page.ground
        self.dice, self.mm, self.calm = Dice(roads.seed), roads.land.millimeter, page.calm
        self.smallest = SMALLEST_PICTURE / page.at.scale
        self.edge = roads.edge if page.look.quiet else max(roads.edge, page.pen.weight / page.at.scale)  # of a road
        groups = _GROUPS_BESIDE_TOKENS if page.roles else _GROUPS
        self.groups = max(round(groups * (1 - page.calm) ** 2), 1)
        self.apart = (_APART[0] + _CALM_APART * page.calm) * self.mm + _APART[1] * roads.width
        self.space = _FreeGround(ground.inset(_FROM_FRAME * self.mm), _DOT * self.mm)
        self.space.take_lines(roads.runs, roads.width + 2 * self.edge, roads.rims)
        self.space.take_lines(roads.rims, 2 * self.edge, ())
        self.space.free &= self._inside(ground)

    def _inside(self, frame: Box) -> Dots:
        """The dots that are clear of a frame's line, and of its round corners."""
        spots = self.space.within(frame.inset(_FROM_FRAME * self.mm))
        for corner in frame.corners:
            spots &= ~self.space.within(Box.at(corner, 2 * _CORNER * self.mm))
        return spots

    def _places(self, thing: Thing, size: float, facing: int, among: Dots) -> Dots:
        return self.space.places_for(self.space.footprint(outline(thing, facing), size, self.apart), among)

    def _put(self, thing: Thing, spot: int, size: float, facing: int) -> Placed:
        self.space.take(self.space.footprint(outline(thing, facing), size), spot)
        return Placed(thing, self.space.point(spot), size, facing, self.dice.below(VARIANTS))

    def _before(self, tip: Ray, share: float) -> Dots:
        """The ground at the end of a dead end, for that share of the usual blocker."""
        size = share * self.roads.land.blocker(self.roads.width)
        return self.space.within(Box.at(along(*tip, (self.roads.width + size) / 2 + self.edge), size))

    def _blocker(self, tip: Ray, things: Sequence[Thing]) -> Placed | None:
        """The first of the things that fits at a dead end, as close to the road as it can stand."""
        space, facing, usual = self.space, -1 if tip.way[0] > 0 else 1, self.roads.land.blocker(self.roads.width)
        ways = [complex(*tip.way) * complex(*heading(turns)) for turns in _ASKEW]
        for share, thing in product(_SHRINKING, things):
            size = usual * share * thing.size
            if thing.picture and size < self.smallest:
                continue
            shape, corners = space.footprint(outline(thing, facing), size), outline(thing, facing)
            for way in ways:
                behind = -min(x * way.real + y * way.imag for x, y in corners) * size
                reach = self.roads.width / 2 + self.edge + behind
                reaches = (reach + further * space.dot for further in range(-2 - int(size / 4 / space.dot), 3))
                spots = [space.spot(along(tip.point, (way.real, way.imag), each)) for each in reaches]
                if (spot := space.first_fit(shape, spots)) is not None:
                    return self._put(thing, spot, size, facing)
        return None

    def blockers(self, things: Sequence[Thing]) -> list[Placed]:
        """One of the things at each dead end. Where none of them fits, a small rock does."""
        kinds, found, space = self.dice.shuffled(things)[:_MOST_BLOCKER_KINDS], [], self.space
        saved = []  # for each, from those that are placed before it
        for tip in self.roads.tips:
            saved.append(space.free & self._before(tip, _SAVED))
            space.free ^= saved[-1]
        for tip, own in zip(self.roads.tips, saved):
            space.free |= own
            kinds = kinds[1:] + kinds[:1]
            found.append(self._blocker(tip, kinds) or self._blocker(tip, _ROCKS))
        return [one for one in found if one]

    def landmarks(self, things: Iterable[Thing]) -> list[Placed]:
        """Some of the things, each amid the widest ground that is left on the land, clear of the dead ends."""
        found, land = list[Placed](), self.roads.land.box
        room = self._inside(land) & ~reduce(or_, (self._before(tip, 0.95) for tip in self.roads.tips), 0)
        usual = _LANDMARK * self.mm * (1 - (1 - _CALM_LANDMARK) * self.calm)
        waiting = list(things)
        for share, thing in product(_SHRINKING, list(waiting)):
            size, most = usual * thing.size * share, _MOST_LANDMARKS if share > _SHRINKING[-1] else 1
            if thing in waiting and len(found) < most and (spots := self._places(thing, size, 0, room)):
                spot = self.space.nearest(self.space.innermost(spots), self.space.spot(anywhere_in(land, self.dice)))
                found.append(self._put(thing, spot or 0, size, 0))
                waiting.remove(thing)
        return found

    def _group(self, thing: Thing, size: float, most: int, others: Dots) -> list[Placed]:
        """A few of a kind, side by side, and away from `others` of that kind."""
        space, group, spot = self.space, list[Placed](), self.space.spot(anywhere_in(self.ground, self.dice))
        for number in range(most):
            facing = self.dice.choice((-1, 1))
            spots = self._places(thing, size, facing, ~others)
            reach = round(1.5 * size / space.dot) if number else round(2 * self.ground.width / space.dot)
            if (found := space.nearest(space.innermost(spots, 2), spot, reach) if spots else None) is None:
                break
            group.append(self._put(thing, spot := found, size, facing))
        return group

    def props(self, things: Sequence[Thing]) -> list[Placed]:
        """Groups of the things, all to one scale: the largest first, since the small ones fit anywhere."""
        unit, found = _PROP * self.mm + _PROP_BY_ROAD * self.roads.width, list[Placed]()
        least = max(self.smallest, unit * _CALM_PROP * self.calm * min(max((one.size for one in things), default=0), 1))
        kinds = [thing for thing in self.dice.shuffled(things) if unit * thing.size > least]
        kinds = sorted(kinds[:_MOST_KINDS], key=lambda thing: -thing.size)
        near = dict.fromkeys(kinds, 0)
        for _ in range(2 * self.groups if len(kinds) < 4 else self.groups):
            for thing in list(kinds):
                more = self.dice.below(_IN_A_GROUP if thing.size < 1 else 2)
                most = 1 if thing.picture and thing.drawing else 1 + more
                if not (group := self._group(thing, unit * thing.size, most, near[thing])):
                    kinds.remove(thing)
                    continue
                near[thing] |= self.space.within(Box.at(group[0].center, _FROM_ITS_KIND * self.mm))
                found += group
        return found

    def texture(self, drawings: Sequence[str], sparseness: float) -> list[Placed]:
        """Small drawings, strewn evenly over what is left, clear of the roads' verges."""
        found, size = list[Placed](), _TEXTURE * self.mm + 0.1 * self.roads.width
        space, pitch = self.space, sparseness * (size + _TEXTURE_APART * self.mm)
        spots = space.places_for(space.footprint(_SQUARE, 0.7 * size, VERGE * self.roads.width))
        round_it = round(pitch / space.dot)
        for tile in self.ground.tiles(round(self.ground.width / pitch), round(self.ground.height / pitch), 0):
            if (spot := space.nearest(spots, space.spot(anywhere_in(tile, self.dice)), round_it // 3)) is not None:
                thing = Thing(None, self.dice.choice(drawings))
                found.append(Placed(thing, space.point(spot), size, 0, self.dice.below(VARIANTS)))
                spots ^= spots & space.square(spot, round_it)
        return found


def placed_things(page: ScenePage) -> list[Placed]:
    """All that stands on the ground, each in its place. An answer has only the landmarks."""
    scene, placer, taken = page.scene, _Placer(page), list[object](page.pair or ())
    taken += (scene.token_picture(listed, page.pair or ()) for role in page.roles if (listed := ROLES[role].pictures))
    # Each page goes on from where the last one stopped. Left to chance, the smallest would be on nearly all.
    first = _MOST_LANDMARKS * page.turn % max(len(scene.landmarks), 1)
    landmarks = unlike(scene.landmarks[first:] + scene.landmarks[:first], taken)
    placed = placer.landmarks(landmarks[:_MOST_LANDMARKS]) or placer.landmarks(landmarks[_MOST_LANDMARKS:])
    if page.look.quiet:
        return placed
    for place, things in ((placer.blockers, scene.blockers), (placer.props, scene.props)):
        placed += place(unlike(things, taken + [one.thing.picture or one.thing.drawing for one in placed]))
    sparseness = (1 if page.look.in_color else _SPARSER_IN_BLACK) * (1 + page.calm / 2)
    return placed + (placer.texture(scene.texture, sparseness) if scene.texture else [])
