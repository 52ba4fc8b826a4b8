"""How wide the ways of a maze are as they are drawn, measured from the strokes alone."""

from itertools import islice

import shapely

from bookbuilder.base.geometry import Transform
from bookbuilder.diagrams.diagram import DiagramOptions, diagram_of
from bookbuilder.diagrams.style import Pen
from bookbuilder.puzzles.kinds import solution


def strokes_of(data):
    points, lines = zip(data.numbers[::2], data.numbers[1::2]), []
    for step in data.steps:
        if step == "m":
            lines.append([next(points)])
        elif step == "c":
            a, b, c, d = (complex(*p) for p in (lines[-1][-1], *islice(points, 3)))
            shares = (n / 6 for n in range(1, 7))
            curve = (a * (1 - t) ** 3 + 3 * b * t * (1 - t) ** 2 + 3 * c * t * t * (1 - t) + d * t**3 for t in shares)
            lines[-1] += [(p.real, p.imag) for p in curve]
        else:
            lines[-1].append(next(points) if step == "l" else lines[-1][0])
    return shapely.MultiLineString([line for line in lines if len(line) > 1])


def walls_as_drawn(puzzle, rounded):
    drawn = diagram_of(puzzle, solution(puzzle), DiagramOptions("walls", rounded, closed=True))
    *_, walls = drawn.marks(Transform(), Pen(1, rounded), closed=True)
    return shapely.transform(strokes_of(walls.data), lambda points: points * walls.at.scale)


def out_of_reach(puzzle, walls, width):
    """The cells that a disc so wide cannot get to from the start."""
    free = shapely.box(*walls.bounds).difference(shapely.union_all(shapely.buffer(walls.geoms, width / 2, quad_segs=4)))
    centers = shapely.points(puzzle.mesh.centers)
    inside = min(shapely.get_parts(free), key=centers[puzzle.start.cell].distance)
    shapely.prepare(inside)
    return int((~shapely.dwithin(inside, centers, width / 2)).sum())
