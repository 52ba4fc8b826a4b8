"""An SVG that is safe to draw: it names nothing outside itself, and is of a size that can be printed."""

import re
import warnings
from base64 import b64decode, b64encode
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, tostring

from PIL import Image

from bookbuilder.art.subjects import Crop, OwnImage
from bookbuilder.art.svg import geometry
from bookbuilder.art.svg.parsing import (
    MARKERS,
    NESTING_OR_LOOP,
    TEXT_TAGS,
    Style,
    check_limit,
    inherited,
    limit_refusal,
    link_refusal,
    parsed,
    settled,
)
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


class SvgFile(NamedTuple):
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


@lru_cache(maxsize=32)
def svg_file(own: OwnImage) -> SvgFile:
    """Reads a user's SVG, or refuses it."""
    if own.part:
        return _part_of(svg_file(replace(own, part=None)), own.part)
    data = own.read()
    try:
        root, unknown = settled(parsed(data))
        pixels = {element: _cut_links(element) for element in root.iter()}
        on_screen = max(geometry.length(root.get(side, "0"), 0) for side in ("width", "height")) or _USUAL_SIZE
        file = SvgFile(root, _sized(root), _named(root), screen_pixel=SPAN / on_screen)
        (tally := _Tally(file, pixels)).visit(root, {}, 0, 1)
    except Refusal as refusal:
        raise Refusal(f"{own.path.name} {refusal.cause}", refusal.remedy, own.key) from None
    drawn = (value for element, value in unknown.items() if element in tally.seen or element.tag == "stop")
    return file._replace(unknown=next(drawn, ""))


def _part_of(whole: SvgFile, part: Crop) -> SvgFile:
    left, top, right, bottom = part
    root = Element("svg", viewBox=f"{left} {top} {right - left} {bottom - top}")
    root.append(whole.root)
    zoom = SPAN / max(right - left, bottom - top)
    return whole._replace(root=root, size=_sized(root), screen_pixel=zoom * whole.screen_pixel)


def _named(root: Element) -> dict[str, Element]:
    """The elements by "#" and their id. Of those that share an id, only the first keeps it."""
    named: dict[str, Element] = {}
    for element in root.iter():
        if "id" in element.attrib and named.setdefault(f"#{element.get('id')}", element) is not element:
            del element.attrib["id"]
    return named


def _sized(root: Element) -> tuple[int, int]:
    """Scales the root so that its longer side is SPAN, and gives its size."""
    box = geometry.view_box(root)
    width, height = (geometry.length(root.get(side, "0"), 0) for side in ("width", "height"))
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
        check_limit(depth, limits.SVG_NESTING, NESTING_OR_LOOP)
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
    if element.tag in TEXT_TAGS and element.text:
        remedy = "Turn the text into outlines: Path > Object to Path in Inkscape, Create Outlines in Illustrator."
        raise Refusal(f"has text ({element.text[:30]!r}), whose font is not in the file", remedy)
    if element.tag in _SLOW:
        raise Refusal(f"has a filter ({element.tag}) that is too slow at the size of print", "Save it as a PNG.")
    if element.tag == "feTurbulence" and not re.fullmatch("[0-8]", element.get("numOctaves", "1")):
        element.set("numOctaves", _MOST_OCTAVES)  # finer ones do not show
