"""The measures of roads that all stages share, such as the size of a token's pad."""

from bookbuilder.base.geometry import MM, clamped
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.kinds import ROLES
from bookbuilder.puzzles.puzzle import MOST_LETTERS, Token
from bookbuilder.typeset.breaks import clusters
from bookbuilder.views.scenic.land import land_of, text_radius

# Millimeters on a Letter page. Each land's width and height leave its page a strip for the sky.
LANDS = {"portrait": (182, 188), "square": (182, 135), "landscape": (240, 107)}
SPOUT = 6.5  # how far a clearing's mouth is from its edge
BEGINNERS_ROAD = 14.9  # the width of a road at level 1

# The radius of a token's pad.
_PICTURE, _BY_ROAD = 4, 0.42  # under a picture: millimeters, plus road widths
_LEAST = 0.7  # road widths; a smaller pad would look like a lump in the road
_WIDEST_SUM = 4  # letters
_GUIDE_DOT, _GUIDE_DOTS = 0.2, (1.3 * MM, 2 * MM)  # the size of a dot, in road widths; the least and the most


def pad_radius(mesh: Mesh, token: Token) -> float:
    mm = land_of(mesh).millimeter
    if (role := ROLES[token.role]).signs:
        return _PICTURE * mm + _BY_ROAD * mesh.road
    letters = len(clusters(token.text))
    if role.shown == "plate" and token.text[:1].isdigit():  # a sum closes up, and may stand in two rows
        letters = min(letters - token.text.count(" "), _WIDEST_SUM)
    return max(text_radius(letters if letters <= MOST_LETTERS else 2) * mm, _LEAST * mesh.road)


def guide_dot(road: float) -> float:
    """The size of the guide's dots on a road so wide. Both are points."""
    return clamped(_GUIDE_DOT * road, *_GUIDE_DOTS)
