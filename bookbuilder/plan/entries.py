"""A book's puzzles with their numbers, pictures and tasks."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from bookbuilder.config.assets import Pair, picture_set
from bookbuilder.config.chapter import Chapter
from bookbuilder.figures.figure import Figure
from bookbuilder.plan.design import Design
from bookbuilder.puzzles.kinds import KINDS
from bookbuilder.puzzles.puzzle import Puzzle


class Entry(NamedTuple):
    number: int
    chapter: int  # an index
    place: int  # in its chapter, from 1
    puzzle: Puzzle
    figure: Figure
    show_ends: bool
    pair: Pair | None
    task: str


def _task(design: Design, chapter: Chapter, puzzle: Puzzle, pair: Pair | None) -> str:
    """The user's own words, or else the first phrase that applies."""
    phrases = (
        not chapter.show_ends and "task_pick_ends",
        KINDS[puzzle.kind].task,
        pair and pair.phrase != "task" and pair.phrase,
        chapter.weave and "task_weave",
        chapter.loops and "task_loops",
        chapter.ends == "center" and "task_center",
        design.theme.tasks and "task",
    )
    built_in = next((design.words[phrase] for phrase in phrases if phrase and isinstance(phrase, str)), "")
    return (pair and pair.task) or built_in


def entries(design: Design, puzzles: Sequence[Puzzle], figures: Sequence[Figure]) -> list[Entry]:
    found: list[Entry] = []
    # The theme's pictures run on from chapter to chapter.
    themed = cycle(picture_set(design.theme.pictures) if design.theme.pictures != "none" else (None,))
    for index, chapter in enumerate(design.book.all_chapters):
        for place, pair in zip(range(1, chapter.count + 1), cycle(chapter.pictures) if chapter.pictures else themed):
            puzzle, figure, shown = puzzles[len(found)], figures[len(found)], pair if chapter.show_ends else None
            task = _task(design, chapter, puzzle, shown)
            found.append(Entry(len(found) + 1, index, place, puzzle, figure, chapter.show_ends, shown, task))
    return found


def drawn_pairs(some: Sequence[Entry]) -> list[Pair]:
    """Their pictures, for decoration. Users' own images are left out: they may be too coarse to print larger."""
    pairs = (entry.pair for entry in some)
    return list(dict.fromkeys(p for p in pairs if p and isinstance(p.start, str) and isinstance(p.finish, str)))


def ratings(some: Sequence[Entry]) -> list[float]:
    return [entry.puzzle.rating for entry in some]
