"""Themes and languages, one TOML file each; the codes of all languages; and the lists of rude words."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from bookbuilder.base.bundled import DATA, toml, toml_names
from bookbuilder.base.errors import typed_at
from bookbuilder.base.geometry import MM

THEMES = toml_names("themes")
LANGUAGES = toml_names("languages")

# Languages' English names by their codes; and their codes by other names, and by the codes of countries.
_CODES = toml("language-codes")
NAMES: dict[str, str] = dict(entry.strip().split(" ", 1) for entry in _CODES["names"].split(","))
OTHER_NAMES: dict[str, str] = dict(entry.strip().split(" ", 1)[::-1] for entry in _CODES["other_names"].split(","))
COUNTRIES: dict[str, str] = dict(entry.split() for entry in _CODES["countries"].split(","))


class WallMeasures(NamedTuple):
    corners: str
    weight: tuple[float, float]
    share: float


class MazePageMeasures(NamedTuple):
    heading: float
    running_head: bool
    task_in_heading: bool
    level_in_footer: bool
    pictures_in_rows: bool
    arrows: float
    end_words: bool
    first_end_words: bool
    meter: str


class OrnamentMeasures(NamedTuple):
    cell: float
    weight: float
    rounded: bool
    black: float
    border_on_small_pages: int


class OpenerMeasures(NamedTuple):
    place: float
    answers_picture: str


class CoverMeasures(NamedTuple):
    layouts: list[str]
    boast: str
    cell: float
    weight: float
    hero_cells: int
    sample_cells: int


class Theme(NamedTuple):
    """themes/classic.toml explains each field."""

    about: str
    manner: str
    heading_fonts: list[str]
    label_fonts: list[str]
    body_fonts: list[str]
    note_fonts: list[str]
    token_fonts: list[str]
    school_fonts: list[str]
    school_labels: bool
    sizes: Mapping[str, float]
    smallest_type: float
    smallest_token: float
    smallest_cell: float
    most_answers: int
    pictures: str
    tasks: bool
    time_line: bool
    front: list[str]
    back: list[str]
    filler: str
    colors: list[str]
    walls: WallMeasures
    maze_page: MazePageMeasures
    ornament: OrnamentMeasures
    opener: OpenerMeasures
    cover: CoverMeasures

    @property
    def smallest_opening(self) -> float:
        """The `smallest_cell`, in points."""
        return MM * self.smallest_cell


class Language(NamedTuple):
    """languages/en.toml explains each field."""

    name: str
    also_called: list[str]
    right_to_left: bool
    spine_reads_up: bool
    leading_words: str
    minor_after: str
    phrases: Mapping[str, str]
    mazes_after: Mapping[str, str] = {}


def _read(folder: str, name: str) -> dict[str, Any]:
    """The tables of a file, with all that it leaves out taken from the file that it is `based_on`."""
    own = toml(f"{folder}/{name}")
    base = _read(folder, own.pop("based_on")) if "based_on" in own else {}
    return base | {key: base.get(key, {}) | value if isinstance(value, dict) else value for key, value in own.items()}


@cache
def theme(name: str) -> Theme:
    values = _read("themes", name)
    tables = {key: table for key, table in Theme.__annotations__.items() if hasattr(table, "_fields")}
    return Theme(**values | {key: table(**values[key]) for key, table in tables.items()})


@cache
def language(code: str) -> Language:
    """The language of a code. One that is not built in has English phrases, each with the key that would replace it."""
    if code in LANGUAGES:
        return Language(**_read("languages", code))
    phrases = {name: typed_at(("text", name), phrase) for name, phrase in language("en").phrases.items()}
    return Language(name_of(code), [], is_right_to_left(code), False, "", "", phrases)


def code_page(code: str) -> str:
    """Python's name for the encoding of a language's plain text files on Windows."""
    pages: dict[str, str] = {one: page for page, codes in _CODES["code_pages"].items() for one in codes.split()}
    parts = code.split("-")
    return pages.get("-".join(parts[:2])) or pages.get(parts[0], "cp1252")


def name_of(code: str) -> str:
    return NAMES.get(code.partition("-")[0], code)


def is_right_to_left(code: str) -> bool:
    """Whether a language runs from right to left: by the script that its code names (az-Arab), or its usual one."""
    base, *rest = code.split("-")
    if rest and len(rest[0]) == 4:
        from fontTools.unicodedata import script_horizontal_direction

        return rest[0] == "Aran" or bool(script_horizontal_direction(rest[0], "LTR") == "RTL")  # Aran is Nastaliq
    return not {base, code}.isdisjoint(_CODES["right_to_left"].split())


@cache
def rude_words() -> dict[str, list[str]]:
    """The rude words of each language, by its code."""
    public, added = toml("rude/public"), toml("rude/added")
    return {code: f"{public.get(code, '')} {added.get(code, '')}".split() for code in public | added}


def english_source() -> str:
    return (DATA / "languages" / "en.toml").read_text(encoding="utf-8")
