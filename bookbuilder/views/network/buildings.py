"""Finds places between a network's ways for the scene's things and for the material's own."""

from collections.abc import Sequence
from itertools import product

from bookbuilder.art.drawings.parts import DRAWINGS
from bookbuilder.base.geometry import Box, Point, along, clamped
from bookbuilder.catalog.scenes import Thing
from bookbuilder.mesh.cells import UNIT
from bookbuilder.paint.pictures import VARIANTS, Placed, outline, unlike
from bookbuilder.views.network.material import NetworkMaterial, material_of
from bookbuilder.views.network.measures import lattice_point, yard_box, yard_wall
from bookbuilder.views.network.pieces import pieces_of
from bookbuilder.views.network.stripes import Striper
from bookbuilder.views.scenic.land import Land
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.props import Placer, Taken, ground_texture, landmarks_in_turn

_HALL_ABOVE = 0.27 * UNIT  # how far a hall may rise above the square on its yard's width
_WALL = 1.45  # in usual widths of a yard's wall, the most that any reaches
_FITTING = 0.86 * UNIT  # the side of the square that the end of a way or a bridge takes
_LANDMARKS, _SMALLER = 3, (1, 0.66, 0.48)  # on a page; the shares of their usual size that are tried
_OWN_SIZE = 0.9  # of a material's building, against a landmark
_ORNAMENTS = 6  # at most, where there are no props to fill the smaller plots
_BESIDE, _MOST_BESIDE, _BESIDE_APART = (1, 0.8, 0.62), 8, 30  # shares of a size, a count, and mm
_BESIDE_SIZE, _BESIDE_BY_ROAD = 6.5, 0.6  # mm, and widths of a way
_FOOT = 0.46  # of a drawing's height, from its middle to where it stands: its bounds have room for the pen
_IN_ROWS, _OF_SITE = (3.4, 10), 0.9 * UNIT  # mm: the smallest and the largest; and the most that a row fills of a step
_LEAST_IN_BLACK, _LEAST_IN_COLOR = 18, 8  # points: the lines of a smaller drawing would clog
_SNUG = 0.74  # of a thing's size: so much of it must be on ground that the coarse dots show to be free


def hall_box(land: Land, clearing: Point) -> Box:
    """The room for what stands behind a yard."""
    floor = yard_box(land, clearing)
    foot = floor.top + yard_wall(land) / 2
    return Box(floor.left, foot, floor.right, floor.bottom + floor.width + _HALL_ABOVE)


class _Builder(Placer):
    def __init__(self, page: ScenePage, material: NetworkMaterial) -> None:
        self.land = land = page.land
        self.pieces, striper = pieces_of(page.puzzle), Striper(page, material)
        self.half = striper.outer / 2 / page.at.scale  # of the width of a way with its verges
        self.least = (_LEAST_IN_COLOR if page.look.in_color else _LEAST_IN_BLACK) / page.at.scale
        areas = [Box.at(piece.at, _FITTING) for piece in self.pieces if piece.shape in ("end", "bridge")]
        areas += [yard_box(land, end).inset(-_WALL * yard_wall(land)) for end in land.clearings]
        areas += [hall_box(land, end) for end in land.clearings]
        super().__init__(page, Taken([box.corners for box in areas], striper.verge / page.at.scale))

    def in_plots(self, things: Sequence[Thing]) -> list[Placed]:
        """The things, each as large as the widest ground that is left allows."""
        tries = ((self.landmarks([thing._replace(size=share * thing.size)]) for share in _SMALLER) for thing in things)
        return [one for sizes in tries for one in next(filter(None, sizes), [])]

    def _stand(self, name: str, center: Point, size: float, snug: float = _SNUG) -> list[Placed]:
        """A drawing just there, if that share of it fits."""
        thing, space = Thing(None, name), self.space
        if size < self.least or not self.ground.inset(size).overlaps(Box.at(center, size / 2)):
            return []
        if space.first_fit(shape := space.footprint(outline(thing), snug * size), [spot := space.spot(center)]) is None:
            return []
        space.take(shape if size < UNIT / 2 else space.footprint(outline(thing), size), spot)  # a row stands close
        return [Placed(thing, center, size, 0, self.dice.below(VARIANTS))]

    def beside(self, names: Sequence[str]) -> list[Placed]:
        """Drawings that stand on level runs."""
        level = [piece for piece in self.dice.shuffled(self.pieces) if piece.shape == "straight" and piece.arms[0][0]]
        found, size = list[Placed](), _BESIDE_SIZE * self.mm + _BESIDE_BY_ROAD * self.ways.width
        for share, piece in product(_BESIDE if names else (), level):
            near = Box.at(piece.at, 2 * _BESIDE_APART * self.mm)
            if len(found) < _MOST_BESIDE and not any(near.overlaps(Box.at(one.center, 0)) for one in found):
                name = names[len(found) % len(names)]
                bounds = DRAWINGS[name].bounds
                longer = share * size * max(bounds.width / bounds.height, 1) ** 0.5
                height = longer * bounds.height / bounds.longer_side
                found += self._stand(name, along(piece.at, (0, 1), self.half + _FOOT * height), longer)
        return found

    def rows(self, names: Sequence[str], crowd: float) -> list[Placed]:
        """Drawings side by side: large ones on the lattice's empty sites, then small ones on the lines between all."""
        sites = product(range(self.land.width // UNIT + 1), range(self.land.height // UNIT + 1))
        sites_drawn, found = [site for site in sites if names and self.dice.random() < crowd], list[Placed]()
        small = clamped(UNIT - 2 * self.half, _IN_ROWS[0] * self.mm, _IN_ROWS[1] * self.mm)
        count = round(UNIT / small)
        small, shares = min(small, _OF_SITE / count), [n / count - 0.5 for n in range(count)]
        places = [(min(_OF_SITE, _IN_ROWS[1] * self.mm), step) for step in product((0, -0.5), repeat=2)]
        places += [(small, step) for step in product(shares, repeat=2) if -0.5 in step]
        for (size, (across, up)), (column, row) in product(places, sites_drawn):
            center = lattice_point(self.land, column + across, row + up)
            found += self._stand(self.dice.choice(names), center, size, _SNUG if size == small else 1)
        return found


def ornaments(page: ScenePage, material: NetworkMaterial) -> list[Placed]:
    """All that stands in the plots of a line drawing."""
    return _Builder(page, material).in_plots([Thing(None, name) for name in material.buildings] * _ORNAMENTS)


def things_of(page: ScenePage) -> list[Placed]:
    """All that stands on the ground. An answer has only what is in the plots."""
    material, landmarks = material_of(page), landmarks_in_turn(page, _LANDMARKS - 1)[: _LANDMARKS - 1]
    own = [Thing(None, name, _OWN_SIZE) for name in page.dice("buildings").shuffled(material.buildings)]
    own, builder = unlike(own, page.pictures + [one.drawing for one in landmarks]), _Builder(page, material)
    wanted = [*landmarks[:1], *own[:1], *landmarks[1:], *own[1:], *own * _ORNAMENTS]
    placed = builder.in_plots(wanted[: _LANDMARKS if page.scene.props else _ORNAMENTS])
    if page.look.quiet:
        return placed
    placed += builder.beside(material.beside)
    placed += builder.props(page.unlike(page.scene.props, placed))
    placed += builder.rows(material.rows, material.crowd)
    return placed + ground_texture(page, builder)
