"""The samples of scenes, views, shapes, grids, algorithms, ends and strokes."""

from pictures.sources import ROOT
from PIL import Image
from sampling.drawing import SQUARE, ink, opened, pixels

from bookbuilder import make_maze, solve
from bookbuilder.art.subjects import GEOMETRIC_SHAPES
from bookbuilder.base.geometry import Box
from bookbuilder.carve.algorithms import ALGORITHMS
from bookbuilder.catalog.colors import COLORS
from bookbuilder.catalog.pictures import LISTED
from bookbuilder.catalog.scenes import SCENES, scene
from bookbuilder.config.keys.assets import Assets
from bookbuilder.config.keys.views import VIEWS_TO_CHOOSE
from bookbuilder.diagrams.answer import cells_area
from bookbuilder.diagrams.diagram import DiagramOptions, diagram_of
from bookbuilder.diagrams.fitting import fit, fit_answer
from bookbuilder.diagrams.style import Pen
from bookbuilder.marks.marks import Path, Stroke
from bookbuilder.mesh.grids import GRIDS
from bookbuilder.paint.maze_marks import answer_marks
from bookbuilder.paint.maze_pages import maze_marks
from bookbuilder.plan.placing.slots import Slot
from bookbuilder.puzzles.ends import ENDS
from bookbuilder.puzzles.recipe import ROAD_STROKES

ROOM = SQUARE.inset(7)
WALL = ink("22313a")
TINTS = {
    "red": ink("ffd9d2"), "orange": ink("ffe2bd"), "yellow": ink("fff1b0"), "green": ink("d8f0c4"),
    "teal": ink("c9eee8"), "blue": ink("d2e8fb"), "purple": ink("e5dcf7"), "pink": ink("fddcea"),
}  # fmt: skip


# The hero and the palette that tell a scene from the others. One with no row has any hero, and its first palette.
SCENE_CHOICES = {
    "city": ("fire-engine", 2),
    "dinosaurs": ("dinosaur", 1),
    "fairy-tale": ("unicorn", 1),
    "farm": ("cow", 0),
    "forest": ("fox", 3),
    "garden": ("butterfly", 1),
    "halloween": ("pumpkin", 0),
    "pirates": ("pirate", 0),
    "sea": ("octopus", 0),
    "space": ("rocket", 0),
    "sweets": ("cupcake", 0),
    "winter": ("snowman", 1),
}
VIEW_CHOICES = {
    "roads": {"scene": "farm", "difficulty": 1.5},
    "walled": {"scene": {"ground": "garden", "materials": "hedge"}},
    "network": {"scene": {"ground": "garden", "materials": "pipes"}},
    "cutaway": {"scene": {"ground": "forest", "materials": "burrow"}, "difficulty": 1.5},
    "terraces": {"scene": "pirates"},
    "shaped": {"scene": "sea", "shape": "whale"},
}
CLOSE_UP = 0.64  # the share of a scene's width that is shown
GRID_SIZES = {"circle": 4, "triangle": "9x5", "hexagon": "5x5", "octagon": "4x4", "cairo": "4x4", "brick": "4x7"}
ENDS_SEEDS = {"edges": 3, "corners": 7, "center": 2, "longest": 8}  # of mazes whose routes are most unlike


def _color(turn: int) -> str:
    """A color's name. Steps of three keep neighbors unlike."""
    return list(TINTS)[3 * turn % len(TINTS)]


def plain() -> Image.Image:
    maze = make_maze(1, size="7x7", ends="corners")
    diagram = diagram_of(maze._puzzle, solve(maze), DiagramOptions())
    return pixels(diagram.marks(fit(diagram, ROOM, 0, wall=3).at, Pen(3, False, wall=WALL)))


def scene_sample(name: str) -> Image.Image:
    """A top corner of a scene, under its sky. Of a few mazes, that one is shown whose hero stands furthest into it."""
    if name == "none":
        return plain()
    hero, palette = SCENE_CHOICES.get(name, ("", 0))
    chapter = {"scene": name, "difficulty": 1, "count": 8} | ({"pictures": {"start": hero}} if hero else {})
    plan = opened([chapter], seed=name).plan()

    def into_corner(slot: Slot) -> float:
        x, y = slot.fitted.at.point(slot.entry.diagram.linework.land.start)
        return y - x

    slot = max((slot for page in plan.pages for slot in page.slots if not slot.answer), key=into_corner)
    in_palette = scene(name)._replace(palettes=(scene(name).palettes[palette],))
    slot = slot._replace(entry=slot.entry._replace(order=slot.entry.order._replace(scene=in_palette)))
    inside = slot.frame.inset(8)  # of its rim and its round corners
    side = CLOSE_UP * inside.width
    return pixels(maze_marks(plan.design, slot), inside.head(side)._replace(right=inside.left + side))


def view_sample(name: str) -> Image.Image:
    """The middle of a page in that view; or for `mixed`, four of them."""
    if name == "none":
        return plain()
    if name == "mixed":
        quarters = [view_sample(view).reduce(2) for view in ("walled", "terraces", "cutaway", "network")]
        whole = Image.new("RGB", (2 * quarters[0].width, 2 * quarters[0].height))
        for n, quarter in enumerate(quarters):
            whole.paste(quarter, (n % 2 * quarter.width, n // 2 * quarter.height))
        return whole
    chapter = {"view": name, "scene": "garden", "difficulty": 2, "count": 1} | VIEW_CHOICES.get(name, {})
    plan = opened([chapter], seed=name).plan()
    slot = next(slot for page in plan.pages for slot in page.slots)
    inside = slot.frame.inset(8)
    return pixels(maze_marks(plan.design, slot), Box.at(inside.center, inside.width))


def shape_sample(name: str) -> Image.Image:
    if name == "none":
        return plain()
    typed = {"text": "ABC"} if name == "text" else name
    maze = make_maze(3, shape=typed, difficulty=2.6 if name == "text" else 1.8)
    options = DiagramOptions(closed=True, shape=Assets(ROOT).shape(typed))
    diagram = diagram_of(maze._puzzle, solve(maze), options)
    pen = Pen(1.3, False, shade=COLORS["orange"].tint(0.55), accent=COLORS["orange"])
    return pixels(diagram.marks(fit(diagram, SQUARE.inset(4), 0, wall=2).at, pen, closed=True))


def grid_sample(name: str) -> Image.Image:
    """A maze over the lines of all its cells, which its walls alone would leave to be guessed."""
    maze = make_maze(1, grid=name, size=GRID_SIZES.get(name, "6x6"))
    diagram, color = diagram_of(maze._puzzle, solve(maze), DiagramOptions()), _color(list(GRIDS).index(name))
    at, line = fit(diagram, ROOM, 0, wall=3).at, Stroke(COLORS[color].tint(0.7).shade(0.1), 0.9)
    cells = [Path(cells_area(maze.grid, [cell], 0), TINTS[color], line, at) for cell in range(len(maze.grid))]
    walls = [mark for mark in diagram.marks(at, Pen(2.6, False, wall=WALL)) if not mark.fill]
    return pixels(cells + walls)


def _distances(passages: list[tuple[int, int]], first: int) -> dict[int, int]:
    """The steps from one cell to each other."""
    found, reached = {first: 0}, [first]
    for cell in reached:
        for other in (a + b - cell for a, b in passages if cell in (a, b)):
            if other not in found:
                found[other] = found[cell] + 1
                reached.append(other)
    return found


def algorithm_sample(name: str) -> Image.Image:
    """The floor pales along the ways from the middle: at this size, walls alone show too little of a texture."""
    maze = make_maze(2, algorithm=name, size="11x11", ends="corners")
    diagram = diagram_of(maze._puzzle, solve(maze), DiagramOptions(closed=True))
    at, steps = fit(diagram, ROOM, 0, wall=2).at, _distances(maze.passages, len(maze.grid) // 2)
    color = COLORS[_color(list(ALGORITHMS).index(name))]
    floor = []
    for cell, step in steps.items():
        shade = color.tint(0.08 + 0.72 * (1 - step / max(steps.values())) ** 1.5)
        floor.append(Path(cells_area(maze.grid, [cell], 0), shade, Stroke(shade, 0.8), at))
    return pixels(floor + diagram.marks(at, Pen(2, False, wall=WALL), closed=True))


def ends_sample(name: str) -> Image.Image:
    plan = opened([{"ends": name, "size": "7x7", "count": 1}], seed=ENDS_SEEDS.get(name, 1), theme="classic").plan()
    diagram, route = plan.entries[0].diagram, Stroke(COLORS["red"], 4.5)
    fitted = fit_answer(diagram, SQUARE.inset(3), 15, 2)
    pen = Pen(2, False, route.ink, wall=WALL, route_weight=route.width)
    return pixels(diagram.marks(fitted.at, pen) + answer_marks(plan.design, fitted, route))


def stroke_sample(name: str) -> Image.Image:
    """A whole page of that stroke; or for `guide`, a close look at a dotted wave."""
    is_guide = name == "guide"
    road = {"width": 13, "stroke": "wave" if is_guide else name, "guide": is_guide}
    style = {"fill_color": _color([*ROAD_STROKES, "guide"].index(name))}
    plan = opened([{"road": road, "count": 1, "style": style, "pictures": "none"}]).plan()
    slot = next(slot for page in plan.pages for slot in page.slots)
    side = slot.frame.width * (CLOSE_UP**2 if is_guide else 0.985)
    return pixels(maze_marks(plan.design, slot), Box.at(slot.frame.center, side))


GROUPS = {
    "scene": ((*SCENES, "none"), scene_sample),
    "view": (("mixed", *("none" if name == "bare" else name for name in VIEWS_TO_CHOOSE)), view_sample),
    "shape": ((*GEOMETRIC_SHAPES, *LISTED, "none", "text"), shape_sample),
    "grid": (GRIDS, grid_sample),
    "algorithm": (ALGORITHMS, algorithm_sample),
    "ends": (ENDS, ends_sample),
    "stroke": ((*ROAD_STROKES, "guide"), stroke_sample),
}
