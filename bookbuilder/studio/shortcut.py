"""Puts the studio's icon on the desktop."""

import re
import sys
from pathlib import Path

import pyshortcuts

from bookbuilder.base import files
from bookbuilder.base.bundled import DATA
from bookbuilder.base.errors import BadInput
from bookbuilder.studio.words import say

_SPECIAL = re.compile(r'["`$%\\\x00-\x1f]')  # even between quotes, on some system
_ICONS = {"win32": "icon.ico", "darwin": "icon.icns"}


def _quoted(path: Path) -> str:
    if found := _SPECIAL.search(path.as_posix()):
        raise BadInput.at(path, f"an icon cannot lead to a path with {found[0]!r} in it", "Rename the folder.")
    return f'"{path.as_posix()}"'


def make_shortcut(opened: Path | None) -> Path:
    """Makes an icon that opens a folder or config, or else the usual folder. Returns its file."""
    python = Path(sys.executable)  # and not the bookbuilder.exe beside it, which Windows may block
    # The library quotes the program only on Windows. There, pythonw opens no black window.
    program = str(python.with_name("pythonw.exe")) if sys.platform == "win32" else _quoted(python)
    arguments = " ".join(["-P -m bookbuilder studio", *([_quoted(opened)] if opened else [])])
    name = say("iconOf", name=opened.stem) if opened else say("icon")
    icon = str(DATA / "icon" / _ICONS.get(sys.platform, "icon.png"))
    with files.writing(Path(pyshortcuts.get_desktop())):
        made = pyshortcuts.make_shortcut(arguments, name=name, icon=icon, terminal=False, executable=program)
    return Path(made.desktop_dir, made.target)
