"""Refuses mazes whose cells would print too small, and says what would fit."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from math import ceil, floor

from bookbuilder import views
from bookbuilder.base.errors import Refusal, counted, key_of
from bookbuilder.base.geometry import MM
from bookbuilder.catalog import tables
from bookbuilder.config.orders import Order
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.plan.design import Design
from bookbuilder.plan.paging.answers import SMALLEST
from bookbuilder.plan.placing.legibility import HEAVIEST_WALL, fineness, is_choked, least_type, legibility, token_sizes
from bookbuilder.plan.placing.slots import LEAST_SHARE, Slot, puzzle_slot
from bookbuilder.puzzles.kinds import KINDS, refusals_of
from bookbuilder.puzzles.puzzle import MOST_LETTERS

_TO_SPARE = 0.97  # markers and the rows of a mesh come in whole steps
_FEWEST_ACROSS = 4  # cells; a narrower maze is not worth suggesting, and most kinds cannot be made in it
_SHORT_TASK = 10  # words
_ALMOST_LETTER = 0.97  # the scale of a page; the services print none larger
_SPECK = 1  # points; smaller type means that the walls leave it no room, whatever size it was given


def _millimeters(points: float) -> str:
    """A length in words. It is rounded down, and a least size up, so that too small never reads as enough."""
    tenths = floor(round(points / MM * 10, 6))
    return f"{tenths / 10:g} mm" if tenths > 0 else "under 0.1 mm"


def _least_millimeters(points: float) -> str:
    return f"{ceil(round(points / MM * 10, 6)) / 10:g} mm"


def _nearest(slot: Slot, shrink: float) -> str:
    """The setting that makes a maze so much smaller, if there is one."""
    recipe, climb = slot.entry.order.recipe, slot.entry.order.climb
    if recipe.size:
        columns, rows = (int(n * shrink) for n in recipe.size)
        smaller = replace(recipe, size=(columns, rows))
        is_refused = min(columns, rows) < _FEWEST_ACROSS or refusals_of(smaller)
        return "" if is_refused else f"size: {GRIDS[recipe.grid].sizes.spelled((columns, rows))}"
    if not recipe.target or not climb or recipe.hidden or KINDS[recipe.kind].has_own_size:
        return ""
    bounds, laying = slot.entry.diagram.bounds, views.laying(recipe.view)
    # A recorded maze may not have the usual size.
    own = bounds.width / UNIT - 0.5, bounds.height / UNIT - 0.5
    extent = laying.extent(recipe, recipe.target) if recipe.shape or laying.sets_size else own
    levels = (tenths / 10 for tenths in range(floor(10 * recipe.target) - 1, 9, -1))
    fitting = (each for each in levels if all(a <= shrink * b for a, b in zip(laying.extent(recipe, each), extent)))
    if not (level := next(fitting, 0)) or KINDS[recipe.kind].refusals(replace(recipe, target=level)):
        return ""
    return "difficulty: " + " to ".join(dict.fromkeys(f"{min(end, level):g}" for end in climb))


def _more_paper(design: Design, order: Order) -> list[str]:
    remedies = ["put fewer mazes on a page"] * (order.per_page > 1)
    remedies += ["use a frame with more room inside"] * bool(order.frame)
    return remedies + ["use a larger trim"] * (design.page.scale < _ALMOST_LETTER)


def _other_remedies(design: Design, slot: Slot) -> Iterator[str]:
    """The ways to give a maze more room that this book has not used up."""
    order, recipe, kind = slot.entry.order, slot.entry.order.recipe, KINDS[slot.entry.puzzle.kind]
    if recipe.hidden and not (recipe.size or recipe.target):
        yield "set a size or a difficulty"
    is_lowest = recipe.target and kind.refusals(replace(recipe, target=round(recipe.target - 0.1, 1)))
    if kind.has_own_size and recipe.target and not (is_lowest or kind.usual_rating):
        yield "choose an easier level"
    yield from kind.remedies(recipe)
    yield from _more_paper(design, order)
    theme, classic = design.theme, tables.theme("classic")
    has_larger_type = slot.entry.diagram.tokens.are_any and theme.smallest_token > classic.smallest_token
    if theme.smallest_opening > classic.smallest_opening or has_larger_type:
        yield "use theme: classic"
    yield from views.placing(slot.entry.puzzle.view).remedies(slot.entry)
    if recipe.grid != "square":
        yield "use a square grid"
    if recipe.shape or recipe.hidden:
        yield "use a broader shape"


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


def _small_tokens(design: Design, slot: Slot) -> tuple[str, float]:
    """What is wrong with a maze's tokens, in words, and the opening that they need."""
    entry, scale, least = slot.entry, slot.fitted.at.scale, least_type(design, slot.answer)
    growths = (1.03**n for n in range(1, 400))
    growth = next((each for each in growths if legibility(design, entry, each * scale, slot.answer) >= 1), 1)
    size = min(token_sizes(design, entry, scale, slot.answer).type.values(), default=least)
    if _SPECK <= size < least:
        return f"letters and digits of {floor(10 * size) / 10:g} pt; the least is {least:g} pt", growth * slot.opening
    what, needed = "tokens" if entry.puzzle.tokens else "arrows", growth * slot.opening
    return f"cells of {_millimeters(slot.opening)}; its {what} need {_least_millimeters(needed)}", needed


def _crowded_out(slot: Slot) -> str:
    legend = "blanks" if KINDS[slot.entry.puzzle.kind].blanks else "list of questions"
    return f"its {legend} would leave too little room for {'answer' if slot.answer else 'maze'} {slot.entry.number}"


def _too_fine(design: Design, slot: Slot) -> Refusal:
    recipe, least = slot.entry.order.recipe, design.theme.smallest_opening
    if slot.legend.overflow:
        puzzle = slot.entry.puzzle
        is_typed = KINDS[puzzle.kind].blanks or any(len(token.text) > MOST_LETTERS for token in puzzle.tokens)
        others = [*["use shorter texts"] * bool(is_typed), *_other_remedies(design, slot)] or ["use smaller numbers"]
        return Refusal(_crowded_out(slot), f"You can {', or '.join(others)}.", slot.entry.order.full_key("puzzle"))
    where, key = _at_fault(slot.entry.order)
    cause = f"cells would print {_millimeters(slot.opening)} wide{where}; the least is {_least_millimeters(least)}"
    if legibility(design, slot.entry, slot.fitted.at.scale, slot.answer) < min(slot.opening / least, 1):
        what, needed = _small_tokens(design, slot)
        cause, least = f"maze {slot.entry.number}{where} would have {what}", max(least, needed)
    nearest = _nearest(slot, _TO_SPARE * slot.opening / least)
    others = ["take that item out"] * bool(where) + ["remove size"] * bool(recipe.size and not nearest)
    others += _other_remedies(design, slot)
    remedies = [f"The nearest that fits is {nearest}."] * bool(nearest)
    remedies += [f"You can {'also ' * bool(nearest)}{', or '.join(others)}."] * bool(others)
    return Refusal(cause, " ".join(remedies), slot.entry.order.full_key(key))


def _least_for_crayon(slot: Slot) -> float:
    """The opening that its view asks for a small child's maze; 0 for any other."""
    return views.placing(slot.entry.puzzle.view).least_opening(slot.entry.puzzle)


def _too_narrow(design: Design, slot: Slot) -> Refusal:
    order, width, least = slot.entry.order, slot.opening, _least_for_crayon(slot)
    cause = f"the road of maze {slot.entry.number} would print {_millimeters(width)} wide; a small child needs "
    remedy = f"You can {', or '.join([*_more_paper(design, order), 'start at difficulty: beginner'])}."
    key = "per_page" if order.per_page > 1 else "difficulty"
    return Refusal(cause + _least_millimeters(least), remedy, slot.entry.order.full_key(key))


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
    remedies = [f"shorten it to about {counted(most, 'word')}" if most > 0 else "remove it"]
    remedies += ["put fewer mazes on a page"] * (not is_alone)
    remedies += ["choose an easier level"] * (slot.share >= LEAST_SHARE and not _least_for_crayon(slot))
    remedies += ["move some of it to a page of its own, under before"] * bool(entry.story)
    return Refusal(cause, f"You can {', or '.join(remedies)}.", key_of(text))


def _small_answer(design: Design, slot: Slot) -> Refusal | None:
    least, number, key = SMALLEST * design.theme.smallest_opening, slot.entry.number, ("answers", "per_page")
    if slot.legend.overflow:  # the maze was not fitted to its room, so its size says nothing
        cause = _crowded_out(slot)
    elif slot.opening < least:
        cells = _millimeters(slot.opening)
        cause = f"answer {number} would have cells of {cells}; the least is {_least_millimeters(least)}"
    elif legibility(design, slot.entry, slot.fitted.at.scale, slot.answer) < 1:
        cause = f"answer {number} would have {_small_tokens(design, slot)[0]}"
    else:
        return None
    if design.book.answers.per_page:
        return Refusal(cause, "Put fewer on a page, or use per_page: auto.", key)
    return Refusal(cause, "Use a larger trim or an easier level, or leave the answers out.", key)


def _small_puzzle(design: Design, slot: Slot) -> Refusal | None:
    if _has_room(design, slot):
        return None
    if wordy := _too_wordy(design, slot):
        return wordy
    if slot.opening < _least_for_crayon(slot):
        return _too_narrow(design, slot)
    return _too_fine(design, slot) if fineness(design, slot.entry, slot.fitted) < 1 else None


def cramped(design: Design, slots: Iterable[Slot]) -> list[Refusal]:
    """The worst case of each chapter. If every puzzle fits, the worst of the walls, or else of the answers."""
    finest_first = sorted(slots, key=lambda slot: slot.opening)
    puzzles = [slot for slot in finest_first if not slot.answer]
    by_chapter: dict[int, Refusal] = {}
    for slot in puzzles:
        if slot.entry.chapter not in by_chapter and (refusal := _small_puzzle(design, slot)):
            by_chapter[slot.entry.chapter] = refusal
    if by_chapter:
        return list(by_chapter.values())
    if choked := next((slot for slot in puzzles if is_choked(design, slot.entry, slot.fitted)), None):
        most, entry = floor(10 * HEAVIEST_WALL * choked.opening) / 10, choked.entry
        is_books = entry.order.style.wall_weight == design.book.style.wall_weight
        key = ("style", "wall_weight") if is_books else entry.order.full_key("style", "wall_weight")
        return [Refusal(f"walls this heavy would choke maze {entry.number}", f"Use {most:g} or less.", key)]
    return list(islice(filter(None, (_small_answer(design, slot) for slot in finest_first if slot.answer)), 1))
