"""Puts a plan's pages on the sheets of a file: with bleed, in reverse, or two to a sheet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bookbuilder.base.geometry import Box, Point, Transform
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.plan.placing.tiles import from_page, onto_page
from bookbuilder.plan.plan import Plan


class Imposed(NamedTuple):
    """A sheet of the file, and its pages with the place of each one's lower left corner."""

    size: Point
    trim: Box
    pages: list[tuple[Page, Point]]


class Placement(NamedTuple):
    """Where a maze ends up in the finished files."""

    slot: Slot
    in_key: bool  # in the answers' own file
    page: int  # from 1, in file order
    at: Transform  # from the mesh's units to points from the lower left of the MediaBox
    sideways: bool  # `at` then leads to the coordinates of sideways tiles

    def point(self, p: Point) -> Point:
        """Where a point of the mesh is printed."""
        return onto_page(self.at.point(p)) if self.sideways else self.at.point(p)


def in_reading_order(plan: Plan, pages: Sequence[Page]) -> list[Imposed]:
    box = plan.design.page.box
    return [Imposed(box[2:], box, [(page, (0, 0))]) for page in pages]


def imposed(plan: Plan) -> list[Imposed]:
    form, pages = plan.design.page, plan.pages.outline
    width, height = form.box[2:]
    if plan.design.book.binding == "booklet":
        # Folded in the middle, each side of a sheet has a page from the front and one from the back.
        pairs = (
            sorted((pages[n], pages[-1 - n]), key=lambda p: form.binds_left(p.number)) for n in range(len(pages) // 2)
        )
        sheet = Box(0, 0, 2 * width, height)
        return [Imposed(sheet[2:], sheet, [(left, (0, 0)), (right, (width, 0))]) for left, right in pairs]
    sheets = []
    for page in pages:
        box = form.with_bleed(page.number)
        origin = (-box.left, -box.bottom)
        sheets.append(Imposed((box.width, box.height), form.box.moved(*origin), [(page, origin)]))
    return sheets[::-1] if form.right_to_left and form.printer.reverses_rtl else sheets


def placements(plan: Plan) -> Iterator[Placement]:
    for in_key, sheets in ((False, imposed(plan)), (True, in_reading_order(plan, plan.key.outline))):
        for number, sheet in enumerate(sheets, 1):
            for page, origin in sheet.pages:
                sideways = page.tiling.sideways
                shift = from_page(origin) if sideways else origin
                yield from (
                    Placement(s, in_key, number, s.fitted.at.moved(*shift), sideways)
                    for s in plan.pages.laid_out(page).slots
                )
