"""Where a line may break. From the best places to the last resort: `words`, `pieces`, `letters`.

Each cuts a text into parts that join up to it again, with spaces at the ends of the parts. Web and mail addresses
are found here too, since they break by rules of their own.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import accumulate, pairwise

from bookbuilder.base.bundled import toml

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
_LETTER = "a-zA-Z0-9\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f"
_MAY_HAVE_ADDRESS = re.compile(r"\.[^\W\d_]{2}|://")
_OPENERS = {")": "(", "]": "["}
_AFTER = ".,;:!?'*\u060c\u061b\u061f\u0964"  # the sentence's, and not the address's


@cache
def _address_pattern() -> re.Pattern[str]:
    name = f"(?:[{_LETTER}][{_LETTER}-]{{0,62}}\\.)+"
    whole = f"(?![{_LETTER}@_]|[.-][{_LETTER}])"
    # Scripts that put no space after an address, from Thai on, cannot be part of one.
    path = r"(?::\d+)?(?:[/?#][!#-;=?-\[\]_a-z~\u00c0-\u0dff]*)?"
    known = "|".join(toml("addresses")["endings"].split())
    ending = f"{known}|{known.upper()}|Com|(?:com?|org)\\.[a-z]{{2}}|[a-z]{{2}}(?=/[{_LETTER}@])"
    return re.compile(
        f"(?<![{_LETTER}@_/\\\\])(?<![{_LETTER}][.+-])(?:"
        f"(?:mailto:)?(?P<mail>[{_LETTER}_][{_LETTER}_.+'-]{{0,63}}@{name}[a-zA-Z]{{2,}}){whole}"
        f"|(?P<scheme>(?i:https?)://)[^\\W_][\\w.-]*?(?![{_LETTER}@_\u0370-\u0dff]|[.-]+[^\\W_\u0e00-\uffff]){path}"
        f"|(?:(?i:www)\\.{name}[a-zA-Z]{{2,}}|{name}(?:{ending})){whole}{path})"
    )


def addresses(text: str) -> list[tuple[int, int, str]]:
    """The start, the end and the target in ASCII of each web or mail address in a text, unless an ellipsis cuts it."""
    if not _MAY_HAVE_ADDRESS.search(text):
        return []
    from urllib.parse import quote

    found = []
    for match in _address_pattern().finditer(text):
        if not text.startswith("…", match.end()):
            typed = match[0]
            while (last := typed[-1]) in _AFTER or typed.count(last) > typed.count(_OPENERS.get(last, last)):
                typed = typed[:-1]
            scheme = (match["scheme"] or "").lower()
            target = f"mailto:{match['mail']}" if match["mail"] else (scheme or "https://") + typed[len(scheme) :]
            found.append((match.start(), match.start() + len(typed), quote(target, "%/:?#[]@!$&'()*+,;=")))
    return found


def clusters(text: str) -> list[str]:
    """Splits a text into characters, each with the marks, joined consonants and joined emoji that belong to it."""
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
def _break_offsets(text: str) -> tuple[frozenset[int], frozenset[int]]:
    """The offsets at which a line may break: those outside addresses, and those inside."""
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
    """Cuts a text only where a title may well break: at spaces, and between the phrases of Japanese and Chinese."""
    return _cut(text, _break_offsets(text)[0] & _ends("[ \n]" if text.isascii() else _PHRASE, text))


def pieces(text: str, in_addresses: bool = True) -> list[str]:
    """Cuts a text at each place where a line may break, by Unicode's rules."""
    outside, inside = _break_offsets(text)
    return _cut(text, outside | inside if in_addresses else outside)


def letters(text: str) -> list[str]:
    """Cuts a text wherever it can still be read: never in a cluster, nor between a Thai vowel and its consonant."""
    return _cut(text, set(accumulate(map(len, clusters(text)))) - _ends(_INSEPARABLE, text))
