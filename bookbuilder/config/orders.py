"""Resolves a book's chapters into one order for each maze. No later stage reads a chapter's lists."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.art.subjects import OwnImage
from bookbuilder.base.errors import Key, Refusal
from bookbuilder.base.words import InTurn
from bookbuilder.catalog import tables
from bookbuilder.catalog.printers import Size, is_color
from bookbuilder.catalog.scenes import Scene
from bookbuilder.config.keys.appearance import StyleKeys
from bookbuilder.config.keys.assets import Pair, PartialPair, Picture, laid_over, named_pairs
from bookbuilder.config.keys.chapter import Chapter
from bookbuilder.config.keys.maze import item_at
from bookbuilder.config.keys.scenes import plain_ground
from bookbuilder.config.keys.schema import Book, Pupil
from bookbuilder.puzzles.kinds import at_nearest_level
from bookbuilder.puzzles.recipe import Recipe, proportions

_ANY_PICTURES = PartialPair(None, None, "")
_BLAMED_LISTS = ("grid", "shape", "hidden", "puzzle")


class Order(NamedTuple):
    """All that is asked of one maze."""

    number: int  # as printed
    original: int  # the number of the first sheet with this very maze: its own, unless `one_maze_per` shares it
    drawn_number: int  # what its number would be with no `drop` or `order` in the book
    chapter: int  # an index into the book's chapters, of which each pupil has their own
    place: int  # in its chapter, from 1
    is_named: bool  # its chapter gives its place keys, pictures, a story or a turn in `order`
    key: Key  # of its chapter in the config
    typed_at: tuple[tuple[Key, Key], ...]  # each value that is not plainly its chapter's, with where it stands there
    recipe: Recipe  # its seed, volume and occurrence are filled in later, from the edition
    asked_level: float | None  # as the config asks it; the recipe's target is the nearest that the maze can have
    climb: tuple[float, float] | None  # the levels of its chapter's first maze and last; or its own level, as both
    pupil: Pupil | None
    scene: Scene | None
    scene_pairs: tuple[Pair, ...]  # those that the mazes of its scene take in turn
    scene_turn: int  # picks its scene's palette and horizon; it is one more each time that scene comes
    pictures: Pair | PartialPair | None
    token_picture: Picture | None  # if the config names one
    story: str
    show_ends: bool
    style: StyleKeys
    per_page: int
    frame: OwnImage | None
    has_guide: bool  # a dotted line along its road
    # The names of the pairs that its maze has had, the latest first. Only `Printing.drawn_orders` fills them in.
    earlier_pairs: tuple[str, ...] = ()

    @property
    def reader(self) -> Key:
        """Who gets the maze: the key of its pupil, or () in a book with no pupils."""
        return self.key[:2] if self.pupil else ()

    @property
    def is_among_first(self) -> bool:
        """Whether it is a first maze, or in a climb from those."""
        return bool(self.climb and min(self.climb) < 1)

    @property
    def own_task(self) -> str:
        return self.pictures.task if self.pictures else ""

    def has_own(self, name: str) -> bool:
        """Whether `mazes` gives it that key."""
        return dict(self.typed_at).get((name,), ())[:1] == ("mazes",)

    def item_of(self, name: str) -> int | None:
        """Which item it takes of its chapter's list under that key, if that has different items."""
        index = dict(self.typed_at).get((name,), (None,))[-1]
        return index if isinstance(index, int) else None

    def full_key(self, *key: str | int) -> Key:
        """A maze key made whole: from the top of the config, down to this maze's own value or item of a list."""
        return (*self.key, *dict(self.typed_at).get(key, key))

    def with_full_key(self, refusal: Refusal) -> Refusal:
        return Refusal(refusal.cause, refusal.remedy, self.full_key(*refusal.key))


def _typed_at(chapter: Chapter, place: int, lists: dict[str, int]) -> tuple[tuple[Key, Key], ...]:
    """Where a maze's own values and its items of `lists` stand in its chapter. `lists` has their lengths."""
    found: dict[Key, Key] = {(name,): (name, (place - 1) % length) for name, length in lists.items()}
    where, own = chapter.single(place)
    keys: list[Key] = [(name,) for name in sorted(own.model_fields_set)] if own else []
    keys += [("style", name) for name in sorted(own.style.model_fields_set)] if own else []
    return tuple((found | {key: (*where, *key) for key in keys}).items())


def _scene_turns(chapter: Chapter) -> list[int]:
    """For each place, how often its scene came before, and which item of the list that first was."""
    firsts, seen, turns = InTurn(map(chapter.scene.index, chapter.scene)), Counter[int](), []
    for first in (item_at(firsts, place) for place in range(1, chapter.count + 1)):
        turns.append(first + seen[first])
        seen[first] += 1
    return turns


def _pictures(chapter: Chapter, place: int) -> Pair | PartialPair | None:
    usual, own = item_at(InTurn(chapter.pictures or [_ANY_PICTURES]), place), chapter.single(place)[1]
    return laid_over(item_at(InTurn(own.pictures), place), usual) if own and own.pictures else usual


def _story(chapter: Chapter, place: int) -> str:
    own = chapter.single(place)[1]
    return next(iter(own.story if own and own.story else chapter.story[place - 1 : place]), "")


def _is_named(chapter: Chapter, place: int) -> bool:
    has_listed_pictures = len(chapter.pictures or ()) > 1
    return bool(chapter.single(place)[1] or place in chapter.order or _story(chapter, place) or has_listed_pictures)


def orders_of(book: Book, maze_trim: Size, dropped: bool = False) -> Iterator[Order]:
    """The orders of a book, as it prints them. With `dropped`, those that it leaves out instead.

    `maze_trim` sets their proportions: a variant takes its volume's.
    """
    numbers, drawn, originals = count(1), 0, dict[object, int]()
    has_pictures = tables.theme(book.theme).pictures != "none"
    for index, chapter in enumerate(book.all_chapters):
        maze_proportions, scene_turns = proportions(maze_trim, chapter.per_page), _scene_turns(chapter)
        lists = {name: len(items) for name in _BLAMED_LISTS if len(set(items := getattr(chapter, name))) > 1}
        for place in chapter.drop if dropped else chapter.places:
            keys, asked = chapter.for_maze(place), chapter.recipe(place, maze_proportions)
            laying, style = views.laying(asked.view), keys.style.over(book.style)
            named = laying.has_scene and item_at(keys.scene, place)
            is_for_adults = keys.starts_with_first_mazes and not (has_pictures or book.subject)
            has_ground = (laying.needs_scene and not is_for_adults) or (laying.has_line_drawing and has_pictures)
            scene, pairs, on_foot = named or (plain_ground(book.subject) if has_ground else (None, (), ()))
            number, key, pupil = next(numbers), book.chapter_key(index), book.pupil_of(index)
            is_shared = pupil and book.one_maze_per != "pupil"
            if has_pictures and not (scene or book.subject):
                pairs = named_pairs(laying.pairs(asked))
            yield Order(
                number=number,
                original=originals.setdefault((key[-1], asked), number) if is_shared else number,
                drawn_number=drawn + place,
                chapter=index,
                place=place,
                is_named=_is_named(chapter, place),
                key=key,
                typed_at=_typed_at(chapter, place, lists),
                recipe=at_nearest_level(replace(asked, week=book.week) if book.week > 1 else asked),
                asked_level=asked.target,
                climb=keys.climb,
                pupil=pupil,
                scene=scene,
                scene_pairs=on_foot if laying.is_on_foot else pairs,
                scene_turn=scene_turns[place - 1],
                pictures=_pictures(chapter, place),
                token_picture=item_at(keys.puzzle, place).picture,
                story=_story(chapter, place),
                show_ends=keys.show_ends,
                style=style if is_color(book.paper) else style.in_black_ink(),
                per_page=chapter.per_page,
                frame=keys.frame,
                has_guide=bool(keys.road and keys.road.guide),
            )
        drawn += chapter.count


def as_drawn(book: Book) -> Book:
    """The book with no `mazes`, `drop` or `order`. It is the very same if it has none."""
    if not any(chapter.mazes or chapter.drop or chapter.order for chapter in book.all_chapters):
        return book
    plain: dict[str, object] = {"mazes": {}, "drop": (), "order": ()}
    return book.with_chapters([chapter.model_copy(update=plain) for chapter in book.all_chapters])
