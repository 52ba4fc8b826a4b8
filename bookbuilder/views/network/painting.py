"""Paints a network from the ground up: its yards and ways, their fittings, and then each bridge over them."""

from collections.abc import Iterable, Sequence
from math import pi

from bookbuilder.base.geometry import Box, Transform, along
from bookbuilder.catalog.colors import LIGHT, WHITE, grey
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Group, Mark, Path, Stamp, Stroke, Symbol
from bookbuilder.marks.paths import PathData
from bookbuilder.mesh.cells import UNIT
from bookbuilder.paint.pictures import VARIANTS
from bookbuilder.scenery.drawing import DRAWINGS
from bookbuilder.views.network.buildings import hall_box, things_of
from bookbuilder.views.network.lines import arcs, bars, straights
from bookbuilder.views.network.material import material_of
from bookbuilder.views.network.measures import yard_box
from bookbuilder.views.network.plate import ends_of, plate_marks
from bookbuilder.views.network.stripes import Lines, Striper
from bookbuilder.views.network.tracks import Piece, pieces_of
from bookbuilder.views.scenic.lattice import beside
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.picture import Painters, painting_of
from bookbuilder.views.scenic.ways import Ray

_SPAN, _SEAM = 0.44 * UNIT, 0.02 * UNIT  # half the length of a bridge's edges, and how far its surface runs on
_PARAPET = 0.9  # of a way's width: how far the drawing of a bridge reaches from its middle
_SHADES = ((0.5, "-", 0.28), (0.26, "---", 0.36))  # under a bridge: their depth in such widths, tone, and grey
_ANSWER_CORNER = 0.4  # of a clearing
_WAY = 500  # the width of a way, in the units of a drawing that is made for it


def _fittings(page: ScenePage, name: str, rays: Iterable[Ray]) -> list[Mark]:
    """A drawing that is made for a way, turned along each ray."""
    if not name:
        return []
    drawing, scale = DRAWINGS[name], page.ways.width * page.at.scale / _WAY
    variant, box = page.turn % drawing.variants, Transform(scale).box(drawing.bounds)
    marks, bounds = drawing.marks(page.look, box, variant), Box.at((0, 0), 4 * _WAY * scale + 8)

    def symbol(x: float, y: float) -> Symbol:
        return Symbol((name, variant, scale, page.look, x, y), [Group(marks, (x, y, -y, x, 0, 0))], bounds)

    return [Stamp(symbol(*way), Transform(1, *page.at.point(point))) for point, way in rays]


def _joints(pieces: Sequence[Piece]) -> list[Ray]:
    """The doorways round each fork, and at each end of a straight run of two cells or more."""
    by_site, found = {piece.site: piece for piece in pieces}, {}
    for piece in pieces:
        others = {arm: other.shape for arm in piece.arms if (other := by_site.get(beside(piece.site, arm)))}
        is_in_run = piece.shape in ("straight", "bridge") and not {"straight", "bridge"}.isdisjoint(others.values())
        for arm, shape in others.items():
            if (piece.shape == "fork" and shape not in ("pad", "end", "bridge")) or (is_in_run and shape == "bend"):
                found[piece.door(arm)] = abs(arm[0]), abs(arm[1])
    return [Ray(*joint) for joint in found.items()]


def _bridges(striper: Striper, decks: Sequence[Ray]) -> list[Mark]:
    """Each way that goes over is painted again, on its shadow."""
    page, material, marks = striper.page, striper.material, list[Mark]()
    road, unders = page.ways.width, [Ray(point, (way[1], way[0])) for point, way in decks]
    side = _PARAPET * road if material.bridge else striper.outer / 2 / page.at.scale
    for depth, tone, black in _SHADES:
        ink = page.look.fill(material.surface + tone) if striper.in_color else grey(black)
        reach = side + depth * road
        marks.append(Path(bars(unders, reach, reach), stroke=Stroke(ink, striper.road, "butt"), at=page.at))

    def clipped(inner: list[Mark], reach: float) -> Group:
        boxes = (Box.at(at, *((2 * reach, 2 * UNIT) if x else (2 * UNIT, 2 * reach))) for at, (x, _) in decks)
        return Group(inner, clip=paths.combined(paths.polygon(page.at.box(box).corners) for box in boxes))

    whole = bars(decks, UNIT / 2, UNIT / 2)
    lines, span = Lines([whole], [(whole, 1)]), Lines([bars(decks, _SPAN, _SPAN)], [])
    own = [] if material.bridge else [stripe for stripe in material.outside if stripe.color != "dark"]
    marks += _fittings(page, material.bridge, decks) + striper.outside(span, own)
    return [*marks, clipped(striper.paved(lines) + striper.inside(lines), _SPAN + _SEAM)]


def _puzzle_marks(page: ScenePage, pieces: Sequence[Piece], tips: Sequence[Ray]) -> list[Mark]:
    material, ways, at = material_of(page), page.ways, page.at
    striper, floors = Striper(page, material), [at.box(yard_box(ways.land, end)) for end in ways.land.clearings]
    flares = arcs(pieces, "fork") if material.flared else PathData()
    measured = [(straights(pieces), 1), (arcs(pieces, "bend"), pi / 4)]
    lines = Lines([ways.middles, flares], [*measured, (flares, pi / 4)], ways.clearings)
    joints = _joints(pieces) if material.joint else []
    marks = plate_marks(page, material) if page.is_line_drawing else []
    for number, end in enumerate(ways.land.clearings):
        marks += DRAWINGS[material.hall].marks(
            page.look, at.box(hall_box(ways.land, end)), (page.turn + number) % VARIANTS
        )
    marks += [mark for floor in floors for mark in striper.yard(floor, is_inside=False)]
    marks += striper.outside(lines, material.outside) + _fittings(page, material.joint, joints)
    marks.append(_closures(page, tips))
    marks += striper.paved(lines) + striper.inside(Lines(lines.whole, measured))
    marks += [mark for floor in floors for mark in striper.yard(floor, is_inside=True)]
    if decks := [
        Ray(piece.at, (abs(x), abs(y))) for piece in pieces if piece.shape == "bridge" for x, y in piece.arms[:1]
    ]:
        marks += _bridges(striper, decks)
    for stripe in material.ring:
        if ink := striper.ink(stripe):
            reach = stripe.reach * ways.width / 2
            marks.append(Path(bars(joints, reach, reach), stroke=Stroke(ink, striper.road, "butt"), at=at))
    for number, name in enumerate(material.ends):
        marks += _fittings(page, name, tips[number :: len(material.ends)])
    return marks + striper.paved(Lines([], [], ways.clearings))


def _closures(page: ScenePage, tips: Sequence[Ray]) -> Path:
    """The dark edge across each dead end."""
    pen = page.pen
    line = Stroke(pen.wall, page.ways.width * page.at.scale + 2 * pen.weight, "butt")
    return Path(bars(tips, _SEAM, pen.weight / page.at.scale), stroke=line, at=page.at)


def _built(page: ScenePage) -> list[Mark]:
    ways, land = page.ways, page.ways.land
    if page.look.quiet:
        yards = (paths.rounded(yard_box(land, end), _ANSWER_CORNER * land.clearing) for end in land.clearings)
        ways = ways._replace(clearings=paths.combined([ways.clearings, *yards]))
        return ways.marks(page.at, page.pen._replace(route=None), False)
    pieces = pieces_of(page.puzzle)
    tips = [Ray(piece.center, (-x, -y)) for piece in pieces if piece.shape == "end" for x, y in piece.arms]
    return _puzzle_marks(page, pieces, tips)


PAINTING = painting_of(Painters(_built, things_of, ends=ends_of))._replace(seconds=0.06)
