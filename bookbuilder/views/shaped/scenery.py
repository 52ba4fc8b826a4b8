"""Paints the scene round and behind a bare maze, on a land whose units are tenths of a point."""

from collections.abc import Sequence
from math import sqrt

from bookbuilder.base.geometry import MM, Box, Point, Transform, convex_hull
from bookbuilder.catalog.colors import WHITE
from bookbuilder.diagrams.shape_art import art_of, on_canvas
from bookbuilder.diagrams.style import THINNEST
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.paint.maze_marks import pen_for
from bookbuilder.paint.pictures import Placed, unlike
from bookbuilder.plan.design import Design
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.scenery.horizon import HORIZONS
from bookbuilder.scenery.paints import ink_of, lightened
from bookbuilder.views.scenic.fitting import RIM
from bookbuilder.views.scenic.ground import ground_marks, margin_marks
from bookbuilder.views.scenic.land import Land
from bookbuilder.views.scenic.page import ScenePage, scene_page
from bookbuilder.views.scenic.picture import framed
from bookbuilder.views.scenic.props import Placer, Taken, placed_things
from bookbuilder.views.shaped.lanes import lanes_of
from bookbuilder.views.shaped.placing import is_on_panel
from bookbuilder.views.shaped.stances import Rest, rest_of, sky_height

_TENTHS = 10
_LEAST_MM = 0.62 * MM  # on a smaller frame there are fewer things, and not ever smaller ones
_CALM = 0.42  # it has fewer and larger things than roads have, so that the figure stays the main one
_PALE = 240  # the least luma under an arrow
_OPEN_SKY = 0.5  # of a horizon's band: its top, where things may fly
_IN_SKY, _SPARSE_IN_SKY = 0.52, 2.2  # a thing's size there, against a landmark's; how far apart stars or gulls are
_DOTS_IN_ART = 400  # so many points stand for a figure's artwork
# Millimeters of a Letter page.
_LETTER_FRAME = 200  # the side of a square as large as its frame
_BAND, _FULL_SKY = 46, 60  # the most for a horizon's height; and a sky that has its clouds twice
_HALO, _HALO_IN_BLACK, _APART = 1.5, 2.6, 1.6  # the white round a maze, and from there to any thing
_EDGE, _PANEL_SHADOW = 0.5, 1.8  # the weight of a lane's edge, and how far a panel's shadow falls

_Loops = Sequence[Sequence[Point]]


def _page(design: Design, slot: Slot, sheet: Box | None) -> ScenePage:
    """The page of a scene whose only ways are the lanes, and which has no second of the figure in it."""
    entry, shape, room = slot.entry, slot.entry.diagram.shape, slot.frame.inset(RIM)
    mm = _TENTHS * max(sqrt(room.width * room.height) / _LETTER_FRAME, _LEAST_MM)
    land = Land(round(_TENTHS * room.width), round(_TENTHS * room.height), (0, 0), (0, 0), 0, round(1000 * mm))
    lanes = lanes_of(slot, land, Transform.fitting(land.box, room).inverse)
    diagram = entry.diagram._replace(linework=lanes, bounds=land.box)
    style = entry.order.style.model_copy(update={"fill_color": None})  # that is the maze's, which must stand out
    page = scene_page(design, entry._replace(diagram=diagram, order=entry.order._replace(style=style)), slot.frame)
    shown = [*(entry.pair or ()), *([shape.name] if shape else ())]
    lists = page.scene.sky, page.scene.landmarks, page.scene.props
    sky, landmarks, props = (tuple(unlike(things, shown)) for things in lists)
    page = page.with_scene(sky=sky, landmarks=landmarks, props=props)._replace(calm=_CALM)
    return page._replace(sheet=page.at.inverse.box(sheet)) if sheet else page


def _silhouette(page: ScenePage, at: Transform) -> _Loops:
    """The outline of the figure or of the panel, for a maze that is placed so."""
    mesh, to_land = page.puzzle.mesh, page.at.inverse
    loops: _Loops = mesh.outline
    if is_on_panel(page.entry):
        others = [*(box.corners for _, box in page.entry.diagram.tokens.captions), *loops]
        loops = [convex_hull([*mesh.rim_points, *(point for loop in others for point in loop)])]
    return [tuple((round(x), round(y)) for x, y in map(to_land.point, map(at.point, loop))) for loop in loops]


def _artwork(design: Design, slot: Slot) -> list[Path]:
    """The drawing of a figure, whose whiskers and feelers may reach beyond its outline."""
    shape, canvas, at = slot.entry.diagram.shape, slot.entry.puzzle.mesh.canvas, slot.fitted.at
    pen = pen_for(design, slot.entry, at.scale, answer=False)
    marks = art_of(shape).marks(on_canvas(canvas, at), pen) if shape and canvas else []
    return [mark for mark in marks if isinstance(mark, Path)]


def _dots_on(page: ScenePage, artwork: Sequence[Path]) -> _Loops:
    dots = [(path.at, point) for path in artwork for point in paths.points_of(path.data.numbers)]
    return [(page.at.inverse.point(at.point(point)),) * 2 for at, point in dots[:: 1 + len(dots) // _DOTS_IN_ART]]


def _in_sky(page: ScenePage, sky: Box, taken: Taken) -> list[Placed]:
    """The sun, the clouds and their like, where nothing hides them. Only what is listed twice comes again."""
    placer, mm = Placer(page._replace(frame=sky, sky=0), taken), page.land.millimeter
    share = _IN_SKY * min(sky.height / (_BAND * _OPEN_SKY * mm), 1)
    things = [thing._replace(size=share * thing.size) for thing in page.scene.sky]
    found = placer.landmarks(things[:1] + page.dice("in the sky").shuffled(things[1:]))
    if sky.height > _FULL_SKY * mm:
        listed, shown = [thing[:2] for thing in things], [one.thing[:2] for one in found]
        found += placer.landmarks(thing for thing in things if listed.count(thing[:2]) > (thing[:2] in shown))
    strewn = HORIZONS[page.scene.horizons[0]].strewn.split()
    return found + (placer.texture(strewn, _SPARSE_IN_SKY) if strewn and sky.height > _BAND * mm else [])


def _lane_marks(page: ScenePage) -> list[Mark]:
    pale = ink_of(lightened(page.look.colors.road, _PALE)) if page.look.in_color else WHITE
    edge, clearings = Stroke(page.pen.wall, 2 * max(_EDGE * page.mm, THINNEST)), page.ways.clearings
    return [Path(clearings, stroke=edge, at=page.at), Path(clearings, pale, at=page.at)]


def scenery_marks(design: Design, slot: Slot, sheet: Box | None = None) -> list[Mark]:
    """All of a page's scene, to be painted before its maze. With a `sheet`, it fills that and has no frame."""
    page, artwork = _page(design, slot, sheet), _artwork(design, slot)
    mm, loops = page.land.millimeter, _silhouette(page, slot.fitted.at)
    outline, floor = [point for loop in loops for point in loop], paths.polylines(loops, "h")
    page = page._replace(sky=sky_height(page, Box.around(outline)))
    band = min(page.sky, _BAND * mm)
    wall = pen_for(design, slot.entry, slot.fitted.at.scale, answer=False).weight
    halo = Stroke(WHITE, 2 * (_HALO if page.look.in_color else _HALO_IN_BLACK) * page.mm + wall)
    if is_on_panel(slot.entry):
        fall = page.at.moved(_PANEL_SHADOW * page.mm / 2, -_PANEL_SHADOW * page.mm)
        rest = Rest([Path(floor, stroke=halo._replace(ink=page.look.fill("dark-")), at=fall)] * page.look.in_color)
    else:
        rest = rest_of(page, outline)

    under_horizon = page._replace(frame=page.frame.less(top=page.sky - band), sky=band)
    marks = ground_marks(under_horizon.with_scene(sky=()))
    marks += [*(margin_marks(page) if sheet else ()), *rest.marks, Path(floor, stroke=halo, at=page.at)]
    marks += (path._replace(fill=None, stroke=halo._replace(width=halo.width - wall)) for path in artwork)
    marks += [*_lane_marks(page), Path(floor, WHITE, at=page.at)]

    rims = (*page.ways.rims, *loops, *rest.areas, *_dots_on(page, artwork))
    page = page._replace(ways=page.ways._replace(rims=tuple(map(tuple, rims))))
    taken = Taken(verge=halo.width / 2 / page.at.scale + _APART * mm)
    things = placed_things(page, taken, blocks_dead_ends=False)
    things += _in_sky(page, page.frame.head(page.sky - (1 - _OPEN_SKY) * band), taken) if page.sky else []
    return framed(page, marks) + page.marks_of(things)
