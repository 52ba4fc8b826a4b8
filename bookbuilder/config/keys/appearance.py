"""The schema of how a book looks: its style, whose colors must leave a maze readable, and its cover."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Self

from pydantic import model_validator

from bookbuilder.art.profiles import color_of
from bookbuilder.art.subjects import OwnImage
from bookbuilder.base import limits, words
from bookbuilder.base.errors import Refusal, joined, made_of
from bookbuilder.base.files import OwnFile
from bookbuilder.base.geometry import Point
from bookbuilder.catalog import tables
from bookbuilder.catalog.colors import COLORS, PALE, WHITE, Ink, from_rgb, luma
from bookbuilder.catalog.fonts import FONT_NAMES
from bookbuilder.config.keys import values
from bookbuilder.config.keys.assets import Assets, Picture
from bookbuilder.config.keys.section import Section, choice, in_code, key, offers, parsed, with_files
from bookbuilder.diagrams.styles import STYLES

# As printed, from 0 to 255. A grey line must be darker than a colored one, to stand out from an answer's grey walls.
_PALEST_LINE, _PALEST_GREY_LINE, _DARKEST_FILL = 130, 100, 218
_MOST_IN_FILL = 0.4  # of any one ink, or a yellow would glare
_NEUTRAL = 40  # levels between red, green and blue
_MOST_BLACK = 20  # percent: with more added, a color is no longer the one that was asked for
LAYOUTS = tuple(dict.fromkeys(name for theme in tables.THEMES for name in tables.theme(theme).cover.layouts))
_SIDES = {"left": (0, 0), "right": (0, 1), "top": (1, 0), "bottom": (1, 1)}  # the axis, and the place on it
_MIDDLE = ("center", "centre", "middle")
_ENDS = ("top", "bottom")
_AGES = r"(\d{1,2})(?:(?: *(?:[-‐‑–—]|to) *| +)(\d{1,3})| *(\+|and up|& up|and over))?"


def _suits_a_line(ink: Ink) -> bool:
    color = color_of(ink)
    return luma(*color) <= (_PALEST_GREY_LINE if max(color) - min(color) < _NEUTRAL else _PALEST_LINE)


def _line_color(what: str, value: object) -> Ink:
    """Parses a color, and adds a little black if a line needs it to stand out."""
    ink = values.color(value)
    if deep := next(filter(_suits_a_line, (ink.shade(n / 100) for n in range(0, _MOST_BLACK + 1, 2))), None):
        return deep
    shades = (bytes(level * percent // 100 for level in color_of(ink)) for percent in range(95, -1, -5))
    darker = next(shade for shade in shades if _suits_a_line(from_rgb(*shade)))
    cause = f"{words.quoted(words.single(value))} is too pale for {what}"
    raise Refusal(cause, f"Use a darker color, such as '#{darker.hex()}'.")


def _fill_color(value: object) -> Ink:
    """Parses a color, and pales it until a pencil's line shows on it."""
    ink = WHITE if words.says_no(value) else values.color(value)
    if ink.is_grey and _suits_a_line(ink):
        cause = f"no wall or pencil line would show on {words.quoted(words.single(value))}"
        raise Refusal(cause, "Use grey, or a color.")
    if ink.is_grey:
        return ink if ink == WHITE else PALE
    tints = (ink.tint(percent / 100) for percent in range(100, 0, -2))
    return next(tint for tint in tints if luma(*color_of(tint)) >= _DARKEST_FILL and max(tint) <= _MOST_IN_FILL)


class StyleKeys(Section):
    wall_weight: Annotated[float | None, parsed(values.length("pt", 0.75, 12)), offers((), "number")] = key(
        None, "In points, from 0.75 to 12.", "suits the cell size"
    )
    paths: Annotated[str, choice("style of paths", STYLES)] = key(
        "walls", f"{in_code(STYLES)}. A maze with bridges is always drawn as roads."
    )
    corners: Annotated[str | None, choice("style of corners", ("sharp", "rounded"))] = key(
        None, "`sharp` or `rounded`.", "the theme's"
    )
    wall_color: Annotated[Ink | None, parsed(partial(_line_color, "walls")), offers(COLORS)] = key(
        None, "A name or a code, as for the cover's `color`. It must be [dark enough](pages.md#colors).", "black"
    )
    fill_color: Annotated[Ink | None, parsed(_fill_color), offers([*COLORS, "none"], "boolean")] = key(
        None, "Behind the maze: inside a shape, between roads. It is printed pale. `none` leaves paper.", "the theme's"
    )
    route_color: Annotated[Ink | None, parsed(partial(_line_color, "an answer's route")), offers(COLORS)] = key(
        None, "Of the route in the answers.", "the chapter's color, or black in black ink"
    )

    def over(self, base: "StyleKeys") -> "StyleKeys":
        """Lays the keys that were given over another style's."""
        given = {name: getattr(self, name) for name in self.model_fields_set}
        return base.model_copy(update=given) if given else base

    def colored_keys(self) -> Iterator[str]:
        return (name for name, value in self if isinstance(value, Ink) and not value.is_grey)

    def in_black_ink(self) -> "StyleKeys":
        """Returns the style without the colors that black ink cannot print."""
        return self.model_copy(update=plain) if (plain := dict.fromkeys(self.colored_keys())) else self


def _ages(value: object) -> str:
    """Returns ages as they are printed: 4–8, 5+ or 6."""
    typed = values.as_one(value, " ")
    found = re.fullmatch(rf"(?:ages? *)?{_AGES}(?: *years?(?: old)?)?", typed, re.ASCII)
    if not found or (found[2] and int(found[2]) <= int(found[1])):
        raise Refusal(f"{words.quoted(typed)} is not an age or a range of ages", "Write, for example: 4-8, or 5+.")
    return f"{int(found[1])}–{int(found[2])}" if found[2] else f"{int(found[1])}{'+' * bool(found[3])}"


def _focus(value: object) -> Point:
    """Returns a point of a picture, in shares from its left and from its top."""
    typed, place = values.as_one(value, " "), [0.5, 0.5]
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
    """Parses the back's text. Lines with dashes and no | before them are a list to YAML, and are joined again."""
    if not isinstance(value, list):
        return words.text(value)
    return joined("\n", *(made_of(f"- {item}", item) for item in words.each(value, words.text)))


def _heroes(assets: Assets, value: object) -> tuple[Picture, ...]:
    if len(found := () if value == [] else words.in_turn(value, assets.picture)) > limits.COVER_PICTURES:
        cause = f"{len(found)} pictures are over the limit of {limits.COVER_PICTURES} on a cover"
        raise Refusal(cause, "Leave some out.")
    return tuple(found)


class Cover(Section):
    layout: Annotated[str, choice("layout of a cover", LAYOUTS)] = key(
        "", f"The [design](covers.md): {in_code(LAYOUTS)}.", "one of the theme's three, by seed"
    )
    color: Annotated[Ink | None, parsed(values.color), offers(COLORS)] = key(
        None, f"`'#e63946'`, in quotes, or one of {in_code(COLORS)}.", "the subject's, or by seed and volume"
    )
    title_color: Annotated[Ink | None, parsed(values.color), offers(COLORS)] = key(
        None, "The title's letters, likewise. They get an outline if they need one to be read.", "the layout's"
    )
    font: Annotated[OwnFile | None, with_files(Assets.cover_font), offers(FONT_NAMES)] = key(
        None, "A [font](fonts.md) for the cover alone: a built-in one's name, or a file.", "that of the headings"
    )
    ages: Annotated[str, parsed(_ages), offers((), "integer", "array")] = key("", "For a badge: `4-8` or `5+`.")
    maze: Annotated[int | None, parsed(words.whole(1, limits.MAZES_IN_BOOK)), offers((), "integer")] = key(
        None, "The printed number of the maze that the front shows largest.", "one that shows well"
    )
    picture: Annotated[tuple[Picture, ...], with_files(_heroes), offers((), "array", "object")] = key(
        (),
        "The hero on the front: a name, an emoji, a file or a [person](pictures.md#people). "
        f"Or a list of up to {limits.COVER_PICTURES}, the lead first.",
        "three of the subject's, or from the book",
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
        if self.focus and not (self.art or any(isinstance(one, OwnImage) for one in self.picture)):
            remedy = "Add art: FILE or picture: FILE, or remove this line."
            raise Refusal("focus needs an image of your own", remedy, ("focus",))
        return self
