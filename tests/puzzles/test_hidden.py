from itertools import pairwise

import pytest
from graphs import is_spanning_tree, links
from making import made

from bookbuilder import BadInput
from bookbuilder.art.shapes import Shape
from bookbuilder.puzzles.hiding.sampling import covered
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.kinds.hidden import MARGIN

GRIDS = ["square", "hexagon", "triangle", "circle", "octagon"]


@pytest.mark.parametrize(("grid", "filled"), list(zip(GRIDS, (0.95, 0.95, 0.7, 0.93, 0.93))))
def test_a_hidden_route_draws_its_picture(grid, filled):
    puzzle = made(1, hidden="heart", grid=grid)
    picture, route = covered(puzzle.mesh, Shape("figure", "heart"), MARGIN), set(solution(puzzle))
    assert is_spanning_tree(len(puzzle.mesh), puzzle.passages)
    assert len(route & picture) > filled * len(picture)
    assert len(route - picture) < 0.12 * len(picture)


@pytest.mark.parametrize("algorithm", ["backtracker", "prim"])
def test_a_hidden_picture_has_no_texture_or_wall_of_its_own(algorithm):
    puzzle = made(1, hidden="star", algorithm=algorithm)
    ways, route, at = links(puzzle.passages), set(solution(puzzle)), puzzle.mesh.centers
    outside = [cell for cell in ways if cell not in route]
    assert sum(len(ways[cell]) == 1 for cell in outside) < 0.2 * len(outside)
    across = [at[a][1] == at[b][1] for a, b in pairwise(solution(puzzle))]
    assert sum(across) / len(across) == pytest.approx(0.5, abs=0.08)
    edge = [(a, b) for a, b in puzzle.mesh.pairs if (a in route) != (b in route)]
    assert sum(b in ways[a] for a, b in edge) > 0.2 * len(edge)


@pytest.mark.parametrize(
    ("keys", "message"),
    [({"loops": 0.2}, "loops cannot be set"), ({"size": "6x6"}, "too small to show the hidden picture")],
)
def test_what_cannot_be_hidden_is_refused(keys, message):
    with pytest.raises(BadInput, match=message):
        made(1, hidden="heart", **keys)
