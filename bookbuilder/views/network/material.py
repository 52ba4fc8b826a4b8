"""What a page's network is built of. data/materials/network.toml explains the fields."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bookbuilder.catalog.scenes import materials
from bookbuilder.views.scenic.page import ScenePage

_LINE_DRAWINGS = ("engraving", "metro")  # in turn


class Stripe(NamedTuple):
    """One band of ink along the ways, round a yard or across a joint."""

    color: str
    reach: float
    dashes: int = 0
    ties: int = 0
    filling: float = 0
    outlined: bool = False
    shift: float = 0
    ink: str = ""


class NetworkMaterial(NamedTuple):
    about: str
    surface: str
    verge: float
    outside: Sequence[Stripe]
    inside: Sequence[Stripe]
    yard: Sequence[Stripe]
    corner: float
    ends: Sequence[str]
    hall: str
    buildings: Sequence[str]
    ring: Sequence[Stripe] = ()
    flared: bool = False
    white: bool = False
    hatched: bool = False
    edge: str = ""
    paving: str = ""
    joint: str = ""
    bridge: str = ""
    beside: Sequence[str] = ()
    rows: Sequence[str] = ()
    crowd: float = 0


def material_of(page: ScenePage) -> NetworkMaterial:
    """A page's material, in the colors whose turn it is."""

    def in_turn(colors: str) -> str:
        names = colors.split("|")
        return names[page.turn % len(names)]

    name = _LINE_DRAWINGS[page.turn % len(_LINE_DRAWINGS)] if page.is_line_drawing else page.material
    typed: dict[str, Any] = dict(materials("network")[name])
    for key in {"outside", "inside", "yard", "ring"}.intersection(typed):
        typed[key] = [Stripe(**band | {"color": in_turn(band["color"])}) for band in typed[key]]
    return NetworkMaterial(**typed | {key: in_turn(typed[key]) for key in ("surface", "edge") if key in typed})
