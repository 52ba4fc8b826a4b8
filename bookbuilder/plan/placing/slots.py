"""Fits a maze, with its words, in its part of a page."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.base.typed import key_of
from bookbuilder.diagrams.ends.markers import Fit
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry
from bookbuilder.plan.placing.examples import Example, examples
from bookbuilder.plan.placing.heading import Paragraph, heading, heading_row, measured
from bookbuilder.plan.placing.legend import Legend, legend_for
from bookbuilder.plan.placing.tiles import footer_depth
from bookbuilder.plan.placing.tokens import fineness, is_printable

# Lengths are points.
_LEAST_FRAME = 20
_SQUEEZED_GAPS = (5, 2)  # over a maze that would not print otherwise
# Shares of a slot's height. A task that would leave the maze less than the first is set in small type.
_TASK_LEAVES, LEAST_SHARE = 0.5, 0.4
_WORTH_CORNERS = 0.95  # of a maze's size, which it may shrink to for the sake of larger pictures
_BY_EXAMPLE, _LEAST_BESIDE = 12, 13  # points; the width that it must leave the heading, in sizes of small type
_INTO_LANE = 2  # points that an example may reach into the room of the first arrow
_OVER_OWN_FOOTER = 0.9  # in sizes of small type: how far a picture keeps back, where the seller's line runs under it
_MOST_LEGEND = 0.6  # of a frame's height
_PUPIL_SIZE, _PUPIL_SQUEEZE = 1.3, 0.65  # times a small label's size; the least share of that, before a name wraps


class Slot(NamedTuple):
    entry: Entry
    answer: bool
    head: Box  # number and difficulty
    paragraphs: tuple[Paragraph, ...]  # task, rule and story; over an answer, its pupil's name
    frame: Box
    foot: Box | None  # for the page reference, unless that stands beside the folio
    fitted: Fit
    box: Box  # its whole part of the page
    legend: Legend = Legend()  # under its frame
    example: Example | None = None
    is_squeezed: bool = False

    @property
    def opening(self) -> float:
        """The narrowest, in points."""
        return self.entry.diagram.opening * self.fitted.at.scale

    @property
    def whole(self) -> Box:
        """Its frame, and the legend under it."""
        return self.frame.less(bottom=-self.legend.depth)

    @property
    def share(self) -> float:
        """Of its height, that its words leave."""
        bottom = min((paragraph.box.bottom for paragraph in self.paragraphs), default=self.box.top)
        return (bottom - self.box.bottom) / self.box.height


def _has_foot(design: Design) -> bool:
    return not design.book.is_worksheets or (design.book.shows_difficulty and design.theme.maze_page.level_in_footer)


def _foot_of(design: Design, box: Box, alone: bool, has_foot: bool) -> Box | None:
    return None if alone else box.foot(1.5 * design.type.small.size * has_foot)


def _over_legend(design: Design, entry: Entry, room: Box, answer: bool) -> tuple[Box, Fit, Legend]:
    """Fits a maze over its legend. That takes room from the maze, whose smaller cells may send more texts to it."""
    placing = views.placing(entry.puzzle.view)
    fit_in = partial(placing.fit_answer if answer else placing.fit, design, entry)
    frame, fitted = room, fit_in(room)
    while (
        legend := legend_for(design, entry, room, fitted.at.scale, answer)
    ).depth > frame.bottom - room.bottom + 0.01:
        if legend.depth > _MOST_LEGEND * room.height:  # which leaves a maze so small that it is refused
            return (frame := room.head(min(_LEAST_FRAME, room.height))), fit_in(frame), Legend(overflow=True)
        frame = room.less(bottom=legend.depth)
        fitted = fit_in(frame)
    if not legend.depth or (placing.fills_frame and not answer):
        return frame, fitted, legend.under(frame.bottom)
    ends = (marker.extent(fitted.arrow).bottom + fitted.at.dy for marker in fitted.markers)
    words = (marker.word.bottom + fitted.at.dy for marker in fitted.markers if marker.word)
    lowest = min(fitted.at.box(entry.diagram.bounds).bottom - 2, *ends, *words, frame.top)
    return frame, fitted, legend.under(max(lowest, frame.bottom))


def _under_heading(
    design: Design, entry: Entry, box: Box, alone: bool, tight: bool, has_foot: bool, example: Example | None = None
) -> Slot:
    left = box.width - example.box.width - _BY_EXAMPLE if example else 0
    is_beside = left > _LEAST_BESIDE * design.type.small.size
    words, corner = design.page.split(box, left, _BY_EXAMPLE) if is_beside else (box, box)
    head = heading_row(design, words, alone)
    paragraphs, bottom = heading(design, entry, head, alone, tight)
    if example:
        example = example.hung_from((corner.center[0], box.top if is_beside else bottom - 6))
        bottom = min(bottom, example.box.bottom + 3)
    foot = _foot_of(design, box, alone, has_foot)
    room = box.less(bottom=foot.height + 2 if foot else 5)
    room = room._replace(top=max(bottom - (5 if tight else 8), room.bottom + _LEAST_FRAME))
    frame, fitted, legend = _over_legend(design, entry, room, answer=False)
    return Slot(entry, False, head, paragraphs, frame, foot, fitted, box, legend, example)


def _hero_follows(design: Design, rule: Paragraph, fitted: Fit) -> bool:
    is_to_right = fitted.markers[0].box.center[0] + fitted.at.dx > rule.box.center[0]
    return is_to_right != design.page.right_to_left


def _is_worth_corners(cornered: Slot, usual: Slot) -> bool:
    return cornered.opening > _WORTH_CORNERS * usual.opening and cornered.share >= LEAST_SHARE


def _between_pictures(design: Design, entry: Entry, box: Box, example: Example | None = None) -> Slot | None:
    """A legend takes the footer's row from the second picture, which then stands over them."""
    words, taken = box, 0.0
    if example:
        words, corner = design.page.split(box, box.width - example.box.width - _BY_EXAMPLE, _BY_EXAMPLE)
        example = example.hung_from((corner.center[0], box.top))
        taken = example.box.height - _INTO_LANE
    head, footer = heading_row(design, words, True), footer_depth(design)
    if design.book.footer:
        footer -= _OVER_OWN_FOOTER * design.type.small.size
    room = box.less(bottom=-footer)
    while found := views.placing(entry.puzzle.view).fit_in_corners(design, entry, head, room, footer, taken):
        (paragraphs, _), fitted = found
        if example and entry.pictured_role and _hero_follows(design, paragraphs[0], fitted):
            return None  # it would be taken for one of the things that the rule shows
        legend = legend_for(design, entry, box, fitted.at.scale, answer=False)
        if legend.depth <= max(room.bottom - box.bottom, 0) + 0.01:
            return Slot(entry, False, head, paragraphs, room, None, fitted, box, legend.under(room.bottom), example)
        room, footer = box.less(bottom=legend.depth), 0
    return None


def _with_example(design: Design, entry: Entry, box: Box, alone: bool) -> Slot | None:
    """None if even the smallest would leave too little room for the maze itself."""
    for example in examples(design, entry, box):
        cornered = _between_pictures(design, entry, box, example) if alone else None
        for tight in (False, True):
            slot = _under_heading(design, entry, box, alone, tight, _has_foot(design), example)
            if cornered and _is_worth_corners(cornered, slot):
                return cornered
            if fineness(design, entry, slot.fitted) >= 1 and slot.whole.height > _TASK_LEAVES * box.height:
                return slot
    return None


def _usual_slot(design: Design, entry: Entry, box: Box, alone: bool) -> Slot:
    """Of the ways to lay it out, the one that leaves the maze largest."""
    if entry.has_example and (explained := _with_example(design, entry, box, alone)):
        return explained
    cornered = _between_pictures(design, entry, box) if alone else None
    if cornered and len(cornered.paragraphs) == 1 and cornered.paragraphs[0].is_loud and not cornered.legend.depth:
        return cornered  # there is no better one for a short task
    slot = _under_heading(design, entry, box, alone, False, _has_foot(design))
    if cornered and _is_worth_corners(cornered, slot):
        return cornered
    if entry.task and (fineness(design, entry, slot.fitted) < 1 or (slot.share < _TASK_LEAVES and not entry.story)):
        slot = _under_heading(design, entry, box, alone, True, _has_foot(design))
    if entry.rule and not (alone or entry.story) and fineness(design, entry, slot.fitted) < 1:
        slot = _under_heading(design, entry, box, alone, True, False)  # a rule matters more than where the answer is
    if entry.rule and not entry.story and fineness(design, entry, slot.fitted) < 1:
        slot = _under_heading(design, entry._replace(task=entry.in_short, rule=""), box, alone, True, False)
    return slot


def _squeezed(design: Design, entry: Entry, box: Box, alone: bool, tight: bool, has_foot: bool) -> Slot | None:
    """With smaller markers and gaps. None if the maze would still not print."""
    head, foot = heading_row(design, box, alone), _foot_of(design, box, alone, has_foot)
    paragraphs, bottom = heading(design, entry, head, alone, tight)
    for gap in _SQUEEZED_GAPS:
        frame = box._replace(top=bottom - gap, bottom=foot.top if foot else box.bottom)
        if frame.height > _LEAST_FRAME and (
            fitted := views.placing(entry.puzzle.view).fit_squeezed(design, entry, frame)
        ):
            return Slot(entry, False, head, paragraphs, frame, foot, fitted, box, is_squeezed=True)
    return None


def _last_resorts(design: Design, entry: Entry, box: Box, alone: bool) -> Iterator[Slot | None]:
    """Each gives up more than the one before."""
    yield _squeezed(design, entry, box, alone, False, _has_foot(design))
    if entry.task:
        yield _squeezed(design, entry, box, alone, True, _has_foot(design))
    yield _squeezed(design, entry, box, alone, True, False)
    for task in (entry.in_short, entry.foremost) if entry.rule else ():
        for has_foot in (_has_foot(design), False):
            yield _squeezed(design, entry._replace(task=task, rule=""), box, alone, True, has_foot)


def _is_crowded(slot: Slot) -> bool:
    """By the user's own task."""
    return slot.share < LEAST_SHARE and bool(key_of(slot.entry.task))


def puzzle_slot(design: Design, entry: Entry, box: Box, alone: bool) -> Slot:
    """A recorded maze must still print, so a plain one is squeezed in before it is refused.

    If that fails too, the slot is the usual one: the size that a refusal names then needs no squeezing.
    """
    slot = _usual_slot(design, entry, box, alone)
    is_plain = not (entry.story or entry.diagram.tokens.are_any)
    is_needlessly_crowded = _is_crowded(slot) and not key_of(entry.foremost)
    if not is_plain or (is_printable(design, entry, slot.fitted) and not is_needlessly_crowded):
        return slot
    return next((one for one in _last_resorts(design, entry, box, alone) if one and not _is_crowded(one)), slot)


def _pupil_over(design: Design, entry: Entry, box: Box) -> Paragraph:
    """Whole, since two names may differ only at their ends."""
    large = design.type.tag.times(_PUPIL_SIZE)._replace(leading=1.15)
    squeeze = (box.width - 1) / max(large.width(entry.pupil), 1)
    kind = large.times(clamped(squeeze, _PUPIL_SQUEEZE, 1))
    lines, height = measured(kind, entry.pupil, box.width)
    row = box.head(max(1.5 * large.size, height if lines > 1 else 0))
    return Paragraph(kind, entry.pupil, is_loud=True, box=row, align=design.page.start)


def answer_slot(design: Design, entry: Entry, box: Box) -> Slot:
    rows = 1 if box.width > 11 * design.type.tag.size else 2
    named = (_pupil_over(design, entry, box),) if entry.pupil else ()
    head = box.less(top=sum(one.box.height for one in named)).head(1.6 * design.type.tag.size * rows)
    frame, fitted, legend = _over_legend(design, entry, box._replace(top=head.bottom - 5), answer=True)
    return Slot(entry, True, head, named, frame, None, fitted, box, legend)


class Slots:
    """The slots of a book's mazes. Each is worked out once, and is kept from plan to plan while its entry stays."""

    def __init__(self, design: Design, entries: Sequence[Entry], earlier: "Slots | None" = None) -> None:
        """`earlier` has the slots of the last plan, if that had a design which lays mazes out alike."""
        self.design, self.entries = design, entries
        known = zip(earlier.entries, earlier._found) if earlier else ()
        self._found: list[dict[object, Slot]] = [own if old == new else {} for new, (old, own) in zip(entries, known)]
        self._found += ({} for _ in entries[len(self._found) :])

    def _slot(self, fit: Callable[..., Slot], entry: Entry, *where: object) -> Slot:
        own = self._found[entry.number - 1]
        if (fit, where) not in own:
            own[fit, where] = fit(self.design, entry, *where)
        return own[fit, where]

    def puzzle(self, entry: Entry, box: Box, alone: bool) -> Slot:
        return self._slot(puzzle_slot, entry, box, alone)

    def answer(self, entry: Entry, box: Box) -> Slot:
        return self._slot(answer_slot, entry, box)
