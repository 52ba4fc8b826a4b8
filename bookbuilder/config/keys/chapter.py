"""The schema of a chapter, and the recipes that it gives."""

from collections.abc import Iterable
from math import lcm
from typing import Annotated, Any, Self

from pydantic import model_validator

from bookbuilder import views
from bookbuilder.art.subjects import GEOMETRIC_SHAPES, OwnImage, Shape
from bookbuilder.base import limits, words
from bookbuilder.base.dice import digest
from bookbuilder.base.errors import Refusal, Refusals, counted
from bookbuilder.base.words import InTurn
from bookbuilder.carve.algorithms import ALGORITHMS, NEWEST
from bookbuilder.catalog.pictures import LISTED, SETS
from bookbuilder.catalog.scenes import SCENES
from bookbuilder.config.keys import values
from bookbuilder.config.keys.appearance import StyleKeys
from bookbuilder.config.keys.assets import PAGES, Assets, ExtraPage, Pair, PartialPair, extra_pages
from bookbuilder.config.keys.scenes import SceneChoice, scene_choices
from bookbuilder.config.keys.section import Flag, Section, Seed, Text, in_code, key, offers, parsed, with_files
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.puzzles.ends import ENDS
from bookbuilder.puzzles.kinds import KINDS, refusals_of
from bookbuilder.puzzles.puzzle import BARE, PLAIN
from bookbuilder.puzzles.rating import LEVEL_NAMES
from bookbuilder.puzzles.recipe import MAZE_KEYS, Choice, Recipe
from bookbuilder.views import VIEWS

USUAL_COUNT = 10
_VIEW_OF_A_SCENE = "roads"

_algorithm = words.one_of("algorithm", ALGORITHMS, {
    "recursive backtracker": "backtracker", "recursive backtracking": "backtracker", "backtracking": "backtracker",
    "depth first": "backtracker", "dfs": "backtracker",
    "recursive division": "division", "hunt & kill": "hunt-and-kill",
})  # fmt: skip
_grid = words.one_of("grid", GRIDS, {other: name for name, grid in GRIDS.items() for other in grid.also_called})
_ends = words.one_of("kind of ends", ENDS, {"centre": "center", "middle": "center"})

_VIEWS = ["none" if name == BARE else name for name in VIEWS]
_PUZZLES = [name for name, kind in KINDS.items() if not kind.has_own_key]


def _puzzle(value: object) -> Choice:
    """A kind's name, or its options under that name."""
    typed = value if isinstance(value, dict) else {words.single(value): None}
    names = {words.squashed(key): key for key in typed}
    name = next((name for name in _PUZZLES if words.squashed(name) in names), None)
    name = name or words.one_of("kind of puzzle", _PUZZLES)(next(iter(typed), ""))
    if options := KINDS[name].options:
        return Choice(name, options(typed))
    if any(typed.values()):
        raise Refusal(f"{name} has no options", f"Write just {name}.")
    return Choice(name)


def _view(value: object) -> str:
    return BARE if words.says_no(value) else words.one_of("view", VIEWS)(value)


def _shapes(assets: Assets, value: object) -> object:
    return words.in_turn(value, assets.shape)


Shapes = Annotated[
    tuple[Shape | None, ...], with_files(_shapes), offers([*GEOMETRIC_SHAPES, *LISTED], "object", "array", "integer")
]
Pages = Annotated[tuple[ExtraPage, ...] | None, with_files(extra_pages), offers(PAGES, "array", "object")]


def _story(value: object) -> tuple[str, ...]:
    """An empty item leaves its maze without a text."""
    return words.each(value, lambda item: "" if item is None else words.text(item))


def item_at(value: object, place: int) -> Any:
    """What a chapter's key gives the maze at a place: the item whose turn it is, if the key is a list."""
    return value[(place - 1) % len(value)] if isinstance(value, InTurn) else value


class Chapter(Section):
    title: Text = key("", "The chapter's heading.", "Chapter and its number")
    intro: Text = key(
        "",
        "Text for its opening page, or else over its first maze; not on worksheets. "
        "`auto` is a sentence on what this algorithm's mazes are like.",
    )
    count: Annotated[int, parsed(words.whole(1, limits.MAZES_IN_BOOK)), offers((), "integer")] = key(
        USUAL_COUNT,
        "How many mazes; with `pupils`, for each pupil.",
        f"`{USUAL_COUNT}`, or one for each item of a longer `shape` or `hidden`; `1` with `pupils`; a share of `pages`",
    )
    algorithm: Annotated[
        tuple[str, ...], parsed(lambda v: words.in_turn(v, _algorithm)), offers(ALGORITHMS, "array")
    ] = key(InTurn(["backtracker"]), f"{in_code(ALGORITHMS)}; or a list, used in turn.", "`backtracker`")
    difficulty: Annotated[
        tuple[float, float] | None, parsed(values.difficulty), offers(LEVEL_NAMES, "number", "array")
    ] = key(
        None,
        f"{in_code(LEVEL_NAMES)}, a number from 0 to 6, or a climb: `easy to hard`.",
        "`medium`, unless `size` or `hidden` is set",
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
    grid: Annotated[tuple[str, ...], parsed(lambda v: words.in_turn(v, _grid)), offers(GRIDS, "array")] = key(
        InTurn(["square"]), f"{in_code(GRIDS)}; or a list.", "`square`"
    )
    shape: Shapes = key(
        InTurn([None]),
        "A name (`heart`, `cat`), an emoji, a letter, a number, `{text: Emma}`, `{image: cat.png}`; or a list. "
        "A text also takes `font: FILE`, and an image `invert: true`.",
        "none",
    )
    loops: Annotated[float, parsed(words.share), offers((), "number")] = key(
        0.0, "The share of dead ends to open, from 0 to 1.", "`0`"
    )
    weave: Flag = key(False, "Paths cross over and under each other. Not on `triangle` or `cairo`.")
    hidden: Shapes = key(
        InTurn([None]), "A shape, as for `shape`, that the solution [draws](hidden-pictures.md); or a list.", "none"
    )
    newest: Annotated[float, parsed(words.share), offers((), "number")] = key(
        NEWEST, "For `growing-tree`: how often it grows from its newest cell and not a random one, from 0 to 1."
    )
    puzzle: Annotated[
        tuple[Choice, ...], parsed(lambda v: words.in_turn(v, _puzzle)), offers(_PUZZLES, "object", "array")
    ] = key(InTurn([Choice()]), f"The [kind of puzzle](puzzles.md): {in_code(_PUZZLES)}; or a list.", f"`{PLAIN}`")
    scene: Annotated[tuple[SceneChoice, ...], with_files(scene_choices), offers(SCENES, "object", "array")] = key(
        (),
        f"The maze is a road through a [place](scenes.md): {in_code(SCENES)}; "
        "your own, as `{ground, path, start, finish, landmarks, props, blockers}`; or a list.",
        "none",
    )
    view: Annotated[tuple[str | None, ...], parsed(lambda v: words.in_turn(v, _view)), offers(_VIEWS, "array")] = key(
        InTurn([None]),
        f"How a maze is [laid out and shown](scenes.md#views): {in_code(_VIEWS)}; or a list.",
        f"`{_VIEW_OF_A_SCENE}` with a `scene`; otherwise `none`",
    )
    pictures: Annotated[
        tuple[Pair | PartialPair | None, ...] | None,
        with_files(Assets.pictures),
        offers([*SETS, "none"], "object", "array", "boolean"),
    ] = key(
        None,
        f"A set ({in_code(SETS)}), `none`, or `{{start: ghost, finish: candy, task: ...}}` "
        "with a name, an emoji or a file at each end, or only some of those keys; or a list.",
        "the scene's, the shape's or the theme's",
    )
    story: Annotated[tuple[str, ...], parsed(_story), offers((), "array")] = key(
        (), "A [text](pages.md#story) for each maze, in order: one, or a list.", "none"
    )
    frame: Annotated[OwnImage | None, with_files(Assets.frame), offers((), "object", "boolean")] = key(
        None, "An image file: your own [border or background](pages.md#frame), behind each maze page."
    )
    before: Pages = key(None, "Pages ahead of the chapter, as in `front`.")
    after: Pages = key(None, "Pages after its last maze, likewise.")
    style: StyleKeys = key(StyleKeys.model_construct(), "As the book's, which it overrides key by key.", "the book's")
    per_page: Annotated[int, parsed(values.per_page(1, 2, 4, 6)), offers((1, 2, 4, 6))] = key(
        1, "Mazes on a page: 1, 2, 4 or 6."
    )
    seed: Seed = key("", "Any number or text: a new draw for this chapter.")
    reroll: Annotated[dict[int, int], parsed(values.rerolls), offers((), "integer", "array", "object")] = key(
        {},
        "A new draw for single mazes, by their place in the chapter: `[3, 7]`. Name a place twice for yet another.",
        "none",
    )

    @property
    def climb(self) -> tuple[float, float] | None:
        return self.difficulty or (None if self.size else (3.0, 3.0))

    @property
    def only_algorithm(self) -> str | None:
        return self.algorithm[0] if len(set(self.algorithm)) == 1 else None

    @property
    def starts_with_first_mazes(self) -> bool:
        return bool(self.difficulty and min(self.difficulty) < 1)

    @property
    def in_scene(self) -> bool:
        """Whether its mazes have a scene. All of a climb from under level 1 has one, so that it looks like one book."""
        return bool(self.scene) or self.starts_with_first_mazes

    def recipe(self, place: int, proportions: str = "portrait") -> Recipe:
        """What the chapter alone decides about its maze at a place, counted from 1."""
        keys: dict[str, Any] = {name: item_at(getattr(self, name, None), place) for name in MAZE_KEYS}
        climb = self.difficulty if keys["hidden"] else self.climb
        keys["target"] = climb and round(climb[0] + (climb[1] - climb[0]) * (place - 1) / max(self.count - 1, 1), 4)
        keys["newest"] = self.newest if keys["algorithm"] == "growing-tree" else NEWEST
        keys["view"] = keys["view"] or (_VIEW_OF_A_SCENE if self.in_scene else BARE)
        own_seed, reroll = self.seed and digest(self.seed), self.reroll.get(place, 0)
        return Recipe("", own_seed=own_seed, place=place, reroll=reroll, proportions=proportions, **keys)

    def refusals_at(self, places: Iterable[int]) -> list[Refusal]:
        """What has no meaning in the mazes at those places. Each cause is given once."""
        recipes = map(self.recipe, places)
        return list({one.cause: one for recipe in recipes for one in refusals_of(recipe)}.values())

    @model_validator(mode="after")
    def _leaves_no_shape_out(self) -> Self:
        listed = max(len(self.shape), len(self.hidden))
        return self if "count" in self.model_fields_set else self.model_copy(update={"count": max(self.count, listed)})

    @model_validator(mode="after")
    def _suits_first_mazes(self) -> Self:
        if self.starts_with_first_mazes and (refusals := self._not_for_first_mazes(max(self.difficulty or ()))):
            raise Refusals(refusals)
        return self

    def _not_for_first_mazes(self, hardest: float) -> list[Refusal]:
        clashes = {
            "shape": any(self.shape),
            "hidden": any(self.hidden),
            "size": self.size,
            "grid": not {"square", "organic"}.issuperset(self.grid),
            "algorithm": not all(ALGORITHMS[name].any_grid for name in self.algorithm),
            "ends": self.ends != "edges",
            "weave": self.weave,
            "loops": self.loops,
            "puzzle": any(choice.kind != PLAIN for choice in self.puzzle),
            "show_ends": not self.show_ends,
        }
        cause = "a maze under difficulty 1 is one wide road between two pictures, so it cannot have this {}"
        remedy = "Remove it, or move it to a chapter that starts at {} or above."
        found = [
            Refusal(cause.format(key), remedy.format("easy" if key in ("puzzle", "hidden") else "beginner"), (key,))
            for key, value in clashes.items()
            if value
        ]
        if self.intro.lower() == "auto":
            cause = "intro: auto describes an algorithm, and a maze under difficulty 1 has none"
            found.append(Refusal(cause, "Write your own sentence, or remove it.", ("intro",)))
        if hardest > views.laying(_VIEW_OF_A_SCENE).hardest:
            cause = "a climb from under difficulty 1 is all roads, which run only up to hard"
            found.append(Refusal(cause, "End it at hard or below, and go on in another chapter.", ("difficulty",)))
        return found

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        turns = min(self.count, lcm(*(len(value) for _, value in self if isinstance(value, InTurn))))
        places = range(1, self.count + 1)
        refusals = self.refusals_at([*places[:turns], *places[-turns:]])  # every mixture, at both ends of a climb
        if len(self.story) > self.count:
            cause = f"story has {len(self.story)} texts, but the chapter has {counted(self.count, 'maze')}"
            remedy = f"Write count: {len(self.story)}, or join some texts. Between [ ], quote a text that has a comma."
            refusals.append(Refusal(cause, remedy, ("story", self.count)))
        if self.newest != NEWEST and "growing-tree" not in self.algorithm:
            refusals.append(
                Refusal("newest is a setting of growing-tree", "Use that algorithm, or remove it.", ("newest",))
            )
        if not self.show_ends and any(views.laying(self.recipe(place).view).has_scene for place in places[:turns]):
            cause = "a scene always shows its hero and goal"
            refusals.append(Refusal(cause, "Remove show_ends, or the scene.", ("show_ends",)))
        if not self.show_ends and (ruled := [choice.kind for choice in self.puzzle if choice.kind != PLAIN]):
            cause = f"puzzle: {ruled[0]} has one answer only between its own start and finish"
            refusals.append(Refusal(cause, "Remove show_ends, or puzzle.", ("show_ends",)))
        if refusals:
            raise Refusals(refusals)
        return self
