"""Raises towers and trees along the back and in the plots, and ornaments at corners: all where they hide no way.

Lengths are the mesh's units.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

from bookbuilder.art import paths
from bookbuilder.base.geometry import Box, Point, Transform, between, clamped
from bookbuilder.catalog.scenes import Thing
from bookbuilder.marks.marks import Mark, Path, Stamp, Stroke, Symbol
from bookbuilder.paint.pictures import Placed, outline
from bookbuilder.views.terraces.ground import open_stretches
from bookbuilder.views.terraces.material import CONTOUR, VARIANTS, TerraceMaterial
from bookbuilder.views.terraces.measures import SLANT, YARD, diamond, plots_of, reach_to
from bookbuilder.views.terraces.setting import growth, islet_front_marks, islet_marks
from bookbuilder.views.terraces.walls import Mason, Tier

# Millimeters of a Letter page.
_REACHES = (3.8, 4.8, 6, 7.5)  # of towers
_TREE = 8  # the reach of a tree among them
_APART = (-1, 7)  # between two things at the back
_HEADROOM, _OVER_LAND = 1.2, 10  # over a tower; and how far one may rise above the land, where the frame has room
_SIZES = (24, 21, 18, 15, 12)  # that a thing of the scene is tried at
_LEAST_ORNAMENT, _SHORE = 4.5, 5  # the second is from the front of the land to what stands in a bay
_ROOF, _LEAST_SHAFT = 3.2, 0.3  # in reaches of a tower: the height of its roof with any flag, and of what shows below
_SLENDER = 5.4  # likewise, the least height of a tower in a plot
_IN_PLOT = 0.15  # of its reach: so much on either side of its middle must be clear of a roof
_TREES = 0.25  # of the things at the back
_TALL = 1.1  # the least size of a scene's prop that stands there
_ORNAMENTED = 0.55  # of the back corners


def _heights(mason: Mason, x: float, reach: float = 1) -> list[float]:
    """The heights at which the edges of the tops enter and leave a stretch across the page."""
    left, right = x - reach, x + reach
    near = ((a, b) for a, b in mason.tops.outline if (a[0] < right or b[0] < right) and (a[0] > left or b[0] > left))
    return [between(a, b, clamped((end - a[0]) / (b[0] - a[0]), 0, 1))[1] for a, b in near for end in (left, right)]


@lru_cache(maxsize=128)
def _upright(material: TerraceMaterial, key: str, variant: int, unit: float) -> Symbol:
    marks = material.drawn(key, variant, lambda x, y: (x * unit, -y * unit), unit)
    return Symbol((material, key, variant, unit), marks, Box.at((0, 0), 400 * unit))


def _standing(mason: Mason, key: str, variant: int, origin: Point, unit: float) -> Stamp:
    """A drawing of the material's that stands upright. `unit` is that of its grid."""
    at = mason.page.at
    return Stamp(
        _upright(mason.material.standing, key, variant, round(unit * at.scale, 4)), Transform(1, *at.point(origin))
    )


def _tower(mason: Mason, foot: Point, top: float, reach: float, variant: int) -> list[Mark]:
    material, unit = mason.material.standing, reach / 50
    eaves = foot[0], top - unit * material.height("roof", variant)
    corners = diamond(eaves, reach)
    floor = Path(paths.polylines([corners], "h"), material.fill("trim"), Stroke(material.edge, CONTOUR), mason.page.at)
    shaft = mason.shaft(corners, max(eaves[1] - foot[1], reach), variant)
    return [*shaft, floor, _standing(mason, "roof", variant, eaves, unit)]


def _on_islet(mason: Mason, thing: Thing, foot: Point, ceiling: float, widest: float = inf) -> list[Mark]:
    """A thing of the scene, as large as fits under the ways behind it. Nothing, if it would be too small."""
    page, (x, y), mm = mason.page, foot, mason.page.land.millimeter
    corners = outline(thing)
    bounds = Box.around(corners)
    for size in (size * mm for size in _SIZES):
        at = Transform(size, x - size * bounds.center[0], y - size * bounds.bottom)
        box = at.box(bounds)
        if box.top > ceiling or box.width > widest or box.left < 2 * mm or box.right > page.land.width - 2 * mm:
            continue
        upper = (at.point(p) for p in corners[::2] if p[1] > bounds.center[1])
        if not any(
            y + mason.depth / 2 < height < up + mm for across, up in upper for height in _heights(mason, across)
        ):
            islet = mason.setting, page.at.point(foot), box.width * page.at.scale
            marks = page.marks_of([Placed(thing, (at.dx, at.dy), size)])
            return islet_marks(page, *islet) + marks + islet_front_marks(*islet)
    return []


def _skyline(mason: Mason, ceiling: float, shown: list[str]) -> Iterator[Tier]:
    page, land, dice = mason.page, mason.page.land, mason.page.dice("skyline")
    mm, variant = land.millimeter, dice.below(VARIANTS)
    props = page.dice("things").shuffled(page.unlike(page.scene.props))
    tall = (thing for thing in props if thing.size >= _TALL and not thing.picture and thing.drawing not in shown)
    trees = list({thing.drawing: thing for thing in tall}.values())
    kept_open = open_stretches(page)
    left = dice.between(3, 8) * mm
    while left < land.width - 3 * _REACHES[1] * mm:
        is_tree = bool(trees) and dice.random() < _TREES
        reach = (_TREE if is_tree else dice.choice(_REACHES)) * mm
        rim = max(_heights(mason, left + reach, 0.7 * reach), default=inf)
        reach = min(reach, (ceiling - rim) / (2 if is_tree else _ROOF + _LEAST_SHAFT), (land.width - 3 * mm - left) / 2)
        x = left + reach
        if reach < _REACHES[0] * mm or any(abs(x - middle) < half + reach for middle, half in kept_open):
            left += 2 * mm
            continue
        if is_tree:
            yield Tier(2 * land.height, _on_islet(mason, trees.pop(), (x, rim - mm), ceiling, 2.2 * reach))
        else:
            variant = (variant + 1 + dice.below(VARIANTS - 1)) % VARIANTS
            top = min(ceiling, rim + (_ROOF + dice.between(_LEAST_SHAFT, 3.5)) * reach)
            yield Tier(land.height + reach, _tower(mason, (x, rim - mason.depth / 2), top, reach, variant))
        left = x + reach + dice.between(*_APART) * mm


def towers(mason: Mason) -> list[Tier]:
    """The skyline, and in the plots a landmark and a tower by turns."""
    page, land, dice = mason.page, mason.page.land, mason.page.dice("towers")
    mm, landmarks = land.millimeter, page.dice("things").shuffled(page.unlike(page.scene.landmarks))
    ceiling = min(page.frame.top, land.height + _OVER_LAND * mm) - _HEADROOM * mm
    tiers = list(_skyline(mason, ceiling, [thing.drawing for thing in landmarks[-2:]]))
    for number, ((x, y), room) in enumerate(plots_of(land)):
        heights = _heights(mason, x, _IN_PLOT * room)
        top = min((height for height in heights if height > y), default=y + room) - _HEADROOM * mm
        floor = max((height for height in heights if height < y), default=_SHORE * mm)
        marks = _on_islet(mason, landmarks.pop(), (x, floor + mm), top) if landmarks and number % 2 == 0 else []
        reach = min((top - floor) / _SLENDER, _REACHES[2] * mm)
        foot = x, max(min(floor + reach, y - mason.depth), _SHORE * mm + SLANT * reach)
        tiers.append(Tier(y - mm, marks or _tower(mason, foot, top, reach, dice.below(VARIANTS))))
    return tiers


def ornaments(mason: Mason) -> list[Mark]:
    """A flag, a lamp or an urn on some back corners, or seaweed. Each is as tall as the gap to the next way."""
    land, tops, dice = mason.page.land, mason.tops, mason.page.dice("ornaments")
    if not (mason.page.look.is_colored or mason.page.is_line_drawing):  # a white one would seem to join two white ways
        return []
    if (height := 2 * SLANT * tops.gap) < _LEAST_ORNAMENT * land.millimeter or not mason.material.has_lines(mason.unit):
        return []
    backs = [(a, b) for a, b in tops.outline if a > b]
    corners = {b for a, b in backs if b[1] > a[1]} & {a for a, b in backs if b[1] < a[1]}
    corners -= {under.behind(under.near) for under in tops.underpasses}
    free = (p for p in sorted(corners) if all(reach_to(at, p) > YARD * land.clearing for at in land.clearings))
    chosen = [p for p in free if dice.random() < _ORNAMENTED]
    if mason.setting.is_sunken:
        size = round(height * mason.page.at.scale)
        return [mason.page.stamp(growth(mason.setting, "seaweed", size, dice.below(VARIANTS)), p) for p in chosen]
    return [_standing(mason, "ornament", dice.below(VARIANTS), p, height / 100) for p in chosen]
