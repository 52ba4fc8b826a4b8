"""The samples of the kinds of puzzle. Each is a solved demo of nine cells or so, which leaves its tokens large."""

from dataclasses import replace

from PIL import Image
from sampling.drawing import SQUARE, ink, opened, pixels
from sampling.mazes import ROOM, TINTS, WALL

from bookbuilder import make_maze, solve
from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import COLORS, WHITE
from bookbuilder.diagrams.backdrop import own_floor
from bookbuilder.diagrams.diagram import DiagramOptions, diagram_of
from bookbuilder.diagrams.fitting import fit
from bookbuilder.diagrams.style import Pen
from bookbuilder.mesh.mesh import Patch
from bookbuilder.paint.maze_pages import maze_marks
from bookbuilder.paint.token_marks import token_marks
from bookbuilder.plan.placing.legend import demo_puzzle
from bookbuilder.puzzles.kind import Demo
from bookbuilder.puzzles.kinds import KINDS
from bookbuilder.puzzles.kinds.avoid import OBSTACLE
from bookbuilder.puzzles.kinds.collect import ITEM
from bookbuilder.puzzles.kinds.floors import STAIRS
from bookbuilder.puzzles.kinds.keys import DOOR, KEY
from bookbuilder.puzzles.roles import ANSWER, LABEL, QUESTION

FOUR, NINE = Patch(2, 2), Patch(3, 3)
TWO_FLOORS = Patch(5, 5, frozenset(range(10, 15)))  # without its middle row
SEED = 6
PICTURES = {"avoid": "🔥", "collect": "💎"}


def _labelled(text: str, route: tuple[int, ...], *corridors: tuple[int, ...]) -> Demo:
    return Demo(NINE, route, corridors, [LABEL.at(cell, letter) for cell, letter in zip(route, text)])


EVERY_DOOR = [(0, 1, 2, 5, 4, 3, 6, 7, 8, 5), (0, 3), (1, 4, 7)]
SPELL = [LABEL.at(cell, letter) for cell, letter in zip((0, 3, 4, 7, 8), "spell")]
SUM = [QUESTION.at(0, "2 + 3"), ANSWER.at(2, "5"), ANSWER.at(1, "4")]
DOWNSTAIRS, OFF_ROUTE = (0, 5, 6, 1, 2, 3, 8, 11, 16, 17, 18, 13, 14, 19), [(2, 7), (8, 9, 4), (12, 11, 10, 15)]
FLIGHTS = [STAIRS.at(8, "A"), STAIRS.at(11, "A"), STAIRS.at(4, "B"), STAIRS.at(15, "B")]
# The tint of each kind's floor, and its demo.
DEMOS = {
    "plain": ("teal", Demo(Patch(4, 4), (0, 1, 5, 4, 8, 9, 10, 11, 15), [(1, 2, 3, 7, 6), (8, 12), (10, 14, 13)])),
    "avoid": ("yellow", Demo(NINE, (0, 3, 4, 7, 8), [(0, 1, 2, 5, 8), (3, 6, 7)], [OBSTACLE.at(2), OBSTACLE.at(6)])),
    "collect": ("green", Demo(NINE, (0, 3, 6, 7, 4, 1, 2, 5, 8), [(7, 8)], [ITEM.at(cell) for cell in (6, 4, 2)])),
    "trail": ("blue", _labelled("12345", (0, 1, 4, 7, 8), (0, 3, 6), (1, 2, 5))),
    "follow": ("green", Demo(NINE, (0, 1, 4, 7, 8), EVERY_DOOR, [LABEL.at(*one) for one in enumerate("bbdpbqdbb")])),
    "spelling": ("purple", Demo(NINE, (0, 3, 4, 7, 8), [(4, 1, 2, 5, 8), (3, 6)], SPELL)),
    "message": ("pink", _labelled("HELLO", (0, 1, 4, 5, 8), (0, 3, 6, 7), (1, 2))),
    "quiz": ("orange", Demo(FOUR, (0, 2, 3), [(0, 1)], SUM)),
    "keys": ("yellow", Demo(NINE, (0, 3, 6, 7, 4, 1, 2, 5, 8), [], [KEY.at(6, "2"), DOOR.at(2, "2")])),
    "one-way": ("purple", Demo(NINE, (0, 3, 6, 7, 4, 5, 8), [(0, 1, 2, 5)], arrows=[(2, 1), (0, 3), (6, 7), (4, 5)])),
    "floors": ("blue", Demo(TWO_FLOORS, DOWNSTAIRS, OFF_ROUTE, FLIGHTS, stairs=((8, 11),))),
}
RULES = {"follow": '["b"]'}  # what a kind must remember to paint its tokens


def _demo(kind: str) -> Image.Image:
    color, demo = DEMOS[kind]
    plan = opened([{"size": "4x4", "count": 1}], seed=SEED).plan()
    puzzle, route = demo_puzzle(demo, (), mirrored=False)
    puzzle = replace(puzzle, kind=kind, rule=RULES.get(kind, ""))
    diagram = diagram_of(puzzle, route, DiagramOptions(rounded=True))
    entry = plan.entries[0]._replace(puzzle=puzzle, diagram=diagram, is_example=True, is_roomy=True)
    entry = entry._replace(token_picture=PICTURES.get(kind))
    at, floor = fit(diagram, ROOM, 0, wall=3).at, TINTS[color]
    pen = Pen(3, True, wall=WALL, accent=COLORS["red"], own_fill=floor)
    solving = pen._replace(route=COLORS["red"], route_weight=4)
    marks = own_floor(puzzle.mesh, at, pen) + diagram.marks(at, solving)
    return pixels(marks + token_marks(plan.design, entry, at, solving, answer=False))


def _weave() -> Image.Image:
    maze = make_maze(4, weave=True, size="5x5", ends="corners")
    diagram = diagram_of(maze._puzzle, solve(maze), DiagramOptions(rounded=True, closed=True))
    pen = Pen(2.2, True, wall=WALL, paper=ink("ffd27a"), shade=WHITE)
    return pixels(diagram.marks(fit(diagram, SQUARE.inset(3), 0, wall=3).at, pen, closed=True))


def _hidden() -> Image.Image:
    maze = make_maze(1, hidden="heart", difficulty="hard")
    diagram = diagram_of(maze._puzzle, solve(maze), DiagramOptions())
    pen = Pen(1, False, COLORS["red"], wall=ink("66757d"))
    return pixels(diagram.marks(fit(diagram, ROOM, 0, wall=1).at, pen))


def _match() -> Image.Image:
    chapter = {
        "puzzle": {"match": 3},
        "difficulty": 1,
        "count": 1,
        "pictures": {"start": "kite-flyer", "finish": "diamond-kite"},
    }
    plan = opened([chapter], seed=SEED).plan()
    slot = next(slot for page in plan.pages for slot in page.slots)
    return pixels(maze_marks(plan.design, slot), Box.at(slot.frame.center, slot.frame.longer_side))


WITHOUT_DEMO = {"weave": _weave, "hidden": _hidden, "match": _match}  # the studio offers them all among the kinds


def puzzle_sample(name: str) -> Image.Image:
    return WITHOUT_DEMO[name]() if name in WITHOUT_DEMO else _demo(name)


GROUPS = {"puzzle": (tuple(KINDS | WITHOUT_DEMO), puzzle_sample)}
