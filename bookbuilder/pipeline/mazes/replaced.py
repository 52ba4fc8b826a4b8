"""Says which mazes of the last build a new one no longer has, by printed number, and why."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from bookbuilder.base.errors import Key, Problem, Refusal
from bookbuilder.base.spans import spans
from bookbuilder.config.load import Config, Printing
from bookbuilder.edition.chapters import paired
from bookbuilder.edition.history import Build, Edition, Volume
from bookbuilder.edition.records import differences, walls_and_ends, words_of
from bookbuilder.puzzles.recipe import MAZE_KEYS

_REASONS = {
    "proportions": ("the trim or per_page gives them other proportions", "per_page"),
    "reroll": ("reroll changed", "reroll"),
    "target": ("another count respaces the chapter's climb", "count"),
}


def _reason(printing: Printing, old: str, new: str, is_edited: bool, where: Key) -> tuple[str, Key]:
    """Why the recipe at a place is another. `is_edited` if the chapter's maze keys are no longer the same."""
    names, words = differences(old, new), (words_of(old), words_of(new))
    if "seed" in names:
        return "the book's seed changed", ("seed",)
    if not is_edited:
        reasons = ((reason, (*where, key)) for name, (reason, key) in _REASONS.items() if name in names)
        return next(reasons, ("they were drawn anew", ("chapters",)))
    if "target" in names and any(float(each.get("target", 1)) < 1 for each in words):
        names = [name for name in names if name != "view"]  # first mazes bring their own
    config_keys = {"target": "difficulty", "view": "view" if printing.tree.has((*where, "view")) else "scene"}
    if not (keys := [config_keys.get(name, name) for name in MAZE_KEYS if name in names]):
        return "the chapter's seed or another of its maze keys changed", (*where, "seed")
    if all(each.get(keys[0], "").startswith("image:") for each in words):
        return f"the image of the chapter's {keys[0]} changed", (*where, keys[0])
    return f"the chapter's {' and '.join(keys)} changed", (*where, keys[0])


def _numbers(numbers: Sequence[int]) -> str:
    """Mazes' numbers with their verb: "mazes 1-3, 7 are"."""
    listed = ", ".join(f"{first}-{last}" if first < last else str(first) for first, last in spans(sorted(numbers)))
    return f"mazes {listed} are" if numbers[1:] else f"maze {listed} is"


def _changes(
    printing: Printing, was: Volume, now: Volume, old: Edition, new: Edition, remedy: str
) -> Iterator[Problem]:
    """A note for each reason why mazes of a volume's last build are replaced or left out."""
    tree, is_class = printing.tree, bool(printing.book.pupils)
    still_there = {walls_and_ends(new.records[index]) for index in now.mazes}
    successors = {before: after for after, before in paired(now.chapters, was.chapters, is_class).items()}
    orders = {(order.chapter, order.place): order for order in printing.orders}
    places = ((chapter, place + 1) for chapter, count in enumerate(was.counts) for place in range(count))
    removed = ("a pupil or a chapter was removed", "pupils") if is_class else ("a chapter was removed", "chapters")
    replaced, left_out = dict[tuple[str, Key], dict[int, Key]](), dict[tuple[str, str], list[int]]()
    for number, ((chapter, place), index) in enumerate(zip(places, was.mazes), 1):
        if walls_and_ends(record := old.records[index]) in still_there:
            continue
        if order := orders.get((successors.get(chapter, -1), place)):
            is_edited = was.chapters[chapter].keys != now.chapters[order.chapter].keys
            successor = new.records[now.mazes[order.number - 1]]
            reason, key = _reason(printing, record["recipe"], successor["recipe"], is_edited, order.key)
            replaced.setdefault((reason, key[2:] if key[0] == "pupils" else key), {})[order.number] = key
        else:
            why = ("a count is lower", "chapters") if chapter in successors else removed
            left_out.setdefault(why, []).append(number)
    for (reason, _), mazes in replaced.items():
        cause, keys = f"{_numbers(list(mazes))} replaced, because {reason}", list(mazes.values())
        yield tree.shared_problem(Refusal(cause, remedy, keys[0]), keys)
    for (reason, name), numbers in left_out.items():
        cause = f"the last build's {_numbers(numbers)} left out, because {reason}"
        if min(numbers) <= len(now.mazes):
            cause += "; the mazes that remain are numbered afresh"
        yield tree.problem(Refusal(cause, remedy, (name,)))


def if_still_listed(latest: Build, drawn_as: Iterable[int]) -> str:
    """More of a remedy for a volume that is left out, if another is new and may be meant for it."""
    remedy = " If it is still listed, change its title, its ISBN and its place in separate builds."
    return "" if all(map(latest.volume_drawn_as, drawn_as)) else remedy


def replaced(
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
    found, moves, place = [], [], config.volumes[1].tree.at(("volumes",)).place
    numbers = {volume.drawn_as: number for number, volume in build.volumes.items()}
    for before, was in old.latest.volumes.items():
        if not (number := numbers.get(before if fresh else was.drawn_as)):
            cause = f"the last build's volume {before} is left out"
            found.append(Problem(place, cause, remedy + if_still_listed(old.latest, () if fresh else numbers)))
            continue
        now, printing = build.volumes[number], config.volumes[number]
        if number in guesses:
            cause = f"by its place alone, this is taken for the last build's volume {before}, and has its mazes"
            two_steps = "If it is not, undo the edit. Then change volumes in one build, and add or remove in the next."
            found.append(Problem(printing.overrides.place, cause, two_steps))
        elif number != before:
            moves.append(f"{before} is now {printing.stem}")
        if fresh or now.mazes[: len(was.mazes)] != was.mazes:
            found += map(printing.named, _changes(printing, was, now, old, new, remedy))
    if moves:
        cause = f"the last build's volume {', '.join(moves)}"
        found.append(Problem(place, cause, "A volume's mazes follow it. Its files and printed number go by its place."))
    return found
