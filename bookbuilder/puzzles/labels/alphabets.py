"""The letters of a text that a user typed for a puzzle, and others that could pass for them."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain

from bookbuilder.base import words
from bookbuilder.base.bundled import toml
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal, made_of
from bookbuilder.puzzles.kind import Locale
from bookbuilder.typeset.breaks import clusters

EXAMPLE_LETTERS = 5  # in what a worked example spells or counts
_OWN = 0.5  # the share of decoys that are letters of the text itself


@cache
def alphabets() -> list[str]:
    listed = toml("alphabets")
    return [*listed["capitals"], *("".join(map(str.lower, each)) for each in listed["capitals"]), *listed["as_written"]]


def is_letter(cluster: str) -> bool:
    """Whether it is a letter or a digit. The stroke that stretches an Arabic word is neither."""
    return cluster[0].isalnum() and cluster[0] != "\u0640"


def letters_of(text: str) -> list[str]:
    return [cluster for cluster in clusters(text) if is_letter(cluster)]


@lru_cache(maxsize=256)
def alphabet_with(*letters: str) -> str:
    """The first alphabet that has all those letters. Empty if we know none."""
    return next((alphabet for alphabet in alphabets() if all(letter in alphabet for letter in letters)), "")


def bare(letter: str) -> str:
    """A letter without its accents."""
    return unicodedata.normalize("NFD", letter)[0]


@cache
def digits_like(digit: str) -> str:
    """Zero to nine, in the script of a digit."""
    zero = ord(digit) - int(digit)
    return "".join(chr(zero + n) for n in range(10))


def decoy_letter(letters: Sequence[str], dice: Dice) -> str:
    """A wrong letter. Scripts, cases and accents turn up as they do in the text, so that none marks the way."""
    model = dice.choice(letters)
    # Where we know no alphabet there is no kin, since the fonts may have only some of that script.
    kin = digits_like(model) if model.isdecimal() else alphabet_with(bare(model))
    return dice.choice(kin) if kin and dice.random() >= _OWN else model


def example_word(letters: Sequence[str], locale: Locale) -> tuple[list[str], str]:
    """The labels of a worked example, wrong ones last, and the word that they spell. It is not in those letters."""
    phrase, on_page = locale.phrase("example_words"), "".join(letters).upper()
    typed = [its for word in phrase.split() if len(its := clusters(word)) == EXAMPLE_LETTERS]
    word, *others = sorted([*typed, list("ABCDE"), list("VWXYZ")], key=lambda word: "".join(word) in on_page)
    wrong = [letter for letter in dict.fromkeys(chain(*others)) if letter not in word]
    return word + wrong, made_of("".join(word), phrase)


def one_text(kind: str, value: object) -> str:
    """The text that a user typed for that kind, on one line."""
    if isinstance(value, list):
        remedy = f"For one on each maze, write puzzle: [{{{kind}: GOOD}}, {{{kind}: WORK}}]."
        raise Refusal(f"a {kind} is one text, not a list", remedy)
    return " ".join(words.text(value).split())
