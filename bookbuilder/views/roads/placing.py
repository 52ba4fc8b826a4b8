"""Fits a scene's land in its frame. What the land leaves of it is sky and foreground."""

from collections.abc import Iterator

from bookbuilder.base.geometry import MM, Box, Transform
from bookbuilder.catalog.scenes import Scene
from bookbuilder.diagrams.diagram import Diagram, Dress
from bookbuilder.diagrams.fitting import Fit
from bookbuilder.diagrams.style import Gate
from bookbuilder.diagrams.tokens import tokens_of
from bookbuilder.mesh.cells import UNIT
from bookbuilder.plan.entries import Entry
from bookbuilder.puzzles.kinds import ROLES
from bookbuilder.puzzles.puzzle import Puzzle
from bookbuilder.views import Placing
from bookbuilder.views.roads.first_mazes import ROAD, road_at
from bookbuilder.views.roads.land import pad_radius
from bookbuilder.views.roads.lanes import lanes

LOWEST_SKY, _HIGHEST_SKY = 0.055, 0.3  # of the land's width
_FIRST_ROAD = 12 * MM  # the least width of a road at level 0
RIM = 1  # points, for the frame's line


def fit_scene(diagram: Diagram, frame: Box, has_sky: bool) -> Fit:
    room = frame.inset(RIM)
    at = Transform.fitting(diagram.bounds, room)
    land = at.box(diagram.bounds)
    spare = (room.height - land.height) * has_sky
    sky = min(spare, _HIGHEST_SKY * land.width) if spare > LOWEST_SKY * land.width else 0
    return Fit(at.moved(0, -sky / 2), (), 0)


def _diagram(puzzle: Puzzle, route: list[int], _dress: Dress) -> Diagram:
    linework, road = lanes(puzzle, route), puzzle.mesh.road
    start, finish = (Gate(point, (-x, -y)) for point, (x, y) in linework.mouths)
    tokens, bounds = tokens_of(puzzle, route, road, True, pad_radius=pad_radius), linework.land.box
    return Diagram("roads", None, linework, tokens, bounds, start, finish, road, road, UNIT, len(puzzle.mesh), False)


def scene_of(entry: Entry) -> Scene:
    assert entry.order.scene, "a view with a scene is always given one"
    return entry.order.scene


def _least_opening(puzzle: Puzzle) -> float:
    """The least width for the road of a first maze. It narrows with the level, as the road itself does."""
    return _FIRST_ROAD * road_at(puzzle.rating) / road_at(0) if puzzle.mesh.grid == ROAD else 0


def _remedies(entry: Entry) -> Iterator[str]:
    if scene_of(entry).is_place:
        yield "remove the scene"
    else:
        yield "leave first mazes to a chapter of their own" if min(entry.order.climb or (1,)) < 1 else "remove view"


PLACING = Placing(
    diagram=_diagram,
    fit=lambda _design, entry, frame: fit_scene(entry.diagram, frame, has_sky=bool(scene_of(entry).horizons)),
    fit_answer=lambda _design, entry, frame: fit_scene(entry.diagram, frame, has_sky=False),
    token_picture=lambda _design, entry, role, _: scene_of(entry).token_picture(ROLES[role].pictures, entry.pair or ()),
    remedies=_remedies,
    least_opening=_least_opening,
    fills_frame=True,
)
