"""The graphics state, and the instructions that change it."""

from typing import Any, NamedTuple

from bookbuilder.proof.reading.color import CMYK, GREY, RGB, Color, Space, space_of
from bookbuilder.proof.reading.matrix import Matrix
from bookbuilder.proof.reading.objects import listed

_DEVICES = {"g": GREY, "rg": RGB, "k": CMYK}
_COLORS = {*_DEVICES, "cs", "sc", "scn"}


class Brush(NamedTuple):
    space: Space = GREY
    color: Color | None = GREY.initial
    pattern: Any = None
    opacity: float = 1
    overprints: bool = False


class State(NamedTuple):
    matrix: Matrix
    fill: Brush = Brush()
    stroke: Brush = Brush()
    width: float = 1
    blend: str = "/Normal"
    soft_mask: bool = False
    transfer: bool = False
    font: Any = None
    font_size: float = 0
    text_mode: int = 0
    text_matrix: Matrix = Matrix()


def changed(state: State, operator: str, operands: Any, resources: Any) -> State:
    match operator:
        case "cm":
            return state._replace(matrix=Matrix.of(operands) @ state.matrix)
        case "w":
            return state._replace(width=float(operands[0]))
        case "gs":
            return _with_parameters(state, resources["/ExtGState"][operands[0]])
        case "BT":
            return state._replace(text_matrix=Matrix())
        case "Tm":
            return state._replace(text_matrix=Matrix.of(operands))
        case "Tf":
            return state._replace(font=resources["/Font"][operands[0]], font_size=float(operands[1]))
        case "Tr":
            return state._replace(text_mode=int(operands[0]))
    if operator.lower() not in _COLORS:
        return state
    if operator.isupper():
        return state._replace(stroke=_with_color(state.stroke, operator.lower(), operands, resources))
    return state._replace(fill=_with_color(state.fill, operator, operands, resources))


def _with_color(brush: Brush, operator: str, operands: Any, resources: Any) -> Brush:
    if operator == "cs":
        space = space_of(operands[0], resources)
        return brush._replace(space=space, color=space.initial, pattern=None)
    space, pattern = _DEVICES.get(operator, brush.space), None
    if isinstance(operands[-1], str):
        operands, pattern = operands[:-1], resources["/Pattern"][operands[-1]]
    color = space.color([float(value) for value in operands]) if operands else None
    return brush._replace(space=space, color=color, pattern=pattern)


def _with_parameters(state: State, given: Any) -> State:
    font, font_size = given.get("/Font", (state.font, state.font_size))
    fill, stroke = state.fill, state.stroke
    curves = listed(given.get("/TR2", given.get("/TR")))
    return state._replace(
        width=float(given.get("/LW", state.width)),
        fill=fill._replace(
            opacity=float(given.get("/ca", fill.opacity)),
            overprints=given.get("/op", given.get("/OP", fill.overprints)),
        ),
        stroke=stroke._replace(
            opacity=float(given.get("/CA", stroke.opacity)), overprints=given.get("/OP", stroke.overprints)
        ),
        blend=listed(given.get("/BM", state.blend))[0],
        soft_mask=isinstance(given["/SMask"], dict) if "/SMask" in given else state.soft_mask,
        transfer=any(isinstance(curve, dict) for curve in curves) if curves else state.transfer,
        font=font,
        font_size=float(font_size),
    )
