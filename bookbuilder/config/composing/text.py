"""Spells a composed book as YAML: short, and with comments for someone who has never seen a config."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bookbuilder.config.composing.tables import Keys
from bookbuilder.config.writing import entry_lines, one_line, scalar

_WIDTH = 124
# The keys that a chapter gives as lists: the longest list, and how many of its items a key under `mazes` counts as.
# Shapes are listed if at all possible, since only then are the pictures of the pages round them chosen to differ.
_LISTED = {"scene": (12, 3), "view": (12, 3), "shape": (30, 30), "grid": (12, 3)}
_AS_NONE = ("none", "square")  # these need no key of their own

_SCHEMA = "# yaml-language-server: $schema=bookbuilder.schema.json"
_COMMENTS = {
    "seed": "This number decides which mazes you get. Keep it private.",
    "printer": "Who prints it: kdp is Amazon. Or home, ingramspark, lulu",
    "trim": "The size of a page. Or a4",
    "paper": "color, or black ink on white or cream. KDP has a cheaper standard-color, from 72 pages",
    "theme": "The look of the pages: playful, classic or large-print",
    "subject": "Mazes with no scene take their heroes from this one",
    "maze": "The number of the maze on the front",
}
_CHAPTERS = """\
# Each dash starts a chapter. Its mazes climb through its difficulty, and take the items of each list in turn.
# A level is a name or a number: first is 0, beginner 1, easy 2, medium 3, hard 4 and expert 5.
# With view: mixed, each maze is built in another way. `bookbuilder list views` shows them.
# These keys of a chapter change single mazes. Count their places from 1, in that chapter.
#   drop: [4]          # leaves the fourth maze out
#   order: [2, 1]      # prints the second maze first
#   mazes:             # has a line for each maze with keys of its own
#     3: {reroll: 1}   # draws the third again. Or give it another shape, puzzle or difficulty
chapters:"""


class DraftBook(NamedTuple):
    """The keys of a config, before they are written."""

    keys: Keys
    cover: Keys
    chapters: list[tuple[Keys, list[Keys]]]  # each one's own keys, with its title first, and those of its mazes


def _entry(key: object, value: object, indent: str) -> Iterator[str]:
    """The lines of a key and its value. A long list wraps between its items."""
    line = f"{indent}{key}: "
    if key == "pupils":  # a line for each, so that an edit of one leaves the others alone
        yield from entry_lines("pupils", value, "-")
    elif isinstance(value, list):
        line += "["
        for number, item in enumerate(map(one_line, value), 1):
            if len(line + item) >= _WIDTH:
                yield line.rstrip()
                line = indent + "  "
            line += item + ("]" if number == len(value) else ", ")
        yield line
    elif isinstance(value, str) and "\n" in value:
        yield line + "|"
        yield from (f"{indent}  {part}" for part in value.splitlines())
    else:
        yield line + (scalar(value) if isinstance(value, str) else one_line(value))


def _differs(value: str, items: Sequence[str], place: int) -> bool:
    """Whether a maze's value is other than the item of a list that it would take."""
    item = items[place % len(items)]
    return value != item and not (value in _AS_NONE and item in _AS_NONE)


def _best_list(key: str, values: Sequence[str]) -> list[str]:
    """The list that leaves least to read, with the mazes that differ from it under `mazes`."""
    longest, cost_of_single = _LISTED[key]

    def length(items: list[str]) -> int:
        return len(items) + cost_of_single * sum(_differs(value, items, place) for place, value in enumerate(values))

    sizes = range(1, min(len(values), longest) + 1)
    lists = ([Counter(values[turn::size]).most_common(1)[0][0] for turn in range(size)] for size in sizes)
    return min([["none"], *lists], key=length)


def _chapter(keys: Keys, mazes: Sequence[Keys]) -> Iterator[str]:
    lists: Keys = {}
    singles = [dict(own) for own in mazes]
    for key in _LISTED:
        names = [own[key] if isinstance(own.get(key), str) else "none" for own in mazes]  # a text is never listed
        items = _best_list(key, names)
        if items != ["none"]:
            lists[key] = items if items[1:] else items[0]
        for place, own in enumerate(singles):
            if not _differs(own.setdefault(key, "none"), items, place):
                del own[key]
    for index, (key, value) in enumerate((keys | lists).items()):
        yield from _entry(key, value, "    " if index else "  - ")
    if any(singles):
        yield "    mazes:"
        yield from (f"      {place}: {one_line(own)}" for place, own in enumerate(singles, 1) if own)


def _commented(keys: Keys, indent: str) -> Iterator[str]:
    for key, value in keys.items():
        first, *rest = _entry(key, value, indent)
        yield f"{first:22} # {_COMMENTS[key]}" if key in _COMMENTS else first
        yield from rest


def config_text(book: DraftBook, advice: str) -> str:
    """The text of a config, with a sentence of advice at its head."""
    lines = [_SCHEMA, f"# {advice} Words after a # are only notes.", *_commented(book.keys, "")]
    if book.cover:
        lines += ["", "cover:", *_commented(book.cover, "  ")]
    body = "\n\n".join("\n".join(_chapter(*chapter)) for chapter in book.chapters)
    return "\n".join([*lines, "", _CHAPTERS, body]) + "\n"
