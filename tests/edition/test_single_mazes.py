"""`mazes`, `drop` and `order` change, leave out and move single mazes, and nothing else."""

import re
import shutil
from pathlib import Path

import pypdfium2
import pytest
from graphs import walls
from making import EDITIONS

BOOK = """title: T
theme: playful
chapters:
- title: One
  count: 3
  difficulty: 1
  grid: hexagon
- title: Two
  count: 6
  difficulty: 1 to 1.5
  scene: [farm, none]
"""
EDITION = Path("book.edition.json")


def pages(mazes):
    return [(maze_walls, maze["pictures"], maze["task"]) for maze_walls, maze in zip(walls(mazes), mazes)]


def changed(before, after):
    return [n for n, (one, other) in enumerate(zip(pages(before), pages(after), strict=True), 1) if one != other]


@pytest.mark.parametrize("is_recorded", [True, False])
def test_each_key_changes_its_own_maze_and_no_other(exported, is_recorded):
    first = exported(BOOK)
    if not is_recorded:
        EDITION.unlink()
    own = "{1: {scene: sea}, 2: {difficulty: easy, shape: heart}, 4: {seed: x}, 6: {reroll: 1, grid: circle}}"
    second = exported(f"{BOOK}  mazes: {own}")
    assert changed(first, second) == [4, 5, 7, 9]
    assert walls(second)[3] == walls(first)[3] and second[3]["scene"] == "sea"
    assert (second[4]["level"], second[4]["shape"], second[8]["grid"]) == ("easy", "heart", "circle")
    assert pages(exported(BOOK)) == pages(first)


@pytest.mark.parametrize("is_recorded", [True, False])
def test_drop_and_order_keep_every_maze_with_its_pictures(exported, is_recorded):
    first = pages(exported(BOOK))
    if not is_recorded:
        EDITION.unlink()
    second = exported(BOOK.replace("hexagon", "hexagon\n  drop: 2") + "  drop: [4]\n  order: [5, 1]")
    assert [first.index(page) + 1 for page in pages(second)] == [1, 3, 8, 4, 5, 6, 9]
    assert [(maze["number"], maze["place"]) for maze in second[2:5]] == [(3, 5), (4, 1), (5, 2)]
    assert pages(exported(BOOK)) == first


def test_a_maze_that_was_dropped_rerolled_or_replaced_comes_back_at_no_other_place(exported):
    text = "title: T\nchapters:\n- {size: 6x6, count: %d%s}"
    first = walls(exported(text % (4, "")))
    second = walls(exported(text % (7, ", drop: 1, reroll: 2, mazes: {3: {grid: hexagon}}")))
    assert [maze for maze in second if maze in first] == [first[3]] == second[2:3]


def test_a_new_hero_leaves_every_other_page_as_it_was_in_ink(make, exported):
    def printed():
        with pypdfium2.PdfDocument(Path("output/book.pdf").read_bytes()) as document:
            return [page.render(scale=0.4).to_pil().tobytes() for page in document]

    maze = exported(BOOK)[4]
    make(BOOK)
    before = printed()
    assert make(BOOK + "  mazes: {2: {pictures: {start: unicorn}}}").err == ""
    others = [n for n, pair in enumerate(zip(before, printed(), strict=True), 1) if pair[0] != pair[1]]
    assert maze["page"] in others and set(others) <= {maze["page"], maze["answer_page"]}


@pytest.mark.parametrize(
    ("chapter", "own", "pictures", "task"),
    [
        ("scene: farm", "{start: dog}", ["dog", "sheep"], "Help the dog find the lost sheep."),
        ("scene: sea", "{start: unicorn}", ["unicorn", "rainbow"], "Lead the unicorn to the rainbow."),
        ("pictures: animals", "{start: bear}", ["bear", "honey"], "Help the bear find the honey."),
        ("pictures: animals", "{start: giraffe}", ["giraffe", "cheese"], "the giraffe .*the cheese"),
        ("pictures: animals", "{start: cheese}", ["cheese", "mouse"], "the cheese .*the mouse"),
        ("pictures: {start: dog, finish: yarn, task: Help the dogs}", "{start: cat}", ["cat", "yarn"], "Help the cat"),
        ("pictures: animals", "{task: Lunch!}", ["mouse", "cheese"], "Lunch!"),
        ("pictures: {start: cat, finish: house, task: Go home!}", "{start: dog}", ["dog", "house"], "Go home!"),
        ("pictures: {start: cat, finish: bone, task: Feed the cat}", "{start: dog}", ["dog", "bone"], "Lead the dog"),
        ("pictures: animals", "{start: cat.png}", ["cat.png", "cheese"], "the cat .*the cheese"),
    ],
)
def test_a_new_hero_has_a_task_that_makes_sense(exported, chapter, own, pictures, task):
    shutil.copy(EDITIONS / "format-1/cat.png", ".")
    keys = f"count: 1, difficulty: 1, {chapter}, mazes: {{1: {{pictures: {own}}}}}"
    text = f"title: T\ntheme: playful\nchapters:\n- {{{keys}}}"
    [maze] = exported(text)
    assert maze["pictures"] == pictures and re.search(task, maze["task"])


def test_keys_that_dress_a_maze_are_printed_on_its_page_alone(make, texts):
    text = "title: T\nlayout: worksheets\nchapters:\n- {count: 3, size: 5x5, story: [One, Two, Three], order: 3, %s}"
    make(text % "mazes: {2: {story: Mine, show_ends: false, style: {paths: roads}}}")
    assert ["Three" in texts()[0], "One" in texts()[1], "Mine" in texts()[2], "Two" in texts()[2]] == [1, 1, 1, 0]
    assert ["Pick your own" in page for page in texts()] == [False, False, True]


def test_a_frame_stands_behind_its_own_maze_alone(make):
    Path("frame.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 85 110">'
        '<rect x="5" y="5" width="75" height="100" fill="none" stroke="black" stroke-width="4"/></svg>'
    )
    make("title: T\nlayout: worksheets\nchapters:\n- {count: 2, size: 5x5, mazes: {2: {frame: frame.svg}}}")
    with pypdfium2.PdfDocument(Path("output/book.pdf").read_bytes()) as document:
        edges = [page.render(scale=1).to_pil().convert("L").crop((0, 0, 60, 792)).tobytes() for page in document]
    assert [sum(grey < 128 for grey in edge) > 10_000 for edge in edges] == [False, True]


@pytest.mark.parametrize(
    ("chapter", "own", "wanted"),
    [
        ("scene: farm, weave: true", "grid: hexagon", {"grid": "hexagon", "scene": None, "weave": True}),
        ("shape: heart, loops: 0.3", "puzzle: avoid", {"shape": "heart", "puzzle": "avoid"}),
        ("grid: circle, ends: center", "scene: sea", {"scene": "sea"}),
        ("size: 4x4", "difficulty: medium", {"level": "medium"}),
        ("scene: farm", "scene: none", {"scene": None, "view": None}),
    ],
)
def test_a_chapters_key_gives_way_where_it_clashes_with_a_mazes_own(exported, chapter, own, wanted):
    level = "" if "size" in chapter else "difficulty: easy, "
    [maze] = exported(f"title: T\nchapters:\n- {{count: 1, {level}{chapter}, mazes: {{1: {{{own}}}}}}}")
    assert {name: maze[name] for name in wanted} == wanted


@pytest.mark.parametrize("key", ["reroll: 16", "drop: [2, 16]", "order: 16", "mazes: {16: {grid: circle}}"])
def test_a_printed_number_is_told_its_place(make, key):
    error = make(f"title: T\nchapters:\n- {{count: 11, drop: 4}}\n- count: 8\n  {key}", status=2).err
    assert error.startswith("book.yaml:5: this chapter has no maze 16")
    assert error.endswith(f"from 1 to 8. The book's maze 16 is place {7 if '2' in key else 6} here.\n")


@pytest.mark.parametrize(
    ("key", "said"),
    [
        ("drop: 9", 'The book\'s maze 9 is place 1 of chapter 2 ("Two").'),
        ("drop: 40", "Count within it, from 1 to 8.\n"),
        ("drop: 1-8", "drop leaves this chapter no maze"),
        ("order: [2, 2]", "place 2 is named twice"),
        ("order: random", "not a whole number"),
        ("mazes: 20", "A chapter's count is its number of mazes"),
        ("mazes: {difficulty: hard}", "write its place"),
        ("mazes: {1-2: {grid: circle}}", "Name one place at a time"),
        ("mazes: {2: hard}", "expected keys"),
        ("mazes: {2: {dificulty: hard}}", "Did you mean difficulty?"),
        ("mazes: {2: {per_page: 2}}", "a single maze has no per_page"),
        ("mazes: {2: {difficulty: easy to hard}}", "not a climb"),
        ("mazes: {2: {shape: [cat, dog]}}", "a single maze takes one shape"),
        ("mazes: {2: {grid: triangle, weave: true}}", "can have no bridges"),
        ("mazes: {2: {style: {wall_color: blue}}}", "wall_color needs color"),
    ],
)
def test_a_bad_key_is_refused_at_its_line(make, key, said):
    error = make(f"title: T\nchapters:\n- count: 8\n  {key}\n- title: Two", status=2).err
    assert error.startswith("book.yaml:4: ") and said in error


def test_a_place_that_may_be_meant_as_a_printed_number_is_explained(make):
    text = "title: T\nchapters:\n- {count: 2, size: 5x5}\n- count: 6\n  size: 6x6\n"
    make(text)
    said = make(text + "  drop: 4").err
    assert "maze 6 is left out, because of drop" in said and "The book's maze 4 is place 2 here." in said
    said = make(text + "  drop: 4\n  mazes: {3: {grid: hexagon}}").err
    assert "book.yaml:7: maze 5 is replaced, because of the grid under mazes" in said and "is place 1 here" in said


def test_a_book_of_a_set_length_draws_one_maze_for_one_that_is_dropped(exported, make, texts):
    text = "title: T\npages: 12\nchapters:\n- size: 6x6\n"
    first = walls(exported(text))
    second = walls(exported(text + "  drop: 2"))
    assert second[:-1] == first[:1] + first[2:] and second[-1] not in first
    make(text + "  drop: 2")
    assert len(texts()) == 12


def test_each_pupil_has_the_keys_of_single_mazes(exported):
    own = "{2: {puzzle: {message: 'GO {NAME}'}, difficulty: easy}}"
    mazes = exported(f"title: T\npupils: [Ava, Ben]\nchapters:\n- {{count: 3, size: 5x5, drop: 1, mazes: {own}}}")
    assert [(maze["pupil"], maze["place"], maze["puzzle"]) for maze in mazes] == [
        (pupil, *rest) for pupil in ("Ava", "Ben") for rest in ((2, "message"), (3, None))
    ]


@pytest.mark.parametrize(
    ("key", "status"),
    [
        ("drop: 2", 2),
        ("order: 2", 2),
        ("mazes: {2: {seed: 1}}", 2),
        ("mazes: {2: {pictures: sea}}", 0),
        ("order: 1", 0),
    ],
)
def test_published_allows_only_what_keeps_every_maze_and_number(make, key, status):
    text = "title: T\nchapters:\n- count: 3\n  size: 5x5\n"
    make(text)
    assert ("the book is published" in make(f"{text}  {key}\npublished: true", status=status).err) == bool(status)
