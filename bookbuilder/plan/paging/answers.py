"""Shares out the answers among their pages."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import pairwise

from bookbuilder.base.geometry import Box
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.paging.sequence import Batch, is_beside_puzzle, runs
from bookbuilder.plan.placing.legibility import token_sizes
from bookbuilder.plan.placing.slots import Slot, Slots
from bookbuilder.plan.placing.tiles import Tiling, answer_tiles, usual_tiling
from bookbuilder.puzzles.kinds import KINDS
from bookbuilder.puzzles.puzzle import MOST_LETTERS
from bookbuilder.puzzles.roles import QUESTION

# Shares of the theme's least opening in a puzzle. Four to a page are a little under half the size of one.
SMALLEST, _ROOMY = 0.4, 0.75
_USUAL = 4  # to a page; more only where they stay roomy
_WORTH_TURNING = 1.06  # times the size
LEAST_CAPTION = 6.5  # its width, in sizes of its type
_SAMPLE = 24


def _size(slots: Slots, entries: Sequence[Entry], live: Box, tiling: Tiling) -> float:
    tile = answer_tiles(slots.design, live, tiling)[0]
    sample = (slots.answer(entry, tile) for entry in entries[:: 1 + len(entries) // _SAMPLE])
    return sum(slot.fitted.at.scale * slot.entry.diagram.bounds.width for slot in sample)


def best_tiling(slots: Slots, entries: Sequence[Entry], live: Box, per_page: int) -> Tiling:
    """The tiling that prints them larger. Upright, two mazes are no larger than four, nor six than nine."""
    upright = usual_tiling(slots.design, per_page)
    sideways = Tiling(upright.rows, upright.columns, sideways=True)
    has_pictures = any(KINDS[entry.puzzle.kind].shades_answer for entry in entries)
    if upright.rows == upright.columns or has_pictures:
        return upright
    gain = _size(slots, entries, live, sideways) / _size(slots, entries, live, upright)
    return sideways if gain > _WORTH_TURNING else upright


def shows_tokens(design: Design, slot: Slot, generosity: float) -> bool:
    """Whether an answer shows its tokens legibly, with no short question given up for a mark."""
    if not slot.entry.diagram.tokens.are_any:
        return True
    sizes = token_sizes(design, slot.entry, slot.fitted.at.scale, answer=True)
    listed = [text for cell, text in QUESTION.texts_in(slot.entry.puzzle).items() if cell in sizes.marks]
    return sizes.legibility >= max(generosity, 1) and not 0 < max(map(len, listed), default=0) <= MOST_LETTERS


class Packer:
    """Puts answers on pages in order, each page with as many as stay legible."""

    def __init__(self, slots: Slots, live: Box) -> None:
        design, entries = slots.design, slots.entries
        self._slots, self._entries, self._fixed = slots, entries, design.book.answers.per_page
        self._judged: dict[tuple[int, int, float, float], bool] = {}
        if self._fixed:
            self._tilings = {self._fixed: best_tiling(slots, entries, live, self._fixed)}
            return
        self._tilings = {n: usual_tiling(design, n) for n in (9, 6, 4, 2, 1) if n <= design.theme.most_answers}
        half = answer_tiles(design, live, usual_tiling(design, 2))[0]
        with_tokens = (slots.answer(entry, half) for entry in entries if entry.diagram.tokens.are_any)
        if 2 in self._tilings and (cramped := [s.entry for s in with_tokens if not shows_tokens(design, s, 0)]):
            self._tilings[2] = best_tiling(slots, cramped, live, 2)  # or each of them would take a page
        tiles = {n: answer_tiles(design, live, tiling)[0] for n, tiling in self._tilings.items()}
        least = LEAST_CAPTION * design.type.tag.size
        self._tiles = {n: tile for n, tile in tiles.items() if n == 1 or tile.width > least}

    def _is_legible(self, item: int, per_page: int, generosity: float, crowded: float) -> bool:
        share = generosity * _ROOMY or (crowded if per_page > _USUAL else SMALLEST)
        if (key := (item, per_page, share, generosity)) not in self._judged:
            design, slot = self._slots.design, self._slots.answer(self._entries[item], self._tiles[per_page])
            is_wide = slot.opening >= share * design.theme.smallest_opening
            self._judged[key] = is_wide and shows_tokens(design, slot, generosity)
        return self._judged[key]

    def _packed(self, most_at: Callable[[int, int], int], generosity: float, crowded: float) -> list[Batch]:
        """The pages. `most_at` is given a page's first item, and how many the page before was laid out for."""
        count = len(self._entries)
        if self._fixed:
            return [Batch(items, self._tilings[self._fixed]) for items in runs(0, count, self._fixed)]
        found: list[Batch] = []
        first = per_page = 0
        while first < count:
            most = most_at(first, per_page)
            choices = ((n, range(first, min(first + n, count))) for n in self._tiles if 1 < n <= most)
            legible = (n for n, items in choices if all(self._is_legible(i, n, generosity, crowded) for i in items))
            per_page = next(legible, 1)
            found.append(Batch(range(first, min(first + per_page, count)), self._tilings[per_page]))
            first += per_page
        return found

    def _to_fill(self, first: int) -> int:
        """The fewest to a page that hold all the rest."""
        left = len(self._entries) - first
        return min((n for n in self._tiles if n >= left), default=left)

    def usual(self, generosity: float = 0) -> list[Batch]:
        """The pages as they come. With `generosity`, those that share one stay so many times as wide as is roomy."""

        def most_at(first: int, before: int) -> int:
            # A last page that is not full keeps the size of those before it; an only page is filled.
            return max(len(self._entries) - first, before or self._to_fill(first))

        return self._packed(most_at, generosity, _ROOMY)

    def _mixed(self, dense: int, split: int, roomy: int, crowded: float) -> list[Batch]:
        """Pages of at most `dense` answers before the split, and `roomy` from there on. The last is filled."""
        return self._packed(lambda first, _: min(dense if first < split else roomy, self._to_fill(first)), 0, crowded)

    def pages_at(self, per_page: int) -> int:
        return len(self._mixed(0, 0, per_page, _ROOMY))

    def on(self, pages: int) -> list[Batch]:
        """The answers on so many pages, or on the fewest if that is too few. The later and harder are largest."""
        if self._fixed:
            return self.usual()
        crowded = _ROOMY if pages >= len(self.usual()) else SMALLEST
        too_roomy = (pair for pair in pairwise(self._tiles) if len(self._mixed(0, 0, pair[1], crowded)) > pages)
        dense, roomy = next(too_roomy, (1, 1))
        splits = range(len(self._entries))
        split = bisect_left(splits, True, key=lambda n: len(self._mixed(dense, n, roomy, crowded)) <= pages)
        return self._mixed(dense, split, roomy, crowded)


def parted(design: Design, counts: list[int], packer: Packer, batches: list[Batch]) -> list[Batch]:
    """The answers on a page more, if that keeps the last puzzle from its own. A blank would be worse spent."""
    if not is_beside_puzzle(design, counts, batches[0]):
        return batches
    wider = packer.on(len(batches) + 1)
    return batches if is_beside_puzzle(design, counts, wider[0]) else wider
