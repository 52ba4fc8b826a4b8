"""A book's language as people type it, and their own phrases: under `text`, or in a file that it names."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path

from bookbuilder.base import limits
from bookbuilder.base.errors import BadInput, Place, Problem, Refusal, UnknownName
from bookbuilder.base.words import keyed, quoted, single, squashed, suggestion, text
from bookbuilder.catalog import tables
from bookbuilder.catalog.tables import COUNTRIES, NAMES, OTHER_NAMES, is_right_to_left
from bookbuilder.config.keys.assets import Assets
from bookbuilder.config.reader import decoded, first_bytes, read
from bookbuilder.config.tree import PLACEHOLDER, Node

STARTER = "`bookbuilder new NAME --from phrases` writes a file to fill in."
_TAG = re.compile(r"([a-z]{2,3})(?:[-_ ]([a-z]{4})(?![a-z]))?(?:[-_ ]([a-z]{2}|\d{3})(?![a-z]))?([-_.@]\S*| ?\(.*)?")
_BRACES = re.compile(r"\{[^{}]*\}")


def _names() -> dict[str, str]:
    """Returns the code of each name that a language goes by."""
    built_in = {name: code for code in tables.LANGUAGES for name in tables.language(code).also_called}
    return {name: code for code, name in NAMES.items()} | OTHER_NAMES | built_in


def _unknown(typed: str) -> Refusal:
    if meant := COUNTRIES.get(typed.lower()):
        remedy = f"Did you mean {meant}, for {NAMES[meant]}?"
    else:
        remedy = suggestion(typed, _names() if typed[2:] else (), "languages").replace("them all", "those built in")
    remedy += " Any other works by its code, such as sv or zh-Hant."
    return UnknownName(f"unknown language {quoted(typed)}", remedy)


def language(value: object) -> str:
    """Returns the code of a built-in language, or another one's with any script and region: zh-Hant-TW."""
    if (typed := single(value)) in tables.LANGUAGES:
        return str(typed)
    codes = {squashed(name): code for name, code in _names().items()}
    if named := codes.get(squashed(typed)):
        return named
    if not (tag := _TAG.fullmatch(typed.lower())):
        if named := codes.get(squashed(re.split("[-_(]", typed)[0])):
            return named
        raise _unknown(typed)
    base = codes.get(tag[1], tag[1])
    if len(base) == 2 and base not in NAMES:
        raise _unknown(tag[1])
    code = "-".join(filter(None, (base, (tag[2] or "").title(), (tag[3] or "").upper())))
    return base if base in tables.LANGUAGES and is_right_to_left(code) == is_right_to_left(base) else code


def language_or_english(typed: object) -> str:
    """Parses a language before the schema has vetted it, and takes English for one that it will refuse."""
    with suppress(Refusal):
        return language(typed)
    return "en"


def language_of(book: Node) -> str:
    return language_or_english(book.at(("language",)).value)


def _phrase(name: str, value: object) -> str:
    """Parses a phrase, and refuses unknown words in braces: a translator is apt to translate those too."""
    typed, takes = text(value), _BRACES.findall(tables.language("en").phrases[name])
    for braces in _BRACES.findall(typed) if takes else ():
        if braces not in takes and not PLACEHOLDER.fullmatch(braces):
            remedy = f"What is in braces stays in English. This phrase takes {', '.join(takes)}."
            raise Refusal(f"nothing would take the place of {quoted(braces)}", remedy)
    return typed


def phrases(value: object) -> dict[str, str]:
    if not isinstance(value, dict):
        remedy = "Write, for example: text: {answers: Solutions}, or name their file, such as swedish.yaml."
        raise Refusal("text holds phrases by name", remedy)
    return keyed(value, {name: partial(_phrase, name) for name in tables.language("en").phrases}, listing="phrases")


def _read_phrases(data: bytes, file: str, language: str) -> tuple[Node, list[Problem]]:
    """Reads a file of phrases. They may stand under a `text:` line, as in a config."""
    node, slips = read(decoded(data, file, language).text, file, ("text",))
    return node.at(("text",)) if isinstance(node.value, dict) and [*node.value] == ["text"] else node, slips


def holds_phrases(node: Node) -> bool:
    """Tells a file of phrases from a config."""
    if not isinstance(node.value, dict) or node.get("title") or node.get("chapters"):
        return False
    return 2 * len(node.value.keys() & tables.language("en").phrases.keys()) > len(node.value)


@lru_cache(maxsize=8)  # a watch asks several times a second
def _is_phrases(data: bytes) -> bool:
    return holds_phrases(_read_phrases(data, "", "en")[0])


def is_phrase_file(path: Path) -> bool:
    with suppress(OSError, ValueError, BadInput):
        data = first_bytes(path) if path.is_file() else b""
        return len(data) <= limits.FILE_BYTES and b"\nchapters:" not in data and _is_phrases(data)
    return False


@dataclass
class PhraseFiles:
    """Puts the phrases of each file in place of its name, with their own lines."""

    folder: Path
    reads: dict[Path, Place]
    problems: list[Problem] = field(default_factory=list)

    def _read(self, named: Node, language: str) -> dict[str, Node]:
        assets = Assets(self.folder)
        try:
            path = assets.file(named.value)
        finally:
            self.reads |= {path: named.place for path in assets.named if path not in self.reads}
        if len(data := first_bytes(path)) > limits.FILE_BYTES:
            raise Refusal(f"{path.name} is over the limit of {limits.FILE_BYTES:,} bytes", "Is this the right file?")
        node, slips = _read_phrases(data, str(self.folder / single(named.value)), language)
        self.problems += slips
        if node.value is not None and (not isinstance(node.value, dict) or node.get("chapters")):
            raise Refusal(f"{path.name} does not hold phrases, each on a line such as maze: Labyrint", STARTER)
        return node.value or {}

    def phrases(self, named: Node, language: str = "en") -> Node:
        """Reads the file that a node names. What it leaves out is empty, so that no overridden file supplies it."""
        found = dict.fromkeys(tables.language("en").phrases, Node(None, named.place))
        try:
            found |= self._read(named, language)
        except Refusal as refusal:
            self.problems.append(named.problem(refusal))
        except BadInput as error:
            self.problems += error.problems
        return Node(found, named.place)

    def opened(self, book: Node, language: str = "en") -> Node:
        """Opens the files that a book, its volumes and its variants name. `language` holds where they name none."""
        if not isinstance(book.value, dict):
            return book
        language = language_of(book) if book.has(("language",)) else language
        nested = {key: node for key in ("volumes", "variants") if (node := book.get(key))}
        keys = book.value | {key: node.mapped(lambda one: self.opened(one, language)) for key, node in nested.items()}
        name = named.value if (named := book.get("text")) and isinstance(named.value, str) else ""
        if named and name and (re.search(r"\.\w{3,4}$", name) or Assets(self.folder).likely(name)):
            keys["text"] = self.phrases(named, language)
        return replace(book, value=keys)
