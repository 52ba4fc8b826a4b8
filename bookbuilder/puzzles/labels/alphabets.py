"""The letters of a text, and others that could pass for them."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from bookbuilder.base import words
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.typeset.breaks import clusters

# In their order, and without the forms that only end a word. A run of letters is from the first that has both its
# ends, whatever the book's language: A to Z is always English, and A to Ż is Polish.
_CASED = (
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "AĄBCĆDEĘFGHIJKLŁMNŃOÓPRSŚTUWYZŹŻ",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZÆØÅ",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZÅÄÖ",
    "ABCDEFGHIJKLMNÑOPQRSTUVWXYZ",
    "AĂÂBCDĐEÊGHIKLMNOÔƠPQRSTUƯVXY",
    "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
    "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ",
)
ALPHABETS = (
    *_CASED,
    *("".join(letter.lower() for letter in alphabet) for alphabet in _CASED),
    "ABCÇDEFGĞHIİJKLMNOÖPRSŞTUÜVYZ",
    "abcçdefgğhıijklmnoöprsştuüvyz",
    "אבגדהוזחטיכלמנסעפצקרשת",
    "ابتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "أبتثجحخدذرزسشصضطظعغفقكلمنهوي",  # as children's books have it, with a hamza
    "ابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی",  # Persian
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをん",
    "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン",
    "अआइईउऊऋएऐओऔ",
    "कखगघङचछजझञटठडढणतथदधनपफबभमयरलवशषसह",
)
_OWN = 0.5  # the share of decoys that are letters of the text itself


def is_letter(cluster: str) -> bool:
    """Digits count. Spaces, punctuation and emoji do not, nor the stroke that stretches an Arabic word."""
    return cluster[0].isalnum() and cluster[0] != "\u0640"


def letters_of(text: str) -> list[str]:
    return [cluster for cluster in clusters(text) if is_letter(cluster)]


def alphabet_with(*letters: str) -> str:
    """Empty if we know none."""
    return next((alphabet for alphabet in ALPHABETS if all(letter in alphabet for letter in letters)), "")


def bare(letter: str) -> str:
    """Without its accents."""
    return unicodedata.normalize("NFD", letter)[0]


def digits_like(digit: str) -> str:
    """Zero to nine in its script."""
    zero = ord(digit) - int(digit)
    return "".join(chr(zero + n) for n in range(10))


@lru_cache(maxsize=256)
def _kin(letter: str) -> str:
    """Of its script and case. Empty where we know no alphabet, since the fonts may have only some of that script."""
    if letter.isdecimal():
        return digits_like(letter)
    return alphabet_with(bare(letter))


def decoy_letter(letters: Sequence[str], dice: Dice) -> str:
    """Scripts, cases and accents turn up among the decoys as they do in the text, so that none marks the way."""
    model = dice.choice(letters)
    kin = _kin(model)
    return dice.choice(kin) if kin and dice.random() >= _OWN else model


def one_line(value: object) -> str:
    return " ".join(words.text(value).split())


def one_text(kind: str, value: object) -> str:
    if isinstance(value, list):
        remedy = f"For one on each maze, write puzzle: [{{{kind}: GOOD}}, {{{kind}: WORK}}]."
        raise Refusal(f"a {kind} is one text, not a list", remedy)
    return one_line(value)
