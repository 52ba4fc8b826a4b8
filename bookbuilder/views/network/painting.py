"""Paints a network from the ground up: its yards and ways, their fittings, and then each bridge over them."""

from collections.abc import Iterable, Iterator, Sequence

from bookbuilder.art import paths
from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.base.geometry import Box, Transform, clamped
from bookbuilder.catalog.colors import Ink, grey, luma, on_screen
from bookbuilder.marks.marks import Group, Mark, Path, Stamp, Stroke, Symbol
from bookbuilder.mesh.cells import UNIT
from bookbuilder.scenery.drawing import drawing_marks
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.network.buildings import hall_box, things_of
from bookbuilder.views.network.ends import ends_of
from bookbuilder.views.network.line_drawing import line_drawing_marks
from bookbuilder.views.network.lines import arcs, bars
from bookbuilder.views.network.material import material_of
from bookbuilder.views.network.measures import yard_box
from bookbuilder.views.network.pieces import WayPiece, pieces_of
from bookbuilder.views.network.stripes import Striper, WayStretch
from bookbuilder.views.scenic.lattice import beside
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.picture import Painters, painting_of
from bookbuilder.views.scenic.ways import Ray

_SPAN, _SEAM = 0.44 * UNIT, 0.02 * UNIT  # half the length of a bridge's edges, and how far its surface runs on
_PARAPET = 0.88  # of a way's width: how far the drawing of a bridge reaches from its middle
# On the way under a bridge: how far each reaches in such widths, and its luma. Only the last is too dark for a pencil.
_SHADES, _DEEPEST = ((0.64, 192), (0.4, 174), (0.16, 132)), "-" * 8
_ANSWER_CORNER = 0.4  # of a clearing
_WAY = 500  # the width of a way, in the units of a drawing that is made for it


def _fittings(page: ScenePage, name: str, rays: Iterable[Ray]) -> list[Mark]:
    """A drawing that is made for a way, turned along each ray."""
    if not name:
        return []
    drawing, scale = DRAWINGS[name], page.ways.width * page.at.scale / _WAY
    variant, box = page.turn % drawing.variants, Transform(scale).box(drawing.bounds)
    marks, bounds = drawing_marks(drawing, page.look, box, variant), Box.at((0, 0), 4 * _WAY * scale + 8)

    def symbol(x: float, y: float) -> Symbol:
        return Symbol((name, variant, scale, page.look, x, y), [Group(marks, (x, y, -y, x, 0, 0))], bounds)

    return [Stamp(symbol(*way), Transform(1, *page.at.point(point))) for point, way in rays]


def _joints(pieces: Sequence[WayPiece]) -> list[Ray]:
    """The doorways round each fork, and at each end of a straight run of two cells or more."""
    by_site, found = {piece.site: piece for piece in pieces}, {}
    for piece in pieces:
        others = {arm: other.shape for arm in piece.arms if (other := by_site.get(beside(piece.site, arm)))}
        is_in_run = piece.shape in ("straight", "bridge") and not {"straight", "bridge"}.isdisjoint(others.values())
        for arm, shape in others.items():
            if (piece.shape == "fork" and shape not in ("pad", "end", "bridge")) or (is_in_run and shape == "bend"):
                found[piece.door(arm)] = abs(arm[0]), abs(arm[1])
    return [Ray(*joint) for joint in found.items()]


def _shade(striper: Striper, level: int) -> Ink:
    """The ways' surface, darkened to a luma."""
    if not striper.in_color:
        return grey(1 - level / 255)
    look, name = striper.page.look, striper.material.surface
    pale, deep = (luma(*on_screen(look.fill(color))) for color in (name, name + _DEEPEST))
    return look.fill(name, (name + _DEEPEST, clamped((pale - level) / (pale - deep), 0, 1)))


def _bridges(striper: Striper, whole: WayStretch, bridges: Sequence[WayPiece]) -> list[Mark]:
    """Each way that goes over is painted again, on its shadow."""
    page, material, road = striper.page, striper.material, striper.page.ways.width
    decks = [Ray(piece.at, arm) for piece in bridges for arm in piece.arms[:1]]

    def clipped(marks: list[Mark], ahead: float, aside: float) -> Group:
        boxes = (Box.at(at, *((2 * ahead, 2 * aside) if x else (2 * aside, 2 * ahead))) for at, (x, _) in decks)
        return Group(marks, clip=paths.boxes(map(page.at.box, boxes)))

    marks, side = list[Mark](), _PARAPET * road
    for depth, level in _SHADES:
        reach = min(side + depth * road, UNIT - road / 2)  # and not onto the next way
        marks.append(clipped(striper.solid(whole, _shade(striper, level), striper.road), _SPAN, reach))
    over = WayStretch([bars(decks, UNIT, UNIT)], [piece._replace(shape="straight") for piece in bridges])
    marks += _fittings(page, material.bridge, (Ray(piece.at, arm) for piece in bridges for arm in piece.arms))
    marks.append(clipped(striper.edged(over), _SPAN, UNIT / 2))
    return [*marks, clipped(striper.paved(over), _SPAN + _SEAM, UNIT / 2)]


def _joint_rings(striper: Striper, joints: Sequence[Ray]) -> Iterator[Mark]:
    for stripe in striper.material.ring:
        if ink := striper.ink(stripe):
            half = max(stripe.reach * striper.road, FINE_LINE) / 2 / striper.page.at.scale
            yield Path(bars(joints, half, half), stroke=Stroke(ink, striper.road, "butt"), at=striper.page.at)


def _puzzle_marks(page: ScenePage) -> list[Mark]:
    material, pieces, ways, at = material_of(page), pieces_of(page.puzzle), page.ways, page.at
    striper, floors = Striper(page, material), [at.box(yard_box(ways.land, end)) for end in ways.land.clearings]
    whole = WayStretch([ways.middles, arcs(pieces, "fork")], pieces, ways.clearings)
    joints, tips = _joints(pieces), [Ray(*piece.tip) for piece in pieces if piece.shape == "end"]
    marks = line_drawing_marks(page, material) if page.is_line_drawing else []
    for number, (end, floor) in enumerate(zip(ways.land.clearings, floors)):
        hall = drawing_marks(DRAWINGS[material.hall], page.look, at.box(hall_box(ways.land, end)), page.turn + number)
        marks += hall + striper.yard_walls(floor)
    marks += striper.outside(whole, material.outside) + _fittings(page, material.joint, joints)
    for number, name in enumerate(material.ends):  # under the edges, so that none breaks that of a pad beside it
        marks += _fittings(page, name, tips[number :: len(material.ends)])
    marks += striper.edged(whole)
    marks += (Path(striper.round_floor(floor, striper.edge), striper.edge_ink) for floor in floors)
    marks += striper.paved(whole) + [mark for floor in floors for mark in striper.yard_floor(floor)]
    if bridges := [piece for piece in pieces if piece.shape == "bridge"]:
        marks += _bridges(striper, WayStretch(whole.middles), bridges)
    across = Stroke(striper.edge_ink, striper.road + 2 * striper.edge, "butt")
    marks += (*_joint_rings(striper, joints), Path(bars(tips, _SEAM, striper.edge / at.scale), stroke=across, at=at))
    pale = page.look.fill(material.surface + "++") if striper.in_color else striper.surface
    return [*marks, Path(ways.clearings, pale, at=at)] if ways.clearings else marks


def _answer_marks(page: ScenePage) -> list[Mark]:
    land = page.land
    yards = (paths.rounded(yard_box(land, end), _ANSWER_CORNER * land.clearing) for end in land.clearings)
    ways = page.ways._replace(clearings=paths.combined([page.ways.clearings, *yards]))
    return ways.marks(page.at, page.pen._replace(route=None), False)


def _built(page: ScenePage) -> list[Mark]:
    return _answer_marks(page) if page.look.quiet else _puzzle_marks(page)


PAINTING = painting_of(Painters(_built, things_of, ends=ends_of), seconds=0.06)
