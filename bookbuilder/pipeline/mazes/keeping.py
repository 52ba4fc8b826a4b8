"""Decides which recorded maze each order keeps. `kept_mazes` has the rule."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, filterfalse

from bookbuilder import views
from bookbuilder.base.errors import Refusal
from bookbuilder.carve.maze import SeenMazes, quick_digest
from bookbuilder.config.orders import Order
from bookbuilder.edition.history import Build, ChapterTrace, Edition
from bookbuilder.edition.matching import paired
from bookbuilder.edition.records import Origin, Record, differences, origin_of, puzzle_of
from bookbuilder.pipeline.mazes.request import Request
from bookbuilder.puzzles.puzzle import Puzzle

_OF_THE_BOOK = {"seed", "volume", "reroll", "proportions"}  # in a recipe, what no maze key of a chapter decides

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
        # Both go by the volume in the order's recipe, and then by its number.
        self._rolls = defaultdict[tuple[int, int], dict[int, tuple[Record, Puzzle]]](dict)
        self._failures: dict[tuple[int, int], Refusal] = {}
        self._seen = defaultdict[str, SeenMazes](SeenMazes)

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


def kept_mazes(request: Request, edition: Edition, trial: bool) -> Selection:
    """Gives each order the first record that stood at its place in its chapter, and whose recipe asks the same."""
    kept, orders = Selection(), [order for own in request.orders.values() for order in own]
    builds, owners = edition.builds_to_search(request.digest, trial), dict[Origin, int]()
    sources = [_in_build(request, edition, build, owners) for build in builds]
    for rank, candidates in enumerate([*sources, _of_earlier_formats(request, edition, owners)]):
        if all(map(kept.record, orders)):
            break
        may_repeat = rank > 0 or not builds  # the mazes of one build are known to differ
        for printed, record in candidates:
            for order in filterfalse(kept.record, with_earlier_rolls(printed)):
                if not differences(order.recipe.key, record["recipe"]):
                    puzzle = puzzle_of(record)
                    kept.offer(order, record, puzzle, quick_digest(puzzle.maze) if may_repeat else None)
    return kept


def _in_build(request: Request, edition: Edition, build: Build, owners: dict[Origin, int]) -> _Candidates:
    """Each order with the record that an earlier build had at its place in its chapter.

    `owners` has the index that each chapter has now, by the origin of its first maze, and gains this build's. So a
    chapter is the same one in every build, and its twin never gets its rerolled or unprinted mazes.
    """
    for number, traces in request.chapters.items():
        if not (earlier := build.volume_drawn_as(request.volumes.drawn_as[number])):
            continue
        orders, indexes = request.orders_by_chapter(number), earlier.mazes_by_chapter()
        origins = [origin_of(edition.records[own[0]]) for own in indexes]
        known = {owners[origin]: old for old, origin in enumerate(origins) if origin in owners}
        for new, old in paired(traces, earlier.chapters, bool(orders[0][0].pupil), known).items():
            now, then = traces[new], earlier.chapters[old]
            mazes = [(order, edition.records[index]) for order, index in zip(orders[new], indexes[old])]
            if now.keys == then.keys:
                owners.setdefault(origins[old], new)
            elif then.seed is None and Origin(earlier.drawn_as, now.keys, 1) in edition.named_chapters.keys() - origins:
                continue  # this undoes an edit for which an earlier release replaced the whole chapter
            if _has_same_seed(now, then, mazes):
                yield from mazes


def _has_same_seed(now: ChapterTrace, then: ChapterTrace, mazes: Sequence[tuple[Order, Record]]) -> bool:
    """Whether a chapter's own seed is as it was. Formats 1 and 2 do not say, so there it goes by the digest."""
    if then.seed is not None:
        return now.seed == then.seed
    # A new digest that no maze key explains must come from a new seed.
    changed = (name for order, record in mazes for name in differences(order.recipe.key, record["recipe"]))
    return not now.seed or now.keys == then.keys or not _OF_THE_BOOK.issuperset(changed)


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
            for place, record in edition.named_chapters.get(origin, ()):
                if place <= len(orders):
                    yield orders[place - 1], record
