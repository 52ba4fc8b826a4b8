"""Fits a bare maze inside the frame of its scene. With no scene, it is placed as any bare maze is."""

from collections.abc import Iterator
from itertools import product
from math import sqrt

from bookbuilder.base.geometry import Box, along, distance, heading
from bookbuilder.diagrams.fitting import Fit, fit
from bookbuilder.diagrams.markers import Marker, arrow_at, enclosing
from bookbuilder.diagrams.style import Gate
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.placing.heading import Heading
from bookbuilder.plan.placing.legibility import fineness, wall_weight
from bookbuilder.views.bare.placing import PLACING as BARE

_MARGIN = 0.03  # of the frame's shorter side
_LEAST_MARGIN = 6  # points, which keep a marker clear of the frame's line and of its round corners
_ROOMY = 1.3  # times the theme's least opening: a finer maze needs the room more than its scene does
# The square that is kept for a clearing and the head of its arrow, in shares of the frame's size; the largest first.
_ENDS = ((0.2, 0.029), (0.175, 0.028), (0.15, 0.026), (0.125, 0.023), (0.105, 0.02))
_KEPT, _KEPT_BY_PANEL = 0.96, 0.84  # of its size with plain markers: what a figure must keep, and a panel
_PICTURE, _GROWN = 0.77, (1.4, 1.25, 1.12, 1)  # of that square; and times that, where there is room
_ROUND_SIGN = 2.6  # points, from the corners of a sign's square to the edge of its clearing
_TURNS = (0, 0.05, -0.05, 0.09, -0.09, 0.125, -0.125)  # from straight ahead of a gate, where a clearing is tried
# In lengths of an arrow's head.
BORDER = 1.05  # the width of a panel's
_TO_BEND, _ARROW, _BESIDE_CLEARING = 0.4, 2.2, 0.35  # a short lane's two stretches; from a clearing to all else
_SUNK = 0.45  # of the height that is spare under a maze, which it gives to the sky


def is_on_panel(entry: Entry) -> bool:
    """Whether the maze's own rim is its edge, and not the outline of a figure."""
    return not entry.puzzle.mesh.outline or entry.puzzle.mesh.goes_round_outline


def _inside(frame: Box) -> Box:
    return frame.inset(max(_MARGIN * min(frame.width, frame.height), _LEAST_MARGIN))


def clearing_radius(sign: float) -> float:
    return sign / sqrt(2) + _ROUND_SIGN


def _settled(entry: Entry, fitted: Fit, frame: Box) -> Fit:
    """A fit that leaves more room over the maze than under it, and whose pictures fit their round clearings."""
    ends = (box for marker in fitted.markers for box in (marker.extent(fitted.arrow), marker.word) if box)
    maze = fitted.at.box(entry.diagram.bounds).inset(-BORDER * fitted.arrow * is_on_panel(entry))
    whole = enclosing([maze, *(box.moved(*fitted.at[1:]) for box in ends)])
    markers = tuple(
        one._replace(box=Box.at(one.box.center, _PICTURE * one.box.width))
        if entry.pair and one.outward and not one.label
        else one
        for one in fitted.markers
    )
    return Fit(fitted.at.moved(0, -_SUNK * max(whole.bottom - _inside(frame).bottom, 0)), markers, fitted.arrow)


def _on_short_lanes(gate: Gate, marker: Marker, head: float, border: float, frame: Box) -> Iterator[Marker]:
    """Yields the places for a picture whose clearing is close by its gate and clear of the maze, the largest first."""
    assert gate.outward
    bend, outward = along(gate.point, gate.outward, _TO_BEND * head), complex(*gate.outward)
    largest = _PICTURE * _ENDS[0][0] * sqrt(frame.width * frame.height)
    for size, turn in product((min(times * marker.box.width, largest) for times in _GROWN), _TURNS):
        turned, radius = outward * complex(*heading(turn)), clearing_radius(size)
        way, reach = (turned.real, turned.imag), radius + _BESIDE_CLEARING * head
        center = along(bend, way, _ARROW * head + reach)
        arrow = arrow_at(gate._replace(point=bend, outward=way), along(bend, way, _ARROW * head), way, head)
        ahead = ((complex(*center) - complex(*gate.point)) / outward).real
        is_inside = enclosing([frame, Box.at(center, 2 * reach)]) == frame
        is_clear = is_inside and min([ahead, *(distance(center, dot) for dot in gate.beyond)]) > reach + border / 2
        if is_clear and not arrow.touches(gate, head, head / 2):
            yield marker._replace(box=Box.at(center, size), arrow=arrow)


def _drawn_in(entry: Entry, fitted: Fit, frame: Box) -> Fit:
    """A fit whose pictures have short lanes where they can: a round clearing needs less room than its square did."""
    (at, _, head), markers = fitted, list(fitted.markers)
    if not entry.pair or any(one.word or one.label for one in markers):
        return fitted
    border, room = BORDER * head * is_on_panel(entry), frame.moved(-at.dx, -at.dy)
    for n, gate in enumerate(entry.diagram.gates):
        other = markers[1 - n].extent(head).inset(-head)
        places = _on_short_lanes(gate.scaled(at.scale), markers[n], head, border, room) if gate.outward else ()
        markers[n] = next((one for one in places if not one.extent(head).inset(-head).overlaps(other)), markers[n])
    return fitted._replace(markers=tuple(markers))


def _fit(design: Design, entry: Entry, frame: Box) -> Fit:
    """The fit with the boldest ends that its maze can afford."""
    if not entry.order.scene:
        return BARE.fit(design, entry, frame)
    room, size, on_panel = _inside(frame), sqrt(frame.width * frame.height), is_on_panel(entry)
    plain = BARE.fit(design, entry, room)
    words = tuple((one.word.width, one.word.height) for one in plain.markers if one.word)
    wall = wall_weight(design, entry, plain.at.scale, answer=False)
    for square, head in _ENDS:
        arrow = max(head * size, plain.arrow)
        beside = room.inset(BORDER * arrow * on_panel, 0)
        # The wall is taken to be as much thicker as a clearing or a border needs.
        bold = fit(entry.diagram, beside, arrow, square * size * bool(entry.pair), wall + arrow, words)
        is_kept = bold.at.scale > (_KEPT_BY_PANEL if on_panel else _KEPT) * plain.at.scale
        if (is_kept or square == _ENDS[-1][0]) and fineness(design, entry, bold) > _ROOMY:
            return _drawn_in(entry, _settled(entry, bold, frame), frame)
    return _settled(entry, plain, frame)


def _fit_squeezed(design: Design, entry: Entry, frame: Box) -> Fit | None:
    return BARE.fit_squeezed(design, entry, _inside(frame) if entry.order.scene else frame)


def _fit_in_corners(
    design: Design, entry: Entry, head: Box, room: Box, footer: float, taken: float
) -> tuple[Heading, Fit] | None:
    return None if entry.order.scene else BARE.fit_in_corners(design, entry, head, room, footer, taken)


PLACING = BARE._replace(fit=_fit, fills_frame=True, fit_in_corners=_fit_in_corners, fit_squeezed=_fit_squeezed)
