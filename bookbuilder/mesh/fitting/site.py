"""A site is the area that a mesh is fitted to, with all that is drawn there. These are the sites of a figure."""

from collections.abc import Callable
from math import sqrt
from typing import NamedTuple

import shapely
from shapely import Point, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import SIDE, Artwork, areas, closed, filled, largest, opened, polygons
from bookbuilder.base.geometry import Box
from bookbuilder.mesh.cells import UNIT

# For a maze in a figure.
_WORTH_TAKING = 0.05  # of the body: drawn parts that are smaller in all are never given up for cells
_THREAD = SIDE / 45  # half the width of a part that is too thin for cells
_LACY = 0.7  # a body is filled in unless this share of it is thicker than a thread
_ONE_OF_SEVERAL = 0.125  # of the canvas: too small a part to hold the maze alone
_ROUND_EYES = SIDE / 200  # the margin that is kept round dark spots

# For a maze round a figure. Bare lengths are shares of the figure's size.
_HALO = 0.03  # the clear paper round it
_INNER_HOLLOW, _OUTER_HOLLOW = 0.22, 1.2  # the radius of the tightest hollow in each of the maze's two edges
_BAND_WIDTHS = (0.28, 0.34, 0.4, 0.46, 0.52, 0.6, 0.7)  # of the maze: the least that will do leaves the figure largest
_NARROWEST_BAND = 2.5 * UNIT  # a narrower maze leaves a route little choice
_MOST_ACROSS = 62 * UNIT  # a maze so wide needs more of the page for its cells
_ARC_STEPS = 48  # in a quarter of a circle


class Site(NamedTuple):
    """The areas of a site are in the mesh's units."""

    body: BaseGeometry  # where the cells go
    outlined: BaseGeometry = Polygon()  # the figure or the letters, drawn with a heavy outline
    details: BaseGeometry = Polygon()  # whatever else is drawn
    canvas: tuple[int, ...] = ()  # as a mesh's
    ends: tuple[BaseGeometry, ...] = ()  # if a route must start and finish near these
    stops: tuple[Point, ...] = ()  # and pass these, in order

    @property
    def bounds(self) -> Box:
        boxes = (Box(*part.bounds) for part in (self.body, self.outlined, self.details) if not part.is_empty)
        return Box.around(corner for box in boxes for corner in box.corners)


SiteMaker = Callable[[float, int], Site | None]
"""Makes a site with that area for cells and that least opening; or None, if cells so large would not suit it."""


def enlarged(geometry: BaseGeometry, scale: float) -> BaseGeometry:
    return affinity.scale(geometry, scale, scale, origin=(0, 0))


def _site_of(art: Artwork, body: BaseGeometry, area: float) -> Site:
    """The artwork, enlarged until `body`, which is where the cells go, has that area."""
    side = round(SIDE * sqrt(area / body.area))
    cells, outlined, details = (enlarged(part, side / SIDE) for part in (body, art.silhouette, art.darks))
    return Site(cells, outlined, details, tuple(round(n * side / SIDE) for n in art.canvas))


def _in_body(art: Artwork, body: BaseGeometry) -> SiteMaker:
    return lambda area, _opening: _site_of(art, body, area)


def in_figure(art: Artwork) -> list[SiteMaker]:
    """The ways to put a maze in a figure, the best first.

    That is in its body; and for a maze that could not be printed so small, in all but its darkest spots. A face is
    never given up, so there may be no way at all.
    """
    if not art.body or art.has_face:
        return [_in_body(art, art.body)] if art.body else []
    if opened(art.body, _THREAD).area < _LACY * art.body.area:  # a web or a bicycle is filled in
        solid = filled(closed(art.silhouette, _THREAD))
        return [_in_body(art._replace(silhouette=areas(solid)), solid)]
    if (drawn := art.silhouette.difference(art.body)).area < _WORTH_TAKING * art.body.area:
        return [_in_body(art, art.body)]
    eyes = filled(art.darks.intersection(drawn).buffer(_ROUND_EYES))
    nearly_all = _in_body(art, art.silhouette.difference(eyes))
    if len(polygons(art.silhouette)) > 1 and art.body.area < _ONE_OF_SEVERAL * SIDE * SIDE:  # such as paw prints
        return [nearly_all]
    return [_in_body(art, art.body), nearly_all]


def round_figure(art: Artwork) -> SiteMaker:
    """Draws a figure whole, with the maze round it: for one that has no room for a maze but in its face, or none."""
    drawn = shapely.union_all([art.silhouette, art.darks])
    size = Box(*drawn.bounds).longer_side
    island = filled(closed(drawn.buffer(_HALO * size), _INNER_HOLLOW * size, _ARC_STEPS))
    loose = closed(island, _OUTER_HOLLOW * size, _ARC_STEPS)
    rings = [largest(loose.buffer(band * size, _ARC_STEPS) - island) for band in _BAND_WIDTHS]

    def site(area: float, _opening: int) -> Site:
        for band, body in zip(_BAND_WIDTHS, rings):
            scale = sqrt(area / body.area)
            if band * size * scale >= _NARROWEST_BAND and (1 + 2 * band) * size * scale <= _MOST_ACROSS:
                break
        return _site_of(art, body, area)

    return site
