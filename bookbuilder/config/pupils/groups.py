"""The `groups` of a book and of its chapters: their labels, and the keys that each gives to a chapter."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from bookbuilder.base import words
from bookbuilder.base.errors import Clash, Key, Refusal
from bookbuilder.base.words import quoted
from bookbuilder.config.keys.assets import Assets
from bookbuilder.config.keys.chapter import YIELDING
from bookbuilder.config.keys.maze import MazeKeys
from bookbuilder.config.pupils.names import ListedPupil, is_level
from bookbuilder.config.tree import Node, merged
from bookbuilder.config.validate import advice, book_of
from bookbuilder.config.writing import one_line
from bookbuilder.puzzles.kinds import KINDS

EXAMPLE = "groups: {Red: easy, Blue: medium, Green: hard}"
_KEY_BY_KEY = ("style", "road")  # a group's is laid over its chapter's
_YIELDING = ("difficulty", "road", *YIELDING)
# A sign at the end stays, since A- is not A+.
_IDLE = re.compile(r"[\s_'’׳\ufe0f\u200e\u200f]|[-.](?=\s*\w)")


def folded(label: str) -> str:
    """Returns a label without its case and spacing."""
    return _IDLE.sub("", unicodedata.normalize("NFKC", label).casefold())


def label_for(typed: str, labels: Sequence[str], heading: str = "") -> str:
    """Returns the label that a text means, or "". Under the heading Table, 1 and Table 1 mean the same."""
    cell, word = folded(typed), folded(heading)
    for spelling in (cell, word + cell, cell + word, cell.removeprefix(word), cell.removesuffix(word)) if cell else ():
        if found := next((label for label in labels if folded(label) == spelling), ""):
            return found
    return ""


def label_as_remark(typed: str, labels: Sequence[str]) -> str:
    """Turns Ava, Red into Ava (Red), so that it is not read as a last name and a first."""
    name, _, last = typed.rpartition(",")
    return f"{name} ({last.strip()})" if name and label_for(last, labels) else typed


def with_label(pupil: ListedPupil, typed: str, labels: Sequence[str], heading: str = "") -> ListedPupil:
    """Puts a pupil in the group that a text means, or else that their remark does, as in Ava (Red)."""
    if not typed and (label := label_for(pupil.remark, labels)):
        return pupil._replace(group=label, remark="")
    return pupil._replace(group=label_for(typed, labels, heading) or str(typed))


def distinct(labels: Iterable[str]) -> tuple[str, ...]:
    """Returns each label once, as it was first spelt."""
    found = dict[str, str]()
    for label in filter(None, labels):
        found.setdefault(folded(label), str(label))
    return tuple(found.values())


def line_for(labels: Iterable[str]) -> str:
    """Returns a line of a config that gives each label a level, for the teacher to change."""
    return f"groups: {one_line({label: label.lower() if is_level(label) else 'easy' for label in labels})}"


def _typed(owner: Node) -> dict[str, Node]:
    """Returns what stands under each label of a book's or a chapter's `groups`."""
    node = owner.get("groups")
    return node.value if node and isinstance(node.value, dict) else {}


def _owners(tree: Node) -> Iterator[tuple[Key, Node]]:
    """Yields all that can have `groups`, each with its key: the book, and then its chapters."""
    yield (), tree
    for name in ("chapters", "extra_chapters"):
        listed = tree.get(name)
        yield from (((name, index), chapter) for index, chapter in (listed.children() if listed else ()))


def labels_of(tree: Node) -> tuple[str, ...]:
    """Returns the labels of a book's groups; or if it has none, those of its chapters'."""
    return distinct(_typed(tree)) or distinct(label for _, owner in _owners(tree) for label in _typed(owner))


def own_keys(typed: Node) -> Node:
    """Returns one group's keys. A plain value is its level."""
    if isinstance(typed.value, str | list):
        return Node({"difficulty": typed}, typed.place)
    return Node({"difficulty" if key == "level" else key: node for key, node in typed.given().items()}, typed.place)


def _given_to(label: str, owner: Node) -> dict[str, Node]:
    """Returns the keys that a book or a chapter gives a group. A volume or a --set may spell its label otherwise."""
    keys = Node({}, owner.place)
    for spelling, typed in _typed(owner).items():
        keys = merged(keys, own_keys(typed)) if folded(spelling) == folded(label) else keys
    return keys.given()


def _sets_level(road: Node) -> bool:
    """Whether a `road` has a width or strokes, and so is a first maze whatever its chapter's level."""
    return bool(road.given().keys() - {"guide"}) if isinstance(road.value, dict) else not words.says_no(road.value)


def chapter_keys(tree: Node, chapter: Node, label: str) -> dict[str, Node]:
    """Returns a chapter's keys for one group: its own, then what the book gives the group, then what it does itself."""
    assert isinstance(chapter.value, dict)
    keys = {key: node for key, node in chapter.value.items() if key != "groups"}
    if not label or words.says_no(chapter.at(("groups",)).value):
        return keys
    if (labels := labels_of(tree)) and all(map(is_level, labels)):  # groups called Easy and Hard have those levels
        keys["difficulty"] = Node(label, chapter.place)
    for given in (_given_to(label, tree), _given_to(label, chapter)):
        if "road" in given and _sets_level(given["road"]):
            keys.pop("difficulty", None)
        keys |= {key: merged(keys.get(key), node) if key in _KEY_BY_KEY else node for key, node in given.items()}
    return keys


def with_room_for(chapter: Node, of_group: Sequence[str], volume: int | None, assets: Assets) -> Node:
    """Returns a pupil's chapter without those of its own keys that clash with their group's, as for a single maze."""

    def without(names: Sequence[str]) -> Node:
        return Node({key: node for key, node in chapter.given().items() if key not in names}, chapter.place)

    def clashes(names: Sequence[str]) -> int:
        try:
            book_of({"title": "any", "chapters": [without(names).plain(volume)]}, assets)
        except Refusal as refusal:
            return sum(isinstance(one, Clash) for one in refusal.all)
        return 0

    gone = [name for name in _YIELDING if name in chapter.given() and name not in of_group]
    if not gone or {*_YIELDING}.isdisjoint(of_group) or not clashes([]):
        return chapter
    fewest = clashes(gone)
    for name in gone.copy():
        if clashes(others := [other for other in gone if other != name]) <= fewest:
            gone = others
    return without(gone)


def _unknown_key(key: str, typed: Node) -> Refusal:
    if words.squashed(key) in map(words.squashed, KINDS):
        remedy = f"Write it under puzzle: {one_line({'puzzle': typed.plain()})}"
    else:
        remedy = advice("unknown", key) or words.suggestion(key, MazeKeys.model_fields)
    return Refusal(f"a group has keys for its mazes, and {quoted(key)} is none", remedy, (key,))


def _slips(owner: Node, of_the_book: Sequence[str]) -> Iterator[Refusal]:
    """Yields what is wrong with the form of one `groups`. Its values are judged in the chapters that take them."""
    node, seen = owner.at(("groups",)), dict[tuple[str, Key], str]()
    if owner.has(("groups",)) and not isinstance(node.value, dict) and not words.says_no(node.value):
        yield Refusal("groups gives each group its level, or other keys", f"Write, for example: {EXAMPLE}")
    for label, typed in _typed(owner).items():
        if not folded(label):
            yield Refusal("this group has no label", f"Write, for example: {EXAMPLE}", (label,))
        elif typed.key and (first := seen.setdefault((folded(label), typed.key[:-1]), label)) != label:
            yield Refusal(f"{quoted(first)} and {quoted(label)} are one group", "Keep one of them.", (label,))
        elif of_the_book and not label_for(label, of_the_book):
            remedy = words.suggestion(label, of_the_book)
            yield Refusal(f"the book's groups have no {quoted(label)}", remedy, (label,))
        unknown = (key for key in typed.given() if key not in (*MazeKeys.model_fields, "level"))
        yield from (_unknown_key(key, typed).under(label) for key in list(unknown)[:1])


def slips_in_groups(tree: Node) -> list[Refusal]:
    of_the_book = distinct(_typed(tree))
    return [slip.under(*key, "groups") for key, owner in _owners(tree) for slip in _slips(owner, of_the_book)]


def left_out_of_chapters(tree: Node, in_use: Sequence[str]) -> Iterator[Refusal]:
    """Refuses a chapter's `groups` that lacks a group of the class, where the book has none to fall back on."""
    for key, owner in () if _typed(tree) else _owners(tree):
        own = distinct(_typed(owner))
        if own and (missing := [label for label in in_use if not label_for(label, own)]):
            lines = ", ".join(f"{one_line(label)}: {{}}" for label in missing)
            remedy = f"Add a level or keys for each. For the chapter's own, add: {lines}"
            yield Refusal(f"this chapter's groups lack {', '.join(map(quoted, missing))}", remedy, (*key, "groups"))
