"""What one page decides about a scene: its frame, its scale and its inks."""

from typing import NamedTuple

from bookbuilder.base.geometry import Box, Transform, clamped
from bookbuilder.catalog.colors import BLACK, from_rgb
from bookbuilder.catalog.palettes import on_ground
from bookbuilder.catalog.press import color_of
from bookbuilder.catalog.scenes import Scene
from bookbuilder.config.keys.pictures import Pair
from bookbuilder.diagrams.lanes import Lanes
from bookbuilder.diagrams.pen import THINNEST, Pen
from bookbuilder.diagrams.staging import Stage, fit_scene, stage
from bookbuilder.mesh.first.ribbon import ROAD
from bookbuilder.paint.maze.pens import pen_for
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.scenery.look import Look

_HEAVIEST = 0.2  # of a road's width: with heavier edges, two roads would meet


class View(NamedTuple):
    design: Design
    scene: Scene
    pair: Pair | None
    roles: frozenset[str]  # of its tokens
    lanes: Lanes
    stage: Stage  # in the mesh's units
    at: Transform
    look: Look
    pen: Pen
    turn: int  # one more for each page of this scene, from a start that the seed gives
    calm: float  # from 1 at the first level, whose pages have fewer and larger things, to 0 from level 1 up

    @property
    def mm(self) -> float:
        """The points that a millimeter of a Letter page has shrunk or grown to."""
        return self.lanes.land.millimeter * self.at.scale


def view_of(design: Design, entry: Entry, frame: Box, answer: bool = False) -> View:
    lanes, scene = entry.diagram.linework, entry.scene
    assert scene and isinstance(lanes, Lanes)
    at = fit_scene(entry.diagram, frame, bool(scene.horizons) and not answer).at
    pen = pen_for(design, entry, at.scale, answer)
    turn = design.flavor + entry.chapter + entry.order.scene_turn
    colors = scene.palettes[turn % len(scene.palettes)]
    if pen.own_fill:
        red, green, blue = color_of(pen.own_fill)
        colors = on_ground(colors, (red, green, blue))
    if not answer:
        weight = entry.order.style.wall_weight or lanes.edge * at.scale
        pen = pen._replace(
            wall=pen.own_wall or (from_rgb(*colors.edge) if design.inks.in_color else BLACK),
            weight=clamped(weight, THINNEST, max(_HEAVIEST * lanes.width * at.scale, THINNEST)),
        )
    where, look = stage(lanes.land.box, at, frame, answer), Look(colors, design.inks.in_color, answer)
    roles = frozenset(token.role for token in entry.puzzle.tokens)
    calm = max(1 - entry.puzzle.rating, 0) if entry.puzzle.mesh.grid == ROAD else 0
    return View(design, scene, entry.pair, roles, lanes, where, at, look, pen, turn, calm)
