"""Tables whose rows are files, so that a new grid, kind or style needs no edit to any other."""

from importlib import import_module
from pathlib import Path
from typing import Any


def discovered(package: str, name: str) -> dict[str, Any]:
    """What each module of a package defines under a name, by the module's own name with hyphens for underscores."""
    folders = import_module(package).__path__
    stems = sorted(path.stem for folder in folders for path in Path(folder).glob("[!_.]*.py"))
    return {stem.replace("_", "-"): getattr(import_module(f"{package}.{stem}"), name) for stem in stems}
