"""Fits a bare maze inside the frame of its scene. With no scene, it is placed as any bare maze is."""

from bookbuilder.base.geometry import Box, clamped
from bookbuilder.config.keys.assets import Picture
from bookbuilder.diagrams.fitting import Fit
from bookbuilder.diagrams.markers import Marker, enclosing
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.placing.heading import Heading
from bookbuilder.plan.placing.legibility import fineness
from bookbuilder.puzzles.kinds import ROLES
from bookbuilder.views.bare.placing import PLACING as BARE

_MARGIN, _BESIDE_PANEL = 0.028, 0.047  # of the frame's size: round any maze, and more beside one that is no figure
_LEAST_MARGIN = 6  # points, which keep a marker clear of the frame's line and of its round corners
_ROOMY = 1.3  # times the theme's least opening: a finer maze needs the room more than its scene does
CLEARING_BY_SIGN, ROUND_SIGN = 0.61, 2.8  # from a sign's middle to its clearing's edge: in its sizes, plus points
_FROM_FRAME, _MOST_SHRUNK = 4, 0.85  # points to a clearing, and the share of its size that a sign keeps for that
_SUNK = 0.45  # of the height that is spare under a maze, which it gives to the sky


def is_on_panel(entry: Entry) -> bool:
    """Whether the maze's own rim is its edge, and not the outline of a figure."""
    return not entry.puzzle.mesh.outline or entry.puzzle.mesh.goes_round_outline


def _inside(frame: Box) -> Box:
    return frame.inset(max(_MARGIN * min(frame.width, frame.height), _LEAST_MARGIN))


def _off_frame(marker: Marker, frame: Box) -> Marker:
    """A marker whose sign is small enough for its clearing to lie in a frame, which is in the same coordinates."""
    (x, y), size = marker.box.center, marker.box.width
    room = min(x - frame.left, frame.right - x, y - frame.bottom, frame.top - y) - _FROM_FRAME - ROUND_SIGN
    return marker._replace(box=Box.at((x, y), clamped(room / CLEARING_BY_SIGN, _MOST_SHRUNK * size, size)))


def _settled(entry: Entry, fitted: Fit, frame: Box) -> Fit:
    """A fit that leaves more room over the maze than under it, and room round its pictures."""
    ends = (box for marker in fitted.markers for box in (marker.extent(fitted.arrow), marker.word) if box)
    whole = enclosing([fitted.at.box(entry.diagram.bounds), *(box.moved(*fitted.at[1:]) for box in ends)])
    at = fitted.at.moved(0, -_SUNK * (whole.bottom - _inside(frame).bottom))
    markers = tuple(_off_frame(one, frame.moved(-at.dx, -at.dy)) if entry.pair else one for one in fitted.markers)
    return Fit(at, markers, fitted.arrow)


def _fit(design: Design, entry: Entry, frame: Box) -> Fit:
    if not entry.order.scene:
        return BARE.fit(design, entry, frame)
    room = _inside(frame)
    if is_on_panel(entry):
        framed = BARE.fit(design, entry, room.inset(_BESIDE_PANEL * frame.width, 0))
        if fineness(design, entry, framed) > _ROOMY:
            return _settled(entry, framed, frame)
    return _settled(entry, BARE.fit(design, entry, room), frame)


def _fit_squeezed(design: Design, entry: Entry, frame: Box) -> Fit | None:
    return BARE.fit_squeezed(design, entry, _inside(frame) if entry.order.scene else frame)


def _fit_in_corners(
    design: Design, entry: Entry, head: Box, room: Box, footer: float, taken: float
) -> tuple[Heading, Fit] | None:
    return None if entry.order.scene else BARE.fit_in_corners(design, entry, head, room, footer, taken)


def _token_picture(design: Design, entry: Entry, role: str, room: float) -> Picture | None:
    """The scene's own, where a bare maze would have a picture."""
    usual, scene = BARE.token_picture(design, entry, role, room), entry.order.scene
    return scene.token_picture(ROLES[role].pictures, entry.pair or ()) if usual and scene else usual


PLACING = BARE._replace(
    fit=_fit, token_picture=_token_picture, fills_frame=True, fit_in_corners=_fit_in_corners, fit_squeezed=_fit_squeezed
)
