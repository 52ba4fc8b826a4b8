"""One maze's scene, from the ground up."""

from bookbuilder.base.geometry import Box, clamped
from bookbuilder.catalog.colors import BLACK, WHITE
from bookbuilder.figures.pen import THINNEST
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.paint.maze.tokens import token_marks
from bookbuilder.paint.scenes.ends import end_marks
from bookbuilder.paint.scenes.ground import ground_marks
from bookbuilder.paint.scenes.placing import arranged
from bookbuilder.paint.scenes.roadways import road_marks
from bookbuilder.paint.scenes.things import thing_marks
from bookbuilder.paint.scenes.view import view_of
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.puzzles.roads.pads import WORDY

_ROUNDING, _FRAME = 6, 0.6  # millimeters of a Letter page
_HEAVIEST_FRAME = 2  # points


def scene_marks(design: Design, entry: Entry, room: Box, answer: bool = False) -> list[Mark]:
    view = view_of(design, entry, room, answer)
    frame = paths.rounded(view.at.box(view.stage.frame), _ROUNDING * view.mm)
    roads = view.lanes.marks(view.at, view.pen, False) if answer else road_marks(view)
    rim = Stroke(view.pen.wall, clamped(_FRAME * view.mm, THINNEST, _HEAVIEST_FRAME))
    marks: list[Mark] = [Group(ground_marks(view) + roads, clip=frame), Path(frame, stroke=rim)]
    for placed in arranged(view):
        marks += thing_marks(design, view.look, placed, view.at)
    if view.look.in_color and not answer:  # a token stands out on white; in black ink that would cut the road
        spots = (spot for spot in entry.figure.tokens.spots if spot.token.role not in WORDY)
        marks += (Path(paths.circle(spot.center, spot.room), WHITE, at=view.at) for spot in spots)
    ink = view.pen.wall if answer else BLACK  # text is in black ink alone
    return marks + end_marks(view) + token_marks(design, entry, view.at, view.pen._replace(wall=ink), answer)
