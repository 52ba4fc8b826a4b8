"""The pictures of some mazes, for the pages that introduce them."""

from collections.abc import Sequence

from bookbuilder.config.assets import Pair
from bookbuilder.plan.entries import Entry


def drawn_pairs(some: Sequence[Entry]) -> list[Pair]:
    """Their pictures, for decoration. Users' own images are left out: they may be too coarse to print larger."""
    pairs = (entry.pair for entry in some)
    return list(dict.fromkeys(p for p in pairs if p and isinstance(p.start, str) and isinstance(p.finish, str)))
