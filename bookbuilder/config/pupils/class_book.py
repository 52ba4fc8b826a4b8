"""Finds who is in the class, and makes its book: every chapter once for each pupil, pupil by pupil.

In its tree, `pupils` holds each one's own copy of the chapters and texts, with the lines that they were typed on. So
a key that starts ("pupils", 3) leads both to a line and to a pupil.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bookbuilder.base import limits, words
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import BadInput, Edit, Key, Problem, Refusal, Remedy, Verbatim, typed_at
from bookbuilder.config.keys import languages, values
from bookbuilder.config.keys.assets import Assets
from bookbuilder.config.keys.chapter import Chapter
from bookbuilder.config.keys.schema import Book, Pupil
from bookbuilder.config.pupils import groups, names
from bookbuilder.config.pupils.account import ClassList
from bookbuilder.config.pupils.class_list import read_list
from bookbuilder.config.pupils.doubts import MOST_SHOWN
from bookbuilder.config.pupils.group_column import how_to_add, nearest_label, why_in_no_group
from bookbuilder.config.pupils.names import ListedPupil
from bookbuilder.config.pupils.rows import SMALLER
from bookbuilder.config.pupils.sharing import draw_of, unshareable
from bookbuilder.config.pupils.source import ENDINGS, Source, TypedSource, Unclear, source_of
from bookbuilder.config.syntax import in_braces
from bookbuilder.config.tree import PLACEHOLDER, Node, has_name, last_name
from bookbuilder.config.validate import book_of, validated
from bookbuilder.config.writing import one_line
from bookbuilder.puzzles.kinds import KINDS_TEXT_KEYS

BOOK_TEXTS = ("title", "subtitle", "owner", "text")
_CHAPTER_TEXTS = ("title", "intro", "story", "task", "text", "caption", *KINDS_TEXT_KEYS)
_SENTENCES = ("title", "subtitle", "intro", "story", "task", "caption")
_MARKS = {"L": "\u200e", "R": "\u200f", "AL": "\u200f"}
_SHAPES = ("shape", "hidden")
_IMAGE = re.compile(r"(?i)\.(png|jpe?g|svg|gif|webp|heic|tiff?)$")
_ANYONE = "…"  # for the name, where a text is the whole class's: on the key, and in a file's properties
_A_PUPIL = "A pupil is a name, or {name: Ava, level: easy}, or {name: Ava, group: Red}."
_WITHOUT = {  # the button that takes away a key which does not fit the file
    "sheet": "Choose the sheet again",
    "name": "Find the names again",
    "preferred": "Find the preferred names again",
    "level": "Find the levels again",
    "group": "Find the groups again",
    "only": "Use the whole list",
}


def misplaced(node: Node, key: Key = ()) -> Iterator[Refusal]:
    """Each `{name}` of a config that is not in a text of one pupil's pages."""
    for step, child in node.children():
        if key or step not in (*BOOK_TEXTS, "pupils", "variants", "volumes"):
            yield from misplaced(child, (*key, step))
    if not isinstance(node.value, str) or not has_name(node):
        return
    if key[0] in ("front", "back", "dedication"):
        remedy = "For a page of each pupil's own, put it under a chapter's before or after."
        yield Refusal(f"what is under {key[0]} is printed once, for the whole class, so has no {{name}}", remedy, key)
    elif key == ("footer",):
        remedy = "Each sheet has its pupil's name at the top. For more, put {name} in the title or in a chapter's."
        yield Refusal("the footer is the same for the whole class, so has no {name}", remedy, key)
    elif (
        key[0] not in ("chapters", "extra_chapters", "groups")
        or last_name(key) not in (*_CHAPTER_TEXTS, *_SHAPES)
        or (last_name(key) in _SHAPES and _IMAGE.search(node.value))
    ):
        remedy = "It works in titles, tasks, stories, captions, shapes, trails and messages, and never names a file."
        yield Refusal(f"{{name}} cannot be used in this {last_name(key)}", remedy, key)


def _direction(text: str) -> str:
    """The mark for the direction of a text's first letter."""
    return next(filter(None, (_MARKS.get(unicodedata.bidirectional(letter)) for letter in text)), "")


class Filling(NamedTuple):
    name: str
    volume: int | None
    language: str

    def _word(self, found: re.Match[str]) -> str:
        if found[1].lower() != "name":
            return str(self.volume) if self.volume and found[0] == "{volume}" else found[0]
        if found[1] != "NAME":
            return self.name
        return (self.name.replace("i", "İ") if self.language.partition("-")[0] in ("tr", "az") else self.name).upper()

    def filled(self, node: Node, key: Key = ()) -> Node:
        if isinstance(node.value, dict):
            return Node({name: self.filled(child, (name,)) for name, child in node.value.items()}, node.place)
        if isinstance(node.value, list):
            return Node([self.filled(child, key) for child in node.value], node.place)
        if node.value is None or not has_name(node):
            return node
        words, own = PLACEHOLDER.sub(self._word, node.value), _direction(PLACEHOLDER.sub("", node.value))
        # A sentence that starts with a name in another script must not take that script's direction.
        turns = last_name(key) in _SENTENCES and _direction(words) != own
        text = Node(Verbatim(own * turns + words), node.place)
        return Node({"text": text}, node.place) if last_name(key) in _SHAPES else text


def typed_pupil(item: Node, labels: Sequence[str] = ()) -> ListedPupil:
    """Reads a pupil who is typed in the config. Raises Refusal."""
    keys = item.value if isinstance(item.value, dict) else {"name": item}
    try:
        texts = words.keyed(
            {"level" if key == "difficulty" else key: node.plain() for key, node in keys.items()},
            {"name": words.single, "level": words.single, "group": words.text},
        )
    except Refusal as refusal:
        raise Refusal(refusal.cause, _A_PUPIL) from None
    typed = names.without_bullet(texts.get("name", ""))
    name, is_cut = names.split_remark(typed)[0], typed.count("(") != typed.count(")")
    if isinstance(item.value, str) and (is_cut or names.is_level(name) or names.is_several(name)):
        what = (
            "has half a bracket"
            if is_cut
            else "is a level"
            if names.is_level(name)
            else "seems to be more than one name"
        )
        remedy = f"{_A_PUPIL} Give each an item of its own, in quotes if it has a comma."
        raise Refusal(f"{words.quoted(typed)} {what}", f"{remedy} If it is a name, write {{name: {in_braces(typed)}}}.")
    group = texts.get("group", "")
    typed = typed if group else groups.label_as_remark(typed, labels)
    return groups.with_label(names.listed_pupil(item.place, [typed], texts.get("level", "")), group, labels)


def _in_a_group(item: Node, labels: Sequence[str]) -> ListedPupil:
    """Reads a pupil who is typed in the config, and must be in one of these groups if there are any. Raises Refusal."""
    pupil = typed_pupil(item, labels)
    if not labels or pupil.group in labels:
        return pupil
    keys = {"name": pupil.name, "level": pupil.level, "group": nearest_label(pupil.group, labels) or labels[0]}
    line = one_line({key: value for key, value in keys.items() if value})
    remedy = f"The groups are {', '.join(labels)}. Write, for example: {line}\n  {how_to_add([pupil.group])}"
    raise Refusal(why_in_no_group(pupil), remedy.strip())


def names_a_file(item: Node) -> bool:
    """Whether an item of `pupils` is a class list, and not a pupil."""
    return item.has(("file",)) or (isinstance(item.value, str) and item.value.strip().lower().endswith(ENDINGS))


def list_bytes(source: Source, assets: Assets) -> bytes:
    """Returns what is in a class list's file. Raises Refusal."""
    path = assets.file(source.file, ENDINGS)
    if path.stat().st_size > limits.CLASS_LIST_BYTES:
        raise Refusal(f"{path.name} is over the limit of {limits.CLASS_LIST_BYTES:,} bytes for a class list", SMALLER)
    return path.read_bytes()


def _problems(item: Node, refusal: Refusal) -> list[Problem]:
    return [item.problem(Refusal(f"pupils: {one.cause}", one.remedy, one.key)) for one in refusal.all]


def _in_file(
    node: Node, tree: Node, key: Key, volume: int | None, assets: Assets, labels: tuple[str, ...]
) -> ClassList:
    """Reads the class list that a node names, which is `pupils` or an item of it. Raises Refusal or BadInput."""
    if isinstance(node.value, dict) and not node.has(("file",)):
        raise Refusal("this is no list, and names no file", f"Start each pupil's line with a dash. {_A_PUPIL}")
    typed = node.at(("file",)).value  # with {volume} still in it
    if isinstance(typed, str) and not typed.lower().endswith(ENDINGS) and (meant := assets.likely(typed, ENDINGS)):
        raise Refusal(f"cannot find the class list {words.quoted(typed)}", f"Did you mean {meant}?")
    source = source_of(node.plain(volume, key))
    data = list_bytes(source, assets)
    try:
        language = source.language or languages.language_of(tree)
        return read_list(data, str(assets.folder / source.file), source, language, labels)
    except Unclear as unclear:
        problem = unclear.problem(TypedSource(source, node, tree.at(("pupils",))))
    except Refusal as refusal:
        [problem] = _problems(node, refusal)
        if problem.key:
            problem = replace(problem, remedies=(Remedy(_WITHOUT[str(refusal.key[0])], (Edit(problem.key, None),)),))
    raise BadInput(problem)


def _class_lists(tree: Node, volume: int | None, assets: Assets, labels: tuple[str, ...]) -> list[ClassList]:
    """Reads the value of `pupils`: a file, or a list of pupils and files. Raises BadInput, for several at once."""
    node, lists, problems = tree.at(("pupils",)), list[ClassList](), list[Problem]()
    items = {("pupils", index): item for index, item in node.children()}
    for key, item in items.items() if isinstance(node.value, list) else [(("pupils",), node)]:
        try:
            if names_a_file(item) or item is node:
                found = _in_file(item, tree, key, volume, assets, labels)
                lists.append(found._replace(pupils=[one._replace(list_key=item.key) for one in found.pupils]))
            elif lists and not lists[-1].names_from:  # typed pupils that follow each other are one list
                lists[-1] = lists[-1]._replace(pupils=[*lists[-1].pupils, _in_a_group(item, labels)])
            else:
                lists.append(ClassList(str(item.place), [_in_a_group(item, labels)], labels=labels))
        except Refusal as refusal:
            problems += _problems(item, refusal)
        except BadInput as error:  # its place is in the class list, but its remedy is for this item
            problems += [replace(problem, key=problem.key or item.key) for problem in error.problems]
        if sum(len(one.pupils) for one in lists) > limits.PUPILS:
            cause = f"this class is over the limit of {limits.PUPILS:,} pupils"
            raise BadInput(node.blamed(cause, "Make a config for each class."))
        if len(problems) >= MOST_SHOWN:
            break
    if problems or not lists:
        raise BadInput(*problems or [node.blamed("this class list has no names", "Put in one for each pupil.")])
    return lists


def _typed_chapters(tree: Node) -> list[Node]:
    """Returns the chapters and extra chapters; or none, unless all have the form of a chapter."""
    lists = [tree.given()[key].value for key in ("chapters", "extra_chapters") if key in tree.given()]
    chapters = [chapter for listed in lists if isinstance(listed, list) for chapter in listed]
    is_sound = tree.has(("chapters",)) and all(isinstance(listed, list) for listed in lists)
    return chapters if is_sound and all(isinstance(chapter.value, dict) for chapter in chapters) else []


def _is_book(tree: Node) -> bool:
    return tree.has(("layout",)) and words.squashed(str(tree.at(("layout",)).value)).startswith("book")


def _heading(tree: Node, chapter: Node) -> Node | None:
    """Returns a chapter's title for a pupil. A book has no line for the name, so there the title must carry it."""
    own, title = chapter.given().get("title"), tree.given().get("title")
    if not _is_book(tree):
        return own or (title if title and has_name(title) else None)
    if own and (has_name(own) or not isinstance(own.value, str)):
        return own
    return Node(f"{{name}}: {own.value}", own.place) if own else Node("{name}", chapter.place)


def _own_tree(tree: Node, pupil: ListedPupil, filling: Filling, assets: Assets) -> Node:
    """Returns a pupil's copy of the chapters, and of the book's texts that have the name in them."""
    chapters = []
    for typed in _typed_chapters(tree):
        keys = groups.chapter_keys(tree, typed, pupil.group)
        keys["count"] = typed.given().get("count", Node("1", typed.place))
        if heading := _heading(tree, typed):
            keys["title"] = heading
        if pupil.level:
            keys["difficulty"] = Node(values.difficulty_in_words(values.difficulty(pupil.level)), typed.place)
        of_group = [key for key, node in keys.items() if node is not typed.get(key)] if pupil.group else []
        chapters.append(groups.with_room_for(filling.filled(Node(keys, typed.place)), of_group, filling.volume, assets))
    given = tree.given()
    texts = {key: filling.filled(node, (key,)) for key, node in given.items() if key in BOOK_TEXTS and has_name(node)}
    own = {"title": Node(_ANYONE, tree.place), **texts, "chapters": Node(chapters, tree.at(("chapters",)).place)}
    return Node(own, pupil.place, pupil.name, bool(pupil.level))


def _shared_tree(tree: Node, filling: Filling) -> Node:
    """Returns the config without the pupils' own parts. One plain chapter stands in for theirs."""
    assert isinstance(tree.value, dict)
    keys = {key: node for key, node in tree.value.items() if key not in ("pupils", "groups", "extra_chapters")}
    keys |= {key: filling.filled(keys[key]) for key in BOOK_TEXTS if key in keys}
    keys["layout"] = tree.given().get("layout", Node("worksheets", tree.place))
    return Node(keys | {"chapters": Node([Node({}, tree.place)], tree.place)}, tree.place)


def _unfit_for_a_class(tree: Node, pupils: int) -> Iterator[Refusal]:
    yield from misplaced(tree)
    if tree.has(("pages",)):
        remedy = "Remove it. A chapter's count is the number of mazes for each pupil."
        yield Refusal("pages cannot be set for a class: its pupils decide the length", remedy, ("pages",))
    for key in ("title", "subtitle", "owner") if _is_book(tree) else ():
        if tree.has((key,)) and has_name(tree.at((key,))):
            remedy = "Remove layout: book, for sheets of each pupil's own; or put {name} in a chapter's title."
            yield Refusal(f"this is one book for the whole class, so its {key} has no {{name}}", remedy, (key,))
    if pupils * sum(chapter.size() for chapter in _typed_chapters(tree)) > limits.VALUES_IN_SERIES:
        yield Refusal("too many pupils for a config of this length", "Use fewer chapters.", ("pupils",))


def _drawn_for(seed: str, week: int, chapter: Chapter, typed: Node) -> Chapter:
    """Makes a chapter's mazes hang on a pupil's draw, and also where it starts in a set of pictures."""
    changes: dict[str, object] = {"seed": f"{chapter.seed}\n{seed}"}
    if chapter.pictures and isinstance(typed.at(("pictures",)).value, str):
        first = (Dice(seed, "pictures").below(len(chapter.pictures)) + week - 1) % len(chapter.pictures)
        changes["pictures"] = chapter.pictures[first:] + chapter.pictures[:first]
    return chapter.model_copy(update=changes)


def _pupil(key: Key, listed: ListedPupil, own: Node, book: Book, one_maze_per: str) -> Pupil:
    """Makes a pupil, whose seed is the same however the name is capitalised, and whichever apostrophe it has."""
    name, seed = typed_at(key, listed.name), unicodedata.normalize("NFKC", listed.identity).replace("’", "'").casefold()
    texts = {text: getattr(book, text) for text in BOOK_TEXTS if own.has((text,)) and getattr(book, text) != _ANYONE}
    level = values.difficulty(listed.level) if listed.level else None
    where = (listed.list_key, listed.place.line) if listed.list_key else (own.key, 0)
    draw = draw_of(seed, listed.group, one_maze_per)
    return Pupil(name, seed, {"owner": name} | texts, level, *where, listed.group, draw, listed.first_name)


def class_book(tree: Node, volume: int | None, assets: Assets) -> tuple[Book, Node, list[ClassList]]:
    """Returns the book, the tree that its keys lead into, and the lists that its pupils are from. Raises BadInput."""
    language = languages.language_of(tree)
    if slips := groups.slips_in_groups(tree):
        raise BadInput(*tree.problems(slips))
    lists = _class_lists(tree, volume, assets, groups.labels_of(tree))
    listed = [pupil for one in lists for pupil in one.pupils]
    in_use = groups.distinct(pupil.group for pupil in listed)
    listed = [pupil._replace(group=groups.label_for(pupil.group, in_use)) for pupil in listed]
    if not _typed_chapters(tree):
        return validated(tree, volume, assets), tree, lists  # it says what is wrong with them
    if refusals := [*_unfit_for_a_class(tree, len(listed)), *groups.left_out_of_chapters(tree, in_use)]:
        raise BadInput(*tree.problems(refusals))
    anyone = Filling(_ANYONE, volume, language)
    owns = [_own_tree(tree, one, anyone._replace(name=one.first_name), assets) for one in listed]
    whole = Book.model_construct()
    try:
        whole = book_of(_shared_tree(tree, anyone).plain(volume), assets)
    except Refusal as refusal:
        refusals += refusal.all
    if whole.one_maze_per == "group" and in_use and not all(pupil.group for pupil in listed):
        _class_lists(tree, volume, assets, in_use)  # it refuses those who are in none
    tree = Node(tree.given() | {"pupils": Node(owns, tree.at(("pupils",)).place)}, tree.place)
    pupils, chapters = list[Pupil](), list[Chapter]()
    for number, (one, own) in enumerate(zip(listed, owns)):
        try:
            book = book_of(own.plain(volume, ("pupils", number)), assets)
            pupils.append(pupil := _pupil(("pupils", number), one, own, book, whole.one_maze_per))
            for index, chapter in enumerate(book.chapters):
                chapters.append(_drawn_for(pupil.draw, whole.week, chapter, own.at(("chapters", index))))
        except Refusal as refusal:
            refusals += [each.under("pupils", number) for each in refusal.all]
    if (mazes := sum(chapter.count for chapter in chapters)) > limits.MAZES_IN_BOOK:
        cause = f"{mazes:,} mazes for {len(listed)} pupils are over the limit of {limits.MAZES_IN_BOOK:,} in a book"
        refusals.append(Refusal(cause, "A count is for each pupil: lower it, and use volumes for more.", ("chapters",)))
    book = whole.model_copy(update={"chapters": tuple(chapters), "pupils": tuple(pupils)})
    if refusals := refusals or list(unshareable(book, tree, lists[0].how_to_group)):
        raise BadInput(*tree.problems(refusals))
    return book, tree, lists
