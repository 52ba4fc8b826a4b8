"""What a page's network is built of. data/materials/network.toml explains the fields."""

from collections.abc import Sequence
from math import dist
from typing import Any, NamedTuple

from bookbuilder.catalog.colors import on_screen
from bookbuilder.catalog.scenes import own_keys
from bookbuilder.views.scenic.page import ScenePage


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
    surface: str
    verge: float
    outside: Sequence[Stripe]
    inside: Sequence[Stripe]
    yard: Sequence[Stripe]
    corner: float
    ends: Sequence[str]
    bridge: str
    hall: str
    buildings: Sequence[str]
    ring: Sequence[Stripe] = ()
    hatched: bool = False
    edge: str = ""
    paving: str = ""
    joint: str = ""
    beside: Sequence[str] = ()
    rows: Sequence[str] = ()
    crowd: float = 0


def _choice(page: ScenePage, stripes: Sequence[dict[str, Any]]) -> int:
    """Which of a material's colors a page has. Pages take turns at the half that are least like their ground."""
    names = next((stripe["color"].split("|") for stripe in stripes if "|" in stripe["color"]), ["white"])
    inks = (on_screen(page.look.fill(name)) for name in names)
    gaps = [dist(ink, page.look.colors.ground) for ink in inks]
    best = sorted(range(len(names)), key=lambda number: -gaps[number])[: (len(names) + 1) // 2]
    return best[page.turn % len(best)] if len(names) > 1 else page.turn


def material_of(page: ScenePage) -> NetworkMaterial:
    """A page's material, in the colors whose turn it is."""
    typed = own_keys("network", page.material)
    choice = _choice(page, typed["outside"])

    def chosen(colors: str) -> str:
        names = colors.split("|")
        return names[choice % len(names)]

    for key in {"outside", "inside", "yard", "ring"}.intersection(typed):
        typed[key] = [Stripe(**stripe | {"color": chosen(stripe["color"])}) for stripe in typed[key]]
    typed |= {key: chosen(typed.get(key, "")) for key in ("surface", "edge")}
    return NetworkMaterial(**typed)
