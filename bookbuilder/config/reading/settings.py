"""What `--set KEY=VALUE` says, as a tree to lay over a config's."""

import re

from bookbuilder.base import limits
from bookbuilder.base.errors import BadInput, Place, Problem
from bookbuilder.config.reading.reader import read
from bookbuilder.config.reading.tree import Node, key_name


def setting(text: str) -> Node:
    """`answers.per_page=6` as a tree. The value is text as typed, unless it is in brackets."""
    place = Place(f"--set {text}")
    dotted, equals, typed = text.partition("=")
    steps = [step for step in re.split(r"[.\[\]]", dotted) if step]
    if not equals or not 0 < len(steps) <= limits.NESTING:
        raise BadInput(
            Problem(place, "expected KEY=VALUE", "For example: --set printer=lulu or --set chapters.2.count=5")
        )
    names = [key_name(step, parent.lower()) for parent, step in zip(["", *steps], steps)]
    node = Node(typed or None, place)
    if re.fullmatch(r"\[.*\]|\{.*:.*\}|\{\}", typed) and names[-1] not in ("title", "subtitle", "author", "intro"):
        parsed, problems = read(f"{names[-1]}: {typed}".encode(errors="replace"), place.file)
        if problems:
            raise BadInput(*problems)
        node = parsed.at((names[-1],))
    for name in reversed(names):
        node = Node({name: node}, place)
    return node
