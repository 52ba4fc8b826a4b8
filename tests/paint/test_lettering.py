"""Words that belong together on a page."""

import pytest
from inking import built

from bookbuilder.marks.marks import Group, Text
from bookbuilder.paint.documents import page_marks


def lines_in(marks):
    for mark in marks:
        if isinstance(mark, Group):
            yield from lines_in(mark.marks)
        elif isinstance(mark, Text):
            yield mark


@pytest.mark.parametrize(
    ("kind", "phrases", "settings"),
    [
        ("certificate", ("date", "signed"), ("language=nl", "back=[certificate]")),
        ("mazes", ("name", "date"), ("layout=worksheets", "text.date=Today’s date")),
    ],
)
def test_the_words_before_lines_to_write_on_have_one_size(tmp_path, kind, phrases, settings):
    plan = built(tmp_path, ["count: 1, size: 3x3"], "theme=playful", "trim=4.25x6.875", *settings).plan
    page = next(page for page in plan.pages if page.kind == kind)
    marks = page_marks(plan, page)
    first, second = ({one.size for one in lines_in(marks) if one.source == plan.design.words[p]} for p in phrases)
    assert first == second and len(first) == 1
