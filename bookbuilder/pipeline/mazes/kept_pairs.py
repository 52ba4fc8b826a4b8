"""Lets each maze keep the pictures at its ends, and so its task, whatever is edited round it."""

from collections.abc import Sequence
from dataclasses import replace

from bookbuilder.config.load import Config
from bookbuilder.config.orders import Order
from bookbuilder.edition.history import Edition
from bookbuilder.edition.records import differences
from bookbuilder.pipeline.mazes.keeping import Selection
from bookbuilder.pipeline.mazes.request import Request
from bookbuilder.plan.design import design_of
from bookbuilder.plan.pairs import pairs_to_record

_ANEW = frozenset(("seed", "week"))  # another of these brings other pictures too

PairsHad = dict[int, tuple[str, ...]]  # by the drawn number of a maze: the names of its pairs, the latest first


def _earlier_pairs(orders: Sequence[Order], selection: Selection, edition: Edition) -> PairsHad:
    """The pairs that each order's maze had. A new maze has those of the one that it replaces."""
    indexes = [edition.index_of(selection.record(order)) for order in orders]
    found, in_use = {}, set(indexes)
    for order, index in zip(orders, indexes):
        replaced = selection.forerunners.get((order.recipe.volume, order.original))
        if (
            index not in edition.pairs
            and replaced
            and _ANEW.isdisjoint(differences(order.recipe.key, replaced["recipe"]))
        ):
            index = None if (other := edition.index_of(replaced)) in in_use else other
        if index is not None and index in edition.pairs:
            found[order.drawn_number] = edition.pairs[index]
    return found


def with_pairs(
    config: Config, request: Request, selection: Selection, edition: Edition
) -> tuple[Config, dict[int, PairsHad]]:
    """The config with the pairs that its mazes have had; and by volume, those pairs with today's in front.

    A variant goes by the second, as it will once they are recorded.
    """
    printings, had = [], dict[int, PairsHad]()
    for printing in config.printings:  # a volume comes before its variants
        number = printing.volume
        earlier = had[number] if printing.variant else _earlier_pairs(request.orders[number], selection, edition)
        printings.append(printing := printing.with_earlier_pairs(earlier) if earlier else printing)
        if not printing.variant:
            with printing.raising_problems():
                design = design_of(printing.book, seed=printing.book.seed or request.seed)
            now = pairs_to_record(design, printing.orders, printing.drawn_orders)
            had[number] = {n: tuple(dict.fromkeys([names, *earlier.get(n, ())])) for n, names in now.items()}
    return replace(config, printings=tuple(printings)), had
