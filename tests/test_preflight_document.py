"""Files that cannot be checked at all, and rendering those that can."""

import re
import zlib

import pikepdf
import pytest
from sample_pdf import Sample

from bookbuilder.catalog.printers import KDP
from bookbuilder.errors import BadInput, Place
from bookbuilder.proof.document import opened
from bookbuilder.proof.preflight import preflight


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
    pikepdf.new().save(path)
    assert cause(path) == "the file has no pages"


@pytest.mark.parametrize("user", ["", "secret"])
def test_encrypted(path, user):
    Sample(2).save(path, encryption=pikepdf.Encryption(owner="secret", user=user))
    assert cause(path).startswith("the file is encrypted")


@pytest.mark.parametrize("kept", [0.001, 0.5, 0.999])
def test_truncated(path, kept):
    data = Sample(2).save(path).read_bytes()
    path.write_bytes(data[: int(len(data) * kept)])
    assert cause(path) == "the file is damaged or cut short"


@pytest.mark.parametrize("data", [b"not deflated", zlib.compress(bytes(range(256)))[:99]], ids=["junk", "short"])
def test_broken_stream(path, data):
    book = Sample(2)
    book.resources.Font.F.FontDescriptor.FontFile2.write(data, filter=pikepdf.Name.FlateDecode)
    book.save(path, stream_decode_level=pikepdf.StreamDecodeLevel.none)
    assert cause(path) == "the file is damaged or cut short"


@pytest.mark.parametrize("content", ["/Gone Do", "1 2 cm", "(a) w", "rg", "BT (a) Tj ET", "(open", "/Loop Do"])
def test_broken_content(path, content):
    book = Sample(2)
    book.name("XObject", Loop=book.form("/Loop Do")).replace(2, content).save(path)
    assert cause(path) == "page 2 is damaged or cut short"


def test_lost_page(path):
    data = Sample(3).save(path).read_bytes()
    path.write_bytes(re.sub(rb"/Kids \[ \d+ 0 R", lambda kid: b"/Kids [ 7".ljust(len(kid[0])), data))
    assert cause(path) == "the file is damaged or cut short"


def test_render_shows_the_whole_mediabox_in_grey(path):
    book = Sample(1, body="0 0 0 0 k 0 0 432 648 re f 0 g 0 576 72 72 re f")
    book.page(1).CropBox = [100, 100, 200, 200]
    with opened(book.save(path)) as doc:
        picture = doc.render(1, 36)
        assert doc.render(1, 300).size == (1800, 2700)
    assert (picture.mode, picture.size) == ("L", (216, 324))
    assert picture.point(lambda value: 255 - value).getbbox() == (0, 0, 36, 36)
