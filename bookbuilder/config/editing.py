"""Edits a config's text by the smallest splice, so that its comments, quotes, order and line ends stay.

Each function takes a text and returns the new one. That is read back first, and must hold the wanted value and no other
change. A text that cannot be read raises BadInput, and an edit that cannot be made raises a Refusal.
"""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from bookbuilder.base.errors import BadInput, Edit, Key, Refusal
from bookbuilder.config.reader import read
from bookbuilder.config.tree import Node, NodePlace, key_name
from bookbuilder.config.writing import (
    BLOCKS,
    BRACKETS,
    CURLY_QUOTES,
    INDENT,
    entry_lines,
    one_line,
    scalar,
    value_lines,
)

_MOST_STEPS = 80  # old and new items of a value that is changed item by item, at the cost of a reading each
_GAP = re.compile(r"(?:\s|#[^\r\n]*+)*")  # spaces and comments
_ANCHOR = re.compile(rf"(?:[&!][^\s,\]}}]*{_GAP.pattern})*")  # or tag
_COLON = re.compile(r"(?:[ \t]*[:=])?")
_COMMA = re.compile(r"\s*,(?:\s*+(?!#))?")
_COMMENT = re.compile(r"[ \t]+#[^\r\n]*")


def _as_read(value: object, parent: str | int | None = None) -> Any:
    """Returns a value as the reader would give it: all text, and its keys in their normal spelling."""
    if isinstance(value, dict):
        return {(name := key_name(str(typed), parent)): _as_read(item, name) for typed, item in value.items()}
    if isinstance(value, list):
        return [_as_read(item) for item in value]
    return value if value is None or isinstance(value, str) else scalar(value)


def _with(whole: Any, key: Key, value: object, depth: int = 0) -> Any:
    """Copies `whole`, which is `depth` steps down a key, with a value under the key. Item 0 starts a new list."""
    if depth == len(key):
        return value
    step = key[depth]
    whole = ([] if step == 0 else {}) if whole is None else whole
    if isinstance(whole, dict):
        return whole | {str(step): _with(whole.get(str(step)), key, value, depth + 1)}
    if not isinstance(whole, list) or not isinstance(step, int) or not 0 <= step <= len(whole):
        what = f"item {step + 1}" if isinstance(step, int) else step
        raise Refusal(f"the value here has no room for {what}", "Set the whole of it.", key[:depth])
    return [*whole[:step], _with([*whole, None][step], key, value, depth + 1), *whole[step + 1 :]]


def _with_dash(dash: str, text: str) -> str:
    """Puts an item's dash back on the first line of a text that is no comment, and lines up those above with it."""
    if not dash.strip():
        return text
    start = len(text) - len(re.sub(r"\A(?:[ \t]*(?:#[^\r\n]*)?[\r\n]+)*", "", text))
    comments = re.sub(r"[ \t]*(#[^\r\n]*)", dash.removesuffix(dash.lstrip()) + r"\1", text[:start])
    return comments + dash + text[start + len(dash) :]


class _Entry(NamedTuple):
    """Where a key with its value, or a list's item, is in the text."""

    node: Node
    start: int  # of its key or dash
    head: int  # just past its colon or dash
    value: int  # where its value starts, past any anchor
    end: int
    style: str  # the quote, bracket, dash, |, > or * that opens its value; ":" for the pair in [count: 1]; or ""
    in_flow: bool  # whether it stands between brackets


class _Text:
    """A config's text with its tree. Its methods return new texts, which `checked` chooses from."""

    def __init__(self, typed: str) -> None:
        self.typed, self.newline = typed, next(iter(re.findall(r"\r\n?|\n", typed)), "\n")
        self.bom, body = "\ufeff" * typed.startswith("\ufeff"), typed.removeprefix("\ufeff")
        self.added = "" if not body or body.endswith(("\n", "\r")) else self.newline  # so that every line has an end
        self.text = body + self.added
        self.lines = self.text.splitlines(keepends=True)
        self.starts = [0, *accumulate(map(len, self.lines))]
        self.tree, self.problems = read(self.text, "config")

    def get(self, key: Key) -> Any:
        return self.tree.at(key).plain() if self.tree.has(key) else None

    def checked(self, key: Key, value: object, texts: Iterable[str]) -> str:
        """Returns the first of some new texts that has `value` under `key`, no other change, and no more problems."""
        wanted = _with(self.tree.plain(), key, _as_read(value, key[-1] if key else None))
        for text in texts:
            with suppress(BadInput):
                new = _opened(self.bom + text.removesuffix(self.added))
                if new.tree.plain() == wanted and len(new.problems) <= len(self.problems):
                    return new.typed
        if slip := next((one for one in self.problems if one.key[: len(key)] == key[: len(one.key)]), None):
            raise Refusal(f"line {slip.place.line} must be mended first: {slip.cause}", slip.remedy, key)
        if re.search(r"[-:,\[] *\*\w", self.text):
            remedy = "In the file, write out the value in place of each alias (*name) or << that shares it."
            raise Refusal("this cannot be changed alone, since an alias shares it with another key", remedy, key)
        raise Refusal("this change would not read back as it is meant", "Make it in the file's own text.", key)

    def row(self, offset: int) -> int:
        return bisect(self.starts, offset) - 1

    def lead(self, offset: int) -> str:
        """Returns what stands before an offset on its line."""
        return self.text[self.starts[self.row(offset)] : offset]

    def indent(self, offset: int) -> str:
        return re.sub(r"\S", " ", self.lead(offset))

    def line_end(self, offset: int) -> int:
        return self.starts[self.row(offset)] + len(self.lines[self.row(offset)].rstrip("\r\n"))

    def past(self, pattern: re.Pattern[str], offset: int) -> int:
        return found.end() if (found := pattern.match(self.text, offset)) else offset

    def spliced(self, start: int, end: int, new: str) -> str:
        return self.text[:start] + new + self.text[end:]

    def entry(self, node: Node, start: int, head: int, in_flow: bool) -> _Entry:
        """Finds where a node's value is, and how it is written."""
        value, end = node.place.span if node.place.span and node.value is not None else (head, head)
        if not any(problem.key == node.key for problem in self.problems):  # or its & or ! may be meant as text
            value = min(self.past(_ANCHOR, value), end)
        first = self.text[value:end][:1]
        if isinstance(node.value, list | dict) and first not in ("*", *BRACKETS):
            style = "-" if isinstance(node.value, list) else ":" if in_flow else ""
        else:
            style = first if first in ("*", "'", '"', *BRACKETS, *BLOCKS, *CURLY_QUOTES) else ""
        # A text such as {name}'s starts with a bracket that opens nothing.
        is_text = isinstance(node.value, str) and style in BRACKETS
        return _Entry(node, start, head, value, end, "" if is_text else style, in_flow)

    def entries(self, parent: _Entry) -> dict[str | int, _Entry]:
        """Returns what is typed under a list or mapping, in order, without what an alias or << brings in."""
        found, in_flow, end = dict[str | int, _Entry](), parent.in_flow or parent.style in BRACKETS, parent.value
        for step, node in parent.node.children():
            if node.key != (*parent.node.key, step) or not isinstance(node.place, NodePlace) or not node.place.span:
                continue
            if node.place.label:
                start, head = node.place.label[0], self.past(_COLON, node.place.label[1])
            else:
                start = node.place.span[0] if in_flow else self.past(_GAP, end)
                head = start + (not in_flow)
            found[step] = self.entry(node, start, head, in_flow)
            end = found[step].end
        return dict(sorted(found.items(), key=lambda pair: pair[1].start))

    def nearest(self, key: Key) -> _Entry:
        """Returns the entry that is typed at a key, or the nearest above it."""
        entry = self.entry(self.tree, 0, 0, False)
        for step in key:
            if not (inner := self.entries(entry).get(str(step) if isinstance(entry.node.value, dict) else step)):
                break
            entry = inner
        return entry

    def siblings(self, key: Key) -> dict[str | int, _Entry]:
        """Returns the entries under a key, if more can be spliced in among them."""
        parent = self.nearest(key)
        return self.entries(parent) if len(parent.node.key) == len(key) and parent.style != ":" else {}

    def replaced(self, old: _Entry, value: object, style: str) -> str:
        """Writes a value in place of an entry's, and keeps the comment on its key's line."""
        if old.in_flow:
            return self.spliced(old.value, old.end, " " * (old.node.value is None) + one_line(value, style))
        if not old.node.key:
            new = self.newline.join(value_lines(value, style, is_item=True))
            return self.spliced(old.value, old.end, new) if old.end else self.text + new + self.newline
        first, *others = value_lines(value, style, is_item=isinstance(old.node.key[-1], int))
        is_inline = old.style not in BLOCKS and (old.style in ("*", *BRACKETS) or not any(old.node.children()))
        if is_inline and first and not others and old.node.value is not None:
            return self.spliced(old.value, old.end, first)
        stop, comments = self.line_end(old.end), ""
        if old.style in BLOCKS or self.row(old.value) > self.row(old.head):
            comments = "".join(_COMMENT.findall(self.text, old.head, self.line_end(old.head)))
        comments += self.text[old.end : stop] * is_inline
        indent = self.indent(old.start) + INDENT
        if old.style in BLOCKS and old.node.value and isinstance(value, str):  # a block of text keeps its own
            indent = self.indent(self.past(re.compile(r"\s*"), self.line_end(old.value)))
        below = "".join(self.newline + (line and indent + line) for line in others)
        return self.spliced(old.head, stop, (first and f" {first}") + comments + below)

    def rows(self, entry: _Entry) -> slice:
        """Returns an entry's lines, with the comments just above it and those that are indented under it."""
        first, last, lead = self.row(entry.start), self.row(entry.end), self.lead(entry.start)
        # What is above a dash is the whole item's, and what is above the file's first key is the file's.
        is_first = lead.strip() or entry.start == self.past(_GAP, 0)
        while not is_first and first and re.match(rf"\s{{0,{len(lead)}}}#", self.lines[first - 1]):
            first -= 1
        while last + 1 < len(self.lines) and re.match(rf"\s{{{len(lead) + 1},}}#", self.lines[last + 1]):
            last += 1
        return slice(first, last + 1)

    def has_a_line_each(self, entries: list[_Entry]) -> bool:
        """Whether no two entries share a line, and no bracket shares theirs."""
        return not entries[0].in_flow or all(
            re.fullmatch(r"\s*,?\s*(#.*)?", self.lead(one.start) + self.text[one.end : self.line_end(one.end)])
            and "," not in self.lead(one.start)
            for one in entries
        )

    def relined(self, entries: list[_Entry], out: int | None, into: int | None, new: Sequence[str] = ()) -> str:
        """Takes out the lines of the entry at index `out`, and puts those or the `new` ones in at index `into`."""
        lines, rows = [*self.lines, ""], [*map(self.rows, entries)]  # a line that goes is emptied, to keep the indexes
        first, last = entries[0], entries[-1]
        top, dash = self.row(first.start), self.lead(first.start)
        is_last_followed = into == len(entries) if new else into is not None and len(entries) - 1 in (out, into)
        if last.in_flow and is_last_followed and self.text[self.past(_GAP, last.end)] != ",":
            row, column = self.row(last.end), len(self.lead(last.end))
            lines[row] = f"{lines[row][:column]},{lines[row][column:]}"
        lines[top] = self.indent(first.start) + lines[top][len(dash) :]
        if out is None:
            taken = "".join((line and self.indent(last.start) + line) + self.newline for line in new)
            neighbour = rows[min(into or 1, len(rows) - 1)]
            blank = self.newline if rows[1:] and lines[neighbour.start - 1].isspace() else ""
        else:
            gone, blank = rows.pop(out), ""
            taken, lines[gone] = "".join(lines[gone]), [""] * (gone.stop - gone.start)
            spare = gone.start - 1 if out == len(rows) else gone.stop
            if lines[spare].isspace() and (out == 0 or lines[gone.start - 1].isspace()):  # it would be one too many
                blank, lines[spare] = lines[spare], ""
        if into == len(rows):
            lines[rows[-1].stop - 1] += blank + taken
        elif into is not None:
            lines[rows[into].start] = taken + blank + lines[rows[into].start]
        return "".join(lines[:top]) + _with_dash(dash, "".join(lines[top:]))

    def inserted(self, entries: list[_Entry], index: int, name: str | None, value: object) -> Iterator[str]:
        """Yields the ways to add a key, or with no name an item. An item is first tried in its neighbour's style."""
        beside = entries[max(index - 1, 0)].style
        for style in (beside if name is None else "", "", '"'):
            flow = one_line(value, style) if name is None else f"{one_line(name)}: {one_line(value, style)}"
            if self.has_a_line_each(entries):
                lines = [f"{flow},"] if entries[0].in_flow else entry_lines(name, value, style)
                yield self.relined(entries, None, index, lines)
            elif index < len(entries):
                yield self.spliced(entries[index].start, entries[index].start, f"{flow}, ")
            else:
                yield self.spliced(entries[-1].end, entries[-1].end, f", {flow}")

    def rearranged(self, entries: list[_Entry], out: int, into: int | None) -> str:
        """Moves the entry at index `out` to index `into`, or with None removes it."""
        if self.has_a_line_each(entries):
            return self.relined(entries, out, into)
        if into is None:
            if out and _COMMA.fullmatch(self.text, entries[out - 1].end, entries[out].start):
                return self.spliced(entries[out - 1].end, entries[out].end, "")
            return self.spliced(entries[out].start, self.past(_COMMA, entries[out].end), "")
        text, sources = self.text, [self.text[entry.start : entry.end] for entry in entries]
        sources.insert(into, sources.pop(out))
        for entry, source in zip(reversed(entries), reversed(sources)):
            text = text[: entry.start] + source + text[entry.end :]
        return text

    def as_list(self, lone: _Entry) -> Iterator[str]:
        """Yields the ways to make a lone value the one item of a list, first as it is typed."""
        source = self.text[lone.value : lone.end]
        if isinstance(lone.node.value, dict) and not lone.style:
            yield self.spliced(lone.value, lone.end, "- " + re.sub(r"[\r\n][ \t]*+(?=\S)", rf"\g<0>{INDENT}", source))
        elif self.row(lone.value) == self.row(lone.end):
            yield self.spliced(lone.value, lone.end, f"[{source}]")
        yield from (self.replaced(lone, [lone.node.plain()], style) for style in ("-", '"'))


_opened = lru_cache(maxsize=4)(_Text)  # the text that one edit returns is the one that the next is given


def _item_by_item(text: str, key: Key, old: Any, new: Any) -> str:
    """Changes a list or mapping into another by its parts, so that those that stay keep their comments."""
    if isinstance(new, dict):
        names = [key_name(str(typed), key[-1] if key else None) for typed in new]
        for name, item in zip(names, new.values()):
            text = set_value(text, (*key, name), item)
        gone: list[Any] = [name for name in old if name not in names]
    else:
        while old and new and old[-1] == _as_read(new[-1]):
            old, new = old[:-1], new[:-1]
        for index, item in enumerate(new):
            text = set_value(text, (*key, index), item) if index < len(old) else add_item(text, key, item, index)
        gone = [len(new)] * (len(old) - len(new))
    for step in gone:
        text = remove(text, (*key, step))
    return text


def set_value(text: str, key: Key, value: object) -> str:
    """Sets the value under a key, and makes the parents that it lacks. None leaves the key with no value."""
    config = _opened(text)
    entry, old = config.nearest(key), config.get(key)
    here, missing = key[: len(entry.node.key)], key[len(entry.node.key) :]
    new = _with(entry.node.plain(), key, value, len(here))
    if old == _as_read(value, key[-1] if key else None) and (old is not None or not missing):
        return text
    if missing and (entries := [*config.siblings(here).values()]):
        name, item = (str(missing[0]), new[str(missing[0])]) if isinstance(new, dict) else (None, new[-1])
        return config.checked(key, value, config.inserted(entries, len(entries), name, item))
    if isinstance(value, dict | list) and type(value) is type(old) and value and config.siblings(key):
        with suppress(Refusal):
            if len(old) + len(value) <= _MOST_STEPS:
                return _item_by_item(text, key, old, value)
    styles = dict.fromkeys((entry.style if entry.node.value not in ([], {}) else "", "", '"'))
    return config.checked(key, value, (config.replaced(entry, new, style) for style in styles))


def add_item(text: str, key: Key, value: object, index: int | None = None) -> str:
    """Adds an item to the list under a key, at its end or before an index. A lone value becomes a list."""
    config = _opened(text)
    old, entry = config.get(key), config.nearest(key)
    items = old if isinstance(old, list) else [] if old is None else [old]
    index = len(items) if index is None else index
    if not 0 <= index <= len(items):
        raise Refusal(f"the list has no place {index + 1}", f"Use 1 to {len(items) + 1}.", key)
    if items and items is not old and len(entry.node.key) == len(key):
        return add_item(config.checked(key, items, config.as_list(entry)), key, value, index)
    new = [*items[:index], value, *items[index:]]
    if entries := [*config.siblings(key).values()]:
        return config.checked(key, new, config.inserted(entries, index, None, value))
    return set_value(text, key, new)


def move(text: str, key: Key, into: int | None) -> str:
    """Moves a key or a list's item, with its own comments, to an index among those beside it. None takes it out."""
    config, parent = _opened(text), key[:-1]
    old = config.get(parent)
    pairs = list(old.items() if isinstance(old, dict) else enumerate(old) if isinstance(old, list) else ())
    steps, entries = [step for step, _ in pairs], config.siblings(parent)
    if not key or (step := str(key[-1]) if isinstance(old, dict) else key[-1]) not in steps:
        raise Refusal("the config has no such key or item", "It may have been changed elsewhere.", key)
    if entries and step not in entries:
        raise Refusal("this key is brought in by <<, from an alias", "Change it where it is typed.", key)
    typed = [*entries] or steps
    if into is not None and not 0 <= into < len(typed):
        raise Refusal(f"there is no place {into + 1} to move it to", f"Use 1 to {len(typed)}.", key)
    if into == typed.index(step):
        return text
    taken = pairs.pop(steps.index(step))
    pairs = pairs if into is None else [*pairs[:into], taken, *pairs[into:]]
    new = dict(pairs) if isinstance(old, dict) else [item for _, item in pairs]
    if entries and new:
        return config.checked(parent, new, [config.rearranged([*entries.values()], typed.index(step), into)])
    if into is not None and isinstance(old, dict):
        raise Refusal("these keys are an alias's", "Move them where they are typed.", key)
    return set_value(text, parent, new)


def remove(text: str, key: Key) -> str:
    """Removes a key or a list's item, with its own comments. The last one leaves {} or []."""
    return move(text, key, None)


def value_at(text: str, key: Key) -> Any:
    """Returns what is typed under a key, as texts, lists and mappings; or None."""
    return _opened(text).get(key)


def unset(text: str, key: Key) -> str:
    """Removes a key if it is there, and with it each mapping that held nothing else.

    An emptied chapter, group or cover stays, since without it the book would lose it.
    """
    if value_at(text, key) is None:
        return text
    while key[1:] and isinstance(key[-2], str) and not _stays(key[:-1]) and _is_only_key(text, key):
        key = key[:-1]
    return remove(text, key)


def _stays(key: Key) -> bool:
    return key[-1] == "cover" or key[-2:-1] == ("groups",)


def _is_only_key(text: str, key: Key) -> bool:
    return isinstance(beside := value_at(text, key[:-1]), dict) and len(beside) == 1


def applied(text: str, edits: Iterable[Edit]) -> str:
    """Makes the edits of a remedy."""
    for edit in edits:
        if edit.outside:
            raise Refusal(f"this value is not in the config, but in {edit.outside}", "Change it there.", edit.key)
        text = remove(text, edit.key) if edit.value is None else set_value(text, edit.key, edit.value)
    return text
