"""A typo in a message, a word or a question is mended in the walls that the maze has."""

import json
import shutil
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest
from graphs import links
from making import EDITIONS, made

from bookbuilder.puzzles.kinds import KINDS, mended, solution
from bookbuilder.puzzles.labels.rude import WordSearch, is_clean_route, rude_in_line
from bookbuilder.puzzles.recipe import Choice, Recipe

CAPITALS = [
    ("France", "Paris", "Lyon"), ("Italy", "Rome", "Milan"), ("Peru", "Lima", "Cusco"), ("Spain", "Madrid", "Vigo"),
    ("Norway", "Oslo", "Bergen"), ("Egypt", "Cairo", "Giza"), ("Japan", "Tokyo", "Kobe"), ("Chad", "Ndjamena", "Sarh"),
    ("Mali", "Bamako", "Gao"), ("Iran", "Tehran", "Qom"), ("Togo", "Lomé", "Kara"), ("Fiji", "Suva", "Nadi"),
    ("Cuba", "Havana", "Moa"), ("Kenya", "Nairobi", "Voi"), ("Iraq", "Baghdad", "Hit"), ("Oman", "Muscat", "Sur"),
    ("Ghana", "Accra", "Ho"), ("Chile", "Santiago", "Arica"), ("Laos", "Vientiane", "Pakse"),
    ("Niger", "Niamey", "Dosso"),
]  # fmt: skip
QUESTIONS = [{"question": f"Capital of {land}?", "right": right, "wrong": wrong} for land, right, wrong in CAPITALS]


def mend(puzzle, value, level=2):
    """The mended puzzle, which must have the same maze, ends and route, and be the same each time."""
    choice = Choice(puzzle.kind, KINDS[puzzle.kind].options({puzzle.kind: value}))
    recipe = Recipe("", target=level, puzzle=choice, view=puzzle.view)
    if found := mended(puzzle, recipe):
        assert replace(found, tokens=puzzle.tokens, rule=puzzle.rule, rating=puzzle.rating) == puzzle
        assert solution(found) == solution(puzzle) and mended(puzzle, recipe) == found
    return found


def texts_of(puzzle):
    return {token.cell: token.text for token in puzzle.tokens}


def on_route(puzzle):
    return {cell: texts_of(puzzle)[cell] for cell in solution(puzzle) if cell in texts_of(puzzle)}


def spelled(puzzle):
    return "".join(on_route(puzzle).values())


def changed(old, new):
    return {token.cell for token in set(old.tokens) ^ set(new.tokens)}


@pytest.mark.parametrize(
    ("old", "new", "most_changed"),
    [
        ("WELL DONN", "WELL DONE", 1),
        ("WELL DONE", "WELL, DONE!", 0),
        ("WEL DONE", "WELL DONE", 8),
        ("WELLL DONE", "WELL DONE", 9),
    ],
)
def test_a_message_is_mended_and_its_decoys_stay(old, new, most_changed):
    for seed in range(8):
        after = mend(before := made(seed, puzzle={"message": old}, difficulty=2), new)
        assert (spelled(after), after.rule) == ("WELLDONE", new)
        assert len(changed(before, after) & set(solution(before))) <= most_changed
        assert len(changed(before, after) - set(solution(before))) <= 1  # one may have come to spell something rude
        assert (after.rating > before.rating) - (after.rating < before.rating) == 8 - len(spelled(before))


@pytest.mark.parametrize(("kind", "text"), [("message", "well done"), ("trail", "elephant")])
def test_decoys_follow_a_change_of_case(kind, text):
    before = made(1, puzzle={kind: text}, difficulty=2)
    assert "".join(texts_of(mend(before, text.upper())).values()).isupper()


def test_another_message_or_one_too_long_for_the_route_is_no_mend():
    puzzle = made(1, puzzle={"message": "WELL DO"}, difficulty=1)
    assert len(solution(puzzle)) < 13
    assert not mend(puzzle, "GOOD JOB") and not mend(puzzle, "WELL DONE ALL")


def test_a_mend_spells_nothing_rude():
    for seed in range(12):
        after = mend(made(seed, puzzle={"message": "PAZZ THIZ TEZT"}, difficulty=2), "PASS THIS TEST")
        assert not rude_in_line(after, solution(after), "en")
        assert is_clean_route(WordSearch(after.mesh, after.passages, texts_of(after)), on_route(after), False)


def test_a_scene_gives_a_new_or_larger_pad_only_ground_that_is_free():
    puzzle = made(1, puzzle={"message": "WEL DONE"}, scene="farm", difficulty=4)
    assert spelled(mend(puzzle, "WELL DONE")) == "WELLDONE"
    short = [{**question, "right": "A", "wrong": "B"} for question in QUESTIONS]
    quiz = made(1, puzzle={"quiz": short}, scene="farm", difficulty=3)
    assert mend(quiz, [{**question, "right": "C"} for question in short])
    assert not mend(quiz, [{**question, "right": "AAAAAAA"} for question in short])


@pytest.mark.parametrize(
    ("old", "new", "times"), [("ELEPHENT", "ELEPHANT", 1), ("HOSRE", "HORSE", 3), ("BAXANA", "BANANA", 2)]
)
def test_a_trail_is_mended_and_keeps_one_answer(old, new, times):
    mazes = [made(seed, puzzle={"trail": old}, difficulty=2) for seed in range(10)]
    pairs = [(before, after) for before in mazes if (after := mend(before, new))]
    assert len(pairs) >= 7
    for before, after in pairs:
        labels, joined, ways = texts_of(after), links(after.passages), [[after.start.cell]]
        for way in ways:
            onward = (cell for cell in joined[way[-1]] if labels[cell] == new[len(way) % len(new)])
            ways += [[*way, cell] for cell in onward if cell not in way]
        assert [way for way in ways if way[-1] == after.finish.cell and len(way) >= len(new)] == [solution(before)]
        assert spelled(after) == new * times and KINDS["trail"].says(after).values == {"word": new}
        assert len(changed(before, after) - set(solution(before))) <= 4


@pytest.mark.parametrize(
    ("old", "new"),
    [("ELEPHANT", "ELEPHANTS"), ("ELEPHANT", "DINOSAUR"), ("1 to 12", "2 to 13"), ("ABCDEFGX", "A to H")],
)
def test_another_length_another_word_a_count_and_an_alphabet_are_no_mend(old, new):
    assert not mend(made(1, puzzle={"trail": old}, difficulty=2), new)


@cache
def quizzes():
    return [made(seed, puzzle={"quiz": QUESTIONS}, difficulty=2) for seed in range(8)]


def answered(puzzle):
    """The questions on the route, each with the answer that the route takes."""
    asked = {token.cell for token in puzzle.tokens if token.role == "question"}
    return {texts_of(puzzle)[a]: texts_of(puzzle)[b] for a, b in pairwise(solution(puzzle)) if a in asked}


@pytest.mark.parametrize(
    ("edit", "swaps"),
    [
        ({"question": "The capital of France?"}, {"Capital of France?": "The capital of France?"}),
        ({"right": "PARIS"}, {"Paris": "PARIS"}),
        ({"wrong": ["Nice"]}, {"Lyon": "Nice"}),
        ({"wrong": ["Nice", "Lyon"]}, {}),
    ],
)
def test_only_the_changed_text_of_a_quiz_changes(edit, swaps):
    assert {"Paris" in texts_of(puzzle).values() for puzzle in quizzes()} == {True, False}
    for puzzle in quizzes():
        after = mend(puzzle, [QUESTIONS[0] | edit, *QUESTIONS[1:]])
        assert after == puzzle.with_texts({cell: swaps.get(text, text) for cell, text in texts_of(puzzle).items()})


def test_the_right_answer_is_on_the_route_after_it_changes_places_with_a_wrong_one():
    swapped = [{**question, "right": question["wrong"], "wrong": question["right"]} for question in QUESTIONS]
    for puzzle in quizzes():
        assert answered(mend(puzzle, swapped)).items() <= {(one["question"], one["right"]) for one in swapped}


def test_the_order_of_questions_and_new_ones_change_nothing():
    more = [{"question": "Capital of Franc?", "right": "Paris", "wrong": "Nice"}, *QUESTIONS[::-1]]
    assert all(mend(puzzle, more) == puzzle for puzzle in quizzes())


def test_a_question_that_is_gone_gives_its_place_to_an_unused_one():
    for puzzle in quizzes():
        gone, shown = next(iter(answered(puzzle))), set(texts_of(puzzle).values())
        left = [question for question in QUESTIONS if question["question"] != gone]
        after = mend(puzzle, left)
        assert after == mend(puzzle, left[::-1]) and len(changed(puzzle, after)) == 3
        assert shown.isdisjoint(texts_of(after)[cell] for cell in changed(puzzle, after))
        assert answered(after).items() <= {(one["question"], one["right"]) for one in left}
        assert not mend(puzzle, [question for question in left if question["question"] in shown])


def test_other_questions_and_sums_are_no_mend():
    others = [{"question": f"Capital of land {n}?", "right": f"a{n}", "wrong": "b"} for n in range(12)]
    sums = made(1, puzzle="quiz", difficulty=2)
    assert not any(mend(puzzle, QUESTIONS[:1] + others) or mend(puzzle, "addition") for puzzle in quizzes())
    assert not mend(sums, "addition") and not mend(sums, QUESTIONS)


def test_a_mended_book_keeps_its_walls_and_is_proved_in_ink(make, run, exported, texts):
    kinds = [{"message": "WEL DONE"}, {"trail": "ELEPHENT"}, {"quiz": QUESTIONS[:4]}]
    chapters = [{"count": 3, "puzzle": kinds}, {"count": 1, "puzzle": kinds[0], "scene": "farm"}]
    book = {"title": "T", "seed": 1, "layout": "worksheets", "chapters": [{**c, "difficulty": 2} for c in chapters]}
    make(typed := json.dumps(book))
    before = exported()
    make(typed.replace("WEL ", "WELL ").replace("PHENT", "PHANT").replace("Capital", "The capital"))
    assert [(m["passages"], m["solution"]) for m in exported()] == [(m["passages"], m["solution"]) for m in before]
    assert "ELEPHANT" in texts()[1] and "The capital of" in texts()[2]
    table, *solved = texts("output/book-answers.pdf")
    assert table.count("WELL DONE") == " ".join(solved).count("WELL DONE") == 2
    assert run("check", "book.yaml", "--jobs", "1").status == 0


def test_mazes_that_0_2_0_recorded_are_mended(exported):
    shutil.copytree(EDITIONS / "format-2", ".", dirs_exist_ok=True)
    names = {"config": "every-kind.yaml", "stem": "every-kind"}
    before, typed = exported(**names), Path("every-kind.yaml").read_text(encoding="utf-8")
    edited = typed.replace("WELL DONE", "WELL DONE AL").replace("HELLO", "HULLO").replace("Purple", "Violet")
    after = exported(edited, **names)
    assert [maze["passages"] for maze in after] == [maze["passages"] for maze in before]
    assert sum(old["tokens"] != new["tokens"] for old, new in zip(before, after)) == 3
