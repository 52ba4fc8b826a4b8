"""A teacher's key: the marking table, and the small solved mazes after it."""

import re
import shutil
from pathlib import Path

import pypdf
import pytest
from inking import assert_good, book_of
from spoiling import paint

from bookbuilder.pipeline.check import listed_in_table
from bookbuilder.plan.paging.marking import Exercise, Party
from bookbuilder.plan.paging.table_pages import tables
from bookbuilder.plan.placing.tiles import table_room
from bookbuilder.proof.ink.table import prove_table
from bookbuilder.proof.reading.document import opened
from bookbuilder.puzzles.kinds import solution

pytestmark = pytest.mark.usefixtures("shared_mazes")
NAMES = ["Zoë Hart", "Maximilian Featherstonehaugh", "Ava Li", "Ben Ross", "Dev Patel"]
SUMS = "chapters: [{difficulty: easy, puzzle: {quiz: addition}}]"
IN_GROUPS = "pupils: [" + ", ".join(f"{{name: {n}, group: {g}}}" for n, g in zip(NAMES, ["Red", "Blue"] * 3)) + "]"
WORDS = ("because", "friend", "beautiful", "different", "February", "library", "separate", "though", "island", "answer")


def book_from(folder, *lines):
    (path := folder / "book.yaml").write_text("\n".join(["title: T", "seed: 1", *lines]), encoding="utf-8")
    return book_of(path)


def key_of(book):
    return book.path.with_name("book-answers.pdf")


def wrong_rows(book, path=None):
    with opened(path or key_of(book)) as doc:
        return [str(finding) for finding in prove_table(doc, listed_in_table(book.plan))]


def sums_on_route(puzzle):
    """Works out each sum on the route, with no help from the answers in the maze."""
    asked = {token.cell: token.text for token in puzzle.tokens if token.role == "question"}
    return " ".join(str(sum(map(int, asked[cell].split("+")))) for cell in solution(puzzle) if cell in asked)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return book_from(tmp_path_factory.mktemp("key"), f"pupils: [{', '.join(NAMES)}]", SUMS)


def test_the_key_opens_with_a_row_for_each_pupil(book, texts):
    table, solved = texts(key_of(book))
    for name, entry in zip(NAMES, book.plan.entries):
        assert f"{entry.number} {name} {sums_on_route(entry.puzzle)}" in table
        assert name in solved
    assert table.count("Easy") == 1 and "Week" not in table
    assert len(book.plan.key[0].table.scores) == len(NAMES)
    assert not any(name in str(pypdf.PdfReader(key_of(book)).metadata) for name in NAMES)
    assert wrong_rows(book) == []


def test_check_fails_on_an_answer_that_is_painted_out(book, run):
    shutil.copy(key_of(book), "book-answers.pdf")
    cells = [cell for cell in book.plan.key[0].table.cells if cell.answer_of == (2,)]
    box = cells[1].box
    paint(Path("book-answers.pdf"), 1, f"1 g {box.left} {box.bottom} {box.width} {box.height} re f")
    result = run("check", "book-answers.pdf", "--book", book.path.with_suffix(".yaml"), "--jobs", "1")
    assert result.status == 1
    assert f'the table has nothing for answer 2 to maze 2; it must have "{cells[1].text}" [row-wrong]' in result.err


def test_check_fails_on_a_table_that_was_made_wrong(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("bookbuilder.plan.paging.marking.answers_to", lambda _puzzle: ("987", "654"))
        book = book_from(tmp_path, "pupils: [Ava, Ben]", SUMS)
    found = "\n".join(wrong_rows(book))
    assert '"987" for answer 1 to maze 1' in found and "nothing for answer 3 to maze 1" in found


def test_a_shared_maze_has_its_answers_and_its_route_once(tmp_path, texts):
    book = book_from(tmp_path, IN_GROUPS, "groups: {Red: easy, Blue: easy}", "one_maze_per: group", SUMS)
    table, solved = texts(key_of(book))
    red, blue = re.fullmatch(r".*Red(.*)Blue(.*)", table).groups()
    for part, entries in ((red, book.plan.entries[::2]), (blue, book.plan.entries[1::2])):
        assert part.count(sums_on_route(entries[0].puzzle)) == 1
        assert all(f"{entry.number} {entry.pupil}" in part for entry in entries)
    assert "Red Mazes 1, 3, 5" in solved and "Blue Mazes 2, 4" in solved
    assert len(book.plan.key[1].slots) == 2 and wrong_rows(book) == []


def test_a_message_that_all_share_is_said_once_in_hebrew(tmp_path):
    chapters = "chapters: [{difficulty: easy, puzzle: {message: כל הכבוד}}]"
    book = book_from(tmp_path, "language: he", "pupils: [דנה כהן, Ava Li]", chapters)
    cells = book.plan.key[0].table.cells
    assert [cell.answer_of for cell in cells if cell.answer_of] == [(1, 2)]
    first, second = (cell.box for cell in cells if cell.name_of)
    assert first.left > second.right and wrong_rows(book) == []


def test_plain_mazes_go_twelve_to_a_page_unless_the_config_says(tmp_path, texts):
    lines = "pupils: [Ava, Ben]", "chapters: [{count: 7, difficulty: beginner}]"
    assert [len(page.slots) for page in book_from(tmp_path, *lines, "answers: {per_page: 4}").plan.key][1:3] == [4, 4]
    book = book_from(tmp_path, "pupils: [Ava, Ben]", "chapters: [{count: 6, difficulty: beginner}]")
    assert [len(page.slots) for page in book.plan.key] == [0, 12]
    assert "1–6 Ava page 2" in texts(key_of(book))[0]


def test_small_answers_without_their_texts_are_proved(tmp_path):
    book = book_from(tmp_path, "trim: a5", "answers: {per_page: 9}", "pupils: [Ava, Ben]", SUMS)
    assert all(slot.entry.is_route_only for slot in book.plan.key[1].slots)
    assert_good(book)


def table_of(book, count, answers, is_shared):
    """The table for a larger class, whose pupils borrow the book's sheets."""
    design, entries = book.plan.design, book.plan.entries
    sheets = [(entries[n % len(entries)]._replace(level=n % 3 + 1),) for n in range(count)]
    sets = [sheets[n::3] for n in range(3)] if is_shared else [[one] for one in sheets]
    parties = [Party(tuple(some), (Exercise(range(1), answers),), some[0][0].pupil) for some in sets]
    live = design.page.live(1, 1)
    return tables(design, parties, {}, table_room(design, live, True), table_room(design, live, False)), live


@pytest.mark.parametrize(("answers", "is_shared"), [(("144",) * 12, False), (WORDS, True)])
def test_a_class_of_36_is_marked_from_one_page(book, answers, is_shared):
    [table], _ = table_of(book, 36, answers, is_shared)
    assert min(cell.kind.size for cell in table.cells if not cell.is_hint) >= 8.5


def test_a_longer_table_runs_on_under_its_headings(book):
    pages, live = table_of(book, 45, WORDS, is_shared=False)
    assert len(pages) > 1 and sum(len(page.scores) for page in pages) == 45
    for page in pages:
        boxes = [cell.box.inset(0.1) for cell in page.cells]
        assert page.cells[0].text == "Name"
        assert all(live.left < box.left and box.right < live.right and box.bottom > live.bottom for box in boxes)
        assert not any(box.overlaps(other) for n, box in enumerate(boxes) for other in boxes[n + 1 : n + 30])


def test_bare_pages_have_a_table_only_if_there_is_something_to_write(tmp_path):
    for chapters, first in (("chapters: [{difficulty: beginner}]", "answers"), (SUMS, "marking")):
        book = book_from(tmp_path, "layout: bare", "pupils: [Ava, Ben]", chapters)
        assert book.plan.key.outline[0].kind == first and wrong_rows(book) == []


def test_shared_sheets_go_by_their_titles_and_the_key_names_its_week(tmp_path, texts):
    titles = ("Monday", "{name}’s Tangle", "Go, {name}", "{name}")
    chapters = ", ".join(f'{{title: "{title}", difficulty: 1, puzzle: {{message: WELL DONE}}}}' for title in titles)
    lines = "week: 2", "pupils: [Ava Li, Ben]", "one_maze_per: class", f"chapters: [{chapters}]"
    book = book_from(tmp_path, *lines)
    for page in texts(key_of(book))[:2]:
        assert all(said in page for said in ("Week 2", "Monday", "Tangle", "Go, …", "Sheet 4"))
        assert "Ava’s" not in page and "1/4" not in page
    assert wrong_rows(book) == []
