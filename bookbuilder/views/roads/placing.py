"""Makes the diagram of a maze as smooth roads between two clearings."""

from collections.abc import Iterable
from itertools import combinations, pairwise
from math import atan2

from bookbuilder.art import paths
from bookbuilder.art.paths import PathData
from bookbuilder.base.geometry import (
    KAPPA,
    MM,
    Point,
    along,
    between,
    cosine_at,
    direction,
    distance,
)
from bookbuilder.base.lines import Cubic, chains, cubics_through, most_strands, on_cubic, side_by_side, ways_of
from bookbuilder.diagrams.answer import strand_gap
from bookbuilder.diagrams.diagram import Diagram, DiagramOptions
from bookbuilder.diagrams.style import SEAM
from bookbuilder.mesh.cells import UNIT
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.views.roads.clearings import clearing_rim
from bookbuilder.views.roads.compositions import composition_of
from bookbuilder.views.roads.drills.cells import drill_of
from bookbuilder.views.roads.drills.ways import drill_ways
from bookbuilder.views.roads.first_mazes import first_road_width
from bookbuilder.views.roads.measures import pad_radius
from bookbuilder.views.scenic.fitting import placing_of
from bookbuilder.views.scenic.land import ONE_ROAD, land_of
from bookbuilder.views.scenic.ways import SPAN, Ray, Ways, dotted, pad_rim

_FILLET = 0.95  # in road widths: how far from a fork its corners begin to round
_STRAIGHT = -0.85  # a cosine: two arms of a fork that are straighter make no corner
_FIRST_ROAD = 12 * MM  # the least width of a road at level 0

Node = tuple[float, float, bool]
"""A point, and whether it is on top. At a bridge, the road below is another line."""


def _start_of(cubic: Cubic, length: float) -> Cubic:
    """The first piece of a curve that is about so long, or all of it."""
    share = min(length / distance(cubic[0], cubic[3]), 1)
    handle = between(cubic[0], cubic[1], share)
    return cubic[0], handle, between(handle, between(cubic[1], cubic[2], share), share), on_cubic(cubic, share)


def _fillets(arms: list[Cubic], reach: float) -> list[list[Cubic]]:
    """Curves from each arm of a fork round to the next, where they make a corner."""
    stumps = sorted((_start_of(arm, reach) for arm in arms), key=lambda arm: atan2(*direction(arm[0], arm[3])))

    def back(arm: Cubic) -> Point:
        return along(arm[3], direction(arm[3], arm[2]), KAPPA * distance(arm[0], arm[3]))

    corners = ((a, b) for a, b in pairwise([*stumps, stumps[0]]) if cosine_at(a[0], a[3], b[3]) > _STRAIGHT)
    return [[(a[3], back(a), back(b), b[3])] for a, b in corners]


def _through_forks(lines: list[list[Node]], ways: dict[Node, list[Node]]) -> list[list[Node]]:
    """The lines, with the two arms of each fork that are most nearly straight joined into one."""
    by_arm = {arm: line for line in lines for arm in ((line[0], line[1]), (line[-1], line[-2]))}
    for fork, others in ways.items():
        if len(others) > 2:
            a, b = min(combinations(others, 2), key=lambda pair: cosine_at(fork[:2], pair[0][:2], pair[1][:2]))
            if (one := by_arm[fork, a]) is not (other := by_arm[fork, b]):
                one, other = (line if line[:2] == [fork, end] else line[::-1] for line, end in ((one, a), (other, b)))
                line = one[:0:-1] + other
                del by_arm[fork, a], by_arm[fork, b]
                by_arm[line[0], line[1]] = by_arm[line[-1], line[-2]] = line
    return list({id(line): line for line in by_arm.values()}.values())


def _route(points: list[Point], gap: float) -> PathData:
    """A smooth line through the points, whose retraced steps run side by side."""
    if most_strands(points) == 1:
        return paths.cubics([cubics_through(points)])
    return paths.traced([side_by_side(points, gap)], UNIT)


def road_lines(puzzle: Puzzle, route: list[int]) -> Ways:
    """The roads of a puzzle with one pair of ends. `route` is its solution, or the first part of that."""
    maze, mesh, land = puzzle.maze, puzzle.mesh, land_of(puzzle.mesh)
    if drill := drill_of(mesh):
        return drill_ways(puzzle, drill, route, mesh.road)
    under = maze.bridges

    def step(a: int, b: int) -> list[Node]:
        cells = [a, under[a, b], b] if (a, b) in under else [a, b]
        points: list[Node] = [(*mesh.centers[a], True)]
        for here, there in pairwise(cells):
            points += ((*mesh.middle(mesh.side_between[here, there]), True), (*mesh.centers[there], there == b))
        return points

    middles, doors = land.clearings, [mesh.middle(side or 0) for _, side in puzzle.ends]
    start, finish = (Ray(door, direction(middle, door)) for middle, door in zip(middles, doors))
    ways_in = [
        [(*along(mouth.point, mouth.way, -back * UNIT), True) for back in (0.5, 0.25, 0)]
        + [(*mesh.centers[end.cell], True)]
        for mouth, end in zip((start, finish), puzzle.ends)
    ]
    segments = [pair for line in (*(step(*passage) for passage in maze.passages), *ways_in) for pair in pairwise(line)]
    curves: dict[tuple[Node, Node], Cubic] = {}
    runs, ways = [], ways_of(segments)
    for line in _through_forks(chains(segments), ways):
        runs.append(run := cubics_through([(x, y) for x, y, _ in line]))
        for (a, b), cubic in zip(pairwise(line), run):
            curves[a, b], curves[b, a] = cubic, cubic[::-1]
    arms = {hub: [curves[hub, other] for other in others] for hub, others in ways.items()}
    inside = [line[0] for line in ways_in]

    def spans(cells: Iterable[int], extra: float) -> PathData:
        hubs = (arms[*mesh.centers[cell], True] for cell in cells)
        halves = ([_start_of(arm, SPAN * mesh.road + extra) for arm in hub] for hub in hubs)
        return paths.cubics([one[::-1], other] for one, other in halves)

    line = ways_in[0] + [point for pair in pairwise(route) for point in step(*pair)[1:]]
    line += ways_in[1][-2::-1] if route[-1] == puzzle.finish.cell else []
    rims = [clearing_rim(land, middle, mouth, mesh.road) for middle, mouth in zip(middles, (start, finish))]
    pads = {mesh.centers[token.cell]: pad_radius(mesh, token) for token in puzzle.tokens}
    rims += (pad_rim(center, radius) for center, radius in pads.items())
    bridges = [tunnel.under for tunnel in maze.tunnels]
    fillets = (bend for each in arms.values() if len(each) > 2 for bend in _fillets(each, _FILLET * mesh.road))
    return Ways(
        land=land,
        width=mesh.road,
        middles=paths.cubics(runs),
        fillets=paths.cubics(fillets),
        clearings=paths.cubics(rims, "h"),
        bridges=spans(bridges, 0),
        decks=spans(bridges, SEAM),
        route=_route([(x, y) for x, y, _ in line], strand_gap(route, mesh.road)),
        route_over=spans((tunnel.under for tunnel in maze.tunnels if set(route).issuperset(tunnel)), SEAM),
        mouths=(start, finish),
        tips=tuple(
            Ray(each[0][0], direction(each[0][1], each[0][0]))
            for hub, each in arms.items()
            if len(each) == 1 and hub not in inside and hub[:2] not in pads
        ),
        runs=tuple(map(dotted, runs)),
        rims=tuple(map(dotted, rims)),
        has_sky=composition_of(land).has_sky,
    )


def _least_opening(puzzle: Puzzle) -> float:
    """The least width for the road of a first maze. It narrows with the level, as the road itself does."""
    if drill := drill_of(puzzle.mesh):
        return drill.points
    return _FIRST_ROAD * first_road_width(puzzle.rating) / first_road_width(0) if puzzle.mesh.grid == ONE_ROAD else 0


_AS_A_SCENE = placing_of(road_lines, pad_radius)


def _diagram(puzzle: Puzzle, route: list[int], options: DiagramOptions) -> Diagram:
    """A drill's opening is the most that its line has room for, since its road does not shrink with the page."""
    diagram, drill = _AS_A_SCENE.diagram(puzzle, route, options), drill_of(puzzle.mesh)
    return diagram._replace(opening=drill.widest) if drill else diagram


PLACING = _AS_A_SCENE._replace(diagram=_diagram, least_opening=_least_opening)
