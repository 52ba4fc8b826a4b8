"""An SVG as pixels, by resvg, which is given only what `document` has made safe.

Hairlines, such as those that are drawn for a cutting machine, get a width that shows.
"""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from io import BytesIO
from math import sqrt
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import resvg_py
from PIL import Image

from bookbuilder.art.artwork import Array
from bookbuilder.art.subjects import Crop, OwnImage
from bookbuilder.art.svg import geometry
from bookbuilder.art.svg.document import DEFINITIONS, SHAPES, SPAN, SvgFile, svg_file
from bookbuilder.art.svg.geometry import Viewport
from bookbuilder.art.svg.parsing import NAMESPACE, SAVE_PLAIN, Style, inherited
from bookbuilder.base.errors import Refusal

BOLDEST = SPAN / 200  # no line is thickened beyond this, or a small picture would clog
_HAIR = SPAN / 4000  # the width of a line that is given none
_THINNEST = 4  # pixels across a line: enough to trace, and 0.5 to 1 pt in print


def rasterized(own: OwnImage, size: tuple[int, int], crop: Crop | None) -> Image.Image:
    """A crop of an SVG, or all of it, as an RGBA image of this size."""
    file = svg_file(own)
    crop = crop or (0, 0, *file.size)
    least = min(_THINNEST * (crop[2] - crop[0]) / size[0], BOLDEST)
    return rendered(own, thickened(file, least).text, size, crop)


def rendered(own: OwnImage, elements: str, size: tuple[int, int], crop: Crop) -> Image.Image:
    """A crop of some SVG elements as an RGBA image. `own` is the file to blame if they cannot be drawn."""
    left, top, right, bottom = crop
    frame = f'width="{size[0]}" height="{size[1]}" viewBox="{left} {top} {right - left} {bottom - top}"'
    text = f'<svg xmlns="{NAMESPACE}" {frame} preserveAspectRatio="none">{elements}</svg>'
    try:
        png = resvg_py.svg_to_bytes(text, skip_system_fonts=True, dpi=96)
    except ValueError:
        raise Refusal(f"{own.path.name} cannot be drawn", SAVE_PLAIN, own.key) from None
    return Image.open(BytesIO(png))


class _Shown(NamedTuple):
    element: Element
    is_filled: bool
    width: float | None  # of its stroke, in its own units
    scale: float  # the file's pixels to one of those


def _shown(file: SvgFile, element: Element, matrix: Array, viewport: Viewport, above: Style) -> Iterator[_Shown]:
    """Each shape and image, once for each time that it is drawn."""
    if element.get("display") == "none":
        return
    style, children = inherited(element, above), [child for child in element if child.tag not in DEFINITIONS]
    with suppress(ArithmeticError, ValueError, TypeError, LookupError):  # what cannot be read moves nothing
        matrix = matrix @ geometry.matrix(element.attrib["transform"])
    if element.tag in ("svg", "symbol", "use"):
        inward, _, viewport = geometry.framing(element, element.attrib, viewport)
        matrix = matrix @ inward
    if element.tag == "use" and (copied := file.named.get(element.get("href", ""))) is not None:
        children = [copied]
    if element.tag in (*SHAPES, "image") and 0 < (scale := sqrt(abs(np.linalg.det(matrix)))) < np.inf:
        width = None if style.get("stroke", "none") == "none" else geometry.stroke_width(style, viewport)
        is_filled = element.tag == "image" or (style.get("fill") != "none" and element.tag != "line")
        yield _Shown(element, is_filled, width, scale)
    for child in children:
        yield from _shown(file, child, matrix, viewport, style)


def thickened(file: SvgFile, least: float) -> SvgFile:
    """A file with no line thinner than `least` of its pixels, and with plain widths for non-scaling strokes."""
    shown = list(_shown(file, file.root, np.eye(3), file.size, {}))
    # A line of no width is not drawn, but where there is nothing else it is a CAD program's hairline.
    is_plot = not any(one.is_filled or one.width for one in shown)
    wanted: dict[Element, float] = {}
    changed = set()
    for element, _, width, scale in shown:
        if width is not None and (width > 0 or is_plot):
            is_fixed = element.get("vector-effect") == "non-scaling-stroke"
            meant = max(width * file.screen_pixel / scale if is_fixed else width or _HAIR / scale, least / scale)
            wanted[element] = max(meant, wanted.get(element, 0))
            if meant != width:
                changed.add(element)
    if not changed:
        return file
    copies = dict(zip(file.root.iter(), deepcopy(file.root).iter()))
    for element in changed:
        copies[element].set("stroke-width", f"{wanted[element]:.6g}")
    return file._replace(root=copies[file.root], named={name: copies[part] for name, part in file.named.items()})
