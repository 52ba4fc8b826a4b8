"""What a child may take for a letter, a number, a word or a picture."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache, lru_cache

from bookbuilder.art import cast
from bookbuilder.base.bundled import toml
from bookbuilder.puzzles.labels.alphabets import alphabet_with, bare, digits_like, is_letter
from bookbuilder.puzzles.labels.rude import is_rude
from bookbuilder.typeset.breaks import clusters

_TABLE = toml("look-alikes")
SHAPES: dict[str, str] = _TABLE["shapes"]
_WANTED = 4  # look-alikes for one thing; with more, a page is a jumble
_ALIKE = 0.5  # the least likeness of two real words
_SAME_START, _FOR_LENGTH = 0.15, 0.05  # added for the same first letter, and taken off for each letter more or less
_LONGER = 2  # letters: the most by which a look-alike may be longer or shorter


@cache
def _letters() -> dict[str, str]:
    return {entry[0]: entry[1:] for entries in _TABLE["letters"].values() for entry in entries.split()}


@cache
def _words() -> dict[str, list[str]]:
    return {language: listed.split() for language, listed in _TABLE["words"].items()}


def is_common_word(text: str) -> bool:
    return any(text in listed for listed in _words().values())


def like_picture(name: str) -> list[str]:
    if name in SHAPES:
        return SHAPES[name].split()
    groups, picture = [group.split() for group in _TABLE["pictures"]], cast.find(name)
    kin = next((group for group in groups if picture in map(cast.find, group)), None)
    # A stranger gets one of each of the last groups, which are no animals and so surely something else.
    return [other for other in kin or (group[-1] for group in groups[::-1]) if cast.find(other) != picture][:_WANTED]


def like_letter(letter: str) -> list[str]:
    """Those of the table; or for another letter, its neighbours in its alphabet. Empty if we know none."""
    if letter.isdecimal():
        return [digits_like(letter)[int(other)] for other in _letters()[str(int(letter))]]
    if letter in _letters():
        return list(_letters()[letter])
    if (plain := bare(letter)) != letter and plain in _letters():
        return [plain, *_letters()[plain]][:_WANTED]
    alphabet = alphabet_with(plain)
    nearest = sorted(alphabet, key=lambda other: abs(alphabet.index(other) - alphabet.index(plain)))
    return [other for other in nearest if other != letter][:_WANTED]


def _slips(text: str) -> Iterator[str]:
    """A text with one letter or digit mistaken for another, in each place in turn; a number backward too."""
    letters = clusters(text)
    if text.isdecimal():
        yield text[::-1]
    places = dict.fromkeys([0, len(letters) - 1, len(letters) // 2, *range(len(letters))])  # the plainest to see first
    for rank in range(_WANTED):
        for at in places:
            for other in like_letter(letters[at])[rank : rank + 1] if is_letter(letters[at]) else ():
                yield "".join([*letters[:at], other, *letters[at + 1 :]])
    for at in range(len(letters) - 1):  # in any script, two may change places
        yield "".join([*letters[:at], letters[at + 1], letters[at], *letters[at + 2 :]])


def _real_words(word: str, language: str) -> list[str]:
    """The common words that are like a word, the likest first, and in its case."""
    small = word.lower()
    # The book's language, unless the word is a common one only in another, as in an English lesson abroad.
    # A name such as Al is a word in some language, so plain Latin letters look no further than English.
    languages = (language, "en") if word.isascii() else (language, *_words())
    knowing = [code for code in languages if small in _words().get(code, ())]

    def likeness(other: str) -> float:
        shared = 1 if other[::-1] == small else SequenceMatcher(None, small, other).ratio()  # as was and saw are
        return shared + _SAME_START * (other[0] == small[0]) - _FOR_LENGTH * abs(len(other) - len(small))

    listed = _words().get([*knowing, language][0], ())
    near = (other for other in listed if len(other) > 1 and abs(len(other) - len(small)) <= _LONGER)
    alike = sorted((other for other in near if likeness(other) >= _ALIKE), key=likeness, reverse=True)
    return [other.upper() if word.isupper() else other.capitalize() if word[0].isupper() else other for other in alike]


@lru_cache(maxsize=256)
def like_text(text: str, language: str = "en") -> tuple[str, ...]:
    """The look-alikes of a letter, a number or a word, the likeliest first. Real words go before made-up ones."""
    if len(clusters(text)) == 1:
        return tuple(like_letter(text)) if is_letter(text) else ()
    found = dict.fromkeys([*_real_words(text, language.partition("-")[0]), *_slips(text)])
    others = (other for other in found if other.casefold() != text.casefold() and not other.startswith("0"))
    return tuple(other for other in others if not is_rude(other))[:_WANTED]
