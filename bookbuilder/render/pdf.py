"""Marks as a PDF. Operators are written as text, which is ten times as fast as a canvas call for each wall."""

from bookbuilder.catalog.colors import Ink
from bookbuilder.marks import Document, Group, Image, Link, Mark, Path, Stroke, Text
from bookbuilder.progress import Tick, no_tick
from bookbuilder.render.hooks import PressCanvas
from bookbuilder.render.subsets import Subset
from bookbuilder.typeset.fonts import Font
from bookbuilder.workers import background

_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1}


def pdf(document: Document, tick: Tick = no_tick) -> bytes:
    with background() as later:
        return _written(document, PressCanvas(document, later), tick)


def _written(document: Document, canvas: PressCanvas, tick: Tick) -> bytes:
    writer = _Writer(document, canvas)
    for number, sheet in enumerate(document.sheets, 1):
        canvas.setPageSize(sheet.size)
        canvas.setTrimBox(sheet.trim)
        if document.for_press:
            canvas.setBleedBox((0, 0, *sheet.size))
        else:
            canvas.bookmarkPage(str(number))
        if sheet.bookmark:
            canvas.addOutlineEntry(sheet.bookmark, str(number))
        canvas.end_page(writer.operators(sheet.marks))
        tick()
    for subset in writer.subsets.values():
        canvas.embed(subset)
    return canvas.finished()


def _numbers(*values: float, places: int = 3) -> str:
    return " ".join([f"{value:.{places}f}".rstrip("0").rstrip(".") for value in values])


class _Writer:
    def __init__(self, document: Document, canvas: PressCanvas) -> None:
        self.document, self.canvas = document, canvas
        self.subsets: dict[Font, Subset] = {}
        self._stored: dict[object, str] = {}

    def operators(self, marks: list[Mark]) -> str:
        return "\n".join(map(self._mark, marks))

    def _mark(self, mark: Mark) -> str:
        match mark:
            case Path():
                return self._path(mark)
            case Text():
                return self._text(mark)
            case Image():
                return self._image(mark)
            case Link(box, page):
                self.canvas.linkAbsolute("", str(page), box, Border="[0 0 0]")
                return ""
            case Group(marks, matrix, clip):
                clipping = clip and f"{clip} W n"
                return f"q {_numbers(*matrix, places=6)} cm {clipping}\n{self.operators(marks)}\nQ"

    def _ink(self, ink: Ink) -> str:
        # KDP wants one color space in a file, so a color book's greys are CMYK too.
        if ink.is_grey and not (self.document.color and self.document.for_press):
            return f"{_numbers(1 - ink.black)} g"
        return f"{_numbers(*ink)} k"

    def _pen(self, stroke: Stroke, scale: float = 1) -> str:
        dash = f" [{_numbers(*(length / scale for length in stroke.dash))}] 0 d" if stroke.dash else ""
        return (
            f"{self._ink(stroke.ink).upper()} {_numbers(stroke.width / scale)} w "
            f"{_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j 3 M{dash}"
        )

    def _path(self, path: Path) -> str:
        scale, dx, dy = path.at
        state = [f"{_numbers(scale, 0, 0, scale, places=8)} {_numbers(dx, dy)} cm"] if any((scale - 1, dx, dy)) else []
        state += [self._ink(path.fill)] if path.fill else []
        state += [self._pen(path.stroke, scale)] if path.stroke else []
        drawing = f"{path.data} {'B' if path.fill and path.stroke else 'f' if path.fill else 'S'}"
        if path.shared:
            if (name := self._stored.get(key := (path.data, drawing[-1]))) is None:
                name = self._stored[key] = f"f{len(self._stored)}"
                self.canvas.add_form(name, drawing, path.shared)
            drawing = self.canvas.use(name)
        return f"q {' '.join(state)} {drawing} Q"

    def _text(self, text: Text) -> str:
        shown = []
        for font, glyphs in text.line.runs:
            subset = self.subsets.get(font) or self.subsets.setdefault(font, Subset(font, f"F{len(self.subsets) + 1}"))
            shown.append(f"/{subset.label} {_numbers(text.size)} Tf 1 0 0 1 {_numbers(text.x, text.y)} Tm [")
            pen, rise = 0, 0.0
            for glyph in glyphs:
                code, width = subset.code(glyph)
                if glyph.y != rise:
                    rise = glyph.y
                    shown.append(f"] TJ {_numbers(rise * text.size)} Ts [")
                at = round(1000 * glyph.x)
                shown.append(f"{pen - at}<{code}>" if at != pen else f"<{code}>")
                pen = at + width
            shown.append("] TJ 0 Ts " if rise else "] TJ ")
        glyph_run = "".join(shown).replace("><", "")
        halo = f"q {self._pen(text.halo)} BT 1 Tr {glyph_run}ET Q " if text.halo else ""
        return f"{halo}{self._ink(text.ink)} BT {glyph_run}ET"

    def _image(self, image: Image) -> str:
        from bookbuilder.render import pixels

        box = image.box
        if (
            name := self._stored.get(key := (image.file, round(box.width, 2), round(box.height, 2), image.color))
        ) is None:
            name = self._stored[key] = f"i{len(self._stored)}"
            (size, strips), space = pixels.flattened(image), "DeviceRGB"
            if not image.color:
                strips, space = (strip.convert("L") for strip in strips), "DeviceGray"
            elif self.document.for_press:
                strips, space = map(pixels.separated, strips), "DeviceCMYK"
            self.canvas.add_image(name, size, space, (strip.tobytes() for strip in strips))
        return f"q {_numbers(box.width, 0, 0, box.height, box.left, box.bottom)} cm {self.canvas.use(name)} Q"
