"""What a quiz prints: its wrong answers, its signs, and its sums among right-to-left words."""

import json
import re
import shutil
from pathlib import Path

import pypdfium2
import pytest
from graphs import links, walls
from making import made

from bookbuilder import BadInput
from bookbuilder.marks.text import prose, wrapped
from bookbuilder.typeset.lines import Typeface

RECORDED = Path(__file__).parent / "recorded" / "sums.edition.json"  # by 0.2.0
SHEETS = "title: T\nseed: 3\nlayout: worksheets\n"
SUMS = "chapters: [{count: 3, difficulty: medium, puzzle: {quiz: [addition, multiplication, division], up_to: 15}}]"
FACE = Typeface(("NotoSans_400Regular",), False, "he", True)


@pytest.mark.parametrize(
    ("typed", "most"),
    [
        ({"quiz": "addition", "up_to": 5}, 5),
        ({"quiz": ["addition", "subtraction"], "up_to": 10}, 10),
        ({"quiz": "addition"}, 20),
        ({"quiz": "addition", "up_to": 100}, 100),
        ({"quiz": "multiplication", "up_to": 30}, 30),
        ({"quiz": "multiplication", "up_to": 5}, 25),
        ({"quiz": "division", "up_to": 5}, 5),
    ],
)
def test_no_answer_is_over_the_range_and_those_of_a_fork_differ(typed, most):
    for seed in range(6):
        puzzle = made(seed, puzzle=typed, difficulty=2, grid=("square", "hexagon")[seed % 2])
        answers = {cell: int(text) for cell, role, text in puzzle.tokens if role == "answer"}
        assert min(answers.values()) > 0 and max(answers.values()) <= most
        before, joined = {puzzle.start.cell: None}, links(puzzle.passages)
        for cell in (queue := [puzzle.start.cell]):
            onward = [other for other in joined[cell] if other != before[cell]]
            before |= dict.fromkeys(onward, cell)
            queue += onward
            offered = [answers[other] for other in onward if other in answers]
            assert len(set(offered)) == len(offered)


def test_a_recorded_quiz_keeps_its_route_and_gets_its_range_and_signs(make, exported, texts, run):
    shutil.copy(RECORDED, "book.edition.json")
    records = json.loads(RECORDED.read_bytes())["mazes"]
    make(f"{SHEETS}language: de\n{SUMS}")
    changed = []
    for maze, record in zip(exported(), records, strict=True):
        for token, (cell, role, text) in zip(maze["tokens"], record["tokens"], strict=True):
            if role == "question":
                assert token["text"] == text.replace("×", "·").replace("÷", ":")
            elif token["text"] != text:
                changed.append((int(text) > 15 >= int(token["text"]), cell in maze["solution"]))
    assert set(changed) == {(True, False)}
    for printed in (" ".join(texts()), " ".join(texts("output/book-answers.pdf"))):
        assert {"·", ":"} <= set(printed) and not {"×", "÷"} & set(printed)
        assert max(map(int, re.findall(r"\d+", printed))) <= 15
    assert run("check", "book.yaml", "--jobs", "1").status == 0


@pytest.mark.parametrize(
    ("keys", "signs"),
    [("language: en", "×÷"), ("language: it", "×:"), ("language: de\ntext: {sign_times: x, sign_divide: /}", "x/")],
)
def test_the_signs_are_phrases_and_change_no_maze(make, exported, texts, keys, signs):
    chapters = "chapters: [{count: 2, difficulty: 2, puzzle: [{quiz: division}, {quiz: times}]}]"
    english = exported(SHEETS + chapters)
    make(f"{SHEETS}{keys}\n{chapters}")
    assert [set(re.findall(r"\d ?([×÷·:x/]) ?\d", page)) for page in texts()] == [{signs[1]}, {signs[0]}]
    assert walls(exported()) == walls(english)


def test_a_language_that_is_not_built_in_is_told_of_the_signs(make):
    said = make(SHEETS + "language: sv\nchapters: [{count: 1, difficulty: 2, puzzle: {quiz: division}}]").err
    assert "sign_divide" in said and "sign_times" not in said


def quiz(right, wrong, **more):
    others = [{"question": f"Q{n}", "right": "yes", "wrong": "no"} for n in range(2)]
    return made(1, puzzle={"quiz": [*others, {"question": "Q", "right": right, "wrong": wrong}], **more}, difficulty=2)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("Rome", "rome"), ("New York", "NewYork"), ("Rome", "Rome."), ("it's", "it’s"), ("Straße", "STRASSE"),
        ("İzmir", "izmir"), ("7", "7.0"), ("7", "07"), ("7", "７"), ("7", "٧"), ("0.5", "0,50"), ("½", "0.5"),
        ("1,000", "1000"), ("12 500", "12500"), ("-3", "−3"), ("5 cm", "5cm"), ("Paris", ["Lyon", "LYON"]),
    ],
)  # fmt: skip
def test_one_answer_written_two_ways_is_refused_unless_that_is_the_point(right, wrong):
    with pytest.raises(BadInput, match=r"(?s)the same answer.*exact: true"):
        quiz(right, wrong)
    assert right in [token.text for token in quiz(right, wrong, exact=True).tokens]


@pytest.mark.parametrize(("right", "wrong"), [("é", "e\u0301"), ("a b", "a\u00a0 b"), ("Rome", "Ro\u200bme")])
def test_answers_that_print_alike_are_always_refused(right, wrong):
    with pytest.raises(BadInput, match="both the right answer and a wrong one"):
        quiz(right, wrong, exact=True)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("sí", "si"), ("2²", "22"), ("1½", "11/2"), ("1 1/2", "11/2"), ("3", "-3"), ("1,250", "1.25"), (".", "?")],
)
def test_answers_that_differ_are_taken(right, wrong):
    assert {right, wrong} <= {token.text for token in quiz(right, wrong).tokens}


def test_exact_changes_no_maze_and_the_refusal_has_its_line(make):
    assert quiz("A", "B", exact=True) == quiz("A", "B")
    asked = "\n    - {question: A, right: a, wrong: b}\n    - question: B\n      right: Rome\n      wrong: rome"
    said = make(f"title: T\nchapters:\n- puzzle:\n    Quiz:{asked}", status=2).err
    assert 'book.yaml:8: puzzle: "Rome" and "rome" are the same answer' in said


def left_to_right(line):
    glyphs = sorted((glyph.x, glyph.text) for run in line.runs for glyph in run.glyphs)
    return "".join(text for _, text in glyphs).replace("\u00a0", " ")


@pytest.mark.parametrize("words", ["כמה זה {}?", "ما ناتج {}؟", "{}"])
@pytest.mark.parametrize(
    "typed", ["7 - 3", "7-3", "12 : 4", "8 − 2 = 6", "(7 - 3) × 2", "7 + __ = 9", "3 + x = 7", "1.5 < 2", "-3", "۷ - ۳"]
)
def test_a_sum_runs_left_to_right_in_any_text(words, typed):
    assert typed in left_to_right(FACE.line(words.format(typed)))


@pytest.mark.parametrize(
    ("text", "shown"),
    [("ספר 1 - 50 מבוכים", "50 - 1"), ("ما ناتج ٧ - ٣", "٣ - ٧"), ("ב-3", "3-"), ("מספר ISBN 978-0", "ISBN 978-0")],
)
def test_what_is_no_such_sum_keeps_its_order(text, shown):
    assert shown in left_to_right(FACE.line(text))


def test_no_line_breaks_in_a_sum():
    for ems in range(7, 14):
        rows = wrapped(FACE, "מה התוצאה של 17 + 23 = 40 היום", ems, prose, True, 24)
        assert any("17 + 23 = 40" in left_to_right(row.line) for row in rows)


@pytest.mark.parametrize(("language", "words"), [("he", "כמה זה {} בסך הכול?"), ("ar", "ما ناتج {} في التمرين؟")])
def test_own_questions_print_their_sums_left_to_right(make, language, words):
    asked = [{"question": words.format(f"{a} - {b}"), "right": 5, "wrong": 0} for a, b in ((7, 2), (8, 3), (9, 4))]
    make(f"{SHEETS}language: {language}\nchapters: [{{count: 1, difficulty: 2, puzzle: {{quiz: {asked}}}}}]")
    for name in ("book", "book-answers"):
        with pypdfium2.PdfDocument(Path(f"output/{name}.pdf").read_bytes()) as document:
            page = document[0].get_textpage()
            boxes = [(page.get_text_range(n, 1), page.get_charbox(n)) for n in range(page.count_chars())]
        orders = [
            one[0] < other[0]
            for first, one in boxes
            for second, other in boxes
            if first + second in ("72", "83", "94") and abs(one[1] - other[1]) < 2 and abs(one[0] - other[0]) < 30
        ]
        assert len(orders) >= 3 and all(orders)
