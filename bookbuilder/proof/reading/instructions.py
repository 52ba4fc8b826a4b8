"""Splits content into operators and their operands.

Nearly all of a maze is the points of paths, which change no state. pypdf's parser would make an object of each number,
so paths are skipped and simple instructions are matched whole. pypdf reads the other operands.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from math import ceil
from typing import Any

from pypdf.generic import read_object

from bookbuilder.proof.reading import limits
from bookbuilder.proof.reading.objects import Stream, listed, plain_value

Instruction = tuple[str, list[Any]]

_PATH = re.compile(rb"(?:[-+.\d\s]{0,200}+(?:[mlcvyh]|re)\s){1,1000}+")
_NUMBER = rb"[-+]?(?:\d+\.?\d*|\.\d+)"
# Most other instructions are a name or a few numbers and an operator, and come again and again.
_SIMPLE = re.compile(rb"\s{0,9}(?:/\w{1,20}\s)?(?:%b\s){0,6}+(?!ID)[a-zA-Z]{1,2}\*?\s" % _NUMBER)
_TOKEN = re.compile(rb"[\0\s]*(?:(?P<word>[^\0\s()<>\[\]{}/%]+)|(?P<object>[(<\[/])|%[^\r\n]*|\Z)")
_CONSTANTS = {b"true": True, b"false": False, b"null": None}
# An inline image's data may spell EI too, but is seldom followed by a run of text.
_IMAGE_END = re.compile(rb"[\0\s]?EI(?=\s[\s -~]{10}|\s[\s -~]*\Z|\Z)")
_IMAGE_KEYS = {
    **{"/W": "/Width", "/H": "/Height", "/BPC": "/BitsPerComponent", "/CS": "/ColorSpace", "/IM": "/ImageMask"},
    **{"/F": "/Filter", "/DP": "/DecodeParms", "/D": "/Decode"},
}
_IMAGE_NAMES = {
    **{"/G": "/DeviceGray", "/RGB": "/DeviceRGB", "/CMYK": "/DeviceCMYK", "/I": "/Indexed"},
    **{"/AHx": "/ASCIIHexDecode", "/A85": "/ASCII85Decode", "/LZW": "/LZWDecode", "/Fl": "/FlateDecode"},
    **{"/RL": "/RunLengthDecode", "/CCF": "/CCITTFaxDecode", "/DCT": "/DCTDecode"},
}


def instructions(data: bytes) -> Iterator[Instruction]:
    """Yields the instructions of content that ends in a line break, less those that build paths.

    An inline image is an `ID` with a stream for its operand.
    """
    at, file = 0, BytesIO(data)
    operands: list[Any] = []
    while at < len(data):
        if not operands:
            if path := _PATH.match(data, at):
                at = path.end()
                continue
            if simple := _SIMPLE.match(data, at):
                at = simple.end()
                yield _simple_instruction(simple[0])
                continue
        token = _TOKEN.match(data, at)
        if not token or len(operands) > limits.PAGE_STEPS:
            raise ValueError(f"content that cannot be read at byte {at}")
        at, word = token.end(), token["word"]
        if token["object"]:
            file.seek(token.start("object"))
            operands.append(plain_value(read_object(file, None, "bytes")))
            at = file.tell()
            if at >= len(data):
                raise ValueError("content that ends inside an array")
        elif word == b"ID":
            image, at = _inline_image(operands, data, at + 1)
            yield "ID", [image]
            operands = []
        elif word and (word in _CONSTANTS or re.fullmatch(_NUMBER, word)):
            operands.append(_operand(word))
        elif word:
            yield word.decode("latin-1"), operands
            operands = []


def _operand(word: bytes) -> Any:
    """The value of a constant, a number, or a name with no escapes."""
    if word in _CONSTANTS:
        return _CONSTANTS[word]
    if word.startswith(b"/"):
        return word.decode()
    return float(word) if b"." in word else int(word)


@lru_cache(maxsize=1024)
def _simple_instruction(text: bytes) -> Instruction:
    *operands, operator = text.split()
    return operator.decode(), list(map(_operand, operands))


def _in_full(value: Any) -> Any:
    """Spells out the short names that an inline image may use."""
    if isinstance(value, list):
        return list(map(_in_full, value))
    return _IMAGE_NAMES.get(value, value) if isinstance(value, str) else value


def _inline_image(operands: list[Any], data: bytes, start: int) -> tuple[Stream, int]:
    """The image whose data begins at `start`, and where the content goes on."""
    keys = {_IMAGE_KEYS.get(key, key): _in_full(value) for key, value in zip(operands[::2], operands[1::2])}
    first_filter = listed(keys.get("/Filter"))[:1]
    least = start
    if not first_filter:
        channels = {"/DeviceRGB": 3, "/DeviceCMYK": 4}.get(str(keys.get("/ColorSpace")), 1)
        least += keys["/Height"] * ceil(keys["/Width"] * channels * keys.get("/BitsPerComponent", 1) / 8)
    elif first_filter == ["/ASCII85Decode"]:
        least = data.index(b"~", start)
    end = _IMAGE_END.search(data, least)
    if not end:
        raise ValueError("an inline image with no end")
    # The blank before EI may be the data's last byte, and one too many does no harm.
    packed = data[start : end.end() - 2]
    image = Stream(lambda: packed, len(packed))
    image.update(keys)
    return image, end.end()
