"""A chapter's scenes: built in, or the user's own."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from math import lcm
from typing import Any, NamedTuple, TypeVar

from bookbuilder.art import emoji
from bookbuilder.base import limits
from bookbuilder.base.errors import Refusal, UnknownName
from bookbuilder.base.words import in_turn, keyed, one_of, quoted, says_no, single, squashed, suggestion
from bookbuilder.catalog.colors import COLORS
from bookbuilder.catalog.palettes import PAPER, on_ground, with_path, with_road
from bookbuilder.catalog.pictures import SETS
from bookbuilder.catalog.press import color_of
from bookbuilder.catalog.scenes import PATHS, PLAIN_GROUND, SCENES, Color, Scene, Thing, scene
from bookbuilder.config.keys import values
from bookbuilder.config.keys.assets import Assets, Pair, Picture, named_pairs, pair_of, picture_set
from bookbuilder.scenery import DRAWINGS

T = TypeVar("T")

_USUAL_GROUND = "garden"
_USUAL_PROP = 0.8  # its size
_PLAIN_GROUNDS = ((200, 232, 168), (178, 222, 246), (255, 226, 138), (250, 200, 214), (212, 200, 244), (172, 228, 212))
_PATHS_ALSO = {"road": "street", "river": "stream", "trail": "lane", "track": "lane", "stars": "star-trail"}
_SCENES_ALSO = {"ocean": "sea", "under the sea": "sea", "woods": "forest", "town": "city", "candy": "sweets"}


class SceneChoice(NamedTuple):
    """A scene as a chapter asks for it, with the pairs of pictures that its mazes take in turn."""

    scene: Scene
    pairs: tuple[Pair, ...]


@cache
def _grounds() -> dict[str, str]:
    """The scene that each is taken from."""
    return {scene(name).ground: name for name in SCENES}


def _bare(whole: Scene) -> Scene:
    """With our own drawings, but nobody in it."""
    lists = ("sky", "landmarks", "props", "blockers")
    return whole._replace(**{key: tuple(one for one in getattr(whole, key) if not one.picture) for key in lists})  # type: ignore[arg-type]


def _empty(*colors: Color) -> Scene:
    usual = scene(_USUAL_GROUND)
    palettes = tuple(on_ground(usual.palettes[0], color) for color in colors)
    return usual._replace(palettes=palettes, horizons=(), texture=(), sky=(), landmarks=(), props=(), blockers=())


@cache
def plain_ground() -> SceneChoice:
    """For first mazes in no scene: only the road, and a picture at each end."""
    ground = _with_path(_empty(*_PLAIN_GROUNDS), PAPER)
    return SceneChoice(ground._replace(name=PLAIN_GROUND, pairs=SETS["everyday"]), picture_set("everyday"))


def _name_or_color(what: str, names: Sequence[str], also: dict[str, str], value: object) -> str | Color:
    try:
        return one_of(what, names, also)(value)
    except Refusal:
        pass
    try:
        red, green, blue = color_of(values.color(value))
    except Refusal:
        remedy = f"{suggestion(single(value), [*names, *COLORS])} Or give a color such as '#cfe8b0', in quotes."
        raise UnknownName(f"unknown {what} {quoted(single(value))}", remedy) from None
    return red, green, blue


def _ground(value: object) -> Scene:
    found = _name_or_color("ground", [*_grounds(), *SCENES], _SCENES_ALSO, value)
    if isinstance(found, str):
        return scene(found) if found in SCENES else _bare(scene(_grounds()[found]))
    return _empty(found)._replace(texture=("pebbles",))


def _with_path(ground: Scene, path: str | Color) -> Scene:
    if not isinstance(path, str):
        return ground._replace(palettes=tuple(with_road(colors, path) for colors in ground.palettes))
    if path == ground.path:
        return ground
    return ground._replace(path=path, palettes=tuple(with_path(colors, path) for colors in ground.palettes))


def _thing(assets: Assets, value: object) -> Thing:
    name = next((name for name in DRAWINGS if squashed(name) == squashed(single(value))), "")
    return Thing(None, name) if name and not emoji.find(single(value)) else Thing(assets.picture(value))


def _to_scale(prop: Thing) -> Thing:
    """As large as a built-in scene has it, so that a bee stays smaller than a tree."""
    known = (one.size for name in SCENES for one in scene(name).props if one[:2] == prop[:2])
    return prop._replace(size=next(known, _USUAL_PROP))


def _some(parse: Callable[[object], T], value: object) -> tuple[T, ...]:
    return () if says_no(value) or value == [] else tuple(in_turn(value, parse))


def _pairs(usual: tuple[Pair, ...], starts: Sequence[Picture], finishes: Sequence[Picture]) -> tuple[Pair, ...]:
    """Each list takes its turns. A pair that has a task of its own keeps it."""
    if not (starts or finishes):
        return usual
    starts, finishes = starts or [pair.start for pair in usual], finishes or [pair.finish for pair in usual]
    turns = min(lcm(len(starts), len(finishes)), limits.MAZES_IN_BOOK)
    return tuple(pair_of(starts[n % len(starts)], finishes[n % len(finishes)]) for n in range(turns))


def _own(assets: Assets, value: dict[str, object]) -> SceneChoice:
    pictures, things = partial(_some, assets.picture), partial(_some, partial(_thing, assets))
    parsers: dict[str, Callable[[object], Any]] = {
        "ground": _ground,
        "path": partial(_name_or_color, "path", PATHS, _PATHS_ALSO),
        "start": pictures,
        "finish": pictures,
        "landmarks": things,
        "props": lambda typed: tuple(map(_to_scale, things(typed))),
        "blockers": things,
    }
    found = keyed(value, parsers)
    own = found.get("ground") or _bare(scene(_USUAL_GROUND))
    own = _with_path(own, found.get("path", own.path))
    own = own._replace(name="", **{key: found[key] for key in ("landmarks", "props", "blockers") if key in found})
    return SceneChoice(own, _pairs(named_pairs(own.pairs), found.get("start", ()), found.get("finish", ())))


def _choice(assets: Assets, value: object) -> SceneChoice:
    if isinstance(value, dict):
        return _own(assets, value)
    found = scene(one_of("scene", SCENES, _SCENES_ALSO)(value))
    return SceneChoice(found, named_pairs(found.pairs))


def scene_choices(assets: Assets, value: object) -> tuple[SceneChoice, ...]:
    return () if says_no(value) else in_turn(value, partial(_choice, assets))
