"""Where a line may break. From the best places to the last resort: `words`, `pieces`, `letters`.

Each cuts a text into parts that join up to it again, with spaces at the ends of the parts.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, pairwise

from bookbuilder.typeset.addresses import addresses

SOFT_HYPHEN = "\u00ad"

_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]")  # half of one
_MODIFIER = re.compile("[\u0e33\u0eb3\u200c\u200d\uff9e\uff9f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")
# The viramas that make one letter of two consonants, as in Hindi. Tamil's stays in sight, and does not.
_LINKERS = tuple(
    virama + joiner for virama in "\u094d\u09cd\u0acd\u0b4d\u0c4d\u0ccd\u0d4d\u1039\u17d2" for joiner in ("", "\u200d")
)

# Those of Unicode's breaks that plain English has any use for.
_IN_ASCII = re.compile(r"(?<=[^ (\[{]) +(?=[^ !?:;,./)\]}])|(?<=[A-Za-z])[-/](?=[A-Za-z])|(?<=\w)--(?=[A-Za-z])|\n")
# Unicode allows these, but they read badly: 1–20, e-mail, km/h, and the last kana of a sentence on a line of its own.
_UNWANTED = re.compile(r"(?<=\d)[–/](?=\d)|(?<=\b\w)[-‐/](?=\w)|(?<=\w)[-‐/](?=\w\b)|(?<=\w)(?=[ぁ-ん][。！？])")
# Never after a dot or a hyphen, which would be taken for the sentence's.
_IN_ADDRESS = re.compile(r"(?<![:/])/(?!/)|[?&=](?=\w)|(?<=\w\w{3})(?=[-_.@#%]\w)(?!\.\w{2,4}\b)")

# Thai and its neighbours have no spaces, and only a dictionary knows their words. These are sure ends of syllables:
# at certain vowels, and round the commonest words.
_LEADING, _FOLLOWING = "\u0e40-\u0e44\u0ec0-\u0ec4", "\u0e2f\u0e30\u0e32\u0e45\u0e46\u0eaf\u0eb0\u0eb2\u0ec6"
_THAI = "\u0e01-\u0e4e\u0e81-\u0ecd"
_SYLLABLE = (
    f"(?<=[{_THAI}])(?<![{_LEADING}])(?=[{_LEADING}]|ที่|ของ|การ|ความ|ซึ่ง|กับ|ด้วย|จาก)"
    "|(?:(?<=[\u0e33\u0e46\u0e4c\u0eb3])|(?<=และ|ที่|ได้|ให้))(?=[\u0e01-\u0e2e\u0e81-\u0eae](?!.?\u0e4c))"
    "|(?<=[\u1780-\u17d1])(?=[\u1780-\u17a2][\u17b6-\u17c5])|(?<=[\u1000-\u1038\u103a])(?=[\u1000-\u1021][\u102b-\u1032])"
)
_INSEPARABLE = f"[{_LEADING}]|(?=[{_FOLLOWING} ])|(?<=\u0e31)|(?<=\u0e31[\u0e48-\u0e4b])|(?=.[\u0e34\u0e38]?\u0e4c)"
# A Japanese phrase ends in hiragana, and the next starts in another script. After an honorific it runs on.
_PHRASE = "[ \n\u200b\u3000、。，！？：；・」』）]|(?=[「『（])|[ぁ-ん](?<![おご])(?=[おご]?[ァ-ヺ一-鿿A-Za-z0-9])"


def clusters(text: str) -> list[str]:
    """Characters, with the marks, joined consonants and joined emoji that belong to each."""
    if text.isascii():
        return list(text)
    found: list[str] = []
    for character in text:
        last = found[-1] if found else ""
        extends = unicodedata.category(character)[0] == "M" or _MODIFIER.match(character)
        if character.isalpha():  # each of those scripts has a block of 128 characters
            joined = last.endswith(_LINKERS) and ord(character) >> 7 == ord(last[0]) >> 7
        else:
            joined = last.endswith("\u200d")
        if last and (extends or joined or (_FLAG.fullmatch(last) and _FLAG.match(character))):
            found[-1] += character
        else:
            found.append(character)
    return found


def _ends(pattern: str | re.Pattern[str], text: str) -> set[int]:
    return {match.end() for match in re.finditer(pattern, text)}


def _cut(text: str, places: Iterable[int]) -> list[str]:
    return [text[start:end] for start, end in pairwise(sorted({0, *places, len(text)}))]


@lru_cache(maxsize=256)  # a text is tried at many sizes
def _places(text: str) -> tuple[frozenset[int], frozenset[int]]:
    """Those outside addresses, and those inside."""
    if text.isascii():
        places = _ends(_IN_ASCII, text)
    else:
        from uniseg.linebreak import line_break_boundaries

        places = {*line_break_boundaries(text), *_ends(_SYLLABLE, text)} & {*accumulate(map(len, clusters(text)))}
    inside = set[int]()
    for start, end, _ in addresses(text):
        places -= set(range(start + 1, end))
        inside |= {start + place for place in _ends(_IN_ADDRESS, text[start:end]) if start + place < end}
    return frozenset(places - _ends(_UNWANTED, text)), frozenset(inside)


def words(text: str) -> list[str]:
    """Cut only where a title may well break: at spaces, and between the phrases of Japanese and Chinese."""
    return _cut(text, _places(text)[0] & _ends("[ \n]" if text.isascii() else _PHRASE, text))


def pieces(text: str, in_addresses: bool = True) -> list[str]:
    """Cut at each place where a line may break, by Unicode's rules."""
    outside, inside = _places(text)
    return _cut(text, outside | inside if in_addresses else outside)


def letters(text: str) -> list[str]:
    """Cut wherever that leaves what can be read: never in a cluster, nor between a Thai vowel and its consonant."""
    return _cut(text, set(accumulate(map(len, clusters(text)))) - _ends(_INSEPARABLE, text))
