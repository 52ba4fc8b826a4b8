"""Pages as pictures."""

from collections.abc import Iterator
from io import BytesIO

import pypdfium2
from PIL import Image

from bookbuilder.base.geometry import INCH
from bookbuilder.base.progress import Tick, no_tick
from bookbuilder.marks.marks import Document
from bookbuilder.render.pdf import pdf as written


def pictures(pdf: bytes, dpi: float) -> Iterator[Image.Image]:
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            yield page.render(scale=dpi / INCH).to_pil()
            page.close()


def printed(document: Document, dpi: float, tick: Tick = no_tick) -> Iterator[Image.Image]:
    """Its sheets as they will print: in the press file's own inks, if it is for a press."""
    return pictures(written(document, tick), dpi)


def png(picture: Image.Image, dpi: float) -> bytes:
    picture.save(data := BytesIO(), "PNG", dpi=(dpi, dpi), compress_level=3)
    return data.getvalue()
