"""Raises towers along the back and in the courts, and sets ornaments at corners: all where they hide no way."""

from collections.abc import Iterator

from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box, Point, Transform, between
from bookbuilder.catalog.scenes import Thing
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stamp, Stroke, Symbol
from bookbuilder.paint.pictures import Placed, outline, thing_marks, unlike
from bookbuilder.puzzles.kinds import ROLES
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.terraces.material import VARIANTS
from bookbuilder.views.terraces.measures import SLANT, UP, courts_of, diamond
from bookbuilder.views.terraces.walls import Layer, Mason

# Millimeters of a Letter page.
_REACHES = (4.2, 5.4, 7)  # of towers
_APART = (-1.5, 9)  # between two at the back
_HEADROOM = 1.2  # over a tower
_LEAST_ORNAMENT = 4
_CAP = 3.3  # in reaches of a tower: the height of its roof, with any flag
_GARDEN = 3.2  # likewise, the size of a tree or a figure that stands on a flat roof
_GARDENS = 0.3  # of the towers
_TALL = 1.1  # the least size of a scene's prop that stands on one
_ORNAMENTED = 0.55  # of the back corners


def _heights(mason: Mason, x: float, reach: float) -> list[float]:
    """The heights at which the edges of the tops pass over and under a stretch across the page."""
    found = []
    for edge in mason.tops.outline:
        a, b = sorted(edge)
        if a[0] < x + reach and x - reach < b[0]:
            found += (between(a, b, min(max((end - a[0]) / (b[0] - a[0]), 0), 1))[1] for end in (x - reach, x + reach))
    return found


def _tower(mason: Mason, x: float, foot: float, top: float, reach: float, variant: int, thing: Thing | None) -> list[Mark]:
    """A tower that reaches up to `top` with its roof, or with the thing that stands on it."""
    page, material = mason.page, mason.material
    bounds = Box.around(outline(thing)) if thing else Box(0, 0, 0, 0)
    size = _GARDEN * reach * min(1, 0.8 / bounds.width) if thing else 0
    eaves = top - (size * bounds.height if thing else _CAP * reach)
    corners = diamond((x, eaves), reach)
    marks = mason.shaft(corners, max(eaves - foot, reach), variant)
    marks.append(Path(paths.polylines([corners], "h"), material.fill("trim"), Stroke(material.edge, FINE_LINE), page.at))
    if thing:
        placed = Placed(thing, (x, eaves - 0.2 * reach + size * bounds.height / 2), size, 0, variant)
        return marks + thing_marks(page.design, page.look, placed, page.at)
    return [*marks, _standing(mason, "roof", variant, (x, eaves), reach / 50)]


def _standing(mason: Mason, key: str, variant: int, origin: Point, unit: float) -> Stamp:
    """A drawing of the material's that stands upright. `unit` is that of its grid."""
    at, material = mason.page.at, mason.material
    size = round(unit * at.scale, 4)
    marks = material.drawn(key, variant, lambda x, y: (x * size, -y * size), size)
    return Stamp(Symbol((material, key, variant, size), marks, Box.at((0, 0), 400 * size)), Transform(1, *at.point(origin)))


def _things(mason: Mason, dice: Dice) -> list[Thing]:
    """The scene's trees and tall figures, but none that could be taken for a hero, a goal or a token."""
    page, shown = mason.page, list[object](mason.page.pair or ())
    shown += (page.scene.token_picture(listed, shown) for role in page.roles if (listed := ROLES[role].pictures))
    return dice.shuffled(thing for thing in unlike(page.scene.props, shown) if thing.size >= _TALL)


def _skyline(mason: Mason, dice: Dice) -> Iterator[Layer]:
    page, land, things = mason.page, mason.page.ways.land, _things(mason, dice)
    mm, x, variant = land.millimeter, dice.between(3, 8) * land.millimeter, dice.below(VARIANTS)
    ceiling = min(page.frame.top, land.height + 12 * mm) - _HEADROOM * mm
    while (x := x + (reach := dice.choice(_REACHES) * mm)) < land.width - reach - 2 * mm:
        heights = _heights(mason, x, reach)
        by_picture = any(abs(x - cx) < land.clearing + reach / 2 and cy + 2 * land.clearing > land.height for cx, cy in land.clearings)
        lowest = max(heights, default=ceiling) + (_CAP + 0.2) * reach
        if lowest < ceiling + reach and not by_picture:
            foot, variant = max(_heights(mason, x, 1), default=max(heights)) - mason.depth / 3, variant + 1 + dice.below(2)
            thing = things.pop() if things and dice.random() < _GARDENS else None
            top = min(ceiling, dice.between(lowest, ceiling + 2 * mm))
            yield Layer(land.height + foot, _tower(mason, x, foot, top, reach, variant % VARIANTS, thing))
        x += reach + dice.between(*_APART) * mm


def _court(mason: Mason, middle: Point, room: float, dice: Dice, thing: Thing | None) -> Layer:
    (x, y), mm = middle, mason.page.ways.land.millimeter
    reach = min(_REACHES[1] * mm, 0.36 * room)
    top = min((height for height in _heights(mason, x, 0.4 * reach) if height > y), default=y + room) - _HEADROOM * mm
    return Layer(y - UP / 2, _tower(mason, x, y - mason.depth - reach / 2, top, reach, dice.below(VARIANTS), thing))


def towers(mason: Mason) -> list[Layer]:
    dice = mason.page.dice("towers")
    things = [None, *_things(mason, dice), None, None]
    courts = [_court(mason, *court, dice, thing) for court, thing in zip(courts_of(mason.page.ways.land), things)]
    return [*_skyline(mason, dice), *courts]


def ornaments(mason: Mason) -> list[Mark]:
    """A flag, a lamp or an urn on some back corners. Each is as tall as the gap to the next way."""
    page, tops, dice = mason.page, mason.tops, mason.page.dice("ornaments")
    height = 2 * SLANT * tops.gap
    if height < _LEAST_ORNAMENT * page.ways.land.millimeter:
        return []
    rising, falling = {b for a, b in tops.outline if b[1] > a[1] and a > b}, {a for a, b in tops.outline if b[1] < a[1] and a > b}
    mouths = {under.behind(under.near) for under in tops.underpasses}
    corners = [p for p in sorted(rising & falling - mouths) if dice.random() < _ORNAMENTED]
    return [_standing(mason, "ornament", dice.below(VARIANTS), p, height / 100) for p in corners]
