"""Paints our own drawings: in color, or as line art to color in."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from bookbuilder.art.drawings.outlines import UNITS
from bookbuilder.art.drawings.parts import PEN_ROOM, UNPAINTED, Drawing, DrawnPart
from bookbuilder.art.paths import PathData, combined
from bookbuilder.base.geometry import Box, Transform, clamped
from bookbuilder.catalog.colors import WHITE, Ink
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.scenery.paints import FINE_LINE, Haze, Look

INNER_LINES = 0.5  # in line art, as a share of the contour's weight
_COLORED_EDGES, _COLORED_CONTOUR = 0.3, 0.75  # likewise, in color: an emoji's colors cover the rest of its contour
_LEAST_RIM, _LEAST_BLACK_RIM = 0.62, 0.15  # points that a contour adds outside the edge
_FINE_FROM = 34  # points across, below which fine lines would clog
_SMALLEST_PATCH = 2.4  # points across, below which an outline would be a blot
_CLEAR, _EDGED_FROM = 0.35, 14  # on a horizon, only things so near and so many points across have edges
_WINDOWS_FROM = 17  # points across, from which line art on a horizon has its patches
_SHORT = 30  # numbers in a path that costs less to repeat than to store once
_REACH = 30 * UNITS  # of the widest pen, beyond a path that is stored once


class Drawn(Group):
    """The marks of one of our own drawings. A listing looks for these, to say what a model made."""

    name = ""  # a copy has none


def contour_weight(size: float) -> float:
    """The weight of the line round a picture of that size, whether an emoji or a drawing. Both are in points."""
    return clamped(0.45 + size / 62, THINNEST, max(4.2, size / 70))


def inside_contour(box: Box, look: Look) -> Box:
    """The box for a drawing whose ink must keep within this one. At a token's size, a pen outgrows its room."""
    reach = FINE_LINE / 2 + (_LEAST_RIM if look.is_colored else _LEAST_BLACK_RIM)
    return box.inset(clamped(reach - PEN_ROOM * box.longer_side, 0, min(box.width, box.height) / 4))


def _path(part: DrawnPart, fill: Ink | None, stroke: Stroke | None = None) -> Path:
    shared = part.bounds.inset(-_REACH) if len(part.data.numbers) > _SHORT else None
    return Path(part.data, fill, stroke, shared=shared)


class _Pen(NamedTuple):
    """How one drawing is inked at one size."""

    look: Look
    haze: Haze | None
    scale: float  # points to one of its units
    size: float  # its longer side, in points
    thin: float  # the width of an edge, in its units

    def reach(self, part: DrawnPart) -> float:
        """The width of a stroke along a part that would just cover its edges."""
        if part.kind == "tube":
            return round(max(part.girth, 2 * self.thin), 1) + self.thin
        return self.thin * (2 if part.kind == "body" else 1)

    def shows(self, part: DrawnPart) -> bool:
        is_colored = self.look.is_colored
        is_too_far = part.kind == "patch" and self.haze and not is_colored and self.size < _WINDOWS_FROM
        if part.kind in UNPAINTED or is_too_far:
            return False
        return self.size >= _FINE_FROM or not part.fine or (is_colored and part.kind != "line")

    def paths(self, part: DrawnPart) -> list[Path]:
        look, haze = self.look, self.haze
        fill, line = look.fill(part.color, haze), look.line(part.color, haze)
        edge = Stroke(look.line(part.color + "--", haze), self.reach(part))
        is_edged = not haze or not look.is_colored or (haze[1] < _CLEAR and self.size >= _EDGED_FROM)
        match part.kind:
            case "line":
                return [_path(part, None, Stroke(line, max(self.thin, part.girth * look.is_colored)))]
            case "dot":
                return [_path(part, line)]
            case "light":
                return [_path(part, WHITE)]
            case "tube":
                return [_path(part, None, edge), _path(part, None, Stroke(fill, edge.width - 2 * self.thin))]
            case "solid":
                return [_path(part, fill, edge if is_edged else None)]
            case "body":  # its color covers the edges of pieces that overlap
                return [_path(part, None, edge)] * is_edged + [_path(part, fill)]
        if look.is_colored:
            return [_path(part, fill)]
        has_room = part.kind == "patch" and self.scale * part.bounds.longer_side >= _SMALLEST_PATCH
        return [_path(part, fill, edge)] if has_room else []

    def marks(self, parts: list[DrawnPart]) -> Iterator[Mark]:
        body = PathData()
        for is_on_body, run in groupby(filter(self.shows, parts), lambda part: part.is_on_body):
            some = list(run)
            paths: list[Mark] = [path for part in some for path in self.paths(part)]
            yield from [Group(paths, clip=body)] if is_on_body and paths else paths
            body = next((part.data for part in reversed(some) if part.kind == "body"), body)


@lru_cache(maxsize=2048)
def _silhouette(drawing: Drawing, variant: int) -> list[DrawnPart]:
    """What the contour goes round: its solids as one, its bodies as one, and its tubes."""
    parts = [part for part in drawing.parts_of(variant) if part.is_free]
    joined = (
        DrawnPart(kind, "", combined(part.data for part in parts if part.kind == kind)) for kind in ("solid", "body")
    )
    return [*(part for part in joined if part.data), *(part for part in parts if part.kind == "tube")]


def drawing_marks(drawing: Drawing, look: Look, box: Box, variant: int, haze: Haze | None = None) -> list[Mark]:
    """Paints a variant as large as fits in the box. After the last variant come their mirror images."""
    bounds = drawing.bounds
    scale = float(f"{Transform.fitting(bounds, box).scale * 0.995:.3g}")  # round numbers pack into fewer bytes
    size, has_contour = scale * bounds.longer_side, not (drawing.flat or haze)
    weight = contour_weight(size) if has_contour and not look.quiet else 0
    edges = max(FINE_LINE, weight * (_COLORED_EDGES if look.is_colored else INNER_LINES))
    pen = _Pen(look, haze, scale, size, round(edges / scale + 0.05, 1))  # rounded up
    marks: list[Mark] = []
    if has_contour:  # it goes under the parts, which leave only its outer half to be seen
        rim = max(_COLORED_CONTOUR * weight, _LEAST_RIM) if look.is_colored else max(weight - edges, _LEAST_BLACK_RIM)
        for part in _silhouette(drawing, variant % drawing.variants):
            marks.append(_path(part, None, Stroke(look.line("contour"), pen.reach(part) + 2 * round(rim / scale, 1))))
    marks += pen.marks(drawing.parts_of(variant))
    across, (x, y), (to_x, to_y) = -scale if variant // drawing.variants % 2 else scale, bounds.center, box.center
    drawn = Drawn(marks, (across, 0, 0, scale, round(to_x - across * x, 1), round(to_y - scale * y, 1)))
    drawn.name = drawing.name
    return [drawn]
