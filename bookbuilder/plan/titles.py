"""Breaks a title into lines by its sense, and sizes them to fill a box."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, pairwise
from math import log
from typing import NamedTuple

from bookbuilder.base.errors import joined, made_of
from bookbuilder.base.geometry import Box
from bookbuilder.catalog import tables
from bookbuilder.marks.text import Type
from bookbuilder.plan.design import Design
from bookbuilder.typeset.breaks import pieces, words

_MOST_LINES, _MOST_PIECES = 4, 24
_LONG = 8  # ems
_MINOR = 0.66  # the size of a line such as "for Kids"
_PAUSES = ":：–—!?！？,、，"
# What counts against a way to break it, beside the logarithm of its size.
_AFTER_LEADING, _INSIDE_PHRASE, _MISSED, _LINE, _RAGGED = 1.2, 0.1, 0.3, 0.04, 0.2


class TitleLine(NamedTuple):
    text: str
    size: float
    is_minor: bool


def _cut(kind: Type, text: str) -> list[str]:
    """Cuts a text into words; but a very long one, such as a phrase of Chinese, wherever it may break."""
    return [part for word in words(text) for part in (pieces(word) if kind.width(word) > _LONG * kind.size else [word])]


class _Parts:
    def __init__(self, design: Design, kind: Type, title: str) -> None:
        language, paragraphs = tables.language(design.book.language), [p for p in title.split("\n") if p.strip()]
        cut = [_cut(kind, " ".join(paragraph.split())) for paragraph in paragraphs]
        self.pieces = [piece for paragraph in cut for piece in paragraph]
        self.typed = set(accumulate(map(len, cut[:-1])))  # the breaks that the user made
        bare = [piece.strip().casefold().rstrip(".") for piece in self.pieces]
        self.leads = [word in language.leading_words.split() for word in bare]
        # A number stays with the word before it, or else with the next; so does a dash.
        follows = [word[:1].isdigit() or word in _PAUSES for word in bare]
        self.holds = [
            leads or (n == 0 and follows[0]) or (after and bare[n][-1:] not in _PAUSES)
            for n, (leads, after) in enumerate(zip(self.leads, follows[1:]))
        ]
        self.pauses = {n + 1 for n, word in enumerate(bare[:-1]) if word[-1:] in _PAUSES}
        after_colon = (n for n in sorted(self.pauses) if bare[n - 1][-1:] in ":：–—")
        purposes = (n for n, word in enumerate(bare) if n and word in language.minor_after.split())
        self.tail = min((*after_colon, *purposes), default=len(bare))
        self._reach = [0, *accumulate(kind.face.line(piece).width for piece in self.pieces)]

    def ems(self, first: int, last: int) -> float:
        return max(self._reach[last] - self._reach[first], 0.1)

    def breakings(self) -> Iterator[tuple[int, ...]]:
        """Where each line starts, and the last ends. A title with breaks of its own gets no others unless it must."""
        free = [n for n in range(1, len(self.pieces)) if n not in self.typed]
        for count in range(max(_MOST_LINES - len(self.typed), 1)):
            for more in combinations(free, count):
                yield (0, *sorted({*self.typed, *more}), len(self.pieces))

    def fault(self, starts: Sequence[int]) -> float:
        inner = [n for n in starts[1:-1] if n not in self.typed]
        fault = _LINE * len(inner) + _AFTER_LEADING * len(inner) * bool(self.typed) / 2
        for n in inner:
            is_joint = n in self.pauses or self.leads[n]
            fault += _AFTER_LEADING if self.holds[n - 1] else 0 if is_joint else _INSIDE_PHRASE
        return fault + _MISSED * (len(starts) > 2 and self.tail not in starts)


def title_lines(
    design: Design, kind: Type, title: str, box: Box, growth: float = 1, minor: float = _MINOR
) -> list[TitleLine]:
    """A title's lines, each sized to the box; or none, if it is too long to be set so.

    `kind.size` is the most that a line may be. A short line may be `growth` times the size of the others.
    """
    kind.face.require(title)
    parts = _Parts(design, kind, title)
    if len(parts.pieces) > _MOST_PIECES:
        return []

    def sized(starts: Sequence[int]) -> list[tuple[float, bool]]:
        lines = [(box.width / parts.ems(a, b), a >= parts.tail and parts.tail in starts) for a, b in pairwise(starts)]
        main = min(kind.size, *(fills for fills, is_minor in lines if not is_minor))
        small = min(minor * main, *(fills for fills, _ in lines))
        sizes = [small if is_minor else min(fills, growth * main, kind.size) for fills, is_minor in lines]
        shrink = min(1, box.height / (kind.leading * sum(sizes)))
        return [(shrink * size, is_minor) for size, (_, is_minor) in zip(sizes, lines)]

    def merit(starts: Sequence[int]) -> float:
        lines, spans = sized(starts), list(pairwise(starts))
        mean = sum((b - a) * log(size / (minor if is_minor else 1)) for (size, is_minor), (a, b) in zip(lines, spans))
        widths = [size * parts.ems(*span) for (size, _), span in zip(lines, spans)]
        return mean / starts[-1] - parts.fault(starts) - _RAGGED * (1 - min(widths) / max(widths))

    best = max(parts.breakings(), key=merit)
    texts = (made_of("".join(parts.pieces[a:b]).strip(), title) for a, b in pairwise(best))
    lines = [TitleLine(text, *line) for text, line in zip(texts, sized(best))]
    return lines if min(line.size for line in lines) >= 1.3 * kind.smallest else []


def by_sense(design: Design, kind: Type, title: str, box: Box) -> tuple[Type, str]:
    """A title with the line breaks that it should have in that box, and the type at which it needs no others."""
    lines = title_lines(design, kind, title, box.inset(0.01 * box.width, 0), minor=1)
    if not lines:
        return kind, title
    return kind._replace(size=min(line.size for line in lines)), joined("\n", *(line.text for line in lines))
