"""Refuses mazes whose cells would print too small, and says what would fit."""

from collections.abc import Iterable
from math import floor, sqrt

from bookbuilder.errors import Refusal
from bookbuilder.geometry import MM
from bookbuilder.layout.look import Look
from bookbuilder.layout.slots import Slot, tiles
from bookbuilder.maze.grid import Floor, grid_of
from bookbuilder.maze.recipe import Recipe
from bookbuilder.maze.search import first_guess
from bookbuilder.maze.sizes import rating_for
from bookbuilder.maze.tilings import TILINGS, UNIT

HEAVIEST = 0.5  # of an opening, for a wall
_ROOM = "A larger trim, or fewer mazes on a page, gives more room."


def _too_fine(look: Look, index: int, opening: float, cells: float, recipe: Recipe) -> Refusal:
    least = look.smallest_opening(answer=False)
    shrink = opening / least
    cause = f"cells would print {floor(opening / MM * 10) / 10:g} mm wide; the least is {least / MM:g} mm"
    key, nearest = "difficulty", ""
    if recipe.hidden and not recipe.size:
        key = "hidden"
    elif recipe.size:
        columns, rows = (max(2, int(n * shrink * 0.98)) for n in recipe.size)
        key, nearest = "size", f"size: {rows if TILINGS[recipe.grid].polar else f'{columns}x{rows}'}"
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
    return Refusal(cause, remedy, (*look.book.chapter_key(index), key))


def hopeless(look: Look) -> list[Refusal]:
    """Chapters that plainly cannot fit, found without the wait for their mazes."""
    found = []
    for index, chapter in enumerate(look.book.all_chapters):
        box = tiles(look, look.live(1, 0), chapter.per_page)[0].less(top=90 * look.scale / sqrt(chapter.per_page))
        for recipe in map(chapter.recipe, sorted({1, chapter.count})):
            tiling = TILINGS[recipe.grid]
            if recipe.shape or recipe.hidden:
                continue
            cells = tiling.cells_in(*recipe.size) if recipe.size else first_guess(recipe, recipe.target or 1)
            columns, rows = recipe.size or tiling.size_for(cells, box.width / box.height)
            width, height = (
                (2 * rows, 2 * rows) if tiling.polar else (columns * tiling.pitch[0], rows * tiling.pitch[1])
            )
            narrowest = tiling.lane if recipe.weave else grid_of(Floor(recipe.grid, 4, 4)).narrowest / UNIT
            opening = narrowest * min(box.width / width, box.height / height)
            if opening < 0.82 * look.smallest_opening(answer=False):
                found.append(_too_fine(look, index, 0.9 * opening, cells, recipe))
                break
    return found


def cramped(look: Look, slots: Iterable[Slot]) -> list[Refusal]:
    """The worst case of each chapter; of the answers, if every puzzle fits."""
    puzzles: dict[int, Refusal] = {}
    answers: list[Refusal] = []
    for slot in sorted(slots, key=lambda slot: slot.opening):
        puzzle, least = slot.puzzle, look.smallest_opening(slot.answer)
        if slot.answer and slot.opening < least:
            cause = (
                f"answer {puzzle.number} would have cells of {floor(slot.opening / MM * 10) / 10:g} mm; "
                f"the least is {least / MM:g} mm"
            )
            answers.append(Refusal(cause, "Put fewer on a page, or use per_page: auto.", ("answers", "per_page")))
        elif slot.opening < least and puzzle.chapter not in puzzles:
            recipe = look.book.all_chapters[puzzle.chapter].recipe(puzzle.place)
            puzzles[puzzle.chapter] = _too_fine(look, puzzle.chapter, slot.opening, puzzle.figure.cells, recipe)
        elif not slot.answer and not puzzles and (look.book.style.wall_weight or 0) > HEAVIEST * slot.opening:
            most = floor(10 * HEAVIEST * slot.opening) / 10
            return [
                Refusal(
                    f"walls this heavy would choke maze {puzzle.number}",
                    f"Use {most:g} or less.",
                    ("style", "wall_weight"),
                )
            ]
    return list(puzzles.values()) or answers[:1]
