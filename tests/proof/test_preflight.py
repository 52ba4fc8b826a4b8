"""The rules on pages, margins and the file's structure."""

import pytest
from sample_pdf import LINE, SQUARE, Sample, brief, put

from bookbuilder.catalog.printers import HOME, INGRAMSPARK, KDP, LULU, PRINTERS
from bookbuilder.proof.examination import preflight
from bookbuilder.proof.page_rules import Expected, Interior, check_count
from bookbuilder.proof.reading.document import opened


@pytest.mark.parametrize("printer", PRINTERS.values(), ids=PRINTERS)
def test_a_good_book_passes(tmp_path, printer):
    assert Sample(36).findings(tmp_path, printer, trim=(6, 9), paper="white") == []


def test_findings_read_as_sentences_and_pages_tick(tmp_path):
    ticks = []
    with opened(Sample(22).draw(12, "0.25 w" + LINE).save(tmp_path / "book.pdf")) as doc:
        assert list(map(str, preflight(doc, KDP, tick=lambda: ticks.append(1)))) == [
            "whole file: 22 pages; KDP needs 24 to 828",
            "page 12: a line of 0.25 pt; KDP needs 0.75 pt or more",
        ]
    assert len(ticks) == 22


def test_page_size(tmp_path):
    book = Sample()
    book.set(1, MediaBox=[0, 0, 504, 720], TrimBox=[0, 0, 504, 720])
    book.set(5, TrimBox=[0, 0, 396, 612])
    assert book.findings(tmp_path) == [
        (1, "page-size", "a page of 7 x 10 in"),
        (5, "page-size", "a TrimBox of 5.5 x 8.5 in"),
    ]


def test_trim(tmp_path):
    assert Sample(size=(9, 9)).findings(tmp_path) == [(None, "trim", "a trim of 9 x 9 in")]
    assert Sample().findings(tmp_path, trim=(7, 10)) == [(None, "trim", "a trim of 6 x 9 in")]


def test_bleed_on_the_printers_edges(tmp_path):
    assert Sample().bleed(0, 9, 9).findings(tmp_path) == []
    assert Sample(32).bleed(9, 9, 18).findings(tmp_path, LULU) == []
    assert Sample().bleed(9, 9, 18).findings(tmp_path, INGRAMSPARK) == [
        (None, "bleed", "pages of 6.25 x 9.25 in for a trim of 6 x 9 in")
    ]
    book = Sample().bleed(0, 9, 9)
    book.set(3, MediaBox=book.page(2).mediabox)
    sides = "0.125 in left, 0.125 in top, 0 in right, 0.125 in bottom"
    assert book.findings(tmp_path) == [(3, "bleed", f"bleed of {sides}")]


def test_bleed_is_inferred_without_a_trimbox(tmp_path):
    book = Sample().plain().bleed(0, 9, 9).draw(2, "21.6 150 20 20 re f")
    for page in book.pdf.pages:
        put(page, TrimBox=None)
    assert book.findings(tmp_path) == [(2, "margin", "ink 0.3 in from the left edge")]


def test_page_count_multiple_and_paper(tmp_path):
    assert Sample(25).findings(tmp_path) == [(None, "page-multiple", "25 pages")]
    assert Sample(20).findings(tmp_path, INGRAMSPARK) == [(None, "page-multiple", "20 pages")]
    assert Sample(20, (7, 10)).findings(tmp_path, INGRAMSPARK) == []
    assert Sample().findings(tmp_path, paper="standard-color") == [(None, "page-count", "24 pages")]
    assert Sample(20, (7, 10)).findings(tmp_path, INGRAMSPARK, paper="cream") == [(None, "paper", "cream paper")]


def test_last_page_is_first_in_a_reversed_file(tmp_path):
    inked = "ink on the last page"
    assert Sample(18).draw(18, SQUARE).findings(tmp_path, INGRAMSPARK) == [(18, "last-page", inked)]
    assert Sample(18).findings(tmp_path, INGRAMSPARK, right_to_left=True) == [(1, "last-page", inked)]


def test_blank_pages(tmp_path):
    book = Sample(36)
    for page in (*range(2, 6), *range(8, 13), *range(27, 37)):
        book.replace(page, "1 g 0 0 432 648 re f")
    assert book.findings(tmp_path) == [(8, "blank-pages", "5 blank pages in a row")]
    assert book.replace(8, SQUARE).replace(26, "").findings(tmp_path) == [
        (26, "blank-pages", "11 blank pages at the end")
    ]


def test_margins_apply_to_ink(tmp_path):
    book = Sample().draw(1, "27 18 387 612 re f").draw(2, "18 18 387 612 re f")  # just inside
    book.draw(3, "1.5 w 100 18 m 200 18 l S").draw(4, "100 0 9 9 re f 100 630 9 9 re f")
    assert book.findings(tmp_path) == [
        (3, "margin", "ink 0.24 in from the bottom edge"),
        (4, "margin", "ink up to the bottom edge"),
    ]


def test_gutter_by_side_and_direction(tmp_path):
    book = Sample().draw(1, "21.6 150 9 9 re f").draw(2, "21.6 150 9 9 re f")
    near = "ink 0.3 in from the binding (on the left)"
    assert book.findings(tmp_path) == [(1, "gutter", near)]
    put(book.root, ViewerPreferences="<< /Direction /R2L >>")
    assert book.findings(tmp_path) == [(2, "gutter", near)]


def test_gutter_by_page_count_in_a_reversed_file(tmp_path):
    def findings(count):
        book = Sample(count, body=SQUARE).draw(1, "39.6 150 9 9 re f").draw(2, "39.6 150 9 9 re f")
        return book.findings(tmp_path, LULU, right_to_left=True)

    assert findings(60) == []
    assert findings(62) == [(1, "gutter", "ink 0.55 in from the binding (on the left)")]


def test_a_picture_may_cover_a_page_only_with_bleed(tmp_path):
    flood = "0.5 g -9 -9 450 666 re f"
    book = Sample().bleed(0, 9, 9).draw(1, flood).draw(3, "1 g -9 -9 450 666 re f 0 g 100 0 9 9 re f")
    pale = book.image(bytes(2800) + b"\xff" * 2800 * 2799, "/DeviceGray", side=2800)
    book.name("XObject", I=pale).draw(2, "666 0 0 666 -9 -9 cm /I Do")
    assert book.findings(tmp_path) == [(3, "margin", "ink up to the bottom edge")]
    assert [rule for _, rule, _ in Sample().draw(1, flood).findings(tmp_path)] == ["margin", "gutter"]


def test_rotated_shifted_and_inherited_pages(tmp_path):
    book = Sample(2, body="").plain().draw(1, "300 607.6 10 10 re f")
    tree = book.root["/Pages"]
    for page in book.pdf.pages:
        put(page, MediaBox=None, TrimBox=None, Resources=None)
    put(tree, MediaBox=[100, 200, 748, 632], CropBox=[200, 300, 400, 400], Rotate=90)
    put(tree, Resources=book.resources.indirect_reference)
    assert book.findings(tmp_path, HOME, trim=(6, 9)) == [
        (1, "margin", "ink 0.2 in from the right edge"),
        *((page, "crop-box", "a CropBox that hides 4.833 in of the page") for page in (1, 2)),
    ]


def test_trimbox_turns_with_the_page(tmp_path):
    book = Sample(size=(9, 6), body=SQUARE)
    for number, page in enumerate(book.pdf.pages, 1):
        put(page, Rotate=90, MediaBox=[-9, 0, 657, 441] if number % 2 else [-9, -9, 657, 432])
    assert book.findings(tmp_path) == []


def test_user_unit(tmp_path):
    book = Sample(1, (3, 4.5), "0.5 w 50 50 m 60 50 l S 50 7.2 9 9 re f")
    book.set(1, UserUnit=2)
    assert book.findings(tmp_path, HOME, trim=(6, 9)) == [(1, "margin", "ink 0.2 in from the bottom edge")]


def test_a_booklet_has_margins_round_the_sheet(tmp_path):
    book = Sample(2, (11, 8.5)).draw(1, "390 150 12 9 re f 7.2 150 9 9 re f")
    assert book.findings(tmp_path, HOME, trim=(5.5, 8.5), binding="booklet") == [
        (1, "margin", "ink 0.1 in from the left edge")
    ]


def test_annotations_bookmarks_actions_and_placeholders(tmp_path):
    book = Sample()
    book.set(2, Annots="[<< /Subtype /Link /Rect [0 0 9 9] >>]").set(3, AA="<< /O << /S /Named /N /Print >> >>")
    put(book.root, OpenAction="<< /S /JavaScript /JS (print()) >>")
    put(book.info, Title="(Untitled-1)", Author="(Anonymous)")
    book.pdf.add_outline_item(title="Easy", page_number=0)
    assert book.findings(tmp_path) == [
        (None, "metadata", 'Title "Untitled-1"'),
        (None, "bookmarks", "bookmarks"),
        (None, "actions", "an action or a script"),
        (2, "annotations", "annotations (Link)"),
        (3, "actions", "an action or a script"),
    ]
    assert book.findings(tmp_path, HOME) == []


def test_pdfx_is_checked_when_needed_or_claimed(tmp_path):
    assert Sample().plain().findings(tmp_path) == []
    assert Sample().plain().findings(tmp_path, INGRAMSPARK) == [(None, "pdfx", "no PDF/X version")]
    book = Sample().plain()
    put(book.info, GTS_PDFXVersion="(PDF/X-3:2002)")
    assert book.findings(tmp_path, INGRAMSPARK) == []

    book = Sample(32).draw(4, "1 0 0 rg" + SQUARE)
    put(book.info, ModDate=None, Trapped=None, GTS_PDFXConformance=None)
    put(book.root, OutputIntents=None, Version="/1.4")
    book.set(2, TrimBox=None).set(3, BleedBox=[9, 9, 99, 99])
    faults = "PDF version 1.4, no ModDate, Trapped neither True nor False, no PDF/X output intents"
    assert book.findings(tmp_path, LULU) == [
        (None, "pdfx", f"{faults}, a missing or wrong GTS_PDFXConformance"),
        (2, "pdfx", "no TrimBox"),
        (3, "pdfx", "a BleedBox that does not enclose the TrimBox"),
        (4, "pdfx", "RGB color"),
    ]


@pytest.mark.parametrize(
    ("key", "fault"),
    [
        ("/OutputConditionIdentifier", "no OutputConditionIdentifier"),
        ("/RegistryName", "neither a registry nor a profile"),
    ],
)
def test_pdfx_output_intent_and_id(tmp_path, key, fault):
    book = Sample()
    del book.root["/OutputIntents"][0][key]
    path = book.save(tmp_path / "book.pdf")
    path.write_bytes(path.read_bytes().replace(b"/ID [", b"/XX ["))
    with opened(path) as doc:
        assert brief(preflight(doc, KDP)) == [(None, "pdfx", f"no trailer ID, an output intent with {fault}")]


def test_a_printer_is_said_to_need_only_what_it_states(tmp_path):
    def wanted(book, printer, **known):
        with opened(book.save(tmp_path / "book.pdf")) as doc:
            return {finding.rule: finding.wanted for finding in preflight(doc, printer, Expected(**known))}

    book = Sample(33).plain().draw(1, f"0.1 w 0 0 0 RG {LINE} BT /F 5 Tf 150 150 Td (a) Tj ET")
    book.set(1, Annots="[<< /Subtype /Link /Rect [0 0 9 9] >>]")
    asked = {
        "thinnest-line": "0.75 pt or more",
        "smallest-type": "7 pt or more",
        "annotations": "a file with none",
        "page-multiple": "a multiple of 2",
    }
    black = {"rgb-black": "bookbuilder asks for black as grey or as K alone"}
    assert wanted(book, LULU) == black | {rule: f"bookbuilder asks for {what}" for rule, what in asked.items()}
    assert wanted(book, KDP).items() >= (black | {rule: f"KDP needs {what}" for rule, what in asked.items()}).items()
    for printer in (HOME, INGRAMSPARK):
        assert wanted(book, printer)["thinnest-line"] == "bookbuilder asks for 0.75 pt or more"

    assert wanted(Sample(size=(9, 9)), KDP) == {"trim": "KDP needs one of its paperback trims"}
    assert wanted(Sample(32), LULU, binding="hardcover") == {
        "trim": "bookbuilder asks for a hardcover trim that it has Lulu's figures for"
    }
    assert wanted(Sample(), INGRAMSPARK, paper="standard-color")["paper"].startswith(
        "bookbuilder asks for a paper that it has IngramSpark's figures for at 6 x 9 in: white or "
    )
    for size, most in ((8.5, 11), "KDP needs 24 to 590"), ((4, 7), "bookbuilder asks for 24 to 590 at a custom trim"):
        [finding] = check_count(Interior(KDP, Expected(paper="white"), 592, size, size, right_to_left=False))
        assert (finding.rule, finding.wanted) == ("page-count", most)


def test_a_crop_box_must_show_the_whole_page(tmp_path):
    book = (
        Sample(4).set(1, CropBox=[0, 0, 432, 72]).set(2, CropBox=[432, 648, 0, 0.1]).set(3, CropBox=[-9, 0, 999, 999])
    )
    assert book.findings(tmp_path, HOME) == [(1, "crop-box", "a CropBox that hides 8 in of the page")]
    assert Sample().bleed(0, 9, 9).set(5, CropBox=[0, 0, 432, 648]).findings(tmp_path) == [
        (5, "crop-box", "a CropBox that hides 0.125 in of the page")
    ]


def test_other_boxes_that_cut_the_page(tmp_path):
    book = Sample(2).set(1, ArtBox=[72, 0, 432, 648])
    assert book.findings(tmp_path, HOME) == []
    put(book.root, ViewerPreferences="<< /PrintClip /ArtBox >>")
    assert book.findings(tmp_path, HOME) == [(1, "crop-box", "an ArtBox that hides 1 in of the page")]
    assert Sample(1).set(1, TrimBox=[-720, 0, 432, 648]).findings(tmp_path, HOME) == [
        (1, "crop-box", "a TrimBox that reaches 10 in off the page")
    ]


@pytest.mark.parametrize(
    ("usage", "default", "hidden"),
    [
        ("", "/ON [LAYER]", False),
        ("", "/OFF [LAYER]", True),
        ("", "/BaseState /OFF", True),
        ("/Print << /PrintState /OFF >>", "", True),
        ("/View << /ViewState /OFF >>", "", True),
    ],
)
def test_layers(tmp_path, usage, default, hidden):
    book = Sample(2)
    layer = book.add(f"<< /Type /OCG /Name (Walls) /Usage << {usage} >> >>")
    layers = f"<< /OCGs [LAYER] /D << {default} >> >>".replace("LAYER", f"{layer.idnum} 0 R")
    put(book.root, OCProperties=book.add(layers))
    assert book.findings(tmp_path, HOME) == [(None, "layers", "a layer that is off on screen or in print")] * hidden


def test_an_annotation_that_draws_is_a_finding_even_at_home(tmp_path):
    book = Sample(2).set(1, Annots="[<< /Subtype /Square /Rect [0 0 432 648] /IC [1] /F 4 >> null]")
    book.set(2, Annots="[<< /Subtype /Square /Rect [0 0 432 648] /F 2 >>]")
    assert book.findings(tmp_path, HOME) == [(1, "annotations", "annotations that draw on the page (Square)")]


def test_line_art_may_run_off_three_edges_but_not_off_one(tmp_path):
    foot = " ".join(f"{x} -9 4 20 re f" for x in range(40, 400, 60))
    sides = " ".join(f"{x} {y} 24 4 re f" for x in (-12, 425) for y in range(60, 600, 90))
    book = Sample().bleed(0, 9, 9).draw(1, f"{foot} {sides}").draw(3, foot)
    assert book.findings(tmp_path) == [(3, "margin", "ink up to the bottom edge")]
