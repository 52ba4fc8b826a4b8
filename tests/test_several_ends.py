"""A puzzle with several starts and finishes, from its record to the proof of its finished pages."""

import json
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path

import pypdfium2
import pytest
from inking import assert_good, built, rules
from making import made
from spoiling import BLACK, WHITE, paint, stroke

from bookbuilder.base.geometry import Box, Transform, distance
from bookbuilder.carve.maze import Forest, Maze, Tunnel, doors_of
from bookbuilder.config.keys import maze as maze_keys
from bookbuilder.edition.records import is_sound, puzzle_of, record_of, walls_and_ends
from bookbuilder.mesh.making import tiled_mesh
from bookbuilder.mesh.mesh import Patch
from bookbuilder.puzzles.kind import Kind
from bookbuilder.puzzles.kinds import KINDS, solution
from bookbuilder.puzzles.puzzle import End, Puzzle

BOOK = "title: T\nseed: 1\nchapters: [{count: 1, size: 9x8, puzzle: bands}]"


def opening(mesh, cell, outward):
    return End(cell, next(side for side in mesh.rim if mesh.sides[side].cell == cell and mesh.normal(side) == outward))


def bands(recipe, dice, _repeats):
    """Three mazes side by side in one grid. The first two start in neighbouring cells, and the last two finish so."""
    columns, rows = recipe.size
    mesh, wide, last_row = tiled_mesh("square", Patch(columns, rows)), columns // 3, columns * (rows - 1)
    offered = [(a, b) for a, b in mesh.pairs if a % columns // wide == b % columns // wide]
    maze = Maze(mesh, doors_of(mesh, Forest(len(mesh)).grow(dice.shuffled(offered)).passages), (), "kruskal")
    first, *more = (
        (opening(mesh, top, (0, 1)), opening(mesh, last_row + bottom, (0, -1)))
        for top, bottom in ((wide - 1, 0), (wide, 2 * wide - 1), (columns - 1, 2 * wide))
    )
    return Puzzle(maze, *first, 2.0, more_ends=tuple(more))


def crossed(_recipe, _dice, _repeats):
    """Two ways that swap sides at a bridge."""
    mesh = tiled_mesh("square", Patch(3, 3))
    maze = Maze(mesh, doors_of(mesh, [(0, 3), (5, 8), (2, 1), (1, 4), (4, 7), (7, 6)]), (Tunnel(3, 4, 5),), "kruskal")
    first, second = ((opening(mesh, a, (0, 1)), opening(mesh, b, (0, -1))) for a, b in ((0, 8), (2, 6)))
    return Puzzle(maze, *first, 1.0, more_ends=(second,))


@pytest.fixture(scope="module", autouse=True)
def trial_kinds():
    with pytest.MonkeyPatch.context() as patch:
        for make in (bands, crossed):
            patch.setitem(KINDS, make.__name__, Kind("Follow each way.", make))
        patch.setattr(maze_keys, "_PUZZLES", [*maze_keys._PUZZLES, "bands", "crossed"])
        yield


@pytest.fixture(scope="module", params=["walls", "roads"])
def book(request, tmp_path_factory, trial_kinds):
    """The second maze is so fine that labels of the usual size would overlap."""
    chapters = [
        f"count: 1, size: {keys}" for keys in ("9x8, puzzle: bands", "21x20, puzzle: bands", "3x3, puzzle: crossed")
    ]
    settings = f"style.paths={request.param}", "front=[]", "answers.per_page=1", "theme=playful", "cover=false"
    return built(tmp_path_factory.mktemp("ends"), chapters, *settings)


def test_the_finished_pages_pass_the_proof(book):
    assert_good(book)


def labels_by_ends(book, printed):
    """For each end, the character of the PDF's own text that is nearest to its opening, and that character's box."""
    with pypdfium2.PdfDocument(book.path.read_bytes()) as pdf:
        text = pdf[printed.page - 1].get_textpage()
        letters = [(text.get_text_range(n, 1), Box(*text.get_charbox(n))) for n in range(text.count_chars())]
    doors = [printed.at.point(printed.puzzle.mesh.middle(end.side)) for end in printed.puzzle.ends]
    return [min((one for one in letters if one[0].strip()), key=lambda one: distance(one[1].center, p)) for p in doors]


@pytest.mark.parametrize(("number", "labels"), [(1, "1A2B3C"), (2, "1A2B3C"), (3, "1B2A")])
def test_each_end_has_its_label_clear_of_the_others_and_none_gives_the_answer_away(book, number, labels):
    for printed in (book.puzzle(number), book.answer(number)):
        letters, boxes = zip(*labels_by_ends(book, printed))
        assert "".join(letters) == labels
        assert all(one.gap_to(other) > one.height for one, other in combinations(boxes, 2))


def middle_step(printed, pair):
    """The centers of two cells halfway along one route."""
    route = solution(printed.puzzle.by_pair[pair])
    return [complex(*printed.puzzle.mesh.centers[cell]) for cell in route[len(route) // 2 :][:2]]


@pytest.mark.parametrize("pair", range(3))
def test_the_proof_follows_every_route(book, pair):
    answer, puzzle = book.answer(1), book.puzzle(1)
    a, b = middle_step(answer, pair)
    assert rules(book.spoiled(answer, stroke(answer.at, [a, b], 380, WHITE))) == {"route-missing"}
    wall = [(a + b) / 2 + (b - a) * aside for aside in (0.3j, -0.3j)]
    assert rules(book.spoiled(puzzle, stroke(puzzle.at, wall, 40, BLACK))) == {"passage-blocked", "no-way-through"}


@pytest.mark.parametrize("number", range(6))
def test_the_proof_sees_every_opening_arrow_and_label(book, number):
    printed = book.puzzle(1)
    side, post = printed.puzzle.mesh.sides[printed.puzzle.ends[number].side], printed.signposts[number]
    lid = stroke(printed.at, [complex(*side.a), complex(*side.b)], 20, BLACK)
    assert rules(book.spoiled(printed, lid)) == {"opening-blocked", "no-way-through"}
    shaft = stroke(Transform(), [complex(*point) for point in post.shaft], post.head / 2, WHITE)
    assert rules(book.spoiled(printed, shaft)) == {"marker-missing"}
    left, bottom, _, _ = label = post.word.inset(-1)
    assert rules(book.spoiled(printed, f"1 g {left} {bottom} {label.width} {label.height} re f")) == {"word-astray"}


def test_the_export_has_every_way_and_check_catches_a_spoiled_second_one(make, run, exported):
    make(BOOK)
    assert "Kept 1 maze" in make(BOOK).out
    assert run("check", "book.yaml", "--jobs", "1").status == 0
    [maze] = exported()
    ways, passages = maze["ways"], set(map(frozenset, maze["passages"]))
    assert [(way[0], way[-1]) for way in ways] == [(2, 63), (3, 68), (8, 69)]
    assert (maze["start"], maze["finish"], maze["solution"]) == (2, 63, ways[0])
    assert all(frozenset(step) in passages for way in ways for step in pairwise(way))
    assert json.loads(Path("book.edition.json").read_bytes())["mazes"][0]["more_ends"][0][0][0] == 3
    x, y = maze["answer_cells"][ways[1][3]]
    paint("output/book.pdf", maze["answer_page"], f"1 g {x - 9} {y - 9} 18 18 re f")
    result = run("check", "book.yaml", "--jobs", "1")
    assert result.status == 1 and "[route-missing]" in result.out + result.err


def test_a_maze_with_one_pair_has_one_way_and_no_new_field_in_its_record(make, exported):
    make("title: T\nchapters: [{count: 1, size: 5x6}]")
    [maze] = exported()
    assert maze["ways"] == [maze["solution"]]
    assert "more_ends" not in Path("book.edition.json").read_text()


def test_a_record_keeps_every_pair_and_each_must_have_its_route():
    puzzle = made(1, size="9x8", puzzle="bands")
    record = record_of("seed=1", 0, puzzle)
    assert json.loads(json.dumps(record)) == record and puzzle_of(record) == puzzle and is_sound(puzzle)
    (second, _), (_, last) = puzzle.more_ends
    astray = replace(puzzle, more_ends=((second, last),))
    assert not is_sound(astray)
    assert walls_and_ends(record_of("seed=1", 0, astray)) != walls_and_ends(record)
