"""The artwork of any shape."""

from functools import lru_cache, reduce

from shapely import Polygon

from bookbuilder.art.artwork import Artwork, plain
from bookbuilder.art.shapes import Shape, silhouette


@lru_cache(maxsize=64)
def artwork(shape: Shape) -> Artwork:
    loops = (Polygon([(2.5 * x, 2.5 * y) for x, y in loop]).buffer(0) for loop in silhouette(shape).outline)
    return plain(reduce(lambda one, other: one.symmetric_difference(other), loops, Polygon().buffer(0)))
