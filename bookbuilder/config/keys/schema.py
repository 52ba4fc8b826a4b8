"""The schema of a book. Validation, the JSON Schema and the reference in the docs all come from it."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, cast

from pydantic import BeforeValidator, Field, ValidationInfo

from bookbuilder.base import limits, words
from bookbuilder.base.errors import Key
from bookbuilder.base.files import OwnFile
from bookbuilder.catalog import tables
from bookbuilder.catalog.fonts import FONT_NAMES
from bookbuilder.catalog.printers import BINDINGS, PAPERS, PRINTERS, TRIMS, Size
from bookbuilder.catalog.scenes import SCENES, Scene, scene
from bookbuilder.config.keys import languages, values
from bookbuilder.config.keys.appearance import Cover, StyleKeys
from bookbuilder.config.keys.assets import PAGES, Assets, ExtraPage, Pair, named_pairs
from bookbuilder.config.keys.chapter import Chapter, Pages
from bookbuilder.config.keys.section import (
    Flag,
    Groups,
    Section,
    Seed,
    Text,
    choice,
    in_code,
    key,
    offers,
    parsed,
    with_files,
)

_HOME_PAPERS = ("letter", "a4")
_SAME_SIZE = 0.015  # inches

Overrides = Annotated[object, offers((), "integer", "array", "object")]
OptionalFlag = Annotated[bool | None, parsed(words.flag), offers((), "boolean")]


def _answers_per_page(value: object) -> int | None:
    return None if words.single(value).lower() == "auto" else values.per_page(1, 2, 4, 6, 9)(value)


class Answers(Section):
    per_page: Annotated[int | None, parsed(_answers_per_page), offers(("auto", 1, 2, 4, 6, 9))] = key(
        None, "1, 2, 4, 6 or 9; `auto` fits four, more where they stay roomy, and fewer where it must.", "`auto`"
    )
    place: Annotated[str, choice("place for answers", ("back", "separate", "none"))] = key(
        "back", "`back`, `separate` (a second PDF) or `none`. Worksheets keep theirs separate."
    )


class Fonts(Section):
    heading: Annotated[OwnFile | None, with_files(Assets.font), offers(FONT_NAMES)] = key(
        None, "A [font](fonts.md) for titles, headings and labels: a built-in one's name, or a file.", "the theme's"
    )
    body: Annotated[OwnFile | None, with_files(Assets.body_font), offers(FONT_NAMES)] = key(
        None, "One for all other text. `fonts: Nunito` sets both.", "the theme's"
    )


def _fonts(value: object, info: ValidationInfo) -> object:
    """Reads `fonts: FILE` as both keys. The file is tried here, so that a bad one gives one message."""
    if not isinstance(value, str):
        return value
    Assets.font(cast(Assets, info.context), value)
    return {"heading": value, "body": value}


def _subject(value: object) -> str:
    return "" if words.says_no(value) else values.known_name("scene", SCENES)(value)


def _tiles(value: object) -> str:
    return "" if words.says_no(value) else values.known_name("paper for tiles", _HOME_PAPERS)(value)


def _cover(value: object) -> object:
    return None if words.says_no(value) else {} if words.says_yes(value) else value


class Pupil(NamedTuple):
    name: str
    seed: str  # namesakes share it
    texts: dict[str, object]  # the book's keys that are otherwise on this pupil's pages
    level: tuple[float, float] | None  # as the class list has it
    typed_at: Key = ()  # where the config has the pupil, or names their list
    row: int = 0  # in that list
    group: str = ""  # its label, as `groups` spells it; empty for none
    draw: str = ""  # what their mazes and pictures hang on: their seed, or with `one_maze_per` one that others share
    first_name: str = ""  # what {name} gives


class Book(Section):
    title: Text = Field(description="Printed as typed.")
    subtitle: Text = key("", "Printed as typed.")
    author: Text = key("", "Printed as typed.")
    publisher: Text = key("", "For the title and copyright pages, and the back cover.")
    year: Text = key("", "For the copyright page. The clock is never read.")
    isbn: Annotated[str, parsed(values.isbn), offers((), "integer")] = key(
        "", "Printed as typed. Its check digit is verified."
    )
    seed: Seed = key(
        "",
        "Any number or text. Keep it private: with it, others can make your mazes.",
        "the title, subtitle and author (or else publisher) at the first build",
    )
    language: Annotated[str, parsed(languages.language), offers(tables.LANGUAGES)] = key(
        "en",
        f"{in_code(tables.LANGUAGES)}; or [any other code](languages.md#any-other-language), with phrases of your own.",
    )
    printer: Annotated[str, choice("printer", PRINTERS)] = key("home", f"{in_code(PRINTERS)}.")
    trim: Annotated[Size, parsed(values.trim), offers(TRIMS, "array")] = key(
        TRIMS["letter"], f"{in_code(TRIMS)}, `a4 landscape`, or a size: `6x9in`, `210x297mm`.", "`letter`"
    )
    tiles: Annotated[str, parsed(_tiles), offers([*_HOME_PAPERS, "none"])] = key(
        "", "`letter` or `a4`: each larger page is [cut into such sheets](posters.md#tiles), to be joined.", "`none`"
    )
    paper: Annotated[str, parsed(values.known_name("paper", PAPERS)), offers([*PAPERS, "color"])] = key(
        "white", "Black ink on `white`, `cream` or `groundwood`; or `standard-color`, `premium-color` (also `color`)."
    )
    binding: Annotated[str, choice("binding", BINDINGS)] = key(
        "paperback", "`paperback`, `hardcover` (KDP), or `booklet` (at home: two pages to a sheet, to fold)."
    )
    bleed: Flag = key(
        False,
        "Pages are oversize, so that scenes, frames and full-page images run off the edge. No effect at home.",
    )
    single_sided: Flag = key(False, "Leaves the back of each maze page blank.")
    theme: Annotated[str, choice("theme", tables.THEMES)] = key("classic", f"{in_code(tables.THEMES)}.")
    subject: Annotated[str, parsed(_subject), offers([*SCENES, "none"])] = key(
        "",
        "A [scene](scenes.md#subject)'s name, or `none`. Its cast, tasks and colors dress the cover and each page that "
        "has no scene. It decides no maze.",
        "in `playful`, the scene of a book that has only one",
    )
    layout: Annotated[str, choice("layout", ("book", "worksheets", "bare"))] = key(
        "book",
        "`worksheets` prints only the mazes, with name and date lines, and the key as a second PDF. "
        "[`bare`](posters.md) prints only mazes and their tasks.",
        "`book`; `worksheets` with `pupils`",
    )
    # pupils/class_book.py reads it, and sets it together with each pupil's chapters.
    pupils: Annotated[tuple[Pupil, ...], parsed(lambda _: ()), offers((), "array", "object")] = key(
        (),
        "[Each pupil](guides/classroom.md) gets every chapter's mazes, and `{name}` in a text is the pupil's name. "
        "A list of names or of `{name: Ava, level: easy, group: Red}`, or a [class list](class-lists.md): "
        "`class.xlsx`, or `{file: class.xlsx, name: [First, Surname], level: Maths, group: Table, "
        "only: {Class: 3B}, skip: [2, 3]}`.",
        "none",
    )
    groups: Groups = key(
        False,
        "A level, or any maze keys, for each [group](class-lists.md#groups) of the pupils: "
        "`{Red: easy, Blue: {difficulty: medium, puzzle: {quiz: multiplication, table: 7}}}`.",
        "none",
    )
    one_maze_per: Annotated[str, choice("value", ("pupil", "group", "class"))] = key(
        "pupil",
        "`pupil`; or `group` or `class`, for named sheets of [the same maze](class-lists.md#one-maze-for-many).",
    )
    week: Annotated[int, parsed(words.whole(1, limits.WEEKS)), offers((), "integer")] = key(
        1, "Raise it for [next week's set](class-lists.md#next-week): new mazes, and none that another week had."
    )
    show_difficulty: OptionalFlag = key(
        None,
        "Whether each maze shows its level. A key to worksheets always does.",
        "`true`; `false` for worksheets or groups",
    )
    style: StyleKeys = key(StyleKeys.model_construct(), "The look of the mazes.", "the theme's")
    fonts: Annotated[Fonts, BeforeValidator(_fonts, Fonts | str)] = key(
        Fonts.model_construct(), "Other fonts than the theme's.", "the theme's"
    )
    text: Annotated[dict[str, str], parsed(languages.phrases), offers((), "object")] = key(
        {},
        "Your own words for any built-in phrase: `{answers: Solutions}`, or a `.yaml` file of them. "
        "`bookbuilder list phrases` names them.",
        "none",
    )
    footer: Text = key(
        "", "A line of your own at the [foot of each page](pages.md#footer), such as your shop's address."
    )
    owner: Text = key(
        "", "The name for the belongs-to page, the certificate, or a worksheet's line.", "a line to write on"
    )
    dedication: Text = key(
        "", "A few words on a [page of their own](pages.md#dedication), after the title and copyright pages."
    )
    pages: Annotated[int | None, parsed(words.whole(1, limits.MAZES_IN_BOOK)), offers((), "integer")] = key(
        None, "The exact number of pages. Chapters with no `count` share the room.", "as many as it takes"
    )
    chapter_pages: OptionalFlag = key(
        None,
        "`false` leaves out the pages that open the chapters and the answers. Worksheets have none.",
        "`true`; with `pages`, as room allows",
    )
    front: Pages = key(
        None,
        f"The pages before the chapters: a list of {in_code(PAGES)}, "
        f"`{{title: ..., text: ...}}` and `{{image: FILE, caption: ...}}`; or `none`. It replaces the theme's list.",
        "the theme's; none for worksheets",
    )
    back: Pages = key(None, "The pages after the answers, likewise.", "the theme's; none for worksheets")
    chapters: tuple[Chapter, ...] = Field(description="A list of chapters.")
    extra_chapters: tuple[Chapter, ...] = key(
        (), "Chapters that follow `chapters`, for use in one volume's overrides.", "none"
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

    def with_usual_subject(self) -> "Book":
        """Returns the book with its one scene as its subject, if it names none and its theme has pictures."""
        names = {one.scene.name for chapter in self.all_chapters for one in chapter.scene if one}
        is_open = "subject" not in self.model_fields_set and tables.theme(self.theme).pictures != "none"
        return self.model_copy(update={"subject": names.pop()}) if is_open and len(names) == 1 else self

    def as_laid_out(self) -> "Book":
        """Returns the book without the pages that its layout has no place for."""
        return self.model_copy(update={"front": (), "back": (), "dedication": ""}) if self.is_bare else self

    @property
    def subject_scene(self) -> Scene | None:
        return scene(self.subject) if self.subject else None

    @property
    def subject_pairs(self) -> tuple[Pair, ...]:
        return named_pairs(scene(self.subject).pairs) if self.subject else ()

    @property
    def counts(self) -> list[int]:
        """How many mazes each chapter prints."""
        return [len(chapter.places) for chapter in self.all_chapters]

    def with_chapters(self, chapters: Sequence[Chapter]) -> "Book":
        """Returns the book with others in place of `all_chapters`, one for each."""
        own = len(self.chapters)
        return self.model_copy(update={"chapters": tuple(chapters[:own]), "extra_chapters": tuple(chapters[own:])})

    def pupil_of(self, index: int) -> Pupil | None:
        """Returns the pupil whose chapter has that index. Each pupil has as many chapters."""
        return self.pupils[index * len(self.pupils) // len(self.chapters)] if self.pupils else None

    def chapter_key(self, index: int) -> Key:
        if self.pupils:
            pupil, chapter = divmod(index, len(self.chapters) // len(self.pupils))
            return ("pupils", pupil, "chapters", chapter)
        extra = index - len(self.chapters)
        return ("chapters", index) if extra < 0 else ("extra_chapters", extra)

    @property
    def printed_cover(self) -> Cover | None:
        return self.cover if PRINTERS[self.printer].is_service or "cover" in self.model_fields_set else None

    @property
    def dedication_page(self) -> ExtraPage | None:
        return ExtraPage("text", text=self.dedication, dedicates=True) if self.dedication else None

    @property
    def is_worksheets(self) -> bool:
        """Whether it is loose sheets, as bare ones are too."""
        return self.layout != "book"

    @property
    def is_bare(self) -> bool:
        return self.layout == "bare"

    @property
    def is_tiled(self) -> bool:
        """Whether its pages are cut into tiles. One that fits a sheet, either way up, is left whole."""
        sides = zip(sorted(self.trim), TRIMS[self.tiles]) if self.tiles else ()
        return any(side > most + _SAME_SIZE for side, most in sides)

    @property
    def shows_difficulty(self) -> bool:
        is_private = self.is_worksheets or any(pupil.group for pupil in self.pupils)
        return not is_private if self.show_difficulty is None else self.show_difficulty

    @property
    def answers_place(self) -> str:
        is_loose = self.is_worksheets or self.is_tiled
        return "separate" if is_loose and self.answers.place == "back" else self.answers.place
