"""Walks an SVG, and gives each fill and stroke as the area that it covers, clipped. y runs down."""

from math import hypot, sqrt
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from bookbuilder.art.artwork import Color, areas
from bookbuilder.art.svg import geometry, regions
from bookbuilder.art.svg.css import MARKERS
from bookbuilder.art.svg.document import ON_CALL, SHAPES, SPAN, SvgFile, inherited
from bookbuilder.art.svg.geometry import Matrix, length
from bookbuilder.art.svg.regions import NotFlat
from bookbuilder.base.geometry import clamped

TOLERANCE = SPAN / 20_000  # a hundredth of a millimetre, on a page
_MOST_SHAPES, _MOST_CHARACTERS, _MOST_POINTS = 10_000, 2_000_000, 500_000  # beyond these, pixels are quicker


class Piece(NamedTuple):
    area: BaseGeometry
    color: Color
    opacity: float = 1
    width: float = 0  # of the stroke that it is, if it is one


class _Context(NamedTuple):
    matrix: Matrix
    viewport: tuple[float, float]
    style: dict[str, str]
    is_clip: bool = False

    def under(self, matrix: Matrix) -> "_Context":
        return self._replace(matrix=self.matrix @ matrix)

    def placed(self, area: BaseGeometry) -> BaseGeometry:
        moved = affine_transform(area, [*self.matrix[:2, :2].ravel(), *self.matrix[:2, 2]])
        return shapely.make_valid(moved, method="structure", keep_collapsed=False)


def pieces(file: SvgFile) -> list[Piece]:
    """The lowest first."""
    return _Walk(file).drawn(file.root, _Context(np.eye(3), file.size, {}))


def _opacity(text: str) -> float:
    return 1 if text == "inherit" else clamped(length(text, 1), 0, 1)


def _clipped(drawn: list[Piece], clip: BaseGeometry) -> list[Piece]:
    shapely.prepare(clip)
    cut = (piece if clip.covers(piece.area) else piece._replace(area=areas(piece.area & clip)) for piece in drawn)
    return [piece for piece in cut if piece.area]


def _faded(drawn: list[Piece], opacity: float) -> list[Piece]:
    """A group fades as one picture: what is hidden in it does not show through."""
    tree, faded = shapely.STRtree([piece.area for piece in drawn]), []
    for k, piece in enumerate(drawn):
        over = [drawn[j].area for j in sorted(tree.query(piece.area)) if j > k and drawn[j].opacity == 1]
        faded.append(piece._replace(area=areas(piece.area - shapely.union_all(over)), opacity=piece.opacity * opacity))
    return [piece for piece in faded if piece.area]


class _Walk:
    def __init__(self, file: SvgFile) -> None:
        self._file, self._shapes, self._characters, self._points = file, 0, 0, 0

    def drawn(self, element: Element, outer: _Context, user: Element | None = None) -> list[Piece]:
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
        children = [child for child in element if child.tag not in ON_CALL and not child.get("requiredExtensions")]
        shown = children[:1] if element.tag == "switch" else children
        return [piece for child in shown for piece in self.drawn(child, here)]

    def _framed(self, element: Element, here: _Context, sizes: dict[str, str]) -> list[Piece]:
        width, height = (length(sizes.get(key, "100%"), side) for key, side in zip(("width", "height"), here.viewport))
        across, down = geometry.view_box(element)[2:] or (width, height)
        inside = here.under(geometry.fitting(element, width, height))._replace(viewport=(across, down))
        drawn = self._children(element, inside)
        is_open = element.get("overflow") in ("visible", "auto")
        return drawn if is_open else _clipped(drawn, here.placed(shapely.box(0, 0, width, height)))

    def _shape(self, shape: Element, here: _Context) -> list[Piece]:
        style, scale = here.style, float(np.linalg.norm(here.matrix[:2, :2], 2))
        self._shapes += 1
        self._characters += len(shape.get("d", shape.get("points", "")))
        is_marked = any(self._file.target(style.get(key, "")) is not None for key in MARKERS)
        if is_marked or self._shapes > _MOST_SHAPES or self._characters > _MOST_CHARACTERS:
            raise NotFlat
        subpaths = list(geometry.subpaths(shape, here.viewport, TOLERANCE / scale)) if scale else []
        if here.is_clip:
            return [Piece(here.placed(regions.filled(subpaths, style.get("clip-rule", ""))), (0, 0, 0))]
        drawn = []
        if (fill := self._paint(style, "fill", "black"))[1]:
            drawn.append(Piece(here.placed(regions.filled(subpaths, style.get("fill-rule", ""))), *fill))
        width = length(style.get("stroke-width", "1"), hypot(*here.viewport) / sqrt(2))
        if subpaths and width > 0 and (stroke := self._paint(style, "stroke", "none"))[1]:
            area = here.placed(regions.stroked(subpaths, width, style, TOLERANCE / scale))
            drawn.append(Piece(area, *stroke, width * sqrt(abs(np.linalg.det(here.matrix)))))
        self._points += sum(int(shapely.get_num_coordinates(piece.area)) for piece in drawn)
        if self._points > _MOST_POINTS:
            raise NotFlat
        order = [*style.get("paint-order", "").split(), "fill", "stroke"]
        if order.index("stroke") < order.index("fill"):
            drawn.reverse()
        return [piece for piece in drawn if piece.area]

    def _paint(self, style: dict[str, str], key: str, default: str) -> tuple[Color, float]:
        value = style.get(key, default)
        if (server := self._file.target(value)) is not None:
            color, opacity = self._swatch(server)
        else:
            if value.startswith("url("):  # it leads nowhere, so the color after it stands in
                value = value.partition(")")[2].strip() or "none"
            color, opacity = geometry.color(style.get("color", "black") if value == "currentColor" else value)
        return color, opacity * _opacity(style.get(f"{key}-opacity", "1"))

    def _swatch(self, server: Element) -> tuple[Color, float]:
        """Inkscape writes a named color as a gradient of one."""
        stops = server.findall("stop") or self._file.named.get(server.get("href", ""), server).findall("stop")
        colors = {(stop.get("stop-color", "black"), stop.get("stop-opacity", "1")) for stop in stops}
        if len(colors) != 1:
            raise NotFlat
        ((name, share),) = colors
        color, opacity = geometry.color(name)
        return color, opacity * _opacity(share)
