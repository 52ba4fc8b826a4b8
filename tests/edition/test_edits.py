"""Edits, trials and undos: an edition never forgets."""

import json
import os
import random
import shutil
from pathlib import Path

import pytest
from graphs import walls
from PIL import Image, ImageDraw

BOOK = "title: Kept\nchapters:\n  - {count: 3, difficulty: easy}\n  - {count: 2, grid: hexagon}\n"
EDITION = Path("book.edition.json")


def book(*chapters, more=""):
    return f"title: T\n{more}\nchapters:\n" + "".join(f"- {{size: 5x5, {chapter}}}\n" for chapter in chapters)


def test_a_seed_that_is_added_and_taken_out_again_loses_nothing(exported):
    first = walls(exported(BOOK))
    retitled = BOOK.replace("Kept", "Other")
    seeded = walls(exported(retitled + "seed: 5"))
    assert walls(exported(retitled)) == first != seeded
    assert walls(exported(retitled + "seed: 5")) == seeded


def test_a_seed_that_is_taken_out_to_keep_it_private_changes_no_maze(exported):
    exported(BOOK + "seed: 5")
    last = walls(exported(BOOK + "seed: 6"))
    assert walls(exported(BOOK)) == last


def test_an_image_saved_again_with_the_same_pixels_gives_the_same_mazes(exported):
    def save(mode, hidden_color, **saving):
        image = Image.new("RGB", (90, 90), hidden_color)
        image.putalpha(0)
        ImageDraw.Draw(image).ellipse((10, 20, 80, 70), "black")
        image.convert(mode).save("blot.png", **saving)
        return Path("blot.png").read_bytes()

    data = save("RGBA", "white")
    chapters = "[{count: 2, difficulty: easy, shape: blot.png}, {count: 1, hidden: blot.png}]"
    first = walls(exported(f"title: T\nchapters: {chapters}"))
    for mode, hidden_color, saving in [
        ("RGBA", "white", {"compress_level": 0}),
        ("RGBA", "red", {}),
        ("LA", "black", {"dpi": (300, 300)}),
    ]:
        assert save(mode, hidden_color, **saving) != data
        assert walls(exported()) == first
        EDITION.unlink()
        assert walls(exported()) == first


A, B, C = (f"count: 1, title: {name}" for name in "ABC")
SAME, OTHER = "count: 1", "count: 1, algorithm: prim"
SEA, SPACE = "count: 1, pictures: sea", "count: 1, pictures: space"


@pytest.mark.parametrize(
    ("before", "after", "sources"),
    [
        ([A, B], [f"{A}, loops: 0.5", B], [None, 1]),
        ([A, B], [B, A], [1, 0]),
        ([A, B], [B], [1]),
        ([A, B], [C, A, B], [None, 0, 1]),
        ([A, B], [C, SAME], [0, 1]),
        ([A, B, C], [B, A, SAME], [1, 0, 2]),
        ([A, A], [OTHER, A], [None, 1]),
        ([SAME, SAME], [OTHER, SAME], [None, 1]),
        ([SAME, SAME], [OTHER, SAME, SAME], [None, 0, 1]),
        ([SAME, SAME], [SAME, SAME, SAME], [0, 1, None]),
        ([SAME, OTHER, SAME], [OTHER, SAME], [1, 2]),
        ([SAME, SAME, SAME], [SAME, OTHER, SAME], [0, None, 2]),
        ([SEA, SPACE], [SPACE, SEA], [1, 0]),
        (["count: 1", "count: 2"], ["count: 2", "count: 1"], [1, 2, 0]),
        (["count: 1", "count: 2"], ["count: 2", "count: 3"], [0, None, 1, 2, None]),
    ],
)  # fmt: skip
def test_mazes_follow_their_chapter_among_others_with_the_same_keys(exported, before, after, sources):
    first, second = walls(exported(book(*before))), walls(exported(book(*after)))
    assert [first.index(maze) if maze in first else None for maze in second] == sources
    assert walls(exported(book(*before))) == first


def test_a_chapter_that_comes_back_gets_its_own_mazes(exported):
    first = walls(exported(book(A, B, C)))
    exported(book(C))
    assert walls(exported(book(B, C))) == first[1:]


def test_a_new_twin_never_gets_the_maze_that_a_reroll_replaced(exported):
    first = walls(exported(book("count: 2")))
    rolled = walls(exported(book("count: 2, reroll: [2], title: A")))
    twins = walls(exported(book("count: 2", "count: 2, reroll: [2], title: A")))
    assert twins[2:] == rolled and not any(maze in first for maze in twins[:2])


def test_notes_follow_the_chapters_that_the_mazes_followed(make):
    make(book("count: 1", "count: 1"))
    make(book("count: 1", "count: 1", "count: 1, title: New"))
    make(book("count: 1, title: New", "count: 1", "count: 1"))
    make(book("count: 1", "count: 1", "count: 1"))
    said = make(book("count: 1", "count: 1")).err
    assert "maze 1 is left out" in said and "replaced" not in said


def test_a_note_blames_no_seed_for_a_reroll_beside_another_edit(make):
    make(book("count: 2, grid: [square, hexagon]"))
    said = make(book("count: 2, grid: [square, brick], reroll: [1]")).err
    assert "maze 1 is replaced, because reroll changed" in said and "seed" not in said


@pytest.mark.parametrize(
    ("old", "new", "note"),
    [
        ("easy", "hard", "3: mazes 1-3 are replaced, because the chapter's difficulty changed"),
        ("hexagon", "circle, loops: 0.2", "4: mazes 4-5 are replaced, because the chapter's grid and loops changed"),
        ("easy", "easy, reroll: [1, 3]", "3: mazes 1, 3 are replaced, because reroll changed"),
        ("hexagon", "hexagon, seed: 2", "4: mazes 4-5 are replaced, because the chapter's seed"),
        ("hexagon", "hexagon, per_page: 2", "4: mazes 4-5 are replaced, because the trim or per_page"),
        ("Kept", "Kept\nseed: 4", "2: mazes 1-5 are replaced, because the book's seed changed"),
        (
            "count: 3",
            "count: 2",
            "3: the last build's maze 3 is left out, because a count is lower; the mazes that rem",
        ),
        ("easy", "first", "3: mazes 1-3 are replaced, because the chapter's difficulty changed"),
        ("easy", "1, scene: farm", "3: mazes 1-3 are replaced, because the chapter's difficulty and scene changed"),
    ],
)
def test_a_build_says_which_mazes_it_replaces_and_why(make, old, new, note):
    make(BOOK)
    error = make(BOOK.replace(old, new), "-q").err
    assert error.startswith(f"Note: book.yaml:{note}") and error.count("Note") == 1
    assert make(BOOK.replace(old, new)).err == ""


def test_mazes_that_only_move_are_not_called_replaced(make):
    text = "title: T\nchapters:\n- {count: 3, difficulty: 1 to 2}\n"
    make(text)
    text = text.replace("- ", "- {count: 2}\n- ")
    assert make(text).err == ""
    assert make(text.replace("3", "4")).err == ""


@pytest.mark.parametrize("more", ["", "seed: 8\n"])
@pytest.mark.parametrize("command", ["build", "preview"])
def test_a_config_renamed_without_its_edition_stops_and_names_it(make, run, more, command):
    make(more + BOOK)
    Path("stranger.edition.json").write_text("{")
    Path("book.yaml").unlink()
    Path("new.yaml").write_text(more + BOOK.replace("Kept", "Retitled"))
    result = run(command, "new.yaml")
    assert result.status == 2 and "book.edition.json looks like its own" in result.err
    EDITION.rename("new.edition.json")
    assert "Kept 5 mazes" in run(command, "new.yaml").out


def test_a_copy_or_another_book_is_not_taken_for_a_renamed_one(make, run):
    make(BOOK)
    for name, text in {"copy": BOOK, "seeded": BOOK + "seed: 3", "unlike": book(SAME), "twin": BOOK}.items():
        Path(f"{name}.yaml").write_text(text)
        assert run(f"{name}.yaml", *["--fresh"] * (name == "twin")).status == 0
        Path("book.yaml").unlink(missing_ok=True)


def test_two_configs_never_share_an_edition_file(make, run):
    make(BOOK)
    before = EDITION.read_bytes()
    Path("book.yml").write_text(BOOK.replace("easy", "hard"))
    for name in ("book.yml", "book.yaml"):
        result = run(name)
        assert result.status == 2 and "would share one edition file" in result.err
    assert EDITION.read_bytes() == before
    Path("book.yaml").unlink()
    assert "Kept 2 mazes" in run("book.yml").out


def test_a_trial_is_not_what_published_locks_in(make, exported):
    first = walls(exported(BOOK))
    assert "This is a trial" in make(BOOK, "--set", "chapters.1.difficulty=hard").err
    assert walls(exported(BOOK + "published: true")) == first


@pytest.mark.parametrize(
    "args", [["--set", "chapters.2.count=5"], ["--set", "published=false", "--set", "seed=2"],
             ["--set", "published=false", "--set", "title=New", "--fresh"]],
)  # fmt: skip
def test_a_trial_neither_locks_a_published_book_out_nor_unlocks_it(make, exported, args):
    first = walls(exported(BOOK))
    make(text := BOOK + "published: true", *args)
    assert "published" in make(text + "\nseed: 2", status=2).err
    assert walls(exported(text)) == first
    assert sorted(os.listdir()) == ["book.edition.json", "book.yaml", "output"]


def test_a_trial_with_fewer_mazes_changes_none_that_dodged_a_repeat(exported):
    text = "title: T\nseed: 2\nchapters:\n" + "- {{difficulty: beginner, grid: triangle, count: {}}}\n" * 2
    exported(text.format(5, 15))
    raised = walls(exported(text.format(15, 15)))
    exported(None, "--set", "chapters.1.count=1", "--set", "chapters.2.count=1")
    assert walls(exported()) == raised


@pytest.mark.parametrize("setting", ["title=Other", "chapters.1.count=40", "seed=3"])
def test_a_trial_before_the_first_build_changes_nothing_of_it(exported, setting):
    text = "title: T\nchapters: [{size: 3x4, count: 5}, {size: 3x4, count: 20, seed: 2}]"
    plain = walls(exported(text))
    EDITION.unlink()
    exported(None, "--set", setting)
    assert walls(exported()) == plain


def test_a_trial_that_is_written_into_the_config_keeps_its_mazes(exported, monkeypatch):
    exported(BOOK)
    tried = walls(exported(None, "--set", "chapters.1.difficulty=hard"))
    monkeypatch.setattr("bookbuilder.pipeline.mazes.new_mazes.generate", lambda *_: pytest.fail("a maze was drawn"))
    assert walls(exported(BOOK.replace("easy", "hard"))) == tried


def test_a_published_book_with_no_edition_file_is_refused_even_after_a_trial(make):
    text = BOOK + "published: true"
    assert make(text, status=2).err.startswith("book.yaml:5: the book is published, but book.edition.json is missing")
    assert os.listdir() == ["book.yaml"]
    make(text, "--set", "published=false")
    assert "holds only trials" in make(text, status=2).err


def test_a_published_book_with_other_pages_needs_its_cover_uploaded_again(make):
    text = "title: T\nprinter: kdp\nchapters: [{count: 24, difficulty: beginner}]\n"
    make(text)
    text += "published: true\n"
    assert make(text).err == ""
    longer = text + "back: [notes, notes]"
    assert "had 32 pages, and now has 34" in make(text, "--set", "back=[notes, notes]").err
    assert make(text).err == ""
    assert "Upload its cover again" in make(longer, "-q").err
    assert make(longer).err == ""


def edited(rng, config):
    """Mazes of 3x4 are few, so that repeats have to be dodged all the time."""
    config = json.loads(json.dumps(config))
    chapters = config["chapters"]
    chapter = rng.choice(chapters)
    new = {"size": "3x4", "count": rng.randint(1, 4)}
    volumes = config["volumes"] or [{}]
    volume, longer = rng.choice(volumes), [*volumes[:2], {"subtitle": rng.choice("PQRS")}]
    rng.choice([
        lambda: config.update(title=rng.choice("XYZ")),
        lambda: config.update(seed=rng.choice([None, 1, 2])),
        lambda: chapter.update(count=rng.randint(1, 6), reroll=None),
        lambda: chapter.update(title=rng.choice([None, "A", "B"])),
        lambda: chapter.update(algorithm=rng.choice([None, "wilson"])),
        lambda: chapter.update(reroll=rng.choice([None, [1], [1, 1]])),
        lambda: rng.shuffle(chapters),
        lambda: len(chapters) < 4 and chapters.insert(rng.randint(0, len(chapters)), new),
        lambda: len(chapters) > 1 and chapters.remove(chapter),
        lambda: config.update(volumes=rng.sample(longer, len(longer))),
        lambda: config.update(volumes=rng.sample(volumes, len(volumes) - 1) or None),
        lambda: volume.update(subtitle=rng.choice([None, *"PQRS"])),
    ])()  # fmt: skip
    return config


@pytest.mark.parametrize("seed", range(4))
def test_a_config_always_gives_the_mazes_that_it_last_gave_whatever_trials_came_between(run, seed):
    def exported(text, *settings):
        Path("book.yaml").write_text(text)
        assert run("export", "book.yaml", "--format", "json", "--jobs", "1", *settings).status == 0
        return [
            maze for path in sorted(Path("output").glob("*.json")) for maze in json.loads(path.read_bytes())["mazes"]
        ]

    rng = random.Random(seed)
    configs = [{"title": "T", "answers": "none", "volumes": None, "chapters": [{"size": "3x4", "count": 6}] * 2}]
    steps = []
    for _ in range(45):
        configs.append(rng.choice(configs) if rng.random() < 0.35 else edited(rng, configs[-1]))
        tried = edited(rng, edited(rng, configs[-1]))
        settings = [word for key, value in tried.items() for word in ("--set", f"{key}={as_typed(value)}")]
        steps += [(as_typed(configs[-1]), ())] + [(as_typed(configs[-1]), settings)] * (rng.random() < 0.4)

    gave, recorded, written = {}, [], []
    for text, settings in steps:
        mazes = walls(exported(text, *settings))
        assert len({str(maze[0]) for maze in mazes}) == len(mazes)
        now = json.loads(EDITION.read_bytes())["mazes"]
        assert now[: len(recorded)] == recorded
        recorded = now
        if not settings:
            assert gave.setdefault(text, mazes) == mazes
            written.append((text, mazes))
    EDITION.unlink()
    shutil.rmtree("output")
    assert [(text, walls(exported(text))) for text, _ in written] == written


def as_typed(value):
    """With no key that has no value, as a person would write it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {as_typed(each)}" for key, each in value.items() if each is not None) + "}"
    return f"[{', '.join(map(as_typed, value))}]" if isinstance(value, list) else "" if value is None else str(value)


MIXED = "title: T\nseed: 1\nchapters:\n- {size: 5x5, count: 4, grid: [square, hexagon, triangle, octagon]%s}\n"


@pytest.mark.parametrize("is_recorded", [True, False])
def test_another_item_in_a_list_replaces_only_its_own_maze(exported, is_recorded):
    first = walls(exported(MIXED % ""))
    if not is_recorded:
        EDITION.unlink()
    second = walls(exported((MIXED % "").replace("hexagon", "brick")))
    assert [one == other for one, other in zip(first, second, strict=True)] == [True, False, True, True]


def test_a_new_chapter_seed_replaces_all_its_mazes_even_beside_another_edit(exported):
    first = walls(exported(MIXED % ", seed: a"))
    second = walls(exported((MIXED % ", seed: b").replace("hexagon", "brick")))
    assert not any(maze in first for maze in second)


def test_a_higher_count_changes_no_maze_of_a_like_chapter_even_with_no_edition_file(exported):
    first = walls(exported(book("count: 2", "count: 4")))
    EDITION.unlink()
    assert walls(exported(book("count: 4", "count: 4")))[4:] == first[2:]
