"""Writes a plain value as YAML text that reads back as that value: on one line, or as the lines of a block."""

import json
import re

from bookbuilder.config.syntax import in_braces, is_windows_path

INDENT = "  "  # of each new level
BRACKETS, BLOCKS = ("[", "{"), ("|", ">")
CURLY_QUOTES = {"“": "”", "‘": "’", "„": "“", "«": "»"}
_PLAIN = re.compile(r"(?!(?i:null)$)(?:\w|-\d)(?:(?!: | #).)*(?<![:\s])")
_UNSEEN = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")  # these need an escape
_FITS_A_BLOCK = re.compile(rf"(?=\S)(?:\n|(?!{_UNSEEN.pattern}).)+(?<!\n\n)")
_BRIEF = re.compile(r"[^\\]{,80}")  # a new list that is longer, or has an escape, gets a line for each item


def scalar(value: object, style: str = "", in_flow: bool = False) -> str:
    """Writes a text, number or flag on one line, in the quotes of `style` or else in the fewest that it needs."""
    if not isinstance(value, str):
        return "" if value is None else str(value).lower()
    if style == '"' or _UNSEEN.search(value):
        text = _UNSEEN.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))
        return text.replace(".", r"\x2e").replace(":", r"\x3a") if is_windows_path(text) else text
    if style in CURLY_QUOTES:
        return style + value + CURLY_QUOTES[style]
    is_plain = style != "'" and _PLAIN.fullmatch(value) and (not in_flow or in_braces(value) == value)
    return value if is_plain else "'" + value.replace("'", "''") + "'"


def one_line(value: object, style: str = "") -> str:
    """Writes any value as it may stand between brackets."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{one_line(name)}: {one_line(item)}" for name, item in value.items()) + "}"
    return f"[{', '.join(map(one_line, value))}]" if isinstance(value, list) else scalar(value, style, in_flow=True)


def value_lines(value: object, style: str = "", is_item: bool = False) -> list[str]:
    """Writes what follows a key's colon or an item's dash: the rest of that line, and then any lines under it."""
    if isinstance(value, str) and _FITS_A_BLOCK.fullmatch(value) and (style in BLOCKS or "\n" in value):
        header = (">" if style == ">" and "\n" not in value[:-1] else "|") + "-" * (value[-1] != "\n")
        return [scalar(value, style)] if style == '"' else [header, *value.removesuffix("\n").split("\n")]
    if not isinstance(value, dict | list):
        return [scalar(value, style)]
    are_words = isinstance(value, list) and all(isinstance(one, str | int | float) for one in value)
    if not value or style in BRACKETS or (are_words and style != "-" and _BRIEF.fullmatch(one_line(value))):
        return [one_line(value)]
    entries = value.items() if isinstance(value, dict) else ((None, item) for item in value)
    lines = [line for name, item in entries for line in entry_lines(name, item, style if style == '"' else "")]
    return lines if is_item else ["", *lines]


def entry_lines(name: str | int | None, value: object, style: str = "") -> list[str]:
    """Writes the lines of a key and its value, or with no name those of a list's item."""
    first, *others = value_lines(value, style, is_item=name is None)
    lead = "-" if name is None else f"{scalar(name)}:"
    return [f"{lead} {first}" if first else lead, *(line and INDENT + line for line in others)]
