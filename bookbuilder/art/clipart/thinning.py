"""What a picture can do without: paint that does not show, and lines that a small one has no room for."""

from collections.abc import Sequence
from math import dist

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import Color, Layer, polygons
from bookbuilder.art.clipart.clip import LEAST_SIZES, SPAN
from bookbuilder.art.color.tones import tone

_SPECK = 30  # an area
_SLIVER = 1.2  # a mean width
_UNSEEN = 3  # a distance between two tones
_APART = 1.25  # points between the middles of two thin lines, for paper to show
_LEAST_LINE, _LEAST_LOOP = 1.6, 0.7  # points: a length, and a mean width
_CROWDED, _ALL_ALONG = 0.5, 0.75  # shares of a line
_LONG, _DOUBLED = 120, 12  # a length and a distance, in a clip's units
_TYPICAL = 0.7  # the size that a set of lines is judged at, against that where the next joins
_SAMPLES = np.linspace(0.08, 0.92, 9)


def _shows(area: BaseGeometry) -> bool:
    return area.area > _SPECK and 2 * area.area > _SLIVER * area.length


def _pieces(layers: Sequence[Layer]) -> list[tuple[Polygon, Color]]:
    """Those that change what lies below, and are not all painted over."""
    pieces = [(piece, color) for area, color in layers for piece in polygons(area) if _shows(piece)]
    tree, kept = shapely.STRtree([piece for piece, _ in pieces]), dict[int, tuple[Polygon, Color]]()
    for number, (piece, color) in enumerate(pieces):
        met = sorted(tree.query(piece, "intersects").tolist())
        if not _shows(piece - shapely.union_all([Polygon(), *(pieces[n][0] for n in met if n > number)])):
            continue
        unchanged: BaseGeometry = piece
        for below, its_color in (kept[n] for n in reversed(met) if n in kept):
            if dist(tone(color), tone(its_color)) < _UNSEEN:
                unchanged -= below
            elif (unchanged & below).area > _SPECK:
                break
        if _shows(unchanged):
            kept[number] = piece, color
    return list(kept.values())


def visible(layers: Sequence[Layer]) -> list[tuple[list[Polygon], Color]]:
    """Pieces of one color share a layer, where nothing lies between them."""
    merged: list[tuple[list[Polygon], Color]] = []
    for piece, color in _pieces(layers):
        shapely.prepare(piece)
        for others, their_color in reversed(merged):
            if their_color == color:
                others.append(piece)
                break
            if shapely.intersects(piece, others).any():
                merged.append(([piece], color))
                break
        else:
            merged.append(([piece], color))
    return merged


def _is_legible(line: LineString, point: float) -> bool:
    """A loop must leave paper inside it."""
    if not line.is_closed:
        return line.length > _LEAST_LINE * point
    return 2 * Polygon(line.coords).area > _LEAST_LOOP * point * line.length


def _crowding(line: LineString, drawn: Sequence[BaseGeometry], apart: float) -> float:
    """The share of it that runs beside something."""
    dots = shapely.line_interpolate_point(line, _SAMPLES, normalized=True)
    return float(shapely.dwithin(np.array(drawn)[:, None], dots, apart).any(axis=0).mean())


def _has_room(line: LineString, drawn: Sequence[BaseGeometry], next_size: float | None) -> bool:
    """In a picture that is smaller than `next_size`, or in the largest."""
    if not next_size:  # at any size, a long line that only doubles another would make a smear
        return line.length < _LONG or _crowding(line, drawn, _DOUBLED) < _ALL_ALONG
    point = SPAN / (_TYPICAL * next_size)
    return _is_legible(line, point) and _crowding(line, drawn, _APART * point) < _CROWDED


def by_size(lines: Sequence[LineString], always: Sequence[BaseGeometry]) -> list[list[LineString]]:
    """Those that join the picture at each of LEAST_SIZES. The longest have the first claim to room."""
    drawn, waiting = list(always), sorted(lines, key=lambda line: -line.length)
    found = []
    for next_size in (*LEAST_SIZES[1:], None):
        joined, later = [], []
        for line in waiting:
            if _has_room(line, drawn, next_size):
                joined.append(line)
                drawn.append(line)
            else:
                later.append(line)
        found.append(joined)
        waiting = later
    return found
