"""The pen that a maze is drawn with on a page."""

from bookbuilder.catalog.colors import COLORS, MID
from bookbuilder.figures.figure import Figure
from bookbuilder.figures.pen import THINNEST, Pen
from bookbuilder.plan.design import Design

_ANSWER_SHARE = 0.075  # the weight of an answer's walls, as a share of the paths' width
_DARKEST_ROUTE = 0.3  # in lightness: a route must not be taken for a wall


def pen_for(design: Design, figure: Figure, scale: float, chapter: int, answer: bool) -> Pen:
    width, (least, most) = scale * figure.elbow_room, design.theme.walls.weight
    weight = design.book.style.wall_weight or min(max(design.theme.walls.share * width, least), most)
    if answer:
        weight = min(weight, max(_ANSWER_SHARE * width, least / 2))
    route = (design.inks.accent(chapter) if design.inks.in_color else MID) if answer else None
    if route and route.lightness < _DARKEST_ROUTE:
        route = COLORS["red"]
    return Pen(max(weight, THINNEST), design.rounded_walls, route, design.inks.shade(chapter))
