"""An SVG as opaque areas, one for each fill and stroke, if it looks the same that way. y runs down."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle, pairwise
from math import ceil, hypot, isfinite, sqrt
from typing import Any, Literal, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import shapely
import svgelements
from shapely import BufferCapStyle, LineString, MultiPolygon, Polygon
from shapely.errors import ShapelyError
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import WHITE, Array, areas, as_color, polygons, transformed, wound_round
from bookbuilder.art.images import on_white
from bookbuilder.art.subjects import Color, OwnImage
from bookbuilder.art.svg import document
from bookbuilder.art.svg.document import DEFINITIONS, SHAPES, SPAN, SvgFile, Viewport, length, svg_file
from bookbuilder.art.svg.parsing import MARKERS, Style, inherited
from bookbuilder.base.geometry import clamped

TOLERANCE = SPAN / 20_000  # a hundredth of a millimetre, on a page
# Beyond any of these, pixels are quicker.
_MOST_SHAPES, _MOST_CHARACTERS, _MOST_POINTS, _MOST_OVERLAPS = 10_000, 2_000_000, 500_000, 3000
_PROOF, _BLOCK = 800, 4  # the areas are compared with resvg's image at this size, in blocks of so many pixels
_WRONG = 64  # of 255: no block may differ by this much
_OFF, _MOST_OFF = 16, 0.02  # and only this share of them by more than this
_MOST_STEPS, _MOST_DASHES = 200, 2000  # in one curve, and along one line
_TANGLED = 400  # a path so many times as long as it is wide may cross itself too often to be taken apart
_CAPS: dict[str, BufferCapStyle] = {"round": BufferCapStyle.round, "square": BufferCapStyle.square}
_JOINS: dict[str, Literal["round", "bevel"]] = {"round": "round", "bevel": "bevel"}

_Subpath = tuple[Array, bool]
"""Points, and whether the line through them is closed."""


class _NotFlat(Exception):
    """The drawing cannot be had as flat areas."""


class Piece(NamedTuple):
    area: BaseGeometry
    color: Color
    opacity: float = 1
    width: float = 0  # of the stroke that it is, if it is one


@lru_cache(maxsize=32)
def flat(own: OwnImage) -> list[Piece] | None:
    """An SVG's opaque areas, the lowest first. None if it has gradients, masks, or anything that we draw amiss."""
    file = document.thickened(svg_file(own), 0)
    try:
        with np.errstate(all="raise", under="ignore"):
            opaque = _blended(_Flattener(file).drawn(file.root, _Context(np.eye(3), file.size, {})))
    # svgelements meets what it cannot read with any of these. resvg skips it, as a browser does.
    except (_NotFlat, ShapelyError, ArithmeticError, ValueError, TypeError, LookupError, AttributeError):
        return None
    size = (max(1, file.size[0] * _PROOF // SPAN), max(1, file.size[1] * _PROOF // SPAN))
    images = (file.rendered(text, size, (0, 0, *file.size)) for text in ("".join(map(_as_svg, opaque)), file.text))
    ours, true = (np.asarray(on_white(image).reduce(_BLOCK), int) for image in images)
    differences = abs(ours - true).max(axis=2)
    return opaque if differences.max() < _WRONG and (differences > _OFF).mean() < _MOST_OFF else None


def _as_svg(piece: Piece) -> str:
    rings = (shapely.get_coordinates(ring) for ring in shapely.get_rings(polygons(piece.area)))
    data = "".join("M" + "%.2f " * ring.size % tuple(ring.ravel().tolist()) for ring in rings)
    return f'<path fill="#{bytes(piece.color).hex()}" fill-rule="evenodd" d="{data}"/>'


def _blended(drawn: list[Piece]) -> list[Piece]:
    """The pieces made opaque: a translucent one is cut along all that it lies on, and mixed with each color."""
    opaque: list[Piece] = []
    overlaps = 0
    for piece in drawn:
        if piece.opacity == 1:
            opaque.append(piece)
            continue
        shapely.prepare(rest := piece.area)
        for k in np.flatnonzero(shapely.intersects(rest, [lower.area for lower in opaque]))[::-1]:
            if (overlaps := overlaps + 1) > _MOST_OVERLAPS:
                raise _NotFlat
            if part := areas(rest & opaque[k].area):
                opaque.append(_mixed(piece, part, opaque[k].color))
                if not (rest := areas(rest - opaque[k].area)):
                    break
        if rest:
            opaque.append(_mixed(piece, rest, WHITE))
    return opaque


def _mixed(piece: Piece, area: BaseGeometry, under: Color) -> Piece:
    """A part of a translucent piece, in the opaque color that it has over another."""
    color = as_color(low + (high - low) * piece.opacity for low, high in zip(under, piece.color))
    return Piece(area, color, width=piece.width)


class _Context(NamedTuple):
    """What an element takes from those round it."""

    matrix: Array
    viewport: Viewport
    style: Style
    is_clip: bool = False

    def under(self, matrix: Array) -> "_Context":
        return self._replace(matrix=self.matrix @ matrix)

    def placed(self, area: BaseGeometry) -> BaseGeometry:
        return shapely.make_valid(transformed(area, self.matrix), method="structure", keep_collapsed=False)


class _Flattener:
    """Walks an SVG, and gives each fill and stroke as the area that it covers, clipped."""

    def __init__(self, file: SvgFile) -> None:
        self._file, self._shapes, self._characters, self._points = file, 0, 0, 0

    def drawn(self, element: Element, outer: _Context, user: Element | None = None) -> list[Piece]:
        """The pieces of an element, the lowest first. `user` is the <use> that copies it, if one does."""
        opacity = 1 if outer.is_clip else _opacity(element.get("opacity", "1"))
        if element.get("display") == "none" or not opacity:
            return []
        if element.tag == "image" or any(self._file.target(element.get(k, "")) is not None for k in ("mask", "filter")):
            raise _NotFlat
        here = outer.under(document.matrix_of(element.get("transform", "")))
        here = here._replace(style=inherited(element, outer.style))
        drawn = self._content(element, here, user)
        if (clip := self._file.target(element.get("clip-path", ""))) is not None:
            parts = self.drawn(clip, here._replace(style={}, is_clip=True))
            drawn = _clipped(drawn, shapely.union_all([part.area for part in parts]))
        return drawn if opacity == 1 else _faded(drawn, opacity)

    def _content(self, element: Element, here: _Context, user: Element | None) -> list[Piece]:
        if element.tag in SHAPES:
            return self._shape(element, here) if here.style.get("visibility", "visible") == "visible" else []
        if element.tag in ("use", "svg"):
            x, y = (length(element.get(key, "0"), whole) for key, whole in zip("xy", here.viewport))
            here = here.under(np.array([[1, 0, x], [0, 1, y], [0, 0, 1]]))
        if element.tag == "use":
            copied = self._file.named.get(element.get("href", ""))
            return [] if copied is None else self.drawn(copied, here, element)
        if element.tag in ("svg", "symbol"):
            sizes = element.attrib | ({} if user is None else user.attrib)
            inward, size, viewport = document.framing(element, sizes, here.viewport)
            drawn = self._children(element, here.under(inward)._replace(viewport=viewport))
            is_open = element.get("overflow") in ("visible", "auto")
            return drawn if is_open else _clipped(drawn, here.placed(shapely.box(0, 0, *size)))
        return self._children(element, here) if element.tag in ("g", "a", "switch", "clipPath") else []

    def _children(self, element: Element, here: _Context) -> list[Piece]:
        children = [child for child in element if child.tag not in DEFINITIONS and not child.get("requiredExtensions")]
        shown = children[:1] if element.tag == "switch" else children
        return [piece for child in shown for piece in self.drawn(child, here)]

    def _shape(self, shape: Element, here: _Context) -> list[Piece]:
        style, scale = here.style, float(np.linalg.norm(here.matrix[:2, :2], 2))
        self._shapes += 1
        self._characters += len(shape.get("d", shape.get("points", "")))
        has_markers = any(self._file.target(style.get(key, "")) is not None for key in MARKERS)
        if has_markers or self._shapes > _MOST_SHAPES or self._characters > _MOST_CHARACTERS:
            raise _NotFlat
        subpaths = list(_subpaths(shape, here.viewport, TOLERANCE / scale)) if scale else []
        if here.is_clip:
            return [Piece(here.placed(_fill_area(subpaths, style.get("clip-rule", ""))), (0, 0, 0))]
        drawn = []
        if (fill := self._paint(style, "fill", "black"))[1]:
            drawn.append(Piece(here.placed(_fill_area(subpaths, style.get("fill-rule", ""))), *fill))
        width = document.stroke_width(style, here.viewport)
        if subpaths and width > 0 and (stroke := self._paint(style, "stroke", "none"))[1]:
            area = here.placed(_stroke_area(subpaths, width, style, TOLERANCE / scale))
            drawn.append(Piece(area, *stroke, width * sqrt(abs(np.linalg.det(here.matrix)))))
        self._points += sum(int(shapely.get_num_coordinates(piece.area)) for piece in drawn)
        if self._points > _MOST_POINTS:
            raise _NotFlat
        order = [*style.get("paint-order", "").split(), "fill", "stroke"]
        if order.index("stroke") < order.index("fill"):
            drawn.reverse()
        return [piece for piece in drawn if piece.area]

    def _paint(self, style: Style, key: str, default: str) -> tuple[Color, float]:
        """The color and the opacity of a fill or a stroke."""
        value, opacity = style.get(key, default), _opacity(style.get(f"{key}-opacity", "1"))
        if (server := self._file.target(value)) is not None:  # Inkscape writes a named color as a gradient of one color
            stops = server.findall("stop") or self._file.named.get(server.get("href", ""), server).findall("stop")
            if len(colors := {(s.get("stop-color", "black"), s.get("stop-opacity", "1")) for s in stops}) != 1:
                raise _NotFlat
            value, share = colors.pop()
            opacity *= _opacity(share)
        else:
            if value.startswith("url("):  # it leads nowhere, so the color after it stands in
                value = value.partition(")")[2].strip() or "none"
            value = style.get("color", "black") if value == "currentColor" else value
        color = svgelements.Color(value)
        return (WHITE, 0) if color.value is None else ((color.red, color.green, color.blue), color.opacity * opacity)


def _opacity(text: str) -> float:
    return 1 if text == "inherit" else clamped(length(text, 1), 0, 1)


def _clipped(drawn: list[Piece], clip: BaseGeometry) -> list[Piece]:
    shapely.prepare(clip)
    cut = (piece if clip.covers(piece.area) else piece._replace(area=areas(piece.area & clip)) for piece in drawn)
    return [piece for piece in cut if piece.area]


def _faded(drawn: list[Piece], opacity: float) -> list[Piece]:
    """A group's pieces, faded as one picture: what is hidden in it does not show through."""
    tree, faded = shapely.STRtree([piece.area for piece in drawn]), []
    for k, piece in enumerate(drawn):
        over = [drawn[j].area for j in sorted(tree.query(piece.area)) if j > k and drawn[j].opacity == 1]
        faded.append(piece._replace(area=areas(piece.area - shapely.union_all(over)), opacity=piece.opacity * opacity))
    return [piece for piece in faded if piece.area]


def _subpaths(shape: Element, viewport: Viewport, tolerance: float) -> Iterator[_Subpath]:
    """The subpaths of a shape, in straight steps that stray no further than `tolerance`."""
    points: list[Any] = []
    for segment in _as_path(shape, viewport):
        if isinstance(segment, svgelements.Move | svgelements.Close):
            if len(points) > 1:
                yield np.array(points, float), isinstance(segment, svgelements.Close)
            points = [tuple(segment.end)]
        elif (steps := _steps(segment, tolerance)) > 1:
            points += [*segment.npoint(np.linspace(0, 1, steps + 1)[1:-1]), tuple(segment.end)]
        else:
            points.append(tuple(segment.end))
    if len(points) > 1:
        yield np.array(points, float), False


def _steps(segment: Any, tolerance: float) -> int:
    """How many straight steps a segment needs. A chord strays by an eighth of the curve's second derivative."""
    if isinstance(segment, svgelements.Arc):
        bend = max(segment.rx, segment.ry) * segment.sweep**2
    else:
        points = list(segment)
        bends = (hypot(a.x - 2 * b.x + c.x, a.y - 2 * b.y + c.y) for a, b, c in zip(points, points[1:], points[2:]))
        bend = (len(points) - 1) * (len(points) - 2) * max(bends, default=0)
    return min(_MOST_STEPS, ceil(sqrt(bend / 8 / tolerance)))


def _as_path(shape: Element, viewport: Viewport) -> Any:
    def value(key: str, other: str = "") -> float:
        whole = hypot(*viewport) / sqrt(2) if key == "r" else viewport["y" in key or key == "height"]
        return length(shape.get(key, shape.get(other, "0")), whole)

    if shape.tag == "path":
        return svgelements.Path(shape.get("d", ""))
    if shape.tag == "line":
        return svgelements.Path(f"M{value('x1')} {value('y1')} {value('x2')} {value('y2')}")
    if shape.tag in ("polyline", "polygon"):
        points = shape.get("points")
        return svgelements.Path(f"M{points}{'z' * (shape.tag == 'polygon')}" if points else "")
    radii = (value("r"),) * 2 if shape.tag == "circle" else (value("rx", "ry"), value("ry", "rx"))
    if shape.tag == "rect":
        x, y, *sides = map(value, ("x", "y", "width", "height"))
        return svgelements.Rect(x, y, *sides, *radii).segments() if min(sides) > 0 else ()
    return svgelements.Ellipse(value("cx"), value("cy"), *radii).segments() if min(radii) > 0 else ()


def _fill_area(subpaths: list[_Subpath], rule: str) -> BaseGeometry:
    rings = [np.vstack([points, points[:1]]) for points, _ in subpaths if len(points) > 2]
    _check_untangled(rings)
    if not rings or (len(rings) == 1 and Polygon(rings[0]).is_valid):
        return MultiPolygon([Polygon(ring) for ring in rings])
    return areas(wound_round(rings, even_odd=rule == "evenodd"))


def _stroke_area(subpaths: list[_Subpath], width: float, style: Style, tolerance: float) -> BaseGeometry:
    lines = [np.vstack([points, points[:1]]) if is_closed else points for points, is_closed in subpaths]
    _check_untangled(lines)
    if sum(dashes := document.numbers(style.get("stroke-dasharray", ""))) > 0 and min(dashes) >= 0:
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
        raise _NotFlat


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
        raise _NotFlat
    start = -(offset % period)
    for dash, gap in cycle(zip(dashes[::2], dashes[1::2])):
        if start >= along[-1]:
            return
        if start + dash >= 0:
            at = [start, *along[(along > start) & (along < start + dash)], start + dash]
            yield np.column_stack([np.interp(at, along, axis) for axis in line.T])
        start += dash + gap
