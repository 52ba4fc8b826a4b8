"""From one printing's mazes to its page plan."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from bookbuilder import views
from bookbuilder.base.errors import Refusal, Shortfall
from bookbuilder.base.workers import Workers
from bookbuilder.config.load import Printing
from bookbuilder.config.orders import Order
from bookbuilder.diagrams.diagram import Diagram, DiagramOptions, diagram_of
from bookbuilder.edition.records import UNFAMILIAR, is_sound
from bookbuilder.pipeline.mazes.keeping import Outcome
from bookbuilder.plan.design import Design, design_of, enlargements
from bookbuilder.plan.entries import Entry, entry_of, with_examples
from bookbuilder.plan.frames import maze_area
from bookbuilder.plan.paging.length import fewest_pages
from bookbuilder.plan.pairs import EndPictures, pairs_of
from bookbuilder.plan.placing.capacity import cramped
from bookbuilder.plan.placing.legibility import fineness
from bookbuilder.plan.placing.proposals import for_making
from bookbuilder.plan.placing.slots import Slots, answer_slot, puzzle_slot
from bookbuilder.plan.placing.tiles import answer_tiles, tiles, usual_tiling
from bookbuilder.plan.plan import Plan, plan_of
from bookbuilder.plan.tasks import Task, tasks_of
from bookbuilder.puzzles.kinds import generate, solution
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import Recipe

# The keys of a book that have no say in a maze's slots, or only through its entry.
_NOT_ON_A_MAZE = {
    *("title", "subtitle", "author", "publisher", "year", "isbn", "dedication", "owner", "cover", "front", "back"),
    *("chapters", "extra_chapters", "pupils", "pages", "chapter_pages", "volumes", "variants", "published"),
}
_DIAGRAM_SHARE = 0.02  # of the time that a view adds to the making of a maze: what its diagram takes
_AMPLE = 1.25  # times the least opening; in less, a maze's words and pictures give way to it
_PLACEHOLDER = Recipe("", size=(4, 4))  # for a maze that could not be made

_DiagramKey = tuple[Puzzle, DiagramOptions]  # all that decides a maze's diagram


def _diagram(key: _DiagramKey) -> Diagram | None:
    """A puzzle's diagram, unless it does not fit its own mesh or has no answer."""
    puzzle, options = key
    route = solution(puzzle) if is_sound(puzzle) else []
    return diagram_of(puzzle, route, options) if route else None


def _seconds(keys: Sequence[_DiagramKey]) -> float:
    """Roughly how long it takes to make their diagrams."""
    own = (1e-6 * len(puzzle.maze.doors) + views.laying(puzzle.view).seconds * _DIAGRAM_SHARE for puzzle, _ in keys)
    return sum(own) + 0.05 * len({options.shape for _, options in keys if options.shape})


def _placeholder(design: Design, order: Order, failure: Refusal) -> Entry:
    """An entry that holds the place of a maze that cannot be shown, and says why."""
    puzzle = generate(_PLACEHOLDER)
    walls = diagram_of(puzzle, solution(puzzle), DiagramOptions())
    return entry_of(design, order, None, Task(), puzzle, walls)._replace(failure=failure)


def _entry(
    design: Design, order: Order, ends: EndPictures, task: Task, maze: Outcome, diagram: Diagram | None
) -> Entry:
    """A maze's entry, or a placeholder if it could not be made or worded."""
    if isinstance(maze, Refusal):
        size, level = order.recipe.size, order.recipe.target
        if size and level and maze.key == order.full_key("difficulty"):
            maze = Shortfall(maze.cause, maze.remedy, maze.key).proposing(order.key, *for_making(order, size, level))
        return _placeholder(design, order, maze)
    if not diagram:
        cause = f"maze {order.number} in the edition file does not fit its own cells"
        return _placeholder(design, order, Refusal(cause, UNFAMILIAR))
    try:
        return entry_of(design, order, ends.pair, task, maze, diagram)._replace(usual_pair=ends.usual)
    except Refusal as failure:
        return _placeholder(design, order, failure)


def _before_zoom(order: Order, zoom: float) -> Order:
    """An order whose walls have the weight that it asks for once its page is enlarged."""
    if zoom == 1 or not (weight := order.style.wall_weight):
        return order
    return order._replace(style=order.style.model_copy(update={"wall_weight": weight / zoom}))


def _is_roomy(plan: Plan) -> bool:
    """Whether an enlarged page leaves every maze ample room. If not, its type and pictures must grow less."""
    slots = (slot for page in plan.pages for slot in page.slots if not slot.answer)
    is_ample = all(fineness(plan.design, slot.entry, slot.fitted) >= _AMPLE for slot in slots)
    return is_ample and not plan.refusals


class Planner:
    """Plans one printing, as often as its config changes. It keeps the diagrams and slots that an edit leaves alone."""

    def __init__(self) -> None:
        self._diagrams: dict[_DiagramKey, Diagram | None] = {}
        self._slots: Slots | None = None
        self._settings: object = None  # of the book that the slots are for: all that has a say in them

    def plan(self, printing: Printing, mazes: Sequence[Outcome], seed: str, workers: Workers) -> Plan:
        """Raises BadInput only for what leaves no page to be seen. All else is among the plan's refusals."""
        with printing.raising_problems():
            has_true_widths = any(order.recipe.road for order in printing.orders)
            for zoom in () if has_true_widths else enlargements(printing.book):
                with suppress(Refusal):  # it comes again below, if it is not the enlarging that brings it
                    if _is_roomy(plan := self._plan(printing, mazes, seed, workers, zoom)):
                        return plan
            return self._plan(printing, mazes, seed, workers, 1)

    def _plan(self, printing: Printing, mazes: Sequence[Outcome], seed: str, workers: Workers, zoom: float) -> Plan:
        design, entries = self._entries(printing, dict(enumerate(mazes)), seed, workers, zoom)
        settings = [zoom, *(value for name, value in printing.book if name not in _NOT_ON_A_MAZE)]
        earlier = self._slots if settings == self._settings else None
        self._slots, self._settings = Slots(design, list(with_examples(entries)), earlier), settings
        return plan_of(self._slots)

    def vetted(self, printing: Printing, some: Mapping[int, Outcome], with_answers: bool = False) -> list[Refusal]:
        """Why mazes with these indexes could not be made, or would not print even in the thinnest book."""
        try:
            design, entries = self._entries(printing, some, "", Workers())
            pages, slots = fewest_pages(design), []
            for entry in (entry for entry in entries if not entry.failure):
                per_page, live = entry.order.per_page, maze_area(design, entry.order.frame, 1, pages)
                slots.append(puzzle_slot(design, entry, tiles(design, live, per_page)[0], per_page == 1))
                if with_answers and design.book.answers_place != "none" and not design.book.answers.per_page:
                    key = design.for_key()
                    page = answer_tiles(key, key.page.live(1, pages), usual_tiling(key, 1))[0]
                    slots.append(answer_slot(key, entry, page))
            return [entry.failure for entry in entries if entry.failure] + cramped(design, slots)
        except Refusal as refusal:
            return refusal.all

    def _entries(
        self, printing: Printing, mazes: Mapping[int, Outcome], seed: str, workers: Workers, zoom: float = 1
    ) -> tuple[Design, list[Entry]]:
        """The printing's design, and the entries of the mazes with these indexes."""
        book, orders, keys = printing.book, printing.orders, dict[int, _DiagramKey]()
        volume = printing.volume if printing.in_series else None
        design = design_of(book, volume, book.seed or seed, printing.numbered_in)
        design = design.enlarged(zoom) if zoom > 1 else design
        for index, maze in mazes.items():
            if isinstance(maze, Puzzle):
                style, show_ends, shape = orders[index].style, orders[index].show_ends, orders[index].recipe.shape
                keys[index] = maze, DiagramOptions(style.paths, design.is_rounded(style), not show_ends, shape)
        new = [key for key in keys.values() if key not in self._diagrams]
        self._diagrams |= zip(new, workers.map_grouped(_diagram, new, _seconds(new), lambda key: key[0].mesh))
        diagrams = {index: self._diagrams[key] for index, key in keys.items()}
        pairs = pairs_of(design, orders, printing.drawn_orders)
        tasks = tasks_of(design, orders, printing.drawn_orders, pairs, {n: key[0].mesh for n, key in keys.items()})
        if len(mazes) == len(orders):  # forget those that are no longer in the book
            self._diagrams = dict(zip(keys.values(), diagrams.values()))
        return design, [
            _entry(design, _before_zoom(orders[n], zoom), pairs[n], tasks[n], maze, diagrams.get(n))
            for n, maze in mazes.items()
        ]
