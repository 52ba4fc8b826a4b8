"""From a config file to all the books that it describes."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from bookbuilder import limits
from bookbuilder.catalog.printers import Size, is_color
from bookbuilder.config import values, words
from bookbuilder.config.assets import Assets
from bookbuilder.config.reader import read
from bookbuilder.config.schema import Book
from bookbuilder.config.tree import Node, key_name, merged
from bookbuilder.config.validate import MOST_PROBLEMS, validated
from bookbuilder.errors import BadInput, Place, Problem, Refusal


@dataclass(frozen=True)
class Printing:
    """One volume in one variant: what becomes one interior."""

    stem: str
    book: Book
    tree: Node
    volume: int
    in_series: bool
    variant: str
    maze_trim: Size  # the volume's own trim, which sets its mazes' proportions in every variant

    @contextmanager
    def placing(self) -> Iterator[None]:
        """Gives the refusals of later stages their lines."""
        try:
            yield
        except Refusal as refusal:
            label = f"{self.stem}: " if self.in_series or self.variant else ""
            problems = map(self.tree.problem, refusal.all)
            raise BadInput(*(replace(p, cause=label + p.cause) for p in problems)) from None


@dataclass(frozen=True)
class Config:
    path: Path
    printings: tuple[Printing, ...]
    title: str  # before any volume's overrides: the seed of a book that has none
    own_seed: str  # as in the file, whatever --set says

    @property
    def edition_path(self) -> Path:
        return self.path.with_name(f"{self.path.stem}.edition.json")


def load(path: Path, settings: Sequence[str] = (), named: set[Path] | None = None) -> Config:
    """Raises BadInput with every problem. The files that the config names are added to `named`."""
    in_file, problems = read(_bytes(path), str(path))
    if not isinstance(in_file.value, dict):
        cause = "this file is empty" if in_file.value is None else "this is not a book's config"
        remedy = "It needs a title: line and a chapters: list. `bookbuilder new NAME` writes one to start from."
        raise BadInput(*problems, Problem(in_file.place, cause, remedy))
    tree, slips, misread = in_file, len(problems), {problem.place for problem in problems}
    for setting in settings:
        tree = merged(tree, _setting(setting))
    assets = Assets(path.parent, set() if named is None else named)
    printings = []
    try:
        for stem, variant_tree, volume, variant in _trees(path.stem, tree):
            try:
                book = validated(variant_tree, volume, assets)
            except BadInput as error:
                problems += error.problems
                if len(problems) >= MOST_PROBLEMS:
                    break
                continue
            printings.append(Printing(stem, book, variant_tree, volume or 1, bool(volume), variant, book.trim))
    except BadInput as error:
        problems += error.problems
    if not problems:
        printings = list(_variants_tied(printings))
        problems = _series_problems(printings)
    if problems:
        # What the schema makes of a line that was misread would only mislead.
        problems = problems[:slips] + [problem for problem in problems[slips:] if problem.place not in misread]
        raise BadInput(*sorted(problems, key=lambda problem: problem.place.line))
    with printings[0].placing():
        title = values.seed(_typed(tree, "title") or printings[0].book.title)
        return Config(path, tuple(printings), title, values.seed(_typed(in_file, "seed")))


def _typed(tree: Node, key: str) -> str:
    node = tree.get(key)
    return node.value if node and isinstance(node.value, str) else ""


def _bytes(path: Path) -> bytes:
    place = Place(str(path))
    if not path.is_file():
        remedy = (
            "Check the name and the folder. Notepad may have added .txt to it. `bookbuilder --help` lists the commands."
        )
        raise BadInput(Problem(place, "there is no such file", remedy))
    try:
        with path.open("rb") as stream:
            data = stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(Problem(place, f"cannot read it: {error.strerror}", "Check its permissions.")) from None
    if len(data) > limits.FILE_BYTES:
        raise BadInput(Problem(place, f"over the limit of {limits.FILE_BYTES:,} bytes", "Is this the right file?"))
    return data


def _setting(setting: str) -> Node:
    """`answers.per_page=6` as a tree. The value is text as typed, unless it is in brackets."""
    place = Place(f"--set {setting}")
    dotted, equals, typed = setting.partition("=")
    steps = [step for step in re.split(r"[.\[\]]", dotted) if step]
    if not equals or not 0 < len(steps) <= limits.NESTING:
        raise BadInput(
            Problem(place, "expected KEY=VALUE", "For example: --set printer=lulu or --set chapters.2.count=5")
        )
    names = [key_name(step, parent.lower()) for parent, step in zip(["", *steps], steps)]
    node = Node(typed or None, place)
    if re.fullmatch(r"\[.*\]|\{.*:.*\}|\{\}", typed) and names[-1] not in ("title", "subtitle", "author", "intro"):
        parsed, problems = read(f"{names[-1]}: {typed}".encode(errors="replace"), place.file)
        if problems:
            raise BadInput(*problems)
        node = parsed.at((names[-1],))
    for name in reversed(names):
        node = Node({name: node}, place)
    return node


def _overrides(node: Node, what: str, barred: tuple[str, ...]) -> Node:
    if node.value is None:
        return Node({}, node.place)
    if not isinstance(node.value, dict):
        raise BadInput(
            Problem(
                node.place,
                f"{what} is a set of keys that override the book's",
                "Write, for example: {subtitle: More Mazes}",
            )
        )
    for key in barred:
        if inner := node.get(key):
            raise BadInput(Problem(inner.place, f"{what} cannot set {key}", "Set it on the book itself."))
    return node


def _volumes(tree: Node) -> list[Node] | None:
    """Each volume's overrides; None for a single book."""
    node = tree.get("volumes")
    if not node or node.value is None:
        return None
    try:
        count = words.whole(1, limits.VOLUMES)(str(len(node.value)) if isinstance(node.value, list) else node.plain())
    except Refusal:
        cause = f"volumes is a number from 1 to {limits.VOLUMES}, or a list of up to that many"
        raise BadInput(Problem(node.place, cause, "Write, for example: volumes: 3")) from None
    if isinstance(node.value, list):
        return [_overrides(item, "a volume", ("volumes",)) for item in node.value]
    return [Node({}, node.place)] * count if count > 1 else None


def _variants(tree: Node) -> dict[str, Node]:
    node = tree.get("variants")
    if not node or node.value is None:
        return {}
    if not isinstance(node.value, dict) or len(node.value) > limits.VARIANTS:
        cause = f"variants holds up to {limits.VARIANTS} names, each with its overrides"
        raise BadInput(Problem(node.place, cause, "Write, for example: variants: {a4: {trim: a4}}"))
    for name, child in node.value.items():
        if not re.fullmatch(r"\w[\w.-]{0,39}", name) or ".." in name:
            cause = "a variant's name becomes part of a file name"
            raise BadInput(Problem(child.place, cause, "Use up to 40 letters, digits and hyphens."))
    barred = ("volumes", "variants", "seed", "published")
    return {name: _overrides(child, "a variant", barred) for name, child in node.value.items()}


def _trees(stem: str, tree: Node) -> Iterator[tuple[str, Node, int | None, str]]:
    """Each printing's stem, tree, volume and variant."""
    volumes = _volumes(tree)
    shared = merged(tree, Node({"volumes": Node(None, tree.place)}, tree.place))
    books = [merged(shared, overrides) for overrides in volumes or [Node({}, tree.place)]]
    if (
        sum(len(list(book.walk())) * (1 + len(_variants(book))) for book in books[:1]) * len(books)
        > limits.VALUES_IN_SERIES
    ):
        cause = "too many volumes and variants for a config of this length"
        raise BadInput(Problem(tree.at(("volumes",)).place, cause, "Split the series into several configs."))
    for number, book in enumerate(books, 1):
        volume, own = (number, f"{stem}-{number:02}") if volumes else (None, stem)
        yield own, book, volume, ""
        for name, overrides in _variants(book).items():
            yield f"{own}-{name}", merged(book, overrides), volume, name


def _product(printing: Printing) -> tuple[object, ...]:
    """What needs an ISBN of its own. The same book from another printer does not."""
    book = printing.book
    return (
        printing.volume,
        round(book.trim[0], 1),
        round(book.trim[1], 1),
        book.binding,
        book.language,
        book.theme,
        book.layout,
        is_color(book.paper),
    )


def _variants_tied(printings: list[Printing]) -> Iterator[Printing]:
    for printing in printings:
        if not printing.variant:
            base = printing
        elif printing.tree.get("isbn") is base.tree.get("isbn") and _product(printing) != _product(base):
            printing = replace(printing, book=printing.book.model_copy(update={"isbn": ""}))
        yield replace(printing, maze_trim=base.book.trim)


def _series_problems(printings: list[Printing]) -> list[Problem]:
    problems = []
    owners: dict[str, Printing] = {}
    for printing in printings:
        if printing.book.isbn and _product(
            owner := owners.setdefault(values.ean(printing.book.isbn), printing)
        ) != _product(printing):
            cause = f"{owner.stem} and {printing.stem} have the same ISBN"
            problems.append(printing.tree.problem(Refusal(cause, "Give each its own, in its overrides.", ("isbn",))))
    chapters = [chapter for printing in printings if not printing.variant for chapter in printing.book.all_chapters]
    if (mazes := sum(chapter.count + sum(chapter.reroll.values()) for chapter in chapters)) > limits.MAZES_IN_SERIES:
        cause = f"{mazes:,} mazes are over the limit of {limits.MAZES_IN_SERIES:,} in a series"
        problems.append(printings[0].tree.problem(Refusal(cause, "Use fewer volumes or mazes.", ("chapters",))))
    return problems
