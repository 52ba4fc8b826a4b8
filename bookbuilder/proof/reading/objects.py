"""A PDF's objects as plain values, and the data of its streams, read by pypdf in its strict mode and within limits.

Names are `str` with their slash, strings are `bytes`, references are followed, and a null entry is absent.

ZIP data is read a piece at a time, by zlib and Pillow, because pypdf lets a stream that is cut short pass, holds a
large image twice over, and is 15 times slower at PNG's predictors.
"""

import logging
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import takewhile, zip_longest
from logging.handlers import BufferingHandler
from math import ceil
from typing import IO, Any

import pypdf
from PIL import Image
from pypdf import generic
from pypdf.errors import DependencyError, PdfReadError
from pypdf.filters import decode_stream_data

# The most that is read, so that no file can use up the memory. docs/publishing.md states these.
STREAM_BYTES = 50_000_000  # unpacked, of all but images; also of all that one page draws
PAGE_STEPS = 500_000  # instructions and letters, not counting those that only shape a path
IMAGE_PIXELS = 140_000_000

JPEG, JPEG_2000 = "/DCTDecode", "/JPXDecode"
_IMAGE_FORMATS = (JPEG, JPEG_2000, "/CCITTFaxDecode", "/JBIG2Decode")
_NO_PREDICTOR, _TIFF_PREDICTOR = 1, 2  # the others are PNG's
_PIECE = 1 << 21  # bytes
_LARGE = 100_000  # bytes; a larger stream is not kept in memory
_HEADER = re.compile(rb"[\0\s\d]+obj")
_KEY_TWICE = "Multiple definitions"
# pypdf's complaints have no codes. These are slips of common producers, and lose nothing.
_HARMLESS = (
    *("not zero-indexed", "Superfluous whitespace", "Unexpected escaped string", "initial string", "Duplicate %"),
    *("not at start of line", "startxref on same line", "missing EOD", "missing Ascii85 end", _KEY_TWICE),
)


class Encrypted(Exception):
    pass


class TooLarge(Exception):
    """A part of a file is over a limit. The text follows "the file" or "page 3"."""

    def __init__(self, what: str, most: str, remedy: str = "Export it again with simpler artwork.") -> None:
        super().__init__(f"{what}; bookbuilder checks {most}")
        self.remedy = remedy


class Dictionary(dict[str, Any]):
    """A PDF dictionary. It is compared by identity, as pages and their parents hold each other."""

    source: Any = None  # pypdf's object

    def __hash__(self) -> int:  # type: ignore[override]
        return id(self)

    def __eq__(self, other: object) -> bool:
        return self is other


class Stream(Dictionary):
    """A stream's keys. `packed()` gives its `size` bytes as the file stores them."""

    def __init__(self, packed: Callable[[], bytes], size: int) -> None:
        self.packed, self.size = packed, size

    @property
    def image_format(self) -> str | None:
        """The name of its JPEG or fax filter, if it has one. Unpacking leaves that filter on."""
        return next((name for name in listed(self.get("/Filter")) if name in _IMAGE_FORMATS), None)


@contextmanager
def unrepaired() -> Iterator[None]:
    """Holds pypdf to our limits, and raises if it logs a repair: the file would fail at a printer that makes none."""
    log, complaints = logging.getLogger("pypdf"), BufferingHandler(capacity=sys.maxsize)
    handlers, propagate, level = log.handlers, log.propagate, log.level
    log.handlers, log.propagate = [complaints], False
    log.setLevel(logging.WARNING)
    try:
        with pypdf.apply_configuration(
            maximum_declared_stream_length=4 * IMAGE_PIXELS,
            array_maximum_element_count=PAGE_STEPS,
            stream_parsing_work_maximum_count=7 * PAGE_STEPS,  # an operator and the six numbers of a matrix
            lzw_maximum_output_length=STREAM_BYTES,
            run_length_maximum_output_length=STREAM_BYTES,
            zlib_maximum_output_length=STREAM_BYTES,
        ):
            yield
    finally:
        log.handlers, log.propagate = handlers, propagate
        log.setLevel(level)
    for record in complaints.buffer:
        if not any(slip in record.getMessage() for slip in _HARMLESS):
            raise PdfReadError(record.getMessage())


class Objects:
    """All of a file but the data of its large streams, which is read each time that it is asked for."""

    def __init__(self, file: IO[bytes]) -> None:
        try:
            self._reader = reader = pypdf.PdfReader(file, strict=True)
        except (DependencyError, NotImplementedError):  # a cipher that pypdf lacks
            raise Encrypted from None
        if reader.is_encrypted:
            raise Encrypted
        # Some programs mark a number as unused by an offset of 0.
        self.offsets = {(number, age): at for age, table in reader.xref.items() for number, at in table.items() if at}
        for at in self.offsets.values():
            file.seek(at)
            if not _HEADER.match(file.read(256)):  # pypdf skips the keyword unread
                raise PdfReadError("an object is not where the index says")
        keys = [*self.offsets, *((number, 0) for number in reader.xref_objStm)]
        # Objects refer to each other in loops, so all are made before any is filled.
        shells = {key: self._shell(key) for key in keys}
        known = {key: value for key, (value, _) in shells.items()}
        for value, source in shells.values():
            if isinstance(value, Dictionary):
                value.update(plain_value(source, known))
                value.source = source
            elif isinstance(value, list):
                value.extend(plain_value(source, known))
        self.version = reader.pdf_header.removeprefix("%PDF-")
        self.trailer: Dictionary = plain_value(reader.trailer, known)
        self.root: Dictionary = self.trailer["/Root"]
        self.pages: list[Dictionary] = [plain_value(page, known) for page in reader.pages]  # with what they inherit
        self.streams = {key: value for key, value in known.items() if isinstance(value, Stream)}

    def _source(self, key: tuple[int, int]) -> Any:
        try:
            return self._reader.get_object(generic.IndirectObject(*key, self._reader))
        except PdfReadError as error:
            if _KEY_TWICE not in str(error):
                raise
        self._reader.strict = False  # some producers give a key twice, which only strict mode refuses
        self._reader._known_objects.clear()  # or the second try would be taken for a loop
        source = self._reader.get_object(generic.IndirectObject(*key, self._reader))
        self._reader.strict = True
        return source

    def _shell(self, key: tuple[int, int]) -> tuple[Any, Any]:
        """The plain value of an object, left empty if it may hold references; and pypdf's object, less any data."""
        source = self._source(key)
        if isinstance(source, generic.StreamObject):
            return Stream(lambda: self._packed(key), len(self._packed(key))), generic.DictionaryObject(source.items())
        if isinstance(source, dict | list):
            return Dictionary() if isinstance(source, dict) else [], source
        return plain_value(source, {}), source

    def _packed(self, key: tuple[int, int]) -> bytes:
        source = self._source(key)
        data = generic.StreamObject.get_data(source)  # a subclass would unpack it
        if len(data) > _LARGE:  # pypdf would keep every image in memory
            del self._reader.resolved_objects[key[::-1]]
        return data


def plain_value(source: Any, known: Mapping[tuple[int, int], Any]) -> Any:
    """The plain value of a pypdf object. `known` has those that it may refer to, by number and generation."""
    if isinstance(source, generic.IndirectObject):
        return known.get((source.idnum, source.generation))
    if isinstance(source, list):
        return [plain_value(part, known) for part in source]
    if isinstance(source, dict):
        pairs = ((key, plain_value(part, known)) for key, part in source.items())
        found = Dictionary((key, value) for key, value in pairs if value is not None)
        found.source = source
        return found
    if isinstance(source, generic.TextStringObject):
        return source.original_bytes
    if isinstance(source, generic.BooleanObject):
        return source.value
    return source if isinstance(source, str | bytes | int | float) else None


def listed(value: Any) -> list[Any]:
    """The value as a list, since PDF often takes one thing in place of an array of them."""
    return value if isinstance(value, list) else [] if value is None else [value]


def unpacked(stream: Stream) -> bytes:
    return b"".join(unpacked_pieces(stream))


def unpacked_pieces(stream: Stream, most: int = STREAM_BYTES) -> Iterable[bytes]:
    """The unpacked bytes in pieces. Raises if ZIP data is cut short, or if there are over `most` bytes."""
    names = takewhile(lambda name: name not in _IMAGE_FORMATS, listed(stream.get("/Filter")) if stream.size else ())
    filters = [(name, given or {}) for name, given in zip_longest(names, listed(stream.get("/DecodeParms"))) if name]
    data = stream.packed()
    for number, (name, parameters) in enumerate(filters, 1):
        if name == "/FlateDecode" and number == len(filters):
            return _unpredicted(_inflated(data, most), parameters)
        data = _decoded(data, name, parameters)
    _vet_length(len(data), most)
    return [data]


def _decoded(data: bytes, name: str, parameters: dict[str, Any]) -> bytes:
    """Undoes one filter, by pypdf."""
    if name == "/BrotliDecode":
        raise ValueError("a filter that pypdf knows and printers do not")
    numbers = {key: generic.NumberObject(value) for key, value in parameters.items() if isinstance(value, int)}
    layer = generic.StreamObject()
    layer.update({"/Filter": generic.NameObject(name), "/DecodeParms": generic.DictionaryObject(numbers)})
    layer.set_data(data)
    data = decode_stream_data(layer)  # stops at the limits that `unrepaired` sets
    _vet_length(len(data), STREAM_BYTES)  # which do not cover the two ASCII filters
    return data


def _vet_length(length: int, most: int) -> None:
    if length > most:
        raise TooLarge(f"has a stream that unpacks to over {most / 1e6:,.0f} MB", "no more than that")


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
    if (predictor := parameters.get("/Predictor", _NO_PREDICTOR)) == _NO_PREDICTOR:
        yield from pieces
        return
    pixel_bits = parameters.get("/Colors", 1) * parameters.get("/BitsPerComponent", 8)
    row, pixel = ceil(parameters.get("/Columns", 1) * pixel_bits / 8), ceil(pixel_bits / 8)  # bytes
    # TIFF's predictor is taken for PNG's first, as pypdf takes it. It has no byte in each row to say so.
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
