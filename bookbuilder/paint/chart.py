"""A chart of rating by maze number, for the preview."""

from itertools import groupby

from bookbuilder.base.geometry import Box, clamped
from bookbuilder.catalog.colors import COLORS, MID, PALE
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, Sheet, Stroke
from bookbuilder.paint.furniture import rule
from bookbuilder.plan.entries import ratings
from bookbuilder.plan.plan import Plan
from bookbuilder.puzzles.rating import LEVEL_NAMES

_INKS = [COLORS[name] for name in ("blue", "red", "green", "purple", "orange", "teal")]
_LOWEST, _HIGHEST, _HEADROOM = 0.5, 6.5, 0.2  # ratings: the least span of the axis, and its room past any maze
# In points. Under the plot are a row of maze numbers and a row of chapter titles.
_SHEET = Box(0, 0, 800, 420)
_PLOT = _SHEET.less(left=96, bottom=56, right=24, top=52)
_NUMBERS, _CHAPTERS = _PLOT.foot(16).moved(0, -19), _PLOT.foot(18).moved(0, -46)
_LEVEL_NAME = Box(8, -9, _PLOT.left - 8, 9)  # about its line
_LEAST_LABEL = 30  # points of width


def chart(plan: Plan) -> Sheet:
    design, rated = plan.design, ratings(plan.entries)
    font, title = design.type.small._replace(size=10, smallest=7), design.type.label._replace(size=16, smallest=7)
    low, high = min(_LOWEST, min(rated) - _HEADROOM), max(_HIGHEST, max(rated) + _HEADROOM)
    step = _PLOT.width / len(rated)
    dot_radius = clamped(step / 2.5, 1, 3.5)

    def x(number: int) -> float:
        return _PLOT.left + step * (number - 0.5)

    def y(rating: float) -> float:
        return _PLOT.bottom + _PLOT.height * (rating - low) / (high - low)

    marks: list[Mark] = title.label(title.shortened(design.book.title, _PLOT.width), _SHEET._replace(bottom=_PLOT.top))
    for level, name in enumerate(LEVEL_NAMES):
        if level >= low:
            text = font.shortened(design.words.numbered(name, level), _LEVEL_NAME.width)
            marks.append(rule(_PLOT.left, _PLOT.right, y(level), PALE))
            marks += font.label(text, _LEVEL_NAME.moved(0, y(level)), "right")
    for chapter, group in groupby(plan.entries, lambda entry: entry.chapter):
        ink = _INKS[chapter % len(_INKS)]
        points = [(x(entry.number), y(entry.puzzle.rating)) for entry in group]
        span = _CHAPTERS._replace(left=points[0][0] - step / 2, right=points[-1][0] + step / 2)
        marks.append(Path(paths.line(*points), stroke=Stroke(ink.tint(0.5), 1)))
        marks += [Path(paths.circle(point, dot_radius), ink) for point in points]
        marks.append(rule(span.left + 0.5, span.right - 0.5, span.top + 2, ink, weight=3))
        if span.width > _LEAST_LABEL:
            marks += font.label(font.shortened(design.words.chapter_title(chapter), span.width - 4), span, ink=ink)
    every = next(n for n in (1, 2, 5, 10, 20, 50, 100, 200) if n * step > _LEAST_LABEL)
    for number in range(every, len(rated) + 1, every):
        marks += font.label(str(number), Box.at((x(number), _NUMBERS.center[1]), _LEAST_LABEL, _NUMBERS.height))
    return Sheet(_SHEET[2:], _SHEET, [*marks, rule(_PLOT.left, _PLOT.right, _PLOT.bottom, MID)])
