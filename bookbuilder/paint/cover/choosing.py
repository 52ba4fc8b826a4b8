"""What a cover shows of its book: which mazes, and for children which hero, goal and scene."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log
from typing import Literal, NamedTuple

from bookbuilder import views
from bookbuilder.art import cast, emoji
from bookbuilder.art.subjects import OwnImage
from bookbuilder.base.words import words_with_singulars
from bookbuilder.catalog.pictures import STARS
from bookbuilder.catalog.scenes import SCENES, Scene, scene
from bookbuilder.config.keys.assets import Pair, Picture, named_pairs
from bookbuilder.diagrams.shape_art import is_unlisted
from bookbuilder.paint.pictures import is_photograph
from bookbuilder.paint.vignettes import printable_cast
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.plan import Plan
from bookbuilder.puzzles.puzzle import PLAIN
from bookbuilder.puzzles.rating import level_of
from bookbuilder.scenery.paints import is_night

_SAMPLES = 6
_CELLS_AT_FIRST = 12  # a scene at level 0 looks as busy as so many cells in walls, and each level e times busier
# What counts against a maze, beside its misfit.
_REPEATED = {"sort": 3, "scene": 0.7, "ground": 0.5, "special": 1, "shape": 0.8, "grid": 0.7, "level": 0.8}  # each time
_BARE = 0.8  # plain walls, as a sample
_AWAY, _NOT_ROUND, _SHAPED = 1.2, 0.4, 0.3  # as the largest, unless it is in the hero's scene
_OBSCURE = 9  # a buyer might not see what it is
_LEADING_PAIRS = 3  # of a scene's, whose first tell it best
_USUAL_SCENE = "garden"


def pictured(entry: Entry) -> views.Pictured | None:
    """How a maze's view shows it on a cover, if that view is a picture."""
    own = views.painting(entry.puzzle.view).pictured
    return own if own and (entry.order.scene or not own.needs_scene) else None


def sort_of(entry: Entry) -> Literal["scene", "shape", "walls"]:
    """What a buyer takes a maze for at a glance."""
    return "shape" if entry.diagram.shape else "scene" if pictured(entry) else "walls"


def _is_letter(entry: Entry) -> bool:
    shape = entry.diagram.shape
    return bool(shape and shape.kind == "text" and len(shape.name) == 1)


def misfit(entry: Entry, cells: int) -> float:
    """How poorly a maze shows at a glance, where a square one of about so many cells is best."""
    if _is_letter(entry):  # the second, the first and the third: any but A, B and C might spell something
        return abs(entry.order.place - 1.9)
    if sort_of(entry) == "scene":  # it fills any frame, and its level tells how busy it is better than its cells do
        return abs(entry.puzzle.rating - log(cells / _CELLS_AT_FIRST))
    bounds, doubt = entry.diagram.bounds, _OBSCURE * is_unlisted(entry.diagram.shape)
    return abs(log(entry.diagram.cells / cells)) + abs(log(bounds.width / bounds.height)) + doubt


def _traits(entry: Entry) -> list[tuple[str, object]]:
    """What a buyer would tell a maze from others by, under the names of _REPEATED."""
    puzzle, sort = entry.puzzle, "rule" if entry.diagram.tokens.are_any else sort_of(entry)
    traits = {
        "sort": puzzle.view if sort == "scene" else sort,  # two views are as unlike as a shape and plain walls
        "scene": bool(pictured(entry)),
        "ground": entry.order.scene and entry.order.scene.ground,
        "special": entry.diagram.is_disc or (sort == "rule" and puzzle.kind),
        "shape": entry.diagram.shape,
        "grid": not (_is_letter(entry) or sort == "scene") and (puzzle.mesh.grid, bool(puzzle.maze.tunnels)),
        "level": sort in ("walls", "scene") and level_of(puzzle.rating),
    }
    return list(traits.items())


def shown_mazes(plan: Plan, asked: Entry | None, home: Scene | None) -> list[Entry]:
    """The maze to show largest, then samples, each the least like those before it. `home` is the hero's scene."""
    measures = plan.design.theme.cover

    def flaw_as_largest(entry: Entry) -> float:
        away = _AWAY + _NOT_ROUND * (not entry.diagram.is_disc) + _SHAPED * (sort_of(entry) == "shape")
        is_at_home, has_untold_rule = home and entry.order.scene == home, entry.puzzle.kind != PLAIN
        return misfit(entry, measures.hero_cells) + away * (not is_at_home) + _OBSCURE * has_untold_rule

    chosen = [asked or min(plan.entries, key=flaw_as_largest)]
    seen = Counter(_traits(chosen[0]))
    left = [(misfit(e, measures.sample_cells), _traits(e), e) for e in plan.entries if e is not chosen[0]]

    def staleness(candidate: tuple[float, list[tuple[str, object]], Entry]) -> float:
        flaw, traits, entry = candidate
        repeats = sum(_REPEATED[name] * seen[name, value] for name, value in traits if value)
        is_bare = not (pictured(entry) or entry.diagram.is_disc) and ("sort", "walls") in traits
        # Unsolved, a hidden picture is only a fine grid; and solved, it is given away.
        hides_picture = entry.puzzle.kind != PLAIN and not entry.diagram.tokens.are_any
        return flaw + repeats + _BARE * is_bare + _OBSCURE * hides_picture

    while left and len(chosen) < _SAMPLES:
        _, traits, entry = best = min(left, key=staleness)
        left.remove(best)
        seen.update(traits)
        chosen.append(entry)
    return chosen


class Adventure(NamedTuple):
    """What a children's front pictures: a hero on the way to a goal, in a scene."""

    hero: Picture
    goal: Picture
    scene: Scene

    @property
    def is_at_night(self) -> bool:
        return all(map(is_night, self.scene.palettes[:2]))


class _HeroPair(NamedTuple):
    pair: Pair
    place: Scene | None = None  # if it was chosen for its scene


def _pictures_named(names: Iterable[str]) -> set[Picture]:
    return {found for name in names if (found := name if cast.is_drawn(name) else emoji.names().get(name))}


def _scenes_of(entries: Iterable[Entry]) -> list[Scene]:
    """The scenes of those mazes that are places, and not plain ground."""
    scenes = (entry.order.scene for entry in entries)
    return list(dict.fromkeys(one for one in scenes if one and one.is_place))


def _leading_pairs(place: Scene) -> tuple[Pair, ...]:
    return named_pairs([names for names in place.pairs if names[0] in STARS][:_LEADING_PAIRS] or place.pairs[:1])


def _best_pairs(plan: Plan) -> list[_HeroPair]:
    """The user's own art; else what the title names; else those that tell the book's scenes. Each hero comes once."""
    design, entries, scenes = plan.design, [entry.as_cast for entry in plan.entries], _scenes_of(plan.entries)
    pairs, title = printable_cast(design, entries).pairs, words_with_singulars(design.book.title)
    drawn = [_HeroPair(pair) for pair in pairs if not (isinstance(pair.start, OwnImage) and is_photograph(pair.start))]
    leading = [_HeroPair(pair, place) for place in scenes for pair in _leading_pairs(place)]
    # A series needs a hero for each volume, so it may take one that this volume has no page for;
    # but not from a scene in which the user has put other pictures.
    with_own_pairs = (one for one in entries if one.order.scene and one.pair in named_pairs(one.order.scene.pairs))
    for_series = _scenes_of(with_own_pairs) if design.volume else []
    in_title, appealing = _pictures_named(title), _pictures_named(STARS)
    best = (
        [one for one in drawn if isinstance(one.pair.start, OwnImage)]
        or [one for one in leading + drawn if one.pair.start in in_title]
        or [one for one in leading if one.place and words_with_singulars(one.place.name) & title]
        or [one for one in leading if one.pair in pairs or one.place in for_series]
        or [one for one in drawn if one.pair.start in appealing]
        or drawn
        or leading
        or [_HeroPair(pair) for pair in _leading_pairs(scene(_USUAL_SCENE))]
    )
    firsts = {one.pair.start: one for one in reversed(best)}
    return list(firsts.values())[::-1]


def _home_of(hero: Picture, entries: Sequence[Entry]) -> Scene:
    """The scene that the book shows the hero in; else one that it belongs to, the book's own first."""
    own = _scenes_of(entries)
    shown = _scenes_of(entry for entry in entries if entry.pair and entry.pair.start == hero)

    def rank(place: Scene) -> int:
        cast = [*(pair.start for pair in named_pairs(place.pairs)), *(thing.picture for thing in place.things)]
        return cast.index(hero) if hero in cast else -1

    homes = sorted((place for place in own or map(scene, SCENES) if rank(place) >= 0), key=rank)
    return next(iter([*shown, *homes, *own]), scene(_USUAL_SCENE))


def adventure_of(plan: Plan, picture: Picture | None, asked: Entry | None) -> Adventure:
    """The adventure of the hero's picture or the maze that the user chose, if any. Each volume takes the next hero."""
    design, entries = plan.design, [entry.as_cast for entry in plan.entries]
    best = [_HeroPair(asked.pair)] if asked and asked.pair else _best_pairs(plan)
    pair, place = best[(design.flavor // 7 + (design.volume or 1) - 1) % len(best)]
    hero = picture or pair.start
    if asked and (its_own := _scenes_of([asked])):
        place = its_own[0]
    elif picture or not place:
        place = _home_of(hero, entries)
    known = (pair, *(entry.pair for entry in entries if entry.pair), *named_pairs(place.pairs))
    goals = (other.finish for other in known if other.start == hero)
    others = (other.finish for other in (*named_pairs(place.pairs), pair) if other.finish != hero)
    return Adventure(hero, next(goals, None) or next(others), place)
