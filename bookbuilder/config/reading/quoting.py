"""Rewrites a line with the quotes that YAML needs, so that a message can show it."""

import re
from collections.abc import Iterator

_ENTRY = re.compile(r"(\s*(?:- +)*(?:[\w -]+: +)?)(\S.*?)\s*")
_KEY = re.compile(r"\s*([\w -]+?) *:(?: +|(?=[\[{'\"]))(.*)", re.S)
_TIGHT_KEY = re.compile(r"\s*([a-z_]+):(?!//)(\S.*)", re.S)
_QUOTED = re.compile(r"""'([^']|'')*'|"[^"]*\"""")
_SAFE = re.compile(r"\w(?:(?!: | #)[^,\[\]{}])*(?<!:)")
_CLOSERS = {"[": "]", "{": "}"}
# Their values are never lists or keys, whatever brackets they are in.
PLAIN_TEXT = ("title", "subtitle", "author", "publisher", "intro", "task", "seed", "footer", "owner", "dedication")


def in_quotes(text: str) -> str:
    """Quotes that the user put round it, paired or not, give way."""
    if text[:1] in tuple("'\"‘“"):
        closer = {"‘": "’", "“": "”"}.get(text[0], text[0])
        if text.endswith(closer) or closer not in text[1:] or closer in "'’":
            text = text[1:].removesuffix(closer).replace("''", "'")
    return "'" + text.replace("'", "''") + "'"


def in_braces(text: str) -> str:
    """A text as it may stand between { } or [ ]."""
    return text if _SAFE.fullmatch(text) or _QUOTED.fullmatch(text) else in_quotes(text)


def _pieces(text: str) -> Iterator[str]:
    """What lies between the commas that are in no brackets or quotes."""
    depth = first = at = 0
    while at < len(text):
        starts_value = text[:at].rstrip()[-1:] in ("", ":", "[", "{", ",")
        if starts_value and (quoted := _QUOTED.match(text, at)):
            at, starts_value = quoted.end(), False
        character, at = text[at : at + 1], at + 1
        depth = max(depth + (starts_value and character in _CLOSERS) - (character in _CLOSERS.values()), 0)
        if character == "," and not depth:
            yield text[first : at - 1]
            first = at
    yield text[first:]


def _value(text: str, key: str) -> str:
    text = text.strip()
    if not text or _CLOSERS.get(text[0]) != text[-1] or key in PLAIN_TEXT:
        return text and in_braces(text)
    pieces = [piece for piece in _pieces(text[1:-1]) if piece.strip()]
    if text[0] == "[":
        return f"[{', '.join(_value(piece, '') for piece in pieces)}]"
    entries: list[list[str]] = []
    for piece in pieces:
        if found := _KEY.fullmatch(piece) or _TIGHT_KEY.fullmatch(piece):
            entries.append(list(found.groups()))
        elif entries:  # the comma was part of the text
            entries[-1][1] += f",{piece}"
        else:
            return in_quotes(text)
    return "{" + ", ".join(f"{name}: {_value(value, name)}" for name, value in entries) + "}"


def requoted(line: str) -> str:
    """Between brackets each text that needs them gets quotes; any other value gets them whole."""
    if not (found := _ENTRY.fullmatch(line)):
        return line
    lead, value = found.groups()
    key = lead.strip(" -:").lower()
    if value[0] in _CLOSERS and key not in PLAIN_TEXT:
        value, comment = re.split(r"(?<=[\]}])(?=\s+#[^\]}]*$)|$", value, maxsplit=1)
        closer = _CLOSERS[value[0]]
        return lead + _value(value if closer in value else value + closer, key) + comment
    value, comment = re.split(r"(?=\s+#\s+[^\d\s][^'\"]*$)|$", value, maxsplit=1)
    return lead + in_quotes(value) + comment


def write_so(line: str) -> str:
    """A remedy that shows the line. What follows the colon can be pasted in its place."""
    return f"Write it so: {requoted(line).strip()}"
