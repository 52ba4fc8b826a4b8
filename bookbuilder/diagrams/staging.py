"""Fits a scene's land in its frame. What the land leaves of it is sky and foreground."""

from typing import NamedTuple

from bookbuilder.base.geometry import Box, Transform
from bookbuilder.diagrams.diagram import Diagram
from bookbuilder.diagrams.ends.markers import Fit

_LOWEST_SKY, _HIGHEST_SKY = 0.055, 0.3  # of the land's width
_RIM = 1  # points, for the frame's line


class Stage(NamedTuple):
    frame: Box
    ground: Box
    sky: Box | None  # with the horizon


def fit_scene(diagram: Diagram, frame: Box, has_sky: bool) -> Fit:
    room = frame.inset(_RIM)
    at = Transform.fitting(diagram.bounds, room)
    land = at.box(diagram.bounds)
    spare = (room.height - land.height) * has_sky
    sky = min(spare, _HIGHEST_SKY * land.width) if spare > _LOWEST_SKY * land.width else 0
    return Fit(at.moved(0, -sky / 2), (), 0)


def stage(land: Box, at: Transform, room: Box, answer: bool) -> Stage:
    """For land that `fit_scene` has put in that room. An answer shows only the land."""
    if answer:
        return Stage(land, land, None)
    frame = at.inverse.box(room.inset(_RIM))
    sky = (frame.top - land.top) - (land.bottom - frame.bottom)
    if sky < _LOWEST_SKY * land.width / 2:
        return Stage(frame, frame, None)
    return Stage(frame, frame.less(top=sky), frame.head(sky))
