"""Themes and languages: one TOML file each."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

_HERE = Path(__file__).parent

THEMES = tuple(sorted(path.stem for path in _HERE.glob("themes/*.toml")))
LANGUAGES = tuple(sorted(path.stem for path in _HERE.glob("languages/*.toml")))


@dataclass(frozen=True)
class Theme:
    """themes/classic.toml explains each field."""

    about: str
    manner: str
    heading_fonts: list[str]
    label_fonts: list[str]
    body_fonts: list[str]
    note_fonts: list[str]
    sizes: Mapping[str, float]
    smallest_type: float
    corners: str
    wall_weight: tuple[float, float]
    smallest_cell: float
    smallest_answer_cell: float
    most_answers: int
    pictures: str
    tasks: bool
    time_line: bool
    front: list[str]
    back: list[str]
    filler: str
    colors: list[str]


@dataclass(frozen=True)
class Language:
    name: str
    also_called: list[str]
    right_to_left: bool
    spine_reads_up: bool
    phrases: Mapping[str, str]


def _read(folder: str, name: str) -> dict[str, Any]:
    return tomllib.loads((_HERE / folder / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def theme(name: str) -> Theme:
    return Theme(**_read("themes", name))


@cache
def language(code: str) -> Language:
    return Language(**_read("languages", code))
