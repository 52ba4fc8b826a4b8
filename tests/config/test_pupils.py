"""A sheet for each pupil."""

import json
from pathlib import Path

import pytest
from graphs import walls
from pypdf import PdfReader

from bookbuilder import BadInput, load_config
from bookbuilder.config.orders import orders_of

EDITION = Path("book.edition.json")
ODD = ["Star", "None", "007", "=1+1", "A to Z", "cat.png", "{volume}", "{name}", "J"]


def config(pupils, *chapters, more="title: T"):
    return f"{more}\npupils: {pupils}\nchapters:\n" + "".join(f"- {chapter}\n" for chapter in chapters)


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(text):
        Path("book.yaml").write_text(text, encoding="utf-8")
        return load_config("book.yaml").printings[0].book

    return load


def test_each_pupil_has_their_sheets_together_and_their_name_and_level_in_the_key(make, texts):
    chapters = "{difficulty: easy, pictures: {task: Help {name}!}}", "{size: 5x5, count: 3, per_page: 2, title: More}"
    more = "title: {name}'s Maze\ntheme: playful\ntext: {date: Day of {NAME}}"
    make(config("[Zoë, {name: Maximilian, level: beginner}]", *chapters, more=more))
    pages = texts()
    assert [(("Zoë" in page), ("Maximilian" in page)) for page in pages] == [(True, False)] * 3 + [(False, True)] * 3
    assert all(text in pages[0] for text in ("Help Zoë!", "Day of ZOË")) and pages[0].count("Zoë's Maze") == 2
    assert "More" in pages[4] and "Maximilian's Maze" in pages[4]
    key = " ".join(texts("output/book-answers.pdf"))
    assert "Zoë Maze 1 Easy" in key and "Maximilian Maze 5 Beginner" in key
    for name in ("book", "book-answers"):
        assert PdfReader(f"output/{name}.pdf").metadata.title == "…'s Maze"
    assert "maximilian" not in EDITION.read_text(encoding="utf-8").lower()


def test_a_certificate_for_each_and_one_book_for_all(make, texts):
    make(config("[Ava, Ben]", "{size: 4x4, after: [certificate]}"))
    assert [("Ava" in page, "Ben" in page) for page in texts()[1::2]] == [(True, False), (False, True)]
    make(config("[Ava, Ben]", "{size: 4x4, title: Farm}", more="title: T\nlayout: book\nfront: []"))
    assert "Ava: Farm" in texts()[0] and "Ben: Farm" in texts()[2]


def test_a_name_is_only_ever_text(load):
    chapters = "shape: {name}", "shape: [{text: '{name}'}]", "puzzle: {trail: {name}}", "puzzle: {message: GO {name}}"
    book = load(config(json.dumps(ODD), *chapters, "title: {name} {volume}", more="title: T\nvolumes: 2"))
    for number, name in enumerate(ODD):
        *shaped, trail, message, titled = book.chapters[5 * number : 5 * number + 5]
        assert {(chapter.shape[0].kind, chapter.shape[0].name) for chapter in shaped} == {("text", name)}
        labels, letters = "".join(trail.puzzle[0].options.labels()), "".join(filter(str.isalnum, name))
        assert len(labels) >= 4 and labels == letters * (len(labels) // len(letters))
        assert (message.puzzle[0].options, titled.title) == (f"GO {name}", f"{name} 1")


def test_short_names_make_trails_and_each_pupil_is_shown_an_example(exported, make, texts):
    mazes = exported(config("[J, Jo, Ava]", "{puzzle: {trail: {name}}, difficulty: beginner}"))
    read = [{token["cell"]: token["text"] for token in maze["tokens"]} for maze in mazes]
    assert ["".join(map(at.get, maze["solution"])) for at, maze in zip(read, mazes)] == ["J" * 8, "Jo" * 4, "Ava" * 3]
    make(Path("book.yaml").read_text())
    assert ["Example" in page for page in texts()] == [True] * 3


def test_a_name_does_not_turn_its_sentence_round(load):
    book = load(config("[נועה, Ava]", "title: {name} wins"))
    assert [chapter.title for chapter in book.chapters] == ["\u200eנועה wins", "Ava wins"]


def test_without_pupils_it_is_no_placeholder(load):
    assert load("title: {name}'s Maze\nchapters: [count: 1]").title == "{name}'s Maze"


@pytest.mark.parametrize("recorded", [True, False])
def test_adding_removing_or_moving_a_pupil_changes_nobody_elses(exported, recorded):
    def mazes(*names):
        if not recorded:
            EDITION.unlink(missing_ok=True)
        # There are so few of this size that some pupils' would be repeats of others'.
        found = walls(exported(config(list(names), "size: 3x3", "size: 3x3", "size: 6x6")))
        return {name.lower(): found[3 * n : 3 * n + 3] for n, name in enumerate(names)}

    first = mazes(*"ABCDEFGH")
    assert len({repr(own[2]) for own in first.values()}) == 8
    later = mazes(*"xyzhgfdcb")
    assert all(later[name] == first[name] for name in "bcdfgh")


def test_the_pictures_stay_with_a_pupil_too(make, texts):
    def tasks(names):
        make(config(names, "size: 4x4", "{size: 4x4, pictures: sea}", more="title: T\ntheme: playful"))
        return [[word for word in page.split() if not word.isdecimal()] for page in texts()]

    assert tasks("[Ava, Ben]")[2:] == tasks("[Ben]")


def test_namesakes_differ_and_each_keeps_their_own(exported):
    def mazes(pupils):
        return walls(exported(config(pupils, "difficulty: beginner")))

    first, _, second, _ = mazes("[Emma, Ben, Emma, Cy]")
    assert first != second == mazes("[Ben, Emma, Cy]")[1]
    Path("a.csv").write_text("First name,Last name\nEmma,Brown\nEmma,Smith")
    Path("b.csv").write_text("First name,Last name\nEmma,Smith")
    brown, smith = mazes("a.csv")
    EDITION.unlink()
    assert brown != smith == mazes("b.csv")[0]


def test_a_build_says_whose_mazes_changed(make):
    make(config("[Ava, Ben, Cy]", "difficulty: beginner"))
    notes = make(config("[Di, {name: Ben, level: easy}, Cy]", "difficulty: beginner")).err
    assert "for Ben (book.yaml:2): maze 2 is replaced, because the chapter's difficulty changed" in notes
    assert "last build's maze 1 is left out, because a pupil" in notes and "for Di" not in notes
    notes = make(config("[Di, Cy]", "difficulty: easy")).err
    assert "book.yaml:4: mazes 1-2 are replaced" in notes


@pytest.mark.parametrize(
    ("level", "chapter", "levels"),
    [
        ("extreme", "scene: farm", [4.25]),
        ("4.2", "scene: farm", [4.2]),
        ("first", "shape: heart", [1]),
        ("first to 2.5", "{grid: hexagon, count: 2}", [1, 2.5]),
        ("beginner", "{puzzle: {message: ABCDEFGHIJKLMNOPQRST}, difficulty: 2.6}", [2.1]),
    ],
)
def test_a_level_that_a_chapter_cannot_have_gives_way_to_the_nearest(load, level, chapter, levels):
    book = load(config(f"[{{name: Bo, level: {level}}}]", chapter))
    assert [order.recipe.target for order in orders_of(book, book.trim)] == levels


def test_the_build_says_so_once_and_their_other_chapters_keep_their_level(make, exported):
    pupils = "[{name: Bo, level: beginner}, {name: Cy, level: easy}, {name: Di, level: 1}]"
    [note] = make(config(pupils, "{}", "puzzle: one-way")).err.split("Note: ")[1:]
    assert note.startswith("book.yaml:5: for Bo, Di: ") and "the nearest that it can: easy" in note
    assert note.endswith("You need not change anything: it prints as usual, only harder than you asked.\n")
    assert [round(maze["rating"]) for maze in exported()] == [1, 2, 2, 2, 1, 2]


@pytest.mark.parametrize(
    ("pupils", "chapter", "start"),
    [
        ("[Ava, Bartholomew]", "{puzzle: {message: '{name}'}, size: 5x5}", "5: for Bartholomew (book.yaml:2): a mess"),
        (f"[Ava, {'a' * 25}, {'b' * 25}]", "shape: {name}", f"5: for {'a' * 25}, {'b' * 25}: shape: a shape's"),
        ("[Ava, {name: Ben, level: 5.2}]", "per_page: 6", "5: for Ben (book.yaml:2): cells would print"),
        ("[Ava, \U00013000]", "size: 4x4", "2: for \U00013000 (book.yaml:2): "),
        ("[Ava, Ben]", "grid: sqare", "5: grid: unknown grid"),
    ],
    ids=range(5),
)
def test_a_refusal_names_the_line_and_those_pupils_that_it_is_about(make, pupils, chapter, start):
    error = make(config(pupils, "{}", chapter), status=2).err
    assert error.startswith(f"book.yaml:{start}") and error.count("\nbook.yaml:") == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (config("[Ava]", "frame: {name}.png"), "cannot be used in this frame"),
        (config("[Ava]", "shape: {name}.png"), "cannot be used in this shape"),
        (config("[Ava]", "pictures: {start: {name}}"), "cannot be used in this start"),
        (config("[Ava]", "{}", more="title: T\nfront: [text: For {name}]"), "printed once"),
        (config("[Ava]", "{}", more="title: T\ndedication: For {name}"), "printed once"),
        (config("[Ava]", "{}", more="title: T\nfooter: For {name}"), "the footer is the same for the whole class"),
        (config("[Ava]", "{}", more="title: T\npages: 4"), "pages cannot be set"),
        (config("[Ava]", "{}", more="title: For {name}\nlayout: book"), "one book for the whole class"),
        (config("[Ava, Ben]", "count: 1001"), "2,002 mazes for 2 pupils"),
        (config("Ava, Ben", "{}"), r"pupils: \[Ava, Ben\]"),
        (config("[]", "{}"), "no names"),
        (config("[{name: Ava, age: 6}]", "{}"), 'unknown key "age"'),
        (config("[Ava]", "easy"), "expected a list of chapters"),
        (config("[Ava]", "{}", more=""), "no title"),
    ],
    ids=range(14),
)
def test_what_makes_no_sense_for_a_class_is_refused(load, text, cause):
    with pytest.raises(BadInput, match=cause):
        load(text)


def test_the_starter_brings_a_class_list_and_never_writes_over_one(run):
    assert run("new", "school/a", "--from", "classroom").status == 0
    assert len(load_config("school/a.yaml").printings[0].book.pupils) == 28
    Path("school/class-list.csv").write_text("Ava, Red")
    assert run("new", "school/b", "--from", "classroom").status == 0
    assert [pupil.name for pupil in load_config("school/b.yaml").printings[0].book.pupils] == ["Ava"]


def test_a_long_name_in_a_message_stops_no_class(make, exported, run):
    chapter = "{puzzle: {message: 'WELL DONE {NAME}'}, difficulty: easy}"
    [note] = make(config("[Ava, Christopher]", chapter)).err.split("Note: ")[1:]
    assert "for Christopher" in note and "the nearest that it can: 2.1" in note
    assert [maze["level"] for maze in exported()] == ["easy", "easy"]
    assert run("check", "book.yaml", "--jobs", "1").status == 0
