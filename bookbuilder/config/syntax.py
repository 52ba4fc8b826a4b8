"""Says in plain words why YAML could not read a line."""

import re

import yaml

QUOTE = "Put the whole value in single quotes, 'like this'."

_ENTRY = re.compile(r"(\s*(?:- +)*[\w -]+: +)(\S.*)")


def explained(error: yaml.MarkedYAMLError, lines: list[str]) -> tuple[int, str, str, list[str] | None]:
    """The index of the line at fault, the cause, the remedy, and the lines as mended, if they can be."""
    last = max(number for number, line in enumerate(lines) if line.strip() or not number)
    marks = [min(mark.line, last) for mark in (error.problem_mark, error.context_mark) if mark]
    if re.search("flow|quoted|simple key", error.context or ""):  # these are noticed far from where they start
        marks.reverse()
    number = marks[0]
    line, entry = lines[number], _ENTRY.fullmatch(lines[number])
    value = entry[2].rstrip() if entry else ""

    def mended(new: str) -> list[str]:
        return [*lines[:number], new, *lines[number + 1 :]]

    if "\t" in line or re.match(" *\u00a0", line):
        cause = "a tab, where YAML allows only spaces" if "\t" in line else "a no-break space in the indent"
        spaced = [old.replace("\t", "  ").replace("\u00a0", " ") for old in lines]
        return number, cause, "Replace each, here and on any other line, with plain spaces.", spaced
    if entry and (fault := _value_fault(value, line)):
        return (
            number,
            *fault,
            mended(entry[1] + "'" + value.replace("'", "''") + "'" if "\\" not in value else entry[1]),
        )
    for near in (number, number - 1) if number else (number,):
        if tight := re.fullmatch(r"(\s*(?:- +)?[\w-]+)\s*(?::(?=\S)|=\s*)(.*)", lines[near]):
            number = near
            return (
                near,
                "a key needs a colon and a space after it",
                f"Write {tight[1].strip()}: {tight[2]}",
                mended(f"{tight[1]}: {tight[2]}"),
            )
        if tight := re.fullmatch(r"(\s*-)(\w.*)", lines[near]):
            number = near
            return (near, "a dash needs a space after it", f"Write - {tight[2]}", mended(f"{tight[1]} {tight[2]}"))
    if ":" not in line:
        return number, "this line has no key", "Write it as key: value, or start a comment with #.", None
    remedy = (
        "Line it up with the keys that it belongs with; "
        "a chapter's keys all start under the first letter after its dash."
    )
    return number, "this line's indent does not fit the lines above", remedy, None


def _value_fault(value: str, line: str) -> tuple[str, str] | None:
    first = value[0]
    if first == '"' and "\\" in value:
        return ("in double quotes, \\ does not stand for itself", "Use single quotes, or in a path write / for \\.")
    if first in "'\"":
        if not re.fullmatch(r"""('([^']|'')*'|"[^"]*")\s*(#.*)?""", value):
            return "the quotes do not pair up", f"{QUOTE} Inside them, write an apostrophe twice."
    elif first in "[{":
        if "#" in value and not re.search(r"[]}]\s+#", value):
            return "YAML drops everything from the # on", "Put the part with the # in single quotes."
        if value.count("[") + value.count("{") != value.count("]") + value.count("}"):
            return (
                "a bracket is not closed, or holds something that YAML cannot read",
                f"Close it. If it is text: {QUOTE}",
            )
        if not re.search(r"[]}]\s*(#.*)?$", value) or re.search(r"[?*@%]|: [^,{]*: ", value):
            return f"YAML takes {first} for the start of a list or of keys, and cannot read the rest", QUOTE
    elif first in "*&!%@`,]}" or (first in "|>-?" and re.match(r"[|>][-+]?\s*[^\s#+-]|[-?]\s", value)):
        return f"a value that starts with {first} means something else in YAML", QUOTE
    elif re.search(r":(\s|$)", line.split(" #")[0].split(":", 1)[1]):
        return "a colon inside a value looks to YAML like another key", QUOTE
    return None
