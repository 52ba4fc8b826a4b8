"""What a config asks of its edition, and which of the recorded mazes it keeps."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import filterfalse, groupby
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.art.subjects import Shape
from bookbuilder.base.dice import digest
from bookbuilder.base.errors import BadInput, Refusal
from bookbuilder.base.geometry import Point
from bookbuilder.base.words import InTurn
from bookbuilder.carve.maze import SeenMazes, quick_digest
from bookbuilder.config.keys import values
from bookbuilder.config.keys.chapter import Chapter
from bookbuilder.config.load import Config, Printing
from bookbuilder.config.orders import Order
from bookbuilder.edition.history import Build, ChapterTrace, Edition, VolumeTrace
from bookbuilder.edition.matching import Clues, KnownVolumes, content_clues, paired, recognized_volumes
from bookbuilder.edition.records import Record, differences, puzzle_of, words_of
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.recipe import MAZE_KEYS, Recipe, proportions, spelled

_DEFAULTS = Chapter.model_construct()
_NAMES_IN_CHAPTER = {"target": "climb", "view": "in_scene"}
_DIGESTED = (*(_NAMES_IN_CHAPTER.get(key, key) for key in MAZE_KEYS), "seed", "view")
_OF_THE_BOOK = {"seed", "volume", "reroll", "proportions"}  # in a recipe, what no maze key of a chapter decides


class Want(NamedTuple):
    """A maze that a build needs: the one that an order prints, or one that its `reroll` has replaced."""

    volume: int  # its number now, which need not be the recipe's
    order: Order
    recipe: Recipe  # but for its occurrence, which is settled only if the maze has to be drawn

    @property
    def id(self) -> tuple[int, int, int]:
        return self.volume, self.order.number, self.recipe.reroll

    @property
    def pupil_seed(self) -> str:
        return self.order.pupil.seed if self.order.pupil else ""

    def with_earlier_rolls(self) -> list["Want"]:
        """What a reroll replaced still counts: it may have made a later maze a repeat, and must not come back."""
        earlier = (replace(self.recipe, reroll=turn) for turn in range(self.recipe.reroll))
        return [*(self._replace(recipe=recipe) for recipe in earlier), self]


class Request(NamedTuple):
    """All that a config asks of its mazes, in the light of its edition."""

    digest: str
    seed: str  # serves the volumes that have none of their own
    volumes: KnownVolumes
    chapters: dict[int, tuple[ChapterTrace, ...]]  # by volume
    wants: dict[int, list[Want]]  # by volume: the printed ones
    images: dict[str, str]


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
    if not (images := [shape.image for shape in chapter.shape + chapter.hidden if shape and shape.image]):
        return chapter
    from bookbuilder.art.images import pixel_digest

    by_bytes = _keys_digest(chapter) in edition.chapter_digests  # as format 1 named them
    for image in images:
        if by_bytes or names.get(image.digest) == image.digest:
            names[image.digest] = image.digest
            if sum(name == image.digest for name in names.values()) == 1:
                names.setdefault(pixel_digest(image), image.digest)
        elif image.digest not in names:
            names[image.digest] = names.get(pixels := pixel_digest(image), pixels)
    lists = {key: InTurn(_named(shape, names) for shape in getattr(chapter, key)) for key in ("shape", "hidden")}
    return chapter.model_copy(update=lists)


def _chapter_traces(printing: Printing, edition: Edition, names: dict[str, str], count: int = 0) -> list[ChapterTrace]:
    """A trace of each chapter. With `count`, as if each had that one typed."""
    book, found = printing.book, []
    for index, chapter in enumerate(book.all_chapters):
        with printing.placing():
            keys = _keys_digest(_with_images_named(chapter, edition, names))
        typed = printing.tree.at(book.chapter_key(index)).plain()
        assert isinstance(typed, dict)
        rest = {key: value for key, value in typed.items() if key not in (*_DIGESTED, "difficulty", "title")}
        title, others = chapter.title, json.dumps(rest | {"count": str(count)} if count else rest, sort_keys=True)
        if pupil := book.pupil_of(index):  # one pupil's chapter is never taken for another's
            title = f"{pupil.seed}\n{title or others}"
        seed = chapter.seed and digest(chapter.seed)
        found.append(ChapterTrace(keys, title and digest(title), digest(others), seed, chapter.count))
    return found


def _contents(config: Config, edition: Edition) -> Clues:
    """The clues in each volume's chapters, but for what follows from its number: `{volume}`, and shares of pages."""
    earlier = edition.latest.volumes.values() if edition.latest else ()
    earlier_counts, found = sorted({count for volume in earlier for count in volume.counts}), {}
    for number, printing in config.volumes.items():
        book, names = printing.book, dict(edition.images)
        counts = [0, *earlier_counts] if book.pages else [0]
        traces = [trace for count in counts for trace in _chapter_traces(printing, edition, names, count)]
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


def _recipe(order: Order, seed: str, volume: int, names: Mapping[str, str]) -> Recipe:
    shape, hidden = _named(order.recipe.shape, names), _named(order.recipe.hidden, names)
    return replace(order.recipe, seed=seed, volume=volume, shape=shape, hidden=hidden)


def request_of(config: Config, edition: Edition) -> Request:
    seed, known, names = _seed(config, edition), known_volumes(config, edition), dict(edition.images)
    chapters, wants = dict[int, tuple[ChapterTrace, ...]](), dict[int, list[Want]]()
    for printing in config.printings:  # a volume comes before its variants
        number, traces = printing.volume, _chapter_traces(printing, edition, names)
        recipes = [_recipe(one, printing.book.seed or seed, known.drawn_as[number], names) for one in printing.orders]
        if not printing.variant:
            chapters[number] = tuple(traces)
            wants[number] = [Want(number, *pair) for pair in zip(printing.orders, recipes)]
        elif recipes != [want.recipe for want in wants[number]]:
            remedy = "A variant prints the same mazes again. For other mazes, use volumes or another config."
            refusal = Refusal("this variant would have other mazes", remedy, ("variants", printing.variant))
            raise BadInput(printing.problem(refusal))
    # Part of the edition format: a build that is asked for again is found by this digest.
    asked = [
        (one.book.seed or seed, proportions(one.maze_trim, 1), [(*trace[:3], 1) for trace in chapters[number]])
        for number, one in config.volumes.items()
    ]
    moves = [(number, drawn_as) for number, drawn_as in known.drawn_as.items() if number != drawn_as]
    return Request(digest(json.dumps([*asked, *moves])), seed, known, chapters, wants, names)


class Found(NamedTuple):
    record: Record
    puzzle: Puzzle

    @property
    def road(self) -> list[Point] | None:
        return views.laying(self.puzzle.view).road_of(self.puzzle.mesh)


class Chosen:
    """The mazes that a build has so far. Of two that are alike, it takes only the one that is offered first.

    A pupil's mazes are held only against their own and their namesakes', or a new pupil could change another's.
    """

    def __init__(self) -> None:
        self._found: dict[tuple[int, int, int], Found] = {}
        self._seen = defaultdict[str, SeenMazes](SeenMazes)
        self.failures: dict[tuple[int, int, int], Refusal] = {}  # by the id of a want that has no maze

    def get(self, want: Want) -> Found | None:
        return self._found.get(want.id)

    def __getitem__(self, want: Want) -> Found:
        return self._found[want.id]

    def take(self, want: Want, found: Found) -> None:
        """Takes a maze that is known to be no repeat."""
        self._seen[want.pupil_seed].remember(found.puzzle.maze, found.road)
        self._found[want.id] = found

    def offer(self, want: Want, found: Found, its_digest: int | None = None) -> bool:
        """Takes a maze unless it is a repeat, and says whether it did."""
        maze = found.puzzle.maze
        its_digest = quick_digest(maze) if its_digest is None else its_digest
        if is_new := self._seen[want.pupil_seed].admit(maze, its_digest, found.road):
            self._found[want.id] = found
        return is_new


def _has_same_seed(now: ChapterTrace, then: ChapterTrace, mazes: Sequence[tuple[Want, Record]]) -> bool:
    """Formats 1 and 2 do not say. There, a chapter's seed counts as changed if nothing else explains its new digest."""
    if then.seed is not None:
        return now.seed == then.seed
    changed = (name for want, record in mazes for name in differences(want.recipe.key, record["recipe"]))
    return not now.seed or now.keys == then.keys or not _OF_THE_BOOK.issuperset(changed)


def _in_build(request: Request, edition: Edition, build: Build) -> Iterator[tuple[Want, Record]]:
    """Each printed want with the record that an earlier build had at its place in its chapter."""
    for number, wants in request.wants.items():
        if not (earlier := build.volume_drawn_as(request.volumes.drawn_as[number])):
            continue
        traces, indexes = request.chapters[number], earlier.mazes_by_chapter()
        by_chapter = [list(own) for _, own in groupby(wants, lambda want: want.order.chapter)]
        for new, old in paired(traces, earlier.chapters, is_class=bool(wants[0].order.pupil)).items():
            mazes = [(want, edition.records[index]) for want, index in zip(by_chapter[new], indexes[old])]
            if _has_same_seed(traces[new], earlier.chapters[old], mazes):
                yield from mazes


def _of_earlier_formats(request: Request, edition: Edition) -> Iterator[tuple[Want, Record]]:
    """Each printed want with the records whose recipes name its chapter and place, as formats 1 and 2 did.

    This finds the mazes that are in no build as written: a trial's, and those that format 1 had stopped printing.
    """
    by_place = defaultdict[tuple[str, int], list[Record]](list)
    for record in edition.records:
        if "chapter" in (words := words_of(record["recipe"])):
            by_place[words["chapter"], int(words.get("place", 1))].append(record)
    for number, wants in request.wants.items():
        for want in wants:
            keys = request.chapters[number][want.order.chapter].keys
            yield from ((want, record) for record in by_place[keys, want.order.place])


def kept_mazes(request: Request, edition: Edition, trial: bool) -> Chosen:
    """A want keeps the first record that was drawn to its own recipe, from the weightiest build on."""
    chosen, printed = Chosen(), [want for wants in request.wants.values() for want in wants]
    precedents = edition.precedents(request.digest, trial)
    sources = [*(_in_build(request, edition, build) for build in precedents), _of_earlier_formats(request, edition)]
    for rank, source in enumerate(sources):
        if all(map(chosen.get, printed)):
            break
        for printed_want, record in source:
            for want in filterfalse(chosen.get, printed_want.with_earlier_rolls()):
                if not differences(want.recipe.key, record["recipe"]):
                    is_trusted = precedents and not rank  # the mazes of one build are known to differ
                    (chosen.take if is_trusted else chosen.offer)(want, Found(record, puzzle_of(record)))
    return chosen
