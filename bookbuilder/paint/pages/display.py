"""The pages that set a book's tone: title, openers, bookplate and certificate."""

from collections.abc import Sequence

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import Ink
from bookbuilder.config.assets import Pair, Picture
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, mirrored
from bookbuilder.paint import furniture
from bookbuilder.paint.manners import manner_of
from bookbuilder.paint.ornament import bordered, emblem
from bookbuilder.paint.pictures import picture
from bookbuilder.paint.stack import Stack
from bookbuilder.plan.cast import drawn_pairs
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import ratings
from bookbuilder.plan.plan import Plan
from bookbuilder.plan.sequence import Page


def _chase(design: Design, pair: Pair, box: Box, ink: Ink) -> list[Mark]:
    """One picture at each side, and a dotted trail between."""
    size = min(box.height, 0.27 * box.width)
    box = Box.at(box.center, min(box.width, 4.2 * size), size)
    first, rest = design.page.split(box, size, size / 8)
    trail, last = design.page.split(rest, rest.width - 1.125 * size, size / 8)
    (x, y), quarter, swing = trail.center, trail.width / 4, 0.42 * size
    wave = paths.curve(
        (trail.left, y), (x - 0.5 * quarter, y - 2 * swing), (x + 0.5 * quarter, y + 2 * swing), (trail.right, y)
    )
    start = picture(design, pair.start, first)
    if isinstance(pair.start, str) and not design.page.right_to_left:
        start = [mirrored(start, first.center[0])]
    return [*start, furniture.dotted(wave, ink, size / 22, size / 9), *picture(design, pair.finish, last)]


def _parade(design: Design, pictures: Sequence[Picture], box: Box) -> list[Mark]:
    size = min(box.height, box.width / (1.25 * len(pictures)))
    row = Box.at(box.center, 1.25 * size * len(pictures) - size / 4, size)
    tiles = row.tiles(len(pictures), 1, size / 4, design.page.right_to_left)
    return [mark for what, tile in zip(pictures, tiles) for mark in picture(design, what, tile)]


def title_page(plan: Plan, _page: Page, live: Box) -> list[Mark]:
    design, book = plan.design, plan.design.book
    marks, inner = bordered(design, live, 0)
    stack = Stack(inner)
    stack.text(design.type.title, book.title, most=0.38, gap=0, ink=design.inks.accent(), keep=0.3)
    stack.text(design.type.aside.times(1.35), book.subtitle, most=0.14, gap=0.04, width=0.9, keep=0.2)
    stack.text(design.type.label, design.words.volume_label, most=0.05, gap=0.03, ink=design.inks.accent())
    credits = bool(book.author) + bool(book.publisher)
    if (height := min(0.17, stack.room.height / inner.height - 0.13 - 0.09 * credits)) > 0.06:
        art, pairs = stack.take(height, gap=0.07), drawn_pairs(plan.entries)
        stack.marks += _chase(design, pairs[0], art, design.inks.accent()) if pairs else [emblem(design, art, 0)]
    stack.text(design.type.label.times(1.15), book.author, most=0.09, gap=0.06)
    stack.text(design.type.small, book.publisher, most=0.06, gap=0.02)
    return [*marks, stack.centered(0.46)]


def opener(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design, index = plan.design, page.chapter
    chapter, ink = design.book.all_chapters[index], design.inks.accent(index)
    label = design.words.numbered("chapter", index + 1) if chapter.title else ""
    marks, stack = manner_of(design).opening(live, index, label)
    stack.text(
        design.type.heading.times(1.2),
        design.words.chapter_title(index),
        most=0.27,
        gap=0.03 if label else 0.05,
        ink=ink,
        keep=0.3,
    )
    algorithms = set(chapter.algorithm)
    auto = design.words["intro_" + (algorithms.pop().replace("-", "_") if len(algorithms) == 1 else "mixed")]
    stack.text(
        design.type.body,
        auto if chapter.intro.lower() == "auto" else chapter.intro,
        most=0.3,
        gap=0.045,
        width=0.8,
        keep=0.16,
    )
    entries = plan.entries[page.items.start : page.items.stop]
    pairs = drawn_pairs(entries)
    if pairs and (height := min(0.2, stack.room.height / stack.box.height - 0.27)) > 0.08:
        stack.marks += _parade(design, [pair.start for pair in pairs[:3]], stack.take(height, gap=0.06))
    first, last = page.items[0] + 1, page.items[-1] + 1
    span = (
        design.words.numbered("maze", first)
        if first == last
        else design.words.numbered("mazes", f"\u2066{first}–{last}\u2069")
    )
    stack.text(design.type.label.times(0.85), span, most=0.08, gap=0.055)
    if design.book.shows_difficulty and stack.room.height > 2.2 * design.type.small.size:
        stack.text(design.type.aside.times(0.85), design.words.level_range(ratings(entries)), most=0.08, gap=0.012)
    return [*marks, stack.centered(design.theme.opener.place)]


def answers_opener(plan: Plan, page: Page, live: Box) -> list[Mark]:
    design = plan.design
    marks, stack = manner_of(design).opening(live, page.chapter, "")
    stack.text(
        design.type.heading.times(1.2),
        design.words["answers"],
        most=0.27,
        gap=0.05,
        ink=design.inks.accent(page.chapter),
    )
    stack.text(design.type.body, design.words["answers_note"], most=0.3, gap=0.045, width=0.8)
    if design.theme.opener.answers_picture:
        stack.marks += _parade(design, [design.theme.opener.answers_picture], stack.take(0.2, gap=0.07))
    return [*marks, stack.centered(design.theme.opener.place)]


def _name_line(stack: Stack, gap: float) -> None:
    box = stack.take(0, gap)
    stack.marks.append(furniture.rule(box.left + 0.08 * box.width, box.right - 0.08 * box.width, box.top, weight=1.2))


def bookplate(plan: Plan, _page: Page, live: Box) -> list[Mark]:
    design = plan.design
    marks, inner = bordered(design, Box.at(live.center, live.width, min(live.height, 0.95 * live.width)), 1)
    stack = Stack(inner)
    pairs = drawn_pairs(plan.entries)
    art = stack.take(0.24, gap=0)
    stack.marks += (
        _parade(design, [pair.start for pair in pairs[1:4] or pairs], art) if pairs else [emblem(design, art, 1)]
    )
    stack.text(
        design.type.heading.times(0.85),
        design.words["belongs_to"],
        most=0.26,
        gap=0.08,
        ink=design.inks.accent(1),
        keep=0.22,
    )
    _name_line(stack, gap=0.22)
    return [*marks, stack.centered()]


def certificate(plan: Plan, _page: Page, live: Box) -> list[Mark]:
    design = plan.design
    marks, inner = bordered(design, live, 2)
    stack = Stack(inner)
    if design.type.body.size * 16 < inner.height:
        stack.marks += _parade(
            design, ["🏆"], stack.take(0.19 if design.type.body.size * 24 < inner.height else 0.08, 0)
        )
    stack.text(
        design.type.title.times(0.9), design.words["certificate"], most=0.13, gap=0.035, ink=design.inks.accent(2)
    )
    stack.text(design.type.body, design.words["certificate_to"], most=0.08, gap=0.04)
    _name_line(stack, gap=0.11)
    stack.text(design.type.body, design.words["certificate_for"], most=0.09, gap=0.035, keep=0.15)
    title = design.type.label.shortened(design.book.title, 2 * inner.width)
    stack.text(design.type.label.times(1.3), title, most=0.12, gap=0.025, ink=design.inks.accent(2), keep=0.1)
    row = Box.at(
        stack.take(0.06, min(0.08, stack.room.height / inner.height - 0.06)).center,
        inner.width,
        1.6 * design.type.small.size,
    )
    phrases = ("date", "signed") if row.width > 17 * design.type.small.size else ("date",)
    for phrase, box in zip(phrases, row.tiles(len(phrases), 1, 16, design.page.right_to_left)):
        stack.marks += furniture.write_on(design, design.type.small.times(1.1), phrase, box)
    return [*marks, stack.centered()]
