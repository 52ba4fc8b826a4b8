"""Marks as SVG: plain paths with presentation attributes, which drawing programs and browsers show alike."""

from base64 import b64encode
from collections.abc import Hashable, Iterable
from functools import lru_cache
from io import BytesIO

from bookbuilder.art.paths import POINTS, PathData
from bookbuilder.base.geometry import Box, Transform
from bookbuilder.catalog.colors import Ink, on_screen
from bookbuilder.marks.marks import MITER_LIMIT, Group, Image, Link, Mark, Path, Sheet, Stamp, Text
from bookbuilder.marks.text import outlines

_ON_SCREEN = 1 / 3  # of the most pixels to an inch that an image has on paper
_COMMANDS = {"m": "M", "l": "L", "c": "C", "h": "Z"}
_PATTERNS = {ord(step): command + " ".join(["%.2f %.2f"] * POINTS[step]) for step, command in _COMMANDS.items()}


def svg(sheet: Sheet, for_screen: bool = False) -> bytes:
    """A sheet as an SVG file. Text becomes outlines, and links are left out. `for_screen` makes its images light."""
    width, height = (f"{side:.2f}" for side in sheet.size)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}">\n'
        f"{_Writer(for_screen).element(Group(sheet.marks, (1, 0, 0, -1, 0, sheet.size[1])))}\n</svg>\n"
    ).encode()


def _color(ink: Ink | None) -> str:
    return f"#{on_screen(ink).hex()}" if ink else "none"


def _path_commands(data: PathData, at: Transform) -> str:
    """One pattern formats every number at once, since the studio writes a page at each click."""
    (scale, dx, dy), numbers = at, list(data.numbers)
    numbers[::2], numbers[1::2] = [x * scale + dx for x in numbers[::2]], [y * scale + dy for y in numbers[1::2]]
    return data.steps.translate(_PATTERNS) % tuple(numbers)


def _path(path: Path) -> str:
    attributes = [f'd="{_path_commands(path.data, path.at)}" fill="{_color(path.fill)}"']
    if path.even_odd:
        attributes.append('fill-rule="evenodd"')
    if pen := path.stroke:
        attributes.append(f'stroke="{_color(pen.ink)}" stroke-width="{pen.width:.2f}" stroke-linecap="{pen.cap}"')
        attributes.append(f'stroke-linejoin="{pen.join}" stroke-miterlimit="{MITER_LIMIT}"')
        if pen.dash:
            attributes.append(f'stroke-dasharray="{" ".join(f"{length:.2f}" for length in pen.dash)}"')
    return f"<path {' '.join(attributes)}/>"


def _data_address(mark: Image, kind: str, **options: int) -> str:
    from PIL.Image import frombytes

    from bookbuilder.render import pixels

    mode, strips = ("RGB", pixels.in_rgb(mark)) if mark.color else ("L", pixels.in_grey(mark))
    image = frombytes(mode, pixels.size_of(mark), b"".join(strip.tobytes() for strip in strips))
    image.save(data := BytesIO(), kind, **options)
    return f"data:image/{kind};base64,{b64encode(data.getvalue()).decode()}"


@lru_cache(maxsize=16)
def _light_data_address(mark: Image) -> str:
    box = Box(0, 0, mark.box.width * _ON_SCREEN, mark.box.height * _ON_SCREEN)
    return _data_address(mark._replace(box=box), "jpeg", quality=90, subsampling=0)


def _image(mark: Image, for_screen: bool) -> str:
    box = mark.box
    return (
        f'<image transform="matrix(1 0 0 -1 {box.left:.2f} {box.top:.2f})" '
        f'width="{box.width:.2f}" height="{box.height:.2f}" '
        f'xlink:href="{_light_data_address(mark) if for_screen else _data_address(mark, "png")}"/>'
    )


class _Writer:
    def __init__(self, for_screen: bool) -> None:
        self._for_screen = for_screen
        self._symbols: dict[Hashable, str] = {}
        self._clips = 0

    def element(self, mark: Mark) -> str:
        match mark:
            case Path():
                return _path(mark) if mark.data else ""
            case Text():
                return self._within("<g>", outlines(mark))
            case Image():
                return _image(mark, self._for_screen)
            case Link():
                return ""
            case Group():
                return self._group(mark)
            case Stamp():
                return self._stamp(mark)

    def _within(self, opening: str, marks: Iterable[Mark]) -> str:
        return "\n".join([opening, *filter(None, map(self.element, marks)), "</g>"])

    def _group(self, group: Group) -> str:
        opening = f'<g transform="matrix({" ".join(f"{value:.6f}" for value in group.matrix)})"'
        if not group.clip:
            return self._within(f"{opening}>", group.marks)
        self._clips += 1
        clip = f'<clipPath id="clip{self._clips}"><path d="{_path_commands(group.clip, Transform())}"/></clipPath>\n'
        return clip + self._within(f'{opening} clip-path="url(#clip{self._clips})">', group.marks)

    def _stamp(self, stamp: Stamp) -> str:
        """A symbol's first use is its definition, so that a file with no repeats is all plain paths."""
        (key, marks, _), (scale, dx, dy) = stamp
        if name := self._symbols.get(key):
            drawn = f'<use xlink:href="#{name}"/>'
        else:
            name = self._symbols[key] = f"symbol{len(self._symbols) + 1}"
            drawn = self._within(f'<g id="{name}">', marks)
        return f'<g transform="matrix({scale:.8f} 0 0 {scale:.8f} {dx:.3f} {dy:.3f})">\n{drawn}\n</g>'
