"""What a model made in one book. It is found in the marks that the book prints, and in the texts of its config."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bookbuilder.art import cast
from bookbuilder.base.bundled import toml
from bookbuilder.base.errors import Key, Typed, counted
from bookbuilder.catalog import tables
from bookbuilder.config.composing.recognising import model_made_texts, own_texts
from bookbuilder.config.keys.schema import Book
from bookbuilder.config.tree import Node, last_name
from bookbuilder.marks.marks import Group, Mark, Stamp, Text
from bookbuilder.paint.cover.choosing import pictured
from bookbuilder.paint.cover.wraparound import wraparound
from bookbuilder.paint.documents import page_marks
from bookbuilder.plan.plan import Plan
from bookbuilder.scenery.drawing import Drawn

_TASKS = "the tasks and rules over the mazes"
# The sorts of phrase, by how their names start. The first that fits holds.
_SORTS = {
    _TASKS: ("task", "rule_"),
    "introductions and instructions": ("intro_", "how_to_"),
    "the blurb on the back cover": ("cover_text",),
    "headings and labels": ("",),
}
_TEXT_NAMES: dict[str, str] = toml("shop")["texts"]


class _Contents(NamedTuple):
    """What some marks hold."""

    texts: set[str]  # less all that a config gave
    drawings: set[str]  # the names of ours


class ModelMade(NamedTuple):
    """Each is a list of things, in English."""

    text: list[str]
    images: list[str]
    translations: list[str]
    own_text: list[str]  # what the user wrote


def _each(marks: list[Mark], seen: set[object]) -> Iterator[Mark]:
    """Yields the marks and all that are in them. `seen` has the keys of the symbols that have been gone through."""
    for mark in marks:
        yield mark
        if isinstance(mark, Group):
            yield from _each(mark.marks, seen)
        elif isinstance(mark, Stamp) and mark.symbol.key not in seen:
            seen.add(mark.symbol.key)
            yield from _each(mark.symbol.marks, seen)


def _less_typed(book: Book, source: str) -> str:
    rest = str(source)
    for part, key in source.parts if isinstance(source, Typed) else ():
        if key[:1] != ("text",) or key[1] in book.text:  # a language that is not built in gives its English such keys
            rest = rest.replace(part, "\n")
    return rest


def _printed(book: Book, pages: Iterable[list[Mark]]) -> _Contents:
    found, seen = _Contents(set(), set()), set[object]()
    for mark in (mark for marks in pages for mark in _each(marks, seen)):
        if isinstance(mark, Text):
            found.texts.add(_less_typed(book, mark.source))
        elif isinstance(mark, Drawn):
            found.drawings.add(mark.name)
    return found


def _phrase_sorts(plan: Plan, texts: set[str]) -> list[str]:
    """The sorts of built-in phrase that are among the texts."""
    book, every = plan.design.book, "\n".join(texts)
    # A task may be put together from the names of its pictures, and so be no phrase.
    found = {_TASKS for entry in plan.entries if entry.task and not isinstance(entry.task, Typed)}
    for name, phrase in tables.language(book.language).phrases.items():
        words = max(re.split(r"\{\w+\}", phrase), key=len).strip()
        is_ours = name not in book.text and not name.startswith(("listing_", "sign_"))
        if is_ours and words in every and re.search(rf"(?<!\w){re.escape(words)}(?!\w)", every):
            found.add(next(sort for sort, starts in _SORTS.items() if name.startswith(starts)))
    return [sort for sort in _SORTS if sort in found]


def _text_name(key: Key) -> str:
    if key[0] == "text":
        return "phrases under text"
    if last_name(key) in ("title", "subtitle"):
        return f"the {key[0]}" if len(key) == 1 else "headings of chapters or pages"
    return _TEXT_NAMES.get(last_name(key), "questions")


def _config_texts(tree: Node, owner: str) -> tuple[list[str], list[str]]:
    """The texts of a config that the model wrote, and those that the user did."""
    ours = dict.fromkeys(map(_text_name, model_made_texts(tree, owner)))
    own = dict.fromkeys(map(_text_name, own_texts(tree, owner)))

    def named(names: Iterable[str]) -> list[str]:
        return [f"{name} (in part)" if name in ours and name in own else name for name in names]

    return named(ours), named(own)


def _images(plan: Plan, inside: _Contents, cover: _Contents) -> Iterator[str]:
    shapes = (shape for entry in plan.entries if (shape := entry.order.recipe.shape or entry.order.recipe.hidden))
    figures = {shape.name for shape in shapes if shape.kind not in ("text", "image")}
    names = {cast.kind_of(name) for name in figures | inside.drawings | cover.drawings if cast.is_drawn(name)}
    if scenes := sum(bool(entry.order.scene or pictured(entry)) for entry in plan.entries):
        yield f"the scenery and materials of {counted(scenes, 'maze')}"
    elif inside.drawings - names:
        yield "scenery on its pages"
    if cover.drawings - names:
        yield "scenery on the cover"
    if names:
        yield f"these drawings: {', '.join(sorted(names))}"


def model_made(plan: Plan, tree: Node) -> ModelMade:
    """Paints the book to find out, all but the pages of answers after the first."""
    book = plan.design.book
    answers = [page for page in plan.outline if page.kind == "answers"][:1]
    pages = [page for page in plan.pages.outline if page.kind not in ("answers", "cover")] + answers
    inside = _printed(book, (page_marks(plan, plan.laid_out(page)) for page in pages))
    fronts = [page_marks(plan, page) for page in plan.pages.outline if page.kind == "cover"]
    cover = _printed(book, [wraparound(plan).marks] if plan.has_wraparound else fronts)
    sorts, (ours, own) = _phrase_sorts(plan, inside.texts | cover.texts), _config_texts(tree, book.owner)
    is_translated = sorts and book.language in tables.LANGUAGES and book.language != "en"
    translations = [f"the built-in phrases, from English into {tables.language(book.language).name}"]
    return ModelMade(ours + sorts, list(_images(plan, inside, cover)), translations if is_translated else [], own)
