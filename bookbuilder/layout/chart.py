"""A chart of rating by maze number, for the preview."""

from itertools import groupby

from bookbuilder.catalog.colors import COLORS, MID, PALE
from bookbuilder.geometry import Box
from bookbuilder.layout import paths
from bookbuilder.layout.furniture import rule
from bookbuilder.layout.plan import Plan
from bookbuilder.marks import Mark, Path, Sheet, Stroke
from bookbuilder.maze.rating import LEVELS

_INKS = [COLORS[name] for name in ("blue", "red", "green", "purple", "orange", "teal")]


def chart(plan: Plan) -> Sheet:
    look, sheet = plan.look, Box(0, 0, 800, 420)
    kind = look.small._replace(size=10, smallest=7)
    field = sheet.less(left=96, bottom=56, right=24, top=52)
    ratings = [puzzle.maze.rating for puzzle in plan.puzzles]
    low, high = min(0.5, min(ratings) - 0.2), max(6.5, max(ratings) + 0.2)
    step = field.width / len(ratings)

    def y(rating: float) -> float:
        return field.bottom + field.height * (rating - low) / (high - low)

    title = look.label._replace(size=16, smallest=7)
    marks: list[Mark] = title.label(title.shortened(look.book.title, field.width), sheet.head(52))
    for level, name in enumerate(LEVELS, 1):
        marks.append(rule(field.left, field.right, y(level), PALE))
        marks += kind.label(
            kind.shortened(look.numbered(name, level), 80),
            Box(8, y(level) - 9, field.left - 8, y(level) + 9),
            "right",
        )
    for chapter, group in groupby(plan.puzzles, lambda puzzle: puzzle.chapter):
        ink = _INKS[chapter % len(_INKS)]
        points = [(field.left + step * (puzzle.number - 0.5), y(puzzle.maze.rating)) for puzzle in group]
        span = Box(points[0][0] - step / 2, field.bottom - 46, points[-1][0] + step / 2, field.bottom - 28)
        marks.append(Path(paths.line(*points), stroke=Stroke(ink.tint(0.5), 1)))
        marks += [Path(paths.circle(point, min(3.5, max(1, step / 2.5))), ink) for point in points]
        marks.append(rule(span.left + 0.5, span.right - 0.5, span.top + 2, ink, 3))
        marks += (
            kind.label(kind.shortened(look.chapter_title(chapter), span.width - 4), span, ink=ink)
            if span.width > 30
            else []
        )
    every = next(n for n in (1, 2, 5, 10, 20, 50, 100, 200) if n * step > 30)
    for number in range(every, len(ratings) + 1, every):
        marks += kind.label(str(number), Box.at((field.left + step * (number - 0.5), field.bottom - 11), 30, 16))
    return Sheet(sheet[2:], sheet, [*marks, rule(field.left, field.right, field.bottom, MID)])
