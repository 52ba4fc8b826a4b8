"""clips.zip holds the pictures that the catalog names, so that a book with only those needs no geometry library.

scripts/clips.py makes it. Each member is JSON, with every point given as the step from the one before.
"""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from io import BytesIO
from itertools import accumulate, chain
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bookbuilder.art.subjects import Clip, Curves
from bookbuilder.base.bundled import DATA
from bookbuilder.catalog.colors import from_rgb

FILE = DATA / "ready-made/clips.zip"


def member(character: str) -> str:
    return "-".join(f"{ord(part):x}" for part in character)


@cache
def bundle() -> ZipFile:
    """The zip file, held in memory, since workers that are forked would share one place in an open file."""
    return ZipFile(BytesIO(FILE.read_bytes()))


def as_steps(curves: Curves) -> tuple[str, list[int]]:
    return curves.steps, [now - before for now, before in zip(curves.numbers, (0, 0, *curves.numbers))]


def from_steps(steps: str, moves: list[int]) -> Curves:
    return Curves(steps, tuple(chain.from_iterable(zip(accumulate(moves[::2]), accumulate(moves[1::2])))))


def zipped(members: Mapping[str, object]) -> bytes:
    with ZipFile(data := BytesIO(), "w") as archive:
        for name, fields in members.items():
            archive.writestr(ZipInfo(name), json.dumps(fields, separators=(",", ":")), ZIP_DEFLATED, 9)
    return data.getvalue()


def packed(clips: Mapping[str, Clip]) -> bytes:
    def fields(clip: Clip) -> object:
        hull, outline, holes, colors, lines, darks = clip
        layers = [(as_steps(area), ink) for area, ink in colors]
        return hull, as_steps(outline), as_steps(holes), layers, list(map(as_steps, lines)), as_steps(darks)

    return zipped({member(character): fields(clip) for character, clip in sorted(clips.items())})


def drawn(character: str) -> Clip:
    """A clip drawn from the font. It holds inks, since separating colors takes longer than reading a whole clip."""
    from bookbuilder.art.color.clips import make_clip

    clip = make_clip(character)
    inks = (from_rgb(int(red), int(green), int(blue), light_greys=True) for _, (red, green, blue) in clip.colors)
    return clip._replace(colors=tuple(zip((area for area, _ in clip.colors), inks)))


@lru_cache(maxsize=1024)
def clip_of(character: str) -> Clip:
    """The clip of anything that `emoji.find` returns: ready-made, or else drawn now."""
    try:
        hull, outline, holes, colors, lines, darks = json.loads(bundle().read(member(character)))
    except KeyError:
        return drawn(character)
    layers = tuple((from_steps(*area), tuple(ink)) for area, ink in colors)
    corners, by_size = tuple(map(tuple, hull)), tuple(from_steps(*some) for some in lines)
    return Clip(corners, from_steps(*outline), from_steps(*holes), layers, by_size, from_steps(*darks))
