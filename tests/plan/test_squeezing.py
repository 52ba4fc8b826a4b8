"""Mazes that only just fitted in 0.1.0 still print. That release wrote the edition files in `recorded/`."""

import shutil
from pathlib import Path

import pytest

RECORDED = Path(__file__).parent / "recorded"
TASK = "Help the hungry cat to find its way to the fish"
PICTURES = f"pictures: {{start: cat, finish: fish, task: {TASK}}}"
LONG_TASK = " ".join([TASK] * 3)
LARGE, SHEETS = "theme: large-print\n", "layout: worksheets\n"


def config(book, chapter):
    return f"title: T\n{book}\nchapters: [{{count: 2, {chapter}}}]"


@pytest.mark.parametrize(
    ("book", "chapter", "kept"),
    [
        (LARGE, "per_page: 4, size: 12x13", "Answer on page"),
        (LARGE + "trim: a4 landscape", "per_page: 6, size: 13x9", "Answer on page"),
        (LARGE + SHEETS + "trim: 6x9", f"per_page: 2, grid: triangle, size: 42x9, {PICTURES}", TASK),
        (LARGE + SHEETS, "per_page: 2, size: 33x13, loops: 0.2", "Can you find the shortest?"),
        ("theme: playful\ntrim: 6x9", "per_page: 6, grid: hexagon, ends: corners, size: 13x10", "Help the"),
        (SHEETS + "theme: playful\nstyle: {wall_weight: 8}", "per_page: 2, size: 25x15", "Help the"),
    ],
)
def test_markers_and_gaps_give_way_before_any_text(make, run, texts, book, chapter, kept):
    make(config(book, chapter))
    assert kept in " ".join(texts())
    assert run("check", "book.yaml", "--jobs", "1").status == 0


@pytest.mark.parametrize("name", ["slanted-ends", "outlined"])
def test_a_recorded_maze_as_wide_as_its_frame_prints(run, name):
    shutil.copytree(RECORDED, ".", dirs_exist_ok=True)
    assert run(f"{name}.yaml", "--jobs", "1").status == 0


def test_the_task_for_pictures_that_are_not_shown_gives_way_to_the_rule(make, texts):
    chapter = f"grid: circle, size: 9, show_ends: false, pictures: {{start: cat, finish: fish, task: {LONG_TASK}}}"
    make(config(LARGE + SHEETS + "trim: a5", chapter))
    assert "Pick your own start" in texts()[0] and "hungry" not in texts()[0]


def test_a_task_that_stands_alone_is_never_left_out(make):
    chapter = f"grid: circle, size: 9, show_ends: false, pictures: {{task: {LONG_TASK}}}"
    assert "leaves too little room" in make(config(LARGE + SHEETS + "trim: a5", chapter), status=2).err


@pytest.mark.parametrize("name", ["symbols-side-by-side", "pictures-side-by-side", "words-side-by-side"])
def test_the_markers_of_a_recorded_maze_that_ends_beside_its_start_keep_apart(run, name):
    shutil.copytree(RECORDED, ".", dirs_exist_ok=True)
    assert run(f"{name}.yaml", "--jobs", "1").status == 0
    assert run("check", f"{name}.yaml", "--jobs", "1").status == 0
