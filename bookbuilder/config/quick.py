"""A config made of KEY=VALUE words alone: worksheets of one chapter."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bookbuilder.base import words
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import BadInput, Place, Problem, made_of
from bookbuilder.base.words import for_shell
from bookbuilder.catalog import tables
from bookbuilder.config.keys.assets import picture_set
from bookbuilder.config.keys.chapter import Chapter
from bookbuilder.config.keys.schema import Book
from bookbuilder.config.load import Config, Printing, from_tree
from bookbuilder.config.reader import setting
from bookbuilder.config.rereading import Rereader
from bookbuilder.config.tree import Node, merged
from bookbuilder.config.validate import SECTIONS, advice

STEM = "maze"
_COMMAND = Place("bookbuilder quick")
_KEYS = {*Book.model_fields, *Chapter.model_fields}
_OF_CHAPTER = Chapter.model_fields.keys() - {"seed"}
_OF_BOOK = (Book.model_fields.keys() - _OF_CHAPTER) | {"title"}
_ONE_FOR_EACH = ("algorithm", "grid", "shape", "hidden", "puzzle", "scene", "view", "weave", "pictures", "story")
_EXAMPLE = "For example: bookbuilder quick difficulty=easy scene=farm count=5"
_LINE_TO_WRITE = re.compile(rf"((?:\b(?:[Aa]dd|[Ww]rite|[Uu]se|as|or)|:) )({'|'.join(sorted(_KEYS))}): ")


def _node(value: str | list[Node] | dict[str, Node]) -> Node:
    return Node(value, _COMMAND)


def _read(text: str) -> Node:
    if not re.match(r"\w[^=]*=", text):
        remedy = f'{_EXAMPLE} "title=For Maya" (in quotes, since it has a space)'
        raise BadInput.at(text, "expected KEY=VALUE", remedy)
    node = setting(text, Place(text))
    if (name := str(next(node.children())[0])) not in _KEYS:
        homes = (f"Write {section}.{name}=..." for section, model in SECTIONS.items() if name in model.model_fields)
        remedy = next(homes, "") or advice("unknown", name) or words.suggestion(name, sorted(_KEYS))
        raise BadInput.at(text, f"unknown key {words.quoted(name)}", remedy)
    return node


def _all_read(texts: Sequence[str]) -> dict[str, Node]:
    """Returns the keys that the words give. Raises BadInput, for all the bad words at once."""
    tree, problems = _node({"chapters": _node([_node({})])}), list[Problem]()
    for text in texts:
        try:
            tree = merged(tree, _read(text))
        except BadInput as error:
            problems += error.problems
    if problems:
        raise BadInput(*problems)
    return tree.given()


def _chapter(shared: dict[str, Node], own: Node, has_pages: bool) -> Node:
    """Returns a chapter whose count, if nothing sets it, fills a sheet and leaves nothing that is listed out."""
    chapter = merged(_node(shared), own)
    if has_pages or not isinstance(chapter.value, dict) or chapter.has(("count",)):
        return chapter
    given = {name: node.value for name, node in chapter.given().items()}
    counts = [len(listed) for name in _ONE_FOR_EACH if isinstance(listed := given.get(name), list)]
    counts += [per_page for per_page in (2, 4, 6) if given.get("per_page") == str(per_page)]
    return merged(chapter, _node({"count": _node(str(max([1, *counts])))}))


def _titled(printing: Printing) -> Printing:
    """Gives a book that has no title the word for mazes in its language."""
    if printing.tree.at(("title",)).place != _COMMAND:
        return printing
    book = printing.book
    word = book.text.get("mazes") or tables.language(book.language).phrases["mazes"]
    title = made_of(word.replace("{number}", "").strip(), word)
    return replace(printing, book=book.model_copy(update={"title": title}))


def _with_pictures_shuffled(printing: Printing) -> Printing:
    """Shuffles each set of pictures: taken in order, every first sheet would show the same mouse."""
    if printing.tree.has(("pupils",)):  # each pupil has a turn of their own
        return printing
    book, dice = printing.book, Dice(printing.book.seed, "pictures")
    usual, chapters = tables.theme(book.theme).pictures, []
    for index, chapter in enumerate(book.chapters):
        is_set = isinstance(printing.tree.at(("chapters", index, "pictures")).value, str)
        is_free = not (chapter.pictures or any(chapter.scene + chapter.shape + chapter.hidden) or usual == "none")
        pairs = (book.subject_pairs or picture_set(usual)) if is_free else chapter.pictures if is_set else None
        chapters.append(chapter.model_copy(update={"pictures": tuple(dice.shuffled(pairs))}) if pairs else chapter)
    return replace(printing, book=book.model_copy(update={"chapters": tuple(chapters)}))


def quick_config(texts: Sequence[str], seed: str) -> Config:
    """Makes a config from words. `seed` serves if they give none. Files are named from the current folder."""
    typed = _all_read(texts)
    usual = {"title": STEM, "seed": seed, "layout": "worksheets", "theme": "playful"}
    book = {name: _node(value) for name, value in usual.items()} | {n: typed[n] for n in typed if n in _OF_BOOK}
    shared = {name: node for name, node in typed.items() if name in _OF_CHAPTER}
    for name in ("chapters", "extra_chapters"):
        if (listed := book.get(name)) and isinstance(listed.value, list):
            book[name] = replace(listed, value=[_chapter(shared, own, "pages" in book) for own in listed.value])
    config = from_tree(Path(f"{STEM}.yaml"), _node(book))
    if any(printing.book.published for printing in config.printings):
        remedy = "Leave it out. For a book to publish, start with: bookbuilder new NAME"
        cause = "quick keeps no record of its mazes, so they cannot be locked as published"
        raise BadInput(typed.get("published", _node("")).blamed(cause, remedy))
    return replace(config, printings=tuple(map(_with_pictures_shuffled, map(_titled, config.printings))))


def quick_rereader(texts: Sequence[str], config: Config, seed: str) -> Rereader:
    """The rereader of a config that `quick_config` gave for those words and that seed."""
    has_chapters = _all_read(texts)["chapters"].plain() != [{}]  # whose own keys would win over shared ones

    def word(setting: str) -> str:
        return setting if has_chapters else setting.removeprefix("chapters.1.")

    caveat = f"Add seed={seed} too: other mazes may need more room." * (config.own_seed == seed)
    return Rereader(
        lambda more: quick_config([*texts, *map(word, more)], seed), lambda one: for_shell(word(one)), caveat
    )


def as_typed(problem: Problem) -> Problem:
    """Rewords a remedy for the command line, which needs `trim=a4` where a config has `trim: a4`."""
    if problem.remedies:  # these were worded for it
        return problem
    return replace(problem, remedy=_LINE_TO_WRITE.sub(r"\1\2=", problem.remedy))
