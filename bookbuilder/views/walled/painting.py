"""Paints a walled maze, and finds its scenery room in the courts and round the outside."""

from math import atan2, cos, sin

from bookbuilder.base.geometry import Box, Point, Transform, along, heading, is_in_convex
from bookbuilder.catalog.colors import PALE
from bookbuilder.marks.marks import Mark
from bookbuilder.paint.pictures import VARIANTS, Placed, outline, unlike
from bookbuilder.puzzles.kinds import ROLES
from bookbuilder.scenery.drawing import DRAWINGS
from bookbuilder.views.scenic.ends import end_marks
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.picture import Painters, painting_of
from bookbuilder.views.scenic.props import Placer, Taken, placed_things
from bookbuilder.views.walled.bays import bay_marks
from bookbuilder.views.walled.engraving import ORNAMENTS, lawn_marks, sign_marks, tree_marks
from bookbuilder.views.walled.grounds import drives, floor_marks, forecourt_radius, surface_of
from bookbuilder.views.walled.masonry import block_marks, flat_marks
from bookbuilder.views.walled.materials import Stuff
from bookbuilder.views.walled.piers import pier_boxes
from bookbuilder.views.walled.thickets import heap_marks, hedge_marks
from bookbuilder.views.walled.trowel import Trowel
from bookbuilder.views.walled.walls import Walls

_FORMS = {"blocks": block_marks, "leafy": hedge_marks, "heaped": heap_marks}
_LEAST_BUILT, _PLAIN_OUTLINE = 4, 1.1  # points across a top; the outline of a thinner one, in fine lines
_IN_COURT = 0.7  # millimeters of a Letter page, from its walls to what stands there
_SHRINKING = [1 - step / 20 for step in range(14)]
_ROUND_A_DISC = 16  # corners


def _in_court(hull: tuple[Point, ...], court: Box, page: ScenePage, walls: Walls) -> Transform | None:
    """Where a convex shape is as large as the walls of a court let it be. None if they leave it too little room."""
    gap, (x, y) = _IN_COURT * page.ways.land.millimeter, court.center
    across, up = walls.measures.top / 2 + gap, walls.measures.depth / 2 + gap
    near = (p for p in walls.mesh.rim_points if court.inset(-1).overlaps(Box.at(p, 0)))
    faces = [(a + across * cos(way), b + up * sin(way)) for a, b in near for way in [atan2(y - b, x - a)]]
    bounds, room = Box.around(hull), court.inset(across, up)
    places = (
        Transform.fitting(bounds, Box.at((x, y), share * room.width, share * room.height)) for share in _SHRINKING
    )
    return next((at for at in places if not any(is_in_convex(p, hull) for p in map(at.inverse.point, faces))), None)


def _with_taken(page: ScenePage, walls: Walls, piers: list[Box]) -> tuple[ScenePage, Taken]:
    """A page whose ways are only the outer walls, and all the ground within them. That is quicker to keep clear of."""
    radius, ways = forecourt_radius(page), page.ways
    discs: list[list[Point]] = [
        [along(middle, heading(n / _ROUND_A_DISC), 1.03 * radius) for n in range(_ROUND_A_DISC)]
        for middle in ways.land.clearings
    ]
    areas = [*(cell.corners for cell in walls.mesh.cells), *discs, *(box.corners for box in piers)]
    rims = tuple((side.a, walls.mesh.middle(n), side.b) for n in walls.mesh.rim for side in [walls.mesh.sides[n]])
    outer = ways._replace(runs=tuple(map(tuple, drives(page))), rims=rims, tips=())
    return page._replace(ways=outer), Taken(areas, walls.measures.depth / 2 - ways.edge)


def _wall_marks(tool: Trowel) -> list[Mark]:
    """The walls in their material. Those of an answer are plain, and so are those that print very thin."""
    is_quiet = tool.page.look.quiet
    if not is_quiet and tool.top * tool.scale >= _LEAST_BUILT:
        return _FORMS.get(tool.material.form, flat_marks)(tool)
    ink = PALE if is_quiet else tool.stuff.fill("top-") if tool.in_color else tool.blank
    inner = tool.top - 2 * _PLAIN_OUTLINE * tool.fine
    top = [tool.stroke(ink, inner, 0.5j * tool.face)] * (inner >= tool.fine)
    return tool.swept(tool.edge, tool.top, tool.low, tool.face / 2) + top


def _built(page: ScenePage) -> list[Mark]:
    walls, stuff = Walls(page.puzzle), Stuff(page)
    tool, pier = Trowel(page, walls, stuff), stuff.material.pier
    marks = floor_marks(page, walls, tool) + _wall_marks(tool)
    piers = [] if page.look.quiet else pier_boxes(page, walls, pier)
    marks += (stuff.stamp(pier, complex(*box.center), box.width, box.height, page.turn) for box in piers)
    marks += bay_marks(tool, surface_of(page))
    if not page.is_line_drawing:
        return marks
    for court, name in zip(walls.measures.courts, page.dice("ornaments").shuffled(ORNAMENTS)):
        if at := _in_court(DRAWINGS[name].hull, court, page, walls):
            marks.append(stuff.stamp(name, complex(at.dx, at.dy), at.scale, at.scale))
    if page.look.quiet:
        return marks
    space = Placer(*_with_taken(page, walls, [*piers, *walls.measures.courts])).space
    return lawn_marks(page) + marks + tree_marks(page, stuff, space)


def _things(page: ScenePage) -> list[Placed]:
    """One of the scene's landmarks in each court, and its other things wherever they fit."""
    walls, scene, dice, placed = Walls(page.puzzle), page.scene, page.dice("courts"), list[Placed]()
    shown = list[object](page.pair or ())
    shown += (scene.token_picture(listed, page.pair or ()) for role in page.roles if (listed := ROLES[role].pictures))
    landmarks, taken = dice.shuffled(unlike(scene.landmarks, shown)), list[Box]()
    for court, thing in zip(walls.measures.courts, landmarks):
        if at := _in_court(outline(thing), court, page, walls):
            placed.append(Placed(thing, at.point((0, 0)), at.scale, 0, dice.below(VARIANTS)))
            taken.append(at.box(Box.around(outline(thing))))
    if page.look.quiet:
        return placed
    standing = [one.thing.picture or one.thing.drawing for one in placed]
    rest = scene._replace(
        landmarks=tuple(landmarks[len(walls.measures.courts) :]), props=tuple(unlike(scene.props, standing))
    )
    taken += pier_boxes(page, walls, Stuff(page).material.pier)
    return placed + placed_things(*_with_taken(page._replace(scene=rest), walls, taken), blocks_dead_ends=False)


_PAINTERS = Painters(_built, _things, ends=lambda page: end_marks(page) if page.pair else sign_marks(page))
PAINTING = painting_of(_PAINTERS)._replace(seconds=0.05)
