"""The pages that set a book's tone: title, openers, bookplate and certificate."""

from collections.abc import Sequence

from bookbuilder.catalog.colors import MID, Ink
from bookbuilder.config.assets import Pair, Picture
from bookbuilder.geometry import Box
from bookbuilder.layout import furniture, paths
from bookbuilder.layout.look import Look
from bookbuilder.layout.ornament import pattern
from bookbuilder.layout.pictures import picture
from bookbuilder.layout.plan import Plan
from bookbuilder.layout.puzzles import drawn_pairs
from bookbuilder.layout.sequence import Page
from bookbuilder.layout.stack import Stack
from bookbuilder.marks import Mark, mirrored


def _cell(look: Look) -> float:
    return 19 * look.scale if look.is_round else 13 * look.scale


def _framed(look: Look, live: Box, index: int) -> tuple[list[Mark], Box]:
    """A border of maze, and the room inside it."""
    cell, deep = _cell(look), 2 if look.theme.smallest_type < 12 or look.scale > 0.85 else 1
    ink = look.accent(index) if look.color or not look.is_round else MID
    border = pattern(live, cell, ink, look.is_round, index, deep, 0.2 if look.is_round else 0.1)
    return [border], live.inset((deep + 1.2) * cell)


def _chase(look: Look, pair: Pair, box: Box, ink: Ink) -> list[Mark]:
    """One picture at each side, and a dotted trail between."""
    size = min(box.height, 0.27 * box.width)
    box = Box.at(box.center, min(box.width, 4.2 * size), size)
    first, rest = look.split(box, size, size / 8)
    trail, last = look.split(rest, rest.width - 1.125 * size, size / 8)
    (x, y), quarter, swing = trail.center, trail.width / 4, 0.42 * size
    wave = paths.curve(
        (trail.left, y), (x - 0.5 * quarter, y - 2 * swing), (x + 0.5 * quarter, y + 2 * swing), (trail.right, y)
    )
    start = picture(look, pair.start, first)
    if isinstance(pair.start, str) and not look.right_to_left:
        start = [mirrored(start, first.center[0])]
    return [*start, furniture.dotted(wave, ink, size / 22, size / 9), *picture(look, pair.finish, last)]


def _parade(look: Look, pictures: Sequence[Picture], box: Box) -> list[Mark]:
    size = min(box.height, box.width / (1.25 * len(pictures)))
    row = Box.at(box.center, 1.25 * size * len(pictures) - size / 4, size)
    tiles = row.tiles(len(pictures), 1, size / 4, look.right_to_left)
    return [mark for what, tile in zip(pictures, tiles) for mark in picture(look, what, tile)]


def _emblem(look: Look, box: Box, index: int) -> Mark:
    side = min(box.width, box.height)
    return pattern(Box.at(box.center, side), side / 7, look.accent(index), look.is_round, index + 3, weight=0.14)


def title_page(plan: Plan, _page: Page, live: Box) -> list[Mark]:
    look, book = plan.look, plan.look.book
    marks, inner = _framed(look, live, 0)
    stack = Stack(inner)
    stack.text(look.title, book.title, 0.38, 0, look.accent(), keep=0.3)
    stack.text(look.aside.times(1.35), book.subtitle, 0.14, 0.04, width=0.9, keep=0.2)
    stack.text(look.label, look.volume_label, 0.05, 0.03, look.accent())
    credits = bool(book.author) + bool(book.publisher)
    if (height := min(0.17, stack.room.height / inner.height - 0.13 - 0.09 * credits)) > 0.06:
        art, pairs = stack.take(height, 0.07), drawn_pairs(plan.puzzles)
        stack.marks += _chase(look, pairs[0], art, look.accent()) if pairs else [_emblem(look, art, 0)]
    stack.text(look.label.times(1.15), book.author, 0.09, 0.06)
    stack.text(look.small, book.publisher, 0.06, 0.02)
    return [*marks, stack.centered(0.46)]


def _opening(look: Look, live: Box, index: int) -> tuple[list[Mark], Stack]:
    """An opener's ornament, and the room for its words."""
    if not look.is_round:
        stack = Stack(live.inset(0.04 * live.width, 0.02 * live.height))
        stack.marks.append(_emblem(look, stack.take(0.13, 0), index))
        return [], stack
    cell = 1.25 * _cell(look)
    deep = cell * (4 if live.height > live.width else 2)
    ink = look.accent(index) if look.color else MID
    bands = [
        pattern(band, cell, ink, True, 2 * index + n + 1) for n, band in enumerate((live.head(deep), live.foot(deep)))
    ]
    return [*bands], Stack(live.inset(cell / 2, deep + cell / 2))


def opener(plan: Plan, page: Page, live: Box) -> list[Mark]:
    look, index = plan.look, page.chapter
    chapter, ink = look.book.all_chapters[index], look.accent(index)
    marks, stack = _opening(look, live, index)
    if chapter.title:
        stack.text(
            look.label if look.is_round else look.aside.times(1.1),
            look.numbered("chapter", index + 1),
            0.08,
            0.04 * (not look.is_round),
        )
    stack.text(look.heading.times(1.2), look.chapter_title(index), 0.27, 0.03 if chapter.title else 0.05, ink, keep=0.3)
    algorithms = set(chapter.algorithm)
    auto = look.words["intro_" + (algorithms.pop().replace("-", "_") if len(algorithms) == 1 else "mixed")]
    stack.text(look.body, auto if chapter.intro.lower() == "auto" else chapter.intro, 0.3, 0.045, width=0.8, keep=0.16)
    puzzles = plan.puzzles[page.items.start : page.items.stop]
    pairs = drawn_pairs(puzzles)
    if pairs and (height := min(0.2, stack.room.height / stack.box.height - 0.27)) > 0.08:
        stack.marks += _parade(look, [pair.start for pair in pairs[:3]], stack.take(height, 0.06))
    first, last = page.items[0] + 1, page.items[-1] + 1
    span = look.numbered("maze", first) if first == last else look.numbered("mazes", f"\u2066{first}–{last}\u2069")
    stack.text(look.label.times(0.85), span, 0.08, 0.055)
    if look.shows_difficulty and stack.room.height > 2.2 * look.small.size:
        stack.text(look.aside.times(0.85), furniture.level_range(look, puzzles), 0.08, 0.012)
    return [*marks, stack.centered(0.5 if look.is_round else 0.36)]


def answers_opener(plan: Plan, page: Page, live: Box) -> list[Mark]:
    look = plan.look
    marks, stack = _opening(look, live, page.chapter)
    stack.text(look.heading.times(1.2), look.words["answers"], 0.27, 0.05, look.accent(page.chapter))
    stack.text(look.body, look.words["answers_note"], 0.3, 0.045, width=0.8)
    if look.is_round:
        stack.marks += _parade(look, ["🔍"], stack.take(0.2, 0.07))
    return [*marks, stack.centered(0.5 if look.is_round else 0.36)]


def _name_line(stack: Stack, gap: float) -> None:
    box = stack.take(0, gap)
    stack.marks.append(furniture.rule(box.left + 0.08 * box.width, box.right - 0.08 * box.width, box.top, weight=1.2))


def bookplate(plan: Plan, _page: Page, live: Box) -> list[Mark]:
    look = plan.look
    marks, inner = _framed(look, Box.at(live.center, live.width, min(live.height, 0.95 * live.width)), 1)
    stack = Stack(inner)
    pairs = drawn_pairs(plan.puzzles)
    art = stack.take(0.24, 0)
    stack.marks += (
        _parade(look, [pair.start for pair in pairs[1:4] or pairs], art) if pairs else [_emblem(look, art, 1)]
    )
    stack.text(look.heading.times(0.85), look.words["belongs_to"], 0.26, 0.08, look.accent(1), keep=0.22)
    _name_line(stack, 0.22)
    return [*marks, stack.centered()]


def certificate(plan: Plan, _page: Page, live: Box) -> list[Mark]:
    look = plan.look
    marks, inner = _framed(look, live, 2)
    stack = Stack(inner)
    if look.body.size * 16 < inner.height:
        stack.marks += _parade(look, ["🏆"], stack.take(0.19 if look.body.size * 24 < inner.height else 0.08, 0))
    stack.text(look.title.times(0.9), look.words["certificate"], 0.13, 0.035, look.accent(2))
    stack.text(look.body, look.words["certificate_to"], 0.08, 0.04)
    _name_line(stack, 0.11)
    stack.text(look.body, look.words["certificate_for"], 0.09, 0.035, keep=0.15)
    stack.text(
        look.label.times(1.3),
        look.label.shortened(look.book.title, 2 * inner.width),
        0.12,
        0.025,
        look.accent(2),
        keep=0.1,
    )
    row = Box.at(
        stack.take(0.06, min(0.08, stack.room.height / inner.height - 0.06)).center, inner.width, 1.6 * look.small.size
    )
    phrases = ("date", "signed") if row.width > 17 * look.small.size else ("date",)
    for phrase, box in zip(phrases, row.tiles(len(phrases), 1, 16, look.right_to_left)):
        stack.marks += furniture.write_on(look, look.small.times(1.1), phrase, box)
    return [*marks, stack.centered()]
