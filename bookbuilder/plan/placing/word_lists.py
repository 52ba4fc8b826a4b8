"""What stands under a maze that spells a list of words: the words to choose from, and numbered blanks for each."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from operator import eq
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box
from bookbuilder.marks.text import Type
from bookbuilder.plan.design import Design
from bookbuilder.puzzles.kind import WordList
from bookbuilder.puzzles.labels.alphabets import is_letter
from bookbuilder.typeset.breaks import clusters

# Points from one blank to the next, each with the most rows that it is worth.
_BLANKS = ((30, 2), (26, 3), (23, 4), (20, 5), (18, 5), (18, 7), (16, 99))
_ROW, _LEAST_ROW = 1.15, 26  # of that; and points, which a child's small letters need
_LINE, _PUNCTUATION, _NUMBER, _GUTTER = 0.8, 0.5, 1.15, 0.5  # the same: a blank's own length, and room for those
_BANK_TYPE, _OVER_BANK = 16, 4  # points
_APART, _LEADING, _PADDING = 1, 1.35, 0.35  # in sizes of that type
_ENDLESS = 1e6


class WordLines(NamedTuple):
    """Its boxes hang from a height of nought."""

    depth: float
    blanks: list[Box]
    texts: list[tuple[Type, str, Box]]  # each in the middle of its box
    bank: Box | None


def _length(letters: Sequence[str]) -> float:
    """The length of a word, in blanks."""
    return sum(1 if is_letter(letter) else _PUNCTUATION for letter in letters)


def bank_order(words: Sequence[str]) -> list[str]:
    """The words shuffled: none in its own place, and never in their order or its reverse from any word on.

    Three words have no such order, and only avoid their own and its reverse. Two are left to chance.
    """
    dice, ways, count = Dice("bank", *sorted(words)), [list(words), list(words)[::-1]], len(words)

    def tells(listed: list[str]) -> bool:
        if count <= 3:
            return count == 3 and listed in ways
        return any(map(eq, listed, words)) or any(listed[n:] + listed[:n] in ways for n in range(count))

    listed = dice.shuffled(sorted(words))
    while tells(listed):
        listed = dice.shuffled(listed)
    return listed


def _bank(kind: Type, words: Sequence[str], room: Box) -> tuple[list[tuple[Type, str, Box]], Box]:
    """The words in columns, and their frame. They are out of order, so that only the maze gives that."""
    listed = bank_order(words)
    em, inside = kind.size, room.width - 2 * _PADDING * kind.size

    def widths(columns: int) -> list[float]:
        return [max(map(kind.width, listed[n::columns])) + _APART * em for n in range(columns)]

    evenly = (ceil(len(listed) / rows) for rows in range(1, len(listed) + 1))
    columns = widths(next((count for count in evenly if sum(widths(count)) <= inside), 1))
    spare, top = (inside - sum(columns)) / len(columns), room.top - _PADDING * em
    lefts = list(accumulate((width + spare for width in columns), initial=room.left + _PADDING * em))
    texts = list[tuple[Type, str, Box]]()
    for n, word in enumerate(listed):
        row, column = divmod(n, len(columns))
        line = top - _LEADING * em * row
        texts.append((kind, word, Box(lefts[column], line - _LEADING * em, lefts[column + 1], line)))
    return texts, room._replace(bottom=texts[-1][2].bottom - _PADDING * em)


def word_lines(design: Design, listed: WordList, room: Box) -> WordLines | None:
    """The bank, and the blanks in columns under it. Punctuation is printed. None if a word is too long for the room."""
    words, school = [clusters(word) for word in listed.words], design.type.school
    longest = max(map(_length, words)) + _NUMBER + _GUTTER

    def rows_at(size: float) -> float:
        return ceil(len(words) / columns) if (columns := int((room.width / size + _GUTTER) / longest)) else _ENDLESS

    if not (size := next((size for size, most in _BLANKS if rows_at(size) <= most), 0)):
        return None
    kind = school._replace(size=max(_BANK_TYPE * design.page.scale**0.5, design.theme.smallest_token))
    texts, bank = _bank(kind, listed.words, room.less(top=_OVER_BANK)) if listed.has_bank else ([], None)
    blanks, top, rows, height = (
        list[Box](),
        (bank.bottom if bank else room.top),
        int(rows_at(size)),
        max(_ROW * size, _LEAST_ROW),
    )
    columns, numbers = ceil(len(words) / rows), school._replace(size=max(0.55 * size, school.smallest))
    for n, word in enumerate(words):
        left = room.left + room.width / columns * (n // rows)
        x, line = left + max(room.width / columns - (longest - _GUTTER) * size, 0) / 2, top - height * (n % rows + 1)
        for letter, of in [(str(n + 1), numbers), *((letter, kind) for letter in word)]:
            width = size * (_NUMBER if of is numbers else _length([letter]))
            if of is kind and is_letter(letter):
                blanks.append(Box.at((x + width / 2, line + size / 2), _LINE * size, size))
            elif letter.strip():  # on the line
                texts.append(
                    (of, letter, Box.at((x + width / 2, line + of.size * of.face.digit_height / 2), 1.6 * of.size))
                )
            x += width
    if school.face.runs_leftward("".join(listed.words)):
        blanks = [box.moved(2 * (room.center[0] - box.center[0]), 0) for box in blanks]
        texts = [(of, text, box.moved(2 * (room.center[0] - box.center[0]), 0)) for of, text, box in texts]
    return WordLines(room.top - top + rows * height + 0.25 * kind.size, blanks, texts, bank)
