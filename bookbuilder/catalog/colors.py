"""Inks. Our colors are chosen in CMYK, so what is printed is what was picked. A user's are chosen on a screen."""

from collections.abc import Iterable
from typing import NamedTuple

from bookbuilder.art.profiles import black_for_greys, color_of, inks_for
from bookbuilder.base.bundled import toml
from bookbuilder.base.geometry import clamped

_NEUTRAL = 6  # levels between red, green and blue
_PALE_LEVEL, _MOST_COLOR = 204, 0.5  # the least luma under a pencil; the most that is left of any color there


class Ink(NamedTuple):
    cyan: float
    magenta: float
    yellow: float
    black: float

    @property
    def is_grey(self) -> bool:
        return not any(self[:3])

    @property
    def lightness(self) -> float:
        """How light it looks, roughly, from 0 to 1."""
        return (1 - 0.42 * self.cyan) * (1 - 0.52 * self.magenta) * (1 - 0.07 * self.yellow) * (1 - 0.9 * self.black)

    def tint(self, share: float) -> "Ink":
        return Ink(*(round(part * share, 3) for part in self))

    def shade(self, black: float) -> "Ink":
        return self._replace(black=min(1, self.black + black)).limited()

    def limited(self) -> "Ink":
        """The ink, thinned to 240% in all, which is the strictest printer's limit."""
        over = sum(self[:3]) / (2.38 - self.black)
        return self.tint(1 / max(over, 1))._replace(black=round(self.black, 3))


class GivenInk(Ink):
    """The inks for a user's color, which is kept for where no press has a say."""

    color: bytes

    def tint(self, share: float) -> Ink:
        """A paler ink. A press can print pale colors, so little of its difference from a screen is left in them."""
        ink = super().tint(share)
        return ink if self.is_grey else self._likewise(ink, min(share, 1) ** 2)

    def shade(self, black: float) -> Ink:
        return self._likewise(Ink(*self).shade(black), 1 - black)

    def _likewise(self, ink: Ink, share: float) -> Ink:
        """Another ink, with that share of what a screen shows of this one beyond the press."""
        levels = zip(color_of(ink), self.color, color_of(self))
        return _given(ink, (clamped(other + share * (wanted - printed), 0, 255) for other, wanted, printed in levels))


def _given(ink: Ink, color: Iterable[float]) -> Ink:
    given = GivenInk(*ink)
    given.color = bytes(map(round, color))
    return given


def on_screen(ink: Ink) -> bytes:
    """Red, green and blue, for a screen or an office printer. A user's color is as given, and ours as it prints."""
    if isinstance(ink, GivenInk):
        return bytes([round(luma(*ink.color))] * 3) if ink.is_grey else ink.color
    if ink.is_grey:
        return bytes([round(255 * (1 - ink.black))] * 3)
    return color_of(ink)


def on_color_press(ink: Ink) -> Ink:
    """The ink for a color press, which can mix of colors a user's grey that is too light for black ink."""
    if isinstance(ink, GivenInk) and ink in (WHITE, PALE):
        return from_rgb(ink.color[0], ink.color[1], ink.color[2], light_greys=True)
    return ink


def grey(black: float) -> Ink:
    return Ink(0, 0, 0, black)


def safe_grey(level: float) -> Ink:
    """The grey for a level from 0 to 255. Printers drop the lightest greys, so those are made darker or left out."""
    black = round(1 - level / 255, 3)
    return grey(black) if black >= PALE.black else WHITE if black < PALE.black / 2 else PALE


def from_rgb(red: int, green: int, blue: int, light_greys: bool = False) -> Ink:
    """The inks for a color in sRGB. Greys are in black ink alone.

    `light_greys` is for artwork: its lightest greys are mixed of colors, and a screen shows all of it as it prints.
    """
    level = (red + green + blue) / 3
    is_mixed = light_greys and 0.02 < round(1 - level / 255, 3) < PALE.black
    if max(red, green, blue) - min(red, green, blue) <= _NEUTRAL and not is_mixed:
        ink = safe_grey(level)
    else:
        ink = Ink(*inks_for((red, green, blue))).limited()
        ink = WHITE if ink.is_grey and ink.black < PALE.black else ink
    return ink if light_greys else as_given(ink, (red, green, blue))


def as_given(ink: Ink, color: tuple[int, int, int]) -> Ink:
    """What `from_rgb` made of a user's color, true to it on a screen. A grey gets the black that prints as dark."""
    if not ink.is_grey or ink in (BLACK, WHITE, PALE):
        return _given(ink, color)
    return _given(grey(round(black_for_greys()[round(luma(*color))] / 255, 3)), color)


def luma(red: int, green: int, blue: int) -> float:
    """The grey that an image gets for a color."""
    return 0.299 * red + 0.587 * green + 0.114 * blue


def paled(red: int, green: int, blue: int) -> Ink:
    """The inks for a color, made so pale that a pencil's line shows on it."""
    darkness = 255 - luma(red, green, blue)
    share = min(_MOST_COLOR, (255 - _PALE_LEVEL) / max(darkness, 1))
    red, green, blue = (round(255 - share * (255 - level)) for level in (red, green, blue))
    return from_rgb(red, green, blue, light_greys=True)


BLACK, WHITE = grey(1), grey(0)
PALE = grey(0.22)  # Lulu prints no grey of 20% or less
LIGHT = grey(0.42)  # still a line in a printer's screen, but no rival to full ink
MID = grey(0.6)

COLORS = {name: Ink(*parts) for name, parts in toml("colors").items()}
