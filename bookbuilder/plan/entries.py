"""A book's puzzles with their numbers, pictures and tasks."""

from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from bookbuilder.base.errors import Refusal
from bookbuilder.base.typed import joined, typed_at
from bookbuilder.config.keys.pictures import Pair
from bookbuilder.config.orders import Order
from bookbuilder.diagrams.diagram import Diagram
from bookbuilder.plan.design import Design
from bookbuilder.plan.pairs import goes_through_name
from bookbuilder.puzzles.kind import Phrase
from bookbuilder.puzzles.kinds import KINDS, solution
from bookbuilder.puzzles.labels.rude import has_letters, with_clean_decoys, with_clean_stairs
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.rating import printed_level
from bookbuilder.puzzles.recipe import Recipe

_OF_PAGE = 0.45  # the share that a maze usually covers
# Points to the nearest wall, in black and in color. In less, a plain sign is easier to see.
_ROOM_FOR_PICTURE = (12, 8.5)


class Entry(NamedTuple):
    """One maze of a book, with all that is printed with it."""

    order: Order
    level: int  # as it is printed, from 0 to 6
    puzzle: Puzzle
    diagram: Diagram
    rounded: bool  # whether its walls have round corners
    pair: Pair | None
    task: str
    rule: str = ""  # all that the task leaves unsaid
    story: str = ""
    in_short: str = ""  # for a page that has no room for more: the user's task, and the rules that one must know
    foremost: str = ""  # for a maze that would not print under even that
    has_token_pictures: bool = False  # its obstacles or items are not plain signs
    has_example: bool = False  # it is the first of its kind, in the book or for its pupil
    is_example: bool = False  # it is only shown, beside a heading or on a cover: all its tokens are in full ink
    failure: Refusal | None = None  # why the maze could not be made; its puzzle then only holds its place

    @property
    def number(self) -> int:
        return self.order.number

    @property
    def chapter(self) -> int:
        return self.order.chapter

    @property
    def show_ends(self) -> bool:
        return self.order.show_ends

    @property
    def pupil(self) -> str:
        """The name of the one whose sheet it is."""
        return self.order.pupil.name if self.order.pupil else ""

    @property
    def leads_with_rule(self) -> bool:
        """Whether its `task` is its kind's rule."""
        return self.diagram.tokens.are_any and bool(KINDS[self.puzzle.kind].says)

    @property
    def pictured_role(self) -> str:
        """The role of the token whose picture ends its rule, if any does."""
        roles = (spot.token.role for spot in self.diagram.tokens.spots if spot.token.role in ("obstacle", "item"))
        return next(roles, "") if self.leads_with_rule else ""


def _rules(design: Design, order: Order, puzzle: Puzzle) -> list[str]:
    says = KINDS[puzzle.kind].says
    rules = (
        not order.show_ends and Phrase("task_pick_ends"),
        says and says(puzzle),
        order.recipe.weave and Phrase("task_weave"),
    )
    return [design.words.said(rule) for rule in rules if isinstance(rule, Phrase)]


def _built_in_task(design: Design, order: Order, pair: Pair | None, has_rules: bool) -> str:
    if pair and pair.phrase != "task":
        return design.words[pair.phrase]
    has_room = order.recipe.ends == "center"
    if has_rules or not (has_room or design.theme.tasks):
        return ""
    return design.words["task_center" if has_room else "task"]


def _texts(design: Design, order: Order, puzzle: Puzzle, pair: Pair | None, has_tokens: bool) -> tuple[str, str, str]:
    """A maze's instructions: the one that leads, the rest, and all of them in short."""
    own, rules = order.own_task, _rules(design, order, puzzle)
    said = [*rules, design.words["task_loops"]] if order.recipe.loops else rules
    task, in_short = own or _built_in_task(design, order, pair, bool(said)), [own, *rules]
    if has_tokens and (says := KINDS[puzzle.kind].says):
        # Its rule leads. Of the built-in tasks only a scene's stays, since it tells what the picture shows.
        said, task = [task if own or order.scene_pairs else "", *said], design.words.said(says(puzzle))
        in_short.sort(key=task.__eq__)  # a picture may follow it
    task, *rest = dict.fromkeys(filter(None, [task, *said])) or [""]
    return task, joined(" ", *rest), joined(" ", *in_short) or task


def _foremost(design: Design, order: Order, task: str, in_short: str) -> str:
    """The one instruction that a maze cannot do without. With unmarked ends, that is how to pick them."""
    if order.show_ends or not order.own_task:
        return task
    return design.words["task_pick_ends"] if isinstance(order.pictures, Pair) else in_short


def _is_roomy(design: Design, order: Order, diagram: Diagram) -> bool:
    """Whether its cells can hold pictures. That is judged before any page is laid out, so puzzle and answer agree."""
    area = _OF_PAGE * design.page.box.width * design.page.box.height / order.per_page
    scale = sqrt(area / (diagram.bounds.width * diagram.bounds.height))
    return any(spot.room * scale >= _ROOM_FOR_PICTURE[design.inks.in_color] for spot in diagram.tokens.spots)


def _level(recipe: Recipe, puzzle: Puzzle) -> int:
    """The level to print: the one asked for, if any was, since ratings scatter to both sides of a boundary."""
    if usual_rating := KINDS[puzzle.kind].usual_rating:
        return printed_level(usual_rating(puzzle))
    return printed_level(puzzle.rating if recipe.target is None else recipe.target)


def _as_printed(design: Design, recipe: Recipe, puzzle: Puzzle) -> Puzzle:
    """A puzzle with the texts that its cells have in this book. Its walls, answer and record stay as they are."""
    if as_printed := KINDS[puzzle.kind].as_printed:
        return as_printed(puzzle, recipe, design.words.__getitem__)
    if has_letters(puzzle):
        return with_clean_decoys(puzzle, solution(puzzle), design.book.language)
    if puzzle.stairs:
        return with_clean_stairs(puzzle, design.book.language)
    return puzzle


def _with_texts(diagram: Diagram, puzzle: Puzzle) -> Diagram:
    pairs = zip(diagram.tokens.spots, puzzle.tokens, strict=True)
    spots = tuple(spot._replace(token=spot.token._replace(text=token.text)) for spot, token in pairs)
    return diagram._replace(tokens=diagram.tokens._replace(spots=spots))


def entry_of(design: Design, order: Order, pair: Pair | None, puzzle: Puzzle, diagram: Diagram) -> Entry:
    design = design.for_pupil(order.chapter)
    puzzle = _as_printed(design, order.recipe, puzzle)
    if texts := "".join(dict.fromkeys(token.text for token in puzzle.tokens)):  # a recorded text has no line of its own
        design.type.token.face.require(typed_at((*order.key, "puzzle"), texts))
    if pair and goes_through_name(order, puzzle.mesh):
        pair = pair._replace(phrase="task_name")
    task, rest, in_short = _texts(design, order, puzzle, pair, diagram.tokens.are_any)
    return Entry(
        order=order,
        level=_level(order.recipe, puzzle),
        puzzle=puzzle,
        diagram=_with_texts(diagram, puzzle),
        rounded=design.is_rounded(order.style),
        pair=pair,
        task=task,
        rule=rest,
        story=order.story,
        in_short=in_short,
        foremost=_foremost(design, order, task, in_short),
        has_token_pictures=_is_roomy(design, order, diagram),
    )


def with_examples(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Marks the first maze of each kind that each reader meets."""
    explained = set()
    for entry in entries:
        if entry.leads_with_rule and (lesson := (entry.puzzle.kind, entry.order.reader)) not in explained:
            explained.add(lesson)
            entry = entry._replace(has_example=True)
        yield entry


def ratings(some: Sequence[Entry]) -> list[float]:
    return [entry.puzzle.rating for entry in some]


def printed_levels(some: Sequence[Entry]) -> list[int]:
    return [entry.level for entry in some]


def has_dead_ends(some: Iterable[Entry]) -> bool:
    """Whether any of these mazes has a wrong turn. Those that print as First Steps have none."""
    return any(entry.level for entry in some)
