"""A message gives no size of nothing, no shortfall that equals what is needed, and no setting that cannot work."""

import re

import pytest
from PIL import Image
from sample_pdf import LINE, Sample

from bookbuilder.proof.finding import shortfall_text

NINE = "answers: {per_page: 9}"


@pytest.mark.parametrize(
    ("book", "chapter", "said"),
    [
        (f"trim: 4x6in\n{NINE}", "difficulty: easy, puzzle: quiz", "list of questions .* room for answer 1"),
        ("", "size: 4x2000", r"cells would print under 0.1 mm wide; the least is 2 mm\n.*\n  Remove size\.\n"),
        ("trim: 4x6in", "size: 3x300, per_page: 4, puzzle: avoid", r"cells of under 0.1 mm; its tokens need [2-9]"),
        ("trim: a5\ntheme: large-print", "per_page: 6, puzzle: floors", r"cells of [\d.]+ mm; its tokens need [5-9]"),
        ("trim: 6x4in\ntheme: large-print", "size: 40x40, per_page: 6", r"  Write size: \dx\d, and write per_page: 1"),
        ('footer: "a\\nb\\nc\\nd\\ne\\nf"', "size: 5x5", "Shorten it to 4 lines,"),
        ("printer: kdp\nfront: [{image: dot.png}]", "size: 5x5}, {count: 24, size: 5x5", "would print at under 1 dpi"),
    ],
)  # fmt: skip
def test_what_cannot_print_is_refused_in_figures_that_make_sense(make, book, chapter, said):
    Image.new("L", (2, 2)).save("dot.png")
    refusal = make(f"title: T\n{book}\nchapters: [{{count: 1, {chapter}}}]", status=2).err
    assert re.search(said, refusal), refusal
    assert not re.search(r"(?<![\d.])0 (mm|pt|dpi)", refusal)


def test_a_finding_rounds_a_measure_neither_to_nothing_nor_to_what_is_needed(tmp_path):
    assert Sample().draw(2, "0.002 w" + LINE).findings(tmp_path) == [(2, "thinnest-line", "a line of under 0.01 pt")]
    assert [shortfall_text(gap, 0.25) for gap in (0.2466, 0.238)] == ["0.247", "0.24"]
