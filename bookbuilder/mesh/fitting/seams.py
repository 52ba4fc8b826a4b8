"""The lines between pieces, each from one corner to the next: the sides of the cells to be."""

from itertools import accumulate, pairwise
from typing import NamedTuple

import shapely

from bookbuilder.art.artwork import lines_through
from bookbuilder.base.geometry import between, cosine_at, distance
from bookbuilder.base.lines.curves import chains
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Corner, corner_at
from bookbuilder.mesh.first.lines import length_of
from bookbuilder.mesh.fitting.pieces import Pieces

_LONGEST_ON_RIM = 1.4 * UNIT  # any of them may become an opening, which should be as wide as a path
_SHARP = -0.7  # the cosine of a corner that no opening goes round


class Seam(NamedTuple):
    points: list[Corner]
    left: int
    right: int


def _split(points: list[Corner], parts: int) -> list[list[Corner]]:
    """Into equal lengths."""
    lengths = list(accumulate((distance(p, q) for p, q in pairwise(points)), initial=0.0))
    found, cut = [[points[0]]], 1
    for (p, q), (before, after) in zip(pairwise(points), pairwise(lengths)):
        while cut < parts and (at := cut * lengths[-1] / parts) <= after:
            point = corner_at(between(p, q, (at - before) / (after - before)))
            found[-1].append(point)
            found.append([point])
            cut += 1
        found[-1].append(q)
    runs = ([run[0], *(q for p, q in pairwise(run) if p != q)] for run in found)
    return [run for run in runs if len(run) > 1]


def _along_rim(points: list[Corner]) -> list[list[Corner]]:
    turns = [n for n, (a, b, c) in enumerate(zip(points, points[1:], points[2:]), 1) if cosine_at(b, a, c) > _SHARP]
    runs = (points[first : last + 1] for first, last in pairwise([0, *turns, len(points) - 1]))
    return [part for run in runs for part in _split(run, 1 + int(length_of(run) / _LONGEST_ON_RIM))]


def _simplified(lines: list[list[Corner]], tolerance: float) -> list[list[Corner]]:
    bent = [n for n, line in enumerate(lines) if len(line) > 2 and line[0] != line[-1]]
    if not bent:
        return lines
    simple = shapely.simplify(lines_through([lines[n] for n in bent]), tolerance, preserve_topology=False)
    found = [line if len(line) == 2 or line[0] == line[-1] else [] for line in lines]
    kept, owners = shapely.get_coordinates(simple, return_index=True)
    for (x, y), k in zip(kept.astype(int).tolist(), owners.tolist()):
        found[bent[k]].append((x, y))
    return found


def seams_of(pieces: Pieces, tolerance: float) -> list[Seam]:
    """No two have the same ends, since a side is known by those."""
    left_of = pieces.left_of
    edges = [(a, b) for edges in pieces.edges.values() for a, b in edges if a < b or (b, a) not in left_of]
    lines = [line if (line[0], line[1]) in left_of else line[::-1] for line in chains(edges)]
    owners = [(left_of[line[0], line[1]], left_of.get((line[1], line[0]), OUTSIDE)) for line in lines]
    waiting = [
        Seam(part, left, right)
        for line, (left, right) in zip(_simplified(lines, tolerance), owners)
        for part in (_along_rim(line) if right == OUTSIDE else [line])
    ]
    waiting.sort(key=lambda seam: len(seam.points))
    found: dict[frozenset[Corner], Seam] = {}
    for seam in waiting:
        if len(ends := frozenset((seam.points[0], seam.points[-1]))) == 2 and ends not in found:
            found[ends] = seam
        elif len(halves := _split(seam.points, 2)) == 2:
            waiting += (seam._replace(points=half) for half in halves)
    return list(found.values())
