"""Options of a kind, as people type them."""

from collections.abc import Callable, Mapping
from typing import Any

from bookbuilder.base import words
from bookbuilder.base.errors import Refusal


def read_keys(typed: dict[str, object], parsers: Mapping[str, Callable[[object], Any]]) -> dict[str, Any]:
    """As `words.keyed`, but a key may be in any case, and have a space for its underscore."""
    names = {words.squashed(name): name for name in parsers}
    meant = {key: names[words.squashed(key)] for key in typed if words.squashed(key) in names}
    found = words.keyed(typed, {**parsers, **{key: parsers[name] for key, name in meant.items()}})
    return {meant[key]: value for key, value in found.items()}


def one_line(value: object) -> str:
    return " ".join(words.text(value).split())


def one_text(kind: str, value: object) -> str:
    if isinstance(value, list):
        remedy = f"For one on each maze, write puzzle: [{{{kind}: GOOD}}, {{{kind}: WORK}}]."
        raise Refusal(f"a {kind} is one text, not a list", remedy)
    return one_line(value)
