"""Ways to lay out pages in one picture."""

from typing import NamedTuple

from pictures.sources import IMAGES
from PIL import Image, ImageFilter, ImageOps

SAND, SKY, MINT, LILAC, STONE = "#f6e7cd", "#d6e9f5", "#d9ecdc", "#e8def3", "#dfdcd5"
MARGIN, GAP = 44, 26  # pixels


class Place(NamedTuple):
    """Of a page's middle, in pixels."""

    x: float
    y: float
    height: float
    degrees: float = 0


def strip(name: str, pages: list[Image.Image], across: int) -> None:
    """Plain rows, for the reference."""
    (width, height), gap = pages[0].size, pages[0].width // 40
    sheet = Image.new(
        "RGB", (across * (width + gap) + gap, len(pages) // across * (height + gap) + gap), (222, 225, 230)
    )
    for n, page in enumerate(pages):
        sheet.paste(page, (gap + n % across * (width + gap), gap + n // across * (height + gap)))
    sheet.quantize(256, dither=Image.Dither.NONE).save(IMAGES / f"{name}.png", optimize=True)


def lay(table: Image.Image, page: Image.Image, place: Place) -> None:
    """Lays a page and its shadow on a table, which is in RGBA and may be clear."""
    room_for_shadow = page.height // 10
    paper = ImageOps.expand(page.convert("RGBA"), room_for_shadow, (255, 255, 255, 0))
    paper = paper.rotate(place.degrees, Image.Resampling.BICUBIC, expand=True)
    paper = ImageOps.scale(paper, place.height / page.height, Image.Resampling.LANCZOS)
    left, top = round(place.x - paper.width / 2), round(place.y - paper.height / 2)
    for blur, drop in ((12, 8), (2, 1)):
        shadow = paper.getchannel("A").filter(ImageFilter.GaussianBlur(blur)).point(lambda level: level * 0.3)
        shade = Image.new("RGBA", paper.size, "#282018")
        shade.putalpha(shadow)
        table.alpha_composite(shade, (left, top + drop))
    table.alpha_composite(paper, (left, top))


def _save(name: str, ground: str, size: tuple[float, float], laid: list[tuple[Image.Image, Place]]) -> None:
    """The last page lies on top."""
    table = Image.new("RGBA", (round(size[0]), round(size[1])), ground)
    for page, place in laid:
        lay(table, page, place)
    table.convert("RGB").save(IMAGES / f"{name}.jpg", quality=80, subsampling=0, optimize=True, progressive=True)


def _aspect(page: Image.Image) -> float:
    return page.width / page.height


def _grid(pages: list[Image.Image], across: int, height: float, left: float) -> list[tuple[Image.Image, Place]]:
    width = height * _aspect(pages[0])
    x, y = left + width / 2, MARGIN + height / 2
    return [
        (page, Place(x + n % across * (width + GAP), y + n // across * (height + GAP), height))
        for n, page in enumerate(pages)
    ]


def rows(name: str, ground: str, pages: list[Image.Image], across: int, width: int = 1600) -> None:
    height = ((width - 2 * MARGIN + GAP) / across - GAP) / _aspect(pages[0])
    down = len(pages) // across
    _save(name, ground, (width, down * (height + GAP) - GAP + 2 * MARGIN), _grid(pages, across, height, MARGIN))


def cover_and_six(name: str, ground: str, pages: list[Image.Image], height: int = 820) -> None:
    """The first is the cover, and is as tall as the two rows beside it."""
    cover, *inside = pages
    cover_width, page_height = height * _aspect(cover), (height - GAP) / 2
    left = MARGIN + cover_width + MARGIN
    width = left + 3 * page_height * _aspect(inside[0]) + 2 * GAP + MARGIN
    laid = [(cover, Place(MARGIN + cover_width / 2, MARGIN + height / 2, height)), *_grid(inside, 3, page_height, left)]
    _save(name, ground, (width, height + 2 * MARGIN), laid)


def fan(name: str, ground: str, pages: list[Image.Image]) -> None:
    """The first lies in the middle, and the other two show from behind it."""
    first, left, right = pages
    reach = 540 * _aspect(first)  # so far apart that the first hides only the others' margins
    behind = [(left, Place(660 - reach, 385, 500, 4)), (right, Place(660 + reach, 385, 500, -4))]
    _save(name, ground, (1320, 730), [*behind, (first, Place(660, 360, 620))])
