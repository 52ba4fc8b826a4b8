"""A figure's few flat colors, and where each is."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from bookbuilder.art.artwork import Color
from bookbuilder.art.finding import masks
from bookbuilder.art.finding.ground import strongest
from bookbuilder.art.finding.masks import Levels, Mask

_MOST = 8
_APART = 42  # of 255: nearer colors are one
_LEAST_SHARE = 0.0015  # of the figure
_COLORFUL = 28  # between the strongest and the weakest of red, green and blue
_DARK = 95
_TEXTURED = 0.3
_FLAT = 14  # the most that a fill changes from pixel to pixel


class Tint(NamedTuple):
    color: Color
    where: Mask

    @property
    def is_colorful(self) -> bool:
        return max(self.color) - min(self.color) > _COLORFUL and not self.is_dark

    @property
    def is_dark(self) -> bool:
        return max(self.color) < _DARK

    @property
    def is_light(self) -> bool:
        """Enough for a dark line to show on it."""
        return max(self.color) > 1.25 * _DARK


def dark(colors: Levels) -> Mask:
    return strongest(colors) < _DARK


def usual(colors: Levels, where: Mask) -> Color:
    return _whole(np.median(colors[where], axis=0))


def is_textured(colors: Levels, figure: Mask) -> bool:
    """Like a photograph or crayon: much of it is neither flat nor gently shaded."""
    steps = strongest(colors[2::2, 2::2] - colors[:-2:2, :-2:2])
    inside = masks.shrunk(figure, 3)[2::2, 2::2]
    return bool((steps[inside] > _FLAT / 2).sum() > _TEXTURED * inside.sum())


def has_edge(fill: Tint, colors: Levels, figure: Mask) -> bool:
    """It is a thing of its own, and not a band of some shading."""
    rows, columns = np.nonzero(masks.rim(fill.where) & masks.shrunk(figure, 4))
    steps = [colors[rows + dy, columns + dx] - colors[rows - dy, columns - dx] for dy, dx in ((3, 0), (0, 3))]
    return len(rows) > 0 and bool(np.median(np.maximum(*map(strongest, steps))) > 0.8 * _APART)


def fills(colors: Levels, figure: Mask, pen: float) -> list[Tint]:
    """The largest first. Lines, and the blends along edges, give no color."""
    small = masks.calmed(Image.fromarray(colors.astype(np.uint8)).reduce(2), 7 if is_textured(colors, figure) else 1)
    calm = np.asarray(small, np.float32)
    steps = strongest(calm - np.roll(calm, 1, 0)) + strongest(calm - np.roll(calm, 1, 1))
    flat = masks.shrunk((steps < 2 * _FLAT) & figure[::2, ::2], max(1, round(pen / 4)))
    palette = _palette(calm[flat][::3], _LEAST_SHARE * figure.sum() / 12)
    if len(palette) < 2:
        return [Tint(_whole(color), figure) for color in palette]
    full = np.asarray(small.resize(figure.shape[::-1], Image.Resampling.BILINEAR), np.float32)[figure]
    nearest = np.full(figure.shape, -1)
    nearest[figure] = np.argmin([((full - color) ** 2) @ np.ones(3, np.float32) for color in palette], axis=0)
    # A blend of two colors may pass for a third, but only in a thin seam.
    masked = (nearest == k for k in range(len(palette)))
    found = [Tint(_whole(color), mask & masks.grown(masks.thick(mask, 2), 2)) for color, mask in zip(palette, masked)]
    return sorted(found, key=lambda fill: -fill.where.sum())


def _palette(samples: Levels, least: float) -> list[Levels]:
    """The commonest color takes those near it, and so on with the rest."""
    palette: list[Levels] = []
    while len(samples) > least and len(palette) < _MOST:
        boxes = (samples // 16).astype(int) @ np.array([256, 16, 1])
        color = samples[boxes == np.bincount(boxes).argmax()].mean(axis=0)
        near = strongest(samples - color) < _APART
        if near.sum() < least:
            break
        palette.append(np.median(samples[near], axis=0))
        samples = samples[~near]
    return palette


def _whole(color: Levels) -> Color:
    red, green, blue = (round(float(part)) for part in color)
    return red, green, blue
