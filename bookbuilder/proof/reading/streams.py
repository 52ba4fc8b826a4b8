"""Unpacks streams, within a limit.

pypdf decodes them, each one whole. ZIP data can also be read a piece at a time, by zlib and Pillow, because pypdf lets
a stream that is cut short pass, holds a large image twice over, and is 15 times slower at PNG's predictors.
"""

import zlib
from collections.abc import Iterable, Iterator
from itertools import takewhile, zip_longest
from math import ceil
from typing import Any, NamedTuple

from PIL import Image
from pypdf.filters import decode_stream_data
from pypdf.generic import DictionaryObject, NameObject, NumberObject, StreamObject

from bookbuilder.proof.reading import limits
from bookbuilder.proof.reading.objects import Stream, listed

JPEG, JPEG_2000 = "/DCTDecode", "/JPXDecode"
_IMAGE_FORMATS = (JPEG, JPEG_2000, "/CCITTFaxDecode", "/JBIG2Decode")
_ZIP = "/FlateDecode"
# pypdf also knows Brotli, which printers do not.
_FILTERS = (_ZIP, "/LZWDecode", "/RunLengthDecode", "/ASCII85Decode", "/ASCIIHexDecode", "/Crypt")
_NO_PREDICTOR, _TIFF_PREDICTOR = 1, 2  # the others are PNG's
_PIECE = 1 << 21  # bytes


class _Filter(NamedTuple):
    name: str
    parameters: dict[str, Any]


def image_format(stream: Stream) -> str | None:
    """The name of the stream's JPEG or fax filter, if it has one. Unpacking leaves that filter on."""
    return next((name for name in listed(stream.get("/Filter")) if name in _IMAGE_FORMATS), None)


def unpacked(stream: Stream) -> bytes:
    return _decoded(stream.packed(), _filters(stream))


def unpacked_pieces(stream: Stream, most: int = limits.STREAM_BYTES) -> Iterable[bytes]:
    """The unpacked bytes in pieces. Reading them raises if ZIP data is cut short, or inflates to over `most` bytes."""
    if not (filters := _filters(stream)):
        _vet_length(stream.size, most)
        return [stream.packed()]
    *outer, last = filters
    data = _decoded(stream.packed(), outer)
    pieces = _inflated(data, most) if last.name == _ZIP else [_decoded(data, [_Filter(last.name, {})])]
    return _unpredicted(pieces, last.parameters)


def _filters(stream: Stream) -> list[_Filter]:
    """The filters to undo, outermost first. An empty stream has nothing to undo."""
    names = takewhile(lambda name: name not in _IMAGE_FORMATS, listed(stream.get("/Filter")) if stream.size else ())
    pairs = zip_longest(names, listed(stream.get("/DecodeParms")))
    return [_Filter(name, parameters or {}) for name, parameters in pairs if name]


def _decoded(data: bytes, filters: list[_Filter]) -> bytes:
    for name, parameters in filters:
        if name not in _FILTERS:
            raise ValueError(f"{name} is no filter")
        numbers = {key: NumberObject(value) for key, value in parameters.items() if isinstance(value, int)}
        layer = StreamObject()
        layer.update({"/Filter": NameObject(name), "/DecodeParms": DictionaryObject(numbers)})
        layer.set_data(data)
        data = decode_stream_data(layer)  # stops at the limits that `unrepaired` sets
        _vet_length(len(data), limits.STREAM_BYTES)  # which do not cover the two ASCII filters
    return data


def _vet_length(length: int, most: int) -> None:
    if length > most:
        raise limits.TooLarge(f"has a stream that unpacks to over {most / 1e6:,.0f} MB", "no more than that")


def _inflated(data: bytes, most: int) -> Iterator[bytes]:
    inflater, length = zlib.decompressobj(), 0
    for start in range(0, len(data), _PIECE):
        rest = data[start : start + _PIECE]
        while rest and not inflater.eof:
            piece = inflater.decompress(rest, _PIECE)
            rest, length = inflater.unconsumed_tail, length + len(piece)
            _vet_length(length, most)
            yield piece
    yield inflater.flush()
    if not inflater.eof:
        raise ValueError("a stream is cut short")


def whole_rows(pieces: Iterable[bytes], row: int) -> Iterator[bytes]:
    """The same bytes in strips of whole rows, each `row` bytes long. A last row that is not whole is dropped."""
    held, step = b"", row * max(1, _PIECE // row)
    for piece in pieces:
        held += piece
        whole = len(held) - len(held) % row
        yield from (held[start : min(start + step, whole)] for start in range(0, whole, step))
        held = held[whole:]


def _unpredicted(pieces: Iterable[bytes], parameters: dict[str, Any]) -> Iterator[bytes]:
    """Undoes a predictor, which stores each sample as its difference from its neighbours."""
    predictor, bits = parameters.get("/Predictor", _NO_PREDICTOR), parameters.get("/BitsPerComponent", 8)
    pixel_bits = parameters.get("/Colors", 1) * bits
    row, pixel = ceil(parameters.get("/Columns", 1) * pixel_bits / 8), ceil(pixel_bits / 8)  # bytes
    if predictor == _NO_PREDICTOR:
        yield from pieces
    elif predictor == _TIFF_PREDICTOR and bits != 8:  # Pillow cannot, and pypdf does it only for ZIP data
        for strip in whole_rows(pieces, row):
            yield _decoded(zlib.compress(strip, 0), [_Filter(_ZIP, parameters)])
    else:
        # TIFF's predictor is PNG's first, with no byte in each row to say so.
        tag, stored = (b"\1", row) if predictor == _TIFF_PREDICTOR else (b"", row + 1)
        above = b""
        for strip in whole_rows(pieces, stored):
            rows = [tag + strip[start : start + stored] for start in range(0, len(strip), stored)]
            plain = _png_rows([b"\0" + above.ljust(row, b"\0"), *rows], pixel)
            above = plain[-1]
            yield b"".join(plain[1:])


def _png_rows(rows: list[bytes], pixel: int) -> list[bytes]:
    """Decodes rows with Pillow. The bytes of a pixel do not affect each other, so each is taken as a grey image."""
    row = len(rows[0]) - 1
    width = ceil(row / pixel)
    plain = bytearray(width * pixel * len(rows))
    for byte in range(pixel):
        grey = b"".join(one[:1] + one[1 + byte :: pixel].ljust(width, b"\0") for one in rows)
        plain[byte::pixel] = Image.frombytes("L", (width, len(rows)), zlib.compress(grey, 0), "zip", "L").tobytes()
    return [bytes(plain[start : start + row]) for start in range(0, len(plain), width * pixel)]
