"""An edit of a chapter's lists, count, climb or texts replaces only the mazes that it asks to change."""

import json
import random
import shutil
from itertools import product
from pathlib import Path

import pytest
from graphs import walls
from making import EDITIONS

from bookbuilder.pipeline.mazes import new_mazes
from bookbuilder.pipeline.mazes.moving import Standing, shared_out
from bookbuilder.puzzles.kinds import KINDS

EDITION = Path("book.edition.json")
RECORDED = Path(__file__).with_name("recorded")  # by 0.2.0


def book(chapter, more=""):
    return f"title: T\n{more}\nchapters:\n- {{{chapter}}}\n"


def sources(before, after):
    """For each maze, its number in the earlier book; or 0 if it is new."""
    return [walls(before).index(maze) + 1 if maze in walls(before) else 0 for maze in walls(after)]


GRIDS = "difficulty: %s, grid: [%s]"


@pytest.mark.parametrize(
    ("before", "after", "wanted"),
    [
        ("count: 4, " + GRIDS % (1, "square, brick"), "count: 4, " + GRIDS % (1, "brick, square"), [2, 1, 4, 3]),
        ("count: 2, " + GRIDS % (1, "square, brick"), "count: 3, " + GRIDS % (1, "square, wavy, brick"), [1, 0, 2]),
        ("count: 3, " + GRIDS % (1, "square, wavy, brick"), "count: 2, " + GRIDS % (1, "square, brick"), [1, 3]),
        (
            "count: 4, " + GRIDS % ("1 to 1.6", "square, brick, wavy, hexagon"),
            "count: 4, " + GRIDS % ("1 to 1.6", "brick, square, wavy, hexagon"),
            [2, 1, 3, 4],
        ),
        (
            "count: 4, " + GRIDS % ("1 to 1.6", "square, brick, wavy, hexagon"),
            "count: 4, " + GRIDS % ("1 to 1.6", "hexagon, brick, wavy, square"),
            [0, 2, 3, 0],
        ),
        ("count: 6, difficulty: 1 to 2", "count: 5, difficulty: 1 to 2", [1, 2, 3, 4, 5]),
        ("count: 6, difficulty: 1 to 2", "count: 7, difficulty: 1 to 2", [1, 2, 3, 4, 5, 6, 0]),
        ("count: 3, difficulty: 1 to 3", "count: 4, difficulty: 1 to 3", [1, 2, 0, 3]),
        ("count: 3, difficulty: 1 to 2", "count: 9, difficulty: 1 to 2", [1, 0, 0, 0, 2, 0, 0, 0, 3]),
        ("count: 5, difficulty: 1 to 3", "count: 3, difficulty: 1 to 3", [1, 3, 5]),
        ("count: 3, difficulty: 1 to 2", "count: 3, difficulty: 1.5 to 2.5", [2, 3, 0]),
        ("count: 3, difficulty: 1 to 2", "count: 3, difficulty: 1.3 to 2.2", [0, 2, 3]),
        ("count: 3, difficulty: 1 to 2", "count: 3, difficulty: 2 to 1", [3, 2, 1]),
        (
            "count: 3, reroll: 2, " + GRIDS % (1, "square, brick, wavy"),
            "count: 3, reroll: 1, " + GRIDS % (1, "brick, square, wavy"),
            [2, 1, 3],
        ),
        (
            "count: 3, drop: 2, " + GRIDS % (1, "square, brick, wavy"),
            "count: 3, drop: 1, " + GRIDS % (1, "brick, square, wavy"),
            [1, 2],
        ),
        ("count: 3, drop: 2, difficulty: 1", "count: 3, drop: 1, difficulty: 1", [0, 2]),
        ("count: 6, order: 5, difficulty: 1 to 3", "count: 7, order: 5, difficulty: 1 to 3", [1, 2, 3, 4, 5, 0, 6]),
        (
            "difficulty: 2, count: 2, puzzle: [{message: WEL DONE}, avoid]",
            "difficulty: 2, count: 2, puzzle: [avoid, {message: WELL DONE}]",
            [2, 1],
        ),
        (*(f"count: 2, difficulty: {n}, mazes: {{2: {{difficulty: 2}}}}" for n in (1, 1.2)), [0, 2]),
        ("count: 2, difficulty: 1", "count: 2, difficulty: 1.2", [0, 0]),
        ("count: 2, difficulty: 1 to 2", "count: 2, difficulty: 1 to 2, mazes: {2: {difficulty: 2.2}}", [1, 0]),
        ("count: 2, difficulty: 1, scene: [farm, none]", "count: 2, difficulty: 1, scene: [none, sea]", [2, 1]),
        (
            "count: 2, reroll: 1, " + GRIDS % (1, "square, brick"),
            "count: 2, reroll: 1, " + GRIDS % (1, "brick, square"),
            [2, 1],
        ),
    ],
)
def test_an_edit_keeps_the_mazes_that_still_suit_and_an_undo_brings_all_back(exported, before, after, wanted):
    first, second = exported(book(before)), exported(book(after))
    assert sources(first, second) == wanted
    assert walls(exported(book(f"title: New, {after}"))) == walls(second)
    assert walls(exported(book(f"title: Newer, {before}"))) == walls(first)


@pytest.mark.parametrize("key", ["drop: 2", "reroll: 2", "mazes: {2: {grid: brick}}", "grid: [square, brick]"])
def test_an_edit_is_undone_even_after_the_count_has_changed(exported, key):
    first = exported(book("difficulty: 1 to 2, count: 6"))
    exported(book(f"difficulty: 1 to 2, count: 6, {key}"))
    exported(book(f"difficulty: 1 to 2, count: 7, {key}"))
    assert sources(first, exported(book("difficulty: 1 to 2, count: 7")))[:6] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("before", "after", "note"),
    [
        (
            "story: Go, grid: [square, brick]",
            "story: Go, grid: [brick, square]",
            "mazes 1-2 are kept, but no longer at",
        ),
        ("hidden: [heart, house]", "hidden: [heart, none]", "because the chapter's hidden changed"),
        ("difficulty: first", "difficulty: first, shape: [none, heart]", "because the chapter's shape changed"),
        ("mazes: {2: {difficulty: 1}}", "title: T", "because a key was taken out of mazes"),
    ],
)
def test_a_note_names_the_edit_and_nothing_that_only_followed_from_it(make, before, after, note):
    make(book(f"count: 2, {before}"))
    assert note in make(book(f"count: 2, {after}")).err


def test_a_shorter_list_in_a_chapter_with_a_seed_keeps_the_mazes_of_0_2_0(exported):
    text = recorded("seeded-list")
    first = exported(text)
    shorter = recorded("seeded-list").replace(", wavy], count: 3", "], count: 2")
    assert sources(first, exported(shorter)) == [1, 2]


def test_small_edits_never_carry_a_maze_further_than_a_quarter_of_a_level(exported):
    first = exported(book("count: 2, difficulty: 1 to 2"))
    assert sources(first, exported(book("count: 2, difficulty: 1 to 2.2"))) == [1, 2]
    assert sources(first, exported(book("count: 2, difficulty: 1 to 2.4"))) == [1, 0]


def test_a_maze_that_is_kept_far_from_its_step_is_not_said_to_miss_its_level(make):
    make(book("count: 3, difficulty: 1 to 4"))
    result = make(book("count: 4, difficulty: 1 to 4"))
    assert "Kept 3 mazes" in result.out and result.err == ""


def test_no_sharing_out_keeps_more_mazes():
    rng = random.Random(1)
    for _ in range(200):
        wanted, had = ([Standing(*step[::-1]) for step in enumerate(levels(rng), 1)] for _ in "12")
        found = shared_out(wanted, had, 0.25)
        near = {a.place: [b.place for b in had if abs(a.level - b.level) < 0.2501] for a in wanted}
        assert all(earlier in near[place] for place, earlier in found.items())
        assert len(set(found.values())) == len(found) == most_kept(near)


def levels(rng):
    return sorted(rng.randint(20, 35) / 10 for _ in range(rng.randint(1, 9)))


def most_kept(near):
    """The size of a largest matching, by augmenting paths."""
    owners = {}

    def placed(step, tried):
        for maze in near[step]:
            if maze not in tried and (tried.add(maze) or maze not in owners or placed(owners[maze], tried)):
                owners[maze] = step
                return True
        return False

    return sum(placed(step, set()) for step in near)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("count: 4", "count: 5"),
        ("count: 4", "count: 3"),
        ("heart, star", "heart, ring"),
        ("heart, star", "star, heart"),
        ("farm, none", "sea, none"),
        ("count: 4", "count: 4, reroll: 2"),
    ],
)
def test_a_maze_that_stays_in_its_look_keeps_its_pictures_and_task(exported, old, new):
    def by_walls(mazes):
        return {str((one, maze["scene"])): (maze["pictures"], maze["task"]) for one, maze in zip(walls(mazes), mazes)}

    chapters = ["count: 4, shape: [heart, star, none]", "count: 3, scene: [farm, none]", "count: 6"]
    text = "title: T\ntheme: playful\nsubject: none\nchapters:\n"
    text += "".join(f"- {{difficulty: 1, {one}}}\n" for one in chapters)
    first, second = exported(text), exported(text.replace(old, new))
    before, after = by_walls(first), by_walls(second)
    assert len(kept := before.keys() & after.keys()) >= 11 and all(before[maze] == after[maze] for maze in kept)
    assert "reroll" not in new or second[1]["pictures"] == first[1]["pictures"]
    assert exported() == second and exported(text) == first


def test_a_variant_prints_the_same_from_the_first_build_on(make):
    chapters = "- {count: 3, difficulty: 1}\n- {count: 9, difficulty: 1}\n"
    text = f"title: T\ntheme: playful\nvariants: {{b: {{chapters: {{1: {{pictures: sea}}}}}}}}\nchapters:\n{chapters}"
    make(text)
    first = [path.read_bytes() for path in (EDITION, *sorted(Path("output").iterdir()))]
    make(text)
    assert [path.read_bytes() for path in (EDITION, *sorted(Path("output").iterdir()))] == first


QUESTIONS = (
    "{quiz: [{question: 'Red and blue?', right: %s, wrong: Green}, {question: 'Blue and yellow?', right: Green, "
    "wrong: Pink}, {question: 'Red and white?', right: Pink, wrong: Grey}]}"
)


@pytest.mark.parametrize(
    ("typo", "mended", "answer"),
    [
        ("{message: WELL DONN}", "{message: WELL DONE}", "WELL DONE"),
        ("{message: WEL DONE}", "{message: WELL DONE}", "WELL DONE"),
        ("{trail: ELEPHENT}", "{trail: ELEPHANT}", "ELEPHANT"),
        (QUESTIONS % "Purpel", QUESTIONS % "Purple", "Purple"),
    ],
    ids=["message", "longer", "word", "question"],
)
def test_a_published_book_takes_a_mend_in_the_same_walls(exported, make, run, texts, typo, mended, answer):
    text = book("count: 2, difficulty: easy, puzzle: [%s, {message: HELLO}]", "published: %s")
    first = exported(text % ("false", typo))
    result = make(text % ("true", mended))
    assert "Kept 2 mazes" in result.out and "maze 1 is kept, with the same walls" in result.err
    assert answer in " ".join(texts()) and run("check", "book.yaml", "--jobs", "1").status == 0
    second = exported()
    assert [maze["solution"] for maze in second] == [maze["solution"] for maze in first]
    assert walls(second) == walls(first) and second[0]["tokens"] != first[0]["tokens"] and second[1] == first[1]
    assert exported(text % ("true", typo)) == first


def test_another_text_gets_another_maze_which_a_published_book_refuses(exported, make):
    text = book("count: 1, difficulty: easy, puzzle: {message: %s}")
    first = exported(text % "WELL DONE")
    assert "published" in make(text % "GOOD JOB" + "published: true", status=2).err
    assert sources(first, exported(text % "GOOD JOB")) == [0]


def test_a_maze_of_0_2_0_is_mended_in_its_own_walls(exported):
    shutil.copytree(EDITIONS / "format-2", ".", dirs_exist_ok=True)
    text = Path("every-kind.yaml").read_text(encoding="utf-8")
    first = exported(config="every-kind.yaml", stem="every-kind")
    text = text.replace("HELLO", "HALLO").replace("WELL DONE", "WELL DONE!").replace("Grey", "Gray")
    second = exported(text, config="every-kind.yaml", stem="every-kind")
    assert walls(second) == walls(first) and "Gray" in str(second) and "Grey" not in str(second)


HIDDEN = "hidden: [heart, house, fish, duck, cat, T], difficulty: 2.4"


@pytest.fixture
def quick_hiding(monkeypatch):
    """Plain mazes stand in for hidden pictures, which are slow to make, where only their number matters."""
    monkeypatch.setitem(KINDS, "hidden", KINDS["hidden"]._replace(make=KINDS["plain"].make))


@pytest.mark.usefixtures("quick_hiding")
def test_hidden_pictures_with_no_count_have_a_maze_each(exported):
    assert [maze["hidden"] for maze in exported(book(HIDDEN))] == ["heart", "house", "fish", "duck", "cat", "T"]
    assert len(exported(book(HIDDEN.replace(", T", "")))) == 5
    mazes = exported(book("hidden: [heart, house], difficulty: 2.4", "pages: 12") + "- size: 5x5")
    assert [maze["hidden"] for maze in mazes[:3]] == ["heart", "house", None] and len(mazes) > 6


def recorded(name):
    shutil.copy(RECORDED / f"{name}.edition.json", EDITION)
    return (RECORDED / f"{name}.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "mazes"), [("ten-hidden", 12), ("shared-hidden", 8), ("moved-levels", 12)])
def test_what_0_2_0_decided_otherwise_stays_as_it_was_recorded(exported, monkeypatch, name, mazes):
    text = recorded(name)
    stored = json.loads(EDITION.read_bytes())["mazes"]
    monkeypatch.setattr(new_mazes, "generate", lambda *_: pytest.fail("a maze was drawn"))
    for edited in (text, text.replace("title: ", "title: New ")):
        assert [maze["rating"] for maze in exported(edited)] == [record["rating"] for record in stored]
    assert len(stored) == mazes


@pytest.mark.usefixtures("quick_hiding")
def test_ten_recorded_hidden_pictures_stay_ten_through_edits(exported):
    text = recorded("ten-hidden")
    first = exported(text.replace("house", "rabbit"))
    assert len(first) == 12 and sources(first, exported(text.replace("2.4", "2.4, drop: 7-10"))).count(0) == 1
    assert len(exported(text + "seed: 2")) == len(exported()) == 12
    assert len(exported(None, "--set", "seed=3")) == 12


def test_a_pupil_recorded_at_another_level_still_follows_the_class_list(exported):
    text = recorded("moved-levels")
    first, second = exported(text), exported(text.replace("level: easy", "level: hard"))
    assert [bool(number) for number in sources(first, second)] == [maze["pupil"] != "Christopher" for maze in first]


def edited(rng, chapter):
    """A chapter after one edit, and the name of that edit."""
    chapter = json.loads(json.dumps(chapter))
    grids, place = chapter["grid"], rng.randint(1, chapter["count"])
    least = max([3, *chapter["drop"], *chapter["order"], *chapter["reroll"], *map(int, chapter["mazes"])])
    edits = {
        "item": lambda: grids.__setitem__(rng.randrange(len(grids)), rng.choice(["square", "brick", "hexagon"])),
        "list": lambda: chapter.update(grid=rng.sample([*grids, "brick"], rng.randint(1, min(len(grids) + 1, 3)))),
        "count": lambda: chapter.update(count=max(least, min(chapter["count"] + rng.choice([-3, -1, 1, 1, 4]), 12))),
        "ends": lambda: chapter.update(difficulty=[rng.choice([1.2, 1.4]), rng.choice([1.6, 1.8, 2.1])]),
        "drop": lambda: chapter.update(drop=rng.choice([[], [place]])),
        "order": lambda: chapter.update(order=rng.sample(range(1, chapter["count"] + 1), rng.randint(0, 2))),
        "reroll": lambda: chapter.update(reroll=rng.choice([[], [place]])),
        "own": lambda: chapter.update(mazes=rng.choice([{}, {str(place): {"grid": "wavy"}}])),
        "hero": lambda: chapter["mazes"].setdefault(str(place), {}).update(pictures={"start": "dog"}),
    }
    edits[name := rng.choice(sorted(edits))]()
    return chapter, name


def asked(chapter):
    """By place, what each printed maze is asked to be: its grid, its level and its roll."""
    (low, high), count, grids = chapter["difficulty"], chapter["count"], chapter["grid"]
    return {
        place: (
            chapter["mazes"].get(str(place), {}).get("grid", grids[(place - 1) % len(grids)]),
            round(low + (high - low) * (place - 1) / (count - 1), 4),
            chapter["reroll"].count(place),
        )
        for place in [*chapter["order"], *range(1, count + 1)]
        if place not in chapter["drop"]
    }


@pytest.mark.parametrize("seed", range(3))
def test_any_edit_replaces_only_what_it_asks_and_can_be_undone(exported, run, seed):
    def text(chapter, published=False):
        typed = {key: value for key, value in chapter.items() if value}
        return f"title: T\ntheme: playful\nanswers: none\npublished: {published}\nchapters: [{json.dumps(typed)}]"

    def built(chapter):
        mazes = exported(text(chapter))
        assert [(maze["place"], maze["grid"]) for maze in mazes] == [(n, ask[0]) for n, ask in asked(chapter).items()]
        assert len(set(map(str, walls(mazes)))) == len(mazes)
        for maze in mazes:
            drawn_at.setdefault(str(walls([maze])), asked(chapter)[maze["place"]][1])
        return {maze["place"]: (str(walls([maze])), maze["pictures"]) for maze in mazes}

    rng, drawn_at = random.Random(seed), {}
    chapter = {"count": 7, "difficulty": [1.2, 1.8], "grid": ["square", "hexagon"], "mazes": {}}
    chapter |= {"drop": [], "order": [], "reroll": []}
    history = [(chapter, built(chapter))]
    for _ in range(30):
        chapter, before = history[-1]
        if rng.random() < 0.2:
            history.append(undone := rng.choice(history))
            assert [maze for maze, _ in built(undone[0]).values()] == [maze for maze, _ in undone[1].values()]
            history[-1] = undone[0], built(undone[0])
            continue
        other, edit = edited(rng, chapter)
        stored = EDITION.read_bytes()
        Path("book.yaml").write_text(text(other, published=True))
        is_allowed = run("export", "book.yaml", "--format", "json", "--jobs", "1").status == 0
        EDITION.write_bytes(stored)
        after, then, now = built(other), asked(chapter), asked(other)
        old, new = ([maze for maze, _ in mazes.values()] for mazes in (before, after))
        assert is_allowed == (new[: len(old)] == old)
        assert all(abs(drawn_at[after[place][0]] - now[place][1]) < 0.5001 for place in now)
        is_undo = any(now == asked(one) for one, _ in history[:-1]) and now != then
        history.append((other, after))
        if is_undo:
            continue
        same = [place for place in now if now[place] == then.get(place)]
        assert all(after[place][0] == before[place][0] for place in same)
        untouched = (place for place in same if str(place) not in other["mazes"] | chapter["mazes"])
        assert all(after[place][1] == before[place][1] for place in untouched)
        if edit in ("item", "list", "count", "ends") and not (other["mazes"] or other["drop"]):
            near = {place: [] for place in now if place not in same}
            for place, earlier in product(near, then.keys() - same):
                is_near = abs(drawn_at[before[earlier][0]] - now[place][1]) < 0.2501
                near[place] += [earlier] * (is_near and now[place][0] == then[earlier][0])
            assert len(set(old) & set(new)) >= len(same) + most_kept(near)


@pytest.mark.parametrize("seed", range(3))
def test_shapes_on_a_subject_have_the_same_pictures_at_the_second_build(exported, seed):
    shapes = enumerate(["dinosaur", "egg", "bone", "brontosaurus", "volcano", "dinosaur", "egg"], 1)
    own = ", ".join(f"{place}: {{shape: {name}}}" for place, name in shapes)
    first = exported(book(f"count: 8, difficulty: 1, mazes: {{{own}}}", f"subject: dinosaurs\nseed: {seed}"))
    assert exported() == first
