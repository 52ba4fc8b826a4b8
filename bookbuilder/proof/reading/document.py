"""An open PDF: its objects through pypdf, its pixels through PDFium, and the geometry of its pages."""

import struct
import warnings
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from io import BytesIO
from math import ceil, hypot
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2
from PIL import Image
from pypdf.errors import LimitReachedError, PyPdfError

from bookbuilder.base.errors import BadInput
from bookbuilder.base.geometry import INCH, Box
from bookbuilder.catalog.printers import Size
from bookbuilder.proof.finding import inches
from bookbuilder.proof.reading.images import lightened, vet_image
from bookbuilder.proof.reading.objects import Dictionary, Encrypted, Objects, TooLarge, unpacked, unrepaired

_PAGE_SIDES = (3, 14_400)  # points; PDF's own range
# What reading raises when an object is missing, of the wrong type, or part of a loop.
_MALFORMED = (
    *(PyPdfError, pypdfium2.PdfiumError, struct.error, zlib.error, SyntaxError),  # the last is Pillow's, for a header
    *(ArithmeticError, AssertionError, AttributeError, LookupError, OSError, RuntimeError, TypeError, ValueError),
)


class Matrix(NamedTuple):
    """PDF's transformation matrix. `first @ then` applies them in that order."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    @classmethod
    def of(cls, numbers: Iterable[float]) -> "Matrix":
        a, b, c, d, e, f = map(float, numbers)
        return cls(a, b, c, d, e, f)

    def __matmul__(self, then: "Matrix") -> "Matrix":
        (a, b, c, d, e, f), (A, B, C, D, E, F) = self, then
        return Matrix(a * A + b * C, a * B + b * D, c * A + d * C, c * B + d * D, e * A + f * C + E, e * B + f * D + F)

    def box(self, box: Box) -> Box:
        """The upright box round the transformed one."""
        a, b, c, d, e, f = self
        return Box.around((x * a + y * c + e, x * b + y * d + f) for x, y in box.corners)

    @property
    def least_scale(self) -> float:
        """The smaller singular value: how thin a round pen becomes."""
        return abs(hypot(self.a + self.d, self.b - self.c) - hypot(self.a - self.d, self.b + self.c)) / 2


_TURNS = {0: Matrix(), 90: Matrix(0, -1, 1, 0), 180: Matrix(-1, 0, 0, -1), 270: Matrix(0, 1, -1, 0)}


def rectangle(numbers: Iterable[float]) -> Box:
    """Reads a PDF rectangle, which may name any two opposite corners."""
    x0, y0, x1, y1 = map(float, numbers)
    return Box.around([(x0, y0), (x1, y1)])


def overhang(box: Box, frame: Box) -> float:
    """The furthest that a box sticks out of a frame; zero or less if it lies within."""
    return max(frame.left - box.left, frame.bottom - box.bottom, box.right - frame.right, box.top - frame.top)


class Edges(NamedTuple):
    """Inches in from each edge of a page as it is shown."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0

    def inside(self, size: Size) -> Size:
        return size[0] - self.left - self.right, size[1] - self.top - self.bottom


_NO_CROP = Edges()


class PageBoxes(NamedTuple):
    """A page's size and trim."""

    box: Box  # the MediaBox in the page's own units, before /Rotate
    unit: float  # points to one of those units
    shown: Matrix  # from those units to inches from the lower left, as shown
    size: Size  # inches, as shown
    trimmed: Edges | None  # what lies outside the TrimBox, if there is one

    @property
    def cut_off(self) -> Edges | None:
        """What lies outside the TrimBox, or None if nothing does."""
        return self.trimmed if self.trimmed and any(self.trimmed) else None


class OpenPdf:
    """A PDF that has been vetted and can be rendered. Pages count from 1, in file order."""

    def __init__(self, path: Path, objects: Objects, pdfium: Any) -> None:
        self.path, self.objects, self._pdfium = path, objects, pdfium
        self.sheets = {number: _page_boxes(page, number) for number, page in enumerate(objects.pages, 1)}
        self._loaded: tuple[int, Any] = (0, None)

    def __len__(self) -> int:
        return len(self.sheets)

    def reading(self, page: int | None = None) -> AbstractContextManager[None]:
        """Turns whatever a malformed object raises into BadInput."""
        return _as_bad_input(self.path, f"page {page}" if page else "the file")

    def loaded(self, page: int) -> Any:
        """PDFium's page, valid until another is asked for. Loading parses it, so the last one is kept."""
        number, handle = self._loaded
        if number != page:
            if handle:
                handle.close()
            handle = self._pdfium[page - 1]
            handle.set_cropbox(*self.sheets[page].box)
            self._loaded = page, handle
        return handle

    def render(self, page: int, dpi: float, crop: Edges = _NO_CROP, smooth: bool = True) -> Image.Image:
        """The MediaBox as shown, less `crop`, in mode L, stretched to a whole number of pixels."""
        unit = self.sheets[page].unit
        cut = [INCH * side / unit for side in (crop.left, crop.bottom, crop.right, crop.top)]
        scale = dpi * unit / INCH - 1e-9  # the size is rounded up, and 792 * (300 / 72) is a hair over 3300
        with self.reading(page):
            handle = self.loaded(page)
            bitmap = handle.render(scale, crop=cut, grayscale=True, draw_annots=False, no_smoothpath=not smooth)
        with closing(bitmap):
            image: Image.Image = bitmap.to_pil().copy()
        return image

    def joined(self, pieces: Mapping[int, tuple[Box, Box]], whole: Box, dpi: float) -> Image.Image:
        """Parts of pages as one picture, unsmoothed. Each page has its part's box on it and in the whole, in points."""
        width, height = (ceil(side * dpi / INCH) for side in whole[2:])
        across, down = width / whole.width, height / whole.height
        with closing(pypdfium2.PdfBitmap.new_native(width, height, pypdfium2.raw.FPDFBitmap_Gray)) as bitmap:
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
            for page, (cut, place) in pieces.items():
                left, top = across * place.left, down * (whole.top - place.top)
                above = self.sheets[page].size[1] * INCH - cut.top
                matrix = pypdfium2.raw.FS_MATRIX(across, 0, 0, down, left - across * cut.left, top - down * above)
                # A pixel on a seam is taken from the sheet that runs on under it.
                edges = (left, top, left + across * place.width, top + down * place.height)
                clip = pypdfium2.raw.FS_RECTF(*(ceil(round(edge, 6)) for edge in edges))
                flags = pypdfium2.raw.FPDF_GRAYSCALE | pypdfium2.raw.FPDF_RENDER_NO_SMOOTHPATH
                with self.reading(page):
                    pypdfium2.raw.FPDF_RenderPageBitmapWithMatrix(bitmap, self.loaded(page), matrix, clip, flags)
            image: Image.Image = bitmap.to_pil().copy()
        return image


@contextmanager
def opened(path: Path) -> Iterator[OpenPdf]:
    """Opens a PDF. Raises BadInput if it is damaged, encrypted or over a limit."""
    with ExitStack() as stack:
        try:
            file = stack.enter_context(path.open("rb"))
            header = file.read(1024).find(b"%PDF-")
        except OSError as error:
            raise _bad_input(path, f"the file cannot be read: {error.strerror}") from None
        if header < 0:
            raise _bad_input(path, "this is not a PDF file")
        with _as_bad_input(path, "the file"):
            file.seek(header)  # offsets count from there
            whole = BytesIO(file.read()) if header else file
            objects = Objects(whole)
            for stream in objects.streams.values():  # PDFium would draw a broken one, and unpack one of any size
                if stream.get("/Subtype") == "/Image":
                    vet_image(stream)
                else:
                    unpacked(stream)
            if not objects.pages:
                raise _bad_input(path, "the file has no pages", "Build or export it again.")
            pdfium = stack.enter_context(closing(pypdfium2.PdfDocument(stack.enter_context(lightened(whole, objects)))))
            if len(pdfium) != len(objects.pages):
                raise ValueError("pypdf skipped a lost page")
            document = OpenPdf(path, objects, pdfium)
        yield document


def _bad_input(path: Path, cause: str, remedy: str = "Give the path of a PDF file.") -> BadInput:
    return BadInput.at(path, cause, remedy)


@contextmanager
def _as_bad_input(path: Path, part: str) -> Iterator[None]:
    try:
        # Pillow warns of slips in a photograph's metadata, which does not print.
        with unrepaired(), warnings.catch_warnings(action="ignore", category=UserWarning):
            yield
    except Encrypted:
        remedy = "Export it again with no password and no limits on printing or editing."
        raise _bad_input(path, "the file is encrypted, and printers refuse that", remedy) from None
    except TooLarge as error:
        raise _bad_input(path, f"{part} {error}", error.remedy) from None
    except LimitReachedError as error:
        cause = f"{part} is damaged, or has a part that is too large to check"
        raise _bad_input(path, cause, "Export it again, with ZIP or JPEG compression.") from error
    except _MALFORMED as error:
        remedy = "Build or export it again; if it was copied or downloaded, fetch the whole file again."
        raise _bad_input(path, f"{part} is damaged or cut short", remedy) from error


def _page_boxes(page: Dictionary, number: int) -> PageBoxes:
    box, unit = rectangle(page["/MediaBox"]), float(page.get("/UserUnit", 1))
    least, most = _PAGE_SIDES
    if not all(least <= side * unit <= most for side in (box.width, box.height)):
        raise TooLarge(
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
