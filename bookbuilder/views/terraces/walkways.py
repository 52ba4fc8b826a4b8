"""Paints all that is walked on: the tops with their stairs and pads, and the bridges with the ways under them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from bookbuilder.base.geometry import KAPPA, Point, between, clamped
from bookbuilder.base.lines import chains
from bookbuilder.catalog.colors import WHITE, Ink, grey
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.marks.paths import PathData, Tracer
from bookbuilder.mesh.cells import Corner, corner_at, edges
from bookbuilder.scenery.paints import FINE_LINE, PAPER, ink_of, lightened, mixed
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.ways import pad_rim
from bookbuilder.views.terraces.material import Material
from bookbuilder.views.terraces.measures import PLAZA, SLANT, diamond, pad_radius, plaza_under
from bookbuilder.views.terraces.tops import Edge, Tops, Walkway

_RISER, _JOINT = 176, 220  # the least lumas of what crosses a way
_INLAY = 200
_RISER_IN_BLACK = grey(0.32)
_STEP, _STEPS = 6.5, (3, 5)  # points along a walkway for each step; the fewest and the most steps in a stair
_LEAST_PAVING = 12  # points, for a walkway's length
_CROWN, _SHADOW = 0.26, 0.3  # in widths of a way: the thickness of an arch, and the length of its shadow
_HAUNCH = 1.8  # how far down an arch springs, in half heights of a platform or of the gap between two
_TURRET = 0.32  # the depth of the wall under a pad, against its radius
_INLAYS = (0.88, 0.8, 0.74, 0.71)  # in reaches of a plaza


def _traced(outline: Iterable[Edge]) -> PathData:
    tracer = Tracer()
    for run in chains(list(outline)):
        tracer.stroke(run, [None] * (len(run) - 1))
    return tracer.path()


def _stepped(outline: list[Edge], stairs: list[Walkway], count: int) -> Iterator[Edge]:
    """Yields the edges, with a notch for each step of a stair."""
    sides = (side for stair in stairs for side in (stair.steps(count), stair.back_steps(count)))
    notched = {frozenset((side[0], side[-1])): side for side in sides}
    for edge in outline:
        yield from pairwise(notched.get(frozenset(edge), edge))


def _risers(stair: Walkway, count: int) -> Iterator[list[Corner]]:
    front, back = stair.steps(count), stair.back_steps(count)
    return ([front[n], back[n], back[n + 1], front[n + 1]] for n in range(1, 2 * count, 2))


def _joints(walkways: list[Walkway], count: int) -> Iterator[list[Corner]]:
    """Yields the lines between the slabs or planks of the level ways."""
    for walkway in walkways:
        if not walkway.rise:
            points = (corner_at(between(walkway.near, walkway.far, n / count)) for n in range(count + 1))
            yield from ([p, walkway.behind(p)] for p in points)


def _arch(bridge: Walkway, crown: float, haunch: float) -> PathData:
    """The side of a bridge, from pier to pier."""

    def at(share: float, down: float) -> Point:
        x, y = between(bridge.near, bridge.far, share)
        return x, y - down

    low, near = haunch - KAPPA * (haunch - crown), (1 - KAPPA) / 2
    points = [at(0, 0), at(0, haunch), at(0, low), at(near, crown), at(0.5, crown)]
    points += [at(1 - near, crown), at(1, low), at(1, haunch), at(1, 0)]
    return PathData("mlcclh", tuple(round(number) for point in points for number in point))


def _shadow(under: Walkway, length: float) -> list[Corner]:
    """The part of an underpass from its middle to so far before its bridge's middle."""
    back = min(length / abs(under.far[0] - under.near[0]), 0.5)
    return Walkway(*(corner_at(between(*under[:2], share)) for share in (0.5 - back, 0.5)), under.across).corners


def walkway_marks(page: ScenePage, tops: Tops, material: Material, weight: float) -> list[Mark]:
    """`weight` is that of their edges."""
    at, look, land, road = page.at, page.look, page.ways.land, page.ways.width
    edge, length = Stroke(page.pen.wall, weight), tops.gap * at.scale
    surface, riser, joint = _inks(page, material)
    stairs = [] if look.quiet else [walkway for walkway in tops.walkways if walkway.rise]
    count = round(clamped(length / _STEP + 1.6, *_STEPS))
    outline = list(_stepped(tops.outline, stairs, count))
    pads = [(page.puzzle.mesh.centers[token.cell], pad_radius(page.puzzle.mesh, token)) for token in page.puzzle.tokens]

    def areas(shapes: Iterable[list[Corner]], ink: Ink) -> Path:
        return Path(paths.polylines(shapes, "h"), ink, at=at)

    def discs(further: float, drop: float = 0) -> PathData:
        return paths.cubics((pad_rim((x, y - drop * radius), radius + further) for (x, y), radius in pads), "h")

    # An underpass reaches a little way onto the platforms at its ends, whose edges leave it open.
    sides = [
        side for under in tops.underpasses for side in (under[:2], (under.behind(under.near), under.behind(under.far)))
    ]
    mouths = {frozenset((p, under.behind(p))) for under in tops.underpasses for p in under[:2]}
    longer = (
        Walkway(*(corner_at(between(*u[:2], share)) for share in (-0.05, 1.05)), u.across) for u in tops.underpasses
    )
    haunch = _HAUNCH * SLANT * min(tops.gap, tops.reach)
    arches = paths.combined(
        _arch(bridge, _CROWN * road + (0 if look.quiet else weight / at.scale), haunch) for bridge in tops.bridges
    )
    trim, half = WHITE if look.quiet else material.fill("bridge" if look.in_color else "hole"), weight / at.scale / 2
    marks = [
        areas((under.corners for under in longer), surface),
        areas([] if look.quiet else (_shadow(u, tops.reach + _SHADOW * road) for u in tops.underpasses), riser),
        Path(paths.polylines(sides), stroke=edge, at=at),
        Path(arches, trim, edge._replace(width=min(weight, 1.3 * FINE_LINE)), at),
        Path(PathData() if look.quiet else discs(0, _TURRET), trim, edge._replace(width=FINE_LINE), at),
        Path(_traced(outline), surface, at=at, even_odd=True),
        areas((shape for stair in stairs for shape in _risers(stair, count)), riser),
    ]
    if look.is_colored:
        slabs = material.table.get("paving", 0) * (length > _LEAST_PAVING)
        lines = list(_joints(tops.walkways, slabs)) if slabs else []
        marks.append(Path(paths.polylines(lines), stroke=Stroke(joint, FINE_LINE), at=at))
    if not look.quiet:
        middles = [plaza_under(clearing, land.clearing) for clearing in land.clearings]
        rings = [diamond(middle, share * PLAZA * land.clearing) for middle in middles for share in _INLAYS]
        marks.append(
            areas(rings, ink_of(lightened(material.color("bridge"), _INLAY)) if look.is_colored else riser)._replace(
                even_odd=True
            )
        )
    marks += (
        Path(discs(0), stroke=edge, at=at),
        Path(_traced(piece for piece in outline if frozenset(piece) not in mouths), stroke=edge, at=at),
        Path(discs(-half), surface, at=at),
    )
    return [mark for mark in marks if mark.data]


def _inks(page: ScenePage, material: Material) -> tuple[Ink, Ink, Ink]:
    """Those of a top, of a riser or a shadow on it, and of the joints in its paving."""
    if not page.look.is_colored:
        return WHITE if page.is_line_drawing else page.surface, _RISER_IN_BLACK, WHITE
    top, wall = material.color("top"), material.color("wall")
    return ink_of(top), ink_of(lightened(mixed(top, wall, 1), _RISER)), ink_of(lightened(mixed(top, wall, 0.4), _JOINT))
