"""Small PDFs that pass the preflight, for tests to spoil. They share no code with the builder."""

from io import BytesIO

import pypdf
from pypdf.generic import NameObject, StreamObject, read_object

from bookbuilder.base.bundled import FONTS
from bookbuilder.catalog.printers import KDP
from bookbuilder.proof.examination import preflight
from bookbuilder.proof.page_rules import Expected
from bookbuilder.proof.reading.document import opened

FONT = FONTS / "NotoSansHebrew_400Regular.ttf"
BODY = "0 G 1 w 100 100 200 400 re S 0 g BT /F 12 Tf 120 520 Td (Maze) Tj ET"
SQUARE = " 150 150 20 20 re f"
LINE = " 150 150 m 200 150 l S"


def put(dictionary, **entries):
    """Sets entries, given as objects, numbers, lists of numbers or in PDF syntax. None removes one."""
    for key, value in entries.items():
        if value is None:
            del dictionary[f"/{key}"]
        else:
            dictionary[NameObject(f"/{key}")] = value if hasattr(value, "get_object") else parsed(value)


def parsed(value, pdf=None):
    text = f"[{' '.join(map(str, value))}]" if isinstance(value, list) else value
    return read_object(BytesIO(f"{text} ".encode()), pdf)


class Sample:
    """A PDF/X-1a file. Its last page is blank, unless it is the only one."""

    def __init__(self, count=24, size=(6, 9), body=BODY):
        self.pdf = pypdf.PdfWriter()
        self.resources = self.add("<< >>").get_object()
        self.font(FONT.read_bytes())
        for number in range(1, count + 1):
            page = self.pdf.add_blank_page(72 * size[0], 72 * size[1])
            put(page, TrimBox=list(page.mediabox), Resources=self.resources.indirect_reference)
            self.replace(number, "" if number == count > 1 else body)
        self.root = self.pdf.root_object
        intent = "/S /GTS_PDFX /OutputConditionIdentifier (CGATS TR 001) /Info (SWOP)"
        put(self.root, OutputIntents=f"[<< {intent} /RegistryName (http://www.color.org) >>]")
        self.info, date = self.pdf._info, "(D:20260101000000Z)"
        put(self.info, Title="(Mazes)", Creator="(Mazes)", CreationDate=date, ModDate=date, Trapped="/False")
        put(self.info, GTS_PDFXVersion="(PDF/X-1:2001)", GTS_PDFXConformance="(PDF/X-1a:2001)")
        self.pdf.generate_file_identifiers()

    def add(self, value):
        """A reference to a new object."""
        return self.pdf._add_object(parsed(value, self.pdf) if isinstance(value, str) else value)

    def page(self, number):
        return self.pdf.pages[number - 1]

    def set(self, number, **entries):
        put(self.page(number), **entries)
        return self

    def replace(self, number, content):
        return self.set(number, Contents="[]")._append(number, content)

    def draw(self, number, content):
        return self._append(number, f"q {content} Q")

    def _append(self, number, content):
        self.page(number)["/Contents"].append(self.stream(content.encode("latin-1")))
        return self

    def name(self, kind, **objects):
        """Adds resources, given as references or in PDF syntax."""
        names = self.resources.setdefault(NameObject(f"/{kind}"), parsed("<< >>"))
        put(names, **{name: self.add(value) if isinstance(value, str) else value for name, value in objects.items()})
        return self

    def font(self, program, keys=""):
        """Makes a TrueType file the font /F."""
        descriptor = f"/FontName /Noto /Flags 32 /FontFile2 {self.stream(program, keys).idnum} 0 R"
        font = "/Type /Font /Subtype /TrueType /BaseFont /Noto /Encoding /WinAnsiEncoding"
        return self.name("Font", F=f"<< {font} /FontDescriptor << {descriptor} >> >>")

    def stream(self, data, keys=""):
        """`data` is stored as it is, whatever filter the keys name."""
        stream = StreamObject()
        stream.set_data(data)
        stream.update(parsed(f"<< {keys} >>", self.pdf))
        return self.add(stream)

    def form(self, content, keys=""):
        return self.stream(content.encode(), f"/Subtype /Form /BBox [0 0 9999 9999] {keys}")

    def image(self, data, space, keys="", side=10, bits=8):
        size = f"/Width {side} /Height {side} /BitsPerComponent {bits}"
        return self.stream(data, f"/Subtype /Image {size} /ColorSpace {space} {keys}")

    def place(self, number, image, points=1):
        return self.name("XObject", I=image).draw(number, f"{points} 0 0 {points} 150 150 cm /I Do")

    def plain(self):
        """Drops the claim to be PDF/X."""
        put(self.info, GTS_PDFXVersion=None, GTS_PDFXConformance=None)
        return self

    def bleed(self, left_on_odd, left_on_even, wider):
        """Grows the pages round their TrimBox, by points."""
        for number, page in enumerate(self.pdf.pages, 1):
            left = left_on_odd if number % 2 else left_on_even
            _, _, width, height = page["/TrimBox"]
            put(page, MediaBox=[-left, -9, width + wider - left, height + 9])
        return self

    def save(self, path):
        self.pdf.write(path)
        return path

    def findings(self, folder, printer=KDP, **known):
        with opened(self.save(folder / "book.pdf")) as doc:
            return brief(preflight(doc, printer, Expected(**known)))


def brief(findings):
    return [(finding.page, finding.rule, finding.measured) for finding in findings]
