"""Gathers a series' mazes: those that the edition has recorded, and new ones that repeat none."""

from dataclasses import replace
from typing import NamedTuple

from bookbuilder.config.load import Config, Printing
from bookbuilder.edition import Edition, maze_of, record_of
from bookbuilder.errors import Refusal
from bookbuilder.maze.draw import draw
from bookbuilder.maze.maze import Maze
from bookbuilder.maze.recipe import Recipe
from bookbuilder.maze.repeats import Seen, glance
from bookbuilder.maze.sizes import cells_for
from bookbuilder.maze.tilings import TILINGS
from bookbuilder.progress import Progress
from bookbuilder.recipes import Wanted, wanted
from bookbuilder.version import __version__
from bookbuilder.workers import Workers

MOST_REPEATS = 400  # in a row, before a size counts as used up


class Collection(NamedTuple):
    mazes: dict[int, list[Maze]]  # by volume, in book order
    edition: Edition
    kept: int


def collect(config: Config, old: Edition, workers: Workers, progress: Progress) -> Collection:
    seed = config.own_seed or old.seed or config.title
    volumes = {p.volume: p for p in config.printings if not p.variant}
    wants = {number: wanted(printing, seed) for number, printing in volumes.items()}
    order = {number: [want.recipe.key for want in each] for number, each in wants.items()}
    _check_variants(config, seed, order)
    _check_published(volumes, wants, order, old)

    # What a reroll replaced is drawn and kept too: it may have sent a later maze to its next draw.
    steps = [
        (key, want) if turn == want.recipe.reroll else _rolled(want, turn)
        for number in wants
        for key, want in zip(order[number], wants[number])
        for turn in range(want.recipe.reroll + 1)
    ]
    needed = dict(sorted(steps, key=lambda step: step[1].recipe.reroll))
    records = {key: record for key, record in old.records.items() if key in needed or record["release"] != __version__}
    mazes = {key: maze_of(record) for key, record in records.items()}
    new = _drawn(
        {key: want for key, want in needed.items() if key not in mazes},
        list(mazes.values()),
        volumes,
        workers,
        progress,
    )
    records |= {key: record_of(key, maze) for key, maze in new.items()}
    mazes |= new
    return Collection(
        {number: [mazes[key] for key in keys] for number, keys in order.items()},
        Edition(seed, {key: records[key] for key in needed} | records, order),
        kept=sum(key not in new for keys in order.values() for key in keys),
    )


def _rolled(want: Wanted, turn: int) -> tuple[str, Wanted]:
    recipe = replace(want.recipe, reroll=turn)
    return recipe.key, want._replace(recipe=recipe)


def _check_variants(config: Config, seed: str, order: dict[int, list[str]]) -> None:
    for printing in config.printings:
        if printing.variant and [want.recipe.key for want in wanted(printing, seed)] != order[printing.volume]:
            with printing.placing():
                remedy = "A variant prints the same mazes again. For other mazes, use volumes or another config."
                raise Refusal("this variant would have other mazes", remedy, ("variants", printing.variant))


def _check_published(
    volumes: dict[int, Printing], wants: dict[int, list[Wanted]], order: dict[int, list[str]], old: Edition
) -> None:
    remedy = "Undo the edit, and put new mazes in a new chapter at the end. For a new edition, set published: false."
    for number, recorded in old.volumes.items():
        printing, keys = volumes.get(number, volumes[1]), order.get(number, [])
        if not printing.book.published or keys[: len(recorded)] == recorded:
            continue
        first = next(n for n, key in enumerate(recorded) if keys[n : n + 1] != [key])
        with printing.placing():
            if not keys:
                raise Refusal(f"the series is published, and this would drop volume {number}", remedy, ("volumes",))
            where = wants[number][min(first, len(keys) - 1)].chapter
            if recorded[first].split(" chapter=")[0] != keys[0].split(" chapter=")[0]:
                where = ("seed",)
            raise Refusal(
                f"the book is published, and this would change, renumber or drop maze {first + 1}", remedy, where
            )


def _seconds(recipe: Recipe) -> float:
    """A rough cost, to tell a small book from a large one."""
    cells = (
        TILINGS[recipe.grid].cells_in(*recipe.size)
        if recipe.size
        else cells_for(recipe.algorithm, recipe.grid, recipe.target or 3)
    )
    return 3e-6 * cells * (2 if recipe.target else 1) * (15 if recipe.loops or recipe.hidden else 1) + 0.01 * bool(
        recipe.shape
    )


def _kind(want: Wanted) -> object:
    """Recipes of one kind mostly come to the same grid."""
    recipe = want.recipe
    return recipe.grid, recipe.algorithm, recipe.target, recipe.size, recipe.shape, recipe.proportions


def _draw(want: Wanted, attempt: int = 0) -> tuple[Maze, int]:
    try:
        maze = draw(want.recipe, attempt)
    except Refusal as refusal:
        raise refusal.under(want.recipe.volume, *want.chapter) from None
    return maze, glance(maze)


def _drawn(
    missing: dict[str, Wanted], recorded: list[Maze], volumes: dict[int, Printing], workers: Workers, progress: Progress
) -> dict[str, Maze]:
    """First draws are made in any order; repeats are settled in book order, so --jobs has no say."""
    seen, mazes = Seen(), {}
    for maze in recorded:
        seen.remember(maze)
    wants = list(missing.values())
    tick = progress("Carving", len(wants))
    try:
        firsts = workers.map_grouped(_draw, wants, sum(_seconds(want.recipe) for want in wants), _kind, tick)
        for key, want, drawn in zip(missing, wants, firsts):
            for attempt in range(1, MOST_REPEATS + 1):
                if seen.admit(*drawn):
                    break
                drawn = _draw(want, attempt)
            else:
                raise _used_up(want)
            mazes[key] = drawn[0]
    except Refusal as refusal:
        with volumes[int(refusal.key[0])].placing():
            raise Refusal(refusal.cause, refusal.remedy, refusal.key[1:], refusal.text) from None
    return mazes


def _used_up(want: Wanted) -> Refusal:
    recipe = want.recipe
    cause = (
        "there are too few different mazes of this size: "
        f"all {MOST_REPEATS} tries for maze {recipe.place} of this chapter repeated an earlier one"
    )
    remedy = (
        "Mirror images and turns count as repeats. Lower the count, "
        f"or raise the {'size' if recipe.size else 'difficulty'}."
    )
    return Refusal(cause, remedy, (recipe.volume, *want.chapter, "count"))
