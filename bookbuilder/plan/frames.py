"""Places a chapter's border or background on a page, and the paper that its mazes are laid out on."""

from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from bookbuilder.art.subjects import OwnImage
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import INCH, Box, clamped
from bookbuilder.plan.design import Design

if TYPE_CHECKING:
    from bookbuilder.art.images import Border

_WHOLE = Box(0, 0, 1, 1)
_LEAST_MIDDLE = 0.5  # of the art's width and of its height; with less, it is a background
_PLAIN = 0.98  # with more, it is all of one color
_STRETCH = 1.12  # the most, to suit a page of other proportions
_BLEEDS, _SOLID = 0.1, 0.97  # shares of its edge that have art: it is meant to run off the page; it leaves no paper
_SHOWN = 0.075  # of the page's shorter side: how much of a background shows round the panel
_PADDING, _CLEAR = 13, 4  # points on a Letter page: inside a panel, and round one that lies in a border
_LEAST_ROOM = 0.45  # of the width and of the height of a page with no frame


class Framing(NamedTuple):
    file: OwnImage
    image: Box  # all of it; it may be stretched a little
    clip: Box  # the part that is printed
    panel: Box  # bare paper, whatever the image has there
    live: Box
    is_cropped: bool  # evenly, and not stretched
    as_pixels: bool  # a drawing that bleeds with paper showing would be taken for stray ink in the margins


def _part(box: Box, shares: Box) -> Box:
    x, y = box[:2]
    left, bottom, right, top = shares
    return Box(x + left * box.width, y + bottom * box.height, x + right * box.width, y + top * box.height)


def _common(one: Box, other: Box) -> Box:
    return Box(*map(max, one[:2], other[:2]), *map(min, one[2:], other[2:]))


def _placed(size: tuple[int, int], art: Box, area: Box, covering: bool) -> Box:
    """The whole image, such that its `art` covers the area, or else is stretched a little to fit in it."""
    across, down = area.width / (art.width * size[0]), area.height / (art.height * size[1])
    if covering:
        across = down = max(across, down)
    across, down = min(across, _STRETCH * down), min(down, _STRETCH * across)
    image = Box(0, 0, across * size[0], down * size[1])
    (x, y), (to_x, to_y) = _part(image, art).center, area.center
    return image.moved(to_x - x, to_y - y)


def too_coarse(design: Design, file: OwnImage, dpi: float) -> str:
    """The cause for refusing an image that has too few pixels for the printer."""
    printer = design.page.printer
    return f"{file.path.name} would print at {int(dpi) or 'under 1'} dpi; {printer.label} needs {printer.least_dpi}"


def _check_fineness(design: Design, file: OwnImage, size: tuple[int, int], image: Box) -> None:
    dpi, printer = INCH * min(size[0] / image.width, size[1] / image.height), design.page.printer
    if not file.is_svg and dpi < printer.least_dpi - 0.5:
        across, down = (ceil(side * printer.least_dpi / dpi) for side in size)
        cause = too_coarse(design, file, dpi)
        raise Refusal(cause, f"Use an image of at least {across} x {down} pixels, or an SVG.", file.key)


def _middle(border: "Border", art: Box) -> Box | None:
    """The clear middle of a border. None for art that has none, and so is a background."""
    middle = border.middle and _common(border.middle, art)
    share = min(middle.width / art.width, middle.height / art.height) if middle else 0
    return middle if share >= _LEAST_MIDDLE and (border.is_on_white or share < _PLAIN) else None


def framing(design: Design, file: OwnImage | None, number: int, pages: int) -> Framing | None:
    """A frame on the page with that number, in a book of so many pages. None if there is no file."""
    if not file:
        return None
    from bookbuilder.art.images import border_of, upright_size

    page, border, size = design.page, border_of(file), upright_size(file)
    if not border.art:
        raise Refusal(f"{file.path.name} is blank", "Use an image with a border or a background in it.", file.key)
    middle, sheet = _middle(border, border.art), page.with_bleed(number)
    # A border is never cropped, so one of other proportions cannot bleed.
    suits = 1 / _STRETCH < size[0] * sheet.height / (size[1] * sheet.width) < _STRETCH
    bleeds = page.bleeds and border.at_edge > _BLEEDS and (suits or not middle)
    covering = not middle
    area = sheet if bleeds else page.printable(number, pages)
    image = _placed(size, _WHOLE if bleeds else border.art, area, covering)
    if not (covering or bleeds):  # one that was drawn for this page is never enlarged
        shrink = clamped(max(sheet.width / image.width, sheet.height / image.height), 0, 1)
        image = _placed(size, border.art, Box.at(area.center, shrink * area.width, shrink * area.height), False)
    _check_fineness(design, file, size, image)
    clip = area if bleeds else _common(area, _part(image, border.art).inset(-1))
    panel = _common(clip, page.printable(number, pages)).inset(_SHOWN * min(page.box[2:]) / (2 if bleeds else 1.4))
    if middle:
        inside = _part(image, middle).inset(_CLEAR * page.scale)
        panel = _common(inside, page.box if border.is_on_white else panel)
    usual = page.live(number, pages)
    live = _common(panel.inset(_PADDING * page.scale / (2 if middle and border.is_on_white else 1)), usual)
    if min(live.width / usual.width, live.height / usual.height) < _LEAST_ROOM:
        width, height = round(live.width / INCH, 1), round(live.height / INCH, 1)
        room = f"only {width:.1f} x {height:.1f} in" if min(width, height) > 0 else "no room"
        cause = f"{file.path.name} leaves {room} for the mazes"
        trim = f"{page.box.width / INCH:.3g} x {page.box.height / INCH:.3g} in"
        remedy = f"Use a thinner border, or one in the page's proportions: {trim}."
        raise Refusal(cause, remedy, file.key)
    is_cropped = covering and (bleeds or border.art == _WHOLE)
    return Framing(file, image, clip, panel, live, is_cropped, bleeds and border.at_edge < _SOLID)


def maze_area(design: Design, frame: OwnImage | None, number: int, pages: int) -> Box:
    """Where a page of mazes with that frame may have its own ink."""
    framed = framing(design, frame, number, pages)
    return framed.live if framed else design.page.live(number, pages)
