"""Inks. Colors are chosen in CMYK, so what is printed is what was picked."""

from typing import NamedTuple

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
        """From 0 to 1, roughly as the eye sees it."""
        return (1 - 0.42 * self.cyan) * (1 - 0.52 * self.magenta) * (1 - 0.07 * self.yellow) * (1 - 0.9 * self.black)

    def tint(self, share: float) -> "Ink":
        return Ink(*(round(part * share, 3) for part in self))

    def shade(self, black: float) -> "Ink":
        return self._replace(black=min(1, self.black + black)).limited()

    def limited(self) -> "Ink":
        """Within 240% in all, the strictest printer's limit."""
        over = sum(self[:3]) / (2.38 - self.black)
        return self.tint(1 / max(over, 1))._replace(black=round(self.black, 3))


def grey(black: float) -> Ink:
    return Ink(0, 0, 0, black)


def from_rgb(red: int, green: int, blue: int, light_greys: bool = False) -> Ink:
    """Greys are in black ink alone. Printers drop the lightest so, but with `light_greys` those are mixed of colors."""
    black = round(1 - (red + green + blue) / 765, 3)
    if max(red, green, blue) - min(red, green, blue) <= _NEUTRAL and not (light_greys and 0.02 < black < PALE.black):
        return grey(black) if black >= PALE.black else WHITE if black < PALE.black / 2 else PALE
    from bookbuilder.catalog.press import inks_for

    ink = Ink(*inks_for((red, green, blue))).limited()
    return WHITE if ink.is_grey and ink.black < PALE.black else ink


def luma(red: int, green: int, blue: int) -> float:
    """The grey that an image gets for a color."""
    return 0.299 * red + 0.587 * green + 0.114 * blue


def paled(red: int, green: int, blue: int) -> Ink:
    """So that a pencil's line shows on it."""
    darkness = 255 - luma(red, green, blue)
    share = min(_MOST_COLOR, (255 - _PALE_LEVEL) / max(darkness, 1))
    red, green, blue = (round(255 - share * (255 - level)) for level in (red, green, blue))
    return from_rgb(red, green, blue, light_greys=True)


BLACK, WHITE = grey(1), grey(0)
PALE = grey(0.22)  # Lulu prints no grey of 20% or less
LIGHT = grey(0.42)  # still a line in a printer's screen, but no rival to full ink
MID = grey(0.6)

COLORS = {
    "red": Ink(0, 0.88, 0.78, 0),
    "orange": Ink(0, 0.62, 0.95, 0),
    "yellow": Ink(0, 0.14, 0.95, 0),
    "green": Ink(0.78, 0.05, 0.95, 0.04),
    "teal": Ink(0.88, 0.08, 0.42, 0.02),
    "blue": Ink(0.9, 0.36, 0, 0),
    "purple": Ink(0.66, 0.85, 0, 0),
    "pink": Ink(0.02, 0.84, 0.14, 0),
    "navy": Ink(1, 0.74, 0.1, 0.42),
    "forest": Ink(0.88, 0.25, 0.72, 0.48),
    "wine": Ink(0.2, 0.98, 0.58, 0.42),
    "plum": Ink(0.66, 0.95, 0.15, 0.35),
    "slate": Ink(0.9, 0.4, 0.35, 0.42),
    "gold": Ink(0.03, 0.26, 0.82, 0),
    "cream": Ink(0, 0.03, 0.14, 0),
    "grey": MID,
    "black": BLACK,
    "white": WHITE,
}
