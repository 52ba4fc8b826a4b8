"""Built-in pictures by name. One of our own cast is known by its name, and any other by its emoji.

Where both have a name, it means ours.
"""

from functools import cache

from bookbuilder.art import emoji
from bookbuilder.art.drawings.parts import CAST, DRAWINGS
from bookbuilder.base.words import squashed


def is_drawn(picture: object) -> bool:
    """Whether a picture is one of our own cast."""
    return picture in CAST


def named(name: str) -> str:
    """The picture that the bundled data means by a name."""
    return name if is_drawn(name) else emoji.names()[name]


@cache
def other_names() -> dict[str, str]:
    """The one of the cast that each everyday word stands for."""
    return {word: name for name in CAST for word in DRAWINGS[name].also_called.split(", ") if word}


def find(text: str) -> str | None:
    """The picture that a name or an emoji means, as a user typed it."""
    if not (word := squashed(text)):
        return emoji.find(text)
    ours = next((name for name in CAST if squashed(name) == word), None)
    return (
        ours or emoji.find(text) or next((name for one, name in other_names().items() if squashed(one) == word), None)
    )
