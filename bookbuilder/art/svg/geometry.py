"""SVG's lengths, transforms and paths as plain numbers, and the areas that a path's fill and its stroke cover."""

import re
from collections.abc import Iterator
from itertools import cycle, pairwise
from math import ceil, hypot, isfinite, sqrt
from typing import Any, Literal, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import shapely
import svgelements
from shapely import BufferCapStyle, LineString, MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import Array, Color, areas, wound_round
from bookbuilder.art.svg.parsing import Style

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_UNITS = {"": 1, "px": 1, "in": 96, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "em": 16, "ex": 8}
_MOST_STEPS, _MOST_DASHES = 200, 2000  # in one curve, and along one line
_TANGLED = 400  # a path so many times as long as it is wide may cross itself too often to be taken apart
_CAPS: dict[str, BufferCapStyle] = {"round": BufferCapStyle.round, "square": BufferCapStyle.square}
_JOINS: dict[str, Literal["round", "bevel"]] = {"round": "round", "bevel": "bevel"}

Viewport = tuple[float, float]
"""The width and the height that percentages refer to."""


class NotFlat(Exception):
    """The drawing cannot be had as flat areas."""


class Subpath(NamedTuple):
    points: Array
    is_closed: bool


def numbers(text: str) -> list[float]:
    return [number for number in map(float, re.findall(_NUMBER, text)) if isfinite(number)]


def length(text: str, whole: float) -> float:
    """A length in user units, where a percentage is of `whole`. What is no length is 0."""
    found = re.fullmatch(rf"({_NUMBER})\s*(\D*)", text.strip()[:40])
    return float(found[1]) * (_UNITS | {"%": whole / 100}).get(found[2], 0) if found else 0


def stroke_width(style: Style, viewport: Viewport) -> float:
    return length(style.get("stroke-width", "1"), hypot(*viewport) / sqrt(2))


def color(text: str) -> tuple[Color, float]:
    """A color and its opacity."""
    value = svgelements.Color(text)
    return ((value.red, value.green, value.blue), value.opacity) if value.value is not None else ((0, 0, 0), 0)


def matrix(transform: str) -> Array:
    m = svgelements.Matrix(transform)
    return np.array([[m.a, m.c, m.e], [m.b, m.d, m.f], [0, 0, 1]], float)


def view_box(element: Element) -> list[float]:
    """The four numbers of an element's viewBox, or none if it has none."""
    box = numbers(element.get("viewBox", ""))
    return box if len(box) == 4 and min(box[2:]) > 0 else []


def framing(element: Element, sizes: Style, outer: Viewport) -> tuple[Array, Viewport, Viewport]:
    """For an element with a viewport: the matrix from its viewBox, its size from outside, and its size from inside."""
    width, height = (length(sizes.get(key, "100%"), side) for key, side in zip(("width", "height"), outer))
    if not (box := view_box(element)):
        return np.eye(3), (width, height), (width, height)
    aspect = element.get("preserveAspectRatio", "xMidYMid")
    scales = np.array([width / box[2], height / box[3]])
    scales = scales if "none" in aspect else np.full(2, scales.max() if "slice" in aspect else scales.min())
    shares = [0 if f"{axis}Min" in aspect else 1 if f"{axis}Max" in aspect else 0.5 for axis in "xY"]
    dx, dy = ((width, height) - scales * box[2:]) * shares - scales * box[:2]
    return np.array([[scales[0], 0, dx], [0, scales[1], dy], [0, 0, 1]]), (width, height), (box[2], box[3])


def subpaths(shape: Element, viewport: Viewport, tolerance: float) -> Iterator[Subpath]:
    """The subpaths of a shape, in straight steps that stray no further than `tolerance`."""
    points: list[Any] = []
    for segment in svgelements.Path(_path_data(shape, viewport)):
        if isinstance(segment, svgelements.Move | svgelements.Close):
            is_closed = isinstance(segment, svgelements.Close)
            if len(points) > 1:
                yield Subpath(np.array(points, float), is_closed)
            points = [tuple(segment.end)]
        elif (steps := _steps(segment, tolerance)) > 1:
            points += [*segment.npoint(np.linspace(0, 1, steps + 1)[1:-1]), tuple(segment.end)]
        else:
            points.append(tuple(segment.end))
    if len(points) > 1:
        yield Subpath(np.array(points, float), False)


def _steps(segment: Any, tolerance: float) -> int:
    """How many straight steps a segment needs. A chord strays by an eighth of the curve's second derivative."""
    if isinstance(segment, svgelements.Arc):
        bend = max(segment.rx, segment.ry) * segment.sweep**2
    else:
        points = list(segment)
        bends = (hypot(a.x - 2 * b.x + c.x, a.y - 2 * b.y + c.y) for a, b, c in zip(points, points[1:], points[2:]))
        bend = (len(points) - 1) * (len(points) - 2) * max(bends, default=0)
    return min(_MOST_STEPS, ceil(sqrt(bend / 8 / tolerance)))


def _path_data(shape: Element, viewport: Viewport) -> str:
    """Any shape as path data."""

    def value(key: str, other: str = "") -> float:
        whole = hypot(*viewport) / sqrt(2) if key == "r" else viewport["y" in key or key == "height"]
        return length(shape.get(key, shape.get(other, "0")), whole)

    if shape.tag == "path":
        return shape.get("d", "")
    if shape.tag == "line":
        return f"M{value('x1')} {value('y1')} {value('x2')} {value('y2')}"
    if shape.tag in ("polyline", "polygon"):
        return f"M{points}{'z' * (shape.tag == 'polygon')}" if (points := shape.get("points")) else ""
    rx, ry = (value("r"),) * 2 if shape.tag == "circle" else (value("rx", "ry"), value("ry", "rx"))
    x, y, width, height = value("cx") - rx, value("cy") - ry, 2 * rx, 2 * ry
    if shape.tag == "rect":
        x, y, width, height = map(value, ("x", "y", "width", "height"))
    if min(width, height) <= 0:
        return ""
    if min(rx, ry) <= 0:
        return f"M{x} {y}h{width}v{height}h{-width}z"
    rx, ry = min(rx, width / 2), min(ry, height / 2)
    arc, across, down = f"a{rx} {ry} 0 0 1", width - 2 * rx, height - 2 * ry
    right, rest = f"v{down}{arc} {-rx} {ry}", f"h{-across}{arc} {-rx} {-ry}v{-down}{arc} {rx} {-ry}"
    top = f"h{across}{arc} {rx} {ry}"
    # Where it starts decides where its dashes fall.
    return f"M{x + rx} {y}{top}{right}{rest}z" if shape.tag == "rect" else f"M{x + width} {y + ry}{right}{rest}{top}z"


def fill_area(subpaths: list[Subpath], rule: str) -> BaseGeometry:
    rings = [np.vstack([points, points[:1]]) for points, _ in subpaths if len(points) > 2]
    _check_untangled(rings)
    if not rings or (len(rings) == 1 and Polygon(rings[0]).is_valid):
        return MultiPolygon([Polygon(ring) for ring in rings])
    return areas(wound_round(rings, even_odd=rule == "evenodd"))


def stroke_area(subpaths: list[Subpath], width: float, style: Style, tolerance: float) -> BaseGeometry:
    lines = [np.vstack([points, points[:1]]) if is_closed else points for points, is_closed in subpaths]
    _check_untangled(lines)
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


def _check_untangled(lines: list[Array]) -> None:
    whole = sum(np.hypot(*np.diff(line, axis=0).T).sum() for line in lines)
    if lines and not whole <= _TANGLED * np.ptp(np.vstack(lines), axis=0).max():
        raise NotFlat


def _between_spikes(line: Array, limit: float) -> list[LineString]:
    """A line cut at each miter that is over the limit; empty if none is. SVG bevels those, and shapely does not."""
    line = line[np.concatenate([[True], np.diff(line, axis=0).any(axis=1)])]
    ways, is_closed = np.diff(line @ np.array([1, 1j])), (line[0] == line[-1]).all()
    is_spike = np.cos(np.angle(ways * np.roll(ways, 1).conj()) / 2) < 1 / limit
    spikes = [k for k in np.flatnonzero(is_spike).tolist() if k or is_closed]
    if not spikes:
        return []
    ends = [*spikes, spikes[0] + len(ways)] if is_closed else [0, *spikes, len(ways)]
    twice = np.vstack([line, line[1:]])
    return [LineString(twice[start : end + 1]) for start, end in pairwise(ends)]


def _dashed(line: Array, dashes: list[float], offset: float) -> Iterator[Array]:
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
