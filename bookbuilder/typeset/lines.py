"""One line of text as glyphs: font fallback, bidi order and shaping."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from bookbuilder.base.errors import Refusal, key_of, made_of
from bookbuilder.base.geometry import Box, Point
from bookbuilder.typeset.breaks import clusters
from bookbuilder.typeset.fonts import Font, Glyph, bundled_font

EMOJI = "NotoEmoji_400Regular"
_FALLBACKS = ("NotoSans", "NotoSansHebrew", "NotoSansArabic", "EverydaySymbols")
_COMMON = ("Zyyy", "Zinh", "Zzzz")  # the scripts of spaces, digits and marks, which go with any
_TALLEST_DIGIT = 0.8  # ems

# Hebrew and Arabic letters and their marks, but not their digits, which run left to right.
_LEFTWARD_LETTERS = "\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT = re.compile(f"([{_LEFTWARD_LETTERS}]+(?:[\u200c\u200d]+[{_LEFTWARD_LETTERS}]+)*)")
_STEERING = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_INVISIBLE = re.compile("[\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")

# What a sum looks like.
_DIGIT = "[0-9۰-۹]"
_NUMBER = rf"(?:{_DIGIT}+(?:[.,٫]{_DIGIT}+)*[¼-¾]?|[¼-¾])(?:[%°²³]|[a-z](?![a-zA-Z]))?"
_UNKNOWN = r"(?<![a-zA-Z])[a-zA-Z][²³]?(?![a-zA-Z])|[?؟□☐▢…]|_+"
_SIGN = r"(?:\s?[-+−–×÷*·⋅∙/=≠<>≤≥]\s?|\s[:xX]\s|[:xX])"
_TERM = rf"(?:(?:(?<![\w-])[-−])?{_NUMBER}|{_UNKNOWN})"
_PART = rf"(?:{_TERM}|\({_TERM}(?:{_SIGN}{_TERM})*\))"
# Or a number under nought. A hyphen after a letter is none: it ties a Hebrew preposition to its number.
_SUM = re.compile(rf"(?<!{_DIGIT})(?:{_PART}(?:{_SIGN}{_PART})+(?:\s?=)?|(?<![^\s(])[-−]{_NUMBER})")
# Outside a quiz, a dash may join a range of pages or part two phrases, as in "Book 1 - 50 mazes".
_RANGE, _PARTED, _WORD_NEXT = re.compile(r"\d+–\d+"), re.compile(r"\d+ [-–:/·] \d+"), re.compile(r"\s*[^\W\d]")
_OPEN, _CLOSE = "\u2066\u202d", "\u202c\u2069"  # an isolate, with an override for the Arabic question mark


class GlyphRun(NamedTuple):
    font: Font
    glyphs: tuple[Glyph, ...]


class Line(NamedTuple):
    """A line of shaped text. Lengths are ems."""

    runs: tuple[GlyphRun, ...]
    width: float
    ink: Box


class Typeface:
    """Fonts in order of preference, with every other script behind them."""

    def __init__(
        self, fonts: tuple[str | Font, ...], bold: bool, language: str = "en", right_to_left: bool = False
    ) -> None:
        weight = "700Bold" if bold else "400Regular"
        self.own = next((font for font in fonts if isinstance(font, Font)), None)
        self._named, self._bold = fonts, bold
        self._choices = (*fonts, *(f"{family}_{weight}" for family in _FALLBACKS), EMOJI)
        self.language, self.right_to_left = language, right_to_left
        self._lines: dict[tuple[str, bool | None], Line] = {}
        self._printable: set[str] = set()

    def _fonts(self) -> Iterator[Font]:
        return (bundled_font(font) if isinstance(font, str) else font for font in self._choices)

    @cached_property
    def digit_height(self) -> float:
        """The height of a digit in ems, which text is centered on."""
        return min(self.line("1").ink.top, _TALLEST_DIGIT)

    @cached_property
    def without_own(self) -> "Typeface":
        fonts = tuple(font for font in self._named if font is not self.own)
        return Typeface(fonts, self._bold, self.language, self.right_to_left)

    @cached_property
    def with_own_last(self) -> "Typeface":
        """The same typeface, but the user's font gives only the characters that no other has."""
        face = Typeface(self.without_own._named, self._bold, self.language, self.right_to_left)
        face._choices += (self.own,) if self.own else ()
        return face

    def led_by(self, font: Font) -> "Typeface":
        """The same typeface, with that font before all its others."""
        return Typeface((font, *self._named), self._bold, self.language, self.right_to_left)

    def runs_leftward(self, paragraph: str) -> bool:
        """Whether it runs right to left. It runs the book's way if it has any letter that does, or no letters."""
        if paragraph.isascii() and not self.right_to_left:
            return False
        kinds = {unicodedata.bidirectional(character) for character in paragraph}
        leftward, rightward = bool(kinds & {"R", "AL"}), "L" in kinds
        if leftward and rightward and not self.right_to_left:
            return next(k for k in map(unicodedata.bidirectional, paragraph) if k in ("L", "R", "AL")) != "L"
        return leftward or (self.right_to_left and not rightward)

    def line(self, text: str, leftward: bool | None = None) -> Line:
        if (line := self._lines.get((text, leftward))) is None:
            if leftward is None:
                line = self.line(text, self.runs_leftward(text))
            else:
                self.require(text)
                line = self._shaped(unicodedata.normalize("NFC", text), leftward)
            self._lines[text, leftward] = line
        return line

    def prints(self, text: str) -> bool:
        return all(map(self._font_for, set(clusters(text)) - {"\n"}))

    def require(self, text: str) -> None:
        """Refuses a text that holds a character that no font has."""
        if text.isascii() and self._printable.issuperset(text):
            return
        for cluster in dict.fromkeys(clusters(text.replace("\n", " "))):
            if cluster not in self._printable and not self._font_for(unicodedata.normalize("NFC", cluster)):
                raise self._missing(cluster, text)
            self._printable.add(cluster)

    def _shaped(self, text: str, leftward: bool) -> Line:
        runs, inks, x = [], [(0.0, 0.0)], 0.0
        for index, part in enumerate(_RIGHT_TO_LEFT.split(_visual_order(text, leftward))):
            # The shaper wants right-to-left letters in the order typed.
            backward = index % 2 == 1
            runs_typed = _by_script("".join(reversed(clusters(part))) if backward else part)
            pieces = [piece for run in runs_typed for piece in self._by_font(run, text)]
            for font, piece in pieces[:: -1 if backward else 1]:
                run, width, corners = _shaped_run(font, piece, backward, self.language, x)
                runs.append(run)
                inks += corners
                x += width
        return Line(tuple(run for run in runs if run.glyphs), x, Box.around([*inks, (x, 0)]))

    def _font_for(self, text: str) -> Font | None:
        wanted = set(_INVISIBLE.sub("", text))
        fonts = [bundled_font(EMOJI), *self._fonts()] if "\ufe0f" in text and len(wanted) < 3 else self._fonts()
        return next((font for font in fonts if font.has(wanted)), None)

    def _by_font(self, part: str, whole: str) -> Iterator[tuple[Font, str]]:
        """Cuts a text into runs, each with its font. A word stays in one font if any has all of it."""
        if part and part.isascii() and (first := next(self._fonts())).has(set(part)):  # as nearly every label is
            yield first, part
            return
        pieces = []
        for is_word, group in groupby(clusters(part), lambda c: unicodedata.category(c[0])[0] in "LM"):
            letters = list(group)
            word_font = self._font_for("".join(letters)) if is_word else None
            for cluster in letters:
                if not (font := word_font or self._font_for(cluster)):
                    raise self._missing(cluster, whole)
                pieces.append((font, cluster))
        for font, same in groupby(pieces, lambda piece: piece[0]):
            yield font, "".join(text for _, text in same)

    def _missing(self, cluster: str, whole: str) -> Refusal:
        character = next((c for c in cluster if not self._font_for(c)), cluster[-1])
        name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
        lacking = f"neither {self.own.file} nor any built-in font" if self.own else "no font"
        remedy = "Remove it, or name a font file that has it under the fonts key."
        return Refusal(f"{lacking} has the character {character} ({name})", remedy, key_of(whole, character))


@lru_cache(maxsize=4096)  # each volume, variant and edit has typefaces of its own, and much the same words
def _shaped_run(
    font: Font, text: str, backward: bool, language: str, x: float
) -> tuple[GlyphRun, float, tuple[Point, ...]]:
    """A text in one font and script, set from `x` on. With it come its width, and two corners of any ink."""
    shaped, width = font.shape(text, backward, language)
    glyphs, inks = tuple([Glyph(n, x + dx, y, typed) for n, dx, y, typed in shaped]), list[Point]()
    for glyph, dx, dy, _ in glyphs:
        left, bottom, right, top = font.ink(glyph)
        inks += [(left + dx, bottom + dy), (right + dx, top + dy)]
    return GlyphRun(font, glyphs), width, tuple(Box.around(inks).corners[::2]) if inks else ()


def _by_script(text: str) -> list[str]:
    """Cuts a text into runs of one script, since the shaper follows the rules of one at a time."""
    if text.isascii() or max(text) < "\u0370":
        return [text]
    from fontTools.unicodedata import script

    runs, current = [""], ""
    for cluster in clusters(text):
        if (found := script(cluster[0])) not in _COMMON:
            if current and found != current:
                runs.append("")
            current = found
        runs[-1] += cluster
    return runs


def _visual_order(text: str, leftward: bool) -> str:
    if not leftward and not _RIGHT_TO_LEFT.search(text):
        return text
    from bidi import get_display

    # The library keeps marks with their letters, but turns joined emoji inside out: a neutral stands in.
    joined = dict.fromkeys(c for c in clusters(text) if "\u200d" in c and not c[0].isalpha())
    stand_ins = dict(zip(joined, (chr(n) for n in range(0x2500, 0x2760) if chr(n) not in text)))
    plain = "".join(stand_ins.get(cluster, cluster) for cluster in clusters(text))
    ordered = str(get_display(_with_sums_isolated(plain), base_dir="R" if leftward else "L"))
    return _STEERING.sub("", ordered).translate({ord(stand_in): cluster for cluster, stand_in in stand_ins.items()})


def _is_sum(found: re.Match[str], in_quiz: bool) -> bool:
    if not any(map(str.isnumeric, found[0])):
        return False
    is_parted = _PARTED.fullmatch(found[0]) and _WORD_NEXT.match(found.string, found.end())
    return in_quiz or not (is_parted or _RANGE.fullmatch(found[0]))


def with_sums_tied(text: str, in_quiz: bool = False) -> str:
    """The text, as long as before, with no space in a sum at which a line could break."""
    return _SUM.sub(lambda found: found[0].replace(" ", "\u00a0") if _is_sum(found, in_quiz) else found[0], text)


def _with_sums_isolated(text: str, in_quiz: bool = False) -> str:
    """The text with unseen characters round each sum, which keep it in the order typed.

    A sum in Western or Persian digits runs left to right in any text, but Unicode's rules alone turn 7 - 3 into 3 - 7.
    One in Arabic digits, such as ٧ - ٣, does run right to left, and is left to them.
    """

    def marked(found: re.Match[str]) -> str:
        # After words that run left to right, it runs on with them already.
        kinds = map(unicodedata.bidirectional, reversed(text[: found.start()]))
        is_among_latin = next((kind for kind in kinds if kind in ("L", "R", "AL", "PDI")), "") == "L"
        return _OPEN + found[0] + _CLOSE if _is_sum(found, in_quiz) and not is_among_latin else found[0]

    return _SUM.sub(marked, text)


def quiz_text(text: str) -> str:
    """A quiz's question or answer, with all that looks like a sum kept whole and in order in right-to-left text."""
    if {"R", "AL"}.isdisjoint(map(unicodedata.bidirectional, text)):
        return text
    return made_of(_with_sums_isolated(with_sums_tied(text, in_quiz=True), in_quiz=True), text)
