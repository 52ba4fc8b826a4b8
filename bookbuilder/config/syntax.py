"""Finds the slips that people make in YAML, says them in plain words, and shows each line as it should be."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from bookbuilder.base.bundled import toml
from bookbuilder.base.errors import Key
from bookbuilder.config.tree import last_name
from bookbuilder.puzzles.kinds import KINDS_TEXT_KEYS

TEXT_KEYS = toml("config/text-keys")
BACKSLASH = ("in double quotes, \\ does not stand for itself", "Use single quotes, or in a path write / for \\.")
_COLON = "a colon inside a value looks to YAML like another key"
_HASH = "YAML drops everything from the # on"
_SPACES = "Replace each, here and on any other line, with plain spaces."

_CLOSERS = {"[": "]", "{": "}"}
_QUOTED = re.compile(r"""'([^']|'')*'|"[^"]*\"""")
_SAFE_IN_BRACES = re.compile(r"\w(?:(?!: | #)[^,\[\]{}])*(?<!:)")
_LEAD_AND_VALUE = re.compile(r"(\s*(?:- +)*(?:[\w -]+: +)?)(\S.*?)\s*")
_SUSPECT_VALUE = re.compile(r"(?:\s*(?:- +)+(?=[\[{'\"*&!%@`])|\s*(?:- +)*[\w -]+: +)(\S.*)")
_KEY = re.compile(r"\s*([\w -]+?) *:(?: +|(?=[\[{'\"]))(.*)", re.S)
_TIGHT_KEY = re.compile(r"\s*([a-z_]+):(?!//)(\S.*)", re.S)
_LOST_END = re.compile(r"\s+#(\S|\s*\d+\s*$)")
_LOST_END_OF_QUESTION = re.compile(r"[^?]*#.*\?\s*$")
_STRAY_KEY = re.compile(
    r"(?i)\n *(?:[a-z_-]+:(?!//)[^\s]|(?:author|subtitle|seed|count|difficulty|theme) +\S+(?: \S+)?$)"
)
_FILE_NAME = re.compile(
    r"(?i)\.(png|jpe?g|svg|gif|webp|heic|tiff?|[ot]tf|xls[xm]?|ods|[ct]sv|txt|ya?ml)\W*$|^\"[a-z]:\\"
)


class Slip(NamedTuple):
    line: int  # from 0
    cause: str
    remedy: str
    mended: list[str] | None = None  # all the lines with this slip put right, if it can be


def _in_quotes(text: str) -> str:
    """Puts a text in single quotes, in place of any that the user put round it, paired or not."""
    if text[:1] in tuple("'\"‘“"):
        closer = {"‘": "’", "“": "”"}.get(text[0], text[0])
        if text.endswith(closer) or closer not in text[1:] or closer in "'’":
            text = text[1:].removesuffix(closer).replace("''", "'")
    return "'" + text.replace("'", "''") + "'"


def in_braces(text: str) -> str:
    """Returns a text as it may stand between { } or [ ]."""
    return text if _SAFE_IN_BRACES.fullmatch(text) or _QUOTED.fullmatch(text) else _in_quotes(text)


def _pieces(text: str) -> Iterator[str]:
    """Cuts a text at the commas that are in no brackets or quotes."""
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


def _requoted_value(text: str, key: str = "") -> str:
    text = text.strip()
    if not text or _CLOSERS.get(text[0]) != text[-1] or key in TEXT_KEYS["plain"]:
        return text and in_braces(text)
    pieces = [piece for piece in _pieces(text[1:-1]) if piece.strip()]
    if text[0] == "[":
        return f"[{', '.join(map(_requoted_value, pieces))}]"
    entries: list[list[str]] = []
    for piece in pieces:
        if found := _KEY.fullmatch(piece) or _TIGHT_KEY.fullmatch(piece):
            entries.append(list(found.groups()))
        elif entries:  # the comma was part of the text
            entries[-1][1] += f",{piece}"
        else:
            return _in_quotes(text)
    return "{" + ", ".join(f"{name}: {_requoted_value(value, name)}" for name, value in entries) + "}"


def _requoted(line: str) -> str:
    """Puts quotes round a line's value or, between brackets, round each text that needs them."""
    if not (found := _LEAD_AND_VALUE.fullmatch(line)):
        return line
    lead, value = found.groups()
    key = lead.strip(" -:").lower()
    if value[0] in _CLOSERS and key not in TEXT_KEYS["plain"]:
        value, comment = re.split(r"(?<=[\]}])(?=\s+#[^\]}]*$)|$", value, maxsplit=1)
        closer = _CLOSERS[value[0]]
        return lead + _requoted_value(value if closer in value else value + closer, key) + comment
    value, comment = re.split(r"(?=\s+#\s+[^\d\s][^'\"]*$)|$", value, maxsplit=1)
    return lead + _in_quotes(value) + comment


def write_so(line: str) -> str:
    """Returns a remedy that ends with a line to paste in this one's place."""
    return f"Write it so: {_requoted(line).strip()}"


def needs_quotes(line: str) -> str:
    return f"Text like this needs single quotes. {write_so(line)}"


def is_text(key: Key) -> bool:
    """Whether the value under a key is the user's own words or a file's name, so that a # may be part of it."""
    is_free = bool(key) and key[-1] in TEXT_KEYS["plain"] + TEXT_KEYS["free"]
    return is_free or "text" in key or last_name(key) in (*TEXT_KEYS["lists"], *KINDS_TEXT_KEYS)


def is_windows_path(double_quoted: str) -> bool:
    """Whether a text names a file, and has a backslash that YAML would take for an escape."""
    return "\\" in double_quoted.replace("\\\\", "") and bool(_FILE_NAME.search(double_quoted))


def unquoted_slips(source: str, first_line: str, rest: str, key: Key) -> Iterator[Slip]:
    """Finds where YAML would cut a text short at a #, or run the next line into it.

    `rest` follows the text on its last line. Lines are counted from the text's first.
    """
    is_cut_question = last_name(key) == "question" and "#" in rest and _LOST_END_OF_QUESTION.match(source + rest)
    if _LOST_END.match(rest) or is_cut_question:
        remedy = f"If the rest is a comment, put a space and a word after the #. {needs_quotes(first_line)}"
        yield Slip(0, _HASH, remedy)
    if stray := _STRAY_KEY.search(source):
        remedy = "If it is a key, line it up with the others and write key: value. "
        remedy += "If it is text, put quotes round it all."
        yield Slip(source.count("\n", 0, stray.end()), "this line would become part of the text above it", remedy)
    if key[-2:-1] == ("pupils",) and "\n" in source:
        remedy = "Start each pupil's line with a dash; or between [ ], put a comma after each."
        yield Slip(1, "this line would become part of the name above it", remedy)


def _is_in_unquoted_back_text(lines: list[str], number: int) -> bool:
    """Whether a line is an item of a list that goes on from the words after back_text."""
    above = (line.strip() for line in reversed(lines[:number]))
    opening = next((line for line in above if line and not line.startswith("- ")), "")
    return lines[number].lstrip().startswith("- ") and bool(re.match(r"back_text: +\w", opening))


def _value_fault(value: str, line: str) -> str | None:
    """Says why a value cannot stand as it is typed, if quotes would mend it."""
    first = value[0]
    if first in "‘“" and ": " in value:
        return "curly quotes do not count as quotes in YAML, so this colon looks like another key"
    if first in "'\"":
        if not re.fullmatch(rf"({_QUOTED.pattern})\s*(#.*)?", value):
            return "the quotes do not pair up; inside single ones, write an apostrophe twice"
    elif first in "[{":
        if "#" in value and not re.search(r"[]}]\s+#", value):
            return _HASH
        if value.count("[") + value.count("{") != value.count("]") + value.count("}"):
            return "a bracket is not closed, or holds something that YAML cannot read"
        if _requoted(line).replace(" ", "") != line.replace(" ", ""):
            return f"YAML takes {first} for the start of a list or of keys, and cannot read the rest"
    elif first in "*&!%@`,]}" or re.match(r"[|>][-+]?\s*[^\s#+-]|[-?]\s", value):
        return f"a value that starts with {first} means something else in YAML"
    elif re.search(r":(\s|$)", value.split(" #")[0]):
        return _COLON
    return None


def explained(error: yaml.MarkedYAMLError, lines: list[str]) -> Slip:
    """Finds the slip that kept YAML from reading some lines."""
    last = max(number for number, line in enumerate(lines) if line.strip() or not number)
    marks = [min(mark.line, last) for mark in (error.problem_mark, error.context_mark) if mark]
    is_noticed_late = re.search("flow|quoted|simple key", error.context or "")
    number = marks[-1] if is_noticed_late else marks[0]
    line = lines[number]

    def mended(at: int, new: str) -> list[str]:
        return [*lines[:at], new, *lines[at + 1 :]]

    if '"' in line and "\\" in line and not re.match(" *\t", line):
        return Slip(number, *BACKSLASH, mended(number, line.replace("\\", "/")))
    if "\t" in line:
        spaced = [old.replace("\t", "  ") for old in lines]
        return Slip(number, "a tab, where YAML allows only spaces", _SPACES, spaced)
    for near in range(max(number - 1, 0), number + 1):  # YAML notices these a line late
        if re.match(r" *(?:- +)?(?:[\w-]+:)?\u00a0|\s*-\u00a0", lines[near]):
            spaced = [old.replace("\u00a0", " ") for old in lines]
            return Slip(near, "a no-break space, as from a web page", _SPACES, spaced)
        if found := re.fullmatch(r"(\s*)(?:[–—•] *|-(?=\w))(.*)", lines[near]):
            cause = "a list item starts with a plain dash and a space"
            return Slip(near, cause, f"Write - {found[2]}", mended(near, f"{found[1]}- {found[2]}"))
        if found := re.fullmatch(r"(\s*(?:- +)?[\w-]+)\s*(?::(?=\S)|=\s*)(.*)", lines[near]):
            right = f"{found[1]}: {found[2]}"
            return Slip(near, "a key needs a colon and a space after it", f"Write {right.strip()}", mended(near, right))
    if ":" in line and _is_in_unquoted_back_text(lines, number):
        return Slip(number, _COLON, "Write back_text: | and put all of its text on indented lines under that.")
    if (found := _SUSPECT_VALUE.fullmatch(line)) and (fault := _value_fault(found[1].rstrip(), line)):
        return Slip(number, fault, needs_quotes(line), mended(number, _requoted(line)))
    if ":" not in line:
        remedy = "Write it as key: value; or indent it, to go on with the text above."
        return Slip(number, "this line has no key", remedy)
    remedy = "Line it up with the keys that it belongs with; "
    remedy += "a chapter's keys all start under the first letter after its dash."
    return Slip(number, "this line's indent does not fit the lines above", remedy)
