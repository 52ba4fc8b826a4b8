"""Keeps a recorded chapter as it was, where 0.1.0 or 0.2.0 gave it another count, level or shape than it gets now."""

from contextlib import suppress
from dataclasses import replace

from bookbuilder.art import emoji
from bookbuilder.art.subjects import Shape
from bookbuilder.base.errors import Refusal
from bookbuilder.base.words import InTurn
from bookbuilder.config.keys import values
from bookbuilder.config.keys.chapter import USUAL_COUNT, Chapter
from bookbuilder.config.load import Config, Printing
from bookbuilder.edition.history import Edition
from bookbuilder.edition.matching import paired
from bookbuilder.edition.records import words_of
from bookbuilder.pipeline.mazes.request import chapter_traces, digest_of, known_volumes
from bookbuilder.puzzles.kinds import at_nearest_level
from bookbuilder.puzzles.rating import LEVEL_NAMES
from bookbuilder.puzzles.recipe import spelled

_SHAPE_KEYS = ("shape", "hidden")
# The lowest and the highest level of each kind in 0.2.0.
_LEVELS = dict.fromkeys(("avoid", "collect", "message", "quiz"), (2, 4))
_LEVELS |= dict.fromkeys(("floors", "keys", "one-way"), (3, 5))


def with_repeated_pictures(config: Config, edition: Edition, volume: int) -> set[int]:
    """The chapters of hidden pictures that those releases recorded with ten mazes, or with a share of the pages."""
    if not edition.named_chapters:
        return set()
    printing, found = config.volumes[volume], set()
    traces = chapter_traces(printing, edition, dict(edition.images))
    drawn_as = known_volumes(config, edition).drawn_as[volume]
    for earlier in filter(None, (build.volume_drawn_as(drawn_as) for build in edition.builds)):
        mazes = edition.printed(earlier)
        for new, old in paired(traces, earlier.chapters, is_class=False).items():
            is_theirs = any({"chapter", "hidden"} <= words_of(maze.record["recipe"]).keys() for maze in mazes[old])
            if is_theirs and (printing.book.pages or len(mazes[old]) == USUAL_COUNT):
                found.add(new)
    return found


def _suited_then(chapter: Chapter, level: float) -> bool:
    """Whether 0.2.0 let every maze of a chapter have a level."""
    flat = chapter.model_copy(update={"difficulty": (level, level), "mazes": {}})
    for recipe in map(flat.recipe, range(1, flat.count + 1)):
        lowest, highest = _LEVELS.get(recipe.kind, (0, len(LEVEL_NAMES)))
        if not lowest <= level <= highest or at_nearest_level(recipe) != recipe:
            return False
    return True


def _at_recorded_level(printing: Printing, index: int, edition: Edition, recorded: set[str]) -> Chapter:
    """A pupil's chapter at the level that 0.2.0 moved it to, if the edition has its mazes at that level alone.

    That release took the nearest named level that suited the whole chapter, or an end of the chapter's own climb.
    `recorded` has the digests of the chapters that it recorded.
    """
    chapter, pupil = printing.book.all_chapters[index], printing.book.pupil_of(index)
    if not (pupil and pupil.level) or digest_of(chapter, edition) in recorded:
        return chapter
    lists = filter(None, map(printing.tree.get, ("chapters", "extra_chapters")))
    typed = [one for listed in lists for _, one in listed.children()]
    levels = set(map(float, range(len(LEVEL_NAMES))))
    with suppress(Refusal, KeyError):
        levels.update(values.difficulty(typed[int(printing.book.chapter_key(index)[-1])].given()["difficulty"].plain()))

    def moved(end: float) -> float:
        nearest_first = sorted({end, *levels}, key=lambda level: (abs(level - end), level))
        return next((level for level in nearest_first if _suited_then(chapter, level)), end)

    earlier = chapter.model_copy(update={"difficulty": tuple(map(moved, pupil.level))})
    return earlier if digest_of(earlier, edition) in recorded else chapter


def with_recorded_levels(config: Config, edition: Edition) -> Config:
    """The config with each pupil's chapter at the level that it was recorded with."""

    def at_those_levels(printing: Printing) -> Printing:
        indexes = range(len(printing.book.all_chapters))
        with printing.raising_problems():
            chapters = [_at_recorded_level(printing, n, edition, recorded) for n in indexes]
        return replace(printing, book=printing.book.with_chapters(chapters))

    if not (recorded := {origin.asked for origin in edition.named_chapters}):
        return config
    return replace(config, printings=tuple(at_those_levels(p) if p.book.pupils else p for p in config.printings))


def with_recorded_emoji(config: Config, edition: Edition) -> Config:
    """The config with the emoji for each shape that those releases recorded, where its name now means our drawing."""
    recipes = (words_of(record["recipe"]) for records in edition.named_chapters.values() for _, record in records)
    if not (recorded := {words.get(key) for words in recipes for key in _SHAPE_KEYS} - {None}):
        return config

    def as_then(shape: Shape | None) -> Shape | None:
        then = shape and shape.is_picture and replace(shape, name=emoji.find(shape.typed) or shape.name)
        return then if then and spelled(then) in recorded else shape

    def with_those(chapter: Chapter) -> Chapter:
        lists = {key: InTurn(map(as_then, getattr(chapter, key))) for key in _SHAPE_KEYS}
        return chapter.model_copy(update={key: some for key, some in lists.items() if some != getattr(chapter, key)})

    books = (one.book.with_chapters(list(map(with_those, one.book.all_chapters))) for one in config.printings)
    return replace(config, printings=tuple(replace(one, book=book) for one, book in zip(config.printings, books)))
