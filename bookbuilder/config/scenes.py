"""A chapter's scenes: built in, or the user's own."""

from typing import NamedTuple

from bookbuilder.catalog.scenes import SCENES, Scene, scene
from bookbuilder.config.assets import Assets, Pair, named_pairs
from bookbuilder.config.words import in_turn, one_of, says_no


class Setting(NamedTuple):
    scene: Scene
    pairs: tuple[Pair, ...]


def _setting(value: object) -> Setting:
    found = scene(one_of("scene", SCENES)(value))
    return Setting(found, named_pairs(found.pairs))


def settings(assets: Assets, value: object) -> tuple[Setting, ...]:
    return () if says_no(value) else in_turn(value, _setting)
