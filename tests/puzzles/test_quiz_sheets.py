"""A quiz as a worksheet: its sums must be done, are as many and as easy as asked, and have boxes for their answers."""

import re
from itertools import pairwise

import pytest
from guessing import lucky_shares
from making import made, plan_for

from bookbuilder import BadInput
from bookbuilder.plan.placing.legibility import token_sizes
from bookbuilder.puzzles.kind import Locale
from bookbuilder.puzzles.kinds import KINDS, solution

SHEETS = "title: T\nseed: 1\nlayout: worksheets\ntheme: playful\n"
WORDS = [("big", "large", "tiny"), ("Ice is", "cold", "hot"), ("A baby cat", "kitten", "hippopotamus calf")]
WORDS += [("Which planet is the largest of them all?", "Jupiter", "Mars")]
OWN = [{"question": question, "right": right, "wrong": wrong} for question, right, wrong in WORDS]


def asked(puzzle):
    """The questions on the route, each with the answer that it takes."""
    texts = {token.cell: token.text for token in puzzle.tokens}
    forks = {token.cell for token in puzzle.tokens if token.role == "question"}
    return [(texts[a], texts[b]) for a, b in pairwise(solution(puzzle)) if a in forks]


def slot_of(tmp_path, text):
    (path := tmp_path / "book.yaml").write_text(SHEETS + text, encoding="utf-8")
    plan = plan_for(path)
    [slot] = [slot for page in plan.pages for slot in page.slots]
    return slot, token_sizes(plan.design, slot.entry, slot.fitted.at.scale, answer=False)


@pytest.mark.parametrize("level", [1, 2])
def test_no_habit_that_needs_no_sum_is_much_better_than_a_coin(level):
    shares = lucky_shares(made(seed, puzzle="quiz", difficulty=level) for seed in range(20))
    assert shares.pop("longer, followed to its end") < 0.75  # which is to solve the maze
    assert all(0.33 < share < 0.67 for share in shares.values()), shares
    assert all(abs(shares[habit] - 0.5) < 0.07 for habit in ("straight on", "toward the finish", "larger answer"))


@pytest.mark.parametrize(("level", "count"), [(1, 6), (2, 8)])
def test_the_lowest_levels_get_a_sheet_of_small_sums(level, count):
    sums, tables = (asked(made(1, puzzle={"quiz": topic}, difficulty=level)) for topic in ("addition", "times"))
    assert len(sums) == len(tables) == count and max(int(answer) for _, answer in sums) <= 10
    assert all({"2", "5", "10"} & set(question.split()) for question, _ in tables)


@pytest.mark.parametrize(
    ("count", "keys", "level"),
    [(2, {}, 2), (11, {"grid": "hexagon"}, 2), (16, {}, 3), (7, {"scene": "farm", "view": "walled"}, 2)],
)
def test_the_route_has_the_questions_asked_for_at_the_nearest_level(count, keys, level):
    puzzle = made(1, puzzle={"quiz": "addition", "up_to": 20, "questions": count}, difficulty=2, **keys)
    assert len(asked(puzzle)) == count and puzzle.rating == pytest.approx(level, abs=0.1)


@pytest.mark.parametrize(
    ("typed", "keys", "words"),
    [
        ({"questions": 21}, {}, "from 2 to 20"),
        ({"quiz": OWN, "questions": 5}, {}, "Write questions: 4, or add more"),
        ({"quiz": "times", "table": 7, "questions": 13}, {}, "leave only 12 sums"),
        ({"questions": 8}, {"size": "6x6"}, "write questions: 4"),
        ({"questions": 13}, {"scene": "farm"}, "a scene has room for 12"),
        ({"quiz": "times", "table": "3 or so"}, {}, "is not a times table"),
        ({"quiz": "times", "table": "2-50"}, {}, "from 1 to 20"),
    ],
)
def test_what_cannot_be_asked_is_refused(typed, keys, words):
    with pytest.raises(BadInput, match=words):
        made(1, puzzle={"quiz": "addition", **typed}, **keys)


def test_tables_may_be_typed_in_many_ways_and_each_is_asked(exported):
    def quiz(table, seed=1, topic="division"):
        return made(seed, puzzle={"quiz": topic, "table": table}, difficulty=1)

    assert all(quiz(typed) == quiz([3, 4, 8]) for typed in ("3, 4, 8", "8 4 3", "3x, 4x and 8x", "3-4,8"))
    for seed in range(6):
        assert {question.split()[-1] for question, _ in asked(quiz("2-7", seed))} == set("234567")
    [maze] = exported(SHEETS + "chapters: [{count: 1, puzzle: {quiz: division, table: 3, 4, 8, questions: 3}}]")
    on_route = (token["text"] for token in maze["tokens"] if token["cell"] in maze["solution"])
    assert sorted(text[-1] for text in on_route if "÷" in text) == ["3", "4", "8"]


@pytest.mark.parametrize("trim", ["letter", "a4"])
def test_twelve_easy_sums_print_large_over_their_boxes(tmp_path, trim):
    chapter = "{count: 1, difficulty: easy, puzzle: {quiz: addition, questions: 12}}"
    slot, sizes = slot_of(tmp_path, f"trim: {trim}\nchapters: [{chapter}]")
    assert min(sizes.type.values()) >= 15 and set(map(len, sizes.lines)) == {1} and not sizes.marks
    assert [one.text for one in slot.legend.texts][1:] == [str(n) for n in range(1, 13)]
    assert len(slot.legend.frames) == 12 and all(min(box.width, box.height) > 34 for box in slot.legend.frames)
    assert slot.legend.frames[0].top < slot.frame.bottom + 20 and slot.legend.frames[-1].bottom >= slot.box.bottom


def test_the_answer_page_fills_the_boxes_in_the_order_of_the_route(make, exported, texts):
    make(SHEETS + "chapters: [{count: 1, difficulty: beginner, puzzle: {quiz: addition}}]")
    [maze] = exported()
    tokens = {token["cell"]: token["text"] for token in maze["tokens"]}
    met = [tokens[cell] for cell in maze["solution"] if cell in tokens]
    filled = re.findall(r"(\d) (\d \+ \d) = (\d+)", " ".join(texts("output/book-answers.pdf")[-1].split()))
    assert filled == list(zip("123456", met[::2], met[1::2]))


def test_only_a_text_that_does_not_fit_gives_way_to_a_letter(tmp_path):
    slot, sizes = slot_of(tmp_path, f"chapters: [{{count: 1, difficulty: easy, puzzle: {{quiz: {OWN}}}}}]")
    listed = {token.text: sizes.marks[token.cell] for token in slot.entry.puzzle.tokens if token.cell in sizes.marks}
    assert listed == {WORDS[3][0]: "A", "hippopotamus calf": "a"} and len(slot.legend.frames) == 4


def test_the_example_is_of_the_quizs_sort_and_not_on_its_page():
    phrases = {"example_quiz": "Ice is/cold/hot; Grass is/green/pink", "sign_times": "×", "sign_divide": "÷"}

    def example(**typed):
        puzzle = made(1, puzzle=typed, difficulty=2)
        return puzzle, KINDS["quiz"].example.texts(puzzle, Locale("en", phrases.get))[0]

    assert example(quiz=OWN)[1] == ["Grass is", "green", "pink"]
    doubles = [{"question": f"{n} x 2", "right": 2 * n, "wrong": 1} for n in range(1, 5)]
    for puzzle, (question, right, wrong) in (example(quiz="times", table=7), example(quiz=doubles)):
        a, b = map(int, re.split("[×x]", question))
        on_page = [sorted(map(int, text.split()[::2])) for _, role, text in puzzle.tokens if role == "question"]
        assert a * b == int(right) != int(wrong) and sorted((a, b)) not in on_page
