"""The slant of the view, and the sizes that all stages share. Lengths are the mesh's units."""

from bookbuilder.base.geometry import Point
from bookbuilder.mesh.cells import UNIT, Corner
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.puzzle import Token
from bookbuilder.views.scenic.land import Land, land_of

# A level step from one platform to the next, which is a UNIT long. A true isometric view would have narrower ways.
ACROSS, UP = 800, 600
SLANT = UP / ACROSS
LANE = 2 * ACROSS * UP / UNIT  # between the middles of two ways side by side
STOREY = 580  # what a stair climbs. Its bend is then too sharp for a bridge to be laid across it
WITH_EDGES = 1.2  # in widths of a way: the most between the middles of the lines at its edges

YARD, BELOW_CLEARING = 1.32, 0.42  # in half sides of its clearing: half a yard's width, and the drop to its middle
_DEPTH = 0.95 * UNIT, 10  # of a wall, from its top to its foot; and the least, in millimeters
_PAD = 0.48 * UNIT, 7.5  # the radius of a token's pad; and the most, in millimeters


def diamond(center: Point, reach: float) -> list[Corner]:
    """The corners of a level square that reaches so far to either side: front, right, back and left."""
    x, y, across, up = round(center[0]), round(center[1]), round(reach), round(SLANT * reach)
    return [(x, y - up), (x + across, y), (x, y + up), (x - across, y)]


def reach_to(center: Point, p: Point) -> float:
    """How far the diamond about a center reaches, if a point is on its rim."""
    return abs(p[0] - center[0]) + abs(p[1] - center[1]) / SLANT


def reach_of(width: float) -> float:
    """How far a platform reaches, on a way of that width."""
    return ACROSS * width / LANE


def yard_under(clearing: Point, half_side: float) -> Corner:
    """The middle of the yard that a clearing's picture stands on."""
    return round(clearing[0]), round(clearing[1] - BELOW_CLEARING * half_side)


def wall_depth(millimeter: float) -> float:
    return max(_DEPTH[0], _DEPTH[1] * millimeter)


def plots_of(land: Land) -> list[tuple[Corner, int]]:
    """The middle and the reach of each gap that is left among the platforms. These are the land's `own` numbers."""
    return [((x, y), reach) for x, y, reach in zip(land.own[::3], land.own[1::3], land.own[2::3], strict=True)]


def pad_radius(mesh: Mesh, _token: Token) -> float:
    return min(_PAD[0], _PAD[1] * land_of(mesh).millimeter)
