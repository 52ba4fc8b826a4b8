"""Lays a shape's outline over a mesh, and says what each cell is worth to the picture."""

from functools import lru_cache
from math import sqrt

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import closed, opened, polygons
from bookbuilder.base.geometry import Box, clamped, distance
from bookbuilder.carve.filling import NOTICED, VITAL
from bookbuilder.carve.picture import Stencil
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.hiding.outline import Inked
from bookbuilder.puzzles.hiding.tidying import tidied

# Lengths are cells.
_LIMB = 2.0  # the least width, since the route must go out along a limb and come back
_SMALLEST_LIMB, _SMALLEST_FEATURE = 1.5, 0.12  # areas
_SMALL_FEATURE, _SMALLEST_GAP = 5, 0.9  # areas too
_RIMS = (1.2, 2.0)  # what is left shaded outside a small feature, and a large one
_DEEP = 2.0  # beyond this depth, cells are all worth the same
_FLAT = 0.03  # a wobble too small to matter
_TIP = 1.8  # half the width under which a part is a tip, and a gap a notch
_FOR_DEPTH, _FOR_COMPANY, _FOR_TELLING = 3 * NOTICED, 3 * NOTICED, 2 * NOTICED
_MOSTLY = 0.8  # of the cells have a mirror image, in a symmetric mesh


@lru_cache(maxsize=16)
def sampled(mesh: Mesh, inked: Inked, scale: float, narrowing: float, rise: float) -> Stencil:
    """In the middle of the mesh, with `scale` of its units to one of the shape's; so much narrower, and higher."""
    shaded, features, is_symmetric, features_are_symmetric = inked
    axis, mirror = _mirror(mesh) if is_symmetric else (mesh.bounds.center[0], {})
    x, y = Box(*shaded.bounds).center
    pitch = UNIT * sqrt(GRIDS[mesh.grid].sizes.area)
    wide, high = narrowing * scale / pitch, scale / pitch
    matrix = (wide, 0, 0, high, axis / pitch - x * wide, (mesh.bounds.center[1] + rise) / pitch - y * high)
    whole = _thickened(affinity.affine_transform(shaded, matrix).simplify(_FLAT))
    holes = _holes(whole, affinity.affine_transform(features, matrix))
    at = [(x / pitch, y / pitch) for x, y in mesh.centers]
    depths, paired = _evened(_depths(whole, at), mirror), mirror if features_are_symmetric else {}
    if holes:
        depths = [min(a, -b) for a, b in zip(depths, _evened(_depths(shapely.union_all(holes), at), paired))]
    # A hole that falls between the middles of cells still gets one.
    gaps = [shapely.Polygon(ring) for part in polygons(whole) for ring in part.interiors]
    dots = {_nearest(at, hole) for hole in holes + [gap for gap in gaps if gap.area > _SMALLEST_GAP]}
    dots |= {paired[cell] for cell in dots if cell in paired}
    picture = tidied(mesh, depths, dots, mirror)
    telling = _telling(whole, at)
    worth = [
        -VITAL if cell in dots else _worth(mesh, picture, cell, depth, telling[cell] or telling[mirror.get(cell, cell)])
        for cell, depth in enumerate(depths)
    ]
    return Stencil(mesh, worth, {a: b for a, b in mirror.items() if (a in picture) == (b in picture)})


def _holes(whole: BaseGeometry, features: BaseGeometry) -> list[shapely.Polygon]:
    """The route needs room to pass between a feature and the edge, and more of it beside a long one."""
    narrow, wide = (whole.buffer(-rim) for rim in _RIMS)
    cut = (part.intersection(narrow if part.area < _SMALL_FEATURE else wide) for part in polygons(features))
    return [hole for part in cut for hole in polygons(part) if hole.area > _SMALLEST_FEATURE]


def _evened(depths: list[float], mirror: dict[int, int]) -> list[float]:
    return [(depth + depths[mirror.get(cell, cell)]) / 2 for cell, depth in enumerate(depths)]


def _thickened(area: BaseGeometry) -> BaseGeometry:
    thin = polygons(opened(area.difference(opened(area, 0.45 * _LIMB)), 0.02))
    limbs = [part for part in thin if part.area > _SMALLEST_LIMB]
    return shapely.union_all([area, *(part.buffer(max(_LIMB / 2 - part.area / part.length, 0)) for part in limbs)])


def _depths(area: BaseGeometry, at: list[tuple[float, float]]) -> list[float]:
    """Below 0 outside. They are rounded, so that a last bit of difference between machines seldom matters."""
    points = shapely.points(at)
    gaps, inside = shapely.distance(area.boundary, points).tolist(), shapely.contains(area, points).tolist()
    return [round(gap if is_inside else -gap, 2) for gap, is_inside in zip(gaps, inside)]


def _telling(area: BaseGeometry, at: list[tuple[float, float]]) -> list[bool]:
    """Whether each place is in a tip or a notch, which a figure is known by."""
    blunt, smooth = opened(area, _TIP).buffer(0.1), closed(area, _TIP).buffer(-0.1)
    return list(shapely.contains_xy(area.difference(blunt).union(smooth.difference(area)), at).tolist())


def _nearest(at: list[tuple[float, float]], hole: BaseGeometry) -> int:
    middle = hole.centroid if hole.contains(hole.centroid) else hole.representative_point()
    x, y = round(middle.x, 2), round(middle.y, 2)
    return min(range(len(at)), key=lambda cell: distance(at[cell], (x, y)))


@lru_cache(maxsize=8)
def _mirror(mesh: Mesh) -> tuple[float, dict[int, int]]:
    """An upright axis near the middle, and each cell's image in it; no images if the grid has no such axis."""
    middle = mesh.bounds.center
    cell = mesh.cells[min(range(len(mesh)), key=lambda cell: distance(mesh.centers[cell], middle))]
    # With the axis between squares, a symmetric picture has as many black as white, and one route can fill it.
    axes = {x for x, _ in cell.corners} if mesh.is_ruled else {cell.center[0], *(x for x, _ in cell.corners)}
    cell_at = {(x + slip, y): cell for cell, (x, y) in enumerate(mesh.centers) for slip in (-1, 0, 1)}
    for axis in sorted(axes, key=lambda x: (abs(x - middle[0]), x)):
        images = {cell: cell_at.get((2 * axis - x, y)) for cell, (x, y) in enumerate(mesh.centers)}
        mirror = {cell: image for cell, image in images.items() if image is not None}
        if len(mirror) > _MOSTLY * len(mesh):
            return axis, mirror
    return middle[0], {}


def _worth(mesh: Mesh, picture: set[int], cell: int, depth: float, is_telling: bool) -> int:
    """To change a cell shows least at a corner, and most among its like."""
    is_in, around = cell in picture, mesh.neighbours[cell]
    alike = sum((other in picture) == is_in for other in around) / len(around)
    if is_in and alike == 1:
        return VITAL
    plainness = _FOR_DEPTH * clamped(depth if is_in else -depth, 0, _DEEP) + _FOR_COMPANY * max(2 * alike - 1, 0)
    return round(NOTICED / 2 + plainness + _FOR_TELLING * is_telling) * (1 if is_in else -1)
