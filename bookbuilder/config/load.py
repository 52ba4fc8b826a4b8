"""From a config file to all the books that it describes."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from pathlib import Path

from bookbuilder.base import files, limits
from bookbuilder.base.errors import BadInput, Edit, Key, Place, Problem, Refusal
from bookbuilder.base.files import SPREADSHEETS
from bookbuilder.base.words import says_no
from bookbuilder.catalog.printers import Size, is_color
from bookbuilder.config.keys import values
from bookbuilder.config.keys.appearance import StyleKeys
from bookbuilder.config.keys.assets import Assets
from bookbuilder.config.keys.languages import PhraseFiles, holds_phrases, language_of, language_or_english
from bookbuilder.config.keys.schema import Book
from bookbuilder.config.orders import Order, as_drawn, orders_of
from bookbuilder.config.reader import Decoded, decoded, first_bytes, read, setting
from bookbuilder.config.tree import Node, members, merged
from bookbuilder.config.validate import MOST_PROBLEMS, validated


@dataclass(frozen=True)
class Printing:
    """One volume in one variant: what becomes one interior."""

    stem: str  # of its files' names
    book: Book
    tree: Node  # its YAML, which knows the line of each key
    volume: int
    in_series: bool
    variant: str
    maze_trim: Size  # the volume's own trim, which sets its mazes' proportions in every variant
    overrides: Node  # the volume's own keys
    numbered_in: tuple[str, ...] = ()  # of title and subtitle, those that give the volume's number themselves
    class_lists: Sequence[object] = ()  # the str() of each says what was read from it
    earlier_pairs: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # from the edition, by drawn number

    @cached_property
    def orders(self) -> list[Order]:
        return list(orders_of(self.book, self.maze_trim))

    @cached_property
    def drawn_orders(self) -> list[Order]:
        """The orders that it would have with no `mazes`, `drop` or `order`."""
        orders = self.orders if (book := as_drawn(self.book)) is self.book else orders_of(book, self.maze_trim)
        return [order._replace(earlier_pairs=self.earlier_pairs.get(order.drawn_number, ())) for order in orders]

    def with_earlier_pairs(self, pairs: Mapping[int, tuple[str, ...]]) -> "Printing":
        printing = replace(self, earlier_pairs=pairs)
        vars(printing)["orders"] = self.orders  # they do not hang on the pairs, and a long book's take time
        return printing

    def problem(self, refusal: Refusal) -> Problem:
        """Gives a later stage's refusal its line."""
        return self.named(self.tree.problem(refusal))

    def named(self, problem: Problem) -> Problem:
        return replace(problem, cause=f"{self.stem}: {problem.cause}") if self.in_series or self.variant else problem

    def problems(self, refusals: Iterable[Refusal]) -> list[Problem]:
        return list(dict.fromkeys(map(self.named, self.tree.problems(refusals))))

    @contextmanager
    def raising_problems(self) -> Iterator[None]:
        """Turns the refusals that are raised within it into problems of this printing's config."""
        try:
            yield
        except Refusal as refusal:
            raise BadInput(*self.problems(refusal.all)) from None


def edition_path_of(config: Path) -> Path:
    return config.with_name(f"{config.stem}.edition.json")


@dataclass(frozen=True)
class Config:
    """All the books that a config file describes. Its seeds are those of the file as written, whatever --set says."""

    path: Path
    printings: tuple[Printing, ...]
    own_seed: str  # as typed, or empty
    default_seed: str  # from its title and author
    reads: Mapping[Path, Place] = field(default_factory=dict)  # the user's files, and where each is named
    settings: Sequence[str] = ()  # as --set gave them

    @property
    def trial(self) -> bool:
        """Whether it has --set overrides, so that its build only ever adds to the edition."""
        return bool(self.settings)

    @property
    def edition_path(self) -> Path:
        return edition_path_of(self.path)

    @property
    def accounts_of_lists(self) -> list[str]:
        """What was read from each class list, in words."""
        return list(dict.fromkeys(str(one) for printing in self.printings for one in printing.class_lists))

    @cached_property
    def volumes(self) -> dict[int, Printing]:
        return {printing.volume: printing for printing in self.printings if not printing.variant}


def load(
    path: Path, settings: Sequence[str] = (), reads: dict[Path, Place] | None = None, text: str | None = None
) -> Config:
    """The config in a file, or in the `text` that the file would have.

    Raises BadInput with every problem. Even then, the files that the config names are added to `reads`.
    """
    in_file, slips = read(decoded_config(config_bytes(path), path).text if text is None else text, str(path))
    if not isinstance(in_file.value, dict):
        cause = "this file is empty" if in_file.value is None else "this is not a book's config"
        remedy = "It needs a title: line and a chapters: list. `bookbuilder new NAME` writes one to start from."
        raise BadInput(*slips, in_file.blamed(cause, remedy))
    if holds_phrases(in_file):
        remedy = f"Name it in a config, with the line text: {path.name}, and build that."
        raise BadInput.at(path, "this is a file of phrases, not a book's config", remedy)
    return from_tree(path, in_file, settings, reads, slips)


def from_tree(
    path: Path,
    in_file: Node,
    settings: Sequence[str] = (),
    reads: dict[Path, Place] | None = None,
    slips: Sequence[Problem] = (),
) -> Config:
    """The config that `path`, which need not exist, would be if it held this tree. `slips` are faults in its YAML."""
    reads, assets = {} if reads is None else reads, Assets(path.parent)
    reads[path] = Place(str(path))
    phrase_files = PhraseFiles(path.parent, reads)
    in_file = phrase_files.opened(in_file)
    overrides = (setting(text, Place(f"--set {text}")) for text in settings)
    tree = reduce(merged, (phrase_files.opened(keys, language_of(in_file)) for keys in overrides), in_file)
    slips = [*slips, *phrase_files.problems]
    printings, problems = _printings(path.stem, tree, assets, reads)
    if settings:  # a file that a setting leaves out is still the user's
        _printings(path.stem, in_file, assets, reads)
    if not slips and not problems:
        printings = list(_with_numbered_titles(list(_tied_to_volumes(printings))))
        problems = _series_problems(printings) + _unprinted_colors(printings)
    if slips or problems:
        # What the schema makes of a line that was misread would only mislead.
        misread = {slip.place for slip in slips}
        problems = [*slips, *(problem for problem in problems if problem.place not in misread)]
        raise BadInput(*sorted(problems, key=lambda problem: problem.place.line))
    with printings[0].raising_problems():
        seeds = values.seed(_typed(in_file, "seed")), _default_seed(in_file) or printings[0].book.title
    return Config(path, tuple(printings), *seeds, dict(reads), tuple(settings))


def _printings(name: str, tree: Node, assets: Assets, reads: dict[Path, Place]) -> tuple[list[Printing], list[Problem]]:
    printings, problems, size = [], list[Problem](), 0
    try:
        for stem, own_tree, volume, variant, overrides in members(name, tree):
            number = volume or 1
            try:
                if own_tree.has(("pupils",)) and not says_no(own_tree.at(("pupils",)).value):
                    from bookbuilder.config.pupils.class_book import class_book

                    book, own_tree, lists = class_book(own_tree, number, assets)
                else:
                    book, lists = validated(own_tree, number, assets), []
                printing = Printing(stem, book, own_tree, number, bool(volume), variant, book.trim, overrides)
                printings.append(replace(printing, class_lists=lists))
            except BadInput as error:
                problems += error.problems
            for file, key in assets.named.items():
                reads.setdefault(file, own_tree.at(key).place)
            size += own_tree.size()  # each pupil has a copy of the chapters
            if size > limits.VALUES_IN_SERIES and own_tree.has(("pupils",)):
                cause = "too many pupils, volumes and variants for a config of this length"
                raise BadInput(own_tree.problem(Refusal(cause, "Split it into several configs.", ("pupils",))))
            if len(problems) >= MOST_PROBLEMS:
                break
    except BadInput as error:
        problems += error.problems
    return printings, problems


def _default_seed(tree: Node) -> str:
    """The seed of a book that gives none: its title, and what tells it from others of that title."""
    texts = (_typed(tree, "title"), _typed(tree, "subtitle"), _typed(tree, "author") or _typed(tree, "publisher"))
    return "\n".join(filter(None, map(values.seed, texts)))


def _typed(tree: Node, key: str) -> str:
    node = tree.get(key)
    return node.value if node and isinstance(node.value, str) else ""


def config_bytes(path: Path) -> bytes:
    """Reads a config's file. Raises BadInput if it is missing, too large or no config."""
    if path.is_dir():
        raise BadInput.at(path, "this folder has no .yaml files", "`bookbuilder new NAME` writes one.")
    if not path.is_file():
        remedy = (
            "Check the name and the folder. Notepad may have added .txt to it. `bookbuilder --help` lists the commands."
        )
        raise BadInput.at(path, "there is no such file", remedy)
    if path.suffix.lower() in SPREADSHEETS:
        remedy = f"If it is a class list, name it in a config, with the line pupils: {path.name}, and build that."
        raise BadInput.at(path, "this is a spreadsheet, not a book's config", remedy)
    if others := files.namesakes(path):
        cause = f"this and {others[0].name} would share one edition file, and write the same books"
        raise BadInput.at(path, cause, f"Rename or move the one that {path.stem}.edition.json is not for.")
    try:
        data = first_bytes(path)
    except OSError as error:
        raise BadInput.at(path, f"cannot read it: {error.strerror}", "Check its permissions.") from None
    if len(data) > limits.FILE_BYTES:
        raise BadInput.at(path, f"over the limit of {limits.FILE_BYTES:,} bytes", "Is this the right file?")
    return data


def decoded_config(data: bytes, path: Path) -> Decoded:
    """Decodes a config. Its language names its code page, so that line is looked for in the bytes."""
    typed = re.search(rb"(?im)^language *: *([^#\r\n]*)", data)
    language = language_or_english(typed[1].decode("latin-1").strip(" '\"")) if typed else "en"
    return decoded(data, str(path), language)


def _product(printing: Printing) -> tuple[object, ...]:
    """All that makes a printing need an ISBN of its own. The printer is no part of that."""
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


def _tied_to_volumes(printings: list[Printing]) -> Iterator[Printing]:
    """Gives each variant its volume's mazes, but not its ISBN if it is another product."""
    for printing in printings:
        if not printing.variant:
            base = printing
        elif printing.tree.get("isbn") is base.tree.get("isbn") and _product(printing) != _product(base):
            printing = replace(printing, book=printing.book.model_copy(update={"isbn": ""}))
        yield replace(printing, maze_trim=base.book.trim)


def _with_numbered_titles(printings: list[Printing]) -> Iterator[Printing]:
    """Finds the titles that give their volume's number. The 4 of Ages 2-4 is none: other volumes have it too."""
    keys = ("title", "subtitle")
    uses = Counter((one.variant, key, getattr(one.book, key)) for one in printings for key in keys)
    for one in printings:
        own = (key for key in keys if uses[one.variant, key, getattr(one.book, key)] == 1)
        number = re.compile(rf"(?<![\d–-]){one.volume}(?![\d–+-])")
        yield replace(one, numbered_in=tuple(key for key in own if number.search(getattr(one.book, key))))


def _styles(book: Book) -> Iterator[tuple[Key, StyleKeys]]:
    """The styles of a book's chapters and single mazes, and what they take from the book's, each with its key."""
    for index, chapter in enumerate(book.all_chapters):
        where, inherited = book.chapter_key(index), dict.fromkeys(chapter.style.model_fields_set)
        yield from [((), book.style.model_copy(update=inherited)), (where, chapter.style)]
        yield from (((*where, "mazes", place), own.style) for place, own in chapter.mazes.items())


def _unprinted_colors(printings: list[Printing]) -> list[Problem]:
    """Refuses colors where every book is in black ink. Beside one in color, a black one just goes without them."""
    if any(is_color(printing.book.paper) for printing in printings):
        return []
    found, remedy = [], "Add paper: color, or remove this color."
    for printing in printings:
        keys = ((*where, "style", name) for where, style in _styles(printing.book) for name in style.colored_keys())
        causes = {key: f"{key[-1]} needs color, and this book is printed in black ink" for key in keys}
        refusals = (Refusal(cause, remedy, key) for key, cause in causes.items())
        found += printing.tree.problems(refusal.settled_by(Edit(("paper",), "color")) for refusal in refusals)
    return found


def _series_problems(printings: list[Printing]) -> list[Problem]:
    problems = []
    owners: dict[str, Printing] = {}
    for printing in printings:
        owner = owners.setdefault(values.ean(printing.book.isbn), printing) if printing.book.isbn else printing
        if _product(owner) != _product(printing):
            cause = f"{owner.stem} and {printing.stem} have the same ISBN"
            problems.append(printing.tree.problem(Refusal(cause, "Give each its own, in its overrides.", ("isbn",))))
    chapters = [chapter for printing in printings if not printing.variant for chapter in printing.book.all_chapters]
    rolls = (sum([*one.reroll.values(), *(own.reroll for own in one.mazes.values())]) for one in chapters)
    if (mazes := sum(chapter.count for chapter in chapters) + sum(rolls)) > limits.MAZES_IN_SERIES:
        cause = f"{mazes:,} mazes are over the limit of {limits.MAZES_IN_SERIES:,} in a series"
        problems.append(printings[0].tree.problem(Refusal(cause, "Use fewer volumes or mazes.", ("chapters",))))
    return problems
