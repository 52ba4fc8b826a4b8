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
from bookbuilder.puzzles.kind import Saying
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
    in_short: str = ""  # for a page that has no room for more: the user's task, and the rules that one must know


def _rules(design: Design, chapter: Chapter, puzzle: Puzzle) -> list[str]:
    says = KINDS[puzzle.kind].says
    rules = (
        not chapter.show_ends and Saying("task_pick_ends"),
        says and says(puzzle),
        chapter.weave and Saying("task_weave"),
    )
    return [design.words.said(rule) for rule in rules if isinstance(rule, Saying)]


def _built_in_task(design: Design, chapter: Chapter, pair: Pair | None, has_rules: bool) -> str:
    if pair and pair.phrase != "task":
        return design.words[pair.phrase]
    if has_rules or not (chapter.ends == "center" or design.theme.tasks):
        return ""
    return design.words["task_center" if chapter.ends == "center" else "task"]


def entry(design: Design, index: int, place: int, puzzle: Puzzle, figure: Figure) -> Entry:
    """For a place in the chapter with that index."""
    before, chapter = design.book.all_chapters[:index], design.book.all_chapters[index]
    pair, number = pair_at(design, index, place, puzzle.mesh), place + sum(other.count for other in before)
    scene = chapter.scene[(place - 1) % len(chapter.scene)].scene if chapter.scene else None
    own, rules = own_task(chapter, place), _rules(design, chapter, puzzle)
    said = [*rules, design.words["task_loops"]] if chapter.loops else rules
    texts = dict.fromkeys(filter(None, [own or _built_in_task(design, chapter, pair, bool(said)), *said]))
    (task, *rest), story = texts or [""], chapter.story[place - 1] if place <= len(chapter.story) else ""
    words = task, scene, joined(" ", *rest), story, joined(" ", own, *rules) or task
    return Entry(number, index, place, puzzle, figure, chapter.show_ends, pair, *words)


def entries(design: Design, puzzles: Sequence[Puzzle], figures: Sequence[Figure]) -> list[Entry]:
    places = ((index, n + 1) for index, chapter in enumerate(design.book.all_chapters) for n in range(chapter.count))
    return [entry(design, *place, puzzle, figure) for place, puzzle, figure in zip(places, puzzles, figures)]


def ratings(some: Sequence[Entry]) -> list[float]:
    return [entry.puzzle.rating for entry in some]
