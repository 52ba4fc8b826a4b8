import errno
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from bookbuilder import __version__, load_config
from bookbuilder.base.bundled import examples
from bookbuilder.cli import running
from bookbuilder.cli.topics import TOPICS

BOOK = "title: T\nchapters: [{count: 2, difficulty: easy}]\n"
LISTED = (
    "wilson octagon pumpkin fairy-tale mixed hedge avoid rocket halloween playful Baloo Hebrew answer_key lulu "
    "6x9in kids"
)
COMMAND = [sys.executable, "-m", "bookbuilder"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def test_the_closing_line_names_the_file_its_pages_and_mazes(make):
    assert make(BOOK).out.splitlines()[-1] == f"Wrote {Path('output/book.pdf')}: 8 pages, 2 mazes."
    assert make(BOOK, "-q").out == ""


def test_the_help_for_list_names_every_topic(run):
    assert set(TOPICS) <= set(re.findall(r"\w+", run("list", "--help").out))


def test_help_version_and_misuse(run):
    assert "bookbuilder new mybook" in run().out == run("--help").out
    assert run("--version").out == f"bookbuilder {__version__}\n"
    for args in (
        ["--frseh", "x.yaml"],
        ["missing.yaml"],
        ["export", "x.yaml"],
        ["list", "algoritm x"],
        ["quick", "--jobs", "0"],
    ):
        result = run(*args)
        assert (result.status, result.out) == (2, "") and result.err


def test_slips_on_the_command_line(run):
    assert run("new", "My", "Book").out.endswith('then run: bookbuilder "My Book.yaml"\n')
    assert run("new", "Zoë's").out.endswith("""then run: bookbuilder "Zoë's.yaml"\n""")
    Path("My Book.yaml").write_text(BOOK)
    assert run("My Book").status == run("check", "My Book").status == 0
    assert run("help").out == run("--help").out
    assert "Did you mean preview?" in run("prevew", "My Book.yaml").err


def test_check_says_when_the_config_has_moved_on(make, run):
    make(BOOK)
    assert run("check", "book.yaml").err == ""
    assert "build it again" in run("check", "book.yaml", "--set", "title=Fixed").err


def test_help_imports_neither_reportlab_nor_the_pdf_readers():
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "bookbuilder", "--help"], capture_output=True, text=True
    ).stderr
    assert "click" in imports
    assert not [name for name in ("reportlab", "pypdf", "pypdfium2", "pydantic") if name in imports]


@pytest.mark.parametrize(
    ("topic", "entry"),
    list(zip(TOPICS, LISTED.split(), strict=True)),
)
def test_list(run, topic, entry):
    assert entry in run("list", topic).out


@pytest.mark.parametrize("example", examples())
def test_new_writes_a_starter_with_its_own_seed_and_never_overwrites(run, example):
    assert run("new", "a", "--from", example).status == run("new", "b.yaml", "--from", example).status == 0
    text = Path("a.yaml").read_text(encoding="utf-8")
    assert text.startswith("# yaml-language-server: $schema=file:") and "bookbuilder.schema.json\n" in text
    assert len({load_config(path).own_seed for path in ("a.yaml", "b.yaml", examples()[example])}) == 3
    assert run("new", "a").status == 2
    assert Path("a.yaml").read_text(encoding="utf-8") == text


def test_new_composes_a_book_from_any_of_three_answers(run):
    def book(name, *options):
        assert "Put in your name" in run("new", name, *options).out
        assert Path(f"{name}.yaml").read_text(encoding="utf-8").startswith("# yaml-language-server: $schema=file:")
        return load_config(f"{name}.yaml")

    configs = book("a", "--subject", "Under the Sea"), book("b", "--ages", "adults"), book("c", "--mazes", "12")
    firsts = [(len(one.printings[0].orders), one.printings[0].orders[0].scene) for one in configs]
    assert [(count, scene and scene.name) for count, scene in firsts] == [(50, "sea"), (50, None), (12, "farm")]
    assert len({config.own_seed for config in configs}) == 3
    text = Path("a.yaml").read_bytes()
    assert run("new", "a", "--subject", "none").status == 2 and Path("a.yaml").read_bytes() == text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--subject dinosuars", '--subject dinosuars: unknown scene "dinosuars"\n  Did you mean dinosaurs?'),
        ("--subject=", "Choose from: birthday"),
        ("--ages 8-4", "--ages 8-4: .*\n.*adults or seniors"),
        ("--ages grownups", "not an age"),
        ("--mazes 9", "--mazes 9: .* from 10 to 200"),
        ("--mazes 201", "from 10 to 200"),
        ("--mazes many", "from 10 to 200"),
        ("--from kids --mazes 20", "takes no --mazes"),
        ("--from phrases --ages 4-8", "takes no --ages"),
    ],
)
def test_new_refuses_a_bad_answer_and_writes_nothing(run, options, words):
    result = run("new", "books/a", *options.split())
    assert (result.status, os.listdir()) == (2, [])
    assert re.search(words, result.err), result.err


@pytest.mark.parametrize("name", ["What?", "a:b", "CON", "nul.yaml", "Com1", "x./book", "a|b", "a\\b", 'say "hi"'])
def test_new_refuses_a_name_that_windows_forbids(run, name):
    result = run("new", name)
    assert (result.status, os.listdir()) == (2, [])
    assert "Windows" in result.err


@pytest.mark.parametrize("name", ["", "books/", ".book"])
def test_new_refuses_a_name_that_would_hide_the_file(run, name):
    result = run("new", name)
    assert (result.status, os.listdir()) == (2, [])
    assert "hidden" in result.err


def test_new_takes_names_that_only_look_forbidden(run):
    assert [run("new", name).status for name in ("console", "vol. 2", "sub/../com10", "Zoë's")] == [0] * 4
    assert run("new", "console.yml").status == 2


def test_preview_pictures_the_pages_the_cover_and_the_difficulty(run):
    Path("book.yaml").write_text(BOOK.replace("2", "20") + "printer: kdp")
    assert run("preview", "book.yaml").status == 0
    assert sorted(os.listdir("output")) == ["book-cover.png", "book-difficulty.png", "book-pages.png"]
    with Image.open("output/book-pages.png") as sheet:
        assert sheet.getpixel((30, 30)) != sheet.getpixel((340, 30)) == (255, 255, 255)  # page 1 faces nothing


@pytest.mark.parametrize(
    ("where", "code", "words"),
    [
        ("open", errno.EACCES, "book-answers.pdf: cannot write it: it is locked"),
        ("copy", errno.ENOSPC, "the disk is full"),
        ("copy", errno.EROFS, "the folder is read-only"),
    ],
)
def test_a_file_that_cannot_be_written_is_named_and_earlier_output_stays_whole(make, monkeypatch, where, code, words):
    make(BOOK + "answers: separate")
    before = {path: path.read_bytes() for path in [*Path("output").iterdir(), Path("book.edition.json")]}
    owner, name = (Path, "open") if where == "open" else (shutil, "copyfile")
    real = getattr(owner, name)

    def failing(path, *args, **options):
        if path.name == "book-answers.pdf" and args != ("wb",) and options.get("mode") != "wb":
            raise OSError(code, os.strerror(code))
        return real(path, *args, **options)

    with monkeypatch.context() as patch:
        patch.setattr(owner, name, failing)
        assert words in make(BOOK.replace("2", "3") + "answers: separate", "-q", status=1).err
    assert {path: path.read_bytes() for path in [*Path("output").iterdir(), Path("book.edition.json")]} == before


def test_an_output_folder_that_is_a_file(make):
    assert "in the way" in make(BOOK, "-o", "book.yaml", status=1).err


def test_redirected_messages_keep_their_letters_and_cannot_steer_a_terminal(tmp_path):
    (tmp_path / "מבוך.yaml").write_text('title: T\ntheme: "מבוך\\e[2J"\nchapters: [{count: 1}]', encoding="utf-8")
    result = subprocess.run(
        [*COMMAND, "מבוך.yaml"], cwd=tmp_path, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp437"}
    )
    assert result.returncode == 2
    assert 'מבוך.yaml:2: theme: unknown theme "מבוך\\x1b[2J"' in result.stderr.decode()


@contextmanager
def started(folder, *args, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True} | streams
    with subprocess.Popen([*COMMAND, *args], cwd=folder, start_new_session=True, **streams) as process:
        signal.alarm(100)  # a hang must end the test run, not stall it
        try:
            yield process
        finally:
            signal.alarm(0)
            process.kill()


def test_a_fresh_start_waits_for_the_first_build_that_succeeds_and_happens_once(make, run, monkeypatch):
    make(BOOK)
    Path("book.yaml").write_text("title: T")
    edits = [BOOK + "author: Twice", BOOK]

    def save_or_stop(_seconds):
        if not edits:
            raise KeyboardInterrupt
        Path("book.yaml").write_text(edits.pop())

    # Each round sleeps once to see a save, and once to let it finish.
    naps = cycle([save_or_stop, lambda _: None])
    monkeypatch.setattr(running, "time", SimpleNamespace(sleep=lambda seconds: next(naps)(seconds)))
    said = run("book.yaml", "--watch", "--fresh", "-j1").out
    assert (said.count("Wrote"), said.count("The earlier edition is now")) == (2, 1)


@posix
def test_watch_survives_a_bad_edit_and_sees_renames_and_images(tmp_path):
    def next_build():
        return "".join(iter(process.stdout.readline, "Watching for changes. Ctrl-C stops.\n"))

    def save(text):
        (tmp_path / "draft").write_text(text)
        (tmp_path / "draft").replace(tmp_path / "book.yaml")

    save(BOOK)
    with started(tmp_path, "book.yaml", "--watch") as process:
        assert "2 mazes" in next_build()
        save(BOOK + "front: [{image: art.png}]")
        assert "cannot find" in next_build()
        Image.new("L", (9, 9)).save(tmp_path / "art.png")
        assert "Wrote" in next_build()
        process.send_signal(signal.SIGINT)
        assert process.wait() == 0


@posix
def test_a_terminal_shows_progress_and_ctrl_c_leaves_earlier_output_whole(make, tmp_path):
    make(BOOK)
    before = Path("output/book.pdf").read_bytes(), Path("book.edition.json").read_bytes()
    screen, terminal = os.openpty()
    setting, shown = "chapters=[{count: 2000, difficulty: expert}]", b""
    with started(
        tmp_path,
        "book.yaml",
        "--set",
        setting,
        "--jobs",
        "2",
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "TTY_COMPATIBLE": "1", "TTY_INTERACTIVE": "1"},
    ) as process:
        while shown.count(b"/2000") < 3:
            shown += os.read(screen, 4096)
        os.killpg(process.pid, signal.SIGINT)
        while b"Stopped" not in shown:
            shown += os.read(screen, 4096)
        assert process.wait() == 130
    os.close(screen)
    os.close(terminal)
    assert b"Carving" in shown and b"Traceback" not in shown
    assert (Path("output/book.pdf").read_bytes(), Path("book.edition.json").read_bytes()) == before
    assert os.listdir("output") == ["book.pdf"]
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)  # no worker is left


INTERRUPTING = """
import importlib, os, signal, sys
from bookbuilder.cli import main

module, _, path = sys.argv.pop(1).partition(":")
*owners, name = path.split(".")
owner = importlib.import_module(module)
for step in owners:
    owner = getattr(owner, step)
real, stop, parent = getattr(owner, name), getattr(signal, sys.argv.pop(1)), os.getpid()


def interrupting(*args, **options):
    setattr(owner, name, real)
    result = real(*args, **options)
    if os.getpid() == parent:
        os.killpg(0, stop)
    return result


setattr(owner, name, interrupting)
main()
"""


@posix
@pytest.mark.parametrize(
    ("after", "stop"),
    [
        ("importlib._bootstrap:_load_unlocked", "SIGINT"),
        ("multiprocessing.process:BaseProcess.start", "SIGINT"),
        ("tempfile:mkdtemp", "SIGINT"),
        ("shutil:copyfile", "SIGINT"),
        ("shutil:copyfile", "SIGTERM"),
        ("os:fsync", "SIGINT"),
        ("os:replace", "SIGHUP"),
        ("concurrent.futures:ProcessPoolExecutor.shutdown", "SIGINT"),
    ],
)
def test_an_interrupt_at_an_awkward_moment_leaves_no_traceback_draft_or_half_a_book(make, tmp_path, after, stop):
    text = "title: T\nanswers: separate\nchapters: [{count: 2, size: 22x22, ends: longest}]"
    make(text)
    before = {path: path.read_bytes() for path in [*Path("output").iterdir(), Path("book.edition.json")]}
    Path("book.yaml").write_text(text.replace("count: 2", "count: 30"))  # enough work to start workers for
    (scratch := tmp_path / "scratch").mkdir()
    command = [sys.executable, "-c", INTERRUPTING, after, stop, "book.yaml", "--jobs", "2"]
    environment = os.environ | {"TMPDIR": str(scratch)}
    result = subprocess.run(command, env=environment, start_new_session=True, capture_output=True, text=True)
    assert (result.returncode, result.stderr.strip()) == (130, "Stopped. No file was left half written.")
    assert not [*tmp_path.rglob("*.part"), *scratch.iterdir()]
    assert len({path.read_bytes() == data for path, data in before.items()}) == 1  # all are replaced, or none
