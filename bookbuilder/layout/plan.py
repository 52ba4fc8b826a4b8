"""The page plan: what is on every page, complete before anything is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bookbuilder.errors import Refusals
from bookbuilder.geometry import MM, Box
from bookbuilder.layout import capacity
from bookbuilder.layout.length import check_length
from bookbuilder.layout.look import Look
from bookbuilder.layout.puzzles import Puzzle
from bookbuilder.layout.sequence import Batch, Page, runs, sequence
from bookbuilder.layout.slots import answer_slot, puzzle_slot, tiles


@dataclass(frozen=True)
class Plan:
    look: Look
    puzzles: Sequence[Puzzle]
    pages: Sequence[Page]
    key: Sequence[Page]  # the answers, where they are a file of their own

    @cached_property
    def puzzle_pages(self) -> dict[int, int]:
        return {item + 1: page.number for page in self.pages if page.kind == "mazes" for item in page.items}

    @cached_property
    def answer_pages(self) -> dict[int, int]:
        return {item + 1: page.number for page in self.pages if page.kind == "answers" for item in page.items}


def plan(look: Look, puzzles: Sequence[Puzzle]) -> Plan:
    book = look.book
    counts = [chapter.count for chapter in book.all_chapters]
    # The gutter depends on the page count, and that on how many answers fit beside the gutter.
    longest = len(sequence(look, counts, [Batch(range(n, n + 1), 1) for n in range(len(puzzles))]))
    batches = _batches(look, puzzles, longest) if book.answers_place != "none" else []
    pages = sequence(look, counts, batches)
    key = [Page("answers", n, items=b.items, per_page=b.per_page) for n, b in enumerate(batches, 1)]
    key = key if book.answers_place == "separate" else []
    pages, key = ([_with_slots(look, puzzles, page, len(pages)) for page in part] for part in (pages, key))
    if refusals := capacity.cramped(look, [slot for page in (*pages, *key) for slot in page.slots]):
        raise Refusals(refusals)
    check_length(look, counts, batches, pages)
    return Plan(look, puzzles, pages, key)


def _batches(look: Look, puzzles: Sequence[Puzzle], pages: int) -> list[Batch]:
    if fixed := look.book.answers.per_page:
        return [Batch(items, fixed) for items in runs(0, len(puzzles), fixed)]
    live, least = look.live(1, pages), look.smallest_opening(answer=True)
    boxes = {n: tiles(look, live, n, True)[0] for n in (9, 6, 4, 2, 1) if n <= look.theme.most_answers}
    boxes = {n: box for n, box in boxes.items() if n == 1 or box.width > 6.5 * look.tag.size}

    def is_legible(puzzle: Puzzle, box: Box) -> bool:
        # Among a woven maze's doubled walls, a route needs more width to stand out.
        return answer_slot(look, puzzle, box).opening >= max(least, 2.2 * MM if puzzle.figure.weave else 0)

    batches: list[Batch] = []
    first = 0
    while first < len(puzzles):
        left = len(puzzles) - first
        # A last page that is not full keeps the size of those before it; an only page is filled.
        most = max(left, batches[-1].per_page if batches else min((n for n in boxes if n >= left), default=left))
        options = [n for n in boxes if n <= most]
        legible = (n for n in options if all(is_legible(p, boxes[n]) for p in puzzles[first : first + n]))
        per_page = next(legible, 1)
        batches.append(Batch(range(first, min(first + per_page, len(puzzles))), per_page))
        first += per_page
    return batches


def _with_slots(look: Look, puzzles: Sequence[Puzzle], page: Page, pages: int) -> Page:
    if page.kind not in ("mazes", "answers"):
        return page
    answers = page.kind == "answers"
    placed = zip(
        (puzzles[item] for item in page.items), tiles(look, look.live(page.number, pages), page.per_page, answers)
    )
    slots = (answer_slot(look, *one) if answers else puzzle_slot(look, *one, page.per_page == 1) for one in placed)
    return replace(page, slots=tuple(slots))
