"""Pages of a book, side by side in one picture."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bookbuilder import build_book, load_config
from bookbuilder.render.raster import pictures

ROOT = Path(__file__).parent.parent.parent
IMAGES = ROOT / "docs" / "images"


def strip(name: str, pages: list[Image.Image], across: int) -> None:
    (width, height), gap = pages[0].size, pages[0].width // 40
    sheet = Image.new(
        "RGB", (across * (width + gap) + gap, len(pages) // across * (height + gap) + gap), (222, 225, 230)
    )
    for n, page in enumerate(pages):
        sheet.paste(page, (gap + n % across * (width + gap), gap + n // across * (height + gap)))
    sheet.quantize(256, dither=Image.Dither.NONE).save(IMAGES / f"{name}.png", optimize=True)


def pages_of(config: str, numbers: Iterable[int], dpi: int) -> list[Image.Image]:
    """Page 0 is the front of its cover."""
    with TemporaryDirectory() as scratch:
        (path := Path(scratch, "book.yaml")).write_text(config, encoding="utf-8")
        interior, *cover = build_book(load_config(path), scratch).books[0].files
        pages = list(pictures(interior.read_bytes(), dpi))
        (width, height), bleed = pages[0].size, dpi // 8
        wraps = (wrap for file in cover for wrap in pictures(file.read_bytes(), dpi))
        fronts = [wrap.crop((wrap.width - width - bleed, bleed, wrap.width - bleed, height + bleed)) for wrap in wraps]
    return [pages[number - 1] if number else fronts[0] for number in numbers]
