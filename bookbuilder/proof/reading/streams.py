"""Unpacks streams a piece at a time. pypdf unpacks each one whole, and lets one that is cut short pass."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

from PIL import Image
from pypdf import filters, generic

from bookbuilder.proof.reading import limits
from bookbuilder.proof.reading.objects import Stream, listed

JPEG, JPEG_2000 = "/DCTDecode", "/JPXDecode"
_IMAGE_FORMATS = (JPEG, JPEG_2000, "/CCITTFaxDecode", "/JBIG2Decode")
_PIECE = 1 << 21
_BLANKS = b"\0\t\n\f\r "
_DIGITS_85 = bytes(range(33, 118))
_VALUES_85 = bytes.maketrans(_DIGITS_85, bytes(range(85)))

Pieces = Iterable[bytes]


def image_format(stream: Stream) -> str | None:
    """The last filter, if it is one that `pieces` leaves on."""
    return next((name for name in listed(stream.get("/Filter")) if name in _IMAGE_FORMATS), None)


def unpacked(stream: Stream) -> bytes:
    return b"".join(pieces(stream))


def pieces(stream: Stream, most: int = limits.STREAM_BYTES) -> Iterator[bytes]:
    packed = stream.packed()
    data: Pieces = (packed[start : start + _PIECE] for start in range(0, len(packed), _PIECE))
    for name, given in zip_longest(listed(stream.get("/Filter")), listed(stream.get("/DecodeParms"))):
        if name is None or name in _IMAGE_FORMATS or not packed:
            break
        data = _unpacked_by(name, given or {}, _at_most(data, max(most, len(packed))))
    return _at_most(data, most)


def _at_most(data: Pieces, most: int) -> Iterator[bytes]:
    size = 0
    for piece in data:
        size += len(piece)
        if size > most:
            raise limits.TooLarge(f"has a stream that unpacks to over {most / 1e6:,.0f} MB", "no more than that")
        yield piece


def _unpacked_by(name: str, given: Any, data: Pieces) -> Pieces:
    match name:
        case "/FlateDecode":
            return _unpredicted(_inflated(data), given)
        case "/ASCII85Decode":
            return _from_ascii85(data)
        case "/LZWDecode":
            early = {generic.NameObject("/EarlyChange"): generic.NumberObject(given.get("/EarlyChange", 1))}
            return _unpredicted([filters.LZWDecode.decode(b"".join(data), generic.DictionaryObject(early))], given)
        case "/ASCIIHexDecode":
            return [filters.ASCIIHexDecode.decode(b"".join(data))]
        case "/RunLengthDecode":
            return [filters.RunLengthDecode.decode(b"".join(data))]
        case "/Crypt":  # does nothing in a file that is not encrypted
            return data
    raise ValueError(f"{name} is no filter")


def _inflated(data: Pieces) -> Iterator[bytes]:
    inflater = zlib.decompressobj()
    for piece in data:
        while piece and not inflater.eof:
            yield inflater.decompress(piece, _PIECE)
            piece = inflater.unconsumed_tail
    yield inflater.flush()
    if not inflater.eof:
        raise ValueError("a stream is cut short")


def _from_ascii85(data: Pieces) -> Iterator[bytes]:
    held = b""
    for piece in data:
        digits, end, _ = piece.partition(b"~")
        held += digits.translate(None, _BLANKS).replace(b"z", b"!!!!!")
        whole = len(held) - len(held) % 5
        yield _base_85(held[:whole])
        held = held[whole:]
        if end:
            break
    if held:
        yield _base_85(held.ljust(5, b"u"))[: len(held) - 1]


def _base_85(digits: bytes) -> bytes:
    """All groups at once, side by side in one long number: `base64.a85decode` takes seconds over a photograph."""
    if digits.translate(None, _DIGITS_85):
        raise ValueError("a stream is not ASCII85")
    values, column, total = digits.translate(_VALUES_85), bytearray(len(digits) // 5 * 4), 0
    for place in range(5):
        column[3::4] = values[place::5]
        total = 85 * total + int.from_bytes(column)
    return total.to_bytes(len(column))


def whole_rows(data: Pieces, row: int) -> Iterator[bytes]:
    """The same bytes, cut only between rows. A last row that is not whole is dropped."""
    held, step = b"", row * max(1, _PIECE // row)
    for piece in data:
        held += piece
        whole = len(held) - len(held) % row
        yield from (held[start : min(start + step, whole)] for start in range(0, whole, step))
        held = held[whole:]


def _unpredicted(data: Pieces, given: Any) -> Iterator[bytes]:
    predictor, columns = given.get("/Predictor", 1), given.get("/Columns", 1)
    bits = given.get("/BitsPerComponent", 8)
    pixel_bits = given.get("/Colors", 1) * bits
    row, pixel = -(-columns * pixel_bits // 8), -(-pixel_bits // 8)
    if predictor == 1:
        yield from data
    elif predictor == 2 and bits != 8:
        for strip in whole_rows(data, row):
            yield filters.FlateDecode.decode(zlib.compress(strip, 0), given.source)
    else:
        # TIFF's predictor is PNG's first, with no byte in each row to say so.
        tag, stored = (b"\1", row) if predictor == 2 else (b"", row + 1)
        above = b""
        for strip in whole_rows(data, stored):
            rows = [tag + strip[start : start + stored] for start in range(0, len(strip), stored)]
            plain = _unfiltered([b"\0" + above.ljust(row, b"\0"), *rows], pixel)
            above = plain[-1]
            yield b"".join(plain[1:])


def _unfiltered(rows: list[bytes], pixel: int) -> list[bytes]:
    """By Pillow's PNG decoder. The bytes of a pixel do not affect each other, so each is taken as a grey image."""
    row = len(rows[0]) - 1
    width = -(-row // pixel)
    plain = bytearray(width * pixel * len(rows))
    for byte in range(pixel):
        grey = b"".join(one[:1] + one[1 + byte :: pixel].ljust(width, b"\0") for one in rows)
        plain[byte::pixel] = Image.frombytes("L", (width, len(rows)), zlib.compress(grey, 0), "zip", "L").tobytes()
    return [bytes(plain[start : start + row]) for start in range(0, len(plain), width * pixel)]
