"""Paints what a map has, and the great landmark that roads go round. Lengths are the mesh's units."""

from collections.abc import Sequence
from itertools import pairwise

from bookbuilder.art import cast, paths
from bookbuilder.art.drawings.colors import mixed
from bookbuilder.art.drawings.outlines import transformed
from bookbuilder.base.geometry import Box, Point, Transform, along, between, distance, heading
from bookbuilder.catalog.colors import WHITE
from bookbuilder.catalog.scenes import Thing
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.pictures import VARIANTS, Placed, outline
from bookbuilder.views.roads.compositions import free_corner, room_for_roads
from bookbuilder.views.scenic.ground import ground_marks
from bookbuilder.views.scenic.land import Land
from bookbuilder.views.scenic.page import FRAME_CORNER, ScenePage
from bookbuilder.views.scenic.props import Placer, Taken

_SHRINKING = 0.92  # from one size that is tried to the next
_BARS = (0.52, 0.84)  # of the width of a map's border, from its outside: where its bars lie
_STUD = 0.36  # of that width: the radius of one in each corner
_OLD_PAPER, _FADED = (250, 232, 190), 0.3  # its color, and its share in a map's ground
_RAYS = 14  # of lighter ground, round a landmark
_GRAND = 0.85  # the least size of a great landmark, in its scene's list
# Millimeters of a Letter page.
_GREAT, _COMPASS, _SMALLEST = 90, 40, 20  # the most for a landmark and for a compass rose, and the least for either
_BORDER, _OVER_LAND = 6.6, 1.6  # the width of a map's, and how far it may reach into the roads' part of the land
_WIDE_BORDER = 5
_NARROW_BORDER, _LEAST_BORDER = 3.2, 2.4  # its width beside roads that left no shore, and where the frame is low
_BAR = 12  # the length of one of its bars
_SQUARE, _DASH = 31, 1.6  # of its grid


def _largest_near(page: ScenePage, thing: Thing, most: float, point: Point, room: Box) -> list[Placed]:
    """The thing as large as it can stand between the roads, and as near the point as it then can. Or nothing."""
    ways, mm = page.ways, page.land.millimeter
    blocker = ways.land.blocker(ways.width)
    blockers = [Box.at(along(*tip, (ways.width + blocker) / 2), 0.9 * blocker).corners for tip in ways.tips]
    space, size = Placer(page, Taken(blockers)).space, most * mm
    space.free &= space.within(_land_in_border(ways.land))
    while size > _SMALLEST * mm:
        if spots := space.places_for(space.footprint(outline(thing), size, mm)) & space.within(room):
            spot = space.nearest(space.innermost(spots, 6), space.spot(point)) or 0
            return [Placed(thing, space.point(spot), size, 0, page.dice("centerpiece").below(VARIANTS))]
        size *= _SHRINKING
    return []


def taken_by(placed: Sequence[Placed]) -> list[list[Point]]:
    return [list(map(Transform(1.05 * one.size, *one.center).point, outline(one.thing))) for one in placed]


def _is_grand(thing: Thing) -> bool:
    """Whether a landmark is fit to be a great one. A person or a creature on a perch would pass for the hero."""
    return thing.size >= _GRAND and not (thing.picture and thing.drawing) and not cast.is_drawn(thing.drawing)


def great_landmark(page: ScenePage) -> list[Placed]:
    """One of the scene's landmarks, if it has any. On a first maze, the hero and the goal stay the largest."""
    things, land = page.unlike(page.scene.landmarks), page.land
    grand = [thing for thing in things if _is_grand(thing)] or things
    most = _GREAT * (1 - page.calm / 2)
    return _largest_near(page, grand[page.turn % len(grand)], most, land.box.center, land.box) if grand else []


def landmark_ground_marks(page: ScenePage) -> list[Mark]:
    """The ground, with rays of a lighter one that spread from the landmark."""
    spokes = [heading(n / _RAYS / 2) for n in range(2 * _RAYS)]
    rays = paths.combined(
        paths.polygon([one.center, *(along(one.center, way, 1.5 * page.sheet.longer_side) for way in sides)])
        for one in great_landmark(page)
        for sides in zip(spokes[::2], spokes[1::2])
    )
    return ground_marks(page, transformed(rays, 1, 1))


def _land_in_border(land: Land) -> Box:
    """The part of a map's land that its border never covers."""
    room = room_for_roads(land).inset(_OVER_LAND * land.millimeter)
    return room.inset(max(_NARROW_BORDER * land.millimeter - room.left, 0), 0)


def inside_border(page: ScenePage) -> Box:
    """The ground of a map. Of its land, that is the same part in any frame, so an answer has the same landmarks."""
    least = _land_in_border(page.land)
    return least.inset(0, min(page.frame.bottom + _BORDER * page.land.millimeter - least.bottom, 0))


def compass(page: ScenePage) -> list[Placed]:
    """The compass rose: in the corner that was left for it; or if the roads took that, wherever it can stand."""
    land, rose = page.land, Thing(None, "map-compass")
    corner = free_corner(land.box, land.clearings)
    near = Box.at(corner, 2 * _COMPASS * land.millimeter)
    return _largest_near(page, rose, _COMPASS, corner, near) or _largest_near(page, rose, _COMPASS, corner, land.box)


def _border(page: ScenePage) -> list[Mark]:
    """A band of old paper round the frame, with the bars that give a map its scale."""
    frame, mm, look = page.at.box(page.frame), page.mm, page.look
    inside = page.at.box(inside_border(page))
    width = max(min(inside.bottom - frame.bottom, inside.left - frame.left), _LEAST_BORDER * mm)
    is_wide = width > _WIDE_BORDER * mm  # a narrow one is all bars
    outer, inner = (share * width for share in (_BARS if is_wide else (0, 1)))
    line, bars = Stroke(page.pen.wall, THINNEST), list[paths.PathData]()
    ring = frame.inset((outer + inner) / 2)
    for a, b in pairwise([*ring.corners, ring.corners[0]]):
        count = 2 * round(distance(a, b) / (2 * _BAR * mm)) + 1
        bars += (paths.line(between(a, b, n / count), between(a, b, (n + 1) / count)) for n in range(1, count, 2))
    within = [paths.polygon(frame.inset(inset).corners) for inset in (outer, inner, width)]
    return [
        Path(paths.rounded(frame, FRAME_CORNER * mm) + within[2], look.fill("sand+"), line, even_odd=True),
        Path(within[0] + within[1], WHITE, even_odd=True),
        Path(paths.combined(bars), stroke=Stroke(look.line("red-"), inner - outer, "butt")),
        Path(within[0] + within[1], stroke=line),
        *(Path(paths.circle(corner, _STUD * width), look.fill("gold"), line) for corner in ring.corners * is_wide),
    ]


def map_marks(page: ScenePage) -> list[Mark]:
    """Faded ground under a grid, with a border and a compass rose."""
    frame, colors = page.at.box(page.frame), page.look.colors
    ground, light = (mixed(color, _OLD_PAPER, _FADED) for color in (colors.ground, colors.light))
    marks = ground_marks(page._replace(look=page.look._replace(colors=colors._replace(ground=ground, light=light))))
    if page.look.in_color:  # in black it would cross what is to be colored in
        across, up = (max(round(side / (_SQUARE * page.mm)), 1) for side in (frame.width, frame.height))
        tiles = frame.tiles(across, up, 0)
        lines = [paths.line((x, frame.bottom), (x, frame.top)) for x in dict.fromkeys(tile.left for tile in tiles)]
        lines += (paths.line((frame.left, y), (frame.right, y)) for y in dict.fromkeys(tile.top for tile in tiles))
        dashed = Stroke(page.look.line("dark-"), THINNEST, dash=(_DASH * page.mm,) * 2)
        marks.append(Path(paths.combined(lines), stroke=dashed))
    return marks + page.marks_of(compass(page)) + _border(page)
