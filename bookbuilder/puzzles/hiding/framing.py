"""Sets a silhouette in a frame, at the scale of a maze's cells.

The frame dips in to touch the picture at two *mouths*, so that the route starts and ends in the picture, and no tail is
shaded with it. A white patch that is too small for a cell, such as an eye, is an *island*: a closed wall with no door.
"""

from collections.abc import Iterator
from itertools import product
from math import sqrt
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import areas, closed, filled, largest, opened, polygons
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, along, between, clamped, direction, distance, heading
from bookbuilder.base.lines import evenly, length_of
from bookbuilder.mesh.cells import UNIT, Corner, corner_at
from bookbuilder.mesh.fitting import one_piece
from bookbuilder.mesh.sites import enlarged
from bookbuilder.puzzles.ends import facings
from bookbuilder.puzzles.hiding.silhouettes import Silhouette

DOOR = 560  # the narrowest way
LANE = 700  # the least between two lines that a way is meant to pass between
MARGIN = 0.85 * UNIT  # the least between the picture and the frame

_TILT = (0.012, 0.026)  # turns; level and upright edges would stand out among the cuts
_LIMB, _SMALLEST_LIMB = 0.56 * UNIT, 0.16 * UNIT * UNIT  # a thinner limb is widened, unless it is a mere tip
_CRACK, _TIP = 0.12 * UNIT, 0.14 * UNIT  # radii: narrower gaps are closed, and sharper corners rounded
_SMOOTH = 0.11 * UNIT  # about how far along an outline its bumps are spread
_EYE, _RIM = 0.21 * UNIT, 0.27 * UNIT  # the least radius of a feature, and what stays shaded round it
_LARGEST_EYE, _ROOM_FOR_FEATURE = 0.4 * UNIT * UNIT, 2.5 * UNIT * UNIT  # and the most that a feature may cut off
_NARROW_HOLE, _CONVEX = 0.9 * UNIT, 0.75  # such a hole is a feature; one that fills so much of its hull is that
_PANES, _CELLS_FOR_FEATURE = 0.025, 7  # features within this share of the picture's size become one
_SMALLEST_PART, _LARGEST_ISLAND = 4 * UNIT * UNIT, 0.9 * UNIT * UNIT
_FIGURE, _DOT = 0.75, 0.2  # where no part is that share of the whole, one under this share of the largest is a dot
_CELLS_FOR_DECOY, _DECOY_TRIES = 16, 8  # outside the picture, for each island that is no part of it
_LONGEST_TIE = 2 * UNIT
_CORNER = 0.9 * UNIT  # the radius of the frame's corners
_STEPS, _LONGEST_STEP = 150, 0.2 * UNIT  # of an outline: so many to the frame's longer side

_MOUTH, _FLARE, _FLARE_STEPS = 0.8 * UNIT, 0.75 * UNIT, 12  # its width at the picture, and how much each side widens
_SQUARELY = 0.74  # the least cosine between a mouth and the side of the frame that it opens to
# What counts against a mouth, as cells of depth: its slant, its bend, a thin limb, the page's other way, and chance.
_SLANTED, _BENT, _ON_LIMB, _TURNED, _WHIM = 4, 0.8, 3, 1.5, 0.7


class Setting(NamedTuple):
    """All corners are whole, and where two areas meet they have the same ones."""

    parts: list[Polygon]  # of the picture, in the order that the route takes them
    ground: list[Polygon]  # the white areas that hold cells
    mouths: list[list[Corner]]  # the stretches of the outline where the route starts and finishes
    step: float  # between two corners, at most


def posed(silhouette: Silhouette, dice: Dice) -> Silhouette:
    """The silhouette a little tilted, and one cell in area."""
    bounds, scale = Box(*silhouette.shaded.bounds), UNIT / sqrt(round(silhouette.shaded.area))
    tilt = dice.between(*_TILT) * dice.choice((-1, 1)) * min(bounds.height / bounds.width, 1)
    cos, sin = (scale * value for value in heading(tilt))
    return Silhouette(*(affinity.affine_transform(area, (cos, -sin, sin, cos, 0, 0)) for area in silhouette))


def _bold(silhouette: Silhouette, cells: float) -> BaseGeometry:
    """A posed silhouette enlarged to so many cells, with nothing too fine for a crayon, and its features cut out."""
    shaded, features = (enlarged(area, sqrt(cells)) for area in silhouette)
    holes = [hole for hole in polygons(filled(shaded).difference(shaded)) if not hole.buffer(-_NARROW_HOLE / 2)]
    shaded = shapely.union_all([shaded, *holes]).simplify(UNIT / 200)
    features = shapely.union_all([features, *(hole for hole in holes if hole.area > _SMALLEST_LIMB)])
    thin = polygons(opened(shaded.difference(opened(shaded, _LIMB / 2)), UNIT / 50))
    limbs = (part.buffer(max(_LIMB / 2 - part.area / part.length, 0)) for part in thin if part.area > _SMALLEST_LIMB)
    whole = opened(closed(shapely.union_all([shaded, *limbs]), _CRACK), _TIP)
    parts = [one_piece(part, Polygon(), DOOR) for part in polygons(whole)]
    return _with_features(closed(shapely.union_all(parts), _CRACK), features)


def _with_features(picture: BaseGeometry, features: BaseGeometry) -> BaseGeometry:
    """A picture with its features cut out, the largest first, as far as they leave the route its room.

    A large one is cut back from the edge. A small one, which is mostly an eye, is enlarged.
    """

    def room(area: BaseGeometry) -> float:
        return max((part.buffer(LANE / 2).area for part in polygons(area.buffer(-LANE / 2))), default=0)

    found = sorted(polygons(closed(features, _PANES * sqrt(picture.area))), key=lambda part: -round(part.area))
    for feature in found[: 1 + int(picture.area / UNIT / UNIT / _CELLS_FOR_FEATURE)]:
        if feature.area > _LARGEST_EYE:
            whole = feature.convex_hull if feature.area > _CONVEX * feature.convex_hull.area else feature
            spot = opened(whole.intersection(picture.buffer(-LANE)), _EYE)
        elif inner := picture.buffer(-_EYE - _RIM * (1 if feature is found[0] else 2)):
            way = shapely.shortest_line(inner, feature.centroid)
            spot = shapely.Point(way.coords[0]).buffer(_EYE) if way.length < _EYE / 2 else Polygon()
        else:
            break
        if spot and room(picture.difference(spot)) > room(picture) - spot.area - _ROOM_FOR_FEATURE:
            picture = picture.difference(spot)
    return picture


def _in_reading_order(picture: BaseGeometry) -> list[Polygon]:
    """The parts line by line from the top, to and fro. A dot or an accent is tied to its letter.

    A part inside another could not be left again, and is dropped.
    """
    main = largest(picture).area
    least = _SMALLEST_PART if main > _FIGURE * picture.area else max(_SMALLEST_PART, _DOT * main)
    left = [part for part in polygons(picture) if part.area >= min(least, main)]
    for dot in (part for part in polygons(picture) if part not in left and part.area > _SMALLEST_LIMB):
        host = min(range(len(left)), key=lambda n: round(left[n].distance(dot)))
        tie = shapely.shortest_line(left[host], dot)
        if tie.length < _LONGEST_TIE:
            left[host] = largest(shapely.union_all([left[host], dot, tie.buffer(_TIP)]))
    left = polygons(shapely.union_all(left))
    left = [part for part in left if not any(other is not part and filled(other).contains(part) for other in left)]
    ordered, lines = list[Polygon](), 0
    while left:
        top = Box(*max(left, key=lambda part: round(part.bounds[3])).bounds)
        line = [part for part in left if part.bounds[3] > top.bottom + top.height / 3]
        ordered += sorted(line, key=lambda part: round(part.centroid.x), reverse=lines % 2 == 1)
        left, lines = [part for part in left if part not in line], lines + 1
    return ordered


def _in_steps(area: Polygon, step: float) -> Polygon:
    """An area with whole corners at even steps. Its outer edge is smoothed, since a bump would print as a nick."""
    rings = [shapely.get_coordinates(ring).tolist() for ring in shapely.get_rings(shapely.orient_polygons(area))]
    outer, *holes = (np.array(evenly(ring, max(int(length_of(ring) / step) + 1, 16))[:-1]) for ring in rings)
    for _ in range(int(2 * _SMOOTH * _SMOOTH / (step * step)) + 1):
        outer = (np.roll(outer, 1, axis=0) + 2 * outer + np.roll(outer, -1, axis=0)) / 4
    return Polygon(outer.round(), [hole.round() for hole in holes])


class _Mouth(NamedTuple):
    cost: float
    stretch: list[Corner]
    funnel: Polygon  # what it takes out of the frame


def _funnel(a: Point, b: Point, facing: Point, frame: Box) -> list[Point]:
    """The corners of a bay that widens from two points of the outline to the frame, and runs out beyond it."""
    walls = []
    for post, aside in ((a, (facing[1], -facing[0])), (b, (-facing[1], facing[0]))):
        depth = _depth(post, facing, frame)
        turns = (heading(n / _FLARE_STEPS / 4) for n in range(_FLARE_STEPS + 1))
        wall = [along(along(post, facing, depth * sin), aside, _FLARE * (1 - cos)) for cos, sin in turns]
        walls.append([*wall, along(wall[-1], facing, UNIT)])
    return [*map(corner_at, walls[0] + walls[1][::-1])]


def _depth(p: Point, facing: Point, frame: Box) -> float:
    return max((x - p[0]) * facing[0] + (y - p[1]) * facing[1] for x, y in frame.corners)


def _stretches(part: Polygon) -> Iterator[list[Corner]]:
    """The stretches of an outline whose ends are a mouth's width apart."""
    ring = [corner_at((x, y)) for x, y in part.exterior.coords[:-1]]
    twice = ring * 2
    for first in range(0, len(ring), 2):
        last = next((n for n in range(first, first + len(ring)) if distance(ring[first], twice[n]) >= _MOUTH), first)
        if last > first:
            yield twice[first : last + 1]


def _mouth(part: Polygon, picture: BaseGeometry, facing: Point, frame: Box, dice: Dice) -> _Mouth | None:
    """The best place for a mouth in one part, toward one side of the frame."""
    body = largest(part.buffer(-LANE / 2) or part).buffer(LANE / 2)
    found = []
    for stretch in _stretches(part):
        (dx, dy), middle = direction(stretch[0], stretch[-1]), between(stretch[0], stretch[-1], 0.5)
        if (cosine := dy * facing[0] - dx * facing[1]) > _SQUARELY:
            cost = _depth(middle, facing, frame) + _BENT * (length_of(stretch) - _MOUTH)
            cost += _ON_LIMB * body.distance(shapely.Point(middle))
            found.append((round(cost / UNIT + _SLANTED * (1 - cosine) + _WHIM * dice.random(), 3), stretch))
    for cost, stretch in sorted(found):
        funnel = Polygon(_funnel(stretch[0], stretch[-1], facing, frame))
        near = LineString(stretch).convex_hull.buffer(DOOR / 2)
        if funnel.is_valid and not funnel.dwithin(picture.difference(near), DOOR / 4):
            return _Mouth(cost, stretch, funnel)
    return None


def _mouths(parts: list[Polygon], frame: Box, sideways: bool, dice: Dice) -> list[_Mouth]:
    """A mouth in the first part and one in the last. They face opposite ways, if there is but one part."""
    picture, usual = areas(shapely.union_all(parts)), facings(sideways)
    ways = [usual, facings(not sideways)]
    if len(parts) > 1:
        ways = list(product([way[0] for way in ways], [*usual, *ways[1]]))
    pairs = []
    for way in ways:
        start, finish = (_mouth(part, picture, facing, frame, dice) for part, facing in zip((parts[0], parts[-1]), way))
        if start and finish and not start.funnel.dwithin(finish.funnel, UNIT):
            turned = sum(facing != wanted for facing, wanted in zip(way, usual))
            pairs.append((start.cost + finish.cost + _TURNED * turned, [start, finish]))
    return min(pairs, key=lambda pair: pair[0], default=(0, []))[1]


def _decoys(islands: list[Polygon], outside: BaseGeometry, dice: Dice) -> Iterator[Polygon]:
    """Copies of the picture's islands, turned and strewn round it, so that an eye is one of many."""
    bounds, wanted = Box(*outside.bounds), int(outside.area / UNIT / UNIT / _CELLS_FOR_DECOY)
    edge, placed = outside.boundary, list[Polygon]()
    for _ in range(min(wanted, 4 * len(islands) + 2) if islands else 0):
        island, (cos, sin) = dice.choice(islands), heading(dice.random())
        x, y = corner_at(Box(*island.bounds).center)
        turned = affinity.affine_transform(affinity.translate(island, -x, -y), (cos, -sin, sin, cos, 0, 0))
        for _ in range(_DECOY_TRIES):
            at = dice.between(bounds.left, bounds.right), dice.between(bounds.bottom, bounds.top)
            copy = shapely.transform(affinity.translate(turned, *at), np.rint)
            is_clear = not copy.dwithin(edge, LANE) and not any(copy.dwithin(one, 1.5 * UNIT) for one in placed)
            if is_clear and outside.contains(copy):
                placed.append(copy)
                yield copy
                break


def setting_of(silhouette: Silhouette, cells: float, extent: Point, sideways: bool, dice: Dice) -> Setting | None:
    """A posed silhouette of so many cells, in a frame of that width and height. None if it has no place for a mouth."""
    step = min(max(extent) / _STEPS, _LONGEST_STEP)
    parts = [_in_steps(part, step) for part in _in_reading_order(_bold(silhouette, cells))]
    picture = shapely.MultiPolygon(parts)
    bounds = Box(*picture.bounds)
    width, height = (max(side, taken + 2 * MARGIN) for side, taken in zip(extent, (bounds.width, bounds.height)))
    shift = (clamped(spare / 2 - MARGIN, 0, UNIT / 2) for spare in (width - bounds.width, height - bounds.height))
    x, y = (middle + dice.between(-most, most) for middle, most in zip(bounds.center, shift))
    frame = Box(*map(round, Box.at((x, y), width, height)))
    if not picture.is_valid or not (mouths := _mouths(parts, frame, sideways, dice)):
        return None
    white = opened(shapely.box(*frame), _CORNER)
    for taken in (*(mouth.funnel for mouth in mouths), picture):
        white = white.difference(taken, grid_size=1)
    patches = polygons(shapely.set_precision(white, 0))
    ground = [part for part in patches if part.area > _LARGEST_ISLAND]
    islands = [part for part in patches if part not in ground and filled(picture).contains(part.centroid)]
    decoys = shapely.MultiPolygon(list(_decoys(islands, shapely.MultiPolygon(ground), dice)))
    stepped = shapely.segmentize(shapely.MultiPolygon(ground).difference(decoys), step + 3)
    ground = polygons(shapely.transform(stepped, np.rint))
    return Setting(parts, ground, [mouth.stretch for mouth in mouths], step)
