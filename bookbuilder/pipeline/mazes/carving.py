"""Makes the mazes that the edition has no record for."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import filterfalse

from bookbuilder import views
from bookbuilder.base.errors import Refusal
from bookbuilder.base.workers import Progress, Workers, grouped
from bookbuilder.carve.maze import quick_digest
from bookbuilder.edition.history import Edition
from bookbuilder.edition.records import puzzle_of, record_of, words_of
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.pipeline.mazes.request import Chosen, Found, Request, Want
from bookbuilder.puzzles.kinds import generate
from bookbuilder.puzzles.levels.requirements import usual_cells
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import Recipe

# In a row, before a size counts as used up. A search for a level takes far longer than a plain carving.
_MOST_REPEATS, _MOST_REPEATS_AT_A_LEVEL = 400, 70
_LONG_WAIT = 2  # seconds
_VETTED_AT_ONCE = 8  # mazes

Draw = tuple[Found, int] | Refusal
"""A maze with its quick digest, or why none could be made."""
Draws = dict[tuple[str, int], Draw]
"""By recipe and attempt."""
Vet = Callable[[Sequence[tuple[Want, Puzzle | Refusal]]], None]
"""Raises if some of these mazes could not be made or printed, so that a long build is refused at its start."""


def _seconds(recipe: Recipe) -> float:
    """Roughly how long a maze takes to draw, to tell a small book from a large one."""
    sizes = GRIDS[recipe.grid].sizes
    cells = sizes.cells_in(recipe.size) if recipe.size else usual_cells(recipe.target or 5)
    slowness = (10 if recipe.loops or recipe.hidden or recipe.ends == "longest" else 1) * (6 if recipe.target else 1)
    return (
        3e-6 * cells * slowness
        + 0.05 * bool(recipe.shape)
        + 3e-4 * cells * (not GRIDS[recipe.grid].is_tiling)
        + views.laying(recipe.view).seconds
    )


def _most_repeats(recipe: Recipe) -> int:
    return _MOST_REPEATS if recipe.target is None or recipe.size else _MOST_REPEATS_AT_A_LEVEL


def _used_up(recipe: Recipe) -> Refusal:
    cause = (
        "there are too few different mazes of this size: "
        f"all {_most_repeats(recipe)} tries for maze {recipe.place} of this chapter repeated an earlier one"
    )
    remedy = (
        "Mirror images and turns count as repeats. Lower the count, "
        f"or raise the {'size' if recipe.size else 'difficulty'}."
    )
    return Refusal(cause, remedy, ("count",))


def _missing(wants: Sequence[Want], chosen: Chosen) -> Iterator[Want]:
    """The wants of one volume that have no maze yet, each with an occurrence that no other maze has at its place.

    Chapters that ask the same count up in their order, so that a higher count in one changes no maze of another.
    """
    rolls = [want.with_earlier_rolls() for want in wants]
    asked = [replace(want.recipe, place=1, reroll=0) for want in wants]
    owners: dict[tuple[Recipe, int, int], int] = {}  # the number of the maze with each recipe, place and occurrence
    for want, own, recipe in zip(wants, rolls, asked):
        for words in (words_of(found.record["recipe"]) for found in map(chosen.get, own) if found):
            if "chapter" not in words:  # formats 1 and 2 threw other dice
                owners[recipe, int(words.get("place", 1)), int(words.get("occurrence", 1))] = want.order.number
    chapters = defaultdict[Recipe, dict[int, int]](dict)
    for (_, order, _), own, recipe in zip(wants, rolls, asked):
        occurrence = chapters[recipe].setdefault(order.chapter, len(chapters[recipe]) + 1)
        for want in filterfalse(chosen.get, own):
            while owners.setdefault((recipe, order.place, occurrence), order.number) != order.number:
                occurrence += 1
            yield want if occurrence == 1 else want._replace(recipe=replace(want.recipe, occurrence=occurrence))


def generated(recipe: Recipe, attempt: int = 0) -> Puzzle:
    """A recipe's puzzle. A refusal names a key of its chapter."""
    if shape := recipe.shape or recipe.hidden:
        from bookbuilder.art.sources import artwork_for_maze

        try:
            artwork_for_maze(shape)
        except Refusal as refusal:
            raise Refusal(refusal.cause, refusal.remedy, ("shape" if recipe.shape else "hidden",)) from None
    return generate(recipe, attempt)


def _draw(recipe: Recipe, attempt: int = 0) -> Draw:
    try:
        puzzle = generated(recipe, attempt)
    except Refusal as refusal:
        return refusal
    return Found(record_of(recipe.key, attempt, puzzle), puzzle), quick_digest(puzzle.maze)


def _finest(wants: Sequence[Want]) -> list[Want]:
    """The hardest maze of each sort in each chapter. If these fit their pages, the others are all but sure to."""
    sorts: dict[object, Want] = {}
    for want in sorted(wants, key=lambda want: -(want.recipe.target or 0)):
        sorts.setdefault((want.order.key, want.recipe.grid, want.recipe.shape, want.recipe.hidden), want)
    return list(sorts.values())


def _likely_mesh(want: Want) -> object:
    recipe = want.recipe
    return recipe.grid, recipe.target, recipe.size, recipe.shape, recipe.proportions


def _first_draws(wants: Sequence[Want], workers: Workers, progress: Progress, vet: Vet | None) -> Draws:
    """Makes each want's first attempt. In a long wait the finest come first, and are vetted while the workers go on."""
    tick, seconds = progress("Carving", len(wants)), sum(_seconds(want.recipe) for want in wants)
    finest = {want.id: want for want in _finest(wants)} if vet and seconds > _LONG_WAIT else {}
    in_order = [*finest.values(), *(want for want in grouped(wants, _likely_mesh) if want.id not in finest)]
    draws, unvetted = Draws(), list[tuple[Want, Puzzle | Refusal]]()
    with closing(workers.map(_draw, [want.recipe for want in in_order], seconds)) as results:
        for draw, want in zip(results, in_order):
            draws[want.recipe.key, 0] = draw
            tick()
            if vet and isinstance(draw, Refusal):
                vet([(want, want.order.blamed(draw))])
            elif vet and not isinstance(draw, Refusal) and want.id in finest:
                unvetted.append((want, draw[0].puzzle))
                if len(unvetted) == _VETTED_AT_ONCE or len(draws) == len(finest):
                    vet(unvetted)
                    unvetted = []
    return draws


class Carver:
    """Makes mazes, and keeps those of its last call, which an edition may not have recorded."""

    def __init__(self) -> None:
        self._draws = Draws()

    def fill(
        self, request: Request, edition: Edition, chosen: Chosen, workers: Workers, progress: Progress, vet: Vet | None
    ) -> None:
        """Gives each want a maze, or the reason why it has none.

        First attempts are made in any order; repeats are settled in book order, so --jobs has no say.
        """
        if all(chosen.get(want) for wants in request.wants.values() for want in wants):
            return
        missing = [want for wants in request.wants.values() for want in _missing(wants, chosen)]
        missing.sort(key=lambda want: want.recipe.reroll)
        keys = [want.recipe.key for want in missing]
        # A record that no build as written holds, such as a trial's, only stands in for the attempt that made it.
        records = (edition.records[index] for key in keys for index in reversed(edition.by_recipe.get(key, ())))
        stored = {(record["recipe"], record.get("attempt", 0)): record for record in records}
        undrawn = [want for want, key in zip(missing, keys) if (key, 0) not in stored and (key, 0) not in self._draws]
        known, used = self._draws | _first_draws(undrawn, workers, progress, vet), Draws()

        def attempts(recipe: Recipe, key: str) -> Iterator[Draw]:
            for attempt in range(_most_repeats(recipe)):
                if record := stored.get((key, attempt)):
                    yield Found(record, puzzle := puzzle_of(record)), quick_digest(puzzle.maze)
                else:
                    yield used.setdefault((key, attempt), known.get((key, attempt)) or _draw(recipe, attempt))

        for want, key in zip(missing, keys):
            settled = (
                draw for draw in attempts(want.recipe, key) if isinstance(draw, Refusal) or chosen.offer(want, *draw)
            )
            if isinstance(outcome := next(settled, None) or _used_up(want.recipe), Refusal):
                chosen.failures[want.id] = failure = want.order.blamed(outcome)
                if vet:
                    vet([(want, failure)])
        self._draws = used
