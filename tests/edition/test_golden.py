"""A seed gives the same mazes until the version changes.

If a row fails, raise the version in bookbuilder/version.py unless it is unreleased. Then write golden.json afresh:

    REFRESH_GOLDEN=1 pytest -n0 tests/edition/test_golden.py

Its diff names the rows that changed. Those with fitted cells also hang on shapely's version.
"""

import json
import os
from hashlib import sha256
from pathlib import Path

import pypdf
import pytest
import yaml
from making import EDITIONS, made

from bookbuilder.carve.algorithms import ALGORITHMS
from bookbuilder.edition.records import puzzle_of
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.puzzles.ends import ENDS
from bookbuilder.puzzles.kinds import KINDS
from bookbuilder.puzzles.recipe import MAZE_KEYS, ROAD_STROKES

GOLDEN = Path(__file__).with_name("golden.json")
OWN = ", ".join(f"{{question: Q{n}, right: {n}, wrong: [A, B]}}" for n in range(5))

# A row is a chapter's keys. Those of a quick sort are made from several seeds.
QUICK = [
    *(f"difficulty: {level}" for level in range(1, 6)),
    *(f"algorithm: {name}, difficulty: 2.5" for name in ALGORITHMS),
    *(f"ends: {name}, difficulty: 2.5" for name in ENDS),
    *(f"per_page: {count}, difficulty: 2" for count in (2, 6)),
    "size: 9x6",
    "size: 12x12, difficulty: 2.5",
    "algorithm: growing-tree, newest: 0.8, difficulty: 2",
    "weave: true, difficulty: 3",
    "reroll: [1], difficulty: 2",
    *(f"puzzle: {kind}, difficulty: {level}" for kind in ("avoid", "{collect: 4}") for level in (2, 3, 4)),
    *(f"puzzle: {kind}, difficulty: {level}" for kind in ("{keys: 3}", "one-way") for level in (3, 4)),
    *(f"puzzle: {{floors: {floors}}}, difficulty: {level}" for floors, level in ((2, 3), (4, 4))),
    *(f"puzzle: {{message: THIS IS A GREAT START}}, difficulty: {level}" for level in (2.2, 3, 4)),
    *(f"difficulty: 2, puzzle: {{follow: {target}}}" for target in ("b", "the", "triangle")),
    *(f"puzzle: {kind}, difficulty: 3" for kind in ("match", "{match: 2}")),
    "difficulty: 3, puzzle: {spelling: [because, friend, little]}",
    *(f"puzzle: {{trail: {trail}}}" for trail in ("1 to 20", "3 to 36, step: 3", "A to Z", "א to ת", "Liam")),
    "puzzle: {quiz: [addition, subtraction], up_to: 10}, difficulty: 2",
    "puzzle: {quiz: [multiplication, division]}, difficulty: 3",
    f"puzzle: {{quiz: [{OWN}]}}, difficulty: 2",
]
SLOW = [
    *(f"grid: {name}, difficulty: 2.5" for name in GRIDS),
    *(f"scene: farm, difficulty: {level}" for level in (1, 2, 3, 4)),
    *(f"scene: farm, difficulty: 2.5, {key}" for key in ("weave: true", "loops: 0.3", "ends: center", "per_page: 2")),
    *(f"scene: farm, difficulty: 2, puzzle: {kind}" for kind in ("avoid", "collect", "quiz", "{message: HELLO}")),
    "scene: farm, difficulty: 3, puzzle: {keys: 2}",
    *(f"shape: {shape}, difficulty: 2.5" for shape in ("heart", "cat", "B", "{text: Zoë}")),
    *(f"shape: star, grid: {grid}, difficulty: 3" for grid in ("hexagon", "contour")),
    f"shape: {{image: {json.dumps(str(EDITIONS / 'format-2' / 'cat.png'))}}}, difficulty: 2",
    "shape: {text: Alexandra}, difficulty: 1",
    "hidden: heart, difficulty: 2",
    "hidden: cat",
    "view: roads, difficulty: 2",
    *(
        f"view: {view}, difficulty: {level}"
        for view in ("walled", "network", "cutaway", "terraces")
        for level in (2, 4)
    ),
    "view: walled, grid: circle, ends: center, difficulty: 3",
    "view: network, puzzle: one-way, difficulty: 3",
    "scene: sea, shape: whale, difficulty: 2",
    *(f"road: {{width: 9mm, stroke: {stroke}}}" for stroke in ROAD_STROKES),
    "difficulty: 6",
    "loops: 0.3, difficulty: 3",
    *(f"puzzle: {kind}, difficulty: 5" for kind in ("{keys: 5}", "one-way", "{floors: 3}")),
    "puzzle: {quiz: multiplication, up_to: 12}, difficulty: 4",
]
ROWS = dict.fromkeys(QUICK, 3) | dict.fromkeys(SLOW, 1)


def keys_of(row):
    return yaml.safe_load(f"{{{row}}}")


def name_of(row):
    return row.replace(json.dumps(str(EDITIONS / "format-2" / "cat.png")), "cat.png")


def all_of(puzzle):
    """Not its record, which is packed by zlib, whose builds differ."""
    mesh = puzzle.mesh
    walls = [mesh.centers, puzzle.passages, puzzle.ends, mesh.land]
    return [*walls, puzzle.tokens, puzzle.arrows, puzzle.rule, puzzle.rating]


def check(name, value):
    golden, digest = json.loads(GOLDEN.read_bytes()), sha256(json.dumps(value).encode()).hexdigest()[:16]
    if os.environ.get("REFRESH_GOLDEN"):
        assert "PYTEST_XDIST_WORKER" not in os.environ, "add -n0, or the workers overwrite each other"
        golden = {key: digest if key == name else golden.get(key) for key in [*map(name_of, ROWS), "books", "pages"]}
        GOLDEN.write_text(json.dumps(golden, indent=0, ensure_ascii=False) + "\n", encoding="utf-8")
    assert digest == golden.get(name), __doc__


@pytest.mark.parametrize("row", ROWS, ids=name_of)
def test_mazes(row):
    check(name_of(row), [all_of(made(seed, **keys_of(row))) for seed in range(ROWS[row])])


def test_every_kind_and_every_key_that_decides_a_maze_has_a_row():
    rows = list(map(keys_of, ROWS))
    keys, puzzles = {key for row in rows for key in row}, [row.get("puzzle", "plain") for row in rows]
    assert set(KINDS) <= keys | {kind if isinstance(kind, str) else next(iter(kind)) for kind in puzzles}
    assert {"difficulty" if key == "target" else key for key in MAZE_KEYS} <= keys


def test_books(exported):
    """What only a whole book decides: its own seed, climbs, lists in turn, repeats, shares of pages and pupils."""
    books = [
        "chapters: [{count: 9, difficulty: first}, {count: 3, difficulty: 0.2 to 0.8}]",
        "trim: 8x8\npages: 16\nchapters: [{difficulty: 1 to 2, grid: [square, hexagon]}, {count: 2, seed: own}]",
        "pupils: [Ava, {name: Bo, level: 2}]\nchapters: [{count: 2, difficulty: 1}]",
        "chapters: [{count: 2, size: 3x3}, {count: 2, size: 3x3}]",
    ]
    found = []
    for book in books:
        exported(f"title: T\n{book}")
        found += [all_of(puzzle_of(maze)) for maze in json.loads(Path("book.edition.json").read_bytes())["mazes"]]
        Path("book.edition.json").unlink()
    check("books", found)


def test_pages(make):
    """Changes whenever the design does. Streams are unpacked, since zlib builds differ."""
    make(
        "title: Seeds\nseed: 123\nchapters: [{count: 3, difficulty: easy}, {count: 2, algorithm: wilson, grid: circle}]"
    )
    check("pages", [page["/Contents"].get_data().decode() for page in pypdf.PdfReader("output/book.pdf").pages])
