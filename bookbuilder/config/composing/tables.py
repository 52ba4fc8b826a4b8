"""A composed book's readers and subject, as read from data/starter/, which explains the keys."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from bookbuilder.base import words
from bookbuilder.base.bundled import toml
from bookbuilder.base.errors import Refusal
from bookbuilder.catalog.pictures import LISTED, Names, pairs_in
from bookbuilder.catalog.scenes import SCENES, scene
from bookbuilder.config.keys.appearance import Cover
from bookbuilder.config.keys.values import known_name

T = TypeVar("T")
Keys = dict[str, Any]
"""Keys of a config with their values, as they will be written."""

NO_SUBJECT = "none"
_NAMED_AGES = ("adults", "seniors")
_OPEN_YEARS = 4  # that 5+ is taken to span. No more than these count towards the middle of a wider range


class PatternRow(NamedTuple):
    level: float
    keys: Keys


class RuleRow(NamedTuple):
    name: str
    age: int
    hardest: float
    keys: dict[str, Keys]
    news: dict[str, str]
    in_scenes: bool = False
    grids: str = ""
    takes: str = ""

    @property
    def easiest(self) -> float:
        return min(map(float, self.keys))


class Audience(NamedTuple):
    """The readers of one book."""

    badge: str  # their ages, for the cover. It is empty if they were asked for by name
    ages: tuple[int, int]
    levels: tuple[float, float]
    hardest_on_subject: float
    easing: float
    theme: str
    papers: dict[str, str]
    voice: str
    has_pictures: bool
    rhythm: str
    subject_rhythm: str
    hardest_scene: float
    hardest_shape: float
    outlines: str
    patterns: list[PatternRow]
    shape_grids: str
    rule_grids: str
    algorithms: str
    rules: list[RuleRow]
    title: str
    subtitle: str
    opening: str
    climb: str
    scenes: str
    shapes: str
    intros: list[str]


class BookSubject(NamedTuple):
    """A subject, in the voice of one audience."""

    name: str
    noun: str
    scenes: list[str]
    pairs: tuple[Names, ...]  # of its scene, or those that stand in for them
    shapes: list[str]
    lists: dict[str, list[str]]  # those that a rule takes its items from
    colors: list[str]
    titles: list[str]
    subtitle: str
    opening: str
    chapters: list[str]


@cache
def _table(name: str) -> dict[str, Any]:
    return toml(f"starter/{name}")


def reached(rows: Mapping[str, T], number: float) -> T:
    """The value under the highest number that `number` has reached."""
    return rows[max((key for key in rows if float(key) <= number), key=float)]


def _badge(typed: str) -> str:
    """Parses ages as the cover does."""
    with suppress(ValidationError, Refusal):
        return Cover.model_validate({"ages": typed}).ages.replace("–", "-")
    remedy = f"Write, for example: 4-8, 6 or 9+; or {' or '.join(_NAMED_AGES)}."
    raise Refusal(f"{words.quoted(typed)} is not an age or a range of ages", remedy)


def audience_of(typed: str) -> Audience:
    """Parses ages, or the name of an audience."""
    table, looks = _table("audiences"), _table("looks")
    try:
        badge, youngest = "", table["audiences"][words.one_of("ages", _NAMED_AGES)(typed)]["from_age"]
        oldest = youngest
    except Refusal:
        badge = _badge(typed)
        youngest, *rest = map(int, re.findall(r"\d+", badge))
        oldest = rest[0] if rest else youngest + _OPEN_YEARS * badge.endswith("+")
    middle = (youngest + min(oldest, youngest + _OPEN_YEARS)) / 2
    own = reached({str(row["from_age"]): row for row in table["audiences"].values()}, middle)
    row = table["audiences"].get(own.get("based_on"), {}) | own
    by_age = reached(table["first_level"], youngest), reached(table["last_level"], oldest)
    row |= {
        "badge": badge,
        "ages": (youngest, oldest),
        "levels": tuple(row["levels"] or by_age),
        "patterns": [PatternRow(**looks["patterns"][name]) for name in row["patterns"].split()],
        "rules": [RuleRow(**looks["rules"][name]) for name in row["rules"].split()],
    }
    return Audience._make(row[name] for name in Audience._fields)


def subject_of(typed: str, voice: str) -> BookSubject:
    """Parses a scene's name, or none."""
    name = NO_SUBJECT if words.says_no(typed) else known_name("scene", [*SCENES, NO_SUBJECT])(typed)
    pairs = () if name == NO_SUBJECT else scene(name).pairs
    usual, own = _table("subjects")["any"], _table("subjects").get(name, {})
    row = usual | usual[voice] | own | own.get(voice, {})
    in_gallery = dict.fromkeys(picture for pair in pairs for picture in pair if picture in LISTED)
    return BookSubject(
        name=name,
        noun=row.get("noun", name.replace("-", " ").title()),
        scenes=row.get("scenes", name).split(),
        pairs=pairs_in(row["pairs"]) if "pairs" in row else pairs,
        shapes=row.get("shapes", "").split() or list(in_gallery),
        lists={"hidden": row["hidden"].split(), "messages": row["messages"].split(", ")},
        colors=row.get("colors", "").split(),
        titles=row["titles"],
        subtitle=row["subtitle"],
        opening=row["opening"],
        chapters=row["chapters"].split(", "),
    )
