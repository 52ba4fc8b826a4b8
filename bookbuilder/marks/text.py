"""Sets text in a box: wraps it, shrinks it if it must, and keeps its ink inside."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Box, Transform
from bookbuilder.base.typed import key_of, made_of
from bookbuilder.catalog.colors import BLACK, Ink
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Link, Mark, Path, Stroke, Text
from bookbuilder.typeset.breaks import clusters, words
from bookbuilder.typeset.lines import Typeface
from bookbuilder.typeset.wrapping import SetLine, prose, wrapped

_STEP = 0.94  # from one size that is tried to the next
_TITLE, _FOR_WHOLE_WORDS = 30, 0.7  # a centered text of up to so many ems shrinks this far, sooner than break a word
# Letters. A longer run is no word, and is broken anywhere sooner than shrink the text round it.
_LONGEST_WORD, _LONGEST_IN_PROSE = 45, 24
_LEAST_IN_TALL_FONT = 10  # points
_LINK = (-0.25, 0.85)  # ems above the baseline


class Block(NamedTuple):
    marks: list[Mark]  # a Text for each line, then a Link for each address
    box: Box  # that it takes up

    @property
    def lines(self) -> int:
        return sum(isinstance(mark, Text) for mark in self.marks)


class Type(NamedTuple):
    face: Typeface
    size: float
    smallest: float
    leading: float

    def times(self, factor: float) -> "Type":
        return self._replace(size=max(self.size * factor, self.smallest))

    def width(self, text: str) -> float:
        return self.face.line(_one_line(text)).ink.width * self.size

    def label(self, text: str, box: Box, align: str = "center", ink: Ink = BLACK) -> list[Mark]:
        """On one line if shrinking it a little will do."""
        text = _one_line(text)
        squeeze = box.width / max(self.width(text), 0.01) - 0.001
        return (self.times(squeeze) if 0.72 < squeeze < 1 else self).block(text, box, align, ink=ink).marks

    def shortened(self, text: str, width: float) -> str:
        """For a running head, which only repeats what is printed whole elsewhere."""
        text, least = _one_line(text), self.times(0.8)
        if least.width(text) < width - 1:
            return text
        letters = clusters(text)[: int(4 * width / least.size)]
        while letters and least.width("".join(letters) + "…") >= width - 1:
            letters.pop()
        return made_of("".join(letters).rstrip() + "…", text)

    def block(
        self,
        text: str,
        box: Box,
        align: str = "center",
        place: float = 0.5,
        ink: Ink = BLACK,
        halo: Stroke | None = None,
    ) -> Block:
        """`place` is from 0, at the top, to 1. Align "start" is the side on which each paragraph is read from."""
        self.face.require(text)
        kind, rows = self._fitted(text, box, centered=align == "center")
        size, drops, figures = kind.size, self._drops(rows), kind.face.figure_height
        first, last = rows[0].line, rows[-1].line
        # Centered on the figures' height, so that labels side by side share a baseline.
        top = box.top - place * (box.height - size * (figures + drops[-1])) - size * figures
        top = max(min(top, box.top - size * first.ink.top), box.bottom + size * (drops[-1] - last.ink.bottom))
        marks, links, spans = list[Mark](), list[Mark](), []
        for (line, leftward, _, addresses), drop in zip(rows, drops):
            share = {"left": 0, "center": 0.5, "right": 1, "start": leftward}[align]
            left = box.left + share * (box.width - size * line.ink.width)
            x, y = left - size * line.ink.left, top - size * drop
            spans += [(left, y + size * line.ink.bottom), (left + size * line.ink.width, top + size * first.ink.top)]
            if line.runs:
                marks.append(Text(line, x, y, size, ink, halo, text))
            for start, end, target in addresses:
                links.append(Link(Transform(size, x, y).box(Box(start, _LINK[0], end, _LINK[1])), target))
        return Block(marks + links, Box.around(spans))

    def fits(self, text: str, box: Box, align: str = "start") -> bool:
        """At its full size."""
        self.face.require(text)
        return self._rows(text, box, self.size, align == "center") is not None

    def for_all(self, places: Iterable[tuple[str, Box]], align: str = "start") -> "Type":
        """Texts that belong together have one size: the largest at which each fits its box."""
        kind = self
        for text, box in places:
            self.face.require(text)
            kind = kind._fitted(text, box, align == "center")[0]
        return kind

    def stand_in(self, text: str, size: float) -> "Type | None":
        """The theme's font, for a very tall one that has no room at that size and should shrink no more."""
        is_spent = self.face.own and self.face.own.is_tall and size <= max(self.smallest, _LEAST_IN_TALL_FONT)
        return self._replace(face=self.face.without_own) if is_spent and self.face.without_own.prints(text) else None

    def _drops(self, rows: list[SetLine]) -> list[float]:
        """Each baseline's ems below the first. Stacked accents push lines apart."""
        drops = [0.0]
        for (upper, _, clearance, _), (lower, *_) in pairwise(rows):
            leading = self.leading if upper.runs else self.leading / 2
            drops.append(drops[-1] + max(leading, lower.ink.top - upper.ink.bottom + clearance))
        return drops

    def _fitted(self, text: str, box: Box, centered: bool) -> tuple["Type", list[SetLine]]:
        size = self.size
        while (rows := self._rows(text, box, size, centered)) is None:
            if other := self.stand_in(text, size):
                return other._fitted(text, box, centered)
            if size <= self.smallest:
                raise self._too_long(text, size)
            size = max(size * _STEP, self.smallest)
        return self if size == self.size else self._replace(size=size), rows

    def _rows(self, text: str, box: Box, size: float, centered: bool) -> list[SetLine] | None:
        """None if it does not fit at that size."""
        ems, is_last = box.width / size, size <= self.smallest

        def fit(rows: list[SetLine], ems: float) -> bool:
            height = rows[0].line.ink.top + self._drops(rows)[-1] - rows[-1].line.ink.bottom
            return height * size <= box.height and all(row.line.ink.width <= ems for row in rows)

        longest = 0 if is_last else _LONGEST_WORD if centered else _LONGEST_IN_PROSE
        ways = [(words, False), (words, True), (prose, True)] if centered else [(prose, True)]
        for cut, finer in ways:
            if fit(rows := wrapped(self.face, text, ems, cut, finer, longest), ems):
                while centered and 1 < len(rows) < 7 and ems > 1:  # even lines, and no lone last word
                    ems *= 0.95
                    narrower = wrapped(self.face, text, ems, cut, finer, _LONGEST_WORD)
                    if len(narrower) != len(rows) or not fit(narrower, ems):
                        break
                    rows = narrower
                return rows
            is_title = sum(row.line.width for row in rows) < _TITLE * (2 if finer else 1)
            if is_title and not is_last and size > _FOR_WHOLE_WORDS * self.size:
                break
        return None

    def _too_long(self, text: str, size: float) -> Refusal:
        shown = text if len(text) < 40 else text[:37] + "..."
        cause = f'"{_one_line(shown)}" does not fit its place, even at {size:g} pt'
        remedy = "Shorten it, or give it more room: a larger trim, or fewer mazes on a page."
        if own := self.face.own:
            cause, remedy = f"{cause} in {own.file}", f"{remedy} Or choose another font."
        return Refusal(cause, remedy, key_of(text) or (("fonts",) if own else ()))


def outlines(text: Text) -> list[Mark]:
    glyphs = [
        Path(paths.glyph(font.contours(number)), text.ink, at=Transform(text.size / font.em, *origin))
        for font, run in text.line.runs
        for number, x, y, _ in run
        for origin in [(text.x + x * text.size, text.y + y * text.size)]
    ]
    return [*(glyph._replace(fill=None, stroke=text.halo) for glyph in glyphs if text.halo), *glyphs]


def _one_line(text: str) -> str:
    return made_of(text.replace("\n", " "), text) if "\n" in text else text
