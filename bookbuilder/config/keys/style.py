"""The schema of a style, the book's or a chapter's. Its colors are held to what leaves a maze readable."""

from collections.abc import Callable, Iterator
from typing import Annotated

from bookbuilder.base import words
from bookbuilder.base.errors import Refusal
from bookbuilder.catalog.colors import COLORS, PALE, WHITE, Ink, from_rgb, luma
from bookbuilder.catalog.press import color_of
from bookbuilder.config.keys import values
from bookbuilder.config.keys.section import Section, in_code, key, offers, parsed
from bookbuilder.diagrams.styles import STYLES

# As printed, from 0 to 255. A grey line must be darker than a colored one, to stand out from an answer's grey walls.
_PALEST_LINE, _PALEST_GREY_LINE, _DARKEST_FILL = 130, 100, 218
_MOST_IN_FILL = 0.4  # of any one ink, or a yellow would glare
_NEUTRAL = 40  # levels between red, green and blue
_MOST_BLACK = 20  # percent: with more added, a color is no longer the one that was asked for

_corners = words.one_of("style of corners", ("sharp", "rounded"), {"round": "rounded", "square": "sharp"})


def _is_line(ink: Ink) -> bool:
    color = color_of(ink)
    return luma(*color) <= (_PALEST_GREY_LINE if max(color) - min(color) < _NEUTRAL else _PALEST_LINE)


def _darker(ink: Ink) -> str:
    """As a user would type it."""
    shades = (bytes(level * percent // 100 for level in color_of(ink)) for percent in range(95, -1, -5))
    return next(f"'#{color.hex()}'" for color in shades if _is_line(from_rgb(color[0], color[1], color[2])))


def _line_color(what: str) -> Callable[[object], Ink]:
    def parse(value: object) -> Ink:
        ink = values.color(value)
        if deep := next(filter(_is_line, (ink.shade(n / 100) for n in range(0, _MOST_BLACK + 1, 2))), None):
            return deep
        cause = f"{words.quoted(words.single(value))} is too pale for {what}"
        raise Refusal(cause, f"Use a darker color, such as {_darker(ink)}.")

    return parse


def _fill_color(value: object) -> Ink:
    """Paled until a pencil's line shows on it."""
    ink = WHITE if words.says_no(value) else values.color(value)
    if ink.is_grey and _is_line(ink):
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
    paths: Annotated[str, parsed(words.one_of("style of paths", STYLES)), offers(STYLES)] = key(
        "walls", f"{in_code(STYLES)}. A maze with bridges is always drawn as roads."
    )
    corners: Annotated[str | None, parsed(_corners), offers(("sharp", "rounded"))] = key(
        None, "`sharp` or `rounded`.", "the theme's"
    )
    wall_color: Annotated[Ink | None, parsed(_line_color("walls")), offers(COLORS)] = key(
        None, "A name or a code, as for the cover's `color`. It must be [dark enough](pages.md#colors).", "black"
    )
    fill_color: Annotated[Ink | None, parsed(_fill_color), offers([*COLORS, "none"], "boolean")] = key(
        None, "Behind the maze: inside a shape, between roads. It is printed pale. `none` leaves paper.", "the theme's"
    )
    route_color: Annotated[Ink | None, parsed(_line_color("an answer's route")), offers(COLORS)] = key(
        None, "Of the route in the answers.", "the chapter's color, or black in black ink"
    )

    def over(self, base: "StyleKeys") -> "StyleKeys":
        """Key by key."""
        given = {name: getattr(self, name) for name in self.model_fields_set}
        return base.model_copy(update=given) if given else base

    def colored_keys(self) -> Iterator[str]:
        return (name for name, value in self if isinstance(value, Ink) and not value.is_grey)

    def in_black_ink(self) -> "StyleKeys":
        """Without the colors that it cannot print."""
        return self.model_copy(update=plain) if (plain := dict.fromkeys(self.colored_keys())) else self
