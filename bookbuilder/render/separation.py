"""Pixels as inks.

Colors go through the press's profile, which would print black and grey in all four inks: a line would then blur when
they are out of register, and a grey would take a tint. So greys fade over to as much black ink as looks the same.
Black ink alone is not as deep as all four, though, and in a photograph's colored shadows it would show as pale
patches. There only lines keep to it.
"""

from collections.abc import Iterator
from functools import cache
from itertools import chain, pairwise

from PIL import Image, ImageChops, ImageFilter, ImageMath

from bookbuilder.art.press import as_printed, in_inks
from bookbuilder.base.geometry import clamped
from bookbuilder.catalog.press import black_for_greys

MOST_INK = 612  # 240% of 255, the strictest printer's limit

# Levels, from 0 to 255; a pair is where something holds in full, and where it has faded out.
# A color's strength is the gap between its red, green and blue.
_SOLID, _DEEP = 34, 48  # the grey that solid black ink prints as; under the second, it has little left to give
_GREY, _PALE_GREY = (3, 15), (2, 8)  # strengths: the eye minds the loss of a tint more in what is pale
_PALE, _NOT_SHADOW = (220, 150), (64, _SOLID)
_PEN_STRENGTH, _PEN_DARK = (14, 26), (56, 80)  # a scanned black line is not quite either grey or black
_PAPER = 90  # the darkest that a line may be drawn on
_AMID_PAPER = (160, 128)  # how much of that is round it; at the edge of a broad shadow there is only half
_SHADOW_STRENGTH, _LEAST_SHADOW = 12, 0.002  # the second is a share of the picture


@cache
def _fading(full: float, none: float) -> list[int]:
    """A table that turns levels into a mask."""
    return [round(255 * clamped((level - none) / (full - none), 0, 1)) for level in range(256)]


def _strength(picture: Image.Image) -> Image.Image:
    red, green, blue = picture.split()
    most, least = (pick(pick(red, green), blue) for pick in (ImageChops.lighter, ImageChops.darker))
    return ImageChops.subtract(most, least)


def has_colored_shadows(sample: Image.Image) -> bool:
    """Broad ones, deeper than black ink. The fringes of a drawing's lines are too thin to count."""
    broad = sample.convert("L").point(_fading(_SOLID - 1, _SOLID)).filter(ImageFilter.MinFilter(3))
    return sum(_strength(sample).histogram(broad)[_SHADOW_STRENGTH:]) > _LEAST_SHADOW * sample.width * sample.height


@cache
def _blacks() -> list[int]:
    """For each grey. Those that black ink cannot reach are squeezed in, so that shadows keep their detail."""
    table = black_for_greys()
    return [round(255 + (table[_DEEP] - 255) * (grey / _DEEP) ** 2) for grey in range(_DEEP)] + table[_DEEP:]


def separated(strips: Iterator[Image.Image], is_rich: bool, widest_line: int) -> Iterator[Image.Image]:
    """With `is_rich`, broad shadows are in all four inks. A line's width is in pixels."""
    above = None
    for strip, below in pairwise(chain(strips, [None])):
        assert strip
        yield limited(_separated(strip, is_rich, _amid_paper(above, strip, below, 3 * widest_line // 2)))
        above = strip


def _amid_paper(above: Image.Image | None, strip: Image.Image, below: Image.Image | None, reach: int) -> Image.Image:
    """Where anything dark must be a line. The strips beside it are looked at too, or their joins would show."""
    top = reach if above else 0
    greys = Image.new("L", (strip.width, top + strip.height + (min(reach, below.height) if below else 0)))
    if above:
        greys.paste(above, (0, top - above.height))
    if below:
        greys.paste(below, (0, top + strip.height))
    greys.paste(strip, (0, top))
    paper = greys.point(_fading(_PAPER, _PAPER - 1)).filter(ImageFilter.BoxBlur(reach))
    return paper.crop((0, top, strip.width, top + strip.height)).point(_fading(*_AMID_PAPER))


def _separated(picture: Image.Image, is_rich: bool, amid_paper: Image.Image) -> Image.Image:
    inks, greys, strength = in_inks(picture), picture.convert("L"), _strength(picture)
    neutral = strength.point(_fading(*_GREY))
    neutral.paste(strength.point(_fading(*_PALE_GREY)), mask=greys.point(_fading(*_PALE)))
    if is_rich:
        neutral = ImageChops.multiply(neutral, greys.point(_fading(*_NOT_SHADOW)))
    like_pen = ImageChops.multiply(strength.point(_fading(*_PEN_STRENGTH)), greys.point(_fading(*_PEN_DARK)))
    neutral = ImageChops.lighter(neutral, ImageChops.multiply(like_pen, amid_paper))
    inks.paste(in_black(greys.point(_blacks())), mask=neutral)
    return inks


def in_black(black: Image.Image) -> Image.Image:
    """Black ink as CMYK."""
    none = Image.new("L", black.size)
    return Image.merge("CMYK", [none, none, none, black])


def as_grey(inks: Image.Image) -> Image.Image:
    """For one ink. What is in black alone stays as dark as it was made."""
    return as_printed(inks).convert("L").point([255 - black for black in black_for_greys()])


def limited(inks: Image.Image) -> Image.Image:
    """Where there is too much ink, cyan, magenta and yellow give way in proportion. All else stays as it is."""
    *colors, black = inks.split()
    total = ImageMath.lambda_eval(lambda v: v["c"] + v["m"] + v["y"], c=colors[0], m=colors[1], y=colors[2])
    room = ImageMath.lambda_eval(lambda v: v["min"](v["total"], MOST_INK - v["k"]), total=total, k=black)
    if room.tobytes() == total.tobytes():
        return inks
    less = (
        ImageMath.lambda_eval(lambda v: v["ink"] * v["room"] / v["total"], ink=ink, room=room, total=total).convert("L")
        for ink in colors
    )
    return Image.merge("CMYK", [*less, black])
