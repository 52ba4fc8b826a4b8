"""Files that cannot be checked at all, and rendering those that can."""

import re
import zlib
from io import BytesIO

import brotli
import pypdf
import pytest
from PIL import Image
from sample_pdf import FONT, LINE, Sample

from bookbuilder.base.errors import BadInput, Place
from bookbuilder.catalog.printers import HOME, KDP
from bookbuilder.proof.examination import preflight
from bookbuilder.proof.reading import objects
from bookbuilder.proof.reading.document import opened


@pytest.fixture
def path(tmp_path):
    return tmp_path / "book.pdf"


def cause(path):
    with pytest.raises(BadInput) as caught, opened(path) as doc:
        preflight(doc, KDP)
    [problem] = caught.value.problems
    assert problem.place == Place(str(path))
    return problem.cause


def test_missing_or_no_pdf(path):
    assert cause(path).startswith("the file cannot be read")
    assert cause(path.parent).startswith("the file cannot be read")
    path.write_text("title: Mazes")
    assert cause(path) == "this is not a PDF file"
    pypdf.PdfWriter().write(path)
    assert cause(path) == "the file has no pages"


@pytest.mark.parametrize("user", ["", "secret"])
def test_encrypted(path, user):
    book = Sample(2)
    book.pdf.encrypt(user, "secret", algorithm="RC4-128")
    assert cause(book.save(path)).startswith("the file is encrypted")


@pytest.mark.parametrize("handler", ["/Standard", "/Adobe.PubSec"])
def test_encrypted_with_a_cipher_that_needs_another_library(path, handler):
    keys = " ".join(f"/{key} <{'00' * size}>" for key, size in {"O": 48, "U": 48, "OE": 32, "UE": 32}.items())
    cipher = "/V 5 /R 6 /Length 256 /P -4 /CF << /StdCF << /CFM /AESV3 >> >> /StmF /StdCF /StrF /StdCF"
    trailer = f"trailer\n<< /Encrypt << /Filter {handler} {cipher} {keys} >>"
    path.write_bytes(Sample(2).save(path).read_bytes().replace(b"trailer\n<<", trailer.encode()))
    assert cause(path).startswith("the file is encrypted")


@pytest.mark.parametrize("kept", [0.001, 0.5, 0.999])
def test_truncated(path, kept):
    data = Sample(2).save(path).read_bytes()
    path.write_bytes(data[: int(len(data) * kept)])
    assert cause(path) == "the file is damaged or cut short"


@pytest.mark.parametrize("data", [b"not deflated", zlib.compress(bytes(range(256)))[:99]], ids=["junk", "short"])
def test_broken_stream(path, data):
    Sample(2).font(data, "/Filter /FlateDecode").save(path)
    assert cause(path) == "the file is damaged or cut short"


@pytest.mark.parametrize("content", ["/Gone Do", "1 2 cm", "(a) w", "rg", "BT (a) Tj ET", "(open", "[1 2", "/Loop Do"])
def test_broken_content(path, content):
    book = Sample(2)
    book.name("XObject", Loop=book.form("/Loop Do")).replace(2, content).save(path)
    assert cause(path) == "page 2 is damaged or cut short"


def test_lost_page(path):
    data = Sample(3).save(path).read_bytes()
    path.write_bytes(re.sub(rb"/Kids \[ \d+ 0 R", lambda kid: b"/Kids [ 7".ljust(len(kid[0])), data))
    assert cause(path) == "the file is damaged or cut short"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (rb"/Length \d\d\b", b"/Length 11"),
        (rb"startxref\n\d+", b"startxref\n99"),
        (rb"0{8}15 00000 n", b"0000000019 00000 n"),
        (rb"/Count 2", b"/Count 3"),
        (rb"\n1 0 obj", b"\n1 0 job"),
        (rb"%%EOF\n", b"%%EOF\n9 0 obj\n<< >>\nendobj\nstartxref\n"),
    ],
    ids=["length", "index's place", "object's place", "page count", "obj", "update cut short"],
)
def test_what_a_viewer_would_repair_is_refused_and_nothing_is_logged(path, caplog, old, new):
    path.write_bytes(re.sub(old, new, Sample(2).save(path).read_bytes()))
    assert cause(path) == "the file is damaged or cut short"
    assert caplog.records == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (rb"/Spare1", b"/Spare2"),
        (rb"endobj\n2 0", b"      \n2 0"),
        (rb"/Spare1 12345678", b"/Annots 9999 0 R"),
        (rb"0{10} 65535 f", b"0000000000 00000 n"),
        (rb"^%PDF", b"\xef\xbb\xbf%PDF"),
    ],
    ids=["a key twice", "no endobj", "a reference to nothing", "an unused number", "bytes before the header"],
)
def test_slips_that_lose_nothing_pass(path, caplog, old, new):
    data, count = re.subn(old, new, Sample(1).set(1, Spare1=12345678, Spare2=1).save(path).read_bytes())
    path.write_bytes(data)
    with opened(path) as doc:
        assert (count, preflight(doc, HOME), caplog.records) == (1, [], [])


@pytest.mark.parametrize(
    ("entries", "size"),
    [
        ({"MediaBox": [0, 0, 10_000_000, 10_000_000]}, "138889 x 138889"),
        ({"UserUnit": 75_000}, "450000 x 675000"),
        ({"UserUnit": 0}, "0 x 0"),
        ({"MediaBox": [0, 0, 0, 0]}, "0 x 0"),
        ({"MediaBox": [0, 0, 432, 0.72]}, "6 x 0.01"),
    ],
)
def test_a_page_of_an_absurd_size(path, entries, size):
    limit = "bookbuilder checks pages of 3 pt to 200 in a side"
    assert cause(Sample(2).set(2, **entries).save(path)) == f"the file has a page of {size} in (page 2); {limit}"


def test_the_thinnest_page_is_checked(tmp_path):
    assert Sample(1, (3 / 72, 200), "0 0 9 9999 re f").findings(tmp_path, HOME) == [
        (1, "margin", "ink up to the bottom edge"),
        (1, "gutter", "ink up to the binding (on the left)"),
    ]


def photograph(kind="JPEG", claimed=None, **options):
    Image.linear_gradient("L").convert("RGB").save(file := BytesIO(), kind, **options)
    if kind == "JPEG" and claimed:
        return file.getvalue().replace(b"\x08\1\0\1\0\3", b"\x08" + claimed.to_bytes(2) * 2 + b"\3")
    return file.getvalue().replace(b"\0\0\1\0" * 2, (claimed or 256).to_bytes(4) * 2)


@pytest.mark.parametrize(
    ("data", "last", "side", "message"),
    [
        (bytes(300), "", 90_000, "the file has an image of 90,000 x 90,000 pixels; bookbuilder checks images of up"),
        (bytes(300), "", 9_000, "page 1 is damaged or cut short"),
        (photograph()[:900], "/DCTDecode", 256, "the file is damaged or cut short"),
        (b"no JPEG", "/DCTDecode", 256, "the file is damaged or cut short"),
        (photograph(claimed=60_000), "/DCTDecode", 256, "the file has an image of 60,000 x 60,000 pixels"),
        (photograph(claimed=11_000, progressive=True), "/DCTDecode", 256, "the file has a progressive JPEG image of"),
        (photograph("JPEG2000", 9_000), "/JPXDecode", 256, "the file has a JPEG 2000 image of 9,000 x 9,000 pixels"),
    ],
    ids=["huge", "too few rows", "half a JPEG", "no JPEG", "huge inside", "progressive", "JPEG 2000"],
)
def test_an_image_that_is_too_large_or_broken(path, data, last, side, message):
    book = Sample(2)
    book.place(1, book.image(zlib.compress(data), "/DeviceRGB", f"/Filter [/FlateDecode {last}]", side))
    assert cause(book.save(path)).startswith(message)


def test_a_stream_that_inflates_enormously(path):
    book = Sample(2)
    data = zlib.compress(zlib.compress(bytes(51_000_000), 1))
    book.set(1, Contents=book.stream(data, "/Filter [/FlateDecode /FlateDecode]"))
    assert cause(book.save(path)).startswith("the file has a stream that unpacks to over 50 MB")


@pytest.mark.parametrize(
    ("data", "filters", "message"),
    [
        (zlib.compress(bytes(2_000_000)), "/FlateDecode /ASCIIHexDecode", "the file is damaged, or has a part that is"),
        (b"\x81\0" * 20_000, "/RunLengthDecode", "the file is damaged, or has a part that is too large"),
        (b"z" * 260_000 + b"~>", "/ASCII85Decode", "the file has a stream that unpacks to over 1 MB"),
    ],
    ids=["ZIP", "run lengths", "ASCII85"],
)
def test_pypdf_is_held_to_the_limit(path, monkeypatch, data, filters, message):
    monkeypatch.setattr(objects, "STREAM_BYTES", 1_000_000)
    book = Sample(2)
    book.name("Properties", P=book.stream(data, f"/Filter [{filters}]"))
    assert cause(book.save(path)).startswith(message)


def test_a_filter_that_printers_lack(path):
    Sample(2).font(brotli.compress(FONT.read_bytes()), "/Filter /BrotliDecode").save(path)
    assert cause(path) == "the file is damaged or cut short"


def test_forms_that_multiply(path, monkeypatch):
    monkeypatch.setattr(objects, "PAGE_STEPS", 5_000)
    book = Sample(2)
    book.name("XObject", F0=book.form(LINE), **{f"F{n + 1}": book.form(f"/F{n} Do " * 99) for n in range(9)})
    limit = "bookbuilder checks up to 5,000 instructions and 50 MB a page"
    assert cause(book.draw(1, "/F9 Do").save(path)) == f"page 1 draws too much; {limit}"


def test_render_shows_the_whole_mediabox_in_grey(path):
    book = Sample(1, body="0 0 0 0 k 0 0 432 648 re f 0 g 0 576 72 72 re f")
    book.set(1, CropBox=[100, 100, 200, 200])
    with opened(book.save(path)) as doc:
        picture = doc.render(1, 36)
        assert doc.render(1, 300).size == (1800, 2700)
    assert (picture.mode, picture.size) == ("L", (216, 324))
    assert picture.point(lambda value: 255 - value).getbbox() == (0, 0, 36, 36)
