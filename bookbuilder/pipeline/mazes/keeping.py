"""Decides which recorded maze each order keeps. `kept_mazes` has the rule."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cache
from itertools import count, filterfalse
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.base.errors import Refusal
from bookbuilder.carve.maze import SeenMazes, quick_digest
from bookbuilder.config.orders import Order
from bookbuilder.edition.history import Asked, Build, BuiltMaze, ChapterTrace, Edition
from bookbuilder.edition.matching import paired
from bookbuilder.edition.records import (
    Origin,
    Record,
    differences,
    mended_record,
    origin_of,
    puzzle_of,
    target_of,
    words_of,
)
from bookbuilder.pipeline.mazes.moving import LEEWAY, Standing, is_near, shared_out
from bookbuilder.pipeline.mazes.request import Request
from bookbuilder.puzzles.kinds import mended
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import MAZE_KEYS

_OF_THE_BOOK = {
    "seed",
    "volume",
    "reroll",
    "maze_seed",
    "proportions",
}  # in a recipe, what no maze key of a chapter decides

Outcome = Puzzle | Refusal  # a puzzle, or why it could not be made
_Candidates = Iterator[tuple[Order, Record]]  # orders, each with a record that it may keep


def with_earlier_rolls(order: Order) -> list[Order]:
    """An order at each roll so far. What a reroll replaced may have made a later maze a repeat, so it still counts."""
    earlier = (replace(order.recipe, reroll=roll) for roll in range(order.recipe.reroll))
    return [*(order._replace(recipe=recipe) for recipe in earlier), order]


class Selection:
    """The mazes that a build has so far. Of two that are alike, it takes only the one that is offered first.

    A pupil's mazes are held only against their own and their namesakes', or a new pupil could change another's.
    """

    def __init__(self) -> None:
        # All but `_seen` go by the volume in the order's recipe, and then by its number.
        self._rolls = defaultdict[tuple[int, int], dict[int, tuple[Record, Puzzle]]](dict)
        self._failures: dict[tuple[int, int], Refusal] = {}
        self._seen = defaultdict[str, SeenMazes](SeenMazes)
        self.forerunners: dict[tuple[int, int], Record] = {}  # the mazes that the latest build had in their places

    def record(self, order: Order) -> Record:
        """An order's record, which is empty while it has no maze."""
        return self._rolls[order.recipe.volume, order.number].get(order.recipe.reroll, ({},))[0]

    def outcome(self, order: Order) -> Outcome:
        key = order.recipe.volume, order.number
        return self._failures.get(key) or self._rolls[key][order.recipe.reroll][1]

    def fail(self, order: Order, refusal: Refusal) -> None:
        self._failures[order.recipe.volume, order.number] = refusal

    def offer(self, order: Order, record: Record, puzzle: Puzzle, digest: int | None) -> bool:
        """Takes a maze unless it is a repeat, and says whether it did. One that is known to be none has no digest."""
        seen, road = self._seen[order.pupil.seed if order.pupil else ""], views.laying(puzzle.view).road_of(puzzle.mesh)
        if digest is None:
            seen.remember(puzzle.maze, road)
        elif not seen.admit(puzzle.maze, digest, road):
            return False
        self._rolls[order.recipe.volume, order.number][order.recipe.reroll] = record, puzzle
        return True


class _Pairing(NamedTuple):
    """A chapter's orders, and the mazes that it had in an earlier build."""

    orders: list[Order]
    mazes: dict[int, BuiltMaze]  # by place
    has_same_keys: bool

    @property
    def asks_the_same(self) -> bool:
        return self.has_same_keys and {*map(asked_of, self.orders)} == {maze.asked for maze in self.mazes.values()}


def asked_of(order: Order) -> Asked:
    return Asked(order.place, order.recipe.target, order.recipe.reroll)


def kept_mazes(request: Request, edition: Edition, trial: bool) -> Selection:
    """Gives each order the first record that suits it, from the mazes that its chapter had in earlier builds.

    A chapter that is asked just as it once was gets those mazes, which undoes an edit. Any other takes what it can
    from the latest build, and then what earlier builds had at the same places.
    """
    kept, orders = Selection(), [order for own in request.orders.values() for order in own]
    builds, owners = edition.builds_to_search(request.digest, trial), dict[Origin, int]()
    pairings = cache(lambda rank: list(_pairings(request, edition, builds[rank], owners)))

    def sources() -> Iterator[_Candidates]:
        for rank in range(len(builds)):
            yield (pair for one in pairings(rank) if one.asks_the_same for pair in _unchanged(one))
        for rank, build in enumerate(builds):
            rules = (_unchanged, _shifted, _mended) if build is edition.latest else (_unchanged,)
            yield (pair for one in pairings(rank) for rule in rules for pair in rule(one))
        yield _of_earlier_formats(request, edition, owners)

    for rank, candidates in enumerate(sources()):
        if all(map(kept.record, orders)):
            break
        may_repeat = rank > 0 or not builds  # the mazes of one build are known to differ
        for order, record in candidates:
            if not kept.record(order):
                puzzle = puzzle_of(record)
                kept.offer(order, record, puzzle, quick_digest(puzzle.maze) if may_repeat else None)
    for chapter in pairings(builds.index(edition.latest)) if edition.latest else ():
        for order in (order for order in chapter.orders if order.place in chapter.mazes):
            kept.forerunners[order.recipe.volume, order.number] = chapter.mazes[order.place].record
    return kept


def _pairings(request: Request, edition: Edition, build: Build, owners: dict[Origin, int]) -> Iterator[_Pairing]:
    """Each chapter that an earlier build had too, with the same seed.

    `owners` has the index that each chapter has now, by the origin of its first maze, and gains this build's. So a
    chapter is the same one in every build, and its twin never gets its rerolled or unprinted mazes.
    """
    for number, traces in request.chapters.items():
        if not (earlier := build.volume_drawn_as(request.volumes.drawn_as[number])):
            continue
        orders = request.orders_by_chapter(number)
        mazes = [{maze.asked.place: maze for maze in own} for own in edition.printed(earlier)]
        origins = [origin_of(own[min(own)].record) for own in mazes]
        known = {owners[origin]: old for old, origin in enumerate(origins) if origin in owners}
        for new, old in paired(traces, earlier.chapters, bool(orders[0][0].pupil), known).items():
            now, then = traces[new], earlier.chapters[old]
            if now.keys == then.keys:
                owners.setdefault(origins[old], new)
            elif then.seed is None and Origin(earlier.drawn_as, now.keys, 1) in edition.named_chapters.keys() - origins:
                continue  # this undoes an edit for which an earlier release replaced the whole chapter
            if _has_same_seed(now, then, pairing := _Pairing(orders[new], mazes[old], now.keys == then.keys)):
                yield pairing


def _has_same_seed(now: ChapterTrace, then: ChapterTrace, chapter: _Pairing) -> bool:
    """Whether a chapter's own seed is as it was. Formats 1 and 2 do not say, so there it goes by the digest."""
    if then.seed is not None or not now.seed or now.keys == then.keys:
        return then.seed in (None, now.seed)
    # A new digest that no maze key explains must come from a new seed. A new place may have a new item of a list.
    last = chapter.mazes[max(chapter.mazes)]
    pairs = ((order, chapter.mazes.get(order.place, last).record) for order in chapter.orders)
    return any(set(differences(order.recipe.key, record["recipe"])) - _OF_THE_BOOK for order, record in pairs)


def _unchanged(chapter: _Pairing) -> _Candidates:
    """Each order, or an earlier roll of it, with the maze at its place, if just the same was asked of that."""
    for order in chapter.orders:
        if (maze := chapter.mazes.get(order.place)) and _is_unchanged(order, maze):
            yield from ((roll, maze.record) for roll in with_earlier_rolls(order) if asked_of(roll) == maze.asked)


def _is_unchanged(order: Order, maze: BuiltMaze) -> bool:
    return maze.asked.target == order.recipe.target and _sort(maze.record["recipe"]) == _sort(order.recipe.key)


def _sort(recipe: str) -> frozenset[tuple[str, str]]:
    """All that a recipe asks but its level's number and its roll. Mazes of one sort can take each other's places."""
    words = words_of(recipe)
    asked = {name: words[name] for name in differences(recipe, "") if name != "reroll"}
    return frozenset((asked | {"target": ""} if "target" in asked else asked).items())


def _leeway(chapter: _Pairing) -> float:
    """How far from its step a maze may be. A chapter that never climbed asks for its one level exactly."""
    if chapter.has_same_keys and abs(len(chapter.orders) - len(chapter.mazes)) == 1:
        return 2 * LEEWAY  # so that one maze more is one new maze, even in a short, steep climb
    climbs = (len(set(order.climb or ())) > 1 for order in chapter.orders)
    return LEEWAY if any(climbs) or len({maze.asked.target for maze in chapter.mazes.values()}) > 1 else 0


def _shifted(chapter: _Pairing) -> _Candidates:
    """The orders that have changed, with mazes of their sort and near their level that have lost their own places.

    A maze that was dropped or rerolled is given to no other place. Nor is one that its own keys have replaced.
    """
    orders, last_place = {order.place: order for order in chapter.orders}, chapter.orders[0].last_place
    sorts = defaultdict[Hashable, tuple[list[Standing], list[Standing]]](lambda: ([], []))
    by_level = sorted(chapter.mazes.values(), key=lambda maze: (maze.asked.target or 0, maze.asked.place))
    free = [maze for maze in by_level if maze.asked.place > last_place or maze.asked.place in orders]
    settled = set()
    for place, order in orders.items():
        maze = chapter.mazes.get(place)
        is_rerolled = order.recipe.reroll != (maze.asked.reroll if maze else 0)
        if is_rerolled or order.has_own("difficulty") or (maze and _is_unchanged(order, maze)):
            settled.add(place)
        else:
            sorts[_sort(order.recipe.key), _pin(order)][0].append(Standing(order.recipe.target or 0, place))
    for maze in (maze for maze in free if maze.asked.place not in settled):
        step = Standing(target_of(maze.record) or 0, maze.asked.place)
        sorts[_sort(maze.record["recipe"]), _pin(orders.get(step.place))][1].append(step)
    for wanted, had in sorts.values():
        for place, earlier in shared_out(sorted(wanted), had, _leeway(chapter)).items():
            yield orders[place], chapter.mazes[earlier].record


def _pin(order: Order | None) -> int:
    """The place of an order whose own keys decide its maze, and so trades with no other; else 0."""
    return order.place if order and any(map(order.has_own, (*MAZE_KEYS, "scene", "seed"))) else 0


def _mended(chapter: _Pairing) -> _Candidates:
    """Each order whose text is all that changed, with the maze at its place and the new text, if that fits."""
    for order in chapter.orders:
        if not (maze := chapter.mazes.get(order.place)) or maze.asked.reroll != order.recipe.reroll:
            continue
        changed = {name for name, _ in _sort(order.recipe.key) ^ _sort(maze.record["recipe"])}
        level, earlier = order.recipe.target or 0, maze.asked.target or 0  # a longer text may raise the level a little
        is_new_text = changed == {"puzzle"} and is_near(level, earlier, LEEWAY)
        if is_new_text and (puzzle := mended(puzzle_of(maze.record), order.recipe)):
            yield order, mended_record(maze.record, order.recipe.key, puzzle)


def _of_earlier_formats(request: Request, edition: Edition, owners: dict[Origin, int]) -> _Candidates:
    """Each order with the records whose recipes name its chapter and place, as formats 1 and 2 did.

    This finds the mazes that are in no build as written: a trial's, and those that format 1 had stopped printing.
    """
    for number, traces in request.chapters.items():
        for index, (trace, orders) in enumerate(zip(traces, request.orders_by_chapter(number))):
            name = orders[0].recipe.volume, trace.keys
            own = (origin for origin, owner in owners.items() if owner == index and origin[:2] == name)
            free = filterfalse(owners.__contains__, (Origin(*name, occurrence) for occurrence in count(1)))
            owners[origin := next(own, None) or next(free)] = index
            rolls = {order.place: with_earlier_rolls(order) for order in orders}
            for place, record in edition.named_chapters.get(origin, ()):
                alike = (roll for roll in rolls.get(place, ()) if not differences(roll.recipe.key, record["recipe"]))
                yield from ((roll, record) for roll in alike)
