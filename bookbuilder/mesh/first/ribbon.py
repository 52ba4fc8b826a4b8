"""A road as a mesh. Its cells run from start to finish in row 0, and each dead end is a further row."""

from bookbuilder.base.geometry import Point, along, direction
from bookbuilder.mesh.cells import UNIT, Cell, Corner, Layout, corner_at
from bookbuilder.mesh.first.laying import Measures, Road
from bookbuilder.mesh.first.lines import length_of
from bookbuilder.mesh.land import Land
from bookbuilder.mesh.mesh import Mesh
from bookbuilder.mesh.packing import packed

ROAD = "road"  # in place of a grid's name


def ribbon(sizes: Measures, road: Road) -> Mesh:
    scale = UNIT * (len(road.steps) // 2) / length_of(road.steps)

    def whole(p: Point) -> Corner:
        return corner_at((p[0] * scale, p[1] * scale))

    def across(line: list[Point]) -> list[tuple[Corner, Corner]]:
        """The right and the left end of each doorway, for a line with one more point at either end."""
        ways = (direction(line[n - 1], line[n + 1]) for n in range(1, len(line) - 1, 2))
        return [
            (whole(along(door, (y, -x), sizes.road / 2)), whole(along(door, (-y, x), sizes.road / 2)))
            for door, (x, y) in zip(line[1::2], ways)
        ]

    runs = [(road.steps, across([road.clearings[0], *road.steps, road.clearings[1]]))]
    for fork, steps, blocker in road.dead_ends:
        tip = along(steps[-1], direction(steps[-1], blocker), sizes.road / 2)
        runs.append((steps, across([road.steps[fork], *steps, tip, blocker])))
    forks = {road.steps[end.fork]: doors[0] for end, (_, doors) in zip(road.dead_ends, runs[1:])}
    cells, doorways = [], dict[tuple[Corner, Corner], Corner]()
    for row, (steps, doors) in enumerate(runs):
        doorways.update(zip(doors, map(whole, steps[::2])))
        for center, (right, left), onward in zip(steps[1::2], doors, doors[1:]):
            aside = list(forks.get(center, ()))
            is_left = bool(aside) and length_of([left, aside[0]]) < length_of([right, aside[0]])
            corners = (right, *onward, *aside, left) if is_left else (right, *aside, *onward, left)
            cells.append(Cell(row, whole(center), corners))
    start, finish = map(whole, road.clearings)
    land = Land(*whole(sizes.box[2:]), start, finish, round(sizes.clearing * scale))
    # Only a side with a doorway can be opened, which a `least_door` of any size says.
    return Mesh(ROAD, packed(Layout(cells, {}, doorways)), round(sizes.road * scale), least_door=1, land=land)


def way_through(mesh: Mesh) -> list[Corner]:
    """From the middle of one clearing to that of the other."""
    assert mesh.land
    return [mesh.land.start, *(cell.center for cell in mesh.cells if not cell.row), mesh.land.finish]
