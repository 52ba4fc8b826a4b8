"""The one routine that draws a maze: any grid, puzzle or answer, on a page or on the cover."""

from typing import NamedTuple

from bookbuilder.catalog.colors import BLACK, PALE, WHITE, Ink
from bookbuilder.geometry import Transform
from bookbuilder.layout import paths
from bookbuilder.layout.figure import Figure, Weave
from bookbuilder.marks import Mark, Path, Stroke
from bookbuilder.maze.tilings import UNIT

THINNEST = 0.76  # points; printers ask for 0.75, and scaling rounds


class Pen(NamedTuple):
    weight: float
    rounded: bool
    route: Ink | None = None  # None for a puzzle
    shade: Ink = PALE
    wall: Ink = BLACK
    paper: Ink = WHITE


def maze_marks(figure: Figure, at: Transform, pen: Pen, closed: bool = False) -> list[Mark]:
    wall = Stroke(
        pen.wall, pen.weight, "square" if figure.square_ends else "round", "round" if pen.rounded else "miter"
    )
    marks: list[Mark] = []
    if figure.outline:
        marks.append(Path(figure.outline, pen.shade, wall._replace(cap="round", join="round"), at))
        marks.append(Path(figure.floor, pen.paper, at=at))
    if figure.outline and not closed:
        marks.append(Path(figure.gaps, pen.paper, at=at))
        marks.append(Path(figure.gap_walls, stroke=wall._replace(cap="round"), at=at))
    if figure.weave:
        marks += _lanes(figure, figure.weave, at, pen, wall, closed)
    else:
        walls = figure.closed_walls if closed else figure.walls
        if pen.route and figure.picture:
            marks.append(Path(figure.picture, pen.route, at=at))
        elif pen.route:
            marks.append(Path(figure.route, stroke=_route(figure, at, pen, pen.route), at=at))
        bounds = Transform(1 / figure.wall_unit).box(figure.bounds.inset(-2 * UNIT))
        scaled = at._replace(scale=at.scale * figure.wall_unit)
        marks.append(Path(walls, stroke=wall, at=scaled, shared=None if closed else bounds))
    return [mark for mark in marks if not isinstance(mark, Path) or mark.data.strip()]


def _route(figure: Figure, at: Transform, pen: Pen, ink: Ink) -> Stroke:
    clear = figure.narrowest * at.scale - pen.weight
    return Stroke(ink, max(THINNEST, min(0.56 * clear, 2.2 + 0.2 * clear)))


def _lanes(figure: Figure, weave: Weave, at: Transform, pen: Pen, wall: Stroke, closed: bool) -> list[Mark]:
    lane = weave.lane * at.scale
    edges, inside = (wall._replace(width=lane + pen.weight), wall._replace(ink=pen.paper, width=lane - pen.weight))
    if not figure.square_ends:
        edges, inside = edges._replace(join="round"), inside._replace(join="round")
    mouths = "" if closed else weave.mouths
    # Shading keeps a gap from being taken for a lane; in an answer it would drown the route.
    marks: list[Mark] = [] if pen.route else [Path(figure.floor, pen.shade, at=at)]
    for line in (edges, inside):
        marks.append(Path(figure.walls, stroke=line, at=at, shared=figure.bounds.inset(-2 * UNIT)))
        # The inner stroke runs on a little, so that no thread of ink closes a mouth.
        marks.append(Path(mouths, stroke=line._replace(cap="butt" if line is edges else "round"), at=at))
        if not figure.finish.outward:
            radius = figure.finish.clearance + (line.width - lane) / 2 / at.scale
            marks.append(Path(paths.circle(figure.finish.point, radius), line.ink, at=at))
    parapets = edges.width + min(2 * pen.weight, 0.16 * lane)
    route = pen.route and _route(figure, at, pen, pen.route)
    marks.append(Path(figure.route if route else "", stroke=route, at=at))
    marks.append(Path(weave.bridges, stroke=edges._replace(cap="butt", width=parapets), at=at))
    marks.append(Path(weave.decks, stroke=inside._replace(cap="butt"), at=at))
    marks.append(Path(weave.route_over if route else "", stroke=route, at=at))
    return marks
