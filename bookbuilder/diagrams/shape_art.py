"""A figure's artwork as paths: in its own colors, or as a coloring book has it.

scripts/clips.py bundles that of the listed shapes, so that a reprint of them needs no geometry library.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from io import BytesIO
from typing import NamedTuple
from zipfile import ZipFile

from bookbuilder.art import cast
from bookbuilder.art.paths import PathData, polylines
from bookbuilder.art.subjects import Curves, Shape
from bookbuilder.base.bundled import DATA
from bookbuilder.base.geometry import Box, Point, Transform, clamped
from bookbuilder.catalog import clips
from bookbuilder.catalog.colors import Ink, from_rgb, paled
from bookbuilder.catalog.pictures import GEOMETRIC, LISTED
from bookbuilder.diagrams.style import THINNEST, Pen
from bookbuilder.marks.marks import Mark, Path, Stroke

FILE = DATA / "ready-made/shapes.zip"
_ACROSS = 8000  # whole units across the canvas
_BOUNDS = Box(0, 0, _ACROSS, _ACROSS).inset(-_ACROSS / 4)
_LINE, _HEAVIEST_LINE = 1 / 330, 2.2  # a share of the canvas, and points

Wash = tuple[tuple[Ink, Point], ...]
"""The color under a maze: one pale ink, or two that fade into each other between their points."""


class ShapeArt(NamedTuple):
    layers: tuple[tuple[PathData, Ink], ...]
    lines: PathData
    darks: PathData
    wash: Wash
    span: float = 1  # of the canvas: what an image's figure takes

    def marks(self, at: Transform, pen: Pen) -> list[Mark]:
        """Its colors where the pen has any, or else its lines. Over colors, lines would only clutter it."""
        if pen.accent and self.layers:
            return [Path(data, ink, at=at, shared=_BOUNDS) for data, ink in self.layers]
        line = Stroke(pen.wall, clamped(_LINE * _ACROSS * self.span * at.scale, THINNEST, _HEAVIEST_LINE))
        return [Path(self.lines, stroke=line, at=at, shared=_BOUNDS), Path(self.darks, pen.wall, at=at, shared=_BOUNDS)]


def on_canvas(canvas: tuple[int, ...], at: Transform) -> Transform:
    """The transform from the art's units to the page, for a mesh that is put there."""
    left, bottom, side = canvas
    return Transform(at.scale * side / _ACROSS, *at.point((left, bottom)))


@cache
def listed_shapes() -> tuple[Shape, ...]:
    return *(Shape("figure", name) for name in GEOMETRIC), *(Shape("emoji", cast.named(name)) for name in LISTED)


def is_unlisted(shape: Shape | None) -> bool:
    """Whether a shape is a picture that has not been looked at as a maze."""
    return bool(shape and shape.is_picture and shape not in listed_shapes())


def member(shape: Shape) -> str:
    """The name that a shape has in the bundle."""
    return f"{shape.kind}/{clips.member(shape.name)}"


@cache
def bundle() -> ZipFile:
    return ZipFile(BytesIO(FILE.read_bytes()))


def packed(arts: Mapping[Shape, ShapeArt]) -> bytes:
    """The bytes of a bundle that holds these."""

    def steps(data: PathData) -> tuple[str, list[int]]:
        return clips.as_steps(Curves(data.steps, tuple(map(int, data.numbers))))

    def fields(art: ShapeArt) -> object:
        return [(steps(data), ink) for data, ink in art.layers], steps(art.lines), steps(art.darks), art.wash

    return clips.zipped({member(shape): fields(art) for shape, art in arts.items()})


def drawn(shape: Shape) -> ShapeArt:
    """A shape's art, worked out anew from its picture or image."""
    import shapely
    from shapely.geometry.base import BaseGeometry

    from bookbuilder.art.artwork import SIDE, polygons, strands
    from bookbuilder.art.sources import artwork_to_print, wash

    def path(lines: Iterable[BaseGeometry], ending: str) -> PathData:
        runs = [shapely.get_coordinates(line) * (_ACROSS / SIDE) for line in lines]
        if shape.image:  # its figure may be too small a part of the canvas for whole units
            return replace(polylines((run.tolist() for run in runs), ending), is_whole=False)
        return polylines((run.round().astype(int).tolist() for run in runs), ending)

    def filled(area: BaseGeometry) -> PathData:
        return path(shapely.get_rings(polygons(shapely.orient_polygons(area))) if not area.is_empty else (), "h")

    art = artwork_to_print(shape)
    layers = tuple((filled(area), from_rgb(*color, light_greys=True)) for area, color in art.layers)
    under = tuple((paled(*rgb), (round(x * _ACROSS / SIDE), round(y * _ACROSS / SIDE))) for rgb, (x, y) in wash(art))
    span = Box(*art.silhouette.bounds).longer_side / SIDE if shape.image else 1
    return ShapeArt(layers, path(strands(art.lines), ""), filled(art.darks), under, span)


@lru_cache(maxsize=64)
def art_of(shape: Shape) -> ShapeArt:
    try:
        layers, lines, darks, under = json.loads(bundle().read(member(shape)))
    except KeyError:
        return drawn(shape)

    def path(stored: tuple[str, list[int]]) -> PathData:
        return PathData(*clips.from_steps(*stored))

    colored = tuple((path(data), Ink(*ink)) for data, ink in layers)
    return ShapeArt(colored, path(lines), path(darks), tuple((Ink(*ink), (x, y)) for ink, (x, y) in under))
