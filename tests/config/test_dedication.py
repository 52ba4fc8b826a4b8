"""The book's dedication, and what a list of front pages leaves out."""

from pathlib import Path

import pytest

from bookbuilder import load_config
from bookbuilder.edition.history import Edition
from bookbuilder.pipeline.mazes.counts import with_counts
from bookbuilder.pipeline.notes import notes
from bookbuilder.plan.design import design_of
from bookbuilder.plan.paging.sequence import sequence

BOOK = "title: T\nchapters: [size: 4x4]\n"
FOR_OLLIE = "dedication: For Ollie\n"


@pytest.fixture
def load(tmp_path):
    def load(keys):
        Path(tmp_path, "book.yaml").write_text(BOOK + keys)
        return with_counts(load_config(tmp_path / "book.yaml"), Edition())

    return load


@pytest.mark.parametrize(
    ("keys", "kinds"),
    [
        ("", "title copyright text blank opener"),
        ("owner: Ollie", "title copyright text blank belongs-to"),
        ("front: [title, contents]", "title blank text contents opener"),
        ("front: [contents]", "text contents opener"),
        ("front: none", "text blank opener"),
    ],
)
def test_it_follows_the_copyright_page_or_the_title_page_on_the_right(load, keys, kinds):
    book = load(f"{FOR_OLLIE}answers: none\n{keys}").printings[0].book
    pages = sequence(design_of(book), book.counts, [])
    assert " ".join(page.kind for page in pages).startswith(kinds)


def test_it_takes_a_page_of_a_set_length(load, make, texts):
    assert [load(f"pages: 8\n{keys}").printings[0].book.counts for keys in ("", FOR_OLLIE)] == [[5], [4]]
    make(f"{BOOK}{FOR_OLLIE}pages: 8")
    assert len(texts()) == 8 and texts().count("For Ollie") == 1


@pytest.mark.parametrize(
    ("keys", "noted"),
    [
        ("printer: kdp\nfront: [text: For Ollie]", True),
        ("printer: kdp\nfront: [title, text: For Ollie]", False),
        ("printer: kdp", False),
        ("front: [text: For Ollie]", False),
    ],
)
def test_a_book_for_a_service_that_lost_its_title_page_gets_a_note(load, keys, noted):
    assert any("no title page" in note.cause for note in notes(load(keys))) == noted
