"""Where the bundled data, fonts and example configs are."""

import re
import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent.parent
# The wheel holds them inside the package; a checkout, beside it.
_ROOT = _PACKAGE if (_PACKAGE / "fonts").is_dir() else _PACKAGE.parent

DATA = _PACKAGE / "data"
FONTS = _ROOT / "fonts"
EXAMPLES = _ROOT / "configs"


def toml(name: str) -> dict[str, Any]:
    """The tables of a bundled file, by its name in the data folder, such as `themes/classic`."""
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


def toml_names(folder: str) -> tuple[str, ...]:
    """The names of the TOML files in one of the data's folders."""
    return tuple(sorted(path.stem for path in (DATA / folder).glob("*.toml")))


def examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted(EXAMPLES.glob("*.yaml"))}


def class_list_of(example: str) -> Path | None:
    """The class list that an example's text names."""
    named = re.search(r"(?m)^pupils: (\S+\.csv)", example)
    return EXAMPLES / named[1] if named else None


@cache
def example_values(key: str) -> frozenset[str]:
    """What the examples have for a key of the book, in lower case."""
    texts = "\n".join(path.read_text(encoding="utf-8") for path in examples().values())
    return frozenset(re.findall(rf"(?m)^{key}: (.+?) *(?:#.*)?$", texts.casefold()))


def discovered(package: str, name: str) -> dict[str, Any]:
    """What each module of a package defines under a name, by the module's own name with hyphens for underscores."""
    folders = import_module(package).__path__
    stems = sorted(path.stem for folder in folders for path in Path(folder).glob("[!_.]*.py"))
    return {stem.replace("_", "-"): getattr(import_module(f"{package}.{stem}"), name) for stem in stems}
