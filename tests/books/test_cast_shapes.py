"""Each of the cast that is offered as a shape."""

import pytest
import shapely
from shapely import Polygon

from bookbuilder.art import cast
from bookbuilder.art.artwork import SIDE
from bookbuilder.art.drawings.figure import drawn_artwork
from bookbuilder.catalog.pictures import LISTED


@pytest.mark.parametrize("name", [*filter(cast.is_drawn, LISTED)])
def test_its_room_is_one_fat_body_on_the_canvas(name):
    art = drawn_artwork(name)
    (body,) = art.body.geoms
    assert body.is_valid and art.silhouette.buffer(0.5).covers(body)
    assert shapely.box(0, 0, SIDE, SIDE).covers(art.silhouette)
    assert body.area > max(0.3 * art.silhouette.area, 0.12 * SIDE**2)
    assert len(body.interiors) <= 5 and all(Polygon(hole).area > 400 for hole in body.interiors)
