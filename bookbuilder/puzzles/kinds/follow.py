"""Step only on the cells that show one letter, number, word or picture. There are no walls, so it alone shows the way.

Those cells are a tree whose branches touch nowhere, not even at a corner. So there is one way, however a child steps.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.art import cast
from bookbuilder.art.drawings.parts import CAST
from bookbuilder.base import limits, words
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal, Verbatim
from bookbuilder.carve.maze import Maze, doors_of
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.making import grid_mesh, stretched_mesh
from bookbuilder.mesh.mesh import Mesh, Patch
from bookbuilder.puzzles.ends import facings, openings
from bookbuilder.puzzles.kind import Demo, Kind, Locale, Phrase, options_of
from bookbuilder.puzzles.labels.alphabets import one_text
from bookbuilder.puzzles.labels.full_grids import refusals_of_full_grid, size_with
from bookbuilder.puzzles.labels.look_alikes import SHAPES, is_common_word, like_picture, like_text
from bookbuilder.puzzles.labels.mending import is_mend
from bookbuilder.puzzles.labels.rude import with_clean_choices
from bookbuilder.puzzles.levels.requirements import NEXT_CELL, surroundings
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.puzzles.rating import effort_of, rating_of
from bookbuilder.puzzles.recipe import ASPECTS, Recipe
from bookbuilder.puzzles.roles import LABEL, PICTURED, TAUGHT
from bookbuilder.puzzles.solver import Rule
from bookbuilder.puzzles.twists import is_at_level
from bookbuilder.typeset.breaks import clusters

_LEVELS = (1, 3)
_SHOWING = 0.42  # the share of the cells that show the target
_ON_ROUTE = 0.72  # and the share of those that are on the route
_FEWEST_CELLS, _MOST_CELLS, _NARROWEST = 20, 600, 4  # in a maze of a given size
_WIDER = 0.18  # a word's cells, for each letter after its first
_FOR_REPEAT = 0.03  # more cells, for each attempt that repeated another maze: a tiny grid has few ways
_WALKS, _TRIES = 30, 60  # for one route; and routes, for one puzzle
_RUNS_ON, _LONGEST = 2, 5  # cells of a false start: one has at least the first, and none is laid longer than the second
_STRAIGHT = 0.3  # what a route loses for a cell at which it does not turn, against one that it comes near
_OTHER_NAMES = {"disc": "circle", "rhombus": "diamond"}
_NAMED = re.compile(r"(?:the )?(?:(?P<word>word)|letter|number|shape) [\"“]?(?P<text>[^\s\"”]+)[\"”]?", re.IGNORECASE)
_SEVERAL = re.compile(r"(?!ss)(\d+|[^\W\d_])['’]?s")  # Bs, b's or 7s; but ss is taught as it stands
_HOW_TO_ASK = "Write a letter, a number, a word or a picture's name, as in puzzle: {follow: B}."


class Target(NamedTuple):
    """What is followed. It is part of a recipe."""

    label: str
    is_picture: bool = False

    def look_alikes(self, language: str = "en") -> list[str]:
        return like_picture(self.label) if self.is_picture else list(like_text(self.label, language))


def _meant(text: str, asked: str) -> tuple[str, str]:
    """What is meant by "the letter B", "the word cat", "Bs" or "7s", and how it is to be shown."""
    if asked != "word" and (named := _NAMED.fullmatch(text)):
        text, asked = named["text"], "word" if named["word"] else asked
    several = asked != "word" and not is_common_word(text.lower()) and _SEVERAL.fullmatch(text)
    return several[1] if several else text, asked


def _picture_named(text: str) -> str | None:
    """The shape or picture that has that name, or that plural."""
    stems = (stem for stem in words.singulars(text) if len(stem) > 1)
    names = (_OTHER_NAMES.get(name, name) for name in (text, *stems))
    return next((name for name in names if name in SHAPES or cast.find(name)), None)


def _options(typed: dict[str, object]) -> Target:
    if isinstance(typed.get("follow"), Verbatim) and "as" not in typed:  # a pupil called Rose is no picture
        typed = typed | {"as": "word"}
    shown_as = words.one_of("way to show it", ["auto", "word", "picture"])
    found = words.keyed(typed, {"follow": lambda value: one_text("target", value), "as": shown_as})
    if not (text := found.get("follow")):
        raise Refusal("there is nothing to follow", _HOW_TO_ASK)
    text, asked = _meant(text, found.get("as", "auto"))
    name = _picture_named(text.lower())
    if asked == "picture" and not name:
        remedy = words.suggestion(text, [*SHAPES, *CAST], "pictures")
        raise Refusal(f"unknown picture {words.quoted(text)}", remedy, ("follow",))
    is_word = is_common_word(text.lower()) or text.isdecimal() or (len(text) == 1 and text.isalpha())
    if name and (asked == "picture" or (asked == "auto" and not is_word)):
        return Target(name, is_picture=True)
    if (count := len(clusters(text))) > limits.FOLLOW_LETTERS:
        cause = (
            f"{words.quoted(text)} has {count} letters, and no more than {limits.FOLLOW_LETTERS} can be read in a cell"
        )
        raise Refusal(cause, "Use a shorter word, or spell this one out with trail in place of follow.", ("follow",))
    if "," in text:
        remedy = "For one on each maze, write puzzle: [{follow: b}, {follow: d}]."
        raise Refusal("a maze has one thing to follow", remedy, ("follow",))
    if len(like_text(text)) < 2:
        raise Refusal(f"nothing is known that looks like {words.quoted(text)}", _HOW_TO_ASK, ("follow",))
    return Target(text)


def _is_word(target: Target) -> bool:
    return not target.is_picture and len(clusters(target.label)) > 1


def _mesh(recipe: Recipe, dice: Dice, repeats: int) -> Mesh:
    target = options_of(recipe, Target)
    stretch = 1 + _WIDER * (len(clusters(target.label)) - 1) * (recipe.grid == "square" and _is_word(target))
    cells = effort_of(recipe.target or _LEVELS[0]) / _SHOWING * (1 + _FOR_REPEAT * repeats)
    size = recipe.size or size_with(recipe.grid, cells, ASPECTS[recipe.proportions] / stretch, _NARROWEST)
    return stretched_mesh(size, stretch) if stretch > 1 else grid_mesh(recipe.grid, size, dice)


class _Tree:
    """The cells that show the target, as they grow."""

    def __init__(self, mesh: Mesh, route: list[int], dice: Dice) -> None:
        self.mesh, self.cells, self.dice = mesh, dict.fromkeys(route), dice

    def onward(self, cell: int) -> list[int]:
        """Where it can grow from a cell: to one that touches no other, but at a corner those next to that cell."""
        mesh, cells = self.mesh, self.cells

        def is_free(new: int) -> bool:
            touched = (other for corner in mesh.cells[new].corners for other in mesh.cells_at[corner] if other in cells)
            own = set(mesh.neighbours[cell]).difference(mesh.neighbours[new])
            return new not in cells and all(other == cell or other in own for other in touched)

        return list(filter(is_free, mesh.neighbours[cell]))

    def grow(self, cell: int, most: int) -> list[int]:
        """Grows a branch of up to so many cells from one, and returns them."""
        grown = list[int]()
        while len(grown) < most and (onward := self.onward(cell)):
            grown.append(cell := self.dice.choice(onward))
            self.cells[cell] = None
        return grown


def _routes(mesh: Mesh, start: int, finishes: set[int], length: int, dice: Dice) -> Iterator[list[int]]:
    """Routes of no more than that length. Each walk backs out of where it is stuck, for a while."""
    for _ in range(_WALKS):
        tree = _Tree(mesh, [start], dice)
        choices = [dice.shuffled(tree.onward(start))]
        for _ in range(len(mesh) * 2):
            if choices[-1] and len(tree.cells) < length:
                tree.cells[cell := choices[-1].pop()] = None
                choices.append(dice.shuffled(tree.onward(cell)))
                if cell in finishes and len(tree.cells) > _ON_ROUTE * length:
                    yield list(tree.cells)
                    break
            elif len(choices) > 1:
                choices.pop()
                tree.cells.popitem()


def _merit(mesh: Mesh, route: list[int]) -> float:
    at = mesh.centers
    moves = [(at[b][0] - at[a][0], at[b][1] - at[a][1]) for a, b in pairwise(route)]
    straights = sum(a == b for a, b in pairwise(moves))
    return surroundings(mesh, NEXT_CELL).reach(route) * len(mesh) - _STRAIGHT * straights


def _with_false_starts(mesh: Mesh, route: list[int], count: int, dice: Dice) -> list[int] | None:
    """The route and false starts beside it, up to so many cells in all. None if none of them runs on."""
    tree, longest = _Tree(mesh, route, dice), 0
    for cell in dice.shuffled(route[:-1]):
        most = min(_RUNS_ON + dice.below(_LONGEST - 1), count - len(tree.cells))
        if len(grown := tree.grow(cell, most)) == 1:  # a stub fools nobody, and takes the room of one that would
            tree.cells.popitem()
        longest = max(longest, len(grown))
    for cell in dice.shuffled(cell for cell in tree.cells if cell != route[-1]):
        tree.grow(cell, min(_LONGEST, count - len(tree.cells)))
    return list(tree.cells) if longest >= _RUNS_ON else None


def _labelled(puzzle: Puzzle, showing: list[int], language: str) -> Puzzle:
    """The puzzle with its target in those cells, and in the others its look-alikes in that language."""
    target, mesh, dice = target_of(puzzle), puzzle.mesh, Dice("follow", *sorted(showing))
    others, labels = target.look_alikes(language), dict.fromkeys(showing, target.label)
    for cell in range(len(mesh)):
        if cell not in labels:  # a run of one look-alike would pass for a way
            beside = [labels.get(other) for other in mesh.neighbours[cell]]
            labels[cell] = min(dice.shuffled([others[0], *others]), key=beside.count)
    puzzle = replace(puzzle, tokens=tuple(LABEL.at(cell, labels[cell]) for cell in range(len(mesh))))
    return with_clean_choices(puzzle, showing, others, language)


def _attempt(recipe: Recipe, dice: Dice, repeats: int) -> tuple[Puzzle, list[int]] | None:
    """A puzzle with no labels yet, and the cells for its target."""
    mesh = _mesh(recipe, dice, repeats)
    count = round(effort_of(recipe.target) if recipe.target else _SHOWING * len(mesh))
    starts, ends = (openings(mesh, facing) for facing in facings(recipe.sideways))
    start, finishes = dice.choice(starts), {end.cell: end for end in ends}
    longest = min(round(_ON_ROUTE * count) + _RUNS_ON, count - _RUNS_ON)
    routes = _routes(mesh, start.cell, set(finishes), longest, dice)
    route = max(routes, key=lambda route: _merit(mesh, route), default=None)
    if not route or not (showing := _with_false_starts(mesh, route, count, dice)):
        return None
    finish = finishes[route[-1]]
    maze, rule = Maze(mesh, doors_of(mesh, mesh.pairs), (), recipe.algorithm), json.dumps(options_of(recipe, Target))
    return Puzzle(maze, start, finish, rating_of(len(showing)), rule=rule), showing


def make(recipe: Recipe, dice: Dice, repeats: int) -> Puzzle:
    for found in filter(None, (_attempt(recipe, dice, repeats) for _ in range(_TRIES))):
        if is_at_level(found[0].rating, recipe.target):
            return _labelled(*found, "en")
    if recipe.size:
        raise Refusal("no way of this level could be laid at this size", "Remove size or difficulty.", ("size",))
    raise Refusal("no way could be laid on this grid", "Use another grid.", ("grid",))


def target_of(puzzle: Puzzle) -> Target:
    return Target(*json.loads(puzzle.rule))


def _showing(puzzle: Puzzle) -> list[int]:
    label = target_of(puzzle).label
    return [token.cell for token in puzzle.tokens if token.text == label]


def rule(puzzle: Puzzle) -> Rule:
    showing = set(_showing(puzzle))
    return Rule((), lambda state, cell: state if cell in showing else None, lambda _state: True)


def _as_compared(puzzle: Puzzle) -> Maze:
    """With no walls, all grids of a size are the same maze. It is the ways on its target that differ."""
    showing = set(_showing(puzzle))
    return Maze(puzzle.mesh, doors_of(puzzle.mesh, filter(showing.issuperset, puzzle.mesh.pairs)))


def mended(puzzle: Puzzle, recipe: Recipe) -> Puzzle | None:
    """A like word, or the same letter in its other case, takes the same cells."""
    old, new = target_of(puzzle), options_of(recipe, Target)
    if old.is_picture != new.is_picture or not is_mend(old.label, new.label):
        return None
    return _labelled(replace(puzzle, rule=json.dumps(new)), _showing(puzzle), "en")


def _saying(puzzle: Puzzle) -> Phrase:
    label, is_picture = target_of(puzzle)
    sort = "number" if label.isdecimal() else "letter" if len(clusters(label)) == 1 else "word"
    return Phrase(f"rule_follow_{'picture' if is_picture else sort}", {"label": label})


def _example_texts(puzzle: Puzzle, locale: Locale) -> tuple[list[str], str]:
    target = target_of(puzzle)
    return [target.label] * 4 + target.look_alikes(locale.language), ""


def refusals(recipe: Recipe) -> list[Refusal]:
    found, sizes = refusals_of_full_grid(recipe), GRIDS[recipe.grid].sizes
    if recipe.size and not (
        _FEWEST_CELLS <= sizes.cells_in(recipe.size) <= _MOST_CELLS and min(sizes.extent(recipe.size)) >= _NARROWEST - 1
    ):
        remedy = f"Remove size, or use one with {_FEWEST_CELLS} to {_MOST_CELLS} cells, such as 6x7."
        found.append(Refusal("puzzle: follow cannot have this size", remedy, ("size",)))
    return found


KIND = Kind(
    "Step only on one letter, number, word or picture, among its look-alikes. {follow: B}",
    make,
    options=_options,
    offers={"follow": ["B"], "as": []},
    text_keys=["follow"],
    refusals=refusals,
    levels=_LEVELS,
    mended=mended,
    rule=rule,
    says=_saying,
    shows=lambda puzzle: target_of(puzzle).label,
    look=lambda puzzle: PICTURED if target_of(puzzle).is_picture else TAUGHT,
    example=Demo(
        Patch(3, 2), (0, 1, 4, 5), [(0, 3, 4), (1, 2, 5)], [*map(LABEL.at, (0, 1, 4, 5, 2, 3))], _example_texts
    ),
    as_printed=lambda puzzle, _recipe, locale: _labelled(puzzle, _showing(puzzle), locale.language),
    as_compared=_as_compared,
    fills_grid=True,
    remedies=lambda recipe: ["use a shorter word"] * _is_word(options_of(recipe, Target)),
)
