"""Resolves a book's chapters into one order for each maze. No later stage reads a chapter's lists."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.base.errors import Key, Refusal
from bookbuilder.base.words import InTurn
from bookbuilder.catalog.printers import Size
from bookbuilder.catalog.scenes import Scene
from bookbuilder.config.keys.appearance import StyleKeys
from bookbuilder.config.keys.assets import Pair, PartialPair
from bookbuilder.config.keys.chapter import item_at
from bookbuilder.config.keys.scenes import plain_ground
from bookbuilder.config.keys.schema import Book, Pupil
from bookbuilder.puzzles.recipe import Recipe, proportions

_ANY_PICTURES = PartialPair(None, None, "")
_BLAMED_LISTS = ("grid", "shape", "hidden")


class Order(NamedTuple):
    """All that is asked of one maze."""

    number: int  # as printed
    chapter: int  # an index into the book's chapters, of which each pupil has their own
    place: int  # in its chapter, from 1
    key: Key  # of its chapter in the config
    items: tuple[tuple[str, int], ...]  # which item it takes of each list that a message may have to blame
    recipe: Recipe  # its seed, volume and occurrence are filled in later, from the edition
    climb: tuple[float, float] | None  # the levels of its chapter's first maze and last
    pupil: Pupil | None
    scene: Scene | None
    scene_pairs: tuple[Pair, ...]  # those that the mazes of its scene take in turn
    scene_turn: int  # picks its scene's palette and horizon; it is one more each time that scene comes
    pictures: Pair | PartialPair | None
    story: str
    show_ends: bool
    style: StyleKeys
    per_page: int
    has_frame: bool  # its chapter has a border or a background of the user's

    @property
    def reader(self) -> Key:
        """Who gets the maze: the key of its pupil, or () in a book with no pupils."""
        return self.key[:2] if self.pupil else ()

    @property
    def own_task(self) -> str:
        return self.pictures.task if self.pictures else ""

    def with_full_key(self, refusal: Refusal) -> Refusal:
        """The refusal with its key made whole: from the top of the config, down to this maze's item of a list."""
        item = [index for name, index in self.items if refusal.key == (name,)]
        return Refusal(refusal.cause, refusal.remedy, (*self.key, *refusal.key, *item))


def orders_of(book: Book, maze_trim: Size) -> Iterator[Order]:
    """The orders of a book, as it prints them. `maze_trim` sets their proportions: a variant takes its volume's."""
    numbers = count(1)
    for index, chapter in enumerate(book.all_chapters):
        key, style = book.chapter_key(index), book.style_of(index)
        maze_proportions = proportions(maze_trim, chapter.per_page)
        pictures = InTurn(chapter.pictures or [_ANY_PICTURES])
        lengths = {name: len(items) for name in _BLAMED_LISTS if len(set(items := getattr(chapter, name))) > 1}
        for place in range(1, chapter.count + 1):
            recipe = chapter.recipe(place, maze_proportions)
            has_scene = views.laying(recipe.view).has_scene
            scene, pairs = (item_at(chapter.scene, place) or plain_ground()) if has_scene else (None, ())
            yield Order(
                number=next(numbers),
                chapter=index,
                place=place,
                key=key,
                items=tuple((name, (place - 1) % length) for name, length in lengths.items()),
                recipe=recipe,
                climb=chapter.climb,
                pupil=book.pupil_of(index),
                scene=scene,
                scene_pairs=pairs,
                scene_turn=sum(divmod(place - 1, len(chapter.scene) or 1)),
                pictures=item_at(pictures, place),
                story=chapter.story[place - 1] if place <= len(chapter.story) else "",
                show_ends=chapter.show_ends,
                style=style,
                per_page=chapter.per_page,
                has_frame=bool(chapter.frame),
            )
