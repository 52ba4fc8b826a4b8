"""Puts a stand-in in the place of every pupil's name, for files that strangers will see.

The stand-in is the language's word for "Name". No child has it, and it tells a buyer where their own names will go.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import replace
from hashlib import sha256

from bookbuilder.base.errors import Key, Problem, Refusal, Verbatim
from bookbuilder.catalog import tables
from bookbuilder.config.keys.assets import Assets
from bookbuilder.config.keys.schema import Book
from bookbuilder.config.keys.values import difficulty_in_words
from bookbuilder.config.load import Config, Printing
from bookbuilder.config.pupils.class_book import class_book
from bookbuilder.config.pupils.groups import distinct, folded, labels_of, own_keys
from bookbuilder.config.pupils.names import is_level
from bookbuilder.config.texts import is_in_maze, is_in_question, typed_texts
from bookbuilder.config.tree import Node, last_name, merged

_OF_THE_CLASS = ("title", "subtitle")  # the cover prints these, and is nobody's own
_OF_THE_SELLER = ("author", "publisher")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\ud7ff]")  # scripts that put nothing between a name and the next word
_JOINED_ON = "[ובלמשהכوبلف]?"  # in Hebrew and Arabic, "for" and "and" are part of the word that follows


def _without_accents(text: str) -> str:
    return "".join(one for one in unicodedata.normalize("NFD", text) if not unicodedata.combining(one))


def _parts(name: str) -> list[str]:
    """A name and its words, less initials and such as the van of van Dijk."""
    words = (word for word in re.split(r"[\s,.-]+", name) if word[1:] and (name.islower() or not word.islower()))
    return [name, *words]


def _pattern(names: Iterable[str], any_case: bool = False) -> re.Pattern[str]:
    """Finds the names as words, with or without accents. A pupil called Will leaves "will" alone, unless `any_case`."""
    spelt = {form for name in names for form in (name, _without_accents(name))}
    spelt |= {form for name in spelt for form in (name.upper(), name.title())}
    ways = (
        re.escape(name) if _UNSPACED.search(name) else rf"(?<![^\W\d_]){_JOINED_ON}{re.escape(name)}s?(?![^\W\d_])"
        for name in sorted(spelt, key=lambda name: (-len(name), name))
    )
    return re.compile("|".join(ways), re.IGNORECASE if any_case else re.NOFLAG)


class _Names:
    """The pupils of a whole config, as they might be typed in its texts and its files' names."""

    def __init__(self, config: Config) -> None:
        whole = {str(pupil.name) for printing in config.printings for pupil in printing.book.pupils}
        parts = {part for name in whole for part in _parts(name)}
        self._whole, self._in_prose, self._in_any_case = _pattern(whole), _pattern(parts), _pattern(parts, True)
        self._numbers: dict[str, int] = {}

    def _numbered(self, stand_in: str, name: str) -> str:
        return f"{stand_in} {self._numbers.setdefault(name, len(self._numbers) + 1)}"

    def out_of_text(self, key: Key, text: str, stand_in: str) -> str:
        text = unicodedata.normalize("NFC", text)
        if key == ("owner",) and "{" not in text:  # a real name too, though it may be on no list
            return stand_in
        if is_in_question(key):  # the answers to one question must differ
            pattern = self._in_prose if last_name(key) == "question" else self._in_any_case
            return pattern.sub(lambda found: self._numbered(stand_in, found[0]), text)
        is_sellers = last_name(key) in _OF_THE_SELLER  # who may share a surname with a pupil
        pattern = self._whole if is_sellers else self._in_any_case if is_in_maze(key) else self._in_prose
        return pattern.sub(lambda found: stand_in.upper() if found[0].isupper() else stand_in, text)

    def out_of_stem(self, stem: str, seed: str) -> str:
        """A code takes a name's place, so that the files of two pupils' configs keep apart."""
        code = sha256(f"{seed}\n{stem}".encode(errors="replace")).hexdigest()[:4]
        nameless, found = self._in_any_case.subn(f"pupil-{code}", unicodedata.normalize("NFC", stem))
        return nameless if found else stem


def _with_texts(node: Node, texts: Mapping[Key, str], key: Key = ()) -> Node:
    if isinstance(node.value, dict):
        return replace(node, value={name: _with_texts(one, texts, (*key, name)) for name, one in node.value.items()})
    if isinstance(node.value, list):
        return replace(node, value=[_with_texts(one, texts, (*key, n)) for n, one in enumerate(node.value)])
    return replace(node, value=texts[key]) if key in texts else node


def _neutral_labels(book: Book, tree: Node) -> dict[str, str]:
    """A number for each group, by its folded label, which may name a child, a teacher or a need. A level stays."""
    labels = distinct([*labels_of(tree), *(pupil.group for pupil in book.pupils)])
    are_levels = all(map(is_level, labels))
    return {folded(label): label if are_levels else str(number) for number, label in enumerate(labels, 1)}


def _relabelled(node: Node, labels: Mapping[str, str]) -> Node:
    """A tree with other labels in every `groups`."""
    node = node.mapped(lambda child: _relabelled(child, labels))
    if not (groups := node.get("groups")) or not isinstance(groups.value, dict):
        return node
    renamed = dict[str, Node]()
    for label, keys in groups.value.items():
        new = labels.get(folded(label), label)
        renamed[new] = merged(renamed.get(new), own_keys(keys))
    return replace(node, value=node.given() | {"groups": replace(groups, value=renamed)})


def _class_of(book: Book, stand_in: str, typed: Node, labels: Mapping[str, str]) -> Node:
    """As many pupils as the book has, in the same groups and levels, sorted so that they tell nothing of anyone."""
    pupils = []
    sorts = sorted((labels.get(folded(pupil.group), ""), pupil.level or ()) for pupil in book.pupils)
    for number, (group, level) in enumerate(sorts):
        name = Verbatim(f"{stand_in} (no. {number})")  # a remark is not printed, but gives each pictures of their own
        keys = {"name": name, "group": group} | ({"level": difficulty_in_words(level)} if level else {})
        pupils.append(Node({key: Node(value, typed.place) for key, value in keys.items()}, typed.place))
    return Node(pupils, typed.place)


def _with_one_title(book: Book) -> Book:
    """The book with the stand-in in its own title, so that it can have a cover though each pupil's title differed."""
    own = book.pupils[0].texts
    rest = {key: text for key, text in own.items() if key not in _OF_THE_CLASS}
    pupils = tuple(pupil._replace(texts=rest) for pupil in book.pupils)
    return book.model_copy(update={key: own[key] for key in _OF_THE_CLASS if key in own} | {"pupils": pupils})


def _nameless(printing: Printing, names: _Names, assets: Assets) -> tuple[Printing, list[Problem]]:
    stand_in, tree = str(tables.language(printing.book.language).phrases["name"]), printing.tree
    typed = {key: unicodedata.normalize("NFC", text) for key, text in typed_texts(tree)}
    changed = {key: new for key, text in typed.items() if (new := names.out_of_text(key, text, stand_in)) != text}
    cause = f'this seems to hold a pupil\'s name, so the listing has "{stand_in}" in its place'
    notes = tree.problems(Refusal(cause, "The book itself keeps your words.", key) for key in changed)
    labels = _neutral_labels(printing.book, tree)
    pupils = _class_of(printing.book, stand_in, tree.at(("pupils",)), labels)
    tree = Node(_relabelled(_with_texts(tree, changed), labels).given() | {"pupils": pupils}, tree.place)
    book, tree, _ = class_book(tree, printing.volume, assets)
    book = _with_one_title(book).model_copy(update={"isbn": printing.book.isbn})
    return replace(printing, book=book, tree=tree, class_lists=()), notes


def with_stand_ins(config: Config) -> tuple[Config, list[Problem]]:
    """The config with no pupil's name in its books or their files' names, and notes on the texts that had one typed."""
    names, assets, printings, notes = _Names(config), Assets(config.path.parent), [], []
    for printing in config.printings:
        one, own_notes = _nameless(printing, names, assets) if printing.book.pupils else (printing, [])
        unpublished = one.book.model_copy(update={"published": False})  # no edition file has these mazes
        printings.append(replace(one, book=unpublished, stem=names.out_of_stem(one.stem, config.own_seed)))
        notes += own_notes
    return replace(config, printings=tuple(printings)), list(dict.fromkeys(notes))
