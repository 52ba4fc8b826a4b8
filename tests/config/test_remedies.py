"""A message blames the right line, and following its remedy leads to a build."""

import re
from pathlib import Path

import pytest
from PIL import Image

from bookbuilder import load_config, make_maze

ONE = "chapters: [{count: 1, difficulty: easy}]"
TEXTS = [
    "Can you help?", "Ready? Go!", "Left, then right", "Go: now", "Maze #1", "*Hurry*", "*Hurry", "&more fun", "!wow",
    "@home", "50% done", "[Draft] one", "{Draft} one", "It's 5: go, go", "- go", "? what", "`x`", "%", "| or", "a [b",
]  # fmt: skip


def followed(make, run, text):
    """Pastes in each line that the messages show, until the book builds."""
    lines = text.splitlines()
    for _ in range(3):
        Path("book.yaml").write_text("\n".join(lines), encoding="utf-8")
        result = run("book.yaml", "--jobs", "1", "--set", "layout=worksheets", "--set", "chapters.1.difficulty=1")
        if not result.status:
            return load_config("book.yaml").printings[0].book
        shown = re.findall(r"book.yaml:(\d+): .*\n.*\n.*Write it so: (.*)", result.err)
        assert shown, result.err
        for number, line in shown:
            lines[int(number) - 1] = re.match(" *", lines[int(number) - 1])[0] + line
    pytest.fail(f"the advice goes in a circle: {result.err}")


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize(
    "place",
    [
        "- count: 1\n  pictures: {{start: cat, finish: fish, task: {}}}",
        "- count: 1\n  pictures:\n    - {{task: {}, start: cat, finish: fish}}  # a note",
        "- {{count: 1, pictures: [{{start: cat, task: {}, finish: fish}}]}}",
        "- count: 1\n  pictures:\n    start: cat\n    finish: fish\n    task: {}",
    ],
    ids=["braces", "listed", "nested", "indented"],
)
def test_any_task_builds_as_typed_at_once_or_with_the_line_that_is_shown(make, run, place, text):
    book = followed(make, run, "title: T\nchapters:\n" + place.format(text))
    assert book.chapters[0].pictures[0].task == text


def test_a_question_between_braces_simply_builds(make, texts):
    make("title: T\nchapters:\n- count: 1\n  pictures: {start: cat, finish: fish, task: Can you help?}")
    assert "Can you help?" in " ".join(texts())


@pytest.mark.parametrize(
    ("line", "subtitle"),
    [
        ("subtitle: 'Kid's mazes'", "Kid's mazes"),
        ('subtitle: "Mazes', "Mazes"),
        ("subtitle: ‘Mazes: Book 1’", "Mazes: Book 1"),
        ("subtitle: Mazes: Two  # a note", "Mazes: Two"),
        ('subtitle: "Fun" mazes', '"Fun" mazes'),
        ("cover: {color: #f00}", ""),
        ("cover:\n  color: #f00", ""),
        ("answers: {per_page:4}", ""),
        ("front: [title, contents", ""),
        ("front: [title, {title: Hi: you, text: One, two}]", ""),
    ],
)
def test_other_lines_that_yaml_cannot_read(make, run, line, subtitle):
    assert followed(make, run, f"title: T\n{line}\n{ONE}").subtitle == subtitle


@pytest.mark.parametrize(
    ("book", "chapter", "advice", "setting"),
    [
        ("theme: playfull", "", r"Did you mean (\S+)\?", "theme={}"),
        ("printer: lulu\nbinding: hardcover", "", r"Use binding: (\w+)", "binding={}"),
        ("printer: lulu\ntrim: 6.5x9", "", r"Set trim to one of: ([^,]+)", "trim={}"),
        ("printer: ingramspark\npaper: cream", "", r"Choose from: (\w+)", "paper={}"),
        ("style: {wall_weight: 12}", "difficulty: expert", r"wall_weight: ([\d.]+) in style", "style.wall_weight={}"),
        ("answers: {per_page: 9}", "size: 75x85", r"Write per_page: (\w+) in answers", "answers.per_page={}"),
        ("", "shape: 'Hi: Jo', size: 30x30", r"write (\{.*?\})\.", "chapters.1.shape={}"),
        ("", "shape: 'heart, star'", r"Write (\[.*\])", "chapters.1.shape={}"),
        ("", "hidden: heart, size: 6x6", r"make it (\S+) or more", "chapters.1.size={}"),
        ("", "grid: circle, size: 5x7", r"such as size: (\d+)", "chapters.1.size={}"),
        ("", "grid: hexagon, algorithm: division", r"use one of: (\w+)", "chapters.1.algorithm={}"),
        ("", "grid: triangle, weave: true", r"these grids: (\w+)", "chapters.1.grid={}"),
        ("", "per_page: 3", r"Choose from: (\d)", "chapters.1.per_page={}"),
        ("", "size: 8x8, difficulty: expert", r"difficulty: ([\d.]*\d)", "chapters.1.difficulty={}"),
        (
            "trim: 5x8",
            "grid: hexagon, difficulty: hard to extreme",
            r"fits is difficulty: (4 to \S+)\.",
            "chapters.1.difficulty={}",
        ),
    ],
)
def test_a_value_that_a_remedy_names_builds(make, book, chapter, advice, setting):
    text = f"title: T\n{book}\nchapters: [{{count: {30 if 'printer' in book else 2}, {chapter or 'size: 5x6'}}}]"
    make(text, "--set", setting.format(re.search(advice, make(text, status=2).err)[1]))


def test_too_many_pages_and_a_coarse_image_have_remedies_that_work(make):
    text = "title: T\nprinter: kdp\nanswers: none\nsingle_sided: true\nchapters: [{size: 5x6, count: 320}]"
    fewer = int(re.search(r"Remove about (\d+)", make(text, status=2).err)[1])
    make(text, "--set", f"chapters.1.count={320 - fewer}")
    text = text.replace("320", "24") + "\nfront: [{image: art.png}]"
    Image.new("1", (37, 53)).save("art.png")
    Image.new("1", tuple(map(int, re.search(r"(\d+) x (\d+)", make(text, status=2).err).groups()))).save("art.png")
    make(text)


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ("cover: {picture: art.png}", "back: [{image: art.png}]", "would print at"),
        ("back: [{title: art.png}]", "front: [{image: ./art.png}]", "would print at"),
        ("text: {notes: Mazes 迷}", "subtitle: Mazes 迷", "no font has"),
        ("author: A. Writer of a Long Name", "year: 迷", "no font has"),
        (f"seed: {'word ' * 200}", f"text: {{time: {'word ' * 200}}}", "does not fit"),
    ],
    ids=range(5),
)
def test_of_two_lines_with_the_same_words_the_one_at_fault_is_blamed(make, first, second, words):
    Image.new("L", (1300, 1300)).save("art.png")
    error = make(f"title: T\n{first}\n{second}\nprinter: kdp\nchapters: [{{count: 24, size: 5x6}}]", status=2).err
    assert error.startswith("book.yaml:3: ") and words in error


def test_an_image_that_is_no_shape_is_blamed_where_it_is_one(make):
    Image.new("L", (50, 50), 255).save("blank.png")
    text = "title: T\nchapters:\n- pictures: {start: blank.png, finish: cat}\n  shape:\n  - heart\n  - blank.png"
    assert make(text, status=2).err.startswith("book.yaml:6: blank.png is blank")


@pytest.mark.parametrize("key", ["shape", "hidden"])
def test_with_no_count_no_shape_is_left_out_and_with_too_small_a_one_that_is_said(make, key):
    def count(shapes):
        Path("book.yaml").write_text(f"title: T\nchapters: [{{{key}: [{', '.join(['heart', 'disc'] * shapes)}]}}]")
        return load_config("book.yaml").printings[0].book.chapters[0].count

    assert (count(1), count(6)) == (10, 12)
    text = f"title: T\nchapters:\n- size: 20x22\n  {key}: [heart, disc]\n  count: "
    assert make(text + "2").err == ""
    assert f"book.yaml:4: {key} lists 2, but count is 1" in make(text + "1").err


@pytest.mark.parametrize("number", [8, 10, 100])
def test_a_number_is_a_shape(number):
    assert make_maze(1, shape=number) == make_maze(1, shape={"text": number})
