"""From one printing's mazes to its page plan, with all that an edit left alone kept from the last one."""

from collections.abc import Sequence

from bookbuilder import views
from bookbuilder.base.errors import Refusal, Refusals
from bookbuilder.base.workers import Workers
from bookbuilder.config.keys.assets import Pair
from bookbuilder.config.load import Printing
from bookbuilder.config.orders import Order
from bookbuilder.diagrams.diagram import Diagram, Dress, diagram_of
from bookbuilder.edition.records import UNFAMILIAR, is_sound
from bookbuilder.plan.design import Design, design_of
from bookbuilder.plan.entries import Entry, entry_of, with_examples
from bookbuilder.plan.frames import maze_area
from bookbuilder.plan.paging.length import fewest_pages
from bookbuilder.plan.pairs import pairs_of
from bookbuilder.plan.placing.capacity import cramped
from bookbuilder.plan.placing.slots import Slots, puzzle_slot
from bookbuilder.plan.placing.tiles import tiles
from bookbuilder.plan.plan import Plan, plan_of
from bookbuilder.puzzles.kinds import generate, solution
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import Recipe

# The keys of a book that have no say in a maze's entry or its slots, or only through its order.
_NOT_ON_A_MAZE = {
    *("title", "subtitle", "author", "publisher", "year", "isbn", "dedication", "owner", "cover", "front", "back"),
    *("chapters", "extra_chapters", "pupils", "pages", "chapter_pages", "volumes", "variants", "published"),
}
_PLACEHOLDER = Recipe("", size=(4, 4))  # for a maze that could not be made

Outcome = Puzzle | Refusal
"""A puzzle, or why it could not be made."""
_Look = tuple[Puzzle, Dress]
"""All that decides a maze's diagram."""


def _look(design: Design, order: Order, puzzle: Puzzle) -> _Look:
    return puzzle, Dress(order.style.paths, design.is_rounded(order.style), not order.show_ends, order.recipe.shape)


def _diagram(look: _Look) -> Diagram | None:
    """A puzzle's diagram, unless it does not fit its own mesh or has no answer."""
    puzzle, dress = look
    route = solution(puzzle) if is_sound(puzzle) else []
    return diagram_of(puzzle, route, dress) if route else None


def _seconds(looks: Sequence[_Look]) -> float:
    """Roughly how long it takes to make their diagrams."""
    own = (1e-6 * len(puzzle.maze.doors) + views.laying(puzzle.view).seconds / 50 for puzzle, _ in looks)
    return sum(own) + 0.05 * len({dress.shape for _, dress in looks if dress.shape})


def _placeholder(design: Design, order: Order, failure: Refusal) -> Entry:
    puzzle = generate(_PLACEHOLDER)
    diagram = diagram_of(puzzle, solution(puzzle), Dress("walls", False))
    return entry_of(design, order, None, puzzle, diagram)._replace(failure=failure)


class Planner:
    """Plans one printing, as often as its config changes."""

    def __init__(self) -> None:
        self._diagrams: dict[_Look, Diagram | None] = {}
        self._settings: object = None  # of the last book: all that has a say in entries and slots
        self._entries: dict[int, tuple[object, Entry]] = {}  # by number, each with what it was made of
        self._slots: Slots | None = None

    def _design(self, printing: Printing, seed: str) -> Design:
        """A printing's design. If it could lay a maze out otherwise than the last, entries and slots are dropped."""
        book, volume = printing.book, printing.volume if printing.in_series else None
        if (settings := [value for name, value in book if name not in _NOT_ON_A_MAZE]) != self._settings:
            self._settings, self._entries, self._slots = settings, {}, None
        return design_of(book, volume, book.seed or seed, printing.numbered_in)

    def _entry(self, design: Design, order: Order, pair: Pair | None, maze: Outcome) -> Entry:
        if isinstance(maze, Refusal):
            return _placeholder(design, order, maze)
        if not (drawn := self._diagrams[_look(design, order, maze)]):
            cause = f"maze {order.number} in the edition file does not fit its own cells"
            return _placeholder(design, order, Refusal(cause, UNFAMILIAR))
        made_of, entry = self._entries.get(order.number, (None, None))
        if not entry or made_of != (order, pair, drawn):
            try:
                entry = entry_of(design, order, pair, maze, drawn)
            except Refusal as refusal:
                return _placeholder(design, order, refusal)
            self._entries[order.number] = (order, pair, drawn), entry
        return entry

    def _entries_of(
        self, design: Design, mazes: Sequence[tuple[Order, Pair | None, Outcome]], workers: Workers
    ) -> list[Entry]:
        looks = [_look(design, order, maze) for order, _, maze in mazes if not isinstance(maze, Refusal)]
        new = [look for look in looks if look not in self._diagrams]
        self._diagrams |= zip(new, workers.map_grouped(_diagram, new, _seconds(new), lambda look: look[0].mesh))
        return [self._entry(design, *maze) for maze in mazes]

    def plan(self, printing: Printing, mazes: Sequence[Outcome], seed: str, workers: Workers) -> Plan:
        """Raises BadInput only for what leaves no page to be seen. All else is among the plan's refusals."""
        with printing.placing():
            design, orders = self._design(printing, seed), printing.orders
            entries = self._entries_of(design, list(zip(orders, pairs_of(design, orders), mazes)), workers)
            in_use = {_look(design, order, maze) for order, maze in zip(orders, mazes) if not isinstance(maze, Refusal)}
            self._diagrams = {look: self._diagrams[look] for look in in_use}
            self._slots = Slots(design, list(with_examples(entries)), self._slots)
            return plan_of(self._slots)

    def vet(self, printing: Printing, some: Sequence[tuple[int, Outcome]]) -> None:
        """Raises BadInput if the mazes with these numbers would not print, even in the thinnest book."""
        with printing.placing():
            design = self._design(printing, "")
            pairs, pages = pairs_of(design, printing.orders), fewest_pages(design)
            mazes = [(printing.orders[number - 1], pairs[number - 1], maze) for number, maze in some]
            entries, slots = self._entries_of(design, mazes, Workers()), []
            for entry in entries:
                if entry.failure:
                    raise entry.failure
                per_page, live = entry.order.per_page, maze_area(design, entry.chapter, 1, pages)
                slots.append(puzzle_slot(design, entry, tiles(design, live, per_page)[0], per_page == 1))
            if refusals := cramped(design, slots):
                raise Refusals(refusals)
