"""A PDF's objects as plain values, read through pypdf with no repairs.

Names are `str` with their slash, strings are `bytes`, references are followed, and a null entry is absent.
"""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any

import pypdf
from pypdf import generic
from pypdf.errors import DependencyError, PdfReadError

from bookbuilder.proof.reading import limits

# pypdf's complaints have no codes. These are slips of common producers, and lose nothing.
_KEY_TWICE = "Multiple definitions"
_HARMLESS = (
    *(_KEY_TWICE, "not defined.", "not zero-indexed", "Superfluous whitespace", "Unexpected escaped string"),
    *("initial string", "Duplicate %", "not at start of line", "startxref on same line", "missing EOD"),
    "missing Ascii85 end",
)
_HEADER = re.compile(rb"[\0\s]*(\d+)\s+(\d+)\s*obj[\0\s]*")
_FOOTER = re.compile(rb"[\0\s]*(?:endobj|%|\Z)")
_PEEK = 256  # bytes in which an object's header or footer is looked for
_LARGE = 100_000  # bytes; a larger stream is not kept in memory


class Dictionary(dict[str, Any]):
    """A PDF dictionary. It is compared by identity, as pages and their parents hold each other."""

    source: Any = None  # pypdf's object

    def __hash__(self) -> int:  # type: ignore[override]
        return id(self)

    def __eq__(self, other: object) -> bool:
        return self is other


class Stream(Dictionary):
    """A stream's keys. `packed()` gives its `size` bytes as the file stores them."""

    def __init__(self, packed: Callable[[], bytes], size: int, reference: Any = None) -> None:
        self.packed, self.size, self.reference = packed, size, reference


class Encrypted(Exception):
    pass


class _Complaints(logging.Handler):
    first = ""

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if not self.first and not any(slip in message for slip in _HARMLESS):
            self.first = message


@contextmanager
def unrepaired() -> Iterator[None]:
    """Holds pypdf to our limits, and raises if it logs a repair: the file would fail at a printer that makes none."""
    log, complaints = logging.getLogger("pypdf"), _Complaints()
    handlers, propagate, level = log.handlers, log.propagate, log.level
    log.handlers, log.propagate = [complaints], False
    log.setLevel(logging.WARNING)
    try:
        with pypdf.apply_configuration(
            maximum_declared_stream_length=4 * limits.IMAGE_PIXELS,
            array_maximum_element_count=limits.PAGE_STEPS,
            lzw_maximum_output_length=limits.STREAM_BYTES,
            run_length_maximum_output_length=limits.STREAM_BYTES,
            zlib_maximum_output_length=limits.STREAM_BYTES,
        ):
            yield
    finally:
        log.handlers, log.propagate = handlers, propagate
        log.setLevel(level)
    if complaints.first:
        raise PdfReadError(complaints.first)


class Objects:
    """All of a file but the data of its large streams, which is read each time that it is asked for."""

    def __init__(self, file: IO[bytes]) -> None:
        try:
            self._reader = reader = pypdf.PdfReader(file, strict=True)
        except (DependencyError, NotImplementedError):  # a cipher that pypdf lacks
            raise Encrypted from None
        if reader.is_encrypted:
            raise Encrypted
        stored = self._vetted_references()
        reader.strict = False  # or a key given twice and a reference to nothing would be errors
        self._known: dict[tuple[int, int], Any] = {}
        self._unfilled: list[tuple[Any, Any]] = []
        self.version = reader.pdf_header.removeprefix("%PDF-")
        self.trailer: Dictionary = self._converted(reader.trailer)
        self.root: Dictionary = self.trailer["/Root"]
        self.pages: list[Dictionary] = [self._converted(page) for page in reader.pages]  # with what they inherit
        self.streams = [value for value in map(self._converted, stored) if isinstance(value, Stream)]

    def offset(self, stream: Stream) -> int:
        return int(self._reader.xref[stream.reference.generation][stream.reference.idnum])

    def _vetted_references(self) -> list[generic.IndirectObject]:
        """Tries each object where the index puts it, as pypdf mends a wrong /Length or keyword unannounced."""
        stored = []
        for generation, offsets in self._reader.xref.items():
            for number, offset in list(offsets.items()):
                if offset:
                    stored.append(generic.IndirectObject(number, generation, self._reader))
                    self._read_strictly(stored[-1], offset)
                else:  # how some programs mark a number as unused
                    del offsets[number]
        return stored

    def _read_strictly(self, reference: generic.IndirectObject, offset: int) -> None:
        reader, file = self._reader, self._reader.stream
        file.seek(offset)
        header = _HEADER.match(file.read(_PEEK))
        if not header or (int(header[1]), int(header[2])) != (reference.idnum, reference.generation):
            raise PdfReadError(f"object {reference.idnum} is not where the index says")
        file.seek(offset + header.end())
        try:
            source = generic.read_object(file, reader)
        except PdfReadError as error:
            if _KEY_TWICE in str(_first_cause(error)):
                return
            raise
        if not _FOOTER.match(file.read(_PEEK)):
            raise PdfReadError(f"object {reference.idnum} has no end")
        if not _is_large(source) and reference.idnum not in reader.xref_objStm:  # there it may be newer
            source.indirect_reference = reference
            reader.resolved_objects[reference.generation, reference.idnum] = source

    def _fetched(self, reference: generic.IndirectObject) -> Any:
        source = self._reader.get_object(reference)
        if _is_large(source):  # pypdf would keep every image in memory
            self._reader.resolved_objects.pop((reference.generation, reference.idnum))
        return source

    def _converted(self, source: Any) -> Any:
        """The plain value of an object and all that it holds. Links make long chains, so this does not recurse."""
        value = self._shell(source)
        while self._unfilled:
            empty, parts = self._unfilled.pop()
            if isinstance(empty, list):
                empty.extend(map(self._shell, parts))
            else:
                empty.update((str(key), found) for key, part in parts if (found := self._shell(part)) is not None)
        return value

    def _shell(self, source: Any, reference: Any = None) -> Any:
        """The plain value of an object, but an array or a dictionary is left empty and queued to be filled."""
        if isinstance(source, generic.IndirectObject):
            key = source.idnum, source.generation
            if key not in self._known:
                self._known[key] = self._shell(self._fetched(source), source)
            return self._known[key]
        value: Any
        if isinstance(source, generic.StreamObject):
            value = Stream(lambda: _as_stored(self._fetched(reference)), len(_as_stored(source)), reference)
            value.source = generic.DictionaryObject(source.items())
        elif isinstance(source, dict):
            value = Dictionary()
            value.source = source
        elif isinstance(source, list):
            value = []
        else:
            return plain_value(source)
        self._unfilled.append((value, list(source.items()) if isinstance(source, dict) else source))
        return value


def _as_stored(source: generic.StreamObject) -> bytes:
    return generic.StreamObject.get_data(source)  # a subclass would unpack it


def _is_large(source: Any) -> bool:
    return isinstance(source, generic.StreamObject) and len(_as_stored(source)) > _LARGE


def _first_cause(error: BaseException) -> BaseException:
    return _first_cause(error.__cause__) if error.__cause__ else error


def plain_value(source: Any) -> Any:
    """The plain value of a pypdf object that holds no references."""
    match source:
        case generic.NameObject():
            return str(source)
        case generic.TextStringObject() | generic.ByteStringObject():
            return bytes(source.original_bytes)
        case generic.BooleanObject():
            return source.value
        case generic.NumberObject():
            return int(source)
        case generic.FloatObject():
            return float(source)
        case list():
            return list(map(plain_value, source))
        case dict():
            return {str(key): plain_value(part) for key, part in source.items()}
    return None


def listed(value: Any) -> list[Any]:
    """The value as a list, since PDF often takes one thing in place of an array of them."""
    return value if isinstance(value, list) else [] if value is None else [value]
