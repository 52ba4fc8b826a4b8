import json
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pypdfium2
import pytest
from hypothesis import settings

from bookbuilder.base.workers import collect_seldom
from bookbuilder.cli import main
from bookbuilder.pipeline.mazes import new_mazes

collect_ignore = ["books", "browser"]  # they are slow or need Chromium, and run when their folder is named

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")
collect_seldom()  # as the command does


@dataclass
class Result:
    status: int
    out: str
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*args):
        with pytest.raises(SystemExit) as stop:
            main([str(arg) for arg in args])
        return Result(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def make(run):
    """Writes book.yaml and builds it. Unless a status is given, the build must succeed."""

    def make(text, *args, status=0):
        Path("book.yaml").write_text(textwrap.dedent(text), encoding="utf-8")
        result = run("book.yaml", "--jobs", "1", *args)
        assert result.status == status, result.err
        return result

    return make


@pytest.fixture
def exported(run):
    """The mazes of a config's JSON export; of book.yaml, after writing it, if a text is given."""

    def exported(text=None, *args, config="book.yaml", stem="book"):
        if text:
            Path(config).write_text(textwrap.dedent(text), encoding="utf-8")
        result = run("export", config, "--format", "json", "--jobs", "1", *args)
        assert result.status == 0, result.err
        return json.loads(Path(f"output/{stem}.mazes.json").read_bytes())["mazes"]

    return exported


@pytest.fixture(scope="session")
def drawn_so_far():
    return {}


@pytest.fixture
def shared_mazes(drawn_so_far, monkeypatch):
    """Draws a recipe's maze once for all tests that use this.

    It is for tests of how mazes are printed. One that compares the mazes of two builds must not use it.
    """
    generate = new_mazes.generate

    def generate_once(recipe, attempt):
        if (key := (recipe, recipe.key, attempt)) not in drawn_so_far:
            drawn_so_far[key] = generate(recipe, attempt)
        return drawn_so_far[key]

    monkeypatch.setattr(new_mazes, "generate", generate_once)


@pytest.fixture
def texts():
    """The text of each page of a PDF."""

    def texts(path="output/book.pdf"):
        with pypdfium2.PdfDocument(Path(path).read_bytes()) as document:
            return [" ".join(page.get_textpage().get_text_range().split()) for page in document]

    return texts
