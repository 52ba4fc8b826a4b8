"""An open book gives any page alone, keeps what an edit leaves alone, and writes only when told."""

import errno
import gc
import random
import weakref
from pathlib import Path

import pytest

from bookbuilder.base.errors import Refusal, WriteError
from bookbuilder.cli import running
from bookbuilder.config.editing import move, set_value
from bookbuilder.paint.maze_pages import maze_marks
from bookbuilder.pipeline import planning
from bookbuilder.pipeline.mazes import new_mazes
from bookbuilder.pipeline.open_book import OpenBook
from bookbuilder.plan.placing import slots
from bookbuilder.render.svg import svg

BOOK = """\
title: Open
seed: 4
theme: playful
trim: 6x9
front: [title, contents]
back: none
chapters:
  - title: One
    count: 3
    size: 6x7
    grid: [square, hexagon, triangle]
  - title: Two
    count: 2
    difficulty: beginner
    scene: farm
  - {title: Three, count: 1, difficulty: easy, puzzle: collect}
"""


@pytest.fixture
def book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("book.yaml").write_text(BOOK)
    (book := OpenBook(Path("book.yaml"))).read()
    return book


@pytest.fixture
def work(monkeypatch):
    """Gives how many mazes, diagrams and slots of puzzles were made since it was last asked."""
    calls = []
    steps = (new_mazes, "generate"), (planning, "diagram_of"), (slots, "puzzle_slot")
    for module, name in steps:
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args, real=real, name=name: calls.append(name) or real(*args))

    def since():
        counts = [calls.count(name) for _, name in steps]
        calls.clear()
        return counts

    return since


def pictures(book):
    return [svg(book.page(index)[0]) for index in range(len(book.pages()))]


def page_of(book, number):
    return next(n for n, page in enumerate(book.pages()) if page.kind == "mazes" and number - 1 in page.items)


def test_one_page_is_fitted_without_the_others(work, book):
    assert work() == [6, 6, 0]
    sheet, problems = book.page(page_of(book, 5))
    assert sheet.marks and not problems
    assert work() == [0, 0, 1]


@pytest.mark.parametrize(
    ("key", "value", "redone"),
    [
        (("title",), "Other", [0, 0, 0]),
        (("chapters", 0, "grid", 1), "brick", [1, 1, 1]),
        (("chapters", 0, "story"), ["Once upon a time."], [0, 0, 1]),
        (("chapters", 0, "style", "paths"), "roads", [0, 3, 3]),
        (("language",), "fr", [0, 0, 6]),
    ],
)
def test_an_edit_redoes_only_what_it_changes(work, book, key, value, redone):
    book.problems(), work()
    book.read(set_value(BOOK, key, value))
    assert book.problems() == [] and work() == redone


def test_after_any_edits_its_pages_are_those_of_a_book_that_is_opened_anew(book):
    rng, text = random.Random(1), BOOK
    choices = {
        ("title",): ["A", "B"],
        ("footer",): ["", "my.shop"],
        ("paper",): ["white", "color"],
        ("theme",): ["playful", "classic"],
        ("text", "task"): ["Go", "Run"],
        ("answers", "per_page"): [2, 4],
        ("chapters", 0, "count"): [2, 3, 4],
        ("chapters", 1, "story"): ["Far away.", "Near by."],
        ("chapters", 0, "pictures"): ["sea", "none"],
        ("chapters", 2, "style", "wall_weight"): [1, 2],
    }
    for key in rng.sample(list(choices), len(choices)):
        text = set_value(text, key, rng.choice(choices[key]))
        text = move(text, ("chapters", 0), rng.randrange(3)) if rng.random() < 0.3 else text
        book.read(text)
        book.unrecorded.record()  # so that the other need not draw the same mazes again
        (other := OpenBook(book.path)).read(text)
        assert book.problems() == other.problems() == [] and pictures(book) == pictures(other), text


def test_it_writes_nothing_until_told_and_then_only_the_mazes_that_it_shows(book, make, work):
    book.read(set_value(BOOK, ("seed",), "passed over"))
    book.read(BOOK)
    pictures(book)
    assert [path.name for path in Path().iterdir()] == ["book.yaml"]
    book.unrecorded.record(), book.unrecorded.record()
    assert "passed over" not in Path("book.edition.json").read_text()
    work()
    assert "Kept 6 mazes" in make(BOOK).out and not work()[0]


@pytest.mark.parametrize(
    ("keys", "blamed", "cause"),
    [
        ({"size": "90x90"}, "size", "cells would print"),
        ({"size": "2x2", "ends": "center"}, "size", "too small for a room"),
        ({"story": "Go \U000f0000"}, "story", "no font"),
    ],
)
def test_a_maze_with_a_problem_leaves_the_other_pages_to_be_seen(book, keys, blamed, cause):
    before = svg(book.page(page_of(book, 2))[0])
    text = set_value(BOOK, ("chapters", 2), {"title": "Three", "count": 1} | keys)
    book.read(text)
    [problem] = book.problems()
    assert cause in problem.cause and problem.key == ("chapters", 2, blamed)
    assert keys[blamed][:2] in text[slice(*problem.place.span)][:3]
    assert book.page(page_of(book, 6))[1] == [problem]
    sheet, problems = book.page(page_of(book, 2))
    assert svg(sheet) == before and not problems


def test_a_maze_that_cannot_be_made_leaves_its_place_empty_and_the_last_whole_book_to_be_recorded(book):
    whole = book.unrecorded
    book.read(set_value(BOOK, ("chapters", 2), {"count": 1, "size": "2x2", "ends": "center"}))
    [slot] = book.plan().pages[page_of(book, 6)].slots
    assert maze_marks(book.plan().design, slot) == []
    assert book.problems() != [] and book.unrecorded is whole


def test_a_book_that_is_too_short_for_its_printer_still_has_its_pages(book):
    book.read(BOOK + "printer: kdp\nchapter_pages: false")
    assert [problem.key for problem in book.problems()] == [("chapters",)] and all(pictures(book))


def test_text_that_is_no_config_leaves_the_last_pages_until_it_is_mended(book):
    before = pictures(book)
    book.read(text := BOOK.replace("beginner", "beginer"))
    [problem] = book.problems()
    assert (problem.key, text[slice(*problem.place.span)]) == (("chapters", 1, "difficulty"), "beginer")
    assert pictures(book) == before
    book.read(BOOK)
    assert book.problems() == []


SMALL = "title: T\nseed: 1\nchapters: [{size: 4x4, count: 2}]\n"


@pytest.fixture
def opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def opened(text):
        (book := OpenBook(Path("book.yaml"))).read(text)
        return book

    return opened


def test_a_config_that_is_bad_from_the_start_gives_its_problem_to_whatever_is_asked(opened):
    book = opened("title: [")
    [problem] = book.problems()
    assert (book.pages(), book.page(0), book.unrecorded) == ([], (None, [problem]), None)


def test_a_problem_that_only_painting_shows_is_among_those_of_its_page(opened):
    book = opened(SMALL + "subtitle: Go \U000f0000")
    sheet, [problem] = book.page(0)
    assert sheet is None and problem.key == ("subtitle",) and book.page(page_of(book, 1))[0]


def test_a_variant_that_cannot_be_planned_has_a_problem_and_no_pages(opened, monkeypatch):
    def refuse(_slots):
        raise Refusal("no room", "Make some.", ("trim",))

    book = opened(SMALL + "variants: {a4: {trim: a4}}")
    monkeypatch.setattr(planning, "plan_of", refuse)
    [problem] = book.problems(1)
    assert (problem.cause, book.pages(1), book.page(0, 1)) == ("book-a4: no room", [], (None, [problem]))
    assert book.page(0)[0]


def test_a_size_that_is_used_up_is_one_problem_of_its_volume_and_is_tried_once(opened, work):
    book = opened(SMALL + "volumes: [{}, {chapters: [{size: 2x2, count: 30}]}]")
    [problem] = book.problems(1)
    assert "too few different mazes" in problem.cause and work()[0] < 500
    assert book.problems(0) == [] and book.unrecorded is None


def test_it_records_beside_another_build_of_the_same_mazes_but_asks_before_it_follows_one_of_others(opened, make):
    book = opened(SMALL)
    make(SMALL)
    book.unrecorded.record()
    make(SMALL.replace("4x4", "5x5"))
    stored = Path("book.edition.json").read_bytes()
    with pytest.raises(WriteError, match="another build"):
        book.unrecorded.record()
    assert Path("book.edition.json").read_bytes() == stored
    book.read(SMALL)
    book.unrecorded.record()
    assert make(SMALL + "published: true").err == ""


CLIMB = "title: T\nchapters: [{difficulty: beginner to easy, count: 3}]\n"


def walls(book):
    return [entry.puzzle.maze for entry in book.plan().entries]


def test_mazes_that_are_shown_outlast_edits_as_recorded_ones_do_and_come_back_when_an_edit_is_undone(opened, make):
    book, texts, shown = opened(CLIMB), [CLIMB], []
    for key, value in [(("title",), "Other"), (("chapters", 0, "count"), 4), (("chapters", 0, "count"), 5)]:
        shown.append(walls(book))
        texts.append(set_value(texts[-1], key, value))
        book.read(texts[-1])
        assert set(shown[-1]) <= set(walls(book)), key
    last = walls(book)
    for text, mazes in reversed(list(zip(texts, shown))):
        book.read(text)
        assert walls(book) == mazes
    book.read(texts[-1])
    assert walls(book) == last != walls(opened(texts[-1]))
    (heir := OpenBook(book.path, unrecorded=book.unrecorded)).read(texts[-1])
    assert walls(heir) == last
    book.unrecorded.record()
    assert walls(opened(texts[-1])) == last and "Kept 5 mazes" in make(texts[-1]).out


def test_a_published_book_is_held_to_what_is_recorded_and_not_to_what_was_only_shown(opened, make):
    make(SMALL)
    book = opened(text := SMALL + "published: true\n")
    book.read(set_value(text, ("chapters", 1), {"size": "5x5", "count": 1}))
    book.read(set_value(text, ("chapters", 1), {"size": "6x6", "count": 1}))
    assert book.problems() == []
    book.read(set_value(text, ("chapters", 0, "size"), "5x5"))
    assert "is published" in book.problems()[0].cause


def test_the_earlier_draws_of_a_recorded_maze_are_not_made_again_for_a_new_one(opened, work):
    opened(text := set_value(SMALL, ("chapters", 0, "mazes", "1", "reroll"), 5)).unrecorded.record()
    work()
    opened(set_value(text, ("chapters", 0, "count"), 3))
    assert work()[0] == 1


def test_a_read_only_folder_is_a_problem_of_recording(opened, monkeypatch):
    def read_only(*_args):
        raise OSError(errno.EROFS, "Read-only file system")

    book = opened(SMALL)
    monkeypatch.setattr(Path, "open", read_only)
    with pytest.raises(WriteError, match="the folder is read-only"):
        book.unrecorded.record()


def test_it_holds_on_to_nothing_of_a_maze_or_variant_that_is_gone(opened):
    book = opened(SMALL.replace("seed: 1", "seed: gone") + "variants: {a4: {trim: a4}}")
    slots = [weakref.ref(book.plan(printing).pages.slots) for printing in (0, 1)]
    book.read(SMALL)
    gc.collect()
    assert [ref() for ref in slots] == [None, None]


def test_a_watched_book_redoes_only_the_maze_that_an_edit_changes(run, work, monkeypatch):
    Path("book.yaml").write_text(BOOK)
    edits, drawn = [BOOK.replace("hexagon", "brick")], []

    def wait(_seconds):
        drawn.append(work())
        if len(drawn) > 2:
            raise KeyboardInterrupt
        if edits:
            Path("book.yaml").write_text(edits.pop())

    monkeypatch.setattr(running.time, "sleep", wait)
    assert run("book.yaml", "--watch", "--jobs", "1").status == 0
    assert drawn == [[6, 6, 6], [0, 0, 0], [1, 1, 1]]
