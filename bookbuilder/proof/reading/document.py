"""An open PDF: its objects through pypdf, its pixels through PDFium."""

import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2
from PIL import Image
from pypdf.errors import LimitReachedError, PyPdfError

from bookbuilder.base.errors import BadInput, Place, Problem
from bookbuilder.base.geometry import INCH, Box
from bookbuilder.catalog.print_rules import Size
from bookbuilder.proof.finding import inches
from bookbuilder.proof.reading import images, limits
from bookbuilder.proof.reading.matrix import Matrix, rectangle
from bookbuilder.proof.reading.objects import Dictionary, Encrypted, Objects, Stream, unrepaired
from bookbuilder.proof.reading.stand_ins import Lightened
from bookbuilder.proof.reading.streams import pieces

# What reading raises when an object is missing, of the wrong type, or part of a loop.
_MALFORMED = (
    PyPdfError,
    pypdfium2.PdfiumError,
    struct.error,
    zlib.error,
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    OSError,
    RuntimeError,
    SyntaxError,  # Pillow's word for a bad header
    TypeError,
    ValueError,
)
_TURNS = {0: Matrix(), 90: Matrix(0, -1, 1, 0), 180: Matrix(-1, 0, 0, -1), 270: Matrix(0, 1, -1, 0)}


class Edges(NamedTuple):
    """Inches in from each edge of a page as it is shown."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0

    def inside(self, size: Size) -> Size:
        return size[0] - self.left - self.right, size[1] - self.top - self.bottom


WHOLE = Edges()


@dataclass(frozen=True)
class PageBoxes:
    """A page's MediaBox."""

    box: Box  # in the page's own units, before /Rotate
    unit: float  # points to one of those units
    shown: Matrix  # from those units to inches from the lower left, as shown
    size: Size  # inches, as shown
    trimmed: Edges | None  # what lies outside the TrimBox, if there is one

    @property
    def cut_off(self) -> Edges | None:
        """The same, but None also for a TrimBox that is the whole page."""
        return self.trimmed if self.trimmed and any(self.trimmed) else None


class OpenPdf:
    """Pages count from 1, in file order."""

    def __init__(self, path: Path, objects: Objects, pdfium: Any) -> None:
        self.path, self.objects, self.pdfium = path, objects, pdfium
        self.sheets = {number: _sheet(page, number) for number, page in enumerate(objects.pages, 1)}
        self._loaded: tuple[int, Any] = (0, None)

    def __len__(self) -> int:
        return len(self.sheets)

    @contextmanager
    def reading(self, page: int | None = None) -> Iterator[None]:
        """Turns whatever a malformed object raises into BadInput."""
        with _blaming(self.path, f"page {page}" if page else "the file"):
            yield

    def loaded(self, page: int) -> Any:
        """PDFium's page, valid until another is asked for. Loading parses it, so the last one is kept."""
        number, handle = self._loaded
        if number != page:
            if handle:
                handle.close()
            handle, box = self.pdfium[page - 1], self.sheets[page].box
            handle.set_cropbox(*box)
            self._loaded = page, handle
        return handle

    def render(self, page: int, dpi: float, crop: Edges = WHOLE, smooth: bool = True) -> Image.Image:
        """The MediaBox as shown, less `crop`, in mode L, stretched to a whole number of pixels."""
        unit = self.sheets[page].unit
        cut = [INCH * side / unit for side in (crop.left, crop.bottom, crop.right, crop.top)]
        scale = dpi * unit / INCH - 1e-9  # the size is rounded up, and 792 * (300 / 72) is a hair over 3300
        with self.reading(page):
            bitmap = self.loaded(page).render(
                scale, crop=cut, grayscale=True, draw_annots=False, no_smoothpath=not smooth
            )
        with closing(bitmap):
            picture: Image.Image = bitmap.to_pil().copy()
        return picture


@contextmanager
def opened(path: Path) -> Iterator[OpenPdf]:
    with ExitStack() as stack:
        try:
            file = stack.enter_context(path.open("rb"))
            header = file.read(1024).find(b"%PDF-")
        except OSError as error:
            raise _bad(path, f"the file cannot be read: {error.strerror}", "Give the path of a PDF file.") from None
        if header < 0:
            raise _bad(path, "this is not a PDF file", "Give the path of a PDF file.")
        with _blaming(path, "the file"):
            file.seek(header)  # offsets count from there
            whole = BytesIO(file.read()) if header else file
            objects = Objects(whole)
            for stream in objects.streams:
                _vet(stream)
            if not objects.pages:
                raise _bad(path, "the file has no pages", "Build or export it again.")
            pdfium = stack.enter_context(closing(pypdfium2.PdfDocument(Lightened(whole, objects))))
            if len(pdfium) != len(objects.pages):
                raise ValueError("pypdf skipped a lost page")
            document = OpenPdf(path, objects, pdfium)
        yield document


def _bad(path: Path, cause: str, remedy: str) -> BadInput:
    return BadInput(Problem(Place(str(path)), cause, remedy))


@contextmanager
def _blaming(path: Path, part: str) -> Iterator[None]:
    try:
        # Pillow warns of slips in a photograph's metadata, which does not print.
        with unrepaired(), warnings.catch_warnings(action="ignore", category=UserWarning):
            yield
    except Encrypted:
        remedy = "Export it again with no password and no limits on printing or editing."
        raise _bad(path, "the file is encrypted, and printers refuse that", remedy) from None
    except limits.TooLarge as error:
        raise _bad(path, f"{part} {error}", error.remedy) from None
    except LimitReachedError as error:
        cause = f"{part} is damaged, or has a part that is too large to check"
        raise _bad(path, cause, "Export it again, with ZIP or JPEG compression.") from error
    except _MALFORMED as error:
        remedy = "Build or export it again; if it was copied or downloaded, fetch the whole file again."
        raise _bad(path, f"{part} is damaged or cut short", remedy) from error


def _vet(stream: Stream) -> None:
    """PDFium draws what it can of a broken stream and says nothing, and it unpacks one of any size."""
    if stream.get("/Subtype") == "/Image":
        images.vet(stream)
    else:
        for _ in pieces(stream):
            pass


def _sheet(page: Dictionary, number: int) -> PageBoxes:
    box, unit = rectangle(page["/MediaBox"]), float(page.get("/UserUnit", 1))
    least, most = limits.PAGE_SIDES
    if not all(least <= side * unit <= most for side in (box.width, box.height)):
        raise limits.TooLarge(
            f"has a page of {inches((box.width * unit / INCH, box.height * unit / INCH))} (page {number})",
            f"pages of {least} pt to {most / INCH:g} in a side",
            "Export it again at the size that it is to be printed.",
        )
    turned = _TURNS[page.get("/Rotate", 0) % 360] @ Matrix(unit / INCH, 0, 0, unit / INCH)
    media = turned.box(box)
    trimmed = None
    if "/TrimBox" in page:
        trim = turned.box(rectangle(page["/TrimBox"]))
        sides = trim.left - media.left, media.top - trim.top, media.right - trim.right, trim.bottom - media.bottom
        trimmed = Edges(*(round(side, 4) for side in sides))
    shown = turned @ Matrix(e=-media.left, f=-media.bottom)
    return PageBoxes(box, unit, shown, (round(media.width, 4), round(media.height, 4)), trimmed)
