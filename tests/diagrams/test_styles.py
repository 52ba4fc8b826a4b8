"""Any maze, as walls or as roads."""

import pytest
from graphs import walls

EVERY = "count: 5, difficulty: 2, grid: [square, hexagon, triangle, circle, octagon]"


@pytest.mark.parametrize("corners", ["sharp", "rounded"])
@pytest.mark.parametrize("more", ["", ", ends: center", ", shape: heart", ", loops: 0.5, show_ends: false"])
def test_roads_pass_the_proof_and_change_no_maze(make, run, exported, corners, more):
    text = f"title: T\nlayout: worksheets\nchapters: [{{{EVERY}{more}}}]\n"
    plain = walls(exported(text))
    make(text + f"style: {{paths: roads, corners: {corners}}}")
    result = run("check", "book.yaml", "--jobs", "1")
    assert result.status == 0, result.err
    assert run("check", "book.yaml", "--set", "style.paths=walls", "--jobs", "1").status == 1
    assert walls(exported()) == plain
