"""Sets text in a box: wraps it, shrinks it if it must, and keeps its ink inside."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.base.errors import Refusal, key_of, made_of
from bookbuilder.base.geometry import Box, Transform
from bookbuilder.catalog.colors import BLACK, Ink
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke, Text
from bookbuilder.typeset.lines import Line, Typeface, clusters


class Block(NamedTuple):
    marks: list[Mark]
    box: Box  # that it takes up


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
        size, lines = self._fitted(text, box, balanced=align == "center")
        drops = self._drops([line for line, _ in lines])
        first, last = lines[0][0], lines[-1][0]
        # Centered on the figures' height, so that labels side by side share a baseline.
        top = (
            box.top
            - place * (box.height - size * (self.face.figure_height + drops[-1]))
            - size * self.face.figure_height
        )
        top = max(min(top, box.top - size * first.ink.top), box.bottom + size * (drops[-1] - last.ink.bottom))
        marks: list[Mark] = []
        spans = []
        for (line, leftward), drop in zip(lines, drops):
            share = {"left": 0, "center": 0.5, "right": 1, "start": leftward}[align]
            left = box.left + share * (box.width - size * line.ink.width)
            spans += [
                (left, top - size * (drop - line.ink.bottom)),
                (left + size * line.ink.width, top + size * first.ink.top),
            ]
            if line.runs:
                marks.append(Text(line, left - size * line.ink.left, top - size * drop, size, ink, halo))
        return Block(marks, Box.around(spans))

    def _drops(self, lines: list[Line]) -> list[float]:
        """Each baseline's ems below the first. Stacked accents push lines apart."""
        drops = [0.0]
        for upper, lower in pairwise(lines):
            leading = self.leading if upper.runs else self.leading / 2
            drops.append(drops[-1] + max(leading, lower.ink.top - upper.ink.bottom + 0.04))
        return drops

    def _fitted(self, text: str, box: Box, balanced: bool) -> tuple[float, list[tuple[Line, bool]]]:
        size = self.size
        while True:
            ems = box.width / size
            lines = list(self._wrapped(text, ems, split_words=size <= self.smallest))
            plain = [line for line, _ in lines]
            height = plain[0].ink.top + self._drops(plain)[-1] - plain[-1].ink.bottom
            if height * size <= box.height and all(line.ink.width <= ems for line in plain):
                break
            if size <= self.smallest:
                shown = text if len(text) < 40 else text[:37] + "..."
                remedy = "Shorten it, or give it more room: a larger trim, or fewer mazes on a page."
                raise Refusal(f'"{_one_line(shown)}" does not fit its place, even at {size:g} pt', remedy, key_of(text))
            size = max(size * 0.94, self.smallest)
        while balanced and 1 < len(lines) < 7 and ems > 1:  # even lines, and no lone last word
            ems *= 0.95
            narrower = list(self._wrapped(text, ems, split_words=False))
            if len(narrower) != len(lines) or any(line.ink.width > ems for line, _ in narrower):
                break
            lines = narrower
        return size, lines

    def _wrapped(self, text: str, ems: float, split_words: bool) -> Iterator[tuple[Line, bool]]:
        """Lines are broken in the order typed, and only then put in the order read."""
        for paragraph in text.split("\n"):
            leftward = self.face.runs_leftward(paragraph)

            def fits(words: str, leftward: bool = leftward) -> bool:
                return self.face.line(words, leftward).ink.width <= ems

            current = ""
            for word in [paragraph] if len(paragraph) < 4 * ems and fits(paragraph) else paragraph.split(" "):
                if current and not fits(f"{current} {word}"):
                    yield self.face.line(current.rstrip(" "), leftward), leftward
                    current = ""
                if not current and split_words and not fits(word):
                    for letter in clusters(word):
                        if current and not fits(current + letter):
                            yield self.face.line(current, leftward), leftward
                            current = ""
                        current += letter
                else:
                    current = f"{current} {word}" if current else word
            yield self.face.line(current, leftward), leftward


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
