"""A config as typed: text, lists and mappings, each with its place. Volumes and variants are laid over it here."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from bookbuilder.base import limits, words
from bookbuilder.base.errors import BadInput, Clash, Key, Place, Problem, Refusal, Shortfall, Verbatim, typed_at

PLACEHOLDER = re.compile(r"(?i)\{ ?(name|volume) ?\}")
_MOST_NAMES = 5
_LEVEL_WINS = " A pupil's level in the class list takes the place of the chapter's difficulty."
_SPELLINGS = {"weight": "wall_weight", "answer": "answers", "font": "fonts"}


@dataclass(frozen=True, eq=False)
class NodePlace(Place):
    """A place in a YAML file. It goes with every copy of its node, and so leads back to the text to be changed."""

    key: Key = ()  # that it was read at
    label: tuple[int, int] | None = None  # the span of its key's characters, if it is in a mapping


@dataclass(frozen=True)
class Node:
    value: "str | list[Node] | dict[str, Node] | None"
    place: Place
    pupil: str = ""  # on each item of `pupils`, once it holds that pupil's own chapters
    has_level: bool = False  # whether the class list sets that pupil's difficulty

    @property
    def key(self) -> Key:
        """The key that it was typed under, wherever it was merged or copied to; () if it is from no YAML file."""
        return self.place.key if isinstance(self.place, NodePlace) else ()

    def get(self, step: str | int) -> "Node | None":
        if isinstance(self.value, dict):
            return self.value.get(str(step))
        if isinstance(self.value, list) and isinstance(step, int) and step < len(self.value):
            return self.value[step]
        return None

    def given(self) -> dict[str, "Node"]:
        """Returns the keys that have a value."""
        keys = self.value if isinstance(self.value, dict) else {}
        return {name: child for name, child in keys.items() if child.value is not None}

    def children(self) -> Iterator[tuple[str | int, "Node"]]:
        if isinstance(self.value, dict):
            yield from self.value.items()
        elif isinstance(self.value, list):
            yield from enumerate(self.value)

    def mapped(self, change: Callable[["Node"], "Node"]) -> "Node":
        """Returns a copy in which each child is changed."""
        if isinstance(self.value, dict):
            return replace(self, value={name: change(child) for name, child in self.value.items()})
        return replace(self, value=[*map(change, self.value)]) if isinstance(self.value, list) else self

    def walk(self) -> Iterator["Node"]:
        yield self
        for _, child in self.children():
            yield from child.walk()

    def size(self) -> int:
        """Counts the values that it holds, and itself."""
        return sum(1 for _ in self.walk())

    def plain(self, volume: int | None = None, key: Key = ()) -> object:
        """Returns its value as lists, dicts and texts, with the volume's number filled in. Each text knows its key."""
        if isinstance(self.value, dict):
            return {name: child.plain(volume, (*key, name)) for name, child in self.value.items()}
        if isinstance(self.value, list):
            return [child.plain(volume, (*key, index)) for index, child in enumerate(self.value)]
        if self.value is None:
            return None
        if not volume or isinstance(self.value, Verbatim):
            return typed_at(key, self.value)
        return typed_at(key, self.value.replace("{volume}", str(volume)))

    def at(self, key: Key) -> "Node":
        """Returns the node under a key, or the nearest above it that was typed."""
        child = self.get(key[0]) if key else None
        return child.at(key[1:]) if child else self

    def has(self, key: Key) -> bool:
        """Whether a value was typed under a key."""
        child = self.get(key[0]) if key else None
        return child.has(key[1:]) if child else not key and self.value is not None

    def typed_key(self, key: Key) -> Key:
        """Returns where in the file the value under a key was typed, or would be."""
        child = self.get(key[0]) if key else None
        if child:  # a pupil from a class list is in no YAML file, but the list's name is
            return child.typed_key(key[1:]) or (self.key if child.pupil else ())
        has_room = isinstance(self.place, NodePlace) and isinstance(self.value, dict | None) and not self.pupil
        return (*self.key, *key) if has_room else self.key

    def blamed(self, cause: str, remedy: str) -> Problem:
        """Makes a problem with this node itself."""
        return Problem(self.place, cause, remedy, self.key)

    def problem(self, refusal: Refusal) -> Problem:
        return self.shared_problem(refusal, [refusal.key])

    def shared_problem(self, refusal: Refusal, keys: Sequence[Key]) -> Problem:
        """Gives a refusal its place and key. It names the pupils that `keys` lead to, unless that is all of them."""
        pupils = [self.at(key) for key in dict.fromkeys(key[:2] for key in keys) if self.at(key).pupil]
        everyone, whose = self.at(("pupils",)).value, ""
        if len(pupils) == 1:
            whose = f"for {pupils[0].pupil} ({pupils[0].place}): "
        elif pupils and len(pupils) < len(everyone or ()):
            more = f" and {len(pupils) - _MOST_NAMES} more" * (len(pupils) > _MOST_NAMES)
            whose = f"for {', '.join(pupil.pupil for pupil in pupils[:_MOST_NAMES])}{more}: "
        is_overridden = "difficulty" in refusal.remedy and any(pupil.has_level for pupil in pupils)
        remedy = refusal.remedy + _LEVEL_WINS * is_overridden
        place, key = self.at(refusal.key).place, self.typed_key(refusal.key)
        sort = {"has_proposals": isinstance(refusal, Shortfall), "is_clash": isinstance(refusal, Clash)}
        ways_out = tuple(edit._replace(key=self.typed_key(edit.key)) for edit in refusal.ways_out)
        return Problem(place, whose + refusal.cause, remedy, key, (), ways_out=ways_out, **sort)

    def problems(self, refusals: Iterable[Refusal]) -> list[Problem]:
        """Places refusals. What is wrong in the same way for several pupils is said once, in the first's numbers."""
        alike: dict[object, list[Refusal]] = {}
        for refusal in refusals:
            is_own = self.at(refusal.key[:2]).pupil
            likeness = (refusal.key[2:], re.sub(r"[\d.]+", "", refusal.cause)) if is_own else refusal
            alike.setdefault(likeness, []).append(refusal)
        return [self.shared_problem(some[0], [one.key for one in some]) for some in alike.values()]


def has_name(node: Node) -> bool:
    texts = (one.value for one in node.walk() if isinstance(one.value, str))
    return any(found[1].lower() == "name" for text in texts for found in PLACEHOLDER.finditer(text))


def last_name(key: Key) -> str:
    """Returns the last step of a key that is no index: "shape", of ("chapters", 0, "shape", 2)."""
    return next((step for step in reversed(key) if isinstance(step, str)), "")


def key_name(typed: str, parent: str | int | None) -> str:
    """Returns the normal spelling of a key that was typed in any case, with spaces, hyphens or underscores."""
    if parent == "variants":  # these end up in file names
        return "-".join(typed.lower().split())
    if parent == "groups":  # the school's own label, which the answer key prints
        return " ".join(typed.split())
    if parent == "mazes":  # a place
        typed = re.sub(r"^0+(?=\d)", "", typed)
    name = re.sub(r"[\s_-]+", "_", typed.strip().lower()).replace("colour", "color")
    if parent == "cover" and name in ("font", "fonts"):  # it has only one
        return "font"
    return name if parent == "text" else _SPELLINGS.get(name, name)


def merged(base: Node | None, over: Node) -> Node:
    """Lays a volume, a variant or a --set over a tree: mappings key by key, and a list's items by number."""
    if base is None or not isinstance(over.value, dict):
        return over
    if isinstance(base.value, dict):
        changed = {key: merged(base.get(key), child) for key, child in over.value.items()}
        return Node(base.value | changed, base.place)
    if isinstance(base.value, list) and over.value and all(key.isdecimal() for key in over.value):
        items = list(base.value)
        for key, child in over.value.items():
            if len(key) > 6 or not 1 <= int(key) <= len(items):
                raise BadInput(child.blamed(f"the list has no item {key}", f"Use 1 to {len(items)}."))
            items[int(key) - 1] = merged(items[int(key) - 1], child)
        return Node(items, base.place)
    return over


def _overrides(node: Node, what: str, barred: tuple[str, ...]) -> Node:
    if node.value is None:
        return Node({}, node.place)
    if not isinstance(node.value, dict):
        cause = f"{what} is a set of keys that override the book's"
        raise BadInput(node.blamed(cause, "Write, for example: {subtitle: More Mazes}"))
    for key in barred:
        if inner := node.get(key):
            raise BadInput(inner.blamed(f"{what} cannot set {key}", "Set it on the book itself."))
    return node


def _volumes(tree: Node) -> list[Node] | None:
    """Returns each volume's overrides; or None for a single book."""
    if not (node := tree.given().get("volumes")):
        return None
    try:
        count = words.whole(1, limits.VOLUMES)(str(len(node.value)) if isinstance(node.value, list) else node.plain())
    except Refusal:
        cause = f"volumes is a number from 1 to {limits.VOLUMES}, or a list of up to that many"
        raise BadInput(node.blamed(cause, "Write, for example: volumes: 3")) from None
    if isinstance(node.value, list):
        return [_overrides(item, "a volume", ("volumes",)) for item in node.value]
    return [Node({}, node.place)] * count if count > 1 else None


def _variants(tree: Node) -> dict[str, Node]:
    if not (node := tree.given().get("variants")):
        return {}
    if not isinstance(node.value, dict) or len(node.value) > limits.VARIANTS:
        cause = f"variants holds up to {limits.VARIANTS} names, each with its overrides"
        raise BadInput(node.blamed(cause, "Write, for example: variants: {a4: {trim: a4}}"))
    for name, child in node.value.items():
        if not re.fullmatch(r"\w[\w.-]{0,39}", name) or ".." in name:
            cause = "a variant's name becomes part of a file name"
            raise BadInput(child.blamed(cause, "Use up to 40 letters, digits and hyphens."))
    barred = ("volumes", "variants", "seed", "published")
    return {name: _overrides(child, "a variant", barred) for name, child in node.value.items()}


def members(stem: str, tree: Node) -> Iterator[tuple[str, Node, int | None, str, Node]]:
    """Yields each volume, and then its variants. Raises BadInput.

    Each has its files' stem, its tree, its number (None for a single book), its variant, and the volume's own keys.
    """
    volumes, typed = _volumes(tree), tree.at(("volumes",))
    shared = merged(tree, Node({"volumes": Node(None, typed.place)}, tree.place))
    owns = volumes or [Node({}, typed.place)]
    books = [merged(shared, own) for own in owns]
    sizes = (book.size() * (1 + len(_variants(book))) for book in books)
    if any(total > limits.VALUES_IN_SERIES for total in accumulate(sizes)):
        cause = "too many volumes and variants for a config of this length"
        raise BadInput(typed.blamed(cause, "Split the series into several configs."))
    for number, (book, own) in enumerate(zip(books, owns), 1):
        volume, own_stem = (number, f"{stem}-{number:02}") if volumes else (None, stem)
        yield own_stem, book, volume, "", own
        for name, overrides in _variants(book).items():
            yield f"{own_stem}-{name}", merged(book, overrides), volume, name, own
