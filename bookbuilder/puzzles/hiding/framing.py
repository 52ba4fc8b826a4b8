"""Sets a silhouette in a frame, at the scale of a maze's cells.

Two *bays* in the frame reach in to the picture, and each ends at a *mouth*. So the route starts and ends in the
picture, and no tail is shaded with it. A white patch that is too small for a cell, such as an eye, is an *island*: a
closed wall with no door.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import areas, filled, largest, opened, polygons
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, along, between, clamped, direction, distance, heading
from bookbuilder.base.lines import length_of
from bookbuilder.mesh.cells import UNIT, Corner, corner_at
from bookbuilder.puzzles.ends import facings
from bookbuilder.puzzles.hiding.parts import DOOR, LANE, parts_of_picture
from bookbuilder.puzzles.hiding.silhouettes import Silhouette

MARGIN = 0.85 * UNIT  # the least between the picture and the frame

_LARGEST_ISLAND = 0.6 * UNIT * UNIT
_CELLS_FOR_DECOY, _DECOY_TRIES = 16, 8  # outside the picture, for each island that is no part of it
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


class _Mouth(NamedTuple):
    cost: float
    stretch: list[Corner]
    bay: Polygon  # what it takes out of the frame


def _bay(a: Point, b: Point, facing: Point, frame: Box) -> list[Point]:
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
        bay = Polygon(_bay(stretch[0], stretch[-1], facing, frame))
        near = LineString(stretch).convex_hull.buffer(DOOR / 2)
        if bay.is_valid and not bay.dwithin(picture.difference(near), DOOR / 4):
            return _Mouth(cost, stretch, bay)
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
        if start and finish and not start.bay.dwithin(finish.bay, UNIT):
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
    parts = parts_of_picture(silhouette, cells, step)
    picture = shapely.MultiPolygon(parts)
    bounds = Box(*picture.bounds)
    width, height = (max(side, taken + 2 * MARGIN) for side, taken in zip(extent, (bounds.width, bounds.height)))
    shift = (clamped(spare / 2 - MARGIN, 0, UNIT / 2) for spare in (width - bounds.width, height - bounds.height))
    x, y = (middle + dice.between(-most, most) for middle, most in zip(bounds.center, shift))
    frame = Box(*map(round, Box.at((x, y), width, height)))
    if not picture.is_valid or not (mouths := _mouths(parts, frame, sideways, dice)):
        return None
    white = opened(shapely.box(*frame), _CORNER)
    for taken in (*(mouth.bay for mouth in mouths), picture):
        white = white.difference(taken, grid_size=1)
    patches = polygons(shapely.set_precision(white, 0))
    ground = [part for part in patches if part.area > _LARGEST_ISLAND]
    islands = [part for part in patches if part not in ground and filled(picture).contains(part.centroid)]
    decoys = shapely.MultiPolygon(list(_decoys(islands, shapely.MultiPolygon(ground), dice)))
    stepped = shapely.segmentize(shapely.MultiPolygon(ground).difference(decoys), step + 3)
    ground = polygons(shapely.transform(stepped, np.rint))
    return Setting(parts, ground, [mouth.stretch for mouth in mouths], step)
