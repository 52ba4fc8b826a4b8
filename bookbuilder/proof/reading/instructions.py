"""Splits content into operators and their operands.

pypdf's parser makes an object of every number, and nearly all of a maze is the points of paths, which change no state.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from typing import Any

from pypdf import generic

from bookbuilder.proof.reading import limits
from bookbuilder.proof.reading.objects import Dictionary, Stream, listed, simple

Instruction = tuple[str, list[Any]]

_REGULAR = rb"[^\0\s()<>\[\]{}/%]"
_PATH = re.compile(rb"(?:[-+.\d\s]{0,200}+(?:[mlcvyh]|re)\s){1,1000}+")
_NUMBER = rb"[-+]?(?:\d+\.?\d*|\.\d+)"
# Most others are a few numbers and an operator, and come again and again.
_PLAIN = re.compile(rb"\s{0,9}(?:%b\s){0,6}+(?!ID)[a-zA-Z]{1,2}\*?\s" % _NUMBER)
_TOKEN = re.compile(
    rb"[\0\s]*(?:(?P<number>%b)(?!%b)|(?P<word>%b+)|(?P<name>/%b*)" % (_NUMBER, *[_REGULAR] * 3)
    + rb"|\((?P<string>[^()\\]*)\)|<(?P<hex>[\da-fA-F\s]*)>|(?P<escaped>\()"
    + rb"|(?P<open>\[|<<)|(?P<array>\])|(?P<dictionary>>>)|(?P<comment>%[^\r\n]*|\Z))"
)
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
    """Without those that build paths. An inline image is an `ID` with a stream for its operand."""
    at = 0
    operands: list[Any] = []
    outer: list[list[Any]] = []  # of the arrays and dictionaries that are open
    while at < len(data):
        if not operands and not outer:
            if path := _PATH.match(data, at):
                at = path.end()
                continue
            if plain := _PLAIN.match(data, at):
                at = plain.end()
                yield _plain(plain[0])
                continue
        token = _TOKEN.match(data, at)
        if not token or not (kind := token.lastgroup) or len(operands) + len(outer) > limits.PAGE_STEPS:
            raise ValueError(f"content that cannot be read at byte {at}")
        at, found = token.end(), token[kind]
        match kind:
            case "number":
                operands.append(_number(found))
            case "word" if found in _CONSTANTS:
                operands.append(_CONSTANTS[found])
            case "word" if not outer:
                if found == b"ID":
                    image, at = _inline_image(_paired(operands), data, at + 1)
                    operands = [image]
                yield found.decode("latin-1"), operands
                operands = []
            case "name":
                is_plain = found.isascii() and b"#" not in found
                operands.append(found.decode() if is_plain else simple(generic.read_object(BytesIO(found), None)))
            case "string":
                operands.append(found)
            case "hex":
                digits = b"".join(found.split()).decode()
                operands.append(bytes.fromhex(digits + "0" * (len(digits) % 2)))
            case "escaped":
                rest = BytesIO(data)
                rest.seek(at - 1)
                operands.append(simple(generic.read_object(rest, None)))
                at = rest.tell()
            case "open":
                outer.append(operands)
                operands = []
            case "array" | "dictionary":
                closed = operands if kind == "array" else _paired(operands)
                operands = outer.pop()
                operands.append(closed)
    if outer:
        raise ValueError("content that ends inside an array")


def _number(digits: bytes) -> float:
    return float(digits) if b"." in digits else int(digits)


@lru_cache(maxsize=1024)
def _plain(text: bytes) -> Instruction:
    *numbers, operator = text.split()
    return operator.decode(), list(map(_number, numbers))


def _paired(parts: list[Any]) -> Dictionary:
    return Dictionary(zip(parts[::2], parts[1::2]))


def _in_full(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_in_full, value))
    return _IMAGE_NAMES.get(value, value)


def _inline_image(short: Dictionary, data: bytes, start: int) -> tuple[Stream, int]:
    """The image whose data begins at `start`, and where the content goes on."""
    keys = {_IMAGE_KEYS.get(key, key): _in_full(value) for key, value in short.items()}
    first_filter = listed(keys.get("/Filter"))[:1]
    least = start
    if not first_filter:
        channels = {"/DeviceRGB": 3, "/DeviceCMYK": 4}.get(str(keys.get("/ColorSpace")), 1)
        least += keys["/Height"] * -(-keys["/Width"] * channels * keys.get("/BitsPerComponent", 1) // 8)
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
