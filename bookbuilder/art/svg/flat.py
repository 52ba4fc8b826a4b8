"""An SVG as opaque areas, one for each fill and stroke, if it looks the same that way. y runs down."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from PIL import Image
from shapely.errors import ShapelyError
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import WHITE, Array, Color, areas, as_color, polygons, transformed
from bookbuilder.art.subjects import OwnImage
from bookbuilder.art.svg import geometry
from bookbuilder.art.svg.document import DEFINITIONS, SHAPES, SPAN, SvgFile, svg_file
from bookbuilder.art.svg.geometry import NotFlat, length
from bookbuilder.art.svg.parsing import MARKERS, Style, inherited
from bookbuilder.art.svg.raster import rendered, thickened
from bookbuilder.base.geometry import clamped

TOLERANCE = SPAN / 20_000  # a hundredth of a millimetre, on a page
# Beyond any of these, pixels are quicker.
_MOST_SHAPES, _MOST_CHARACTERS, _MOST_POINTS, _MOST_OVERLAPS = 10_000, 2_000_000, 500_000, 3000
_PROOF, _BLOCK = 800, 4  # the areas are compared with resvg's image at this size, in blocks of so many pixels
_WRONG = 64  # of 255: no block may differ by this much
_OFF, _MOST_OFF = 16, 0.02  # and only this share of them by more than this


class Piece(NamedTuple):
    area: BaseGeometry
    color: Color
    opacity: float = 1
    width: float = 0  # of the stroke that it is, if it is one


@lru_cache(maxsize=32)
def flat(own: OwnImage) -> list[Piece] | None:
    """An SVG's opaque areas, the lowest first. None if it has gradients, masks, or anything that we draw amiss."""
    file = thickened(svg_file(own), 0)
    try:
        with np.errstate(all="raise", under="ignore"):
            opaque = _blended(_Flattener(file).drawn(file.root, _Context(np.eye(3), file.size, {})))
    # svgelements meets what it cannot read with any of these. resvg skips it, as a browser does.
    except (NotFlat, ShapelyError, ArithmeticError, ValueError, TypeError, LookupError, AttributeError):
        return None
    size = (max(1, file.size[0] * _PROOF // SPAN), max(1, file.size[1] * _PROOF // SPAN))
    ours, true = (rendered(own, text, size, (0, 0, *file.size)) for text in (_as_svg(opaque), file.text))
    differences = abs(_blocks(ours) - _blocks(true)).max(axis=2)
    return opaque if differences.max() < _WRONG and (differences > _OFF).mean() < _MOST_OFF else None


def _as_svg(opaque: list[Piece]) -> str:
    def data(piece: Piece) -> str:
        rings = (shapely.get_coordinates(ring) for ring in shapely.get_rings(polygons(piece.area)))
        return "".join("M" + "%.2f " * ring.size % tuple(ring.ravel().tolist()) for ring in rings)

    return "".join(f'<path fill="#{bytes(p.color).hex()}" fill-rule="evenodd" d="{data(p)}"/>' for p in opaque)


def _blocks(image: Image.Image) -> np.ndarray:
    paper = Image.new("RGBA", image.size, WHITE)
    return np.asarray(Image.alpha_composite(paper, image).reduce(_BLOCK), int)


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
                raise NotFlat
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
    viewport: geometry.Viewport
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
            raise NotFlat
        here = outer.under(geometry.matrix(element.get("transform", "")))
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
            return self._framed(element, here, element.attrib | ({} if user is None else user.attrib))
        return self._children(element, here) if element.tag in ("g", "a", "switch", "clipPath") else []

    def _children(self, element: Element, here: _Context) -> list[Piece]:
        children = [child for child in element if child.tag not in DEFINITIONS and not child.get("requiredExtensions")]
        shown = children[:1] if element.tag == "switch" else children
        return [piece for child in shown for piece in self.drawn(child, here)]

    def _framed(self, element: Element, here: _Context, sizes: Style) -> list[Piece]:
        inward, size, viewport = geometry.framing(element, sizes, here.viewport)
        drawn = self._children(element, here.under(inward)._replace(viewport=viewport))
        is_open = element.get("overflow") in ("visible", "auto")
        return drawn if is_open else _clipped(drawn, here.placed(shapely.box(0, 0, *size)))

    def _shape(self, shape: Element, here: _Context) -> list[Piece]:
        style, scale = here.style, float(np.linalg.norm(here.matrix[:2, :2], 2))
        self._shapes += 1
        self._characters += len(shape.get("d", shape.get("points", "")))
        has_markers = any(self._file.target(style.get(key, "")) is not None for key in MARKERS)
        if has_markers or self._shapes > _MOST_SHAPES or self._characters > _MOST_CHARACTERS:
            raise NotFlat
        subpaths = list(geometry.subpaths(shape, here.viewport, TOLERANCE / scale)) if scale else []
        if here.is_clip:
            return [Piece(here.placed(geometry.fill_area(subpaths, style.get("clip-rule", ""))), (0, 0, 0))]
        drawn = []
        if (fill := self._paint(style, "fill", "black"))[1]:
            drawn.append(Piece(here.placed(geometry.fill_area(subpaths, style.get("fill-rule", ""))), *fill))
        width = geometry.stroke_width(style, here.viewport)
        if subpaths and width > 0 and (stroke := self._paint(style, "stroke", "none"))[1]:
            area = here.placed(geometry.stroke_area(subpaths, width, style, TOLERANCE / scale))
            drawn.append(Piece(area, *stroke, width * sqrt(abs(np.linalg.det(here.matrix)))))
        self._points += sum(int(shapely.get_num_coordinates(piece.area)) for piece in drawn)
        if self._points > _MOST_POINTS:
            raise NotFlat
        order = [*style.get("paint-order", "").split(), "fill", "stroke"]
        if order.index("stroke") < order.index("fill"):
            drawn.reverse()
        return [piece for piece in drawn if piece.area]

    def _paint(self, style: Style, key: str, default: str) -> tuple[Color, float]:
        value = style.get(key, default)
        if (server := self._file.target(value)) is not None:
            color, opacity = self._swatch(server)
        else:
            if value.startswith("url("):  # it leads nowhere, so the color after it stands in
                value = value.partition(")")[2].strip() or "none"
            color, opacity = geometry.color(style.get("color", "black") if value == "currentColor" else value)
        return color, opacity * _opacity(style.get(f"{key}-opacity", "1"))

    def _swatch(self, server: Element) -> tuple[Color, float]:
        """The color and opacity of a gradient of one color, which is how Inkscape writes a named color."""
        stops = server.findall("stop") or self._file.named.get(server.get("href", ""), server).findall("stop")
        colors = {(stop.get("stop-color", "black"), stop.get("stop-opacity", "1")) for stop in stops}
        if len(colors) != 1:
            raise NotFlat
        ((name, share),) = colors
        color, opacity = geometry.color(name)
        return color, opacity * _opacity(share)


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
