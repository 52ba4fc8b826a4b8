"""The letters on the way spell a message.

Letters come at the same beat along every path from the start, so a wrong turn looks just like the route.
"""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import ceil

from bookbuilder import views
from bookbuilder.base import limits
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal
from bookbuilder.base.words import keyed
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.mesh import Patch
from bookbuilder.mesh.walks import RootedTree
from bookbuilder.puzzles.kind import Demo, Kind, Locale, Phrase, options_of, usual_refusals
from bookbuilder.puzzles.labels.alphabets import decoy_letter, example_word, letters_of, one_text
from bookbuilder.puzzles.labels.mending import is_as_clean, is_mend, kept_decoys
from bookbuilder.puzzles.labels.rude import WordSearch, is_clean_route, with_clean_decoys
from bookbuilder.puzzles.levels.requirements import level_size
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.rating import effort_of, rating_of
from bookbuilder.puzzles.recipe import Recipe
from bookbuilder.puzzles.roles import LABEL
from bookbuilder.puzzles.twists import Twist, effort_along, hung_from_start, places_for_tokens

_LEVELS = (1, 4)
_WORK = 0.25  # cells of effort for each letter that is written down
_LETTERS_FOR_EFFORT = 0.61  # the most that a route has room for
_CELLS_FOR_LETTER = 3  # the fewest, in a maze of a given size
_TIGHT_FROM = 3  # the level beyond which a maze has fewer cells than usual
_SPARED = (0.26, 0.26, 0.26, 0.2)  # of the usual cells, for each level beyond that one; in one try after another
_FEWEST_DECOYS = 3
_PATIENCE = 60  # tries, after which a route need be clean only in English
_SCENES = 12  # made at most, for one whose route is clean
_TRIES_TO_MEND, _TRIES_FOR_A_MOVE = 24, 4  # in all; and after how many one more letter leaves its cell
_EXAMPLE_LABELS = [LABEL.at(cell) for cell in (0, 4, 5, 2, 3, 1, 7)]
_UNEVEN = 0.3  # how much denser or sparser the decoys may be than the letters on the route


def _options(typed: dict[str, object]) -> str:
    text: str = keyed(typed, {"message": partial(one_text, "message")}).get("message", "")
    if not (count := len(letters_of(text))):
        raise Refusal("this message has no letters", "Give it some, as in puzzle: {message: WELL DONE}.")
    if count > limits.MESSAGE_LETTERS:
        cause = f"this message has {count} letters, and no more than {limits.MESSAGE_LETTERS} fit"
        raise Refusal(cause, "Shorten it, or share it among several mazes.", (min(typed),))
    return text


def _lettered_cells(hung: RootedTree, places: set[int], count: int, dice: Dice) -> tuple[list[int], list[int]]:
    """The cells for so many letters on the route, in order, and those for decoys."""
    on_route, room = set(hung.route), len(places.intersection(hung.route))
    # Each place adds `count` to what is owed along its path, and a letter pays off `room`.
    owed = {hung.route[0]: room // 4 + dice.below(room // 2 + 1)}
    cells = []
    for cell in hung.order[1:]:
        owed[cell] = owed[hung.parent[cell]] + count * (cell in places)
        if hung.parent[cell] in on_route and cell not in on_route:  # or letters would come in pairs, one on each way
            owed[cell] = dice.below(room) + count * (cell in places)
        if owed[cell] >= room:
            owed[cell] -= room
            cells.append(cell)
    return [cell for cell in cells if cell in on_route], [cell for cell in cells if cell not in on_route]


def _twist(tries: Iterator[int], recipe: Recipe, maze: Puzzle, dice: Dice) -> Puzzle | None:
    """Lays the letters in a maze. `tries` counts the routes whose letters were read."""
    text = options_of(recipe, str)
    hung, places, letters = hung_from_start(maze), places_for_tokens(maze), letters_of(text)
    if (room := len(places.intersection(hung.route))) < len(letters):
        return None
    spelling, decoys = _lettered_cells(hung, places, len(letters), dice)
    even = (len(places) - room) * len(letters) / room
    if len(decoys) < min(_FEWEST_DECOYS, len(letters)) or abs(len(decoys) - even) > max(_UNEVEN * even, 1):
        return None
    labels = dict(zip(spelling, letters, strict=True))
    search = WordSearch(maze.mesh, maze.passages, spelling + decoys)
    if not is_clean_route(search, labels, is_lenient=next(tries) >= _PATIENCE):
        return None
    labels |= {cell: decoy_letter(letters, dice) for cell in decoys}
    return replace(maze, rule=text, tokens=tuple(LABEL.at(cell, labels[cell]) for cell in sorted(labels)))


def effort(puzzle: Puzzle, way: list[int]) -> float:
    return effort_along(puzzle, way) + _WORK * len(letters_of(puzzle.rule))


def _laid(recipe: Recipe, dice: Dice, repeats: int) -> Puzzle:
    share = 1 - _WORK * len(letters_of(options_of(recipe, str))) / effort_of(recipe.target or _LEVELS[1])
    twist = Twist(partial(_twist, itertools.count()), share, effort)
    is_sized = recipe.size or recipe.shape or views.laying(recipe.view).sets_size
    if recipe.target and recipe.target > _TIGHT_FROM and not is_sized:
        # Fewer cells than usual, with more of them in use, keep the letters large.
        for spared in _SPARED:
            cells = share * (1 - spared * (recipe.target - _TIGHT_FROM))
            size = level_size(recipe.grid, recipe.proportions, recipe.target, cells)
            with suppress(Refusal):
                return twist.make(replace(recipe, size=size), dice, repeats)
    return twist.make(recipe, dice, repeats)


def make(recipe: Recipe, dice: Dice, repeats: int) -> Puzzle:
    """A scene's roads wind only once its letters are laid, so they are read again where they end up."""
    for tried in range(_SCENES):
        puzzle = _laid(recipe, dice, repeats)
        route, labels = hung_from_start(puzzle).route, LABEL.texts_in(puzzle)
        search = WordSearch(puzzle.mesh, puzzle.passages, labels)
        spelling = {cell: labels[cell] for cell in route if cell in labels}
        if not views.laying(recipe.view).is_eased or is_clean_route(search, spelling, is_lenient=2 * tried >= _SCENES):
            break
    return with_clean_decoys(puzzle, route)


def _places_for_mend(puzzle: Puzzle, route: list[int], count: int, moved: int, dice: Dice) -> list[int] | None:
    """Places on the route for so many letters. The old places are kept, less the most crowded and `moved` more."""
    labels, free, has_room = LABEL.texts_in(puzzle), places_for_tokens(puzzle), views.laying(puzzle.view).has_room
    kept = [place for place, cell in enumerate(route) if cell in labels]

    def gap_at(place: int) -> float:
        """The steps to the nearest other letter, and a little by chance."""
        others = (other for other in (-1, *kept, len(route)) if other != place)
        return min(abs(place - other) for other in others) + (1 + moved) * dice.random()

    while len(kept) > max(min(count, len(labels.keys() & route)) - moved, 0):
        kept.remove(min(kept, key=gap_at))
    decoys = [token for token in puzzle.tokens if token.cell not in route]
    while len(kept) < count:
        tokens = decoys + [LABEL.at(route[place], "A") for place in kept]
        left = (place for place, cell in enumerate(route) if cell in free and place not in kept)
        widest_first = sorted(left, key=gap_at, reverse=True)
        fitting = (place for place in widest_first if has_room(puzzle, LABEL.at(route[place], "A"), tokens))
        if (place := next(fitting, None)) is None:
            return None
        kept.append(place)
    return sorted(kept)


def mended(puzzle: Puzzle, recipe: Recipe) -> Puzzle | None:
    """The new letters take the old ones' cells, but for those that must move to keep the route clean."""
    text = options_of(recipe, str)
    if not is_mend(puzzle.rule, text):
        return None
    route, letters, dice = hung_from_start(puzzle).route, letters_of(text), Dice("mend", puzzle.rule, text)
    decoys = kept_decoys(puzzle, route, letters, dice)
    for tried in range(_TRIES_TO_MEND):
        if not (places := _places_for_mend(puzzle, route, len(letters), ceil(tried / _TRIES_FOR_A_MOVE), dice)):
            return None
        labels = decoys | {route[place]: letter for place, letter in zip(places, letters, strict=True)}
        if is_as_clean(puzzle, route, labels):
            found = replace(puzzle, rule=text, tokens=tuple(LABEL.at(cell, labels[cell]) for cell in sorted(labels)))
            return with_clean_decoys(replace(found, rating=rating_of(effort(found, route))), route)
    return None


def _has_room(recipe: Recipe, level: float) -> bool:
    return len(letters_of(options_of(recipe, str))) <= _LETTERS_FOR_EFFORT * effort_of(level)


def refusals(recipe: Recipe) -> list[Refusal]:
    found, count = usual_refusals(recipe), len(letters_of(options_of(recipe, str)))
    if recipe.size and GRIDS[recipe.grid].sizes.cells_in(recipe.size) < _CELLS_FOR_LETTER * count:
        cause = f"a message of {count} letters cannot fit this size"
        found.append(Refusal(cause, "Shorten the message, or remove size.", ("size",)))
    return found


def _example_texts(puzzle: Puzzle, locale: Locale) -> tuple[list[str], str]:
    return example_word(letters_of(puzzle.rule), locale)


KIND = Kind(
    "The letters on the way spell a message, to be written into blanks.",
    make,
    options=_options,
    offers={"message": ["WELL DONE"]},
    refusals=refusals,
    levels=_LEVELS,
    suits=_has_room,
    mended=mended,
    says=lambda _puzzle: Phrase("rule_message"),
    blanks=lambda puzzle: puzzle.rule,
    written=lambda puzzle, _way: puzzle.rule,
    text_keys=["message"],
    example=Demo(Patch(4, 2), (0, 4, 5, 6, 2, 3), [(0, 1), (6, 7)], _EXAMPLE_LABELS, _example_texts),
    as_printed=lambda puzzle, _, locale: with_clean_decoys(puzzle, hung_from_start(puzzle).route, locale.language),
    large_answers_above=2.5,
)
