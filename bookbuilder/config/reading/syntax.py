"""Says in plain words why YAML could not read a line."""

import re

import yaml

from bookbuilder.config.reading.quoting import requoted, write_so

BACKSLASH = ("in double quotes, \\ does not stand for itself", "Use single quotes, or in a path write / for \\.")

_SPACES = "Replace each, here and on any other line, with plain spaces."
_ENTRY = re.compile(r"(\s*(?:- +)+(?=[\[{'\"*&!%@`])|\s*(?:- +)*[\w -]+: +)(\S.*)")


def needs_quotes(line: str) -> str:
    return f"Text like this needs single quotes. {write_so(line)}"


def explained(error: yaml.MarkedYAMLError, lines: list[str]) -> tuple[int, str, str, list[str] | None]:
    """The index of the line at fault, the cause, the remedy, and the lines as mended, if they can be."""
    last = max(number for number, line in enumerate(lines) if line.strip() or not number)
    marks = [min(mark.line, last) for mark in (error.problem_mark, error.context_mark) if mark]
    if re.search("flow|quoted|simple key", error.context or ""):  # these are noticed far from where they start
        marks.reverse()
    number = marks[0]
    line, entry = lines[number], _ENTRY.fullmatch(lines[number])
    value = entry[2].rstrip() if entry else ""

    def mended(at: int, new: str) -> list[str]:
        return [*lines[:at], new, *lines[at + 1 :]]

    if '"' in line and "\\" in line:
        return number, *BACKSLASH, mended(number, line.replace("\\", "/"))
    if "\t" in line:
        return number, "a tab, where YAML allows only spaces", _SPACES, [old.replace("\t", "  ") for old in lines]
    for near in range(max(number - 1, 0), number + 1):  # YAML notices these a line late
        if re.match(r" *(?:- +)?(?:[\w-]+:)?\u00a0|\s*-\u00a0", lines[near]):
            return near, "a no-break space, as from a web page", _SPACES, [old.replace("\u00a0", " ") for old in lines]
        if found := re.fullmatch(r"(\s*)(?:[–—•] *|-(?=\w))(.*)", lines[near]):
            return (
                near,
                "a list item starts with a plain dash and a space",
                f"Write - {found[2]}",
                mended(near, f"{found[1]}- {found[2]}"),
            )
        if found := re.fullmatch(r"(\s*(?:- +)?[\w-]+)\s*(?::(?=\S)|=\s*)(.*)", lines[near]):
            right = f"{found[1]}: {found[2]}"
            return near, "a key needs a colon and a space after it", f"Write {right.strip()}", mended(near, right)
    if ":" in line and _is_in_unquoted_back_text(lines, number):
        remedy = "Write back_text: | and put all of its text on indented lines under that."
        return number, "a colon inside a value looks to YAML like another key", remedy, None
    if entry and (fault := _value_fault(value, line)):
        return number, fault, needs_quotes(line), mended(number, requoted(line))
    if ":" not in line:
        return (
            number,
            "this line has no key",
            "Write it as key: value; or indent it, to go on with the text above.",
            None,
        )
    remedy = (
        "Line it up with the keys that it belongs with; "
        "a chapter's keys all start under the first letter after its dash."
    )
    return number, "this line's indent does not fit the lines above", remedy, None


def _is_in_unquoted_back_text(lines: list[str], number: int) -> bool:
    """Whether that line is an item of a list that goes on from the words after back_text."""
    above = (line.strip() for line in reversed(lines[:number]))
    opening = next((line for line in above if line and not line.startswith("- ")), "")
    return lines[number].lstrip().startswith("- ") and bool(re.match(r"back_text: +\w", opening))


def _value_fault(value: str, line: str) -> str | None:
    first = value[0]
    if first in "‘“" and ": " in value:
        return "curly quotes do not count as quotes in YAML, so this colon looks like another key"
    if first in "'\"":
        if not re.fullmatch(r"""('([^']|'')*'|"[^"]*")\s*(#.*)?""", value):
            return "the quotes do not pair up; inside single ones, write an apostrophe twice"
    elif first in "[{":
        if "#" in value and not re.search(r"[]}]\s+#", value):
            return "YAML drops everything from the # on"
        if value.count("[") + value.count("{") != value.count("]") + value.count("}"):
            return "a bracket is not closed, or holds something that YAML cannot read"
        if requoted(line).replace(" ", "") != line.replace(" ", ""):
            return f"YAML takes {first} for the start of a list or of keys, and cannot read the rest"
    elif first in "*&!%@`,]}" or (first in "|>-?" and re.match(r"[|>][-+]?\s*[^\s#+-]|[-?]\s", value)):
        return f"a value that starts with {first} means something else in YAML"
    elif re.search(r":(\s|$)", value.split(" #")[0]):
        return "a colon inside a value looks to YAML like another key"
    return None
