"""A book's puzzles with their numbers, pictures and tasks."""

from collections.abc import Sequence
from typing import NamedTuple

from bookbuilder.base.errors import joined
from bookbuilder.catalog.scenes import Scene
from bookbuilder.config.assets import Pair
from bookbuilder.config.chapter import Chapter
from bookbuilder.figures.figure import Figure
from bookbuilder.plan.design import Design
from bookbuilder.plan.pairs import own_task, pair_at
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
    scene: Scene | None
    rule: str = ""  # all that the task leaves unsaid
    story: str = ""


def _instructions(design: Design, chapter: Chapter, place: int, puzzle: Puzzle, pair: Pair | None) -> list[str]:
    """The task, if there is one, and then every rule that applies."""
    rules = (
        not chapter.show_ends and "task_pick_ends",
        KINDS[puzzle.kind].task,
        chapter.weave and "task_weave",
        chapter.loops and "task_loops",
    )
    said = [design.words[phrase] for phrase in rules if phrase and isinstance(phrase, str)]
    tasks = (
        pair and pair.phrase != "task" and pair.phrase,
        chapter.ends == "center" and not said and "task_center",
        design.theme.tasks and not said and "task",
    )
    built_in = next((design.words[phrase] for phrase in tasks if phrase and isinstance(phrase, str)), "")
    return [text for text in dict.fromkeys([own_task(chapter, place) or built_in, *said]) if text]


def entry(design: Design, index: int, place: int, puzzle: Puzzle, figure: Figure) -> Entry:
    """For a place in the chapter with that index."""
    before, chapter = design.book.all_chapters[:index], design.book.all_chapters[index]
    pair, number = pair_at(design, index, place, puzzle.mesh), place + sum(other.count for other in before)
    scene = chapter.scene[(place - 1) % len(chapter.scene)].scene if chapter.scene else None
    task, *rules = _instructions(design, chapter, place, puzzle, pair) or [""]
    story = chapter.story[place - 1] if place <= len(chapter.story) else ""
    return Entry(number, index, place, puzzle, figure, chapter.show_ends, pair, task, scene, joined(" ", *rules), story)


def entries(design: Design, puzzles: Sequence[Puzzle], figures: Sequence[Figure]) -> list[Entry]:
    places = ((index, n + 1) for index, chapter in enumerate(design.book.all_chapters) for n in range(chapter.count))
    return [entry(design, *place, puzzle, figure) for place, puzzle, figure in zip(places, puzzles, figures)]


def ratings(some: Sequence[Entry]) -> list[float]:
    return [entry.puzzle.rating for entry in some]
