"""The pictures of some mazes, for the pages that introduce them."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from bookbuilder.art.subjects import INVERTED, OwnImage
from bookbuilder.catalog.pictures import task_key
from bookbuilder.catalog.scenes import Scene
from bookbuilder.config.keys.assets import Pair, Picture
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry


class Cast(NamedTuple):
    """The pictures of some mazes, the best first: the user's own, then one from each chapter in turn."""

    pairs: tuple[Pair, ...]
    heroes: tuple[Picture, ...]  # heroes, and the shapes of mazes
    things: tuple[Picture, ...]  # goals, and what stands in the scene
    scene: Scene | None  # if they all have the same


def _is_own(*pictures: Picture) -> bool:
    return any(isinstance(picture, OwnImage) for picture in pictures)


def _heroes(design: Design, entry: Entry) -> Iterator[Picture]:
    """A maze's hero, and the figure that it is shaped like. A hidden picture is never given away."""
    shape = entry.order.recipe.shape
    if shape and design.theme.pictures != "none":
        if shape.kind == "emoji":
            yield shape.name
        elif shape.image and shape.variation != INVERTED:
            yield shape.image
    if entry.pair:
        yield entry.pair.start


def _rank(entry: Entry) -> int:
    """A scene lists its most telling pairs first."""
    phrases = [task_key(*names) for names in entry.order.scene.pairs] if entry.order.scene else []
    return phrases.index(entry.pair.phrase) if entry.pair and entry.pair.phrase in phrases else 0


def cast_of(design: Design, some: Sequence[Entry]) -> Cast:
    chapters: dict[int, list[Entry]] = {}
    for entry in sorted(some, key=lambda entry: (entry.chapter, _rank(entry))):
        chapters.setdefault(entry.chapter, []).append(entry)
    mixed = [entry for entry in chain(*zip_longest(*chapters.values())) if entry]
    pairs = tuple(sorted(dict.fromkeys(e.pair for e in mixed if e.pair), key=lambda pair: not _is_own(*pair[:2])))
    scene = some[0].order.scene if all(entry.order.scene == some[0].order.scene for entry in some) else None
    scene = scene if scene and scene.is_place else None
    heroes = dict.fromkeys(hero for entry in mixed for hero in _heroes(design, entry))
    scenery = (thing.picture for thing in (*scene.landmarks, *scene.props) if thing.picture) if scene else ()
    things = dict.fromkeys(thing for thing in (*scenery, *(pair.finish for pair in pairs)) if thing not in heroes)
    first, second = (tuple(sorted(group, key=lambda what: not _is_own(what))) for group in (heroes, things))
    return Cast(pairs, first, second, scene)
