"""A book's puzzles with their numbers, pictures and tasks."""

from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from bookbuilder.art import cast
from bookbuilder.base.errors import Refusal, joined, typed_at
from bookbuilder.catalog import tables
from bookbuilder.catalog.pictures import TOKEN_PICTURES
from bookbuilder.config.keys.assets import Pair, Picture
from bookbuilder.config.orders import Order
from bookbuilder.diagrams.diagram import Diagram
from bookbuilder.marks.text import Type
from bookbuilder.plan.design import Design
from bookbuilder.plan.pairs import is_open
from bookbuilder.plan.tasks import Task
from bookbuilder.puzzles.kind import Locale
from bookbuilder.puzzles.kinds import KINDS, level_given
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.rating import printed_level
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.roles import LABEL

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
    foremost: str = ""  # the one instruction to keep, where even `in_short` is too long
    token_picture: Picture | None = None  # for the tokens whose role has pictures, where they are not shown as signs
    is_roomy: bool = False  # its cells are large enough for that picture
    has_example: bool = False  # it is the first of its kind, in the book or for its pupil
    is_example: bool = False  # it is only shown, beside a heading or on a cover: all its tokens are in full ink
    is_route_only: bool = False  # it is a small answer, with no tokens and nothing under it
    failure: Refusal | None = None  # why the maze could not be made; its puzzle then only holds its place
    usual_pair: Pair | None = None  # what it would have with no pictures under `mazes`
    casting: tuple[int, ...] = ()  # the seed of its people's looks; with none, each has its own
    box_height: float = 0  # of the boxes for its answers, in a slot that has room for them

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
    def shown_pair(self) -> Pair | None:
        """Its pair as its own page has it, so that a book shows many sorts of people."""
        if not (self.pair and self.casting):
            return self.pair
        return Pair(
            cast.varied(self.pair.start, *self.casting), cast.varied(self.pair.finish, *self.casting), *self.pair[2:]
        )

    @property
    def as_cast(self) -> "Entry":
        """The entry as it lends its pictures to other pages. Those that it has under `mazes` are for its own alone."""
        return self._replace(pair=self.usual_pair) if self.order.has_own("pictures") else self

    @property
    def leads_with_rule(self) -> bool:
        """Whether its `task` is its kind's rule."""
        return self.diagram.tokens.are_any and bool(KINDS[self.puzzle.kind].says)

    @property
    def shown_text(self) -> str:
        """The text of the token that is shown large after its rule, if any is."""
        shows = KINDS[self.puzzle.kind].shows
        return shows(self.puzzle) if shows and self.leads_with_rule else ""

    @property
    def pictured_role(self) -> str:
        """The role of the token whose picture ends its rule, if any does."""
        roles = (spot.token.role for spot in self.diagram.tokens.spots if spot.role.pictures or self.shown_text)
        return next(roles, "") if self.leads_with_rule else ""


def locale_of(design: Design) -> Locale:
    return Locale(design.book.language, design.words.__getitem__)


def token_type(design: Design, puzzle: Puzzle) -> Type:
    """The type of the texts in a puzzle's cells."""
    look, has_labels = KINDS[puzzle.kind].look(puzzle), bool(puzzle.tokens) and puzzle.tokens[0].role == LABEL.name
    is_taught = (look and look.is_taught) or (has_labels and design.theme.school_labels)
    return design.type.school if is_taught else design.type.token


def _kinds_rule(design: Design, puzzle: Puzzle) -> str:
    if not (says := (kind := KINDS[puzzle.kind]).says):
        return ""
    if (rule := says(puzzle)).phrase in tables.language(design.book.language).phrases:
        return design.words.said(rule)
    return kind.english.format(**rule.values)


def _texts(design: Design, order: Order, puzzle: Puzzle, given: Task, has_tokens: bool) -> tuple[str, str, str]:
    """A maze's instructions: the one that leads, the rest, and all of them in short."""
    own, words, recipe, rule = order.own_task, design.words, order.recipe, _kinds_rule(design, puzzle)
    rules = [words["task_pick_ends"]] * (not order.show_ends) + [rule] * bool(KINDS[puzzle.kind].says)
    is_told = rules or recipe.loops  # what to do; a line on bridges does not say that
    rules += [words["task_weave"]] * recipe.weave
    said, in_short, task = rules + [words["task_loops"]] * bool(recipe.loops), [own, *rules], own
    if not own and any(given):
        task = given.sentence or words[given.phrase]
    elif not (own or is_told) and (recipe.ends == "center" or design.theme.tasks):
        task = words["task_center" if recipe.ends == "center" else "task"]
    elif not (own or is_told) and recipe.is_first:  # one road looks like no maze, so any theme says what to do
        task = words["task_road"]
    if has_tokens and KINDS[puzzle.kind].says:
        # Its rule leads. Of the built-in tasks only a scene's stays, since it tells what the picture shows.
        said, task = [task if own or order.scene_pairs else "", *said], rule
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


def _token_picture(design: Design, order: Order, pair: Pair | None, diagram: Diagram) -> Picture | None:
    """The picture that the config names, or one of the scene or the subject. A maze with no others has none."""
    listed = next((spot.role.pictures for spot in diagram.tokens.spots if spot.role.pictures), "")
    if not listed or order.token_picture or not (pair or order.scene):
        return order.token_picture if listed else None
    places = (order.scene, design.book.subject_scene)
    own = [thing.picture for place in places if place for thing in getattr(place, listed)]
    usual = [what for what in map(cast.named, TOKEN_PICTURES[listed]) if what not in (pair or ())]
    turn = order.place if order.pupil else order.drawn_number  # a sheet does not hang on who else is in the class
    in_turn = usual[(design.flavor + turn) % len(usual)]
    return next((what for what in own if what not in (pair or ())), in_turn)


def _casting(design: Design, order: Order, pair: Pair | None) -> tuple[int, ...]:
    """A person whom the config names, or whom the maze is shaped like, is the same on every page."""
    shape, is_own_scene = order.recipe.shape, order.scene and not order.scene.name
    is_fixed = is_own_scene or not is_open(order.pictures) or (shape and shape.name in (pair or ()))
    return () if is_fixed else (design.flavor, order.place)


def _level(recipe: Recipe, puzzle: Puzzle) -> int:
    """The level to print: the one asked for, if that was reached, since ratings scatter to both sides of a boundary."""
    if usual_rating := KINDS[puzzle.kind].usual_rating:
        return printed_level(usual_rating(puzzle))
    level = level_given(recipe, puzzle)
    return printed_level(puzzle.rating if level is None else level)


def entry_of(design: Design, order: Order, pair: Pair | None, given: Task, puzzle: Puzzle, diagram: Diagram) -> Entry:
    design = design.for_pupil(order.chapter)
    puzzle = KINDS[puzzle.kind].as_printed(puzzle, order.recipe, locale_of(design))
    spots = tuple(spot._replace(token=token) for spot, token in zip(diagram.tokens.spots, puzzle.tokens, strict=True))
    if texts := "".join(dict.fromkeys(token.text for token in puzzle.tokens)):  # a recorded text has no line of its own
        token_type(design, puzzle).face.require(typed_at((*order.key, "puzzle"), texts))
    task, rest, in_short = _texts(design, order, puzzle, given, diagram.tokens.are_any)
    return Entry(
        order=order,
        level=_level(order.recipe, puzzle),
        puzzle=puzzle,
        diagram=diagram._replace(tokens=diagram.tokens._replace(spots=spots)),
        rounded=design.is_rounded(order.style),
        pair=pair,
        task=task,
        rule=rest,
        story=order.story,
        in_short=in_short,
        foremost=_foremost(design, order, task, in_short),
        token_picture=_token_picture(design, order, pair, diagram),
        is_roomy=_is_roomy(design, order, diagram),
        casting=_casting(design, order, pair),
    )


def with_examples(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Marks the first maze of each kind that each reader meets."""
    explained = set()
    for entry in entries:
        if entry.leads_with_rule and (lesson := (entry.puzzle.kind, entry.order.reader)) not in explained:
            explained.add(lesson)
            entry = entry._replace(has_example=True)
        yield entry


def level_name(design: Design, entry: Entry) -> str:
    """What a maze's page and its key call its level. A road with a true width goes by that."""
    road = entry.order.recipe.road
    return design.words.millimeters(road.width) if road else design.words.level(entry.level)


def level_range(design: Design, some: Sequence[Entry]) -> str:
    """Names the easiest level of some mazes and the hardest; or, if all have true widths, the first and the last."""
    if all(entry.order.recipe.road for entry in some):
        return joined(" – ", *dict.fromkeys(level_name(design, entry) for entry in (some[0], some[-1])))
    return design.words.level_range([entry.level for entry in some])


def shows_level(design: Design, entry: Entry) -> bool:
    """Whether a maze's page names its level. Worksheets hide that unasked, but not the width of a road."""
    book = design.book
    return book.shows_difficulty or bool(entry.order.recipe.road and book.show_difficulty is None and not book.is_bare)


def ratings(some: Sequence[Entry]) -> list[float]:
    return [entry.puzzle.rating for entry in some]


def has_dead_ends(some: Iterable[Entry]) -> bool:
    """Whether any of these mazes has a wrong turn. Those that print as First Steps have none."""
    return any(entry.level for entry in some)


def own_steps(some: Sequence[Entry]) -> Sequence[str]:
    """How to solve these mazes, if they are all of one kind that is not solved as others are."""
    kind, *others = {entry.puzzle.kind for entry in some}
    return () if others else max((KINDS[kind].steps(entry.puzzle) for entry in some), key=len)
