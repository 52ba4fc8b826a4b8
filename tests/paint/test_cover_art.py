"""Art for the whole cover, and the spine that it was made for."""

import re
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from bookbuilder.render.pdf import page_images

BOOK = "title: T\nprinter: kdp\ntrim: 5x8\npages: 24\nchapters: [{{size: 4x5}}]\ncover: {{art: art.{}}}".format


def draw(spine, band="red"):
    """For a book of 5 by 8 inches."""
    frame = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {10.25 + spine} 8.25"'
    shapes = f'<rect width="20" height="9" fill="navy"/><rect x="5.125" width="{spine}" height="9" fill="{band}"/>'
    Path("art.svg").write_text(f"<svg {frame}>{shapes}</svg>")


@pytest.mark.parametrize(("spine", "more"), [(0.12, ""), (0.45, ", focus: center"), (1.9, "")])
def test_art_for_another_spine_stops_the_build(make, spine, more):
    draw(spine)
    error = make(BOOK("svg" + more), status=2).err
    assert error.startswith("book.yaml:6: art.svg") and f"a spine of {spine:.2f} in, but 24 pages" in error
    assert "10.304 x 8.250 in" in error and "add focus" not in error
    assert not Path("output/book-cover.pdf").exists()


def test_art_of_the_size_in_the_remedy_has_its_spine_on_the_books(make):
    draw(0.45)
    size = tuple(map(int, re.search(r"(\d+) x (\d+) pixels", make(BOOK("svg"), status=2).err).groups()))
    art = Image.new("L", size, "white")
    ImageDraw.Draw(art).rectangle((5.125 * 300, 0, 5.179 * 300, size[1]), "black")
    art.save("art.png")
    make(BOOK("png"))
    cover = next(page_images(Path("output/book-cover.pdf").read_bytes(), 100)).convert("L")
    dark = [x for x in range(cover.width) if cover.getpixel((x, 100)) < 128]
    assert (dark[0], dark[-1]) == pytest.approx((512.5, 517.9), abs=1.5)


def test_one_picture_with_no_spine_is_cropped_once_the_config_says_how(make):
    draw(0.45, band="navy")
    assert "add focus: center" in make(BOOK("svg"), status=2).err
    make(BOOK("svg, focus: center"))
