"""Whom a cover shows, and where: a group of heroes, their goal and their scene."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bookbuilder.art import cast, emoji
from bookbuilder.art.subjects import OwnImage
from bookbuilder.base.words import words_with_singulars
from bookbuilder.catalog.pictures import DULL, FAVORITES
from bookbuilder.catalog.scenes import SCENES, Scene, scene, stars
from bookbuilder.config.keys.assets import Picture, named_pairs
from bookbuilder.paint.pictures import is_photograph
from bookbuilder.paint.vignettes import printable_cast
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.plan import Plan
from bookbuilder.scenery.paints import is_night

_GROUP = 3
_USUAL_SCENE = "garden"


class Adventure(NamedTuple):
    """What a front pictures: heroes on the way to a goal, in a scene."""

    heroes: tuple[Picture, ...]  # the lead first
    goal: Picture
    scene: Scene

    @property
    def hero(self) -> Picture:
        return self.heroes[0]

    @property
    def is_group(self) -> bool:
        return len(self.heroes) > 1

    @property
    def is_at_night(self) -> bool:
        return all(map(is_night, self.scene.palettes[:2]))


def is_dull(picture: object) -> bool:
    return any(picture == cast.named(name) for name in DULL)


def _scenes_of(entries: Iterable[Entry]) -> list[Scene]:
    """The scenes of those mazes that are places, and not plain ground."""
    scenes = (entry.order.scene for entry in entries)
    return list(dict.fromkeys(one for one in scenes if one and one.is_place))


def subject_of(plan: Plan) -> Scene | None:
    """The book's subject; or else, in a theme with pictures, one of its scenes that an English title names."""
    if plan.design.book.subject or plan.design.theme.pictures == "none":
        return plan.design.book.subject_scene
    title = words_with_singulars(plan.design.book.title)
    return next((one for one in _scenes_of(plan.entries) if words_with_singulars(one.name) & title), None)


def _folk_of(place: Scene) -> list[Picture]:
    """All who belong in a scene, those who tell it best first."""
    starts = (pair.start for pair in named_pairs(place.pairs))
    return [*place.heroes, *starts, *(thing.picture for thing in place.things if thing.picture)]


def _home_of(hero: Picture, entries: Sequence[Entry]) -> Scene:
    """The scene that the book shows the hero in; else one that it belongs to, the book's own first."""
    own = _scenes_of(entries)
    shown = _scenes_of(entry for entry in entries if entry.pair and entry.pair.start == hero)
    hero = cast.kind_of(hero)
    homes = [place for place in own or map(scene, SCENES) if hero in _folk_of(place)]
    homes.sort(key=lambda place: _folk_of(place).index(hero))
    return next(iter([*shown, *homes, *own]), scene(_USUAL_SCENE))


def _meeting_place(heroes: Sequence[Picture], entries: Sequence[Entry]) -> Scene:
    """The lead's home; but for heroes from several scenes, one that suggests no subject."""
    home = _home_of(heroes[0], entries)
    strangers = [one for one in heroes[1:] if isinstance(one, str) and cast.kind_of(one) not in _folk_of(home)]
    return scene(_USUAL_SCENE) if strangers and home.name and not home.is_fluid else home


def _is_whole(picture: Picture) -> bool:
    return isinstance(picture, OwnImage) or not emoji.is_bust(picture)


def _most_appealing(heroes: Sequence[Picture]) -> list[Picture]:
    """The favorites among them; and as far as a group needs more, the stars, then other creatures, then the rest."""
    favorites = [one for one in map(cast.named, FAVORITES) if one in heroes]
    creatures = [one for one in heroes if cast.is_drawn(one) or emoji.has_trait("animal", str(one))]
    ranked = dict.fromkeys([*favorites, *(one for one in heroes if one in stars()), *creatures, *heroes])
    return [*ranked][: max(len(favorites), _GROUP)]


def _candidates(plan: Plan, starts: Sequence[Picture], subject: Scene | None) -> list[Picture]:
    """The heroes to choose from, the best first: the user's own drawings, the subject's, or those of the book."""
    if own := [one for one in starts if isinstance(one, OwnImage)]:
        return [*own]
    # A user may have put other heroes in every maze of a scene.
    recast = [place for place in _scenes_of(plan.entries) if set(starts).isdisjoint(_folk_of(place))]
    if subject and subject not in recast:
        return [*subject.heroes]
    places = (place for place in _scenes_of(plan.entries) if place.name and place not in recast)
    heroes = [*(hero for place in places for hero in place.heroes), *starts]
    found = _most_appealing(heroes or [*map(cast.named, FAVORITES)])
    first = plan.design.flavor // 7 % min(len(found), _GROUP)
    return [found.pop(first), *found]


def _named_in(title: str, heroes: Iterable[Picture]) -> Picture | None:
    named = {cast.named(word) for word in words_with_singulars(title) if cast.is_drawn(word) or word in emoji.names()}
    return next((one for one in heroes if one in named), None)


def _group(plan: Plan, asked: Entry | None, subject: Scene | None) -> tuple[Picture, ...]:
    """A lead and companions. Each volume takes the next lead, unless the maze that is asked for has one."""
    design, turn = plan.design, (plan.design.volume or 1) - 1
    pairs = printable_cast(design, plan.entries).pairs
    starts = [one.start for one in pairs if not (isinstance(one.start, OwnImage) and is_photograph(one.start))]
    best = _candidates(plan, [*dict.fromkeys(starts)], subject)
    named = None if isinstance(best[0], OwnImage) else _named_in(design.book.title, [*best, *starts])
    first = named or best[0]
    home = subject or _home_of(first, plan.entries)
    # A dinosaur that the title names brings other dinosaurs, and a cow could not keep a whale company.
    brings_its_own = home.name and first in home.heroes and (named or home.is_fluid)
    best = [*dict.fromkeys([first, *(home.heroes if brings_its_own else best)])]
    lead = asked.pair.start if asked and asked.pair else best[turn % len(best)]
    # The first tells the subject best, and so is in every volume.
    others = [one for one in best if one != lead and _is_whole(one)]
    kept, rest = others[:1], others[1:]
    return (lead, *kept, *(rest * 2)[turn % len(rest or [0]) :])[: min(_GROUP, 1 + len(others))]


def adventure_of(plan: Plan, pictures: Sequence[Picture], asked: Entry | None) -> Adventure:
    """The adventure of the pictures or the maze that the user chose, if any."""
    entries, subject = [entry.as_cast for entry in plan.entries], subject_of(plan)
    heroes = tuple(pictures) or _group(plan, asked, subject)
    own = [asked] if asked else []
    place = next(iter(_scenes_of(own)), None) or subject or _meeting_place(heroes, entries)
    telling = named_pairs(place.pairs) if place == subject and not asked else ()  # a scene lists its best first
    pairs = [*telling, *(entry.pair for entry in (*own, *entries) if entry.pair), *named_pairs(place.pairs)]
    of_heroes = (pair.finish for hero in heroes for pair in pairs if pair.start == cast.kind_of(hero))
    goals = (
        *of_heroes,
        *(pair.finish for pair in (*named_pairs(place.pairs), *named_pairs(scene(_USUAL_SCENE).pairs))),
    )
    return Adventure(heroes, next(goal for goal in goals if goal not in heroes and not is_dull(goal)), place)
