"""Edits that say what is to become of a chapter's mazes, and leave it to us which keys that takes.

Each takes a config's text and the key of a chapter in it, and returns the new text. A maze goes by its place.
"""

from contextlib import suppress
from itertools import count as counting
from pathlib import Path

from bookbuilder.base import limits, words
from bookbuilder.base.errors import BadInput, Key, Refusal
from bookbuilder.base.geometry import clamped
from bookbuilder.config.editing import set_value, unset, value_at
from bookbuilder.config.keys import values
from bookbuilder.config.keys.chapter import YIELDING
from bookbuilder.config.load import load
from bookbuilder.config.pupils.shown import with_level

_LEVEL_STEP = 0.5


def _places(text: str, key: Key) -> list[int]:
    return list(values.places(typed)) if (typed := value_at(text, key)) else []


def _with_places(text: str, key: Key, places: list[int]) -> str:
    if places == _places(text, key):
        return text
    return set_value(text, key, places) if places else unset(text, key)


def _with_own(text: str, chapter: Key, place: int, **keys: object) -> str:
    for name, value in keys.items():
        text = set_value(text, (*chapter, "mazes", str(place), name), value)
    return text


def redrawn(text: str, chapter: Key, place: int) -> str:
    """Draws another maze at a place. One that has had all its rerolls starts over with a seed of its own."""
    own = (*chapter, "mazes", str(place))
    rolls = words.whole(0, limits.REROLLS)(value_at(text, (*own, "reroll")) or "0")
    if rolls < limits.REROLLS:
        return _with_own(text, chapter, place, reroll=rolls + 1)
    return _with_own(text, chapter, place, reroll=0, seed=f"{value_at(text, (*own, 'seed')) or ''}1")


def _level_after(text: str, key: Key, steps: int, level: float, levels: tuple[float, float]) -> str:
    if typed := value_at(text, key):  # it may be newer than `level`
        level = clamped(values.difficulty(typed)[0], *levels)
    new = round(clamped(level + steps * _LEVEL_STEP, *levels), 1)
    return values.difficulty_in_words((new, new))


def stepped(text: str, chapter: Key, place: int, steps: int, level: float, levels: tuple[float, float]) -> str:
    """Makes a maze harder, or with negative steps easier. It has that `level`, and can have all between `levels`."""
    key = (*chapter, "mazes", str(place), "difficulty")
    return set_value(text, key, _level_after(text, key, steps, level, levels))


def with_pupil_stepped(
    text: str, folder: Path, pupil: Key, row: int, steps: int, level: float, levels: tuple[float, float]
) -> str:
    """As `stepped`, for all the mazes of a pupil who is typed at that key, or is in that row of the list there."""
    if row:
        return with_level(
            text, folder, pupil, row, _level_after(text, (*pupil, "levels", str(row)), steps, level, levels)
        )
    if isinstance(name := value_at(text, pupil), str):
        text = set_value(text, pupil, {"name": name})
    return set_value(text, (*pupil, "level"), _level_after(text, (*pupil, "level"), steps, level, levels))


def dropped(text: str, chapter: Key, place: int) -> str:
    return _with_places(text, (*chapter, "drop"), sorted({*_places(text, (*chapter, "drop")), place}))


def shifted(text: str, chapter: Key, place: int, steps: int, count: int) -> str:
    """Prints a maze so many mazes later, or earlier, in its chapter of `count` places."""
    left_out, drawn = _places(text, (*chapter, "drop")), range(1, count + 1)
    printed = [one for one in dict.fromkeys([*_places(text, (*chapter, "order")), *drawn]) if one not in left_out]
    if place not in printed:
        raise Refusal(f"this chapter has no maze {place}", "It may have been removed elsewhere.", chapter)
    index = max(printed.index(place) + steps, 0)
    printed.remove(place)
    printed.insert(index, place)
    named = next(n for n in counting() if printed[n:] == sorted(printed[n:]))  # the rest follow as drawn
    return _with_places(text, (*chapter, "order"), printed[:named])


def with_length(text: str, chapter: Key, mazes: str) -> str:
    """Makes a chapter print that many mazes. What it says of places that it then lacks goes with them."""
    count = words.whole(1, limits.MAZES_IN_BOOK)(mazes)
    for place in sorted(_places(text, (*chapter, "drop"))):
        count += place <= count
    text = set_value(text, (*chapter, "count"), count)
    for key in ((*chapter, "drop"), (*chapter, "order")):
        text = _with_places(text, key, [place for place in _places(text, key) if place <= count])
    if (typed := value_at(text, (*chapter, "reroll"))) and max(rolls := values.rerolls(typed), default=0) > count:
        kept = [place for place, times in rolls.items() if place <= count for _ in range(times)]
        text = set_value(text, (*chapter, "reroll"), kept) if kept else unset(text, (*chapter, "reroll"))
    if isinstance(story := value_at(text, (*chapter, "story")), list):
        text = set_value(text, (*chapter, "story"), story[:count])
    for own in _own_keys(text, chapter):
        text = unset(text, own) if int(own[-1]) > count else text
    return text


def _own_keys(text: str, chapter: Key) -> list[Key]:
    """Where each maze that has keys of its own has them."""
    mazes = value_at(text, (*chapter, "mazes"))
    return [(*chapter, "mazes", place) for place in mazes if place.isdecimal()] if isinstance(mazes, dict) else []


def made_alike(text: str, chapter: Key) -> str:
    """Takes from single mazes the keys that give them another look than their chapter's."""
    for own in _own_keys(text, chapter):
        for name in YIELDING:
            text = unset(text, (*own, name))
    return text


def _clashes(text: str, path: Path) -> int:
    try:
        load(path, text=text)
    except BadInput as error:
        return sum(problem.is_clash for problem in error.problems)
    return 0


def with_room_for(text: str, key: Key, path: Path) -> tuple[str, list[str]]:
    """Takes out the keys that clash with one that was just set beside them. Returns their names too.

    `path` is the config's. Single mazes need this only among their own keys, since their chapter's give way.
    """
    if key[-1] not in YIELDING:
        return text, []
    beside = [name for name in YIELDING if name != key[-1] and value_at(text, (*key[:-1], name)) is not None]
    if not beside or not _clashes(text, path):
        return text, []

    def without(names: list[str]) -> str:
        new = text
        for name in names:
            with suppress(Refusal):  # an alias shares it
                new = unset(new, (*key[:-1], name))
        return new

    gone, fewest = beside, _clashes(without(beside), path)
    for name in beside:
        if _clashes(without(others := [other for other in gone if other != name]), path) <= fewest:
            gone = others
    return without(gone), gone
