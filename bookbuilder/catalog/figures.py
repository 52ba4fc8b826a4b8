"""The emoji that are offered as shapes, and the pairs of pictures that suit each shape: figures.toml."""

from bookbuilder.base.bundled import toml
from bookbuilder.catalog.pictures import Names, pairs_in

_TABLES = toml("emoji/figures")

GEOMETRIC: dict[str, tuple[Names, ...]] = {name: pairs_in(text) for name, text in _TABLES["geometric"].items()}
LISTED: dict[str, tuple[Names, ...]] = {name: pairs_in(text) for name, text in sorted(_TABLES["listed"].items())}
