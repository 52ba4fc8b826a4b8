"""A cover's colors, and the pieces that its front and back are made of."""

from math import log

from bookbuilder.catalog.colors import COLORS, WHITE, Ink
from bookbuilder.config.schema import Cover
from bookbuilder.geometry import Box
from bookbuilder.layout import paths
from bookbuilder.layout.figure import Figure
from bookbuilder.layout.markers import fit
from bookbuilder.layout.maze_marks import THINNEST, Pen, maze_marks
from bookbuilder.layout.ornament import pattern
from bookbuilder.layout.plan import Plan
from bookbuilder.layout.puzzles import Puzzle
from bookbuilder.layout.text import Type
from bookbuilder.marks import Mark, Path, Stroke

CREAM = COLORS["cream"]
DEEP = Ink(0.92, 0.84, 0.1, 0.46)


def is_disc(puzzle: Puzzle) -> bool:
    return puzzle.maze.floor.tiling == "circle" and not puzzle.maze.floor.omitted


def sized(kind: Type, points: float) -> Type:
    """Cover type is sized by its place, not by the theme's scale."""
    return kind._replace(size=max(points, 7), smallest=7)


def framed_maze(drawn: Figure, frame: Box, pen: Pen) -> list[Mark]:
    """The pen's weight is the most that the walls get."""
    at = fit(drawn, frame, 0, wall=pen.weight).at
    return maze_marks(drawn, at, pen._replace(weight=max(THINNEST, min(pen.weight, 0.19 * drawn.narrowest * at.scale))))


class Artist:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.look = plan, plan.look
        look = plan.look
        self.cover = look.book.cover or Cover()
        self.turn = look.flavor + (look.volume or 1) - 1  # the next volume takes the next color and pattern
        self.ground = ground = self.cover.color or COLORS[look.theme.colors[self.turn % len(look.theme.colors)]]
        self.is_light = ground.lightness > 0.68
        too_pale_to_tint = ground.lightness > 0.9 or (ground.is_grey and ground.black < 0.3)
        self.tone = CREAM.tint(2) if too_pale_to_tint else ground.tint(0.84)
        self.lettering = DEEP if self.is_light else WHITE if look.is_round else CREAM
        self.highlight = COLORS["red" if self.is_light else "yellow" if look.is_round else "gold"]
        self.dark = DEEP if self.is_light or look.is_round else ground.shade(0.3)
        self.cell = (40 if look.is_round else 26) * look.scale
        self.weight = 0.26 if look.is_round else 0.1  # of the pattern's lines, as a share of its cells

    def background(self, sheet: Box) -> list[Mark]:
        lines = pattern(
            sheet.inset(-self.cell), self.cell, self.tone, self.look.is_round, self.turn, weight=self.weight
        )
        return [Path(paths.polygon(sheet.corners), self.ground), lines]

    def clearing(self, box: Box) -> Mark:
        """Plain ground, walled off from the pattern."""
        return Path(
            paths.rounded(box, 0.4 * self.cell * self.look.is_round),
            self.ground,
            Stroke(self.tone, self.weight * self.cell),
        )

    def card(self, box: Box, radius: float, edge: float) -> list[Mark]:
        if not self.look.is_round:
            return [Path(paths.polygon(box.corners), CREAM)]
        shadow = Path(paths.rounded(box.moved(edge, -1.4 * edge), radius), self.dark)
        return [shadow, Path(paths.rounded(box, radius), WHITE, Stroke(self.dark, max(edge, THINNEST)))]

    def showpieces(self, cells: int) -> list[Puzzle]:
        """The mazes that look best at a glance, those of about so many cells first."""

        def flaw(puzzle: Puzzle) -> float:
            bounds, maze = puzzle.figure.bounds, puzzle.maze
            odd = (
                bool(maze.outline) + 2 * maze.hides_picture + 0.3 * bool(maze.tunnels) + 0.6 * bool(maze.floor.omitted)
            )
            misfit = abs(log(puzzle.figure.cells / cells)) + abs(log(bounds.width / bounds.height))
            return misfit + odd + 0.4 * (not is_disc(puzzle))

        return sorted(self.plan.puzzles, key=flaw)
