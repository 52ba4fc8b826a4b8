"""From a book's chapters to a recipe for each of its mazes."""

from collections import Counter
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from bookbuilder.catalog.printers import Size
from bookbuilder.config.load import Printing
from bookbuilder.config.schema import Chapter
from bookbuilder.errors import Key
from bookbuilder.maze.recipe import Recipe, spelled

# By the page's shape, then by mazes on a page. Margins and themes have no say, so they change no maze.
PROPORTIONS = {
    "portrait": {1: "portrait", 2: "landscape", 4: "portrait", 6: "landscape"},
    "square": {1: "square", 2: "landscape", 4: "square", 6: "landscape"},
    "landscape": {1: "landscape", 2: "portrait", 4: "landscape", 6: "square"},
}
_MAZE_KEYS = ("algorithm", "grid", "climb", "size", "ends", "shape", "hidden", "loops", "weave", "newest", "seed")


class Wanted(NamedTuple):
    recipe: Recipe
    chapter: Key


def proportions(trim: Size, per_page: int) -> str:
    ratio = trim[0] / trim[1]
    return PROPORTIONS["portrait" if ratio < 0.9 else "landscape" if ratio > 1.1 else "square"][per_page]


def chapter_digest(chapter: Chapter) -> str:
    """Part of the edition format. Defaults are left out, so that a new key changes no recorded recipe."""
    plain = Chapter.model_construct()
    keys = [
        f"{key}={spelled(getattr(chapter, key))}" for key in _MAZE_KEYS if getattr(chapter, key) != getattr(plain, key)
    ]
    return sha256(" ".join(keys).encode()).hexdigest()[:12]


def wanted(printing: Printing, book_seed: str) -> list[Wanted]:
    """In book order. `book_seed` serves where the printing has no seed of its own."""
    book, found = printing.book, []
    occurrences = Counter[str]()
    for index, chapter in enumerate(book.all_chapters):
        occurrences[digest := chapter_digest(chapter)] += 1
        for place in range(1, chapter.count + 1):
            recipe = replace(
                chapter.recipe(place),
                seed=book.seed or book_seed,
                volume=printing.volume,
                chapter=digest,
                occurrence=occurrences[digest],
                reroll=chapter.reroll.get(place, 0),
                proportions=proportions(printing.maze_trim, chapter.per_page),
            )
            found.append(Wanted(recipe, book.chapter_key(index)))
    return found
