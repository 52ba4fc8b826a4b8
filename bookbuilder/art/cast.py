"""Built-in pictures by name. One of our own cast is known by its name, and any other by its emoji.

Where both have a name, it means ours.
"""

from functools import cache
from typing import TypeVar

from bookbuilder.art import emoji
from bookbuilder.art.drawings import people
from bookbuilder.art.drawings.parts import CAST, DRAWINGS
from bookbuilder.base.dice import Dice
from bookbuilder.base.words import squashed

P = TypeVar("P")


def kind_of(picture: P) -> P | str:
    """What a picture shows: the role of a person in any look, and any other picture itself."""
    return people.role_of(picture) if isinstance(picture, str) else picture


def is_drawn(picture: object) -> bool:
    """Whether a picture is one of our own cast."""
    return kind_of(picture) in CAST


def varied(picture: P, *seed: int) -> P | str:
    """Someone in the same role, if the picture is a role that many can have. Any other picture stays itself."""
    if not isinstance(picture, str) or picture not in people.ROLES or people.ROLES[picture].get("is_one"):
        return picture
    return people.another(picture, Dice(picture, *seed))


def named(name: str) -> str:
    """The picture that the bundled data means by a name."""
    return name if is_drawn(name) else emoji.names()[name]


@cache
def other_names() -> dict[str, str]:
    """The one of the cast that each everyday word stands for."""
    words = {name: DRAWINGS[name].also_called for name in CAST if name not in people.ROLES}
    words |= {name: role.get("also_called", "") for name, role in people.ROLES.items()}  # without posing them all
    return {word: name for name in CAST for word in words[name].split(", ") if word}


@cache
def _names_by_word() -> dict[str, str]:
    return {squashed(name): name for name in CAST}


@cache
def _other_names_by_word() -> dict[str, str]:
    return {squashed(word): name for word, name in other_names().items()}


def find(text: str) -> str | None:
    """The picture that a name or an emoji means, as a user typed it. A whole figure of ours goes before a bust."""
    word = squashed(text)
    found = _names_by_word().get(word) or emoji.find(text)
    return found if found and not emoji.is_bust(found) else _other_names_by_word().get(word, found)
