"""Rubs out the lines of ruled and squared paper, at any slant."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bookbuilder.art.finding import masks
from bookbuilder.art.finding.masks import Labels, Levels, Mask

_FEWEST, _MOST = 6, 200  # lines
_THIN = 4  # half the width of the widest, in pixels
_VOTERS, _SLANTS, _BIN = 6000, 540, 3  # for Hough's transform
_MISSES = 8  # the search ends after so many lines in a row that are no rules
_INKED, _BARE = 0.8, 0.2  # the shares of its way across the sheet that a rule is in ink, and is alone
_DARKER = 1.3  # a stroke that crosses a rule stays if it is so much stronger
_ASKEW = 0.14  # radians, for perspective
_WIDER = 1.7
_ACROSS = np.arange(-_THIN - 1, _THIN + 2)


class _Rule(NamedTuple):
    pixels: tuple[Labels, Labels]  # their rows and columns: across it, for each step along it
    slant: float


def unruled(contrast: Levels, least: float, within: Mask) -> Levels:
    ink = contrast > least
    thin = ink & ~masks.grown(masks.thick(ink, _THIN), 1)
    if masks.rim(thin).sum() < _FEWEST * min(ink.shape):
        return contrast
    rules = _square_to_each_other(list(_rules(ink, thin, within)))
    if len(rules) < _FEWEST:
        return contrast
    ceiling = np.zeros_like(contrast)
    for rule in rules:
        across, alone = contrast[rule.pixels], thin[rule.pixels].any(axis=1)
        peaks, totals = across.max(axis=1), across.sum(axis=1)
        most = _DARKER * np.quantile(peaks[alone], 0.7) + least / 2
        # A stroke that is no stronger than the rule shows only as more ink across it.
        is_crossed = (peaks < most) & (totals > _WIDER * np.median(totals[alone]))
        ceiling[rule.pixels] = np.maximum(ceiling[rule.pixels], (most * ~is_crossed)[:, None])
    # A pale fill is no rule, though one may run through it.
    return np.where((contrast < ceiling) & ~masks.thick(ink, _THIN + 2), 0, contrast)


def _square_to_each_other(rules: list[_Rule]) -> list[_Rule]:
    quarters = np.exp(4j * np.array([rule.slant for rule in rules]))
    return [rule for rule, off in zip(rules, np.angle(quarters * quarters.sum().conj()) / 4) if abs(off) < _ASKEW]


def _rules(ink: Mask, thin: Mask, within: Mask) -> Iterator[_Rule]:
    """Each thin pixel votes for the lines through it, and withdraws once its own is found."""
    points = np.argwhere(thin).astype(np.float32)
    points = points[np.arange(min(_VOTERS, len(points))) * 104729 % len(points)]  # a prime stride shuns the pattern
    angles = np.arange(_SLANTS) * np.pi / _SLANTS
    normals = np.array([np.cos(angles), np.sin(angles)], np.float32)
    reach = float(np.hypot(*ink.shape))
    bins = int(2 * reach / _BIN) + 1
    ballots = ((points @ normals + reach) / _BIN).astype(np.int32) + np.arange(_SLANTS) * bins
    votes, free, misses = np.bincount(ballots.ravel()), np.ones(len(points), bool), 0
    for _ in range(_MOST):
        best = int(votes.argmax())
        if votes[best] < 8 or misses == _MISSES:
            return
        near = free & (ballots[:, best // bins] == best)
        for _ in range(2):
            middle = points[near].mean(axis=0)
            along, across = np.linalg.svd(points[near] - middle, full_matrices=False)[2]
            near |= free & (abs((points - middle) @ across) < _BIN)
        np.subtract.at(votes, ballots[near].ravel(), 1)
        free &= ~near
        rule = _band(middle, along, within)
        inked, bare = (mask[rule.pixels][:, abs(_ACROSS) < _BIN].max(axis=1) for mask in (ink, thin))
        is_rule = inked.sum() > _INKED * len(inked) and bare.sum() > _BARE * len(bare)
        misses = 0 if is_rule else misses + 1
        if is_rule:
            yield rule


def _band(middle: Levels, along: Levels, within: Mask) -> _Rule:
    major, longest = int(abs(along).argmax()), max(within.shape)
    line = np.rint(middle + np.outer(np.arange(-longest, longest), along / along[major])).astype(np.intp)
    line = line[((line >= 0) & (line < within.shape)).all(axis=1)]
    line = line[within[line[:, 0], line[:, 1]]]
    rows, columns = (
        np.clip(line[:, axis, None] + _ACROSS * (axis != major), 0, within.shape[axis] - 1) for axis in (0, 1)
    )
    return _Rule((rows, columns), float(np.arctan2(*along)))
