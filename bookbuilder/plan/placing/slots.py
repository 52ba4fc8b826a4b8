"""Fits a maze, with its words, in its part of a page."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from bookbuilder import views
from bookbuilder.base.errors import key_of
from bookbuilder.base.geometry import Box, clamped
from bookbuilder.diagrams.fitting import Fit
from bookbuilder.plan.design import Design
from bookbuilder.plan.entries import Entry, shows_level
from bookbuilder.plan.placing.boxes import BOX_HEIGHTS
from bookbuilder.plan.placing.heading import Paragraph, heading, heading_row, measured
from bookbuilder.plan.placing.legend import Example, Legend, examples, legend_for
from bookbuilder.plan.placing.legibility import fineness, is_printable, token_sizes
from bookbuilder.plan.placing.tiles import footer_depth
from bookbuilder.puzzles.kinds import KINDS

# Lengths are points.
_LEAST_FRAME, _ROUNDING = 20, 0.01
_GAP_OVER, _TIGHT_GAP_OVER, _SQUEEZED_GAPS_OVER = 8, 5, (5, 2)  # between the words and the maze's frame
_OVER_FOOT, _OVER_BOTTOM = 2, 5  # under the frame: where it has a foot of its own, and where not
_OVER_EXAMPLE, _INTO_GAP = 6, 3  # over an example that hangs under the words; how far it reaches into the gap below
# Shares of a slot's height. A task that would leave the maze less than the first is set in small type.
_TASK_LEAVES, LEAST_SHARE = 0.5, 0.4
_WORTH_CORNERS = 0.95  # of a maze's size, which it may shrink to for the sake of larger pictures
_BY_EXAMPLE, _LEAST_BESIDE = 12, 13  # points; the width that it must leave the heading, in sizes of small type
_INTO_LANE = 2  # points that an example may reach into the room of the first arrow
_OVER_OWN_FOOTER = 0.9  # in sizes of small type: how far a picture keeps back, where the seller's line runs under it
_FOOT = 1.5  # its height, in sizes of small type
_MOST_LEGEND = 0.6  # of a frame's height
_ONE_ROW = (11, 9)  # in sizes of a small label: the least width for an answer's caption, and for one under a name
_BOXES_WORTH, _EXAMPLE_WORTH = 2.5, 1.5  # in texts that may be sent from their cells to a list for their sake
_PUPIL_SIZE, _PUPIL_SQUEEZE = 1.3, 0.65  # times a small label's size; the least share of that, before a name wraps


class _Layout(NamedTuple):
    """One way to set a maze under its words."""

    suits: Callable[[Entry, bool], object] = lambda _entry, _alone: True  # given whether it is alone on its page
    small_type: bool = False
    has_foot: bool = True  # for the level and the answer's page, where the page has several mazes
    only_words: Callable[[Entry], str] | None = None  # in place of its task and its rule


_IN_SHORT, _FOREMOST = attrgetter("in_short"), attrgetter("foremost")
# In each table a row gives up more than the one before, and the first in which the maze prints is taken.
_LAYOUTS = (
    _Layout(),
    _Layout(lambda entry, _: entry.task, small_type=True),
    _Layout(lambda entry, alone: entry.rule and not (alone or entry.story), small_type=True, has_foot=False),
    _Layout(lambda entry, _: entry.rule and not entry.story, small_type=True, has_foot=False, only_words=_IN_SHORT),
)
# A recorded maze must still print. So one with no story or tokens is then tried with smaller markers and gaps.
_SQUEEZED_LAYOUTS = (
    *_LAYOUTS[:2],
    _Layout(small_type=True, has_foot=False),
    _Layout(lambda entry, _: entry.rule, small_type=True, only_words=_IN_SHORT),
    _Layout(lambda entry, _: entry.rule, small_type=True, has_foot=False, only_words=_IN_SHORT),
    _Layout(lambda entry, _: entry.rule, small_type=True, only_words=_FOREMOST),
    _Layout(lambda entry, _: entry.rule, small_type=True, has_foot=False, only_words=_FOREMOST),
)


class Slot(NamedTuple):
    """A puzzle or an answer, fitted with its words to its part of a page."""

    entry: Entry
    answer: bool
    head: Box  # number and difficulty
    paragraphs: tuple[Paragraph, ...]  # task, rule and story; over an answer, its pupil's name
    frame: Box  # the room for the maze and its markers
    foot: Box | None  # for the page reference, unless that stands beside the folio
    fitted: Fit
    box: Box  # its whole part of the page
    legend: Legend = Legend()  # under its frame
    example: Example | None = None
    is_squeezed: bool = False

    @property
    def opening(self) -> float:
        """The width of its narrowest way, in points."""
        return self.entry.diagram.opening * self.fitted.at.scale

    @property
    def whole(self) -> Box:
        """Its frame, and the legend under it."""
        return self.frame.less(bottom=-self.legend.depth)

    @property
    def share(self) -> float:
        """The share of its height that its words leave."""
        bottom = min((paragraph.box.bottom for paragraph in self.paragraphs), default=self.box.top)
        return (bottom - self.box.bottom) / self.box.height


def _over_legend(design: Design, entry: Entry, room: Box, answer: bool) -> tuple[Box, Fit, Legend]:
    """Fits a maze over its legend. That takes room from the maze, whose smaller cells may send more texts to it."""
    placing = views.placing(entry.puzzle.view)
    fit_in = partial(placing.fit_answer if answer else placing.fit, design, entry)
    frame, fitted = room, fit_in(room)
    while (
        legend := legend_for(design, entry, room, fitted.at.scale, answer)
    ).depth > frame.bottom - room.bottom + _ROUNDING:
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


class _Fitter(NamedTuple):
    """Tries the layouts of one puzzle in its part of a page."""

    design: Design
    entry: Entry
    box: Box
    alone: bool  # on its page

    def _worded(self, layout: _Layout) -> Entry:
        return self.entry._replace(task=layout.only_words(self.entry), rule="") if layout.only_words else self.entry

    def _foot(self, layout: _Layout) -> Box | None:
        book, measures = self.design.book, self.design.theme.maze_page
        has_words = not book.is_worksheets or (shows_level(self.design, self.entry) and measures.level_in_footer)
        height = _FOOT * self.design.type.small.size if layout.has_foot and has_words else 0
        return None if self.alone else self.box.foot(height)

    def _prints(self, slot: Slot) -> bool:
        return fineness(self.design, self.entry, slot.fitted) >= 1

    def under_words(self, layout: _Layout, example: Example | None = None) -> Slot:
        """The usual slot: the heading, with any example beside or under it, and then the maze."""
        design, entry, box, foot = self.design, self._worded(layout), self.box, self._foot(layout)
        left = box.width - example.box.width - _BY_EXAMPLE if example else 0
        is_beside = left > _LEAST_BESIDE * design.type.small.size
        words, corner = design.page.split(box, left, _BY_EXAMPLE) if is_beside else (box, box)
        head = heading_row(design, words, self.alone)
        paragraphs, bottom = heading(design, entry, head, self.alone, layout.small_type)
        if example:
            example = example.hung_from((corner.center[0], box.top if is_beside else bottom - _OVER_EXAMPLE))
            bottom = min(bottom, example.box.bottom + _INTO_GAP)
        room = box.less(bottom=foot.height + _OVER_FOOT if foot else _OVER_BOTTOM)
        top = bottom - (_TIGHT_GAP_OVER if layout.small_type else _GAP_OVER)
        room = room._replace(top=max(top, room.bottom + _LEAST_FRAME))
        frame, fitted, legend = _over_legend(design, entry, room, answer=False)
        return Slot(entry, False, head, paragraphs, frame, foot, fitted, box, legend, example)

    def between_pictures(self, example: Example | None = None) -> Slot | None:
        """A slot with the first picture in the heading's row and the second in the footer's, if the view has one."""
        design, entry, box = self.design, self.entry, self.box
        if example and entry.diagram.tokens.stretch > 1:
            return None  # a word, its example and a picture would leave the rule no room
        words, taken, footer = box, 0.0, footer_depth(design)
        if example:
            words, corner = design.page.split(box, box.width - example.box.width - _BY_EXAMPLE, _BY_EXAMPLE)
            example = example.hung_from((corner.center[0], box.top))
            taken = example.box.height - _INTO_LANE
        if design.book.footer:
            footer -= _OVER_OWN_FOOTER * design.type.small.size
        head, room = heading_row(design, words, True), box.less(bottom=-footer)
        fit_in_corners = views.placing(entry.puzzle.view).fit_in_corners
        while self.alone and (found := fit_in_corners(design, entry, head, room, footer, taken)):
            (paragraphs, _), fitted = found
            if example and entry.pictured_role:
                hero_is_to_right = fitted.markers[0].box.center[0] + fitted.at.dx > paragraphs[0].box.center[0]
                if hero_is_to_right != design.page.right_to_left:
                    return None  # after the rule, it would be taken for one of the things that the rule shows
            legend = legend_for(design, entry, box, fitted.at.scale, answer=False)
            if legend.depth <= max(room.bottom - box.bottom, 0) + _ROUNDING:
                return Slot(entry, False, head, paragraphs, room, None, fitted, box, legend.under(room.bottom), example)
            room, footer = box.less(bottom=legend.depth), 0  # the legend takes the footer's row from the picture
        return None

    def with_example(self) -> Slot | None:
        """A slot with the largest example that leaves enough room for the maze itself, if any does."""
        for example in examples(self.design, self.entry, self.box):
            cornered = self.between_pictures(example)
            for layout in _LAYOUTS[:2]:
                slot = self.under_words(layout, example)
                if cornered and _is_as_roomy(cornered, slot):
                    return cornered
                if self._prints(slot) and slot.whole.height > _TASK_LEAVES * self.box.height:
                    return slot
        return None

    def usual(self) -> Slot:
        """The slot between pictures if that costs little; else the first layout that will do, or the last."""
        cornered = self.between_pictures()
        if cornered and [one.is_loud for one in cornered.paragraphs] == [True] and not cornered.legend.depth:
            return cornered  # there is no better one for a short task
        for layout in (one for one in _LAYOUTS if one.suits(self.entry, self.alone)):
            slot = self.under_words(layout)
            if cornered and not layout.small_type and _is_as_roomy(cornered, slot):
                return cornered
            if self._prints(slot) and (layout.small_type or self.entry.story or slot.share >= _TASK_LEAVES):
                break
        return slot

    def best(self) -> Slot:
        return (self.entry.has_example and self.with_example()) or self.usual()

    def with_boxes(self) -> Slot:
        """The slot with large boxes, small ones or none, and with any example or not: whichever loses least."""

        def losses(slot: Slot) -> tuple[bool, float, float]:
            marks = token_sizes(self.design, self.entry, slot.fitted.at.scale, answer=False).marks
            lost = _BOXES_WORTH * (not slot.entry.box_height)
            lost += _EXAMPLE_WORTH * (self.entry.has_example and not slot.example)
            return not self._prints(slot), len(set(marks.values())) + lost, slot.entry.box_height * bool(marks)

        slots = []
        for has_example, height in product(dict.fromkeys((self.entry.has_example, False)), (*BOX_HEIGHTS, 0)):
            slots.append(self._replace(entry=self.entry._replace(has_example=has_example, box_height=height)).best())
            if not any(losses(slots[-1])):
                break
        return best if self._prints(best := min(slots, key=losses)) else slots[-1]

    def squeezed(self, layout: _Layout) -> Slot | None:
        """A slot with smaller markers and gaps. None if the maze would still not print."""
        design, entry, box, foot = self.design, self._worded(layout), self.box, self._foot(layout)
        head, fit_squeezed = heading_row(design, box, self.alone), views.placing(entry.puzzle.view).fit_squeezed
        paragraphs, bottom = heading(design, entry, head, self.alone, layout.small_type)
        for gap in _SQUEEZED_GAPS_OVER:
            frame = box._replace(top=bottom - gap, bottom=foot.top if foot else box.bottom)
            if frame.height > _LEAST_FRAME and (fitted := fit_squeezed(design, entry, frame)):
                return Slot(entry, False, head, paragraphs, frame, foot, fitted, box, is_squeezed=True)
        return None


def _is_as_roomy(cornered: Slot, usual: Slot) -> bool:
    return cornered.opening > _WORTH_CORNERS * usual.opening and cornered.share >= LEAST_SHARE


def _is_crowded(slot: Slot) -> bool:
    """Whether the user's own task leaves the maze too little of its slot."""
    return slot.share < LEAST_SHARE and bool(key_of(slot.entry.task))


def puzzle_slot(design: Design, entry: Entry, box: Box, alone: bool) -> Slot:
    """The best slot for a puzzle. If none prints, the usual one: the size that a refusal names needs no squeezing."""
    fitter = _Fitter(design, entry, box, alone)
    slot = fitter.with_boxes() if KINDS[entry.puzzle.kind].boxes else fitter.best()
    is_needlessly_crowded = _is_crowded(slot) and not key_of(entry.foremost)
    can_be_squeezed = not (entry.story or entry.diagram.tokens.are_any)
    if not can_be_squeezed or (is_printable(design, entry, slot.fitted) and not is_needlessly_crowded):
        return slot
    squeezed = (fitter.squeezed(layout) for layout in _SQUEEZED_LAYOUTS if layout.suits(entry, alone))
    return next((one for one in squeezed if one and not _is_crowded(one)), slot)


def _name_over(design: Design, name: str, box: Box) -> Paragraph:
    """A pupil's name over an answer. It is never shortened, since two names may differ only at their ends."""
    large = design.type.tag.times(_PUPIL_SIZE)._replace(leading=1.15)
    squeeze = (box.width - 1) / max(large.width(name), 1)
    kind = large.times(clamped(squeeze, _PUPIL_SQUEEZE, 1))
    lines, height = measured(kind, name, box.width)
    row = box.head(max(1.5 * large.size, height if lines > 1 else 0))
    return Paragraph(kind, name, is_loud=True, box=row, align=design.page.start)


def _task_over(design: Design, entry: Entry, box: Box) -> tuple[Paragraph, ...]:
    """The task over the answer to a bare page, which has no number to be known by."""
    if not (design.book.is_bare and entry.task):
        return ()
    kind = design.type.note._replace(leading=1.15)
    text = kind.shortened(entry.task, box.width)
    kind = kind.times(min((box.width - 1) / kind.width(text), 1))
    return (Paragraph(kind, text, box=box.head(1.5 * design.type.note.size), align=design.page.start),)


class Solved(NamedTuple):
    """A maze as a teacher's key has it: once, for all the sheets that it is on."""

    sheets: tuple[int, ...]  # their numbers
    owner: str  # the pupil, or what those who share it are called
    is_route_only: bool = False  # it may go without its tokens, and without what it writes out

    @property
    def item(self) -> int:
        return self.sheets[0] - 1


def _solved_slot(design: Design, entry: Entry, box: Box, solved: Solved) -> Slot:
    tokens = entry.diagram.tokens
    # A walk that doubles back or takes stairs cannot be followed without its tokens.
    if solved.is_route_only and not (tokens.turns or tokens.captions or tokens.strand_gap):
        diagram = entry.diagram._replace(tokens=tokens._replace(spots=(), arrows=()))
        entry = entry._replace(diagram=diagram, is_route_only=True)
    return answer_slot(design, entry, box, solved.owner)


def answer_slot(design: Design, entry: Entry, box: Box, owner: str = "") -> Slot:
    rows = 1 if box.width > _ONE_ROW[bool(owner)] * design.type.tag.size else 2
    named = (_name_over(design, name, box),) if (name := owner or entry.pupil) else _task_over(design, entry, box)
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

    def solved(self, solved: Solved, box: Box) -> Slot:
        return self._slot(_solved_slot, self.entries[solved.item], box, solved)
