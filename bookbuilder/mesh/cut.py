"""Cuts a mesh to a shape. A shape only removes cells."""

from collections.abc import Callable
from functools import lru_cache
from math import sqrt

from bookbuilder.art.shapes import Shape, Silhouette, silhouette
from bookbuilder.base.geometry import Point, Transform, between
from bookbuilder.mesh.cells import UNIT, Cell, Outline
from bookbuilder.mesh.grid import Rows
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.mesh.making import without
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.walks import downhill, flood

SMALLEST_PART = 4  # cells; anything less is a crumb


def cells_to_show(shape: Shape) -> float:
    """The fewest cells in which a shape can be made out. Letters survive coarser cells than pictures do."""
    form = silhouette(shape)
    return max(180, (7 if shape.kind == "text" else 16) * form.perimeter * form.perimeter / form.area)


def size_to_hold(shape: Shape, sizes: Rows, cells: float, snug: bool = False) -> tuple[int, int]:
    """A whole grid that has about so many cells in the shape; if `snug`, wholly in it."""
    form = silhouette(shape)
    if snug:  # the edge spoils a band of cells about 0.6 deep
        band = 0.6 * form.perimeter / sqrt(form.area)
        across = (band + sqrt(band * band + 4 * cells)) / 2
        cells = across * across
    _, whole = sizes.frame(form.bounds, form.radius)
    return sizes.size_for(cells * whole / form.area, form.bounds.width / form.bounds.height)


def _onto(mesh: Mesh, form: Silhouette, margin: float = 0) -> Transform:
    """From the mesh's units to the silhouette's pixels."""
    frame, _ = GRIDS[mesh.grid].sizes.frame(form.bounds, form.radius)
    return Transform.fitting(frame, mesh.bounds.inset(margin * UNIT)).inverse


def covered(mesh: Mesh, shape: Shape, margin: float = 0) -> frozenset[int]:
    """The cells that lie mostly in the shape, as one piece."""
    form = silhouette(shape)
    inside = form.tester(_onto(mesh, form, margin))

    def mostly(cell: Cell) -> bool:
        votes = [inside(between(cell.center, corner, 0.55)) for corner in cell.corners]
        return 2 * sum(votes) + inside(cell.center) > len(votes)

    return _one_piece(mesh.neighbours, [number for number, cell in enumerate(mesh.cells) if mostly(cell)])


@lru_cache(maxsize=64)
def cut(mesh: Mesh, shape: Shape, outlined: bool) -> Mesh | None:
    """None where too little is left for a maze."""
    outline: Outline = ()
    if outlined:
        form = silhouette(shape)
        scale, dx, dy = onto = _onto(mesh, form)
        shifts = [onto.moved(x * scale * UNIT, y * scale * UNIT) for x in (0, 0.5) for y in (0, 0.25, 0.5, -0.25)]
        trials = [(_wholly_inside(mesh, form.tester(shift, snug=True)), shift) for shift in shifts]
        cells, (scale, dx, dy) = max(trials, key=lambda trial: len(trial[0]))
        # A way from one part to another must not cut across the outline.
        within = form.tester(Transform(scale, dx, dy))
        ways = [[n for n in around if within(mesh.centers[n])] for around in mesh.neighbours]
        kept = _one_piece(ways, cells, crumbs=0 if shape.kind == "text" else 0.25)
        outline = tuple(
            tuple((round((x - dx) / scale), round((y - dy) / scale)) for x, y in loop) for loop in form.outline
        )
    else:
        kept = covered(mesh, shape)
    if len(kept) < SMALLEST_PART:
        return None
    return without(mesh, frozenset(range(len(mesh))) - kept, outline)


def corner_of(mesh: Mesh, cells: int) -> Mesh:
    """Only so many cells, from the top left on: a whole name is a long way for a beginner."""
    steps = flood(
        mesh.neighbours, [min(range(len(mesh)), key=lambda cell: 3 * mesh.centers[cell][0] - mesh.centers[cell][1])]
    )
    return without(mesh, set(sorted(range(len(mesh)), key=steps.__getitem__)[cells:]), mesh.outline)


def _wholly_inside(mesh: Mesh, inside: Callable[[Point], bool]) -> list[int]:
    corners = {corner for corner in mesh.cells_at if inside(corner)}
    return [
        number for number, cell in enumerate(mesh.cells) if corners.issuperset(cell.corners) and inside(cell.center)
    ]


def _one_piece(ways: list[list[int]], cells: list[int], crumbs: float = 0) -> frozenset[int]:
    """Drops the crumbs (parts under that share of the largest), and joins the rest by the shortest ways."""
    left, parts = set(cells), []
    for first in cells:
        if first in left:
            left.remove(first)
            part = [first]
            for cell in part:
                part += (more := [other for other in ways[cell] if other in left])
                left.difference_update(more)
            parts.append(part)
    if not parts:
        return frozenset()
    main, *others = sorted(parts, key=len, reverse=True)
    others = [part for part in others if len(part) >= max(SMALLEST_PART, crumbs * len(main))]
    while others:
        steps = flood(ways, main)
        reached = [(steps[cell], cell, n) for n, part in enumerate(others) for cell in part if steps[cell] >= 0]
        if not reached:
            break
        _, nearest, index = min(reached)
        main += others.pop(index) + downhill(ways, steps, nearest)
    return frozenset(main)
