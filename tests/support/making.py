"""Puzzles and files for tests to start from."""

from pathlib import Path

from bookbuilder import make_maze
from bookbuilder.pipeline.open_book import OpenBook

EDITIONS = Path(__file__).parent.parent / "editions"


def made(seed, **chapter):
    """All of a puzzle, where `make_maze` shows only what programs may rely on."""
    return make_maze(seed, **chapter)._puzzle


def plan_for(path, settings=()):
    """The plan of a config's first printing."""
    book = OpenBook(path, settings)
    book.read()
    assert book.problems() == []
    return book.plan()


def passes_check(run, stem, *endings):
    """With no endings, all that the config built. Files that are named are checked as fully, but not painted again."""
    files = [f"output/{stem}{ending}.pdf" for ending in endings]
    result = run("check", *([*files, "--book"] if files else []), f"{stem}.yaml", "--jobs", "1")
    assert (result.status, result.err) == (0, "")
    return result
