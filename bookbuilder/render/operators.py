"""A sheet's marks as PDF operators. As text they are written ten times as fast as by a canvas call for each wall.

What only the whole file can decide is left blank: the names of fonts, forms and images, and the codes of glyphs. So
sheets can be written in any process, and the file still comes out the same.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from bookbuilder.art.paths import POINTS, PathData
from bookbuilder.base.geometry import Box, Point, Transform
from bookbuilder.catalog.colors import Ink, on_color_press, on_screen
from bookbuilder.marks.marks import MITER_LIMIT, Group, Image, Link, Mark, Path, Sheet, Stamp, Stroke, Text, links
from bookbuilder.typeset.fonts import Font, GlyphId

_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1}
_IN_PLACE = Transform()

Letter = tuple[Font, GlyphId, str]
"""A glyph of a font, and the text that it stands for."""


class Template(NamedTuple):
    """Operators, with blanks for what only the whole file can decide."""

    pattern: str  # with a %s for each blank
    blanks: "list[Font | Letter | Form | Image]"


class Form(NamedTuple):
    """A drawing that the file stores once. A writer sends its template only the first time."""

    key: Hashable
    bounds: Box
    template: Template | None


class WrittenSheet(NamedTuple):
    size: Point
    trim: Box
    bookmark: str
    links: list[Link]
    template: Template


@lru_cache(maxsize=1024)
def _numbers(*values: float, places: int = 3) -> str:
    """Writes numbers. Adding zero turns -0 into 0: to the cache they are one, and bytes must not hang on its order."""
    return " ".join([f"{value + 0.0:.{places}f}".rstrip("0").rstrip(".") for value in values])


def _placing(at: Transform) -> str:
    return f"{_numbers(at.scale, 0, 0, at.scale, places=8)} {_numbers(at.dx, at.dy)} cm"


def _path_operators(data: PathData) -> str:
    """Writes a path. Its steps are PDF's own operators, so one pattern formats every number at once."""
    pattern, pair = data.steps.encode(), b"%d %d " if data.is_whole else b"%.2f %.2f "
    for step, points in POINTS.items():
        pattern = pattern.replace(step.encode(), pair * points + step.encode() + b" ")
    return (pattern % data.numbers).decode()


@lru_cache(maxsize=1024)
def _screen_color(color: bytes) -> str:
    levels = [level / 255 for level in color]
    return f"{_numbers(levels[0])} g" if min(color) == max(color) else f"{_numbers(*levels)} rg"


class Writer:
    """Writes the sheets of one file. It may skip sheets, but must be given them in their order."""

    def __init__(self, color: bool, for_press: bool) -> None:
        self._color, self._for_press = color, for_press
        self._blanks: list[Font | Letter | Form | Image] = []  # of the template being written
        self._sent: dict[Hashable, Form] = {}

    def written(self, sheet: Sheet) -> WrittenSheet:
        template = self._template(sheet.marks)
        return WrittenSheet(sheet.size, sheet.trim, sheet.bookmark, list(links(sheet.marks)), template)

    def _template(self, marks: list[Mark]) -> Template:
        outer, self._blanks = self._blanks, []
        template, self._blanks = Template(self._operators(marks), self._blanks), outer
        return template

    def _operators(self, marks: list[Mark]) -> str:
        return "\n".join(map(self._mark, marks))

    def _mark(self, mark: Mark) -> str:
        match mark:
            case Path():
                return self._path(mark) if mark.data.steps else ""
            case Text():
                return self._text(mark)
            case Image(box=box):
                self._blanks.append(mark)
                return f"q {_numbers(box.width, 0, 0, box.height, box.left, box.bottom)} cm /%s Do Q"
            case Link():
                return ""
            case Group(marks, matrix, clip):
                clipping = f"{_path_operators(clip)}W n" if clip else ""
                return f"q {_numbers(*matrix, places=6)} cm {clipping}\n{self._operators(marks)}\nQ"
            case Stamp((key, marks, bounds), at):
                return f"q {_placing(at)} {self._form_use(key, lambda: Form(key, bounds, self._template(marks)))} Q"

    def _form_use(self, drawing: Hashable, first: Callable[[], Form]) -> str:
        """The operator that draws a form. `first` makes the form, if this writer has not yet sent it."""
        if not (form := self._sent.get(drawing)):
            form = first()
            self._sent[drawing] = form._replace(template=None)
        self._blanks.append(form)
        return "/%s Do"

    def _ink(self, ink: Ink) -> str:
        if not self._for_press:  # office printers take RGB, and each viewer shows CMYK in its own way
            return _screen_color(on_screen(ink))
        # KDP wants one color space in a file, so a color book's greys are CMYK too.
        if ink.is_grey and not self._color:
            return f"{_numbers(1 - ink.black)} g"
        return f"{_numbers(*on_color_press(ink))} k"

    def _pen(self, stroke: Stroke, scale: float = 1) -> str:
        dash = f" [{_numbers(*(length / scale for length in stroke.dash))}] 0 d" if stroke.dash else ""
        return (
            f"{self._ink(stroke.ink).upper()} {_numbers(stroke.width / scale)} w "
            f"{_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j {MITER_LIMIT} M{dash}"
        )

    def _path(self, path: Path) -> str:
        data, fill, stroke, at, bounds, even_odd = path
        state = [_placing(at)] if at != _IN_PLACE else []
        state += [self._ink(fill)] if fill else []
        state += [self._pen(stroke, at.scale)] if stroke else []
        paint = ("B" if stroke else "f") + "*" * even_odd if fill else "S"
        if bounds:
            drawing = self._form_use((data, paint), lambda: _path_form(_path_operators(data) + paint, bounds))
        else:
            drawing = _path_operators(data) + paint
        return f"q {' '.join(state)} {drawing} Q"

    def _text(self, text: Text) -> str:
        shown, blanks = [], list[Font | Letter]()
        for font, glyphs in text.line.runs:
            shown.append(f"/%s {_numbers(text.size)} Tf 1 0 0 1 {_numbers(text.x, text.y)} Tm [")
            blanks.append(font)
            pen, rise = 0, 0.0
            for glyph, x, y, typed in glyphs:
                if y != rise:
                    rise = y
                    shown.append(f"] TJ {_numbers(rise * text.size)} Ts [")
                at = round(1000 * x)
                shown.append(f"{pen - at}<%s>" if at != pen else "<%s>")
                blanks.append((font, glyph, typed))
                pen = at + round(1000 * font.advance(glyph))
            shown.append("] TJ 0 Ts " if rise else "] TJ ")
        glyph_run = "".join(shown).replace("><", "")
        halo = f"q {self._pen(text.halo)} BT 1 Tr {glyph_run}ET Q " if text.halo else ""
        self._blanks += blanks * 2 if halo else blanks
        return f"{halo}{self._ink(text.ink)} BT {glyph_run}ET"


def _path_form(operators: str, bounds: Box) -> Form:
    """A shared path as a form. Its key is a digest, since its data is too long to send with every use."""
    return Form(sha256(operators.encode()).digest(), bounds, Template(operators, []))
