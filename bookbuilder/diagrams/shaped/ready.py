"""A shape's art. shapes.zip holds that of the listed ones, so that a reprint of them needs no geometry library.

scripts/clips.py makes it, in the manner of the catalog's clips.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from io import BytesIO
from zipfile import ZipFile

from bookbuilder.art import emoji
from bookbuilder.art.pictures import Curves
from bookbuilder.art.shapes import Shape
from bookbuilder.base.bundled import DATA
from bookbuilder.catalog import clips
from bookbuilder.catalog.colors import Ink, from_rgb, paled
from bookbuilder.catalog.figures import GEOMETRIC, LISTED
from bookbuilder.diagrams.shaped.art import FINE, Art
from bookbuilder.marks.paths import PathData, polylines

FILE = DATA / "ready-made/shapes.zip"


@cache
def listed_shapes() -> tuple[Shape, ...]:
    return *(Shape("figure", name) for name in GEOMETRIC), *(Shape("emoji", emoji.names()[name]) for name in LISTED)


def is_unlisted(shape: Shape | None) -> bool:
    """An emoji that has not been looked at as a maze."""
    return bool(shape and shape.kind == "emoji" and shape not in listed_shapes())


def member(shape: Shape) -> str:
    return f"{shape.kind}/{clips.member(shape.name)}"


@cache
def bundle() -> ZipFile:
    return ZipFile(BytesIO(FILE.read_bytes()))


def packed(arts: Mapping[Shape, Art]) -> bytes:
    def steps(data: PathData) -> tuple[str, list[int]]:
        return clips.as_steps(Curves(data.steps, tuple(map(int, data.numbers))))

    def fields(art: Art) -> object:
        return [(steps(data), ink) for data, ink in art.layers], steps(art.lines), steps(art.darks), art.wash

    return clips.zipped({member(shape): fields(art) for shape, art in arts.items()})


def drawn(shape: Shape) -> Art:
    import shapely
    from shapely.geometry.base import BaseGeometry

    from bookbuilder.art.artwork import SIDE, polygons, strands
    from bookbuilder.art.sources import artwork_to_print, wash

    def path(lines: Iterable[BaseGeometry], ending: str) -> PathData:
        runs = [shapely.get_coordinates(line) * (FINE / SIDE) for line in lines]
        if shape.image:  # its figure may be too small a part of the canvas for whole units
            return replace(polylines((run.tolist() for run in runs), ending), is_whole=False)
        return polylines((run.round().astype(int).tolist() for run in runs), ending)

    def filled(area: BaseGeometry) -> PathData:
        return path(shapely.get_rings(polygons(shapely.orient_polygons(area))) if not area.is_empty else (), "h")

    art = artwork_to_print(shape)
    layers = tuple((filled(area), from_rgb(*color, light_greys=True)) for area, color in art.layers)
    under = tuple((paled(*color), (round(x * FINE / SIDE), round(y * FINE / SIDE))) for color, (x, y) in wash(art))
    left, bottom, right, top = art.silhouette.bounds
    span = max(right - left, top - bottom) / SIDE if shape.image else 1
    return Art(layers, path(strands(art.lines), ""), filled(art.darks), under, span)


@lru_cache(maxsize=64)
def art_of(shape: Shape) -> Art:
    try:
        layers, lines, darks, under = json.loads(bundle().read(member(shape)))
    except KeyError:
        return drawn(shape)

    def path(stored: tuple[str, list[int]]) -> PathData:
        return PathData(*clips.from_steps(*stored))

    colored = tuple((path(data), Ink(*ink)) for data, ink in layers)
    return Art(colored, path(lines), path(darks), tuple((Ink(*ink), (x, y)) for ink, (x, y) in under))
