"""Tries a config with some edits, in memory and against its real edition file. Nothing is written."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from bookbuilder.base.errors import BadInput, Edit, Key, Refusal, Shortfall
from bookbuilder.base.workers import Workers, silent
from bookbuilder.config.edits import edited, outside_class
from bookbuilder.config.load import Config, Printing
from bookbuilder.config.orders import Order
from bookbuilder.config.rereading import Rereader
from bookbuilder.edition.records import UnfamiliarRecord
from bookbuilder.paint.documents import documents, in_one_document
from bookbuilder.pipeline.mazes.gather import EditionFile, completed, gather
from bookbuilder.pipeline.mazes.keeping import Selection, kept_mazes
from bookbuilder.pipeline.mazes.new_mazes import Draws, carve, missing_rolls, seconds_to_draw
from bookbuilder.pipeline.mazes.request import request_of
from bookbuilder.pipeline.planning import Planner
from bookbuilder.plan.design import design_of
from bookbuilder.plan.paging.length import check_not_too_long
from bookbuilder.plan.plan import Plan

# Work is counted in the seconds that it is estimated to take, and never by the clock.
_SHORT_WORK, _LONG_WORK = 1, 15  # of drawing: past the first, the hardest mazes go first; past the second, they alone
_A_TRY, _AN_ORDER = 0.01, 0.0002  # to read a config again
_A_DIAGRAM, _A_SLOT = 0.01, 0.002  # for a new maze, on top of its drawing; for any maze of a plan
_OF_A_LONG_BOOK, _SAMPLE_WORK = 8, 2  # the mazes of each sort that stand for the rest; the most work for them all

Edits = Mapping[Key, Edit]


class Fault(NamedTuple):
    printing: Printing  # of the config with no edits, whose tree knows where each key was typed
    refusal: Refusal


Faults = dict[Key, list[Fault]]
"""What is wrong with a config, by concern. One remedy must mend all that has one concern."""


class _Draft(NamedTuple):
    """An edited config, with the mazes that it keeps from the edition file."""

    config: Config
    orders: dict[int, list[Order]]  # by volume
    selection: Selection
    missing: list[Order]


def _hardest(orders: Sequence[Order], each: int) -> list[Order]:
    """So many of the hardest mazes of each sort in each chapter, and all that have a story."""
    sorts = defaultdict[object, list[Order]](list)
    for order in sorted(orders, key=lambda order: -(order.recipe.target or 0)):
        one = order.recipe
        sorts[order.key, one.grid, one.shape, one.hidden, one.puzzle, one.view, one.size, order.story].append(order)
    return [own[rank] for rank in range(each) for own in sorts.values() if rank < len(own)]


def _painting_refusals(plan: Plan, has_own_files: bool) -> list[Refusal]:
    """What only painting shows. The words of a maze's page were measured when it was planned, but not its images."""
    sheets, cover = in_one_document(plan).sheets, documents(plan).get("-cover")
    wanted = (n for n, page in enumerate(plan.outline) if has_own_files or page.kind not in ("mazes", "answers"))
    try:
        for some, index in [*((sheets, n) for n in wanted), *([(cover.sheets, 0)] if cover else [])]:
            some[index]
    except Refusal as refusal:
        return refusal.all
    return []


class Rehearsal:
    """Tries edits of one config. It keeps each maze that it draws, and counts its work."""

    def __init__(
        self,
        config: Config,
        rereader: Rereader,
        file: EditionFile,
        workers: Workers,
        draws: Draws,
        planners: dict[str, Planner],
    ) -> None:
        """`draws` and `planners` have what was made for the config as it is."""
        self._config, self._rereader, self._workers = config, rereader, workers
        self._file = file
        self._draws, self._planners = dict(draws), defaultdict(Planner, planners)
        self._unedited = {printing.stem: printing for printing in config.printings}
        self._verdicts: dict[str, Faults | None] = {}
        self._sampled: set[str] = set()
        self.tries, self.work = 0, 0.0

    def of_mazes(self, edits: Edits, faults: Collection[Fault]) -> Faults | None:
        """What is wrong with the mazes that had those faults. None if the edits leave no book to be tried."""
        wanted = {(one.volume, refusal.maze) for one, refusal in faults if isinstance(refusal, Shortfall)}
        with suppress(BadInput, UnfamiliarRecord):
            draft = self._draft(edits)
            orders = ((volume, order) for volume, own in draft.orders.items() for order in own)
            return self._vetted(draft, [one for n, one in orders if (n, (one.chapter, one.place)) in wanted])
        return None

    def of_book(self, edits: Edits) -> Faults | None:
        """What is wrong with the whole config: all of it, or what the first stage to find a fault found."""
        if (name := _name(edits)) not in self._verdicts:
            self._verdicts[name] = None
            with suppress(BadInput, UnfamiliarRecord):
                self._verdicts[name] = self._judged(self._draft(edits), name)
        return self._verdicts[name]

    def seems_sound(self) -> bool:
        """Whether the config's length and its hardest mazes are all right, which is quick to tell."""
        draft = self._draft({})
        orders = [order for own in draft.orders.values() for order in own]
        return not (any(_wrong_lengths(draft.config)) or self._vetted(draft, self._sample(orders, 1)))

    def was_sampled(self, edits: Edits) -> bool:
        """Whether the book with those edits was too long to draw, so that only its hardest mazes were tried."""
        return _name(edits) in self._sampled

    def _draft(self, edits: Edits) -> _Draft:
        self.tries, known = self.tries + 1, self._file.known
        config = edited(self._config, self._rereader, list(edits.values())) if edits else self._config
        config = completed(config, known)
        request = request_of(config, known)
        selection = kept_mazes(request, known, config.trial)
        self.work += _A_TRY + _AN_ORDER * sum(len(printing.orders) for printing in config.printings)
        return _Draft(config, request.orders, selection, missing_rolls(request.orders.values(), selection))

    def _to_draw(self, orders: Sequence[Order]) -> float:
        return sum(seconds_to_draw(one.recipe) + _A_DIAGRAM for one in orders if (one.recipe.key, 0) not in self._draws)

    def _by_concern(self, found: Iterator[tuple[Printing, Refusal]]) -> Faults:
        faults = Faults()
        for printing, refusal in found:
            unedited = self._unedited.get(printing.stem, printing)
            concern = refusal.concern if isinstance(refusal, Shortfall) else ("other", *refusal.key)
            faults.setdefault(outside_class(unedited.tree, concern), []).append(Fault(unedited, refusal))
        return faults

    def _vetted(self, draft: _Draft, some: Sequence[Order]) -> Faults:
        """Draws some mazes, and fits them to their pages in each printing."""
        wanted = {(order.recipe.volume, order.number) for order in some}
        originals = {(order.recipe.volume, order.original) for order in some}
        missing = [order for order in draft.missing if (order.recipe.volume, order.number) in originals]
        missing = [order for order in missing if not draft.selection.record(order)]
        self.work += self._to_draw(missing)
        self._draws |= carve(missing, draft.selection, self._draws, self._workers, silent, None)

        def found() -> Iterator[tuple[Printing, Refusal]]:
            for one in draft.config.printings:
                own = (order for order in draft.orders[one.volume] if (order.recipe.volume, order.number) in wanted)
                mazes = {order.number - 1: draft.selection.outcome(order) for order in own}
                yield from (
                    (one, refusal) for refusal in self._planners[one.stem].vetted(one, mazes, with_answers=True)
                )

        return self._by_concern(found())

    def _sample(self, orders: Sequence[Order], each: int) -> list[Order]:
        """The hardest mazes, as many as a sample may take."""
        sample, work = list[Order](), 0.0
        for order in _hardest(orders, each):
            if (work := work + self._to_draw([order])) > _SAMPLE_WORK and sample:
                break
            sample.append(order)
        return sample

    def _judged(self, draft: _Draft, name: str) -> Faults:
        if faults := self._by_concern(_wrong_lengths(draft.config)):
            return faults
        work, orders = self._to_draw(draft.missing), [order for own in draft.orders.values() for order in own]
        faults = self._vetted(draft, self._sample(orders, 1)) if work > _SHORT_WORK else {}
        if any(isinstance(own[0].refusal, Shortfall) for own in faults.values()):
            return faults
        if work > _LONG_WORK:
            self._sampled.add(name)
            return self._vetted(draft, self._sample(orders, _OF_A_LONG_BOOK))
        self.work += self._to_draw(draft.missing)
        mazes = gather(draft.config, self._file, self._draws, self._workers, silent, None)
        self._draws |= mazes.draws

        def found() -> Iterator[tuple[Printing, Refusal]]:
            for one in draft.config.printings:
                plan = self._planners[one.stem].plan(
                    one, mazes.by_volume[one.volume], mazes.request.seed, self._workers
                )
                self.work += _A_SLOT * len(plan.entries)
                refusals = plan.refusals or _painting_refusals(plan, len(draft.config.reads) > 1)
                yield from ((one, refusal) for refusal in refusals)

        return self._by_concern(found())


def _name(edits: Edits) -> str:
    return repr(sorted(map(repr, edits.values())))


def _wrong_lengths(config: Config) -> Iterator[tuple[Printing, Refusal]]:
    """What is wrong with its lengths, as far as that can be told before any maze is made."""
    for printing in config.printings:
        try:
            check_not_too_long(design_of(printing.book))
        except Refusal as refusal:
            yield printing, refusal
