"""Sets text in a box: wraps it, shrinks it if it must, and keeps its ink inside.

Lines are broken in the order typed, and only then put in the order read.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.base.errors import Refusal, key_of, made_of
from bookbuilder.base.geometry import Box, Transform
from bookbuilder.catalog.colors import BLACK, Ink
from bookbuilder.marks.marks import Link, Mark, Path, Stroke, Text
from bookbuilder.typeset.breaks import SOFT_HYPHEN, addresses, clusters, letters, pieces, words
from bookbuilder.typeset.lines import Line, Typeface, with_sums_tied

_Cut = Callable[[str], list[str]]
_Links = tuple[tuple[float, float, str], ...]

_STEP = 0.94  # from one size that is tried to the next
_TITLE_EMS = 30  # a centered text that is shorter is a title
# The least shares of its size to which a text shrinks: sooner than break a word, take a second line, or be cut short.
_FOR_WHOLE_WORDS, _FOR_ONE_LINE, _FOR_WHOLE_TEXT = 0.7, 0.72, 0.8
_MOST_EVENED, _NARROWING = 6, 0.95  # up to so many centered lines are evened, by narrowing them in such steps
# Letters. A longer run is no word, and is broken anywhere sooner than shrink the text round it.
_LONGEST_WORD, _LONGEST_IN_PROSE = 45, 24
_LEAST_IN_TALL_FONT = 10  # points
_LINK = (-0.25, 0.85)  # ems above the baseline
# Latin letters leave most of a line's height empty, so lines may all but touch. Arabic, Indian and East Asian do not.
_FULL_HEIGHT = re.compile("[\u0620-\u109f\u1780-\u17ff\u3040-\ud7ff]")
_CLEARANCE, _FULL_CLEARANCE = 0.04, 0.2  # ems
_MOST_CHARACTERS_AN_EM = 8


class _Row(NamedTuple):
    """One line of a wrapped text."""

    line: Line
    leftward: bool
    clearance: float  # the least room between its ink and the next line's
    links: _Links  # the left and right of each address, and where it leads


def prose(text: str) -> list[str]:
    """Cuts running text wherever a line may break, but not inside an address."""
    return pieces(text, in_addresses=False)


def _as_printed(typed: str) -> str:
    text = typed.rstrip(" \u3000")
    return text[:-1] + "-" if typed.endswith(SOFT_HYPHEN) else text


class _Paragraph(NamedTuple):
    face: Typeface
    leftward: bool
    ems: float

    def fits(self, text: str) -> bool:
        """Whether the text fits on a line. One that is far too long is not shaped to find out."""
        may_fit = len(text) < _MOST_CHARACTERS_AN_EM * (self.ems + 1)
        return may_fit and self.face.line(_as_printed(text), self.leftward).ink.width <= self.ems

    def parts(self, text: str, cut: _Cut, finer: bool, longest: float) -> Iterator[str]:
        for word in cut(text):
            for piece in [word] if not finer or self.fits(word) else pieces(word):
                is_too_long = finer and not self.fits(piece) and len(clusters(piece.strip())) > longest
                yield from letters(piece) if is_too_long else [piece]

    def filled(self, parts: Sequence[str]) -> Iterator[str]:
        """Yields lines, each with all the parts that fit. Their widths say about how many, which saves shaping."""
        start = 0
        while start < len(parts):
            end, width = start, 0.0
            while end < len(parts) and (end == start or width < self.ems):
                width, end = width + self.face.line(parts[end], self.leftward).width, end + 1
            while end < len(parts) and self.fits("".join(parts[start:end])):
                end += 1
            while end > start + 1 and not self.fits("".join(parts[start:end])):
                end -= 1
            yield "".join(parts[start:end])
            start = end


@lru_cache(maxsize=1024)  # most labels come again, and a block is measured before it is set
def wrapped(face: Typeface, text: str, ems: float, cut: _Cut, finer: bool, longest: float) -> list[_Row]:
    """Breaks a text into lines of `ems`, between the parts that `cut` gives.

    A part that is too wide for any line sticks out. With `finer` it is cut into pieces instead, and a piece that is
    still too wide into letters, if it has more than `longest`.
    """
    rows: list[_Row] = []
    for typed in text.split("\n"):
        paragraph = _Paragraph(face, leftward := face.runs_leftward(typed), ems)
        typed = with_sums_tied(typed) if leftward else typed
        lines = [typed] if paragraph.fits(typed) else paragraph.filled([*paragraph.parts(typed, cut, finer, longest)])
        is_full = _FULL_HEIGHT.search(typed) or (face.own and face.own.is_ruled)
        found, start = addresses(typed), 0
        for line in lines:  # each with its part of any address
            end, shown = start + len(line), _as_printed(line)
            spans = [(max(a - start, 0), b - start, to) for a, b, to in found if a < end and b > start]
            shaped, links = _linked(face, shown, leftward, spans) if spans else (face.line(shown, leftward), ())
            rows.append(_Row(shaped, leftward, _FULL_CLEARANCE if is_full else _CLEARANCE, links))
            start = end
    return rows


def _linked(face: Typeface, text: str, leftward: bool, spans: list[tuple[int, int, str]]) -> tuple[Line, _Links]:
    """Shapes a line and finds its links. An address runs left to right in any line, with the slash at its end."""
    isolated = text
    for start, end, _ in reversed(spans) if leftward else ():
        isolated = f"{isolated[:start]}\u2066{isolated[start:end]}\u2069{isolated[end:]}"
    line = face.line(isolated, leftward)
    placed = [
        (letter, glyph.x, glyph.x + font.advance(glyph.id))
        for font, glyphs in line.runs
        for glyph in glyphs
        for letter in glyph.text
        if letter.isprintable()
    ]
    links = []
    for start, end, target in spans:
        # Glyphs are in the order read, which need not be that typed: take the likeliest stretch with its letters.
        wanted, likely = sorted(text[start:end]), max(len(text) - end, 0) if leftward else start
        for at in sorted(range(len(placed)), key=lambda at: abs(at - likely)):
            stretch = placed[at : at + len(wanted)]
            if sorted(letter for letter, _, _ in stretch) == wanted:
                links.append((stretch[0][1], stretch[-1][2], target))
                break
    return line, tuple(links)


class Block(NamedTuple):
    """A text that has been set."""

    marks: list[Mark]  # a Text for each line, then a Link for each address
    box: Box  # that it takes up

    @property
    def lines(self) -> int:
        return sum(isinstance(mark, Text) for mark in self.marks)


class Type(NamedTuple):
    """A typeface at a size in points, which may shrink to `smallest`. `leading` is in ems."""

    face: Typeface
    size: float
    smallest: float
    leading: float

    def times(self, factor: float) -> "Type":
        return self._replace(size=max(self.size * factor, self.smallest))

    def width(self, text: str) -> float:
        return self.face.line(_one_line(text)).ink.width * self.size

    def label(self, text: str, box: Box, align: str = "center", ink: Ink = BLACK) -> list[Mark]:
        """Sets a short text, on one line if shrinking it a little will do."""
        text = _one_line(text)
        squeeze = box.width / max(self.width(text), 0.01) - 0.001
        return (self.times(squeeze) if _FOR_ONE_LINE < squeeze < 1 else self).block(text, box, align, ink=ink).marks

    def shortened(self, text: str, width: float) -> str:
        """The text, cut short with an ellipsis if it cannot shrink to the width. Only for what is whole elsewhere."""
        text, least = _one_line(text), self.times(_FOR_WHOLE_TEXT)
        if least.width(text) < width - 1:
            return text
        kept = clusters(text)[: int(4 * width / least.size)]
        while kept and least.width("".join(kept) + "…") >= width - 1:
            kept.pop()
        return made_of("".join(kept).rstrip() + "…", text)

    def block(
        self,
        text: str,
        box: Box,
        align: str = "center",
        place: float = 0.5,
        ink: Ink = BLACK,
        halo: Stroke | None = None,
    ) -> Block:
        """Sets a text in a box, as large as fits. Raises a Refusal if the smallest size does not.

        `place` is from 0, at the top, to 1. Align "start" is the side from which each paragraph is read.
        """
        self.face.require(text)
        fitted, rows = self._fitted(text, box, centered=align == "center")
        size, drops, digits = fitted.size, self._baselines(rows), fitted.face.digit_height
        first, last = rows[0].line, rows[-1].line
        # Centered on the digits' height, so that labels side by side share a baseline.
        top = box.top - place * (box.height - size * (digits + drops[-1])) - size * digits
        top = max(min(top, box.top - size * first.ink.top), box.bottom + size * (drops[-1] - last.ink.bottom))
        marks, links, spans = list[Mark](), list[Mark](), []
        for (line, leftward, _, linked), drop in zip(rows, drops):
            share = {"left": 0, "center": 0.5, "right": 1, "start": leftward}[align]
            left = box.left + share * (box.width - size * line.ink.width)
            x, y = left - size * line.ink.left, top - size * drop
            spans += [(left, y + size * line.ink.bottom), (left + size * line.ink.width, top + size * first.ink.top)]
            if line.runs:
                marks.append(Text(line, x, y, size, ink, halo, text))
            for start, end, target in linked:
                links.append(Link(Transform(size, x, y).box(Box(start, _LINK[0], end, _LINK[1])), target))
        return Block(marks + links, Box.around(spans))

    def fits(self, text: str, box: Box, align: str = "start") -> bool:
        """Whether the text fits the box without shrinking."""
        self.face.require(text)
        return self._rows(text, box, self.size, align == "center") is not None

    def for_all(self, places: Iterable[tuple[str, Box]], align: str = "start") -> "Type":
        """The type for texts that belong together: the largest at which each fits its box."""
        fitted = self
        for text, box in places:
            self.face.require(text)
            fitted = fitted._fitted(text, box, align == "center")[0]
        return fitted

    def stand_in(self, text: str, size: float) -> "Type | None":
        """The theme's font, for a very tall one that has no room at that size and should shrink no more."""
        cannot_shrink = self.face.own and self.face.own.is_tall and size <= max(self.smallest, _LEAST_IN_TALL_FONT)
        face = self.face.without_own
        return self._replace(face=face) if cannot_shrink and face.prints(text) else None

    def _baselines(self, rows: list[_Row]) -> list[float]:
        """Each baseline's ems below the first. Stacked accents push lines apart."""
        drops = [0.0]
        for (upper, _, clearance, _), (lower, *_) in pairwise(rows):
            leading = self.leading if upper.runs else self.leading / 2
            drops.append(drops[-1] + max(leading, lower.ink.top - upper.ink.bottom + clearance))
        return drops

    def _fitted(self, text: str, box: Box, centered: bool) -> tuple["Type", list[_Row]]:
        size = self.size
        while (rows := self._rows(text, box, size, centered)) is None:
            if other := self.stand_in(text, size):
                return other._fitted(text, box, centered)
            if size <= self.smallest:
                raise self._too_long(text, size)
            size = max(size * _STEP, self.smallest)
        return self if size == self.size else self._replace(size=size), rows

    def _rows(self, text: str, box: Box, size: float, centered: bool) -> list[_Row] | None:
        """The text wrapped at that size, or None if it does not fit."""
        ems, is_smallest = box.width / size, size <= self.smallest

        def fit(rows: list[_Row], ems: float) -> bool:
            height = rows[0].line.ink.top + self._baselines(rows)[-1] - rows[-1].line.ink.bottom
            return height * size <= box.height and all(row.line.ink.width <= ems for row in rows)

        longest = 0 if is_smallest else _LONGEST_WORD if centered else _LONGEST_IN_PROSE
        ways = [(words, False), (words, True), (prose, True)] if centered else [(prose, True)]
        for cut, finer in ways:
            if fit(rows := wrapped(self.face, text, ems, cut, finer, longest), ems):
                while centered and 1 < len(rows) <= _MOST_EVENED and ems > 1:  # even lines, and no lone last word
                    ems *= _NARROWING
                    narrower = wrapped(self.face, text, ems, cut, finer, _LONGEST_WORD)
                    if len(narrower) != len(rows) or not fit(narrower, ems):
                        break
                    rows = narrower
                return rows
            is_title = sum(row.line.width for row in rows) < _TITLE_EMS * (2 if finer else 1)
            if is_title and not is_smallest and size > _FOR_WHOLE_WORDS * self.size:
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
    """A line of text as paths, with any halo under them."""
    glyphs = [
        Path(paths.glyph(font.contours(number)), text.ink, at=Transform(text.size / font.em, *origin))
        for font, run in text.line.runs
        for number, x, y, _ in run
        for origin in [(text.x + x * text.size, text.y + y * text.size)]
    ]
    return [*(glyph._replace(fill=None, stroke=text.halo) for glyph in glyphs if text.halo), *glyphs]


def _one_line(text: str) -> str:
    return made_of(text.replace("\n", " "), text) if "\n" in text else text
