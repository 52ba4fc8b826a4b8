"""A plan's mazes, as the proof in ink takes them."""

from bookbuilder.base.geometry import Transform
from bookbuilder.diagrams.ends.markers import Fit
from bookbuilder.diagrams.styles import STYLES
from bookbuilder.plan.paging.imposition import Placement, placements
from bookbuilder.plan.plan import Plan
from bookbuilder.proof.ink.printed import Printed, Signpost


def printed_mazes(plan: Plan, in_key: bool = False) -> list[Printed]:
    """Those of the interior, or of the separate key."""
    return [_printed(where) for where in placements(plan) if where.in_key == in_key]


def _printed(where: Placement) -> Printed:
    slot, entry = where.slot, where.slot.entry
    return Printed(
        entry.number,
        entry.puzzle,
        where.page,
        where.at,
        answer=slot.answer,
        closed=not (slot.answer or entry.show_ends),
        as_roads=STYLES[entry.diagram.style].along_paths,
        sideways=where.sideways,
        signposts=_signposts(slot.fitted, where.at._replace(scale=1)),  # markers are in points already
    )


def _signposts(fitted: Fit, at: Transform) -> tuple[Signpost, ...]:
    return tuple(
        Signpost(
            tuple(map(at.point, arrow.shaft)),
            at.point(arrow.tip),
            fitted.arrow,
            at.box(marker.box),
            marker.word and at.box(marker.word),
        )
        for marker in fitted.markers
        if (arrow := marker.arrow)
    )
