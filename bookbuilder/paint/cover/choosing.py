"""What a cover shows of its book: a hero in a scene, and mazes that are unlike each other."""

import re
from collections import Counter
from collections.abc import Sequence
from math import log
from typing import NamedTuple

from bookbuilder.art import emoji
from bookbuilder.art.own import OwnImage
from bookbuilder.base.errors import Refusal, counted
from bookbuilder.catalog.colors import luma
from bookbuilder.catalog.pictures import OUR_FIGURES, STARS
from bookbuilder.catalog.scenes import SCENES, Scene, scene
from bookbuilder.config.assets import Pair, Picture, named_pairs
from bookbuilder.config.cover import Cover
from bookbuilder.paint.own import is_photograph
from bookbuilder.paint.vignettes import printable
from bookbuilder.plan.cast import cast_of
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.plan import Plan
from bookbuilder.puzzles.puzzle import PLAIN

_STARS = 3  # of a scene's pairs, whose first tell it best
_NIGHT = 130  # the luma of a sky
_USUAL_SCENE = "garden"
_SAMPLES = 6


class Lineup(NamedTuple):
    mazes: Sequence[Entry]  # the one to show largest first
    hero: Picture | None = None
    goal: Picture | None = None
    scene: Scene | None = None

    @property
    def is_at_night(self) -> bool:
        return bool(self.scene) and all(luma(*colors.sky) < _NIGHT for colors in self.place.palettes[:2])

    @property
    def pair(self) -> tuple[Picture, Picture]:
        assert self.hero and self.goal, "a loud layout always has them"
        return self.hero, self.goal

    @property
    def place(self) -> Scene:
        return self.scene or scene(_USUAL_SCENE)


def _is_letter(entry: Entry) -> bool:
    shape = entry.figure.shape
    return bool(shape and shape.kind == "text" and len(shape.name) == 1)


def misfit(entry: Entry, cells: int) -> float:
    """How poorly it shows at a glance, where about so many cells are best."""
    if _is_letter(entry):  # A, B and C, since any others might spell something
        return abs(entry.place - 1.9)
    bounds, wanted = entry.figure.bounds, cells / 2.5 if entry.scene else cells
    return abs(log(entry.figure.cells / wanted)) + abs(log(bounds.width / bounds.height))


def _traits(entry: Entry) -> tuple[object, ...]:
    """What a buyer would call it, the most telling first."""
    puzzle, shape = entry.puzzle, entry.figure.shape
    sort = "rule" if entry.figure.tokens.are_any else "scene" if entry.scene else "shape" if shape else "walls"
    is_disc, has_bridges = entry.figure.is_disc, bool(puzzle.maze.tunnels)
    build = None if _is_letter(entry) else (puzzle.mesh.grid, has_bridges)
    return sort, entry.scene and entry.scene.ground, is_disc or (sort == "rule" and puzzle.kind), shape, build


def _unlike(first: Entry, entries: Sequence[Entry], cells: int) -> list[Entry]:
    """Each is the one that adds most to those before it."""
    chosen, left = [first], [(misfit(e, cells), _traits(e), e) for e in entries if e is not first]
    seen = Counter(enumerate(_traits(first)))

    def staleness(one: tuple[float, tuple[object, ...], Entry]) -> float:
        flaw, traits, entry = one
        repeats = (weight * seen[place] for weight, place in zip((3, 0.5, 1, 0.8, 0.7), enumerate(traits)) if place[1])
        is_plain = traits[0] == "walls" and not entry.figure.is_disc
        return flaw + sum(repeats) + 0.8 * is_plain + 9 * _is_hidden(entry)

    while left and len(chosen) < _SAMPLES:
        left.remove(best := min(left, key=staleness))
        seen.update(enumerate(best[1]))
        chosen.append(best[2])
    return chosen


def _is_hidden(entry: Entry) -> bool:
    """Unsolved, it is only a fine grid; and solved, it is given away."""
    return entry.puzzle.kind != PLAIN and not entry.figure.tokens.are_any


def _named_in(title: str) -> list[Picture]:
    """The pictures that its words name, in English."""
    forms = (form for word in re.findall(r"[\w-]+", title.casefold()) for form in (word, word.removesuffix("s")))
    return [found for form in forms if (found := form if form in OUR_FIGURES else emoji.names().get(form))]


def _scenes_of(entries: Sequence[Entry]) -> list[Scene]:
    return list(dict.fromkeys(entry.scene for entry in entries if entry.scene and entry.scene.is_place))


def _stars(place: Scene) -> tuple[Pair, ...]:
    return named_pairs([names for names in place.pairs if names[0] in STARS][:_STARS] or place.pairs[:1])


def _best_pairs(plan: Plan) -> Sequence[tuple[Pair, Scene | None]]:
    """The user's own drawings; else what the title names; else those that tell the book's scenes.

    Each hero comes once, and with its scene if it was chosen for that.
    """
    design, scenes = plan.design, _scenes_of(plan.entries)
    cast, title = printable(design, cast_of(design, plan.entries)), design.book.title.casefold()
    drawn = (pair for pair in cast.pairs if not (isinstance(pair.start, OwnImage) and is_photograph(pair.start)))
    pairs: list[tuple[Pair, Scene | None]] = [(pair, None) for pair in drawn]
    stars = [(pair, place) for place in scenes for pair in _stars(place)]
    named, fit = _named_in(title), _named_in(" ".join(STARS))
    choices: tuple[Sequence[tuple[Pair, Scene | None]], ...] = (
        [one for one in pairs if isinstance(one[0].start, OwnImage)],
        [one for one in (*stars, *pairs) if one[0].start in named],
        [(pair, place) for pair, place in stars if place.name and place.name.removesuffix("s") in title],
        [one for one in stars if one[0] in cast.pairs],
        [one for one in pairs if one[0].start in fit],
        pairs,
        stars or [(pair, None) for pair in _stars(scene(_USUAL_SCENE))],
    )
    firsts = {one[0].start: one for one in reversed(next(filter(None, choices)))}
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


def _asked_for(plan: Plan, number: int) -> Entry:
    if number > len(plan.entries):
        cause = f"the book has no maze {number}: it has {counted(len(plan.entries), 'maze')}"
        raise Refusal(cause, "Give a number that is printed in the book.", ("cover", "maze"))
    return plan.entries[number - 1]


def lineup_for(plan: Plan, cover: Cover, has_hero: bool) -> Lineup:
    design, measures, entries = plan.design, plan.design.theme.cover, plan.entries
    asked = _asked_for(plan, cover.maze) if cover.maze else None
    hero, goal, place = cover.picture, None, None
    if has_hero:
        pairs = [(asked.pair, None)] if asked and asked.pair else _best_pairs(plan)
        pair, place = pairs[(design.flavor // 7 + (design.volume or 1) - 1) % len(pairs)]
        place = next(iter(_scenes_of([asked] if asked else [])), None if hero else place)
        hero = hero or pair.start
        place = place or _home_of(hero, entries)
        known = (*(entry.pair for entry in entries if entry.pair), *named_pairs(place.pairs))
        goals = (other.finish for other in (pair, *known) if other.start == hero)
        others = (other.finish for other in (*named_pairs(place.pairs), pair) if other.finish != hero)
        goal = next(goals, None) or next(others)

    def flaw(entry: Entry) -> float:
        """A maze with a rule would only puzzle a buyer who is not told it."""
        is_at_home = entry.scene == place if entry.scene else False
        sort = -1.5 if is_at_home else -0.4 * entry.figure.is_disc + 0.3 * bool(entry.scene or entry.figure.shape)
        return misfit(entry, measures.hero_cells) + sort + 9 * (entry.puzzle.kind != PLAIN)

    return Lineup(_unlike(asked or min(entries, key=flaw), entries, measures.sample_cells), hero, goal, place)
