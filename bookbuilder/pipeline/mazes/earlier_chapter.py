"""Which of the mazes that a chapter had in one earlier build its orders may keep."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

from bookbuilder.config.orders import Order
from bookbuilder.edition.history import Asked, BuiltMaze
from bookbuilder.edition.records import Record, differences, mended_record, puzzle_of, target_of, words_of
from bookbuilder.pipeline.mazes.moving import LEEWAY, Standing, is_near, shared_out
from bookbuilder.puzzles.kinds import mended
from bookbuilder.puzzles.recipe import MAZE_KEYS

Candidates = Iterator[tuple[Order, Record]]  # orders, each with a record that it may keep


def asked_of(order: Order) -> Asked:
    return Asked(order.place, order.recipe.target, order.recipe.reroll)


def with_earlier_rolls(order: Order) -> list[Order]:
    """An order at each roll so far. What a reroll replaced may have made a later maze a repeat, so it still counts."""
    earlier = (replace(order.recipe, reroll=roll) for roll in range(order.recipe.reroll))
    return [*(order._replace(recipe=recipe) for recipe in earlier), order]


def _sort(recipe: str) -> frozenset[tuple[str, str]]:
    """All that a recipe asks but its level's number and its roll. Mazes of one sort can take each other's places."""
    words = words_of(recipe)
    asked = {name: words[name] for name in differences(recipe, "") if name != "reroll"}
    return frozenset((asked | {"target": ""} if "target" in asked else asked).items())


def _is_alike(order: Order, maze: BuiltMaze) -> bool:
    return _sort(order.recipe.key) == _sort(maze.record["recipe"])


def _pinned_place(order: Order | None) -> int:
    """The place of an order whose own keys decide its maze, and so trades with no other; else 0."""
    return order.place if order and any(map(order.has_own, (*MAZE_KEYS, "scene", "seed"))) else 0


class EarlierChapter(NamedTuple):
    """A chapter's orders, and the mazes that it had in an earlier build."""

    orders: list[Order]
    dropped: dict[int, Order]  # by place
    mazes: dict[int, BuiltMaze]  # by place
    has_same_keys: bool

    @property
    def asks_the_same(self) -> bool:
        return self.has_same_keys and {*map(asked_of, self.orders)} == {maze.asked for maze in self.mazes.values()}

    def _alike_at_their_places(self) -> Iterator[tuple[Order, BuiltMaze]]:
        """Each order, or an earlier roll of it, with the maze at its place, if that is of its sort and roll."""
        for order in self.orders:
            if (maze := self.mazes.get(order.place)) and _is_alike(order, maze):
                yield from ((one, maze) for one in with_earlier_rolls(order) if one.recipe.reroll == maze.asked.reroll)

    def unchanged(self) -> Candidates:
        """Each order with the maze at its place, if just the same was asked of that."""
        return ((order, maze.record) for order, maze in self._alike_at_their_places() if asked_of(order) == maze.asked)

    def in_place(self) -> Candidates:
        """Each order with the maze at its place, if that is near enough to its level."""
        leeway = min(self._leeway(), LEEWAY)
        for order, maze in self._alike_at_their_places():
            is_close = is_near(order.recipe.target or 0, target_of(maze.record) or 0, leeway)
            if asked_of(order) == maze.asked or (is_close and not order.has_own("difficulty")):
                yield order, maze.record

    def after_edit(self, has_maze: Callable[[Order], object]) -> Candidates:
        """The mazes that are unchanged; then those that can take another step or place; then those with a typo."""
        yield from self.unchanged()
        orders, mazes = self._unsettled()
        taken = set()
        for order, maze in self._shifted(orders, mazes):
            taken.add(maze.asked.place)
            yield order, maze.record
        for order in (order for order in self.orders if not has_maze(order)):
            own = self.mazes.get(order.place)
            spare = [maze for maze in mazes if maze.asked.place not in taken and maze is not own]
            for maze in [own, *spare] if own and own.asked.place not in taken else spare:
                if record := _mended(order, maze):
                    taken.add(maze.asked.place)
                    yield order, record
                    break

    def _leeway(self) -> float:
        """How far from its step a maze may be. A chapter that never climbed asks for its one level exactly."""
        if self.has_same_keys and abs(len(self.orders) - len(self.mazes)) == 1:
            return 2 * LEEWAY  # so that one maze more is one new maze, even in a short, steep climb
        apart = {one.place for one in self.orders if one.has_own("difficulty") or one.asked_level != one.recipe.target}
        climbed = len({maze.asked.target for place, maze in self.mazes.items() if place not in apart}) > 1
        return LEEWAY if climbed or any(len(set(order.climb or ())) > 1 for order in self.orders) else 0

    def _is_settled(self, order: Order) -> bool:
        """Whether an order trades with no other place: it is as it was, dropped or rerolled, or has its own level."""
        if order.has_own("difficulty") or not (maze := self.mazes.get(order.place)) or not _is_alike(order, maze):
            return order.has_own("difficulty")
        is_dropped, is_rerolled = order.place in self.dropped, maze.asked.reroll != order.recipe.reroll
        return is_dropped or is_rerolled or maze.asked.target == order.recipe.target

    def _unsettled(self) -> tuple[list[Order], list[BuiltMaze]]:
        """The orders that are open to any maze of their sort; and the mazes that are free, the easiest first."""
        settled = {order.place for order in (*self.orders, *self.dropped.values()) if self._is_settled(order)}
        free = (maze for maze in self.mazes.values() if maze.asked.place not in settled)
        orders = [order for order in self.orders if order.place not in settled]
        return orders, sorted(free, key=lambda maze: (maze.asked.target or 0, maze.asked.place))

    def _shifted(self, orders: list[Order], mazes: list[BuiltMaze]) -> Iterator[tuple[Order, BuiltMaze]]:
        """Shares out mazes among the orders of their sort. If `reroll` was edited too, it went along with its mazes."""
        by_place, rolls = {order.place: order for order in orders}, {n: m.asked.reroll for n, m in self.mazes.items()}
        by_roll = any(order.recipe.reroll != rolls.get(order.place, 0) for order in orders)
        sorts = defaultdict[Hashable, tuple[list[Standing], list[Standing]]](lambda: ([], []))
        for order in orders:
            sort = _sort(order.recipe.key), _pinned_place(order), by_roll and order.recipe.reroll
            sorts[sort][0].append(Standing(order.recipe.target or 0, order.place, order.is_named))
        for asked, record in mazes:
            sort = _sort(record["recipe"]), _pinned_place(by_place.get(asked.place)), by_roll and asked.reroll
            sorts[sort][1].append(Standing(target_of(record) or 0, asked.place))
        leeway = self._leeway()
        for wanted, had in sorts.values():
            for place, earlier in shared_out(sorted(wanted), had, leeway).items():
                yield by_place[place], self.mazes[earlier]


def _mended(order: Order, maze: BuiltMaze) -> Record | None:
    """A maze's record with an order's text, if that is all that differs, and fits."""
    changed = {name for name, _ in _sort(order.recipe.key) ^ _sort(maze.record["recipe"])}
    is_close = is_near(order.recipe.target or 0, maze.asked.target or 0, LEEWAY)  # a longer text may raise the level
    if changed != {"puzzle"} or not is_close or maze.asked.reroll != order.recipe.reroll:
        return None
    puzzle = mended(puzzle_of(maze.record), order.recipe)
    return mended_record(maze.record, order.recipe.key, puzzle) if puzzle else None
