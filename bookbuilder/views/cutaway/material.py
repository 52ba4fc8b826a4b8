"""A cutaway's materials. data/materials/cutaway.toml explains their keys."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from bookbuilder.catalog.scenes import materials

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


def _table(name: str) -> dict[str, Any]:
    own = materials("cutaway")[name]
    return (_table(own["like"]) if "like" in own else {}) | own


@cache
def material(name: str) -> CutawayMaterial:
    typed = _table(name)
    return CutawayMaterial(
        inside=typed["inside"],
        ground=typed["ground"],
        palettes=tuple(CutawayPalette(**keys) for keys in typed["palettes"]),
        rooms=tuple(room.split() for room in typed["rooms"]),
        shell=typed.get("shell", ""),
        pattern=typed.get("pattern", ""),
        roots=typed.get("roots", False),
        **{key: typed.get(key, "").split() for key in ("hung", "top", "ledges", "corners", "strewn")},
    )
