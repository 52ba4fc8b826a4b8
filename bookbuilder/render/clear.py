"""A PDF's pages as pictures that are clear wherever they have no ink."""

from collections.abc import Iterator

import pypdfium2
from PIL import Image

from bookbuilder.base.geometry import INCH


def clear_pictures(pdf: bytes, dpi: float) -> Iterator[Image.Image]:
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            yield page.render(scale=dpi / INCH, fill_color=(255, 255, 255, 0)).to_pil()
            page.close()
