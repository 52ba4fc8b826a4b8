"""Notes on all that a build loses, moves or mends, each with the edit that caused it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from bookbuilder.base.errors import Key, Problem, Refusal
from bookbuilder.base.words import numbers_in_words
from bookbuilder.config.load import Config, Printing
from bookbuilder.config.orders import Order
from bookbuilder.config.places import place_of_number
from bookbuilder.edition.history import Asked, Build, BuiltMaze, ChapterTrace, Edition, Volume
from bookbuilder.edition.matching import paired
from bookbuilder.edition.records import Record, differences, walls_and_ends, words_of
from bookbuilder.pipeline.mazes import guards
from bookbuilder.pipeline.mazes.earlier_chapter import asked_of
from bookbuilder.pipeline.mazes.moving import LEEWAY, is_near
from bookbuilder.puzzles.recipe import MAZE_KEYS

_DRAWN_ANEW = "they were drawn anew"
_RESEEDED = "the chapter's seed or another of its maze keys changed"
_NO_CHAPTER = "a chapter was removed", ("chapters",)
_FOR_A_NEW_DRAW = "For a new draw from that text, use reroll."
_STAYS_AT_ITS_PLACE = "Stories, listed pictures, mazes and order stay at their places. Look at those pages again."
_REASONS = {
    "proportions": ("the trim or per_page gives them other proportions", "per_page"),
    "reroll": ("reroll changed", "reroll"),
}


def notes_on_changes(
    config: Config, old: Edition, new: Edition, build: Build, fresh: bool, guesses: Collection[int]
) -> list[Problem]:
    """Notes on all that a build loses or moves. `guesses` are the volumes that were known by their place alone."""
    if not old.latest:
        return []
    if config.trial:
        remedy = "This is a trial: with no --set, the book still has its own."
    elif fresh:
        remedy = "The earlier mazes are in the backup of the edition file."
    else:
        remedy = f"{config.edition_path.name} keeps the earlier ones: undo the edit to get them back."
    found, moves, listed = [], [], config.volumes[1].tree.at(("volumes",))
    numbers = {volume.drawn_as: number for number, volume in build.volumes.items()}
    for before, was in old.latest.volumes.items():
        if not (number := numbers.get(before if fresh else was.drawn_as)):
            cause = f"the last build's volume {before} is left out"
            found.append(listed.blamed(cause, remedy + guards.if_still_listed(old.latest, () if fresh else numbers)))
            continue
        now, printing = build.volumes[number], config.volumes[number]
        if number in guesses:
            cause = f"by its place alone, this is taken for the last build's volume {before}, and has its mazes"
            two_steps = "If it is not, undo the edit. Then change volumes in one build, and add or remove in the next."
            found.append(printing.overrides.blamed(cause, two_steps))
        elif number != before:
            moves.append(f"{before} is now {printing.stem}")
        if fresh or now.mazes[: len(was.mazes)] != was.mazes:
            found += map(printing.named, _changes(printing, _fates(printing, was, now, old, new), remedy))
    if moves:
        cause = f"the last build's volume {', '.join(moves)}"
        found.append(listed.blamed(cause, "A volume's mazes follow it. Its files and printed number go by its place."))
    return found


class _Fate(NamedTuple):
    """What became of one maze of the last build."""

    what: Literal["replaced", "left out", "mended", "moved"]
    number: int  # now; or in the last build, if it is left out
    place: int
    reason: str
    key: Key


def _fates(printing: Printing, was: Volume, now: Volume, old: Edition, new: Edition) -> Iterator[_Fate]:
    """The fate of each maze of a volume's last build that the user should hear of."""
    records = [new.records[index] for index in now.mazes]
    order_of = {walls_and_ends(record): order for record, order in zip(records, printing.orders)}
    earlier = [(chapter, maze) for chapter, own in enumerate(old.printed(was)) for maze in own]
    walls = [walls_and_ends(maze.record) for _, maze in earlier]
    # A chapter that has another's maze is that chapter, whatever their traces say.
    known = {order_of[maze].chapter: chapter for maze, (chapter, _) in zip(walls, earlier) if maze in order_of}
    pairs = paired(now.chapters, was.chapters, bool(printing.book.pupils), known)
    successors = {before: after for after, before in pairs.items()}
    orders = {(order.chapter, order.place): order for order in printing.orders}
    kept = {order_of[maze].number for maze in walls if maze in order_of}
    for number, ((chapter, maze), its_walls) in enumerate(zip(earlier, walls), 1):
        index, place = successors.get(chapter), maze.asked.place
        successor = orders.get((-1 if index is None else index, place))
        if order := order_of.get(its_walls):
            if "puzzle" in differences(maze.record["recipe"], records[order.number - 1]["recipe"]):
                yield _Fate("mended", order.number, place, "", order.full_key("puzzle"))
            if order.place != place and (order.is_named or (successor and successor.is_named)):
                yield _Fate("moved", order.number, place, "", order.key)
        elif not successor:
            yield _Fate("left out", number, place, *_why_left_out(printing, index, place))
        else:
            traces, record = (was.chapters[chapter], now.chapters[successor.chapter]), records[successor.number - 1]
            reason, key = _reason(printing, maze, successor, record, *traces)
            if reason == _DRAWN_ANEW and record in old.records:
                reason = "an earlier build of these chapters had others"
            if successor.number in kept:  # another maze has moved to its place
                yield _Fate("left out", number, place, reason, key)
            else:
                yield _Fate("replaced", successor.number, place, reason, key)


def _changes(printing: Printing, fates: Iterable[_Fate], remedy: str) -> Iterator[Problem]:
    """A note for each fate and reason. Pupils share one."""
    groups = defaultdict[tuple[str, str, Key], list[_Fate]](list)
    for fate in fates:
        groups[fate.what, fate.reason, fate.key[2:] if fate.key[0] == "pupils" else fate.key].append(fate)
    for (what, reason, _), alike in groups.items():
        first, mazes = alike[0], _numbers([fate.number for fate in alike])
        undo = remedy + _on_places(printing, first.key, first.place)
        gap = "; the mazes that remain are numbered afresh" * (first.number <= len(printing.orders))
        cause, advice = {
            "replaced": (f"{mazes} replaced, because {reason}", undo),
            "left out": (f"the last build's {mazes} left out, because {reason}{gap}", undo),
            "mended": (f"{mazes} kept, with the same walls and the text as it is now", _FOR_A_NEW_DRAW),
            "moved": (f"{mazes} kept, but no longer at the same place in the chapter", _STAYS_AT_ITS_PLACE),
        }[what]
        yield printing.tree.shared_problem(Refusal(cause, advice, first.key), [fate.key for fate in alike])


def _why_left_out(printing: Printing, chapter: int | None, place: int) -> tuple[str, Key]:
    """Why the book has no maze at a place of a chapter, which is None if the chapter is gone."""
    book = printing.book
    if chapter is None:
        return ("a pupil or a chapter was removed", ("pupils",)) if book.pupils else _NO_CHAPTER
    reason, key = ("of drop", "drop") if place in book.all_chapters[chapter].drop else ("a count is lower", "count")
    return reason, (*book.chapter_key(chapter), key)


def _on_places(printing: Printing, key: Key, place: int) -> str:
    """More of a remedy for a key that names a place, in case the user meant the maze with that printed number."""
    book = printing.book
    if book.pupils or not {"mazes", "drop", "reroll"}.intersection(key):
        return ""
    index = next(index for index in range(len(book.all_chapters)) if book.chapter_key(index) == key[:2])
    sentence = place_of_number(book, place, index)
    return f" Places count within their chapter. {sentence}" if sentence.endswith(" here.") else ""


def _changed_keys(printing: Printing, was: BuiltMaze, order: Order, names: Collection[str]) -> list[str]:
    """The config keys behind the `names` in which two recipes differ, less those that only follow from the others."""
    spellings = {"target": "difficulty", "view": "view" if printing.tree.has(order.full_key("view")) else "scene"}
    keys, old, new = [spellings.get(n, n) for n in MAZE_KEYS if n in names], was.asked.target, order.recipe.target
    if any(level is not None and level < 1 for level in (old, *(order.climb or ()))):  # first mazes bring their view
        keys = [key for key in keys if key != "scene"] or keys
    if old is None or new is None or new != order.asked_level or is_near(old, new, LEEWAY):
        keys = [key for key in keys if key != "difficulty"] or keys
    return keys


def _reason(
    printing: Printing, was: BuiltMaze, order: Order, record: Record, then: ChapterTrace, now: ChapterTrace
) -> tuple[str, Key]:
    """Why an order, which has that record, does not have the maze that was at its place."""
    where, words = order.key, (words_of(was.record["recipe"]), words_of(record["recipe"]))
    names = [name for name in differences(was.record["recipe"], record["recipe"]) if name not in ("target", "reroll")]
    names += [name for name, old, new in zip(Asked._fields, was.asked, asked_of(order)) if old != new]
    if "seed" in names:
        return "the book's seed changed", ("seed",)
    if "week" in names:
        return f"this is week {order.recipe.week}", ("week",)
    keys, is_edited = _changed_keys(printing, was, order, names), then.keys != now.keys
    draws = (key for name, key in (("maze_seed", "seed"), ("reroll", "reroll")) if name in names)
    if own := list(filter(order.has_own, [*keys, *draws])):
        return f"of the {own[0]} under mazes", order.full_key(own[0])
    if is_edited and keys and all(each.get(keys[0], "").startswith("image:") for each in words):
        return f"the image of the chapter's {keys[0]} changed", (*where, keys[0])
    if is_edited and keys:
        whose = "group" if "groups" in printing.tree.at((*where, keys[0])).key else "chapter"
        return f"the {whose}'s {' and '.join(keys)} changed", (*where, keys[0])
    if name := next((name for name in _REASONS if name in names), None):
        return _REASONS[name][0], (*where, _REASONS[name][1])
    if keys and then.mazes != now.mazes:
        return "another count leaves no step of the chapter's climb near enough", (*where, "count")
    if keys or "maze_seed" in names:
        return "a key was taken out of mazes", (*where, "mazes")
    return (_RESEEDED, (*where, "seed")) if is_edited else (_DRAWN_ANEW, ("chapters",))


def _numbers(numbers: Sequence[int]) -> str:
    """Mazes' numbers with their verb: "mazes 1-3, 7 are"."""
    return f"{numbers_in_words(numbers)} {'are' if numbers[1:] else 'is'}"
