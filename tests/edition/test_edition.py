import errno
import json
import os
import re
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest
from graphs import walls
from making import EDITIONS
from PIL import Image, ImageDraw

from bookbuilder import WriteError
from bookbuilder.base import files
from bookbuilder.edition import records
from bookbuilder.edition.file import FORMAT
from bookbuilder.pipeline.mazes import new_mazes

BOOK = "title: Kept\nchapters:\n  - {count: 3, difficulty: easy}\n  - {count: 2, grid: hexagon}\n"
EDITION = Path("book.edition.json")


@pytest.fixture
def no_generator(monkeypatch):
    return lambda: monkeypatch.setattr(new_mazes, "generate", lambda *_: pytest.fail("a maze was drawn"))


def geometry(maze):
    """Cells from 0 to 1000 across the maze, so that only the grid and not the page has a say."""
    (left, *_, right), bottom = sorted(x for x, _ in maze["cells"]), min(y for _, y in maze["cells"])
    return [
        [round(1000 * (x - left) / (right - left)), round(1000 * (y - bottom) / (right - left))]
        for x, y in maze["cells"]
    ]


def digest(value, length=12):
    return sha256(json.dumps(value).encode()).hexdigest()[:length]


def test_every_released_format_has_its_fixture():
    stored = [json.loads((folder / "every-kind.edition.json").read_bytes()) for folder in sorted(EDITIONS.iterdir())]
    released = FORMAT - ("dev" in records.__version__)
    assert [edition["format"] for edition in stored] == list(range(1, released + 1))


@pytest.mark.parametrize("folder", sorted(EDITIONS.iterdir()), ids=lambda folder: folder.name)
def test_stored_editions_give_their_mazes_with_no_generator(run, exported, no_generator, folder):
    shutil.copytree(folder, ".", dirs_exist_ok=True)
    no_generator()
    mazes, expected = (
        exported(config="every-kind.yaml", stem="every-kind"),
        json.loads((folder / "expected.json").read_bytes()),
    )
    for maze, (its_walls, some_cells, *its_rule) in zip(mazes, expected, strict=True):
        assert digest([walls([maze]), maze["rating"]]) == its_walls
        if its_rule:  # format 1 had no kinds of puzzle
            assert [digest([maze[key] for key in ("puzzle", "tokens", "arrows", "solution")])] == its_rule
        assert sum(geometry(maze)[::17], []) == pytest.approx(sum(some_cells, []), abs=1)  # noqa: RUF017
    for command in ("build", "preview", "check"):
        assert run(command, "every-kind.yaml", "--jobs", "1").status == 0
    stored, migrated = (json.loads((at / "every-kind.edition.json").read_bytes()) for at in (folder, Path()))
    for record in stored["mazes"]:
        record |= {"kind": "hidden"} if record.pop("hidden", False) else {}
        if "land" in record:
            record |= {"view": "roads", "recipe": record["recipe"].replace("in_scene=true", "view=roads")}
    assert (migrated["format"], migrated["mazes"]) == (FORMAT, stored["mazes"])
    assert exported(config="every-kind.yaml", stem="every-kind") == mazes
    assert "published" in run("every-kind.yaml", "--set", "chapters.2.reroll=").err


def stored_series(run, edit=lambda text: text, status=0):
    """Exports the series of format 1 after an edit. Gives what was said, and a digest of each maze."""
    if not Path("series.yaml").exists():
        shutil.copytree(EDITIONS / "format-1", ".", dirs_exist_ok=True)
    Path("series.yaml").write_text(edit((EDITIONS / "format-1/series.yaml").read_text(encoding="utf-8")))
    result = run("export", "series.yaml", "--format", "json", "--jobs", "1")
    assert result.status == status, result.err
    volumes = (json.loads(path.read_bytes())["mazes"] for path in sorted(Path("output").glob("*.json")))
    return result.err, [[digest(w, 8) for w in walls(each)] for each in volumes]


def with_count(text):
    return text.replace("{difficulty: beginner,", "{count: 10, difficulty: beginner,")


def test_a_chapter_that_had_ten_of_its_shapes_stops_until_it_has_a_count(run, no_generator):
    no_generator()
    said, _ = stored_series(run, status=2)
    assert said.startswith("series.yaml:9: ") and "add count: 10" in said
    assert stored_series(run, with_count)[1] == json.loads(Path("series-expected.json").read_bytes())


def test_format_1_keeps_its_unprinted_mazes_its_twins_and_its_images(run, no_generator):
    _, first = stored_series(run, with_count)
    no_generator()
    with Image.open("cat.png") as cat:
        cat.convert("RGBA").save("cat.png", compress_level=0)
    assert stored_series(run, with_count)[1] == first
    _, unrolled = stored_series(run, lambda text: with_count(text).replace(", reroll: [2]", ""))
    assert [n for n in range(16) if unrolled[0][n] != first[0][n]] == [1]
    _, shorter = stored_series(run, lambda text: re.sub(".*First.*\n", "", with_count(text)))
    assert shorter == [volume[2:] for volume in first]


def test_format_2_gives_twins_and_an_undone_seed_the_records_that_its_own_release_gives(exported, no_generator):
    """0.2.0 built three chapters, then the last two with another reroll and a seed. Never regenerate its file."""
    shutil.copy(Path(__file__).with_name("twins.edition.json"), EDITION)
    no_generator()
    keys = ("count: 1", "count: 2, reroll: [1]", "count: 2, algorithm: [wilson, prim]")
    exported("title: Twins\nchapters:\n" + "".join(f"- {{size: 4x4, {more}}}\n" for more in keys))
    runs = json.loads(EDITION.read_bytes())["builds"][-1]["volumes"]["1"]["mazes"]
    assert runs == [[2, 2], [6, 6], [1, 1], [4, 5]]


def test_format_2_keeps_its_pupils_its_earlier_build_and_its_trial(exported, no_generator):
    shutil.copytree(EDITIONS / "format-2", ".", dirs_exist_ok=True)
    no_generator()

    def digests(*args):
        return [digest(one, 8) for one in walls(exported(None, *args, config="class.yaml", stem="class"))]

    found = {"latest": digests(), "trial": digests("--set", "seed=trial")}
    config = Path("class.yaml")
    config.write_text(config.read_text().replace("count: 2, difficulty: beginner", "count: 2, difficulty: easy"))
    assert found | {"earlier": digests()} == json.loads(Path("class-expected.json").read_bytes())


def test_a_rebuild_keeps_its_mazes_and_rewrites_nothing(make, no_generator):
    assert "For a reprint, keep it with book.yaml" in make(BOOK).out
    pdf, stamp = Path("output/book.pdf").read_bytes(), EDITION.stat().st_ino
    no_generator()
    assert "Kept 5 mazes" in make(BOOK).out
    assert (Path("output/book.pdf").read_bytes(), EDITION.stat().st_ino) == (pdf, stamp)


def test_a_maze_of_30x40_takes_under_a_kilobyte(make):
    make("title: T\nchapters: [{size: 30x40, count: 5}]")
    assert EDITION.stat().st_size < 5 * 1000


def test_without_a_seed_fixing_the_title_changes_no_maze(exported):
    first = walls(exported(BOOK))
    exported(None, "--set", "seed=a trial")
    assert walls(exported(BOOK.replace("Kept", "Fixed"))) == first
    EDITION.unlink()
    assert walls(exported()) != first


def test_after_edits_a_rebuild_equals_a_fresh_build_even_if_an_image_changed(make):
    def paint(box):
        image = Image.new("L", (100, 100), 255)
        ImageDraw.Draw(image).ellipse(box, 0)
        image.save("blot.png")

    text = "seed: 1\n" + BOOK + "  - {count: 1, shape: {image: blot.png}}\n"
    paint((10, 10, 90, 90))
    make(text)
    paint((30, 10, 70, 90))
    edited = text.replace("count: 3", "count: 4").replace("hexagon", "circle")
    result = make(edited)
    assert "Kept 3 mazes" in result.out
    assert "book.yaml:6: maze 7 is replaced, because the image of the chapter's shape changed" in result.err
    rebuilt = Path("output/book.pdf").read_bytes()
    assert os.getcwd().encode() not in EDITION.read_bytes()
    EDITION.unlink()
    make(edited)
    assert Path("output/book.pdf").read_bytes() == rebuilt


def test_another_releases_mazes_outlive_an_edit_that_is_undone(exported, monkeypatch, no_generator):
    with monkeypatch.context() as earlier:
        earlier.setattr(records, "__version__", "0.0.1")
        first = walls(exported(BOOK))
    exported(BOOK.replace("easy", "medium"))
    no_generator()
    assert walls(exported(BOOK)) == first


def test_fresh_moves_the_old_file_to_a_numbered_backup(make):
    make(BOOK)
    old = EDITION.read_bytes()
    assert "book.edition.1.json" in make(BOOK.replace("Kept", "New"), "--fresh").out
    make(BOOK, "--fresh")
    assert Path("book.edition.1.json").read_bytes() == old != Path("book.edition.2.json").read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("count: 3", "count: 4", 3), ("count: 2", "count: 1", 4),
     ("easy", "hard", 3), ("hexagon", "hexagon, reroll: 2", 4),
     ("chapters:", "chapters:\n  - count: 1", 3), ("chapters:", "seed: 9\nchapters:", 2)],
)  # fmt: skip
def test_published_refuses_to_change_or_renumber(make, old, new, line):
    make(BOOK)
    make(text := BOOK + "published: true")
    before = EDITION.read_bytes(), Path("output/book.pdf").read_bytes()
    error = make(text.replace(old, new), status=2).err
    assert error.startswith(f"book.yaml:{line}: the book is published")
    assert "new chapter at the end" in error
    assert "published" in make(text, "--fresh", status=2).err
    assert (EDITION.read_bytes(), Path("output/book.pdf").read_bytes()) == before
    make(BOOK.replace("Kept", "Typo") + "  - count: 1\npublished: true")


def test_published_names_the_first_maze_that_would_change(make):
    book = "title: T\nchapters:\n- {size: 4x4, count: 1}\n- {size: 5x5, count: 3, algorithm: [prim, wilson]}\n"
    make(book)
    book += "published: true"
    assert "renumber or drop maze 3" in make(book.replace("wilson", "kruskal"), status=2).err
    assert "renumber or drop maze 4" in make(book.replace("count: 3", "count: 2"), status=2).err


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: b"", "damaged"),
        (lambda data: b"[]", "damaged"),
        (lambda data: data.replace(b'"sides":', b'"sides":1'), "damaged"),
        (lambda data: data.replace(b'"format":3', b'"format":4'), "newer"),
    ],
)
def test_a_damaged_or_newer_edition_is_refused_and_left_untouched(make, spoil, message):
    make(BOOK)
    EDITION.write_bytes(spoiled := spoil(EDITION.read_bytes()))
    for args in ((), ("--fresh",)):
        assert message in make(BOOK, *args, status=2).err
    assert EDITION.read_bytes() == spoiled


def test_an_edition_survives_an_editor_that_reformats_it(make):
    make(BOOK)
    EDITION.write_text(json.dumps(json.loads(EDITION.read_bytes()), indent=2), encoding="utf-8-sig", newline="\r\n")
    assert "Kept 5 mazes" in make(BOOK).out


def test_in_a_read_only_folder_the_book_is_still_built(make, run, monkeypatch):
    real = Path.open

    def refusing(path, mode="r", *args, **options):
        if mode == "xb":
            raise OSError(errno.EROFS, "Read-only file system")
        return real(path, mode, *args, **options)

    monkeypatch.setattr(Path, "open", refusing)
    assert "not recorded" in make(BOOK, "-q").err
    assert Path("output/book.pdf").exists()
    shutil.copytree(EDITIONS / "format-1", ".", dirs_exist_ok=True)
    assert run("every-kind.yaml", "--jobs", "1").err == ""  # it has all its mazes, migrated or not


@pytest.mark.parametrize(("step", "status"), [("replace", 1), ("read_bytes", 2)])
def test_a_locked_edition_file_stops_the_build_and_no_book_is_replaced(make, monkeypatch, step, status):
    make(BOOK)
    before = {path: path.read_bytes() for path in (EDITION, Path("output/book.pdf"))}
    real = getattr(Path, step)

    def locked(path, *others):
        if EDITION.name in [each.name for each in (path, *others)]:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(path, *others)

    with monkeypatch.context() as patch:
        patch.setattr(Path, step, locked)
        error = make(BOOK.replace("easy", "hard"), status=status).err
    assert error.startswith("book.edition.json: ") and "open" in error
    assert {path: path.read_bytes() for path in before} == before
    assert sorted(os.listdir()) == ["book.edition.json", "book.yaml", "output"]


def test_fresh_says_when_its_mazes_are_the_same_and_which_are_not(make):
    make(BOOK)
    assert "the same mazes as before" in make(BOOK, "--fresh").err
    assert "mazes 1-5 are replaced, because the book's seed" in make(BOOK.replace("Kept", "New"), "--fresh").err


def test_a_build_never_overwrites_what_another_recorded_meanwhile(tmp_path):
    (path := tmp_path / "x.json").write_bytes(b"theirs")
    with pytest.raises(WriteError, match="another build"):
        files.swap(path, b"as we read it", b"ours")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("x.json", b"theirs")]


def test_the_draft_of_a_killed_build_does_not_block_the_next(make):
    Path(".book.edition.json.part").write_text("{")
    os.utime(".book.edition.json.part", (1, 1))
    make(BOOK)
    assert sorted(os.listdir()) == ["book.edition.json", "book.yaml", "output"]


def test_simultaneous_builds_leave_whole_files(make):
    Path("book.yaml").write_text(BOOK)
    builds = [subprocess.Popen([sys.executable, "-m", "bookbuilder", "book.yaml", "-q"]) for _ in range(3)]
    assert [build.wait() for build in builds] == [0, 0, 0]
    assert os.listdir("output") == ["book.pdf"]
    assert "Kept 5 mazes" in make(BOOK).out


@pytest.mark.parametrize(("name", "with_item", "in_chapter"), [("format-1", 3, 5), ("format-2", 1, 10)])
def test_in_an_earlier_format_too_an_edit_replaces_only_what_it_changes(exported, name, with_item, in_chapter):
    def after(old, new):
        shutil.copytree(EDITIONS / name, ".", dirs_exist_ok=True)
        text = Path("every-kind.yaml").read_text(encoding="utf-8").replace("published: true", "")
        return walls(exported(text.replace(old, new, 1), config="every-kind.yaml", stem="every-kind"))

    stored = after("", "")
    assert sum(maze not in stored for maze in after("triangle, circle", "triangle, square")) == with_item
    assert sum(maze not in stored for maze in after("reroll: [2]", "reroll: [2], seed: new")) == in_chapter
