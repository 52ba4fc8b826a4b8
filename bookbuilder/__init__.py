"""Turns a YAML file into a print-ready maze book."""

from importlib import import_module
from typing import TYPE_CHECKING

from bookbuilder.errors import BadInput, BookError, WriteError
from bookbuilder.version import __version__

if TYPE_CHECKING:
    from bookbuilder.api import Built, Config, Maze, build_book, load_config, make_maze, solve

__all__ = [
    "BadInput", "BookError", "Built", "Config", "Maze", "WriteError", "__version__",
    "build_book", "load_config", "make_maze", "solve",
]  # fmt: skip


def __getattr__(name: str) -> object:
    """Loads the interface on first use, so that `bookbuilder --help` stays quick."""
    if name not in __all__:
        raise AttributeError(f"module 'bookbuilder' has no attribute {name!r}")
    return getattr(import_module("bookbuilder.api"), name)
