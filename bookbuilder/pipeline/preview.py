"""Pictures of a book: its facing pages on a contact sheet, its cover, and its difficulty."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from math import ceil

from PIL import Image

from bookbuilder.art import paths
from bookbuilder.base.geometry import INCH, Box, clamped
from bookbuilder.base.workers import Progress, Workers
from bookbuilder.catalog.colors import COLORS, MID, PALE
from bookbuilder.marks.marks import Document, Mark, Path, Sheet, Stroke
from bookbuilder.paint.documents import documents, in_one_document
from bookbuilder.paint.furniture import rule
from bookbuilder.pipeline.outputs import PREVIEW_DPI
from bookbuilder.plan.entries import ratings
from bookbuilder.plan.plan import Plan
from bookbuilder.puzzles.rating import LEVEL_NAMES
from bookbuilder.render.pdf import page_images, pdf, png

Spread = Sequence[Image.Image | None]

PAGE_PIXELS, GAP = 300, 24  # on a contact sheet: a page's width, and the pixels between spreads
ACROSS, SPREADS = 5, 80  # in a row, and on one sheet
DESK = (120, 126, 134)

# The chart.
_INKS = [COLORS[name] for name in ("blue", "red", "green", "purple", "orange", "teal")]
_LOWEST, _HIGHEST, _HEADROOM = 0.5, 6.5, 0.2  # ratings: the least span of the axis, and its room past any maze
# In points. Under the plot are a row of maze numbers and a row of chapter titles.
_SHEET = Box(0, 0, 800, 420)
_PLOT = _SHEET.less(left=96, bottom=56, right=24, top=52)
_NUMBERS, _CHAPTERS = _PLOT.foot(16).moved(0, -19), _PLOT.foot(18).moved(0, -46)
_LEVEL_NAME = Box(8, -9, _PLOT.left - 8, 9)  # about its line
_LEAST_LABEL = 30  # points of width


def _contact_sheet(spreads: list[Spread], size: tuple[int, int]) -> Image.Image:
    width, height = len(spreads[0]) * (size[0] + 1) + GAP, size[1] + GAP
    across = min(ACROSS * 2 // len(spreads[0]), len(spreads))
    sheet = Image.new("RGB", (GAP + across * width, GAP + ceil(len(spreads) / across) * height), DESK)
    for index, spread in enumerate(spreads):
        for side, page in enumerate(spread):
            if page:
                page.thumbnail((size[0] + 1, size[1] + 1))  # the key to tiles has pages of another shape
                sheet.paste(page, (GAP + index % across * width + side * (size[0] + 1), GAP + index // across * height))
    return sheet


def _spreads(plan: Plan, pages: Iterator[Image.Image]) -> Iterator[Spread]:
    """Groups the pages as they face each other. Page 1 and loose worksheets face none, and a key starts afresh."""
    for count in filter(None, (len(plan.pages), len(plan.key))):
        if plan.design.book.is_worksheets or plan.design.book.is_tiled:
            yield from ([page] for page in islice(pages, count))
            continue
        for verso in range(0, count + 1, 2):
            spread = [next(pages) if 1 <= number <= count else None for number in (verso, verso + 1)]
            yield spread[::-1] if plan.design.page.right_to_left else spread


def previews(plan: Plan, progress: Progress, _workers: Workers) -> Iterator[tuple[str, bytes]]:
    dpi = INCH * PAGE_PIXELS / plan.design.page.box.width
    large = page_images(pdf(in_one_document(plan), progress("Setting pages", len(plan.pages) + len(plan.key))), 2 * dpi)
    spreads = _spreads(plan, (page.reduce(2) for page in large))
    size = (PAGE_PIXELS, round(plan.design.page.box.height * dpi / INCH))
    for number, some in enumerate(iter(lambda: list(islice(spreads, SPREADS)), []), 1):
        yield "-pages" + f"-{number}" * (number > 1) + ".png", png(_contact_sheet(some, size), dpi)
    singles = {"-cover": documents(plan).get("-cover"), "-difficulty": Document([chart(plan)], "chart")}
    for suffix, document in singles.items():
        for picture in page_images(pdf(document), PREVIEW_DPI) if document else ():
            yield f"{suffix}.png", png(picture, PREVIEW_DPI)


def chart(plan: Plan) -> Sheet:
    """A chart of rating by maze number."""
    design, rated = plan.design, ratings(plan.entries)
    font, title = design.type.small._replace(size=10, smallest=7), design.type.label._replace(size=16, smallest=7)
    low, high = min(_LOWEST, min(rated) - _HEADROOM), max(_HIGHEST, max(rated) + _HEADROOM)
    step = _PLOT.width / len(rated)
    dot_radius = clamped(step / 2.5, 1, 3.5)

    def x(number: int) -> float:
        return _PLOT.left + step * (number - 0.5)

    def y(rating: float) -> float:
        return _PLOT.bottom + _PLOT.height * (rating - low) / (high - low)

    marks: list[Mark] = title.label(title.shortened(design.book.title, _PLOT.width), _SHEET._replace(bottom=_PLOT.top))
    for level, name in enumerate(LEVEL_NAMES):
        if level >= low:
            text = font.shortened(design.words.numbered(name, level), _LEVEL_NAME.width)
            marks.append(rule(_PLOT.left, _PLOT.right, y(level), PALE))
            marks += font.label(text, _LEVEL_NAME.moved(0, y(level)), "right")
    for chapter, group in groupby(plan.entries, lambda entry: entry.chapter):
        ink = _INKS[chapter % len(_INKS)]
        points = [(x(entry.number), y(entry.puzzle.rating)) for entry in group]
        span = _CHAPTERS._replace(left=points[0][0] - step / 2, right=points[-1][0] + step / 2)
        marks.append(Path(paths.line(*points), stroke=Stroke(ink.tint(0.5), 1)))
        marks += [Path(paths.circle(point, dot_radius), ink) for point in points]
        marks.append(rule(span.left + 0.5, span.right - 0.5, span.top + 2, ink, weight=3))
        if span.width > _LEAST_LABEL:
            marks += font.label(font.shortened(design.words.chapter_title(chapter), span.width - 4), span, ink=ink)
    every = next(n for n in (1, 2, 5, 10, 20, 50, 100, 200) if n * step > _LEAST_LABEL)
    for number in range(every, len(rated) + 1, every):
        marks += font.label(str(number), Box.at((x(number), _NUMBERS.center[1]), _LEAST_LABEL, _NUMBERS.height))
    return Sheet(_SHEET[2:], _SHEET, [*marks, rule(_PLOT.left, _PLOT.right, _PLOT.bottom, MID)])
