"""Finds the numbers of mazes that a book's title, subtitle and back claim, and notes those that are not true."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bookbuilder.base.bundled import toml
from bookbuilder.base.errors import Key, Refusal, counted
from bookbuilder.catalog import tables
from bookbuilder.catalog.printers import PRINTERS
from bookbuilder.config.keys.schema import Book
from bookbuilder.config.load import Printing

_WORDS = toml("maze-counts")
# Not one of a range, a decimal or a name such as 3D, K-2 and #2. Turkish adds its endings after an apostrophe.
_NUMBER = re.compile(
    r"(?<![\w#№°])(?<![a-z\d][-–/.,])(?<!\d [-–] )(\d{1,3}(?:[,.]\d{3})|\d{1,4})( ?\+)?(?:['’]d[ae]n)?(?=\s)"
)
_PHRASE = re.compile(r"[^\d.:;!?()|–—•\n]*")  # what may follow a number, up to its noun
_WORD = re.compile(r"[^\W\d]+")
_MOST_BETWEEN = 5  # words between a number and its noun
_YEARS = range(1900, 2100)
_LEAST_QUALIFIED = 10  # a smaller number counts only right before its noun: not so in "3 Little Pigs Mazes"
_ONES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SPELT = re.compile(rf"\b(?:({'|'.join(_TENS)})(?:[- ]({'|'.join(_ONES)}))?|({'|'.join(_ONES)}|a) hundred(?! and))\b")


class _Claim(NamedTuple):
    number: int
    is_least: bool  # as in "50+" and "over 50"
    is_qualified: bool  # as in "20 easy mazes", which may be some of them

    def is_true(self, count: int) -> bool:
        return count >= self.number if self.is_least else count == self.number


def _in_digits(spelt: re.Match[str]) -> str:
    tens, ones, hundreds = spelt.groups()
    if hundreds:
        return str(100 * (1 if hundreds == "a" else 1 + _ONES.index(hundreds)))
    return str(10 * (2 + _TENS.index(tens)) + (1 + _ONES.index(ones) if ones else 0))


def _claims(text: str, book: Book) -> Iterator[_Claim]:
    rows = [row for code, row in _WORDS.items() if code in ("en", book.language)]
    nouns, over, other = ({word for row in rows for word in row[key].split()} for key in ("mazes", "over", "other"))
    nouns.add(book.text.get("cover_mazes", "maze").casefold())
    # A preposition ends the number's phrase too, as in "101 Ways with Mazes".
    ends = (
        other | {word for code in ("en", book.language) for word in tables.language(code).minor_after.split()} | {"of"}
    )
    text = _SPELT.sub(_in_digits, text.replace("İ", "i").casefold())
    for found in _NUMBER.finditer(text):
        number, rest = int(re.sub("[,.]", "", found[1])), _PHRASE.match(text, found.end())
        before = _WORD.findall(re.split(r"[\d:;,!?()|–—\n]|\w{4}\.", text[: found.start()])[-1])[-2:]
        after = _WORD.findall(rest[0] if rest else "")[: _MOST_BETWEEN + 1]
        at = next((n for n, word in enumerate(after) if any(noun in word for noun in nouns)), None)
        if at is None or number in _YEARS or other.intersection(before[-1:]) or ends.intersection(after[:at]):
            continue
        if number >= _LEAST_QUALIFIED or not at:
            yield _Claim(number, bool(found[2] or over.intersection([*before, *after[:at]])), at > 0)


def wrong_counts(printing: Printing) -> Iterator[Refusal]:
    book = printing.book
    texts: dict[Key, tuple[str, str]] = {("title",): ("title", book.title), ("subtitle",): ("subtitle", book.subtitle)}
    if book.cover and PRINTERS[book.printer].is_service:
        texts["cover", "back_text"] = "back", book.cover.back_text
    count = sum(book.counts) // max(len(book.pupils), 1)
    claims = [(key, claim) for key, (_, text) in texts.items() for claim in _claims(text, book)]
    for key, claim in claims:
        is_a_part = claim.is_qualified and claim.number < count and (claims[1:] or claim.number in book.counts)
        if not (claim.is_true(count) or (is_a_part and key != ("title",))):
            said = counted(claim.number, "maze") + " or more" * claim.is_least
            remedy = f"Write {count} there, or change the chapters' counts to make {claim.number}."
            yield Refusal(f"the {texts[key][0]} says {said}, but the book has {count}", remedy, key)
