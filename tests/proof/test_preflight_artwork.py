"""The rules on what is painted. Each test spoils page 3."""

import pytest
from sample_pdf import LINE, SQUARE, Sample

from bookbuilder.catalog.printers import HOME, INGRAMSPARK, KDP, LULU

HELVETICA = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"
TINT = "/DeviceGray << /FunctionType 2 /Domain [0 1] /N 1 /C0 [1] /C1 [0] >>"
RAMP = "<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [0 0 0 0] /C1 [1 1 0.6 0] >>"
GRADIENT = f"<< /ShadingType 2 /ColorSpace /DeviceCMYK /Coords [150 0 170 0] /Function {RAMP} >>"
CLIP = "150 150 20 20 re W n "
WORD = " 1 0 0 1 150 150 Tm (f) Tj ET"


@pytest.fixture
def book():
    book = Sample(36)
    book.name("Font", H=HELVETICA, H0=f"<< /Subtype /Type0 /BaseFont /Gone /DescendantFonts [{HELVETICA}] >>")
    book.name("ExtGState", Thin="<< /LW 0.4 >>", Half="<< /ca 0.5 >>", HalfPen="<< /CA 0.5 >>")
    book.name("ExtGState", Mix="<< /BM /Multiply >>", Opaque="<< /ca 1 /BM /Normal /SMask /None >>")
    book.name("ExtGState", Mask="<< /SMask << /S /Alpha >> >>")
    book.name("ExtGState", Over="<< /OP true >>", Curve="<< /TR << /FunctionType 2 /Domain [0 1] /N 2 >> >>")
    book.name("ColorSpace", Gold=f"[/Separation /Old#20Gold {TINT}]", All=f"[/Separation /All {TINT}]")
    book.name("ColorSpace", K=f"[/Separation /Black {TINT}]", Lab="[/Lab << /WhitePoint [1 1 1] >>]")
    book.name("ColorSpace", Palette="[/Indexed /DeviceCMYK 1 <000000ff ffffff00>]")
    book.name("ColorSpace", Icc=f"[/ICCBased {book.stream(b'', '/N 1').idnum} 0 R]")
    book.name("Shading", G=GRADIENT)
    hatch = "/PatternType 1 /PaintType 1 /TilingType 1 /BBox [0 0 9 9] /XStep 9 /YStep 9"
    hatch = book.stream(b"0 0 m 9 9 l S", f"{hatch} /Matrix [0.3 0 0 0.3 0 0]")
    book.name("Pattern", G=f"<< /PatternType 2 /Shading {GRADIENT} >>", Hatch=hatch)
    book.name("XObject", Walls=book.form("3000 3000 m 4000 3000 l S", "/Matrix [0.5 0 0 0.5 0 0]"))
    book.name("XObject", Outer=book.form("/Walls Do"), Note=book.form("BT /F 10 Tf 300 300 Td (f) Tj ET"))
    return book.name("XObject", Group=book.form("/Opaque gs" + SQUARE, "/Group << /S /Transparency >>"))


@pytest.mark.parametrize(
    ("printer", "content", "rule", "measured"),
    [
        (HOME, "BT /H 9 Tf" + WORD, "fonts", "Helvetica not embedded"),
        (KDP, "BT /H0 9 Tf" + WORD, "fonts", "Gone not embedded"),
        (HOME, f"0.5 w {LINE} 0.25 w {LINE}", "thinnest-line", "a line of 0.25 pt"),
        (KDP, "0 w" + LINE, "thinnest-line", "a line of 0 pt"),
        (KDP, "/Thin gs" + LINE, "thinnest-line", "a line of 0.4 pt"),
        (KDP, "1 0 0 0.5 0 0 cm" + LINE, "thinnest-line", "a line of 0.5 pt"),
        (KDP, "0.1 0 0 0.1 0 0 cm 20 w /Outer Do 12 w /Outer Do", "thinnest-line", "a line of 0.6 pt"),
        (KDP, "/Pattern cs /Hatch scn" + SQUARE, "thinnest-line", "a line of 0.3 pt"),
        (KDP, "0.2 w BT /F 9 Tf 1 Tr" + WORD, "thinnest-line", "a line of 0.2 pt"),
        (HOME, "BT /F 6.5 Tf" + WORD, "smallest-type", "type of 6.5 pt"),
        (KDP, "BT /F 1 Tf 0 6 -6 0 150 150 Tm [(f) 9 (f)] TJ ET", "smallest-type", "type of 6 pt"),
        (KDP, "0.5 0 0 0.5 0 0 cm /Note Do", "smallest-type", "type of 5 pt"),
        (KDP, "/Half gs" + SQUARE, "transparency", "an opacity of 50%"),
        (KDP, "/HalfPen gs" + LINE, "transparency", "an opacity of 50%"),
        (KDP, "/Half gs /Group Do", "transparency", "an opacity of 50%"),
        (KDP, "/Mix gs" + SQUARE, "transparency", "the blend mode Multiply"),
        (KDP, "/Mask gs" + SQUARE, "transparency", "a soft mask"),
        (HOME, f"/Over gs {LINE} 0 0 0 0 k {SQUARE}", "press-effects", "white set to overprint"),
        (HOME, "/Curve gs" + LINE, "press-effects", "a transfer function"),
        (
            KDP,
            "BT /F 9 Tf 150 150 Td (1 m \\) (2 l) % ) Tj ET % 0.1 w\n0.5 w" + LINE,
            "thinnest-line",
            "a line of 0.5 pt",
        ),
        (KDP, "/Span <</A [1 (>>)] /B true>> BDC .5 w 150 150 m 200 150 l S EMC", "thinnest-line", "a line of 0.5 pt"),
        (KDP, "1 0 0 1 150 150 cm BI /W 3 /H 2 /BPC 8 /CS /G ID  EI (( EI", "image-resolution", "an image of 144 dpi"),
        (INGRAMSPARK, "1 0 0 RG" + LINE, "color-space", "RGB color"),
        (INGRAMSPARK, "/Lab cs 50 9 9 sc" + SQUARE, "color-space", "Lab color"),
        (KDP, "/Gold cs 1 scn" + SQUARE, "color-space", "spot (Old Gold) color"),
        (INGRAMSPARK, "/Icc cs 0 scn" + SQUARE, "icc-profile", "color with an ICC profile"),
        (KDP, "/Icc cs 0 scn" + SQUARE, "pdfx", "color with an ICC profile"),
        (KDP, "0 0 0 0 k" + SQUARE, "one-color-space", "CMYK in a file that is otherwise grey"),
        (INGRAMSPARK, "0.6 0.5 0.4 1 k" + SQUARE, "total-ink", "250% ink"),
        (LULU, "/Palette cs 1 sc" + SQUARE, "total-ink", "300% ink"),
        (LULU, "/All CS" + LINE, "total-ink", "400% ink"),
        (INGRAMSPARK, CLIP + "/G sh", "total-ink", "260% ink"),
        (INGRAMSPARK, "/Pattern cs /G scn" + SQUARE, "total-ink", "260% ink"),
        (KDP, "0.95 g" + SQUARE, "lightest-grey", "a grey of 5%"),
        (KDP, "/K cs 0.08 scn" + SQUARE, "lightest-grey", "a grey of 8%"),
        (LULU, "0 0 0 0.15 K" + LINE, "lightest-grey", "a grey of 15%"),
        (
            KDP,
            "1 0 0 1 150 150 cm BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID 00000000> EI",
            "image-resolution",
            "an image of 144 dpi",
        ),
        (
            INGRAMSPARK,
            "1 0 0 1 150 150 cm BI /W 8 /H 8 /IM true ID 12345678 EI",
            "image-resolution",
            "a 1-bit image of 576 dpi",
        ),
        (KDP, "1 0 0 1 99 99 cm BI /W 4 /H 2 /BPC 8 /CS /G ID  1 2 m x EI", "image-resolution", "an image of 144 dpi"),
        (KDP, "% from 1 2 m\n0.5 w" + LINE, "thinnest-line", "a line of 0.5 pt"),
        (LULU, "0.2 0 0 0.2 150 150 cm BI /W 1 /H 1 /BPC 8 /CS /Palette ID \x01 EI", "total-ink", "300% ink"),
    ],
)
def test_spoiled(tmp_path, book, printer, content, rule, measured):
    assert book.draw(3, content).findings(tmp_path, printer) == [(3, rule, measured)]


def test_what_is_not_painted_does_not_count(tmp_path, book):
    book.draw(3, f"q 0 w 1 0 0 rg /Half gs Q {SQUARE} {LINE}").draw(3, "0 w 1 0 0 RG /HalfPen gs" + SQUARE)
    book.draw(3, "0 0 0 rg /Mix gs" + " 150 150 9 9 re n").draw(3, "/Mask gs /Half gs /Opaque gs" + SQUARE)
    book.draw(3, f"/Over gs {SQUARE} 1 g")
    book.draw(3, "BT /H 2 Tf () Tj ( ) Tj 3 Tr" + WORD).draw(3, "0.2 w BT /F 9 Tf 2 Tr" + WORD)
    assert book.findings(tmp_path) == []


def test_values_at_the_limit_pass(tmp_path, book):
    book.draw(3, "0.1 0 0 0.1 0 0 cm 15 w /Walls Do").draw(3, "BT /F 7 Tf 1 0 0.3 1 150 150 Tm (f) Tj ET")
    book.draw(3, f"0.8 g {SQUARE} 1 g {SQUARE} 0.05 0 0 0 k {SQUARE} 0.6 0.6 0.5 1 k {SQUARE}")
    assert book.place(3, book.image(bytes([250] * 100), "/DeviceGray"), 2.4).findings(tmp_path, LULU) == []


def test_an_office_printer_minds_no_color(tmp_path, book):
    book.draw(3, "/Half gs 0 0 0 rg" + SQUARE).place(3, book.image(bytes(300), "/DeviceRGB"), 99)
    assert book.findings(tmp_path, HOME, paper="white") == []


def test_rgb_black_even_where_rgb_is_allowed(tmp_path, book):
    book.plain().draw(3, "0 0 0 rg BT /F 9 Tf" + WORD).draw(4, "1 0 0 rg" + SQUARE)
    assert book.place(5, book.image(bytes(300), "/DeviceRGB")).findings(tmp_path, LULU) == [
        (3, "rgb-black", "RGB black, which can print in four inks")
    ]


def test_color_on_black_ink_paper(tmp_path, book):
    book.plain().draw(3, "0 0.5 0 0 k" + SQUARE).draw(4, "0 0 0 0.5 k" + SQUARE)
    book.name("XObject", Red=book.image(b"\xff\0\0" * 100, "/DeviceRGB")).draw(5, "1 0 0 1 99 99 cm /Red Do")
    book.place(6, book.image(b"\x80" * 300, "/DeviceRGB"))
    assert book.findings(tmp_path, LULU, paper="premium-color") == []
    assert book.findings(tmp_path, LULU, paper="cream") == [
        (3, "black-ink", "color in CMYK"),
        (5, "black-ink", "color in RGB"),
    ]


def test_image_resolution_and_alpha(tmp_path, book):
    alpha = book.image(bytes(100), "/DeviceGray")
    image = book.image(bytes(100), "/DeviceGray", f"/SMask {alpha.idnum} 0 R")
    assert book.place(3, image, 4.8).findings(tmp_path) == [
        (3, "transparency", "an image with an alpha channel"),
        (3, "image-resolution", "an image of 150 dpi"),
    ]
