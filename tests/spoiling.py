"""Paints over finished PDFs, as a slip in the builder or an edit in another program might."""

import pikepdf

BLACK, GREY, WHITE = "0 G", "0.4 G", "1 G"


def paint(path, page, content, saved_as=None):
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        sheet = pdf.pages[page - 1]
        sheet.contents_add(b"q\n", prepend=True)
        sheet.contents_add(f"\nQ {content}".encode())
        pdf.save(saved_as or path)


def stroke(at, points, width, ink):
    """A line through points of a maze's grid, `width` of its units wide."""
    (x, y), *rest = (at.point((p.real, p.imag)) for p in points)
    steps = " ".join(f"{x:.3f} {y:.3f} l" for x, y in rest)
    return f"{ink} {width * at.scale:.3f} w 0 J 1 j {x:.3f} {y:.3f} m {steps} S "


def resave(path, saved_as):
    """Every page becomes a form on a new page, in a file that is built in another way."""
    with pikepdf.open(path) as pdf, pikepdf.new() as new:
        for page in pdf.pages:
            sheet = new.add_blank_page(page_size=[float(side) for side in page.mediabox][2:])
            form = sheet.add_resource(new.copy_foreign(page.as_form_xobject()), pikepdf.Name.XObject)
            sheet.Contents = new.make_stream(f"{form} Do".encode())
        new.save(saved_as, linearize=True, object_stream_mode=pikepdf.ObjectStreamMode.generate)
