import json
import os
import re
import shutil
from pathlib import Path

import pytest
from graphs import walls

SERIES = """
title: Mazse, Book {volume}
published: true
trim: 6x9in
chapters:
  - {count: 4, difficulty: beginner to easy}
  - {count: 2, grid: circle, difficulty: easy}
variants:
  A4: {trim: a4}
  letter: {trim: letter landscape}
volumes:
  - isbn: 978-0-306-40615-7
  - subtitle: More
  - theme: playful
"""


def test_a_published_series_moves_gets_a_typo_fixed_and_a_bonus_and_keeps_every_maze(run, texts):
    def built(config):
        assert run(config).status == run("export", config, "--format", "json").status == 0
        return {path.name: json.loads(path.read_bytes())["mazes"] for path in Path("output").glob("*.json")}

    Path("series.yaml").write_text(SERIES.replace("published: true", ""))
    before = built("series.yaml")
    stems = [f"series-0{volume}{variant}" for volume in (1, 2, 3) for variant in ("", "-a4", "-letter")]
    assert sorted(os.listdir("output")) == sorted(stem + end for stem in stems for end in (".pdf", ".mazes.json"))
    assert (
        walls(before["series-02.mazes.json"])
        == walls(before["series-02-letter.mazes.json"])
        != walls(before["series-01.mazes.json"])
    )

    shutil.rmtree("output")
    os.mkdir("elsewhere")
    shutil.move("series.edition.json", "elsewhere")
    bonus = "subtitle: More\n    extra_chapters: [{title: Bonus, count: 10, difficulty: beginner}]"
    Path("elsewhere/series.yaml").write_text(SERIES.replace("Mazse", "Mazes").replace("subtitle: More", bonus))
    after = built("elsewhere/series.yaml")
    for name, mazes in before.items():
        assert walls(after[name][:6]) == walls(mazes)
        assert [maze["number"] for maze in after[name]] == list(range(1, 17 if "-02" in name else 7))
    assert texts("output/series-02-a4.pdf")[0] == "Mazes, Book 2 More"
    assert "40615" in texts("output/series-01.pdf")[1]
    assert "40615" not in texts("output/series-01-a4.pdf")[1]  # another trim is another product


def upright(maze, columns, rows):
    """The least of a square maze's mirror images and turns."""
    forms = []
    for flip_x, flip_y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        at = [
            (range(columns)[::flip_x][n % columns], range(rows)[::flip_y][n // columns]) for n in range(columns * rows)
        ]
        for cells in (at, [(y, x) for x, y in at]):
            forms.append(sorted(sorted((cells[a], cells[b])) for a, b in maze["passages"]))
    return str(min(forms))


def test_no_maze_occurs_twice_in_a_series_and_a_new_volume_leaves_the_others_alone(run, exported):
    text = "title: T\nvolumes: {}\nchapters: [{{size: 3x4, count: 4}}, {{size: 4x3, count: 3}}]"

    def series(volumes):
        Path("book.edition.json").unlink(missing_ok=True)
        exported(text.format(volumes), stem="book-01")
        return [
            maze
            for n in range(volumes)
            for maze in json.loads(Path(f"output/book-0{n + 1}.mazes.json").read_bytes())["mazes"]
        ]

    two, three = series(2), series(3)
    assert walls(three[:14]) == walls(two)
    assert len({upright(maze, *((3, 4) if maze["number"] < 5 else (4, 3))) for maze in three}) == 21


def test_new_mazes_repeat_none_that_are_recorded(exported):
    exported("title: T\nchapters: [{size: 3x4, count: 30}]")
    mazes = exported("title: T\nchapters: [{size: 3x4, count: 30}, {size: 3x4, count: 30, seed: 2}]")
    assert len({upright(maze, 3, 4) for maze in mazes}) == 60


def test_mazes_of_two_earlier_builds_that_are_alike_do_not_meet_in_one_book(exported):
    one, two = "{size: 3x4, count: 30}", "{size: 3x4, count: 30, seed: 2}"
    first, second = (exported(f"title: T\nchapters: [{chapter}]") for chapter in (one, two))
    assert {upright(maze, 3, 4) for maze in first} & {upright(maze, 3, 4) for maze in second}
    both = exported(f"title: T\nchapters: [{one}, {two}]")
    assert len({upright(maze, 3, 4) for maze in both}) == 60
    assert walls(both[30:]) == walls(second)
    assert walls(exported(f"title: T\nchapters: [{one}]")) == walls(first)


def test_a_published_series_keeps_its_volumes(make):
    make(text := "title: T\nvolumes: 3\nchapters: [{count: 1}]\n")
    error = make(text.replace("3", "2") + "published: true", status=2).err
    assert error.startswith("book.yaml:2: ") and "would drop volume 3" in error
    assert "volume 3 is left out" in make(text.replace("3", "2")).err


def test_a_size_with_too_few_mazes_says_so(make):
    assert (
        "book.yaml:2: there are too few different mazes"
        in make("title: T\nchapters: [{size: 3x4, count: 113}]", status=2).err
    )


@pytest.mark.parametrize("recorded", [True, False])
def test_reroll_replaces_single_mazes_and_moves_no_other(exported, recorded):
    seen = [walls(exported("title: T\nchapters: [{size: 3x4, count: 14}]"))]
    for reroll in ("[1, 5]", "[1, 1, 5]"):
        if not recorded:
            Path("book.edition.json").unlink()
        seen.append(walls(exported(None, "--set", f"chapters.1.reroll={reroll}")))
    assert [n + 1 for n in range(14) if seen[0][n] != seen[1][n]] == [1, 5]
    assert [n + 1 for n in range(14) if seen[1][n] != seen[2][n]] == [1]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("volumes: 2\nisbn: 9780306406157", "book-01 and book-02 have the same ISBN"),
        ("volumes: [{isbn: 9780306406157}, {isbn: 0-306-40615-2}]", "the same ISBN"),
        ("variants: {x: {chapters: {1: {count: 2}}}}", "this variant would have other mazes"),
        ("variants: {x: {seed: 2}}", "a variant cannot set seed"),
        ("variants: {../x: {trim: a4}}", "part of a file name"),
        ("answers: separate\nvariants: {answers: {trim: a4}}", "would be written twice"),
    ],
)
def test_series_that_are_refused(make, more, message):
    assert message in make(f"title: T\nchapters: [{{count: 1}}]\n{more}", status=2).err
    assert os.listdir() == ["book.yaml"]


def test_volumes_with_one_title_say_which_they_are(make, texts):
    make("title: Same {n}\nvolumes: 2\nchapters: [{count: 1}]")
    assert texts("output/book-02.pdf")[0] == "Same {n} Volume 2"


@pytest.mark.parametrize("jobs", [1, 2])
def test_one_bad_config_does_not_stop_a_folder(run, jobs):
    os.mkdir("books")
    for name, chapter in {
        "a.yaml": "count: 40",
        "b.yaml": "count: x",
        "c.YML": "count: 40",
        "d.yaml": "size: 2x2",
    }.items():
        Path("books", name).write_text(f"title: T\nchapters: [{{{chapter}}}]")
    result = run("books", "--jobs", jobs)
    assert result.status == 2
    assert sorted(os.listdir("output")) == ["a.pdf", "c.pdf"]
    assert re.findall(r"(\w)\.\w+ +(done|failed)", result.out) == list(zip("abcd", ["done", "failed"] * 2))


def test_an_empty_folder_does_not_stop_the_other_configs(run):
    os.mkdir("empty")
    Path("book.yaml").write_text("title: T\nchapters: [{count: 1}]")
    result = run("empty", "book.yaml")
    assert (result.status, os.listdir("output")) == (2, ["book.pdf"])
    assert "empty: this folder has no .yaml files" in result.err


def test_two_configs_that_would_write_one_file_are_refused_first(run):
    Path("book.yaml").write_text("title: T\nvolumes: 2\nchapters: [{count: 1}]")
    Path("Book-02.yaml").write_text("title: T\nchapters: [{count: 1}]")
    result = run(".")
    assert (result.status, len(os.listdir())) == (2, 2)
    assert "book-02.pdf would be written twice" in result.err
