"""Paints a walled maze, and finds its scenery room in the plots and round the outside."""

from itertools import chain, cycle
from math import atan2, cos, sin

from bookbuilder.base.geometry import Box, Point, Transform, along, heading, is_in_convex
from bookbuilder.catalog.colors import PALE
from bookbuilder.catalog.scenes import Thing
from bookbuilder.marks.marks import Mark
from bookbuilder.paint.pictures import VARIANTS, Placed, outline
from bookbuilder.views.scenic.ends import dot_and_star, end_marks
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.picture import Painters, painting_of
from bookbuilder.views.scenic.props import Placer, Taken, placed_things
from bookbuilder.views.walled.bays import bay_marks
from bookbuilder.views.walled.floor import drives, floor_marks, surface_of, yard_radius
from bookbuilder.views.walled.hedges import heap_marks, hedge_marks
from bookbuilder.views.walled.line_drawing import lawn_marks, tree_marks
from bookbuilder.views.walled.masonry import block_marks, flat_marks
from bookbuilder.views.walled.material import WallInks, material_named
from bookbuilder.views.walled.piers import pier_boxes
from bookbuilder.views.walled.strokes import WallStroker
from bookbuilder.views.walled.walls import WallLines

_FORMS = {"blocks": block_marks, "leafy": hedge_marks, "heaped": heap_marks}
_LEAST_BUILT, _PLAIN_OUTLINE = 4, 1.1  # points across a top; the outline of a thinner one, in fine lines
_IN_PLOT = 0.7  # millimeters of a Letter page, from its walls to what stands there
_SHRINKING = [1 - step / 20 for step in range(14)]
_ROUND_A_DISC = 16  # corners
_SIGNS = 0.25, 0.46  # the radii of a dot and a star, in half sides of a clearing


def _in_plot(hull: tuple[Point, ...], plot: Box, page: ScenePage, walls: WallLines) -> Transform | None:
    """Where a convex shape is as large as the walls of a plot let it be. None if they leave it too little room."""
    gap, (x, y) = _IN_PLOT * page.land.millimeter, plot.center
    across, up = walls.measures.top / 2 + gap, walls.measures.depth / 2 + gap
    near = (p for p in walls.mesh.rim_points if plot.inset(-1).overlaps(Box.at(p, 0)))
    faces = [(a + across * cos(way), b + up * sin(way)) for a, b in near for way in [atan2(y - b, x - a)]]
    bounds, room = Box.around(hull), plot.inset(across, up)
    places = (
        Transform.fitting(bounds, Box.at((x, y), share * room.width, share * room.height)) for share in _SHRINKING
    )
    return next((at for at in places if not any(is_in_convex(p, hull) for p in map(at.inverse.point, faces))), None)


def _ornaments(page: ScenePage) -> list[Thing]:
    names = page.dice("ornaments").shuffled(material_named(page.material).ornaments)
    return page.unlike(Thing(None, name) for name in names)


def _in_plots(page: ScenePage, walls: WallLines, landmarks: list[Thing]) -> list[Placed]:
    """A landmark in each plot. When those run out, the material's ornaments take turns."""
    things = chain(landmarks, cycle(_ornaments(page)))
    return [
        Placed(thing, at.point((0, 0)), at.scale, 0, page.dice(f"plot {number}").below(VARIANTS))
        for number, (plot, thing) in enumerate(zip(walls.measures.plots, things))
        if (at := _in_plot(outline(thing), plot, page, walls))
    ]


def _round_the_outside(page: ScenePage, walls: WallLines, piers: list[Box]) -> tuple[ScenePage, Taken]:
    """A page whose only ways are the outer walls, and all within them as taken. It is quicker to place things on."""
    radius, ways = yard_radius(page), page.ways
    discs: list[list[Point]] = [
        [along(middle, heading(n / _ROUND_A_DISC), 1.03 * radius) for n in range(_ROUND_A_DISC)]
        for middle in ways.land.clearings
    ]
    areas = [*(cell.corners for cell in walls.mesh.cells), *discs, *(box.corners for box in piers)]
    rims = tuple((side.a, walls.mesh.middle(n), side.b) for n in walls.mesh.rim for side in [walls.mesh.sides[n]])
    outer = ways._replace(runs=tuple(map(tuple, drives(page))), rims=rims, tips=())
    return page._replace(ways=outer), Taken(areas, walls.measures.depth / 2 - ways.edge)


def _wall_marks(tool: WallStroker) -> list[Mark]:
    """The walls in their material. Those of an answer are plain, and so are those that print very thin."""
    is_quiet = tool.page.look.quiet
    if not is_quiet and tool.top * tool.scale >= _LEAST_BUILT:
        return _FORMS.get(tool.material.form, flat_marks)(tool)
    ink = PALE if is_quiet else tool.inks.fill("top-") if tool.in_color else tool.blank
    inner = tool.top - 2 * _PLAIN_OUTLINE * tool.fine
    face = tool.swept(tool.inks.fill("face"), inner, tool.low, tool.face / 2) if tool.in_color else []
    insides = [*face, tool.stroke(ink, inner, 0.5j * tool.face)] * (inner >= tool.fine)
    return tool.swept(tool.edge, tool.top, tool.low, tool.face / 2) + insides


def _built(page: ScenePage) -> list[Mark]:
    walls, inks = WallLines(page.puzzle), WallInks(page)
    tool, pier = WallStroker(page, walls, inks), inks.material.pier
    marks = floor_marks(page, walls, tool) + _wall_marks(tool)
    piers = [] if page.look.quiet else pier_boxes(page, walls, pier)
    marks += (inks.stamp(pier, complex(*box.center), box.width, box.height, page.turn) for box in piers)
    marks += bay_marks(tool, surface_of(page))
    if not page.is_line_drawing:
        return marks
    marks += page.marks_of(_in_plots(page, walls, []))
    if page.look.quiet:
        return marks
    space = Placer(*_round_the_outside(page, walls, [*piers, *walls.measures.plots])).space
    return lawn_marks(page) + marks + tree_marks(page, inks, space)


def _things(page: ScenePage) -> list[Placed]:
    """A landmark in each plot, and the scene's other things wherever they fit."""
    walls, scene = WallLines(page.puzzle), page.scene
    landmarks = page.dice("courts").shuffled(page.unlike(scene.landmarks)) or _ornaments(page)
    placed = _in_plots(page, walls, landmarks)
    if page.look.quiet:
        return placed
    others, props = landmarks[len(walls.measures.plots) :], page.unlike(scene.props, placed)
    rest = page.with_scene(landmarks=tuple(others), props=tuple(props))
    taken = [Transform(one.size, *one.center).box(Box.around(outline(one.thing))) for one in placed]
    taken += pier_boxes(page, walls, material_named(page.material).pier)
    return placed + placed_things(*_round_the_outside(rest, walls, taken), blocks_dead_ends=False)


def _ends(page: ScenePage) -> list[Mark]:
    return end_marks(page) if page.pair else dot_and_star(page, *page.land.clearings, _SIGNS)


PAINTING = painting_of(Painters(_built, _things, ends=_ends), seconds=0.05)
