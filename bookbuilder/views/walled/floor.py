"""What lies flat: the floor with the walls' shadows, and the yards at the gates."""

from cmath import rect
from math import tau

from bookbuilder.art import paths
from bookbuilder.art.drawings.colors import mixed
from bookbuilder.art.paths import PathData
from bookbuilder.base.geometry import Point, along, convex_hull, distance
from bookbuilder.catalog.colors import WHITE, Ink
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.mesh.cells import Side
from bookbuilder.scenery.paints import FINE_LINE, ink_of, lightened
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.walled.material import is_toned
from bookbuilder.views.walled.strokes import WallStroker
from bookbuilder.views.walled.walls import WallLines, station_on, xy

_SHADOWS = ((0.42 - 0.3j, 0.08), (0.24 - 0.17j, 0.17))  # how far each falls, in tops; how dark it is
_DARKEST = 182  # in luma: a shadow on the floor is still pale
_GRAVEL, _GRAVEL_SIZE, _GRAVEL_TONE = 420, 0.035, 0.13  # how many specks; their size in ways; how dark they are
_KERB, _KERB_TONE = 1.5, 0.16  # the border of a yard: its width in millimeters of a Letter page; how dark it is
_SMALL_YARD = 0.62  # of a clearing: the radius of one that holds only a dot or a star
_EDGE = 0.3  # millimeters of a Letter page: the line round a yard and its drive
_DRIVE_BENDS = 0.7  # so far from a yard's middle, in its radii
_SILL, _DRIVE_END = 6, 12  # the corners of a drive at its gate, and at its other end


def surface_of(page: ScenePage) -> Ink:
    """The ink of the floor. It is the paper where the walls are grey, so that no part of them is taken for a way."""
    return WHITE if page.is_line_drawing or is_toned(page) else page.surface


def _toned(page: ScenePage, share: float) -> Ink:
    colors = page.look.colors
    return ink_of(lightened(mixed(colors.road, colors.edge, share), _DARKEST))


def yard_radius(page: ScenePage) -> float:
    return page.land.clearing * (1 if page.pair else _SMALL_YARD)


def drives(page: ScenePage) -> list[list[Point]]:
    """The middle line of the path from each gate to its yard."""
    found = []
    for (mouth, way), middle in zip(page.ways.mouths, page.land.clearings):
        straight = max(distance(mouth, middle) - _DRIVE_BENDS * yard_radius(page), page.ways.width / 2)
        found.append([mouth, along(mouth, way, -straight), middle])
    return found


def _paving(gate: Side, drive: list[Point]) -> PathData:
    """The outline of a drive, which is as wide as its gate."""
    a, b, (mouth, bend, middle) = complex(*gate.a), complex(*gate.b), (complex(*point) for point in drive)
    sill = [station_on(gate, step / _SILL).at for step in range(_SILL + 1)]
    straight = [xy(point) for point in (*sill, a + (bend - mouth) / 2, b + (bend - mouth) / 2)]
    end = (xy(middle + rect(gate.width / 2, tau * step / _DRIVE_END)) for step in range(_DRIVE_END))
    return paths.polygon(convex_hull([*straight, *end]))


def _yard_marks(page: ScenePage, walls: WallLines) -> list[Mark]:
    at, radius, surface, line = page.at, yard_radius(page), surface_of(page), page.pen.wall
    weight, kerb = max(_EDGE * page.mm, FINE_LINE), _KERB * page.land.millimeter
    discs = paths.combined(paths.circle(middle, radius) for middle in page.land.clearings)
    inner = paths.combined(paths.circle(middle, radius - kerb) for middle in page.land.clearings)
    paved = paths.combined(map(_paving, walls.gates, drives(page)))
    thresholds = paths.strokes([gate[:2] for gate in walls.gates], walls.curves)
    return [
        Path(paved, stroke=Stroke(line, 2 * weight), at=at),
        Path(discs, _toned(page, _KERB_TONE) if page.look.is_colored else WHITE, Stroke(line, weight), at),
        Path(inner, surface, None if page.look.in_color or page.look.quiet else Stroke(line, FINE_LINE), at),
        Path(paved, surface, at=at),
        Path(thresholds, stroke=Stroke(surface, 5 * weight, "butt"), at=at),
    ]


def _gravel(page: ScenePage, walls: WallLines) -> Path:
    dice, centers, way = page.dice("gravel"), walls.mesh.centers, page.ways.width
    spots = (complex(*dice.choice(centers)) + rect(way * dice.random(), tau * dice.random()) for _ in range(_GRAVEL))
    specks = paths.polylines((xy(spot), xy(spot + dice.random() * _GRAVEL_SIZE * way)) for spot in spots)
    pen = Stroke(_toned(page, _GRAVEL_TONE), max(_GRAVEL_SIZE * way * page.at.scale, 1.4 * FINE_LINE))
    return Path(specks, stroke=pen, at=page.at)


def floor_marks(page: ScenePage, walls: WallLines, tool: WallStroker) -> list[Mark]:
    """The floor and the yards; in color, with the shadows that the walls cast on them and on the ground."""
    area = paths.area(walls.rims, walls.curves)
    floor = [*_yard_marks(page, walls), Path(area, surface_of(page), at=page.at)]
    if not page.look.is_colored:
        return floor
    colors, top = page.look.colors, walls.measures.top

    def shadow(ink: Ink, fall: complex) -> list[Mark]:
        return [tool.stroke(ink, top, 1j * height + top * fall) for height in (tool.low, tool.low + 0.4 * top)]

    outside = shadow(ink_of(mixed(colors.dark, colors.edge, 0.12)), _SHADOWS[0][0])
    inside = [_gravel(page, walls), *(mark for fall, share in _SHADOWS for mark in shadow(_toned(page, share), fall))]
    return [*outside, *floor, Group(inside, clip=paths.mapped(area, page.at.point))]
