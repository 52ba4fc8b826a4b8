"""How many cells an algorithm needs for a rating. It is only the search's first guess."""

import json
from functools import cache
from importlib.resources import files

from bookbuilder.puzzles.rating import effort_of, rating_of


@cache
def _table() -> dict[str, list[int]]:
    """Cells at each of the six levels, by "algorithm grid". scripts/calibrate.py measures them."""
    table: dict[str, list[int]] = json.loads(files(__package__).joinpath("sizes.json").read_bytes())
    return table


def _row(algorithm: str, grid: str) -> list[int]:
    """A pair that was never measured starts from a middling one; the search finds its own way from there."""
    return _table().get(f"{algorithm} {grid}") or _table()["wilson square"]


def cells_for(algorithm: str, grid: str, rating: float) -> float:
    cells = _row(algorithm, grid)
    level = min(int(rating), len(cells) - 1)
    return cells[level - 1] + (cells[level] - cells[level - 1]) * (effort_of(rating) / effort_of(level) - 1) / 1.5


def rating_for(algorithm: str, grid: str, cells: float) -> float:
    known = _row(algorithm, grid)
    level = max(1, sum(n <= cells for n in known[:-1]))
    growth = 1 + 1.5 * (cells - known[level - 1]) / (known[level] - known[level - 1])
    return rating_of(effort_of(level) * max(growth, 0.1))
