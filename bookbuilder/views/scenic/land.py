"""The land of a scene: the rectangle that its ways run through, and the clearings at their ends."""

from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point
from bookbuilder.mesh.cells import Corner, Layout, packed
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.puzzle import Puzzle

CLEARING = 26.3  # millimeters of a Letter page: half its side, which is room for any picture of an inch and a half
CORNER = 1.1  # how far a clearing reaches toward its corners, against toward its sides
ONE_ROAD = "road"  # the mesh of a first maze has this in place of a grid's name
_TEXT, _BY_LETTER = 3.3, 1.2


def in_units(p: Point, scale: float) -> Corner:
    """A point in millimeters as whole units of a mesh, which has so many to a millimeter."""
    return round(p[0] * scale), round(p[1] * scale)


def anywhere_in(box: Box, dice: Dice) -> Point:
    return box.left + dice.random() * box.width, box.bottom + dice.random() * box.height


def text_radius(letters: int) -> float:
    """The radius in millimeters of a pad under a text, which keeps an answer legible at four to a page."""
    return _TEXT + _BY_LETTER * letters


def bulge(way: Point) -> float:
    """How far a clearing reaches along a unit vector, against half its side."""
    across, up = way[0] * way[0], way[1] * way[1]
    return 1 + (CORNER - 1) * 4 * across * up


class Land(NamedTuple):
    width: int
    height: int
    start: Corner  # the middle of its clearing
    finish: Corner
    clearing: int  # half the side of each, which is a square with very round corners
    meter: int = 0  # the units in a meter of a Letter page; or 0 if its clearings have the usual size
    own: tuple[int, ...] = ()  # whatever else its view must remember

    def mesh(self, grid: str, layout: Layout, road: float) -> Mesh:
        """The mesh of those cells on this land. The order of the land's numbers is part of the edition format."""
        numbers = self.width, self.height, *self.start, *self.finish, self.clearing
        more = (self.meter, *self.own) if self.meter else ()
        # Only a side with a doorway can be opened, which a `least_door` of any size says.
        return Mesh(grid, packed(layout), round(road), least_door=1, land=numbers + more)

    @property
    def clearings(self) -> tuple[Corner, Corner]:
        return self.start, self.finish

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def millimeter(self) -> float:
        """A millimeter in the mesh's units, on a Letter page that the land has to itself."""
        return self.meter / 1000 or self.clearing / CLEARING

    def blocker(self, road: float) -> float:
        """The size of the thing, such as a rock, that closes a dead end of a road so wide."""
        return 1.1 * road + 3.2 * self.millimeter


def land_of(mesh: Mesh) -> Land:
    width, height, x0, y0, x1, y1, clearing, *more = mesh.land
    return Land(width, height, (x0, y0), (x1, y1), clearing, sum(more[:1]), tuple(more[1:]))


def cells_off_bridges(puzzle: Puzzle) -> set[int]:
    """All cells but those beside a bridge, which a token's pad would run into."""
    by_bridges = (cell for tunnel in puzzle.maze.tunnels for cell in puzzle.mesh.neighbours[tunnel.under])
    return set(range(len(puzzle.mesh))).difference(by_bridges)
