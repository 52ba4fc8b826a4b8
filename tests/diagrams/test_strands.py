from itertools import pairwise

import pytest
from shapely import LineString

from bookbuilder.base.lines import most_strands, side_by_side

# A fork at (0, 0), with a long arm to the west and short ones north and south, and the way out to the east.
WEST, HUB, EAST = [(-30, 10), (-20, 10), (-20, 0), (-10, 0)], (0, 0), [(10, 0), (20, 0)]


def there_and_back(*points):
    return [*points, *points[-2::-1], HUB]


@pytest.mark.parametrize("way", [1, -1])
def test_a_walk_into_a_side_arm_and_back_does_not_cross_itself(way):
    walk = [*WEST, HUB, *there_and_back((0, 10 * way), (0, 20 * way), (10, 20 * way)), *EAST]
    line = side_by_side(walk, 3)
    assert LineString(line).is_simple and (line[0], line[-1]) == (walk[0], walk[-1])


def test_three_strands_lie_a_gap_apart():
    walk = [*WEST, HUB, (0, 10), HUB, *WEST[:0:-1], (-20, 20), *WEST[1:], HUB, *EAST]
    line = side_by_side(walk, 2)
    across = LineString(line).intersection(LineString([(-10, -9), (-10, 9)]))
    assert most_strands(walk) == 3
    assert [b - a for a, b in pairwise(sorted(point.y for point in across.geoms))] == pytest.approx([2, 2])


def test_a_line_that_never_turns_back_stays_where_it_is():
    assert side_by_side([*WEST, HUB, *EAST], 3) == [*WEST, HUB, *EAST]
