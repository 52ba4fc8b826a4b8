"""The land of a scene: the rectangle that its roads wind through, the clearings at their ends, and tokens' pads."""

from typing import NamedTuple

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point
from bookbuilder.mesh.cells import Corner, Layout, packed
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.kinds import ROLES
from bookbuilder.puzzles.puzzle import MOST_LETTERS, Token
from bookbuilder.typeset.breaks import clusters

# Millimeters on a Letter page. Each land's width and height leave its page a strip for the sky.
LANDS = {"portrait": (182, 188), "square": (182, 135), "landscape": (240, 107)}
CLEARING = 26.3  # half its side, which is room for any picture of an inch and a half
SPOUT = 6.5  # how far a clearing's mouth is from its edge
BEGINNERS_ROAD = 14.9  # the width of a road at level 1

ONE_ROAD = "road"  # the mesh of a first maze has this in place of a grid's name
CORNER = 1.1  # how far a clearing reaches toward its corners, against toward its sides
# The radius of a token's pad.
_PICTURE, _BY_ROAD = 4, 0.42  # under a picture: millimeters, plus road widths
_TEXT, _BY_LETTER = 3.3, 1.2  # under a text: millimeters that keep an answer legible at four to a page
_LEAST = 0.7  # road widths; a smaller pad would look like a lump in the road
_WIDEST_SUM = 4  # letters


def in_units(p: Point, scale: float) -> Corner:
    """A point in millimeters as whole units of a mesh, which has so many to a millimeter."""
    return round(p[0] * scale), round(p[1] * scale)


def anywhere_in(box: Box, dice: Dice) -> Point:
    return box.left + dice.random() * box.width, box.bottom + dice.random() * box.height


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

    def mesh(self, grid: str, layout: Layout, road: float) -> Mesh:
        """The mesh of those cells on this land. The order of the land's numbers is part of the edition format."""
        numbers = self.width, self.height, *self.start, *self.finish, self.clearing
        # Only a side with a doorway can be opened, which a `least_door` of any size says.
        return Mesh(grid, packed(layout), round(road), least_door=1, land=numbers)

    @property
    def clearings(self) -> tuple[Corner, Corner]:
        return self.start, self.finish

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def millimeter(self) -> float:
        """A millimeter in the mesh's units, on a Letter page that the land has to itself."""
        return self.clearing / CLEARING

    def blocker(self, road: float) -> float:
        """The size of the thing, such as a rock, that closes a dead end of a road so wide."""
        return 1.1 * road + 3.2 * self.millimeter


def land_of(mesh: Mesh) -> Land:
    width, height, x0, y0, x1, y1, clearing = mesh.land
    return Land(width, height, (x0, y0), (x1, y1), clearing)


def pad_radius(mesh: Mesh, token: Token) -> float:
    mm = land_of(mesh).millimeter
    if (role := ROLES[token.role]).signs:
        return _PICTURE * mm + _BY_ROAD * mesh.road
    letters = len(clusters(token.text))
    if role.shown == "plate" and token.text[:1].isdigit():  # a sum closes up, and may stand in two rows
        letters = min(letters - token.text.count(" "), _WIDEST_SUM)
    return max((_TEXT + _BY_LETTER * (letters if letters <= MOST_LETTERS else 2)) * mm, _LEAST * mesh.road)
