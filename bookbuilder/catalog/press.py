"""Flat colors as a press prints them, and back."""

from functools import cache

from PIL import Image

from bookbuilder.art.profiles import as_printed, in_inks


@cache
def inks_for(color: tuple[int, int, int]) -> tuple[float, ...]:
    """Cyan, magenta, yellow and black, from 0 to 1."""
    return tuple(round(part / 255, 3) for part in in_inks(Image.new("RGB", (1, 1), color)).tobytes())


@cache
def color_of(inks: tuple[float, ...]) -> bytes:
    """Red, green and blue."""
    return as_printed(Image.new("CMYK", (1, 1), tuple(round(255 * ink) for ink in inks))).tobytes()


@cache
def black_for_greys() -> list[int]:
    """For each grey, the black ink that alone prints as dark: both from 0 to 255. It is solid for the darkest."""
    ramp = Image.frombytes("CMYK", (256, 1), bytes(ink for black in range(256) for ink in (0, 0, 0, black)))
    greys = as_printed(ramp).convert("L").tobytes()
    return [255 if grey <= greys[-1] else sum(other > grey for other in greys) for grey in range(256)]
