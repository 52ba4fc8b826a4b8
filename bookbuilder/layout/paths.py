"""Small figures as path data."""

from collections.abc import Iterable

from bookbuilder.geometry import Box, Point, along, heading
from bookbuilder.typeset.fonts import Contour

_KAPPA = 0.5523  # the handle that makes a cubic curve a quarter circle


def xy(p: Point) -> str:
    return f"{p[0]:.2f} {p[1]:.2f}"


def line(*points: Point) -> str:
    return f"{xy(points[0])} m " + "".join(f"{xy(p)} l " for p in points[1:])


def polygon(points: Iterable[Point]) -> str:
    return line(*points) + "h "


def curve(start: Point, one: Point, two: Point, end: Point) -> str:
    return f"{xy(start)} m {xy(one)} {xy(two)} {xy(end)} c "


def rounded(box: Box, radius: float) -> str:
    radius = min(radius, box.width / 2, box.height / 2)
    data = ""
    for corner, inward, onward in zip(
        box.corners, ((0, 1), (-1, 0), (0, -1), (1, 0)), ((1, 0), (0, 1), (-1, 0), (0, -1))
    ):
        near = radius * (1 - _KAPPA)
        points = along(corner, inward, near), along(corner, onward, near), along(corner, onward, radius)
        data += f"{xy(along(corner, inward, radius))} {'l' if data else 'm'} {' '.join(map(xy, points))} c "
    return data + "h "


def circle(center: Point, radius: float) -> str:
    return rounded(Box.at(center, 2 * radius), radius)


def star(center: Point, radius: float, points: int = 5, waist: float = 0.48) -> str:
    spokes = range(2 * points)
    return polygon(along(center, heading(0.25 + k / len(spokes)), radius * (waist if k % 2 else 1)) for k in spokes)


def arrowhead(tip: Point, direction: Point, length: float) -> str:
    base, across = along(tip, direction, -length), (-direction[1], direction[0])
    return polygon([tip, along(base, across, 0.56 * length), along(base, across, -0.56 * length)])


def glyph(contours: Iterable[Contour]) -> str:
    data = []
    for contour in contours:
        x, y = contour[0][0]
        data.append(f"{x:.0f} {y:.0f} m")
        for segment in contour[1:]:
            (cx, cy), (ex, ey) = segment[0], segment[-1]
            handles = f"{(x + 2 * cx) / 3:.0f} {(y + 2 * cy) / 3:.0f} {(ex + 2 * cx) / 3:.0f} {(ey + 2 * cy) / 3:.0f}"
            data.append(f"{handles} {ex:.0f} {ey:.0f} c" if len(segment) == 2 else f"{ex:.0f} {ey:.0f} l")
            x, y = ex, ey
        data.append("h")
    return " ".join(data)
