"""The rules on a wraparound cover."""

import pytest
from sample_pdf import LINE, SQUARE, Sample, brief

from bookbuilder.catalog.printers import INGRAMSPARK, KDP
from bookbuilder.proof.cover_rules import looks_like_cover
from bookbuilder.proof.examination import preflight_cover
from bookbuilder.proof.page_rules import Expected
from bookbuilder.proof.reading.document import opened

CREAM_240 = (12.85, 9.25)  # folds at 441 and 484.2 pt


def cover(size=CREAM_240, edge=9):
    return Sample(1, size).set(1, TrimBox=[edge, edge, 72 * size[0] - edge, 72 * size[1] - edge])


def upright(x, y):
    return f"BT /F 10 Tf {x} {y} Td (H) Tj ET"


def down_the_spine(x):
    return f"BT /F 10 Tf 0 -1 1 0 {x} 400 Tm (H H) Tj ET"


@pytest.fixture
def check(tmp_path):
    def findings(sample, pages=240, printer=KDP, **known):
        with (
            opened(sample.save(tmp_path / "cover.pdf")) as doc,
            opened(Sample(pages or 1, body="").save(tmp_path / "book.pdf")) as interior,
        ):
            return brief(preflight_cover(doc, interior if pages else None, printer, Expected(**known)))

    return findings


def test_a_good_cover_passes_whatever_is_known(check):
    good = cover().draw(1, down_the_spine(459)).draw(1, "3 Tr" + " " + upright(0, 0))
    assert check(good) == check(good, paper="cream") == check(good, None) == check(good, None, trim=(6, 9)) == []


def test_size(check):
    wrong = [(1, "cover-size", "a cover of 12.85 x 9.25 in")]
    assert check(cover(), paper="white") == check(cover(), 100) == check(cover(), None, trim=(5, 8)) == wrong
    assert check(cover(), None, trim=(9, 9)) == [(None, "trim", "a trim of 9 x 9 in")]


def test_one_page(check):
    assert check(Sample(2, CREAM_240)) == [(None, "cover-pages", "2 pages")]


def test_artwork_and_pdfx_rules_apply_but_color_is_free(check):
    sample = cover((12.795, 9.25)).plain().draw(1, "0.5 w" + LINE).draw(1, "0 1 0 0 k" + SQUARE)
    assert check(sample, printer=INGRAMSPARK, paper="cream") == [
        (None, "pdfx", "no PDF/X version"),
        (1, "thinnest-line", "a line of 0.5 pt"),
    ]


def test_text_near_the_trim(check):
    near = cover().draw(1, upright(600, 12.6))
    assert check(near) == check(near, None) == [(1, "cover-margin", "text 0.05 in from the trim")]


def test_text_near_a_fold(check):
    assert check(cover().draw(1, down_the_spine(443.16))) == [(1, "spine-fold", "text 0.03 in from a fold")]
    assert check(cover().draw(1, upright(483, 300))) == [(1, "spine-fold", "text across a fold")]


def test_text_keeps_off_a_hardcovers_hinge(check):
    case = cover((14.364, 10.417), 42.5)
    assert check(case, binding="hardcover") == []
    assert check(case.draw(1, upright(555, 300)), binding="hardcover") == [(1, "spine-fold", "text across a fold")]


def test_spine_text_on_too_few_pages(check):
    assert check(cover((12.445, 9.25)).draw(1, down_the_spine(445)), 78) == [
        (1, "spine-text", "text on the spine of 78 pages")
    ]


def test_a_cover_turned_by_rotate(check):
    turned = cover(CREAM_240[::-1]).replace(1, upright(300, 443.16))
    turned.set(1, Rotate=90)
    assert check(turned) == [(1, "spine-fold", "text 0.03 in from a fold")]


def test_looks_like_cover(tmp_path):
    def looks(sample):
        with opened(sample.save(tmp_path / "file.pdf")) as doc:
            return looks_like_cover(doc)

    assert looks(Sample(1, CREAM_240))
    assert looks(cover((11, 8.5)))
    assert not looks(Sample(1, (11, 8.5)))
    assert not looks(Sample(1, (8.5, 11)))
    assert not looks(Sample(2, CREAM_240))
