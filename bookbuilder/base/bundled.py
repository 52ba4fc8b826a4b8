"""Finds what comes with the package: data, fonts, example configs, and the modules that are found by name."""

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
    """Reads a bundled file by its name in the data folder, such as `themes/classic`."""
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


def toml_names(folder: str) -> tuple[str, ...]:
    """Lists the TOML files in one of the data's folders."""
    return tuple(sorted(path.stem for path in (DATA / folder).glob("*.toml")))


def tables_in(folder: str) -> dict[str, dict[str, Any]]:
    """Reads the tables of all the TOML files in one of the data's folders, by name."""
    return {name: table for file in toml_names(folder) for name, table in toml(f"{folder}/{file}").items()}


def examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted(EXAMPLES.glob("*.yaml"))}


@cache
def example_values(key: str) -> frozenset[str]:
    """Returns the values that the example configs have for a key of the book, in lower case."""
    texts = "\n".join(path.read_text(encoding="utf-8") for path in examples().values())
    return frozenset(re.findall(rf"(?m)^{key}: (.+?) *(?:#.*)?$", texts.casefold()))


def discovered(package: str, name: str) -> dict[str, Any]:
    """Collects what each module of a package defines under a name, so that a new grid or kind edits no other file."""
    folders = import_module(package).__path__
    stems = sorted(path.stem for folder in folders for path in Path(folder).glob("[!_.]*.py"))
    return {stem.replace("_", "-"): getattr(import_module(f"{package}.{stem}"), name) for stem in stems}
