"""Cuts a picture and its ground into cells, with curves that hide its outline.

Most *cuts* are stretches of the picture's own outline, moved and turned, so no curve on the page is unlike the others.
Where it can, a cut carries on from a line that ends there. The eye then follows that line across the outline or past
its corner, and not round the picture.

A *face* is an area that is still to be cut: its rings of corners, each with the face on its left. The arithmetic is on
whole numbers, or one element at a time, so that every machine makes the same cuts.
"""

from collections import deque
from copy import copy
from math import sqrt
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from bookbuilder.art.artwork import Array
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Point, direction
from bookbuilder.mesh.cells import UNIT, Corner, corner_at
from bookbuilder.puzzles.hiding.framing import Setting
from bookbuilder.puzzles.hiding.parts import DOOR

_LARGEST, _SMALLEST = 1.5 * UNIT * UNIT, 0.52 * UNIT * UNIT  # the area of a cell
_TIGHT_LANE = 1.125 * DOOR  # the least between a cut and a line beside it, so that an ear may have two lanes
_STEEP = 0.66  # the least sine of the angle at which a cut meets a line
_NICK = 0.42 * UNIT  # a cut ends at a junction, or at least so far from it
_TIGHTEST = 0.24 * UNIT  # the radius of a bend in a cut
_WIGGLE = 0.3 / UNIT  # radians that a cut may turn against its main bend, for its length
_SPOKES = 4
_SHARP = 0.75  # the cosine of the least turn that makes a corner in the outline
_MOST_BENT = 0.75  # how far a cut's end may be turned to carry on a line, as a chord of the unit circle

_STRETCHES, _POINTS = 250, 49  # how many are drawn, and their points
_LOBE, _LOBE_LENGTHS = 2.0, (2.5 * UNIT, 7 * UNIT)  # a lobe is more than so many times as long as its chord
_ARCS, _BOW = 0.35, (0.25, 0.8)  # the share that are plain arcs, since a ragged outline has few that fit; their slope
_SMOOTHINGS = (8, 3)  # rounds, for a stretch that may be shrunk, and for a lobe
_LOBES, _WHOLE_LOBE = 0.7, 2.6 * UNIT * UNIT  # how often one is tried in a large white face; a smaller one stays whole
_PROBES = slice(3, -3, 3)  # the points of a cut at which its clearance is measured
_SPACING = 0.2 * UNIT  # of the corners of a face that it is measured to
_DRAWN, _MEASURED, _TRIES = 700, 40, 6  # cuts that are drawn for a face, and of those measured; and how often
# What counts for a cut: each line that it carries on, its length and winding in a large face, and even parts. Then what
# counts against it: each side too short for a door, and its length in a small face.
_CARRIES_ON, _LONG, _WINDING, _EVEN, _NO_DOOR, _STRINGY = 1.0, 0.8, 1.2, 1.0, 1.2, 1.2
_LARGE_FACE = 4 * UNIT * UNIT

Ring = NDArray[np.int64]
Face = list[Ring]


def _length(v: Array) -> Array:
    return np.asarray(np.sqrt(_dot(v, v)) + 1e-9)


def _dot(u: Array, v: Array) -> Array:
    return np.asarray(u[..., 0] * v[..., 0] + u[..., 1] * v[..., 1])


def _cross(u: Array | Ring, v: Array | Ring) -> Array:
    return np.asarray(u[..., 0] * v[..., 1] - u[..., 1] * v[..., 0])


def _unit(v: Array) -> Array:
    return v / _length(v)[..., None]


def _turned(v: Array, by: Array) -> Array:
    """Vectors turned and scaled as the x axis would be to become `by`."""
    x, y, cos, sin = v[..., 0], v[..., 1], by[..., 0], by[..., 1]
    return np.stack([x * cos - y * sin, x * sin + y * cos], axis=-1)


def _rolled(ring: Ring, by: int) -> Ring:
    return np.concatenate([ring[by:], ring[:by]])


def _area(ring: Ring) -> float:
    return int(_cross(ring, _rolled(ring, 1)).sum()) / 2


def _face(area: shapely.Polygon) -> Face:
    rings = shapely.get_rings(shapely.orient_polygons(shapely.remove_repeated_points(area)))
    return [shapely.get_coordinates(ring)[:-1].astype(np.int64) for ring in rings]


class _Stretches(NamedTuple):
    """Stretches of an outline, each laid from (0, 0) to (1, 0). They are in order of their chords."""

    chords: Array  # as they were on the outline
    points: Array
    leaving: Array  # the direction in which each leaves its first point, and its last


def _stretches(outlines: list[Ring], step: float, are_lobes: bool, dice: Dice) -> _Stretches | None:
    """Random stretches: those that double back, as round an ear or a leg, or else those that do not."""
    runs, shares = [], np.arange(_POINTS) / (_POINTS - 1)
    for _ in range(_STRETCHES):
        ring, share = dice.choice(outlines), dice.random()
        length = dice.between(*_LOBE_LENGTHS) if are_lobes else UNIT + share * share * len(ring) * step / 3
        at = dice.random() * len(ring) + length / step * shares
        before, after = (ring[(at.astype(int) + n) % len(ring)] for n in (0, 1))
        run = before + (after - before) * (at % 1)[:, None]
        chord = float(_length(run[-1] - run[0]))
        if not are_lobes and dice.random() < _ARCS:
            runs.append((length, np.stack([shares, shares * (1 - shares) * dice.between(*_BOW)], axis=1)))
        elif chord > _TIGHT_LANE and (length > _LOBE * chord) == are_lobes:
            runs.append((chord, _turned(run - run[0], (run[-1] - run[0]) * (1, -1) / (chord * chord))))
    if not runs:
        return None
    runs.sort(key=lambda run: run[0])
    points = np.array([run * (1, side) for _, run in runs for side in (1, -1)])
    for _ in range(_SMOOTHINGS[are_lobes]):
        points[:, 1:-1] = (points[:, :-2] + 2 * points[:, 1:-1] + points[:, 2:]) / 4
    leaving = _unit(points[:, [1, -2]] - points[:, [0, -1]])
    return _Stretches(np.repeat([chord for chord, _ in runs], 2), points, leaving)


class Cutter:
    """Divides the areas of a setting into cells, one after another."""

    def __init__(self, setting: Setting, dice: Dice) -> None:
        outlines = [_face(part)[0] for part in setting.parts]
        self.dice, self.step = dice, setting.step
        self.stretches, self.lobes = (_stretches(outlines, setting.step, lobes, dice) for lobes in (False, True))
        self.chance = np.array([dice.random() for _ in range(16 * _DRAWN)])
        self.barred = {corner for mouth in setting.mouths for corner in mouth[1:-1]}
        # For each junction, the directions in which a line would carry on from it.
        self.junctions: dict[Corner, list[Point]] = {mouth[end]: [] for mouth in setting.mouths for end in (0, -1)}
        for ring in outlines:
            self._note_corners(ring)
        for area in setting.parts + setting.ground:
            for island in (ring for ring in _face(area)[1:] if -_area(ring) < _LARGEST):
                self._note_spokes(island)

    def copy(self) -> "Cutter":
        """A cutter that goes on from the same lines, and leaves this one as it is."""
        other = copy(self)
        other.junctions = {corner: list(ways) for corner, ways in self.junctions.items()}
        return other

    def divide(self, whole: shapely.Polygon, is_white: bool) -> list[shapely.LineString]:
        """The cuts that divide an area into cells. A white one gets lobes too, like the picture's ears and legs."""
        faces, lines = deque([_face(whole)]), []
        while faces:
            if (area := sum(map(_area, face := faces.popleft()))) <= _LARGEST:
                continue
            takes_lobe = is_white and area > _LARGE_FACE and self.dice.random() < _LOBES
            lobe = self._cut(face, area, self.lobes) if takes_lobe else None
            tries = (self._cut(face, area, self.stretches) for _ in range(min(int(area / _LARGEST), _TRIES)))
            if found := lobe or next(filter(None, tries), None):
                lines.append(shapely.LineString(found[2]))
                faces += (part for part in _parted(face, *found) if not lobe or sum(map(_area, part)) > _WHOLE_LOBE)
        return lines

    def _note_corners(self, ring: Ring) -> None:
        reach = max(round(_SPACING / self.step), 1)
        into, out = (_unit((ring - _rolled(ring, n)).astype(float)) for n in (-reach, reach))
        straightness = -_dot(into, out)
        for n in np.flatnonzero(straightness < _SHARP).tolist():
            if straightness[n] <= straightness.take(range(n - 2 * reach, n + 2 * reach + 1), mode="wrap").min():
                self.junctions.setdefault(corner_at(ring[n]), [tuple(into[n]), tuple(out[n])])

    def _note_spokes(self, island: Ring) -> None:
        """Invites cuts to an island from all round. Left alone, it would stand in one large bare cell."""
        middle, first = (island.sum(axis=0) / len(island)).tolist(), self.dice.below(len(island))
        for corner in map(corner_at, _rolled(island, first)[:: len(island) // _SPOKES + 1].tolist()):
            self.junctions[corner] = [direction(middle, corner)]

    def _drawn(self) -> Array:
        """So many random shares. They are dealt from one stock, since rolling each anew would take most of the time."""
        first = self.dice.below(len(self.chance) - _DRAWN)
        return self.chance[first : first + _DRAWN]

    def _cut(self, face: Face, area: float, stretches: _Stretches | None) -> tuple[int, int, Ring] | None:
        """The best of some random cuts across a face: its ends, counted through all the rings, and its corners."""
        if not stretches:
            return None
        corners = np.concatenate(face)
        at, keys = corners.astype(float), list(zip(*corners.T.tolist()))
        onward = np.concatenate([_rolled(ring, 1) for ring in face])
        tangent = _unit(_unit(onward - at) + _unit(at - np.concatenate([_rolled(ring, -1) for ring in face])))
        inward = tangent[:, ::-1] * (-1, 1)
        junctions = [n for n, key in enumerate(keys) if key in self.junctions]
        gap, carry = np.full(len(at), float(UNIT)), np.zeros_like(at)
        if junctions:
            gap = _length(at[:, None] - at[junctions]).min(axis=1)
        for n in junctions:
            x, y = inward[n].tolist()
            if ways := [way for way in self.junctions[keys[n]] if way[0] * x + way[1] * y > _STEEP / 2]:
                carry[n] = self.dice.choice(ways)
        carries = _dot(carry, carry) > 0
        # A place that carries on a line is drawn as often as a whole cell's length of others.
        weights = np.where(carries, round(UNIT / self.step), gap >= _NICK) * [key not in self.barred for key in keys]
        if not len(places := np.repeat(np.arange(len(at)), weights)):
            return None

        ends = places[(np.stack([self._drawn(), self._drawn()], axis=1) * len(places)).astype(int)]
        stock = len(stretches.chords)
        if stretches is self.lobes:  # it keeps about its own size, and so its ends are near each other on one line
            like = (self._drawn() * stock).astype(int)
            ends[:, 1] = (ends[:, 0] + (stretches.chords[like] / self.step).astype(int) + 1) % len(at)
        chords = at[ends[:, 1]] - at[ends[:, 0]]
        spans = _length(chords)
        is_fit = (spans > 1.15 * DOOR) & (weights[ends[:, 1]] > 0)
        if stretches is self.lobes:
            is_fit &= spans < 1.3 * stretches.chords[like]
        else:
            near = np.searchsorted(stretches.chords, spans) + (self._drawn() - 0.3) * stock / 2
            like = np.abs(np.minimum(near, 2 * (stock - 1) - near)).astype(int)
        own = _turned(stretches.leaving[like], (chords / spans[:, None])[:, None])
        bends = (carry[ends] - own) * carries[ends][..., None]
        is_steep = np.where(carries[ends], _length(bends) < _MOST_BENT, _dot(own, inward[ends]) > _STEEP)
        if not len(kept := np.flatnonzero(is_steep.all(axis=1) & is_fit)[:_MEASURED]):
            return None
        ends, chords, spans, bends = ends[kept], chords[kept], spans[kept], bends[kept]
        cuts = at[ends[:, :1]] + _turned(stretches.points[like[kept]], chords[:, None])
        t = (np.arange(_POINTS) / (_POINTS - 1))[:, None]
        pull = t * (1 - t) * spans[:, None, None]
        cuts += pull * ((1 - t) * bends[:, :1] + t * bends[:, 1:])

        lengths = np.cumsum(_length(cuts[:, 1:] - cuts[:, :-1]), axis=1)[:, -1]
        probes, edge = cuts[:, _PROBES], at[:: max(int(max(_SPACING, sqrt(area) / 30) / self.step), 1)]
        dx, dy = (probes[:, :, None, n] - edge[:, n] for n in (0, 1))
        from_ends = np.minimum(_length(probes - cuts[:, :1]), _length(probes - cuts[:, -1:]))
        wanted = np.minimum(np.maximum(_TIGHT_LANE, lengths / 14)[:, None], _STEEP * from_ends)
        is_clear = ((dx * dx + dy * dy).min(axis=2) >= wanted * wanted).all(axis=1)

        steps = _unit(cuts[:, 2::2] - cuts[:, :-2:2])
        turns = _cross(steps[:, :-1], steps[:, 1:])
        is_clear &= np.abs(turns).max(axis=1) * _TIGHTEST < lengths / steps.shape[1]
        lefts, rights = (np.cumsum(np.maximum(side * turns, 0), axis=1)[:, -1] for side in (1, -1))
        is_clear &= np.minimum(lefts, rights) < _WIGGLE * lengths

        swept = np.concatenate([[0], np.cumsum(_cross(corners, onward))])
        ring_of = np.repeat(np.arange(len(face)), list(map(len, face)))
        whole = np.array([_area(ring) for ring in face])[ring_of[ends[:, 0]]]
        part = (swept[ends[:, 1]] - swept[ends[:, 0]] - np.cumsum(_cross(cuts[:, :-1], cuts[:, 1:]), axis=1)[:, -1]) / 2
        part += whole * (ends[:, 1] < ends[:, 0])
        splits = ring_of[ends[:, 0]] == ring_of[ends[:, 1]]
        smaller = np.where(splits, np.minimum(np.abs(part), np.abs(whole - part)), area / 2)
        merit = _CARRIES_ON * carries[ends].sum(axis=1) + _EVEN * 2 * smaller / area
        merit -= _NO_DOOR * (~carries[ends] & (gap[ends] < 1.15 * DOOR)).sum(axis=1)
        if area > _LARGE_FACE:
            merit += _LONG * np.minimum(lengths / sqrt(area), 1.2) + _WINDING * np.minimum(lengths / spans - 1, 0.6)
        else:
            merit -= _STRINGY * lengths / sqrt(area)
        if not (is_good := is_clear & (smaller >= _SMALLEST)).any():
            return None
        best = int(np.argmax(np.where(is_good, merit, -np.inf)))
        return int(ends[best, 0]), int(ends[best, 1]), self._laid(cuts[best], float(lengths[best]))

    def _laid(self, cut: Array, length: float) -> Ring:
        """A cut in even steps. Its ends become junctions."""
        steps = int(length / self.step) + 2
        at = np.arange(steps + 1) * (_POINTS - 1) / steps
        before = np.minimum(at.astype(int), _POINTS - 2)
        line = np.rint(cut[before] + (cut[before + 1] - cut[before]) * (at - before)[:, None]).astype(np.int64)
        for end, inner in ((0, 1), (-1, -2)):
            way = direction(tuple(cut[inner].tolist()), tuple(cut[end].tolist()))
            self.junctions.setdefault(corner_at(line[end]), []).append(way)
        return np.asarray(line)


def _parted(face: Face, first: int, last: int, cut: Ring) -> list[Face]:
    """The faces that a cut leaves. One from ring to ring makes those one ring, and parts nothing."""
    places = [(number, n) for number, ring in enumerate(face) for n in range(len(ring))]
    (one, i), (other, j) = places[first], places[last]
    ring, rest = _rolled(face[one], i), [ring for number, ring in enumerate(face) if number not in (one, other)]
    if one != other:
        return [[np.concatenate([ring, cut[:-1], _rolled(face[other], j), cut[:0:-1]]), *rest]]
    j = (j - i) % len(ring)
    inner, outer = sorted(
        [np.concatenate([ring[:j], cut[:0:-1]]), np.concatenate([ring[j:], cut[:-1]])],
        key=lambda ring: (_area(ring) < 0, _area(ring)),
    )
    is_in = [bool(shapely.contains_xy(shapely.Polygon(inner), *ring[0])) for ring in rest]
    return [[new, *(ring for ring, own in zip(rest, is_in) if own == (new is inner))] for new in (inner, outer)]
