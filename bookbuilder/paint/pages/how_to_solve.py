"""The page that explains mazes, with a small one solved."""

from bookbuilder.base.geometry import Box, clamped
from bookbuilder.marks.marks import Mark
from bookbuilder.marks.text import Type
from bookbuilder.paint import furniture
from bookbuilder.paint.pages.worked import has_dead_ends, worked_maze
from bookbuilder.paint.pages.working import headed
from bookbuilder.plan.design import Design
from bookbuilder.plan.paging.sequence import Page
from bookbuilder.plan.plan import Plan

_FOR_STEPS = 0.66  # of an upright page's height, before their type shrinks
_INDENT, _BADGE, _APART = 2.4, 1.85, 0.7  # in sizes of their type: a step's indent, its least height, and the least gap
_TIGHT = 1.15  # their leading, where even the smallest type is short of room
_LEAST_EXAMPLE = 100  # points of height; a smaller one would explain nothing
_ENDLESS = 1e6


def _sized(body: Type, steps: list[str], room: Box, wide: bool) -> tuple[Type, list[float]]:
    """The largest type in which all the steps fit their share of the room, and the height of each."""
    usual = room.height * (1 if wide else _FOR_STEPS)
    kind = body
    while True:
        column = room.less(left=_INDENT * kind.size + 0.01)._replace(bottom=-_ENDLESS)
        fitted = kind.for_all((step, column) for step in steps)
        blocks = [fitted.block(step, column, "start") for step in steps]
        heights = [max(block.box.height + _APART * kind.size, _BADGE * kind.size) for block in blocks]
        if fitted.size == kind.size and sum(heights) <= usual:
            return kind, heights
        if other := body.stand_in(" ".join(steps), kind.size):
            return _sized(other, steps, room, wide)
        if kind.size <= kind.smallest and kind.leading > _TIGHT:
            kind = kind._replace(leading=_TIGHT)
        elif kind.size <= kind.smallest:  # they take from the example, and then close up
            return kind, [height * min(1, room.height / sum(heights)) for height in heights]
        kind = kind.times(0.96)


def _steps(plan: Plan, room: Box) -> list[str]:
    design = plan.design
    names = ["start", "draw", "turn_back", "finish"] if has_dead_ends(plan.entries) else ["start", "draw", "finish"]
    if design.book.shows_difficulty and room.height > 24 * design.type.body.size:
        names.append("levels")
    return [design.words[f"how_to_{name}"] for name in names]


def _numbered(design: Design, kind: Type, number: int, step: str, row: Box) -> list[Mark]:
    size = kind.size
    mark, text = design.page.split(row, 1.7 * size, (_INDENT - 1.7) * size)
    figures = design.type.label._replace(size=size)
    badge = furniture.badge(figures, str(number), mark.center, 1.6 * size, design.inks.accent())
    return badge + kind.block(step, text, design.page.start).marks


def how_to_solve(plan: Plan, page: Page, live: Box) -> list[Mark]:
    """The example is over the steps, or on a wide page beside them."""
    design = plan.design
    marks, room = headed(design, page, live, design.words["how_to_solve"])
    steps, wide = _steps(plan, room), room.width > 1.25 * room.height
    words, art = design.page.split(room, 0.55 * room.width, 2.5 * design.type.body.size) if wide else (room, room)
    kind, heights = _sized(design.type.body, steps, words, wide)
    words = Box.at(words.center, min(words.width, max(map(kind.width, steps)) + _INDENT * kind.size + 1), words.height)
    gap = clamped(((1 if wide else 0.5) * words.height - sum(heights)) / len(steps), 0, 1.3 * kind.size)
    total = sum(heights) + gap * len(steps)
    has_example = (art.height if wide else art.height - total) > _LEAST_EXAMPLE
    if has_example and not wide:
        words = words.foot(total + max(0, 0.4 * words.height - total) / 2)
        art = art._replace(bottom=words.top + kind.size / 2)
    else:
        words = words.less(top=(words.height - total) / 2)
    for number, (step, height) in enumerate(zip(steps, heights), 1):
        marks += _numbered(design, kind, number, step, words.head(height + gap))
        words = words.less(top=height + gap)
    if has_example:
        frame = Box.at(art.center, min(art.width, 380 * design.page.scale), 0.94 * art.height)
        marks += worked_maze(design, plan.entries, frame)
    return marks
