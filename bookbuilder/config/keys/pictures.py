"""The pictures at a maze's two ends, and the built-in pairs of them."""

from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import NamedTuple

from bookbuilder.art import emoji
from bookbuilder.art.pictures import OwnImage
from bookbuilder.catalog.pictures import DRAWN_HEROES, SETS, Names, task_key
from bookbuilder.catalog.scenes import SCENES, scene

Picture = str | OwnImage
"""An emoji, the name of one of our own figures, or an image file."""


class Pair(NamedTuple):
    start: Picture
    finish: Picture
    phrase: str = "task"  # the built-in phrase that sets the task
    task: str = ""  # or the user's own words


class PartialPair(NamedTuple):
    """Part of a pair. A maze keeps its usual pictures for the rest."""

    start: Picture | None
    finish: Picture | None
    task: str


def named_pairs(names: Iterable[Names]) -> tuple[Pair, ...]:
    def named(name: str) -> str:
        return name if name in DRAWN_HEROES else emoji.names()[name]

    return tuple(Pair(named(start), named(finish), task_key(start, finish)) for start, finish in dict.fromkeys(names))


@cache
def known_pairs() -> tuple[Pair, ...]:
    """Those that have a task of their own."""
    return named_pairs(chain(*SETS.values(), *(scene(name).pairs for name in SCENES)))


def pair_of(start: Picture, finish: Picture) -> Pair:
    return next((pair for pair in known_pairs() if pair[:2] == (start, finish)), Pair(start, finish))


@cache
def picture_set(name: str) -> tuple[Pair, ...]:
    return named_pairs(SETS[name])
