"""A PDF's pages as pictures."""

from collections.abc import Iterator
from io import BytesIO

import pypdfium2
from PIL import Image

from bookbuilder.base.geometry import INCH


def pictures(pdf: bytes, dpi: float) -> Iterator[Image.Image]:
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            yield page.render(scale=dpi / INCH).to_pil()
            page.close()


def png(picture: Image.Image, dpi: float) -> bytes:
    picture.save(data := BytesIO(), "PNG", dpi=(dpi, dpi), compress_level=3)
    return data.getvalue()
