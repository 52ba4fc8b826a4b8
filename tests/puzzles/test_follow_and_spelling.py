"""`follow` and `spelling`, against solvers that read only the JSON export and try every way."""

import json
import re
from itertools import cycle, permutations, product
from math import dist, log
from pathlib import Path

import pytest
from making import made, plan_for

from bookbuilder import BadInput, load_config
from bookbuilder.catalog.tables import LANGUAGES
from bookbuilder.config.editing import set_value, value_at
from bookbuilder.plan.placing.word_lists import bank_order
from bookbuilder.puzzles.kinds import KINDS, solution
from bookbuilder.puzzles.labels.alphabets import alphabets, letters_of
from bookbuilder.puzzles.labels.look_alikes import like_text
from bookbuilder.puzzles.labels.misspellings import misspellings
from bookbuilder.puzzles.labels.rude import rude_in_line
from bookbuilder.puzzles.roles import LABEL

TEN = ["because", "friend", "people", "school", "through", "another", "believe", "special", "minute", "thought"]
LISTS = [["don't", "Monday", "café", "well-known"], ["there", "their", "they're"], ["שלום", "ילדה", "מטבח"]]
TARGETS = ["b", "B", "7", "the", "triangle", "ש", "12"]


def exported(run, chapters):
    book = {"title": "T", "seed": 1, "layout": "worksheets", "answers": "none", "chapters": chapters}
    Path("book.yaml").write_text(json.dumps(book))
    assert run("export", "book.yaml", "--format", "json", "--jobs", "1").status == 0
    [path] = Path("output").rglob("*.mazes.json")
    return json.loads(path.read_text(encoding="utf-8"))["mazes"]


def labels_of(maze):
    labels = {token["cell"]: token["text"] for token in maze["tokens"] if token["role"] == "label"}
    assert len(labels) == len(maze["cells"])
    return labels


def walks(pairs, start, may_enter):
    """Every walk from the start that enters no cell twice. `may_enter` takes a cell and how many came before."""
    beside = {}
    for a, b in pairs:
        beside.setdefault(a, []).append(b)
        beside.setdefault(b, []).append(a)
    found = [[start]] * may_enter(start, 0)
    for walk in found:
        found += ([*walk, cell] for cell in beside[walk[-1]] if cell not in walk and may_enter(cell, len(walk)))
    return found


def test_one_way_keeps_to_the_target_and_false_starts_run_on(run):
    cases = list(zip(TARGETS, cycle((1, 2, 1.4, 1, 3)), cycle(("square", "square", "hexagon"))))
    chapters = [{"count": 2, "difficulty": level, "grid": grid, "puzzle": {"follow": it}} for it, level, grid in cases]
    for maze, (target, level, grid) in zip(exported(run, chapters), (one for one in cases for _ in "12"), strict=True):
        labels, route = labels_of(maze), maze["solution"]
        tried = walks(maze["passages"], maze["start"], lambda cell, _, its=labels, it=target: its[cell] == it)
        assert [walk for walk in tried if walk[-1] == maze["finish"]] == [route]
        assert max(len(set(walk) - set(route)) for walk in tried) >= 2
        assert (
            maze["rating"] == pytest.approx(1 + log(len(tried) / 12, 2.5), abs=0.001) == pytest.approx(level, abs=0.1)
        )
        assert len(set(labels.values())) >= 4
        if grid == "square" and len(target) == 1:  # two that touch at a corner are joined by a third
            step = dist(*(maze["cells"][cell] for cell in route[:2]))
            near = {
                w[-1]: {v[-1] for v in tried if dist(*(maze["cells"][u[-1]] for u in (v, w))) < 1.1 * step}
                for w in tried
            }
            assert all(
                near[a] & near[b]
                for a, b in product(near, near)
                if dist(maze["cells"][a], maze["cells"][b]) < 1.5 * step
            )


def test_one_way_spells_the_words_and_forks_misspell_them(run):
    cases = [(TEN, 2), (TEN, 3), (TEN[:4], 4), *product(LISTS, (2, 2.5, 3))]
    chapters = [{"count": 1, "difficulty": level, "puzzle": {"spelling": words}} for words, level in cases]
    for maze, (words, level) in zip(exported(run, chapters), cases, strict=True):
        labels, route, text = labels_of(maze), maze["solution"], re.sub(r"\W", "", "".join(words))
        tried = walks(maze["passages"], maze["start"], lambda cell, n, its=labels, it=text: its[cell] == it[n : n + 1])
        assert [walk for walk in tried if len(walk) == len(text)] == [route] and route[-1] == maze["finish"]
        assert len(maze["passages"]) >= len(labels), "the walls alone would give the way"
        assert maze["rating"] == pytest.approx(level, abs=0.15)
        assert len(tried) == len(route) if level == 2 else level < 3 or len(tried) > len(route)
        doors, first, offered = [*maze["passages"], *(pair[::-1] for pair in maze["passages"])], 0, 0
        for word in words:
            slips = {(route[first + at - 1], rest[0]) for at, rest in misspellings(word) if first + at}
            offered += any((a, labels[b]) in slips for a, b in doors if b not in route)
            first += len(letters_of(word))
        assert offered == len(words)


@pytest.mark.parametrize(
    ("word", "wrong"),
    [
        ("because", "becos"),
        ("receive", "recieve"),
        ("rabbit", "rabit"),
        ("école", "ecole"),
        ("PHONE", "FONE"),
        ("שלום", "שלומ"),
    ],
)
def test_the_likeliest_misspelling(word, wrong):
    at, rest = misspellings(word)[0]
    assert word[:at] + "".join(rest) == wrong


@pytest.mark.parametrize(
    ("text", "language", "some"),
    [
        ("b", "en", "d p q"),
        ("6", "en", "9"),
        ("12", "en", "21"),
        ("The", "en", "Then They"),
        ("was", "en", "saw"),
        ("den", "de", "dem der"),
    ],
)
def test_look_alikes(text, language, some):
    assert set(some.split()) <= set(like_text(text, language))


def test_every_letter_has_look_alikes_and_no_word_a_rude_one():
    for letter in "".join(alphabets()):
        assert len(set(like_text(letter)) - {letter}) >= 3, letter
    for word, rude in (("shot", "shlt shit"), ("Fick", "Fuck"), ("tif", "tit"), ("asz", "ass")):
        assert all(set(rude.split()).isdisjoint(like_text(word, language)) for language in LANGUAGES)
    assert all("".join(("s", "h", "i", "t")[:at] + rest) != "shit" for at, rest in misspellings("shet"))


def test_no_rude_word_stands_among_the_look_alikes():
    for seed, letter in enumerate("XKo"):
        puzzle = made(seed, difficulty=2, puzzle={"follow": letter})
        assert not rude_in_line(puzzle, solution(puzzle), "en")


@pytest.mark.parametrize(
    ("typed", "is_picture"),
    [
        ({"follow": "star"}, True),
        ({"follow": "cat", "as": "word"}, False),
        ({"follow": "fly"}, False),
        ({"follow": "fly", "as": "picture"}, True),
        ({"follow": "x"}, False),
    ],
)
def test_a_name_is_a_picture_unless_it_is_a_common_word(typed, is_picture):
    assert KINDS["follow"].options(typed).is_picture == is_picture


def test_a_plural_or_a_phrase_means_the_thing_itself():
    def target(text, shown="auto"):
        return KINDS["follow"].options({"follow": text, "as": shown})

    pictures = {"Triangles": "triangle", "crosses": "cross", "butterflies": "butterfly", "mice": "mouse"}
    texts = {"letter B": "B", "Bs": "B", "a’s": "a", "7s": "7", "the number 12": "12", "the word cats": "cats"}
    texts |= {word: word for word in ("is", "As", "ss", "was", "things", "letter")}
    assert {typed: target(typed) for typed in pictures} == {typed: (one, True) for typed, one in pictures.items()}
    assert {typed: target(typed) for typed in texts} == {typed: (one, False) for typed, one in texts.items()}
    assert [target(typed, "word") for typed in ("stars", "Ms")] == [("stars", False), ("Ms", False)]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"puzzle": "follow"}, "nothing to follow"),
        ({"puzzle": {"follow": "hippopotamuses", "as": "word"}}, "Use a shorter word"),
        ({"puzzle": {"follow": "b, d"}}, "one thing to follow"),
        ({"puzzle": {"follow": "?"}}, "nothing is known that looks like"),
        ({"puzzle": {"follow": "tringle", "as": "picture"}}, "triangle"),
        ({"puzzle": {"follow": "b"}, "size": "3x3"}, "cannot have this size"),
        ({"puzzle": {"follow": "b"}, "grid": "triangle"}, "too cramped"),
        ({"puzzle": {"spelling": "cat"}}, "Add a word"),
        ({"puzzle": {"spelling": ["because", "?"]}}, "has no letters"),
        ({"puzzle": {"spelling": [f"word{n}" for n in range(21)]}}, "two mazes"),
        ({"puzzle": {"spelling": TEN}, "size": "8x8"}, "does not suit"),
    ],
)
def test_what_cannot_be_is_refused(keys, said):
    with pytest.raises(BadInput, match=said):
        made(1, **keys)


def test_words_may_be_typed_with_commas_between_braces(tmp_path):
    text = "title: T\nchapters: [{count: 1, puzzle: {spelling: because, ice cream, bank: no}}]"
    (path := tmp_path / "book.yaml").write_text(text)
    assert load_config(path).printings[0].book.chapters[0].puzzle[0].options == (("because", "ice cream"), False)
    key = ("chapters", 0, "puzzle", "spelling")
    assert value_at(set_value(text, key, "said, friend"), key) == "said, friend"


@pytest.mark.parametrize(
    ("old", "new", "reads"),
    [
        ("spelling: [because, freind]", "spelling: [because, friend]", "becausefriend"),
        ("spelling: [because, friend]", "spelling: [because, friend], bank: false", "becausefriend"),
        ("follow: teh", "follow: the", "the"),
    ],
)
def test_a_typo_is_mended_in_the_same_walls(make, old, new, reads):
    def built(puzzle):
        make(f"title: T\nseed: 1\nlayout: worksheets\nchapters: [{{count: 1, difficulty: 2, puzzle: {{{puzzle}}}}}]")
        return plan_for(Path("book.yaml")).entries[0].puzzle

    before, after = built(old), built(new)
    assert (after.maze, solution(after)) == (before.maze, solution(before))
    assert "".join(LABEL.texts_in(after)[cell] for cell in solution(after)).startswith(reads)


def test_a_pupils_name_is_a_word_and_a_scene_takes_the_grid(make):
    puzzles = "[{follow: '{name}'}, {spelling: '{name}, because'}]"
    chapter = f"{{count: 2, difficulty: 1, puzzle: {puzzles}, scene: [none, farm]}}"
    make(f"title: T\nseed: 1\ntheme: playful\nlayout: worksheets\npupils: [Rose, Mary-Jane]\nchapters: [{chapter}]")
    follow, spelling, *_ = plan_for(Path("book.yaml")).entries
    assert follow.task == "Step only on the word “Rose”."
    assert spelling.puzzle.view == "shaped"
    assert KINDS["spelling"].word_list(spelling.puzzle).words == ("Rose", "because")


def test_the_bank_does_not_tell_the_order_of_the_answers():
    for words in (*permutations(TEN[:3]), *permutations(TEN[:4]), sorted(TEN), sorted(TEN)[::-1]):
        bank = bank_order(words)
        assert sorted(bank) == sorted(words)
        assert len(words) == 3 or all(one != other for one, other in zip(bank, words))
        read = " ".join(bank * (2 if len(words) > 3 else 1))
        assert " ".join(words) not in read and " ".join(words[::-1]) not in read
    assert bank_order(TEN[:1]) == TEN[:1] and sorted(bank_order(TEN[:2])) == TEN[:2]


def test_the_example_of_spelling_is_large_enough_for_a_child(make):
    chapter = f"{{count: 1, difficulty: 2, puzzle: {{spelling: [{', '.join(TEN)}]}}}}"
    make(f"title: T\nseed: 1\ntheme: playful\nlayout: worksheets\nchapters: [{chapter}]")
    example = plan_for(Path("book.yaml")).pages[0].slots[0].example
    assert example.entry.diagram.opening * example.fitted.at.scale > 24
