import json
from dataclasses import replace
from itertools import pairwise

import pytest
from inking import built

from bookbuilder import load_config
from bookbuilder.catalog import tables
from bookbuilder.marks.marks import Text
from bookbuilder.paint.maze_pages import maze_marks
from bookbuilder.plan.design import design_of
from bookbuilder.plan.placing.legend import demo_puzzle
from bookbuilder.plan.placing.legibility import token_sizes
from bookbuilder.puzzles.kinds import KINDS, solution
from bookbuilder.typeset.breaks import clusters

DEMOS = {name: kind.example for name, kind in KINDS.items() if kind.example}
OWN = ", ".join(
    f"{{question: 'Which of these is number {n}?', right: the right one, wrong: [not this one]}}" for n in range(4)
)
CHAPTERS = [
    "count: 2, difficulty: easy, puzzle: {message: 'SMILE, GO'}",
    "count: 1, difficulty: easy, puzzle: {message: כל הכבוד}",
    "count: 1, difficulty: easy, puzzle: {quiz: subtraction}",
    f"count: 1, difficulty: easy, puzzle: {{quiz: [{OWN}]}}",
    "count: 2, per_page: 2, puzzle: {trail: 2 to 20, step: 2}",
    "count: 1, difficulty: medium, puzzle: {keys: 3}",
]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    settings = "theme=playful", "trim=6x9", "layout=worksheets"
    return built(tmp_path_factory.mktemp("tokens"), CHAPTERS, *settings)


def slots(book, answer=False):
    return [slot for page in (*book.plan.pages, *book.plan.key) for slot in page.slots if slot.answer == answer]


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("kind", DEMOS)
def test_the_solver_agrees_with_each_example(kind, mirrored):
    own = {"follow": ("bbbbdp", ["b"]), "spelling": ("smilelic", [["smile"], True, []])}
    texts, rule = own.get(kind, ("12345514" * (kind != "keys"), [list("12345")]))
    puzzle, route = demo_puzzle(DEMOS[kind], texts, mirrored)
    assert solution(replace(puzzle, kind=kind, rule=json.dumps(rule))) == route


def test_every_kind_with_tokens_has_an_example():
    """An example is on squares, which a kind with a view of its own never is."""
    assert {name for name, kind in KINDS.items() if kind.says and not (kind.has_own_key or kind.view)} == set(DEMOS)


@pytest.mark.parametrize("code", tables.LANGUAGES)
def test_each_language_has_two_words_for_examples(code):
    assert [len(clusters(word)) for word in tables.language(code).phrases["example_words"].split()] == [5, 5]


def test_the_first_of_each_kind_has_an_example_that_keeps_its_secret(book):
    examples = {slot.entry.number: slot.example for slot in slots(book) if slot.example}
    assert list(examples) == [1, 4, 6, 8]
    assert examples[1].title == "Example: LUCKY"
    assert [token.text for token in examples[6].entry.puzzle.tokens][:5] == ["2", "4", "6", "8", "10"]
    for slot in (slot for slot in slots(book) if slot.example):
        others = [slot.head, slot.fitted.at.box(slot.entry.diagram.bounds), *(one.box for one in slot.paragraphs)]
        assert not any(map(slot.example.box.overlaps, others))


def test_the_rule_leads_its_page(book, texts):
    [rule] = slots(book)[0].paragraphs
    assert rule.is_loud and "Write down the letters" in texts(book.path)[0]


@pytest.mark.parametrize(("answer", "least"), [(False, 12), (True, 7)])
def test_letters_are_text_of_one_size_to_a_role(book, answer, least):
    for slot in slots(book, answer):
        roles = token_sizes(book.plan.design, slot.entry, slot.fitted.at.scale, answer).type
        maze = slot.fitted.at.box(slot.entry.diagram.bounds)
        sizes = [m.size for m in maze_marks(book.plan.design, slot) if isinstance(m, Text) and m.y > maze.bottom]
        assert len(set(sizes)) <= len(roles) and min(sizes, default=least) >= least
        assert len(sizes) >= sum(token.role not in ("key", "door") for token in slot.entry.puzzle.tokens)


def test_blanks_come_in_words_and_run_their_messages_way(book):
    english, _, hebrew = (slot.legend.blanks for slot in slots(book)[:3])
    steps = [[round(b.left - a.left) for a, b in pairwise(blanks)] for blanks in (english, hebrew)]
    assert [step > min(steps[0]) + 1 for step in steps[0]] == [False] * 4 + [True, False]
    assert len(hebrew) == 7 and max(steps[1]) < 0 and steps[1][1] == min(steps[1])


def test_long_questions_are_listed_under_their_maze(book, texts):
    slot = slots(book)[4]
    page = texts(book.path)[book.plan.puzzle_pages[5] - 1]
    assert all(token.text in page for token in slot.entry.puzzle.tokens if token.role == "question")
    assert max(note.box.top for note in slot.legend.texts) < slot.fitted.at.box(slot.entry.diagram.bounds).bottom
    assert min(note.box.bottom for note in slot.legend.texts) >= slot.box.bottom


def test_answers_write_out_their_results_and_number_their_keys(book, texts):
    pages, (quiz, keys) = (
        " ".join(texts(book.path.with_name("book-answers.pdf"))),
        (slots(book, True)[n].entry for n in (3, 7)),
    )
    assert "SMILE, GO" in pages
    assert all(part in pages for part in KINDS["quiz"].written(quiz.puzzle, solution(quiz.puzzle)).split(", "))
    walk = solution(keys.puzzle)
    found = sorted(walk.index(token.cell) for token in keys.puzzle.tokens if token.role == "key")
    assert [spot.token[::2] for spot in keys.diagram.tokens.turns] == [
        (walk[step - 1], str(n)) for n, step in enumerate(found, 1)
    ]


def test_a_sum_reads_from_the_left_in_a_hebrew_book(tmp_path):
    (path := tmp_path / "book.yaml").write_text("title: T\nlanguage: he\nchapters: [{count: 1}]")
    face = design_of(load_config(path).printings[0].book).type.token.face
    assert "".join(glyph.text for run in face.line("7 − 5").runs for glyph in run.glyphs) == "7 − 5"


def test_a_list_that_would_crowd_out_its_maze_is_refused(make):
    quiz = OWN.replace("Which of these", "Which of these " * 5)
    book = (
        f"title: T\ntheme: large-print\ntrim: 5x8\nchapters: [{{count: 1, difficulty: 2, puzzle: {{quiz: [{quiz}]}}}}]"
    )
    assert "its list of questions would leave too little room for maze 1" in make(book, status=2).err


def test_letters_that_would_be_too_small_are_refused(make):
    book = "title: T\ntheme: playful\ntrim: 5x8\nchapters: [{count: 1, size: 22x28, puzzle: {message: HELLO}}]"
    said = make(book, status=2).err
    assert "the least is 12 pt" in said and "The nearest that fits is size:" in said
    make(book.replace("22x28", said.split("size: ")[-1].split(".")[0]))


@pytest.mark.parametrize(
    ("chapter", "remedy"),
    [
        ("puzzle: {trail: 1 to 60}", "use a shorter sequence"),
        ("difficulty: 5, puzzle: {floors: 4}", "use fewer floors"),
    ],
)
def test_a_cramped_kind_gives_its_own_remedy(make, chapter, remedy):
    said = make(f"title: T\ntheme: playful\ntrim: 5x8\nchapters: [{{count: 1, per_page: 6, {chapter}}}]", status=2).err
    assert remedy in said and "nearest that fits" not in said
