"""What a config asks of its mazes: a whole recipe for each order, and the traces of its chapters and volumes."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from bookbuilder.art.subjects import Shape
from bookbuilder.base.dice import digest
from bookbuilder.base.errors import BadInput, Refusal
from bookbuilder.base.words import InTurn
from bookbuilder.config.keys import values
from bookbuilder.config.keys.chapter import Chapter
from bookbuilder.config.load import Config, Printing
from bookbuilder.config.orders import Order, orders_of
from bookbuilder.edition.history import ChapterTrace, Edition, VolumeTrace
from bookbuilder.edition.matching import Clues, KnownVolumes, content_clues, recognized_volumes
from bookbuilder.puzzles.recipe import MAZE_KEYS, proportions, spelled

_DEFAULTS = Chapter.model_construct()
# A chapter's digest spells these maze keys as format 2 did, and adds `view` only where that is typed.
_NAMES_IN_CHAPTER = {"target": "climb", "view": "in_scene", "road": "drills"}
_DIGESTED = (*(_NAMES_IN_CHAPTER.get(key, key) for key in MAZE_KEYS), "seed", "view")


class Request(NamedTuple):
    """All that a config asks of its mazes."""

    digest: str
    seed: str  # serves the volumes that have none of their own
    volumes: KnownVolumes
    chapters: dict[int, tuple[ChapterTrace, ...]]  # by volume
    orders: dict[int, list[Order]]  # by volume; a recipe lacks only its occurrence, which carving settles
    dropped: dict[int, list[Order]]  # by volume, the orders that `drop` leaves out
    images: dict[str, str]  # as `Edition.images`, with the new ones

    def orders_by_chapter(self, volume: int) -> list[list[Order]]:
        return [list(own) for _, own in groupby(self.orders[volume], lambda order: order.chapter)]


def _keys_digest(chapter: Chapter) -> str:
    """A digest of a chapter's maze keys. It is part of the format, and leaves out defaults to outlast new keys."""
    own = {key: getattr(chapter, key) for key in _DIGESTED if getattr(chapter, key) != getattr(_DEFAULTS, key)}
    return digest(" ".join(f"{key}={spelled(value)}" for key, value in own.items()))


def _named(shape: Shape | None, names: Mapping[str, str]) -> Shape | None:
    return replace(shape, name=names[shape.image.digest]) if shape and shape.image else shape


def _with_images_named(chapter: Chapter, edition: Edition, names: dict[str, str]) -> Chapter:
    """The chapter with each image named by its pixels, or as the edition already names it. `names` gains the new ones.

    The bytes are remembered too: they spare the decoding, and another JPEG library may give other pixels.
    """
    shapes = (shape for keys in (chapter, *chapter.mazes.values()) for shape in keys.shape + keys.hidden)
    if not (images := [shape.image for shape in shapes if shape and shape.image]):
        return chapter
    from bookbuilder.art.images import pixel_digest

    by_bytes = _keys_digest(chapter) in {origin.asked for origin in edition.named_chapters}  # as format 1 named them
    for image in images:
        if by_bytes or names.get(image.digest) == image.digest:
            names[image.digest] = image.digest
            if sum(name == image.digest for name in names.values()) == 1:
                names.setdefault(pixel_digest(image), image.digest)
        elif image.digest not in names:
            names[image.digest] = names.get(pixels := pixel_digest(image), pixels)
    lists = {key: InTurn(_named(shape, names) for shape in getattr(chapter, key)) for key in ("shape", "hidden")}
    return chapter.model_copy(update=lists)


def digest_of(chapter: Chapter, edition: Edition) -> str:
    """The digest of a chapter's maze keys, as an edition would have it."""
    return _keys_digest(_with_images_named(chapter, edition, dict(edition.images)))


def chapter_traces(printing: Printing, edition: Edition, names: dict[str, str], count: int = 0) -> list[ChapterTrace]:
    """A trace of each chapter. A `count` is taken as typed in each, as when `pages` shared out another."""
    book, found = printing.book, []
    for index, chapter in enumerate(book.all_chapters):
        with printing.raising_problems():
            keys = _keys_digest(_with_images_named(chapter, edition, names))
        typed = printing.tree.at(book.chapter_key(index)).plain()
        assert isinstance(typed, dict)
        rest = {key: value for key, value in typed.items() if key not in (*_DIGESTED, "difficulty", "road", "title")}
        title, others = chapter.title, json.dumps(rest | {"count": str(count)} if count else rest, sort_keys=True)
        if pupil := book.pupil_of(index):  # one pupil's chapter is never taken for another's
            title = f"{pupil.seed}\n{title or others}"
        seed = chapter.seed and digest(chapter.seed)
        found.append(ChapterTrace(keys, title and digest(title), digest(others), seed, len(chapter.places)))
    return found


def _contents(config: Config, edition: Edition) -> Clues:
    """The clues in each volume's chapters, but for what follows from its number: `{volume}`, and shares of pages."""
    earlier = edition.latest.volumes.values() if edition.latest else ()
    earlier_counts, found = sorted({count for volume in earlier for count in volume.counts}), {}
    for number, printing in config.volumes.items():
        book, names = printing.book, dict(edition.images)
        counts = [0, *earlier_counts] if book.pages else [0]
        traces = [trace for count in counts for trace in chapter_traces(printing, edition, names, count)]
        typed = (printing.tree.get(key) for key in ("chapters", "extra_chapters"))
        if any("{volume}" in str(node.plain()) for node in typed if node):
            traces = [trace._replace(title="", rest="" if book.pupils else trace.rest) for trace in traces]
        found[number] = content_clues(spelled(book.seed or _seed(config, edition)), traces, not book.pages)
    return found


def _volume_trace(config: Config, volume: Printing) -> VolumeTrace:
    """A volume's trace, from its texts as typed, so that `{volume}` makes no difference."""
    typed = (str(volume.tree.at((key,)).value) if volume.tree.has((key,)) else "" for key in ("title", "subtitle"))
    title, subtitle = (" ".join(text.casefold().split()) for text in typed)
    words = "".join(filter(str.isalpha, title + subtitle))
    isbns = {values.ean(one.book.isbn) for one in config.printings if one.volume == volume.volume and one.book.isbn}
    own = ((key, node.plain()) for key, node in volume.overrides.children() if key != "published")
    overrides = sorted(digest(json.dumps(item, sort_keys=True)) for item in own)
    names = digest(title), subtitle and digest(subtitle), digest(f"words {words}")
    return VolumeTrace(*names, tuple(sorted(map(digest, isbns))), tuple(overrides))


def known_volumes(config: Config, edition: Edition) -> KnownVolumes:
    """Which of the edition's volumes each of the config's is. A published series is held to its last build."""
    traces = {number: _volume_trace(config, printing) for number, printing in config.volumes.items()}
    is_published = any(printing.book.published for printing in config.volumes.values())
    repeatable = edition.builds[-1:] if is_published else edition.repeatable(config.trial)
    return recognized_volumes(traces, cache(partial(_contents, config, edition)), edition, repeatable)


def _seed(config: Config, edition: Edition) -> str:
    return config.own_seed or edition.default_seed(config.default_seed)


def _completed(order: Order, seed: str, volume: int, names: Mapping[str, str]) -> Order:
    shape, hidden = _named(order.recipe.shape, names), _named(order.recipe.hidden, names)
    return order._replace(recipe=replace(order.recipe, seed=seed, volume=volume, shape=shape, hidden=hidden))


def request_of(config: Config, edition: Edition) -> Request:
    seed, known, names = _seed(config, edition), known_volumes(config, edition), dict(edition.images)
    chapters, orders = dict[int, tuple[ChapterTrace, ...]](), dict[int, list[Order]]()
    dropped = dict[int, list[Order]]()
    for printing in config.printings:  # a volume comes before its variants
        number, traces = printing.volume, chapter_traces(printing, edition, names)
        complete = partial(_completed, seed=printing.book.seed or seed, volume=known.drawn_as[number], names=names)
        own = list(map(complete, printing.orders))
        if not printing.variant:
            chapters[number], orders[number] = tuple(traces), own
            dropped[number] = list(map(complete, orders_of(printing.book, printing.maze_trim, dropped=True)))
        elif [one.recipe for one in own] != [one.recipe for one in orders[number]]:
            remedy = "A variant prints the same mazes again. For other mazes, use volumes or another config."
            refusal = Refusal("this variant would have other mazes", remedy, ("variants", printing.variant))
            raise BadInput(printing.problem(refusal))
    # Part of the edition format: a build that is asked for again is found by this digest.
    asked = [
        (one.book.seed or seed, proportions(one.maze_trim, 1), [(*trace[:3], 1) for trace in chapters[number]])
        for number, one in config.volumes.items()
    ]
    moves = [(number, drawn_as) for number, drawn_as in known.drawn_as.items() if number != drawn_as]
    weeks = [("week", number, one.book.week) for number, one in config.volumes.items() if one.book.week > 1]
    return Request(digest(json.dumps([*asked, *moves, *weeks])), seed, known, chapters, orders, dropped, names)
