"""The values of a config that are words for a reader, and not settings."""

from collections.abc import Iterator
from itertools import pairwise

from bookbuilder.base.errors import Key
from bookbuilder.config.tree import Node, last_name
from bookbuilder.puzzles.kinds import KINDS, KINDS_TEXT_KEYS

PROSE_KEYS = ("title", "subtitle", "dedication", "back_text", "intro", "story", "task", "text")
PEOPLE_KEYS = ("author", "publisher", "owner", "footer")
_LAID_OVER = ("pupils", "variants", "volumes")  # what holds for one printing is in its other keys too


def is_in_maze(key: Key) -> bool:
    """Whether a text under that key is spelt by a maze, or is the shape of one."""
    return last_name(key) in KINDS_TEXT_KEYS or (last_name(key) == "text" and not {"shape", "hidden"}.isdisjoint(key))


def is_in_question(key: Key) -> bool:
    """Whether a key leads into a kind's list of questions and answers."""
    return any(kind in KINDS and isinstance(index, int) for kind, index in pairwise(key[:-1]))


def typed_texts(node: Node, key: Key = ()) -> Iterator[tuple[Key, str]]:
    """Yields each text in a printing's tree, with its key."""
    for step, child in node.children():
        if key or step not in _LAID_OVER:
            yield from typed_texts(child, (*key, step))
    is_text = (
        last_name(key) in (*PROSE_KEYS, *PEOPLE_KEYS) or key[:1] == ("text",) or is_in_maze(key) or is_in_question(key)
    )
    if is_text and isinstance(node.value, str):
        yield key, node.value
