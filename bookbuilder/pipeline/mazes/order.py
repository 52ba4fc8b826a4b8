"""From a config's chapters to a recipe for each of its mazes."""

import json
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from bookbuilder.art.shapes import Shape
from bookbuilder.base.errors import Key, Refusal
from bookbuilder.base.words import InTurn
from bookbuilder.config.keys.chapter import Chapter
from bookbuilder.config.load import Config, Printing
from bookbuilder.edition.chapters import recognized
from bookbuilder.edition.history import Build, Edition, Trace
from bookbuilder.puzzles.recipe import MAZE_KEYS, Recipe, proportions, spelled

_PLAIN = Chapter.model_construct()
_DIGESTED = (*("climb" if key == "target" else key for key in MAZE_KEYS), "seed")  # as a chapter names them


class Wanted(NamedTuple):
    recipe: Recipe
    key: str  # the recipe's
    chapter: Key
    pupil: str = ""  # the seed of the one whose maze it is


class Order(NamedTuple):
    """What a config asks of its mazes, in the light of its edition."""

    request: str
    seed: str  # serves the volumes that have none of their own
    chapters: dict[int, tuple[Trace, ...]]  # by volume
    mazes: dict[int, list[Wanted]]
    precedents: list[Build]
    images: dict[str, str]


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


def chapter_digest(chapter: Chapter) -> str:
    """Part of the edition format. Defaults are left out, so that a new key changes no recorded recipe."""
    keys = [
        f"{key}={spelled(getattr(chapter, key))}" for key in _DIGESTED if getattr(chapter, key) != getattr(_PLAIN, key)
    ]
    return _digest(" ".join(keys))


def _with_images_named(chapter: Chapter, edition: Edition, names: dict[str, str]) -> Chapter:
    """Recipes name an image by its pixels, or as the edition already does. What is learnt goes into `names`.

    The bytes are remembered too: they spare the decoding, and another JPEG library may give other pixels.
    """
    if not any(shape and shape.image for shape in chapter.shape + chapter.hidden):
        return chapter
    from bookbuilder.art.images import pixel_digest

    by_bytes = chapter_digest(chapter) in edition.chapter_digests  # as format 1 named them

    def named(shape: Shape | None) -> Shape | None:
        if not shape or not shape.image:
            return shape
        stored = shape.image.digest
        if by_bytes or names.get(stored) == stored:
            names[stored] = stored
            if sum(name == stored for name in names.values()) == 1:
                names.setdefault(pixel_digest(shape.image), stored)
        elif stored not in names:
            names[stored] = names.get(pixels := pixel_digest(shape.image), pixels)
        return replace(shape, name=names[stored])

    return chapter.model_copy(update={key: InTurn(map(named, getattr(chapter, key))) for key in ("shape", "hidden")})


def _chapters(printing: Printing, edition: Edition, names: dict[str, str]) -> list[Chapter]:
    with printing.placing():
        return [_with_images_named(chapter, edition, names) for chapter in printing.book.all_chapters]


def _traces(printing: Printing, chapters: Sequence[Chapter]) -> list[Trace]:
    found = []
    for index, chapter in enumerate(chapters):
        typed = printing.tree.at(printing.book.chapter_key(index)).plain()
        assert isinstance(typed, dict)
        rest = {key: value for key, value in typed.items() if key not in (*_DIGESTED, "difficulty", "title")}
        title, others = chapter.title, json.dumps(rest, sort_keys=True)
        if pupil := printing.book.pupil_of(index):  # one pupil's chapter is never taken for another's
            title = f"{pupil.seed}\n{title or others}"
        found.append(Trace(chapter_digest(chapter), title and _digest(title), _digest(others)))
    return found


def _wanted(printing: Printing, seed: str, chapters: Sequence[Chapter], traces: Sequence[Trace]) -> list[Wanted]:
    found = []
    for index, (chapter, trace) in enumerate(zip(chapters, traces)):
        pupil = printing.book.pupil_of(index)
        for place in range(1, chapter.count + 1):
            recipe = replace(
                chapter.recipe(place),
                seed=printing.book.seed or seed,
                volume=printing.volume,
                chapter=trace.keys,
                occurrence=trace.occurrence,
                reroll=chapter.reroll.get(place, 0),
                proportions=proportions(printing.maze_trim, chapter.per_page),
            )
            found.append(Wanted(recipe, recipe.key, printing.book.chapter_key(index), pupil.seed if pupil else ""))
    return found


def _check_variant(printing: Printing, order: Order, chapters: Sequence[Chapter]) -> None:
    traces, mazes = order.chapters[printing.volume], order.mazes[printing.volume]
    same_chapters = list(map(chapter_digest, chapters)) == [trace.keys for trace in traces]
    if not same_chapters or _wanted(printing, order.seed, chapters, traces) != mazes:
        with printing.placing():
            remedy = "A variant prints the same mazes again. For other mazes, use volumes or another config."
            raise Refusal("this variant would have other mazes", remedy, ("variants", printing.variant))


def ordered(config: Config, edition: Edition) -> Order:
    seed = config.own_seed or edition.default_seed(config.default_seed)
    names, volumes = dict(edition.images), config.volumes
    chapters = {number: _chapters(printing, edition, names) for number, printing in volumes.items()}
    asked = {number: _traces(printing, chapters[number]) for number, printing in volumes.items()}
    request = _digest(
        json.dumps([(p.book.seed or seed, proportions(p.maze_trim, 1), asked[number]) for number, p in volumes.items()])
    )
    precedents = edition.precedents(request, config.trial)
    traces = {
        number: recognized(each, (build.volumes[number].chapters for build in precedents if number in build.volumes))
        for number, each in asked.items()
    }
    mazes = {number: _wanted(printing, seed, chapters[number], traces[number]) for number, printing in volumes.items()}
    order = Order(request, seed, traces, mazes, precedents, names)
    for printing in config.printings:
        if printing.variant:
            _check_variant(printing, order, _chapters(printing, edition, names))
    return order
