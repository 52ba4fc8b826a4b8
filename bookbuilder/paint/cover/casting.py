"""Who stars on a children's cover, and in which scene."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bookbuilder.art import emoji
from bookbuilder.art.own import OwnImage
from bookbuilder.catalog.pictures import OUR_FIGURES, STARS
from bookbuilder.catalog.scenes import SCENES, Scene, scene
from bookbuilder.config.keys.pictures import Pair, Picture, named_pairs
from bookbuilder.figures.scenery.look import is_night
from bookbuilder.paint.pictures.own import is_photograph
from bookbuilder.paint.pictures.vignettes import printable
from bookbuilder.plan.cast import cast_of
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.plan import Plan

_STARS = 3  # of a scene's pairs, whose first tell it best
_USUAL_SCENE = "garden"


class Starring(NamedTuple):
    hero: Picture
    goal: Picture
    scene: Scene

    @property
    def is_at_night(self) -> bool:
        return all(map(is_night, self.scene.palettes[:2]))


class _Role(NamedTuple):
    pair: Pair
    place: Scene | None = None  # if it was chosen for its scene


def _words_of(text: str) -> set[str]:
    """With their singulars, in English."""
    return {form for word in re.findall(r"\w+", text.casefold()) for form in (word, word.removesuffix("s"))}


def _pictures(names: Iterable[str]) -> set[Picture]:
    return {found for name in names if (found := name if name in OUR_FIGURES else emoji.names().get(name))}


def _scenes_of(entries: Sequence[Entry]) -> list[Scene]:
    return list(dict.fromkeys(entry.scene for entry in entries if entry.scene and entry.scene.is_place))


def _stars(place: Scene) -> tuple[Pair, ...]:
    return named_pairs([names for names in place.pairs if names[0] in STARS][:_STARS] or place.pairs[:1])


def _has_its_own_cast(place: Scene, entries: Sequence[Entry]) -> bool:
    """If not, the user has put other pictures in it."""
    return any(entry.scene == place and entry.pair in named_pairs(place.pairs) for entry in entries)


def _best_roles(plan: Plan) -> list[_Role]:
    """The user's own drawings; else what the title names; else those that tell the book's scenes. Each hero once."""
    design, entries, scenes = plan.design, plan.entries, _scenes_of(plan.entries)
    cast, title = printable(design, cast_of(design, entries)), _words_of(design.book.title)
    drawn = [_Role(pair) for pair in cast.pairs if not (isinstance(pair.start, OwnImage) and is_photograph(pair.start))]
    stars = [_Role(pair, place) for place in scenes for pair in _stars(place)]
    # A series needs one for each volume, so it may take those that this volume has no page for.
    for_series = [place for place in scenes if design.volume and _has_its_own_cast(place, entries)]
    named, fit = _pictures(title), _pictures(STARS)
    best = (
        [role for role in drawn if isinstance(role.pair.start, OwnImage)]
        or [role for role in stars + drawn if role.pair.start in named]
        or [role for role in stars if role.place and _words_of(role.place.name) & title]
        or [role for role in stars if role.pair in cast.pairs or role.place in for_series]
        or [role for role in drawn if role.pair.start in fit]
        or drawn
        or stars
        or [_Role(pair) for pair in _stars(scene(_USUAL_SCENE))]
    )
    firsts = {role.pair.start: role for role in reversed(best)}
    return list(firsts.values())[::-1]


def _home_of(hero: Picture, entries: Sequence[Entry]) -> Scene:
    """The scene that the book shows it in; else one that it belongs to, the book's own first."""
    own = _scenes_of(entries)
    shown = _scenes_of([entry for entry in entries if entry.pair and entry.pair.start == hero])

    def rank(place: Scene) -> int:
        cast = [*(pair.start for pair in named_pairs(place.pairs)), *(thing.picture for thing in place.things)]
        return cast.index(hero) if hero in cast else -1

    homes = sorted((place for place in own or map(scene, SCENES) if rank(place) >= 0), key=rank)
    return next(iter([*shown, *homes, *own]), scene(_USUAL_SCENE))


def starring(plan: Plan, picture: Picture | None, asked: Entry | None) -> Starring:
    """The user may have chosen the hero's picture, and a maze. The next volume takes the next hero."""
    design, entries = plan.design, plan.entries
    roles = [_Role(asked.pair)] if asked and asked.pair else _best_roles(plan)
    pair, place = roles[(design.flavor // 7 + (design.volume or 1) - 1) % len(roles)]
    hero = picture or pair.start
    if asked and asked.scene and asked.scene.is_place:
        place = asked.scene
    elif picture or not place:
        place = _home_of(hero, entries)
    known = (pair, *(entry.pair for entry in entries if entry.pair), *named_pairs(place.pairs))
    goals = (other.finish for other in known if other.start == hero)
    others = (other.finish for other in (*named_pairs(place.pairs), pair) if other.finish != hero)
    return Starring(hero, next(goals, None) or next(others), place)
