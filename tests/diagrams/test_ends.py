"""The openings of shaped mazes, and the words that name them. The recorded mazes were made by 0.2.0."""

import shutil
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from inking import assert_good, book_of, built, findings, rules
from spoiling import BLACK, WHITE, stroke

from bookbuilder.base.geometry import Box, Transform, along, distance
from bookbuilder.diagrams.markers import arrow_at
from bookbuilder.diagrams.style import Gate
from bookbuilder.mesh.cells import UNIT

_PIXELS = 4  # to a point


def recorded(folder, name):
    shutil.copytree(Path(__file__).with_name("recorded"), folder, dirs_exist_ok=True)
    return book_of(folder / f"{name}.yaml")


@pytest.fixture(scope="module")
def cat(tmp_path_factory):
    return recorded(tmp_path_factory.mktemp("cat"), "word-by-a-paw")


def from_words_to_openings(book, number):
    """In points, by the PDF's own text."""
    printed = book.puzzle(number)
    with pypdfium2.PdfDocument(book.path.read_bytes()) as pdf:
        text = pdf[printed.page - 1].get_textpage()
        for word, end in zip(("Start", "Finish"), printed.puzzle.ends):
            first, count = text.search(word, match_case=True).get_next()
            letters = (Box(*text.get_charbox(first + n)) for n in range(count))
            opening = printed.at.point(printed.puzzle.mesh.middle(end.side))
            yield min(distance(letter.center, opening) for letter in letters)


def test_the_words_of_a_recorded_maze_stand_by_their_openings(cat):
    assert max(from_words_to_openings(cat, 1)) < 50
    assert_good(cat)


def test_the_words_stand_by_the_openings_of_any_shape(tmp_path):
    chapter = "count: 6, difficulty: 2.5, shape: [bell, bone, ambulance, christmas-tree, G, {text: Mia}]"
    book = built(tmp_path, [chapter], "theme=large-print", "trim=letter", "layout=worksheets")
    assert max(gap for number in range(1, 7) for gap in from_words_to_openings(book, number)) < 60
    assert_good(book)


def test_the_proof_sees_a_word_that_is_missing_or_far_from_its_arrow(cat):
    printed = cat.puzzle(1)
    start, finish = printed.signposts
    left, right, middle = start.word.left, start.word.right, start.word.center[1]
    rubbed_out = stroke(Transform(), [complex(left, middle), complex(right, middle)], start.word.height, WHITE)
    assert rules(cat.spoiled(printed, rubbed_out)) == {"word-astray"}
    far = start.word.moved(0, -150)
    blot = stroke(Transform(), [complex(left, middle - 150), complex(right, middle - 150)], 9, BLACK)
    astray = printed._replace(signposts=(start._replace(word=far), finish))
    assert "word-astray" in rules(cat.spoiled(astray, blot))
    swapped = printed._replace(signposts=(start._replace(word=finish.word), finish._replace(word=start.word)))
    assert rules(findings(cat.path, [swapped])) == {"word-astray"}


def printed_gaps(book, number):
    """The paper between the posts of each opening, in cells."""
    printed = book.puzzle(number)
    mesh = printed.puzzle.mesh
    with pypdfium2.PdfDocument(book.path.read_bytes()) as pdf:
        inked = np.asarray(pdf[printed.page - 1].render(scale=_PIXELS).to_pil().convert("RGB")).max(axis=2) < 90
    for _, side in printed.puzzle.ends:
        (dx, dy), middle = mesh.normal(side), mesh.middle(side)

        def is_near_ink(aside, dx=dx, dy=dy, middle=middle):
            spots = (along(along(middle, (dy, -dx), aside), (dx, dy), out) for out in range(-200, 60, 20))
            return any(inked[int(len(inked) - _PIXELS * y), int(_PIXELS * x)] for x, y in map(printed.at.point, spots))

        yield sum(next((n for n in range(0, UNIT, 10) if is_near_ink(way * n)), UNIT) for way in (1, -1)) / UNIT


def test_a_recorded_opening_that_the_outline_cut_short_is_drawn_wide(tmp_path):
    book = recorded(tmp_path, "narrow-exit")
    puzzle = book.puzzle(1).puzzle
    assert min(puzzle.mesh.sides[end.side].width for end in puzzle.ends) < 0.75 * UNIT
    assert min(printed_gaps(book, 1)) > 0.8
    assert_good(book)


@pytest.mark.parametrize("ends", ["edges", "corners", "longest"])
def test_a_new_maze_opens_where_the_outline_leaves_a_whole_side(tmp_path, ends):
    chapter = f"count: 4, difficulty: 2, shape: [tractor, car, fish, dinosaur], ends: {ends}"
    book = built(tmp_path, [chapter], "layout=worksheets", "trim=letter")
    puzzles = [book.puzzle(number).puzzle for number in range(1, 5)]
    assert min(puzzle.mesh.sides[end.side].width for puzzle in puzzles for end in puzzle.ends) > 0.9 * UNIT


def test_an_arrow_never_turns_back_over_the_wall_of_a_slanting_opening(make, run):
    chapter = "{count: 40, grid: cairo, difficulty: 2.5 to 3.5, drop: [2-25, 27-34, 36-40]}"
    make(f"title: T\ntheme: playful\nanswers: none\nlayout: worksheets\nchapters: [{chapter}]")
    assert run("check", "book.yaml", "--jobs", "1").status == 0


def test_an_arrow_touches_a_wall_that_only_its_barb_comes_near():
    def touches(wall_at):
        gate = Gate((0, 0), (0, 1))._replace(beyond=(wall_at,))
        return arrow_at(gate, (0, 30), (0, 1), head=10).touches(gate, head=10, wall=1)

    assert touches((8, 13)) and not touches((10, 13))
