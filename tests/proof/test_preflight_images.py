"""Images in every form that a PDF may hold them."""

import base64
import errno
import random
import struct
import zlib
from io import BytesIO
from unittest.mock import Mock

import pytest
from PIL import Image
from sample_pdf import Sample

from bookbuilder.base.errors import WriteError
from bookbuilder.catalog.printers import INGRAMSPARK
from bookbuilder.proof.reading import images, objects
from bookbuilder.proof.reading.document import opened


@pytest.fixture
def book():
    return Sample(18)


def encoded(kind):
    file = BytesIO()
    Image.new("CMYK", (10, 10), (255, 255, 255, 0)).save(file, kind)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "space", "keys", "bits"),
    [
        (b"\0\0\0\xff" * 99 + b"\xff\xff\xff\0", "/DeviceCMYK", "", 8),
        (b"\xff\xff\xff\xff\xff\xff\0\0" * 100, "/DeviceCMYK", "", 16),
        (b"\xff\xf0" * 100, "/DeviceCMYK", "", 4),
        (b"\x01" * 50, "[/Indexed /DeviceCMYK 2 <000000ff ffffff00 ffffffff>]", "", 4),
        (encoded("JPEG"), "/DeviceCMYK", "/Filter /DCTDecode /Decode [1 0 1 0 1 0 1 0]", 8),
        (encoded("JPEG2000"), "/DeviceCMYK", "/Filter /JPXDecode", 8),
    ],
    ids=["one pixel", "16 bits", "4 bits", "palette", "JPEG", "JPEG 2000"],
)
def test_total_ink_of_images(tmp_path, book, data, space, keys, bits):
    book.place(3, book.image(data, space, keys, bits=bits))
    assert book.findings(tmp_path, INGRAMSPARK) == [(3, "total-ink", "300% ink")]


PACKINGS = {
    "/FlateDecode": zlib.compress,
    "/ASCII85Decode": lambda data: base64.a85encode(data, wrapcol=70) + b"~>",
    "/ASCIIHexDecode": lambda data: data.hex().encode() + b">",
    "/RunLengthDecode": lambda data: b"".join(b"\0%c" % byte for byte in data) + b"\x80",
}


def packed(data, chain):
    for name in reversed(chain.split()):
        data = PACKINGS[name](data)
    return data


@pytest.mark.parametrize("chain", [*PACKINGS, "/ASCII85Decode /FlateDecode"])
@pytest.mark.parametrize(
    ("kind", "last", "decode"), [("JPEG", "/DCTDecode", "1 0 "), ("JPEG2000", "/JPXDecode", "0 1 ")]
)
def test_a_photograph_under_other_filters(tmp_path, book, chain, kind, last, decode):
    keys = f"/Filter [{chain} {last}] /Decode [{decode * 4}]"
    book.place(3, book.image(packed(encoded(kind), chain), "/DeviceCMYK", keys))
    assert book.findings(tmp_path, INGRAMSPARK) == [(3, "total-ink", "300% ink")]


def test_one_pixel_in_the_last_strip_of_a_large_image(tmp_path, book):
    data = zlib.compress(bytes(4 * 1200 * 1200 - 4) + b"\xff\xff\xff\0")
    book.place(3, book.image(data, "/DeviceCMYK", "/Filter /FlateDecode", side=1200))
    assert book.findings(tmp_path, INGRAMSPARK) == [(3, "total-ink", "300% ink")]


def test_a_heavy_image_is_rendered_from_every_other_row(tmp_path, monkeypatch):
    """The left half is striped, and black in the even rows. The right half is white."""
    book = Sample(2, body="")
    rows = (bytes(3) * 50).ljust(3 * 202, b"\xff") * 51
    data = zlib.compress(rows[: 3 * 101 * 101], 0)
    book.name("XObject", I=book.image(data, "/DeviceRGB", "/Filter /FlateDecode", 101))
    book.draw(1, "432 0 0 648 0 0 cm /I Do").save(tmp_path / "book.pdf")

    def halves():
        with opened(tmp_path / "book.pdf") as doc:
            return [round(doc.render(1, 5).getpixel((x, 20)) / 128) for x in (7, 22)]

    assert halves() == [1, 2]
    monkeypatch.setattr(images, "_HEAVY", 30_000)
    assert halves() == [0, 2]
    monkeypatch.setattr(images, "copyfileobj", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
    with pytest.raises(WriteError, match="the disk is full"):
        halves()


@pytest.fixture
def unpacked(tmp_path, monkeypatch):
    """Unpacks in pieces so small that they end anywhere in a row."""

    def unpacked(data, keys):
        book = Sample(1)
        book.name("Properties", P=book.stream(data, keys))
        with opened(book.save(tmp_path / "book.pdf")) as doc:
            monkeypatch.setattr(objects, "_PIECE", 97)
            return b"".join(objects.unpacked_pieces(doc.objects.pages[0]["/Resources"]["/Properties"]["/P"]))

    return unpacked


@pytest.mark.parametrize("extra", range(4))
def test_ascii85(unpacked, extra):
    data = bytes(40) + b"\xff" * 8 + random.Random(1).randbytes(400 + extra)
    assert unpacked(packed(data, "/ASCII85Decode"), "/Filter /ASCII85Decode") == data


def test_ascii85_needs_no_end_mark(unpacked):
    assert unpacked(base64.a85encode(b"mazes"), "/Filter /ASCII85Decode") == b"mazes"


@pytest.mark.parametrize("chain", [*PACKINGS, "/ASCII85Decode /FlateDecode"])
def test_a_pages_content_under_each_filter(tmp_path, book, chain):
    book.set(3, Contents=book.stream(packed(b"0.1 w 150 150 m 200 150 l S", chain), f"/Filter [{chain}]"))
    assert book.findings(tmp_path, INGRAMSPARK) == [(3, "thinnest-line", "a line of 0.1 pt")]


def test_lzw(unpacked):
    nine_bit_codes = "".join(f"{code:09b}" for code in (256, *b"ab", 258, 260, 257)).ljust(56, "0")
    assert unpacked(int(nine_bit_codes, 2).to_bytes(7), "/Filter /LZWDecode") == b"abababa"


@pytest.mark.parametrize(("mode", "colors", "bits"), [("L", 1, 8), ("RGB", 3, 8), ("RGBA", 2, 16), ("1", 1, 1)])
def test_png_predictors(unpacked, mode, colors, bits):
    picture = Image.effect_mandelbrot((21, 60), (-2, -1, 1, 1), 30).convert(mode)
    picture.save(file := BytesIO(), "PNG")
    start = file.getvalue().index(b"IDAT")
    [size] = struct.unpack_from(">I", file.getvalue(), start - 4)
    given = f"/Predictor 15 /Columns 21 /Colors {colors} /BitsPerComponent {bits}"
    data = file.getvalue()[start + 4 :][:size]
    assert unpacked(data, f"/Filter /FlateDecode /DecodeParms << {given} >>") == picture.tobytes()


@pytest.mark.parametrize("given", ["/Colors 2", "/BitsPerComponent 16"])
def test_tiff_predictor(unpacked, given):
    keys = f"/Filter /FlateDecode /DecodeParms << /Predictor 2 /Columns 2 {given} >>"
    assert unpacked(zlib.compress(b"\1\2\3\4" * 2), keys) == b"\1\2\4\6" * 2
