"""Options of a kind, as people type them."""

from bookbuilder.base import words
from bookbuilder.base.errors import Refusal


def one_line(value: object) -> str:
    return " ".join(words.text(value).split())


def one_text(kind: str, value: object) -> str:
    if isinstance(value, list):
        remedy = f"For one on each maze, write puzzle: [{{{kind}: GOOD}}, {{{kind}: WORK}}]."
        raise Refusal(f"a {kind} is one text, not a list", remedy)
    return one_line(value)
