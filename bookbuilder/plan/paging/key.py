"""The pages of a separate key. A teacher's opens with a marking table, and has each maze once, small."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bookbuilder.base.errors import joined
from bookbuilder.base.geometry import MM, Box
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.paging.answers import LEAST_CAPTION, SMALLEST, best_tiling, shows_tokens
from bookbuilder.plan.paging.marking import name_for, parties_of, which_of
from bookbuilder.plan.paging.sequence import Batch, Page, runs
from bookbuilder.plan.paging.table_pages import tables
from bookbuilder.plan.placing.slots import Slot, Slots, Solved
from bookbuilder.plan.placing.table_rows import shared_level
from bookbuilder.plan.placing.tiles import Tiling, answer_tiles, table_room, usual_tiling

_PER_PAGE = (12, 9, 6, 4, 2, 1)
_FEW = 4
_FINEST = 1.1 * MM  # in a finer maze, a route is hard to hold against a child's
_WORTH_TOKENS = 0.75  # of its size, which a maze may shrink to for the sake of its texts


def _distinct(slots: Slots) -> list[Solved]:
    """Each maze once, with who has it."""
    sheets, by_pupil = defaultdict[int, list[Entry]](list), defaultdict[object, list[Entry]](list)
    for entry in slots.entries:
        sheets[entry.order.original].append(entry)
        by_pupil[entry.order.reader].append(entry)
    found = []
    for same in sheets.values():
        own, numbers = by_pupil[same[0].order.reader], tuple(entry.number for entry in same)
        turn = numbers[0] - own[0].number
        which = which_of(slots.design, own, range(turn, turn + 1)) if len(same) > 1 else ""
        found.append(Solved(numbers, joined(" · ", name_for(slots.design, same), which)))
    return found


class _SmallPacker:
    """Puts solved mazes on the fewest pages on which their routes can be seen, and there as large as can be."""

    def __init__(self, slots: Slots, live: Box) -> None:
        self._slots, self._live, design = slots, live, slots.design
        self._least = max(SMALLEST * design.theme.smallest_opening, _FINEST)
        self._solved = [one._replace(is_route_only=True) for one in _distinct(slots)]
        tilings = {n: usual_tiling(design, n) for n in _PER_PAGE}
        upright = tilings[_PER_PAGE[0]]
        tilings[_PER_PAGE[0]] = max(upright, Tiling(upright.rows, upright.columns), key=self._size_in)
        narrowest = LEAST_CAPTION * design.type.tag.size
        self._tilings = {n: one for n, one in tilings.items() if n == 1 or self._tile(one).width > narrowest}

    def _tile(self, tiling: Tiling) -> Box:
        return answer_tiles(self._slots.design, self._live, tiling)[0]

    def _slot(self, solved: Solved, tiling: Tiling) -> Slot:
        return self._slots.solved(solved, self._tile(tiling))

    def _size_in(self, tiling: Tiling) -> float:
        """How large the first page's mazes would be. Tall ones are larger four abreast, and wide ones three."""
        is_wide_enough = self._tile(tiling).width > LEAST_CAPTION * self._slots.design.type.tag.size
        return sum(self._slot(one, tiling).opening for one in self._solved[: _PER_PAGE[0]]) if is_wide_enough else 0

    def _is_legible(self, slot: Slot) -> bool:
        is_wide = slot.opening >= self._least and not slot.legend.overflow
        return is_wide and shows_tokens(self._slots.design, slot, 0)

    def _packed(self, most: int) -> list[Batch]:
        found, first, count = list[Batch](), 0, len(self._solved)
        while first < count:
            for per_page, tiling in (one for one in self._tilings.items() if one[0] <= most):
                batch = Batch(range(first, min(first + per_page, count)), tiling)
                if all(self._is_legible(self._slot(self._solved[n], tiling)) for n in batch.items):
                    break
            found.append(batch)
            first = batch.items.stop
        return found

    def _batches(self) -> list[Batch]:
        count = len(self._solved)
        if fixed := self._slots.design.book.answers.per_page:
            tiling = best_tiling(self._slots, self._slots.entries, self._live, fixed)
            return [Batch(items, tiling) for items in runs(0, count, fixed)]
        best = self._packed(_PER_PAGE[0])
        for most in (n for n in _PER_PAGE[1:] if n * len(best) >= count):
            best = found if len(found := self._packed(most)) <= len(best) else best
        return best

    def _has_room_for_all(self, solved: Solved, tiling: Tiling) -> bool:
        whole, route = (self._slot(solved._replace(is_route_only=only), tiling) for only in (False, True))
        return self._is_legible(whole) and whole.opening >= _WORTH_TOKENS * route.opening

    def pages(self) -> list[Page]:
        """The pages, not yet numbered. Of many mazes, those of a kind keep their tokens only if all have the room."""
        batches, is_many, cramped = self._batches(), len(self._solved) > _FEW, set[object]()
        kinds = [self._slots.entries[one.item].puzzle.kind if is_many else one.item for one in self._solved]
        for n, tiling in ((n, tiling) for items, tiling in batches for n in items):
            if kinds[n] not in cramped and not self._has_room_for_all(self._solved[n], tiling):
                cramped.add(kinds[n])
        shown = [one._replace(is_route_only=kind in cramped) for one, kind in zip(self._solved, kinds)]
        return [Page("answers", tiling=tiling, solved=tuple(shown[n] for n in items)) for items, tiling in batches]


def _numbered(pages: Sequence[Page]) -> list[Page]:
    return [replace(page, number=number, in_key=True) for number, page in enumerate(pages, 1)]


def key_pages(slots: Slots, batches: Sequence[Batch], book_length: int) -> list[Page]:
    """The pages of a key. `batches` has its answers as they would stand in a book."""
    design, entries, live = slots.design, slots.entries, slots.design.page.live(1, book_length)
    solved = [Page("answers", items=items, tiling=tiling) for items, tiling in batches]
    if len(entries) == 1 or not (design.book.pupils or design.book.is_worksheets):
        return _numbered(solved)
    parties = parties_of(design, entries)
    is_written = [bool(exercise.answers) for party in parties for exercise in party.exercises]
    if not (design.book.pupils or any(is_written)):
        return _numbered(solved)
    if design.book.pupils or all(is_written):
        solved = _SmallPacker(slots, live).pages()
    # Nobody marks placemats, and a table of one line says nothing.
    if not any(is_written) and (design.book.is_bare or (len(is_written) == 1 and not parties[0].is_shared)):
        return _numbered(solved)
    place = {number: n for n, page in enumerate(solved, 1) for number in page.sheets}

    def marking(length: int) -> list[Page]:
        pages = {number: length + n for number, n in place.items()}
        found = tables(design, parties, pages, table_room(design, live, True), table_room(design, live, False))
        shifts = (design.page.live(n, book_length).left - live.left for n in range(1, len(found) + 1))
        level = shared_level(design, parties)
        return [Page("marking", title=level, table=table.moved(dx, 0)) for table, dx in zip(found, shifts)]

    # The table names the pages that follow it, so it must know its own length.
    length, opening = 1, marking(1)
    while len(opening) > length:
        opening = marking(length := len(opening))
    return _numbered(opening + solved)
