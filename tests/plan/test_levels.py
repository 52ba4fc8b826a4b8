"""The level that is printed: beside a maze, in its meter, on an opener, in a key and in an export."""

import json
import re
from pathlib import Path

import pypdfium2
import pytest

NAMES = "First Steps|Beginner|Easy|Medium|Hard"


def named(pages):
    return re.findall(NAMES, " ".join(pages))


@pytest.mark.parametrize(("level", "name"), [(1.47, "Beginner"), (2.5, "Medium"), (3.49, "Medium")])
def test_a_chapter_at_one_level_prints_one_name_though_its_ratings_straddle_a_boundary(make, texts, level, name):
    make(f"title: T\nseed: 1\nprinter: kdp\nchapters: [{{count: 18, algorithm: prim, difficulty: {level}}}]")
    ratings = [maze["rating"] for maze in json.loads(Path("book.edition.json").read_bytes())["mazes"]]
    assert len({int(rating + 0.5) for rating in ratings}) == 2
    assert set(named(texts() + texts("output/book-cover.pdf"))) == {name} and len(named(texts())) >= 18


def test_its_meters_are_alike_too(make, exported):
    mazes = exported(
        "title: T\nseed: 1\nfront: []\nanswers: none\nchapters: [{count: 12, algorithm: prim, difficulty: 2.5}]"
    )
    make(Path("book.yaml").read_text())
    meters, same_side = set(), [maze for maze in mazes if maze["page"] % 2]
    with pypdfium2.PdfDocument(Path("output/book.pdf").read_bytes()) as document:
        for maze in same_side:
            page = document[maze["page"] - 1]
            _, bottom, right, top = page.get_textpage().get_charbox(page.get_textpage().search("Medium").get_next()[0])
            meters.add(page.render(crop=(right, bottom - 3, 0, page.get_height() - top - 3)).to_pil().tobytes())
    assert len(meters) == 1 and len({round(maze["rating"]) for maze in same_side}) == 2


def test_a_climb_never_steps_back(exported):
    levels = [
        maze["level"]
        for maze in exported("title: T\nseed: 1\nchapters: [{count: 20, algorithm: prim, difficulty: 2.4 to 2.6}]")
    ]
    assert levels == 10 * ["easy"] + 10 * ["medium"]


def test_a_pupils_key_has_their_one_level(make, texts):
    make("title: T\nseed: 1\npupils: [{name: Ava, level: 2.5}]\nchapters: [{count: 10, algorithm: prim}]")
    assert named(texts("output/book-answers.pdf")) == 10 * ["Medium"]


def test_trails_of_one_length_have_one_level_and_a_size_alone_keeps_its_measure(exported):
    chapters = "[{count: 12, puzzle: {trail: 1 to 29}}, {count: 12, size: 11x11}]"
    mazes = exported(f"title: T\nseed: 1\nchapters: {chapters}")
    assert len({round(maze["rating"]) for maze in mazes[:12]}) == 2 and len({m["level"] for m in mazes[:12]}) == 1
    names = {1: "beginner", 2: "easy", 3: "medium", 4: "hard"}
    assert all(maze["level"] == names[round(maze["rating"])] for maze in mazes[12:])
