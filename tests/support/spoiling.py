"""Paints over finished PDFs, as a slip in the builder or an edit in another program might."""

import struct
import zlib
from io import BytesIO
from pathlib import Path

import pypdf
import pypdfium2
from pypdf.generic import ContentStream, StreamObject

BLACK, GREY, LIGHT, WHITE = "0 G", "0.4 G", "0.58 G", "1 G"


def edit(path, change, saved_as=None):
    pdf = pypdf.PdfWriter(clone_from=path)
    change(pdf)
    pdf.write(saved_as or path)


def _paint_over(sheet, content):
    painted = ContentStream(None, None)
    painted.set_data(b"q\n%b\nQ %b" % (sheet.get_contents().get_data(), content.encode()))
    sheet.replace_contents(painted)


def paint(path, page, content, saved_as=None):
    edit(path, lambda pdf: _paint_over(pdf.pages[page - 1], content), saved_as)


def painted_page(sheet, content, saved_as):
    """In a file of its own."""
    pdf = pypdf.PdfWriter()
    _paint_over(pdf.add_page(sheet, excluded_keys=["/Annots"]), content)
    pdf.write(saved_as)


def stroke(at, points, width, ink):
    """A line through points of a maze's grid, `width` of its units wide."""
    (x, y), *rest = (at.point((p.real, p.imag)) for p in points)
    steps = " ".join(f"{x:.3f} {y:.3f} l" for x, y in rest)
    return f"{ink} {width * at.scale:.3f} w 0 J 1 j {x:.3f} {y:.3f} m {steps} S "


def resave(path, saved_as):
    """Every page becomes a form on a new page, in a file that is built in another way."""
    file = BytesIO()
    with pypdfium2.PdfDocument(Path(path).read_bytes()) as pdf, pypdfium2.PdfDocument.new() as new:
        for index in range(len(pdf)):
            sheet = new.new_page(*pdf.get_page_size(index))
            form = pdf.page_as_xobject(index, new)
            sheet.insert_obj(form.as_pageobject())
            sheet.gen_content()
            form.close()
            sheet.close()
        new.save(file)
    Path(saved_as).write_bytes(in_object_stream(pypdf.PdfReader(file)))


def in_object_stream(pdf):
    """The file as PDF 1.5 packs it, which neither library writes."""
    count, file, packed, index = pdf.trailer["/Size"], BytesIO(), BytesIO(), []
    entries = [(0, 0, 0)] * count

    def add_stream(number, keys, data):
        data = zlib.compress(data)
        file.write(f"{number} 0 obj\n<< {keys} /Filter /FlateDecode /Length {len(data)} >>\nstream\n".encode())
        file.write(data + b"\nendstream\nendobj\n")

    file.write(b"%PDF-1.5\n")
    for number in sorted(pdf.xref[0]):
        if isinstance(value := pdf.get_object(number), StreamObject):
            entries[number] = 1, file.tell(), 0
            file.write(b"%d 0 obj\n" % number)
            value.write_to_stream(file)
            file.write(b"\nendobj\n")
        else:
            entries[number] = 2, count, len(index)
            index.append(b"%d %d " % (number, packed.tell()))
            value.write_to_stream(packed)
            packed.write(b"\n")
    entries.append((1, file.tell(), 0))
    head = b"".join(index)
    add_stream(count, f"/Type /ObjStm /N {len(index)} /First {len(head)}", head + packed.getvalue())
    entries.append((1, start := file.tell(), 0))
    keys = f"/Type /XRef /W [1 4 2] /Size {count + 2} /Root {pdf.trailer.raw_get('/Root').idnum} 0 R"
    add_stream(count + 1, keys, b"".join(struct.pack(">BIH", *entry) for entry in entries))
    return file.getvalue() + b"startxref\n%d\n%%%%EOF\n" % start
