"""Where the bundled fonts and example configs are."""

import re
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# The wheel holds them inside the package; a checkout, beside it.
_ROOT = _PACKAGE if (_PACKAGE / "fonts").is_dir() else _PACKAGE.parent

FONTS = _ROOT / "fonts"
EXAMPLES = _ROOT / "configs"


def examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted(EXAMPLES.glob("*.yaml"))}


def class_list_of(example: str) -> Path | None:
    """The one that an example's text names."""
    named = re.search(r"(?m)^pupils: (\S+\.csv)", example)
    return EXAMPLES / named[1] if named else None


@cache
def example_values(key: str) -> frozenset[str]:
    """What the examples have for a key of the book, in lower case."""
    texts = "\n".join(path.read_text(encoding="utf-8") for path in examples().values())
    return frozenset(re.findall(rf"(?m)^{key}: (.+?) *(?:#.*)?$", texts.casefold()))
