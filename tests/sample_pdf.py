"""Small PDFs that pass the preflight, for tests to spoil. They share no code with the builder."""

from pathlib import Path

import pikepdf
from pikepdf import Array, Dictionary, Name

from bookbuilder.catalog.printers import KDP
from bookbuilder.proof.document import opened
from bookbuilder.proof.preflight import Expected, preflight

FONT = Path(__file__).parents[1] / "fonts" / "NotoSansHebrew_400Regular.ttf"
BODY = "0 G 1 w 100 100 200 400 re S 0 g BT /F 12 Tf 120 520 Td (Maze) Tj ET"
SQUARE = " 150 150 20 20 re f"
LINE = " 150 150 m 200 150 l S"


class Sample:
    """A PDF/X-1a file. Its last page is blank, unless it is the only one."""

    def __init__(self, count=24, size=(6, 9), body=BODY):
        self.pdf = pdf = pikepdf.new()
        descriptor = Dictionary(FontName=Name.Noto, Flags=32, FontFile2=pdf.make_stream(FONT.read_bytes()))
        font = Dictionary(Type=Name.Font, Subtype=Name.TrueType, BaseFont=Name.Noto, FontDescriptor=descriptor)
        font.Encoding = Name.WinAnsiEncoding
        self.resources = pdf.make_indirect(Dictionary(Font=Dictionary(F=pdf.make_indirect(font))))
        for number in range(1, count + 1):
            page = pdf.add_blank_page(page_size=(72 * size[0], 72 * size[1]))
            page.TrimBox, page.Resources = list(page.MediaBox), self.resources
            self.replace(number, "" if number == count > 1 else body)
        for key in ("/Title", "/Creator"):
            pdf.docinfo[key] = "Mazes"
        for key in ("/CreationDate", "/ModDate"):
            pdf.docinfo[key] = "D:20260101000000Z"
        pdf.docinfo.Trapped = Name("/False")
        pdf.docinfo.GTS_PDFXVersion, pdf.docinfo.GTS_PDFXConformance = "PDF/X-1:2001", "PDF/X-1a:2001"
        intent = Dictionary(S=Name.GTS_PDFX, OutputConditionIdentifier="CGATS TR 001", Info="SWOP")
        intent.RegistryName = "http://www.color.org"
        pdf.Root.OutputIntents = Array([intent])

    def page(self, number):
        return self.pdf.pages[number - 1]

    def replace(self, number, content):
        self.page(number).Contents = self.pdf.make_stream(content.encode("latin-1"))
        return self

    def draw(self, number, content):
        self.page(number).contents_add(f"\nq {content} Q".encode("latin-1"))
        return self

    def name(self, kind, **objects):
        """Adds resources, given as objects or in PDF syntax."""
        names = self.resources.get(f"/{kind}", Dictionary())
        for name, value in objects.items():
            names[f"/{name}"] = pikepdf.Object.parse(value.encode()) if isinstance(value, str) else value
        self.resources[f"/{kind}"] = names
        return self

    def stream(self, data, keys):
        return self.pdf.make_stream(data, pikepdf.Object.parse(f"<< {keys} >>".encode()))

    def form(self, content, keys=""):
        return self.stream(content.encode(), f"/Subtype /Form /BBox [0 0 9999 9999] {keys}")

    def image(self, data, space, keys="", side=10, bits=8):
        size = f"/Width {side} /Height {side} /BitsPerComponent {bits}"
        return self.stream(data, f"/Subtype /Image {size} /ColorSpace {space} {keys}")

    def place(self, number, image, points=1):
        return self.name("XObject", I=image).draw(number, f"{points} 0 0 {points} 150 150 cm /I Do")

    def plain(self):
        """Drops the claim to be PDF/X."""
        del self.pdf.docinfo.GTS_PDFXVersion, self.pdf.docinfo.GTS_PDFXConformance
        return self

    def bleed(self, left_on_odd, left_on_even, wider):
        """Grows the pages round their TrimBox, by points."""
        for number, page in enumerate(self.pdf.pages, 1):
            left = left_on_odd if number % 2 else left_on_even
            _, _, width, height = page.TrimBox
            page.MediaBox = [-left, -9, width + wider - left, height + 9]
        return self

    def save(self, path, **options):
        self.pdf.save(path, compress_streams=False, **options)
        return path

    def findings(self, folder, printer=KDP, **known):
        with opened(self.save(folder / "book.pdf")) as doc:
            return brief(preflight(doc, printer, Expected(**known)))


def brief(findings):
    return [(finding.page, finding.rule, finding.measured) for finding in findings]
