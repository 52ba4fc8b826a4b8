"""The proof in ink: holds the pixels of a finished page against the mazes that belong on it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from math import sqrt
from typing import NamedTuple

from PIL import Image

from bookbuilder.base.errors import counted
from bookbuilder.base.geometry import INCH, MM, Box, Point, Transform
from bookbuilder.mesh.cells import OUTSIDE, UNIT, Passage
from bookbuilder.mesh.walks import flood, links_of
from bookbuilder.proof.finding import Finding
from bookbuilder.proof.ink.markers import Signpost, marker_faults
from bookbuilder.proof.ink.roads import RoadInk, halfway
from bookbuilder.proof.ink.scenes import IN_A_SCENE, SceneInk
from bookbuilder.proof.ink.tokens import Disc, TokenInk
from bookbuilder.proof.ink.tones import IN_A_PUZZLE, IN_AN_ANSWER, PAPER, ROUTE, WALL, Tones, Way
from bookbuilder.proof.ink.walls import center, middle, missing_walls, threshold, ways
from bookbuilder.proof.reading.document import OpenPdf
from bookbuilder.puzzles.kinds import solution
from bookbuilder.puzzles.puzzle import Puzzle

_LEAST_DPI = 150  # the thinnest wall is then a pixel and a half
_TOKEN_DPI = 200  # for the thread of paper between a token and a line
_PIXELS_ACROSS = 14  # the narrowest way
_MOST_PIXELS = 80e6  # more than any page that the builder makes; one from elsewhere may be huge
_PAST_OPENING = 0.5  # points: a puzzle's arrow starts twice as far out, but an answer's hardly further
_ROUTE_LEEWAY = 0.16 * UNIT
# A slanting line can leave an edge for a pixel and touch it again.
_STROKE = re.compile(b"%c(?:.?%c)*" % (WALL, WALL))

_WORDS = {
    "wall-missing": ("{} missing or broken", "wall", "every wall must be printed whole"),
    "passage-blocked": ("{} blocked", "passage", "every passage must be open"),
    "opening-blocked": ("{} blocked", "opening", "the ways in and out must be open"),
    "route-shown": ("a route or other grey ink in {}", "passage", "a puzzle must not show a route"),
    "route-missing": ("its route missing at {}", "point", "an answer must draw the whole route"),
    "route-astray": ("a route in {} off its own", "passage", "an answer must draw no other way"),
    "token-missing": ("{} missing", "token or arrow", "every token and arrow must be printed"),
    "arrow-turned": ("{} turned round", "arrow", "every arrow must point the way that its passage is taken"),
    "marker-missing": ("{} missing or broken", "arrow", "the arrows at the ends must be printed"),
    "marker-crossed": ("ink across {}", "marker", "no arrow or picture may touch a wall or a drawing"),
}
RULES = (*_WORDS, "no-way-through")


class Printed(NamedTuple):
    """One maze on one page."""

    number: int
    puzzle: Puzzle
    page: int  # from 1, in file order
    at: Transform  # from the mesh's units to points from the lower left of the MediaBox
    answer: bool = False
    closed: bool = False  # printed with no openings
    as_roads: bool = False
    sideways: bool = False  # turned a quarter anticlockwise about that corner
    signposts: tuple[Signpost, ...] = ()


def prove(doc: OpenPdf, printed: Iterable[Printed]) -> list[Finding]:
    """Findings in page order."""
    findings: list[Finding] = []
    for page, group in groupby(sorted(printed, key=lambda one: one.page), lambda one: one.page):
        mazes, (width, height) = list(group), doc.sheets[page].size
        dpi = min(max(_LEAST_DPI, *map(_dpi, mazes)), sqrt(_MOST_PIXELS / (width * height)))
        # Unsmoothed, so that the grey fringe of a wall is never taken for a route.
        picture = doc.render(page, dpi, smooth=False)
        turned = picture.transpose(Image.Transpose.ROTATE_270) if any(one.sideways for one in mazes) else picture
        for one in mazes:
            findings += _findings(one, turned if one.sideways else picture, (width * INCH, height * INCH))
    return findings


def _dpi(printed: Printed) -> float:
    mesh = printed.puzzle.mesh
    # A triangle is much narrower inside than at its openings.
    inside = 2 * abs(middle(mesh, 0) - center(mesh, 0))
    narrowest = mesh.road if printed.as_roads else min(mesh.narrowest, max(inside, UNIT / 4))
    dpi = _PIXELS_ACROSS * INCH / (narrowest * printed.at.scale)
    return max(2 * dpi, _TOKEN_DPI) if printed.puzzle.tokens or printed.puzzle.arrows else dpi


def _findings(printed: Printed, picture: Image.Image, size: Point) -> Iterator[Finding]:
    """`size` is the page's. The picture of it stands the same way up as the maze."""
    maze = printed.puzzle.maze
    seen, at = (size[::-1], printed.at.moved(0, size[0])) if printed.sideways else (size, printed.at)
    extent = Box.around([*maze.mesh.bounds.corners, *(p for loop in maze.mesh.outline for p in loop)])
    if land := maze.mesh.land:
        tones = Tones(picture, seen, at, land.box.inset(-UNIT), IN_AN_ANSWER if printed.answer else IN_A_SCENE)
        spots, blocked = _faults_in_scene(printed, tones)
    else:
        tones = Tones(picture, seen, at, extent.inset(-0.7 * UNIT), IN_AN_ANSWER if printed.answer else IN_A_PUZZLE)
        spots, blocked = _faults(printed, tones)
    for passage, blockage in blocked.items():
        spots["opening-blocked" if OUTSIDE in passage else "passage-blocked"].append(blockage)
    for rule, spot in (fault for post in printed.signposts for fault in marker_faults(post, picture, size)):
        spots[rule].append(complex(*printed.at.inverse.point(spot)))
    name = f"the answer to maze {printed.number}" if printed.answer else f"maze {printed.number}"

    def place(spot: complex) -> str:
        x, y = printed.at.point((spot.real, spot.imag))
        x, y = (-y, x) if printed.sideways else (x, y)
        return f"{x / MM:.0f} mm from the left and {(size[1] - y) / MM:.0f} mm from the top"

    for rule, (what, noun, wanted) in _WORDS.items():
        if found := spots[rule]:
            first = min(found, key=lambda spot: (-round(spot.imag), spot.real))
            many = counted(len(found), noun)
            measured = f"{name} has {what.format(many)}, {'the first ' * (len(found) > 1)}{place(first)}"
            yield Finding(printed.page, rule, measured, wanted)
    if cuts := _cuts(printed.puzzle, blocked):
        measured = f"{name} has no way from start to finish: the route is first cut {place(cuts[0])}"
        yield Finding(printed.page, "no-way-through", measured, "start and finish must connect")


def _find_tokens(printed: Printed, tones: Tones, spots: dict[str, list[complex]]) -> list[Disc]:
    """Adds their faults to `spots`, and returns the places where their ink belongs."""
    if not (printed.puzzle.tokens or printed.puzzle.arrows):
        return []
    ink = TokenInk(printed.puzzle, printed.as_roads, tones)
    for rule, spot in ink.faults():
        spots[rule].append(spot)
    return ink.discs(solution(printed.puzzle) if printed.answer else [])


def _faults_in_scene(printed: Printed, tones: Tones) -> tuple[dict[str, list[complex]], dict[Passage, complex]]:
    spots = {rule: list[complex]() for rule in _WORDS}
    ink = SceneInk(printed.puzzle, tones, _find_tokens(printed, tones, spots))
    spots["wall-missing"] = list(ink.gaps())
    if printed.answer:
        spots["route-missing"], spots["route-astray"] = ink.route_faults(solution(printed.puzzle))
    else:
        spots["marker-missing"] = list(ink.missing_arrow())
    return spots, ink.blocked()


def _faults(printed: Printed, tones: Tones) -> tuple[dict[str, list[complex]], dict[Passage, complex]]:
    """Where each rule is broken, and the passages and openings that are blocked."""
    puzzle, maze = printed.puzzle, printed.puzzle.maze
    openings = [] if printed.closed else list(puzzle.ends)
    further = 0 if printed.answer else _PAST_OPENING / printed.at.scale
    spots: dict[str, list[complex]] = {rule: [] for rule in _WORDS}
    discs = _find_tokens(printed, tones, spots)
    route = solution(puzzle) if printed.answer else []
    crossed = _bridges_over(puzzle, route)
    if printed.as_roads:
        roads = RoadInk(puzzle, openings, further, tones)
        spots["wall-missing"], lines = list(roads.gaps({*crossed, *route})), roads.ways()
    else:
        spots["wall-missing"] = list(missing_walls(maze, openings, tones))
        lines = ways(maze, openings, further)

    tones.clear(discs)
    on_route = {*route, *crossed, OUTSIDE} if route else set()
    blocked: dict[Passage, complex] = {}
    marked: dict[Passage, complex] = {}
    for way in lines:
        seen = tones.along(way.points)
        if seen.count(PAPER) == len(seen):
            continue
        passage = _passage(way.cell, way.other)
        strokes = [stroke.start() for stroke in _STROKE.finditer(seen)]
        if len(strokes) > way.tunnel:
            blocked[passage] = _point_along(way.points, strokes[0] / len(seen))
        is_branching_off = (
            printed.as_roads and way.cell in on_route
        )  # such an arm may be shorter than the route is wide
        if not is_branching_off and (stray := _stray(way, seen, on_route)) >= 0:
            marked[passage] = _point_along(way.points, stray / len(seen))
    spots["route-astray" if route else "route-shown"] = list(marked.values())
    if route:
        stations = (each for each in _stations(printed, route) if all(abs(each[0] - at) > far for at, far in discs))
        missed = (each for each in stations if not any(tones.near(p, _ROUTE_LEEWAY, ROUTE) for p in each))
        spots["route-missing"] = [each[0] for each in missed]
    return spots, blocked


def _bridges_over(puzzle: Puzzle, route: list[int]) -> set[int]:
    """The route is drawn straight across those that it passes under."""
    steps = {_passage(*step) for step in pairwise(route)}
    return {under for a, under, b in puzzle.maze.tunnels if _passage(a, b) in steps}


def _passage(cell: int, other: int) -> Passage:
    return (cell, other) if cell < other else (other, cell)


def _stray(way: Way, seen: bytes, on_route: set[int]) -> int:
    """The first pixel of route where there should be none, or -1."""
    clear_here, clear_there = way.cell not in on_route, way.other not in on_route and not way.tunnel
    if clear_here and clear_there:
        return seen.find(ROUTE)
    # The route may fill its own cells to their sides, and may cross the bridge over a tunnel.
    tip = len(seen) // 5 + 1
    return seen.find(ROUTE, 0, tip) if clear_here else seen.find(ROUTE, -tip) if clear_there else -1


def _point_along(points: Sequence[complex], share: float) -> complex:
    """By steps across and down, as pixels are counted."""
    steps = [(a, b, abs((b - a).real) + abs((b - a).imag)) for a, b in pairwise(points)]
    left = share * sum(length for _, _, length in steps)
    for a, b, length in steps:
        if left < length:
            return a + (b - a) * (left / length)
        left -= length
    return points[-1]


def _stations(printed: Printed, route: list[int]) -> list[tuple[complex, ...]]:
    """Points that the route passes near: where it enters and leaves each cell, and one of two between."""
    puzzle, maze, mesh = printed.puzzle, printed.puzzle.maze, printed.puzzle.mesh
    under = {_passage(a, b): cell for a, cell, b in maze.tunnels}

    def door(cell: int, other: int) -> complex:
        if (bridge := under.get(_passage(cell, other))) is not None:
            return (center(mesh, cell) + 3 * halfway(mesh, cell, bridge)) / 4
        if (cell, other) not in mesh.side_between:  # stairs
            return center(mesh, cell)
        if printed.as_roads and mesh.side_between[cell, other] not in mesh.crooked:
            return halfway(mesh, cell, other)
        return middle(mesh, mesh.side_between[cell, other])

    # A room has no opening, and the route stops short of its middle.
    outside = {cell: threshold(maze, side) for cell, side in (puzzle.start, puzzle.finish) if side is not None}
    stations: list[tuple[complex, ...]] = [(p,) for p in outside.values()]
    for before, cell, after in zip([OUTSIDE, *route], route, [*route[1:], OUTSIDE]):
        if cell != mesh.room:
            hub = center(mesh, cell)
            enters, leaves = (
                _toward(hub, outside[cell], UNIT / 2) if other == OUTSIDE else door(cell, other)
                for other in (before, after)
            )
            stations += [(enters,), ((enters + 2 * hub + leaves) / 4, hub), (leaves,)]
    return list(dict.fromkeys(stations))


def _toward(start: complex, end: complex, most: float) -> complex:
    return start + (end - start) * min(1, most / abs(end - start))


def _cuts(puzzle: Puzzle, blocked: dict[Passage, complex]) -> list[complex]:
    """Where the route is blocked, unless what is still open leads round."""
    if not blocked:
        return []
    steps = [_passage(*pair) for pair in pairwise([OUTSIDE, *solution(puzzle), OUTSIDE])]
    still_open = [pair for pair in puzzle.passages if _passage(*pair) not in blocked]
    reached = flood(links_of(len(puzzle.mesh), still_open), [puzzle.start.cell])[puzzle.finish.cell] >= 0
    return [blocked[step] for step in steps if step in blocked and (OUTSIDE in step or not reached)]
