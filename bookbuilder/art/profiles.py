"""Conversions by color profile: between sRGB and our press's inks, and from what a user's image is stored in.

press.icc is made by scripts/press_profile.sh from the characterization data of ANSI/CGATS/SWOP TR 003-2007
(copyright 2007, NPES), which may be used so if that report is named as the source.
"""

import struct
from collections.abc import Callable
from functools import cache, lru_cache
from io import BytesIO

from PIL import Image, ImageCms

from bookbuilder.base.bundled import DATA

PROFILE = DATA / "press/press.icc"
INTENT, FLAGS = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
_DISPLAY_P3 = 12  # the number by which a HEIC file may name its primaries, in place of a profile
_P3_PRIMARIES = ((0.51512, 0.24120, -0.00105), (0.29198, 0.69225, 0.04189), (0.15710, 0.06657, 0.78407))  # XYZ, D50
_BLACK_FROM = 230  # of 255: from here to solid black ink, a color sinks to the screen's own black
_COLOR_KEPT = [255 if black < _BLACK_FROM else 255 * (255 - black) // (255 - _BLACK_FROM) for black in range(256)]


@cache
def _press_transform(to_press: bool) -> ImageCms.ImageCmsTransform:
    ends = [(ImageCms.createProfile("sRGB"), "RGB"), (ImageCms.getOpenProfile(str(PROFILE)).profile, "CMYK")]
    (source, source_mode), (target, target_mode) = ends if to_press else ends[::-1]
    return ImageCms.buildTransform(source, target, source_mode, target_mode, INTENT, FLAGS)


def in_inks(image: Image.Image) -> Image.Image:
    """An sRGB image in CMYK. Pillow's own `apply` would also spend a millisecond on copying the profile."""
    inks = Image.new("CMYK", image.size)
    _press_transform(True).transform.apply(image.getim(), inks.getim())
    return inks


def as_printed(inks: Image.Image) -> Image.Image:
    """A CMYK image in sRGB."""
    image = Image.new("RGB", inks.size)
    _press_transform(False).transform.apply(inks.getim(), image.getim())
    return image


def to_srgb(file: Image.Image) -> Callable[[Image.Image], Image.Image]:
    """The conversion to sRGB, as RGBA, for parts of an open file. It takes CMYK if the file is that, and else RGBA.

    A file with no profile, a damaged one or one for other channels is taken to be in sRGB, or in our press's inks.
    """
    mode = "CMYK" if file.mode == "CMYK" else "L" if Image.getmodebase(file.mode) == "L" else "RGBA"
    profile = file.info.get("icc_profile")
    if not profile and file.info.get("nclx_profile", {}).get("color_primaries") == _DISPLAY_P3:
        profile = with_primaries(_P3_PRIMARIES)
    transform = _file_transform(profile, mode) if isinstance(profile, bytes) else None
    if mode == "CMYK":
        return lambda inks: _with_true_black(inks, transform.apply(inks) if transform else as_printed(inks))
    if transform and mode == "L":
        greys = transform.apply(Image.frombytes("L", (256, 1), bytes(range(256)))).convert("L").tobytes()
        return lambda part: part.point([*greys * 3, *range(256)])
    return transform.apply if transform else lambda part: part


@lru_cache(maxsize=16)
def _file_transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    # The shortcut is coarse in the shadows, and saves nothing on 256 greys.
    flags = FLAGS | ImageCms.Flags.NOOPTIMIZE if mode == "L" else FLAGS
    target, target_mode = ImageCms.createProfile("sRGB"), "RGBA" if mode == "RGBA" else "RGB"
    try:
        return ImageCms.buildTransform(BytesIO(profile), target, mode, target_mode, INTENT, flags)
    except ImageCms.PyCMSError:
        return None


def _with_true_black(inks: Image.Image, colors: Image.Image) -> Image.Image:
    """Darkens the colors under solid black ink. That shows as a dark grey, which an office printer mixes of dots."""
    return Image.composite(colors, Image.new("RGB", inks.size), inks.getchannel("K").point(_COLOR_KEPT)).convert("RGBA")


def with_primaries(primaries: tuple[tuple[float, float, float], ...]) -> bytes:
    """A profile with sRGB's tones, but another red, green and blue."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, xyz in zip((b"rXYZ", b"gXYZ", b"bXYZ"), primaries):
        (start,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(65536 * part) for part in xyz))
    return bytes(profile)


@cache
def inks_for(color: tuple[int, int, int]) -> tuple[float, ...]:
    """The cyan, magenta, yellow and black for a flat color, from 0 to 1."""
    return tuple(round(part / 255, 3) for part in in_inks(Image.new("RGB", (1, 1), color)).tobytes())


@cache
def color_of(inks: tuple[float, ...]) -> bytes:
    """The red, green and blue that flat inks print as."""
    return as_printed(Image.new("CMYK", (1, 1), tuple(round(255 * ink) for ink in inks))).tobytes()


@cache
def black_for_greys() -> list[int]:
    """For each grey, the black ink that alone prints as dark: both from 0 to 255. It is solid for the darkest."""
    ramp = Image.frombytes("CMYK", (256, 1), bytes(ink for black in range(256) for ink in (0, 0, 0, black)))
    greys = as_printed(ramp).convert("L").tobytes()
    return [255 if grey <= greys[-1] else sum(other > grey for other in greys) for grey in range(256)]
