"""The way from an opening out through a shape's outline."""

from itertools import pairwise

from bookbuilder.geometry import Point, between
from bookbuilder.maze.grid import Grid
from bookbuilder.maze.maze import End, Outline
from bookbuilder.maze.tilings import UNIT


def crossings(outline: Outline, p: Point, outward: Point) -> list[float]:
    """How far along a ray it meets the outline, the nearest first."""
    hits = []
    for loop in outline:
        sideways = [(x - p[0]) * outward[1] - (y - p[1]) * outward[0] for x, y in loop]
        for i, (a, b) in enumerate(pairwise([loop[-1], *loop])):
            if (sideways[i - 1] > 0) != (sideways[i] > 0):
                x, y = between(a, b, sideways[i - 1] / (sideways[i - 1] - sideways[i]))
                hits.append((x - p[0]) * outward[0] + (y - p[1]) * outward[1])
    return sorted(hit for hit in hits if hit > 0)


def way_out(outline: Outline, p: Point, outward: Point) -> float:
    """How far a ray goes before it leaves the shape; 0 if it starts outside."""
    ahead = crossings(outline, p, outward)
    return ahead[0] if len(ahead) % 2 else 0


def neatest(grid: Grid, outline: Outline, ends: list[End]) -> list[End]:
    """The openings whose way out is short and square, with no more of the shape in front of it."""

    def untidiness(end: End) -> float:
        a, b, _, _ = grid.sides[end.side or 0]
        rays = [crossings(outline, between(a, b, t), grid.normal(end.side or 0)) for t in (-0.2, 0.5, 1.2)]
        lasts = [ray[-1] if ray else 0 for ray in rays]
        return 2 * max(lasts) - min(lasts) + 20 * UNIT * sum(len(ray) != 1 for ray in rays)

    scores = list(map(untidiness, ends))
    return [end for end, score in zip(ends, scores) if score <= min(scores) + 1.2 * UNIT]
