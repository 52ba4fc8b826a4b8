"""Finds places between a network's ways for the scene's things and for the material's own."""

from collections.abc import Sequence
from itertools import product

from bookbuilder.base.geometry import Box, Point, along
from bookbuilder.catalog.scenes import Thing
from bookbuilder.mesh.cells import UNIT
from bookbuilder.paint.pictures import VARIANTS, Placed, outline, unlike
from bookbuilder.puzzles.kinds import ROLES
from bookbuilder.scenery.drawing import DRAWINGS
from bookbuilder.views.network.material import NetworkMaterial, material_of
from bookbuilder.views.network.measures import lattice_point, yard_box
from bookbuilder.views.network.stripes import Striper
from bookbuilder.views.network.tracks import Piece, pieces_of
from bookbuilder.views.scenic.land import Land
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.props import Placer, Taken

_HALL, _HALL_SUNK = 0.46, 0.02  # in half heights of a yard's floor: what stands behind it, and how far that sinks
_FITTING = 0.86 * UNIT  # the side of the square that the end of a way or a bridge takes
_LANDMARKS, _SMALLER = 3, (1, 0.66, 0.48)  # on a page; the shares of their usual size that are tried
_BESIDE, _MOST_BESIDE, _BESIDE_APART = (13, 10.5, 8.5, 6.5), 9, 30  # mm, a count, and mm
_IN_ROWS, _LEAST_IN_ROWS = 11, 3.4  # mm: the largest and the smallest
_SNUG = 0.8  # of a thing's size: so much of it must be on ground that the coarse dots show to be free


def _wall(land: Land) -> float:
    """How far a yard's wall reaches beyond its floor."""
    return min(0.22 * UNIT, 3.6 * land.millimeter)


def hall_box(land: Land, clearing: Point) -> Box:
    """The room for what stands behind a yard."""
    floor = yard_box(land, clearing)
    foot = floor.top + 0.5 * _wall(land)
    return Box(floor.left, foot, floor.right, foot + _HALL * land.clearing)


class _Builder(Placer):
    def __init__(self, page: ScenePage, material: NetworkMaterial) -> None:
        self.land = land = page.ways.land
        self.pieces, striper = pieces_of(page.puzzle), Striper(page, material)
        self.half = striper.outer / 2 / page.at.scale  # of the width of a way with its verges
        areas = [Box.at(piece.at, _FITTING) for piece in self.pieces if piece.shape in ("end", "bridge")]
        areas += [yard_box(land, end).inset(-_wall(land)) for end in land.clearings]
        areas += [hall_box(land, end) for end in land.clearings]
        super().__init__(page, Taken([box.corners for box in areas], striper.verge / page.at.scale))

    def in_plots(self, things: Sequence[Thing]) -> list[Placed]:
        """The things, each as large as the widest ground that is left allows."""
        tries = ((self.landmarks([thing._replace(size=share * thing.size)]) for share in _SMALLER) for thing in things)
        return [one for sizes in tries for one in next(filter(None, sizes), [])]

    def _stand(self, name: str, center: Point, size: float) -> list[Placed]:
        """A drawing just there, if it fits."""
        thing, space = Thing(None, name), self.space
        if not self.ground.inset(size).overlaps(Box.at(center, size / 2)):
            return []
        if space.first_fit(space.footprint(outline(thing), _SNUG * size), [spot := space.spot(center)]) is None:
            return []
        space.take(space.footprint(outline(thing), size), spot)
        return [Placed(thing, center, size, 0, self.dice.below(VARIANTS))]

    def beside(self, names: Sequence[str]) -> list[Placed]:
        """Drawings that stand on level runs."""
        level = [piece for piece in self.dice.shuffled(self.pieces) if piece.shape == "straight" and piece.arms[0][0]]
        found = list[Placed]()
        for size, piece in product(_BESIDE if names else (), level):
            near = Box.at(piece.at, 2 * _BESIDE_APART * self.mm)
            if len(found) < _MOST_BESIDE and not any(near.overlaps(Box.at(one.center, 0)) for one in found):
                name = names[len(found) % len(names)]
                bounds = DRAWINGS[name].bounds
                longer = size * self.mm * max(bounds.width / bounds.height, 1) ** 0.5
                height = longer * bounds.height / bounds.longer_side
                found += self._stand(name, along(piece.at, (0, 1), self.half + 0.46 * height), longer)
        return found

    def rows(self, names: Sequence[str], crowd: float) -> list[Placed]:
        """Drawings side by side along the lines between the lattice's rows, and then between its columns."""
        size = min(1.04 * (UNIT - 2 * self.half), _IN_ROWS * self.mm)
        size = max(size, _LEAST_IN_ROWS * self.mm)
        count, found = max(int(UNIT / size), 1), list[Placed]()
        columns, rows = (side // UNIT + 1 for side in (self.land.width, self.land.height))
        shares = [n / count for n in range(count)]
        steps = [
            (0.0, 0.0),
            *((n, 0) for n in shares[1:]),
            *((0, n) for n in shares[1:]),
            *product(shares[1:], repeat=2),
        ]
        kinds = {
            site: self.dice.choice(names)
            for site in product(range(columns), range(-1, rows))
            if names and self.dice.random() < crowd
        }
        for (across, up), ((column, row), name) in product(steps, kinds.items()):
            found += self._stand(name, lattice_point(self.land, column - 0.5 + across, row - 0.5 + up), size)
        return found


def ornaments(page: ScenePage, material: NetworkMaterial) -> list[Placed]:
    """All that stands in the plots of a line drawing."""
    return _Builder(page, material).in_plots([Thing(None, name) for name in material.buildings] * 8)


def things_of(page: ScenePage) -> list[Placed]:
    """All that stands on the ground. An answer has only what is in the plots."""
    scene, material, shown = page.scene, material_of(page), list[object](page.pair or ())
    shown += (scene.token_picture(listed, page.pair or ()) for role in page.roles if (listed := ROLES[role].pictures))
    first = (_LANDMARKS - 1) * page.turn % max(len(scene.landmarks), 1)
    landmarks = unlike(scene.landmarks[first:] + scene.landmarks[:first], shown)[: _LANDMARKS - 1]
    builder, own = _Builder(page, material), Thing(None, page.dice("building").choice(material.buildings), 0.9)
    placed = builder.in_plots([*landmarks[:1], *unlike([own], [one.drawing for one in landmarks]), *landmarks[1:]])
    if page.look.quiet:
        return placed
    placed += builder.beside(material.beside)
    placed += builder.props(unlike(scene.props, shown + [one.thing.picture or one.thing.drawing for one in placed]))
    placed += builder.rows(material.rows, material.crowd)
    return placed + (builder.texture(scene.texture, 1 if page.look.in_color else 1.55) if scene.texture else [])
