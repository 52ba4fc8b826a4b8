"""Tells which of a config's texts are still those that `new` or the studio wrote, since a model made them."""

import re
from collections.abc import Iterator
from functools import cache

from bookbuilder.base.bundled import examples, toml, toml_names
from bookbuilder.base.errors import Key
from bookbuilder.catalog.scenes import SCENES
from bookbuilder.config.reader import read
from bookbuilder.config.texts import PEOPLE_KEYS, typed_texts
from bookbuilder.config.tree import Node, last_name, members

# What jobs.py words for itself.
_OF_JOBS = (
    "First {noun} Mazes for {owner}", "{noun} Mazes for {owner}", "{noun} Maze for {owner}", "A Maze for {owner}",
    "{noun} Mazes", "Class Mazes", "{noun} Maze", "Today’s Maze", "{name}’s Maze", "Made just for you",
    "{noun} Placemat", "{noun} Poster", "Maze Placemat", "Maze Poster",
    "For {owner}, who will always find the way.", "For you, who will always find the way.",
)  # fmt: skip
_BETWEEN_SENTENCES = re.compile(r"\s*\n[\s-]*|(?<=[.!?])\s+")


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _sentences(text: str) -> list[str]:
    return [" ".join(one.split()) for one in _BETWEEN_SENTENCES.split(text.strip().removeprefix("- ")) if one.strip()]


def _worded(tree: Node) -> Iterator[tuple[Key, str]]:
    """The texts that someone had to think of: no person's name, no shape's letters, and no word such as auto."""
    unworded = set(toml("shop")["unworded"])
    for key, text in typed_texts(tree):
        is_setting = text.strip().isascii() and text.strip().isalnum() and not text.strip().istitle()
        if last_name(key) not in PEOPLE_KEYS and not is_setting and unworded.isdisjoint(key):
            yield key, text


@cache
def _written() -> set[str]:
    """The sentences of the starter's tables, the jobs and the examples, with each subject's noun for {noun}."""
    tables = [text for name in toml_names("starter") for text in _strings(toml(f"starter/{name}"))]
    nouns = {"", *(name.replace("-", " ").title() for name in SCENES)}
    nouns |= {row["noun"] for row in toml("starter/subjects").values() if "noun" in row}
    listed = [
        item
        for text in tables
        if not text.endswith((".", "!", "?")) or text.count(",") > 3
        for item in text.split(", ")
    ]
    found = [
        text.replace("{noun}", noun)
        for text in (*tables, *listed, *_OF_JOBS)
        for noun in nouns
        if not noun or "{noun}" in text
    ]
    for path in examples().values():
        tree, _ = read(path.read_text(encoding="utf-8"), path.name)
        found += (text for _, own, *_ in members("", tree) for _, text in _worded(own))
    return {sentence for text in set(found) for sentence in _sentences(text)}


@cache
def _rule_names() -> set[str]:
    return {rule["name"].lower() for rule in toml("starter/looks")["rules"].values()}


def _is_list_of_rules(sentence: str) -> bool:
    """Whether it is the line of a back cover that names the book's kinds of puzzle."""
    listed = re.split(", | and ", sentence.lower())
    return len(listed) > 1 and all(one in _rule_names() | {"more"} for one in listed)


def model_made_texts(tree: Node, owner: str) -> dict[Key, bool]:
    """The keys of the texts that have a sentence of the model's, each with whether all of its sentences are."""
    known = {sentence.replace("{owner}", owner) for sentence in _written()}
    found = {}
    for key, text in _worded(tree):
        if any(are_ours := [one in known or _is_list_of_rules(one) for one in _sentences(text)]):
            found[key] = all(are_ours)
    return found


def own_texts(tree: Node, owner: str) -> list[Key]:
    """The keys of the texts that are the user's, in whole or in part."""
    ours = model_made_texts(tree, owner)
    return [key for key, _ in _worded(tree) if not ours.get(key)]
