"""Closes the gaps in a drawn outline, by carrying each loose end on to the ink before it."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely import MultiPoint

from bookbuilder.art.finding import masks
from bookbuilder.art.finding.masks import Levels, Mask
from bookbuilder.art.finding.outlines import evenly, loops, peaks, turns

_HAIRLINE = 2  # gaps of twice so many pixels close wherever they are
_TIP = 2.3  # how far the edge turns round a loose end, in radians
_AHEAD, _FACING = 0.8, 0.3  # cosines: how squarely an end must point at a line, or at another end
_TO_A_LINE = 0.4  # an end reaches only this share as far for a line as for another end
_MOST_ENDS = 300


class _End(NamedTuple):
    tip: Levels
    way: Levels  # that it points
    edge: Levels  # the points round the tip


def bridged(ink: Mask, width: float, longest: float) -> Mask:
    """`width` is that of the pen."""
    closed = ink | masks.shrunk(masks.grown(ink, _HAIRLINE), _HAIRLINE)
    edges = [evenly(outline, 1) for outline, *_ in loops(masks.filled(closed), 3 * width * width)]
    ends = [end for edge in edges for end in _loose_ends(edge, width)][:_MOST_ENDS]
    if not ends:
        return closed
    tips, ways = np.array([end.tip for end in ends]), np.array([end.way for end in ends])
    points, bridges = np.vstack(edges)[::2], []
    for tip, way, edge in ends:
        facing = np.flatnonzero(np.sum((tip - tips) * ways, axis=1) > _FACING * np.hypot(*(tip - tips).T))
        if (k := _nearest(tips[facing], tip, way, _FACING, longest)) is not None:
            bridges.append(MultiPoint(np.vstack([edge, ends[facing[k]].edge])))
        elif (k := _nearest(points, tip + way * width, way, _AHEAD, _TO_A_LINE * longest)) is not None:
            bridges.append(MultiPoint(np.vstack([edge, edge + points[k] - tip + way])))
    return closed | masks.painted(shapely.union_all([bridge.convex_hull for bridge in bridges]), ink)


def _loose_ends(edge: Levels, width: float) -> list[_End]:
    arm = round(2.5 * width + 4)
    if len(edge) < 3 * arm:
        return []
    ways = edge - (np.roll(edge, arm, axis=0) + np.roll(edge, -arm, axis=0)) / 2
    lengths, near = np.hypot(*ways.T), np.arange(-arm // 2, arm // 2 + 1)
    tips = peaks(lengths * (turns(edge, arm) > _TIP), arm)
    return [_End(edge[k], ways[k] / lengths[k], edge[(k + near) % len(edge)]) for k in tips]


def _nearest(points: Levels, start: Levels, way: Levels, cosine: float, farthest: float) -> int | None:
    distances = np.hypot(*(points - start).T)
    ahead = np.flatnonzero(((points - start) @ way > cosine * distances) & (distances < farthest))
    return int(ahead[distances[ahead].argmin()]) if len(ahead) else None
