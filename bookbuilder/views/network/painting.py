"""Paints a network."""

from bookbuilder.base.geometry import Box
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark
from bookbuilder.paint.pictures import Placed
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.picture import Painters, painting_of
from bookbuilder.views.scenic.props import Taken, placed_things


def _built(page: ScenePage) -> list[Mark]:
    land = page.ways.land
    yards = paths.combined(
        paths.rounded(Box.at(at, 2.06 * land.clearing), 0.3 * land.clearing) for at in land.clearings
    )
    ways = page.ways._replace(clearings=page.ways.clearings + yards)
    return ways.marks(page.at, page.pen._replace(paper=page.surface, route=None), False)


def _things(page: ScenePage) -> list[Placed]:
    land = page.ways.land
    return placed_things(page, Taken([Box.at(at, 2.1 * land.clearing).corners for at in land.clearings]), False)


PAINTING = painting_of(Painters(_built, _things))
