"""Shares out the answers among their pages."""

from collections.abc import Sequence

from bookbuilder.base.geometry import Box
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.sequence import Batch, runs
from bookbuilder.plan.slots import Slot, Tiling, answer_slot, answer_tiles, usual_tiling
from bookbuilder.plan.tokens import token_sizes
from bookbuilder.puzzles.kinds import KINDS
from bookbuilder.puzzles.pads import MOST_LETTERS

# Shares of the theme's least opening in a puzzle. Four to a page are a little under half the size of one.
SMALLEST, _ROOMY = 0.4, 0.75
_USUAL = 4  # to a page; more only where they stay roomy
_WORTH_TURNING = 1.06  # times the size
_LEAST_CAPTION = 6.5  # its width, in sizes of its type
_SAMPLE = 24


def _size(design: Design, entries: Sequence[Entry], live: Box, tiling: Tiling) -> float:
    tile = answer_tiles(design, live, tiling)[0]
    slots = (answer_slot(design, entry, tile) for entry in entries[:: 1 + len(entries) // _SAMPLE])
    return sum(slot.fitted.at.scale * slot.entry.figure.bounds.width for slot in slots)


def _best_tiling(design: Design, entries: Sequence[Entry], live: Box, per_page: int) -> Tiling:
    """Upright, two mazes of a page's own proportions are no larger than four, nor six than nine."""
    upright = usual_tiling(design, per_page)
    sideways = Tiling(upright.rows, upright.columns, sideways=True)
    has_pictures = any(KINDS[entry.puzzle.kind].shades_answer for entry in entries)
    if upright.rows == upright.columns or has_pictures:
        return upright
    gain = _size(design, entries, live, sideways) / _size(design, entries, live, upright)
    return sideways if gain > _WORTH_TURNING else upright


def _shows_tokens(design: Design, slot: Slot, generosity: float) -> bool:
    """Legibly, and with no short questions given up for marks."""
    if not slot.entry.figure.tokens.are_any:
        return True
    sizes = token_sizes(design, slot.entry, slot.fitted.at.scale, answer=True)
    listed = [t.text for t in slot.entry.puzzle.tokens if t.cell in sizes.marks and t.role == "question"]
    return sizes.legibility >= max(generosity, 1) and not 0 < max(map(len, listed), default=0) <= MOST_LETTERS


def batches(design: Design, entries: Sequence[Entry], live: Box, generosity: float = 0) -> list[Batch]:
    """With `generosity`, no answer shares its page unless its ways stay that many times as wide as is roomy."""
    if fixed := design.book.answers.per_page:
        tiling = _best_tiling(design, entries, live, fixed)
        return [Batch(items, tiling) for items in runs(0, len(entries), fixed)]
    tilings = {n: usual_tiling(design, n) for n in (9, 6, 4, 2, 1) if n <= design.theme.most_answers}
    half = answer_tiles(design, live, usual_tiling(design, 2))[0]
    with_tokens = (answer_slot(design, entry, half) for entry in entries if entry.figure.tokens.are_any)
    if 2 in tilings and (cramped := [slot.entry for slot in with_tokens if not _shows_tokens(design, slot, 0)]):
        tilings[2] = _best_tiling(design, cramped, live, 2)  # or each of them would take a page
    tiles = {n: answer_tiles(design, live, tiling)[0] for n, tiling in tilings.items()}
    tiles = {n: tile for n, tile in tiles.items() if n == 1 or tile.width > _LEAST_CAPTION * design.type.tag.size}

    def is_legible(entry: Entry, per_page: int) -> bool:
        share = generosity * _ROOMY or (_ROOMY if per_page > _USUAL else SMALLEST)
        slot = answer_slot(design, entry, tiles[per_page])
        return slot.opening >= share * design.theme.smallest_opening and _shows_tokens(design, slot, generosity)

    found: list[Batch] = []
    first = per_page = 0
    while first < len(entries):
        left = len(entries) - first
        # A last page that is not full keeps the size of those before it; an only page is filled.
        most = max(left, per_page or min((n for n in tiles if n >= left), default=left))
        legible = (n for n in tiles if n <= most and all(is_legible(one, n) for one in entries[first : first + n]))
        per_page = next(legible, 1)
        found.append(Batch(range(first, min(first + per_page, len(entries))), tilings[per_page]))
        first += per_page
    return found
