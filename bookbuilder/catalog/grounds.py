"""A scene's ground alone: its colors and its landscape, with nothing that tells of its subject."""

from functools import cache

from bookbuilder.base.bundled import toml
from bookbuilder.catalog.scenes import Scene, Thing, scene

USUAL_GROUND = "garden"


@cache
def landscape() -> frozenset[str]:
    """The names of the drawings that a ground may bring."""
    table = toml("grounds")
    in_files = (name for file in table["files"].split() for name in toml(f"drawings/{file}"))
    return frozenset([*in_files, *table["drawings"].split()]).difference(table["but"].split())


def _in_landscape(things: tuple[Thing, ...]) -> tuple[Thing, ...]:
    return tuple(one for one in things if not one.picture and one.drawing in landscape())


def _plain_texture(names: tuple[str, ...], otherwise: str) -> tuple[str, ...]:
    return tuple(name for name in names if name in landscape()) or (otherwise,)


@cache
def ground_of(name: str) -> Scene:
    """The ground of the scene of that name. A view with none of its own plain materials takes the usual ground's."""
    whole, plain = scene(name), toml("grounds")["materials"].split()
    materials = (
        (view, tuple(one for one in names if one in plain) or scene(USUAL_GROUND).materials_for(view))
        for view, names in whole.materials
    )
    sea = whole.sea
    return whole._replace(
        is_only_ground=True,
        texture=_plain_texture(whole.texture, "pebbles"),
        sky=_in_landscape(whole.sky),
        landmarks=_in_landscape(whole.landmarks),
        props=_in_landscape(whole.props),
        blockers=_in_landscape(whole.blockers),
        obstacles=(),
        items=(),
        materials=tuple(materials),
        sea=sea._replace(things=_in_landscape(sea.things), texture=_plain_texture(sea.texture, "map-wave")),
    )
