"""Keeps a puzzle's letters from spelling what a child should not find, as they stand on the page, whatever its walls.

A route must be the same in every language, so it is held against all the lists when it is made. The decoys are held
against the book's lists whenever they are printed, so those of a recorded puzzle are mended too.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import combinations, pairwise
from math import sqrt
from statistics import median_low
from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Point, heading
from bookbuilder.catalog.tables import rude_words
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import links_of
from bookbuilder.puzzles.labels.alphabets import bare, decoy_letter, letters_of
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.rating import squared_gap
from bookbuilder.puzzles.roles import LABEL

Steps = Mapping[int, Sequence[int]]
"""For each cell with a letter, those whose letter could be read right after it."""

_SLANTS = [heading(n / 24) for n in range(12)]  # every 15°, so every third is a row, a column or a diagonal
_ASIDE = 0.35  # of the way from cell to cell: a letter that is further off a line does not stand in it
# Whoever can read the letters knows these languages' words, whatever the book's is.
_BY_SCRIPT = {"ARABIC": "ar", "CYRILLIC": "ru", "GREEK": "el", "HEBREW": "he", "HIRAGANA": "ja", "KATAKANA": "ja"}
_ENGLISH = frozenset({"en"})
_ALSO_CALLED = {"nb": "no", "nn": "no", "tl": "fil"}
_LOOK_ALIKE = str.maketrans("ıłđøךםןףץیىکة", "ildoכמנפצييكه")
_SHORTEST_ON_ROUTE = 3  # Latin letters: some two of a route's are bound to spell a word of some language
_SHORTEST_AT_JOIN = 4  # the same, in other languages than English: or too many names would not be repeated
_ROUNDS, _ROUNDS_NEARBY = 60, 6  # of changing decoys; and those in which their letters come from close by
_DRAWS = 8  # for one decoy in one round


class _Words(NamedTuple):
    whole: frozenset[str]
    beginnings: frozenset[str]


class WordSearch:
    """The ways to read from one of some cells to another."""

    def __init__(self, mesh: Mesh, passages: Iterable[Passage], lettered: Iterable[int]) -> None:
        self._mesh, self._ways, self._lettered = mesh, links_of(len(mesh), passages), dict.fromkeys(lettered)

    @cached_property
    def beside(self) -> Steps:
        """The steps across a side, and along a path over cells that have no letter."""
        found = {}
        for first in self._lettered:
            reached, seen = list(self._ways[first]), {first, *self._ways[first]}
            for cell in reached:
                onward = [] if cell in self._lettered else [other for other in self._ways[cell] if other not in seen]
                seen.update(onward)
                reached += onward
            found[first] = sorted(self._lettered.keys() & {*reached, *self._mesh.neighbours[first]})
        return found

    @cached_property
    def _sharing_corners(self) -> list[tuple[int, int]]:
        at_corner = defaultdict(list)
        for number, cell in enumerate(self._mesh.cells):
            for corner in cell.corners:
                at_corner[corner].append(number)
        return sorted({pair for cells in at_corner.values() for pair in combinations(cells, 2)})

    @cached_property
    def touching(self) -> Steps:
        """The steps of `beside`, and those across a corner."""
        found = {cell: set(others) for cell, others in self.beside.items()}
        for a, b in self._sharing_corners:
            if a in found and b in found:
                found[a].add(b)
                found[b].add(a)
        return {cell: sorted(others) for cell, others in found.items()}

    @cached_property
    def lines(self) -> list[Steps]:
        """The steps straight on over any gap, in the page's eight directions and those in which cells touch."""
        centers = self._mesh.centers
        steps = {(centers[b][0] - centers[a][0], centers[b][1] - centers[a][1]) for a, b in self._sharing_corners}
        slants = {max(_SLANTS, key=lambda slant: abs(slant[0] * x + slant[1] * y)) for x, y in steps}
        aside = _ASIDE * sqrt(median_low(squared_gap(centers[a], centers[b]) for a, b in self._mesh.pairs))
        return [line for slant in sorted({*slants, *_SLANTS[::3]}) for line in self._both_ways(slant, aside)]

    def _both_ways(self, slant: Point, aside: float) -> tuple[Steps, Steps]:
        (dx, dy), centers = slant, self._mesh.centers
        along = {cell: centers[cell][0] * dx + centers[cell][1] * dy for cell in self._lettered}
        across = sorted((centers[cell][1] * dx - centers[cell][0] * dy, cell) for cell in self._lettered)
        ahead, behind = defaultdict(list), defaultdict(list)
        for place, (offset, cell) in enumerate(across):
            for other_offset, other in across[place + 1 :]:
                if other_offset - offset > aside:
                    break
                first, last = (cell, other) if along[cell] < along[other] else (other, cell)
                ahead[first].append(last)
                behind[last].append(first)
        return (
            {cell: [min(others, key=along.__getitem__)] for cell, others in ahead.items()},
            {cell: [max(others, key=along.__getitem__)] for cell, others in behind.items()},
        )


def _found_words(
    words: _Words, letters: Mapping[int, str], readings: Iterable[Steps]
) -> Iterator[tuple[str, list[int]]]:
    """Each word that one of the readings finds, with its cells. No cell is read twice in a word."""
    for steps in readings:
        begun = [(letter, [cell]) for cell, letter in letters.items()]
        for text, cells in begun:
            if text in words.whole:
                yield text, cells
            for cell in steps.get(cells[-1], ()):
                if cell in letters and (longer := text + letters[cell]) in words.beginnings and cell not in cells:
                    begun.append((longer, [*cells, cell]))


@cache
def _plain(label: str) -> str:
    return bare(label).casefold()[0].translate(_LOOK_ALIKE)


@cache
def _words(languages: frozenset[str], shortest: int = 0) -> _Words:
    """The rude words of those languages, but for those in Latin letters that are under the `shortest`."""
    plain = ("".join(map(_plain, word)) for code in languages for word in rude_words().get(code, ()))
    whole = frozenset(word for word in plain if len(word) >= shortest or not word.isascii())
    return _Words(whole, frozenset(word[: n + 1] for word in whole for n in range(len(word))))


def _languages_for(letters: Iterable[str], language: str) -> frozenset[str]:
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in letters} & _BY_SCRIPT.keys()
    code = language.partition("-")[0]
    return frozenset({"en", _ALSO_CALLED.get(code, code), *map(_BY_SCRIPT.__getitem__, scripts)})


def is_rude(text: str) -> bool:
    """Whether a text is a rude word in any language, or holds an English one."""
    plain = "".join(_plain(letter) for letter in letters_of(text))
    in_english = _words(_ENGLISH, _SHORTEST_ON_ROUTE).whole
    return plain in _words(frozenset(rude_words())).whole or any(word in plain for word in in_english)


def is_rude_if_repeated(letters: Sequence[str]) -> bool:
    """Whether a word spells a rude one where its end meets its start, as SILAS does."""
    once = "".join(map(_plain, letters))
    words = _words(_ENGLISH, _SHORTEST_ON_ROUTE).whole | _words(frozenset(rude_words()), _SHORTEST_AT_JOIN).whole
    return any(word in 3 * once and word not in once for word in words)


def _in_line(words: _Words, search: WordSearch, letters: Mapping[int, str], route: Iterable[int]) -> str:
    """A word that stands in a line and is not just a stretch of the route, as in CLASS. Empty if none does."""
    steps = {frozenset(step) for step in pairwise(cell for cell in route if cell in letters)}
    found = _found_words(words, letters, search.lines)
    return next((word for word, cells in found if not steps.issuperset(map(frozenset, pairwise(cells)))), "")


def is_clean_route(search: WordSearch, spelling: Mapping[int, str], is_lenient: bool) -> bool:
    """Whether a route's letters, given in order, spell nothing new: in a line, or in English round a bend.

    A long text with few different letters cannot keep clear of every language. If lenient, only English counts.
    """
    letters = {cell: _plain(label) for cell, label in spelling.items()}
    if not any(map(str.isalpha, letters.values())):
        return True
    forward = "".join(letters.values())
    own = f"{forward} {forward[::-1]}"
    if any(word not in own for word, _ in _found_words(_words(_ENGLISH), letters, [search.beside])):
        return False
    languages = _ENGLISH if is_lenient else frozenset(rude_words())
    return not _in_line(_words(languages, _SHORTEST_ON_ROUTE), search, letters, spelling)


def helps_to_be_rude(search: WordSearch, labels: Mapping[int, str], cells: Collection[int]) -> bool:
    """Whether any of those cells is in a word that `with_clean_decoys` would find in an English book."""
    letters = {cell: _plain(label) for cell, label in labels.items()}
    found = _found_words(_words(_languages_for(set(letters.values()), "en")), letters, [search.touching, *search.lines])
    return any(cell in cells for _, word in found for cell in word)


def has_letters(puzzle: Puzzle) -> bool:
    """Whether its labels are letters, which could be read together. Whole words and pictures' names cannot."""
    labels = set(LABEL.texts_in(puzzle).values())
    return any(label[:1].isalpha() for label in labels) and all(len(letters_of(label)) < 2 for label in labels)


def rude_in_line(puzzle: Puzzle, route: Sequence[int], language: str) -> str:
    """A word of that language or of English that stands in a straight line. Empty if none does."""
    letters = {cell: _plain(label) for cell, label in LABEL.texts_in(puzzle).items() if label}
    search = WordSearch(puzzle.mesh, puzzle.passages, letters)
    word = _in_line(_words(_languages_for(letters.values(), language), _SHORTEST_ON_ROUTE), search, letters, route)
    return "" if set(word) == {letters.get(cell) for cell in route} else word  # every X of a maze of them is asked for


def with_clean_choices(puzzle: Puzzle, fixed: Collection[int], choices: Sequence[str], language: str) -> Puzzle:
    """The puzzle with another of those choices for one letter of each rude word. The `fixed` cells keep theirs."""
    if not has_letters(puzzle):
        return puzzle
    labels = LABEL.texts_in(puzzle)
    search, dice = WordSearch(puzzle.mesh, puzzle.passages, labels), Dice("choices", *labels.values())
    words = _words(_languages_for(map(_plain, labels.values()), language))
    for _ in range(_ROUNDS):
        found = _found_words(
            words, {cell: _plain(label) for cell, label in labels.items()}, [search.touching, *search.lines]
        )
        if not (changing := [free for _, cells in found if (free := [cell for cell in cells if cell not in fixed])]):
            break
        labels |= {dice.choice(free): dice.choice(choices) for free in changing}
    return puzzle.with_texts(labels)


def with_clean_decoys(
    puzzle: Puzzle, route: Sequence[int], language: str = "en", spared: Collection[int] = ()
) -> Puzzle:
    """The puzzle with another letter for one decoy of each rude word, in that language or in English.

    A new letter follows none that touches it in what the route spells, so it opens no second way through a trail.
    The `spared` decoys are the last to change.
    """
    if not has_letters(puzzle):
        return puzzle
    labels = {cell: label for cell, label in LABEL.texts_in(puzzle).items() if label}
    search = WordSearch(puzzle.mesh, puzzle.passages, labels)
    spelling, decoys = [labels[cell] for cell in route if cell in labels], labels.keys() - route
    near, pairs, dice = search.touching, set(pairwise(spelling)), Dice("decoys", *labels.values())
    words = _words(_languages_for(map(_plain, spelling), language))

    def follows(cell: int, label: str) -> bool:
        return any((labels[other], label) in pairs for other in near[cell])

    def draw(cell: int, is_nearby: bool) -> str:
        """A new decoy. At first it comes from close by: one from far along an alphabet would fool nobody."""
        if is_nearby and near[cell]:
            return labels[dice.choice(near[dice.choice(near[cell])])]
        return decoy_letter(spelling, dice)

    for rounds in range(_ROUNDS):
        letters, changed = {cell: _plain(label) for cell, label in labels.items()}, set[int]()
        for _, cells in _found_words(words, letters, [near, *search.lines]):
            if changed.isdisjoint(cells) and (free := dice.shuffled(cell for cell in cells if cell in decoys)):
                # A false start is spared while there is hope, since it is what makes a trail a puzzle.
                cell = min(
                    free, key=lambda cell: (cell in spared, rounds < _ROUNDS_NEARBY and follows(cell, labels[cell]))
                )
                twins = {labels.get(other) for other in (cell, *puzzle.mesh.neighbours[cell])}
                draws = [draw(cell, rounds < _ROUNDS_NEARBY) for _ in range(_DRAWS)]
                fitting = (label for label in draws if label not in twins and not follows(cell, label))
                labels[cell] = next(fitting, labels[cell])
                changed.add(cell)
        if not changed:
            break
    return puzzle.with_texts(labels)


def with_clean_stairs(puzzle: Puzzle, language: str) -> Puzzle:
    """The puzzle with its letters dealt out to the stairs afresh, if some stand in a line that is rude."""
    marks = {token.cell: token.text for token in puzzle.tokens}
    search = WordSearch(puzzle.mesh, puzzle.passages, marks)
    words, dice = _words(_languages_for((), language), _SHORTEST_ON_ROUTE), Dice("stairs", *marks.values())
    every = sorted(set(marks.values()))
    for _ in range(_ROUNDS):
        if not any(_found_words(words, {cell: _plain(mark) for cell, mark in marks.items()}, search.lines)):
            break
        dealt = dict(zip(every, dice.shuffled(every)))
        marks = {cell: dealt[mark] for cell, mark in marks.items()}
    return puzzle.with_texts(marks)
