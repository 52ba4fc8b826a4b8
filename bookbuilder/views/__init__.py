"""What a view is. Each is a package here, and a config calls it by that package's name.

A view has a module for each stage that asks it something, and is loaded one module at a time: `laying.py` defines
LAYING, `placing.py` PLACING, `painting.py` PAINTING, and `proving.py` PROVING. No other code imports a view.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

if TYPE_CHECKING:
    from bookbuilder.base.dice import Dice
    from bookbuilder.base.errors import Refusal
    from bookbuilder.base.geometry import Box, Point
    from bookbuilder.catalog.colors import Ink
    from bookbuilder.diagrams.diagram import Diagram, DiagramOptions
    from bookbuilder.diagrams.fitting import Fit
    from bookbuilder.marks.marks import Mark
    from bookbuilder.mesh.mesh import Mesh
    from bookbuilder.paint.layers import LayerOptions
    from bookbuilder.plan.design import Design
    from bookbuilder.plan.entries import Entry
    from bookbuilder.plan.placing.heading import Heading
    from bookbuilder.plan.placing.slots import Slot
    from bookbuilder.proof.ink.printed import Faults, Printed
    from bookbuilder.proof.ink.tones import Disc, Tones
    from bookbuilder.puzzles.levels.carving import MeshMaker
    from bookbuilder.puzzles.puzzle import Puzzle, Token
    from bookbuilder.puzzles.recipe import Recipe

VIEWS = tuple(sorted(path.parent.name for path in Path(__file__).parent.glob("*/laying.py")))


class Laying(NamedTuple):
    """How a view lays out the mesh of a recipe. A change here gives a seed other mazes."""

    about: str  # a line for `bookbuilder list`
    mesh_makers: Callable[[Recipe], list[MeshMaker]]  # its ways to lay a mesh, the best first
    token_cells: Callable[[Puzzle], set[int]]  # the cells with room for a token
    refusals: Callable[[Recipe], list[Refusal]] = lambda _recipe: []  # of keys that mean nothing in this view
    # Whether a finished maze has room for a new or changed token, among all that it is then to have.
    has_room: Callable[[Puzzle, Token, Sequence[Token]], bool] = lambda _puzzle, _token, _tokens: True
    easiest: Callable[[Recipe], float] = lambda _recipe: 1  # the lowest level at which it can show a recipe
    hardest: Callable[[Recipe], float] = lambda _recipe: inf  # the highest level that it can show
    has_scene: bool = False  # it is a picture of its chapter's scene, and always shows its ends
    needs_scene: bool = False  # if the chapter names none, it gets a plain ground
    has_line_drawing: bool = False  # so it does in a theme with pictures; in any other, it is then a line drawing
    is_mixed: bool = True  # whether `view: mixed` may choose it, if it has a scene
    is_on_foot: bool = False  # it has stairs or ladders, so its scene gives it no vehicle for a hero
    weaves: Callable[[Recipe], bool] = lambda _recipe: False  # whether it has bridges, if `weave` is not given
    # A puzzle that needs no search for its level, if the recipe has one. The int counts attempts that repeated.
    without_search: Callable[[Recipe, Dice, int], Puzzle | None] = lambda _recipe, _dice, _repeats: None
    # Points along a maze that is one road, on land of width 1. Such mazes repeat each other when these are near.
    road_of: Callable[[Mesh], list[Point] | None] = lambda _mesh: None
    # The names of heroes and goals that suit it, for a maze that no scene, subject or key gives any.
    pairs: Callable[[Recipe], Sequence[tuple[str, str]]] = lambda _recipe: ()
    sets_size: bool = False  # it has no room for a mesh much larger or smaller than a level's usual one
    is_eased: bool = False  # after carving, its ways are moved into curves, and its shortest dead ends dropped
    seconds: float = 0  # about how long it adds to the making of a maze, which tells whether workers would pay


class Placing(NamedTuple):
    """How a view makes a puzzle's diagram, and fits that in the room that a page gives it."""

    diagram: Callable[[Puzzle, list[int], DiagramOptions], Diagram]  # the list is the route, or the first part of it
    fit: Callable[[Design, Entry, Box], Fit]  # scales and places a puzzle and its markers in a frame
    fit_answer: Callable[[Design, Entry, Box], Fit]
    shows_picture: Callable[[Entry, float], bool]  # whether a token of that radius shows its picture, and not a sign
    least_opening: Callable[[Puzzle], float] = lambda _puzzle: 0  # in points, if it needs more than its theme asks
    fills_frame: bool = False  # nothing else may stand in its frame, however little of that its maze takes
    # Two more ways to fit: with its pictures in the page's corners, and with smaller markers. bare/ explains both.
    fit_in_corners: Callable[[Design, Entry, Box, Box, float, float], tuple[Heading, Fit] | None] = lambda *_: None
    fit_squeezed: Callable[[Design, Entry, Box], Fit | None] = lambda *_: None


class Pictured(NamedTuple):
    """How a view that is a whole picture shows a maze on a cover. Other mazes are drawn in the cover's own lines."""

    # Given a frame, the sheet that its ground fills, and an ink for its route. It bleeds if those two boxes differ.
    marks: Callable[[Design, Entry, Box, Box, Ink | None], list[Mark]]
    ground_color: Callable[[Design, Entry], object]  # a shop's listing picks pages that differ in it
    needs_scene: bool = False  # with none, its maze is no picture


class Painting(NamedTuple):
    """How a view paints a maze."""

    marks: Callable[[Design, Slot], list[Mark]]  # of a puzzle or an answer, with its tokens and ends
    layers: Callable[[Design, Slot, LayerOptions, Box], tuple[list[Mark], list[Mark]]]  # puzzle and answer, to export
    # A solved maze for the page on how to solve, given the book's entries. With no marks, the page draws walls.
    worked_example: Callable[[Design, Sequence[Entry], Box], list[Mark]] = lambda *_: []
    pictured: Pictured | None = None
    # A puzzle whose picture fills a whole sheet, given in the page's points. With no marks, it keeps to its frame.
    off_page: Callable[[Design, Slot, Box], list[Mark]] = lambda *_: []
    seconds: float = 0  # about how long it adds to the painting of a maze


class Proving(NamedTuple):
    """The method that proves a view in ink. It works from the puzzle alone, and shares no code with the painting."""

    area: Callable[[Mesh], Box]  # the part of the page to read, in the mesh's units
    tones: list[int]  # for each of the 256 greys in a puzzle: PAPER, ROUTE or WALL
    check: Callable[[Printed, list[int], Tones, Sequence[Disc], Faults], None]  # given the route, and the tokens' ink
    pad_radius: Callable[[Mesh, Token], float] | None = None  # if its tokens lie on round pads, not between walls


@cache
def laying(view: str) -> Laying:
    return cast(Laying, import_module(f"{__name__}.{view}.laying").LAYING)


@cache
def placing(view: str) -> Placing:
    return cast(Placing, import_module(f"{__name__}.{view}.placing").PLACING)


@cache
def painting(view: str) -> Painting:
    return cast(Painting, import_module(f"{__name__}.{view}.painting").PAINTING)


@cache
def proving(view: str) -> Proving:
    return cast(Proving, import_module(f"{__name__}.{view}.proving").PROVING)
