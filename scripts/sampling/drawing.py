"""What the groups of samples share: a book to take marks from, and marks as pixels."""

from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from PIL import Image

from bookbuilder import load_config
from bookbuilder.base.geometry import INCH, Box
from bookbuilder.base.workers import Workers
from bookbuilder.catalog.colors import Ink, from_rgb
from bookbuilder.marks.marks import Document, Mark, Sheet, moved
from bookbuilder.pipeline.open_book import OpenBook
from bookbuilder.render.pdf import page_images, pdf

WIDTH = 280  # pixels, for a tile that is shown about 120 wide
SQUARE = Box(0, 0, 120, 120)  # so a point is a pixel on the screen
FINER = 3  # times the pixels are drawn, and then reduced: thin lines would come out too heavy


def ink(code: str) -> Ink:
    return from_rgb(*bytes.fromhex(code))


def opened(chapters: list[dict], folder: Path | None = None, **keys: object) -> OpenBook:
    """A playful book in color with those chapters. `keys` are the book's own, and may name files in the folder."""
    config = {"title": "My Maze Book", "seed": 1, "theme": "playful", "paper": "color", "chapters": chapters} | keys
    with TemporaryDirectory() as scratch:
        (path := Path(folder or scratch, "book.yaml")).write_text(yaml.safe_dump(config), encoding="utf-8")
        book = OpenBook(path)
        book.update(load_config(path), Workers(), strict=True)
    return book


def pixels(marks: list[Mark], box: Box = SQUARE) -> Image.Image:
    """What a box shows of the marks, on white."""
    trim = Box(0, 0, box.width, box.height)
    sheet = Sheet(trim[2:], trim, [moved(marks, -box.left, -box.bottom)])
    [image] = page_images(pdf(Document([sheet], "sample", color=True)), INCH * FINER * WIDTH / box.width)
    return image.convert("RGB").resize((WIDTH, round(WIDTH * box.height / box.width)), Image.Resampling.LANCZOS)
