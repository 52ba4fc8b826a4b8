"""In a scene, a token lies on a round pad, since the road may be too narrow for it."""

from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.puzzle import Token
from bookbuilder.typeset.lines import clusters

# Millimeters of a Letter page.
_PICTURE, _BY_ROAD = 3.4, 0.36  # and road widths, together
_TEXT, _BY_LETTER = 2.6, 1.3  # for type of 13 pt
_LEAST = 0.6  # road widths
MOST_LETTERS = 7  # a longer text stands in a list under the maze
_WORDY = ("label", "question", "answer")


def pad_radius(mesh: Mesh, token: Token) -> float:
    assert mesh.land
    mm = mesh.land.millimeter
    if token.role not in _WORDY:
        return _PICTURE * mm + _BY_ROAD * mesh.road
    letters = len(clusters(token.text))
    return max((_TEXT + _BY_LETTER * (letters if letters <= MOST_LETTERS else 2)) * mm, _LEAST * mesh.road)
