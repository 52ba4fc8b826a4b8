"""Refuses mazes whose cells would print too small, and says what would fit."""

from collections.abc import Iterable
from math import floor, sqrt

from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import MM
from bookbuilder.figures.styles import STYLES, style_for
from bookbuilder.mesh.cells import UNIT
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.making import laid
from bookbuilder.plan.design import Design
from bookbuilder.plan.slots import Slot, tiles
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.search import first_guess
from bookbuilder.puzzles.sizes import rating_for

HEAVIEST = 0.5  # of an opening, for a wall
_ROOM = "A larger trim, or fewer mazes on a page, gives more room."


def _too_fine(design: Design, index: int, opening: float, cells: float, recipe: Recipe) -> Refusal:
    least = design.theme.smallest_opening(answer=False)
    shrink = opening / least
    cause = f"cells would print {floor(opening / MM * 10) / 10:g} mm wide; the least is {least / MM:g} mm"
    key, nearest = "difficulty", ""
    if recipe.hidden and not recipe.size:
        key = "hidden"
    elif recipe.size:
        columns, rows = (max(2, int(n * shrink * 0.98)) for n in recipe.size)
        key, nearest = "size", f"size: {GRIDS[recipe.grid].sizes.spelled((columns, rows))}"
    elif recipe.target:
        # Sizes vary a little from maze to maze, so aim a little lower.
        drop = rating_for(recipe.algorithm, recipe.grid, cells) - rating_for(
            recipe.algorithm, recipe.grid, 0.72 * cells * shrink**2
        )
        level = floor(10 * (recipe.target - drop)) / 10
        nearest = f"difficulty: {level:g}" if level >= 1 else ""
    remedy = f"The nearest that fits is {nearest}. {_ROOM}" if nearest else _ROOM
    if recipe.shape and recipe.shape.kind == "text" and len(recipe.shape.name) > 5:
        cause += ", because a long word has thin strokes"
        remedy, key = "Use a shorter word, split it over two lines with a space, or use a wide page.", "shape"
    return Refusal(cause, remedy, (*design.book.chapter_key(index), key))


def hopeless(design: Design) -> list[Refusal]:
    """Chapters that plainly cannot fit, found without the wait for their mazes."""
    found = []
    for index, chapter in enumerate(design.book.all_chapters):
        box = tiles(design, design.page.live(1, 0), chapter.per_page)[0].less(
            top=90 * design.page.scale / sqrt(chapter.per_page)
        )
        for recipe in map(chapter.recipe, sorted({1, chapter.count})):
            sizes = GRIDS[recipe.grid].sizes
            if recipe.shape or recipe.hidden:
                continue
            cells = sizes.cells_in(recipe.size) if recipe.size else first_guess(recipe, recipe.target or 1)
            width, height = sizes.extent(recipe.size or sizes.size_for(cells, box.width / box.height))
            style = STYLES[style_for(recipe.weave, design.book.style.paths)]
            narrowest = style.opening(laid(recipe.grid, (4, 4), Dice())) / UNIT
            opening = narrowest * min(box.width / width, box.height / height)
            if opening < 0.82 * design.theme.smallest_opening(answer=False):
                found.append(_too_fine(design, index, 0.9 * opening, cells, recipe))
                break
    return found


def cramped(design: Design, slots: Iterable[Slot]) -> list[Refusal]:
    """The worst case of each chapter; of the answers, if every puzzle fits."""
    entries: dict[int, Refusal] = {}
    answers: list[Refusal] = []
    for slot in sorted(slots, key=lambda slot: slot.opening):
        entry, least = slot.entry, design.theme.smallest_opening(slot.answer)
        if slot.answer and slot.opening < least:
            cause = (
                f"answer {entry.number} would have cells of {floor(slot.opening / MM * 10) / 10:g} mm; "
                f"the least is {least / MM:g} mm"
            )
            answers.append(Refusal(cause, "Put fewer on a page, or use per_page: auto.", ("answers", "per_page")))
        elif slot.opening < least and entry.chapter not in entries:
            recipe = design.book.all_chapters[entry.chapter].recipe(entry.place)
            entries[entry.chapter] = _too_fine(design, entry.chapter, slot.opening, entry.figure.cells, recipe)
        elif not slot.answer and not entries and (design.book.style.wall_weight or 0) > HEAVIEST * slot.opening:
            most = floor(10 * HEAVIEST * slot.opening) / 10
            return [
                Refusal(
                    f"walls this heavy would choke maze {entry.number}",
                    f"Use {most:g} or less.",
                    ("style", "wall_weight"),
                )
            ]
    return list(entries.values()) or answers[:1]
