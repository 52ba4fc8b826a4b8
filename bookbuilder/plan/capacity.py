"""Refuses mazes whose cells would print too small, and says what would fit."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import floor

from bookbuilder.base.errors import Key, Refusal, counted, key_of
from bookbuilder.base.geometry import MM
from bookbuilder.catalog import tables
from bookbuilder.config.chapter import Chapter
from bookbuilder.figures.styles import STYLES
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.plan.answers import SMALLEST
from bookbuilder.plan.design import Design
from bookbuilder.plan.slots import LEAST_SHARE, Slot, puzzle_slot
from bookbuilder.puzzles.recipe import Recipe, proportions
from bookbuilder.puzzles.sizing import level_extent

_HEAVIEST = 0.5  # of an opening, for a wall
_TO_SPARE = 0.97  # markers and the rows of a mesh come in whole steps
_SHORT_TASK = 10  # words
_ALMOST_LETTER = 0.97  # the scale of a page; the services print none larger


def _millimeters(points: float) -> str:
    return f"{floor(round(points / MM * 10, 6)) / 10:g} mm"


def _nearest(chapter: Chapter, recipe: Recipe, slot: Slot, shrink: float) -> str:
    """The setting that makes a maze so much smaller, if there is one."""
    if recipe.size:
        columns, rows = (max(2, int(n * shrink)) for n in recipe.size)
        return f"size: {GRIDS[recipe.grid].sizes.spelled((columns, rows))}"
    if not recipe.target or not chapter.climb or recipe.hidden:
        return ""
    bounds = slot.entry.figure.bounds
    # A recorded maze may not have the usual size.
    own = bounds.width / UNIT - 0.5, bounds.height / UNIT - 0.5
    room = [shrink * side for side in (level_extent(recipe, recipe.target) if recipe.shape or recipe.in_scene else own)]
    levels = (tenths / 10 for tenths in range(floor(10 * recipe.target) - 1, 9, -1))
    fitting = (level for level in levels if all(a <= b for a, b in zip(level_extent(recipe, level), room)))
    if not (level := next(fitting, 0)):
        return ""
    return "difficulty: " + " to ".join(dict.fromkeys(f"{min(end, level):g}" for end in chapter.climb))


def _other_remedies(design: Design, chapter: Chapter, recipe: Recipe, slot: Slot) -> Iterator[str]:
    """Only those that this book has not used up."""
    if recipe.hidden and not (recipe.size or recipe.target):
        yield "set a size or a difficulty"
    if chapter.per_page > 1:
        yield "put fewer mazes on a page"
    if chapter.frame:
        yield "use a frame with more room inside"
    if design.page.scale < _ALMOST_LETTER:
        yield "use a larger trim"
    if design.theme.smallest_opening > tables.theme("classic").smallest_opening:
        yield "use theme: classic"
    if recipe.in_scene:
        yield "remove the scene"
    elif STYLES[slot.entry.figure.style].along_paths:
        yield "remove weave" if recipe.weave else "draw the paths as walls"
    if recipe.grid != "square":
        yield "use a square grid"
    if recipe.shape or recipe.hidden:
        yield "use a broader shape"


def _at_fault(chapter: Chapter, recipe: Recipe) -> tuple[str, Key]:
    """The items of the chapter's lists that this maze takes, in words, and the key to blame."""
    shape, key = recipe.shape or recipe.hidden, ("hidden" if recipe.hidden else "shape")
    words, blamed = list[str](), dict[str, int]()
    if len(set(chapter.grid)) > 1:
        words.append(f" on the {recipe.grid} grid")
        blamed = {"grid": (recipe.place - 1) % len(chapter.grid)}
    if shape and len(listed := getattr(chapter, key)) > 1:
        item = (recipe.place - 1) % len(listed)
        words.append(f" in {shape.label} (item {item + 1} of {key})")
        blamed = {key: item}
    alone = "size" if recipe.size else "hidden" if recipe.hidden else "difficulty"
    return "".join(words), next(iter(blamed.items()), (alone,))


def _too_fine(design: Design, slot: Slot) -> Refusal:
    chapter, least = design.book.all_chapters[slot.entry.chapter], design.theme.smallest_opening
    recipe = replace(chapter.recipe(slot.entry.place), proportions=proportions(design.book.trim, chapter.per_page))
    where, key = _at_fault(chapter, recipe)
    cause = f"cells would print {_millimeters(slot.opening)} wide{where}; the least is {_millimeters(least)}"
    others = [*["take that item out"] * bool(where), *_other_remedies(design, chapter, recipe, slot)]
    nearest = _nearest(chapter, recipe, slot, _TO_SPARE * slot.opening / least)
    remedies = [f"The nearest that fits is {nearest}."] * bool(nearest)
    remedies += [f"You can {'also ' * bool(nearest)}{', or '.join(others)}."] * bool(others)
    return Refusal(cause, " ".join(remedies), (*design.book.chapter_key(slot.entry.chapter), *key))


def _has_room(design: Design, slot: Slot) -> bool:
    return slot.opening >= design.theme.smallest_opening and slot.share >= LEAST_SHARE


def _too_wordy(design: Design, slot: Slot) -> Refusal | None:
    """None if the maze's own story or task is not at fault."""
    entry, is_alone = slot.entry, not slot.foot
    name, text = ("story", entry.story) if entry.story else ("task", entry.task)
    ends = [word.end() for word in re.finditer(r"\S+", text)]

    def is_too_long(count: int) -> bool:
        part = text[: ends[count - 1]] if count else ""
        shorter = entry._replace(story=part) if entry.story else entry._replace(task=part)
        return not _has_room(design, puzzle_slot(design, shorter, slot.box, is_alone))

    # A task of a few words is never worth giving up for finer cells.
    if not key_of(text) or is_too_long(0 if entry.story else min(_SHORT_TASK, len(ends))):
        return None
    most = bisect_left(range(len(ends)), True, key=is_too_long) - 1
    cause = f"this {name} of {counted(len(ends), 'word')} leaves too little room for maze {entry.number}"
    remedies = [f"shorten it to about {counted(most, 'word')}" if most > 0 else "remove it"]
    remedies += ["put fewer mazes on a page"] * (not is_alone)
    remedies += ["choose an easier level"] * (slot.share >= LEAST_SHARE)
    remedies += ["move some of it to a page of its own, under before"] * bool(entry.story)
    return Refusal(cause, f"You can {', or '.join(remedies)}.", key_of(text))


def cramped(design: Design, slots: Iterable[Slot]) -> list[Refusal]:
    """The worst case of each chapter; of the answers, if every puzzle fits."""
    entries: dict[int, Refusal] = {}
    answers: list[Refusal] = []
    for slot in sorted(slots, key=lambda slot: slot.opening):
        entry, least = slot.entry, design.theme.smallest_opening * (SMALLEST if slot.answer else 1)
        weight = design.book.style_of(entry.chapter).wall_weight or 0
        if slot.answer and slot.opening < least:
            width = _millimeters(slot.opening)
            cause = f"answer {entry.number} would have cells of {width}; the least is {_millimeters(least)}"
            answers.append(Refusal(cause, "Put fewer on a page, or use per_page: auto.", ("answers", "per_page")))
        elif not slot.answer and not _has_room(design, slot) and entry.chapter not in entries:
            if refusal := _too_wordy(design, slot) or (slot.opening < least and _too_fine(design, slot)):
                entries[entry.chapter] = refusal
        elif not slot.answer and not entries and weight > _HEAVIEST * slot.opening:
            most = floor(10 * _HEAVIEST * slot.opening) / 10
            cause = f"walls this heavy would choke maze {entry.number}"
            return [Refusal(cause, f"Use {most:g} or less.", design.book.style_key(entry.chapter, "wall_weight"))]
    return list(entries.values()) or answers[:1]
