"""The schema of a cover."""

import re
from typing import Annotated, Self

from pydantic import model_validator

from bookbuilder.art.pictures import OwnImage
from bookbuilder.base import limits, words
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Point
from bookbuilder.base.typed import joined, made_of
from bookbuilder.catalog import tables
from bookbuilder.catalog.colors import COLORS, Ink
from bookbuilder.config.keys import values
from bookbuilder.config.keys.assets import Assets
from bookbuilder.config.keys.pictures import Picture
from bookbuilder.config.keys.section import Section, in_code, key, offers, parsed, with_files

LAYOUTS = tuple(dict.fromkeys(name for theme in tables.THEMES for name in tables.theme(theme).cover.layouts))
_SIDES = {"left": (0, 0), "right": (0, 1), "top": (1, 0), "bottom": (1, 1)}  # the axis, and the place on it
_MIDDLE = ("center", "centre", "middle")
_ENDS = ("top", "bottom")


def _as_one(value: object) -> str:
    return " ".join(words.each(value, words.single)).lower()


def _ages(value: object) -> str:
    """As it is printed: 4–8, 5+ or 6."""
    typed = _as_one(value)
    found = re.fullmatch(
        r"(?:ages? *)?(\d{1,2})(?:(?: *(?:[-‐‑–—]|to) *| +)(\d{1,3})| *(\+|and up|& up|and over))?"
        r"(?: *years?(?: old)?)?",
        typed,
        re.ASCII,
    )
    if not found or (found[2] and int(found[2]) <= int(found[1])):
        raise Refusal(f"{words.quoted(typed)} is not an age or a range of ages", "Write, for example: 4-8, or 5+.")
    return f"{int(found[1])}–{int(found[2])}" if found[2] else f"{int(found[1])}{'+' * bool(found[3])}"


def _focus(value: object) -> Point:
    """In shares of the picture, from its left and from its top."""
    typed, place = _as_one(value), [0.5, 0.5]
    names = re.split(r"[\s,-]+", typed)
    if all(name in (*_SIDES, *_MIDDLE) for name in names):
        for axis, end in (_SIDES[name] for name in names if name in _SIDES):
            place[axis] = end
        return place[0], place[1]
    if found := re.fullmatch(r"(\d*\.?\d+) *(%?)[\s,]+(\d*\.?\d+) *(%?)", typed, re.ASCII):
        across, down = float(found[1]), float(found[3])
        whole = 100 if found[2] or found[4] or max(across, down) > 1 else 1
        if max(across, down) <= whole:
            return across / whole, down / whole
    remedy = "Write top, bottom, left, right or center; or how far across and how far down it is: 30% 40%."
    raise Refusal(f"{words.quoted(typed)} is not a place in a picture", remedy)


def _title_place(value: object) -> str:
    typed = words.single(value).lower()
    try:
        return typed if typed in _ENDS else "auto" * words.flag(typed)
    except Refusal as refusal:
        raise Refusal(refusal.cause, "Write true, false, top or bottom.") from None


def _back_text(value: object) -> str:
    """A YAML list is what dashes give with no bar before them."""
    if not isinstance(value, list):
        return words.text(value)
    return joined("\n", *(made_of(f"- {item}", item) for item in words.each(value, words.text)))


class Cover(Section):
    layout: Annotated[str, parsed(words.one_of("layout of a cover", LAYOUTS)), offers(LAYOUTS)] = key(
        "", f"The [design](covers.md): {in_code(LAYOUTS)}.", "one of the theme's three, by seed"
    )
    color: Annotated[Ink | None, parsed(values.color), offers(COLORS)] = key(
        None, f"`'#e63946'`, in quotes, or one of {in_code(COLORS)}.", "by seed and volume"
    )
    ages: Annotated[str, parsed(_ages), offers((), "integer", "array")] = key("", "For a badge: `4-8` or `5+`.")
    maze: Annotated[int | None, parsed(words.whole(1, limits.MAZES_IN_BOOK)), offers((), "integer")] = key(
        None, "The printed number of the maze that the front shows largest.", "one that shows well"
    )
    picture: Annotated[Picture | None, with_files(Assets.picture), offers()] = key(
        None, "The hero on the front: a name, an emoji or a file.", "one from the book"
    )
    back_text: Annotated[str, parsed(_back_text), offers((), "number", "boolean", "null", "array")] = key(
        "", "What the back says. Lines that start with a dash are set as a list.", "a built-in phrase"
    )
    art: Annotated[OwnImage | None, with_files(Assets.image), offers()] = key(
        None, "Your own finished art, in place of the drawn front, or of the whole cover if it has that shape."
    )
    title_on_art: Annotated[str, parsed(_title_place), offers(_ENDS, "boolean")] = key(
        "", "`true` sets the title, author and badges over `art`; `top` or `bottom` also says where.", "`false`"
    )
    focus: Annotated[Point | None, parsed(_focus), offers([*_SIDES, "center"], "array")] = key(
        None,
        "What a crop of `art`, or of a photograph as `picture`, keeps: `top`, `left`, or `30% 40%` across and down.",
        "the top of `art`, and all of a photograph",
    )
    spine: Annotated[float | None, parsed(values.length("in", 0.01, 4)), offers((), "number")] = key(
        None, "The spine's width, `0.31in` or `8mm`.", "from the pages and paper"
    )

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.title_on_art and not self.art:
            raise Refusal("title_on_art needs art", "Add art: FILE, or remove this line.", ("title_on_art",))
        if self.focus and not (self.art or isinstance(self.picture, OwnImage)):
            remedy = "Add art: FILE or picture: FILE, or remove this line."
            raise Refusal("focus needs an image of your own", remedy, ("focus",))
        return self
