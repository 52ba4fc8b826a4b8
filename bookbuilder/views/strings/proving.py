"""Proves tangled lines in ink, from their cells alone.

In a puzzle each line is a pale core between two unbroken edges, with bare ground on either side. Only a line that it
passes under may break it, and the bare ground beside that one is the gap. In an answer it may be dotted or dashed.
"""

from collections.abc import Iterator, Sequence
from itertools import compress, groupby, pairwise
from typing import NamedTuple

from bookbuilder.mesh.cells import UNIT
from bookbuilder.proof.ink.printed import Faults, Printed, center, distance_to_step, passage_of
from bookbuilder.proof.ink.tones import IN_A_PICTURE, ROUTE, WALL, Disc, Tones
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.views import Proving
from bookbuilder.views.scenic.land import land_of
from bookbuilder.views.strings.measures import CLEAR, lines_of, pad_radius

_SAMPLES = 8  # from one cell to the next
# In widths of a line, from its middle.
_TRACKS = (0, 0.28, -0.28)  # these are clear of ink
_EDGE = (0.36, 0.8)  # between these lies its edge
_VERGE = 0.92  # and here is bare ground
_HIDDEN = 0.5 + CLEAR + 0.14  # so near a line that is on top, the one under it is not looked for
_BY_ROUTE, _ASTRAY = 0.62, 1  # an answer has ink so near, and none further off
_ROUND_TAG = 1.2  # in radii of a tag: its rim lies within so much


class _Sample(NamedTuple):
    point: complex
    left: complex  # a line's width to the left
    passage: tuple[int, int]
    cover: Sequence[complex]  # the middle of the line that is on top, if it is near a tunnel

    def beside(self, aside: float) -> complex:
        return self.point + aside * self.left

    def is_seen(self, aside: float) -> bool:
        steps = pairwise(self.cover)
        return all(distance_to_step(self.beside(aside), a, b) >= _HIDDEN * abs(self.left) for a, b in steps)


def _curve(points: Sequence[complex], share: float) -> complex:
    """A point between the middle two of four on a line, by Lagrange's rule with the distances between them."""
    a, b, c, d = points
    places = (-abs(b - a), 0, abs(c - b), abs(c - b) + abs(d - c))
    at, found = share * places[2], 0j
    for own, point in zip(places, points):
        for other in places:
            point *= 1 if other == own else (at - other) / (own - other)
        found += point
    return found


def _samples(puzzle: Puzzle, line: list[int]) -> Iterator[_Sample]:
    mesh, points = puzzle.mesh, [center(puzzle.mesh, cell) for cell in line]
    padded = [2 * points[0] - points[1], *points, 2 * points[-1] - points[-2]]
    tunnels = {n for n in range(1, len(line) - 1) if (line[n - 1], line[n + 1]) in puzzle.maze.bridges}
    for n in range(len(line) - 1):
        under = [at for at in range(n - 1, n + 3) if at in tunnels]
        covers = [[center(mesh, line[at] + step) for step in (-1, 0, 1)] for at in under]
        passage = passage_of(line[n - (n in tunnels)], line[n + 1 + (n + 1 in tunnels)])
        for p, q in pairwise(_curve(padded[n : n + 4], step / _SAMPLES) for step in range(_SAMPLES + 1)):
            if min(abs(p - points[0]), abs(q - points[-1])) < _ROUND_TAG * pad_radius(mesh):
                continue
            cover = min(covers, key=lambda one: abs(one[1] - p), default=())
            yield _Sample((p + q) / 2, 1j * (q - p) / abs(q - p) * mesh.road, passage, cover)


def _firsts(spots: Sequence[complex], apart: float) -> list[complex]:
    """One spot for each fault, of spots that come in their order along the lines."""
    return [spot for n, spot in enumerate(spots) if not n or abs(spot - spots[n - 1]) > apart]


class _Line(NamedTuple):
    samples: list[_Sample]  # from the rim of one tag to that of the other
    tones: Tones

    def inked(self, aside: float) -> Iterator[_Sample]:
        """Where there is ink along a track that lies so far to its left."""
        runs = (list(run) for is_seen, run in groupby(self.samples, lambda one: one.is_seen(aside)) if is_seen)
        steps = [step for run in runs for step in pairwise(run)]
        clear = self.tones.lacking([WALL], [(a.beside(aside), b.beside(aside)) for a, b in steps])
        return (step[0] for step, is_clear in zip(steps, clear) if not is_clear)

    def bare(self, near: float, far: float) -> Iterator[_Sample]:
        """Where there is no ink between two such tracks."""
        seen = [one for one in self.samples if one.is_seen(near) and one.is_seen(far)]
        return compress(seen, self.tones.lacking([WALL], [(one.beside(near), one.beside(far)) for one in seen]))


def _check_puzzle(puzzle: Puzzle, lines: Sequence[list[_Sample]], tones: Tones, faults: Faults) -> None:
    road = puzzle.mesh.road
    for line in (_Line(samples, tones) for samples in lines):
        faults.block({one.passage: one.point for track in _TRACKS for one in line.inked(track)})
        for side in (1, -1):
            faults.add("wall-missing", _firsts([one.point for one in line.bare(*(side * n for n in _EDGE))], road))
            faults.add("line-touched", _firsts([one.point for one in line.inked(side * _VERGE)], road))


def _check_answer(puzzle: Puzzle, lines: Sequence[list[_Sample]], tones: Tones, faults: Faults) -> None:
    mesh, radius = puzzle.mesh, _ROUND_TAG * pad_radius(puzzle.mesh)
    tags, points = [center(mesh, end.cell) for end in puzzle.ends], [one.point for line in lines for one in line[::2]]
    faults.add(
        "route-missing", _firsts([p for p in points if not tones.near(p, _BY_ROUTE * mesh.road, ROUTE)], mesh.road)
    )
    tones.clear([Disc(p, _ASTRAY * mesh.road) for p in points] + [Disc(tag, radius + mesh.road) for tag in tags])
    field = mesh.bounds
    rows = (complex(field.left, y) for y in range(round(field.bottom), round(field.top), mesh.road // 2))
    found = ((p, tones.line(p, p + field.width)) for p in rows)
    astray = [p + field.width * row.index(ROUTE) / len(row) for p, row in found if ROUTE in row]
    faults.add("route-astray", _firsts(astray, 2 * mesh.road))


def _check(printed: Printed, _route: list[int], tones: Tones, _inked: Sequence[Disc], faults: Faults) -> None:
    lines = [list(_samples(printed.puzzle, line)) for line in lines_of(printed.puzzle)]
    (_check_answer if printed.answer else _check_puzzle)(printed.puzzle, lines, tones, faults)


PROVING = Proving(lambda mesh: land_of(mesh).box.inset(-UNIT), IN_A_PICTURE, _check, pad_radius)
