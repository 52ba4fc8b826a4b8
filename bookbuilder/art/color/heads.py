"""What stays a drawing in an emoji that kept.toml does not describe.

A face cut out of a maze looks like a mask. So the whole head is kept if there is a neck to cut at. In a figure
that is all face, eyes and mouth stand apart, as on a carved pumpkin. A person's face is kept whole, with the maze in
the hair, hat and shoulders round it. Where none of these can be done, nothing is kept.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import sqrt

import numpy as np
import shapely
from shapely import LineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import closed, filled, largest, polygons
from bookbuilder.art.color.body import curve, fattest
from bookbuilder.art.color.lineart import eyes_among
from bookbuilder.art.color.parts import Part, is_eye

LEAST_BODY, LEAST_ROUND_FACE = 0.55, 0.3  # as shares of the silhouette
WIDEST_NECK = 1.35  # as a share of the side of a square as large as the head
FACE = 110  # how far from an eye the rest of its face may begin
CHIN = 25  # the least room between a face and a cut
LEAST_FACE, LARGEST_MOUTH = 0.55, 0.2  # as shares of a figure that is all face
SMALLEST_ISLAND = 500  # an area
LARGEST_EYE = 7  # with its white, in pupils
_SAMPLES = 120  # round the outline
_BOW, _OVERHANG = 0.1, 0.06  # as shares of a neck


def _neck(figure: Polygon, face: BaseGeometry) -> LineString | None:
    """The cut that is shortest for the size of the head that it parts from the body."""
    inside = figure.buffer(3)
    shapely.prepare(inside)
    for chord, head in _narrows(figure, 2 * face.area):
        if head.contains(face.centroid) and chord.distance(face) > CHIN and inside.contains(chord):
            return _collar(chord, face)
    return None


def _narrows(figure: Polygon, least_head: float) -> Iterator[tuple[LineString, Polygon]]:
    """Chords that could be a neck, the narrowest first; each with the smaller of the parts that it cuts off."""
    dots = shapely.line_interpolate_point(figure.exterior, np.arange(_SAMPLES) / _SAMPLES, normalized=True)
    points = shapely.get_coordinates(dots)
    x, y = points.T
    first, last = np.triu_indices(_SAMPLES, 3)
    # The shoelace formula, as a running sum, gives the area between each chord and the outline from first to last.
    swept = np.concatenate([[0], np.cumsum(x[:-1] * y[1:] - x[1:] * y[:-1])])
    cut_off = np.abs(swept[last] - swept[first] + x[last] * y[first] - x[first] * y[last]) / 2
    whole = Polygon(points).area
    heads = np.minimum(cut_off, np.abs(whole - cut_off)) + 1
    widths = np.hypot(x[last] - x[first], y[last] - y[first]) / np.sqrt(heads)
    fit = np.flatnonzero((widths < WIDEST_NECK) & (heads < (1 - LEAST_BODY) * whole) & (heads > least_head))
    for n in fit[np.argsort(widths[fit], kind="stable")]:
        start, end = first[n], last[n]
        head = np.vstack([points[end:], points[: start + 1]]) if cut_off[n] > whole / 2 else points[start : end + 1]
        yield LineString(points[[start, end]]), Polygon(head)


def _collar(chord: LineString, face: BaseGeometry) -> LineString:
    """It bows away from the face, and reaches past the outline."""
    a, b = shapely.get_coordinates(chord)
    middle, bow = (a + b) / 2, _BOW * (b - a)[::-1] * (1, -1)
    bow *= np.sign(bow @ (middle - face.centroid.coords[0]))
    return curve([*(a + _OVERHANG * (a - b)), *(middle + bow), *(b + _OVERHANG * (b - a))])


def _around(eye: Polygon, parts: Sequence[Part]) -> list[Polygon]:
    """The parts that it lies in, such as its white and then its face: the smallest first."""
    pieces = (piece for part in parts for piece in polygons(part.area) if piece.envelope.contains(eye))
    wholes = (Polygon(piece.exterior) for piece in pieces)
    return sorted((whole for whole in wholes if whole.contains(eye.centroid)), key=lambda whole: whole.area)


def _features(eyes: Sequence[Polygon], parts: Sequence[Part], figure: Polygon) -> list[Polygon]:
    """The eyes with their whites, and what lies under a pair. None if a pair would stare out of a blank."""
    nests = [_around(eye, parts) for eye in eyes]
    found = [*eyes, *(part for eye, nest in zip(eyes, nests) for part in nest if part.area < LARGEST_EYE * eye.area)]
    if len(eyes) == 1:
        return found
    left, low, right, _ = shapely.union_all(eyes).bounds
    below = shapely.box(left + (right - left) / 4, low - 3 * FACE, right - (right - left) / 4, low)
    pieces = (Polygon(piece.exterior) for part in parts for piece in polygons(part.area))
    mouth = [p for p in pieces if SMALLEST_ISLAND < p.area < LARGEST_MOUTH * figure.area and below.contains(p.centroid)]
    all_face = any(part.area > LEAST_FACE * figure.area for part in nests[0])
    return [*found, *mouth] if mouth and all_face else []


def _spots(figure: Polygon, darks: MultiPolygon) -> list[Polygon]:
    return [spot for spot in polygons(filled(darks)) if figure.contains(spot.centroid)]


def _faces(figure: Polygon, parts: Sequence[Part], darks: MultiPolygon) -> Iterator[BaseGeometry]:
    """The parts that hold both of a pair of eyes, the smallest first."""
    if len(eyes := eyes_among(_spots(figure, darks))) == 2:
        skins = (whole for whole in _around(eyes[0], parts) if whole.contains(eyes[1].centroid))
        yield from (filled(closed(skin, CHIN)).buffer(1) for skin in skins)


def _wheels(parts: Sequence[Part], figure: Polygon) -> list[Polygon]:
    """Rings that the figure stands on, if there are two or more."""
    rings = (Polygon(piece.exterior) for part in parts for piece in polygons(part.area) if piece.interiors)
    found = [ring for ring in rings if is_eye(ring) and ring.bounds[1] < figure.bounds[1] + CHIN]
    return found if len(found) > 1 else []


def _choices(figure: Polygon, parts: Sequence[Part], darks: MultiPolygon) -> Iterator[BaseGeometry]:
    """What to keep, the best first."""
    if wheels := _wheels(parts, figure):
        yield shapely.union_all(wheels).buffer(1)
    if not (eyes := eyes_among(spots := _spots(figure, darks))):
        return
    marks = [*spots, *(part.area for part in parts if part.role == "stroke")]
    gaze = shapely.union_all(eyes)
    near = [mark for mark in marks if mark.distance(gaze) < FACE and sqrt(mark.envelope.area) < 3 * FACE]
    if neck := _neck(figure, shapely.union_all([gaze, *near]).convex_hull):
        yield neck.buffer(0.5)
    if features := _features(eyes, parts, figure):
        yield filled(closed(shapely.union_all(features), CHIN / 2))


def guessed_body(silhouette: MultiPolygon, parts: Sequence[Part], darks: MultiPolygon) -> MultiPolygon:
    figure = largest(silhouette)
    choices = chain(
        ((kept, LEAST_BODY) for kept in _choices(figure, parts, darks)),
        ((face, LEAST_ROUND_FACE) for face in _faces(figure, parts, darks)),
        [(Polygon(), LEAST_BODY)],
    )
    bodies = (body for kept, least in choices if (body := fattest(figure - kept)).area > least * figure.area)
    return next(bodies, MultiPolygon([figure]))


def is_over_eyes(body: MultiPolygon, darks: MultiPolygon) -> bool:
    return any(body.contains(eye.centroid) for eye in eyes_among(polygons(filled(darks))))
