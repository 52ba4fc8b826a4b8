"""What a trail follows: a count, a run of an alphabet, or a word."""

import re
from math import ceil
from typing import NamedTuple

from bookbuilder.base import limits, words
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal, counted
from bookbuilder.base.typed import Verbatim
from bookbuilder.base.words import read_keys
from bookbuilder.puzzles.labels.alphabets import alphabet_with, decoy_letter, digits_like, letters_of
from bookbuilder.puzzles.labels.options import one_text

_END = r"([-−+]?\d+(?:[.,]\d+)*|[^\W\d])"
_RANGE = re.compile(rf"(?:from )?{_END}(?: (?:(?:down|up) )?to | ?(?:[-–—…]|\.\.\.?) ?){_END}", re.IGNORECASE)
_EXAMPLES = "Write a count (1 to 20), a run of letters (A to Z) or a word (ELEPHANT)."
_NEARBY = 4  # steps of the sequence, between a decoy and the route beside it
_OFF_STEP = 0.3  # the share of decoys that are not in a count with steps


class Trail(NamedTuple):
    """Part of a recipe."""

    first: str  # or the word
    last: str = ""
    step: int = 1

    @property
    def is_count(self) -> bool:
        return self.last.isdecimal()

    @property
    def word(self) -> str:
        """Said once, if it is one word over and over."""
        parts = self.first.split()
        once = next(n for n in range(1, len(parts) + 1) if parts[:n] * (len(parts) // n) == parts)
        return " ".join(parts[:once])

    @property
    def is_repeated(self) -> bool:
        return not self.last and self.word.split() != self.first.split()

    def spelled(self, times: int) -> "Trail":
        return Trail(" ".join([self.word] * times))

    def _written(self, number: int) -> str:
        return "".join(digits_like(self.first[0])[int(digit)] for digit in str(number))

    def labels(self) -> list[str]:
        if not self.last:
            return letters_of(self.first)
        if self.is_count:
            return [self._written(number) for number in _run(int(self.first), int(self.last), self.step)]
        alphabet = alphabet_with(self.first, self.last)
        return [alphabet[at] for at in _run(alphabet.index(self.first), alphabet.index(self.last), 1)]

    def decoy(self, labels: list[str], near: int, dice: Dice) -> str:
        """For a cell beside that place on the route. A label from far along the sequence would fool nobody."""
        if not self.last:
            return decoy_letter(labels, dice)
        label = dice.choice(labels[max(near - _NEARBY, 1) : min(near + _NEARBY + 1, len(labels) - 1)])
        if self.step > 1 and dice.random() < _OFF_STEP:
            slip = self.step // 2 if self.step % 10 == 0 else 1
            return self._written(int(label) + dice.choice((-slip, slip)))
        return label


def _run(first: int, last: int, step: int) -> range:
    return range(first, last + 1, step) if first <= last else range(first, last - 1, -step)


def _name(typed: str) -> Trail:
    """One that is too short for any grid is spelled over again."""
    if not (letters := letters_of(typed)):
        raise Refusal(f"{words.quoted(typed)} has no letters to follow", "Spell the name out in the class list.")
    return Trail(" ".join([typed] * ceil(limits.TRAIL_LABELS[0] / len(letters))))


def _ends(value: object) -> Trail:
    typed = one_text("trail", value)
    if isinstance(value, Verbatim):
        return _name(typed)
    if not (found := _RANGE.fullmatch(typed)):
        if typed.isdecimal():
            raise Refusal(f"{words.quoted(typed)} is one number, not a count", "Give both ends, as in 1 to 20.")
        if re.search(r"\d", typed) and (re.search(r"(?i)(\b|\d)to(\b|\d)", typed) or not re.search(r"[^\W\d]", typed)):
            raise Refusal(f"{words.quoted(typed)} is not a count", "Write it as in {trail: 3 to 36, step: 3}.")
        return _name(typed) if len(set(letters_of(typed))) > 1 else Trail(typed)
    first, last = found.groups()
    if first.isalpha() and last.isalpha():
        if not alphabet_with(first, last):
            remedy = "Use two letters of one alphabet and case, or type out every letter."
            raise Refusal(f"no alphabet runs from {first} to {last}", remedy)
    elif not all(end.isdecimal() and len(end) <= len(str(limits.TRAIL_NUMBER)) for end in (first, last)):
        remedy = f"Use two letters, or two whole numbers from 0 to {limits.TRAIL_NUMBER} in digits only."
        raise Refusal(f"a trail cannot run from {words.quoted(first)} to {words.quoted(last)}", remedy)
    return Trail(first, last)


def _step(value: object) -> int:
    """The ends say which way it runs, so a minus sign adds nothing."""
    return words.whole(1, limits.TRAIL_NUMBER)(words.single(value).removeprefix("-"))


def _check_step(trail: Trail) -> None:
    if trail.step > 1 and not trail.is_count:
        raise Refusal("only a count has a step", "Remove it, or use numbers, as in 3 to 36.", ("step",))
    if trail.is_count and (run := _run(int(trail.first), int(trail.last), trail.step))[-1] != int(trail.last):
        ends = " or ".join(str(end) for end in (run[-1], run[-1] + run.step) if end >= 0 and end != run[0])
        cause = f"steps of {trail.step} from {trail.first} never reach {trail.last}"
        raise Refusal(cause, f"End at {ends}, or change the step." if ends else "Use a smaller step.", ("step",))


def _check_length(trail: Trail) -> None:
    labels, (fewest, most) = trail.labels(), limits.TRAIL_LABELS
    has = f"this trail has {counted(len(labels), 'number' if trail.is_count else 'letter')}"
    if len(labels) > most:
        remedy = "Bring its ends closer, or add a larger step." if trail.is_count else "Shorten it."
        raise Refusal(f"{has}, and no more than {most} fit", remedy, ("trail",))
    if len(labels) < fewest:
        remedy = "Set its ends further apart." if trail.last else _EXAMPLES
        raise Refusal(f"{has}, and it takes {fewest} to make a puzzle", remedy, ("trail",))


def read_trail(typed: dict[str, object]) -> Trail:
    found = read_keys(typed, {"trail": _ends, "step": _step})
    trail: Trail = found.get("trail", Trail("1", "20"))._replace(step=found.get("step", 1))
    _check_step(trail)
    _check_length(trail)
    if len(set(trail.labels())) == 1 and not any(isinstance(value, Verbatim) for value in typed.values()):
        raise Refusal("this trail is one letter over and over", _EXAMPLES, ("trail",))
    return trail
