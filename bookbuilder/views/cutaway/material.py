"""A cutaway's materials. data/materials/cutaway.toml explains their keys."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bookbuilder.catalog.scenes import own_keys

Names = Sequence[str]


class CutawayPalette(NamedTuple):
    wall: str
    trim: str
    beam: str
    ladder: str
    ways: Names
    papers: Names
    layers: Names = ()


class CutawayMaterial(NamedTuple):
    inside: str
    ground: str
    palettes: tuple[CutawayPalette, ...]
    rooms: tuple[Names, ...]
    shell: str = ""
    pattern: str = ""
    roots: bool = False
    hung: Names = ()
    top: Names = ()
    ledges: Names = ()
    corners: Names = ()
    strewn: Names = ()


@cache
def material_named(name: str) -> CutawayMaterial:
    typed = own_keys("cutaway", name)
    typed |= {key: typed[key].split() for key in ("hung", "top", "ledges", "corners", "strewn") if key in typed}
    typed["palettes"] = tuple(CutawayPalette(**keys) for keys in typed["palettes"])
    typed["rooms"] = tuple(room.split() for room in typed["rooms"])
    return CutawayMaterial(**typed)
