"""Paints the scene round and behind a bare maze, on a land whose units are tenths of a point."""

from collections.abc import Sequence
from math import sqrt

from bookbuilder.art import paths
from bookbuilder.base.geometry import MM, Box, Point, Transform, convex_hull
from bookbuilder.catalog.colors import WHITE, Ink
from bookbuilder.diagrams.answer import cells_area
from bookbuilder.diagrams.shape_art import art_of, on_canvas
from bookbuilder.diagrams.style import THINNEST, WALL_ROUNDING
from bookbuilder.marks.marks import Mark, Path, Stroke
from bookbuilder.mesh.mesh import MOSAIC
from bookbuilder.paint.maze_marks import pen_for
from bookbuilder.paint.pictures import Placed, unlike
from bookbuilder.plan.design import Design
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.scenery.horizon import horizon_of
from bookbuilder.scenery.paints import ink_of, lightened
from bookbuilder.views.scenic.fitting import RIM
from bookbuilder.views.scenic.ground import ground_marks, margin_marks
from bookbuilder.views.scenic.land import Land
from bookbuilder.views.scenic.page import ScenePage, scene_page
from bookbuilder.views.scenic.picture import framed
from bookbuilder.views.scenic.props import Placer, Taken, placed_things
from bookbuilder.views.shaped.lanes import as_ways, lanes_of
from bookbuilder.views.shaped.panels import border_marks, border_on, grown
from bookbuilder.views.shaped.placing import BORDER, is_on_panel
from bookbuilder.views.shaped.stances import Rest, rest_of, sky_height

_TENTHS = 10
_LEAST_MM = 0.62 * MM  # on a smaller frame there are fewer things, and not ever smaller ones
_CALM = 0.42  # it has fewer and larger things than roads have, so that the figure stays the main one
_PALE = 240  # the least luma under an arrow
_OPEN_SKY = 0.5  # of a horizon's band: its top, where things may fly
_IN_SKY, _SPARSE_IN_SKY = 0.52, 0.15  # a thing's size there, against a landmark's; stars' gaps, against a horizon's
_DOTS_IN_ART = 400  # so many points stand for a figure's artwork
# Millimeters of a Letter page.
_LETTER_FRAME = 200  # the side of a square as large as its frame
_BAND, _FULL_SKY = 46, 60  # the most for a horizon's height; and a sky that has its clouds twice
_HALO, _HALO_IN_BLACK, _APART = 1.5, 2.6, 1.6  # the white round a maze, and from there to any thing
_EDGE = 0.7  # the weight of a lane's edge
_PLAQUE = 0.22  # the tint under a name, in black ink

_Loops = Sequence[Sequence[Point]]


def page_of(design: Design, slot: Slot, sheet: Box | None = None) -> ScenePage:
    """The page of a scene whose only ways are the lanes, and which has no second of the figure in it.

    With a `sheet`, the scene fills that and has no frame.
    """
    entry, shape, room = slot.entry, slot.entry.diagram.shape, slot.frame.inset(RIM)
    mm = _TENTHS * max(sqrt(room.width * room.height) / _LETTER_FRAME, _LEAST_MM)
    land = Land(round(_TENTHS * room.width), round(_TENTHS * room.height), (0, 0), (0, 0), 0, round(1000 * mm))
    lanes = as_ways(slot, land, Transform.fitting(land.box, room).inverse)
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
    horizon = horizon_of(page.scene, 0)
    strewn, sparseness = horizon.strewn.split(), _SPARSE_IN_SKY * horizon.apart
    return found + (placer.texture(strewn, sparseness) if strewn and sky.height > _BAND * mm else [])


def paving(page: ScenePage) -> Ink:
    """The ink of the lanes, and of a panel's floor."""
    if is_on_panel(page.entry):
        return page.look.fill(border_on(page.scene.ground).floor)
    return ink_of(lightened(page.look.colors.road, _PALE)) if page.look.in_color else WHITE


def _lane_marks(page: ScenePage, slot: Slot) -> list[Mark]:
    layers = (page.pen.wall, max(_EDGE * page.mm, THINNEST)), (paving(page), 0)
    return [mark for layer in layers for lane in lanes_of(slot) for mark in lane.marks(*layer)]


def _panel_marks(page: ScenePage, slot: Slot, hull: Sequence[Point]) -> list[Mark]:
    """A panel's border, lanes and floor. What lies between its cells has another color, such as a name's plaque."""
    entry, at, mesh = slot.entry, slot.fitted.at, page.puzzle.mesh
    pen, board = pen_for(page.design, entry, at.scale, False), page.look.fill(border_on(page.scene.ground).color + "++")
    if entry.diagram.shape and entry.diagram.shape.kind == "text":
        board = pen.accent or page.tint(_PLAQUE)
    elif mesh.grid == MOSAIC:  # its holes are the eyes of the hidden picture
        board = paving(page)
    gates = [Box.around(rim) for lane in lanes_of(slot) for rim in lane.rims()]
    cells = cells_area(mesh, range(len(mesh)), WALL_ROUNDING * mesh.narrowest * (pen.rounded and not mesh.is_fitted))
    marks = [*border_marks(page, hull, slot.fitted, gates), Path(paths.polygon(hull), board)]
    return [*marks, *_lane_marks(page, slot), Path(cells, pen.own_fill or paving(page), at=at)]


def scenery_marks(page: ScenePage, slot: Slot) -> list[Mark]:
    """All of a page's scene, to be painted before its maze."""
    design, artwork = page.design, _artwork(page.design, slot)
    mm, loops = page.land.millimeter, _silhouette(page, slot.fitted.at)
    outline, floor = [point for loop in loops for point in loop], paths.polylines(loops, "h")
    page = page._replace(sky=sky_height(page, Box.around(outline), _BAND * mm))
    band = min(page.sky, _BAND * mm)
    wall = pen_for(design, slot.entry, slot.fitted.at.scale, answer=False).weight
    halo = Stroke(WHITE, 2 * (_HALO if page.look.in_color else _HALO_IN_BLACK) * page.mm + wall)
    if is_on_panel(slot.entry):
        rest = Rest(areas=[grown(outline, BORDER * slot.fitted.arrow / page.at.scale + _APART * mm)])
        under = _panel_marks(page, slot, list(map(page.at.point, outline)))
    else:
        rest, under = rest_of(page, outline), [Path(floor, stroke=halo, at=page.at)]
        under += (path._replace(fill=None, stroke=halo._replace(width=halo.width - wall)) for path in artwork)
        under += [*_lane_marks(page, slot), Path(floor, WHITE, at=page.at)]

    under_horizon = page._replace(frame=page.frame.less(top=page.sky - band), sky=band)
    marks = ground_marks(under_horizon.with_scene(sky=()))
    marks += [*(margin_marks(page) if page.sheet != page.frame else ()), *rest.marks, *under]

    rims = (*page.ways.rims, *loops, *rest.areas, *_dots_on(page, artwork))
    page = page._replace(ways=page.ways._replace(rims=tuple(map(tuple, rims))))
    taken = Taken(verge=halo.width / 2 / page.at.scale + _APART * mm)
    things = placed_things(page, taken, blocks_dead_ends=False)
    things += _in_sky(page, page.frame.head(page.sky - (1 - _OPEN_SKY) * band), taken) if page.sky else []
    return framed(page, marks) + page.marks_of(things)
