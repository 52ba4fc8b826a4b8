"""The working pages before and after the chapters."""

from itertools import pairwise
from math import ceil

from bookbuilder.catalog.colors import MID
from bookbuilder.catalog.printers import BLEED
from bookbuilder.errors import joined
from bookbuilder.geometry import INCH, Box, Transform
from bookbuilder.layout import furniture, paths
from bookbuilder.layout.barcode import isbn_line
from bookbuilder.layout.figure import figure
from bookbuilder.layout.look import Look
from bookbuilder.layout.markers import fit, marker_marks
from bookbuilder.layout.maze_marks import THINNEST, maze_marks
from bookbuilder.layout.pictures import image
from bookbuilder.layout.plan import Plan
from bookbuilder.layout.sequence import Page
from bookbuilder.layout.slots import bands
from bookbuilder.marks import Link, Mark, Path, Stroke
from bookbuilder.maze.grid import Floor, grid_of
from bookbuilder.maze.maze import End, Maze, doors_of


def _headed(look: Look, page: Page, live: Box, title: str) -> tuple[list[Mark], Box]:
    body = live._replace(bottom=bands(look, live).body.bottom)
    marks, room = furniture.heading(look, title, body) if title else ([], body)
    return marks + furniture.folio(look, live, page.number), room


def copyright_page(plan: Plan, _page: Page, live: Box) -> list[Mark]:
    look, book = plan.look, plan.look.book
    owner = joined(" ", "©", book.year, book.author or book.publisher)
    text = joined(
        "\n\n",
        joined("\n", book.title, book.subtitle, look.volume_label),
        joined("\n", owner if owner != "©" else "", look.words["rights"]),
        joined("\n", book.publisher, book.isbn and isbn_line(book.isbn)),
    )
    return look.small.block(text, live, look.start, place=1).marks


def _worked_maze() -> Maze:
    floor = Floor("square", 6, 4)
    corridors = ("0 6 7 1 2 3 9 15 16 10 4 5 11 17 23", "7 13 12 18 19", "9 8 14 20 21 22")
    passages = [(int(a), int(b)) for cells in map(str.split, corridors) for a, b in pairwise(cells)]
    grid = grid_of(floor)
    start, finish = (
        End(cell, next(n for n in grid.rim if grid.sides[n].cell == cell and grid.normal(n) == (0, way)))
        for cell, way in ((0, 1), (23, -1))
    )
    return Maze("", floor, doors_of(grid, passages), start, finish, 1)


def how_to_solve(plan: Plan, page: Page, live: Box) -> list[Mark]:
    look = plan.look
    marks, room = _headed(look, page, live, look.words["how_to_solve"])
    steps = [look.words[f"how_to_{step}"] for step in ("start", "draw", "turn_back", "finish")]
    steps += [look.words["how_to_levels"]] * (look.shows_difficulty and room.height > 24 * look.body.size)
    size, wide = look.body.size, room.width > 1.25 * room.height
    words, art = look.split(room, 0.55 * room.width, 2.5 * size) if wide else (room, room)
    words = Box.at(words.center, min(words.width, max(map(look.body.width, steps)) + 2.6 * size), words.height)
    smallest = look.body.times(0.8)
    heights = [size * 1.1 + smallest.block(step, words.less(left=2.4 * size)).box.height for step in steps]
    gap = min(0.9 * size, ((1 if wide else 0.6) * words.height - sum(heights)) / len(steps))
    gap = max(gap, -0.6 * size)
    total = sum(heights) + gap * len(steps)
    words = (
        words.less(top=(words.height - total) / 2)
        if wide
        else words.foot(total + max(0, 0.4 * words.height - total) / 2)
    )
    art = art if wide else art._replace(bottom=words.top + size / 2)
    for number, (step, height) in enumerate(zip(steps, heights), 1):
        mark, text = look.split(words.head(height + gap), 1.7 * size, 0.7 * size)
        marks += furniture.badge(look.label._replace(size=size), str(number), mark.center, 1.6 * size, look.accent())
        marks += look.body.label(step, text, look.start)
        words = words.less(top=height + gap)
    return marks + _worked_example(look, Box.at(art.center, min(art.width, 380 * look.scale), 0.94 * art.height))


def _worked_example(look: Look, frame: Box) -> list[Mark]:
    drawn = figure(_worked_maze(), look.rounded_walls)
    arrow = max(min(frame.height / 22, 11), 3)
    fitted = fit(drawn, frame.inset(0, look.tag.size / 3), arrow)
    weight = min(look.pen(drawn, fitted.at.scale, 0, answer=False).weight, drawn.narrowest * fitted.at.scale / 6)
    pen = look.pen(drawn, fitted.at.scale, 0, answer=True)._replace(weight=max(weight, THINNEST))
    marks = maze_marks(drawn, fitted.at, pen) + marker_marks(look, fitted, None, look.accent())
    start, finish = (Transform(1, *fitted.at[1:]).box(marker.box) for marker in fitted.markers)
    kind, maze = look.label.times(0.85), fitted.at.box(drawn.bounds)
    if start.bottom - maze.top > 0.4 * kind.size:
        marks += kind.label(
            look.words["start"],
            Box(start.right + 4, start.center[1] - kind.size, frame.right, start.center[1] + kind.size),
            "left",
        )
        marks += kind.label(
            look.words["finish"],
            Box(frame.left, finish.center[1] - kind.size, finish.left - 4, finish.center[1] + kind.size),
            "right",
        )
    return marks


def contents(plan: Plan, page: Page, live: Box) -> list[Mark]:
    look = plan.look
    marks, room = _headed(look, page, live, look.words["contents"])
    openers = [p for p in plan.pages if p.kind in ("opener", "answers-opener")]
    size, entries = look.body.size, openers[page.items.start : page.items.stop]
    room = Box.at(room.center, min(room.width, 29 * size), room.height)
    height = min(3.3 * size, room.height / max(len(entries), 1))
    room = room.less(top=min(2 * size, 0.3 * (room.height - height * len(entries))))
    for entry in entries:
        row, room = room.head(height), room.less(top=height)
        mark, rest = look.split(row, 1.9 * size, 0.6 * size)
        name, number = look.split(rest, rest.width - look.body.width("000") - 2, 1)
        title = look.chapter_title(entry.chapter) if entry.kind == "opener" else look.words["answers"]
        if entry.kind == "opener":
            kind, ink, label = (look.label._replace(size=size), look.accent(entry.chapter), str(entry.chapter + 1))
            marks += (
                furniture.badge(kind, label, mark.center, 1.8 * size, ink)
                if look.is_round
                else kind.label(label, mark, look.end, ink)
            )
        block = look.body.block(look.body.shortened(title, 1.5 * name.width), name.inset(0, 1), look.start)
        leader = look.split(name, block.box.width, size / 2)[1]
        if leader.width > size:
            y = row.center[1] - 0.3 * size
            marks.append(furniture.dotted(paths.line((leader.left, y), (leader.right, y)), MID, size / 9, size / 2.4))
        marks += [*block.marks, *look.body.label(str(entry.number), number, look.end), Link(row, entry.number)]
    return marks


def tracker(plan: Plan, page: Page, live: Box) -> list[Mark]:
    look, count = plan.look, len(page.items)
    marks, room = _headed(look, page, live, look.words["tracker"])
    note = look.body.block(look.words["tracker_note"], room.head(3 * look.body.size), place=0)
    room = room._replace(top=note.box.bottom - look.body.size)

    def pitch(columns: int) -> float:
        return min(room.width / columns, room.height / ceil(count / columns), 80)

    columns = max(range(1, count + 1), key=lambda n: (round(pitch(n) * (1.06 if count % n == 0 else 1), 3), n))
    size, rows = pitch(columns), ceil(count / columns)
    field = Box.at(room.center, size * columns, size * rows).moved(0, 0.3 * (room.height - size * rows))
    kind = look.label._replace(size=max(0.3 * size, look.label.smallest))
    for item, tile in zip(page.items, field.tiles(columns, rows, 0, look.right_to_left)):
        ring = Stroke(look.accent(plan.puzzles[item].chapter), max(furniture.RULE, size / 38))
        marks += [Path(paths.circle(tile.center, 0.43 * size), stroke=ring), *kind.label(str(item + 1), tile)]
    return marks + note.marks


def draw_your_own(plan: Plan, page: Page, live: Box) -> list[Mark]:
    marks, room = _headed(plan.look, page, live, plan.look.words["draw_your_own"])
    pitch = 36 * plan.look.scale
    columns, rows = int((room.width - 6) / pitch), int((room.height - 12) / pitch)
    field = Box.at(room.center, columns * pitch, rows * pitch)
    dots = "".join(
        paths.circle((field.left + x * pitch, field.bottom + y * pitch), 1.6)
        for x in range(columns + 1)
        for y in range(rows + 1)
    )
    return [*marks, Path(dots, MID, shared=room)]


def notes(plan: Plan, page: Page, live: Box) -> list[Mark]:
    marks, room = _headed(plan.look, page, live, plan.look.words["notes"])
    pitch = max(26, 2 * plan.look.body.size)
    return marks + [
        furniture.rule(room.left, room.right, room.top - n * pitch, MID) for n in range(1, int(room.height / pitch) + 1)
    ]


def own_text(plan: Plan, page: Page, live: Box) -> list[Mark]:
    look, extra = plan.look, page.extra
    assert extra
    marks, room = _headed(look, page, live, extra.title)
    if extra.is_dedication:
        return look.aside.times(1.15).block(extra.text, room.inset(0.1 * room.width, 0), place=0.33).marks
    room = Box.at(room.center, min(room.width, 34 * look.body.size), room.height)
    return marks + look.body.block(extra.text, room, "start", place=0).marks


def own_image(plan: Plan, page: Page, live: Box) -> list[Mark]:
    look = plan.look
    assert page.extra and page.extra.image
    return [image(look, page.extra.image, bleed_box(look, page.number) if look.bleeds else live, look.bleeds)]


def bleed_box(look: Look, number: int) -> Box:
    """The whole sheet of a page, in the coordinates of its trim."""
    if not look.bleeds:
        return look.page
    box, inner = look.page.inset(-BLEED * INCH), 0 if look.printer.bleeds_at_binding else BLEED * INCH
    return box.less(left=inner) if look.binds_left(number) else box.less(right=inner)
