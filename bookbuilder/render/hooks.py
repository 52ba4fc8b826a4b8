"""All use of reportlab's private parts: fonts by glyph, PDF/X keys, and bytes that depend on nothing else."""

import zlib
from collections.abc import Callable
from functools import partial
from hashlib import md5
from io import BytesIO
from typing import Any

from reportlab import rl_config
from reportlab.pdfbase import pdfdoc, pdfmetrics
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFString
from reportlab.pdfgen.canvas import Canvas

from bookbuilder.geometry import Box
from bookbuilder.marks import Document
from bookbuilder.render.subsets import Subset
from bookbuilder.workers import Later

# The environment and a file in the home folder can set these, and each changes the bytes.
_SETTINGS = {
    "useA85": 0,
    "invariant": 1,
    "pdfComments": 0,
    "pdfMultiLine": 0,
    "documentLang": None,
    "canvas_baseColor": (0, 0, 0),
}
_DATE = "D:20000101000000Z"  # PDF/X needs one, and a rebuild must give the same file
_COMPRESSION = 5  # higher levels cost far more time than they save space


class _NoFont:
    """Stands in for the Helvetica that a canvas would name on every page and never embed."""

    fontName = name = "bookbuilder-none"
    _dynamicFont = _multiByte = True

    @property
    def face(self) -> "_NoFont":
        return self


class _Info(pdfdoc.PDFInfo):
    def __init__(self, document: Document) -> None:
        super().__init__()
        texts = {
            "Title": document.title,
            "Author": document.author,
            "Creator": "bookbuilder",
            "Producer": "bookbuilder",
        }
        texts |= {"CreationDate": _DATE, "ModDate": _DATE}
        if document.for_press:
            texts |= {"GTS_PDFXVersion": "PDF/X-1:2001", "GTS_PDFXConformance": "PDF/X-1a:2001"}
        self.entries = {key: _string(text) for key, text in texts.items() if text} | {"Trapped": PDFName("False")}

    def format(self, document: Any) -> Any:
        return PDFDictionary(self.entries).format(document)


def _string(text: str) -> Any:
    return PDFString(text) if text.isascii() else pdfdoc.PDFText("\ufeff" + text, enc="utf-16-be")


class _Stream(pdfdoc.PDFStream):
    """Compressed while the next pages are drawn."""

    def __init__(self, packed: Callable[[], bytes], entries: dict[str, object]) -> None:
        super().__init__(PDFDictionary({**entries, "Filter": PDFName("FlateDecode")}))
        self._packed = packed

    def format(self, document: Any) -> Any:
        self.content = self._packed()
        return super().format(document)


class PressCanvas(Canvas):
    _doc: Any

    def __init__(self, document: Document, later: Later) -> None:
        self._later = later
        vars(rl_config).update(_SETTINGS)
        pdfmetrics._fonts.setdefault(_NoFont.fontName, _NoFont())  # type: ignore[attr-defined]
        super().__init__(
            BytesIO(),
            (1, 1),
            pageCompression=1,
            invariant=1,
            pdfVersion=(1, 3),
            initialFontName=_NoFont.fontName,  # type: ignore[arg-type]
        )
        self._identity = md5(document.title.encode(), usedforsecurity=False)
        self._used: dict[str, object] = {}
        self._doc.info = _Info(document)
        catalog = self._doc.Catalog
        if document.right_to_left:
            catalog.ViewerPreferences = PDFDictionary({"Direction": PDFName("R2L")})
        if document.for_press:
            # A registered condition needs no ICC profile, which IngramSpark would refuse.
            intent = {
                "OutputConditionIdentifier": "CGATS TR 001",
                "RegistryName": "http://www.color.org",
                "Info": "SWOP",
            }
            entries = {"Type": PDFName("OutputIntent"), "S": PDFName("GTS_PDFX")} | {
                k: PDFString(v) for k, v in intent.items()
            }
            catalog.__NoDefault__ = [*catalog.__NoDefault__, "OutputIntents"]
            catalog.OutputIntents = PDFArray([PDFDictionary(entries)])

    def _stream(self, data: bytes, **entries: object) -> _Stream:
        return _Stream(self._later(partial(zlib.compress, data, _COMPRESSION)), entries)

    def add_form(self, name: str, operators: str, bounds: Box) -> None:
        """A drawing stored once. It takes its ink and line width from the page that uses it."""
        self._identity.update(data := operators.encode())
        entries = {"Type": PDFName("XObject"), "Subtype": PDFName("Form"), "Resources": PDFDictionary({})}
        self._doc.Reference(self._stream(data, BBox=PDFArray(list(bounds)), **entries), pdfdoc.xObjectName(name))

    def add_image(self, name: str, size: tuple[int, int], space: str, pixels: bytes) -> None:
        self._identity.update(pixels)
        entries = {"Type": PDFName("XObject"), "Subtype": PDFName("Image"), "ColorSpace": PDFName(space)}
        image = self._stream(pixels, Width=size[0], Height=size[1], BitsPerComponent=8, **entries)
        self._doc.Reference(image, pdfdoc.xObjectName(name))

    def use(self, name: str) -> str:
        """The operator that draws a form or an image."""
        self._used[name] = pdfdoc.PDFObjectReference(pdfdoc.xObjectName(name))
        return f"/{name} Do"

    def end_page(self, operators: str) -> None:
        """Compresses at once: reportlab would hold every page's text until the end."""
        self.showPage()
        self._identity.update(data := operators.encode())
        page = self._doc.Pages.pages[-1]
        page.Contents, page.Trans, page.Rotate = self._stream(data), None, None
        fonts = pdfdoc.PDFObjectReference(pdfdoc.BasicFonts)
        page.Resources = PDFDictionary({"Font": fonts, "XObject": PDFDictionary(self._used)})
        self._used = {}

    def embed(self, subset: Subset) -> None:
        """A font addressed by glyph, since reportlab's own fonts cannot hold shaped text."""
        reference, data = self._doc.Reference, subset.font_file()
        name = PDFName(subset.font_name(data))
        descriptor = {
            "Type": PDFName("FontDescriptor"), "FontName": name, "Flags": 4, "ItalicAngle": 0, "StemV": 80,
            "FontBBox": PDFArray(subset.bounds()), "Ascent": 1000, "Descent": -300, "CapHeight": 700,
            "FontFile2": reference(self._stream(data, Length1=len(data))),
        }  # fmt: skip
        system = {"Registry": PDFString("Adobe"), "Ordering": PDFString("Identity"), "Supplement": 0}
        glyphs = {
            "Type": PDFName("Font"), "Subtype": PDFName("CIDFontType2"), "BaseFont": name,
            "CIDSystemInfo": PDFDictionary(system), "FontDescriptor": reference(PDFDictionary(descriptor)),
            "W": PDFArray([1, PDFArray(subset.widths())]), "CIDToGIDMap": reference(self._stream(subset.glyph_map())),
        }  # fmt: skip
        font = {
            "Type": PDFName("Font"), "Subtype": PDFName("Type0"), "BaseFont": name, "Encoding": PDFName("Identity-H"),
            "DescendantFonts": PDFArray([reference(PDFDictionary(glyphs))]),
            "ToUnicode": reference(self._stream(subset.text_map())),
        }  # fmt: skip
        self._doc.idToObject[pdfdoc.BasicFonts].dict[subset.label] = reference(PDFDictionary(font))

    def finished(self) -> bytes:
        self._doc._ID = b"[<%s><%s>]" % ((self._identity.hexdigest().encode(),) * 2)
        return bytes(self._doc.GetPDFData(self))
