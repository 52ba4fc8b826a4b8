"""Makes the mazes that the edition has no record for."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import filterfalse
from operator import attrgetter

from bookbuilder import views
from bookbuilder.base.errors import Refusal
from bookbuilder.base.workers import Progress, Workers, grouped
from bookbuilder.carve.maze import quick_digest
from bookbuilder.config.orders import Order
from bookbuilder.edition.history import Edition
from bookbuilder.edition.records import Record, puzzle_of, record_of, words_of
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.pipeline.mazes.earlier_chapter import with_earlier_rolls
from bookbuilder.pipeline.mazes.keeping import TRIES_FOR_THE_CLASS, Outcome, Selection
from bookbuilder.puzzles.kinds import compared_maze, generate
from bookbuilder.puzzles.levels.requirements import usual_cells
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import Recipe

# In a row, before a size counts as used up. A search for a level takes far longer than a plain carving.
_MOST_REPEATS, _MOST_REPEATS_AT_A_LEVEL = 400, 70
_LONG_WAIT = 2  # seconds
_VETTED_AT_ONCE = 8  # mazes
_LIKELY_MESH = attrgetter("recipe.grid", "recipe.target", "recipe.size", "recipe.shape", "recipe.proportions")

Draw = tuple[Record, Puzzle, int] | Refusal  # a maze with its quick digest, or why none could be made
Draws = dict[tuple[str, int], Draw]  # by recipe and attempt
Vet = Callable[[Sequence[tuple[Order, Outcome]]], None]
"""Raises if some of these mazes could not be made or printed, so that a long build is refused at its start."""


def seconds_to_draw(recipe: Recipe) -> float:
    """Roughly how long a maze takes to draw, to tell a small book from a large one."""
    sizes = GRIDS[recipe.grid].sizes
    cells = sizes.cells_in(recipe.size) if recipe.size else usual_cells(recipe.target or 5)
    slowness = (10 if recipe.loops or recipe.ends == "longest" else 1) * (6 if recipe.target else 1)
    return (
        3e-6 * cells * slowness
        + 0.05 * bool(recipe.shape)
        + 1.0 * bool(recipe.hidden)
        + 3e-4 * cells * (not GRIDS[recipe.grid].is_tiling)
        + views.laying(recipe.view).seconds
    )


def _most_repeats(recipe: Recipe) -> int:
    most = _MOST_REPEATS if recipe.target is None or recipe.size else _MOST_REPEATS_AT_A_LEVEL
    return most + TRIES_FOR_THE_CLASS * (recipe.week > 1)


def _used_up(recipe: Recipe) -> Refusal:
    cause = (
        "there are too few different mazes of this size: "
        f"all {_most_repeats(recipe)} tries for maze {recipe.place} of this chapter repeated an earlier one"
    )
    also = ", as do the mazes of other weeks" * (recipe.week > 1)
    remedy = f"Mirror images and turns count as repeats{also}. Lower the count, or raise the "
    return Refusal(cause, remedy + ("size." if recipe.size else "difficulty."), ("count",))


def _missing_in_volume(orders: Sequence[Order], selection: Selection) -> Iterator[Order]:
    """The rolls of one volume's orders that have no maze yet, each with an occurrence that no other has at its place.

    Chapters that ask the same count up in their order, so that a higher count in one changes no maze of another.
    """
    orders = [order for order in orders if order.original == order.number]
    rolls = list(map(with_earlier_rolls, orders))
    asked = [replace(order.recipe, place=1, reroll=0) for order in orders]
    owners: dict[tuple[Recipe, int, int], int] = {}  # the number of the maze with each recipe, place and occurrence
    for order, own, recipe in zip(orders, rolls, asked):
        for words in (words_of(record["recipe"]) for record in map(selection.record, own) if record):
            if "chapter" not in words:  # a recipe of format 1 or 2 has that word, so no new one can equal it
                owners[recipe, int(words.get("place", 1)), int(words.get("occurrence", 1))] = order.number
    chapters = defaultdict[Recipe, dict[int, int]](dict)
    for order, own, recipe in zip(orders, rolls, asked):
        occurrence = chapters[recipe].setdefault(order.chapter, len(chapters[recipe]) + 1)
        if selection.record(order):  # the rolls that it passed over need not be drawn again
            continue
        for roll in filterfalse(selection.record, own):
            while owners.setdefault((recipe, order.place, occurrence), order.number) != order.number:
                occurrence += 1
            yield roll if occurrence == 1 else roll._replace(recipe=replace(roll.recipe, occurrence=occurrence))


def missing_rolls(volumes: Iterable[Sequence[Order]], selection: Selection) -> list[Order]:
    """The rolls that have no maze yet, in the order to draw them: a rerolled maze gives way to any other."""
    missing = (order for orders in volumes for order in _missing_in_volume(orders, selection))
    return sorted(missing, key=lambda order: order.recipe.reroll)


def puzzle_for(recipe: Recipe, attempt: int = 0) -> Puzzle:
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
        puzzle = puzzle_for(recipe, attempt)
    except Refusal as refusal:
        return refusal
    return record_of(recipe.key, attempt, puzzle), puzzle, quick_digest(compared_maze(puzzle))


def _finest(orders: Sequence[Order]) -> dict[str, Order]:
    """The hardest maze of each sort in each chapter, by recipe. If these fit their pages, the others will too."""
    sorts: dict[object, Order] = {}
    for order in sorted(orders, key=lambda order: -(order.recipe.target or 0)):
        sorts.setdefault((order.key, order.recipe.grid, order.recipe.shape, order.recipe.hidden), order)
    return {order.recipe.key: order for order in sorts.values()}


def _first_draws(orders: Sequence[Order], workers: Workers, progress: Progress, vet: Vet | None) -> Draws:
    """Makes each order's first attempt. In a long wait the finest come first, and are vetted while others are made."""
    tick, seconds = progress("Carving", len(orders)), sum(seconds_to_draw(order.recipe) for order in orders)
    finest = _finest(orders) if vet and seconds > _LONG_WAIT else {}
    others = (order for order in grouped(orders, _LIKELY_MESH) if order.recipe.key not in finest)
    queue, draws, unvetted = [*finest.values(), *others], Draws(), list[tuple[Order, Outcome]]()
    with closing(workers.map(_draw, [order.recipe for order in queue], seconds)) as results:
        for draw, order in zip(results, queue):
            draws[order.recipe.key, 0] = draw
            tick()
            if not vet:
                continue
            if isinstance(draw, Refusal):
                vet([(order, order.with_full_key(draw))])
            elif order.recipe.key in finest:
                unvetted.append((order, draw[1]))
                if len(unvetted) == _VETTED_AT_ONCE or len(draws) == len(finest):
                    vet(unvetted)
                    unvetted = []
    return draws


def carve(
    missing: Sequence[Order], selection: Selection, known: Draws, workers: Workers, progress: Progress, vet: Vet | None
) -> Draws:
    """Gives each order its first attempt that is no repeat, or the reason why it has none. Returns the draws it used.

    First attempts are made in any order, unless they are `known`. Repeats are settled in turn, so --jobs has no say.
    """
    undrawn = [order for order in missing if (order.recipe.key, 0) not in known]
    known, used = known | _first_draws(undrawn, workers, progress, vet), Draws()
    used_up: dict[Recipe, Refusal] = {}  # so that the rest of such a chapter is not tried in vain

    def settle(order: Order) -> Refusal | None:
        for attempt in range(_most_repeats(order.recipe)):
            key = order.recipe.key, attempt
            used[key] = draw = known.get(key) or _draw(order.recipe, attempt)
            if isinstance(draw, Refusal):
                return draw
            if selection.offer(order, *draw):
                return None
        return used_up.setdefault(replace(order.recipe, place=1), _used_up(order.recipe))

    for order in missing:
        if failure := (used_up and used_up.get(replace(order.recipe, place=1))) or settle(order):
            failure = order.with_full_key(failure)
            selection.fail(order, failure)
            if vet:
                vet([(order, failure)])
    return used


def recorded_draws(orders: Sequence[Order], edition: Edition) -> Draws:
    """The edition's records of these very recipes, such as a trial's. Each stands in for the attempt that made it."""
    draws = Draws()
    for order in orders:
        for record in (edition.records[index] for index in edition.by_recipe.get(order.recipe.key, ())):
            puzzle = puzzle_of(record)
            draws.setdefault(
                (order.recipe.key, record.get("attempt", 0)), (record, puzzle, quick_digest(compared_maze(puzzle)))
            )
    return draws
