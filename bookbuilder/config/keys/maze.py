"""The keys that decide or dress a maze. A chapter gives them to all its mazes, and its `mazes` to a single one."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Self, TypeVar

from pydantic import BeforeValidator, model_validator

from bookbuilder.art.subjects import GEOMETRIC_SHAPES, OwnImage, Shape
from bookbuilder.base import limits, words
from bookbuilder.base.errors import Refusal, Refusals
from bookbuilder.base.words import InTurn
from bookbuilder.carve.algorithms import ALGORITHMS, NEWEST
from bookbuilder.catalog.pictures import LISTED, SETS
from bookbuilder.catalog.scenes import SCENES
from bookbuilder.config.keys import values
from bookbuilder.config.keys.appearance import StyleKeys
from bookbuilder.config.keys.assets import Assets, Pair, PartialPair
from bookbuilder.config.keys.road import RoadKeys, road_keys
from bookbuilder.config.keys.scenes import SceneChoice, scene_choice
from bookbuilder.config.keys.section import Flag, Section, Seed, in_code, key, offers, parsed, with_files
from bookbuilder.config.keys.views import MIXED, VIEW_OF_A_SCENE, VIEW_OF_A_SHAPE, VIEWS_TO_CHOOSE
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.puzzles.ends import ENDS
from bookbuilder.puzzles.kinds import KINDS
from bookbuilder.puzzles.puzzle import BARE, PLAIN
from bookbuilder.puzzles.rating import LEVEL_NAMES
from bookbuilder.puzzles.recipe import Choice

T = TypeVar("T")

_algorithm = words.one_of("algorithm", ALGORITHMS, {
    "recursive backtracker": "backtracker", "recursive backtracking": "backtracker", "backtracking": "backtracker",
    "depth first": "backtracker", "dfs": "backtracker",
    "recursive division": "division", "hunt & kill": "hunt-and-kill",
})  # fmt: skip
_grid = words.one_of("grid", GRIDS, {other: name for name, grid in GRIDS.items() for other in grid.also_called})
_ends = words.one_of("kind of ends", ENDS, {"centre": "center", "middle": "center"})

_VIEWS = ["none" if name == BARE else name for name in (*VIEWS_TO_CHOOSE, MIXED)]
_view = words.one_of(
    "view", _VIEWS, {"3d": "terraces", "isometric": "terraces", "mix": MIXED, "plain": BARE, BARE: BARE}
)
_PUZZLES = [name for name, kind in KINDS.items() if not kind.has_own_key]


def _puzzle(assets: Assets, value: object) -> Choice:
    """A kind's name, or its options under that name. One whose tokens are pictures takes a `picture` too."""
    typed = dict(value) if isinstance(value, dict) else {words.single(value): None}
    names = {words.squashed(key): key for key in typed}
    name = next((name for name in _PUZZLES if words.squashed(name) in names), None)
    name = name or words.one_of("kind of puzzle", _PUZZLES)(next(iter(typed), ""))
    kind, picture = KINDS[name], None
    if kind.has_pictures and (key := names.get("picture")):
        picture = words.keyed({key: typed.pop(key)}, {"picture": assets.picture}).get("picture")
    if kind.options:
        return Choice(name, kind.options(typed), picture)
    if any(option and not words.says_yes(option) for option in typed.values()):
        remedy = f"Write just {name}" + f", or {{{name}: true, picture: spider}}" * kind.has_pictures
        raise Refusal(f"{name} has no {'other ' * kind.has_pictures}options", f"{remedy}.")
    return Choice(name, picture=picture)


def _puzzles(assets: Assets, value: object) -> object:
    return _listed(partial(_puzzle, assets), Choice(), value)


def _listed(parse: Callable[[object], T], for_none: T, value: object) -> InTurn[T]:
    """Parses one value or a list, in which `none` stands for a maze that goes without."""
    return words.in_turn(value, lambda item: for_none if words.says_no(item) else parse(item))


def _shapes(assets: Assets, value: object) -> object:
    return words.in_turn(value, assets.shape)


def _scenes(assets: Assets, value: object) -> object:
    return _listed(partial(scene_choice, assets), None, value)


def _story(value: object) -> tuple[str, ...]:
    """An empty item leaves its maze without a text, and so does `none`."""
    return words.each(value, lambda item: "" if item in (None, "none") else words.text(item))


def item_at(value: object, place: int) -> Any:
    """What a key gives the maze at a place: the item whose turn it is, if the key is a list."""
    return value[(place - 1) % len(value)] if isinstance(value, InTurn) else value


Shapes = Annotated[
    tuple[Shape | None, ...],
    with_files(_shapes),
    offers([*GEOMETRIC_SHAPES, *LISTED, "none"], "object", "array", "integer"),
]


class MazeKeys(Section):
    algorithm: Annotated[
        tuple[str, ...], parsed(partial(_listed, _algorithm, "backtracker")), offers(ALGORITHMS, "array")
    ] = key(InTurn(["backtracker"]), f"{in_code(ALGORITHMS)}; or a list.", "`backtracker`")
    difficulty: Annotated[
        tuple[float, float] | None, parsed(values.difficulty), offers(LEVEL_NAMES, "number", "array")
    ] = key(
        None,
        f"{in_code(LEVEL_NAMES)}, a number from 0 to 6, or a climb: `easy to hard`.",
        "`medium`, unless `size` or `hidden` is set; `first` with `road`",
    )
    size: Annotated[tuple[int, int] | None, parsed(values.size), offers((), "integer", "array")] = key(
        None,
        "Columns by rows, `30x40`; for a circle, its rings, the middle cell included. "
        "Without `difficulty` it gives the algorithm's plain output.",
        "chosen for the difficulty",
    )
    ends: Annotated[str, parsed(_ends), offers(ENDS)] = key(
        "edges",
        "`edges` (openings well apart), `corners`, `center` (a room for the goal), "
        "or `longest` (the longest route between two openings that are well apart).",
    )
    show_ends: Flag = key(
        True, "`false` prints the same maze closed and unmarked; the answer shows the suggested ends."
    )
    grid: Annotated[tuple[str, ...], parsed(partial(_listed, _grid, "square")), offers(GRIDS, "array")] = key(
        InTurn(["square"]), f"{in_code(GRIDS)}; or a list.", "`square`"
    )
    shape: Shapes = key(
        InTurn([None]),
        "A name (`heart`, `cat`), an emoji, a letter, a number, `{text: Emma}`, `{image: cat.png}`; or a list. "
        "A text also takes a `font`, and an image `invert: true`.",
        "none",
    )
    loops: Annotated[float, parsed(words.share), offers((), "number")] = key(
        0.0, "The share of dead ends to open, from 0 to 1.", "`0`"
    )
    weave: Annotated[tuple[bool, ...], parsed(partial(_listed, words.flag, False)), offers((), "boolean", "array")] = (
        key(
            InTurn([False]),
            "Paths cross over and under each other; or a list. Not on `triangle` or `cairo`.",
            "`false`; `true` in the views that are made for bridges",
        )
    )
    hidden: Shapes = key(
        InTurn([None]), "A shape, as for `shape`, that the solution [draws](hidden-pictures.md); or a list.", "none"
    )
    newest: Annotated[float, parsed(words.share), offers((), "number")] = key(
        NEWEST, "For `growing-tree`: how often it grows from its newest cell and not a random one, from 0 to 1."
    )
    puzzle: Annotated[tuple[Choice, ...], with_files(_puzzles), offers(_PUZZLES, "object", "array")] = key(
        InTurn([Choice()]), f"The [kind of puzzle](puzzles.md): {in_code(_PUZZLES)}; or a list.", f"`{PLAIN}`"
    )
    scene: Annotated[
        tuple[SceneChoice | None, ...], with_files(_scenes), offers([*SCENES, "none"], "object", "array")
    ] = key(
        InTurn([None]),
        f"The maze stands in a [place](scenes.md): {in_code(SCENES)}; "
        "your own, as `{ground, path, start, finish, landmarks, props, blockers, materials}`; or a list.",
        "none",
    )
    view: Annotated[tuple[str | None, ...], parsed(partial(_listed, _view, BARE)), offers(_VIEWS, "array")] = key(
        InTurn([None]),
        f"How a maze is [laid out and shown](views.md): {in_code(_VIEWS)}; or a list.",
        f"`{VIEW_OF_A_SCENE}` with a `scene`, or `{VIEW_OF_A_SHAPE}` with a `shape` too; otherwise `none`",
    )
    road: Annotated[RoadKeys | None, BeforeValidator(road_keys, RoadKeys | str | float | bool)] = key(
        None,
        "For [pencil control](guides/first-mazes.md#pencil-control): the [keys below](#road), or only a width.",
    )
    pictures: Annotated[
        tuple[Pair | PartialPair | None, ...] | None,
        with_files(Assets.pictures),
        offers([*SETS, "none"], "object", "array", "boolean"),
    ] = key(
        None,
        f"A set ({in_code(SETS)}), `none`, or `{{start: ghost, finish: candy, task: ...}}` "
        "with a name, an emoji, a file or a [person](pictures.md#people) at each end, "
        "or only some of those keys; or a list.",
        "the scene's, the subject's, the shape's or the theme's",
    )
    story: Annotated[tuple[str, ...], parsed(_story), offers((), "array")] = key(
        (), "A [text](pages.md#story) for each maze, in order: one, or a list.", "none"
    )
    frame: Annotated[OwnImage | None, with_files(Assets.frame), offers((), "object", "boolean")] = key(
        None, "An image file: your own [border or background](pages.md#frame), behind a maze's page."
    )
    style: StyleKeys = key(StyleKeys.model_construct(), "As the book's, which it overrides key by key.", "the book's")
    seed: Seed = key("", "Any number or text: a new draw.")


class SingleMaze(MazeKeys):
    """The keys of one maze, which it takes in place of its chapter's."""

    reroll: Annotated[int, parsed(words.whole(0, limits.REROLLS)), offers((), "integer")] = key(
        0, "How many times to draw it again.", "`0`"
    )

    @model_validator(mode="after")
    def _has_one_of_each(self) -> Self:
        lists = (name for name, value in self if (isinstance(value, InTurn) or name == "story") and len(value) > 1)
        refusals = [
            Refusal(f"a single maze takes one {name}", "Keep one item of this list.", (name,)) for name in lists
        ]
        if self.difficulty and len(set(self.difficulty)) > 1:
            refusals.append(Refusal("a single maze has a level, not a climb", "Keep one end of it.", ("difficulty",)))
        if self.road and len(self.road.stroke or ()) > 1:
            refusals.append(
                Refusal("a single maze takes one stroke", "Keep one item of this list.", ("road", "stroke"))
            )
        if self.road and len(set(self.road.width or ())) > 1:
            refusals.append(Refusal("a single maze has a width, not a climb", "Keep one end of it.", ("road", "width")))
        if refusals:
            raise Refusals(refusals)
        return self
