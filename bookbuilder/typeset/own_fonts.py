"""A user's font file: the face in it that suits, whether it can go into a PDF, and whether it is legible."""

import re
import struct
from functools import lru_cache, partial
from io import BytesIO
from itertools import islice, pairwise
from math import dist
from statistics import median

import uharfbuzz as hb

from bookbuilder.base import limits
from bookbuilder.base.errors import Refusal
from bookbuilder.base.files import OwnFile
from bookbuilder.base.geometry import Point, clamped
from bookbuilder.typeset.fonts import Font, flattened

REGULAR, BOLD, FAT = 400, 700, 900
_MEDIUM = 500

_NEEDED = {"head", "hhea", "hmtx", "maxp", "cmap"}
_OUTLINES = ("glyf", "CFF ", "CFF2")
_DAMAGED = "is damaged or cut short", "Download or copy the whole file again."
# How a collection's names end, for the languages that draw the same characters differently.
_REGIONS = {"ja": "jp", "ko": "kr|k", "zh": "sc|cn", "zh-tw": "tc|tw", "zh-hant": "tc|tw", "zh-hk": "hk|hc"}
_THICKENING = 0.032  # ems: about what a bold Japanese font adds to the strokes of its regular
_LETTER_WIDTH, _MOST_ZOOM = 0.46, 1.6  # ems: that of a narrow text font's small letters
_LICENCE, _RESTRICTED, _NO_SUBSETS, _BITMAPS_ONLY = 0xF, 0x2, 0x100, 0x200  # in the fsType of its OS/2 table
_FAINT, _FIRM = 0.025, 0.04  # ems: the thinnest strokes for text, and for a sum that is white on black
_SAMPLED = 24  # characters whose strokes are measured
_ROWS, _FLATNESS = 64, 0.004  # a glyph is read in so many rows, and its curves are followed to so many ems
# How many holes each may have, in any hand that a child is taught.
_HOLES = {**dict.fromkeys("1357CNTUVXZcnuv", (0,)), **dict.fromkeys("08BDOo", (1, 2))}
_MOST_ODD = 0.25  # the share of those that may be otherwise, among the digits and among the letters
_STYLE = hb.StyleTag


def own_font(file: OwnFile, weight: int = REGULAR, language: str = "en", for_both: bool = False) -> Font:
    """The face in a file that best suits a weight and a language. `for_both` if it gives both headings and text."""
    return _suited(file, weight, language.lower(), for_both)  # so that every way of asking gives the same Font


@lru_cache(maxsize=16)
def _suited(file: OwnFile, weight: int, language: str, for_both: bool) -> Font:
    face = min(_faces(file), key=lambda face: _unlikeness(face, weight, language))
    font = Font(face, file.path.name, weight)
    # Japanese, Chinese and Korean fonts often have one weight, and are thickened for headings by custom.
    is_thin = for_both and weight >= BOLD and font.shaper.get_style_value(_STYLE.WEIGHT) <= _MEDIUM
    thickening = _THICKENING if is_thin and not font.characters.isdisjoint("あ中한") else 0
    # Handwriting spends its size on loops, which leaves the letters themselves too small to read.
    zoom = clamped(_LETTER_WIDTH / font.letter_width, 1, _MOST_ZOOM) if font.is_tall and font.letter_width else 1
    return Font(face, file.path.name, weight, thickening, zoom, partial(own_font, file, weight, language, for_both))


def _unlikeness(face: hb.Face, weight: int, language: str) -> tuple[bool, bool, float, float]:
    """Ranks a face of a collection: by its region, then being upright, then its width, then its weight."""
    font = hb.Font(face)
    font.set_variations({"wght": weight})
    family = (face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME, "en") or "").partition("-")[0]
    tags = language.split("-")
    region = next((_REGIONS[code] for code in ("-".join(tags[:2]), tags[0]) if code in _REGIONS), "")
    return (
        not re.search(f"(?i)({region})(VF)?$", family),
        bool(font.get_style_value(_STYLE.ITALIC) or font.get_style_value(_STYLE.SLANT_ANGLE)),
        abs(font.get_style_value(_STYLE.WIDTH) - 100),
        abs(font.get_style_value(_STYLE.WEIGHT) - weight),
    )


@lru_cache(maxsize=4)  # every volume and variant names it again
def _faces(file: OwnFile) -> tuple[hb.Face, ...]:
    data = file.read()
    try:
        data = _from_woff(data) if data[:4] in (b"wOFF", b"wOF2") else data
        blob = hb.Blob(data)
        faces = tuple(hb.Face(blob, index) for index in range(max(hb.Face(blob).count, 1)))
        for face in faces:
            _vet_face(face, data)
    except Refusal as refusal:
        raise Refusal(f"{file.path.name} cannot be embedded: it {refusal.cause}", refusal.remedy) from None
    return faces


def _from_woff(data: bytes) -> bytes:
    from fontTools.ttLib.woff2 import decompress  # which reads the first WOFF too

    if int.from_bytes(data[16:20]) > limits.ART_BYTES:  # its size when unpacked, as its header says
        raise Refusal(f"unpacks to more than the limit of {limits.ART_BYTES:,} bytes", "Choose another font.")
    try:
        decompress(BytesIO(data), plain := BytesIO())
    except Exception:  # the library raises whatever a bad byte leads to
        raise Refusal(*_DAMAGED) from None
    return plain.getvalue()


def _vet_face(face: hb.Face, data: bytes) -> None:
    if data[:2] == b"PK":
        raise Refusal("is a zip archive", "Unpack it, and name one of the font files in it.")
    if data[:4] not in (b"\0\1\0\0", b"true", b"OTTO", b"ttcf"):
        raise Refusal("is not a TrueType, OpenType or WOFF font", "Use the font's .ttf or .otf file.")
    tables = _directory(data, face.index)
    is_cut_short = any(offset + length > len(data) for _, offset, length in tables.values())
    needed = _NEEDED | {"loca"} if "glyf" in tables else _NEEDED
    if is_cut_short or not tables.keys() >= needed or not "".join(tables).isascii():
        raise Refusal(*_DAMAGED)
    if not (outlines := next((tables[tag] for tag in _OUTLINES if tag in tables), None)):
        raise Refusal("holds pictures of letters, and no outlines", "Choose another font.")
    # HarfBuzz draws what is left of a font that was overwritten, and says nothing. Many sound fonts have wrong
    # checksums, and some have blank letters; both together mean damage.
    font = Font(face)
    if not face.unicodes:
        raise Refusal("does not say which letters it has, or is damaged", "Use a Unicode version of the font.")
    if _checksum(data, *outlines[1:]) != outlines[0] and any(map(font.is_blank, font.characters)):
        raise Refusal(*_DAMAGED)
    if font.is_as_stored:
        try:
            font.cut_out([1])
        except RuntimeError:
            raise Refusal(*_DAMAGED) from None
    rights = int.from_bytes(face.reference_table("OS/2").data[8:10])
    if rights & _LICENCE == _RESTRICTED or rights & (_NO_SUBSETS | _BITMAPS_ONLY):
        raise Refusal("is marked by its maker as not to be embedded, or not in part", "Choose another font.")


def _directory(data: bytes, index: int) -> dict[str, list[int]]:
    """Each table's checksum, offset and length."""
    start = int.from_bytes(data[12 + 4 * index : 16 + 4 * index]) if data[:4] == b"ttcf" else 0
    entries = data[start + 12 : start + 12 + 16 * int.from_bytes(data[start + 4 : start + 6])]
    whole = entries[: len(entries) // 16 * 16]
    return {tag.decode("latin-1"): entry for tag, *entry in struct.iter_unpack(">4sIII", whole)}


@lru_cache(maxsize=1)  # the faces of a collection share their outlines
def _checksum(data: bytes, offset: int, length: int) -> int:
    return sum(sum(data[offset + n : offset + length : 4]) << 8 * (3 - n) for n in range(4)) % 2**32


def _edges(font: Font, character: str) -> list[tuple[Point, Point]]:
    contours = font.contours(font.shaper.get_nominal_glyph(ord(character)) or 0)
    rings = (flattened(contour, _FLATNESS * font.em) for contour in contours)
    return [edge for ring in rings for edge in pairwise([*ring, ring[0]])]


def _stroke_width(font: Font) -> float:
    """The usual width of its strokes in ems, as twice the area over the outline. A row of dots counts for half."""
    shown = (c for c in sorted(font.characters) if c.isalnum() and font.has({c}))
    widths = []
    for character in islice(shown, _SAMPLED):
        edges = _edges(font, character)
        area = abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges)) / 2
        widths.append(2 * area / (sum(dist(*edge) for edge in edges) or 1) / font.em)
    return median(widths or [1])


def _inked_spans(edges: list[tuple[Point, Point]], y: float) -> list[tuple[float, float]]:
    """The stretches of a level line that lie in ink, by the nonzero rule."""
    crossing = ((a, b) for a, b in edges if (a[1] <= y) != (b[1] <= y))
    turns = sorted((x0 + (y - y0) * (x1 - x0) / (y1 - y0), 1 if y1 > y0 else -1) for (x0, y0), (x1, y1) in crossing)
    spans, winding, start = list[tuple[float, float]](), 0, 0.0
    for x, turn in turns:
        if not winding:  # contours that abut are one span
            start = spans.pop()[0] if spans and x - spans[-1][1] < 1 else x
        if not (winding := winding + turn):
            spans.append((start, x))
    return spans


def _pieces_and_holes(font: Font, character: str) -> tuple[int, int]:
    """Counts a glyph's pieces and holes. Spans that touch are one piece; one that meets itself has closed a hole."""
    edges = _edges(font, character)
    low, high = (end((y for (_, y), _ in edges), default=0) for end in (min, max))
    rows = [_inked_spans(edges, low + (high - low) * (n + 0.5) / _ROWS) for n in range(_ROWS)]
    joined: dict[tuple[int, int], tuple[int, int]] = {}

    def piece(span: tuple[int, int]) -> tuple[int, int]:
        while span in joined:
            span = joined[span]
        return span

    holes = 0
    for row, (lower, upper) in enumerate(pairwise(rows)):
        touching = ((i, j) for i, a in enumerate(lower) for j, b in enumerate(upper) if a[0] <= b[1] and b[0] <= a[1])
        for i, j in touching:
            if (old := piece((row, i))) == (new := piece((row + 1, j))):
                holes += 1
            else:
                joined[new] = old
    return sum(map(len, rows)) - len(joined), holes


@lru_cache(maxsize=16)
def is_faint(font: Font) -> bool:
    """Whether the font is drawn in fine dots or hairlines, which vanish at the size of text."""
    return _stroke_width(font) < _FAINT


@lru_cache(maxsize=16)
def is_plain(font: Font) -> bool:
    """Whether a digit or letter can be read alone in a maze: it is firm and whole, and has its usual holes."""

    def is_odd(character: str) -> bool:
        pieces, holes = _pieces_and_holes(font, character)
        return pieces > 1 + (character == "0") or holes not in _HOLES[character]

    kinds = str.isdigit, str.isupper, str.islower
    groups = ([c for c in _HOLES if is_kind(c) and font.has({c})] for is_kind in kinds)
    is_unusual = any(sum(map(is_odd, group)) > _MOST_ODD * len(group) for group in groups)
    return not (_stroke_width(font) < _FIRM or is_unusual)
