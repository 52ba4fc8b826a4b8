"""The user's words that span a page and take their room from its mazes: a chapter's banner, and the seller's line."""

from bookbuilder.base.errors import Refusal, counted
from bookbuilder.base.geometry import Box
from bookbuilder.base.typed import key_of
from bookbuilder.marks.text import Type
from bookbuilder.plan.design import Design
from bookbuilder.plan.placing.heading import Heading, Paragraph, measured, stacked

# Times the size of their type, and the most lines that they may have at it.
_FOOTER_SIZES = ((0.85, 1), (0.75, 1), (0.75, 3))
_TITLE_SIZES = ((1, 1), (0.83, 1), (0.72, 2), (0.58, 4))
_OF_HEADING, _OF_LABEL = 0.72, 1.25
_FOOTER_LEADING = 1.2
_MOST_FOOTER, _MOST_BANNER = 0.16, 0.36  # of the page's height; large type may have more lines up to the first
_ABOVE_FOOTER, _UNDER_BANNER = 0.5, 0.9  # in sizes of small type


def _sized(kind: Type, text: str, width: float, sizes: tuple[tuple[float, int], ...]) -> Type | None:
    kinds = ((kind.times(factor), most) for factor, most in sizes)
    return next((one for one, most in kinds if measured(one, text, width)[0] <= most), None)


def footer_line(design: Design, live: Box) -> Paragraph | None:
    """At the very foot of a page, under the row of its folio."""
    if not (text := design.book.footer):
        return None
    small = design.type.small._replace(leading=_FOOTER_LEADING)
    kind = _sized(small, text, live.width, _FOOTER_SIZES) or small.times(0)
    lines, height = measured(kind, text, live.width)
    most = max(int(min(_MOST_FOOTER * live.height / (kind.size * kind.leading), 4)), 1)
    if lines > most:
        cause = f"the footer would take {lines} lines of each page; there is room for {most}"
        length = counted(most, "line") if "\n" in text else f"about {int(0.9 * len(text) * most / lines)} characters"
        remedy = f"Shorten it to {length}, and give terms of use a page."
        raise Refusal(cause, remedy, ("footer",))
    return Paragraph(kind, text, box=live.foot(height), align="center")


def over_footer(design: Design, live: Box) -> Box:
    """What the seller's line leaves of a page."""
    line = footer_line(design, live)
    return live._replace(bottom=line.box.top + _ABOVE_FOOTER * design.type.small.size) if line else live


def intro(design: Design, index: int) -> str:
    chapter = design.book.all_chapters[index]
    if chapter.intro.lower() != "auto":
        return chapter.intro
    return design.words["intro_" + (chapter.only_algorithm or "mixed").replace("-", "_")]


def banner_type(design: Design) -> Type:
    """Smaller than an opener's, but larger than a maze's own heading."""
    heading = design.type.heading
    return heading.times(max(_OF_HEADING, _OF_LABEL * design.type.label.size / heading.size))


def banner(design: Design, index: int, title: str, room: Box) -> Heading:
    """From the top of the room: the title of a chapter that has no opener, and in a book its intro."""
    large = banner_type(design)
    kind = _sized(large, title, room.width, _TITLE_SIZES) or large.times(_TITLE_SIZES[-1][0])
    text = "" if design.book.is_worksheets else intro(design, index)
    paragraphs = Paragraph(kind, title, is_loud=True, align="center"), Paragraph(design.type.body, text, align="center")
    found = stacked(paragraphs, room)
    if text and room.top - found.bottom > _MOST_BANNER * room.height:
        cause = "this intro is too long to stand over the chapter's first maze"
        raise Refusal(cause, "Shorten it, or write chapter_pages: true.", key_of(text))
    return found._replace(bottom=found.bottom - _UNDER_BANNER * design.type.small.size)
