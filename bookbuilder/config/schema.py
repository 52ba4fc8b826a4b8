"""The one schema. Validation, the JSON Schema and the reference in the docs all come from it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, WithJsonSchema, model_validator

from bookbuilder import limits
from bookbuilder.art.figures import FIGURES
from bookbuilder.art.own import OwnImage
from bookbuilder.art.shapes import READS_WELL, Shape
from bookbuilder.catalog import tables
from bookbuilder.catalog.colors import COLORS, Ink
from bookbuilder.catalog.pictures import SETS
from bookbuilder.catalog.printers import BINDINGS, PAPERS, PRINTERS, TRIMS, Size
from bookbuilder.config import values, words
from bookbuilder.config.assets import PAGES, Assets, ExtraPage, Pair, Picture
from bookbuilder.errors import Refusal, Refusals
from bookbuilder.maze.algorithms import ALGORITHMS, NEWEST
from bookbuilder.maze.ends import ENDS
from bookbuilder.maze.rating import LEVELS
from bookbuilder.maze.recipe import Recipe
from bookbuilder.maze.tilings import TILINGS

USUAL_COUNT = 10


def offers(names: Iterable[object] = (), *kinds: str) -> WithJsonSchema:
    """What editors complete, and what else they let pass: the parsers take many spellings."""
    named = [{"enum": listed}] if (listed := list(names)) else []
    typed = [
        {"type": "array", "items": {"anyOf": [*named, {}]}} if kind == "array" else {"type": kind} for kind in kinds
    ]
    return WithJsonSchema({"anyOf": [*named, *typed, {"type": "string"}]})


def parsed(parse: Callable[[object], object]) -> PlainValidator:
    return PlainValidator(lambda value: parse(value))


def with_files(parse: Callable[[Assets, object], object]) -> PlainValidator:
    return PlainValidator(lambda value, info: parse(info.context, value))


def key(default: object, about: str, shown: str = "") -> Any:
    """`shown` is the default as the reference words it."""
    shown = shown or ("none" if default in ("", None) else f"`{str(default).lower()}`")
    return Field(default, description=about, json_schema_extra={"x-default": shown})


def _listed(names: Iterable[object]) -> str:
    return ", ".join(f"`{name}`" for name in names)


_algorithm = words.one_of("algorithm", ALGORITHMS, {
    "recursive backtracker": "backtracker", "recursive backtracking": "backtracker", "backtracking": "backtracker",
    "depth first": "backtracker", "dfs": "backtracker",
    "recursive division": "division", "hunt & kill": "hunt-and-kill",
})  # fmt: skip
_grid = words.one_of("grid", TILINGS, {
    "hex": "hexagon", "hexagonal": "hexagon", "triangular": "triangle", "circular": "circle", "round": "circle",
    "octagonal": "octagon", "rectangle": "square", "rectangular": "square",
})  # fmt: skip
_ends = words.one_of("kind of ends", ENDS, {"centre": "center", "middle": "center"})
_printer = words.one_of(
    "printer", PRINTERS, {"amazon": "kdp", "amazon kdp": "kdp", "ingram": "ingramspark", "office": "home"}
)
_paper = words.one_of("paper", PAPERS, {"color": "premium-color", "creme": "cream"})
_binding = words.one_of("binding", BINDINGS, {"hardback": "hardcover", "softcover": "paperback"})
_place = words.one_of(
    "place for answers", ("back", "separate", "none"), {"false": "none", "no": "none", "true": "back", "yes": "back"}
)
_corners = words.one_of("style of corners", ("sharp", "rounded"), {"round": "rounded", "square": "sharp"})


def _shapes(assets: Assets, value: object) -> object:
    return words.in_turn(value, assets.shape)


def _answers_per_page(value: object) -> int | None:
    return None if words.single(value).lower() == "auto" else values.per_page(1, 2, 4, 6, 9)(value)


Text = Annotated[str, parsed(words.text), offers((), "number", "boolean", "null")]
Flag = Annotated[bool, parsed(words.flag), offers((), "boolean")]
Seed = Annotated[str, parsed(values.seed), offers((), "number")]
Shapes = Annotated[
    tuple[Shape | None, ...], with_files(_shapes), offers([*FIGURES, *READS_WELL], "object", "array", "integer")
]
Pages = Annotated[tuple[ExtraPage, ...] | None, with_files(Assets.pages), offers(PAGES, "array")]
FontFile = Annotated[Path | None, with_files(Assets.font), offers()]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_empty_keys(cls, typed: object) -> object:
        """A key with no value is as if it were not there, unless it is not a key at all."""
        if not isinstance(typed, dict):
            return typed
        return {name: value for name, value in typed.items() if value is not None or name not in cls.model_fields}


class Chapter(Section):
    title: Text = key("", "The chapter's heading.", "Chapter and its number")
    intro: Text = key("", "Text for its opening page. `auto` is a sentence on what this algorithm's mazes are like.")
    count: Annotated[int, parsed(words.whole(1, limits.MAZES_IN_BOOK)), offers((), "integer")] = key(
        USUAL_COUNT, "How many mazes.", f"`{USUAL_COUNT}`, or one for each item of a longer `shape` or `hidden`"
    )
    algorithm: Annotated[
        tuple[str, ...], parsed(lambda v: words.in_turn(v, _algorithm)), offers(ALGORITHMS, "array")
    ] = key(("backtracker",), f"{_listed(ALGORITHMS)}; or a list, used in turn.", "`backtracker`")
    difficulty: Annotated[tuple[float, float] | None, parsed(values.difficulty), offers(LEVELS, "number", "array")] = (
        key(None, f"{_listed(LEVELS)}, a number from 1 to 6, or a climb: `easy to hard`.", "`medium`")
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
        "or `longest` (the two openings with the longest route).",
    )
    show_ends: Flag = key(
        True, "`false` prints the same maze closed and unmarked; the answer shows the suggested ends."
    )
    grid: Annotated[tuple[str, ...], parsed(lambda v: words.in_turn(v, _grid)), offers(TILINGS, "array")] = key(
        ("square",), f"{_listed(TILINGS)}; or a list.", "`square`"
    )
    shape: Shapes = key(
        (None,),
        "A name (`heart`, `cat`), an emoji, a letter, a number, `{text: Emma}`, `{image: cat.png}`; or a list.",
        "none",
    )
    loops: Annotated[float, parsed(words.share), offers((), "number")] = key(
        0.0, "The share of dead ends to open, from 0 to 1.", "`0`"
    )
    weave: Flag = key(False, "Paths cross over and under each other. Not on triangles.")
    hidden: Shapes = key(
        (None,), "A shape, as for `shape`, that the solution draws; or a list. It takes no `difficulty`.", "none"
    )
    newest: Annotated[float, parsed(words.share), offers((), "number")] = key(
        NEWEST, "For `growing-tree`: how often it grows from its newest cell and not a random one, from 0 to 1."
    )
    pictures: Annotated[
        tuple[Pair | None, ...] | None,
        with_files(Assets.pictures),
        offers([*SETS, "none"], "object", "array", "boolean"),
    ] = key(
        None,
        f"A set ({_listed(SETS)}), `none`, or `{{start: ghost, finish: candy, task: ...}}` "
        "with a name, an emoji or a file at each end; or a list.",
        "the theme's",
    )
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

    def recipe(self, place: int) -> Recipe:
        """What the chapter alone decides about its maze at a place, counted from 1."""
        turn = place - 1
        algorithm, hidden = self.algorithm[turn % len(self.algorithm)], self.hidden[turn % len(self.hidden)]
        climb = self.difficulty if hidden else self.climb
        return Recipe(
            seed="",
            place=place,
            algorithm=algorithm,
            grid=self.grid[turn % len(self.grid)],
            target=climb and round(climb[0] + (climb[1] - climb[0]) * turn / max(self.count - 1, 1), 4),
            size=self.size,
            ends=self.ends,
            shape=self.shape[turn % len(self.shape)],
            hidden=hidden,
            loops=self.loops,
            weave=self.weave,
            newest=self.newest if algorithm == "growing-tree" else NEWEST,
        )

    @model_validator(mode="after")
    def _leaves_no_shape_out(self) -> Self:
        listed = max(len(self.shape), len(self.hidden))
        return self if "count" in self.model_fields_set else self.model_copy(update={"count": max(self.count, listed)})

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        turns = min(self.count, len(self.algorithm) * len(self.grid) * len(self.shape) * len(self.hidden))
        found = {r.cause: r for place in range(1, turns + 1) for r in self.recipe(place).refusals()}
        refusals = list(found.values())
        if (last := max(self.reroll, default=0)) > self.count:
            refusals.append(
                Refusal(f"this chapter has no maze {last}", f"Count within it, from 1 to {self.count}.", ("reroll",))
            )
        if self.newest != NEWEST and "growing-tree" not in self.algorithm:
            refusals.append(
                Refusal("newest is a setting of growing-tree", "Use that algorithm, or remove it.", ("newest",))
            )
        if refusals:
            raise Refusals(refusals)
        return self


class Answers(Section):
    per_page: Annotated[int | None, parsed(_answers_per_page), offers(("auto", 1, 2, 4, 6, 9))] = key(
        None, "1, 2, 4, 6 or 9; `auto` fits as many as stay legible.", "`auto`"
    )
    place: Annotated[str, parsed(_place), offers(("back", "separate", "none"))] = key(
        "back", "`back`, `separate` (a second PDF) or `none`. Worksheets keep theirs separate."
    )


class Style(Section):
    wall_weight: Annotated[float | None, parsed(values.length("pt", 0.75, 12)), offers((), "number")] = key(
        None, "In points, from 0.75 to 12.", "suits the cell size"
    )
    corners: Annotated[str | None, parsed(_corners), offers(("sharp", "rounded"))] = key(
        None, "`sharp` or `rounded`.", "the theme's"
    )


class Fonts(Section):
    heading: FontFile = key(None, "A static TrueType file for titles, headings and labels.", "the theme's")
    body: FontFile = key(None, "One for all other text. `fonts: FILE` sets both.", "the theme's")


class Cover(Section):
    color: Annotated[Ink | None, parsed(values.color), offers(COLORS)] = key(
        None, f"`'#e63946'`, in quotes, or one of {_listed(COLORS)}.", "by seed and volume"
    )
    picture: Annotated[Picture | None, with_files(Assets.picture), offers()] = key(
        None, "The large picture on the front: a name, an emoji or a file.", "the theme's"
    )
    back_text: Text = key("", "What the back says.", "a built-in phrase")
    art: Annotated[OwnImage | None, with_files(Assets.image), offers()] = key(
        None, "Your own finished art, in place of the drawn front, or of the whole cover if it has that shape."
    )
    spine: Annotated[float | None, parsed(values.length("in", 0.01, 4)), offers((), "number")] = key(
        None, "The spine's width, `0.31in` or `8mm`.", "from the pages and paper"
    )


def _cover(value: object) -> object:
    return None if words.says_no(value) else {} if words.says_yes(value) else value


Overrides = Annotated[object, offers((), "integer", "array", "object")]


class Book(Section):
    title: Text = Field(description="Printed as typed.")
    subtitle: Text = key("", "Printed as typed.")
    author: Text = key("", "Printed as typed.")
    publisher: Text = key("", "For the title and copyright pages.")
    year: Text = key("", "For the copyright page. The clock is never read.")
    isbn: Annotated[str, parsed(values.isbn), offers((), "integer")] = key(
        "", "Printed as typed. Its check digit is verified."
    )
    seed: Seed = key(
        "",
        "Any number or text. Keep it private: with it, others can make your mazes.",
        "the title, subtitle and author at the first build",
    )
    language: Annotated[str, parsed(values.language), offers(tables.LANGUAGES)] = key(
        "en", f"{_listed(tables.LANGUAGES)}."
    )
    printer: Annotated[str, parsed(_printer), offers(PRINTERS)] = key("home", f"{_listed(PRINTERS)}.")
    trim: Annotated[Size, parsed(values.trim), offers(TRIMS, "array")] = key(
        TRIMS["letter"], f"{_listed(TRIMS)}, `a4 landscape`, or a size: `6x9in`, `210x297mm`.", "`letter`"
    )
    paper: Annotated[str, parsed(_paper), offers([*PAPERS, "color"])] = key(
        "white", "Black ink on `white`, `cream` or `groundwood`; or `standard-color`, `premium-color` (also `color`)."
    )
    binding: Annotated[str, parsed(_binding), offers(BINDINGS)] = key(
        "paperback", "`paperback`, `hardcover` (KDP), or `booklet` (at home: two pages to a sheet, to fold)."
    )
    bleed: Flag = key(False, "Pages are oversize, so that your full-page images run off the edge. No effect at home.")
    single_sided: Flag = key(False, "Leaves the back of each maze page blank.")
    theme: Annotated[str, parsed(words.one_of("theme", tables.THEMES)), offers(tables.THEMES)] = key(
        "classic", f"{_listed(tables.THEMES)}."
    )
    layout: Annotated[str, parsed(words.one_of("layout", ("book", "worksheets"))), offers(("book", "worksheets"))] = (
        key("book", "`worksheets` prints only the mazes, with name and date lines, and the key as a second PDF.")
    )
    show_difficulty: Annotated[bool | None, parsed(words.flag), offers((), "boolean")] = key(
        None, "Whether each maze shows its level. A key to worksheets always does.", "`true`; `false` for worksheets"
    )
    style: Style = key(Style.model_construct(), "The look of the walls.", "the theme's")
    fonts: Annotated[
        Fonts, BeforeValidator(lambda v: {"heading": v, "body": v} if isinstance(v, str) else v, Fonts | str)
    ] = key(Fonts.model_construct(), "Your own font files.", "the theme's")
    text: Annotated[dict[str, str], parsed(values.phrases), offers((), "object")] = key(
        {},
        "Your own words for any built-in phrase: `{answers: Solutions}`. `bookbuilder list phrases` names them.",
        "none",
    )
    front: Pages = key(
        None,
        f"The pages before the chapters: a list of {_listed(PAGES)}, "
        f"`{{title: ..., text: ...}}` and `{{image: FILE}}`.",
        "the theme's",
    )
    back: Pages = key(None, "The pages after the answers, likewise.", "the theme's")
    chapters: tuple[Chapter, ...] = Field(description="A list of chapters.")
    extra_chapters: tuple[Chapter, ...] = key(
        (), "Chapters that follow those, for use in one volume's overrides.", "none"
    )
    answers: Annotated[
        Answers, BeforeValidator(lambda v: {"place": v} if isinstance(v, str) else v, Answers | str | bool)
    ] = key(Answers.model_construct(), "Where the answers go, and how many to a page.", "at the back")
    cover: Annotated[Cover | None, BeforeValidator(_cover, Cover | bool)] = key(
        Cover.model_construct(),
        "The cover's keys, `true` or `false`. At home, its front becomes page 1.",
        "`true` for a service, `false` at home",
    )
    volumes: Overrides = key(
        None,
        "The number of books in a series, or a list with each book's overrides. `{volume}` in a text is its number.",
        "`1`",
    )
    variants: Overrides = key(
        None, "Named overrides that print the same mazes again: `{a4: {printer: home, trim: a4}}`."
    )
    published: Flag = key(False, "Refuses any edit that would change or renumber a recorded maze.")

    @property
    def all_chapters(self) -> tuple[Chapter, ...]:
        return self.chapters + self.extra_chapters

    def chapter_key(self, index: int) -> tuple[str, int]:
        extra = index - len(self.chapters)
        return ("chapters", index) if extra < 0 else ("extra_chapters", extra)

    @property
    def printed_cover(self) -> Cover | None:
        return self.cover if PRINTERS[self.printer].is_service or "cover" in self.model_fields_set else None

    @property
    def answers_place(self) -> str:
        return "separate" if self.layout == "worksheets" and self.answers.place == "back" else self.answers.place
