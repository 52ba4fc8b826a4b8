"""The words on a cover's spine."""

from bookbuilder.base.geometry import INCH, Box
from bookbuilder.base.typed import made_of
from bookbuilder.catalog import tables
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Mark, Path, turned
from bookbuilder.paint.cover.artist import SMALLEST_TYPE, Artist, sized
from bookbuilder.paint.cover.geometry import Wrap
from bookbuilder.plan.design import Design

_LARGEST = 22  # points


def _wordings(design: Design) -> list[str]:
    """Each on one line, the fullest first."""
    book, volume = design.book, design.words.volume_label
    title = " ".join(book.title.split()) + (f" · {volume}" if volume else "")
    texts = [f"{title}   ·   {' '.join(book.author.split())}", title] if book.author else [title]
    return [made_of(text, book.title, book.author, volume) for text in texts]


def spine_marks(artist: Artist, wrap: Wrap) -> list[Mark]:
    """None unless the printer allows them, and they fit in the smallest type."""
    design, spine, rules = artist.design, wrap.spine, wrap.rules
    if len(artist.plan.pages) < rules.spine_text_from:
        return []
    clearance = rules.clear_of_fold(spine.width / INCH)
    strip = Box.at(spine.center, spine.height, spine.width - 2 * clearance * INCH - 0.4)  # before it is turned
    for text in _wordings(design):
        ink = design.type.label.face.line(text).ink
        size = min(strip.height / max(ink.height, 0.5), strip.width / max(ink.width, 1), _LARGEST) - 0.01
        if size >= SMALLEST_TYPE:
            plate = Path(paths.rounded(Box.at(spine.center, size * (ink.width + 2), spine.width), 9), artist.ground)
            words = sized(design.type.label, size).label(text, strip, ink=artist.lettering)
            degrees = 90 if tables.language(design.book.language).spine_reads_up else -90
            return [turned([plate, *words], degrees, spine.center)]
    return []
