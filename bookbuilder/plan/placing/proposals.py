"""The edits that might give a maze the room that it lacks. Nothing here knows whether one does: they are tried."""

from collections.abc import Iterable, Iterator
from math import ceil, floor

from bookbuilder.base.errors import Edit, Proposal
from bookbuilder.base.geometry import clamped
from bookbuilder.catalog.printers import TRIMS, same_size
from bookbuilder.config.keys import values
from bookbuilder.config.orders import Order
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.plan.design import Design
from bookbuilder.puzzles.kinds import KINDS
from bookbuilder.puzzles.levels.requirements import rating_for
from bookbuilder.puzzles.rating import LEVELS
from bookbuilder.puzzles.recipe import NARROWEST_ROAD

NEAREST = "nearest"  # the name of the proposal that changes a level or a size
FOR_ONE_MAZE = ("own level", "drop")  # those of the proposals that leave the rest of a chapter as it is

_FEWEST_ACROSS = 4  # cells; a narrower maze is not worth suggesting, and most kinds cannot be made in it
_HIGHEST_UNASKED = 5.0  # about the level of a hidden picture that has no difficulty
_SPREAD = 1  # levels under the usual one of a size, which some algorithms and shapes do not get past
_AT_A_SERVICE = ("6x9", "7x10", "8x10", "letter")  # trims, the smallest first
_LARGER = 1.05  # times a trim's area
_LISTS = ("hidden", "shape", "puzzle", "grid")
_TRIMMINGS = (("frame",), ("grid",), ("weave",), ("style", "paths"))  # keys that a chapter would not miss much
_SUBSTANCE = ("size", "scene", "view", "shape", "hidden", "puzzle")


def proposal_of(name: str, edits: Iterable[Edit], is_last_resort: bool = False) -> Proposal:
    """A proposal whose steps are one edit each."""
    return Proposal(name, tuple((edit,) for edit in edits), is_last_resort)


def _levels(order: Order, raises: bool) -> list[float]:
    """The tenths from just past the order's climb to level 1."""
    climb = order.climb if order.recipe.target is not None and order.climb else (_HIGHEST_UNASKED,)
    tenths = range(floor(10 * min(climb)) + 1, 11) if raises else range(ceil(10 * max(climb)) - 1, 9, -1)
    return [tenth / 10 for tenth in tenths]


def _at_levels(order: Order, levels: Iterable[float], raises: bool = False) -> Proposal:
    """Brings the climb within each level, where it is set: for the maze, for its pupil, or for its chapter."""
    is_pupils = order.pupil and order.pupil.level and not order.has_own("difficulty")
    key = (*order.reader, "level") if is_pupils else order.full_key("difficulty")
    climb = order.climb if order.recipe.target is not None else None
    climbs = ([(max if raises else min)(end, level) for end in climb or (level,)] for level in levels)
    return proposal_of(NEAREST, (Edit(key, " to ".join(dict.fromkeys(f"{end:g}" for end in one))) for one in climbs))


def _nearest(order: Order, raises: bool) -> Proposal:
    if not (size := order.recipe.size):
        return _at_levels(order, _levels(order, raises), raises)
    smaller = (
        (size[0] * n // min(size), size[1] * n // min(size)) for n in range(min(size) - 1, _FEWEST_ACROSS - 1, -1)
    )
    return proposal_of(
        NEAREST, (Edit(order.full_key("size"), GRIDS[order.recipe.grid].sizes.spelled(s)) for s in smaller)
    )


def _own_level(order: Order, raises: bool) -> Proposal:
    level, key = order.recipe.target, (*order.key, "mazes", str(order.place), "difficulty")
    levels = () if order.recipe.size else _levels(order._replace(climb=(level or 0, level or 0)), raises)
    return proposal_of("own level", (Edit(key, f"{one:g}") for one in levels))


def _larger_trims(design: Design) -> list[str]:
    book, printer = design.book, design.page.printer
    width, height = book.trim
    is_metric = any(same_size((min(book.trim), max(book.trim)), TRIMS[name]) for name in ("a4", "a5"))
    names = ["a4"] if is_metric else _AT_A_SERVICE if printer.is_service else ["letter"]
    names = [f"{name} landscape" for name in names if name in TRIMS] if width > height else names
    larger = {name: size for name in names if (size := values.trim(name))[0] * size[1] > _LARGER * width * height}
    return [name for name, size in larger.items() if printer.stock(size, book.binding)]


def _more_paper(design: Design, order: Order) -> Iterator[Proposal]:
    yield proposal_of("per_page", (Edit((*order.key, "per_page"), n) for n in (4, 2, 1) if n < order.per_page))
    yield proposal_of("trim", (Edit(("trim",), name) for name in _larger_trims(design)))


def _lesser(order: Order) -> Proposal:
    options = KINDS[order.recipe.kind].lesser_options(order.recipe)
    return proposal_of("option", (Edit((*order.full_key("puzzle"), name), value) for name, value in options))


def _plain_items(order: Order) -> Iterator[Proposal]:
    """Writes `none` for an item of a list. To take it out would give other items to the mazes after it."""
    for name in (name for name in _LISTS if order.item_of(name) is not None and getattr(order.recipe, name)):
        yield proposal_of(f"item of {name}", [Edit(order.full_key(name), "none")])


def _without(order: Order) -> Iterator[Proposal]:
    """Takes from the maze, one at a time, what its keys add to a plain one."""
    if order.story:
        yield proposal_of("story", [Edit((*order.key, "story"), None)], is_last_resort=True)
    for key in (*_TRIMMINGS, *((name,) for name in _SUBSTANCE)):
        whole = order.full_key(*key) if order.has_own(key[0]) else (*order.key, *key)
        yield proposal_of(key[-1], [Edit(whole, None)], is_last_resort=key not in _TRIMMINGS)
    yield proposal_of("paths of the book", [Edit(("style", "paths"), None)])


def for_room(design: Design, order: Order, is_alone: bool = False, raises: bool = False) -> tuple[Proposal, ...]:
    """The proposals for a cramped maze, the kindest first. If it `is_alone`, no other of its chapter is cramped.

    A small child's road needs less room at a higher level, which is what `raises` asks for.
    """
    theme = proposal_of("theme", [Edit(("theme",), "classic")] * (design.book.theme != "classic"))
    chapter = design.book.all_chapters[order.chapter]
    drop = proposal_of("drop", [Edit((*order.key, "drop"), [*chapter.drop, order.place])])
    own = [_nearest(order, raises), _own_level(order, raises), _lesser(order), *_more_paper(design, order)]
    own += _plain_items(order)
    is_one_of_some = is_alone and len(chapter.places) > 1 and not order.pupil
    return tuple(one for one in (*own, theme, drop, *_without(order)) if is_one_of_some or one.name not in FOR_ONE_MAZE)


def for_drill(design: Design, order: Order, widest: int) -> tuple[Proposal, ...]:
    """The proposals for a `road` that has room for only so many millimeters. A narrower one has less room itself."""
    road = design.book.all_chapters[order.chapter].for_maze(order.place).road
    climb, key = road.deciding[0] if road and road.deciding else (), (*order.full_key("road"), "width")
    climbs = ([min(end, most) for end in climb] for most in range(widest, NARROWEST_ROAD - 1, -1))
    edits = (Edit(key, " to ".join(dict.fromkeys(f"{end:g}mm" for end in one))) for one in climbs)
    return proposal_of(NEAREST, edits), *_more_paper(design, order)


def for_making(order: Order, size: tuple[int, int], level: float) -> tuple[Proposal, ...]:
    """The proposals for a maze that could not reach its level at its size."""
    usual = round(clamped(rating_for(GRIDS[order.recipe.grid].sizes.cells_in(size)), 1, len(LEVELS)), 1)
    suited = round(level - 0.1, 1) if usual - _SPREAD < level <= usual and level > 1 else usual
    return proposal_of("size", [Edit(order.full_key("size"), None)]), _at_levels(order._replace(climb=None), [suited])
