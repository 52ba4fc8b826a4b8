"""The working pages before and after the chapters."""

from math import ceil

from bookbuilder.base.geometry import Box
from bookbuilder.base.typed import joined
from bookbuilder.catalog.colors import MID
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Link, Mark, Path, Stroke
from bookbuilder.paint import furniture
from bookbuilder.paint.cover.barcode import isbn_line
from bookbuilder.paint.manners import manner_of
from bookbuilder.paint.pages.lettering import footer_marks
from bookbuilder.paint.pictures.own import image
from bookbuilder.plan.design import Design
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.placing.tiles import bands
from bookbuilder.plan.plan import Plan

_ON_ONE_LINE = 0.72  # a page's title shrinks this far sooner than wrap
_MOST_FOR_TITLE, _ROUND_TITLE = 0.25, 1.2  # of the page's height; in sizes of its type
_MEASURE = 34  # ems: the longest line that is easy to read


def headed(design: Design, page: Page, live: Box, title: str) -> tuple[list[Mark], Box]:
    body = live._replace(bottom=bands(design, live).body.bottom)
    folio = furniture.folio(design, live, page.number) + footer_marks(design, live)
    if not title:
        return folio, body
    kind, usual = design.type.heading.times(0.85), body.head(2 * design.type.heading.size)
    squeeze = body.width / max(kind.width(title), 0.01) - 0.001
    kind = kind.times(squeeze) if "\n" not in title and _ON_ONE_LINE < squeeze < 1 else kind
    # A title of several lines pushes the rest of the page down.
    kind = kind.for_all([(title, body.head(max(usual.height, _MOST_FOR_TITLE * body.height)))], "center")
    more = max(kind.block(title, body).box.height + _ROUND_TITLE * kind.size - usual.height, 0)
    words = kind.block(title, body.head(usual.height + more), ink=design.inks.accent(page.chapter)).marks
    marks, room = manner_of(design).page_heading(body.less(top=more))
    return words + marks + folio, room


def copyright_page(plan: Plan, _page: Page, live: Box) -> list[Mark]:
    design, book = plan.design, plan.design.book
    owner = joined(" ", "©", book.year, book.author or book.publisher)
    text = joined(
        "\n\n",
        joined("\n", book.title, book.subtitle, design.words.volume_label),
        joined("\n", owner if owner != "©" else "", design.words["rights"]),
        joined("\n", book.publisher, book.isbn and isbn_line(book.isbn)),
    )
    room = bands(design, live).body if book.footer else live
    return design.type.small.block(text, room, design.page.start, place=1).marks + footer_marks(design, live)


def contents(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design, body = plan.design, plan.design.type.body
    marks, room = headed(design, page, live, design.words["contents"])
    openers, chapters = plan.openings, len(design.book.all_chapters)
    titles = [*map(design.words.chapter_title, range(chapters)), design.words["answers"]][: len(openers)]
    size, beside = body.size, 2.5 * body.size + design.type.small._replace(size=body.size).width("000") + 2
    wanted = max(29 * size, max(map(body.width, titles), default=0) + beside + 1)
    room = Box.at(room.center, min(room.width, wanted), room.height)
    listed = [*zip(openers, titles)][page.items.start : page.items.stop]
    height = min(3.3 * size, room.height / max(len(listed), 1))
    room = room.less(top=min(2 * size, 0.3 * (room.height - height * len(listed))))
    place = Box(0, 1, room.width - beside, height - 1)
    # Each has two lines if there is the height for them. It is cut short sooner than make all the others small.
    length = place.width * (1.5 if place.height > (0.8 + 0.8 * body.leading) * size else 1)
    names = [body.shortened(title, length) for _, title in listed]
    kind = body.for_all((name, place.inset(0.01)) for name in names)
    pages = kind._replace(face=design.type.small.face)  # never with writing lines through it
    for (opener, _), title in zip(listed, names):
        row, room = room.head(height), room.less(top=height)
        mark, rest = design.page.split(row, 1.9 * size, 0.6 * size)
        name, number = design.page.split(rest, place.width, 1)
        if opener.chapter < chapters:
            figures, ink = design.type.label._replace(size=size), design.inks.accent(opener.chapter)
            marks += manner_of(design).list_number(str(opener.chapter + 1), figures, mark, ink)
        block = kind.block(title, name.inset(0, 1), design.page.start)
        leader = design.page.split(name, block.box.width, size / 2)[1]
        if leader.width > size:
            y = row.center[1] - 0.3 * size
            marks.append(furniture.dotted(paths.line((leader.left, y), (leader.right, y)), MID, size / 9, size / 2.4))
        marks += [*block.marks, *pages.label(str(opener.number), number, design.page.end), Link(row, opener.number)]
    return marks


def tracker(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design, count = plan.design, len(page.items)
    marks, room = headed(design, page, live, design.words["tracker"])
    note = design.type.body.block(
        design.words["tracker_note"], room.head(max(3 * design.type.body.size, room.height / 5)), place=0
    )
    room = room._replace(top=note.box.bottom - design.type.body.size)

    def pitch(columns: int) -> float:
        return min(room.width / columns, room.height / ceil(count / columns), 80)

    # The largest rings; but a little smaller, if that fills the last row.
    columns = max(range(1, count + 1), key=lambda n: (round(pitch(n) * (1.06 if count % n == 0 else 1), 3), n))
    size, rows = pitch(columns), ceil(count / columns)
    field = Box.at(room.center, size * columns, size * rows).moved(0, 0.3 * (room.height - size * rows))
    kind = design.type.label._replace(size=max(0.3 * size, design.type.label.smallest))
    kind = kind.for_all([(str(page.items.stop), Box.at((0, 0), max(0.72 * size, 2.4 * kind.smallest), size))])
    for item, tile in zip(page.items, field.tiles(columns, rows, 0, design.page.right_to_left)):
        ring = Stroke(design.inks.accent(plan.entries[item].chapter), max(furniture.RULE, size / 38))
        marks += [Path(paths.circle(tile.center, 0.43 * size), stroke=ring), *kind.block(str(item + 1), tile).marks]
    return marks + note.marks


def draw_your_own(plan: Plan, page: Page, live: Box) -> list[Mark]:
    marks, room = headed(plan.design, page, live, plan.design.words["draw_your_own"])
    pitch = 36 * plan.design.page.scale
    columns, rows = int((room.width - 6) / pitch), int((room.height - 12) / pitch)
    field = Box.at(room.center, columns * pitch, rows * pitch)
    dots = paths.combined(
        paths.circle((field.left + x * pitch, field.bottom + y * pitch), 1.6)
        for x in range(columns + 1)
        for y in range(rows + 1)
    )
    return [*marks, Path(dots, MID, shared=room)]


def notes(plan: Plan, page: Page, live: Box) -> list[Mark]:
    marks, room = headed(plan.design, page, live, plan.design.words["notes"])
    pitch = max(26, 2 * plan.design.type.body.size)
    return marks + [
        furniture.rule(room.left, room.right, room.top - n * pitch, MID) for n in range(1, int(room.height / pitch) + 1)
    ]


def own_text(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design, extra = plan.design, page.extra
    assert extra
    marks, room = headed(design, page, live, extra.title)
    kind = design.type.body
    column = Box.at(room.center, min(room.width, _MEASURE * kind.size), room.height)
    return marks + kind.block(extra.text, column if kind.fits(extra.text, column) else room, "start", place=0).marks


def own_image(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design = plan.design
    assert page.extra and page.extra.image
    box = design.page.with_bleed(page.number) if design.page.bleeds else live
    return [image(design, page.extra.image, box, crop=design.page.bleeds)]
