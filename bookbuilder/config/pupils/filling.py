"""Puts a name in place of `{name}`. That happens only in texts, so a name is never taken for a file or a setting."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from bookbuilder.base.errors import Key, Refusal
from bookbuilder.base.typed import Verbatim
from bookbuilder.config.reading.tree import PLACEHOLDER, Node, last_name
from bookbuilder.puzzles.kinds import TEXT_KEYS

BOOK_TEXTS = ("title", "subtitle", "owner", "text")
_CHAPTER_TEXTS = ("title", "intro", "story", "task", "text", *TEXT_KEYS)
_SENTENCES = ("title", "subtitle", "intro", "story", "task")
_MARKS = {"L": "\u200e", "R": "\u200f", "AL": "\u200f"}
_SHAPES = ("shape", "hidden")
_IMAGE = re.compile(r"(?i)\.(png|jpe?g|svg|gif|webp|heic|tiff?)$")


def has_name(node: Node) -> bool:
    texts = (one.value for one in node.walk() if isinstance(one.value, str))
    return any(found[1].lower() == "name" for text in texts for found in PLACEHOLDER.finditer(text))


def misplaced(node: Node, key: Key = ()) -> Iterator[Refusal]:
    """Each `{name}` of a config that is not in a text of one pupil's pages."""
    for step, child in node.children():
        if key or step not in (*BOOK_TEXTS, "pupils", "variants", "volumes"):
            yield from misplaced(child, (*key, step))
    if not isinstance(node.value, str) or not has_name(node):
        return
    if key[0] in ("front", "back", "dedication"):
        remedy = "For a page of each pupil's own, put it under a chapter's before or after."
        yield Refusal(f"what is under {key[0]} is printed once, for the whole class, so has no {{name}}", remedy, key)
    elif key == ("footer",):
        remedy = "Each sheet has its pupil's name at the top. For more, put {name} in the title or in a chapter's."
        yield Refusal("the footer is the same for the whole class, so has no {name}", remedy, key)
    elif (
        key[0] not in ("chapters", "extra_chapters")
        or last_name(key) not in (*_CHAPTER_TEXTS, *_SHAPES)
        or (last_name(key) in _SHAPES and _IMAGE.search(node.value))
    ):
        remedy = "It works in titles, tasks, stories, shapes of letters, trails and messages, and never names a file."
        yield Refusal(f"{{name}} cannot be used in this {last_name(key)}", remedy, key)


def _direction(text: str) -> str:
    """The mark for the direction of a text's first letter."""
    return next(filter(None, (_MARKS.get(unicodedata.bidirectional(letter)) for letter in text)), "")


class Filling(NamedTuple):
    name: str
    volume: int | None
    language: str

    def _word(self, found: re.Match[str]) -> str:
        if found[1].lower() != "name":
            return str(self.volume) if self.volume and found[0] == "{volume}" else found[0]
        if found[1] != "NAME":
            return self.name
        return (self.name.replace("i", "İ") if self.language.partition("-")[0] in ("tr", "az") else self.name).upper()

    def filled(self, node: Node, key: Key = ()) -> Node:
        if isinstance(node.value, dict):
            return Node({name: self.filled(child, (name,)) for name, child in node.value.items()}, node.place)
        if isinstance(node.value, list):
            return Node([self.filled(child, key) for child in node.value], node.place)
        if node.value is None or not has_name(node):
            return node
        words, own = PLACEHOLDER.sub(self._word, node.value), _direction(PLACEHOLDER.sub("", node.value))
        # A sentence that starts with a name in another script must not take that script's direction.
        turns = last_name(key) in _SENTENCES and _direction(words) != own
        text = Node(Verbatim(own * turns + words), node.place)
        return Node({"text": text}, node.place) if last_name(key) in _SHAPES else text
