"""One maze's scene, from the ground up."""

from collections.abc import Iterable, Iterator

from bookbuilder.base.geometry import Box, clamped
from bookbuilder.catalog.colors import BLACK, WHITE
from bookbuilder.diagrams.pen import THINNEST
from bookbuilder.diagrams.signs import PLAIN
from bookbuilder.diagrams.tokens import Spot
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.paint.maze.tokens import token_marks
from bookbuilder.paint.scenes.ends import end_marks
from bookbuilder.paint.scenes.ground import ground_marks
from bookbuilder.paint.scenes.placing import arranged
from bookbuilder.paint.scenes.roadways import road_marks
from bookbuilder.paint.scenes.things import thing_marks
from bookbuilder.paint.scenes.view import View, view_of
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.puzzles.roads.pads import WORDY

_ROUNDING, _FRAME = 6, 0.6  # millimeters of a Letter page
_HEAVIEST_FRAME = 2  # points
_RING, _RING_WEIGHT = 0.945, 0.15  # in radii of a token's pad


def _discs(view: View, spots: Iterable[Spot]) -> Iterator[Path]:
    """A token stands out on white. In black ink the ground is white too, so a picture's disc has a bold ring."""
    for (_, role, _), center, room, _ in spots:
        if view.look.in_color and role not in WORDY:
            yield Path(paths.circle(center, room), WHITE, at=view.at)
        elif role in PLAIN:
            ring = Stroke(BLACK, max(_RING_WEIGHT * room * view.at.scale, THINNEST))
            yield Path(paths.circle(center, _RING * room), WHITE, ring, view.at)


def scene_marks(design: Design, entry: Entry, room: Box, answer: bool = False) -> list[Mark]:
    view = view_of(design, entry, room, answer)
    frame = paths.rounded(view.at.box(view.stage.frame), _ROUNDING * view.mm)
    roads = view.lanes.marks(view.at, view.pen, False) if answer else road_marks(view)
    rim = Stroke(view.pen.wall, clamped(_FRAME * view.mm, THINNEST, _HEAVIEST_FRAME))
    marks: list[Mark] = [Group(ground_marks(view) + roads, clip=frame), Path(frame, stroke=rim)]
    for placed in arranged(view):
        marks += thing_marks(design, view.look, placed, view.at)
    if not answer:
        marks += _discs(view, entry.diagram.tokens.spots)
    ink = view.pen.wall if answer else BLACK  # text is in black ink alone
    return marks + end_marks(view) + token_marks(design, entry, view.at, view.pen._replace(wall=ink), answer)
