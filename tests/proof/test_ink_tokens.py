from itertools import pairwise

import pytest
from inking import assert_good, built, rules
from spoiling import BLACK, LIGHT, WHITE, stroke

from bookbuilder.puzzles.kinds import solution

CHAPTERS = {
    "avoid": "difficulty: easy, puzzle: avoid, grid: hexagon",
    "keys": "difficulty: medium, puzzle: {keys: 2}",
    "message": "difficulty: easy, puzzle: {message: I LOIL}, style: {paths: roads}",
    "quiz": "difficulty: easy, puzzle: {quiz: addition}",
    "floors": "difficulty: medium, puzzle: {floors: 2}, style: {corners: sharp}",
    "scene": "difficulty: easy, puzzle: {collect: 3}, scene: sea",
    "one-way": "difficulty: medium, puzzle: one-way",
}
NUMBERS = {name: number for number, name in enumerate(CHAPTERS, 1)}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    chapters = [f"count: 1, {chapter}" for chapter in CHAPTERS.values()]
    settings = "theme=playful", "trim=6x9", "front=[]", "back=[]"
    return built(tmp_path_factory.mktemp("tokens"), chapters, *settings, "answers.per_page=1")


def center(printed, cell):
    return complex(*printed.puzzle.mesh.centers[cell])


def blanked(book, printed):
    """Paints out every token, and nothing else."""
    tokens, content = book.plan.entries[printed.number - 1].diagram.tokens, ""
    for spot in tokens.spots:
        p = complex(*spot.center)
        line = stroke(printed.at, [p, p + 1], 1.72 * spot.room, WHITE)
        content += line.replace("0 J", "2 J" if tokens.is_square else "1 J")
    return content


def count(found, rule):
    [finding] = [finding for finding in found if finding.rule == rule]
    return int(str(finding).split(" has ")[1].split()[0])


def test_a_book_of_them_passes(book):
    assert_good(book)


@pytest.mark.parametrize("name", list(CHAPTERS)[:-1])
def test_every_token_that_is_painted_out_is_missed(book, name):
    printed = book.puzzle(NUMBERS[name])
    assert count(book.spoiled(printed, blanked(book, printed)), "token-missing") == len(printed.puzzle.tokens)


def test_a_wall_does_not_pass_for_a_token(book):
    printed = book.puzzle(NUMBERS["keys"])
    hubs = [center(printed, token.cell) for token in printed.puzzle.tokens]
    walls = "".join(stroke(printed.at, [p - 500, p + 500], 90, BLACK) for p in hubs)
    assert count(book.spoiled(printed, blanked(book, printed) + walls), "token-missing") == len(hubs)


@pytest.mark.parametrize("name", ["message", "quiz"])
def test_an_answers_line_does_not_pass_for_a_token(book, name):
    printed = book.answer(NUMBERS[name])
    line = stroke(printed.at, [center(printed, cell) for cell in solution(printed.puzzle)], 120, BLACK)
    assert count(book.spoiled(printed, blanked(book, printed) + line), "token-missing") == len(printed.puzzle.tokens)


@pytest.mark.parametrize("is_answer", [False, True])
@pytest.mark.parametrize(("fault", "rule"), [("gone", "token-missing"), ("turned", "arrow-turned")])
def test_an_arrow_that_is_gone_or_turned_round_is_found(book, is_answer, fault, rule):
    printed = (book.answer if is_answer else book.puzzle)(NUMBERS["one-way"])
    steps, content = set(pairwise(solution(printed.puzzle))), ""
    for arrow in printed.puzzle.arrows:
        tail, head = (center(printed, cell) for cell in arrow)
        door, run, is_on_line = (tail + head) / 2, 0.34 * (head - tail), is_answer and arrow in steps
        ink = LIGHT if is_answer and not is_on_line else BLACK
        content += stroke(printed.at, [door - 1.05 * run, door + 1.05 * run], 600, WHITE)
        if fault == "turned":
            content += stroke(printed.at, [door + run, door], 160, ink)
            content += stroke(printed.at, [door, door - run / 2], 500, ink)
        elif is_on_line:
            content += stroke(printed.at, [door - 1.1 * run, door + 1.1 * run], 160, ink)
    assert count(book.spoiled(printed, content), rule) == len(printed.puzzle.arrows)


def test_an_arrow_does_not_hide_a_wall_across_its_door(book):
    printed = book.puzzle(NUMBERS["one-way"])
    side = printed.puzzle.mesh.sides[printed.puzzle.mesh.side_between[printed.puzzle.arrows[0]]]
    wall = stroke(printed.at, [complex(*side.a), complex(*side.b)], 100, BLACK)
    assert "passage-blocked" in rules(book.spoiled(printed, wall))
