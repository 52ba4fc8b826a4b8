"""Inks. Colors are chosen in CMYK, so what is printed is what was picked."""

from typing import NamedTuple

_STRONGEST_TINT, _LIGHT_ENOUGH = 46, 0.8  # percent; in lightness
_COOL_GREY = (0.4, 0.22, 0.15, 0.4)  # for each part of black: a printer may drop so light a grey in black alone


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

    def for_a_pencil(self) -> "Ink":
        """So pale that a pencil's line shows on it."""
        shares = (share / 100 for share in range(_STRONGEST_TINT, 0, -2))
        ink = next(tint for tint in map(self.tint, shares) if tint.lightness >= _LIGHT_ENOUGH)
        return Ink(*(round(share * ink.black, 3) for share in _COOL_GREY)) if ink.is_grey else ink

    def shade(self, black: float) -> "Ink":
        return self._replace(black=min(1, self.black + black)).limited()

    def limited(self) -> "Ink":
        """Within 240% in all, the strictest printer's limit."""
        over = sum(self[:3]) / (2.38 - self.black)
        return self.tint(1 / max(over, 1))._replace(black=round(self.black, 3))


def grey(black: float) -> Ink:
    return Ink(0, 0, 0, black)


def from_rgb(red: int, green: int, blue: int) -> Ink:
    brightest = max(red, green, blue)
    cyan, magenta, yellow = (1 - part / brightest if brightest else 0 for part in (red, green, blue))
    ink = Ink(cyan, magenta, yellow, 1 - brightest / 255).limited()
    return (WHITE if ink.black < PALE.black / 2 else PALE) if ink.is_grey and ink.black < PALE.black else ink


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
