"""The schema of a chapter, and the keys and the recipe that it gives each of its mazes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import lcm
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, model_validator

from bookbuilder import views
from bookbuilder.base import limits, words
from bookbuilder.base.dice import digest
from bookbuilder.base.errors import Clash, Key, Refusal, Refusals
from bookbuilder.base.words import InTurn
from bookbuilder.carve.algorithms import NEWEST
from bookbuilder.config.keys import values
from bookbuilder.config.keys.assets import PAGES, ExtraPage, extra_pages
from bookbuilder.config.keys.maze import MazeKeys, SingleMaze, item_at
from bookbuilder.config.keys.section import Groups, Text, key, offers, parsed, with_files
from bookbuilder.config.keys.views import MIXED, VIEW_OF_A_SCENE, usual_view, view_in_turn, views_to_mix
from bookbuilder.puzzles.kinds import KINDS, at_nearest_level, refusals_of
from bookbuilder.puzzles.puzzle import BARE, PLAIN
from bookbuilder.puzzles.rating import printed_level
from bookbuilder.puzzles.recipe import MAZE_KEYS, Recipe

USUAL_COUNT = 10
_DEFAULTS = MazeKeys.model_construct()
# The keys that can clash with a maze's own. The last to give way comes first.
YIELDING = ("road", "puzzle", "hidden", "shape", "view", "scene", "weave", "loops", "grid", "ends", "size", "algorithm")
_FIRST = (0.0, 0.0)  # the climb of a chapter with a `road`

Pages = Annotated[tuple[ExtraPage, ...] | None, with_files(extra_pages), offers(PAGES, "array", "object")]
Places = Annotated[tuple[int, ...], parsed(values.places), offers((), "integer", "array")]


def _by_place(value: object) -> object:
    """Checks that `mazes` has keys under places, each place once. A place with no keys is as if it were not there."""
    if words.says_no(value):
        return {}
    if not isinstance(value, dict) or not all(place.isascii() and place.isdecimal() for place in value):
        example = "For one maze, write its place: mazes: {3: {difficulty: hard}}"
        is_keys = isinstance(value, dict)
        hint = "Name one place at a time." if is_keys else "A chapter's count is its number of mazes."
        raise Refusal("this holds keys for single mazes", f"{hint} {example}")
    values.places(list(value))
    return {place: keys for place, keys in value.items() if keys is not None}


class Chapter(MazeKeys):
    title: Text = key("", "The chapter's heading.", "Chapter and its number")
    intro: Text = key(
        "",
        "Text for its opening page, or else over its first maze; not on worksheets. "
        "`auto` is a sentence on what this algorithm's mazes are like.",
    )
    count: Annotated[int, parsed(words.whole(1, limits.MAZES_IN_BOOK)), offers((), "integer")] = key(
        USUAL_COUNT,
        "How many mazes, before `drop`; with `pupils`, for each pupil.",
        f"`{USUAL_COUNT}`, or one for each item of a longer `shape`; one for each item of `hidden`; "
        "`1` with `pupils`; a share of `pages`",
    )
    per_page: Annotated[int, parsed(values.per_page(1, 2, 4, 6)), offers((1, 2, 4, 6))] = key(
        1, "Mazes on a page: 1, 2, 4 or 6."
    )
    before: Pages = key(None, "Pages ahead of the chapter, as in `front`.")
    after: Pages = key(None, "Pages after its last maze, likewise.")
    mazes: Annotated[dict[str, SingleMaze], BeforeValidator(_by_place)] = key(
        {},
        "Keys for [single mazes](editing.md), by their place in the chapter: "
        "`{3: {difficulty: hard, pictures: {start: dog}}}`.",
        "none",
    )
    groups: Groups = key(
        False, "As the book's, for this chapter; or `none`, for the same keys in every group.", "the book's"
    )
    drop: Places = key((), "Places to leave out: `[7]`.", "none")
    order: Places = key((), "Places to print first: `[5, 1]`. The rest follow as drawn.", "none")
    reroll: Annotated[dict[int, int], parsed(values.rerolls), offers((), "integer", "array", "object")] = key(
        {},
        "A new draw for single mazes, by their place in the chapter: `[3, 7]`. Name a place twice for yet another.",
        "none",
    )

    @property
    def places(self) -> list[int]:
        """The places of its mazes, as they are printed."""
        dropped, every = set(self.drop), range(1, self.count + 1)
        return [place for place in dict.fromkeys([*self.order, *every]) if place in every and place not in dropped]

    @property
    def named_places(self) -> dict[Key, int]:
        """The last place that each of its keys names."""
        lists = {"drop": self.drop, "order": self.order, "reroll": self.reroll}
        found: dict[Key, int] = {("mazes", typed): int(typed) for typed in self.mazes}
        return found | {(name,): max(places) for name, places in lists.items() if places}

    @property
    def hides_pictures(self) -> bool:
        return any(self.hidden)

    @property
    def shapes_listed(self) -> int:
        """How many mazes it takes to leave none of its shapes and hidden pictures out."""
        return max(len(self.shape), len(self.hidden))

    @property
    def climb(self) -> tuple[float, float] | None:
        return self.difficulty or (None if self.size else (3.0, 3.0))

    @property
    def only_algorithm(self) -> str | None:
        algorithms = {self.recipe(place).algorithm for place in self.places}
        return algorithms.pop() if len(algorithms) == 1 else None

    @property
    def starts_with_first_mazes(self) -> bool:
        return bool(self.difficulty and min(self.difficulty) < 1)

    @property
    def drills(self) -> object:
        """All of its `road` that decides mazes. Part of a chapter's digest."""
        return self.road and self.road.deciding

    @property
    def in_scene(self) -> bool | tuple[bool, ...]:
        """Whether its mazes have a scene; or for each item of a list with `none`. Part of a chapter's digest."""
        has_scene = tuple(bool(scene) or self.starts_with_first_mazes for scene in self.scene)
        return has_scene if len(set(has_scene)) > 1 else has_scene[0]

    def single(self, place: int) -> tuple[Key, SingleMaze | None]:
        """The keys that `mazes` gives a place, and where they stand."""
        return next(((("mazes", typed), own) for typed, own in self.mazes.items() if int(typed) == place), ((), None))

    def for_maze(self, place: int) -> "Chapter":
        """The chapter with one maze's own keys in place of its own. Those that clash with them give way."""
        if not (own := self.single(place)[1]):
            return self
        given = {name: getattr(own, name) for name in own.model_fields_set - {"seed", "reroll", "style"}}
        if not (self.size and self.difficulty) and given.keys() & {"size", "difficulty"}:  # either sets the other
            given = {"size": None, "difficulty": None} | given
        if own.road:
            given["road"] = own.road.over(self.road)
            if "difficulty" not in given and (own.road.deciding or not self.starts_with_first_mazes):
                given |= {"size": None, "difficulty": _FIRST}
        inherited = [name for name in (*YIELDING, "show_ends") if name in self.model_fields_set - given.keys()]
        chapter = self.model_copy(update={**given, "mazes": {}, "style": own.style.over(self.style)})
        if chapter._refusals_at(place):
            chapter = chapter.model_copy(update={name: getattr(_DEFAULTS, name) for name in inherited})
            for name in inherited:
                wider = chapter.model_copy(update={name: getattr(self, name)})
                chapter = wider if len(wider._refusals_at(place)) <= len(chapter._refusals_at(place)) else chapter
        if item_at(chapter.view, place) != MIXED:
            return chapter
        # It keeps the view that it was drawn with, if it can. Its neighbours keep theirs.
        drawn, names = self._view_at(place), chapter._views_to_mix(place)
        view = drawn if drawn in names else view_in_turn(names, place, list(map(self._view_at, _beside(place))))
        return chapter.model_copy(update={"view": InTurn([view])})

    def recipe(self, place: int, proportions: str = "portrait") -> Recipe:
        """What the chapter asks of its maze at a place, counted from 1. Its level may be out of that maze's reach."""
        if own := self.single(place)[1]:
            recipe = self.for_maze(place).recipe(place, proportions)
            return replace(recipe, reroll=recipe.reroll + own.reroll, maze_seed=own.seed and digest(own.seed))
        recipe = replace(
            self._recipe_without_view(place),
            own_seed=self.seed and digest(self.seed),
            place=place,
            reroll=self.reroll.get(place, 0),
            proportions=proportions,
            shares_page=self.per_page > 1,
            view=self._view_at(place),
        )
        is_given = "weave" in self.model_fields_set
        weaves = not is_given and views.laying(recipe.view).weaves(recipe) and not refusals_of(recipe)
        return replace(recipe, weave=True) if weaves else recipe

    def _recipe_without_view(self, place: int) -> Recipe:
        """A recipe with only the chapter's maze keys at a place, its view aside."""
        keys: dict[str, Any] = {name: item_at(getattr(self, name, None), place) for name in MAZE_KEYS}
        climb = self.difficulty if keys["hidden"] else self.climb
        keys["target"] = climb and round(climb[0] + (climb[1] - climb[0]) * (place - 1) / max(self.count - 1, 1), 4)
        if road := self.road and self.road.at(place, self.count):
            keys["target"] = 0.0  # its width makes the climb
        keys["road"] = road
        keys["newest"] = self.newest if keys["algorithm"] == "growing-tree" else NEWEST
        keys["view"], keys["puzzle"] = BARE, keys["puzzle"]._replace(picture=None)
        return Recipe("", **keys)

    def _views_to_mix(self, place: int) -> Sequence[str]:
        if not self.show_ends:
            return [BARE]
        return views_to_mix(self._recipe_without_view(place), bool(item_at(self.scene, place)))

    def _view_at(self, place: int) -> str:
        """The view at a place, but for any keys that `mazes` gives it."""
        if own := KINDS[item_at(self.puzzle, place).kind].view:
            return own
        if (named := item_at(self.view, place)) == MIXED:
            first_turn = round(10 * self.climb[0]) if self.climb else 0  # so that chapters begin differently
            settled = (other for other in _beside(place) if self._choosing_rank(other) < self._choosing_rank(place))
            return view_in_turn(self._views_to_mix(place), first_turn + place, list(map(self._view_at, settled)))
        if named:
            return str(named)
        recipe, has_scene = self._recipe_without_view(place), bool(item_at(self.scene, place))
        return usual_view(recipe, has_scene or self._goes_with_first_mazes(recipe))

    def _choosing_rank(self, place: int) -> tuple[int, bool]:
        """When a place chooses its view. Of two neighbours, the lower rank goes first, and the other avoids its choice.

        A named view is lowest; then the place with fewer views to choose from; and then the odd place.
        """
        return len(self._views_to_mix(place)) if item_at(self.view, place) == MIXED else 0, place % 2 == 0

    def _goes_with_first_mazes(self, recipe: Recipe) -> bool:
        """Whether a maze with no scene is roads. All that can be are, in a climb from under level 1, to look alike."""
        if not (self.starts_with_first_mazes and self.show_ends):
            return False
        is_low = (recipe.target or 0) <= views.laying(VIEW_OF_A_SCENE).hardest(recipe)
        return is_low and not refusals_of(replace(recipe, view=VIEW_OF_A_SCENE))

    def _refusals_at(self, place: int) -> list[Refusal]:
        """What has no meaning in the maze at a place that has no keys of its own."""
        found = refusals_of(recipe := self.recipe(place))
        if not self.show_ends and views.laying(recipe.view).has_scene:
            cause = "this view always shows its start and finish"
            found.append(Refusal(cause, "Remove show_ends, or the scene or view.", ("show_ends",)))
        if not self.show_ends and recipe.puzzle.kind != PLAIN:
            cause = f"puzzle: {recipe.puzzle.kind} has one answer only between its own start and finish"
            found.append(Refusal(cause, "Remove show_ends, or puzzle.", ("show_ends",)))
        found += self._refusals_of_road(recipe)
        # A size that is merely too large or too small is no clash: it asks for another.
        takes_a_size = not views.laying(recipe.view).sets_size
        return [one if takes_a_size and one.key == ("size",) else Clash(*one.args) for one in found]

    def _refusals_of_road(self, recipe: Recipe) -> list[Refusal]:
        if not self.road:
            return []
        low, high = sorted(self.difficulty or _FIRST)
        if low >= 1 or (recipe.road and (printed_level(low) or high > 1)):
            remedy = "Remove difficulty: a climb such as width: 18mm to 6mm makes the roads harder. Or remove road."
            return [Refusal("road is for difficulty: first, which has no dead ends", remedy, ("road",))]
        if recipe.is_first and not at_nearest_level(recipe).is_first:
            cause = "road makes one plain road, which has no shape, grid, size, bridges, puzzle or other view"
            return [Refusal(cause, "Remove road, or those keys.", ("road",))]
        return []

    def refusals(self) -> list[Refusal]:
        """What has no meaning in its mazes. Each cause is given once, for the first maze that it holds for."""
        turns, singles = lcm(*(len(v) for _, v in self if isinstance(v, InTurn))), set(map(int, self.mazes))
        places = sorted(self.places, reverse=True)
        mixtures = {(place - 1) % turns: place for place in places if place not in singles}
        by_place = {place: self._refusals_at(place) for place in sorted(mixtures.values())}
        found: dict[str, Refusal] = {}
        times = Counter(one.cause for refusals in by_place.values() for one in refusals)
        for place, refusals in by_place.items():
            for one in refusals:
                found.setdefault(one.cause, one if times[one.cause] >= len(by_place) else _where_lists_meet(one, place))
        for place in sorted(singles.intersection(places)):
            for one in self.for_maze(place)._refusals_at(place):
                found.setdefault(one.cause, one.under(*self.single(place)[0]))
        return list(found.values())

    @model_validator(mode="after")
    def _leaves_no_shape_out(self) -> Self:
        if "count" in self.model_fields_set or self.shapes_listed <= self.count:
            return self
        return self.model_copy(update={"count": self.shapes_listed})

    @model_validator(mode="after")
    def _is_first_with_a_road(self) -> Self:
        return self.model_copy(update={"difficulty": _FIRST}) if self.road and not self.difficulty else self

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        refusals = self.refusals()
        if self.starts_with_first_mazes and self.intro.lower() == "auto":
            cause = "intro: auto describes an algorithm, and a maze under difficulty 1 has none"
            refusals.append(Refusal(cause, "Write your own sentence, or remove it.", ("intro",)))
        owners: list[tuple[Key, MazeKeys]] = [((), self), *((("mazes", n), own) for n, own in self.mazes.items())]
        for where, keys in owners:
            algorithms = keys.algorithm if "algorithm" in keys.model_fields_set else self.algorithm
            if keys.newest != NEWEST and "growing-tree" not in algorithms:
                cause = "newest is a setting of growing-tree"
                refusals.append(Refusal(cause, "Use that algorithm, or remove it.", (*where, "newest")))
            if where and "frame" in keys.model_fields_set and self.per_page > 1:
                cause = f"a frame is behind a whole page, and this chapter has {self.per_page} mazes on one"
                refusals.append(Refusal(cause, "Give the frame to the chapter.", (*where, "frame")))
        if refusals:
            raise Refusals(refusals)
        return self


def _beside(place: int) -> list[int]:
    """The places before and after one. The last maze has one after it too, so that a longer chapter keeps its view."""
    return [other for other in (place - 1, place + 1) if other > 0]


def _where_lists_meet(refusal: Refusal, place: int) -> Refusal:
    """The refusal of one mixture of a chapter's lists, with the first place that has it."""
    remedy = f"{refusal.remedy} Lists take their items in turn, and an item can be none."
    return type(refusal)(f"at place {place} of this chapter, {refusal.cause}", remedy, refusal.key)
