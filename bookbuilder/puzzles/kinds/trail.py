"""Follow a count, an alphabet or a word. Every cell has a label and few have walls, so only the labels show the way.

The route comes first, with a cell for each label. The walls are some of those that the algorithm would have left.
"""

import json
import re
from dataclasses import replace
from itertools import pairwise, product
from math import ceil

from bookbuilder.base import limits, words
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal, Verbatim, counted
from bookbuilder.base.geometry import clamped
from bookbuilder.base.words import keyed
from bookbuilder.carve.maze import Maze, doors_of
from bookbuilder.mesh.cells import Passage
from bookbuilder.mesh.grids import GRIDS, RingSizes, Size
from bookbuilder.mesh.making import grid_mesh
from bookbuilder.mesh.mesh import Mesh, Patch
from bookbuilder.mesh.walks import flood, links_of
from bookbuilder.puzzles.ends import facings, openings
from bookbuilder.puzzles.kind import Demo, Kind, Locale, Phrase, options_of
from bookbuilder.puzzles.labels.alphabets import (
    EXAMPLE_LETTERS,
    alphabet_with,
    alphabets,
    example_word,
    letters_of,
    one_text,
)
from bookbuilder.puzzles.labels.full_grids import refusals_of_full_grid
from bookbuilder.puzzles.labels.mending import is_as_clean, is_mend, kept_decoys
from bookbuilder.puzzles.labels.rude import WordSearch, is_clean_route, is_rude_if_repeated, with_clean_decoys
from bookbuilder.puzzles.labels.trails import Labelling, Trail, readings, tour
from bookbuilder.puzzles.levels.carving import plain_passages
from bookbuilder.puzzles.levels.requirements import LEAST_REACH, NEXT_CELL, surroundings
from bookbuilder.puzzles.puzzle import End, Puzzle
from bookbuilder.puzzles.rating import rating_of
from bookbuilder.puzzles.recipe import ASPECTS, Recipe
from bookbuilder.puzzles.roles import LABEL
from bookbuilder.puzzles.solver import Rule, shortest_walk

_END = r"([-−+]?\d+(?:[.,]\d+)*|[^\W\d])"
_RANGE = re.compile(rf"(?:from )?{_END}(?: (?:(?:down|up) )?to | ?(?:[-–—…]|\.\.\.?) ?){_END}", re.IGNORECASE)
_HOW_TO_ASK = "Write a count (1 to 20), a run of letters (A to Z) or a word (ELEPHANT)."
_OF_WORDS = ("rule_trail_word", "rule_trail_again")  # the phrases of trails that are no count and no alphabet
_EXAMPLE_LABELS = [LABEL.at(cell) for cell in (0, 1, 5, 6, 7, 2, 3, 4)]
_CELLS_FOR_LABEL = 2.35
_FEWEST_FOR_LABEL, _MOST_FOR_LABEL, _NARROWEST = 1.5, 8, 2.5  # cells, in a maze of a given size
_LABELS_FOR_FALSE_START = 12  # at most
_WALLS_KEPT = (0.35, 0.55)  # of those of a perfect maze: the fewest and the most
_TRIES, _FOR_REACH = 200, 8  # in all; and after which a route that does not tour the grid will do
_LONG = 10  # labels: a shorter route seldom can
_SHORT = 8  # letters: a word with fewer would have a grid that is hardly a maze
_FOR_A_LEVEL, _LAST_LEVEL = 6, 3  # it is spelled over again, to about 8 labels at beginner, 14 at easy and 20 above
_REPEATS_TO_WIDEN, _MOST_WIDENED = 3, 3  # a tiny grid has few patterns of walls; the second is in cells
_EFFORT_FOR_LABEL = 1.65  # as trails usually come out
_STRAY, _PASSED_BY = 0.5, 0.25  # cells of effort: for one of a false start, and for a label that is only read


def _name(typed: str) -> Trail:
    """The trail of a name, which is spelled over again if it is too short for any grid."""
    if not (letters := letters_of(typed)):
        raise Refusal(f"{words.quoted(typed)} has no letters to follow", "Spell the name out in the class list.")
    return Trail(" ".join([typed] * ceil(limits.TRAIL_LABELS[0] / len(letters))))


def _sequence(value: object) -> Trail:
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


def read_trail(typed: dict[str, object]) -> Trail:
    step = words.whole(1, limits.TRAIL_NUMBER)  # the ends say which way it runs, so a minus sign adds nothing
    found = keyed(typed, {"trail": _sequence, "step": lambda value: step(words.single(value).removeprefix("-"))})
    trail: Trail = found.get("trail", Trail("1", "20"))._replace(step=found.get("step", 1))
    if trail.step > 1 and not trail.is_count:
        raise Refusal("only a count has a step", "Remove it, or use numbers, as in 3 to 36.", ("step",))
    if trail.is_count and (run := trail.run)[-1] != int(trail.last):
        ends = " or ".join(str(end) for end in (run[-1], run[-1] + run.step) if end >= 0 and end != run[0])
        cause = f"steps of {trail.step} from {trail.first} never reach {trail.last}"
        raise Refusal(cause, f"End at {ends}, or change the step." if ends else "Use a smaller step.", ("step",))
    labels, (fewest, most) = trail.labels(), limits.TRAIL_LABELS
    has = f"this trail has {counted(len(labels), 'number' if trail.is_count else 'letter')}"
    if len(labels) > most:
        remedy = "Bring its ends closer, or add a larger step." if trail.is_count else "Shorten it."
        raise Refusal(f"{has}, and no more than {most} fit", remedy, ("trail",))
    if len(labels) < fewest:
        remedy = "Set its ends further apart." if trail.last else _HOW_TO_ASK
        raise Refusal(f"{has}, and it takes {fewest} to make a puzzle", remedy, ("trail",))
    if len(set(labels)) == 1 and not any(isinstance(value, Verbatim) for value in typed.values()):
        raise Refusal("this trail is one letter over and over", _HOW_TO_ASK, ("trail",))
    return trail


def _spellings(recipe: Recipe) -> list[Trail]:
    """The trails to try, the one that suits the level first. A word such as ANNA cannot always be laid so often."""
    trail = options_of(recipe, Trail)
    if recipe.size or trail.last or len(trail.labels()) >= _SHORT or "".join(trail.labels()) in alphabets():
        return [trail]
    if is_rude_if_repeated(trail.labels()):
        return [trail]
    letters, level = len(trail.spelled(1).labels()), clamped(recipe.target or 1, 1, _LAST_LEVEL)
    most = max(int((_SHORT + _FOR_A_LEVEL * (level - 1)) / letters + 0.5), ceil(_SHORT / letters))
    return [trail.spelled(times) for times in range(most, len(trail.labels()) // letters - 1, -1)]


def _size(recipe: Recipe, length: int) -> Size:
    sizes, aspect = GRIDS[recipe.grid].sizes, ASPECTS[recipe.proportions]
    columns, rows = sizes.size_for(cells := _CELLS_FOR_LABEL * length, aspect)
    if isinstance(sizes, RingSizes):
        rings = rows + (sizes.cells_in((rows, rows)) < cells)  # the count overrates a small disc
        return rings, rings

    def misfit(size: Size) -> tuple[bool, float]:
        width, height = sizes.extent(size)
        has_no_slack = size[not recipe.sideways] > max(length - 2, 3)
        return has_no_slack, abs(sizes.cells_in(size) / cells - 1) + abs(width / height / aspect - 1) / 2

    across, down = (range(max(n - 1, 3), n + 2) for n in (columns, rows))
    return min(product(across, down), key=misfit)


def _widened(recipe: Recipe, size: Size, repeats: int) -> Size:
    """A size for a trail that has repeated others, with its ends no further apart. A disc gains a ring at most."""
    more = min(repeats // _REPEATS_TO_WIDEN, _MOST_WIDENED)
    if isinstance(GRIDS[recipe.grid].sizes, RingSizes):
        return size[0] + more // _MOST_WIDENED, size[1] + more // _MOST_WIDENED
    return (size[0], size[1] + more) if recipe.sideways else (size[0] + more, size[1])


def _ends(recipe: Recipe, mesh: Mesh, length: int, dice: Dice) -> tuple[End, End] | None:
    """Ends on opposite sides, near enough for the route to stray where it has the length for that."""
    starts, finishes = (openings(mesh, to) for to in facings(recipe.sideways))
    start = dice.choice(starts)
    steps = flood(mesh.neighbours, [start.cell])
    within = [end for end in finishes if 0 < steps[end.cell] < length - (length > 5)]
    return (start, dice.choice(within)) if within else None


def _passages(recipe: Recipe, mesh: Mesh, route: list[int], dice: Dice) -> list[Passage]:
    needed = {frozenset(pair) for pair in (*plain_passages(recipe, mesh, dice), *pairwise(route))}
    walls = dice.shuffled(pair for pair in mesh.pairs if frozenset(pair) not in needed)
    fewest, most = _WALLS_KEPT
    kept = set(walls[: round(len(walls) * dice.between(fewest, most))])
    return [pair for pair in mesh.pairs if pair not in kept]


def _effort(labelling: Labelling, labels: dict[int, str]) -> float:
    read = readings(labelling.ways, labels, labelling.route[0], labelling.sequence)
    strays = {cell for cells in read for cell in cells}.difference(labelling.route)
    passed_by = sum(len(labelling.ways[cell]) - 2 for cell in labelling.route[1:-1])
    return len(labelling.route) + _STRAY * len(strays) + _PASSED_BY * passed_by


def _saying(trail: Trail, sequence: list[str]) -> Phrase:
    if trail.is_repeated:
        return Phrase("rule_trail_again", {"word": trail.word})
    if not trail.last and "".join(sequence) not in alphabets():
        return Phrase("rule_trail_word", {"word": trail.first})
    ends = {"first": sequence[0], "last": sequence[-1]}
    if trail.step > 1:
        return Phrase("rule_trail_steps", {**ends, "step": str(trail.step)})
    return Phrase("rule_trail_count" if trail.is_count else "rule_trail_alphabet", ends)


def _labelled(puzzle: Puzzle, labelling: Labelling) -> Puzzle:
    """The puzzle with those labels, made clean, and with their rule and rating."""
    tokens = tuple(LABEL.at(cell, labelling.labels[cell]) for cell in range(len(puzzle.mesh)))
    remembered = json.dumps([labelling.sequence, *_saying(labelling.trail, labelling.sequence)], ensure_ascii=False)
    puzzle = with_clean_decoys(replace(puzzle, rule=remembered, tokens=tokens), labelling.route)
    return replace(puzzle, rating=rating_of(_effort(labelling, LABEL.texts_in(puzzle))))


def _attempt(recipe: Recipe, trail: Trail, size: Size, dice: Dice, tried: int) -> Puzzle | None:
    mesh = grid_mesh(recipe.grid, size, dice)
    # Words such as TITAN and ANNA cannot meet every wish on their few cells.
    length, is_lenient = len(trail.labels()), 2 * tried > _TRIES
    if not (ends := _ends(recipe, mesh, length, dice)):
        return None
    if not (route := tour(mesh, ends[0].cell, ends[1].cell, length, dice)):
        return None
    patience = _FOR_REACH if length >= _LONG else 1
    if surroundings(mesh, NEXT_CELL).reach(route) < LEAST_REACH * clamped(2 - tried / patience, 0, 1):
        return None
    passages = _passages(recipe, mesh, route, dice)
    labelling = Labelling(mesh, links_of(len(mesh), passages), route, trail, is_lenient)
    # The labels must matter, so some other way is shorter. Four cells from side to side leave no room for one.
    if flood(labelling.ways, route[:1])[route[-1]] == length - 1 > 3 and not is_lenient:
        return None
    search = WordSearch(mesh, passages, range(len(mesh)))
    if not (labelling.has_one_answer() and is_clean_route(search, labelling.labels, is_lenient)):
        return None
    if len(false_starts := labelling.lay_false_starts(dice)) < 1 + length // _LABELS_FOR_FALSE_START:
        return None
    labelling.lay_false_ends(dice)
    if not labelling.fill(dice):
        return None
    maze = Maze(mesh, doors_of(mesh, passages), (), recipe.algorithm)
    puzzle = _labelled(Puzzle(maze, *ends, 0), labelling)
    labels = LABEL.texts_in(puzzle)
    changed = {cell for cell, label in labels.items() if label != labelling.labels[cell]}
    return puzzle if is_lenient or any(map(changed.isdisjoint, false_starts)) else None  # each spelled something rude


def make(recipe: Recipe, dice: Dice, repeats: int) -> Puzzle:
    for trail in _spellings(recipe):
        size = recipe.size or _widened(recipe, _size(recipe, len(trail.labels())), repeats)
        if found := next(filter(None, (_attempt(recipe, trail, size, dice, tried) for tried in range(_TRIES))), None):
            return found
    if recipe.size:
        raise Refusal("no trail of this length could be laid at this size", "Remove size.", ("size",))
    raise Refusal("no trail could be laid with these labels", "Use a longer sequence, or another grid.", ("puzzle",))


def rule(puzzle: Puzzle) -> Rule:
    """The state is how many labels have been read."""
    sequence, labels = json.loads(puzzle.rule)[0], LABEL.texts_in(puzzle)

    def enter(read: int, cell: int) -> int | None:
        return read + 1 if sequence[read : read + 1] == [labels.get(cell)] else None

    return Rule(0, enter, lambda read: read == len(sequence))


def mended(puzzle: Puzzle, recipe: Recipe) -> Puzzle | None:
    """A word gives way to a like one of as many letters. Only the decoys that would give a second answer change."""
    (sequence, phrase, values), asked = json.loads(puzzle.rule), options_of(recipe, Trail)
    if phrase not in _OF_WORDS or _saying(asked, asked.labels()).phrase not in _OF_WORDS:
        return None
    old = Trail(values["word"]).word
    if len(letters_of(old)) != len(letters_of(asked.word)) or not is_mend(old, asked.word):
        return None
    if not (trail := next((one for one in _spellings(recipe) if len(one.labels()) == len(sequence)), None)):
        return None
    route, ways = shortest_walk(puzzle, rule(puzzle)), links_of(len(puzzle.mesh), puzzle.passages)
    dice = Dice("mend", old, trail.first)
    decoys = kept_decoys(puzzle, route, trail.labels(), dice)
    for is_lenient in (False, True):
        labelling = Labelling(puzzle.mesh, ways, route, trail, is_lenient)
        if labelling.has_one_answer() and is_as_clean(puzzle, route, decoys | labelling.labels):
            labelling.keep(decoys)
            if labelling.fill(dice):
                return _labelled(puzzle, labelling)
    return None


def as_printed(puzzle: Puzzle, _recipe: Recipe, locale: Locale) -> Puzzle:
    return with_clean_decoys(puzzle, shortest_walk(puzzle, rule(puzzle)), locale.language)


def _example_texts(puzzle: Puzzle, locale: Locale) -> tuple[list[str], str]:
    """The start of the page's own sequence, which its rule gives away anyhow. A word gets another in its place."""
    labels, phrase, _ = json.loads(puzzle.rule)
    if phrase in _OF_WORDS:
        return example_word(labels, locale)
    if len(labels) < EXAMPLE_LETTERS:
        labels = list("12345" if labels[0].isdigit() else "ABCDE")
    return [*labels[:EXAMPLE_LETTERS], labels[4], labels[0], labels[3]], ""


def refusals(recipe: Recipe) -> list[Refusal]:
    found = refusals_of_full_grid(recipe)
    sizes, length = GRIDS[recipe.grid].sizes, len(options_of(recipe, Trail).labels())
    if recipe.size:
        cells, extent = sizes.cells_in(recipe.size), sizes.extent(recipe.size)
        remedy = f"Remove size, or write size: {sizes.spelled(_size(recipe, length))}."
        if cells < _FEWEST_FOR_LABEL * length or min(extent) < _NARROWEST:
            found.append(Refusal(f"a trail of {length} labels cannot fit this size", remedy, ("size",)))
        elif extent[not recipe.sideways] >= length or cells > _MOST_FOR_LABEL * length:
            found.append(Refusal(f"a trail of {length} labels is too short for this size", remedy, ("size",)))
    return found


KIND = Kind(
    "Follow a count, the alphabet or a word, through a grid of labels.",
    make,
    options=read_trail,
    offers={"trail": ["1 to 20"], "step": []},
    refusals=refusals,
    mended=mended,
    rule=rule,
    says=lambda puzzle: Phrase(*json.loads(puzzle.rule)[1:]),
    text_keys=["trail"],
    example=Demo(Patch(4, 2), (0, 1, 5, 6, 7), [(0, 4), (1, 2, 3, 7)], _EXAMPLE_LABELS, _example_texts),
    as_printed=as_printed,
    # By its length alone, so that two trails of one sequence print one level.
    usual_rating=lambda puzzle: rating_of(_EFFORT_FOR_LABEL * len(json.loads(puzzle.rule)[0])),
    remedies=lambda recipe: ["use a shorter sequence"] * (not recipe.size),
)
