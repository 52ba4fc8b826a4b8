"""Parses plain values as people type them: text, numbers, yes and no, names from a list."""

import os
import re
import shlex
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import groupby
from typing import Any, TypeVar

from bookbuilder.base import limits
from bookbuilder.base.errors import Refusal, Refusals, UnknownName, key_of, typed_at

T = TypeVar("T")
_MOST_QUOTED = 60  # characters of a value in a message
_PLURAL_ENDINGS = (
    ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("mice", "mouse"), ("geese", "goose"),
    ("teeth", "tooth"), ("feet", "foot"), ("men", "man"), ("children", "child"), ("cacti", "cactus"),
)  # fmt: skip
NUMBER = r"(?:\d{1,9}(?:[.,]\d{0,9})?|[.,]\d{1,9})"


def single(value: object) -> str:
    """Returns the one text that was typed, and refuses a list, keys or nothing."""
    if value is None:
        raise Refusal("this has no value", "Give it one, or remove the line.")
    if not isinstance(value, str):
        found = "a list" if isinstance(value, list) else "more keys"
        remedy = "Check the indents. If it is text, put it in 'single quotes'."
        raise Refusal(f"expected one value, found {found}", remedy)
    return value.strip()


def quoted(typed: str) -> str:
    return f'"{typed[: _MOST_QUOTED - 3] + "..." if len(typed) > _MOST_QUOTED else typed}"'


def text(value: object) -> str:
    typed = unicodedata.normalize("NFC", single(value)).replace("\t", " ")
    if len(typed) > limits.TEXT_CHARACTERS:
        raise Refusal(f"this text is over the limit of {limits.TEXT_CHARACTERS:,} characters", "Shorten it.")
    if odd := next((c for c in typed if c != "\n" and unicodedata.category(c) in ("Cc", "Cs")), None):
        remedy = "Remove it. In double quotes a \\ makes such characters; in single quotes it stands for itself."
        raise Refusal(f"this text holds a control character (U+{ord(odd):04X})", remedy)
    return typed_at(key_of(value), typed)


def squashed(name: str) -> str:
    """Returns a name without its case, spaces and punctuation."""
    return re.sub(r"['’]s\b|[\W_]", "", unicodedata.normalize("NFKC", name).casefold()).replace("colour", "color")


def suggestion(typed: str, names: Iterable[str], listing: str = "") -> str:
    """Words a remedy with the nearest name, and then all the names or the topic of `list` that shows them."""
    return _suggestion(typed, tuple(names), listing)


@lru_cache(maxsize=64)  # a slip in a shared chapter comes up again in every volume
def _suggestion(typed: str, names: tuple[str, ...], listing: str) -> str:
    known = {squashed(name): name for name in names}
    close = get_close_matches(squashed(typed)[:_MOST_QUOTED], known, n=1)
    every = ", ".join(known.values())
    others = f"`bookbuilder list {listing}` shows them all." if listing else f"Choose from: {every}."
    return f"Did you mean {known[close[0]]}? {others}" if close else others


def one_of(what: str, names: Iterable[str], also: Mapping[str, str] = {}) -> Callable[[object], str]:
    known = {squashed(name): name for name in names}
    other_names = {squashed(other): name for other, name in also.items()}

    def parse(value: object) -> str:
        typed = squashed(single(value)).removesuffix("algorithm")
        for form in (typed, typed.removesuffix("s"), typed + "s"):
            if name := known.get(form) or other_names.get(form):
                return name
        raise UnknownName(f"unknown {what} {quoted(single(value))}", suggestion(typed, known.values()))

    return parse


def says_no(value: object) -> bool:
    return isinstance(value, str) and (squashed(value) in ("false", "no", "off", "none", "null") or value == "~")


def says_yes(value: object) -> bool:
    return isinstance(value, str) and squashed(value) in ("true", "yes", "on")


def flag(value: object) -> bool:
    typed = single(value).lower()
    if says_yes(typed) or typed in ("y", "1"):
        return True
    if says_no(typed) or typed in ("n", "0"):
        return False
    raise Refusal(f"{quoted(single(value))} is neither true nor false", "Write true or false.")


def decimal(typed: str) -> float:
    return float(typed.replace(",", "."))


def whole(least: int, most: int) -> Callable[[object], int]:
    def parse(value: object) -> int:
        digits = re.fullmatch(r"\+?0*(\d{1,9})(?:\.0)?", single(value))
        if not digits or not least <= int(digits[1]) <= most:
            cause = f"{quoted(single(value))} is not a whole number from {least} to {most:,}"
            raise Refusal(cause, "Write one, in digits only.")
        return int(digits[1])

    return parse


def share(value: object) -> float:
    found = re.fullmatch(rf"({NUMBER})\s*(%?)", "0" if says_no(value) else single(value))
    if not found or (part := decimal(found[1]) / (100 if found[2] else 1)) > 1:
        raise Refusal(f"{quoted(single(value))} is not a share from 0 to 1", "Write a number such as 0.3, or 30%.")
    return round(part, 4)


def each(value: object, parse: Callable[[object], T]) -> tuple[T, ...]:
    """Parses one value, or each in a list. It refuses all the bad ones at once."""
    if not isinstance(value, list):
        return (parse(value),)
    found, refusals = [], []
    for index, item in enumerate(value):
        try:
            found.append(parse(item))
        except Refusal as refusal:
            refusals += [one.under(index) for one in refusal.all]
    if refusals:
        raise Refusals(refusals)
    return tuple(found)


class InTurn(tuple[T, ...]):
    """Values that a chapter's mazes take one after another, round and round."""


def in_turn(value: object, parse: Callable[[object], T]) -> InTurn[T]:
    if isinstance(value, str) and re.search(r"\w, *\w", value) and "." not in value:
        raise Refusal("a list needs square brackets", f"Write [{value}].")
    if value == []:
        raise Refusal("this list is empty", "Put something in it, or remove the line.")
    return InTurn(each(value, parse))


def keyed(value: dict[str, object], parsers: Mapping[str, Callable[..., Any]], listing: str = "") -> dict[str, Any]:
    """Parses a small mapping, with a parser for each key. A key's case, spaces and punctuation do not count."""
    found, refusals = {}, []
    for key, item in value.items():
        name = key if key in parsers else next((one for one in parsers if squashed(one) == squashed(key)), None)
        try:
            if name is None:
                raise UnknownName(f"unknown key {quoted(key)}", suggestion(key, parsers, listing))
            if item is not None:
                found[name] = parsers[name](item)
        except Refusal as refusal:
            refusals.append(refusal.under(key))
    if refusals:
        raise Refusals(refusals)
    return found


def spans(numbers: Iterable[int]) -> list[list[int]]:
    """Returns the first and the last of each stretch of numbers that counts up by one."""
    stretches = (list(run) for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return [[run[0][1], run[-1][1]] for run in stretches]


def numbers_in_words(numbers: Sequence[int]) -> str:
    """Returns mazes' numbers as a message has them: "mazes 1-3, 7"."""
    listed = ", ".join(f"{first}-{last}" if first < last else str(first) for first, last in spans(sorted(numbers)))
    return f"mazes {listed}" if numbers[1:] else f"maze {listed}"


def for_shell(word: str, on_windows: bool = os.name == "nt") -> str:
    """Quotes a word in double quotes, which every shell has, if those will do. Else as sh or PowerShell wants it."""
    if re.fullmatch(r"[\w=./:+-]+", word):
        return word
    # sh reads a backslash anywhere; Windows, only before the closing quote.
    has_backslash = word.endswith("\\") if on_windows else "\\" in word
    if not (has_backslash or re.search('["“”„$`!%\n]', word)):
        return f'"{word}"'
    if on_windows:
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    return shlex.quote(word)


def singulars(word: str) -> list[str]:
    """Returns what a word in lower case may be the English plural of. Not all of those are words."""
    return [word.removesuffix(many) + one for many, one in _PLURAL_ENDINGS if word.endswith(many)]


def words_with_singulars(text: str) -> set[str]:
    """Returns the words of a text in lower case, with their English singulars."""
    return {form for word in re.findall(r"\w+", text.casefold()) for form in (word, word.removesuffix("s"))}
