"""reportlab's canvas, with what it lacks. All use of its private parts is here.

- Streams: it would hold every page's text until the end, and compress by a setting that is not ours to change.
- Fonts: its own cannot hold shaped text, and it names Helvetica on every page. So we embed subsets ourselves.
- The file's keys: it has no way to write those of PDF/X, or to leave the clock out of the dates and the ID.
"""

import re
import zlib
from collections.abc import Iterable
from hashlib import md5, sha256
from io import BytesIO
from itertools import count
from threading import Lock
from typing import Any

import uharfbuzz as hb
from reportlab import rl_config
from reportlab.pdfbase import pdfdoc
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFString
from reportlab.pdfgen.canvas import Canvas

from bookbuilder.base.geometry import Box
from bookbuilder.marks.marks import Document
from bookbuilder.typeset.fonts import Font, GlyphId
from bookbuilder.version import DATE

# The calling program, the environment and a file in the home folder can set these, and each changes the bytes.
_SETTINGS = {"pdfComments": 0, "pdfMultiLine": 0}
_BORROWING = Lock()
_COMPRESSION, _IMAGE_COMPRESSION = 2, 5  # higher levels cost far more time than they save space
_FLATE, _XOBJECT, _FORM = map(PDFName, ("FlateDecode", "XObject", "Form"))
# The condition that press.icc describes. A registered one needs no profile, which IngramSpark would refuse.
_OUTPUT_INTENT = {
    "Type": PDFName("OutputIntent"),
    "S": PDFName("GTS_PDFX"),
    "OutputConditionIdentifier": PDFString("CGATS TR 003"),
    "RegistryName": PDFString("http://www.color.org"),
    "Info": PDFString("SWOP"),
}


class Subset:
    """The part of a font that a PDF uses.

    It has a code for each glyph and meaning, so that text copies out right even where letters share a glyph.
    """

    def __init__(self, font: Font, label: str) -> None:
        self.font, self.label = font, label
        self.letters: list[tuple[GlyphId, str]] = []  # a glyph and its meaning, for each code from 1

    def add(self, glyph: GlyphId, text: str) -> str:
        """Adds a glyph with its meaning, and returns their code in hexadecimal."""
        self.letters.append((glyph, text))
        return f"{len(self.letters):04x}"

    def _stored_glyphs(self) -> list[int]:
        """The glyphs to cut out of the font's own file. Empty if it lacks any: then all are drawn anew."""
        numbers = [glyph for glyph, _ in self.letters if isinstance(glyph, int)]
        return numbers if self.font.is_as_stored and len(numbers) == len(self.letters) else []

    def glyph_numbers(self) -> dict[GlyphId, int]:
        """Each glyph's number in the file that is embedded."""
        used = dict.fromkeys(glyph for glyph, _ in self.letters)
        return {number: number for number in self._stored_glyphs()} or dict(zip(used, count(1)))

    def text_map(self) -> bytes:
        entries = [f"<{n:04x}> <{text.encode('utf-16-be').hex()}>" for n, (_, text) in enumerate(self.letters, 1)]
        parts = [entries[n : n + 100] for n in range(0, len(entries), 100)]
        return "\n".join(
            [
                "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
                "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
                "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
                "1 begincodespacerange <0000> <ffff> endcodespacerange",
                *(f"{len(part)} beginbfchar\n" + "\n".join(part) + "\nendbfchar" for part in parts),
                "endcmap CMapName currentdict /CMap defineresource pop end end",
            ]
        ).encode()

    def font_file(self) -> bytes:
        """The glyphs that are used, as a TrueType file, which every printer takes."""
        font = self.font
        if stored := self._stored_glyphs():
            return font.cut_out(stored)
        from bookbuilder.typeset.truetype import truetype

        glyphs = [(font.contours(glyph), font.em * font.advance(glyph)) for glyph in self.glyph_numbers()]
        return truetype(glyphs, font.em, {"psName": self.name()})

    def name(self) -> str:
        name = self.font.face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME, "en") or self.label
        if self.font.weight:  # a variable font is named after the weight that it starts from
            name = f"{name.partition('-')[0]}-{self.font.weight:g}"
        return re.sub("[^A-Za-z0-9-]", "", name)[:56]


class _Info(pdfdoc.PDFInfo):
    def __init__(self, document: Document) -> None:
        super().__init__()
        texts = {"Title": document.title, "Author": document.author}
        texts |= dict.fromkeys(("Creator", "Producer"), "bookbuilder")
        if document.for_press:
            # PDF/X needs a date, and a rebuild must give the same file.
            texts |= dict.fromkeys(("CreationDate", "ModDate"), f"D:{DATE.replace('-', '')}000000Z")
            texts |= {"GTS_PDFXVersion": "PDF/X-1:2001", "GTS_PDFXConformance": "PDF/X-1a:2001"}
        self.entries = {key: _string(text) for key, text in texts.items() if text} | {"Trapped": PDFName("False")}

    def format(self, document: Any) -> Any:
        return PDFDictionary(self.entries).format(document)


def _string(text: str) -> Any:
    return PDFString(text) if text.isascii() else pdfdoc.PDFText("\ufeff" + text, enc="utf-16-be")


class BookCanvas(Canvas):
    _doc: Any

    def __init__(self, document: Document) -> None:
        super().__init__(BytesIO(), (1, 1), invariant=1, pdfVersion=(1, 3))
        self._identity = md5(document.title.encode(), usedforsecurity=False)
        self._doc.info = _Info(document)
        catalog = self._doc.Catalog
        catalog.Lang = None
        if document.right_to_left:
            self.setViewerPreference("Direction", "R2L")
        if document.for_press:
            catalog.__NoDefault__ = [*catalog.__NoDefault__, "OutputIntents"]
            self.setCatalogEntry("OutputIntents", PDFArray([PDFDictionary(dict(_OUTPUT_INTENT))]))

    def _make_preamble(self) -> None:
        self._preamble = ""

    def _packed_stream(self, packed: bytes, **entries: object) -> pdfdoc.PDFStream:
        self._identity.update(packed)
        return pdfdoc.PDFStream(PDFDictionary({**entries, "Filter": _FLATE}), packed)

    def _stream(self, data: bytes, **entries: object) -> pdfdoc.PDFStream:
        return self._packed_stream(zlib.compress(data, _COMPRESSION), **entries)

    def _resources(self, drawn: list[str]) -> PDFDictionary:
        objects = PDFDictionary({name: pdfdoc.PDFObjectReference(pdfdoc.xObjectName(name)) for name in drawn})
        return PDFDictionary({"Font": pdfdoc.PDFObjectReference(pdfdoc.BasicFonts), "XObject": objects})

    def add_form(self, name: str, bounds: Box, operators: bytes, drawn: list[str]) -> None:
        """Stores a drawing once. What it does not set itself, such as its ink, it takes from where it is used."""
        resources = self._resources(drawn) if drawn or b"BT" in operators else PDFDictionary({})
        entries = {"Type": _XOBJECT, "Subtype": _FORM, "Resources": resources, "BBox": PDFArray(list(bounds))}
        self._doc.Reference(self._stream(operators, **entries), pdfdoc.xObjectName(name))

    def add_image(self, name: str, size: tuple[int, int], space: str, strips: Iterable[bytes]) -> None:
        packer, packed = zlib.compressobj(_IMAGE_COMPRESSION), BytesIO()
        for strip in strips:
            packed.write(packer.compress(strip))
        packed.write(packer.flush())
        entries = {"Type": _XOBJECT, "Subtype": PDFName("Image"), "ColorSpace": PDFName(space)}
        image = self._packed_stream(packed.getvalue(), Width=size[0], Height=size[1], BitsPerComponent=8, **entries)
        self._doc.Reference(image, pdfdoc.xObjectName(name))

    def add_jpeg(self, name: str, size: tuple[int, int], space: str, data: bytes) -> None:
        self._identity.update(data)
        entries = {"Type": _XOBJECT, "Subtype": PDFName("Image"), "ColorSpace": PDFName(space), "BitsPerComponent": 8}
        entries |= {"Width": size[0], "Height": size[1], "Filter": PDFName("DCTDecode")}
        self._doc.Reference(pdfdoc.PDFStream(PDFDictionary(entries), data), pdfdoc.xObjectName(name))

    def end_page(self, operators: bytes, drawn: list[str]) -> None:
        """Ends a page with these operators. `drawn` has the names of the forms and images that they use."""
        self.showPage()
        page = self._doc.Pages.pages[-1]
        page.Contents, page.Trans, page.Rotate = self._stream(operators), None, None
        page.Resources = self._resources(drawn)

    def embed(self, subset: Subset) -> None:
        """Stores a subset, as a font that is addressed by glyph."""
        reference, data, numbers = self._doc.Reference, subset.font_file(), subset.glyph_numbers()
        tag = "".join(chr(65 + byte % 26) for byte in sha256(data).digest()[:6])  # capitals that tell subsets apart
        name, used = PDFName(f"{tag}+{subset.name()}"), [glyph for glyph, _ in subset.letters]
        ink = Box.around(corner for glyph in used for corner in subset.font.ink(glyph).corners)
        widths = [round(1000 * subset.font.advance(glyph)) for glyph in used]  # in thousandths of an em
        bounds = [round(1000 * edge) for edge in ink]
        glyph_map = b"\0\0" + b"".join(numbers[glyph].to_bytes(2) for glyph in used)
        descriptor = {
            "Type": PDFName("FontDescriptor"), "FontName": name, "Flags": 4, "ItalicAngle": 0, "StemV": 80,
            "FontBBox": PDFArray(bounds), "Ascent": 1000, "Descent": -300, "CapHeight": 700,
            "FontFile2": reference(self._stream(data, Length1=len(data))),
        }  # fmt: skip
        system = {"Registry": PDFString("Adobe"), "Ordering": PDFString("Identity"), "Supplement": 0}
        glyphs = {
            "Type": PDFName("Font"), "Subtype": PDFName("CIDFontType2"), "BaseFont": name,
            "CIDSystemInfo": PDFDictionary(system), "FontDescriptor": reference(PDFDictionary(descriptor)),
            "W": PDFArray([1, PDFArray(widths)]), "CIDToGIDMap": reference(self._stream(glyph_map)),
        }  # fmt: skip
        font = {
            "Type": PDFName("Font"), "Subtype": PDFName("Type0"), "BaseFont": name, "Encoding": PDFName("Identity-H"),
            "DescendantFonts": PDFArray([reference(PDFDictionary(glyphs))]),
            "ToUnicode": reference(self._stream(subset.text_map())),
        }  # fmt: skip
        self._doc.idToObject[pdfdoc.BasicFonts].dict[subset.label] = reference(PDFDictionary(font))

    def finished(self) -> bytes:
        self._doc._ID = b"[<%s><%s>]" % ((self._identity.hexdigest().encode(),) * 2)
        with _BORROWING:  # reportlab's settings are the calling program's too, so they are put back
            theirs = {name: getattr(rl_config, name) for name in _SETTINGS}
            vars(rl_config).update(_SETTINGS)
            try:
                return bytes(self._doc.GetPDFData(self))
            finally:
                vars(rl_config).update(theirs)
