"""The web and mail addresses in a text."""

import re
from functools import cache
from typing import NamedTuple

# With no scheme, no www and no path, only its ending tells an address from a file's name or a missing space.
# So endings that are also common words (it, in, to, es, no) or kinds of file (md, py, ai) are left out.
_ENDINGS = (
    "com|org|net|edu|gov|info|biz|io|co|app|dev|shop|store|blog|online|site|xyz|club|studio|school|education|"
    "eu|uk|us|ca|au|nz|ie|de|ch|fr|nl|pl|pt|br|mx|ar|cl|dk|fi|se|cz|gr|hu|ro|ru|ua|tr|il|ae|za|jp|kr|cn|tw|vn"
)
_LETTER = "a-zA-Z0-9\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f"
_SUSPECT = re.compile(r"\.[^\W\d_]{2}|://")
_CLOSERS = {")": "(", "]": "["}
_AFTER = ".,;:!?'*\u060c\u061b\u061f\u0964"  # the sentence's, and not the address's


class Address(NamedTuple):
    start: int
    end: int
    target: str


@cache
def _pattern() -> re.Pattern[str]:
    name = f"(?:[{_LETTER}][{_LETTER}-]{{0,62}}\\.)+"
    whole = f"(?![{_LETTER}@_]|[.-][{_LETTER}])"
    # Scripts that put no space after an address, from Thai on, cannot be part of one.
    path = r"(?::\d+)?(?:[/?#][!#-;=?-\[\]_a-z~\u00c0-\u0dff]*)?"
    ending = f"{_ENDINGS}|{_ENDINGS.upper()}|Com|(?:com?|org)\\.[a-z]{{2}}|[a-z]{{2}}(?=/[{_LETTER}@])"
    return re.compile(
        f"(?<![{_LETTER}@_/\\\\])(?<![{_LETTER}][.+-])(?:"
        f"(?:mailto:)?(?P<mail>[{_LETTER}_][{_LETTER}_.+'-]{{0,63}}@{name}[a-zA-Z]{{2,}}){whole}"
        f"|(?P<scheme>(?i:https?)://)[^\\W_][\\w.-]*?(?![{_LETTER}@_\u0370-\u0dff]|[.-]+[^\\W_\u0e00-\uffff]){path}"
        f"|(?:(?i:www)\\.{name}[a-zA-Z]{{2,}}|{name}(?:{ending})){whole}{path})"
    )


def _trimmed(address: str) -> str:
    while address[-1] in _AFTER or (
        address[-1] in _CLOSERS and address.count(address[-1]) > address.count(_CLOSERS[address[-1]])
    ):
        address = address[:-1]
    return address


def addresses(text: str) -> list[Address]:
    """Each leads to an http, https or mailto target in ASCII. One that an ellipsis cuts short leads nowhere."""
    if not _SUSPECT.search(text):
        return []
    from urllib.parse import quote

    found = []
    for match in _pattern().finditer(text):
        if not text.startswith("…", match.end()):
            typed = _trimmed(match[0])
            scheme = (match["scheme"] or "").lower()
            target = f"mailto:{match['mail']}" if match["mail"] else (scheme or "https://") + typed[len(scheme) :]
            found.append(Address(match.start(), match.start() + len(typed), quote(target, "%/:?#[]@!$&'()*+,;=")))
    return found
