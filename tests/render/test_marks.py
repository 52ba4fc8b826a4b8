"""Every kind of mark, through both writers."""

from io import BytesIO

import pypdf
import pytest
import resvg_py
from PIL import Image, ImageChops

from bookbuilder.art import paths
from bookbuilder.base.geometry import Box, Transform
from bookbuilder.catalog.colors import BLACK, MID
from bookbuilder.marks.marks import Document, Group, Path, Sheet, Stamp, Stroke, Symbol
from bookbuilder.marks.text import Type
from bookbuilder.render.pdf import page_images, pdf
from bookbuilder.render.svg import svg
from bookbuilder.typeset.lines import Typeface

PAGE = Box(0, 0, 200, 200)
RINGS = paths.circle((100, 100), 80) + paths.circle((100, 100), 40)
LINE = paths.line((0, 100), (200, 100))
LEFT = paths.polygon(Box(0, 0, 80, 200).corners)
TYPE = Type(Typeface((), bold=True), 150, 7, 1)
DOT = Symbol("dot", [Path(paths.circle((0, 0), 10), MID, Stroke(BLACK, 4))], Box.at((0, 0), 24))
FACE = Symbol("face", [Stamp(DOT, Transform(1, 30, 50)), *TYPE.label("I", Box(60, 0, 100, 100))], Box(0, 0, 100, 100))


def sheet(marks):
    return Sheet(PAGE[2:], PAGE, marks)


def rendered(marks):
    [from_pdf] = page_images(pdf(Document([sheet(marks)], "marks")), 72)
    data = resvg_py.svg_to_bytes(svg_string=svg(sheet(marks)).decode(), background="white", dpi=72)
    return from_pdf.convert("L"), Image.open(BytesIO(bytes(data))).convert("L")


@pytest.mark.parametrize(
    ("marks", "inked", "bare"),
    [
        ([Path(RINGS, BLACK)], (100, 100), (5, 5)),
        ([Path(RINGS, BLACK, even_odd=True)], (40, 100), (100, 100)),
        ([Path(RINGS, BLACK, shared=PAGE), Path(RINGS, MID, shared=PAGE, even_odd=True)], (100, 100), (5, 5)),
        ([Path(LINE, stroke=Stroke(BLACK, 20, "butt", dash=(40, 40)))], (20, 100), (60, 100)),
        ([Group([Path(RINGS, BLACK)], (1, 0, 0, 1, 20, 0), LEFT)], (90, 100), (110, 100)),
        ([Group([Path(LINE, stroke=Stroke(BLACK, 40))], (0.5, 0, 0, 0.5, 0, 50))], (50, 94), (50, 85)),
        ([Path(LINE, stroke=Stroke(BLACK, 40), at=Transform(0.5, 0, 50))], (50, 85), (50, 75)),
        ([Stamp(DOT, Transform(1, 20, 180)), Stamp(DOT, Transform(5, 100, 100))], (45, 100), (35, 100)),
        ([Stamp(FACE, Transform(1, 0, 100)), Stamp(FACE, Transform(1, 100, 0))], (180, 150), (150, 50)),
        (TYPE.block("I", PAGE, halo=Stroke(MID, 12)).marks, (100, 100), (40, 100)),
    ],
    ids=["nonzero", "even-odd", "shared", "dash", "clip", "scaled", "placed", "stamps", "nested", "text"],
)  # fmt: skip
def test_both_writers_draw_the_same(marks, inked, bare):
    from_pdf, from_svg = rendered(marks)
    for picture in (from_pdf, from_svg):
        assert (picture.getpixel(inked), picture.getpixel(bare)) == (0, 255)
    assert ImageChops.difference(from_pdf.reduce(4), from_svg.reduce(4)).getextrema()[1] < 40


def test_a_symbol_is_stored_once():
    marks = [Stamp(FACE, Transform(1, n, 0)) for n in range(30)]
    assert pdf(Document([sheet(marks), sheet(marks)], "marks")).count(b"/Subtype /Form") == 2
    assert svg(sheet(marks)).count(b"<path") == 2


def test_the_bytes_do_not_hang_on_what_was_written_before():
    def written(zero):
        return pdf(Document([sheet([Path(RINGS, BLACK, at=Transform(1, zero, 7.25))])], "t"))

    assert b"-0" not in pypdf.PdfReader(BytesIO(written(-0.0))).pages[0].get_contents().get_data()
    assert written(0.0) == written(-0.0)
