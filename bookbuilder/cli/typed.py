"""Words on a command line: blaming one that was typed, and quoting one that is to be."""

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager

from bookbuilder.base.errors import BadInput, Place, Problem, Refusal


@contextmanager
def blaming(typed: str) -> Iterator[None]:
    """Turns a Refusal into BadInput, with these words in place of a file and a line."""
    try:
        yield
    except Refusal as refusal:
        raise BadInput(Problem(Place(typed), refusal.cause, refusal.remedy)) from None


def for_shell(word: str, on_windows: bool = os.name == "nt") -> str:
    """In double quotes if those will do, since every shell has them. Else as sh or PowerShell wants it."""
    if re.fullmatch(r"[\w=./:+-]+", word):
        return word
    # sh reads a backslash anywhere; Windows, only before the closing quote.
    has_backslash = word.endswith("\\") if on_windows else "\\" in word
    if not (has_backslash or re.search('["“”„$`!%\n]', word)):
        return f'"{word}"'
    if on_windows:
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    return shlex.quote(word)
