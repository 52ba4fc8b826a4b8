"""The letters on the way spell a list of words, and forks offer misspellings.

The route comes first, with a cell for each letter. Wrong ways lead back to it, so that only the spelling shows the way.
The level is in the forks that a word has, and not in the length of the list.
"""

import json
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.base import limits, words
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal, Verbatim, counted, made_of
from bookbuilder.carve.maze import Forest, Maze, doors_of
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.making import grid_mesh
from bookbuilder.mesh.mesh import Mesh, Patch
from bookbuilder.mesh.walks import flood, links_of
from bookbuilder.puzzles.ends import facings, openings
from bookbuilder.puzzles.kind import Demo, Kind, Locale, Phrase, WordList, options_of
from bookbuilder.puzzles.labels.alphabets import example_word, letters_of
from bookbuilder.puzzles.labels.full_grids import refusals_of_full_grid, size_with
from bookbuilder.puzzles.labels.mending import is_as_clean, is_mend, kept_decoys
from bookbuilder.puzzles.labels.rude import WordSearch, is_clean_route, with_clean_decoys
from bookbuilder.puzzles.labels.trails import tour
from bookbuilder.puzzles.labels.wrong_ways import WrongWays, is_only_way
from bookbuilder.puzzles.puzzle import End, Puzzle
from bookbuilder.puzzles.rating import effort_of, rating_of
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.roles import LABEL, TAUGHT
from bookbuilder.puzzles.solver import Rule, shortest_walk

_LEVELS = (2, 4)
_WORDS = 10  # a maze is rated as a list of so many words like its own
_LETTER, _FORK, _FALSE_START = 0.05, 1.3, 6  # cells of effort: for a letter, a way off the route, and a cell of one
_FALSE_SHARES = (0, 0.35, 0.62)  # of the effort, at each level
_CELLS_FOR_LETTER, _CELLS_FOR_WORD = (1.75, 2.1, 2.5), (5, 8, 14)  # at each level: whichever gives more
_FEWEST_CELLS, _NARROWEST = 24, 4
_FEWEST_FOR_LETTER, _MOST_FOR_LETTER = 1.6, 5  # cells, in a maze of a given size
_MOST_EFFORT, _BARREN = 4.5, 1.3  # that a letter can bring; and the letters of a word that bring none
_ASPECTS = {"portrait": 1.05, "square": 1.5, "landscape": 1.9}  # of the room that the words leave
_TRIES, _IN_ALL_LANGUAGES, _FOR_EVERY_WORD = 120, 4, 30  # in all; and for how many those wishes hold
_LAYINGS = 4  # of wrong ways, beside one route
_ROOMIER = 0.003  # more cells, for each try that fails
_NEAR = 0.15  # of a level: with few words, one fork is a large step
_APART = re.compile(r"[,;\n،、]")
_HOW_TO_ASK = "List them, as in puzzle: {spelling: [because, friend, said]}."
_EXAMPLE_LABELS = [LABEL.at(cell) for cell in (0, 1, 5, 6, 7, 2, 3, 4)]


class _Remembered(NamedTuple):
    words: Sequence[str]
    has_bank: bool
    misspelt: Sequence[int]  # the cells of the misspellings


def _remembered(puzzle: Puzzle) -> _Remembered:
    return _Remembered(*json.loads(puzzle.rule))


def _words_in(value: object, is_listed: bool) -> list[str]:
    """The words of one typed text. Commas part them; or spaces, if it is the whole list and has no comma or name."""
    text = words.text(value)
    parts = _APART.split(text)
    parts = text.split() if len(parts) == 1 and not (is_listed or isinstance(value, Verbatim)) else parts
    found = [" ".join(part.split()) for part in parts if part.strip()]
    if empty := next((word for word in found if not letters_of(word)), None):
        raise Refusal(f"{words.quoted(empty)} has no letters", "Remove it.")
    return found


def _word_list(value: object) -> tuple[str, ...]:
    texts = words.each(value, lambda item: _words_in(item, isinstance(value, list)))
    listed = tuple(dict.fromkeys(word for text in texts for word in text))
    count, (fewest, most) = len(letters_of("".join(listed))), limits.SPELLING_LETTERS
    if len(listed) > limits.SPELLING_WORDS or count > most:
        cause = f"this list has {counted(len(listed), 'word')} with {count} letters"
        fit = f"no more than {limits.SPELLING_WORDS} words or {most} letters fit"
        raise Refusal(f"{cause}, and {fit}", "Share them between two mazes.")
    if count < fewest:
        raise Refusal(f"this list has {counted(count, 'letter')}, and it takes {fewest} to make a maze", "Add a word.")
    return listed


def _options(typed: dict[str, object]) -> WordList:
    found = words.keyed(typed, {"spelling": _word_list, "bank": words.flag})
    if "spelling" not in found:
        raise Refusal("there are no words to spell", _HOW_TO_ASK)
    return WordList(found["spelling"], found.get("bank", True))


def _at_level(values: Sequence[float], level: float) -> float:
    """What lies between the values for easy, medium and hard."""
    below = min(int(level) - _LEVELS[0], len(values) - 2)
    return values[below] + (values[below + 1] - values[below]) * (level - _LEVELS[0] - below)


def _mesh(recipe: Recipe, letters: int, growth: float, dice: Dice) -> Mesh:
    level, count = recipe.target or _LEVELS[0], len(options_of(recipe, WordList).words)
    cells = growth * max(
        _at_level(_CELLS_FOR_LETTER, level) * letters, _at_level(_CELLS_FOR_WORD, level) * count, _FEWEST_CELLS
    )
    return grid_mesh(
        recipe.grid, recipe.size or size_with(recipe.grid, cells, _ASPECTS[recipe.proportions], _NARROWEST), dice
    )


def _ends(mesh: Mesh, letters: Sequence[str], dice: Dice) -> tuple[End, End] | None:
    """Ends at the sides, since the words take the room below. The way runs as its letters are read."""
    is_leftward = any(unicodedata.bidirectional(letter[0]) in ("R", "AL") for letter in letters)
    starts, finishes = (openings(mesh, to) for to in facings(sideways=True)[:: -1 if is_leftward else 1])
    start = dice.choice(starts)
    steps = flood(mesh.neighbours, [start.cell])
    within = [end for end in finishes if 0 < steps[end.cell] < len(letters)]
    return (start, dice.choice(within)) if within else None


def _effort(listed: Sequence[str], letters: int, forks: int, false_cells: int) -> float:
    return (_LETTER * letters + _FORK * forks + _FALSE_START * false_cells) * _WORDS / len(listed)


def _more_forks(mesh: Mesh, laying: WrongWays, passages: list[Passage], dice: Dice) -> Iterator[Passage]:
    """Doors from the route to wrong ways. Those that have none come first, then a far way on for those with one."""
    place, parts = (
        laying.place,
        Forest(len(mesh)).grow(pair for pair in passages if laying.place.keys().isdisjoint(pair)),
    )
    open_pairs, forks = {frozenset(pair) for pair in passages}, dict[int, list[int]]()
    doors = [(a, b) for a in laying.route for b in mesh.neighbours[a] if b not in place]
    for a, b in doors:
        forks.setdefault(parts.root(b), []).extend([place[a]] * (frozenset((a, b)) in open_pairs))
    left = dice.shuffled(
        (a, b)
        for a, b in doors
        if frozenset((a, b)) not in open_pairs and (b not in laying.labels or laying.may_follow(a, laying.labels[b]))
    )
    while left:

        def need(door: Passage) -> tuple[int, int]:
            others = forks[parts.root(door[1])]
            return min(len(others), 2), -min(abs(place[door[0]] - at) for at in others) if len(others) == 1 else 0

        left.remove(door := min(left, key=need))
        forks[parts.root(door[1])].append(place[door[0]])
        yield door


def _walled(recipe: Recipe, mesh: Mesh, laying: WrongWays, dice: Dice) -> tuple[list[Passage], list[list[int]], float]:
    """Lays the wrong ways. Returns the passages, the way of each word's misspelling, and the effort."""
    route, listed, level = laying.route, laying.words, recipe.target or _LEVELS[0]
    laid = {number: laying.misspell(mesh.neighbours, number) for number in dice.shuffled(range(len(listed)))}
    paths, false_cells = list(laid.values()), 0
    for after in dice.shuffled(range(len(route) - 1)):
        if _effort(listed, 0, 0, false_cells + 1) <= _at_level(_FALSE_SHARES, level) * effort_of(level):
            paths.append(laying.false_start(mesh.neighbours, after))
            false_cells += len(paths[-1][1:])
    steps = [step for path in paths for step in pairwise(path)]
    aside = [pair for pair in dice.shuffled(mesh.pairs) if laying.place.keys().isdisjoint(pair)]
    forks = [step for step in steps if step[0] in laying.place]
    passages = [
        *pairwise(route),
        *forks,
        *Forest(len(mesh)).grow([*(s for s in steps if s not in forks), *aside]).passages,
    ]
    count = len(forks)
    for door in _more_forks(mesh, laying, passages, dice):
        is_enough = _effort(listed, len(route), count, false_cells) + _effort(listed, 0, 1, 0) / 2 > effort_of(level)
        if is_enough and min(flood(links_of(len(mesh), passages), route[:1])) >= 0:
            break
        passages.append(door)
        count += 1
    return passages, list(laid.values()), _effort(listed, len(route), count, false_cells)


def _lettered(puzzle: Puzzle, asked: WordList, laying: WrongWays, misspelt: Collection[int]) -> Puzzle | None:
    """The puzzle with those letters, made clean. None if that leaves it a second way."""
    tokens = tuple(LABEL.at(cell, laying.labels[cell]) for cell in range(len(puzzle.mesh)))
    remembered = json.dumps(_Remembered(*asked, sorted(misspelt)), ensure_ascii=False)
    puzzle = with_clean_decoys(replace(puzzle, rule=remembered, tokens=tokens), laying.route, spared=misspelt)
    ways = links_of(len(puzzle.mesh), puzzle.passages)
    is_only = is_only_way(ways, LABEL.texts_in(puzzle), laying.route, asked.words)
    return puzzle if is_only and shortest_walk(puzzle, rule(puzzle)) == laying.route else None


def _attempts(recipe: Recipe, dice: Dice, tried: int) -> Iterator[Puzzle]:
    """Puzzles on one route."""
    asked = options_of(recipe, WordList)
    letters = letters_of("".join(asked.words))
    mesh = _mesh(recipe, len(letters), 1 + _ROOMIER * tried, dice)
    if not (ends := _ends(mesh, letters, dice)):
        return
    if not (route := tour(mesh, ends[0].cell, ends[1].cell, len(letters), dice)):
        return
    search = WordSearch(mesh, mesh.pairs, range(len(mesh)))
    if not is_clean_route(search, dict(zip(route, letters)), is_lenient=tried >= _IN_ALL_LANGUAGES):
        return
    for _ in range(_LAYINGS):
        laying = WrongWays(asked.words, route, search, dice)
        passages, slips, effort = _walled(recipe, mesh, laying, dice)
        ways, rating = links_of(len(mesh), passages), rating_of(effort)
        steps = flood(ways, route[:1])
        is_at_level = not recipe.target or abs(rating - recipe.target) < _NEAR
        has_shortcut = steps[route[-1]] < len(route) - 1  # so that the letters matter
        without = sum(len(word) > 2 for word in laying.spelled) - sum(map(bool, slips))
        is_as_wished = (has_shortcut and without <= 0) or (tried >= _FOR_EVERY_WORD and any(slips))
        if is_at_level and is_as_wished and min(steps) >= 0 and laying.fill(ways):
            maze = Maze(mesh, doors_of(mesh, passages), (), recipe.algorithm)
            puzzle = _lettered(Puzzle(maze, *ends, rating), asked, laying, {cell for way in slips for cell in way[1:]})
            if puzzle:
                yield puzzle


def make(recipe: Recipe, dice: Dice, _repeats: int) -> Puzzle:
    if found := next((puzzle for tried in range(_TRIES) for puzzle in _attempts(recipe, dice, tried)), None):
        return found
    if recipe.size:
        raise Refusal("these words could not be laid at this size", "Remove size.", ("size",))
    raise Refusal("these words could not be laid in a maze", "Put them in another order, or add a word.", ("puzzle",))


def rule(puzzle: Puzzle) -> Rule:
    """The state is how many letters have been read, and the last two cells: no step may turn back."""
    letters, labels = letters_of("".join(_remembered(puzzle).words)), LABEL.texts_in(puzzle)

    def enter(state: tuple[int, int, int], cell: int) -> tuple[int, int, int] | None:
        read, before, last = state
        return (read + 1, last, cell) if cell != before and letters[read : read + 1] == [labels[cell]] else None

    return Rule((0, -1, -1), enter, lambda state: state[0] == len(letters))


def mended(puzzle: Puzzle, recipe: Recipe) -> Puzzle | None:
    """A like list of as many letters takes the route. Its misspellings go where the walls have a fork for them."""
    old, asked = _remembered(puzzle), options_of(recipe, WordList)
    if tuple(old.words) == asked.words:
        return replace(puzzle, rule=json.dumps(old._replace(has_bank=asked.has_bank), ensure_ascii=False))
    route, letters = shortest_walk(puzzle, rule(puzzle)), letters_of("".join(asked.words))
    if len(letters) != len(route) or not is_mend(" ".join(old.words), " ".join(asked.words)):
        return None
    ways, dice = links_of(len(puzzle.mesh), puzzle.passages), Dice("mend", *old.words, *asked.words)
    decoys = kept_decoys(puzzle, route, letters, dice)
    if not is_as_clean(puzzle, route, decoys | dict(zip(route, letters))):
        return None
    laying = WrongWays(asked.words, route, WordSearch(puzzle.mesh, puzzle.passages, range(len(ways))), dice)
    changed = (number for number, word in enumerate(asked.words) if word not in old.words)
    misspelt = {cell for number in changed for cell in laying.misspell(ways, number, is_walled=True)[1:]}
    return _lettered(puzzle, asked, laying, misspelt.union(old.misspelt)) if laying.fill(ways, decoys) else None


def as_printed(puzzle: Puzzle, _recipe: Recipe, locale: Locale) -> Puzzle:
    return with_clean_decoys(puzzle, shortest_walk(puzzle, rule(puzzle)), locale.language, _remembered(puzzle).misspelt)


def _example_texts(puzzle: Puzzle, locale: Locale) -> tuple[list[str], str]:
    """Another word, in the case of the page's own. On the wrong way, two of its letters change places."""
    letters = letters_of("".join(_remembered(puzzle).words))
    labels, word = example_word(letters, locale)
    labels = [*labels[:5], labels[3] if labels[3] != labels[2] else labels[5], labels[2], labels[6]]
    if any(map(str.islower, letters)):
        return [label.lower() for label in labels], made_of(word.lower(), word)
    return labels, word


def _has_room(recipe: Recipe, level: float) -> bool:
    """Short words have too few letters for the forks of a high level."""
    listed = options_of(recipe, WordList).words
    most = _MOST_EFFORT * _WORDS * (len(letters_of("".join(listed))) / len(listed) - _BARREN)
    return level <= _LEVELS[0] or effort_of(level) <= most


def refusals(recipe: Recipe) -> list[Refusal]:
    found, count = refusals_of_full_grid(recipe), len(letters_of("".join(options_of(recipe, WordList).words)))
    if (
        recipe.size
        and not _FEWEST_FOR_LETTER <= GRIDS[recipe.grid].sizes.cells_in(recipe.size) / count <= _MOST_FOR_LETTER
    ):
        found.append(Refusal(f"this size does not suit a list of {count} letters", "Remove size.", ("size",)))
    return found


KIND = Kind(
    "The letters on the way spell a list of words, and forks offer misspellings. {spelling: [because, friend]}",
    make,
    options=_options,
    offers={"spelling": ["because, friend, said, people, school"], "bank": []},
    text_keys=["spelling"],
    refusals=refusals,
    levels=_LEVELS,
    suits=_has_room,
    mended=mended,
    rule=rule,
    says=lambda _puzzle: Phrase("rule_spelling"),
    look=lambda _puzzle: TAUGHT,
    example=Demo(
        Patch(4, 2), (0, 1, 5, 6, 7), [(0, 4), (1, 2, 3, 7)], _EXAMPLE_LABELS, _example_texts, roomy_cells=(28, 24)
    ),
    word_list=lambda puzzle: WordList(tuple(_remembered(puzzle).words), _remembered(puzzle).has_bank),
    written=lambda puzzle, _way: ", ".join(_remembered(puzzle).words),
    answers=lambda puzzle, _way: _remembered(puzzle).words,
    as_printed=as_printed,
    fills_grid=True,
    remedies=lambda _recipe: ["share the words between two mazes"],
    large_answers_above=0,
)
