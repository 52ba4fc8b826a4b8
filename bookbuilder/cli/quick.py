"""Runs `bookbuilder quick`, and says how to get the same sheets again."""

import os
import re
import secrets
import shlex
from collections.abc import Sequence
from pathlib import Path

from bookbuilder.base.errors import BadInput
from bookbuilder.base.workers import default_jobs
from bookbuilder.cli.console import Console
from bookbuilder.cli.running import wrote
from bookbuilder.config.quick import as_typed, quick_config
from bookbuilder.pipeline.quick import quick_sheets


def for_shell(word: str, on_windows: bool = os.name == "nt") -> str:
    """In double quotes if those will do, since every shell has them. Else as sh or PowerShell wants it."""
    if re.fullmatch(r"[\w=./:+-]+", word):
        return word
    if not re.search(r'["“”„$`!%\n]' + r"|\\" * (not on_windows) + r"|\\$", word):
        return f'"{word}"'
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'" if on_windows else shlex.quote(word)


def run_quick(keys: Sequence[str], output: Path, jobs: int | None, quiet: bool) -> int:
    console, drawn = Console(quiet), str(10**7 + secrets.randbelow(9 * 10**7))
    try:
        config = quick_config(keys, drawn)
        with console.progress() as progress:
            built = quick_sheets(config, output, jobs or default_jobs(), progress)
    except BadInput as error:
        raise BadInput(*map(as_typed, error.problems)) from None
    for problem in built.notes:
        console.complain(f"Note: {as_typed(problem)}")
    for made in built.books:
        console.say(wrote(made))
    again = [*keys, f"seed={drawn}"] if config.own_seed == drawn else keys
    console.say(f"The seed is {config.own_seed}. For the same sheets again:")
    console.say(f"  bookbuilder quick {' '.join(map(for_shell, again))}")
    return 0
