"""The task that goes with a maze's two pictures. No reader gets the same one twice within ten pages."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from bookbuilder.art import cast, emoji
from bookbuilder.art.subjects import OwnImage
from bookbuilder.base.bundled import toml
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Key
from bookbuilder.catalog import tables
from bookbuilder.catalog.named import picture_name
from bookbuilder.config.keys.assets import Pair, Picture
from bookbuilder.config.orders import Order
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.plan.design import Design
from bookbuilder.plan.pairs import EndPictures, is_open
from bookbuilder.puzzles.kinds import KINDS

_NEAR = 11  # pages
_LONGEST_NAME = 3  # words: a longer name of an emoji is a description


class Task(NamedTuple):
    """A built-in phrase, or else a sentence that was made for two pictures. With neither, they set no task."""

    phrase: str = ""
    sentence: str = ""


@cache
def _table(language: str) -> dict[str, Any]:
    return toml(f"tasks/{language}")


def _name(picture: Picture) -> str:
    """The name of a built-in picture; or of the one that a file is called after, as my-cat.png is."""
    if not isinstance(picture, OwnImage):
        name = picture_name(picture)
        if not name.isascii():  # one of the cast has taken this emoji's name
            return next((one for one, found in emoji.names().items() if found == picture), "")
        whole = name.removesuffix("-face")
        return whole if whole != name and cast.find(whole) else name
    words = re.findall(r"[a-z]+", picture.path.stem.casefold())
    found = (cast.find("-".join(words[first:])) for first in range(len(words)))
    return next((picture_name(one) for one in found if one), "")


def _noun(language: str, picture: Picture, end: str) -> str:
    """What a sentence calls the picture at one end, which is "hero" or "goal"."""
    table, name = _table(language), _name(picture)
    words = name.split("-")
    is_plain = name and len(words) <= _LONGEST_NAME and set(words).isdisjoint(table.get("describing", "").split())
    by_rule = table.get("noun", "").format(name=" ".join(words)) if is_plain else ""
    forms = str(table["nouns"].get(name) or by_rule or table[end]).split("|")
    return forms[0] if end == "hero" else forms[-1]


@lru_cache(maxsize=1024)
def _sentences(language: str, start: Picture, finish: Picture) -> list[Task]:
    """All that can be said of two pictures. Each pair begins at another, so that a book does not sound like a list."""
    hero, goal, forms = _noun(language, start, "hero"), _noun(language, finish, "goal"), _table(language)["sentences"]
    first = Dice(_name(start), _name(finish)).below(len(forms))
    made = (form.format(hero=hero, goal=goal) for form in forms[first:] + forms[:first])
    phrases = set(tables.language(language).phrases.values())  # a pair's own task may have the very same words
    return [Task(sentence=sentence) for sentence in made if sentence not in phrases]


def _goes_through_name(order: Order, mesh: Mesh) -> bool:
    """Whether a maze runs through the letters of a name, between pictures whose own task would not speak of that."""
    shape, asked = order.recipe.shape, order.pictures
    if not (shape and shape.is_name and sum(map(str.isalpha, shape.name)) > 1):
        return False
    return is_open(asked) and mesh.is_fitted and not (mesh.has_room or mesh.goes_round_outline)


def _wordings(design: Design, pair: Pair, is_name: bool) -> Iterator[Task]:
    """Yields the tasks that a pair may have, the best first. None comes after a phrase that the user has worded."""
    book = design.book
    for phrase in ["task_name"] * is_name + [pair.phrase] * (pair.phrase != "task"):
        yield Task(phrase)
        if phrase in book.text:
            return
    is_wanted = pair.phrase != "task" or (design.theme.tasks and "task" not in book.text)
    if is_wanted and book.language in tables.LANGUAGES:
        yield from _sentences(book.language, pair.start, pair.finish)


def _freshest(wordings: Iterable[Task], pages: Mapping[Task, list[float]], page: float) -> Task:
    """The first task that no page near this one has, or else the one that is farthest from it."""
    best, farthest = Task(), -1.0
    for task in wordings:
        if (distance := min((abs(page - other) for other in pages.get(task, ())), default=_NEAR)) >= _NEAR:
            return task
        best, farthest = (task, distance) if distance > farthest else (best, farthest)
    return best


def tasks_of(
    design: Design,
    orders: Sequence[Order],
    drawn: Sequence[Order],
    ends: Sequence[EndPictures],
    meshes: Mapping[int, Mesh],
) -> list[Task]:
    """The task of each order. `ends` has their pictures, and `meshes` by index those of the mazes that could be made.

    Tasks are given out in the order that the mazes were `drawn`, and last to those with pictures under `mazes`. So that
    key and `order` change the task of no other page.
    """
    pages, tasks = list(accumulate(1 / order.per_page for order in drawn)), [Task()] * len(orders)
    given = defaultdict[Key, dict[Task, list[float]]](dict)  # by reader: the pages that have each task
    as_drawn = sorted(range(len(orders)), key=lambda index: orders[index].drawn_number)
    changed = [(index, ends[index].pair) for index in as_drawn if ends[index].pair != ends[index].usual]
    for index, pair in [*((index, ends[index].usual) for index in as_drawn), *changed]:
        order, tasks[index] = orders[index], Task()
        # Every built-in task speaks of one hero and one way, which a kind with a view of its own does not have.
        if pair and not (pair.task or KINDS[order.recipe.kind].view):
            is_name = index in meshes and _goes_through_name(order, meshes[index])
            page, own = pages[order.drawn_number - 1], given[order.reader]
            tasks[index] = _freshest(_wordings(design, pair, is_name), own, page)
            own.setdefault(tasks[index], []).append(page)
    return tasks
