"""Finds where a stage's edit must be made, reads a config again with it, and puts it into words."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from bookbuilder.base.errors import Edit, Key
from bookbuilder.config.keys import values
from bookbuilder.config.load import Config, Printing
from bookbuilder.config.rereading import Rereader
from bookbuilder.config.tree import Node, NodePlace
from bookbuilder.config.writing import one_line

_OVERRIDES = ("volumes", "variants")
_ONE_OF = {
    "chapters": "chapter",
    "extra_chapters": "extra chapter",
    "volumes": "volume",
    "variants": "variant",
    "groups": "group",
}


def outside_class(tree: Node, key: Key) -> Key:
    """The key of a pupil's own copy of a chapter, or of something in it, as the config has it for the whole class."""
    if key[:1] + key[2:3] != ("pupils", "chapters") or len(key) < 4:
        return key
    extra = int(key[3]) - len(list(tree.at(("chapters",)).children()))
    return ("chapters", *key[3:]) if extra < 0 else ("extra_chapters", extra, *key[4:])


def _level_of_pupil(edit: Edit, pupil: Node) -> Edit:
    is_typed = pupil.key[:1] == ("pupils",)
    key, outside = ((*pupil.key, "level"), None) if is_typed else (edit.key, pupil.place)
    return edit._replace(key=key, outside=outside, pupil=pupil.pupil)


def located(edit: Edit, tree: Node) -> Edit | None:
    """An edit of a printing's tree as one of the config itself. None if it removes what was never typed."""
    if edit.key[0] == "pupils" and edit.key[2:] == ("level",):
        return _level_of_pupil(edit, tree.at(edit.key[:2]))
    if edit.key[0] == "pupils" and "groups" in tree.at(edit.key[:5]).key:  # the pupil has that key from a group
        return None if edit.value is None and not tree.has(edit.key) else edit._replace(key=tree.typed_key(edit.key))
    key, node, depth = outside_class(tree, edit.key), tree, 0
    while depth < len(key) and (child := node.get(key[depth])):
        node, depth = child, depth + 1
    key = key[:depth] if isinstance(node.value, str) else key  # `answers: back` is short for its `place`
    is_override = bool(node.key) and node.key[0] in _OVERRIDES
    # To remove an override would only bring back the book's own value.
    if edit.value is None and (is_override or not tree.has(key)):
        return None
    key = (*node.key, *key[depth:]) if is_override else key
    return edit._replace(key=key, outside=None if isinstance(node.place, NodePlace) else node.place)


def as_setting(edit: Edit) -> str:
    """An edit as --set takes it."""
    dotted = ".".join(str(step + 1) if isinstance(step, int) else step for step in edit.key)
    return f"{dotted}={edit.value if isinstance(edit.value, str) else one_line(edit.value)}"


def _with_listed_levels(printing: Printing, edits: Sequence[Edit]) -> Printing:
    """A printing as it would be if its class list had those levels."""
    levels = {(edit.pupil, edit.outside): values.difficulty(edit.value) for edit in edits}
    book, chapters = printing.book, []
    for index, chapter in enumerate(book.all_chapters):
        pupil = printing.tree.at(book.chapter_key(index)[:2])
        level = levels.get((pupil.pupil, pupil.place))
        chapters.append(chapter.model_copy(update={"difficulty": level}) if level else chapter)
    return replace(printing, book=book.with_chapters(chapters))


def edited(config: Config, rereader: Rereader, edits: Sequence[Edit]) -> Config:
    """The config as it would be after those edits, which `located` gave. Raises BadInput."""
    listed = [edit for edit in edits if edit.pupil and edit.outside]
    printings = rereader.read([as_setting(edit) for edit in edits if edit not in listed]).printings
    return replace(config, printings=tuple(_with_listed_levels(one, listed) if listed else one for one in printings))


def _where(key: Key) -> str:
    """A way down a config in words: " in chapter 2 of volume 1"."""
    parts, steps = [], iter(key)
    for step in steps:
        if step in _ONE_OF or step == "mazes":
            which = next(steps, None)
            one = f"{_ONE_OF.get(str(step), 'place')} {which + 1 if isinstance(which, int) else which}"
            parts.append(str(step) if which is None else one + " of mazes" * (step == "mazes"))
        else:
            parts.append(str(step))
    return f" in {' of '.join(reversed(parts))}" if parts else ""


def _phrase(edit: Edit, rereader: Rereader, typed: Callable[[Key], bool], home: Key) -> tuple[str, str]:
    """What to do for an edit, as a verb and the rest. What is in the mapping `home` needs no word of where it is."""
    if edit.outside and not edit.words:
        return "add", rereader.typed(as_setting(edit))
    depth = len(edit.key) - 1 - isinstance(edit.key[-1], int)
    while depth and not typed(edit.key[:depth]):
        depth -= 1
    above, (name, *below), value = edit.key[:depth], edit.key[depth:], edit.value
    where = "" if above == home else _where(above)
    what = f"item {below[0] + 1} of {name}" if below and isinstance(below[0], int) else ""
    if edit.words:
        return edit.words.split()[0], edit.words.partition(" ")[2].format(what or name) + where
    if value is None:
        return "remove", f"{name}{where}"
    if what:
        return "write", f"{one_line(value)} as {what}{where}"
    for step in reversed(below):
        value = {step: value}
    return "write", f"{name}: {one_line(value)}{where}"


def phrases(edits: Sequence[Edit], rereader: Rereader, tree: Node, home: Key) -> list[tuple[str, str]]:
    """Each thing to do for some edits, as a verb and the rest. Pupils who get one level are named together."""

    def typed(key: Key) -> bool:
        return key[0] in _OVERRIDES or tree.has(key)

    def level_and_list(edit: Edit) -> tuple[str, str]:
        return str(edit.value), f" in {edit.outside.file}" if edit.outside else ""

    found = []
    for (level, where), own in groupby(sorted((one for one in edits if one.pupil), key=level_and_list), level_and_list):
        found.append(("write", f"level: {level} for {', '.join(one.pupil for one in own)}{where}"))
    return found + [_phrase(edit, rereader, typed, home) for edit in edits if not edit.pupil]
