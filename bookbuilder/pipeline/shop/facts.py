"""The text of a listing: the facts for a shop's form, and what to declare. Its labels are in English."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from bookbuilder.base.bundled import toml
from bookbuilder.base.errors import counted, joined
from bookbuilder.base.geometry import INCH, MM
from bookbuilder.catalog import tables
from bookbuilder.catalog.printers import PRINTERS, is_color
from bookbuilder.config.composing.tables import subject_of
from bookbuilder.config.keys.schema import Book
from bookbuilder.config.load import Config, Printing
from bookbuilder.config.tree import Node
from bookbuilder.paint.listing.claims import Claims, paper_name, sheet_of
from bookbuilder.pipeline.build import pdf_names
from bookbuilder.pipeline.shop.model_made import ModelMade, model_made
from bookbuilder.plan.entries import Entry, has_dead_ends
from bookbuilder.plan.plan import Plan
from bookbuilder.puzzles.puzzle import PLAIN
from bookbuilder.puzzles.rating import LEVEL_NAMES

_MOST_KEYWORDS = 13
_KINDS: dict[str, str] = toml("shop")["kinds"]
_ANSWERS = {"back": "included, at the back", "separate": "included, as a PDF of their own", "none": "none"}
_ISOLATES = re.compile("[\u2066\u2069]")


class Offer(NamedTuple):
    """What the buyer of one printing gets."""

    books: list[Book]  # it, and the variants that come with it
    files: list[str]
    tree: Node  # its config
    volumes: int  # in its series


def _sold_together(one: Printing, other: Printing) -> bool:
    """Whether two printings are one pack to print at home. A bound book is sold alone, and so is a translation."""

    def product(printing: Printing) -> tuple[object, ...]:
        book = printing.book
        return printing.volume, book.language, book.answers_place == "none", book.theme, book.cover and book.cover.ages

    is_bound = any(PRINTERS[printing.book.printer].is_service for printing in (one, other))
    return one is other or (not is_bound and product(one) == product(other))


def offer_of(config: Config, printing: Printing) -> Offer:
    sold = [one for one in config.printings if _sold_together(printing, one)]
    files = [name for one in sold for name in pdf_names(one)]
    return Offer([one.book for one in sold], files, printing.tree, len(config.volumes))


def _kind(entry: Entry) -> str:
    kind = entry.order.recipe.kind
    if kind != PLAIN:
        return _KINDS.get(kind, kind)
    return "shaped" if entry.order.recipe.shape else "bridge" if entry.puzzle.maze.tunnels else "classic"


def _scenes(plan: Plan) -> list[str]:
    """The names of the book's built-in scenes, the commonest first."""
    scenes = (entry.order.scene for entry in plan.entries)
    names = Counter(scene.name.replace("-", " ") for scene in scenes if scene and scene.is_place and scene.name)
    return [name for name, _ in names.most_common()]


def _subject(plan: Plan) -> str:
    scenes = _scenes(plan)
    return plan.design.book.subject.replace("-", " ") or (scenes[0] if len(scenes) == 1 else "")


def _size(book: Book) -> str:
    sheet, name = sheet_of(book), paper_name(book)
    inches = (round(side, 2) for side in sheet)
    measures = "{:g} × {:g} in, {:.0f} × {:.0f} mm".format(*inches, *(side * INCH / MM for side in sheet))
    made = f", joined from {book.tiles.title()} sheets" * book.is_tiled
    return (f"{name} ({measures})" if name else measures) + made + ", folded in half" * (book.binding == "booklet")


def _ink(book: Book) -> str:
    if not PRINTERS[book.printer].is_service:
        return "color" if is_color(book.paper) else "black" + ", with a color cover" * bool(book.printed_cover)
    return book.paper.replace("-", " ") if is_color(book.paper) else f"black, on {book.paper} paper"


def _facts(plan: Plan, offer: Offer, claims: Claims) -> dict[str, str]:
    """The form's fields. Those that the book has nothing for are empty."""
    book, printer, volume = plan.design.book, plan.design.page.printer, plan.design.volume
    levels = Counter(sorted(entry.level for entry in plan.entries))
    for_class = f" for a class of {len(book.pupils)}: {claims.mazes} for each pupil, by name" if book.pupils[1:] else ""
    return {
        "Title": book.title,
        "Subtitle": book.subtitle,
        "Series": f"volume {volume} of {offer.volumes}" if volume else "",
        "Author": book.author,
        "Publisher": book.publisher,
        "Language": tables.language(book.language).name + ", read from right to left" * plan.design.page.right_to_left,
        "Ages": book.cover.ages if book.cover else "",
        "Mazes": f"{len(plan.entries)}{for_class}",
        "Pages": f"{len(plan.pages)}" + (f", and {len(plan.key)} of answers" if plan.key else ""),
        "Levels": ", ".join(f"{LEVEL_NAMES[level]} ({count})" for level, count in levels.items()),
        "Kinds of maze": ", ".join(f"{kind} ({n})" for kind, n in Counter(map(_kind, plan.entries)).most_common()),
        "Subject": _subject(plan),
        "Scenes": ", ".join(_scenes(plan)),
        "Format": f"{book.binding}, printed by {printer.label}" if printer.is_service else "PDF, to print at home",
        "Trim size" if printer.is_service else "Paper": "; ".join(dict.fromkeys(map(_size, offer.books))),
        "Bleed": ("yes" if book.bleed else "no") if printer.is_service else "",
        "Ink": "; ".join(dict.fromkeys(map(_ink, offer.books))),
        "Answers": _ANSWERS[book.answers_place],
        "Cover": "" if book.printed_cover else "none in the files: the one in the pictures is only for the listing",
        "Files": ", ".join(offer.files),
        "ISBN": book.isbn,
    }


def _description(plan: Plan, claims: Claims) -> str:
    """The back cover's text, and then the callouts as a list."""
    book, words = plan.design.book, plan.design.words
    text = (book.cover and book.cover.back_text) or words["cover_text" if has_dead_ends(plan.entries) else "task"]
    points = dict.fromkeys([" ".join([str(claims.mazes), *claims.counted.split()]), claims.levels, *claims.callouts])
    return "\n".join([text.strip(), "", *(f"- {point}" for point in points)])


def _keywords(plan: Plan, claims: Claims) -> list[str]:
    """Words that are true of the book, in its language. Only English has names for subjects and kinds."""
    book, words = plan.design.book, plan.design.words
    found = [claims.headline, words["mazes"], claims.boast, claims.ages]
    if book.language == "en":
        kinds = (kind for kind, _ in Counter(map(_kind, plan.entries)).most_common())
        levels = (words.level(level).lower() for level, _ in Counter(one.level for one in plan.entries).most_common(2))
        subject, *scenes = (
            name and subject_of(name, "young").noun.lower() for name in (_subject(plan), *_scenes(plan))
        )
        found += (f"{word} mazes" for word in (subject, *levels, *kinds, *scenes) if word)
    else:
        found += (words.level(level) for level in sorted({entry.level for entry in plan.entries}))
    return list(dict.fromkeys(filter(None, [*found, claims.answers])))[:_MOST_KEYWORDS]


def _declaration(plan: Plan, made: ModelMade) -> Iterator[str]:
    answers = {"Text": made.text, "Images": made.images, "Translations": made.translations}
    yield "KDP asks whether AI tools made any of these, even if you edited them afterwards:"
    yield from (f"{name}: {'Yes: ' + '; '.join(things) if things else 'None'}." for name, things in answers.items())
    sorts = [name.lower() for name, things in answers.items() if things]
    listed = joined(" and ", ", ".join(sorts[:-1]), *sorts[-1:])
    yield "\nEtsy asks you to say so in the description. For example:"
    ours = f"This item has {listed} made with AI. " if sorts else ""
    yield f"{ours}The mazes were calculated by a computer program."
    yield "\nNot made by a model:"
    yield f"- The {counted(len(plan.entries), 'maze')}: an algorithm calculates each. A model wrote its program."
    yield "- The fonts, and any emoji, which are Noto's: their designers made them."
    yield f"- Your own images, if any, and your own words{': ' + '; '.join(made.own_text) if made.own_text else ''}."
    yield "\nA built-in sentence that you changed counts as yours here, but KDP still wants it declared."
    yield "Declare too whatever you made with other AI tools."
    yield "In the listing's own pictures, a model wrote the headings and callouts, and drew any scenery."


def facts_text(plan: Plan, offer: Offer, claims: Claims) -> str:
    facts = (f"{name}: {' '.join(value.split())}" for name, value in _facts(plan, offer, claims).items() if value)
    sections = {
        "FOR THE FORM": "\n".join(facts),
        "DESCRIPTION": _description(plan, claims),
        "KEYWORDS": ", ".join(_keywords(plan, claims)),
        "WHAT A MODEL MADE": "\n".join(_declaration(plan, model_made(plan, offer.tree))),
    }
    return _ISOLATES.sub("", "".join(f"{heading}\n\n{text}\n\n" for heading, text in sections.items())).replace(
        "\u00a0", " "
    )
