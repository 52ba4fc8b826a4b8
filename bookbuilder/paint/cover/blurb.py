"""The text on the back: paragraphs, and lists with hanging marks."""

import re
from typing import NamedTuple

from bookbuilder.base.errors import Refusal
from bookbuilder.base.geometry import Box
from bookbuilder.base.typed import made_of
from bookbuilder.catalog.colors import COLORS
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Text, moved
from bookbuilder.marks.text import Block, Type
from bookbuilder.paint.cover.artist import SMALLEST_TYPE, Artist, sized

_ITEM = re.compile(r"\s*(?:[-*–—]\s+|[•·●★✓✔☆➤]\ufe0f?\s*|(\d{1,2}[.)])\s+)(\S.*)")
_INDENT, _BETWEEN_ITEMS, _BETWEEN = 1.5, 0.55, 1.1  # ems


class _Part(NamedTuple):
    text: str
    mark: str | None  # None for a paragraph; an item's number, if it has one


def _parts(text: str) -> list[_Part]:
    """An indented line carries on its item. Lines that are no items stay as they were typed."""
    found: list[_Part] = []
    for line in text.split("\n"):
        if item := _ITEM.fullmatch(line):
            found.append(_Part(item[2], item[1] or ""))
        elif found and found[-1].mark is None:
            found[-1] = _Part(f"{found[-1].text}\n{line.strip()}", None)
        elif found and line[:1].isspace() and line.strip():
            found[-1] = _Part(f"{found[-1].text} {line.strip()}", found[-1].mark)
        elif line.strip():
            found.append(_Part(line, None))
    return [part._replace(text=made_of(part.text.strip(), text)) for part in found]


def _bullet(artist: Artist, kind: Type, number: str, box: Box) -> list[Mark]:
    if number:
        return kind.block(number, box.less(bottom=-kind.size), artist.design.page.start, place=0).marks
    x, y = artist.within(box, 0.3, 0.5)
    if artist.is_loud:
        return [Path(paths.star((x, y), 0.48 * kind.size), COLORS["orange"])]
    return [Path(paths.star((x, y), 0.3 * kind.size, 4, 0.7), artist.dark)]


def _set(artist: Artist, parts: list[_Part], kind: Type, box: Box) -> Block:
    """At that size, or a refusal. A list is centered as a whole."""
    page, top, words, listed, widest = artist.design.page, box.top, list[Mark](), list[Mark](), 0.0
    rise = kind.face.line("Hl").ink.top - kind.face.figure_height
    for before, (text, mark) in zip([None, *parts], parts):
        if before:
            top -= kind.size * (_BETWEEN if None in (mark, before.mark) else _BETWEEN_ITEMS)
        room = box._replace(top=top)
        if mark is None:
            marks, taken = kind.block(text, room, place=0)
            words += marks
        else:
            hang, room = page.split(room, _INDENT * kind.size * (1.2 if len(mark) > 2 else 1))
            marks, taken = kind.block(text, room, page.start, place=0)
            first = hang.less(top=rise * kind.size).head(kind.face.figure_height * kind.size)
            listed += marks + _bullet(artist, kind, mark, first)
            widest = max(widest, hang.width + taken.width)
        baseline = min((line.y for line in marks if isinstance(line, Text)), default=top)
        top = baseline - 0.22 * kind.size
    return Block([*words, moved(listed, artist.way * (box.width - widest) / 2, 0)], box._replace(bottom=top))


def blurb(artist: Artist, text: str, box: Box, size: float) -> Block:
    """From the top of the box, all in one size."""
    parts = _parts(text)
    while True:
        kind = sized(artist.design.type.body, size)._replace(leading=1.3)
        try:
            return _set(artist, parts, kind._replace(smallest=kind.size), box)
        except Refusal:
            if size <= SMALLEST_TYPE:
                raise
        size *= 0.93
