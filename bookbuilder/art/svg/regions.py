"""The areas that a path's fill and its stroke cover."""

from collections.abc import Iterator
from itertools import cycle, pairwise
from math import ceil, isfinite, sqrt
from typing import Literal

import numpy as np
import shapely
from shapely import BufferCapStyle, LineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import areas, wound_round
from bookbuilder.art.svg.geometry import Points, Subpath, length, numbers

_TANGLED = 400  # a path so many times as long as it is wide may cross itself too often to be taken apart
_MOST_DASHES = 2000
_CAPS: dict[str, BufferCapStyle] = {"round": BufferCapStyle.round, "square": BufferCapStyle.square}
_JOINS: dict[str, Literal["round", "bevel"]] = {"round": "round", "bevel": "bevel"}


class NotFlat(Exception):
    """The drawing cannot be had as flat areas."""


def _vet(lines: list[Points]) -> None:
    whole = sum(np.hypot(*np.diff(line, axis=0).T).sum() for line in lines)
    if lines and not whole <= _TANGLED * np.ptp(np.vstack(lines), axis=0).max():
        raise NotFlat


def filled(subpaths: list[Subpath], rule: str) -> BaseGeometry:
    rings = [np.vstack([points, points[:1]]) for points, _ in subpaths if len(points) > 2]
    _vet(rings)
    if not rings or (len(rings) == 1 and Polygon(rings[0]).is_valid):
        return MultiPolygon([Polygon(ring) for ring in rings])
    return areas(wound_round(rings, even_odd=rule == "evenodd"))


def stroked(subpaths: list[Subpath], width: float, style: dict[str, str], tolerance: float) -> BaseGeometry:
    lines = [np.vstack([points, points[:1]]) if is_closed else points for points, is_closed in subpaths]
    _vet(lines)
    if sum(dashes := numbers(style.get("stroke-dasharray", ""))) > 0 and min(dashes) >= 0:
        offset = length(style.get("stroke-dashoffset", "0"), 0)
        lines = [dash for line in lines for dash in _dashed(line, dashes * 2, offset)]
    steps = min(64, ceil(0.4 * sqrt(width / tolerance)) + 1)  # in a quarter circle
    cap = _CAPS.get(style.get("stroke-linecap", ""), BufferCapStyle.flat)
    join, limit = _JOINS.get(style.get("stroke-linejoin", "")), max(1, length(style.get("stroke-miterlimit", "4"), 0))
    outlines = []
    for line in lines:
        runs = [] if join else _between_spikes(line, limit)
        whole = join or ("bevel" if runs else "mitre")
        outlines.append(LineString(line).buffer(width / 2, steps, cap_style=cap, join_style=whole, mitre_limit=limit))
        outlines += [run.buffer(width / 2, cap_style="flat", join_style="mitre", mitre_limit=limit) for run in runs]
    return areas(shapely.union_all(outlines))


def _between_spikes(line: Points, limit: float) -> list[LineString]:
    """Empty if no miter is over the limit. SVG bevels those that are, where shapely would only shorten them."""
    line = line[np.concatenate([[True], np.diff(line, axis=0).any(axis=1)])]
    ways, is_closed = np.diff(line @ np.array([1, 1j])), (line[0] == line[-1]).all()
    is_spike = np.cos(np.angle(ways * np.roll(ways, 1).conj()) / 2) < 1 / limit
    spikes = [k for k in np.flatnonzero(is_spike).tolist() if k or is_closed]
    if not spikes:
        return []
    ends = [*spikes, spikes[0] + len(ways)] if is_closed else [0, *spikes, len(ways)]
    twice = np.vstack([line, line[1:]])
    return [LineString(twice[start : end + 1]) for start, end in pairwise(ends)]


def _dashed(line: Points, dashes: list[float], offset: float) -> Iterator[Points]:
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])
    period = sum(dashes)
    if not isfinite(period + offset) or along[-1] / period * len(dashes) > _MOST_DASHES:
        raise NotFlat
    start = -(offset % period)
    for dash, gap in cycle(zip(dashes[::2], dashes[1::2])):
        if start >= along[-1]:
            return
        if start + dash >= 0:
            at = [start, *along[(along > start) & (along < start + dash)], start + dash]
            yield np.column_stack([np.interp(at, along, axis) for axis in line.T])
        start += dash + gap
