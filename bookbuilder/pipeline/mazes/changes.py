"""Notes on all that a build loses, moves or mends, each with the edit that caused it."""

from collections.abc import Collection, Iterator, Sequence

from bookbuilder.base.errors import Key, Problem, Refusal
from bookbuilder.base.words import numbers_in_words
from bookbuilder.config.load import Config, Printing
from bookbuilder.config.orders import Order
from bookbuilder.config.places import place_of_number
from bookbuilder.edition.history import Asked, Build, BuiltMaze, Edition, Volume
from bookbuilder.edition.matching import paired
from bookbuilder.edition.records import Record, differences, walls_and_ends, words_of
from bookbuilder.pipeline.mazes import guards
from bookbuilder.pipeline.mazes.keeping import asked_of
from bookbuilder.puzzles.recipe import MAZE_KEYS

_DRAWN_ANEW = "they were drawn anew"
_RESEEDED = "the chapter's seed or another of its maze keys changed"
_REASONS = {
    "proportions": ("the trim or per_page gives them other proportions", "per_page"),
    "reroll": ("reroll changed", "reroll"),
    "target": ("another count, or a change under mazes, gives their places other levels", "count"),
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
            found += map(printing.named, _changes(printing, was, now, old, new, remedy))
    if moves:
        cause = f"the last build's volume {', '.join(moves)}"
        found.append(listed.blamed(cause, "A volume's mazes follow it. Its files and printed number go by its place."))
    return found


def _changes(
    printing: Printing, was: Volume, now: Volume, old: Edition, new: Edition, remedy: str
) -> Iterator[Problem]:
    """A note for each reason why mazes of a volume's last build are replaced or left out, and one on those mended."""
    tree, is_class = printing.tree, bool(printing.book.pupils)
    records = [new.records[index] for index in now.mazes]
    order_of = {walls_and_ends(record): order for record, order in zip(records, printing.orders)}
    earlier = [(chapter, maze) for chapter, own in enumerate(old.printed(was)) for maze in own]
    walls = [walls_and_ends(maze.record) for _, maze in earlier]
    # A chapter that has another's maze is that chapter, whatever their traces say.
    known = {order_of[maze].chapter: chapter for maze, (chapter, _) in zip(walls, earlier) if maze in order_of}
    successors = {before: after for after, before in paired(now.chapters, was.chapters, is_class, known).items()}
    orders = {(order.chapter, order.place): order for order in printing.orders}
    kept = {order_of[maze].number for maze in walls if maze in order_of}
    replaced, left_out = dict[tuple[str, Key], dict[int, Key]](), dict[tuple[str, Key], dict[int, int]]()
    mended = []
    for number, ((chapter, maze), its_walls) in enumerate(zip(earlier, walls), 1):
        if order := order_of.get(its_walls):
            mended += [order] * ("puzzle" in differences(maze.record["recipe"], records[order.number - 1]["recipe"]))
            continue
        index, place = successors.get(chapter), maze.asked.place
        is_edited = index is not None and was.chapters[chapter].keys != now.chapters[index].keys
        if not (order := orders.get((-1 if index is None else index, place))):
            left_out.setdefault(_why_left_out(printing, index, place), {})[number] = place
            continue
        reason, key = _reason(printing, maze, order, records[order.number - 1], is_edited)
        if order.number in kept:  # another maze has moved to its place
            left_out.setdefault((reason, key), {})[number] = place
            continue
        if reason == _DRAWN_ANEW and records[order.number - 1] in old.records:
            reason = "an earlier build of these chapters had others"
        replaced.setdefault((reason, key[2:] if key[0] == "pupils" else key), {})[order.number] = key
    for (reason, _), mazes in replaced.items():
        cause, keys = f"{_numbers(list(mazes))} replaced, because {reason}", list(mazes.values())
        hint = _on_places(printing, keys[0], printing.orders[min(mazes) - 1].place)
        yield tree.shared_problem(Refusal(cause, remedy + hint, keys[0]), keys)
    for (reason, key), places in left_out.items():
        cause = f"the last build's {_numbers(list(places))} left out, because {reason}"
        if min(places) <= len(now.mazes):
            cause += "; the mazes that remain are numbered afresh"
        yield tree.problem(Refusal(cause, remedy + _on_places(printing, key, min(places.values())), key))
    if mended:
        cause = f"{_numbers([order.number for order in mended])} kept, with the same walls and the text as it is now"
        keys = [order.full_key("puzzle") for order in mended]
        yield tree.shared_problem(Refusal(cause, "For a new draw from that text, use reroll.", keys[0]), keys)


def _why_left_out(printing: Printing, chapter: int | None, place: int) -> tuple[str, Key]:
    """Why the book has no maze at a place of a chapter, which is None if the chapter is gone."""
    if chapter is None and printing.book.pupils:
        return "a pupil or a chapter was removed", ("pupils",)
    if chapter is None:
        return "a chapter was removed", ("chapters",)
    if place in printing.book.all_chapters[chapter].drop:
        return "of drop", ("pupils",) if printing.book.pupils else (*printing.book.chapter_key(chapter), "drop")
    return "a count is lower", ("chapters",)


def _on_places(printing: Printing, key: Key, place: int) -> str:
    """More of a remedy for a key that names a place, in case the user meant the maze with that printed number."""
    book = printing.book
    if book.pupils or not {"mazes", "drop", "reroll"}.intersection(key):
        return ""
    index = next(index for index in range(len(book.all_chapters)) if book.chapter_key(index) == key[:2])
    sentence = place_of_number(book, place, index)
    return f" Places count within their chapter. {sentence}" if sentence.endswith(" here.") else ""


def _reason(printing: Printing, was: BuiltMaze, order: Order, record: Record, is_edited: bool) -> tuple[str, Key]:
    """Why an order does not have the maze that was at its place. `is_edited` if its chapter's maze keys are others."""
    where, words = order.key, (words_of(was.record["recipe"]), words_of(record["recipe"]))
    names = [name for name in differences(was.record["recipe"], record["recipe"]) if name not in ("target", "reroll")]
    names += [name for name, old, new in zip(Asked._fields, was.asked, asked_of(order)) if old != new]
    if "seed" in names:
        return "the book's seed changed", ("seed",)
    if "target" in names and any(float(each.get("target", 1)) < 1 for each in words):
        names = [name for name in names if name != "view"]  # first mazes bring their own
    config_keys = {"target": "difficulty", "view": "view" if printing.tree.has(order.full_key("view")) else "scene"}
    keys = [config_keys.get(name, name) for name in MAZE_KEYS if name in names]
    draws = (key for name, key in (("maze_seed", "seed"), ("reroll", "reroll")) if name in names)
    if own := list(filter(order.has_own, [*keys, *draws])):
        return f"of the {own[0]} under mazes", order.full_key(own[0])
    if not is_edited and ("maze_seed" in names or set(keys) - {"difficulty"}):
        return "a key was taken out of mazes", (*where, "mazes")
    if not (is_edited and keys):
        reasons = ((reason, (*where, key)) for name, (reason, key) in _REASONS.items() if name in names)
        return next(reasons, (_RESEEDED, (*where, "seed")) if is_edited else (_DRAWN_ANEW, ("chapters",)))
    if all(each.get(keys[0], "").startswith("image:") for each in words):
        return f"the image of the chapter's {keys[0]} changed", (*where, keys[0])
    return f"the chapter's {' and '.join(keys)} changed", (*where, keys[0])


def _numbers(numbers: Sequence[int]) -> str:
    """Mazes' numbers with their verb: "mazes 1-3, 7 are"."""
    return f"{numbers_in_words(numbers)} {'are' if numbers[1:] else 'is'}"
