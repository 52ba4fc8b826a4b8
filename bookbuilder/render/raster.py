"""Pages as pictures."""

from collections.abc import Iterator
from io import BytesIO

import pypdfium2
from PIL import Image

from bookbuilder.base.geometry import INCH
from bookbuilder.base.progress import Tick, no_tick
from bookbuilder.marks.marks import Document
from bookbuilder.render.pdf import pdf


def pictures(data: bytes, dpi: float, on_paper: bool = True) -> Iterator[Image.Image]:
    """Of a PDF's pages. With no paper, they are clear wherever they have no ink."""
    with pypdfium2.PdfDocument(data) as document:
        for page in document:
            yield page.render(scale=dpi / INCH, fill_color=(255, 255, 255, 255 * on_paper)).to_pil()
            page.close()


def printed(document: Document, dpi: float, tick: Tick = no_tick) -> Iterator[Image.Image]:
    """Its sheets as they will print: in the press file's own inks, if it is for a press."""
    return pictures(pdf(document, tick), dpi)


def png(picture: Image.Image, dpi: float) -> bytes:
    picture.save(data := BytesIO(), "PNG", dpi=(dpi, dpi), compress_level=3)
    return data.getvalue()
