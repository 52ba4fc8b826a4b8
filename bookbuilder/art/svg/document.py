"""An SVG that is safe to draw, and its pixels. It names nothing outside itself, and is of a size that can be printed.

resvg is given nothing else. Hairlines, such as those that are drawn for a cutting machine, get a width that shows.
"""

import re
import warnings
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from math import hypot, isfinite, sqrt
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, tostring

import numpy as np
import resvg_py
import svgelements
from PIL import Image

from bookbuilder.art.artwork import Array
from bookbuilder.art.subjects import Crop, OwnImage
from bookbuilder.art.svg import parsing
from bookbuilder.art.svg.parsing import MARKERS, Style, check_limit, inherited, limit_refusal, link_refusal
from bookbuilder.base import limits
from bookbuilder.base.errors import Refusal

SPAN = 4000  # an SVG's longer side counts as so many pixels
SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
# These are drawn only where another element refers to them.
DEFINITIONS = ("defs", "symbol", "clipPath", "mask", "marker", "pattern", "filter", "linearGradient", "radialGradient")
_LINKING = ("use", "image", "feImage", "pattern", "filter", "linearGradient", "radialGradient")
_SLOW = ("feMorphology", "feConvolveMatrix")  # their time grows with the square of a number in the file
_MOST_OCTAVES = "8"
_USUAL_SIZE = 800  # pixels on a screen, for a drawing that gives none
_URL = re.compile(r"""url\(\s*['"]?\s*([^'")]*)""", re.I)
_PIXELS = "pixels in embedded images"
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_UNITS = {"": 1, "px": 1, "in": 96, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "em": 16, "ex": 8}
BOLDEST = SPAN / 200  # no line is thickened beyond this, or a small picture would clog
_HAIR = SPAN / 4000  # the width of a line that is given none
_THINNEST = 4  # pixels across a line: enough to trace, and 0.5 to 1 pt in print

Viewport = tuple[float, float]
"""The width and the height that percentages refer to."""
_Shown = tuple[Element, bool, float | None, float]
"""A shape, whether it is filled, the width of any stroke in its own units, and the file's pixels to one of those."""


class SvgFile(NamedTuple):
    own: OwnImage
    root: Element
    size: tuple[int, int]
    named: dict[str, Element]  # by "#" and their id
    unknown: str = ""  # a color or a variable that is used and cannot be read, and so was left out
    screen_pixel: float = 1  # one pixel of a screen, in its own pixels

    @property
    def text(self) -> str:
        return tostring(self.root, "unicode")

    def target(self, value: str) -> Element | None:
        """The element that a `url(#id)` names."""
        return self.named.get(found[1].strip()) if (found := _URL.match(value)) else None

    def rasterized(self, size: tuple[int, int], crop: Crop | None) -> Image.Image:
        """A crop of it, or all of it, as an RGBA image of this size."""
        crop = crop or (0, 0, *self.size)
        least = min(_THINNEST * (crop[2] - crop[0]) / size[0], BOLDEST)
        return self.rendered(thickened(self, least).text, size, crop)

    def rendered(self, elements: str, size: tuple[int, int], crop: Crop) -> Image.Image:
        """A crop of some elements that stand for it, as an RGBA image."""
        left, top, right, bottom = crop
        frame = f'width="{size[0]}" height="{size[1]}" viewBox="{left} {top} {right - left} {bottom - top}"'
        text = f'<svg xmlns="{parsing.NAMESPACE}" {frame} preserveAspectRatio="none">{elements}</svg>'
        try:
            return Image.open(BytesIO(resvg_py.svg_to_bytes(text, skip_system_fonts=True, dpi=96)))
        except ValueError:
            raise Refusal(f"{self.own.path.name} cannot be drawn", parsing.SAVE_PLAIN, self.own.key) from None


@lru_cache(maxsize=32)
def svg_file(own: OwnImage) -> SvgFile:
    """Reads a user's SVG, or refuses it."""
    if own.part:
        whole, (left, top, right, bottom) = svg_file(replace(own, part=None)), own.part
        root = Element("svg", viewBox=f"{left} {top} {right - left} {bottom - top}")
        root.append(whole.root)
        zoom = SPAN / max(right - left, bottom - top)
        return whole._replace(root=root, size=_sized(root), screen_pixel=zoom * whole.screen_pixel)
    data = own.read()
    try:
        root, unknown = parsing.parsed(data)
        pixels = {element: _cut_links(element) for element in root.iter()}
        named: dict[str, Element] = {}
        for element in root.iter():  # of those that share an id, only the first keeps it
            if "id" in element.attrib and named.setdefault(f"#{element.get('id')}", element) is not element:
                del element.attrib["id"]
        on_screen = max(length(root.get(side, "0"), 0) for side in ("width", "height")) or _USUAL_SIZE
        file = SvgFile(own, root, _sized(root), named, screen_pixel=SPAN / on_screen)
        (tally := _Tally(file, pixels)).visit(root, {}, 0, 1)
    except Refusal as refusal:
        raise Refusal(f"{own.path.name} {refusal.cause}", refusal.remedy, own.key) from None
    drawn = (value for element, value in unknown.items() if element in tally.seen or element.tag == "stop")
    return file._replace(unknown=next(drawn, ""))


def _sized(root: Element) -> tuple[int, int]:
    """Scales the root so that its longer side is SPAN, and gives its size."""
    box = view_box(root)
    width, height = (length(root.get(side, "0"), 0) for side in ("width", "height"))
    if box and not (width > 0 and height > 0):
        width, height = box[2:]
    if not (0 < width < 1e9 and 0 < height < 1e9):
        raise Refusal("has no size", "Give its <svg> a viewBox, or a width and a height.")
    size = max(1, round(SPAN * width / max(width, height))), max(1, round(SPAN * height / max(width, height)))
    root.attrib |= {"x": "0", "y": "0", "width": str(size[0]), "height": str(size[1]), "overflow": "hidden"}
    root.set("viewBox", " ".join(map(str, box or (0, 0, width, height))))
    return size


def _cut_links(element: Element) -> int:
    """Leaves an element only links within the file, or an image that is spelled out. Gives that image's pixels."""
    href = element.attrib.pop("href", "").strip()
    link = href if element.tag in _LINKING else ""
    for target in (target for value in element.attrib.values() for target in _URL.findall(value)):
        if not target.startswith("#"):
            raise link_refusal(target)
    is_image = element.tag in ("image", "feImage")
    if is_image and link.startswith("data:"):
        return _embed(element, link)
    if link and (element.tag == "image" or not link.startswith("#")):
        raise link_refusal(link)
    if link and is_image:  # resvg would look for a file of that name
        raise Refusal("has a filter that draws one of its parts", "Remove the filter, or save it as a PNG.")
    if link:
        element.set("href", link)
    return 0


def _embed(element: Element, link: str) -> int:
    """Spells an image afresh, since resvg takes for a file's name whatever it cannot decode. Gives its pixels."""
    try:
        data = b64decode(unquote(link.partition("base64,")[2]) + "==")
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
    except Image.DecompressionBombError:
        raise limit_refusal(limits.IMAGE_PIXELS, _PIXELS) from None
    except (OSError, ValueError):
        raise Refusal("holds an image that is not a PNG, JPEG, GIF or WebP", "Save the whole as a PNG.") from None
    kind = "jpeg" if image.format == "MPO" else str(image.format).lower()
    element.set("href", f"data:image/{kind};base64,{b64encode(data).decode()}")
    return image.width * image.height


class _Tally:
    """Goes through all that would be drawn, and stops at the first limit. A loop of links runs into one too."""

    def __init__(self, file: SvgFile, pixels: dict[Element, int]) -> None:
        self._file, self._pixels, self._counts = file, pixels, Counter[str]()
        self.seen: set[Element] = set()
        self._style_at_home: dict[Element, Style] = {file.root: {}}  # a pattern inherits from where it is written
        for parent in file.root.iter():
            if len(parent):
                self._style_at_home |= dict.fromkeys(parent, inherited(parent, self._style_at_home[parent]))

    def visit(self, element: Element, above: Style, depth: int, copies: int) -> None:
        self._count(element, copies)
        check_limit(depth, limits.SVG_NESTING, parsing.NESTING_OR_LOOP)
        if element.get("display") == "none" and element.tag not in DEFINITIONS:
            return
        _check_drawable(element)
        self.seen.add(element)
        style = inherited(element, above)
        uses = [(element.get(key, ""), 1) for key in ("clip-path", "mask", "filter")]
        if element.tag in SHAPES:
            has_markers = any(style.get(key, "none") != "none" for key in MARKERS)
            points = len(re.findall(r"[\d.]+", element.get("d", element.get("points", "")))) if has_markers else 0
            uses += [(style.get(key, ""), 1) for key in ("fill", "stroke", "marker-start", "marker-end")]
            uses.append((style.get("marker-mid", ""), points))
        for value, times in uses:
            for name in _URL.findall(value):
                if (used := self._file.named.get(name.strip())) is not None and "Gradient" not in used.tag:
                    self.visit(used, self._style_at_home[used], depth + 1, copies * max(times, 1))
        if (copied := self._file.named.get(element.get("href", ""))) is not None:
            self.visit(copied, style, depth + 1, copies)
        for child in element:
            if child.tag not in DEFINITIONS:
                self.visit(child, style, depth + 1, copies)

    def _count(self, element: Element, copies: int) -> None:
        characters = len(element.get("d", "")) + len(element.get("points", ""))
        for cost, limit, things in (
            (1, limits.SVG_ELEMENTS, "elements, counting each copy"),
            (characters, limits.SVG_CHARACTERS, "characters of paths, counting each copy"),
            (element.tag == "mask" or element.tag.startswith("fe"), limits.SVG_EFFECTS, "masks and steps of filters"),
            (self._pixels[element], limits.IMAGE_PIXELS, _PIXELS),
        ):
            self._counts[things] += copies * cost
            check_limit(self._counts[things], limit, things)


def _check_drawable(element: Element) -> None:
    if element.tag in parsing.TEXT_TAGS and element.text:
        remedy = "Turn the text into outlines: Path > Object to Path in Inkscape, Create Outlines in Illustrator."
        raise Refusal(f"has text ({element.text[:30]!r}), whose font is not in the file", remedy)
    if element.tag in _SLOW:
        raise Refusal(f"has a filter ({element.tag}) that is too slow at the size of print", "Save it as a PNG.")
    if element.tag == "feTurbulence" and not re.fullmatch("[0-8]", element.get("numOctaves", "1")):
        element.set("numOctaves", _MOST_OCTAVES)  # finer ones do not show


def numbers(text: str) -> list[float]:
    return [number for number in map(float, re.findall(_NUMBER, text)) if isfinite(number)]


def length(text: str, whole: float) -> float:
    """A length in user units, where a percentage is of `whole`. What is no length is 0."""
    found = re.fullmatch(rf"({_NUMBER})\s*(\D*)", text.strip()[:40])
    return float(found[1]) * (_UNITS | {"%": whole / 100}).get(found[2], 0) if found else 0


def stroke_width(style: Style, viewport: Viewport) -> float:
    return length(style.get("stroke-width", "1"), hypot(*viewport) / sqrt(2))


def matrix_of(transform: str) -> Array:
    m = svgelements.Matrix(transform)
    return np.array([[m.a, m.c, m.e], [m.b, m.d, m.f], [0, 0, 1]], float)


def view_box(element: Element) -> list[float]:
    """The four numbers of an element's viewBox, or none if it has none."""
    box = numbers(element.get("viewBox", ""))
    return box if len(box) == 4 and min(box[2:]) > 0 else []


def framing(element: Element, sizes: Style, outer: Viewport) -> tuple[Array, Viewport, Viewport]:
    """For an element with a viewport: the matrix from its viewBox, its size from outside, and its size from inside."""
    width, height = (length(sizes.get(key, "100%"), side) for key, side in zip(("width", "height"), outer))
    if not (box := view_box(element)):
        return np.eye(3), (width, height), (width, height)
    aspect = element.get("preserveAspectRatio", "xMidYMid")
    scales = np.array([width / box[2], height / box[3]])
    scales = scales if "none" in aspect else np.full(2, scales.max() if "slice" in aspect else scales.min())
    shares = [0 if f"{axis}Min" in aspect else 1 if f"{axis}Max" in aspect else 0.5 for axis in "xY"]
    dx, dy = ((width, height) - scales * box[2:]) * shares - scales * box[:2]
    return np.array([[scales[0], 0, dx], [0, scales[1], dy], [0, 0, 1]]), (width, height), (box[2], box[3])


def _shown(file: SvgFile, element: Element, matrix: Array, viewport: Viewport, above: Style) -> Iterator[_Shown]:
    """Each shape and image, once for each time that it is drawn."""
    if element.get("display") == "none":
        return
    style, children = inherited(element, above), [child for child in element if child.tag not in DEFINITIONS]
    with suppress(ArithmeticError, ValueError, TypeError, LookupError):  # what cannot be read moves nothing
        matrix = matrix @ matrix_of(element.attrib["transform"])
    if element.tag in ("svg", "symbol", "use"):
        inward, _, viewport = framing(element, element.attrib, viewport)
        matrix = matrix @ inward
    if element.tag == "use" and (copied := file.named.get(element.get("href", ""))) is not None:
        children = [copied]
    if element.tag in (*SHAPES, "image") and 0 < (scale := sqrt(abs(np.linalg.det(matrix)))) < np.inf:
        width = None if style.get("stroke", "none") == "none" else stroke_width(style, viewport)
        is_filled = element.tag == "image" or (style.get("fill") != "none" and element.tag != "line")
        yield element, is_filled, width, scale
    for child in children:
        yield from _shown(file, child, matrix, viewport, style)


def thickened(file: SvgFile, least: float) -> SvgFile:
    """A file with no line thinner than `least` of its pixels, and with plain widths for non-scaling strokes."""
    shown = list(_shown(file, file.root, np.eye(3), file.size, {}))
    # A line of no width is not drawn, but where there is nothing else it is a CAD program's hairline.
    is_plot = not any(is_filled or width for _, is_filled, width, _ in shown)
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
