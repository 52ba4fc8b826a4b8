"""Trails, messages and quizzes, against solvers that try every way and share no code with ours."""

import json
import operator
import unicodedata
from functools import cache
from itertools import cycle, islice, pairwise, product

import pytest
from graphs import links, steps_from
from making import made

from bookbuilder import BadInput
from bookbuilder.edition.records import puzzle_of, record_of
from bookbuilder.puzzles.kinds import KINDS, solution
from bookbuilder.puzzles.labels.forks import rerouted

GRIDS = ("square", "hexagon")
LEVELS = (2, 2.1, 2.4, 3, 2, 2.2, 2, 2.1, 2, 2.3, 2, 2.2, 4)  # mostly small, for speed
SIGNS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "÷": operator.truediv}
TRAILS = [
    ({"trail": "1 to 20"}, range(1, 21)),
    ({"trail": "3 to 36", "step": 3}, range(3, 37, 3)),
    ({"trail": "12-1"}, range(12, 0, -1)),
    ({"trail": "A to Z"}, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    ({"trail": "ν to ω"}, "νξοπρστυφχψω"),
    ({"trail": "ט to ר"}, "טיכלמנסעפצקר"),
    ({"trail": "ELEPHANT"}, "ELEPHANT"),
    ({"trail": "ABRACADABRA"}, "ABRACADABRA"),
    ({"trail": "Miss Smith's hat"}, "MissSmithshat"),
]
MESSAGES = {"WELL DONE": "WELLDONE", "Sit up, it's a test!": "Situpitsatest", "כל הכבוד": "כלהכבוד"}
QUIZZES = [
    {"quiz": "addition", "up_to": 20},
    {"quiz": "subtraction", "up_to": 100},
    {"quiz": "multiplication", "table": 7},
    {"quiz": "division"},
    {"quiz": [{"question": f"{n} + {n}", "right": 2 * n, "wrong": [2 * n + 1, 2 * n + 2]} for n in range(1, 21)]},
]
OWN = {"question": "Red?", "right": "cherry", "wrong": "lime"}


@cache
def trails():
    cases = enumerate(islice(cycle(product(TRAILS, GRIDS)), 200))
    return [(made(n, puzzle=typed, grid=grid), list(map(str, labels))) for n, ((typed, labels), grid) in cases]


@cache
def levelled(kind):
    every = [{"message": text} for text in MESSAGES] if kind == "message" else QUIZZES
    cases = [*zip(range(200), cycle(product(every, GRIDS)), cycle(LEVELS))]
    small = [{"message": "כל הכבוד"}] if kind == "message" else QUIZZES
    cases += zip(range(199, 209), cycle(product(small, GRIDS)), cycle((1, 1.4, 1.8)))
    return [
        (made(n, puzzle=typed, grid=grid, difficulty=level, weave=n % 11 == 0), typed, level)
        for n, (typed, grid), level in cases
    ]


def texts_of(puzzle, role):
    return {token.cell: token.text for token in puzzle.tokens if token.role == role}


def every_way(joined, way, may_enter=lambda _way, _cell: True):
    """That one and all that go on from it, with no cell twice."""
    ways = [way]
    for way in ways:
        ways += [[*way, cell] for cell in joined[way[-1]] if cell not in way and may_enter(way, cell)]
    return ways


def ways_reading(puzzle, joined, sequence):
    labels = texts_of(puzzle, "label")
    return every_way(joined, [puzzle.start.cell], lambda way, cell: [labels[cell]] == sequence[len(way) :][:1])


def only_way(puzzle):
    [way] = [way for way in every_way(links(puzzle.passages), [puzzle.start.cell]) if way[-1] == puzzle.finish.cell]
    return way


def test_one_way_reads_a_trail_though_others_start_to_and_some_are_shorter():
    for puzzle, sequence in trails():
        labels, ways = texts_of(puzzle, "label"), ways_reading(puzzle, links(puzzle.passages), sequence)
        [route] = [way for way in ways if len(way) == len(sequence)]
        assert route == solution(puzzle) and route[-1] == puzzle.finish.cell
        assert [labels[cell] for cell in route] == sequence and len(labels) == len(puzzle.mesh)
        assert any(len(set(way) - set(route)) >= 2 for way in ways)
        assert steps_from(route[0], puzzle.passages)[route[-1]] < len(route) - 1
        assert len(puzzle.passages) >= 0.66 * len(puzzle.mesh.pairs)


def test_cutting_corners_gives_a_count_no_second_answer():
    for puzzle, sequence in trails():
        if sequence[0].isdigit():
            joined, corners = links(puzzle.passages), [set(cell.corners) for cell in puzzle.mesh.cells]
            loose = {
                a: {c for b in joined[a] for c in (b, *joined[b]) if corners[a] & corners[c]} for a in list(joined)
            }
            assert sum(len(way) == len(sequence) for way in ways_reading(puzzle, loose, sequence)) == 1


def test_the_one_way_spells_the_message_and_wrong_turns_look_the_same():
    for puzzle, typed, level in levelled("message"):
        labels, way, letters = texts_of(puzzle, "label"), only_way(puzzle), MESSAGES[typed["message"]]
        assert "".join(labels.get(cell, "") for cell in way) == letters
        assert KINDS["message"].blanks(puzzle) == KINDS["message"].written(puzzle, way) == typed["message"]
        assert abs(puzzle.rating - level) < 0.1
        off_route = (len(labels) - len(letters)) / (len(puzzle.mesh) - len(way))
        assert 0.55 < off_route / (len(letters) / len(way)) < 1.7
        styles = [{tuple(unicodedata.name(c).split()[:2]) for c in some} for some in (labels.values(), letters)]
        assert styles[0] == styles[1]


@pytest.mark.parametrize(("word", "level", "times"), [("Al", 2, 7), ("EMMA", 1, 2), ("Liam", 3, 5), ("BANANA", 2, 2)])
def test_a_short_word_is_spelled_over_again_and_by_no_way_of_another_length(word, level, times):
    for seed in range(5):
        puzzle = made(seed, puzzle={"trail": word}, difficulty=level)
        labels, joined, ways = texts_of(puzzle, "label"), links(puzzle.passages), [[puzzle.start.cell]]
        for way in ways:
            onward = (cell for cell in joined[way[-1]] if labels[cell] == word[len(way) % len(word)])
            ways += [[*way, cell] for cell in onward if cell not in way]
        assert [len(way) for way in ways if way[-1] == puzzle.finish.cell] == [times * len(word)]
        assert len(puzzle.mesh) >= 16


def result_of(question):
    first, sign, second = question.split()
    return SIGNS[sign](int(first), int(second))


def test_right_answers_lead_to_the_finish_and_every_deep_fork_asks():
    for puzzle, typed, level in levelled("quiz"):
        questions, answers, joined = texts_of(puzzle, "question"), texts_of(puzzle, "answer"), links(puzzle.passages)
        ways = every_way(joined, [puzzle.start.cell])
        [route] = [way for way in ways if way[-1] == puzzle.finish.cell]
        depth = dict.fromkeys(joined, 1)
        for way in ways[:0:-1]:
            depth[way[-2]] = max(depth[way[-2]], depth[way[-1]] + 1)
        for *before, fork in ways:
            onward = [cell for cell in joined[fork] if cell not in before]
            deep = [cell for cell in onward if depth[cell] > 3 or cell in route]
            if fork not in questions:
                assert len(deep) < 2
                continue
            offered, result = [int(answers[cell]) for cell in onward], result_of(questions[fork])
            assert len(set(offered)) == len(onward) > 1 and offered.count(result) == 1
            assert all(answer > 0 and abs(answer - result) <= max(12, result / 3) for answer in offered)
            if fork in route:
                assert onward[offered.index(result)] in route and deep == onward
        asked = [(questions[a], answers[b]) for a, b in pairwise(route) if a in questions]
        assert len(asked) >= 3 * level - 5 and abs(puzzle.rating - level) < 0.1
        assert len(set(questions.values())) == len(questions) and len(puzzle.mesh) < 170
        assert all(question in KINDS["quiz"].written(puzzle, route) for question, _ in asked)
        if "up_to" in typed:
            assert all(max(result_of(text), int(text.split()[0])) <= typed["up_to"] for text in questions.values())
        assert "table" not in typed or all("7" in text.split() for text in questions.values())


def unasked_ways(puzzle):
    """Each way off the route that right answers do not keep a reader out of."""
    route, joined, questions = only_way(puzzle), links(puzzle.passages), texts_of(puzzle, "question")
    forks = ([fork, cell] for fork in route if fork not in questions for cell in joined[fork] if cell not in route)
    return [way[1:] for first in forks for way in every_way(joined, first)]


def test_every_fork_on_a_quizs_route_has_a_question():
    scenes = [made(seed, puzzle="quiz", scene="farm", difficulty=3) for seed in range(4)]
    assert not any(map(unasked_ways, scenes + [puzzle for puzzle, *_ in levelled("quiz")]))


def test_a_route_takes_in_a_cell_that_it_would_shut_in_unless_a_bridge_ties_it():
    triangle = [[1, 2], [0, 2], [0, 1]]
    assert rerouted(triangle, [[], [], []], [0, 1]) == [0, 2, 1]
    assert rerouted(triangle, [[], [], [0]], [0, 1]) == [0, 1]


def test_a_nook_that_a_shape_forces_is_short_and_empty():
    puzzles = [made(seed, puzzle="quiz", shape="cat", difficulty=2) for seed in range(3)]
    nooks = [(way, {token.cell for token in puzzle.tokens}) for puzzle in puzzles for way in unasked_ways(puzzle)]
    assert nooks and all(len(way) <= 3 and written.isdisjoint(way) for way, written in nooks)


@pytest.mark.parametrize("up_to", [10, 20, 100])
def test_easy_sums_use_the_whole_range(up_to):
    largest = []
    for seed in range(6):
        puzzle = made(seed, puzzle={"quiz": "addition", "up_to": up_to}, difficulty="easy")
        questions = texts_of(puzzle, "question")
        parts = [sorted(map(int, questions[cell].split("+"))) for cell in only_way(puzzle) if cell in questions]
        largest.append(max(map(sum, parts)))
        assert max(small for small, _ in parts) > 2 and abs(puzzle.rating - 2) < 0.1
    assert min(largest) >= 0.8 * up_to and max(largest) >= 0.95 * up_to


def test_harder_sums_rate_a_maze_of_one_size_higher():
    easy, hard = (made(1, puzzle={"quiz": "multiplication", "table": table}, size="9x9") for table in (2, 8))
    assert hard.rating > easy.rating + 0.2


@pytest.mark.parametrize("where", [{"scene": "garden"}, {"shape": "heart"}])
def test_messages_and_quizzes_in_scenes_and_shapes(where):
    message, quiz = (made(1, puzzle=typed, **where) for typed in ({"message": "WELL DONE"}, "quiz"))
    assert "".join(texts_of(message, "label").get(cell, "") for cell in only_way(message)) == "WELLDONE"
    steps = [(a, b) for a, b in pairwise(only_way(quiz)) if a in texts_of(quiz, "question")]
    assert steps and all(result_of(texts_of(quiz, "question")[a]) == int(texts_of(quiz, "answer")[b]) for a, b in steps)


def test_an_edition_keeps_each_with_its_rule():
    for puzzle, *_ in trails()[:18] + levelled("message")[:6] + levelled("quiz")[:10]:
        kept = puzzle_of(json.loads(json.dumps(record_of("seed=1", 0, puzzle))))
        assert kept == puzzle and solution(kept) == solution(puzzle)


@pytest.mark.parametrize(
    ("typed", "phrase", "values"),
    [
        ("trail", "rule_trail_count", {"first": "1", "last": "20"}),
        ({"Trail": "from 50 down to 0", "step": -10}, "rule_trail_steps", {"first": "50", "last": "0", "step": "10"}),
        ({"trail": "а–ж"}, "rule_trail_alphabet", {"first": "а", "last": "ж"}),
        ({"trail": "TIME FOR BED"}, "rule_trail_word", {"word": "TIME FOR BED"}),
        ({"trail": "GO TO BED"}, "rule_trail_again", {"word": "GO TO BED"}),
        ({"trail": "Silas"}, "rule_trail_word", {"word": "Silas"}),  # twice over, it would be rude
        ({"trail": "Al Al"}, "rule_trail_again", {"word": "Al"}),
    ],
)
def test_a_trail_says_its_rule(typed, phrase, values):
    assert KINDS["trail"].says(made(1, puzzle=typed)) == (phrase, values)


@pytest.mark.parametrize(
    ("typed", "others", "words"),
    [
        ({"trail": "1 to 500"}, {}, "no more than 120 fit"),
        ({"trail": "C"}, {}, "it takes 4"),
        ({"trail": 20}, {}, "Give both ends"),
        ({"trail": "1 to 20", "step": 0}, {}, "not a whole number from 1"),
        ({"trail": "1 to 20", "step": 3}, {}, "End at 19 or 22"),
        ({"trail": "1 to 20 step 3"}, {}, "is not a count"),
        ({"trail": "-5 to 5"}, {}, "whole numbers from 0"),
        ({"trail": "A to z"}, {}, "no alphabet runs"),
        ({"trail": "A to Z", "step": 2}, {}, "only a count has a step"),
        ({"trail": "1 to 20", "stp": 2}, {}, "Did you mean step?"),
        ("trail", {"size": "4x4"}, "cannot fit this size"),
        ("trail", {"size": "30x30"}, "too short for this size"),
        ("trail", {"scene": "farm"}, "roads cannot have puzzle: trail"),
        ("trail", {"grid": "triangle"}, "square, hexagon"),
        ("message", {}, "has no letters"),
        ({"message": "?!"}, {}, "has no letters"),
        ({"message": "A" * 61}, {}, "no more than 60 fit"),
        ({"message": ["HI", "HO"]}, {}, "not a list"),
        ({"message": "HI"}, {"loops": 0.5}, "cannot have loops"),
        ({"quiz": "adition"}, {}, "Did you mean addition?"),
        ({"quiz": "addition", "table": 7}, {}, "table is for multiplication"),
        ({"quiz": [OWN]}, {}, "has 1 question"),
        ({"quiz": [OWN, OWN]}, {}, "asked twice"),
        ({"quiz": [OWN, {"question": "Green?", "right": "lime"}]}, {}, "lacks the key wrong"),
    ],
)
def test_bad_input_gets_its_cause_and_remedy(typed, others, words):
    with pytest.raises(BadInput) as refused:
        made(1, puzzle=typed, **others)
    assert words in str(refused.value)


def test_mistakes_are_reported_at_their_lines(make):
    text = """\
        title: Sums
        seed: 1
        chapters:
          - puzzle: {message: ''}
          - puzzle:
              quiz:
                - {question: 5 + 5, right: 10, wrong: 11}
                - question: 7 + 5
                  right: 12
                  wrong: [11, 12]
    """
    said = make(text, status=2).err
    assert "book.yaml:4: puzzle: this message has no letters" in said
    assert 'book.yaml:10: puzzle: "12" is both the right answer and a wrong one' in said
