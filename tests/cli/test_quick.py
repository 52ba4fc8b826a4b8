import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bookbuilder.base import files
from bookbuilder.base.words import for_shell
from bookbuilder.catalog import tables
from bookbuilder.catalog.pictures import task_key
from bookbuilder.catalog.scenes import scene
from bookbuilder.config.quick import quick_config


def as_sh_reads(line):
    return subprocess.run(["sh", "-c", f"printf '%s\\0' {line}"], capture_output=True).stdout.decode().split("\0")[:-1]


def test_each_run_writes_a_new_sheet_and_its_key_and_nothing_else(run, texts):
    Path("maze.edition.json").write_text("another book's")
    assert run("quick").status == run("quick").status == 0
    Path("output/maze-3-answers.pdf").write_text("a key whose sheet was thrown away")
    before = {path: path.read_bytes() for path in Path("output").iterdir()}
    assert run("quick", "answers=none").out.startswith(f"Wrote {Path('output/maze-4.pdf')}: 1 page, 1 maze.")
    assert {path: path.read_bytes() for path in before} == before and len(set(before.values())) == 5
    assert (sorted(os.listdir()), len(os.listdir("output"))) == (["maze.edition.json", "output"], 6)
    [sheet], [key] = texts("output/maze.pdf"), texts("output/maze-answers.pdf")
    assert "Name" in sheet and "Answer Key" in key


@pytest.mark.skipif(not shutil.which("sh"), reason="it needs a POSIX shell")
def test_the_printed_line_makes_the_same_sheets_again(run, texts):
    shutil.copy(Path(__file__).parents[1] / "editions/format-1/cat.png", "my cat.png")
    title = 'Zoë\'s $HOME & "co" `id`!'
    keys = f"title={title}", "pictures={start: my cat.png, finish: fish}", "grid=[square, hexagon]", "difficulty=easy"
    said = run("quick", *keys, "-o", "first", "-j1").out.splitlines()
    again = as_sh_reads(said[-1])
    assert (
        again[:-1] == ["bookbuilder", "quick", *keys] and f"The seed is {again[-1].removeprefix('seed=')}." in said[1]
    )
    assert run(*again[1:], "-j1").out.splitlines()[-1] == said[-1]
    for name in ("maze.pdf", "maze-answers.pdf"):
        assert Path("first", name).read_bytes() == Path("output", name).read_bytes()
    assert [title in text for text in texts("first/maze.pdf")] == [True, True]
    odd = ["a=*", "a=~", "a=b\\", "a=x\ny", "a=#;", "a=100%", "a={b,c}", "a=\\$"]
    assert as_sh_reads(" ".join(for_shell(word, on_windows=False) for word in odd)) == odd


def test_quotes_on_windows():
    typed = ["a=b", "a=[b, c]", "a=c:\\my cat.png", "a=It's $5"]
    assert [for_shell(word, True) for word in typed] == ["a=b", '"a=[b, c]"', '"a=c:\\my cat.png"', "'a=It''s $5'"]


def test_each_key_goes_to_the_book_or_its_chapter():
    keys = ["Trim=a4", "per-page=4", "style.corners=sharp", "answers.per_page=6", "seed=x", "language=French"]
    [printing] = quick_config(keys, "unused").printings
    book, [chapter] = printing.book, printing.book.chapters
    assert (book.seed, book.title, book.answers.per_page, round(book.trim[0], 2)) == ("x", "Labyrinthes", 6, 8.27)
    assert (chapter.seed, chapter.title, chapter.count, chapter.style.corners) == ("", "", 4, "sharp")
    [printing] = quick_config(["title=Hi", "grid=circle", "chapters=[{count: 3}, {grid: brick}]"], "1").printings
    assert [(one.title, one.count, *one.grid) for one in printing.book.chapters] == [
        ("Hi", 3, "circle"),
        ("Hi", 1, "brick"),
    ]


@pytest.mark.parametrize("keys", [[], ["pictures=animals"]])
def test_first_sheets_do_not_all_have_the_same_pictures(keys):
    assert len({quick_config(keys, str(seed)).printings[0].book.chapters[0].pictures[0] for seed in range(8)}) > 3


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("farm", "expected KEY=VALUE"),
        ("dificulty=easy", "Did you mean difficulty?"),
        ("difficulty=eazy", "Did you mean easy?"),
        ("corners=sharp", "Write style.corners="),
        ("age=4", "difficulty: first is for about"),
        ("style.wall_color=red", "Add paper=color, or"),
        ("shape={image: gone.png}", "starts from the current folder"),
        ("published=true", "quick keeps no record"),
        ("language=xx", "unknown language"),
    ],
)
def test_a_slip_is_named_as_it_was_typed_and_nothing_is_written(run, typed, message):
    result = run("quick", "count=2", typed)
    assert (result.status, os.listdir()) == (2, [])
    assert result.err.startswith(f"{typed}: ") and message in result.err and "--set" not in result.err


def test_of_several_that_want_one_name_just_one_gets_it_and_its_key(tmp_path):
    def add(n):
        for name in "ab":
            (tmp_path / f"{n}{name}").write_text(str(n))
        return files.add_new({tmp_path / f"{n}{name}": tmp_path / "out" / name for name in "ab"})

    with ThreadPoolExecutor(8) as pool:
        [winner] = [n for n, added in enumerate(pool.map(add, range(8))) if added]
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == [str(winner)] * 2
    (tmp_path / "out/a").unlink()
    assert not add(9) and os.listdir(tmp_path / "out") == ["b"]


def test_a_subject_gives_its_tasks_to_quick_sheets(run, texts):
    assert run("quick", "subject=dinosaurs", "count=3", "size=5x5", "seed=1", "--jobs", "1").status == 0
    phrases = tables.language("en").phrases
    tasks = [phrases[task_key(*pair)] for pair in scene("dinosaurs").pairs]
    assert [any(task in page for task in tasks) for page in texts("output/maze.pdf")] == [True] * 3
