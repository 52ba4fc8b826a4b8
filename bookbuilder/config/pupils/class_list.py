"""Who is in the class: the value of `pupils` is a list of pupils, a file as a school has it, or a list of both."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bookbuilder.base import limits, words
from bookbuilder.base.errors import BadInput, Key, Problem, Refusal
from bookbuilder.config.keys.assets import Assets
from bookbuilder.config.pupils.account import ClassList
from bookbuilder.config.pupils.levels import is_level
from bookbuilder.config.pupils.names import Listed, is_several, listed, split_remark, without_bullet
from bookbuilder.config.pupils.reading import MOST_SHOWN, read_list
from bookbuilder.config.pupils.rows import SMALLER
from bookbuilder.config.pupils.source import ENDINGS, Unclear, source_of
from bookbuilder.config.reading.syntax import in_braces
from bookbuilder.config.reading.tree import Node

_A_PUPIL = "A pupil is a name, or {name: Ava, level: easy}."


def _is_file(item: Node) -> bool:
    return item.has(("file",)) or (isinstance(item.value, str) and item.value.strip().lower().endswith(ENDINGS))


def _typed_pupil(item: Node) -> Listed:
    """Raises Refusal."""
    keys = item.value if isinstance(item.value, dict) else {"name": item}
    try:
        texts = words.keyed(
            {"level" if key == "difficulty" else key: node.plain() for key, node in keys.items()},
            {"name": words.single, "level": words.single},
        )
    except Refusal as refusal:
        raise Refusal(refusal.cause, _A_PUPIL) from None
    typed = without_bullet(texts.get("name", ""))
    name, is_cut = split_remark(typed)[0], typed.count("(") != typed.count(")")
    if isinstance(item.value, str) and (is_cut or is_level(name) or is_several(name)):
        what = "has half a bracket" if is_cut else "is a level" if is_level(name) else "seems to be more than one name"
        remedy = f"{_A_PUPIL} Give each an item of its own, in quotes if it has a comma."
        raise Refusal(f"{words.quoted(typed)} {what}", f"{remedy} If it is a name, write {{name: {in_braces(typed)}}}.")
    return listed(item.place, [typed], texts.get("level", ""))


def _in_file(node: Node, key: Key, volume: int | None, assets: Assets, language: str) -> ClassList:
    """Raises Refusal or BadInput."""
    if isinstance(node.value, dict) and not node.has(("file",)):
        raise Refusal("this is no list, and names no file", f"Start each pupil's line with a dash. {_A_PUPIL}")
    typed = node.at(("file",)).value  # with {volume} still in it
    if isinstance(typed, str) and not typed.lower().endswith(ENDINGS) and (meant := assets.likely(typed, ENDINGS)):
        raise Refusal(f"cannot find the class list {words.quoted(typed)}", f"Did you mean {meant}?")
    source = source_of(node.plain(volume, key))
    path = assets.file(source.file, ENDINGS)
    if path.stat().st_size > limits.CLASS_LIST_BYTES:
        raise Refusal(f"{path.name} is over the limit of {limits.CLASS_LIST_BYTES:,} bytes for a class list", SMALLER)
    try:
        return read_list(path.read_bytes(), str(assets.folder / source.file), source, source.language or language)
    except Unclear as unclear:
        raise unclear.bad_input(str(typed), node.place, is_item=len(key) > 1) from None


def _items(node: Node) -> Iterator[tuple[Key, Node]]:
    if isinstance(node.value, list):
        yield from ((("pupils", index), item) for index, item in node.children())
    else:
        yield ("pupils",), node


def _joined(parts: Sequence[ClassList | Listed]) -> Iterator[ClassList]:
    """Each run of typed pupils becomes one list."""
    for is_typed, run in groupby(parts, lambda part: isinstance(part, Listed)):
        if is_typed:
            pupils = [part for part in run if isinstance(part, Listed)]
            yield ClassList(str(pupils[0].place), pupils)
        else:
            yield from (part for part in run if isinstance(part, ClassList))


def class_lists(node: Node, volume: int | None, assets: Assets, language: str) -> list[ClassList]:
    """From the value of `pupils`, in order. Raises BadInput, with the problems of several items at once."""
    parts, problems, count = list[ClassList | Listed](), list[Problem](), 0
    for key, item in _items(node):
        try:
            is_file = item is node or _is_file(item)
            parts.append(part := _in_file(item, key, volume, assets, language) if is_file else _typed_pupil(item))
            count += len(part.pupils) if isinstance(part, ClassList) else 1
        except Refusal as refusal:
            problems += [Problem(item.at(one.key).place, f"pupils: {one.cause}", one.remedy) for one in refusal.all]
        except BadInput as error:
            problems += error.problems
        if count > limits.PUPILS:
            cause = f"this class is over the limit of {limits.PUPILS:,} pupils"
            raise BadInput(Problem(node.place, cause, "Make a config for each class."))
        if len(problems) >= MOST_SHOWN:
            break
    if problems or not parts:
        raise BadInput(*problems or [Problem(node.place, "this class list has no names", "Put in one for each pupil.")])
    return list(_joined(parts))
