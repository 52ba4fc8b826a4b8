"""clips.zip holds the pictures that the catalog names, so that a book with only those needs no geometry library.

scripts/clips.py makes it. Each member is JSON, with every point given as the step from the one before.
"""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from io import BytesIO
from itertools import accumulate, chain
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bookbuilder.art.clipart.clip import Clip, Curves
from bookbuilder.catalog.colors import from_rgb

FILE = Path(__file__).with_name("clips.zip")


def member(character: str) -> str:
    return "-".join(f"{ord(part):x}" for part in character)


@cache
def bundle() -> ZipFile:
    """In memory, since workers that are forked would share one place in an open file."""
    return ZipFile(BytesIO(FILE.read_bytes()))


def _spelled(curves: Curves) -> tuple[str, list[int]]:
    return curves.steps, [now - before for now, before in zip(curves.numbers, (0, 0, *curves.numbers))]


def _read(steps: str, moves: list[int]) -> Curves:
    return Curves(steps, tuple(chain.from_iterable(zip(accumulate(moves[::2]), accumulate(moves[1::2])))))


def packed(clips: Mapping[str, Clip]) -> bytes:
    with ZipFile(data := BytesIO(), "w") as archive:
        for character, (hull, outline, holes, colors, lines, darks) in sorted(clips.items()):
            layers = [(_spelled(area), ink) for area, ink in colors]
            fields = (hull, _spelled(outline), _spelled(holes), layers, list(map(_spelled, lines)), _spelled(darks))
            archive.writestr(ZipInfo(member(character)), json.dumps(fields, separators=(",", ":")), ZIP_DEFLATED, 9)
    return data.getvalue()


def drawn(character: str) -> Clip:
    """From the font, with its colors as inks: separating them takes longer than reading a whole clip."""
    from bookbuilder.art.clipart.making import made

    clip = made(character)
    inks = (from_rgb(int(red), int(green), int(blue), light_greys=True) for _, (red, green, blue) in clip.colors)
    return clip._replace(colors=tuple(zip((area for area, _ in clip.colors), inks)))


@lru_cache(maxsize=1024)
def clip_of(character: str) -> Clip:
    """For anything that `emoji.find` returns."""
    try:
        hull, outline, holes, colors, lines, darks = json.loads(bundle().read(member(character)))
    except KeyError:
        return drawn(character)
    layers = tuple((_read(*area), tuple(ink)) for area, ink in colors)
    return Clip(
        tuple(map(tuple, hull)),
        _read(*outline),
        _read(*holes),
        layers,
        tuple(_read(*some) for some in lines),
        _read(*darks),
    )
