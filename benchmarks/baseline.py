"""The script that a Python user would write instead: mazelib, and one reportlab line a wall.

Usage: baseline.py COUNT OUTPUT.pdf
"""

import sys

from mazelib import Maze
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
from mazelib.solve.Collision import Collision
from reportlab.pdfgen.canvas import Canvas

COLUMNS, ROWS = 30, 40


def draw(canvas: Canvas, maze: Maze, left: float, top: float, cell: float, solved: bool) -> None:
    def at(row: int, column: int) -> tuple[float, float]:
        return left + column * cell / 2, top - row * cell / 2

    grid = maze.grid.tolist()
    for row in range(2 * ROWS + 1):
        for column in range(1 - row % 2, 2 * COLUMNS + 1, 2):
            if grid[row][column] and (row, column) not in (maze.start, maze.end):
                down, across = row % 2, column % 2
                canvas.line(*at(row - down, column - across), *at(row + down, column + across))
    if solved:
        path = canvas.beginPath()
        path.moveTo(*at(*maze.start))
        for step in [*maze.solutions[0], maze.end]:
            path.lineTo(*at(*step))
        canvas.drawPath(path)


def main(count: int, output: str) -> None:
    Maze.set_seed(1)
    canvas, mazes = Canvas(output, (612, 792)), []
    for number in range(1, count + 1):
        maze = Maze()
        maze.generator, maze.solver = BacktrackingGenerator(ROWS, COLUMNS), Collision()
        maze.generate()
        maze.generate_entrances()
        maze.solve()
        mazes.append(maze)
        canvas.drawString(66, 740, f"Maze {number}")
        draw(canvas, maze, 66, 720, 16, solved=False)
        canvas.showPage()
    for index, maze in enumerate(mazes):
        left, top = 56 + 260 * (index % 2), 730 - 350 * (index % 4 // 2)
        canvas.drawString(left, top + 8, f"Maze {index + 1}")
        draw(canvas, maze, left, top, 8, solved=True)
        if index % 4 == 3:
            canvas.showPage()
    canvas.save()


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
