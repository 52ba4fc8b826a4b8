"""The scenes: one TOML file each. garden.toml explains the keys."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from bookbuilder.art import cast, emoji
from bookbuilder.art.subjects import Color, OwnImage
from bookbuilder.base.bundled import toml, toml_names
from bookbuilder.catalog.pictures import FAVORITES, LIKENESSES, Names, pairs_in

_THING = re.compile(r"(?:drawn (?P<alone>\S+)|(?P<picture>\S+)(?: on (?P<under>\S+))?)(?: (?P<size>[\d.]+))?")

_LISTS = ("sky", "landmarks", "props", "blockers", "obstacles", "items")
_OF_ANY_MATERIAL = ("about", "like", "heroes", "line_drawing")

SCENES = toml_names("scenes")
BUILT_VIEWS = toml_names("materials")  # those that have materials
PLAIN_GROUND = "none"  # the name of what a view lies on, where its chapter has no scene
PATHS = ("lane", "stream", "tunnel", "street", "star-trail")


class Colors(NamedTuple):
    ground: Color
    light: Color  # patches of the ground
    dark: Color  # marks on it, and the verge of a road
    road: Color
    edge: Color  # of a road, and the frame
    sky: Color
    far: Color  # on the horizon
    near: Color


@cache
def _taken_for() -> dict[object, list[str]]:
    """For a drawing's name or an emoji, the emoji that a child could take it for."""
    names, found = emoji.names(), dict[object, list[str]]()
    for name, others in LIKENESSES.items():
        for other in (*others, *(names[one] for one in others if one in names)):
            found.setdefault(other, []).append(cast.named(name))
    return found


class Thing(NamedTuple):
    """A picture, one of our own drawings, or the picture standing on the drawing."""

    picture: str | OwnImage | None
    drawing: str = ""
    size: float = 1  # its longer side, against that of others in its list

    def resembles(self, pictures: Iterable[object]) -> bool:
        """Whether it could be taken for one of them, such as a page's goal."""
        own, kinds = cast.kind_of(self.picture or self.drawing), list(map(cast.kind_of, pictures))
        return any(one in kinds for one in (own, *_taken_for().get(own, ())))


class Sea(NamedTuple):
    """What lies round an island of roads. Its colors are written as in drawings."""

    things: tuple[Thing, ...]
    texture: tuple[str, ...]
    deep: str = "55b8ec"
    shallows: str = "8fd9f5"
    foam: str = "white"
    beach: str = "sand"
    land: str = ""
    cliff: str = ""
    is_jagged: bool = False


class Scene(NamedTuple):
    name: str
    about: str
    ground: str
    path: str
    palettes: tuple[Colors, ...]
    horizons: tuple[str, ...]
    texture: tuple[str, ...]
    pairs: tuple[Names, ...]
    on_foot: tuple[Names, ...]  # its pairs for stairs and ladders
    sky: tuple[Thing, ...]
    landmarks: tuple[Thing, ...]
    props: tuple[Thing, ...]
    blockers: tuple[Thing, ...]
    obstacles: tuple[Thing, ...]  # for tokens, as are `items`: a page takes the first that is not its hero or goal
    items: tuple[Thing, ...]
    materials: tuple[tuple[str, tuple[str, ...]], ...]  # for each view that is built of some, their names
    sea: Sea
    settings: tuple[str, ...]  # what terraces stand in, in turn: each is a kind, and may go on with a color
    heroes: tuple[str, ...]  # for a cover, the lead first
    cover_colors: tuple[Color, ...]
    is_fluid: bool = False  # things float in its ground, and so need no lake or islet
    shore: str = "sand"  # the color round an islet
    underfoot: str = "dark"  # the color that a shape stands on
    is_only_ground: bool = False  # its horizons then have only their landscape

    def materials_for(self, view: str) -> tuple[str, ...]:
        return dict(self.materials)[view]

    @property
    def all_pairs(self) -> tuple[Names, ...]:
        return self.pairs + self.on_foot

    @property
    def is_place(self) -> bool:
        return self.name != PLAIN_GROUND

    @property
    def things(self) -> tuple[Thing, ...]:
        return self.sky + self.landmarks + self.props + self.blockers + self.obstacles + self.items


def from_hex(digits: str) -> Color:
    red, green, blue = bytes.fromhex(digits)
    return red, green, blue


def _thing(text: str) -> Thing:
    words = _THING.fullmatch(text.strip())
    assert words, text
    picture = words["picture"] and cast.named(words["picture"])
    return Thing(picture, words["alone"] or words["under"] or "", float(words["size"] or 1))


def _things(text: str) -> tuple[Thing, ...]:
    return tuple(map(_thing, text.split(",")))


def _sea(things: str, texture: Sequence[str] = ("map-wave",), **others: Any) -> Sea:
    return Sea(_things(things), tuple(texture), **others)


@cache
def scene(name: str) -> Scene:
    typed = toml(f"scenes/{name}")
    lists: dict[str, Any] = {key: _things(typed[key]) for key in _LISTS}
    given = {key: typed[key] for key in Scene._field_defaults if key in typed}
    cover = typed["cover"]
    return Scene(
        name,
        typed["about"],
        typed["ground"],
        typed["path"],
        tuple(Colors._make(from_hex(each[name]) for name in Colors._fields) for each in typed["palettes"]),
        tuple(typed["horizons"]),
        tuple(typed["texture"]),
        pairs_in(typed["pairs"]),
        pairs_in(typed.get("on_foot", typed["pairs"])),
        materials=tuple((view, tuple(names)) for view, names in typed["materials"].items()),
        sea=_sea(**typed["sea"]),
        settings=tuple(typed["settings"]),
        heroes=tuple(map(cast.named, cover["heroes"].split())),
        cover_colors=tuple(map(from_hex, cover["colors"].split())),
        **lists | given,
    )


@cache
def stars() -> tuple[str, ...]:
    """The pictures that bear being four inches tall: the favorites, and the heroes of each scene's cover."""
    return tuple(dict.fromkeys([*map(cast.named, FAVORITES), *(one for name in SCENES for one in scene(name).heroes)]))


@cache
def materials(view: str) -> dict[str, dict[str, Any]]:
    """The materials that a view can build with, by name. Its file in data/materials explains their own keys.

    A material of any view may have these too:

        about          what it looks like
        like           an earlier material, whose keys it has unless it gives others
        heroes         those that get it in place of their scene's other materials
        line_drawing   true if a maze with no scene may be built of it
    """
    found: dict[str, dict[str, Any]] = {}
    for name, table in toml(f"materials/{view}").items():
        found[name] = (found[table["like"]] if "like" in table else {}) | table
    return found


def own_keys(view: str, material: str) -> dict[str, Any]:
    """A material's table, without the keys that a material of any view may have."""
    return {key: value for key, value in materials(view)[material].items() if key not in _OF_ANY_MATERIAL}
