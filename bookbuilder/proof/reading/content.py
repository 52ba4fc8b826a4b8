"""Walks a page's content with the graphics state, and notes what is really painted."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, NamedTuple

from pypdf.generic import ContentStream

from bookbuilder.base.geometry import INCH, Box
from bookbuilder.proof.reading import objects
from bookbuilder.proof.reading.color import CMYK, GREY, RGB, Color, Space, gradient_color, space_of
from bookbuilder.proof.reading.document import Matrix, OpenPdf, overhang
from bookbuilder.proof.reading.fonts import FontTrial, font_name, glyph_codes, is_embedded
from bookbuilder.proof.reading.images import image_color, vet_image
from bookbuilder.proof.reading.objects import Dictionary, Stream, TooLarge, listed, plain_value, unpacked

# Nearly all of a maze is the points of paths and their joins, which no rule concerns and pypdf would be slow to parse.
_SHAPING = rb"(?:(?:\s++[-+.\d]++){1,6}+\s++(?:[mlcvyJjM]|re)(?:\sh)?(?=\s))++"
_VERBATIM = rb"\((?:\\.|[^\\()])*+|%[^\r\n]*|\sID\s.*?(?:\sEI\s|\Z)"  # a string, a comment, or an inline image's data
_VERBATIM_OR_SHAPING = re.compile(rb"(%b)|%b" % (_VERBATIM, _SHAPING), re.DOTALL)
# The short names that an inline image may use.
_IMAGE_KEYS = {
    **{"/W": "/Width", "/H": "/Height", "/BPC": "/BitsPerComponent", "/CS": "/ColorSpace", "/IM": "/ImageMask"},
    **{"/F": "/Filter", "/DP": "/DecodeParms", "/D": "/Decode"},
}
_IMAGE_NAMES = {
    **{"/G": "/DeviceGray", "/RGB": "/DeviceRGB", "/CMYK": "/DeviceCMYK", "/I": "/Indexed"},
    **{"/AHx": "/ASCIIHexDecode", "/A85": "/ASCII85Decode", "/LZW": "/LZWDecode", "/Fl": "/FlateDecode"},
    **{"/RL": "/RunLengthDecode", "/CCF": "/CCITTFaxDecode", "/DCT": "/DCTDecode"},
}
_FILLS = {"f", "F", "f*", "B", "B*", "b", "b*"}
_STROKES = {"S", "s", "B", "B*", "b", "b*"}
_OUTLINED, _FILLED_AND_OUTLINED, _INVISIBLE = 1, 2, 3  # modes of text
_PIXEL_FONT_SCALE = 0.1  # a Type 3 font with so large a matrix counts in pixels, and its size then says nothing
_DEVICE_SPACES = {"g": GREY, "rg": RGB, "k": CMYK}
_COLOR_OPERATORS = {*_DEVICE_SPACES, "cs", "sc", "scn"}
_color_in = lru_cache(maxsize=256)(Space.color)  # a book sets the same few colors again and again


class _Brush(NamedTuple):
    """What fills, or strokes, are painted with."""

    space: Space = GREY
    color: Color | None = GREY.initial
    pattern: Any = None
    opacity: float = 1
    overprints: bool = False


class _State(NamedTuple):
    """As much of PDF's graphics state as a printer's rules concern."""

    matrix: Matrix
    fill: _Brush = _Brush()
    stroke: _Brush = _Brush()
    width: float = 1
    blend: str = "/Normal"
    soft_mask: bool = False
    transfer: bool = False
    font: Any = None
    font_size: float = 0
    text_mode: int = 0
    text_matrix: Matrix = Matrix()


def _state_after(state: _State, operator: str, operands: Any, resources: Any) -> _State:
    match operator:
        case "cm":
            return state._replace(matrix=Matrix.of(operands) @ state.matrix)
        case "w":
            return state._replace(width=float(operands[0]))
        case "gs":
            return _with_parameters(state, resources["/ExtGState"][operands[0]])
        case "BT":
            return state._replace(text_matrix=Matrix())
        case "Tm":
            return state._replace(text_matrix=Matrix.of(operands))
        case "Tf":
            return state._replace(font=resources["/Font"][operands[0]], font_size=float(operands[1]))
        case "Tr":
            return state._replace(text_mode=int(operands[0]))
    if operator.lower() not in _COLOR_OPERATORS:
        return state
    if operator.isupper():
        return state._replace(stroke=_with_color(state.stroke, operator.lower(), operands, resources))
    return state._replace(fill=_with_color(state.fill, operator, operands, resources))


def _with_color(brush: _Brush, operator: str, operands: Any, resources: Any) -> _Brush:
    if operator == "cs":
        space = space_of(operands[0], resources)
        return brush._replace(space=space, color=space.initial, pattern=None)
    space, pattern = _DEVICE_SPACES.get(operator, brush.space), None
    if isinstance(operands[-1], str):
        operands, pattern = operands[:-1], resources["/Pattern"][operands[-1]]
    color = _color_in(space, tuple(map(float, operands))) if operands else None
    return brush._replace(space=space, color=color, pattern=pattern)


def _with_parameters(state: _State, given: Any) -> _State:
    font, font_size = given.get("/Font", (state.font, state.font_size))
    fill, stroke = state.fill, state.stroke
    curves = listed(given.get("/TR2", given.get("/TR")))
    return state._replace(
        width=float(given.get("/LW", state.width)),
        fill=fill._replace(
            opacity=float(given.get("/ca", fill.opacity)),
            overprints=given.get("/op", given.get("/OP", fill.overprints)),
        ),
        stroke=stroke._replace(
            opacity=float(given.get("/CA", stroke.opacity)), overprints=given.get("/OP", stroke.overprints)
        ),
        blend=listed(given.get("/BM", state.blend))[0],
        soft_mask=isinstance(given["/SMask"], dict) if "/SMask" in given else state.soft_mask,
        transfer=any(isinstance(curve, dict) for curve in curves) if curves else state.transfer,
        font=font,
        font_size=float(font_size),
    )


class PlacedImage(NamedTuple):
    dpi: float  # as placed, the lower of across and down
    one_bit: bool
    covers_page: bool


@dataclass
class Painted:
    """What one page paints. Widths and sizes are points on the paper."""

    colors: dict[Color, None] = field(default_factory=dict)  # a set in the order of first use
    lines: set[float] = field(default_factory=set)
    type_sizes: set[float] = field(default_factory=set)
    missing_fonts: set[str] = field(default_factory=set)
    broken_fonts: set[str] = field(default_factory=set)
    transparency: set[str] = field(default_factory=set)
    press_effects: set[str] = field(default_factory=set)  # which a screen does not show as a press does
    images: set[PlacedImage] = field(default_factory=set)


class _Content(NamedTuple):
    steps: list[tuple[str, Any]]  # each operator, with its operands
    size: int  # bytes


def _content(*streams: Stream) -> _Content:
    data = bytearray()
    for stream in streams:
        data += unpacked(stream) + b"\n"
        _vet_load(0, len(data))
    parsed = ContentStream(None, None, forced_encoding="bytes")
    # With an idle operator last, or pypdf would let an array pass that never ends.
    parsed.set_data(b"".join(filter(None, _VERBATIM_OR_SHAPING.split(data))) + b"n\n")
    return _Content([(operator.decode("latin-1"), operands) for operands, operator in parsed.operations], len(data))


def _in_full(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_in_full, value))
    return _IMAGE_NAMES.get(value, value) if isinstance(value, str) else value


def _inline_image(settings: Any, data: bytes) -> Stream:
    image = Stream(lambda: data, len(data))
    image.update((_IMAGE_KEYS.get(key, key), _in_full(value)) for key, value in plain_value(settings, {}).items())
    vet_image(image)
    return image


def _vet_load(steps: int, size: int) -> None:
    if steps > objects.PAGE_STEPS or size > objects.STREAM_BYTES:
        most = f"up to {objects.PAGE_STEPS:,} instructions and {objects.STREAM_BYTES / 1e6:g} MB a page"
        raise TooLarge("draws too much", most)


class PageReader:
    """Reads the pages of one document, parsing each form, decoding each image and trying each glyph once."""

    def __init__(self, doc: OpenPdf) -> None:
        self.doc = doc
        self.form, self._trial = cache(_content), cache(FontTrial)
        self.image_colors: dict[Stream, Color] = {}

    def painted(self, page: int) -> Painted:
        """What a page paints. Call it before rendering the page, as it refuses one that draws too much."""
        sheet, source = self.doc.sheets[page], self.doc.objects.pages[page - 1]
        scale = Matrix(sheet.unit, 0, 0, sheet.unit)
        walk = _Walk(self, scale.box(sheet.box))
        with self.doc.reading(page):
            content = _content(*(part for part in listed(source.get("/Contents")) if part is not None))
            walk.run(content, source.get("/Resources"), _State(scale))
            faults = (self._trial(font).fault(codes) for font, codes in walk.glyphs.items())
            walk.painted.broken_fonts.update(filter(None, faults))
        return walk.painted


class _Walk:
    """Runs through one page, and the forms and patterns that it draws."""

    def __init__(self, reader: PageReader, page: Box) -> None:
        self.painted = Painted()
        self.glyphs: dict[Dictionary, set[bytes]] = defaultdict(set)  # the codes shown in each embedded font
        self._reader, self._page = reader, page
        self._open: list[tuple[_Content, Any, Matrix]] = []  # being run, with its resources and first matrix
        self._tiles: set[tuple[Stream, _State]] = set()
        self._steps = self._size = 0

    def _count(self, steps: int, size: int = 0) -> None:
        self._steps, self._size = self._steps + steps, self._size + size
        _vet_load(self._steps, self._size)

    def run(self, content: _Content, resources: Any, state: _State) -> None:
        if any(content is running for running, _, _ in self._open):
            raise ValueError("a form or a pattern contains itself")
        self._count(len(content.steps), content.size)
        self._open.append((content, resources, state.matrix))
        saved = []
        for operator, operands in content.steps:
            if operator == "q":
                saved.append(state)
            elif operator == "Q":
                state = saved.pop() if saved else state
            elif operator in _FILLS or operator in _STROKES:
                self._path(state, operator in _FILLS, operator in _STROKES)
            elif operator in ("Tj", "TJ", "'", '"'):
                self._text(state, operands[-1])
            elif operator == "Do":
                self._xobject(state, resources["/XObject"][operands[0]], resources)
            elif operator == "INLINE IMAGE":
                self._image(state, _inline_image(operands["settings"], operands["data"]), resources)
            elif operator == "sh":
                self._note_paint(state, state.fill, gradient_color(resources["/Shading"][operands[0]], resources))
            else:
                state = _state_after(state, operator, operands, resources)
        self._open.pop()

    def _note_paint(self, state: _State, brush: _Brush, color: Color | None) -> None:
        if color:
            self.painted.colors[color] = None
        if brush.opacity < 1:
            self.painted.transparency.add(f"an opacity of {min(brush.opacity, 0.99):.0%}")
        if state.blend not in ("/Normal", "/Compatible"):
            self.painted.transparency.add(f"the blend mode {state.blend[1:]}")
        if state.soft_mask:
            self.painted.transparency.add("a soft mask")
        if brush.overprints and color and color.model in ("grey", "CMYK") and color.grey == 0:
            self.painted.press_effects.add("white set to overprint")
        if state.transfer:
            self.painted.press_effects.add("a transfer function")

    def _use_brush(self, state: _State, brush: _Brush) -> None:
        self._note_paint(state, brush, brush.color)
        if brush.pattern is None:
            return
        _, resources, base = self._open[-1]
        if "/Shading" in brush.pattern:
            self._note_paint(state, brush, gradient_color(brush.pattern["/Shading"], resources))
        else:
            # A tile is placed in its parent's first coordinates, whatever cm came since.
            ink = _Brush(color=brush.color or GREY.initial)
            tile = _State(Matrix.of(brush.pattern.get("/Matrix", Matrix())) @ base, ink, ink)
            if (brush.pattern, tile) not in self._tiles:
                self.run(self._reader.form(brush.pattern), brush.pattern.get("/Resources", resources), tile)
                self._tiles.add((brush.pattern, tile))

    def _path(self, state: _State, fills: bool, strokes: bool) -> None:
        if fills:
            self._use_brush(state, state.fill)
        if strokes:
            self._use_brush(state, state.stroke)
            self.painted.lines.add(state.width * state.matrix.least_scale)

    def _text(self, state: _State, shown: Any) -> None:
        mode = state.text_mode % 4  # the upper four also clip
        parts = [part for part in listed(shown) if isinstance(part, bytes)]
        self._count(sum(map(len, parts)))
        if mode == _INVISIBLE or not any(part.strip(b" ") for part in parts):
            return
        self._path(state, fills=mode != _OUTLINED, strokes=mode == _OUTLINED)
        if mode == _FILLED_AND_OUTLINED:  # the stroke fakes a bold face, and is no line of its own
            self._use_brush(state, state.stroke)
        font = state.font
        if is_embedded(font):
            self.glyphs[font].update(glyph_codes(font, b"".join(parts)))
        else:
            self.painted.missing_fonts.add(font_name(font))
        if "/FontMatrix" not in font or abs(float(font["/FontMatrix"][0])) < _PIXEL_FONT_SCALE:
            m = state.text_matrix @ state.matrix
            height = abs(m.a * m.d - m.b * m.c) / (math.hypot(m.a, m.b) or 1)  # square to the baseline
            self.painted.type_sizes.add(abs(state.font_size) * height)

    def _xobject(self, state: _State, xobject: Any, resources: Any) -> None:
        if xobject["/Subtype"] == "/Image":
            self._image(state, xobject, resources)
            return
        if "/Group" in xobject:  # is blended as a whole, though it may be opaque inside
            self._note_paint(state, state.fill, None)
        inner = state._replace(matrix=Matrix.of(xobject.get("/Matrix", Matrix())) @ state.matrix)
        self.run(self._reader.form(xobject), xobject.get("/Resources", resources), inner)

    def _image(self, state: _State, image: Any, resources: Any) -> None:
        m = state.matrix
        across, down = math.hypot(m.a, m.b), math.hypot(m.c, m.d)
        if not across or not down:
            return
        stencil = bool(image.get("/ImageMask", False))
        if stencil:
            self._use_brush(state, state.fill)
        else:
            if image not in (known := self._reader.image_colors):
                known[image] = image_color(image, resources)
            self._note_paint(state, state.fill, known[image])
        if "/SMask" in image or image.get("/SMaskInData", 0):
            self.painted.transparency.add("an image with an alpha channel")
        bare = overhang(self._page, m.box(Box(0, 0, 1, 1)))
        dpi = INCH * min(image["/Width"] / across, image["/Height"] / down)
        self.painted.images.add(PlacedImage(dpi, stencil or image.get("/BitsPerComponent") == 1, bare < 1))
