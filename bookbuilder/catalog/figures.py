"""The emoji that are offered as shapes, and the pairs of pictures that suit each shape: figures.toml."""

import tomllib
from pathlib import Path

from bookbuilder.catalog.pictures import Names, pairs_in

_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

GEOMETRIC: dict[str, tuple[Names, ...]] = {name: pairs_in(text) for name, text in _TABLES["geometric"].items()}
LISTED: dict[str, tuple[Names, ...]] = {name: pairs_in(text) for name, text in sorted(_TABLES["listed"].items())}
