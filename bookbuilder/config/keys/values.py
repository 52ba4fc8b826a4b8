"""Parses the product's own values as people type them: sizes, levels, colors, ISBNs."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from bookbuilder.base import limits
from bookbuilder.base.bundled import toml
from bookbuilder.base.errors import Refusal, UnknownName
from bookbuilder.base.words import (
    NUMBER,
    decimal,
    each,
    one_of,
    quoted,
    says_no,
    single,
    squashed,
    suggestion,
    text,
    whole,
)
from bookbuilder.catalog.colors import COLORS, Ink, from_rgb
from bookbuilder.catalog.printers import TRIMS, Size
from bookbuilder.puzzles.rating import LEVEL_NAMES, LEVELS

OTHER_NAMES = toml("config/other-names")
_BY = r"\s*(?:x|×|\*|by)\s*"
_UNIT = r"""(in(?:ch(?:es)?)?\.?|["″”“]|''|mm|cm|pt|points?)?"""
_INCHES = {"mm": 1 / 25.4, "cm": 1 / 2.54, "pt": 1 / 72, "po": 1 / 72}


def known_name(what: str, names: Iterable[str]) -> Callable[[object], str]:
    """Returns a parser for one of some names, which also takes the other names that such a value goes by."""
    return one_of(what, names, OTHER_NAMES.get(what, {}))


def as_one(value: object, separator: str) -> str:
    """Returns a text in lower case. A list, which is what brackets round it give, is joined."""
    return separator.join(each(value, single)).lower()


def _inches(number: str, unit: str) -> float:
    return decimal(number) * _INCHES.get(unit[:2], 1)


def trim(value: object) -> Size:
    typed = as_one(value, " x ")
    name = re.sub("^(us|din)|portrait|landscape", "", squashed(typed))
    for known, (width, height) in TRIMS.items():
        if name == squashed(known):
            return (height, width) if "landscape" in typed else (width, height)
    found = re.fullmatch(rf"({NUMBER})\s*{_UNIT}{_BY}({NUMBER})\s*{_UNIT}", typed)
    if not found:
        remedy = f"{suggestion(typed, TRIMS)} Or give a size, such as 6x9in or 210x297mm."
        raise UnknownName(f"unknown trim {quoted(typed)}", remedy)
    longest = max(decimal(found[1]), decimal(found[3]))
    unit = found[4] or found[2] or ("in" if longest <= 12 else "mm" if longest >= 100 else "")
    if not unit:
        raise Refusal(f"{quoted(typed)} could be inches or centimeters", "Add in, cm or mm.")
    return _inches(found[1], found[2] or unit), _inches(found[3], unit)


def length(unit: str, least: float, most: float) -> Callable[[object], float]:
    """Returns a parser for a length in `unit`, which is also what a bare number means."""

    def parse(value: object) -> float:
        found = re.fullmatch(rf"({NUMBER})\s*{_UNIT}", single(value).lower())
        size = round(_inches(found[1], found[2] or unit) / _inches("1", unit), 6) if found else -1
        if not least <= size <= most:
            cause = f"{quoted(single(value))} is not a length from {least:g} to {most:g} {unit}"
            raise Refusal(cause, "Write a number in that range, or one with its unit: in, mm or pt.")
        return size

    return parse


def size(value: object) -> tuple[int, int] | None:
    typed = as_one(value, " x ")
    if typed == "auto":
        return None
    found = re.fullmatch(rf"0*([1-9]\d{{0,8}})(?:{_BY}0*([1-9]\d{{0,8}})|\s*rings)?", typed)
    if not found:
        raise Refusal(f"{quoted(typed)} is not a size", "Write columns by rows, such as 30x40, or a circle's rings.")
    return int(found[1]), int(found[2] or found[1])


def _rating(value: object) -> float:
    typed = single(value)
    if not re.fullmatch(f"-?{NUMBER}", typed):
        return float(LEVEL_NAMES.index(known_name("difficulty", LEVEL_NAMES)(typed)))
    if not 0 <= decimal(typed) <= len(LEVELS):
        remedy = f"Use such a number, or one of: {', '.join(LEVEL_NAMES)}."
        raise Refusal(f"difficulty {typed} is not from 0 to 6", remedy)
    return abs(round(decimal(typed), 4))  # -0 would be another recipe


def difficulty(value: object) -> tuple[float, float]:
    """Returns the levels of a chapter's first maze and of its last."""
    climb = r"(?i)(?<=\w)(?:[\s_-]+to[\s_-]+|\s*(?:->|[-–—→]|\.\.+)\s*)(?=\.?\w)"
    steps = each(value, _rating) if isinstance(value, list) else tuple(map(_rating, re.split(climb, single(value))))
    if not 1 <= len(steps) <= 2:
        raise Refusal("a climb has a first level and a last one", "Write it as: easy to hard.")
    return steps[0], steps[-1]


def difficulty_in_words(climb: tuple[float, float]) -> str:
    """Writes a climb as `difficulty` takes it."""
    ends = dict.fromkeys(climb)
    return " to ".join(LEVEL_NAMES[int(end)] if end.is_integer() else str(end) for end in ends)


def seed(value: object) -> str:
    typed = str(text(value))
    return typed.lstrip("0") or "0" if typed.isascii() and typed.isdecimal() else typed


def color(value: object) -> Ink:
    typed = single(value).lower()
    if found := re.fullmatch("#?([0-9a-f]{3}|[0-9a-f]{6})", typed):
        return from_rgb(*bytes.fromhex(found[1] if len(found[1]) == 6 else "".join(2 * digit for digit in found[1])))
    try:
        return COLORS[known_name("color", COLORS)(typed)]
    except Refusal as refusal:
        raise Refusal(refusal.cause, f"{refusal.remedy} Or give one such as '#e63946', in quotes.") from None


def ean(isbn: str) -> str:
    """Returns an ISBN's thirteen digits, as on a barcode."""
    digits = re.sub(r"^ISBN(-1[03]\b)?:?|[\s\u2010-\u2015-]", "", isbn.upper())
    if not re.fullmatch(r"97[89][0-9]{10}|[0-9]{9}[0-9X]", digits):
        raise Refusal(f"{quoted(isbn)} is not an ISBN", "An ISBN has 13 digits that start with 978 or 979, or has 10.")
    body = ("978" + digits)[-13:-1]
    check = str(-sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(body)) % 10)
    due = check if len(digits) == 13 else "0123456789X"[sum(int(d) * n for n, d in enumerate(digits[:9], 1)) % 11]
    if digits[-1] != due:
        cause = f"this ISBN's check digit is {digits[-1]}, but its other digits give {due}"
        raise Refusal(cause, "Check it for a typo.")
    return body + check


def isbn(value: object) -> str:
    typed = text(value)
    return typed and ean(typed) and typed


def per_page(*counts: int) -> Callable[[object], int]:
    def parse(value: object) -> int:
        digits = single(value).lstrip("0")
        if digits not in map(str, counts):
            remedy = f"Choose from: {', '.join(map(str, counts))}."
            raise Refusal(f"{quoted(single(value))} to a page cannot be laid out", remedy)
        return int(digits)

    return parse


def _place_or_run(value: object) -> range:
    place = whole(1, limits.MAZES_IN_BOOK)
    first, last = found.groups() if (found := re.fullmatch(r"(\d+)[-–](\d+)", single(value))) else (value, value)
    step = 1 if place(first) <= place(last) else -1
    return range(place(first), place(last) + step, step)


def _some_places(value: object) -> list[int]:
    """Returns places that are typed as `[3, 7]`, `3, 7`, `3-7` or `none`."""
    if says_no(value):
        return []
    items = re.split(r"[,\s]+", re.sub(r" *([-–]|to) *", "-", value.strip())) if isinstance(value, str) else value
    return [place for run in each(items, _place_or_run) for place in run]


def places(value: object) -> tuple[int, ...]:
    """Returns places in a chapter, each of which may be named once."""
    named = Counter(_some_places(value))
    if twice := [place for place in named if named[place] > 1]:
        raise Refusal(f"place {twice[0]} is named twice", "Take one out.")
    return tuple(named)


def rerolls(value: object) -> dict[int, int]:
    """Returns how often each place is drawn again, from `[3, 3, 7]` or `{3: 2, 7: 1}`."""
    place, times = whole(1, limits.MAZES_IN_BOOK), whole(0, limits.REROLLS)
    if isinstance(value, dict):
        return {place(key): times(count) for key, count in value.items()}
    return {where: times(str(count)) for where, count in Counter(_some_places(value)).items()}
