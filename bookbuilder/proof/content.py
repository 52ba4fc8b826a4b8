"""Walks a page's content with the graphics state, and notes what is really painted."""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pikepdf
from pikepdf import Matrix, Rectangle

from bookbuilder.proof.color import CMYK, GREY, RGB, Color, Space, gradient_color, image_color, space_of
from bookbuilder.proof.document import Document

_FILLS = {"f", "F", "f*", "B", "B*", "b", "b*"}
_STROKES = {"S", "s", "B", "B*", "b", "b*"}
_DEVICES = {"g": GREY, "rg": RGB, "k": CMYK}
# Without the operators that build paths, which are nearly all of a maze and change no state.
_OPERATORS = "q Q cm w gs g G rg RG k K cs CS sc SC scn SCN BT Tf Tm Tr Tj TJ ' \" Do sh BI ID EI " + " ".join(
    _FILLS | _STROKES
)


@dataclass(frozen=True)
class Picture:
    dpi: float  # as placed, the lower of across and down
    one_bit: bool
    covers_page: bool


@dataclass
class Marks:
    """What one page paints. Widths and sizes are points on the paper."""

    colors: list[Color] = field(default_factory=list)
    lines: set[float] = field(default_factory=set)
    type_sizes: set[float] = field(default_factory=set)
    missing_fonts: set[str] = field(default_factory=set)
    transparency: set[str] = field(default_factory=set)
    pictures: set[Picture] = field(default_factory=set)


class _Brush(NamedTuple):
    space: Space = GREY
    color: Color | None = GREY.initial
    pattern: Any = None
    opacity: float = 1


class _State(NamedTuple):
    matrix: Matrix
    fill: _Brush = _Brush()
    stroke: _Brush = _Brush()
    width: float = 1
    blend: str = "/Normal"
    soft_mask: bool = False
    font: Any = None
    font_size: float = 0
    text_mode: int = 0
    text_matrix: Matrix = Matrix()


class Reader:
    """Reads the pages of one document, parsing each form and decoding each image once."""

    def __init__(self, doc: Document) -> None:
        self._doc = doc
        self._parsed: dict[tuple[int, int], list[tuple[str, Any]]] = {}
        self._image_colors: dict[tuple[int, int], Color] = {}

    def marks(self, page: int) -> Marks:
        sheet, source = self._doc.sheets[page], self._doc.pdf.pages[page - 1].obj
        scale = Matrix().scaled(sheet.unit, sheet.unit)
        walk = _Walk(self, scale.transform(sheet.box))
        with self._doc.reading(page):
            walk.run(source, source.get("/Resources"), _State(scale))
        return walk.marks

    def instructions(self, source: Any) -> list[tuple[str, Any]]:
        if source.objgen not in self._parsed:
            steps = pikepdf.parse_content_stream(source, _OPERATORS)
            self._parsed[source.objgen] = [(str(step.operator), list(step.operands)) for step in steps]
        return self._parsed[source.objgen]

    def image_color(self, image: Any, resources: Any) -> Color:
        if image.objgen not in self._image_colors:
            self._image_colors[image.objgen] = image_color(image, resources)
        return self._image_colors[image.objgen]

    def inline_image(self, inline: Any) -> pikepdf.Stream:
        return self._doc.pdf.make_stream(inline.read_raw_bytes(), inline.obj)


class _Walk:
    def __init__(self, reader: Reader, page: Rectangle) -> None:
        self.marks = Marks()
        self._reader, self._page = reader, page
        self._open: list[tuple[Any, Any, Matrix]] = []  # streams being run: id, resources, first matrix

    def run(self, source: Any, resources: Any, state: _State) -> None:
        if any(source.objgen == running for running, _, _ in self._open):
            raise ValueError("a form or a pattern contains itself")
        self._open.append((source.objgen, resources, state.matrix))
        saved = []
        for operator, operands in self._reader.instructions(source):
            if operator == "q":
                saved.append(state)
            elif operator == "Q":
                state = saved.pop() if saved else state
            elif operator in _FILLS or operator in _STROKES:
                self._path(state, operator in _FILLS, operator in _STROKES)
            elif operator in ("Tj", "TJ", "'", '"'):
                self._text(state, operands[-1])
            elif operator == "Do":
                self._xobject(state, resources.XObject[operands[0]], resources)
            elif operator == "INLINE IMAGE":
                self._image(state, self._reader.inline_image(operands[0]), resources)
            elif operator == "sh":
                self._paint(state, state.fill, gradient_color(resources.Shading[operands[0]], resources))
            else:
                state = _changed(state, operator, operands, resources)
        self._open.pop()

    def _paint(self, state: _State, brush: _Brush, color: Color | None) -> None:
        if color and color not in self.marks.colors:
            self.marks.colors.append(color)
        if brush.opacity < 1:
            self.marks.transparency.add(f"an opacity of {brush.opacity:.0%}")
        if state.blend not in ("/Normal", "/Compatible"):
            self.marks.transparency.add(f"the blend mode {state.blend[1:]}")
        if state.soft_mask:
            self.marks.transparency.add("a soft mask")

    def _brush(self, state: _State, brush: _Brush) -> None:
        self._paint(state, brush, brush.color)
        if brush.pattern is None:
            return
        _, resources, base = self._open[-1]
        if "/Shading" in brush.pattern:
            self._paint(state, brush, gradient_color(brush.pattern.Shading, resources))
        else:
            # A tile is placed in its parent's first coordinates, whatever cm came since.
            ink = _Brush(color=brush.color or GREY.initial)
            tile = _State(_matrix(brush.pattern) @ base, ink, ink)
            self.run(brush.pattern, brush.pattern.get("/Resources", resources), tile)

    def _path(self, state: _State, fills: bool, strokes: bool) -> None:
        if fills:
            self._brush(state, state.fill)
        if strokes:
            self._brush(state, state.stroke)
            self.marks.lines.add(state.width * _least_scale(state.matrix))

    def _text(self, state: _State, shown: Any) -> None:
        mode = state.text_mode % 4  # the upper four also clip
        parts = (part for part in shown.wrap_in_array() if isinstance(part, pikepdf.String))
        if mode == 3 or not any(bytes(part).strip(b" ") for part in parts):
            return
        self._path(state, fills=mode != 1, strokes=mode == 1)
        if mode == 2:  # the stroke fakes a bold face, and is no line of its own
            self._brush(state, state.stroke)
        font = state.font
        if not _embedded(font):
            self.marks.missing_fonts.add(str(font.get("/BaseFont", "/unnamed"))[1:])
        # A Type 3 font may count in pixels instead of ems, and then its size says nothing.
        if "/FontMatrix" not in font or abs(float(font.FontMatrix[0])) < 0.1:
            m = state.text_matrix @ state.matrix
            height = abs(m.a * m.d - m.b * m.c) / (math.hypot(m.a, m.b) or 1)  # square to the baseline
            self.marks.type_sizes.add(abs(state.font_size) * height)

    def _xobject(self, state: _State, xobject: Any, resources: Any) -> None:
        if xobject.Subtype == "/Image":
            self._image(state, xobject, resources)
            return
        if "/Group" in xobject:  # is blended as a whole, though it may be opaque inside
            self._paint(state, state.fill, None)
        inner = state._replace(matrix=_matrix(xobject) @ state.matrix)
        self.run(xobject, xobject.get("/Resources", resources), inner)

    def _image(self, state: _State, image: Any, resources: Any) -> None:
        m = state.matrix
        across, down = math.hypot(m.a, m.b), math.hypot(m.c, m.d)
        if not across or not down:
            return
        stencil = bool(image.get("/ImageMask", False))
        if stencil:
            self._brush(state, state.fill)
        else:
            self._paint(state, state.fill, self._reader.image_color(image, resources))
        if "/SMask" in image or image.get("/SMaskInData", 0):
            self.marks.transparency.add("an image with an alpha channel")
        box, page = m.transform(Rectangle(0, 0, 1, 1)), self._page
        bare = max(box.llx - page.llx, box.lly - page.lly, page.urx - box.urx, page.ury - box.ury)
        dpi = 72 * min(int(image.Width) / across, int(image.Height) / down)
        self.marks.pictures.add(Picture(dpi, stencil or image.get("/BitsPerComponent") == 1, bare < 1))


def _changed(state: _State, operator: str, operands: Any, resources: Any) -> _State:
    match operator:
        case "cm":
            return state._replace(matrix=Matrix(*map(float, operands)) @ state.matrix)
        case "w":
            return state._replace(width=float(operands[0]))
        case "gs":
            return _with_parameters(state, resources.ExtGState[operands[0]])
        case "BT":
            return state._replace(text_matrix=Matrix())
        case "Tm":
            return state._replace(text_matrix=Matrix(*map(float, operands)))
        case "Tf":
            return state._replace(font=resources.Font[operands[0]], font_size=float(operands[1]))
        case "Tr":
            return state._replace(text_mode=int(operands[0]))
    if operator.isupper():
        return state._replace(stroke=_dipped(state.stroke, operator.lower(), operands, resources))
    return state._replace(fill=_dipped(state.fill, operator, operands, resources))


def _dipped(brush: _Brush, operator: str, operands: Any, resources: Any) -> _Brush:
    if operator == "cs":
        space = space_of(operands[0], resources)
        return _Brush(space, space.initial, None, brush.opacity)
    space, pattern = _DEVICES.get(operator, brush.space), None
    if isinstance(operands[-1], pikepdf.Name):
        operands, pattern = operands[:-1], resources.Pattern[operands[-1]]
    color = space.color([float(value) for value in operands]) if operands else None
    return _Brush(space, color, pattern, brush.opacity)


def _with_parameters(state: _State, given: Any) -> _State:
    font, font_size = given.get("/Font", (state.font, state.font_size))
    return state._replace(
        width=float(given.get("/LW", state.width)),
        fill=state.fill._replace(opacity=float(given.get("/ca", state.fill.opacity))),
        stroke=state.stroke._replace(opacity=float(given.get("/CA", state.stroke.opacity))),
        blend=str(given.BM.wrap_in_array()[0]) if "/BM" in given else state.blend,
        soft_mask=isinstance(given.SMask, pikepdf.Dictionary) if "/SMask" in given else state.soft_mask,
        font=font,
        font_size=float(font_size),
    )


def _matrix(stream: Any) -> Matrix:
    return Matrix(*map(float, stream.get("/Matrix", ())))


def _least_scale(m: Matrix) -> float:
    """The smaller singular value: how thin a round pen becomes."""
    return abs(math.hypot(m.a + m.d, m.b - m.c) - math.hypot(m.a - m.d, m.b + m.c)) / 2


def _embedded(font: Any) -> bool:
    if font.Subtype == "/Type0":
        return _embedded(font.DescendantFonts[0])
    descriptor = font.get("/FontDescriptor", {})
    return font.Subtype == "/Type3" or any(key in descriptor for key in ("/FontFile", "/FontFile2", "/FontFile3"))
