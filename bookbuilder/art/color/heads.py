"""What stays a drawing in an emoji that kept.toml does not describe.

A face cut out of a maze looks like a mask. So the whole head is kept if there is a neck to cut at, and otherwise
each eye and mouth stands alone, as on a carved pumpkin.
"""

from collections.abc import Sequence
from math import sqrt

import numpy as np
import shapely
from shapely import LineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import closed, polygons
from bookbuilder.art.color.body import curve, fattest, filled
from bookbuilder.art.color.parts import Part, is_eye

LEAST_BODY = 0.55  # as a share of the silhouette
WIDEST_NECK = 1.15  # as a share of the side of a square as large as the head
FACE = 110  # how far from an eye the rest of its face may begin
CHIN = 25  # the least room between a face and a cut
MOST_ISLANDS = 5
SMALLEST_ISLAND = 500  # an area
LARGEST_EYE = 7  # with its white, in pupils
_SAMPLES = 120  # round the outline


def _neck(figure: Polygon, face: BaseGeometry) -> LineString | None:
    """The cut that is shortest for the size of the head that it parts from the body."""
    dots = shapely.line_interpolate_point(figure.exterior, np.arange(_SAMPLES) / _SAMPLES, normalized=True)
    points = shapely.get_coordinates(dots)
    x, y = points.T
    swept = np.concatenate([[0], np.cumsum(x[:-1] * y[1:] - x[1:] * y[:-1])])
    first, last = np.triu_indices(_SAMPLES, 3)
    sides = np.abs(swept[last] - swept[first] + x[last] * y[first] - x[first] * y[last]) / 2
    whole = Polygon(points).area
    heads = np.minimum(sides, np.abs(whole - sides)) + 1
    widths = np.hypot(x[last] - x[first], y[last] - y[first]) / np.sqrt(heads)
    fit = np.flatnonzero((widths < WIDEST_NECK) & (heads < (1 - LEAST_BODY) * whole) & (heads > 2 * face.area))
    inside = figure.buffer(3)
    shapely.prepare(inside)
    for n in fit[np.argsort(widths[fit], kind="stable")]:
        arcs = points[first[n] : last[n] + 1], np.vstack([points[last[n] :], points[: first[n] + 1]])
        head = Polygon(arcs[int(sides[n] > whole / 2)])
        chord = LineString([points[first[n]], points[last[n]]])
        if head.contains(face.centroid) and chord.distance(face) > CHIN and inside.contains(chord):
            # It bows like a collar, and reaches past the outline.
            a, b = points[first[n]], points[last[n]]
            bow = 0.1 * (b - a)[::-1] * (1, -1)
            bow *= np.sign(bow @ ((a + b) / 2 - face.centroid.coords[0]))
            return curve([*(a + 0.06 * (a - b)), *((a + b) / 2 + bow), *(b + 0.06 * (b - a))])
    return None


def _with_white(eye: Polygon, parts: Sequence[Part]) -> BaseGeometry:
    near = (filled(part.area) for part in parts if part.area.area < LARGEST_EYE * eye.area)
    whites = (white for white in near if white.convex_hull.contains(eye.centroid))
    return shapely.union_all([eye, *whites])


def guessed_body(silhouette: MultiPolygon, parts: Sequence[Part], darks: MultiPolygon) -> MultiPolygon:
    figure = max(polygons(silhouette), key=lambda piece: piece.area)
    spots = [spot for spot in polygons(filled(darks)) if figure.contains(spot.centroid)]
    eyes = [_with_white(spot, parts) for spot in spots if is_eye(spot)]
    choices: list[BaseGeometry] = []
    if 0 < len(eyes) <= 3:  # more are spots or seeds
        strokes = [part.area for part in parts if part.role == "stroke"]
        gaze = shapely.union_all(eyes)
        near = [mark for mark in spots + strokes if mark.distance(gaze) < FACE and sqrt(mark.envelope.area) < 3 * FACE]
        if neck := _neck(figure, shapely.union_all([gaze, *near]).convex_hull):
            choices.append(neck.buffer(0.5))
    marks = polygons(filled(closed(shapely.union_all([Polygon(), *spots, *eyes]), CHIN / 2)))
    islands = [mark for mark in marks if mark.area > SMALLEST_ISLAND]
    if 0 < len(islands) <= MOST_ISLANDS:
        choices.append(shapely.union_all(islands))
    bodies = (fattest(figure - kept) for kept in choices)
    fat = next((body for body in bodies if body.area > LEAST_BODY * figure.area), None) or fattest(figure)
    return fat if fat.area > LEAST_BODY * figure.area else MultiPolygon([figure])
