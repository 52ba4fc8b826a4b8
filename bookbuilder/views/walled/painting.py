"""Paints a walled maze, and finds its scenery room in the courts and round the outside."""

from bookbuilder.base.geometry import Box, Point, Transform, along, heading
from bookbuilder.marks.marks import Mark
from bookbuilder.paint.pictures import VARIANTS, Placed, outline, unlike
from bookbuilder.puzzles.kinds import ROLES
from bookbuilder.views.scenic.ends import end_marks
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.picture import Painters, painting_of
from bookbuilder.views.scenic.props import Placer, Taken, placed_things
from bookbuilder.views.walled.engraving import ORNAMENTS, sign_marks, surround_marks
from bookbuilder.views.walled.grounds import drives, floor_marks, forecourt_radius, pad_marks
from bookbuilder.views.walled.masonry import Mason
from bookbuilder.views.walled.materials import Stuff
from bookbuilder.views.walled.piers import pier_boxes
from bookbuilder.views.walled.walls import Walls

_IN_COURT = 0.7  # millimeters of a Letter page, from its walls to what stands there
_ROUND_A_DISC = 16  # corners


def _room_in(court: Box, page: ScenePage, walls: Walls) -> Box:
    return court.inset(walls.measures.top / 2, walls.measures.depth / 2).inset(_IN_COURT * page.ways.land.millimeter)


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


def _built(page: ScenePage) -> list[Mark]:
    walls, stuff = Walls(page.puzzle), Stuff(page)
    mason, pier = Mason(page, walls, stuff), stuff.material.pier
    marks = floor_marks(page, walls, mason) + mason.marks() + pad_marks(page, walls, mason.edge)
    piers = [] if page.look.quiet else pier_boxes(page, walls, pier)
    marks += (stuff.stamp(pier, complex(*box.center), box.width, box.height, page.turn) for box in piers)
    if page.is_line_drawing:
        rooms = [_room_in(court, page, walls) for court in walls.measures.courts]
        for room, ornament in zip(rooms, page.dice("ornaments").shuffled(ORNAMENTS)):
            marks.append(stuff.stamp(ornament, complex(*room.center), room.width, room.height))
        if not page.look.quiet:
            marks += surround_marks(page, stuff, Placer(*_with_taken(page, walls, piers + rooms)).space)
    return marks


def _things(page: ScenePage) -> list[Placed]:
    """One of the scene's landmarks in each court, and its other things wherever they fit."""
    walls, scene, dice, placed = Walls(page.puzzle), page.scene, page.dice("courts"), list[Placed]()
    shown = list[object](page.pair or ())
    shown += (scene.token_picture(listed, page.pair or ()) for role in page.roles if (listed := ROLES[role].pictures))
    landmarks, taken = dice.shuffled(unlike(scene.landmarks, shown)), list[Box]()
    for court, thing in zip(walls.measures.courts, landmarks):
        room, bounds = _room_in(court, page, walls), Box.around(outline(thing))
        at = Transform.fitting(bounds, room)
        placed.append(Placed(thing, at.point((0, 0)), at.scale, 0, dice.below(VARIANTS)))
        taken.append(at.box(bounds))
    if page.look.quiet:
        return placed
    standing = [one.thing.picture or one.thing.drawing for one in placed]
    rest = scene._replace(landmarks=tuple(landmarks[len(placed) :]), props=tuple(unlike(scene.props, standing)))
    taken += pier_boxes(page, walls, Stuff(page).material.pier)
    return placed + placed_things(*_with_taken(page._replace(scene=rest), walls, taken), blocks_dead_ends=False)


PAINTING = painting_of(Painters(_built, _things, ends=lambda page: end_marks(page) if page.pair else sign_marks(page)))
