"""An emoji as marks: in color, as a coloring book has it, or pale. Its pens stay outside what a file stores once."""

from functools import lru_cache
from typing import Literal

from bookbuilder.art.clipart.clip import LEAST_SIZES, SPAN, Curves
from bookbuilder.art.clipart.store import clip_of
from bookbuilder.base.geometry import Box, Transform, clamped
from bookbuilder.catalog.colors import BLACK, LIGHT, WHITE, from_rgb
from bookbuilder.figures.pen import THINNEST
from bookbuilder.marks.marks import Mark, Path, Stamp, Stroke, Symbol
from bookbuilder.marks.paths import PathData

Look = Literal["color", "lines", "quiet"]

_BOUNDS = Box.at((0, 0), 2 * SPAN)


@lru_cache(maxsize=512)
def _colors(character: str) -> Symbol:
    layers = clip_of(character).colors
    marks: list[Mark] = [Path(PathData(*area), from_rgb(*color, light_greys=True)) for area, color in layers]
    return Symbol(character, marks, _BOUNDS)


def clip_marks(character: str, box: Box, look: Look) -> list[Mark]:
    """As large as fits in the box, with its contour."""
    clip = clip_of(character)
    bounds = Box.around(clip.hull)
    size = SPAN * Transform.fitting(bounds, box).scale
    weight = clamped(0.5 + size / 60, THINNEST, 4)
    at = Transform.fitting(bounds, box.inset(min(weight, size / 8)))
    ink = LIGHT if look == "quiet" else BLACK

    def shared(curves: Curves) -> Path:
        return Path(PathData(*curves), at=at, shared=_BOUNDS)

    if look == "color":
        contour = shared(clip.outline)._replace(fill=WHITE, stroke=Stroke(ink, 2 * max(THINNEST, 0.6 * weight)))
        return [contour, Stamp(_colors(character), at)]
    thin = Stroke(ink, max(THINNEST, weight / 2))
    return [
        shared(clip.outline)._replace(fill=WHITE, stroke=Stroke(ink, weight)),
        *(shared(lines)._replace(stroke=thin) for least, lines in zip(LEAST_SIZES, clip.lines) if size >= least),
        shared(clip.darks)._replace(fill=ink),
    ]
