"""The changes that the page can ask for. Each is a function from a config's text to its new text."""

from collections.abc import Callable
from functools import cache
from inspect import signature
from pathlib import Path
from textwrap import indent
from typing import Any

from pydantic import validate_call

from bookbuilder.base.errors import BadInput, Edit, Key, Refusal
from bookbuilder.config import chapter_edits, editing
from bookbuilder.config.pupils import shown
from bookbuilder.config.reader import read
from bookbuilder.studio.saving import with_line_ends_of

# The keys that a plain value is short for, as `answers: back` is. Under any other key, it gives way to new keys.
_SHORT_FOR = {"answers": ("place",), "fonts": ("heading", "body")}


def _set(text: str, key: Key, value: Any) -> str:
    """Sets a key, or with None removes it."""
    for depth in range(1, len(key)):
        above = editing.value_at(text, key[:depth])
        if isinstance(key[depth], int) and isinstance(above, str | dict):  # a lone value is a list of one
            text = editing.set_value(text, key[:depth], [above])
        elif isinstance(above, str) and key[depth - 2 : depth - 1] == ("groups",):  # `Red: easy`
            text = editing.set_value(text, key[:depth], {"difficulty": above})
        elif isinstance(above, str):
            text = editing.set_value(text, key[:depth], dict.fromkeys(_SHORT_FOR.get(str(key[depth - 1]), ()), above))
    return editing.unset(text, key) if value is None else editing.set_value(text, key, value)


def _write(text: str, key: Key, typed: str) -> str:
    """Sets a key to what is typed as YAML."""
    try:
        tree, slips = read(f"{key[-1]}:\n{indent(typed, '  ')}\n", "config")
    except BadInput as error:
        slips = list(error.problems)
    if slips:
        raise Refusal(slips[0].cause, slips[0].remedy, key)
    return _set(text, key, tree.at((str(key[-1]),)).plain())


def _remedy(text: str, edits: list[tuple[Key, Any]]) -> str:
    return editing.applied(text, (Edit(*edit) for edit in edits))


def _restore(text: str, whole: str) -> str:
    return whole


def _retype(text: str, whole: str) -> str:
    return with_line_ends_of(text, whole)


def _add_pupils(text: str, pasted: str) -> str:
    groups = editing.value_at(text, ("groups",))
    for pupil in shown.pasted_pupils(pasted, [*groups] if isinstance(groups, dict) else []):
        text = editing.add_item(text, ("pupils",), pupil)
    return text


_CHANGES: dict[str, Callable[..., str]] = {
    "set": _set,
    "write": _write,
    "add": editing.add_item,
    "move": editing.move,
    "remedy": _remedy,
    "restore": _restore,
    "retype": _retype,
    "redraw": chapter_edits.redrawn,
    "step": chapter_edits.stepped,
    "stepPupil": chapter_edits.with_pupil_stepped,
    "drop": chapter_edits.dropped,
    "shift": chapter_edits.shifted,
    "length": chapter_edits.with_length,
    "alike": chapter_edits.made_alike,
    "addPupils": _add_pupils,
    "listColumns": shown.with_columns,
    "listSheet": shown.with_sheet,
    "listLevel": shown.with_level,
    "listGroup": shown.with_group,
    "listGroups": shown.with_groups_from,
    "listRow": shown.with_row,
}


@cache
def _with_checked_arguments(name: str) -> Callable[..., str]:
    return validate_call(_CHANGES[name])


def changed(text: str, path: Path, name: str, arguments: dict[str, Any]) -> tuple[str, list[str]]:
    """The text after a change, and the keys that gave way to it. Raises a Refusal, BadInput or a ValidationError."""
    if name not in _CHANGES:
        raise Refusal(f"there is no change called {name}", f"Use one of {', '.join(_CHANGES)}.")
    if "folder" in signature(_CHANGES[name]).parameters:
        arguments = arguments | {"folder": path.parent}
    text = _with_checked_arguments(name)(text, **arguments)
    if name == "set" and arguments["value"] is not None:
        return chapter_edits.with_room_for(text, tuple(arguments["key"]), path)
    return text, []
