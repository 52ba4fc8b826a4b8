"""Decides which recorded maze each order keeps. `kept_mazes` has the rule."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain, count, filterfalse, product

from bookbuilder import views
from bookbuilder.base.errors import Refusal
from bookbuilder.carve.maze import SeenMazes, quick_digest
from bookbuilder.config.orders import Order
from bookbuilder.edition.history import Build, ChapterTrace, Edition
from bookbuilder.edition.matching import paired
from bookbuilder.edition.records import (
    Origin,
    Record,
    differences,
    origin_of,
    puzzle_of,
    words_of,
)
from bookbuilder.pipeline.mazes.earlier_chapter import Candidates, EarlierChapter, with_earlier_rolls
from bookbuilder.pipeline.mazes.request import Request
from bookbuilder.puzzles.kinds import compared_maze
from bookbuilder.puzzles.puzzle import Puzzle

# In a recipe, what no maze key of a chapter decides.
_OF_THE_BOOK = {"seed", "volume", "reroll", "maze_seed", "proportions"}

# After so many draws, a maze may be one that another pupil had in another week. There are few straight roads.
TRIES_FOR_THE_CLASS = 30

Outcome = Puzzle | Refusal  # a puzzle, or why it could not be made


def _draw_of(order: Order) -> str:
    return order.pupil.draw if order.pupil else ""


class Selection:
    """The mazes that a build has so far. Of two that are alike, it takes only the one that is offered first.

    A pupil's mazes are held only against their own and their namesakes', or a new pupil could change another's.
    Pupils who share a maze have it as soon as one of them does.
    """

    def __init__(self) -> None:
        # All but `_seen` go by the volume in the order's recipe, and then by its original's number.
        self._rolls = defaultdict[tuple[int, int], dict[int, tuple[Record, Puzzle]]](dict)
        self._failures: dict[tuple[int, int], Refusal] = {}
        self._seen = defaultdict[str, SeenMazes](SeenMazes)
        self._other_weeks = defaultdict[int, SeenMazes](SeenMazes)  # by a week: the whole class's mazes of the others
        self.forerunners: dict[tuple[int, int], Record] = {}  # the mazes that the latest build had in their places

    def record(self, order: Order) -> Record:
        """An order's record, which is empty while it has no maze."""
        return self._rolls[order.recipe.volume, order.original].get(order.recipe.reroll, ({},))[0]

    def outcome(self, order: Order) -> Outcome:
        key = order.recipe.volume, order.original
        return self._failures.get(key) or self._rolls[key][order.recipe.reroll][1]

    def fail(self, order: Order, refusal: Refusal) -> None:
        self._failures[order.recipe.volume, order.original] = refusal

    def avoid_other_weeks(self, orders: Sequence[Order], edition: Edition) -> None:
        """From now on, takes no maze that its pupil had in another week; nor at first one that anyone else had."""
        readers = {order.recipe.own_seed: _draw_of(order) for order in orders}
        for week, record in product({order.recipe.week for order in orders}, edition.records):
            if (words := words_of(record["recipe"])).get("week", "1") != str(week):
                puzzle = puzzle_of(record)
                road = views.laying(puzzle.view).road_of(puzzle.mesh)
                self._other_weeks[week].remember(compared_maze(puzzle), road)
                if (reader := readers.get(words.get("own_seed", ""))) is not None:
                    self._seen[reader].remember(compared_maze(puzzle), road)

    def offer(self, order: Order, record: Record, puzzle: Puzzle, digest: int | None) -> bool:
        """Takes a maze unless it is a repeat, and says whether it did. One that is known to be none has no digest."""
        seen, road = self._seen[_draw_of(order)], views.laying(puzzle.view).road_of(puzzle.mesh)
        maze, other_weeks = compared_maze(puzzle), self._other_weeks[order.recipe.week]
        is_choosy = record.get("attempt", 0) < TRIES_FOR_THE_CLASS
        if digest is None:
            seen.remember(maze, road)
        elif (is_choosy and other_weeks.has(maze, digest, road)) or not seen.admit(maze, digest, road):
            return False
        self._rolls[order.recipe.volume, order.original][order.recipe.reroll] = record, puzzle
        return True


def kept_mazes(request: Request, edition: Edition, trial: bool) -> Selection:
    """Gives each order the first record that suits it, from the mazes that its chapter had in earlier builds.

    A chapter that is asked just as it once was gets those mazes, which undoes an edit. Any other takes what it can
    from the latest build, and then what earlier builds had at the same places.
    """
    kept, orders = Selection(), [order for own in request.orders.values() for order in own]
    builds, owners = edition.builds_to_search(request.digest, trial), dict[Origin, int]()
    chapters_of = cache(lambda rank: list(_earlier_chapters(request, edition, builds[rank], owners)))

    def sources() -> Iterator[tuple[Build | None, Candidates]]:
        for rank, build in enumerate(builds):
            yield build, (pair for one in chapters_of(rank) if one.asks_the_same for pair in one.unchanged())
        for rank, build in enumerate(builds):
            rule = (
                partial(EarlierChapter.after_edit, has_maze=kept.record)
                if build is edition.latest
                else EarlierChapter.in_place
            )
            yield build, chain.from_iterable(map(rule, chapters_of(rank)))
        yield None, _of_earlier_formats(request, edition, owners)

    offered_from: dict[int, Build | None] = {}  # the build of each record that was offered, by its id
    for source, candidates in sources():
        if all(map(kept.record, orders)):
            break
        # The mazes of one build are known to differ, and to compare them all would hold up each edit of a long book.
        is_mixed = not source or any(other is not source for other in offered_from.values())
        for order, record in candidates:
            if not kept.record(order):
                puzzle, may_repeat = puzzle_of(record), is_mixed or id(record) in offered_from
                offered_from[id(record)] = source
                kept.offer(order, record, puzzle, quick_digest(compared_maze(puzzle)) if may_repeat else None)
    for chapter in chapters_of(builds.index(edition.latest)) if edition.latest else ():
        for order in (order for order in chapter.orders if order.place in chapter.mazes):
            kept.forerunners[order.recipe.volume, order.original] = chapter.mazes[order.place].record
    return kept


def _earlier_chapters(
    request: Request, edition: Edition, build: Build, owners: dict[Origin, int]
) -> Iterator[EarlierChapter]:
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
            dropped = {order.place: order for order in request.dropped[number] if order.chapter == new}
            if _has_same_seed(
                now, then, chapter := EarlierChapter(orders[new], dropped, mazes[old], now.keys == then.keys)
            ):
                yield chapter


def _has_same_seed(now: ChapterTrace, then: ChapterTrace, chapter: EarlierChapter) -> bool:
    """Whether a chapter's own seed is as it was. Formats 1 and 2 do not say, so there it goes by the digest."""
    if then.seed is not None or not now.seed or now.keys == then.keys:
        return then.seed in (None, now.seed)
    # A new digest that no maze key explains must come from a new seed. Another count may go with another list.
    pairs = ((order, chapter.mazes[order.place].record) for order in chapter.orders if order.place in chapter.mazes)
    changed = {name for order, record in pairs for name in differences(order.recipe.key, record["recipe"])}
    return now.mazes != then.mazes or not _OF_THE_BOOK.issuperset(changed)


def _of_earlier_formats(request: Request, edition: Edition, owners: dict[Origin, int]) -> Candidates:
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
