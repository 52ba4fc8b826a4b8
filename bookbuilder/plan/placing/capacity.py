"""Refuses mazes whose cells would print too small, and proposes edits to give them room."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from math import ceil, floor

from bookbuilder import views
from bookbuilder.base.errors import Edit, Key, Refusal, Shortfall, counted, key_of
from bookbuilder.base.geometry import MM
from bookbuilder.config.orders import Order
from bookbuilder.plan.design import Design
from bookbuilder.plan.paging.answers import SMALLEST
from bookbuilder.plan.placing.legibility import HEAVIEST_WALL, fineness, is_choked, least_type, legibility, token_sizes
from bookbuilder.plan.placing.proposals import for_drill, for_room, proposal_of
from bookbuilder.plan.placing.slots import LEAST_SHARE, Slot, puzzle_slot
from bookbuilder.puzzles.kinds import KINDS
from bookbuilder.puzzles.puzzle import MOST_LETTERS

_SHORT_TASK = 10  # words
_SPECK = 1  # points; smaller type means that the walls leave it no room, whatever size it was given
_MORE_ROOM = "Give it more room, or ask less of it."


def _millimeters(points: float) -> str:
    """A length in words. It is rounded down, and a least size up, so that too small never reads as enough."""
    tenths = floor(round(points / MM * 10, 6))
    return f"{tenths / 10:g} mm" if tenths > 0 else "under 0.1 mm"


def _least_millimeters(points: float) -> str:
    return f"{ceil(round(points / MM * 10, 6)) / 10:g} mm"


def _hint(slot: Slot) -> str:
    """What may give a maze room, but is the user's own to choose."""
    recipe, puzzle, kind = slot.entry.order.recipe, slot.entry.puzzle, KINDS[slot.entry.puzzle.kind]
    is_typed = kind.blanks or any(len(token.text) > MOST_LETTERS for token in puzzle.tokens)
    hints = ["use shorter texts"] * bool(slot.legend.overflow and is_typed) + kind.remedies(recipe)
    hints += ["use a broader shape"] * bool(recipe.shape or recipe.hidden)
    return f"It may also help to {', or '.join(hints)}." if hints else ""


def _at_fault(order: Order) -> tuple[str, str]:
    """The items of the chapter's lists that a maze takes, in words, and the key to blame."""
    recipe = order.recipe
    shape, key = recipe.shape or recipe.hidden, ("hidden" if recipe.hidden else "shape")
    on_grid = f" on the {recipe.grid} grid" * (order.item_of("grid") is not None)
    if shape and (item := order.item_of(key)) is not None:
        return f"{on_grid} in {shape.label} (item {item + 1} of {key})", key
    if on_grid:
        return on_grid, "grid"
    return "", "size" if recipe.size else "hidden" if recipe.hidden else "difficulty"


def _small_tokens(design: Design, slot: Slot) -> str:
    """What is wrong with a maze's tokens, in words."""
    entry, scale, least = slot.entry, slot.fitted.at.scale, least_type(design, slot.answer)
    size = min(token_sizes(design, entry, scale, slot.answer).type.values(), default=least)
    if _SPECK <= size < least:
        return f"letters and digits of {floor(10 * size) / 10:g} pt; the least is {least:g} pt"
    growths = (1.03**n for n in range(1, 400))
    growth = next((each for each in growths if legibility(design, entry, each * scale, slot.answer) >= 1), 1)
    what, needed = "tokens" if entry.puzzle.tokens else "arrows", growth * slot.opening
    return f"cells of {_millimeters(slot.opening)}; its {what} need {_least_millimeters(needed)}"


def _crowded_out(slot: Slot) -> str:
    kind = KINDS[slot.entry.puzzle.kind]
    legend = "blanks" if kind.blanks or kind.word_list else "list of questions"
    return f"its {legend} would leave too little room for {'answer' if slot.answer else 'maze'} {slot.entry.number}"


def _too_fine(design: Design, slot: Slot) -> tuple[str, str]:
    """The cause, and the maze's key to blame."""
    if slot.legend.overflow:
        return _crowded_out(slot), "puzzle"
    (where, key), least = _at_fault(slot.entry.order), design.theme.smallest_opening
    if legibility(design, slot.entry, slot.fitted.at.scale, slot.answer) < min(slot.opening / least, 1):
        return f"maze {slot.entry.number}{where} would have {_small_tokens(design, slot)}", key
    return f"cells would print {_millimeters(slot.opening)} wide{where}; the least is {_least_millimeters(least)}", key


def _least_for_crayon(slot: Slot) -> float:
    """The opening that its view asks for a small child's maze; 0 for any other."""
    return views.placing(slot.entry.puzzle.view).least_opening(slot.entry.puzzle)


def _too_narrow(slot: Slot) -> tuple[str, str]:
    """The cause, and the maze's key to blame."""
    width, least = _millimeters(slot.opening), _least_millimeters(_least_for_crayon(slot))
    if slot.entry.order.recipe.road:
        return f"a road of {least} would run into itself in the room that maze {slot.entry.number} has", "road"
    cause = f"the road of maze {slot.entry.number} would print {width} wide; a small child needs {least}"
    return cause, "per_page" if slot.entry.order.per_page > 1 else "difficulty"


def _has_room(design: Design, slot: Slot) -> bool:
    is_wide = fineness(design, slot.entry, slot.fitted) >= 1 and slot.opening >= _least_for_crayon(slot)
    return is_wide and slot.share >= LEAST_SHARE


def _too_wordy(design: Design, slot: Slot) -> Refusal | None:
    """The refusal of a maze's own story or task. None if that is not at fault."""
    entry, is_alone = slot.entry, not slot.foot
    task = entry.rule if entry.leads_with_rule else entry.task
    name, text = ("story", entry.story) if entry.story else ("task", task)
    ends = [word.end() for word in re.finditer(r"\S+", text)]

    def is_too_long(count: int) -> bool:
        part = text[: ends[count - 1]] if count else ""
        shorter = entry._replace(rule=part) if entry.leads_with_rule else entry._replace(task=part)
        shorter = entry._replace(story=part) if entry.story else shorter
        return not _has_room(design, puzzle_slot(design, shorter, slot.box, is_alone))

    # A task of a few words is never worth giving up for finer cells.
    if not key_of(text) or is_too_long(0 if entry.story else min(_SHORT_TASK, len(ends))):
        return None
    most = bisect_left(range(len(ends)), True, key=is_too_long) - 1
    cause = f"this {name} of {counted(len(ends), 'word')} leaves too little room for maze {entry.number}"
    key, order = key_of(text), entry.order
    words = f"shorten {{}} to {counted(most, 'word')}" if most > 0 else "leave {} empty"
    shorter = proposal_of(
        "shorter", [Edit(key, text[: ends[most - 1]] if most > 0 else "", words)], is_last_resort=most <= 0
    )
    hint = "Some of it could go on a page of its own, under before." * bool(entry.story)
    refusal = Shortfall(cause, f"Shorten it, or give the maze more room. {hint}".strip(), key)
    return refusal.proposing(key, shorter, *for_room(design, order), maze=(order.chapter, order.place), hint=hint)


def _small_answer(design: Design, slot: Slot) -> Refusal | None:
    least, number, key = SMALLEST * design.theme.smallest_opening, slot.entry.number, ("answers", "per_page")
    if slot.legend.overflow:  # the maze was not fitted to its room, so its size says nothing
        cause = _crowded_out(slot)
    elif slot.opening < least:
        cells = _millimeters(slot.opening)
        cause = f"answer {number} would have cells of {cells}; the least is {_least_millimeters(least)}"
    elif legibility(design, slot.entry, slot.fitted.at.scale, slot.answer) < 1:
        cause = f"answer {number} would have {_small_tokens(design, slot)}"
    else:
        return None
    if per_page := design.book.answers.per_page:
        fewer = proposal_of("fewer", (Edit(key, n) for n in (6, 4, 2, 1) if n < per_page))
        return Shortfall(cause, _MORE_ROOM, key).proposing(key, proposal_of("auto", [Edit(key, "auto")]), fewer)
    order, none = slot.entry.order, proposal_of("no answers", [Edit(("answers", "place"), "none")], is_last_resort=True)
    refusal = Shortfall(cause, _MORE_ROOM, order.full_key(_at_fault(order)[1]))
    return refusal.proposing(order.key, *for_room(design, order), none, maze=(order.chapter, order.place))


def _small_puzzle(design: Design, slot: Slot, is_alone: bool) -> Refusal | None:
    """The refusal of a puzzle that lacks room, unless it prints all the same. If it `is_alone`, no other does."""
    if wordy := _too_wordy(design, slot):
        return wordy
    order, is_narrow = slot.entry.order, slot.opening < _least_for_crayon(slot)
    if not is_narrow and fineness(design, slot.entry, slot.fitted) >= 1:
        return None
    cause, key = _too_narrow(slot) if is_narrow else _too_fine(design, slot)
    proposals, maze = for_room(design, order, is_alone, raises=is_narrow), (order.chapter, order.place)
    if order.recipe.road:
        proposals = for_drill(design, order, floor(slot.opening / MM))
    return Shortfall(cause, _MORE_ROOM, order.full_key(key)).proposing(
        order.key, *proposals, maze=maze, hint=_hint(slot)
    )


def _choked(design: Design, slot: Slot) -> Refusal:
    most, order = floor(10 * HEAVIEST_WALL * slot.opening) / 10, slot.entry.order
    key: Key = ("style", "wall_weight")
    key = key if order.style.wall_weight == design.book.style.wall_weight else order.full_key(*key)
    refusal = Shortfall(f"walls this heavy would choke maze {order.number}", "Use lighter ones.", key)
    return refusal.proposing(
        key, proposal_of("lighter", [Edit(key, f"{most:g}")]), proposal_of("usual", [Edit(key, None)])
    )


def cramped(design: Design, slots: Iterable[Slot]) -> list[Refusal]:
    """The worst case of each chapter. If every puzzle fits, the worst of the walls, or else of the answers."""
    finest_first = sorted(slots, key=lambda slot: slot.opening)
    puzzles = [slot for slot in finest_first if not slot.answer]
    short = [slot for slot in puzzles if not _has_room(design, slot)]
    counts = Counter(slot.entry.chapter for slot in short)
    by_chapter: dict[int, Refusal] = {}
    for slot in short:
        chapter = slot.entry.chapter
        if chapter not in by_chapter and (refusal := _small_puzzle(design, slot, counts[chapter] == 1)):
            by_chapter[chapter] = refusal
    if by_chapter:
        return list(by_chapter.values())
    if choked := next((slot for slot in puzzles if is_choked(design, slot.entry, slot.fitted)), None):
        return [_choked(design, choked)]
    return list(islice(filter(None, (_small_answer(design, slot) for slot in finest_first if slot.answer)), 1))
