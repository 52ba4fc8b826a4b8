"""How to read a config again with other values, for a remedy that is to be tried."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from bookbuilder.config.load import Config, load


def quoted_word(word: str) -> str:
    """Quotes a word of a remedy for any shell. It has none of the user's own text."""
    return word if re.fullmatch(r"[\w=./:+-]+", word) else f'"{word}"'


class Rereader(NamedTuple):
    read: Callable[[Sequence[str]], Config]  # the config with more settings, such as --set takes
    typed: Callable[[str], str] = lambda setting: f"--set {quoted_word(setting)}"  # a setting, for its command line
    caveat: str = ""  # what else it takes to get the mazes that were tried


def of_file(path: Path, settings: Sequence[str], text: str | None = None) -> Rereader:
    """The rereader of a config that `load` gave."""
    return Rereader(lambda more: load(path, [*settings, *more], text=text))
