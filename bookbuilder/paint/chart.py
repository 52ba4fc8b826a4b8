"""A chart of rating by maze number, for the preview."""

from itertools import groupby

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import COLORS, MID, PALE
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Sheet, Stroke
from bookbuilder.paint.furniture import rule
from bookbuilder.plan.entries import ratings
from bookbuilder.plan.plan import Plan
from bookbuilder.puzzles.rating import LEVEL_NAMES

_INKS = [COLORS[name] for name in ("blue", "red", "green", "purple", "orange", "teal")]


def chart(plan: Plan) -> Sheet:
    design, sheet = plan.design, Box(0, 0, 800, 420)
    kind = design.type.small._replace(size=10, smallest=7)
    field = sheet.less(left=96, bottom=56, right=24, top=52)
    rated = ratings(plan.entries)
    low, high = min(0.5, min(rated) - 0.2), max(6.5, max(rated) + 0.2)
    step = field.width / len(rated)

    def y(rating: float) -> float:
        return field.bottom + field.height * (rating - low) / (high - low)

    title = design.type.label._replace(size=16, smallest=7)
    marks: list[Mark] = title.label(title.shortened(design.book.title, field.width), sheet.head(52))
    for level, name in enumerate(LEVEL_NAMES):
        if level < low:
            continue
        marks.append(rule(field.left, field.right, y(level), PALE))
        marks += kind.label(
            kind.shortened(design.words.numbered(name, level), 80),
            Box(8, y(level) - 9, field.left - 8, y(level) + 9),
            "right",
        )
    for chapter, group in groupby(plan.entries, lambda entry: entry.chapter):
        ink = _INKS[chapter % len(_INKS)]
        points = [(field.left + step * (entry.number - 0.5), y(entry.puzzle.rating)) for entry in group]
        span = Box(points[0][0] - step / 2, field.bottom - 46, points[-1][0] + step / 2, field.bottom - 28)
        marks.append(Path(paths.line(*points), stroke=Stroke(ink.tint(0.5), 1)))
        marks += [Path(paths.circle(point, min(3.5, max(1, step / 2.5))), ink) for point in points]
        marks.append(rule(span.left + 0.5, span.right - 0.5, span.top + 2, ink, 3))
        if span.width > 30:
            marks += kind.label(kind.shortened(design.words.chapter_title(chapter), span.width - 4), span, ink=ink)
    every = next(n for n in (1, 2, 5, 10, 20, 50, 100, 200) if n * step > 30)
    for number in range(every, len(rated) + 1, every):
        marks += kind.label(str(number), Box.at((field.left + step * (number - 0.5), field.bottom - 11), 30, 16))
    return Sheet(sheet[2:], sheet, [*marks, rule(field.left, field.right, field.bottom, MID)])
