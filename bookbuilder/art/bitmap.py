"""Black-and-white pictures on a fixed square canvas, one bit of a big integer to a pixel.

All is whole-number or plainly rounded arithmetic, so no library's version can change a maze's shape.
"""

from collections.abc import Iterator, Sequence
from math import ceil, isqrt

from bookbuilder.base.geometry import Box, Point, Transform

SIDE, MARGIN = 400, 40  # the margin leaves room to grow without wrapping into the next row
CANVAS = Box(0, 0, SIDE, SIDE).inset(MARGIN)
_ALL = (1 << SIDE * SIDE) - 1
# What spreads far must stop short of the edge, or it would come back in on the other side.
_OFF_THE_EDGE = sum(((1 << SIDE - 2) - 1) << row * SIDE + 1 for row in range(SIDE))

Bitmap = int
Polygon = Sequence[Point]


def filled(polygons: Sequence[Polygon]) -> Bitmap:
    """Polygons scaled to the canvas and filled by the nonzero rule."""
    fit = Transform.fitting(Box.around(p for polygon in polygons for p in polygon), CANVAS)
    return _scan([[fit.point(p) for p in polygon] for polygon in polygons])


def _scan(polygons: Sequence[Polygon]) -> Bitmap:
    crossings: dict[int, list[tuple[float, int]]] = {}
    for polygon in polygons:
        for (x0, y0), (x1, y1) in zip(polygon, [*polygon[1:], polygon[0]]):
            for row in range(ceil(min(y0, y1) - 0.5), ceil(max(y0, y1) - 0.5)):
                x = x0 + (x1 - x0) * (row + 0.5 - y0) / (y1 - y0)
                crossings.setdefault(row, []).append((x, 1 if y1 > y0 else -1))
    bitmap = 0
    for row, marks in crossings.items():
        bits = winding = last = 0
        for x, turn in sorted(marks):
            if winding:
                bits |= (1 << round(x)) - (1 << last)
            winding, last = winding + turn, round(x)
        bitmap |= bits << row * SIDE
    return bitmap


def _step(bitmap: Bitmap, diagonally: bool = False) -> Bitmap:
    wide = bitmap | bitmap << 1 | bitmap >> 1
    tall = wide if diagonally else bitmap
    return wide | tall << SIDE | tall >> SIDE


def grown(bitmap: Bitmap, pixels: int) -> Bitmap:
    for step in range(pixels):  # straight and diagonal steps in turn grow a nearly round edge
        bitmap = _step(bitmap, step % 2 == 1)
    return bitmap & _ALL


def shrunk(bitmap: Bitmap, pixels: int) -> Bitmap:
    return _ALL ^ grown(_ALL ^ bitmap, pixels)


def _reached(seed: Bitmap, within: Bitmap) -> Bitmap:
    while (more := _step(seed) & within) != seed:
        seed = more
    return seed


def solid(bitmap: Bitmap, gaps: int) -> Bitmap:
    """A line drawing filled from outside. Breaks of up to twice `gaps` in its lines do not leak."""
    return shrunk(_ALL ^ _reached(1, _ALL ^ grown(bitmap, gaps)), gaps)


def parts(bitmap: Bitmap) -> list[Bitmap]:
    """Separate pieces, the largest first."""
    found = []
    while bitmap:
        found.append(_reached(bitmap & -bitmap, bitmap))
        bitmap ^= found[-1]
    return sorted(found, key=int.bit_count, reverse=True)


def despeckled(bitmap: Bitmap, share: float) -> Bitmap:
    """Without pieces and pinholes smaller than that share of the largest piece."""
    pieces = parts(bitmap)
    least = share * pieces[0].bit_count()
    bitmap = sum(piece for piece in pieces if piece.bit_count() >= least)
    return bitmap | sum(hole for hole in parts(_ALL ^ bitmap) if hole.bit_count() < least / 4)


def joined(bitmap: Bitmap, thickness: int) -> Bitmap:
    """One piece: bars span the shortest gaps."""
    while len(pieces := parts(bitmap)) > 1:
        rest, waves = bitmap ^ pieces[0], [pieces[0]]
        while not waves[-1] & rest:
            waves.append(_step(waves[-1], len(waves) % 2 == 0) & _OFF_THE_EDGE)
        touching = list(pixels(waves[-1] & rest))
        x, y = touching[len(touching) // 2]
        bar = tip = 1 << y * SIDE + x
        for wave in reversed(waves[:-1]):
            near = _step(tip) & wave or _step(tip, True) & wave
            tip = near & -near
            bar |= tip
        # A dot or an accent keeps its shape only if its bar is much thinner than itself.
        piece = next(piece for piece in pieces[1:] if piece & bar)
        bitmap |= grown(bar, max(2, min(thickness // 2, isqrt(piece.bit_count()) // 7)))
    return bitmap


def as_text(bitmap: Bitmap) -> str:
    """A "1" or "0" for each pixel, row after row from the bottom."""
    return f"{bitmap:0{SIDE * SIDE}b}"[::-1]


def pixels(bitmap: Bitmap) -> Iterator[tuple[int, int]]:
    text, at = as_text(bitmap), -1
    while (at := text.find("1", at + 1)) >= 0:
        yield at % SIDE, at // SIDE


def edges(bitmap: Bitmap) -> list[list[Point]]:
    """Loops along the pixels' edges, with the ink on their left."""
    onward: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for beyond, (x0, y0, x1, y1) in (
        (bitmap << SIDE, (0, 0, 1, 0)),
        (bitmap >> 1, (1, 0, 1, 1)),
        (bitmap >> SIDE, (1, 1, 0, 1)),
        (bitmap << 1, (0, 1, 0, 0)),
    ):
        for x, y in pixels(bitmap & ~beyond):
            onward.setdefault((x + x0, y + y0), []).append((x + x1, y + y1))
    loops = []
    for corner in onward:
        loop: list[Point] = []
        while onward[corner]:
            loop.append(corner)
            corner = onward[corner].pop()
        if loop:
            loops.append(loop)
    return loops


def bounds(bitmap: Bitmap) -> Box:
    return Box.around(corner for loop in edges(bitmap) for corner in loop)
