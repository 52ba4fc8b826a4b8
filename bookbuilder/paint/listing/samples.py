"""Chooses the pages that show a book's range, and paints one solved."""

from collections import Counter

from bookbuilder.catalog.scenes import Scene
from bookbuilder.diagrams.shape_art import is_unlisted
from bookbuilder.marks.marks import Mark
from bookbuilder.paint.cover.choosing import pictured, sort_of
from bookbuilder.paint.layers import LayerOptions, layers
from bookbuilder.paint.maze_pages import maze_marks
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.plan import Plan
from bookbuilder.puzzles.puzzle import PLAIN

_MOST_PAGES, _FEWEST_PAGES = 6, 4  # of mazes; the second even where they are all of one sort
# What it counts for that a page shows something new.
_WORTH = {
    "sort": 8, "view": 7, "kind": 5, "scene": 4, "shape": 3, "ground": 2.5, "level": 2.5,
    "grid": 2, "style": 2, "per page": 2, "pair": 0.5,
}  # fmt: skip
_ENOUGH = 2  # a page that is worth less only makes up the number
_SAME_CHAPTER = 1.5  # counts against it, for each page that its chapter has given
_LOOKS, _CLARITY = {"scene": 0.5, "shape": 0.35, "walls": 0}, 0.3  # what these add to its appeal
_CLEAREST = 2.8  # a rating: finer mazes are a grey blur in a thumbnail, and coarser ones look empty

Trait = tuple[str, object]


def _traits(plan: Plan, page: Page) -> set[Trait]:
    """What a page shows, under the names of _WORTH."""
    found: set[Trait] = {("per page", page.per_page)}
    for slot in page.slots:
        entry, puzzle, shape = slot.entry, slot.entry.puzzle, slot.entry.diagram.shape
        found |= {("sort", sort_of(entry)), ("level", entry.level), ("pair", entry.pair)}
        if own := pictured(entry):
            ground = plan.design.inks.in_color and own.ground_color(plan.design, entry)
            found |= {("view", puzzle.view), ("scene", entry.order.scene), ("ground", ground)}
        else:
            found |= {("grid", puzzle.mesh.grid), ("style", (entry.diagram.style, bool(puzzle.maze.tunnels)))}
        if shape:
            found.add(("shape", shape))
        if puzzle.kind != PLAIN:
            found.add(("kind", puzzle.kind))
    return found


def _appeal(page: Page) -> float:
    """How striking a page is: from 0 to under 1, so that it only decides between pages that are equally new."""
    entry = page.slots[0].entry
    clarity = 1 - abs(entry.puzzle.rating - _CLEAREST) / 4
    return (_LOOKS[sort_of(entry)] + _CLARITY * clarity) / page.per_page


def sample_pages(plan: Plan) -> list[Page]:
    """Pages that show a book's range: the most striking first, and then each the least like all before it."""
    pages = [page for page in plan.pages if page.kind == "mazes"]
    left = [page for page in pages if not any(is_unlisted(slot.entry.diagram.shape) for slot in page.slots)]
    left = left if len(left) >= _FEWEST_PAGES else pages
    traits = {page.number: _traits(plan, page) for page in left}
    # The first is of the book's commonest scene, since that is what the book is about.
    scenes = Counter[Scene | None](entry.order.scene for page in left if (entry := page.slots[0].entry).order.scene)
    chosen, seen = [max(left, key=lambda page: (scenes[page.slots[0].entry.order.scene], _appeal(page)))], set[Trait]()

    def novelty(page: Page) -> float:
        return sum(_WORTH[name] for name in sorted({name for name, _ in traits[page.number] - seen}))

    def apart(page: Page) -> float:
        nearest = min(abs(page.number - other.number) for other in chosen) / len(plan.pages)
        return nearest - _SAME_CHAPTER * sum(page.chapter == other.chapter for other in chosen)

    while len(chosen) < _MOST_PAGES and (left := [page for page in left if page is not chosen[-1]]):
        seen |= traits[chosen[-1].number]
        unlike = [page for page in left if novelty(page) >= _ENOUGH]
        if not unlike and len(chosen) >= _FEWEST_PAGES:
            break
        chosen.append(max(unlike or left, key=lambda page: novelty(page) + _appeal(page) + apart(page)))
    return chosen


def solved_marks(plan: Plan, page: Page, painted: list[Mark]) -> list[Mark]:
    """The same page with its routes drawn in: the book's own answers are too small to show."""
    unsolved = [mark for slot in page.slots for mark in maze_marks(plan.design, slot)]
    solved = (mark for slot in page.slots for mark in layers(plan.design, slot, LayerOptions()).answer)
    return [*(mark for mark in painted if mark not in unsolved), *solved]


def best_to_solve(pages: list[Page]) -> Page:
    """The first of the pages that has no tokens, if any is so. They would break up the route, and leave it thin."""
    return min(pages, key=lambda page: page.slots[0].entry.diagram.tokens.are_any)
