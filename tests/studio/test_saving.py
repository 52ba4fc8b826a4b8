"""A save keeps the file's bytes but for the change, and never overwrites what was saved elsewhere."""

from contextlib import suppress
from itertools import product

import pytest

from bookbuilder.base.errors import Refusal
from bookbuilder.config.editing import move, remove, set_value, value_at
from bookbuilder.studio.saving import merged, save, stored_config, with_line_ends_of

BOOK = "title: Zoë\nauthor: Me\nchapters:\n  - title: One\n    count: 2\n  - title: Two\n    count: 3\nseed: 1\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "book.yaml"


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf_8"), ("\ufeff", "utf_8"), ("\ufeff", "utf_16_le"), ("\ufeff", "utf_16_be"), ("", "cp1252")],
)
def test_a_file_keeps_its_encoding_and_line_ends(path, mark, encoding):
    typed = mark + BOOK.replace("\n", "\r\n")
    path.write_bytes(typed.encode(encoding))
    before = stored_config(path)
    save(path, before, set_value(before.text, ("author",), "Léa"))
    assert path.read_bytes() == typed.replace("Me", "Léa").encode(encoding)


def test_letters_that_its_code_page_lacks_are_not_lost(path):
    path.write_bytes(BOOK.encode("cp1252"))
    save(path, stored_config(path), text := BOOK.replace("Me", "Łucja"))
    assert stored_config(path).text == text


def test_a_link_stays_a_link_and_a_private_file_private(path, tmp_path):
    (real := tmp_path / "real.txt").write_text(BOOK, encoding="utf-8")
    real.chmod(0o600)
    path.symlink_to(real)
    save(path, stored_config(path), "title: New\n")
    assert path.is_symlink() and real.read_text() == "title: New\n" and real.stat().st_mode & 0o777 == 0o600


def test_a_text_past_the_limit_is_not_saved(path):
    path.write_text(BOOK, encoding="utf-8")
    with pytest.raises(Refusal, match="over the limit"):
        save(path, stored_config(path), BOOK + "#" * 200_000)
    assert stored_config(path).text == BOOK


def test_changes_of_different_lines_are_both_kept_and_follow_their_chapter():
    ours, theirs = set_value(BOOK, ("chapters", 1, "count"), 9), remove(BOOK, ("chapters", 0))
    assert merged(BOOK, ours, theirs) == merged(BOOK, theirs, ours) == remove(ours, ("chapters", 0))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (set_value(BOOK, ("title",), "Ours"), set_value(BOOK, ("title",), "Theirs")),
        (set_value(BOOK, ("year",), 1), "year: 2\n" + BOOK),
        (set_value(BOOK, ("chapters", 1, "drop"), [1]), remove(BOOK, ("chapters", 1))),
        (set_value(BOOK, ("chapters", 0, "drop"), [1]), move(BOOK, ("chapters", 0), 1)),
    ],
    ids=["one line", "one key in two places", "a chapter that has gone", "a chapter that has moved"],
)
def test_changes_that_meet_are_refused(ours, theirs):
    with pytest.raises(Refusal, match="another tab or program"):
        merged(BOOK, ours, theirs)


def test_typing_in_a_browsers_box_changes_no_other_lines_end():
    assert with_line_ends_of("a: 1\r\nb: 2\nc: 3\r\n", "a: 1\nb: 2\nx: 0\nc: 3\n") == "a: 1\r\nb: 2\nx: 0\r\nc: 3\r\n"


def test_a_change_never_lands_in_another_chapter_that_has_the_same_lines():
    base = "title: T\nchapters:\n" + "".join(
        f"  - title: {name}\n    difficulty: easy\n    count: 4\n" for name in "ABC"
    )
    for ours, moved, into in product(range(3), repeat=3):
        with suppress(Refusal):
            both = merged(base, set_value(base, ("chapters", ours, "count"), 3), move(base, ("chapters", moved), into))
            assert [one["title"] for one in value_at(both, ("chapters",)) if one["count"] == "3"] == ["ABC"[ours]]
