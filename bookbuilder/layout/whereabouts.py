"""Where each maze ends up in the finished files."""

from collections.abc import Iterator
from typing import NamedTuple

from bookbuilder.geometry import Transform
from bookbuilder.layout.documents import imposed, in_reading_order
from bookbuilder.layout.plan import Plan
from bookbuilder.layout.slots import Slot


class Whereabouts(NamedTuple):
    slot: Slot
    in_key: bool  # in the answers' own file
    page: int  # from 1, in file order
    at: Transform  # from the grid's units to points from the lower left of the MediaBox


def whereabouts(plan: Plan) -> Iterator[Whereabouts]:
    for in_key, sheets in ((False, imposed(plan)), (True, in_reading_order(plan, plan.key))):
        for number, sheet in enumerate(sheets, 1):
            for page, origin in sheet.pages:
                yield from (Whereabouts(slot, in_key, number, slot.fitted.at.moved(*origin)) for slot in page.slots)
