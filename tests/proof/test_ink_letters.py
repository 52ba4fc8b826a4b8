"""The pages of `follow` and `spelling`: what stands on them, and their proof in ink."""

import pytest
from inking import assert_good, built, rules
from spoiling import BLACK, WHITE, stroke

from bookbuilder.plan.placing.legibility import token_sizes
from bookbuilder.puzzles.kinds import solution

TEN = "because, friend, people, school, through, another, believe, special, minute, thought"
PUZZLES = [f"spelling: [{TEN}]", "follow: because", "follow: circle"]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    chapters = [f"count: 1, difficulty: {1 + (not n)}, puzzle: {{{puzzle}}}" for n, puzzle in enumerate(PUZZLES)]
    return built(tmp_path_factory.mktemp("letters"), chapters, "theme=playful", "trim=letter", "front=[]", "back=[]")


def test_they_pass(book):
    assert_good(book)


def test_ten_words_fit_a_sheet_in_large_letters_with_blanks_and_an_example(book):
    slot = next(slot for page in book.plan.pages for slot in page.slots)
    assert token_sizes(book.plan.design, slot.entry, slot.fitted.at.scale, answer=False).type["label"] >= 18
    assert len(slot.legend.blanks) == len(TEN.replace(", ", "")) and slot.example
    texts = [text.text for text in slot.legend.texts]
    assert (sorted(texts[:10]), texts[10:]) == (sorted(TEN.split(", ")), [*map(str, range(1, 11))])


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_lost_label_and_a_wall_across_the_way_are_found(book, number):
    printed = book.puzzle(number)
    mesh, route = printed.puzzle.mesh, solution(printed.puzzle)
    hub, reach = complex(*mesh.centers[route[2]]), 440 * mesh.stretch
    side = mesh.sides[mesh.side_between[route[4], route[5]]]
    spoiling = stroke(printed.at, [hub - reach, hub + reach], 880, WHITE)
    spoiling += stroke(printed.at, [complex(*side.a), complex(*side.b)], 60, BLACK)
    assert {"token-missing", "passage-blocked"} <= set(rules(book.spoiled(printed, spoiling)))
