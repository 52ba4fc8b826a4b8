"""A figure's artwork as paths: in its own colors, or as a coloring book has it."""

from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, Transform, clamped
from bookbuilder.catalog.colors import Ink
from bookbuilder.diagrams.pen import THINNEST, Pen
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.marks.paths import PathData

FINE = 8000  # whole units across the canvas
_BOUNDS = Box(0, 0, FINE, FINE).inset(-FINE / 4)
_LINE, _HEAVIEST = 1 / 330, 2.2  # its weight: a share of the canvas, and points at most


class Art(NamedTuple):
    layers: tuple[tuple[PathData, Ink], ...]
    lines: PathData
    darks: PathData
    wash: tuple[tuple[Ink, Point], ...]  # under the maze: one pale ink, or two that fade between their points
    span: float = 1  # of the canvas: what an image's figure takes

    def colors(self, at: Transform) -> list[Mark]:
        return [Path(data, ink, at=at, shared=_BOUNDS) for data, ink in self.layers]

    def drawing(self, at: Transform, pen: Pen) -> list[Mark]:
        """Over colors, lines would only clutter it."""
        weight = clamped(_LINE * FINE * self.span * at.scale, THINNEST, _HEAVIEST)
        lines = Path(self.lines, stroke=Stroke(pen.wall, weight), at=at, shared=_BOUNDS)
        darks = Path(self.darks, pen.wall, at=at, shared=_BOUNDS)
        return self.colors(at) if pen.accent and self.layers else [lines, darks]


def placed(canvas: tuple[int, ...], at: Transform) -> Transform:
    """From the art's units to the page, for a mesh that is put there."""
    left, bottom, side = canvas
    return Transform(at.scale * side / FINE, *at.point((left, bottom)))
