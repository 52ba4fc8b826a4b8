"""The ways in which a child may misspell a word."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from bookbuilder.base.bundled import toml
from bookbuilder.puzzles.labels.alphabets import bare, letters_of
from bookbuilder.puzzles.labels.look_alikes import like_letter
from bookbuilder.puzzles.labels.rude import is_rude

_DOUBLED = re.compile(r"(\w)\1")


class Misspelling(NamedTuple):
    at: int  # the place of its first wrong letter
    rest: tuple[str, ...]  # its letters from there on


@cache
def _slips() -> list[tuple[re.Pattern[str], str]]:
    pairs = (slip.split(" ") for slip in toml("misspellings")["slips"])
    return [(re.compile(right), wrong) for right, wrong in pairs]


def _each(right: re.Pattern[str], wrong: str, word: str) -> Iterator[str]:
    return (word[: found.start()] + found.expand(wrong) + word[found.end() :] for found in right.finditer(word))


def _spellings(word: str) -> Iterator[str]:
    """Wrong spellings of a word in small letters, the likeliest first. The last of them suit any script."""
    letters = letters_of(word)

    def with_others(at: int, *others: str) -> str:
        return "".join([*letters[:at], *others, *letters[at + len(others) :]])

    yield from toml("misspellings")["words"].get(word, "").split()
    yield from _each(_DOUBLED, r"\1", word)
    yield from (with_others(at, bare(letter)) for at, letter in enumerate(letters))
    for right, wrong in _slips():
        yield from _each(right, wrong, word)
    yield from (with_others(at, letters[at + 1], letters[at]) for at in range(len(letters) - 1))
    yield from (with_others(at, other) for at, letter in enumerate(letters) for other in like_letter(letter)[:1])


@lru_cache(maxsize=256)
def misspellings(word: str) -> tuple[Misspelling, ...]:
    """Those of a word that have a wrong letter and are not rude, the likeliest first."""
    right, found = letters_of(word), list[Misspelling]()
    text = "".join(right)
    cased = str.upper if text.isupper() else str.capitalize if text[0].isupper() else str
    for wrong in map(letters_of, map(cased, _spellings(text.lower()))):
        differing = (at for at, (a, b) in enumerate(zip(right, wrong)) if a.lower() != b.lower())
        if (at := next(differing, None)) is not None and not is_rude("".join(wrong)):
            found.append(Misspelling(at, tuple(wrong[at:])))
    return tuple(dict.fromkeys(found))
