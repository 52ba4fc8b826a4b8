"""The artwork of any shape, the color that is washed under its maze, and a text as fat letters, measured in ems."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import dist
from typing import Any

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from bookbuilder.art import cast
from bookbuilder.art.artwork import SIDE, Artwork, Layer, areas, close_up, closed, enclosed, plain, points_over
from bookbuilder.art.color.figure import emoji_artwork
from bookbuilder.art.color.lineart import is_shade, lab
from bookbuilder.art.drawings.figure import drawn_artwork
from bookbuilder.art.subjects import GEOMETRIC_SHAPES, INVERTED, Color, OwnImage, Shape
from bookbuilder.base.errors import Refusal
from bookbuilder.base.files import OwnFile
from bookbuilder.base.geometry import Box, Point, Transform, heading
from bookbuilder.typeset.breaks import clusters
from bookbuilder.typeset.lines import Typeface
from bookbuilder.typeset.own_fonts import FAT, is_faint, own_font

_FONTS = ("Baloo2_800ExtraBold", "Nunito_800ExtraBold", "Fredoka_600SemiBold")
_FLATNESS, _CRACK = 0.00015, 0.002  # how far a chord may stray; half the widest gap in a letter that is closed
_LONGEST_ROW = 13  # letters
_BREAK = re.compile(r"(?<=[-‐]) *(?=\S)| +")
_SAMPLES = 48  # along each side of the body's bounds
_ONE_COLOR = 24  # the most lightness between the shades of one color
_COLORFUL, _COLORFUL_WEIGHT = 20, 2.5  # above this chroma, a color counts so many times as much as a grey
_LEAST_SECOND = 0.3  # of what the first color counts for
_LEAST_APART = 0.3  # of the body's size: colors whose middles are nearer are mingled, as stripes are

Row = list[MultiPolygon]
"""Letters from left to right, each with its dots and accents."""


@lru_cache(maxsize=8)
def _face(font: OwnFile | None) -> Typeface:
    return Typeface((own_font(font, FAT), *_FONTS) if font else _FONTS, bold=True)


def runs_leftward(text: str) -> bool:
    return _face(None).runs_leftward(text)


@lru_cache(maxsize=64)
def row_of(text: str, font: OwnFile | None) -> Row:
    """The letters of a text on one line, in the user's font or else in ours."""
    letters, accents = list[BaseGeometry](), list[BaseGeometry]()
    try:
        line = _face(font).line(text)
    except Refusal as refusal:  # the book's fonts decide no mazes
        remedy = "Remove it, or name a font file that has it: shape: {text: ..., font: FILE}"
        raise Refusal(refusal.cause, remedy, refusal.key) from None
    for run_font, glyphs in line.runs:
        for number, x, y, typed in glyphs:
            placing = np.array([[1 / run_font.em, 0, x], [0, 1 / run_font.em, y], [0, 0, 1]])
            area = enclosed(run_font.contours(number), placing, _FLATNESS)
            if not area.is_empty:
                (letters if unicodedata.category(typed[0])[0] != "M" else accents).append(area)
    if not letters:
        raise Refusal("this text has nothing to draw", "Use letters or digits.")
    for accent in accents:
        owner = min(range(len(letters)), key=lambda n: abs(letters[n].centroid.x - accent.centroid.x))
        letters[owner] = letters[owner].union(accent)
    return [areas(closed(letter, _CRACK)) for letter in letters]


def lines_of(text: str) -> list[str]:
    """A text broken into lines: one for each word, and two for a very long one. Short words share a line."""
    lines: list[str] = []
    words = _BREAK.split(text)
    longest = max(len(clusters(word)) for word in words)
    for word in words:
        letters = clusters(word)
        last = lines[-1] if lines else ""
        joined = last + word if last.endswith(("-", "‐")) else f"{last} {word}"
        if lines and len(clusters(joined)) <= longest + 1:
            lines[-1] = joined
        elif len(letters) > _LONGEST_ROW and not runs_leftward(word):
            half = (len(letters) + 1) // 2
            lines += ("".join(letters[:half]) + "-", "".join(letters[half:]))
        else:
            lines.append(word)
    return lines


@lru_cache(maxsize=64)
def artwork(shape: Shape) -> Artwork:
    if shape.kind == "figure":
        return _geometric(**GEOMETRIC_SHAPES[shape.name])
    if shape.is_picture:
        return drawn_artwork(shape.name) if cast.is_drawn(shape.name) else emoji_artwork(shape.name)
    if shape.image:
        from bookbuilder.art.finding.tracing import traced

        return traced(shape.image, shape.variation == INVERTED).art
    return plain(_on_canvas(shapely.union_all(row_of(shape.name, shape.font))))


@lru_cache(maxsize=64)  # every maze in the shape asks
def artwork_for_maze(shape: Shape) -> Artwork:
    """The artwork for a new maze. It refuses files that a recorded maze may still be printed from."""
    if shape.image:
        from bookbuilder.art.images import color_fault

        if fault := color_fault(shape.image):
            raise fault
    if shape.font and not shape.is_name and is_faint(own_font(shape.font, FAT)):
        raise Refusal(f"{shape.font.path.name} is too thin to hold a maze", "Use a bold font, or leave the font out.")
    return close_up(artwork(shape)) if shape.image else artwork(shape)


def artwork_to_print(shape: Shape) -> Artwork:
    """The artwork of a recorded maze, in the colors that an image's profile gives it."""
    if not shape.image:
        return artwork(shape)
    from bookbuilder.art.finding.tracing import in_true_colors

    try:
        art = artwork(shape)
    except Refusal:  # an earlier release found a figure in it, and that maze has its own outline
        return plain(shapely.box(0, 0, SIDE, SIDE))
    return in_true_colors(art, shape.image)


def is_ambiguous(image: OwnImage) -> bool:
    """Whether an image's figure and its ground could change places."""
    from bookbuilder.art.finding.tracing import traced

    try:
        return traced(image, False).is_ambiguous
    except Refusal:
        return False


def _geometric(color: str, solids: list[dict[str, Any]], holes: Sequence[dict[str, Any]] = ()) -> Artwork:
    """The artwork of a table in geometric-shapes.toml."""
    solid = shapely.union_all([Polygon(loop) for keys in solids for loop in _loops(**keys)])
    hollow = shapely.union_all([Polygon(loop[::-1]) for keys in holes for loop in _loops(**keys)])
    art = plain(_on_canvas(solid.difference(hollow)))
    red, green, blue = bytes.fromhex(color)
    return art._replace(layers=(Layer(art.silhouette, (red, green, blue)),))


def _loops(corners: int = 0, radius: float = 1, waist: float = 1, first: float = 0.25, **keys: Any) -> list[Any]:
    """The corners of each copy of a solid or a hole."""
    if "points" in keys:
        return [np.array([point.split() for point in keys["points"].split(",")], float)]
    ways = np.array([heading(first + k / corners) for k in range(corners)])
    ways[1::2] *= waist
    ways[:, 0] *= keys.get("width", 1)
    return [ways * radius + center for center in keys.get("at", [(0, 0)])]


def _on_canvas(area: BaseGeometry) -> BaseGeometry:
    scale, dx, dy = Transform.fitting(Box(*area.bounds), Box(0, 0, SIDE, SIDE))
    return affinity.affine_transform(area, (scale, 0, 0, scale, dx, dy))


def wash(art: Artwork) -> list[tuple[Color, Point]]:
    """The colors under a figure's maze: the body's main one, and a second if that has an end of the body to itself.

    Each comes with the middle of where it shows. One fades into the other, since an edge would read as a wall.
    """
    x, y = points_over(art.body or art.silhouette, _SAMPLES)
    topmost = np.full(len(x), -1)
    for number, layer in enumerate(art.layers):
        topmost[shapely.contains_xy(layer.area, x, y)] = number
    samples = [(art.layers[number].color, at) for number, at in zip(topmost, zip(x, y)) if number >= 0]
    places: dict[Color, list[Point]] = {}
    for color, _ in Counter(color for color, _ in samples).most_common():
        main = next((other for other in places if is_shade(lab(color), lab(other), _ONE_COLOR)), color)
        places.setdefault(main, []).extend(at for shown, at in samples if shown == color)

    def weight(color: Color) -> float:
        return len(places[color]) * (_COLORFUL_WEIGHT if lab(color).chroma > _COLORFUL else 1)

    found = [(color, tuple(np.mean(places[color], axis=0).tolist())) for color in sorted(places, key=weight)[::-1][:2]]
    if len(found) < 2:
        return found
    ((first, here), (second, there)), size = found, np.ptp([at for _, at in samples], axis=0).max()
    is_large = weight(second) > _LEAST_SECOND * weight(first)
    return found if is_large and dist(here, there) > _LEAST_APART * size else found[:1]
