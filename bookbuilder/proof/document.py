"""An open PDF: its objects through pikepdf, its pixels through PDFium."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import pikepdf
import pypdfium2
from PIL import Image

from bookbuilder.catalog.printers import Size
from bookbuilder.errors import BadInput, Place, Problem

# What reading raises when an object is missing, of the wrong type, or part of a loop.
_MALFORMED = (
    pikepdf.PikepdfError,
    pypdfium2.PdfiumError,
    ArithmeticError,
    AttributeError,
    LookupError,
    OSError,
    RuntimeError,
    TypeError,
    UserWarning,
    ValueError,
)
# qpdf's warnings have no codes. These are slips of common producers, and lose nothing.
_HARMLESS = ("has offset 0", "duplicated key", "reported number of objects", "Resources is missing")
_UNDECODABLE = {"/CCITTFaxDecode", "/JBIG2Decode", "/JPXDecode"}  # by qpdf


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
class Sheet:
    """A page's MediaBox."""

    box: pikepdf.Rectangle  # in the page's own units, before /Rotate
    unit: float  # points to one of those units
    shown: pikepdf.Matrix  # from those units to inches from the lower left, as shown
    size: Size  # inches, as shown
    trimmed: Edges | None  # what lies outside the TrimBox, if there is one


class Document:
    """Pages count from 1, in file order."""

    def __init__(self, path: Path, pdf: pikepdf.Pdf, pdfium: Any) -> None:
        self.path, self.pdf, self.pdfium = path, pdf, pdfium
        self.sheets = {number: _sheet(page) for number, page in enumerate(pdf.pages, 1)}
        self._loaded: tuple[int, Any] = (0, None)

    def __len__(self) -> int:
        return len(self.sheets)

    @contextmanager
    def reading(self, page: int | None = None) -> Iterator[None]:
        """Turns whatever a malformed object raises into BadInput."""
        with _blaming(self.path, f"page {page}" if page else "the file"):
            yield
            _raise_warnings(self.pdf)

    def loaded(self, page: int) -> Any:
        """PDFium's page, valid until another is asked for. Loading parses it, so the last one is kept."""
        number, handle = self._loaded
        if number != page:
            if handle:
                handle.close()
            handle, box = self.pdfium[page - 1], self.sheets[page].box
            handle.set_cropbox(box.llx, box.lly, box.urx, box.ury)
            self._loaded = page, handle
        return handle

    def render(self, page: int, dpi: float, crop: Edges = WHOLE, smooth: bool = True) -> Image.Image:
        """The MediaBox as shown, less `crop`, in mode L, stretched to a whole number of pixels."""
        unit = self.sheets[page].unit
        cut = [72 * side / unit for side in (crop.left, crop.bottom, crop.right, crop.top)]
        scale = dpi * unit / 72 - 1e-9  # the size is rounded up, and 792 * (300 / 72) is a hair over 3300
        with self.reading(page):
            bitmap = self.loaded(page).render(
                scale, crop=cut, grayscale=True, draw_annots=False, no_smoothpath=not smooth
            )
        with closing(bitmap):
            picture: Image.Image = bitmap.to_pil().copy()
        return picture


@contextmanager
def opened(path: Path | str) -> Iterator[Document]:
    path = Path(path)
    try:
        data = path.read_bytes()
    except OSError as error:
        raise _bad(path, f"the file cannot be read: {error.strerror}", "Give the path of a PDF file.") from None
    if b"%PDF-" not in data[:1024]:
        raise _bad(path, "this is not a PDF file", "Give the path of a PDF file.")
    with ExitStack() as stack:
        with _blaming(path, "the file"):
            pdf = stack.enter_context(_unlocked(path, data))
            _decode_streams(pdf)
            if not pdf.pages:
                raise _bad(path, "the file has no pages", "Build or export it again.")
            pdfium = stack.enter_context(closing(pypdfium2.PdfDocument(data)))
            if len(pdfium) != len(pdf.pages):
                raise ValueError("qpdf skipped a lost page")
            document = Document(path, pdf, pdfium)
        yield document


def filters(stream: pikepdf.Object) -> set[str]:
    named = stream.get("/Filter", pikepdf.Array())
    return set(map(str, named.wrap_in_array().as_list()))


def _bad(path: Path, cause: str, remedy: str) -> BadInput:
    return BadInput(Problem(Place(str(path)), cause, remedy))


@contextmanager
def _blaming(path: Path, part: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="error", category=UserWarning):
            yield
    except _MALFORMED as error:
        remedy = "Build or export it again; if it was copied or downloaded, fetch the whole file again."
        raise _bad(path, f"{part} is damaged or cut short", remedy) from error


def _unlocked(path: Path, data: bytes) -> pikepdf.Pdf:
    encrypted = _bad(
        path,
        "the file is encrypted, and printers refuse that",
        "Export it again with no password and no limits on printing or editing.",
    )
    try:
        # A repaired file would pass here and then fail at a printer that repairs nothing.
        pdf = pikepdf.open(BytesIO(data), attempt_recovery=False)
    except pikepdf.PasswordError:
        raise encrypted from None
    if pdf.is_encrypted:
        raise encrypted
    return pdf


def _decode_streams(pdf: pikepdf.Pdf) -> None:
    """PDFium draws what it can of a broken stream and says nothing."""
    for stream in pdf.objects:
        if isinstance(stream, pikepdf.Stream) and not filters(stream) & _UNDECODABLE:
            stream.get_stream_buffer(pikepdf.StreamDecodeLevel.all)
    _raise_warnings(pdf)


def _raise_warnings(pdf: pikepdf.Pdf) -> None:
    for warning in pdf.get_warnings():
        if not any(slip in warning for slip in _HARMLESS):
            raise pikepdf.PdfError(warning)


def rectangle(box: pikepdf.Object) -> pikepdf.Rectangle:
    """A PDF box may name any two opposite corners."""
    x0, y0, x1, y1 = map(float, box.as_list())
    return pikepdf.Rectangle(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def _sheet(page: pikepdf.Page) -> Sheet:
    box, unit = rectangle(page.mediabox), float(page.obj.get("/UserUnit", 1))
    turned = pikepdf.Matrix().rotated(-int(page.obj.get("/Rotate", 0))).scaled(unit / 72, unit / 72)
    media = turned.transform(box)
    trimmed = None
    if "/TrimBox" in page.obj:
        trim = turned.transform(rectangle(page.trimbox))
        sides = trim.llx - media.llx, media.ury - trim.ury, media.urx - trim.urx, trim.lly - media.lly
        trimmed = Edges(*(round(side, 4) for side in sides))
    shown = turned @ pikepdf.Matrix().translated(-media.llx, -media.lly)
    return Sheet(box, unit, shown, (round(media.width, 4), round(media.height, 4)), trimmed)
