"""The built-in fonts that a config can name, from data/fonts.toml."""

from functools import cache

from bookbuilder.base.bundled import FONTS, toml
from bookbuilder.base.files import OwnFile
from bookbuilder.base.words import squashed

_TABLE = toml("fonts")
FONT_NAMES: dict[str, str] = {name: row["about"] for name, row in _TABLE.items()}
_ROWS = {squashed(one): row for name, row in _TABLE.items() for one in (name, row.get("also", name))}


@cache
def _file(stem: str) -> OwnFile:
    return OwnFile(FONTS / f"{stem}.ttf")


def named_font(name: str, for_text: bool = False) -> OwnFile | None:
    """The file of the built-in font with that name, in the weight for headings or else for text."""
    row = _ROWS.get(squashed(name))
    return _file(row["files"].split()[-1 if for_text else 0]) if row else None
