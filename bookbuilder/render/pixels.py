"""Users' images as a file holds them: cropped, opaque, no finer than 600 dpi, in strips from the top down.

For a press, colors go through its profile, which would print black and grey in all four inks: a line would then blur
when they are out of register, and a grey would take a tint. So greys fade over to as much black ink as looks the same.
Black ink alone is not as deep as all four, though, and in a photograph's colored shadows it would show as pale
patches. There only lines keep to it.
"""

from collections.abc import Iterator
from functools import cache
from itertools import chain, pairwise
from math import ceil, inf, sqrt

from PIL import Image, ImageChops, ImageFilter, ImageMath

from bookbuilder.art import images
from bookbuilder.art.images import Size, on_white
from bookbuilder.art.profiles import as_printed, black_for_greys, in_inks
from bookbuilder.art.subjects import Crop
from bookbuilder.base.geometry import INCH, clamped
from bookbuilder.marks import marks

_MOST_DPI, _AMPLE_DPI = 599, 301
_MOST_PIXELS = 20_000_000  # unless that leaves less than is ample: a file's images are all in memory as it is written
_WIDEST_LINE = 4  # points
_MOST_INK = 612  # 240% of 255, the strictest printer's limit

# Levels, from 0 to 255; a pair is where something holds in full, and where it has faded out.
# A color's strength is the gap between its red, green and blue.
_SOLID, _DEEP = 34, 48  # the grey that solid black ink prints as; under the second, it has little left to give
_GREY, _PALE_GREY = (3, 15), (2, 8)  # strengths: the eye minds the loss of a tint more in what is pale
_PALE, _NOT_SHADOW = (220, 150), (64, _SOLID)
_PEN_STRENGTH, _PEN_DARK = (14, 26), (56, 80)  # a scanned black line is not quite either grey or black
_PAPER = 90  # the darkest that a line may be drawn on
_AMID_PAPER = (160, 128)  # how much of that is round it; at the edge of a broad shadow there is only half
_SHADOW_STRENGTH, _LEAST_SHADOW = 12, 0.002  # the second is a share of the image


def size_of(mark: marks.Image) -> Size:
    return _cropped(mark)[0]


def _cropped(mark: marks.Image) -> tuple[Size, Crop]:
    """The size in pixels at which the image is stored, and the area of its file that is shown."""
    (width, height), box = images.upright_size(mark.file), mark.box
    per_point = min(width / box.width, height / box.height)
    affordable = max(sqrt(_MOST_PIXELS / (box.width * box.height)), _AMPLE_DPI / INCH)
    kept = min(inf if mark.file.is_svg else per_point, _MOST_DPI / INCH, affordable)
    size = (max(1, round(box.width * kept)), max(1, round(box.height * kept)))
    across, down = min(width, box.width * per_point), min(height, box.height * per_point)
    left, top = mark.anchor[0] * (width - across), mark.anchor[1] * (height - down)
    return size, (left, top, min(left + across, width), min(top + down, height))


def _paled(mark: marks.Image, strips: Iterator[Image.Image]) -> Iterator[Image.Image]:
    paler = [ceil(255 - mark.darkest * (255 - level)) for level in range(256)]
    return (strip.point(paler * len(strip.getbands())) for strip in strips) if mark.darkest < 1 else strips


def in_rgb(mark: marks.Image) -> Iterator[Image.Image]:
    return _paled(mark, map(on_white, images.strips(mark.file, *_cropped(mark))))


def in_grey(mark: marks.Image) -> Iterator[Image.Image]:
    if images.is_cmyk(mark.file):  # what is in black alone stays as dark as it was made
        greys, strips = [255 - black for black in black_for_greys()], images.ink_strips(mark.file, *_cropped(mark))
        return _paled(mark, (as_printed(inks).convert("L").point(greys) for inks in strips))
    return (strip.convert("L") for strip in in_rgb(mark))


def in_cmyk(mark: marks.Image) -> Iterator[Image.Image]:
    """The image's strips in a press's inks. They are limited last, since resampling can overshoot."""
    size, area = _cropped(mark)
    if not mark.color:
        return (_in_black(ImageChops.invert(strip)) for strip in in_grey(mark))
    if images.is_cmyk(mark.file) and mark.darkest == 1:
        return map(_ink_limited, images.ink_strips(mark.file, size, area))
    strips = _paled(mark, map(on_white, images.sample_then_strips(mark.file, size, area)))
    rich_shadows = _has_colored_shadows(next(strips))
    return _separated(strips, rich_shadows, ceil(_WIDEST_LINE * size[0] / mark.box.width))


@cache
def _fading(full: float, none: float) -> list[int]:
    """A table that turns levels into a mask."""
    return [round(255 * clamped((level - none) / (full - none), 0, 1)) for level in range(256)]


def _strength(image: Image.Image) -> Image.Image:
    red, green, blue = image.split()
    most, least = (pick(pick(red, green), blue) for pick in (ImageChops.lighter, ImageChops.darker))
    return ImageChops.subtract(most, least)


def _has_colored_shadows(sample: Image.Image) -> bool:
    """Whether it has broad colored shadows, deeper than black ink. The fringes of lines are too thin to count."""
    broad = sample.convert("L").point(_fading(_SOLID - 1, _SOLID)).filter(ImageFilter.MinFilter(3))
    return sum(_strength(sample).histogram(broad)[_SHADOW_STRENGTH:]) > _LEAST_SHADOW * sample.width * sample.height


@cache
def _blacks() -> list[int]:
    """The black ink for each grey. Greys that it cannot reach are squeezed in, so that shadows keep their detail."""
    table = black_for_greys()
    return [round(255 + (table[_DEEP] - 255) * (grey / _DEEP) ** 2) for grey in range(_DEEP)] + table[_DEEP:]


def _separated(strips: Iterator[Image.Image], rich_shadows: bool, widest_line: int) -> Iterator[Image.Image]:
    """Turns RGB strips into CMYK. With `rich_shadows`, what is dark and over `widest_line` pixels has all four inks."""
    above = None
    for strip, below in pairwise(chain(strips, [None])):
        assert strip
        amid_paper = _amid_paper(above, strip, below, 3 * widest_line // 2)
        yield _ink_limited(_separated_strip(strip, rich_shadows, amid_paper))
        above = strip


def _amid_paper(above: Image.Image | None, strip: Image.Image, below: Image.Image | None, reach: int) -> Image.Image:
    """A mask of where anything dark must be a line. The strips beside it count too, or their joins would show."""
    top = reach if above else 0
    greys = Image.new("L", (strip.width, top + strip.height + (min(reach, below.height) if below else 0)))
    if above:
        greys.paste(above, (0, top - above.height))
    if below:
        greys.paste(below, (0, top + strip.height))
    greys.paste(strip, (0, top))
    paper = greys.point(_fading(_PAPER, _PAPER - 1)).filter(ImageFilter.BoxBlur(reach))
    return paper.crop((0, top, strip.width, top + strip.height)).point(_fading(*_AMID_PAPER))


def _separated_strip(image: Image.Image, rich_shadows: bool, amid_paper: Image.Image) -> Image.Image:
    inks, greys, strength = in_inks(image), image.convert("L"), _strength(image)
    neutral = strength.point(_fading(*_GREY))
    neutral.paste(strength.point(_fading(*_PALE_GREY)), mask=greys.point(_fading(*_PALE)))
    if rich_shadows:
        neutral = ImageChops.multiply(neutral, greys.point(_fading(*_NOT_SHADOW)))
    like_pen = ImageChops.multiply(strength.point(_fading(*_PEN_STRENGTH)), greys.point(_fading(*_PEN_DARK)))
    neutral = ImageChops.lighter(neutral, ImageChops.multiply(like_pen, amid_paper))
    inks.paste(_in_black(greys.point(_blacks())), mask=neutral)
    return inks


def _in_black(black: Image.Image) -> Image.Image:
    """Black ink as CMYK."""
    none = Image.new("L", black.size)
    return Image.merge("CMYK", [none, none, none, black])


def _ink_limited(inks: Image.Image) -> Image.Image:
    """Where there is too much ink, cyan, magenta and yellow give way in proportion. All else stays as it is."""
    *colors, black = inks.split()
    total = ImageMath.lambda_eval(lambda v: v["c"] + v["m"] + v["y"], c=colors[0], m=colors[1], y=colors[2])
    room = ImageMath.lambda_eval(lambda v: v["min"](v["total"], _MOST_INK - v["k"]), total=total, k=black)
    if room.tobytes() == total.tobytes():
        return inks
    less = (
        ImageMath.lambda_eval(lambda v: v["ink"] * v["room"] / v["total"], ink=ink, room=room, total=total).convert("L")
        for ink in colors
    )
    return Image.merge("CMYK", [*less, black])
