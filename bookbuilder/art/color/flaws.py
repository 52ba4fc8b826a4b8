"""What would make a poor page of an emoji that is not among the listed shapes."""

from bookbuilder.art.artwork import SIDE, closed, filled, widest_radius
from bookbuilder.art.clipart.busts import is_bust
from bookbuilder.art.color.heads import is_over_eyes
from bookbuilder.art.shapes import Shape
from bookbuilder.art.sources import artwork

_LEAST_WIDTH = 0.22 * SIDE  # at its widest: a little less than the slimmest listed shape, the giraffe
_LACE = SIDE / 45  # half the widest gap that a maze fills in
_NEARLY_ALL = 0.99


def flaw_of(shape: Shape) -> str:
    """In words for the user, or none."""
    art = artwork(shape)
    is_all_maze = art.body.area > _NEARLY_ALL * art.silhouette.area
    if is_over_eyes(art.body, art.darks) or (is_all_maze and is_bust(shape.name)):
        return "has walls across its face"
    if 2 * widest_radius(filled(closed(art.silhouette, _LACE))).length < _LEAST_WIDTH:
        return "is too thin for much of a maze"
    return ""
