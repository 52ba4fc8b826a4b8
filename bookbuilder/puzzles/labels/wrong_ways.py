"""The wrong ways beside a route that spells a list of words: misspellings, false starts and wrong letters.

None of them leaves the route by the letter that comes next, but for a false start, which stops short of its word's end.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

from bookbuilder.base.dice import Dice
from bookbuilder.puzzles.labels.alphabets import decoy_letter, letters_of
from bookbuilder.puzzles.labels.misspellings import misspellings
from bookbuilder.puzzles.labels.rude import WordSearch, helps_to_be_rude

_LONGEST, _LONGEST_FALSE_START = 4, 2  # cells of a misspelling that are laid; and of a false start
_LIKELY = 0.6  # the share of the other letters at forks that are slips too
_DRAWS, _PATHS = 20, 3  # letters that are tried in one cell; and ways, for one misspelling

Ways = Sequence[Sequence[int]]


class WrongWays:
    """The letters of a maze, as they are laid."""

    def __init__(self, words: Sequence[str], route: list[int], search: WordSearch, dice: Dice) -> None:
        self.words, self.route, self.search, self.dice = words, route, search, dice
        self.spelled = [letters_of(word) for word in words]
        self.letters = [letter for word in self.spelled for letter in word]
        self.firsts = list(accumulate(map(len, self.spelled), initial=0))  # each word's place on the route; and its end
        self.labels, self.place = dict(zip(route, self.letters, strict=True)), {cell: n for n, cell in enumerate(route)}
        self._initials = {word[0] for word in self.spelled}

    def may_follow(self, cell: int, letter: str) -> bool:
        """Whether a wrong letter may stand next to a cell. After a word, a child may look for any word of the list."""
        if (at := self.place.get(cell)) is None or at + 1 == len(self.route):
            return True
        return letter not in self._initials if at + 1 in self.firsts else letter != self.letters[at + 1]

    def _stretches(self, ways: Ways, path: list[int], most: int) -> Iterator[list[int]]:
        yield path
        for cell in self.dice.shuffled(ways[path[-1]]) if len(path) <= most else ():
            if cell not in self.labels and cell not in path:
                yield from self._stretches(ways, [*path, cell], most)

    def _lay(self, ways: Ways, after: int, letters: Sequence[str], fewest: int, is_walled: bool) -> list[int]:
        """Lays as many of those letters as there is room for, on from that place of the route.

        Returns their cells, after the one that they leave. If the walls stand already, other forks are minded too.
        """

        def fits(path: list[int]) -> bool:
            beside = ((other, letter) for cell, letter in zip(path[1:], letters) for other in ways[cell])
            return not is_walled or all(self.may_follow(other, letter) for other, letter in beside)

        paths = sorted(filter(fits, self._stretches(ways, [self.route[after]], len(letters))), key=len, reverse=True)
        for path in [path for path in paths if len(path) > fewest][:_PATHS]:
            if not helps_to_be_rude(self.search, labels := self.labels | dict(zip(path[1:], letters)), path[1:]):
                self.labels = labels
                return path
        return []

    def misspell(self, ways: Ways, number: int, is_walled: bool = False) -> list[int]:
        """Lays the likeliest misspelling of a word that has room, and returns its way. Empty if none has."""
        for least in (2, 1):
            for at, rest in misspellings(self.words[number]):
                after = self.firsts[number] + at - 1
                is_fork = after >= 0 and self.may_follow(self.route[after], rest[0])
                if is_fork and (path := self._lay(ways, after, rest[:_LONGEST], min(least, len(rest)), is_walled)):
                    return path
        return []

    def false_start(self, ways: Ways, after: int) -> list[int]:
        """Lays the next right letters on a wrong way from that place, and returns it. Empty if there is no room."""
        end = next(first for first in self.firsts if first > after)
        letters = self.letters[after + 1 : end - 1][:_LONGEST_FALSE_START]
        return self._lay(ways, after, letters, 1, is_walled=False)

    def _slips_after(self, cell: int) -> list[str]:
        """The wrong letters that a child may well write after that of a cell."""
        at = self.place.get(cell, len(self.route)) + 1
        words = ((word, first) for word, (first, end) in zip(self.words, pairwise(self.firsts)) if first <= at < end)
        return [slip.rest[0] for word, first in words for slip in misspellings(word) if first + slip.at == at]

    def fill(self, ways: Ways, kept: Mapping[int, str] = {}) -> bool:
        """Gives each other cell a letter: the one that is to be `kept`, if that can be. False if one can have none."""
        for cell in (cell for cell in range(len(ways)) if cell not in self.labels):
            slips = [letter for other in ways[cell] for letter in self._slips_after(other)]
            likely = [self.dice.choice(slips)] if slips and self.dice.random() < _LIKELY else []
            drawn = (decoy_letter(self.letters, self.dice) for _ in range(_DRAWS))
            choices = (letter for some in (kept.get(cell, "").split(), likely, drawn) for letter in some)
            fitting = (letter for letter in choices if all(self.may_follow(other, letter) for other in ways[cell]))
            if not (letter := next(fitting, "")):
                return False
            self.labels[cell] = letter
        return True


def is_only_way(ways: Ways, labels: Mapping[int, str], route: Sequence[int], words: Sequence[str]) -> bool:
    """Whether the route alone spells the words. Where one of them begins, no other way spells any of them whole."""

    def readings(path: list[int], letters: Sequence[str]) -> Iterator[list[int]]:
        if not letters:
            yield path
            return
        for cell in ways[path[-1]]:
            if labels[cell] == letters[0] and cell not in path:
                yield from readings([*path, cell], letters[1:])

    spelled, on_route = list(map(letters_of, words)), set(route)
    for first in accumulate(map(len, spelled[:-1]), initial=0):
        before = list(route[: max(first, 1)])
        rests = (word if first else word[1:] for word in spelled if first or word[0] == labels[route[0]])
        if any(not on_route.issuperset(path) for rest in rests for path in readings(before, rest)):
            return False
    return True
