"""An emoji as marks: in color, as a coloring book has it, or pale. Its pens stay outside what a file stores once."""

from functools import lru_cache
from typing import Literal

from bookbuilder.art.clipart.clip import LEAST_SIZES, SPAN
from bookbuilder.base.geometry import Box, Transform, clamped
from bookbuilder.catalog.clips import clip_of
from bookbuilder.catalog.colors import BLACK, LIGHT, WHITE, Ink
from bookbuilder.figures.pen import THINNEST
from bookbuilder.marks.marks import Mark, Path, Stamp, Stroke, Symbol
from bookbuilder.marks.paths import PathData

_BOUNDS = Box.at((0, 0), 2 * SPAN)
_INNER, _QUIETER = 0.5, 0.7  # of the contour's weight


@lru_cache(maxsize=512)
def _colors(character: str) -> Symbol:
    layers = clip_of(character).colors
    marks: list[Mark] = [Path(PathData(*area), Ink(*ink)) for area, ink in layers]
    return Symbol(character, marks, _BOUNDS)


def contour_weight(size: float) -> float:
    """For a picture of that size, in points."""
    return clamped(0.45 + size / 62, THINNEST, max(4.2, size / 70))


def clip_marks(character: str, box: Box, inking: Literal["color", "lines", "quiet"]) -> list[Mark]:
    """As large as fits in the box, with its contour."""
    clip = clip_of(character)
    bounds = Box.around(clip.hull)
    filling = Transform.fitting(bounds, box)
    size, full = SPAN * filling.scale, filling.box(bounds)
    weight = contour_weight(size)
    at = Transform.fitting(bounds, full.inset(min(0.6 * weight, full.width / 4, full.height / 4)))
    ink = LIGHT if inking == "quiet" else BLACK

    def shared(data: PathData, fill: Ink | None, width: float = 0) -> Path:
        return Path(data, fill, Stroke(ink, max(THINNEST, width)) if width else None, at, _BOUNDS)

    outline = PathData(*clip.outline)
    if inking == "color":
        return [shared(outline + PathData(*clip.holes), WHITE, weight), Stamp(_colors(character), at)]
    lines = (PathData(*some) for least, some in zip(LEAST_SIZES, clip.lines) if size >= least)
    weight *= _QUIETER if inking == "quiet" else 1
    return [
        shared(outline, WHITE, weight),
        *(shared(data, None, _INNER * weight) for data in lines),
        shared(PathData(*clip.darks), ink),
    ]
