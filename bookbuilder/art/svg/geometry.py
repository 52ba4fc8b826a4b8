"""SVG's lengths, colors, transforms and paths as plain numbers. Only this imports svgelements."""

import re
from collections.abc import Iterator
from math import ceil, hypot, isfinite, sqrt
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import svgelements
from numpy.typing import NDArray

from bookbuilder.art.artwork import Color

Points = NDArray[np.float64]
Matrix = NDArray[np.float64]
"""3 by 3."""

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_UNITS = {"": 1, "px": 1, "in": 96, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "em": 16, "ex": 8}
_MOST_STEPS = 200  # in one curve


class Subpath(NamedTuple):
    points: Points
    is_closed: bool


def numbers(text: str) -> list[float]:
    return [number for number in map(float, re.findall(_NUMBER, text)) if isfinite(number)]


def length(text: str, whole: float) -> float:
    """A percentage is of `whole`. What is no length is 0."""
    found = re.fullmatch(rf"({_NUMBER})\s*(\D*)", text.strip()[:40])
    return float(found[1]) * (_UNITS | {"%": whole / 100}).get(found[2], 0) if found else 0


def color(text: str) -> tuple[Color, float]:
    """With its opacity."""
    value = svgelements.Color(text.partition(" icc-color")[0])
    return ((value.red, value.green, value.blue), value.opacity) if value.value is not None else ((0, 0, 0), 0)


def matrix(transform: str) -> Matrix:
    m = svgelements.Matrix(transform)
    return np.array([[m.a, m.c, m.e], [m.b, m.d, m.f], [0, 0, 1]], float)


def view_box(element: Element) -> list[float]:
    """Empty if it has none."""
    box = numbers(element.get("viewBox", ""))
    return box if len(box) == 4 and min(box[2:]) > 0 else []


def fitting(element: Element, width: float, height: float) -> Matrix:
    """From its viewBox into a viewport."""
    if not (box := view_box(element)):
        return np.eye(3)
    aspect = element.get("preserveAspectRatio", "xMidYMid")
    scales = np.array([width / box[2], height / box[3]])
    scales = scales if "none" in aspect else np.full(2, scales.max() if "slice" in aspect else scales.min())
    shares = [0 if f"{axis}Min" in aspect else 1 if f"{axis}Max" in aspect else 0.5 for axis in "xY"]
    dx, dy = ((width, height) - scales * box[2:]) * shares - scales * box[:2]
    return np.array([[scales[0], 0, dx], [0, scales[1], dy], [0, 0, 1]])


def subpaths(shape: Element, viewport: tuple[float, float], tolerance: float) -> Iterator[Subpath]:
    """In straight steps that stray no further than `tolerance`."""
    points: list[Any] = []
    for segment in svgelements.Path(_spelled(shape, viewport)):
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
    """A chord strays by an eighth of the curve's second derivative."""
    if isinstance(segment, svgelements.Arc):
        bend = max(segment.rx, segment.ry) * segment.sweep**2
    else:
        points = list(segment)
        bends = (hypot(a.x - 2 * b.x + c.x, a.y - 2 * b.y + c.y) for a, b, c in zip(points, points[1:], points[2:]))
        bend = (len(points) - 1) * (len(points) - 2) * max(bends, default=0)
    return min(_MOST_STEPS, ceil(sqrt(bend / 8 / tolerance)))


def _spelled(shape: Element, viewport: tuple[float, float]) -> str:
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
