"""Marks as a PDF. Operators are written as text, which is ten times as fast as a canvas call for each wall."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from bookbuilder.base.geometry import Box, Transform
from bookbuilder.base.progress import Tick, no_tick
from bookbuilder.base.workers import background
from bookbuilder.catalog.colors import Ink, on_color_press, on_screen
from bookbuilder.marks.marks import MITER_LIMIT, Document, Group, Image, Link, Mark, Path, Stamp, Stroke, Text, links
from bookbuilder.marks.paths import POINTS, PathData
from bookbuilder.render.hooks import BookCanvas
from bookbuilder.render.subsets import Subset
from bookbuilder.typeset.fonts import Font

_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1}


def pdf(document: Document, tick: Tick = no_tick) -> bytes:
    with background() as later:
        return _written(document, BookCanvas(document, later), tick)


def _written(document: Document, canvas: BookCanvas, tick: Tick) -> bytes:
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
        for box, to in links(sheet.marks) if document.has_links else ():
            if isinstance(to, str):
                canvas.linkURL(to, box, Border="[0 0 0]")
            else:
                canvas.linkAbsolute("", str(to), box, Border="[0 0 0]")
        canvas.end_page(writer.operators(sheet.marks))
        tick()
    for subset in writer.subsets.values():
        canvas.embed(subset)
    return canvas.finished()


@lru_cache(maxsize=1024)
def _numbers(*values: float, places: int = 3) -> str:
    """Adding zero turns -0 into 0: to the cache they are one, and the bytes must not hang on which came first."""
    return " ".join([f"{value + 0.0:.{places}f}".rstrip("0").rstrip(".") for value in values])


@lru_cache(maxsize=1024)
def _screen_color(color: bytes) -> str:
    levels = [level / 255 for level in color]
    return f"{_numbers(levels[0])} g" if min(color) == max(color) else f"{_numbers(*levels)} rg"


def _placing(at: Transform) -> str:
    return f"{_numbers(at.scale, 0, 0, at.scale, places=8)} {_numbers(at.dx, at.dy)} cm"


def _spelled(data: PathData) -> str:
    """The steps are PDF's own operators, so one pattern formats every number at once."""
    pattern, pair = data.steps.encode(), b"%d %d " if data.is_whole else b"%.2f %.2f "
    for step, points in POINTS.items():
        pattern = pattern.replace(step.encode(), pair * points + step.encode() + b" ")
    return (pattern % data.numbers).decode()


class _Writer:
    def __init__(self, document: Document, canvas: BookCanvas) -> None:
        self.document, self.canvas = document, canvas
        self.subsets: dict[Font, Subset] = {}
        self._stored: dict[object, str] = {}

    def operators(self, marks: list[Mark]) -> str:
        return "\n".join(map(self._mark, marks))

    def _mark(self, mark: Mark) -> str:
        match mark:
            case Path():
                return self._path(mark) if mark.data else ""
            case Text():
                return self._text(mark)
            case Image():
                return self._image(mark)
            case Link():
                return ""
            case Group(marks, matrix, clip):
                clipping = f"{_spelled(clip)}W n" if clip else ""
                return f"q {_numbers(*matrix, places=6)} cm {clipping}\n{self.operators(marks)}\nQ"
            case Stamp((key, marks, bounds), at):
                return f"q {_placing(at)} {self._form(key, bounds, lambda: self.operators(marks))} Q"

    def _form(self, key: Hashable, bounds: Box, operators: Callable[[], str]) -> str:
        """The operator that draws it. It is written only the first time."""
        if (name := self._stored.get(key)) is None:
            name = self._stored[key] = f"f{len(self._stored)}"
            self.canvas.add_form(name, operators, bounds)
        return self.canvas.use(name)

    def _ink(self, ink: Ink) -> str:
        if not self.document.for_press:  # office printers take RGB, and each viewer shows CMYK in its own way
            return _screen_color(on_screen(ink))
        # KDP wants one color space in a file, so a color book's greys are CMYK too.
        if ink.is_grey and not self.document.color:
            return f"{_numbers(1 - ink.black)} g"
        return f"{_numbers(*on_color_press(ink))} k"

    def _pen(self, stroke: Stroke, scale: float = 1) -> str:
        dash = f" [{_numbers(*(length / scale for length in stroke.dash))}] 0 d" if stroke.dash else ""
        return (
            f"{self._ink(stroke.ink).upper()} {_numbers(stroke.width / scale)} w "
            f"{_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j {MITER_LIMIT} M{dash}"
        )

    def _path(self, path: Path) -> str:
        state = [_placing(path.at)] if path.at != Transform() else []
        state += [self._ink(path.fill)] if path.fill else []
        state += [self._pen(path.stroke, path.at.scale)] if path.stroke else []
        paint = ("B" if path.stroke else "f") + "*" * path.even_odd if path.fill else "S"
        if path.shared:
            drawing = self._form((path.data, paint), path.shared, lambda: _spelled(path.data) + paint)
        else:
            drawing = _spelled(path.data) + paint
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
        key = (image.file, round(box.width, 2), round(box.height, 2), image.color, image.darkest, image.anchor)
        if (name := self._stored.get(key)) is None:
            name = self._stored[key] = f"i{len(self._stored)}"
            if self.document.for_press and (image.color or self.document.color):
                space, strips = "DeviceCMYK", pixels.in_cmyk(image)
            elif image.color:
                space, strips = "DeviceRGB", pixels.in_rgb(image)
            else:
                space, strips = "DeviceGray", pixels.in_grey(image)
            self.canvas.add_image(name, pixels.size_of(image), space, (strip.tobytes() for strip in strips))
        return f"q {_numbers(box.width, 0, 0, box.height, box.left, box.bottom)} cm {self.canvas.use(name)} Q"
