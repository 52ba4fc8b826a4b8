"""Fits a scene's land in a frame. What the land leaves of the frame is sky and foreground."""

from collections.abc import Callable
from functools import partial

from bookbuilder.art.drawings.outlines import points_along
from bookbuilder.base.geometry import Box, Transform, distance
from bookbuilder.catalog.scenes import Scene
from bookbuilder.config.keys.scenes import plain_ground
from bookbuilder.diagrams.diagram import Diagram, DiagramOptions, Spot, tokens_of
from bookbuilder.diagrams.fitting import Fit
from bookbuilder.diagrams.style import Gate
from bookbuilder.mesh.cells import UNIT
from bookbuilder.plan.entries import Entry
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.views import Placing
from bookbuilder.views.scenic.ways import PadRadius, Ways

LOWEST_SKY, _HIGHEST_SKY = 0.055, 0.3  # of the land's width
RIM = 1  # points, for the frame's line


def scene_of(entry: Entry) -> Scene:
    """A maze's scene; or for a line drawing, which has none, a plain ground."""
    return entry.order.scene or plain_ground().scene


def ways_of_entry(entry: Entry) -> Ways:
    ways = entry.diagram.linework
    assert isinstance(ways, Ways)
    return ways


def has_sky(entry: Entry) -> bool:
    return bool(scene_of(entry).horizons) and ways_of_entry(entry).has_sky


def fit_scene(diagram: Diagram, frame: Box, with_sky: bool) -> Fit:
    room = frame.inset(RIM)
    at = Transform.fitting(diagram.bounds, room)
    land = at.box(diagram.bounds)
    spare = (room.height - land.height) * with_sky
    sky = min(spare, _HIGHEST_SKY * land.width) if spare > LOWEST_SKY * land.width else 0
    return Fit(at.moved(0, -sky / 2), (), 0)


def _on_its_way(spot: Spot, ways: Ways) -> Spot:
    """A spot on the middle of its way, which in a bend passes inside the cell's center."""
    nearest = min(points_along(ways.middles), key=partial(distance, spot.center))
    return spot._replace(center=nearest) if distance(nearest, spot.center) < ways.width / 2 else spot


def placing_of(lines: Callable[[Puzzle, list[int]], Ways], pad_radius: PadRadius) -> Placing:
    """The placing of a view whose ways, for a puzzle and its route, are those `lines`."""

    def diagram(puzzle: Puzzle, route: list[int], _options: DiagramOptions) -> Diagram:
        ways, road = lines(puzzle, route), puzzle.mesh.road
        gates = tuple(Gate(point, (-x, -y)) for point, (x, y) in ways.mouths)
        tokens, bounds = tokens_of(puzzle, route, road, True, pad_radius=pad_radius), ways.land.box
        tokens = tokens._replace(turns=tuple(_on_its_way(spot, ways) for spot in tokens.turns))
        return Diagram("roads", None, ways, tokens, bounds, gates, road, road, UNIT, len(puzzle.mesh), is_disc=False)

    return Placing(
        diagram=diagram,
        fit=lambda _design, entry, frame: fit_scene(entry.diagram, frame, has_sky(entry)),
        fit_answer=lambda _design, entry, frame: fit_scene(entry.diagram, frame, with_sky=False),
        shows_picture=lambda _entry, _room: True,
        fills_frame=True,
    )
