"""The working pages before and after the chapters."""

from math import ceil

from bookbuilder.base.errors import joined
from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import MID
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Link, Mark, Path, Stroke
from bookbuilder.paint import furniture
from bookbuilder.paint.cover.barcode import isbn_line
from bookbuilder.paint.manners import manner_of
from bookbuilder.paint.own import image
from bookbuilder.plan.design import Design
from bookbuilder.plan.plan import Plan
from bookbuilder.plan.sequence import Page
from bookbuilder.plan.slots import bands


def headed(design: Design, page: Page, live: Box, title: str) -> tuple[list[Mark], Box]:
    body = live._replace(bottom=bands(design, live).body.bottom)
    folio = furniture.folio(design, live, page.number)
    if not title:
        return folio, body
    words = design.type.heading.times(0.85).label(
        title, body.head(2 * design.type.heading.size), ink=design.inks.accent(page.chapter)
    )
    marks, room = manner_of(design).page_heading(body)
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
    return design.type.small.block(text, live, design.page.start, place=1).marks


def contents(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design = plan.design
    marks, room = headed(design, page, live, design.words["contents"])
    openers = [p for p in plan.pages if p.kind in ("opener", "answers-opener")]
    size, listed = design.type.body.size, openers[page.items.start : page.items.stop]
    room = Box.at(room.center, min(room.width, 29 * size), room.height)
    height = min(3.3 * size, room.height / max(len(listed), 1))
    room = room.less(top=min(2 * size, 0.3 * (room.height - height * len(listed))))
    for opener in listed:
        row, room = room.head(height), room.less(top=height)
        mark, rest = design.page.split(row, 1.9 * size, 0.6 * size)
        name, number = design.page.split(rest, rest.width - design.type.body.width("000") - 2, 1)
        title = design.words.chapter_title(opener.chapter) if opener.kind == "opener" else design.words["answers"]
        if opener.kind == "opener":
            kind, ink, label = (
                design.type.label._replace(size=size),
                design.inks.accent(opener.chapter),
                str(opener.chapter + 1),
            )
            marks += manner_of(design).list_number(label, kind, mark, ink)
        block = design.type.body.block(
            design.type.body.shortened(title, 1.5 * name.width), name.inset(0, 1), design.page.start
        )
        leader = design.page.split(name, block.box.width, size / 2)[1]
        if leader.width > size:
            y = row.center[1] - 0.3 * size
            marks.append(furniture.dotted(paths.line((leader.left, y), (leader.right, y)), MID, size / 9, size / 2.4))
        marks += [
            *block.marks,
            *design.type.body.label(str(opener.number), number, design.page.end),
            Link(row, opener.number),
        ]
    return marks


def tracker(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design, count = plan.design, len(page.items)
    marks, room = headed(design, page, live, design.words["tracker"])
    note = design.type.body.block(design.words["tracker_note"], room.head(3 * design.type.body.size), place=0)
    room = room._replace(top=note.box.bottom - design.type.body.size)

    def pitch(columns: int) -> float:
        return min(room.width / columns, room.height / ceil(count / columns), 80)

    columns = max(range(1, count + 1), key=lambda n: (round(pitch(n) * (1.06 if count % n == 0 else 1), 3), n))
    size, rows = pitch(columns), ceil(count / columns)
    field = Box.at(room.center, size * columns, size * rows).moved(0, 0.3 * (room.height - size * rows))
    kind = design.type.label._replace(size=max(0.3 * size, design.type.label.smallest))
    for item, tile in zip(page.items, field.tiles(columns, rows, 0, design.page.right_to_left)):
        ring = Stroke(design.inks.accent(plan.entries[item].chapter), max(furniture.RULE, size / 38))
        marks += [Path(paths.circle(tile.center, 0.43 * size), stroke=ring), *kind.label(str(item + 1), tile)]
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
    if extra.is_dedication:
        return design.type.aside.times(1.15).block(extra.text, room.inset(0.1 * room.width, 0), place=0.33).marks
    room = Box.at(room.center, min(room.width, 34 * design.type.body.size), room.height)
    return marks + design.type.body.block(extra.text, room, "start", place=0).marks


def own_image(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design = plan.design
    assert page.extra and page.extra.image
    return [
        image(
            design,
            page.extra.image,
            design.page.with_bleed(page.number) if design.page.bleeds else live,
            design.page.bleeds,
        )
    ]
