"""Finds each thing of a scene its place between the ways. Lengths are the mesh's units, or `mm` of a Letter page."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import product
from operator import or_
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, along, heading
from bookbuilder.catalog.scenes import Thing
from bookbuilder.paint.pictures import SMALLEST_PICTURE, VARIANTS, Placed, outline
from bookbuilder.views.scenic.free_ground import Dots, FreeGround
from bookbuilder.views.scenic.land import anywhere_in
from bookbuilder.views.scenic.page import VERGE, ScenePage
from bookbuilder.views.scenic.ways import Ray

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


class Taken(NamedTuple):
    """Where no scenery may stand, beside the ways themselves."""

    areas: Sequence[Sequence[Point]] = ()  # polygons
    verge: float = 0  # more ground on either side of each way


class Placer:
    def __init__(self, page: ScenePage, taken: Taken) -> None:
        self.ways = ways = page.ways
        self.ground = ground = page.ground
        self.dice, self.mm, self.calm = Dice(ways.seed), ways.land.millimeter, page.calm
        self.smallest = SMALLEST_PICTURE / page.at.scale
        self.edge = ways.edge if page.look.quiet else max(ways.edge, page.pen.weight / page.at.scale)  # of a road
        self.edge += taken.verge
        groups = _GROUPS_BESIDE_TOKENS if page.roles else _GROUPS
        self.groups = max(round(groups * (1 - page.calm) ** 2), 1)
        self.apart = (_APART[0] + _CALM_APART * page.calm) * self.mm + _APART[1] * ways.width
        self.space = FreeGround(ground.inset(_FROM_FRAME * self.mm), _DOT * self.mm)
        self.space.take_lines(ways.runs, ways.width + 2 * self.edge, ways.rims)
        self.space.take_lines(ways.rims, 2 * self.edge, ())
        self.space.take_lines((), 0, taken.areas)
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
        size = share * self.ways.land.blocker(self.ways.width)
        return self.space.within(Box.at(along(*tip, (self.ways.width + size) / 2 + self.edge), size))

    def _blocker(self, tip: Ray, things: Sequence[Thing]) -> Placed | None:
        """The first of the things that fits at a dead end, as close to the road as it can stand."""
        space, facing, usual = self.space, -1 if tip.way[0] > 0 else 1, self.ways.land.blocker(self.ways.width)
        ways = [complex(*tip.way) * complex(*heading(turns)) for turns in _ASKEW]
        for share, thing in product(_SHRINKING, things):
            size = usual * share * thing.size
            if thing.picture and size < self.smallest:
                continue
            shape, corners = space.footprint(outline(thing, facing), size), outline(thing, facing)
            for way in ways:
                behind = -min(x * way.real + y * way.imag for x, y in corners) * size
                reach = self.ways.width / 2 + self.edge + behind
                reaches = (reach + further * space.dot for further in range(-2 - int(size / 4 / space.dot), 3))
                spots = [space.spot(along(tip.point, (way.real, way.imag), each)) for each in reaches]
                if (spot := space.first_fit(shape, spots)) is not None:
                    return self._put(thing, spot, size, facing)
        return None

    def blockers(self, things: Sequence[Thing]) -> list[Placed]:
        """One of the things at each dead end. Where none of them fits, a small rock does."""
        kinds, found, space = self.dice.shuffled(things)[:_MOST_BLOCKER_KINDS], [], self.space
        saved = []  # for each, from those that are placed before it
        for tip in self.ways.tips:
            saved.append(space.free & self._before(tip, _SAVED))
            space.free ^= saved[-1]
        for tip, own in zip(self.ways.tips, saved):
            space.free |= own
            kinds = kinds[1:] + kinds[:1]
            found.append(self._blocker(tip, kinds) or self._blocker(tip, _ROCKS))
        return [one for one in found if one]

    def landmarks(self, things: Iterable[Thing]) -> list[Placed]:
        """Some of the things, each amid the widest ground that is left on the land, clear of the dead ends."""
        found, land = list[Placed](), self.ways.land.box
        room = self._inside(land) & ~reduce(or_, (self._before(tip, 0.95) for tip in self.ways.tips), 0)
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
        unit, found = _PROP * self.mm + _PROP_BY_ROAD * self.ways.width, list[Placed]()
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
        found, size = list[Placed](), _TEXTURE * self.mm + 0.1 * self.ways.width
        space, pitch = self.space, sparseness * (size + _TEXTURE_APART * self.mm)
        spots = space.places_for(space.footprint(_SQUARE, 0.7 * size, VERGE * self.ways.width))
        round_it = round(pitch / space.dot)
        for tile in self.ground.tiles(round(self.ground.width / pitch), round(self.ground.height / pitch), 0):
            if (spot := space.nearest(spots, space.spot(anywhere_in(tile, self.dice)), round_it // 3)) is not None:
                thing = Thing(None, self.dice.choice(drawings))
                found.append(Placed(thing, space.point(spot), size, 0, self.dice.below(VARIANTS)))
                spots ^= spots & space.square(spot, round_it)
        return found


def landmarks_in_turn(page: ScenePage, on_a_page: int) -> list[Thing]:
    """The scene's landmarks, from where the last page stopped. Left to chance, the smallest would be on nearly all."""
    every = page.scene.landmarks
    first = on_a_page * page.turn % max(len(every), 1)
    return page.unlike(every[first:] + every[:first])


def ground_texture(page: ScenePage, placer: Placer) -> list[Placed]:
    """The scene's tufts or pebbles, on all the ground that a placer has left."""
    sparseness = (1 if page.look.in_color else _SPARSER_IN_BLACK) * (1 + page.calm / 2)
    return placer.texture(page.scene.texture, sparseness) if page.scene.texture else []


def placed_things(page: ScenePage, taken: Taken = Taken(), blocks_dead_ends: bool = True) -> list[Placed]:  # noqa: B008
    """All that stands on the ground, each in its place. An answer has only the landmarks."""
    placer, landmarks = Placer(page, taken), landmarks_in_turn(page, _MOST_LANDMARKS)
    placed = placer.landmarks(landmarks[:_MOST_LANDMARKS]) or placer.landmarks(landmarks[_MOST_LANDMARKS:])
    if page.look.quiet:
        return placed
    if blocks_dead_ends:
        placed += placer.blockers(page.unlike(page.scene.blockers, placed))
    placed += placer.props(page.unlike(page.scene.props, placed))
    return placed + ground_texture(page, placer)
