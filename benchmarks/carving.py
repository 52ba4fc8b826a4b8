"""Seconds to carve one maze, as JSON. Usage: carving.py bookbuilder|mazelib COLUMNS ROWS"""

import json
import sys
from collections.abc import Callable
from importlib import import_module
from statistics import median
from timeit import Timer

MAZELIB = {
    "backtracker": "BacktrackingGenerator",
    "wilson": "Wilsons",
    "kruskal": "Kruskal",
    "hunt-and-kill": "HuntAndKill",
    "growing-tree": "GrowingTree",
    "prim": "Prims",
    "aldous-broder": "AldousBroder",
    "sidewinder": "Sidewinder",
    "binary-tree": "BinaryTree",
    "division": "Division",
}


def carvers(library: str, columns: int, rows: int) -> dict[str, Callable[[], object]]:
    """Each side's set-up for a size is done once, as it is for a chapter."""
    if library == "mazelib":
        kinds = {name: getattr(import_module(f"mazelib.generate.{kind}"), kind) for name, kind in MAZELIB.items()}
        return {name: kind(rows, columns).generate for name, kind in kinds.items()}
    from bookbuilder.base.dice import Dice
    from bookbuilder.carve.algorithms import ALGORITHMS
    from bookbuilder.mesh.making import grid_mesh

    mesh, dice = grid_mesh("square", (columns, rows), Dice()), Dice("benchmark")
    return {name: lambda carve=algorithm.carve: carve(mesh, dice) for name, algorithm in ALGORITHMS.items()}


def seconds(carve: Callable[[], object]) -> float:
    """The median of three means, each over 0.2 s or more."""
    return median(total / runs for runs, total in (Timer(carve).autorange() for _ in range(3)))


if __name__ == "__main__":
    print(json.dumps({name: seconds(carve) for name, carve in carvers(sys.argv[1], *map(int, sys.argv[2:])).items()}))
