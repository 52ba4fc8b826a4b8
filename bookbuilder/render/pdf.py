"""Puts written sheets together as a PDF, with their fonts, forms and images; and shows a PDF's pages as images."""

from collections.abc import Hashable, Iterable, Iterator
from io import BytesIO
from typing import Any

import PIL.Image

from bookbuilder.base.geometry import INCH, Point
from bookbuilder.base.workers import Tick, no_tick
from bookbuilder.marks.marks import Document, Image
from bookbuilder.render.canvas import BookCanvas, Subset
from bookbuilder.render.operators import Form, Letter, Template, Writer, WrittenSheet
from bookbuilder.typeset.fonts import Font


def pdf(document: Document, tick: Tick = no_tick) -> bytes:
    writer, sheets = Writer(document.color, document.for_press), document.sheets
    return bound(document, (writer.written(sheets[index]) for index in range(len(sheets))), tick)


def bound(document: Document, sheets: Iterable[WrittenSheet], tick: Tick) -> bytes:
    """Makes the PDF of a document from its written sheets, in whichever process they were written."""
    canvas = BookCanvas(document)
    resources = _Resources(document, canvas)
    for number, sheet in enumerate(sheets, 1):
        canvas.setPageSize(sheet.size)
        canvas.setTrimBox(sheet.trim)
        if document.for_press:
            canvas.setBleedBox((0, 0, *sheet.size))
        else:
            canvas.bookmarkPage(str(number))
        if sheet.bookmark:
            canvas.addOutlineEntry(sheet.bookmark, str(number))
        for box, to in sheet.links if document.has_links else ():
            if isinstance(to, str):
                canvas.linkURL(to, box, Border="[0 0 0]")
            else:
                canvas.linkAbsolute("", str(to), box, Border="[0 0 0]")
        canvas.end_page(*resources.filled_in(sheet.template))
        tick()
    for subset in resources.subsets.values():
        canvas.embed(subset)
    return canvas.finished()


def pdf_of_pictures(document: Document, size: Point, pictures: Iterable[PIL.Image.Image], quality: int) -> bytes:
    """A PDF with the document's title, whose pages of that size each hold one JPEG and nothing else."""
    canvas = BookCanvas(document)
    for number, picture in enumerate(pictures):
        picture.save(data := BytesIO(), "JPEG", quality=quality, optimize=True)
        space = "DeviceGray" if picture.mode == "L" else "DeviceRGB"
        canvas.add_jpeg(name := f"i{number}", picture.size, space, data.getvalue())
        canvas.setPageSize(size)
        canvas.end_page(f"{size[0]:.2f} 0 0 {size[1]:.2f} 0 0 cm /{name} Do".encode(), [name])
    return canvas.finished()


class _Resources:
    """The file's fonts, forms and images. Each is stored and named when it is first used."""

    def __init__(self, document: Document, canvas: BookCanvas) -> None:
        self.document, self.canvas = document, canvas
        self.subsets: dict[Font, Subset] = {}
        self._names: dict[Hashable, str] = {}  # of forms and images
        self._codes: dict[Font | Letter, str] = {}

    def filled_in(self, template: Template) -> tuple[bytes, list[str]]:
        """A template's finished operators, and the names of the forms and images that they draw."""
        words, drawn = [], []
        for blank in template.blanks:
            if isinstance(blank, Form | Image):
                drawn.append(word := self._form(blank) if isinstance(blank, Form) else self._image(blank))
            elif not (word := self._codes.get(blank, "")):
                word = self._codes[blank] = self._code(blank)
            words.append(word)
        return (template.pattern % tuple(words)).encode(), drawn

    def _code(self, blank: Font | Letter) -> str:
        """Names a new font, or gives a new letter its code. A font always comes before its letters."""
        if isinstance(blank, Font):
            self.subsets[blank] = Subset(blank, f"F{len(self.subsets) + 1}")
            return self.subsets[blank].label
        font, glyph, text = blank
        return self.subsets[font].add(glyph, text)

    def _form(self, form: Form) -> str:
        if (name := self._names.get(form.key)) is None:
            assert form.template, "sheets come in their order"
            name = self._names[form.key] = f"f{len(self._names)}"
            self.canvas.add_form(name, form.bounds, *self.filled_in(form.template))
        return name

    def _image(self, image: Image) -> str:
        from bookbuilder.render import pixels

        box = image.box
        key = (image.file, round(box.width, 2), round(box.height, 2), image.color, image.darkest, image.anchor)
        if (name := self._names.get(key)) is None:
            name = self._names[key] = f"i{len(self._names)}"
            if self.document.for_press and (image.color or self.document.color):
                space, strips = "DeviceCMYK", pixels.in_cmyk(image)
            elif image.color:
                space, strips = "DeviceRGB", pixels.in_rgb(image)
            else:
                space, strips = "DeviceGray", pixels.in_grey(image)
            self.canvas.add_image(name, pixels.size_of(image), space, (strip.tobytes() for strip in strips))
        return name


def page_images(data: bytes, dpi: float, on_paper: bool = True) -> Iterator[PIL.Image.Image]:
    """Yields an image of each page of a PDF. Unless `on_paper`, it is clear wherever it has no ink."""
    import pypdfium2

    with pypdfium2.PdfDocument(data) as document:
        for page in document:
            yield page.render(scale=dpi / INCH, fill_color=(255, 255, 255, 255 * on_paper)).to_pil()
            page.close()


def png(image: PIL.Image.Image, dpi: float = 0, **options: Any) -> bytes:
    image.save(data := BytesIO(), "PNG", dpi=dpi and (dpi, dpi), compress_level=3, **options)
    return data.getvalue()
