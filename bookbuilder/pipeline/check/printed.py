"""A plan's mazes, as the proof in ink takes them."""

from bookbuilder.diagrams.styles import STYLES
from bookbuilder.plan.paging.imposition import Placement, placements
from bookbuilder.plan.plan import Plan
from bookbuilder.proof.ink.printed import Printed, Signpost

_LABEL_MARGIN = 0.25  # of a marker's box, which leaves out the ring round its label


def _printed(where: Placement) -> Printed:
    slot, entry, signposts = where.slot, where.slot.entry, []
    at = where.at._replace(scale=1)  # markers are in points already
    for marker in slot.fitted.markers:
        if arrow := marker.arrow:
            word = marker.box.inset(_LABEL_MARGIN * marker.box.width) if marker.label else marker.word
            shaft, tip = tuple(map(at.point, arrow.shaft)), at.point(arrow.tip)
            signposts.append(Signpost(shaft, tip, slot.fitted.arrow, at.box(marker.box), word and at.box(word)))
    return Printed(
        entry.number,
        entry.puzzle,
        where.page,
        where.at,
        answer=slot.answer,
        closed=not (slot.answer or entry.show_ends),
        as_roads=STYLES[entry.diagram.style].along_paths,
        sideways=where.sideways,
        signposts=tuple(signposts),
    )


def printed_mazes(plan: Plan, in_key: bool = False) -> list[Printed]:
    """The mazes and answers of a plan's interior, or of its separate key."""
    return [_printed(where) for where in placements(plan) if where.in_key == in_key]
