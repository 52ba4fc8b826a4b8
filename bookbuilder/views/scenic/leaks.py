"""Finds broken edges as water would. Each doorway is shut with a line, which leaves the paper in pieces.

No piece may then join two cells that no passage joins, or run far from its own.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bookbuilder.art.finding.masks import labelled
from bookbuilder.base.geometry import Box
from bookbuilder.carve.maze import Forest
from bookbuilder.mesh.cells import Passage
from bookbuilder.proof.ink.tones import PAPER, WALL, Disc, Tones

_SLANTS = np.array([0, 0.25, -0.25, 0.5, -0.5])  # radians from square across a way: tried for the line that shuts it
_STRIDE = 0.7  # pixels: a longer one could step over a hairline


class Door(NamedTuple):
    middle: complex
    way: complex  # through it, of any length
    may_slant: bool = True  # not by the arrow at the start, which a slanting line would meet


class Enclosure(NamedTuple):
    """A cell or a clearing."""

    middle: complex
    points: Sequence[complex]  # on its own paper, unless something is printed there
    bounds: Box  # round all of that paper


def _across(
    tones: Tones, edges: NDArray[np.bool], doors: Sequence[Door], widths: tuple[float, float]
) -> NDArray[np.intp]:
    """The pixels of the shortest line through each doorway from edge to edge. It passes through any arrow there."""
    steps = np.arange(0, 2 * widths[1], _STRIDE * tones.pixel)
    middles, ways, may_slant = np.array(doors).T[:, :, None, None]
    left, count = 1j * np.exp(1j * _SLANTS[:, None] * may_slant), len(_SLANTS)
    aside = np.concatenate([left, -left], axis=1)
    pixels = tones.indexes(middles + ways / abs(ways) * aside * steps)
    is_ink = edges.take(pixels) | (steps < widths[0] / 4)
    is_edge = is_ink & ~np.logical_and.accumulate(is_ink, axis=2)
    reach = np.where(is_edge.any(axis=2), is_edge.argmax(axis=2), 2 * len(steps))
    best = (reach[:, :count] + reach[:, count:]).argmin(axis=1)[:, None] + [0, count]
    each = np.arange(len(doors))[:, None]
    return np.asarray(pixels[each, best][np.arange(len(steps)) <= reach[each, best][:, :, None]])


def _extents(pieces: NDArray[np.intp]) -> NDArray[np.intp]:
    """For each piece, its least column and row, and the negatives of its greatest."""
    rows, columns = np.nonzero(np.diff(pieces, axis=1, prepend=0, append=0))
    extents = np.full((pieces.max() + 1, 4), pieces.size)
    for column in (np.maximum(columns - 1, 0), np.minimum(columns, pieces.shape[1] - 1)):
        np.minimum.at(extents, pieces[rows, column], np.stack([column, rows, -column, -rows], axis=1))
    return extents


def _larger_than(size: float, ink: NDArray[np.bool]) -> NDArray[np.bool]:
    """The blots of that ink which are more than so many pixels across."""
    extents = _extents(blots := labelled(ink))
    is_large: NDArray[np.bool] = (-extents[:, 2:] - extents[:, :2]).max(axis=1) > size
    return ink & is_large[blots]


def clear_dots(tones: Tones, size: float) -> None:
    """Makes ink read as paper from now on, where it stands alone and is no more than so many units across."""
    ink = tones.pixels == WALL
    tones.pixels[ink & ~_larger_than(size / tones.pixel, ink)] = PAPER


def leaking(
    tones: Tones,
    enclosures: Sequence[Enclosure],
    joined: Sequence[Passage],
    doors: Sequence[Door],
    widths: tuple[float, float],
    rings: Sequence[Disc] = (),
) -> list[complex]:
    """The middle of each enclosure that leaks. `joined` are pairs of their numbers.

    `widths` are those of a way, and of the widest way or pad. A line that shuts a doorway passes through any of
    the `rings`, which it erases: in a wide doorway, one that stopped there would leave the way round it open.
    """
    paper = tones.pixels == PAPER
    tones.clear(rings)
    edges = tones.pixels == WALL
    if not (broken := _broken(tones, paper, _across(tones, edges, doors, widths), enclosures, joined)):
        return []
    # A line may have stopped at a thing that hangs in the way. Those are slow to tell from edges, so it is done last.
    edges = _larger_than(widths[0] / tones.pixel, edges)
    broken &= _broken(tones, paper, _across(tones, edges, doors, widths), enclosures, joined)
    return [enclosures[number].middle for number in sorted(broken)]


def _broken(
    tones: Tones,
    paper: NDArray[np.bool],
    lines: NDArray[np.intp],
    enclosures: Sequence[Enclosure],
    joined: Sequence[Passage],
) -> set[int]:
    """The numbers of the enclosures that leak, once the pixels of those lines are shut."""
    (shut := paper.copy()).put(lines, False)
    pieces = labelled(shut)
    numbers = [number for number, enclosure in enumerate(enclosures) for _ in enclosure.points]
    found = pieces.take(tones.indexes(np.array([point for enclosure in enclosures for point in enclosure.points])))
    owners: dict[int, set[int]] = {}
    for piece, number in zip(found.tolist(), numbers):
        owners.setdefault(piece, set()).add(number)
    owners.pop(0, None)
    corners = [(complex(box.left, box.top), complex(box.right, box.bottom)) for _, _, box in enclosures]
    rows, columns = np.divmod(tones.indexes(np.array(corners)), pieces.shape[1])
    limits = np.stack([columns[:, 0], rows[:, 0], -columns[:, 1], -rows[:, 1]], axis=1)
    extents, broken = _extents(pieces), set[int]()
    for piece, own in owners.items():
        if (extents[piece] < limits[list(own)].min(axis=0)).any() or not _are_joined(own, joined, len(enclosures)):
            broken |= own
    return broken


def _are_joined(some: set[int], joined: Sequence[Passage], count: int) -> bool:
    """Whether passages join those enclosures by way of no other. A slanting line may leave them one piece."""
    return len(some) == 1 or len(Forest(count).grow(filter(some.issuperset, joined)).passages) == len(some) - 1
