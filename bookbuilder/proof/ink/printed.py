"""A printed maze as the proof knows it: where it belongs, the places in its mesh, and the rules that it may break.

Places are complex numbers in the mesh's units, so that they can be added and turned.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from bookbuilder.base.errors import counted
from bookbuilder.base.geometry import MM, Box, Point, Transform
from bookbuilder.carve.maze import Maze
from bookbuilder.catalog.cutting import Cutting
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Passage, way_out
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import flood, links_of
from bookbuilder.proof.finding import Finding
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import Puzzle

# For each rule: what the maze has, the thing that is counted, and what is wanted.
_WORDS = {
    "wall-missing": ("{} missing or broken", "wall", "every wall must be printed whole"),
    "passage-blocked": ("{} blocked", "passage", "every passage must be open"),
    "opening-blocked": ("{} blocked", "opening", "the ways in and out must be open"),
    "road-width": ("{} of another width", "road", "a road must print as wide as was asked"),
    "line-touched": ("ink beside a line in {}", "place", "lines must cross with a gap, and touch nothing else"),
    "route-shown": ("a route or other grey ink in {}", "passage", "a puzzle must not show a route"),
    "route-missing": ("its route missing at {}", "point", "an answer must draw the whole route"),
    "route-astray": ("a route in {} off its own", "passage", "an answer must draw no other way"),
    "token-missing": ("{} missing", "token or arrow", "every token and arrow must be printed"),
    "arrow-turned": ("{} turned round", "arrow", "every arrow must point the way that its passage is taken"),
    "marker-missing": ("{} missing or broken", "arrow", "the arrows at the ends must be printed"),
    "marker-crossed": ("ink across {}", "marker", "no arrow or picture may touch a wall or a drawing"),
    "word-astray": ("{} missing or far from its opening", "word", "the word for an end must stand by its own arrow"),
}
RULES = (*_WORDS, "no-way-through")
_PICTURE = 0.92  # how much of the way to a room's nearest wall its picture may take


class Signpost(NamedTuple):
    """An arrow and its picture, label, dot, star or word. Lengths are points on the page."""

    shaft: tuple[Point, ...]  # a cubic curve
    tip: Point
    head: float  # its length
    box: Box
    word: Box | None  # for its label, or for "Start" or "Finish" if the theme has them


class Printed(NamedTuple):
    """One maze on one page."""

    number: int
    puzzle: Puzzle
    page: int  # from 1, in file order
    at: Transform  # from the mesh's units to points from the lower left of the MediaBox
    answer: bool
    closed: bool  # printed with no openings
    as_roads: bool  # its ink runs along the paths, as in a scene or in the style `roads`
    sideways: bool  # turned a quarter anticlockwise about that corner
    signposts: tuple[Signpost, ...]
    zoom: float = 1  # how many times larger the page prints than these places have it
    cutting: Cutting | None = None  # of a page in tiles: `page` is then the first, and the places are on the poster
    has_tokens: bool = True  # a small answer may go without them
    has_guide: bool = False  # dots run along the middle of its road


def center(mesh: Mesh, cell: int) -> complex:
    return complex(*mesh.centers[cell])


def middle(mesh: Mesh, side: int) -> complex:
    return complex(*mesh.middle(side))


def halfway(mesh: Mesh, cell: int, other: int) -> complex:
    """The middle of the road between two neighbours, which follows the ring if they share one."""
    if arc := mesh.ring_through(cell, other):
        return complex(*arc.at(mesh.centers[cell], mesh.centers[other], 0.5))
    return (center(mesh, cell) + center(mesh, other)) / 2


def threshold(maze: Maze, side: int, further: float = 0) -> complex:
    """Where the way through an opening reaches open paper."""
    door, outward = maze.mesh.middle(side), maze.mesh.normal(side)
    gap = way_out(maze.mesh.outline, door, outward) + UNIT / 10 if maze.mesh.is_stepped else 0
    return complex(*door) + complex(*outward) * (gap + further)


def picture_reach(mesh: Mesh, room: int) -> float:
    return _PICTURE * mesh.clearance(room)


def passage_of(cell: int, other: int) -> Passage:
    """A pair of cells in one order, whichever way it is walked."""
    return (cell, other) if cell < other else (other, cell)


def distance_to_step(p: complex, a: complex, b: complex) -> float:
    share = min(max(((p - a) / (b - a)).real, 0), 1)
    return abs(p - a - (b - a) * share)


class Faults:
    """Where one maze breaks each rule, in its mesh's units."""

    def __init__(self, printed: Printed, page_height: float) -> None:
        self._printed, self._page_height = printed, page_height
        self._spots: dict[str, list[complex]] = {rule: [] for rule in _WORDS}
        self._blocked: dict[Passage, complex] = {}

    def add(self, rule: str, spots: Iterable[complex]) -> None:
        self._spots[rule] += spots

    def block(self, blocked: dict[Passage, complex]) -> None:
        """Notes blocked passages and openings, each with the place of the ink that lies across it."""
        self._blocked |= blocked
        for passage, spot in blocked.items():
            self.add("opening-blocked" if OUTSIDE in passage else "passage-blocked", [spot])

    def findings(self) -> Iterator[Finding]:
        number, page = self._printed.number, self._printed.page
        name = f"the answer to maze {number}" if self._printed.answer else f"maze {number}"
        for rule, (what, noun, wanted) in _WORDS.items():
            if spots := self._spots[rule]:
                topmost = self._in_words(min(spots, key=lambda spot: (-round(spot.imag), spot.real)))
                where = f"the first {topmost}" if len(spots) > 1 else topmost
                yield Finding(page, rule, f"{name} has {what.format(counted(len(spots), noun))}, {where}", wanted)
        if cuts := self._cuts():
            measured = f"{name} has no way from start to finish: the route is first cut {self._in_words(cuts[0])}"
            yield Finding(page, "no-way-through", measured, "start and finish must connect")

    def _in_words(self, spot: complex) -> str:
        x, y = self._printed.at.point((spot.real, spot.imag))
        if self._printed.sideways:
            x, y = -y, x
        left, top = (self._printed.zoom * points / MM for points in (x, self._page_height - y))
        return f"{left:.0f} mm from the left and {top:.0f} mm from the top" + " of the poster" * bool(
            self._printed.cutting
        )

    def _cuts(self) -> list[complex]:
        """Where each route is blocked, unless what is still open leads round."""
        puzzle, blocked, cuts = self._printed.puzzle, self._blocked, list[complex]()
        for one in puzzle.by_pair if blocked else ():
            links = links_of(len(puzzle.mesh), (pair for pair in puzzle.passages if passage_of(*pair) not in blocked))
            reached = flood(links, [one.start.cell])[one.finish.cell] >= 0
            steps = [passage_of(*pair) for pair in pairwise([OUTSIDE, *solution(one), OUTSIDE])]
            cuts += (blocked[step] for step in steps if step in blocked and (OUTSIDE in step or not reached))
        return cuts
