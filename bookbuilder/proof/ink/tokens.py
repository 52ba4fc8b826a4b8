"""Finds each token in its cell and each arrow in its door, from the mesh alone.

A token is an island: ink with paper between it and the edge of its cell. A wall or a route's line runs on to that edge,
and so never passes for one.
"""

from cmath import pi, rect
from itertools import combinations

from bookbuilder import views
from bookbuilder.base.lines import point_along
from bookbuilder.mesh.cells import Passage
from bookbuilder.proof.ink.printed import Faults, Printed, center, halfway, middle
from bookbuilder.proof.ink.tones import PAPER, Disc, Tones
from bookbuilder.puzzles.kinds import numbered_cells
from bookbuilder.puzzles.puzzle import Puzzle, Token

_RAYS = [rect(1, 2 * pi * n / 24) for n in range(24)]
# Of the way from a cell's center to its nearest wall.
_REACH = 0.97  # a token keeps within it
_HEART = 0.55  # any token but a picture has ink within it
_AMID_CURVES = 0.72  # and so has a picture within this, where walls that flow may cut into its cell
_IN_RING = 0.84  # or within this on a pad, where a ring may lie round it
_SHARES = [n / 8 for n in range(9)]  # along each side, to find the nearest
_CUTS = (0, 0.12, 0.2, 0.28, 0.36)  # how far a line may cut a corner, of the way to the middle between its two doors
# An arrow is no longer than either of these.
_OF_OPENING = 1.2  # times the narrowest
_OF_STEP = 0.68  # of the way between two centers
# Of an arrow's length, from its middle.
_HEAD = 0.08  # forward, to where its head is near its widest
_TAIL = 0.3  # back, to where its shaft is whole
_ROUND_ARROW = 0.6  # as far as its ink may lie
_WIDER = 1.4  # a head is so many times as wide as its shaft
_SHUT = 0.94  # ink across so much of an opening is no arrow but a wall
_PAPER = bytes([PAPER])


def check_tokens(printed: Printed, route: list[int], tones: Tones, faults: Faults) -> list[Disc]:
    """Notes each fault, and returns the places where such ink belongs in the way. `route` is empty for a puzzle."""
    puzzle = printed.puzzle
    if not (puzzle.tokens or puzzle.arrows):
        return []
    ink = _TokenInk(puzzle, printed.as_roads, tones)
    discs, arrows = list(map(ink.space, puzzle.tokens)), list(map(ink.place, puzzle.arrows))
    for token, space in zip(puzzle.tokens, discs):
        if not ink.is_there(token, space):
            faults.add("token-missing", [space.middle])
    for spot, run in arrows:
        if rule := ink.arrow_fault(spot, run):
            faults.add(rule, [spot])
    discs += (Disc(spot, _ROUND_ARROW * abs(run)) for spot, run in arrows)
    return discs + [Disc(center(puzzle.mesh, cell), ink.opening / 2) for cell in numbered_cells(puzzle, route)]


class _TokenInk:
    def __init__(self, puzzle: Puzzle, as_roads: bool, tones: Tones) -> None:
        self.puzzle, self.mesh, self.as_roads, self.tones = puzzle, puzzle.mesh, as_roads, tones
        self.pad_radius = views.proving(puzzle.view).pad_radius
        self.opening = self.mesh.road if as_roads else self.mesh.narrowest

    def space(self, token: Token) -> Disc:
        """The disc that a token may take up."""
        mesh, hub = self.mesh, center(self.mesh, token.cell)
        if self.pad_radius or self.as_roads:
            return Disc(hub, _REACH * (self.pad_radius(mesh, token) if self.pad_radius else mesh.road / 2))
        sides = map(mesh.sides.__getitem__, mesh.sides_round[token.cell])
        rim = (complex(*point_along(a, b, curve, share)) for a, b, _, _, curve in sides for share in _SHARES)
        return Disc(hub, _REACH * min(abs(p - hub) for p in rim))

    def _door(self, cell: int, other: int) -> complex:
        side = self.mesh.side_between[cell, other]
        is_halfway = self.as_roads and not self.pad_radius and side not in self.mesh.crooked
        return halfway(self.mesh, cell, other) if is_halfway else middle(self.mesh, side)

    def _is_run_through(self, cell: int, space: Disc) -> bool:
        """Whether a line runs from one of a cell's doors to another. It need not pass the center."""
        mesh, hub = self.mesh, space.middle
        others = (other for other in mesh.neighbours[cell] if self.puzzle.maze.doors[mesh.side_between[cell, other]])
        doors = [hub + (way := self._door(cell, other) - hub) * space.radius / abs(way) for other in others]
        lines = (
            [a, (a + hub) / 2, hub + ((a + b) / 2 - hub) * cut, (b + hub) / 2, b]
            for a, b in combinations(doors, 2)
            for cut in _CUTS
        )
        return any(PAPER not in self.tones.along(line) for line in lines)

    def is_there(self, token: Token, space: Disc) -> bool:
        hub, radius = space
        is_flowing = not (self.as_roads or self.mesh.flow == "never")
        of_picture = _IN_RING if self.pad_radius else _AMID_CURVES if is_flowing else _REACH
        heart = _HEART if token.text else of_picture
        rays = [self.tones.line(hub, hub + way * radius) for way in _RAYS]
        # Without the wall or the line at its far end, a ray's last ink is the token's.
        inner = (ray[: max(ray.rfind(_PAPER), 0)][: round(heart * len(ray))] for ray in rays)
        shut = (way for way, ray in zip(_RAYS, rays) if PAPER not in ray)  # but a square has room in its corners
        corners = (hub + way * radius / max(abs(way.real), abs(way.imag)) for way in shut)
        has_ink = any(part.strip(_PAPER) for part in inner)
        is_island = all(PAPER in self.tones.line(hub, corner) for corner in corners)
        return has_ink and is_island and not self._is_run_through(token.cell, space)

    def place(self, arrow: Passage) -> tuple[complex, complex]:
        """The middle of an arrow, and the way from its tail to its tip."""
        mesh, (tail, head) = self.mesh, arrow
        step, side = center(mesh, head) - center(mesh, tail), mesh.side_between[arrow]
        ahead = step / abs(step) if self.as_roads else complex(*mesh.normal(side))
        ahead *= 1 if (step / ahead).real > 0 else -1
        return self._door(tail, head), ahead * min(_OF_OPENING * self.opening, _OF_STEP * abs(step))

    def _width(self, p: complex, run: complex) -> float:
        """The width of the ink that lies across that point, as a share of the opening."""
        aside = 1j * run / abs(run) * self.opening / 2
        halves = [self.tones.line(p, p + way) for way in (aside, -aside)]
        return sum((half + _PAPER).index(_PAPER) / len(half) for half in halves) / 2

    def arrow_fault(self, spot: complex, run: complex) -> str:
        """The rule that an arrow's ink breaks. Empty if it breaks none."""
        if self._width(spot, run) > _SHUT:
            return "passage-blocked"
        shares = (_HEAD, -_TAIL, -_HEAD, _TAIL)
        head, shaft, turned_head, turned_shaft = (self._width(spot + run * share, run) for share in shares)
        if shaft and head > _WIDER * min(shaft, turned_head) and head > turned_head:
            return ""
        return "arrow-turned" if turned_shaft and turned_head > _WIDER * min(turned_shaft, head) else "token-missing"
