"""What is on a cover, in which colors, and where its parts lie on the sheet."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from math import dist, sqrt
from typing import NamedTuple

from bookbuilder.art import paths
from bookbuilder.art.profiles import color_of
from bookbuilder.base.dice import Dice
from bookbuilder.base.errors import Refusal, counted
from bookbuilder.base.geometry import INCH, Box, Point
from bookbuilder.catalog.colors import COLORS, WHITE, Ink
from bookbuilder.catalog.printers import CoverRules
from bookbuilder.config.keys.appearance import Cover
from bookbuilder.marks.marks import Group, Mark, Path
from bookbuilder.marks.text import Type
from bookbuilder.paint.cover.adventure import Adventure, adventure_of, subject_of
from bookbuilder.paint.cover.choosing import shown_mazes
from bookbuilder.paint.furniture import pattern
from bookbuilder.plan.design import Design, Palette, Typography
from bookbuilder.plan.plan import Plan
from bookbuilder.scenery.paints import ink_of
from bookbuilder.typeset.own_fonts import BOLD, is_plain, own_font

CREAM, YELLOW = COLORS["cream"], COLORS["yellow"]
DEEP = Ink(0.92, 0.84, 0.1, 0.46)  # for outlines, and for words on a light ground
SMALLEST_TYPE = 7  # points
_TINY = 3  # points: the least type in a maze, under which a question is only a mark
HOME_MARGIN = 0.3 * INCH
_DARK, _LIGHT, _TOO_LIGHT_TO_TINT = 0.47, 0.68, 0.9  # in lightness
_PALE_GREY = 0.3  # of black ink: a lighter grey is not tinted either
_DAY_SKIES = ("blue", "purple", "teal", "orange", "red", "pink")  # there is no green one over grass
_NIGHT_SKIES = ("navy", "purple", "plum")
_DARK_GROUNDS = ("navy", "wine", "forest", "slate", "plum")
_UNLIKE = 70  # between two colors, in levels of red, green and blue
_CARD = 1.16  # the height of a sample on the front, to a width of 1; in a wide book it lies on its side
_WIDE = 1.15  # the least width of a wide front, to a height of 1
_UPRIGHT = 1.33  # the height of a usual front, to a width of 1
_TEXT_MARGIN, _SAFETY, _BARCODE_MARGIN = 0.3, 0.06, 0.25  # inches, unless the printer asks for wider margins
_BARCODE_WIDTH, _BARCODE_HEIGHT, _ABOVE_BARCODE, _BESIDE_BARCODE = 2 * INCH, 1.2 * INCH, 0.2 * INCH, INCH / 6


class FrontPanel(NamedTuple):
    sheet: Box  # back and spine too, since a landscape runs on round them
    face: Box  # the front, out to the sheet's edges
    trim: Box
    safe: Box  # for words

    @property
    def unit(self) -> float:
        """What layouts measure in: a hundredth of the safe width of an upright front with this area."""
        return sqrt(self.safe.width * self.safe.height / _UPRIGHT) / 100

    @property
    def is_wide(self) -> bool:
        return self.safe.width > _WIDE * self.safe.height


class Front(NamedTuple):
    ground: list[Mark]  # over the whole sheet
    marks: list[Mark]
    foot: Ink  # the ground's color along the bottom


class FrontLayout(NamedTuple):
    paint: "Callable[[CoverPlan, FrontPanel], Front]"
    is_loud: bool  # with outlines, shadows and a hero, for children. A quiet one has flat colors and bare mazes


class Wrap(NamedTuple):
    """The parts of a sheet that wraps round a book."""

    rules: CoverRules
    trim: Box
    front: FrontPanel
    spine: Box  # for its words
    back: Box  # for words and samples
    foot: Box  # of the back, out to the sheet's edges
    barcode: Box
    beside_barcode: Box | None  # None where a service may put the barcode anywhere along the foot


class CoverPlan:
    """What every part of one cover is painted from."""

    def __init__(self, plan: Plan, layout: FrontLayout) -> None:
        design = plan.design._replace(type=_typography(plan.design))
        if any("title" in pupil.texts for pupil in design.book.pupils):
            remedy = "Put {name} in a chapter's title instead, and give the book one for the whole class."
            raise Refusal("a class has one cover, so its title cannot have {name}", remedy, ("title",))
        self._plan, self.design, self.entries, self.config = plan, design, plan.entries, design.book.cover or Cover()
        self.layout, self.is_loud = layout, layout.is_loud
        self.card_aspect = 1 / _CARD if design.page.box.width > _WIDE * design.page.box.height else _CARD
        self.forward = -1 if design.page.right_to_left else 1  # the way that the book is read: 1 is to the right
        self.variant = design.flavor + (design.volume or 1) - 1  # the next volume takes the next color and pattern
        self.dice = Dice(design.flavor, "cover", design.volume or 1)
        if (number := self.config.maze or 0) > len(plan.entries):
            cause = f"the book has no maze {number}: it has {counted(len(plan.entries), 'maze')}"
            raise Refusal(cause, "Give a number that is printed in the book.", ("cover", "maze"))
        self._asked = plan.entries[number - 1] if number else None
        self.subject = subject_of(plan)
        self.mazes = shown_mazes(plan, self._asked, self.adventure.scene if self.is_loud else self.subject)

        self.ground = ground = self.config.color or self._usual_ground()
        self.is_light, is_dark = ground.lightness > _LIGHT, ground.lightness < _DARK
        is_too_pale = ground.lightness > _TOO_LIGHT_TO_TINT or (ground.is_grey and ground.black < _PALE_GREY)
        self.pattern_ink = CREAM.tint(2) if is_too_pale else ground.tint(0.84)
        self.card = WHITE if self.is_loud else CREAM  # what samples and the back's text are printed on
        self.dark = ground.shade(0.2) if is_dark and not self.is_loud else DEEP  # for words and lines on a card
        self.lettering = self.lettering_on(ground)
        self.highlight = COLORS["wine"] if self.is_light else COLORS["gold"] if is_dark else DEEP

    @cached_property
    def adventure(self) -> Adventure:
        return adventure_of(self._plan, self.config.picture, self._asked)

    def _usual_ground(self) -> Ink:
        """Volumes take the colors in turn: first the subject's, and then others that are unlike those."""
        others = [COLORS[name] for name in self._ground_names()]
        if not self.subject:
            return others[self.variant % len(others)]
        own = [ink_of(color) for color in self.subject.cover_colors]
        own = own if self.is_loud else list(map(_darkened, own))
        first = self.design.flavor % len(own)
        others += (COLORS[name] for name in _DAY_SKIES if self.is_loud and COLORS[name] not in others)
        unlike = [ink for ink in others if all(dist(color_of(ink), color_of(one)) > _UNLIKE for one in own)]
        inks = own[first:] + own[:first] + unlike
        return inks[((self.design.volume or 1) - 1) % len(inks)]

    def _ground_names(self) -> Sequence[str]:
        """The colors of a cover with no subject. The fine pale lines of a quiet front need dark ones."""
        if self.is_loud:
            return _NIGHT_SKIES if self.adventure.is_at_night else _DAY_SKIES
        names = self.design.theme.colors
        return names if all(COLORS[name].lightness < _DARK for name in names) else _DARK_GROUNDS

    def lettering_on(self, ground: Ink) -> Ink:
        return DEEP if ground.lightness > _LIGHT else self.card

    def for_author(self, height: float) -> float:
        """The height to leave for the author's name: none in a book that has no author."""
        return height if self.design.book.author else 0

    def within(self, box: Box, across: float, down: float) -> Point:
        """A place in the box, given in shares from where reading starts and from the top."""
        return box.center[0] + self.forward * (across - 0.5) * box.width, box.top - down * box.height

    def front_to_fold(self, panel: FrontPanel, ground: Ink, marks: list[Mark]) -> Front:
        """A front whose ground stops at the fold. Back and spine get a pattern."""
        measures, rounded = self.design.theme.cover, self.design.theme.ornament.rounded
        cell = measures.cell * self.design.page.scale
        lines = pattern(panel.sheet.inset(-cell), cell, self.pattern_ink, rounded, self.variant, 0, measures.weight)
        face = Group([filled(panel.face, ground), *marks], clip=paths.polygon(panel.face.corners))
        return Front([filled(panel.sheet, self.ground), lines], [face], self.ground)


def _darkened(ink: Ink) -> Ink:
    return next(shade for shade in (ink.shade(n / 20) for n in range(21)) if shade.lightness < _DARK)


def _typography(design: Design) -> Typography:
    """The cover's types. Its own font sets the title; and the smaller display words too, if it is plain enough."""
    kinds, config = design.type.for_cover(), design.book.cover
    if not (config and config.font):
        return kinds
    font = own_font(config.font, BOLD, design.book.language, for_both=True)
    names = ("title", "heading", "label", "aside") if is_plain(font) else ("title",)
    named: dict[str, Type] = {name: getattr(kinds, name) for name in names}
    return kinds._replace(**{name: kind._replace(face=kind.face.led_by(font)) for name, kind in named.items()})


def filled(box: Box, ink: Ink) -> Path:
    return Path(paths.polygon(box.corners), ink)


def sized(font: Type, size: float) -> Type:
    """The type at a size in points: on a cover, type is sized by its place and not by the theme."""
    return font._replace(size=max(size, SMALLEST_TYPE), smallest=SMALLEST_TYPE)


def in_miniature(design: Design) -> Design:
    """The design with tokens as small as their cells are, and with no words at a maze's ends."""
    maze_page = design.theme.maze_page._replace(end_words=False, first_end_words=False)
    return design._replace(theme=design.theme._replace(smallest_type=_TINY, smallest_token=_TINY, maze_page=maze_page))


def in_color(design: Design) -> Design:
    """The design for a small maze in color, whatever the book's paper."""
    inks = Palette(design.book.model_copy(update={"paper": "premium-color"}), design.theme)
    return in_miniature(design)._replace(inks=inks)


def unbound(design: Design, box: Box) -> FrontPanel:
    """A front with no back. Its ground is as wide as if it had one, so that it looks the same."""
    sheet = box.less(right=-box.width) if design.page.right_to_left else box.less(left=-box.width)
    return FrontPanel(sheet, box, box, box.inset(HOME_MARGIN))


def wrap_of(plan: Plan) -> Wrap:
    """Divides the printer's sheet. A book that is read leftward has its front left of the spine."""
    book, printer, split = plan.design.book, plan.design.page.printer, plan.design.page.split
    rules = printer.cover
    assert rules
    size = printer.cover_size(book.trim, book.binding, book.paper, len(plan.pages))
    size = replace(size, spine=(book.cover and book.cover.spine) or size.spine)
    sheet = Box(0, 0, size.sheet[0] * INCH, size.sheet[1] * INCH)
    trim = sheet.inset(size.edge * INCH)
    back_panel, rest = split(trim, size.panel[0] * INCH)
    spine, front_panel = split(rest, size.spine * INCH)
    back, front = split(back_panel, back_panel.width - size.hinge * INCH)[0], split(front_panel, size.hinge * INCH)[1]
    face = split(sheet, (size.edge + size.panel[0] + size.spine) * INCH)[1]

    margin = INCH * (max(rules.text_margin, _TEXT_MARGIN) + _SAFETY)
    inset = INCH * max(rules.text_margin, _BARCODE_MARGIN)
    barcode = split(back.inset(inset), back.width - 2 * inset - _BARCODE_WIDTH)[1].foot(_BARCODE_HEIGHT)
    barcode = barcode.moved(0, max(size.barcode_lift * INCH - inset, 0))
    foot = split(sheet, (size.edge + size.panel[0]) * INCH)[0]._replace(top=barcode.top + _ABOVE_BARCODE)
    beside = split(back.inset(margin), back.width - 2 * margin - _BARCODE_WIDTH - _BESIDE_BARCODE)[0]
    return Wrap(
        rules=rules,
        trim=trim,
        front=FrontPanel(sheet, face, front_panel, front.inset(margin)),
        spine=spine.inset(0, margin),
        back=back.inset(margin)._replace(bottom=foot.top + _ABOVE_BARCODE / 2),
        foot=foot,
        barcode=barcode,
        beside_barcode=None if rules.barcode_band else beside._replace(top=barcode.top),
    )
