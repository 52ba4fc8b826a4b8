"""Reads a file's bytes as text, and YAML or a KEY=VALUE as a tree. Every value stays the text that was typed."""

import re
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate
from math import inf
from pathlib import Path
from textwrap import dedent
from typing import Any, NamedTuple

import yaml
from charset_normalizer import from_bytes

from bookbuilder.base import limits
from bookbuilder.base.errors import BadInput, Key, Place, Problem
from bookbuilder.catalog.tables import code_page
from bookbuilder.config import syntax
from bookbuilder.config.tree import PLACEHOLDER, Node, NodePlace, key_name, last_name

AS_UTF_8 = "In Notepad: File, Save As, Encoding: UTF-8. In Excel, save it as .xlsx or as CSV UTF-8."
_UNICODE = ("utf_8", "utf_16")
_MOST_SLIPS, _CHARACTERS_PER_SLIP = 8, 20_000  # each slip costs a reading, so a long file is given fewer
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
# What a word processor makes of quotes round a value, in any language.
_CURLY = r"""[“”„«»][^“”„«»"\n]*[“”«»"]|[‘‚][^‘\n]*?[’‘']"""
_CURLY_VALUE = re.compile(rf"(?:{_CURLY})(?= *[\n\0]| +#|:\s)")
_CURLY_ITEM = re.compile(rf"(?:{_CURLY})(?= *[\n\0,\]}}]| +#|:\s)")  # between brackets
_CURLY_STYLE = "“"
_LIST_ITEM = re.compile(r"\n *(?:[-*–—] |•)")
# Stand in for the braces of {name} and {volume}, which YAML would take for keys. Unicode keeps them for such uses.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_BRACED = re.compile(PLACEHOLDER.pattern + r"|\{(number|ages|count|first|last|step|word)\}")  # the rest are in phrases
_IN_BRACKETS = re.compile(r"\[.*\]|\{.*:.*\}|\{\}")


class Decoded(NamedTuple):
    text: str
    encoding: str

    @property
    def is_unicode(self) -> bool:
        """Whether its letters are certain, and not a guess from the language."""
        return self.encoding in _UNICODE


def first_bytes(path: Path) -> bytes:
    """Reads a file, but no more than shows that it is over the limit."""
    with path.open("rb") as stream:
        return stream.read(limits.FILE_BYTES + 1)


def decoded(data: bytes, file: str, language: str) -> Decoded:
    """Reads UTF-8, UTF-16 or the Windows code page of a language. Raises BadInput if the file is not plain text."""
    if data.startswith(b"{\\rtf"):
        remedy = "Save it as plain text. In TextEdit: Format, Make Plain Text. In WordPad: Save As, Text Document."
        raise BadInput.at(file, "this file was saved as rich text", remedy, line=1)
    encodings = [*_UNICODE, code_page(language)]
    # The first that can read it wins: by the library's own ranking, a short text in UTF-8 can lose to a code page.
    readings = from_bytes(data, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    best = min(readings, key=lambda reading: encodings.index(reading.encoding), default=None)
    if best is None or "\0" in str(best):
        raise BadInput.at(file, "this file is not plain text", f"Is it the right file? {AS_UTF_8}")
    return Decoded(str(best).removeprefix("\ufeff"), best.encoding)


@lru_cache(maxsize=64)
def _typed_columns(mended: str, typed: str) -> list[tuple[int, int]]:
    """Returns, for each character of a mended line, the span of the typed line that it stands for."""
    spans = list[tuple[int, int]]()
    for change, first, last, start, end in SequenceMatcher(None, mended, typed).get_opcodes():
        spans += [(at, at + 1) for at in range(start, end)] if change == "equal" else [(start, end)] * (last - first)
    return [*spans, (len(typed), len(typed))]


def _is_text(*nodes: Node) -> bool:
    return all(isinstance(node.value, str) for node in nodes)


def _run_on(first: Node, second: Node) -> Node:
    """One text of two that a comma parted."""
    span = first.place.span and second.place.span and (first.place.span[0], second.place.span[1])
    return Node(f"{first.value}, {second.value}", replace(first.place, span=span))


class _Lines:
    """A file's lines as typed, and as YAML is given them. It leads from YAML's marks back to the typed text."""

    def __init__(self, text: str, file: str) -> None:
        self.file, self.typed = file, _LINE_END.split(text.removeprefix("\ufeff"))
        self.typed_starts = [int(text.startswith("\ufeff")), *(found.end() for found in _LINE_END.finditer(text))]
        self.mend(self.typed)

    def mend(self, lines: list[str]) -> None:
        self.mended, self.starts = lines, [0, *accumulate(len(line) + 1 for line in lines)]
        # With a last line end always there, a block of text reads the same whether or not a key follows it.
        self.text = "\n".join(lines) + "\n" * bool(lines[-1])

    def place(self, line: int, key: Key = ()) -> NodePlace:
        """Returns the place of a whole line, counted from 0."""
        line = min(line, len(self.typed) - 1)
        text, start = self.typed[line], self.typed_starts[line]
        end = start + len(text.rstrip())
        return NodePlace(self.file, line + 1, text, (end - len(text.strip()), end), key)

    def offset(self, mark: Any, is_end: bool = False) -> int:
        """Returns where one of YAML's marks is in the typed text."""
        line = min(mark.line, len(self.typed) - 1)
        column: int = min(mark.index - self.starts[line], len(self.mended[line]))
        if self.mended[line] != self.typed[line]:
            spans = _typed_columns(self.mended[line], self.typed[line])
            column = spans[column - 1][1] if is_end and column else spans[column][0]
        return self.typed_starts[line] + column

    def end(self, event: Any) -> int:
        """Returns where an event ends in the typed text. YAML's own mark is past the blank lines after a block."""
        if getattr(event, "style", None) not in ("|", ">"):
            return self.offset(event.end_mark, is_end=True)
        line = event.start_mark.line + self.text[event.start_mark.index : event.end_mark.index].rstrip().count("\n")
        return int(self.typed_starts[line] + len(self.typed[line]))


class _Loader(yaml.SafeLoader):
    """Takes curly quotes as quotes, and lets a text between brackets go on past a question mark, as YAML does."""

    _in_text = False

    def scan_plain(self) -> yaml.ScalarToken:
        if found := (_CURLY_ITEM if self.flow_level else _CURLY_VALUE).match(self.buffer, self.pointer):
            start = self.get_mark()
            self.forward(len(found[0]))
            return yaml.ScalarToken(found[0], False, start, self.get_mark(), _CURLY_STYLE)
        self._in_text = True
        token: yaml.ScalarToken = super().scan_plain()
        self._in_text = False
        return token

    def peek(self, index: int = 0) -> str:
        character: str = self.buffer[self.pointer + index]  # all of a text is in the buffer from the start
        return "x" if character == "?" and self._in_text else character


class _Composer:
    """Builds a tree from events, not with PyYAML's composer, so that limits hold before any work is done."""

    def __init__(self, lines: _Lines) -> None:
        self.lines, self.loader = lines, _Loader(_BRACED.sub(lambda found: _OPEN + found[0][1:-1] + _CLOSE, lines.text))
        self.problems: list[Problem] = []
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # with how many values it holds, and how deep
        self.unused: dict[str, Node] = {}
        self.values = self.deepest = 0
        self.end = 0  # of the last value or bracket that was read, in the typed text

    def next(self) -> Any:
        return self.loader.get_event()  # type: ignore[no-untyped-call]

    def ask_for_quotes(self, node: Node, cause: str) -> None:
        self.problems.append(node.blamed(cause, syntax.needs_quotes(node.place.text)))

    def document(self, key: Key) -> Node:
        found = []
        while not isinstance(event := self.next(), yaml.StreamEndEvent):
            if isinstance(event, yaml.NodeEvent) and (node := self.node(event, key)).value is not None:
                found.append(node)
        for extra in found[1:]:
            self.problems.append(extra.blamed("a line of --- above starts a second document", "Remove it."))
        for name, node in self.unused.items():
            self.ask_for_quotes(node, f"YAML takes &{name} for a label and would drop it")
        return found[0] if found else Node(None, self.lines.place(0, key))

    def count(self, values: int, depth: int, line: int, key: Key) -> None:
        self.values += values
        self.deepest = max(self.deepest, depth)
        if self.values > limits.VALUES:
            cause = f"over the limit of {limits.VALUES:,} keys and values, with aliases expanded"
            raise BadInput(Problem(self.lines.place(line), cause, "Split the config into several.", key))
        if depth > limits.NESTING:
            cause = f"nested over the limit of {limits.NESTING} levels"
            raise BadInput(Problem(self.lines.place(line), cause, "Check the brackets.", key))

    def placed(self, value: Any, event: Any, key: Key) -> Node:
        """Makes the node that starts with an event, and has just been read to its end."""
        lines, line = self.lines, min(event.start_mark.line, len(self.lines.typed) - 1)
        span = min(lines.offset(event.start_mark), self.end), self.end
        return Node(value, NodePlace(lines.file, line + 1, lines.typed[line], span, key))

    def alias(self, event: Any, key: Key) -> Node:
        self.end = self.lines.end(event)
        if event.anchor not in self.anchors:
            node = self.placed(f"*{event.anchor}", event, key)
            self.ask_for_quotes(node, "a value that starts with * means something else in YAML")
            return node
        node, values, depth = self.anchors[event.anchor]
        self.count(values, len(key) + depth, event.start_mark.line, key)
        self.unused.pop(event.anchor, None)
        return self.placed(node.value, event, key)

    def node(self, event: Any, key: Key) -> Node:
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, key)
        before, deepest, self.deepest = self.values, self.deepest, 0
        self.count(1, len(key), event.start_mark.line, key)
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event, key)
        elif isinstance(event, yaml.SequenceStartEvent):
            items: list[Node] = []
            while item := self.next_inside():
                items.append(self.node(item, (*key, len(items))))
            node = self.placed(items, event, key)
        else:
            node = self.placed(self.mapping(key), event, key)
        if event.tag and not re.fullmatch("tag:yaml.org,2002:(str|int|float|bool)", event.tag):
            self.ask_for_quotes(node, "a value that starts with ! means something else in YAML")
        if event.anchor:
            self.anchors[event.anchor] = (node, self.values - before, self.deepest - len(key))
        self.deepest = max(self.deepest, deepest)
        return node

    def next_inside(self) -> Any:
        """Returns the next event of a list or mapping, or None at its end."""
        if not isinstance(event := self.next(), yaml.CollectionEndEvent):
            return event
        if event.start_mark and event.end_mark and event.start_mark.index < event.end_mark.index:  # it is a bracket
            self.end = self.lines.end(event)
        return None

    def scalar(self, event: Any, key: Key) -> Node:
        lines, start, end = self.lines, event.start_mark, event.end_mark
        source, value = lines.text[start.index : end.index], event.value
        is_bare_text = not event.style and syntax.is_text(key)
        if is_bare_text and key[-1] == "back_text" and _LIST_ITEM.search(source):  # YAML would run its lines together
            first, _, others = source.partition("\n")
            value = f"{first}\n{dedent(others)}"
        keeps_quotes = last_name(key) in syntax.TEXT_KEYS["keep_curly_quotes"] and not {"shape", "hidden"} & {*key}
        if event.style == _CURLY_STYLE and not keeps_quotes:
            value = value[1:-1].strip()
        self.end = lines.end(event)
        node = self.placed(value.replace(_OPEN, "{").replace(_CLOSE, "}") if value or event.style else None, event, key)
        if is_bare_text:
            rest = lines.typed[min(end.line, len(lines.typed) - 1)][end.column :]
            for below, cause, remedy, _ in syntax.unquoted_slips(source, node.place.text, rest, key):
                place = lines.place(start.line + below) if below else node.place
                self.problems.append(Problem(place, cause, remedy, key))
            if event.anchor:
                self.unused[event.anchor] = node
        if event.style == '"' and syntax.is_windows_path(source):
            self.problems.append(node.blamed(*syntax.BACKSLASH))
        return node

    def mapping(self, key: Key) -> dict[str, Node]:
        own: dict[str, Node] = {}
        inherited: dict[str, Node] = {}
        while event := self.next_inside():
            label = self.node(event, (*key, ""))
            name = key_name(label.value if isinstance(label.value, str) else "?", key[-1] if key else None)
            child = self.node(value := self.next(), (*key, name))
            at, span = label.place, (label if child.value is None else child).place.span
            child = Node(child.value, NodePlace(at.file, at.line, at.text, span, (*key, name), at.span))
            sources = child.value if isinstance(child.value, list) else [child]
            if name == "<<" and all(isinstance(source.value, dict) for source in sources):
                for source in reversed(sources):
                    inherited |= source.value if isinstance(source.value, dict) else {}
            elif child.value is None and ":" not in self.lines.text[event.end_mark.index : value.end_mark.index]:
                if (last := next(reversed(own), "")) in syntax.TEXT_KEYS["with_commas"] and _is_text(own[last], label):
                    own[last] = _run_on(own[last], label)
                    continue
                remedy = "Between { }, a comma ends a value, and a key needs a colon and a space. "
                remedy += syntax.write_so(at.text)
                self.problems.append(child.blamed(f'"{label.value}" is not a key with a value', remedy))
            elif name in own:
                remedy = "Keep one of them." + " A new chapter starts with a dash." * ("chapters" in key)
                self.problems.append(child.blamed(f"{name} is already set on line {own[name].place.line}", remedy))
            else:
                own[name] = child
        return inherited | own


def _with_key(slip: Problem, tree: Node) -> Problem:
    """Gives a slip the first key on its line, or else the first item's, once the mended text has been read."""
    keys = [node.key for node in tree.walk() if node.key and node.place.line == slip.place.line]
    return replace(slip, key=min(keys, key=lambda key: isinstance(key[-1], int), default=()))


def read(text: str, file: str, key: Key = ()) -> tuple[Node, list[Problem]]:
    """Returns the tree, and the problems that did not stop the reading. Raises BadInput.

    `key` leads to the text, if it is a part of a config.
    """
    lines, slips = _Lines(text, file), list[Problem]()
    if found := yaml.reader.Reader.NON_PRINTABLE.search(lines.text):
        cause = f"an invisible control character (U+{ord(found[0]):04X})"
        raise BadInput(Problem(lines.place(lines.text.count("\n", 0, found.start())), cause, "Retype this line."))
    while True:
        composer = _Composer(lines)
        try:
            tree = composer.document(key)
            return tree, [_with_key(slip, tree) for slip in slips] + composer.problems
        except yaml.MarkedYAMLError as error:
            slip = syntax.explained(error, lines.mended)
            if slips and slips[-1].place.line == slip.line + 1:  # our own mending of it was at fault
                raise BadInput(*slips) from None
            slips.append(Problem(lines.place(slip.line), slip.cause, slip.remedy))
            is_enough = len(slips) * max(len(text) / _CHARACTERS_PER_SLIP, 1) >= _MOST_SLIPS
            if not slip.mended or slip.mended == lines.mended or is_enough:
                raise BadInput(*slips) from None
            lines.mend(slip.mended)  # reading on finds the other problems in the same run
        except (ValueError, OverflowError):  # PyYAML's answer to an escape such as "\UFFFFFFFF"
            place = lines.place(composer.loader.line)
            problem = Problem(place, "this \\ starts no known character", syntax.needs_quotes(place.text))
            raise BadInput(*slips, problem) from None


def _all_at(node: Node, place: Place) -> Node:
    return Node(node.mapped(lambda child: _all_at(child, place)).value, place)


def setting(text: str, place: Place) -> Node:
    """Reads `answers.per_page=6` as a tree to lay over a config's. The value is text, unless it is in brackets."""
    dotted, equals, typed = text.partition("=")
    steps = [step for step in re.split(r"[.\[\]]", dotted) if step]
    if not equals or not 0 < len(steps) <= limits.NESTING:
        raise BadInput(Problem(place, "expected KEY=VALUE", "For example: printer=lulu, or chapters.2.count=5"))
    names = [key_name(step, parent.lower()) for parent, step in zip(["", *steps], steps)]
    node = Node(typed or None, place)
    if _IN_BRACKETS.fullmatch(typed) and names[-1] not in syntax.TEXT_KEYS["plain"]:
        try:
            line, problems = read(f"{names[-1]}: {typed}", place.file)
        except BadInput as error:
            problems = list(error.problems)
        if problems:  # they have no line to be blamed on
            raise BadInput(*(Problem(place, problem.cause, problem.remedy) for problem in problems))
        node = _all_at(line.at((names[-1],)), place)
    for name in reversed(names):
        node = Node({name: node}, place)
    return node
