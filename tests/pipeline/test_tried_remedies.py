"""A refused config builds at the first try after any remedy that is offered, read from the printed words."""

import os
import re
import shlex
from pathlib import Path

import pytest
from following import followed, remedies, written
from wishes import wish

from bookbuilder.config.editing import applied
from bookbuilder.pipeline.open_book import OpenBook
from bookbuilder.pipeline.remedies import rehearsal, search

QUICK = ("plain", "kind", "grid", "weave", "size")  # sorts of chapter that are soon drawn
TOO_FINE = {"count": 2, "size": "40x50", "per_page": 6}


@pytest.fixture
def follow(make):
    """Builds a config after each remedy of its refusal, and returns that refusal."""

    def follow(keys):
        said = make(written(keys), status=2).err
        assert not os.path.exists("book.edition.json")
        for mended in followed(keys, said):
            make(written(mended))
            os.remove("book.edition.json")
        return said

    return follow


def book(*chapters, **keys):
    return {"title": "T", "layout": "worksheets", **keys, "chapters": list(chapters)}


@pytest.mark.parametrize("seed", range(6))
def test_every_remedy_for_a_random_wish_builds(follow, seed):
    keys = wish(seed, QUICK) | {"printer": "home", "trim": "a5", "theme": "large-print", "layout": "worksheets"}
    keys.pop("pages", None)
    follow(keys | {"chapters": [keys["chapters"][-1] | {"per_page": 4, "count": 2}]})


def test_the_nearest_is_the_nearest_and_a_lowest_level_is_not_lowered(follow, make):
    said = make(written(book({"count": 1, "size": "40x40", "per_page": 6})), status=2).err
    across = int(re.search(r"fits is size: (\d+)x", said)[1])
    make(written(book({"count": 1, "size": f"{across + 1}x{across + 1}", "per_page": 6})), status=2)
    lowest = {"count": 1, "difficulty": "beginner", "per_page": 6, "puzzle": "avoid"}
    assert "difficulty" not in str(remedies(follow(book(lowest, theme="large-print", trim="4x6in"))))


def test_several_problems_are_mended_at_once_with_the_length_that_they_leave(follow):
    chapters = TOO_FINE, {"count": 3, "size": "5x6"}, {"count": 1, "difficulty": "expert", "per_page": 6}
    said = follow({"title": "T", "printer": "kdp", "trim": "6x9", "cover": False, "chapters": list(chapters)})
    assert len(remedies(said)) == 3 and re.search(r"KDP needs 24.*\n.*\n  Write count: \d+ in chapter 2\.", said)


def test_an_edit_that_needs_a_second_comes_with_it(follow):
    chapter = {"count": 1, "difficulty": "hard", "per_page": 6, "puzzle": "floors"}
    assert re.search(r"\n  Write [^.]*(\.\d)?, and write ", follow(book(chapter, theme="large-print", trim="a5")))


def test_one_maze_at_fault_can_be_changed_alone_by_its_place(follow):
    said = follow(book({"count": 3, "difficulty": "1 to 5", "per_page": 6, "order": [3]}))
    assert re.search(r"Or write mazes: \{3: \{difficulty: 4\.\d\}\}\.", said) and "Or write drop: [3]." in said


def test_a_remedy_holds_for_every_volume_and_variant(follow):
    said = follow(book({"count": 1, "size": "60x70"}, volumes=2, variants={"small": {"trim": "5x8in"}}))
    assert said.count("would print") == 1 and "Or write trim: letter in variant small." in said


def test_a_wrong_length_that_a_remedy_would_leave_is_mended_with_it(follow):
    keys = {"title": "T", "printer": "kdp", "cover": False, "pages": 40, "chapters": [{"count": 2, "size": "5x6"}]}
    assert re.search(r"remove pages, and write count: \d+ in chapter 1\.", follow(keys))


def test_a_remedy_allows_for_dropped_mazes(follow):
    chapter = {"count": 9, "size": "5x6", "drop": [2, 3]}
    assert "Or write count: 5 in chapter 1." in follow(book(chapter, pages=3))


def test_a_recorded_maze_is_not_taken_for_one_that_would_be_drawn_anew(make):
    """A climb keeps a recorded maze that is near its step, so a level that suits a new book may not mend this one."""
    keys = book({"count": 2, "difficulty": "4 to 5.2", "per_page": 4})
    make(written(keys))
    edition, keys["trim"] = Path("book.edition.json").read_bytes(), "6x9"
    said = make(written(keys), status=2).err
    assert Path("book.edition.json").read_bytes() == edition
    for mended in followed(keys, said):
        make(written(mended))
        Path("book.edition.json").write_bytes(edition)
    locked = make(written(keys | {"published": True}), status=2).err
    assert remedies(locked)[0][1] == [["Write trim: letter"], ["write per_page: 1"]]  # neither changes a maze


def test_a_pupil_of_a_class_list_is_given_a_level_there(make):
    Path("class.csv").write_text("Name,Level\nAva,easy\nBen,extreme\nCy,\n")
    text = written(book({"per_page": 6, "difficulty": 5.5}, pupils="class.csv"))
    found = re.search(
        r"level: (\S+) for Ben in class.csv\. With it, write difficulty: (\S+)\.\s", make(text, status=2).err
    )
    Path("class.csv").write_text(f"Name,Level\nAva,easy\nBen,{found[1]}\nCy,\n")
    make(text.replace("5.5", found[2]))


def test_a_value_from_the_command_line_is_mended_there(make, run):
    text, options = written(book({"count": 1, "per_page": 6})), ("--set", "chapters.1.size=40x50")
    words = re.search(r"fits is (--set \S+)\.\s", make(text, *options, status=2).err)[1]
    make(text, *options, *shlex.split(words))
    keys = ["quick", "--jobs", "1", "difficulty=3 to 5", "per_page=6", "count=2"]
    said = run(*keys).err
    seed, offered = re.search(r"seed=\d+", said)[0], re.findall(r"(?:fits is|Or add) (\".*?\"|\S+)\.\s", said)
    assert offered[0].startswith('"difficulty=3 to ') and len(offered) > 1
    assert [run(*keys, *shlex.split(words), seed).status for words in offered] == [0] * len(offered)


def test_what_only_painting_shows_is_told_with_the_rest(make):
    said = make(written(book(TOO_FINE, subtitle="迷", layout="book")), status=2).err
    assert "The nearest that fits" in said and "no font has" in said


def test_an_open_book_tries_remedies_only_when_asked_and_their_edits_can_be_applied(tmp_path):
    text = "title: T\nchapters:\n- size: 40x50  # mine\n  count: 2\n  per_page: 6\n"
    held = OpenBook(tmp_path / "book.yaml")
    held.read(text)
    [untried], [problem] = held.problems(), held.remedies()
    assert untried.has_proposals and not untried.remedies and len(problem.remedies) > 1
    assert held.problems() == [untried] and held.remedies() == [problem] and not os.listdir(tmp_path)
    for remedy in problem.remedies:
        held.read(mended := applied(text, remedy.edits))
        assert not held.problems() and "# mine" in mended


def test_nothing_is_tried_for_a_book_that_builds_or_is_past_a_limit(make, monkeypatch):
    monkeypatch.setattr(rehearsal, "Rehearsal", None)
    make(written(book({"count": 1, "size": "5x6"})))
    make(written(book({"count": 900, "size": "5x6"}, printer="kdp")), status=2)


def test_a_search_that_has_used_up_its_tries_offers_nothing_untried(make, monkeypatch):
    monkeypatch.setattr(search, "_MOST_TRIES", 0)
    monkeypatch.setattr(search, "_TRIES_FOR_A_CONCERN", 2)
    assert make(written(book(TOO_FINE)), status=2).err.endswith("\n  Give it more room, or ask less of it.\n")


def test_a_clash_is_told_together_with_what_would_stop_the_build_next(make):
    text = "title: T\ntheme: large-print\nchapters:\n- count: 1\n  puzzle: avoid\n  %s\n  difficulty: %s\n  per_page: 2"
    said = make(text % ("loops: 0.3", "expert"), status=2).err
    assert said.startswith("book.yaml:6: puzzle: avoid cannot have loops") and "book.yaml:7: with that removed" in said
    make(text % ("", re.search(r"nearest that fits is difficulty: ([\d.]*\d)", said)[1]))
    assert "with that removed" not in make(text % ("loops: 0.3", "easy"), status=2).err
