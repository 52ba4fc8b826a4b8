"""Measures how many cells each algorithm needs for each level, and writes bookbuilder/puzzles/sizes.json.

Run it after adding an algorithm or a grid. Only missing rows are measured: changing a row changes mazes.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from math import exp, log
from pathlib import Path
from statistics import fmean

from bookbuilder.base.dice import Dice
from bookbuilder.carve.algorithms import ALGORITHMS
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.puzzles.carving import carve
from bookbuilder.puzzles.rating import effort_of
from bookbuilder.puzzles.recipe import ASPECTS, Recipe
from bookbuilder.puzzles.search import sized_mesh

TABLE = Path(__file__).parent.parent / "bookbuilder" / "puzzles" / "sizes.json"
LADDER = {20: 200, 50: 150, 150: 80, 500: 40, 1600: 24, 5000: 12}  # cells: carvings


def row(name: str) -> list[int]:
    algorithm, grid = name.split()
    recipe, dice, sizes = Recipe("", algorithm=algorithm, grid=grid), Dice(name), GRIDS[grid].sizes
    points = []
    for cells, carvings in LADDER.items():
        size = sizes.size_for(cells, ASPECTS["portrait"])
        efforts = []
        for _ in range(carvings):
            carving = carve(recipe, sized_mesh(recipe, size, dice), dice)
            assert carving
            efforts += [score.effort for offer in carving.offers(dice) for score in carving.scores(*offer)]
        points.append((fmean(map(log, efforts)), log(sizes.cells_in(size))))
    found = []
    for level in range(1, 7):
        wanted = log(effort_of(level))
        at = min(max(sum(effort < wanted for effort, _ in points), 1), len(points) - 1)
        (x0, y0), (x1, y1) = points[at - 1 if wanted < points[-1][0] else -3], points[at]
        found.append(round(exp(y0 + (y1 - y0) * (wanted - x0) / (x1 - x0))))
    return found


if __name__ == "__main__":
    table = json.loads(TABLE.read_text()) if TABLE.exists() else {}
    names = [f"{a} {g}" for a in ALGORITHMS for g in GRIDS if g == "square" or ALGORITHMS[a].any_grid]
    missing = [name for name in names if name not in table]
    with ProcessPoolExecutor() as pool:
        table.update(zip(missing, pool.map(row, missing)))
    TABLE.write_text("{\n" + ",\n".join(f'  "{name}": {table[name]}' for name in names) + "\n}\n")
