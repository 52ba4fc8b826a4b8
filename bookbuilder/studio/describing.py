"""Describes a book, its pages and its problems to the studio's page, as JSON. `web/types.js` has the same shapes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bookbuilder.base.errors import Key, Problem, Refusal, key_of
from bookbuilder.base.geometry import INCH, Box
from bookbuilder.catalog.cutting import cutting_of
from bookbuilder.catalog.printers import TRIMS
from bookbuilder.config.edits import outside_class
from bookbuilder.config.keys.assets import name_of
from bookbuilder.config.keys.schema import Book
from bookbuilder.config.load import Config, Printing
from bookbuilder.config.tree import NodePlace
from bookbuilder.marks.marks import Sheet, Text, with_boxes
from bookbuilder.paint.cover.plan import wrap_of
from bookbuilder.pipeline.mazes.guards import LeftBehind
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.plan.placing.tiles import onto_page
from bookbuilder.plan.plan import Plan, imposed
from bookbuilder.puzzles.kinds import KINDS, at_nearest_level, level_given
from bookbuilder.puzzles.puzzle import BARE
from bookbuilder.puzzles.rating import LEVELS

Json = dict[str, Any]
COVER = -2  # in place of a page's index, for a cover that is a file of its own
_OF_COMMANDS = re.compile(r"`bookbuilder | --?[a-z]")
_LONGEST_AT_HOME = 14  # inches of paper that any office printer takes
_ROUND_TEXT = 4  # points round a text that count as a click on it


def _typed_key(printing: Printing, key: Key) -> Key:
    """Where in the file a printing's key is typed. A pupil's own chapters are typed once, for the whole class."""
    return printing.tree.typed_key(outside_class(printing.tree, key))


def _for_the_page(remedy: str) -> str:
    """A remedy without the sentences that are about the command line."""
    return " ".join(one for one in re.split(r"(?<=[.?]) ", remedy) if not _OF_COMMANDS.search(one))


def problems(found: Iterable[Problem]) -> list[Json]:
    def remedies(problem: Problem) -> Iterator[Json]:
        for words, edits in problem.remedies or [("", (edit,)) for edit in problem.ways_out]:
            if not any(edit.outside for edit in edits):
                yield {"words": words, "edits": [[edit.key, edit.value] for edit in edits]}

    return [
        {
            "cause": one.cause,
            "advice": _for_the_page(one.remedy),
            "canAdoptEdition": isinstance(one, LeftBehind),
            "key": one.key,
            "line": one.place.line if isinstance(one.place, NodePlace) or not one.key else 0,
            "remedies": list(remedies(one)),
        }
        for one in found
    ]


def refused(refusal: Refusal) -> list[Json]:
    return [
        {"cause": one.cause, "advice": _for_the_page(one.remedy), "key": one.key, "line": 0, "remedies": []}
        for one in refusal.all
    ]


def _level(entry: Entry) -> float:
    given = level_given(entry.order.recipe, entry.puzzle)
    return round(entry.puzzle.rating if given is None else given, 2)


def _listed_at(printing: Printing, plan: Plan, page: Page) -> Key:
    """Where an extra page is listed, or would be if the config spelt out the theme's list; () if it is in no list."""
    if not page.key or not page.extra or page.extra.dedicates:
        return ()
    book, name = printing.book, str(page.key[-1])
    listed = getattr(book if len(page.key) == 1 else book.all_chapters[page.chapter], name)
    if listed is None:
        return (name, _usual(plan, name).index(page.kind))
    return (*_typed_key(printing, page.key), listed.index(page.extra)) if page.extra in listed else ()


def _usual(plan: Plan, name: str) -> list[str]:
    """The kinds of page that the book has at its `front` or its `back`, if its config lists none there."""
    own = (page for page in plan.outline if page.key == (name,) and page.extra and not page.extra.dedicates)
    return list(dict.fromkeys(page.kind for page in own))


def _chapters(printing: Printing, plan: Plan) -> Iterator[Json]:
    for index, chapter in enumerate(printing.book.all_chapters):
        key, pupil = printing.book.chapter_key(index), printing.book.pupil_of(index)
        yield {
            "key": _typed_key(printing, key),
            "title": plan.design.words.chapter_title(index),
            "count": chapter.count,
            "places": chapter.places,
            "climb": chapter.climb,
            "pupil": pupil and {"name": pupil.name, "key": pupil.typed_at, "row": pupil.row},
        }


def _pages(printing: Printing, plan: Plan) -> Iterator[Json]:
    last_first = reversed([*enumerate(imposed(plan), 1)])  # a page in tiles goes by the first of its sheets
    sheets = {page.number: number for number, sheet in last_first for page, _ in sheet.pages}
    for index, page in enumerate(plan.outline):
        is_in_key = index >= len(plan.pages)
        yield {
            "kind": "dedication" if page.extra and page.extra.dedicates else page.kind,
            "number": page.number,
            "sheet": page.number if is_in_key else sheets.get(page.number, 0),
            "inKey": is_in_key,
            "chapter": page.chapter,
            "mazes": page.sheets if page.kind in ("mazes", "answers") else [],
            "listedAt": _listed_at(printing, plan, page),
        }


def _tiles(book: Book) -> Json | None:
    if not book.is_tiled:
        return None
    cutting = cutting_of(book.trim, TRIMS[book.tiles])
    pieces = [{"label": one.label, "box": _in_shares(one.on_poster, cutting.poster[2:])} for one in cutting.pieces]
    return {"paper": book.tiles, "pieces": pieces}


def print_facts(plan: Plan) -> Json:
    """What a service's form or a printer's dialog asks."""
    book, form = plan.design.book, plan.design.page
    return {
        "printer": book.printer,
        "isService": form.printer.is_service,
        "inches": [round(side, 3) for side in book.trim],
        "paper": book.paper,
        "inColor": plan.design.inks.in_color,
        "binding": book.binding,
        "bleed": book.bleed,
        "rightToLeft": form.right_to_left,
        "isWorksheets": book.is_worksheets,
        "isLarge": max(book.trim) > _LONGEST_AT_HOME,
        "tiles": _tiles(book),
        "isbn": book.isbn,
        "pages": len(plan.pages),
        "sheets": len(imposed(plan)),
    }


def outline(config: Config, index: int, plan: Plan) -> Json:
    """All that can be said of a printing without fitting or painting any page."""
    printing, book = config.printings[index], plan.design.book
    wrap = wrap_of(plan).front.sheet if plan.has_wraparound else None
    overridden = ((name, _typed_key(printing, (name,))) for name in printing.tree.given() if name != "pupils")
    return {
        "title": book.title,
        "printings": [one.stem for one in config.printings],
        "printing": index,
        "volumes": len(config.volumes),
        "typedAt": {name: key for name, key in overridden if key[1:]},
        "published": book.published,
        "size": [side / INCH for side in plan.design.page.box[2:]],
        "keySize": [side / INCH for side in plan.key.slots.design.page.box[2:]],
        "coverSize": [side / INCH for side in (wrap.width, wrap.height)] if wrap else None,
        "print": print_facts(plan),
        "usual": {name: _usual(plan, name) for name in ("front", "back")},
        "chapters": list(_chapters(printing, plan)),
        "mazes": [{"chapter": one.chapter, "place": one.order.place, "level": _level(one)} for one in plan.entries],
        "pages": list(_pages(printing, plan)),
    }


def _maze(entry: Entry) -> Json:
    """What a maze has, whichever key or list gave it that."""
    order, recipe = entry.order, entry.order.recipe
    ends = (at_nearest_level(replace(recipe, target=end)).target for end in (0.0, float(len(LEVELS))))
    looks = {
        "scene": order.scene and order.scene.is_place and (order.scene.name or "own"),
        "view": recipe.view not in (BARE, KINDS[recipe.kind].view) and recipe.view,
        "shape": recipe.shape and recipe.shape.label,
        "hidden": recipe.hidden and recipe.hidden.label,
        "puzzle": not recipe.hidden and recipe.kind,
        "grid": recipe.grid,
        "weave": recipe.weave and "true",
        "stroke": recipe.road and recipe.road.stroke,
        "width": recipe.road and f"{recipe.road.width:g}",
        "guide": order.has_guide and "true",
        "start": entry.pair and name_of(entry.pair.start),
        "finish": entry.pair and name_of(entry.pair.finish),
        "token": entry.token_picture and name_of(entry.token_picture),
    }
    return {
        "number": entry.number,
        "levels": list(ends),
        "looks": {name: look for name, look in looks.items() if look},
        "task": entry.task,
        "story": entry.story,
        "hasFailed": bool(entry.failure),
    }


def _in_shares(box: Box, size: Sequence[float]) -> list[float]:
    """A box as a browser places it: from the left and the top, in shares of the sheet."""
    width, height = size
    return [round(n, 4) for n in (box.left / width, 1 - box.top / height, box.width / width, box.height / height)]


def _key_of_text(text: Text, box: Box, slots: Sequence[Slot]) -> Key:
    """The key that changes a text: for a maze's task or story its own, wherever the text came from."""
    for entry in (slot.entry for slot in slots if slot.box.overlaps(box)):
        own = (*entry.order.key, "mazes", str(entry.order.place))
        if key := {entry.task: (*own, "pictures", "task"), entry.story: (*own, "story")}.get(text.source or " "):
            return key
    return key_of(text.source)


def _texts(printing: Printing, sheet: Sheet, slots: Sequence[Slot]) -> Iterator[Json]:
    """Each text on a sheet that can be changed. A cover has its title twice, so lines that lie apart are not joined."""
    blocks = defaultdict[Key, list[Box]](list)
    for text, box in with_boxes(sheet.marks, Text):
        if key := _key_of_text(text, box, slots):
            own = blocks[_typed_key(printing, key)]
            if own and own[-1].overlaps(box.inset(-text.size)):
                box = Box.around([*own.pop().corners, *box.corners])
            own.append(box)
    for key, boxes in blocks.items():
        yield from ({"key": key, "box": _in_shares(box.inset(-_ROUND_TEXT), sheet.size)} for box in boxes)


def page(printing: Printing, plan: Plan, index: int, sheet: Sheet | None, found: list[Problem]) -> Json:
    """The mazes and texts of a page, each with its box; and the problems of that page."""
    mazes, slots = [], tuple[Slot, ...]()
    with suppress(Refusal):  # it is among the problems
        slots = () if index == COVER else plan.laid_out(plan.outline[index]).slots
    for slot in slots:
        size = plan.file_of(plan.outline[index]).slots.design.page.box[2:]
        box = Box.around(map(onto_page, slot.box.corners)) if plan.outline[index].tiling.sideways else slot.box
        mazes.append(_maze(slot.entry) | {"box": _in_shares(box, size)})
    return {"mazes": mazes, "texts": list(_texts(printing, sheet, slots)) if sheet else [], "problems": problems(found)}
