"""Every kind of record is written and read back; one that is unfamiliar gets a message."""

import json
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import free_form
import pytest
from making import EDITIONS, made

from bookbuilder.base.dice import Dice
from bookbuilder.carve.algorithms import wilson
from bookbuilder.carve.maze import Maze, doors_of
from bookbuilder.edition.file import decoded, encoded
from bookbuilder.edition.history import Edition
from bookbuilder.edition.records import puzzle_of, record_of
from bookbuilder.mesh.cells import packed
from bookbuilder.mesh.making import with_room
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.puzzle import End, Panel, Puzzle, Token


def written(puzzles):
    records = tuple(record_of(f"seed={n}", 0, puzzle) for n, puzzle in enumerate(puzzles))
    return encoded(Edition(records), Path())


def free_form_puzzle(seed, size=(9, 9), change=lambda mesh: mesh):
    mesh = change(Mesh("a grid that is long gone", packed(free_form.lay(*size, Dice(seed))), 480, 500))
    start, finish = (End(mesh.sides[side].cell, side) for side in (mesh.rim[0], mesh.rim[-1]))
    return Puzzle(Maze(mesh, doors_of(mesh, wilson(mesh, Dice(seed))), (), "wilson"), start, finish, 3.0)


def with_everything():
    puzzle = made(1, size="6x6")
    return replace(
        puzzle,
        rule='1, 2, "three"',
        tokens=(Token(0, "key", "A"), Token(35, "question", "7 × 5")),
        arrows=(puzzle.passages[0], puzzle.passages[1][::-1]),
        stairs=((3, 30),),
        panels=(Panel("1", 0, 17), Panel("2", 18, 35)),
    )


@pytest.mark.parametrize(
    "make",
    [
        *(lambda grid=grid: made(1, grid=grid) for grid in ("square", "hexagon", "triangle", "circle", "octagon")),
        lambda: made(1, shape="heart", difficulty="hard"),
        lambda: made(1, shape="heart", difficulty="easy"),
        lambda: made(1, shape=EDITIONS / "format-1/cat.png", ends="center"),
        lambda: made(1, weave=True, loops=0.3),
        lambda: made(1, hidden="star"),
        lambda: replace(made(1), rating=0.0),
        lambda: free_form_puzzle(1),
        lambda: free_form_puzzle(1, change=lambda mesh: with_room(mesh)),
        lambda: made(1, shape="cat", grid="organic", ends="center", difficulty=2),
        with_everything,
    ],
)
def test_a_record_is_read_as_it_was_written(make):
    puzzle = make()
    [record] = decoded(written([puzzle]), Path()).records
    assert puzzle_of(record) == puzzle
    assert puzzle_of(record).mesh.sides == puzzle.mesh.sides


def test_a_hundred_free_form_mazes_of_medium_size_take_under_2_mb():
    """More cells than any `medium` maze has, with six sides each and every one of them curved."""
    assert len(written(free_form_puzzle(seed, (19, 21)) for seed in range(5))) * 20 < 2_000_000


def forge(change):
    """With the right checksum, as another release would have written it."""
    content = json.loads(Path("book.edition.json").read_bytes())
    change(content["mazes"][0])
    del content["checksum"]
    digest = sha256(json.dumps(content, ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode())
    Path("book.edition.json").write_text(json.dumps(content | {"checksum": digest.hexdigest()}))
    return Path("book.edition.json").read_bytes()


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"grid": "penrose"}, 'a grid "penrose"'),
        ({"kind": "teleport"}, 'a kind of puzzle "teleport"'),
        ({"portals": [[1, 2]]}, 'a field "portals"'),
        ({"size": [10**6, 10**6]}, "a size"),
        ({"start": None}, "a form"),
        ({"more_ends": [[[1, 2]]]}, "a form"),
        ({"more_ends": [[[999, 3], [0, 0]]]}, "does not fit"),
        ({"tokens": [[1]]}, "a form"),
        ({"recipe": 7}, "damaged"),
        ({"size": [4, 4]}, "does not fit"),
        ({"finish": [999, 3]}, "does not fit"),
        ({"room": [999]}, "does not fit"),
        ({"cells": "AAAA", "road": 1}, "does not fit"),
        ({"passages": "A" * 12}, "does not fit"),
    ],
)
def test_an_unfamiliar_record_gets_a_message_and_is_kept(make, fields, words):
    make(text := "title: T\nchapters: [{count: 1, size: 5x6}]")
    forged = forge(lambda record: record.update(fields))
    error = make(text, status=2).err
    assert words in error and "edition" in error
    assert Path("book.edition.json").read_bytes() == forged


def test_one_that_the_book_does_not_need_is_carried_along(make):
    make(text := "title: T\nchapters: [{count: 1, size: 5x6}]")
    make(text := text.replace("5x6", "6x6"))
    forge(lambda record: record.update(kind="teleport"))
    make(text.replace("6x6", "7x6"))
    assert json.loads(Path("book.edition.json").read_bytes())["mazes"][0]["kind"] == "teleport"
