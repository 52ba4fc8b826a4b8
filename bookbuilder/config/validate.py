"""Holds a tree against the schema and the printer, and words all that is wrong with it."""

from collections.abc import Iterable, Iterator

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bookbuilder.base import limits
from bookbuilder.base.bundled import toml
from bookbuilder.base.errors import BadInput, Edit, Key, Refusal, Refusals, UnknownName
from bookbuilder.base.words import quoted, suggestion
from bookbuilder.catalog import tables
from bookbuilder.catalog.printers import PRINTERS, Printer
from bookbuilder.config.keys import values
from bookbuilder.config.keys.appearance import Cover, StyleKeys
from bookbuilder.config.keys.assets import Assets
from bookbuilder.config.keys.chapter import Chapter
from bookbuilder.config.keys.maze import SingleMaze
from bookbuilder.config.keys.road import RoadKeys
from bookbuilder.config.keys.schema import Answers, Book, Fonts
from bookbuilder.config.keys.section import Section
from bookbuilder.config.tree import Node, last_name

SECTIONS: dict[str, type[Section]] = {
    "": Book, "chapters": Chapter, "mazes": SingleMaze,
    "answers": Answers, "style": StyleKeys, "fonts": Fonts, "cover": Cover, "road": RoadKeys,
}  # fmt: skip
_CHAPTERS = "List each chapter under chapters, on a line that starts with a dash: - title: First Steps"
_BOOKLETS = "letter, a4, a5 or half-letter, each also with landscape"
_USUAL_TRIMS = ("letter", "a4", "6x9in", "8.25x11in")
MOST_PROBLEMS = 50


def advice(fault: str, key: str) -> str:
    """Says what people usually mean by a key that is "unknown" or "misplaced", or by an unknown "value_of" it."""
    return next((one["remedy"] for one in toml("config/advice")["advice"] if key in one.get(fault, ())), "")


def validated(tree: Node, volume: int | None, assets: Assets) -> Book:
    """Returns the book that a tree describes. Raises BadInput."""
    try:
        return book_of(tree.plain(volume), assets)
    except Refusal as refusal:
        raise BadInput(*tree.problems(refusal.all)) from None


def book_of(typed: object, assets: Assets) -> Book:
    """Returns the book that plain values describe. Raises Refusals."""
    try:
        book = Book.model_validate(typed, context=assets).with_usual_subject().as_laid_out()
        refusals = [*_book_refusals(book), *_printer_refusals(book, PRINTERS[book.printer])]
    except ValidationError as error:
        refusals = [refusal for details in error.errors()[:MOST_PROBLEMS] for refusal in _refusals(details)]
    if refusals:
        raise Refusals(refusals)
    return book


def _section(key: Key) -> str:
    """Returns the last name in a key. A maze's place is none."""
    return last_name(tuple(step for step in key if not str(step).isdecimal()))


def _refusals(details: ErrorDetails) -> list[Refusal]:
    where = details["loc"]
    name = last_name(where) if details["type"] == "extra_forbidden" else _section(where)
    if isinstance(cause := details.get("ctx", {}).get("error"), Refusal):
        label = f"{name}: " if where and where[-1] == name else ""
        hint = advice("value_of", name)
        return [
            type(r)(label + r.cause, f"{r.remedy} {hint * isinstance(r, UnknownName)}".strip(), (*where, *r.key))
            for r in cause.all
        ]
    if details["type"] == "extra_forbidden":
        return [_unknown(name, _section(where[:-1]).removeprefix("extra_")).under(*where)]
    if details["type"] == "missing":
        remedy = _CHAPTERS if name == "chapters" else "Add a line such as: title: My Maze Book"
        return [Refusal(f"the book has no {name}", remedy, where)]
    if name.endswith("chapters"):
        return [Refusal(f"{name}: expected a list of chapters, each with keys of its own", _CHAPTERS, where)]
    keys = ", ".join(SECTIONS[name].model_fields)
    return [Refusal(f"{name}: expected keys, found a plain value or a list", f"Indent these under it: {keys}.", where)]


def _unknown(name: str, section: str) -> Refusal:
    """Refuses a key that a section does not have, and says where it belongs if another section has it."""
    home = next((other for other, model in SECTIONS.items() if name in model.model_fields), None)
    if home is None:
        remedy = advice("unknown", name) or suggestion(name, SECTIONS[section].model_fields)
        return Refusal(f"unknown key {quoted(name)}", remedy)
    if section == "mazes" and home in ("", "chapters"):
        return Refusal(
            f"a single maze has no {name}", "Give it to the chapter, or put this maze in a chapter of its own."
        )
    remedy = toml("config/advice")["belongs_in"].get(home, f"Indent it under {home}.").format(name=name)
    return Refusal(f"{name} does not belong here", advice("misplaced", name) or remedy)


def _book_refusals(book: Book) -> Iterator[Refusal]:
    if not book.title:
        yield Refusal("the title is empty", "Give the book a title.", ("title",))
    if not book.all_chapters:
        yield Refusal("the book has no chapters", _CHAPTERS, ("chapters",))
    owners = [book.chapter_key(index) for index, chapter in enumerate(book.all_chapters) if chapter.groups]
    if book.groups or owners:  # a class's are laid over its chapters before this
        key = ("groups",) if book.groups else (*owners[0], "groups")
        remedy = "Add a line such as pupils: class.xlsx, or remove groups."
        yield Refusal("groups are groups of pupils, and the book has none", remedy, key).settled_by(Edit(key, None))
    if (mazes := sum(chapter.count for chapter in book.all_chapters)) > limits.MAZES_IN_BOOK:
        cause = f"{mazes:,} mazes are over the limit of {limits.MAZES_IN_BOOK:,} in a book"
        yield Refusal(cause, "Lower the counts, and use volumes for more.", ("chapters",))


def _setting(name: str, choices: Iterable[str]) -> list[Edit]:
    return [Edit((name,), choice) for choice in choices]


def _printer_refusals(book: Book, printer: Printer) -> list[Refusal]:
    stocks = [stock for stock in printer.stocks if stock.binding == book.binding]
    stock, label = printer.stock(book.trim, book.binding), printer.label
    size = "{:.4g}x{:.4g} in".format(*book.trim)
    if book.tiles and (printer.is_service or book.binding == "booklet"):
        name, usual = ("printer", "home") if printer.is_service else ("binding", "paperback")
        what = f"{label} prints whole pages" if printer.is_service else "a booklet is folded from whole sheets"
        refusal = Refusal(f"tiles are for a poster, and {what}", f"Remove tiles, or use {name}: {usual}.", ("tiles",))
        return [refusal.settled_by(Edit(("tiles",), None), *_setting(name, [usual]))]
    if not stocks:
        makers = [one.name for one in PRINTERS.values() if any(s.binding == book.binding for s in one.stocks)]
        cause = f"bookbuilder cannot lay out a {book.binding} for {printer.in_a_sentence}"
        refusal = Refusal(cause, f"Use binding: paperback, or printer: {' or '.join(makers)}.", ("binding",))
        return [refusal.settled_by(*_setting("binding", ["paperback"]), *_setting("printer", makers))]
    if not stock:
        sizes = _BOOKLETS if book.binding == "booklet" else "; ".join(one.sizes for one in stocks)
        what = book.binding if printer.is_service or book.binding == "booklet" else "page"
        cause = f"{label if printer.is_service else 'bookbuilder'} makes no {what} of {size}"
        trims = (trim for trim in _USUAL_TRIMS if printer.stock(values.trim(trim), book.binding))
        return [Refusal(cause, f"Set trim to one of: {sizes}.", ("trim",)).settled_by(*_setting("trim", trims))]
    found = []
    if book.paper not in stock.pages:
        if any(book.paper in other.pages for other in stocks):
            cause = f"{label} has no {book.paper} paper at {size}"
        else:
            cause = f"bookbuilder has no figures for a {book.binding} on {book.paper} paper from {label}"
        refusal = Refusal(cause, f"Choose from: {', '.join(stock.pages)}.", ("paper",))
        found.append(refusal.settled_by(*_setting("paper", stock.pages)))
    if book.binding not in (bindings := printer.languages.get(book.language, (book.binding,))):
        cause = f"{label} prints {tables.language(book.language).name} only as {' or '.join(bindings)}"
        found.append(Refusal(cause, "Change the binding.", ("binding",)).settled_by(*_setting("binding", bindings)))
    return found
