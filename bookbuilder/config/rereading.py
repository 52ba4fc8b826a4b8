"""How to read a config again with other values, for a remedy that is to be tried."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from bookbuilder.base.words import for_shell
from bookbuilder.config.load import Config, load


class Rereader(NamedTuple):
    read: Callable[[Sequence[str]], Config]  # the config with more settings, such as --set takes
    typed: Callable[[str], str] = lambda setting: f"--set {for_shell(setting)}"  # a setting, for its command line
    caveat: str = ""  # what else it takes to get the mazes that were tried


def of_file(path: Path, settings: Sequence[str], text: str | None = None) -> Rereader:
    """The rereader of a config that `load` gave."""
    return Rereader(lambda more: load(path, [*settings, *more], text=text))
