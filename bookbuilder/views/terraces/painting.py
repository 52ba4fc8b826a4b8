"""Paints terraces: walls and towers from the back to the front, and then the tops, so that nothing can hide a way."""

from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks.marks import Mark
from bookbuilder.views.scenic.ends import dot_and_star, end_marks
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.picture import Painters, painting_of
from bookbuilder.views.terraces.ground import engraved_water, ground_marks
from bookbuilder.views.terraces.material import material_of
from bookbuilder.views.terraces.measures import WITH_EDGES, yard_under
from bookbuilder.views.terraces.setting import setting_of
from bookbuilder.views.terraces.tops import tops_of
from bookbuilder.views.terraces.towers import ornaments, towers
from bookbuilder.views.terraces.walkways import walkway_marks
from bookbuilder.views.terraces.walls import Mason, plain_faces

_EDGE = 0.95, 0.8  # the weight of a top's edge, against that of a road: in black ink, and in color
_SIGNS = 0.24, 0.42  # the radii of a dot and a star, in half sides of a clearing


def _built(page: ScenePage) -> list[Mark]:
    weight = max(page.pen.weight * _EDGE[page.look.in_color or page.look.quiet], THINNEST)
    width = min(page.ways.width + weight / page.at.scale, WITH_EDGES * page.ways.width)
    tops, setting = tops_of(page.puzzle, width), setting_of(page)
    material = material_of(page, setting)
    walkways = walkway_marks(page, tops, material, weight)
    if page.look.quiet:
        return plain_faces(page, tops) + walkways
    mason = Mason(page, tops, material, setting)
    tiers = sorted([*mason.faces(), *towers(mason)], key=lambda tier: -tier.height)
    water = engraved_water(page) if page.is_line_drawing else []
    return water + [mark for tier in tiers for mark in tier.marks] + mason.rails() + ornaments(mason) + walkways


def _ends(page: ScenePage) -> list[Mark]:
    """A picture stands up from its yard, but a dot or a star lies in the middle of it."""
    if page.pair:
        return end_marks(page)
    start, finish = (yard_under(clearing, page.land.clearing) for clearing in page.land.clearings)
    return dot_and_star(page, start, finish, _SIGNS)


PAINTING = painting_of(Painters(_built, lambda _page: [], ground_marks, _ends, margin=lambda _page: []), seconds=0.06)
