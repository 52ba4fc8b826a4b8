"""Pictures of a book: its facing pages on a contact sheet, its cover, and its difficulty."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import ceil

from PIL import Image

from bookbuilder.base.progress import Progress
from bookbuilder.base.workers import Workers
from bookbuilder.marks.marks import Document
from bookbuilder.paint.chart import chart
from bookbuilder.paint.documents import documents, proof_copy
from bookbuilder.pipeline.outputs import PREVIEW_DPI
from bookbuilder.plan.plan import Plan
from bookbuilder.render.pdf import png, sheet_images

Spread = Sequence[Image.Image | None]

PAGE_PIXELS, GAP = 300, 24
ACROSS, SPREADS = 5, 80  # in a row, and on one sheet
DESK = (120, 126, 134)


def _contact_sheet(spreads: list[Spread], size: tuple[int, int]) -> Image.Image:
    width, height = len(spreads[0]) * (size[0] + 1) + GAP, size[1] + GAP
    across = min(ACROSS * 2 // len(spreads[0]), len(spreads))
    sheet = Image.new("RGB", (GAP + across * width, GAP + ceil(len(spreads) / across) * height), DESK)
    for index, spread in enumerate(spreads):
        for side, page in enumerate(spread):
            if page:
                sheet.paste(page, (GAP + index % across * width + side * (size[0] + 1), GAP + index // across * height))
    return sheet


def _spreads(plan: Plan, pages: Iterator[Image.Image]) -> Iterator[Spread]:
    """Page 1 faces nothing. A separate key starts afresh, and loose worksheets face nothing at all."""
    for count in filter(None, (len(plan.pages), len(plan.key))):
        if plan.design.book.is_worksheets:
            yield from ([page] for page in islice(pages, count))
            continue
        for verso in range(0, count + 1, 2):
            spread = [next(pages) if 1 <= number <= count else None for number in (verso, verso + 1)]
            yield spread[::-1] if plan.design.page.right_to_left else spread


def previews(plan: Plan, progress: Progress, _workers: Workers) -> Iterator[tuple[str, bytes]]:
    dpi = 72 * PAGE_PIXELS / plan.design.page.box.width
    large = sheet_images(proof_copy(plan), 2 * dpi, progress("Setting pages", len(plan.pages) + len(plan.key)))
    spreads = _spreads(plan, (page.reduce(2) for page in large))
    size = (PAGE_PIXELS, round(plan.design.page.box.height * dpi / 72))
    for number, some in enumerate(iter(lambda: list(islice(spreads, SPREADS)), []), 1):
        yield "-pages" + f"-{number}" * (number > 1) + ".png", png(_contact_sheet(some, size), dpi)
    singles = {"-cover": documents(plan).get("-cover"), "-difficulty": Document([chart(plan)], "chart")}
    for suffix, document in singles.items():
        for picture in sheet_images(document, PREVIEW_DPI) if document else ():
            yield f"{suffix}.png", png(picture, PREVIEW_DPI)
