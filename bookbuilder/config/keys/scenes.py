"""A chapter's scenes: built in, or the user's own."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from math import lcm
from typing import Any, NamedTuple

from bookbuilder.art import cast
from bookbuilder.art.drawings.colors import PAPER
from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.art.profiles import color_of
from bookbuilder.art.subjects import Color
from bookbuilder.base import limits
from bookbuilder.base.errors import Refusal, UnknownName
from bookbuilder.base.words import in_turn, keyed, one_of, quoted, says_no, single, squashed, suggestion
from bookbuilder.catalog.colors import COLORS
from bookbuilder.catalog.grounds import USUAL_GROUND, ground_of
from bookbuilder.catalog.pictures import SETS
from bookbuilder.catalog.scenes import BUILT_VIEWS, PATHS, PLAIN_GROUND, SCENES, Scene, Thing, materials, scene
from bookbuilder.config.keys import values
from bookbuilder.config.keys.assets import Assets, Pair, Picture, named_pairs, pair_of
from bookbuilder.scenery.paints import on_ground, with_path

_USUAL_PROP_SIZE = 0.8
_PLAIN_GROUNDS = ((200, 232, 168), (178, 222, 246), (255, 226, 138), (250, 200, 214), (212, 200, 244), (172, 228, 212))


class SceneChoice(NamedTuple):
    """A scene as a chapter asks for it, with the pairs of pictures that its mazes take in turn."""

    scene: Scene
    pairs: tuple[Pair, ...]
    on_foot: tuple[Pair, ...]  # those that they take in a view with stairs and ladders


def _empty(whole: Scene, *colors: Color) -> Scene:
    """Returns a scene with nothing in it, on grounds of those colors if any are given."""
    palettes = tuple(on_ground(whole.palettes[0], color) for color in colors) or whole.palettes
    return whole._replace(palettes=palettes, horizons=(), texture=(), sky=(), landmarks=(), props=(), blockers=())


@cache
def plain_ground(subject: str = "") -> SceneChoice:
    """Returns the ground of a view that has no scene: a color, and a picture at each end. A subject gives its own."""
    usual = _with_path(_empty(scene(USUAL_GROUND), *_PLAIN_GROUNDS), PAPER)._replace(pairs=SETS["everyday"])
    ground = (_empty(scene(subject)) if subject else usual)._replace(name=PLAIN_GROUND)
    return SceneChoice(ground, named_pairs(ground.pairs), named_pairs(ground.on_foot))


def _name_or_color(what: str, names: Sequence[str], also: dict[str, str], value: object) -> str | Color:
    with suppress(Refusal):
        return one_of(what, names, also)(value)
    with suppress(Refusal):
        red, green, blue = color_of(values.color(value))
        return red, green, blue
    remedy = f"{suggestion(single(value), [*names, *COLORS])} Or give a color such as '#cfe8b0', in quotes."
    raise UnknownName(f"unknown {what} {quoted(single(value))}", remedy)


def _ground(value: object) -> Scene:
    """Parses a whole scene's name, the name of a scene's ground alone, or a color."""
    grounds = {scene(name).ground: name for name in SCENES}
    found = _name_or_color("ground", [*grounds, *SCENES], values.OTHER_NAMES["scene"], value)
    if isinstance(found, str):
        return scene(found) if found in SCENES else ground_of(grounds[found])
    return _empty(ground_of(USUAL_GROUND), found)._replace(texture=("pebbles",))


def _with_path(ground: Scene, path: str | Color) -> Scene:
    if path == ground.path:
        return ground
    palettes = tuple(with_path(colors, path) for colors in ground.palettes)
    return ground._replace(path=path if isinstance(path, str) else ground.path, palettes=palettes)


def _thing(assets: Assets, value: object) -> Thing:
    if isinstance(value, dict):
        return Thing(assets.picture(value))
    name = next((name for name in DRAWINGS if squashed(name) == squashed(single(value))), "")
    return Thing(None, name) if name and not cast.find(single(value)) else Thing(assets.picture(value))


def _prop(assets: Assets, value: object) -> Thing:
    """Parses a prop, at the size that a built-in scene gives it, so that a bee stays smaller than a tree."""
    prop = _thing(assets, value)
    known = (one.size for name in SCENES for one in scene(name).props if one[:2] == prop[:2])
    return prop._replace(size=next(known, _USUAL_PROP_SIZE))


def _some(parse: Callable[[Assets, object], object], assets: Assets, value: object) -> tuple[object, ...]:
    return () if says_no(value) or value == [] else tuple(in_turn(value, partial(parse, assets)))


def _pairs(usual: tuple[Pair, ...], starts: Sequence[Picture], finishes: Sequence[Picture]) -> tuple[Pair, ...]:
    """Pairs starts with finishes, each list taking its turns. A built-in pair keeps its own task."""
    if not (starts or finishes):
        return usual
    starts, finishes = starts or [pair.start for pair in usual], finishes or [pair.finish for pair in usual]
    turns = min(lcm(len(starts), len(finishes)), limits.MAZES_IN_BOOK)
    return tuple(pair_of(starts[n % len(starts)], finishes[n % len(finishes)]) for n in range(turns))


def named_materials(value: object) -> tuple[str, ...]:
    """Parses one material or a list, of any views."""
    names = dict.fromkeys(name for view in BUILT_VIEWS for name in materials(view))
    return tuple(in_turn(value, one_of("material", names)))


def _built_of(ground: Scene, names: Sequence[str]) -> Scene:
    """A scene with those materials in each view that has any of them."""
    own = {view: tuple(name for name in names if name in materials(view)) for view in BUILT_VIEWS if names}
    return ground._replace(materials=tuple((view, own.get(view) or usual) for view, usual in ground.materials))


def _own(assets: Assets, value: dict[str, object]) -> SceneChoice:
    lists = {"start": Assets.picture, "finish": Assets.picture, "landmarks": _thing, "props": _prop, "blockers": _thing}
    path = partial(_name_or_color, "path", PATHS, values.OTHER_NAMES["path"])
    parsers: dict[str, Any] = {"ground": _ground, "path": path, "materials": named_materials}
    parsers |= {key: partial(_some, parse, assets) for key, parse in lists.items()}
    found = keyed(value, parsers)
    own = found.get("ground") or ground_of(USUAL_GROUND)
    own = _built_of(_with_path(own, found.get("path", own.path)), found.get("materials", ()))
    own = own._replace(name="", **{key: found[key] for key in ("landmarks", "props", "blockers") if key in found})
    ends = found.get("start", ()), found.get("finish", ())
    return SceneChoice(own, _pairs(named_pairs(own.pairs), *ends), _pairs(named_pairs(own.on_foot), *ends))


def scene_choice(assets: Assets, value: object) -> SceneChoice:
    if isinstance(value, dict):
        return _own(assets, value)
    found = scene(values.known_name("scene", SCENES)(value))
    return SceneChoice(found, named_pairs(found.pairs), named_pairs(found.on_foot))
