"""Marks out a scene's land: the two clearings, plots for landmarks, and cells in what is left.

Lengths are millimeters on a Letter page until they are scaled to the mesh's units.
"""

from math import sqrt
from typing import NamedTuple

import shapely

from bookbuilder.art.artwork import largest, opened
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, along, distance, heading
from bookbuilder.mesh.cells import UNIT, Corner
from bookbuilder.mesh.fitting.site import enlarged
from bookbuilder.mesh.land import CLEARING, LANDS, SPOUT, Land, bulge
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.packing import packed
from bookbuilder.mesh.winding.cells import scene_cells

_MARGIN = 3.5  # from a clearing to the frame
_LANDMARK = 20  # the radius of its plot
_WIDEST_LANE = 14  # round a plot; a wider road pushes the plot aside
_GIVES_WAY = 0.22  # how far a goal in the middle of a low land moves away, against its distance from the start
_APART = 0.72  # of the greatest distance that the clearings could have
_LEVEL_ENOUGH = 0.55  # a cosine: a road must leave sideways, for the hero to look along it
_TRIES, _SPOTS = 40, 8  # for a mouth; and for a plot, which takes the best


class Plot(NamedTuple):
    center: Point
    radius: float


class LandPlan(NamedTuple):
    """In the mesh's units."""

    mesh: Mesh
    openings: tuple[int, int]  # the sides that lead to the clearings
    plots: tuple[Plot, ...]


def _places(room: Box, ends: str, dice: Dice) -> tuple[Point, Point]:
    """For the clearings. A reader looks for the start at the top or on the left."""
    (left, bottom, right, top), (x, y) = room, room.center
    if ends == "corners":
        return (left, top), (right, bottom)
    corners = [(left, top), (right, top), (left, bottom), (right, bottom)]
    if ends == "center":
        start = dice.choice(corners)  # a low land has no room for a road between them, unless the goal gives way
        return start, (x + (x - start[0]) * _GIVES_WAY * (room.height < 4 * CLEARING), y)
    sides = [(x, top), (x, bottom), (left, y), (right, y)] if room.height > 4 * CLEARING else []
    start = dice.choice([corners[0], *corners[:3], *sides[::2]])
    least = _APART * distance(room[:2], room[2:])
    return start, dice.choice([place for place in corners + sides if distance(start, place) > least])


def _mouth(place: Point, other: Point, box: Box, road: float, dice: Dice) -> Point | None:
    inner = box.inset(_MARGIN + 0.8 * road + 4)
    for _ in range(_TRIES):
        way = heading(dice.random())
        ahead = along(place, way, (reach := CLEARING * bulge(way) + SPOUT) + road)
        is_free = inner.overlaps(Box.at(ahead, 0)) and distance(ahead, other) > CLEARING + SPOUT + road
        if abs(way[0]) > _LEVEL_ENOUGH and is_free:
            return along(place, way, reach)
    return None


def _plots(box: Box, taken: list[Plot], radii: list[float], lane: float, dice: Dice) -> list[Plot]:
    """Spread out, each against the frame or with room for a road all round."""
    plots: list[Plot] = []
    for radius in radii:
        room, spots = box.inset(radius + _MARGIN / 2), []
        for _ in range(_SPOTS):
            x, y = room.left + dice.random() * room.width, room.bottom + dice.random() * room.height
            x = room.left if x < room.left + lane else room.right if x > room.right - lane else x
            y = room.bottom if y < room.bottom + lane else room.top if y > room.top - lane else y
            spots.append((min(distance((x, y), at) - size for at, size in taken + plots) - radius, (x, y)))
        if (best := max(spots))[0] > lane:
            plots.append(Plot(best[1], radius))
    return plots


def _whole(p: Point, scale: float) -> Corner:
    return round(p[0] * scale), round(p[1] * scale)


def land_plan(
    proportions: str, ends: str, cells: float, road: float, props: list[float], dice: Dice
) -> LandPlan | None:
    """With about so many cells, a `road` so wide, and plots of these radii for `props`."""
    box = Box(0, 0, *LANDS[proportions])
    start, finish = _places(box.inset(CLEARING + _MARGIN), ends, dice)
    first, last = _mouth(start, finish, box, road, dice), _mouth(finish, start, box, road, dice)
    if not (first and last):
        return None
    taken = [Plot(start, CLEARING + 1), Plot(finish, CLEARING + 1), Plot(first, road), Plot(last, road)]
    landmarks = [_LANDMARK - 1.5 * n for n in range(1 + (box.height > 150) + dice.below(2))]
    plots = _plots(box, taken, landmarks + props, min(1.6 * road, _WIDEST_LANE), dice)
    # A road runs through the middle of its cells, so they reach past it into what it must keep out of.
    holes = [shapely.Point(at).buffer(radius - 0.4 * road, 4) for at, radius in plots]
    holes += [shapely.Point(at).buffer(CLEARING + 3 - 0.2 * road, 6) for at in (start, finish)]
    area = shapely.box(*box.inset(_MARGIN - 0.25 * road)).difference(shapely.union_all(holes))
    area = largest(opened(area, 0.55 * road))
    scale = UNIT * sqrt(cells / area.area)
    land = Land(*_whole(box[2:], scale), _whole(start, scale), _whole(finish, scale), round(CLEARING * scale))
    mouths = [_whole(first, scale), _whole(last, scale)]
    if not (layout := scene_cells(largest(enlarged(area, scale)), land, mouths, dice)):
        return None
    # Only a side with a doorway can be opened, which a `least_door` of any size says.
    mesh = Mesh("organic", packed(layout), round(road * scale), least_door=1, land=land)
    way_in, way_out = (next(side for side in mesh.rim if mesh.middle(side) == mouth) for mouth in mouths)
    return LandPlan(mesh, (way_in, way_out), tuple(Plot(_whole(at, scale), round(size * scale)) for at, size in plots))
