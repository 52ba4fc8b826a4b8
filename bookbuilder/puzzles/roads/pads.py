"""In a scene, a token lies on a round pad, since the road may be too narrow for it."""

from bookbuilder.mesh.mesh import Mesh
from bookbuilder.puzzles.puzzle import Token
from bookbuilder.typeset.breaks import clusters

# Millimeters of a Letter page.
_PICTURE, _BY_ROAD = 4, 0.42  # and road widths, together
_TEXT, _BY_LETTER = 3.3, 1.2  # so that an answer at four to a page still has legible type
_LEAST = 0.7  # road widths; a smaller pad would look like a lump in the road
MOST_LETTERS = 7  # a longer text stands in a list under the maze
_WIDEST_SUM = 4  # letters
WORDY = ("label", "question", "answer")


def pad_radius(mesh: Mesh, token: Token) -> float:
    assert mesh.land
    mm = mesh.land.millimeter
    if token.role not in WORDY:
        return _PICTURE * mm + _BY_ROAD * mesh.road
    letters = len(clusters(token.text))
    if token.role == "question" and token.text[:1].isdigit():  # a sum closes up, and may stand in two rows
        letters = min(letters - token.text.count(" "), _WIDEST_SUM)
    return max((_TEXT + _BY_LETTER * (letters if letters <= MOST_LETTERS else 2)) * mm, _LEAST * mesh.road)
