"""What the numbers in a user's image mean: its embedded color profile."""

import struct
from collections.abc import Callable
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageCms

from bookbuilder.art.press import FLAGS, INTENT, as_printed

Conversion = Callable[[Image.Image], Image.Image]

_DISPLAY_P3 = 12  # the number by which a HEIC file may name its primaries, in place of a profile
_P3_PRIMARIES = ((0.51512, 0.24120, -0.00105), (0.29198, 0.69225, 0.04189), (0.15710, 0.06657, 0.78407))  # XYZ, D50
_BLACK_FROM = 230  # of 255: from here to solid black ink, a color sinks to the screen's own black
_KEPT = [255 if black < _BLACK_FROM else 255 * (255 - black) // (255 - _BLACK_FROM) for black in range(256)]


def to_srgb(file: Image.Image) -> Conversion:
    """For parts of an open file, given as CMYK if it is that and else as RGBA. They come back as RGBA.

    With no profile, a damaged one or one for other channels, it is taken for sRGB, or for our press's inks.
    """
    mode = "CMYK" if file.mode == "CMYK" else "L" if Image.getmodebase(file.mode) == "L" else "RGBA"
    profile = file.info.get("icc_profile")
    if not profile and file.info.get("nclx_profile", {}).get("color_primaries") == _DISPLAY_P3:
        profile = with_primaries(_P3_PRIMARIES)
    transform = _transform(profile, mode) if isinstance(profile, bytes) else None
    if mode == "CMYK":
        return lambda inks: _with_true_black(inks, transform.apply(inks) if transform else as_printed(inks))
    if transform and mode == "L":
        greys = transform.apply(Image.frombytes("L", (256, 1), bytes(range(256)))).convert("L").tobytes()
        return lambda part: part.point([*greys * 3, *range(256)])
    return transform.apply if transform else lambda part: part


@lru_cache(maxsize=16)
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    # The shortcut is coarse in the shadows, and saves nothing on 256 greys.
    flags = FLAGS | ImageCms.Flags.NOOPTIMIZE if mode == "L" else FLAGS
    target, target_mode = ImageCms.createProfile("sRGB"), "RGBA" if mode == "RGBA" else "RGB"
    try:
        return ImageCms.buildTransform(BytesIO(profile), target, mode, target_mode, INTENT, flags)
    except ImageCms.PyCMSError:
        return None


def _with_true_black(inks: Image.Image, colors: Image.Image) -> Image.Image:
    """Solid black ink shows as a dark grey, which an office printer would mix of dots."""
    return Image.composite(colors, Image.new("RGB", inks.size), inks.getchannel("K").point(_KEPT)).convert("RGBA")


def with_primaries(primaries: tuple[tuple[float, float, float], ...]) -> bytes:
    """A profile with sRGB's tones, but another red, green and blue."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, xyz in zip((b"rXYZ", b"gXYZ", b"bXYZ"), primaries):
        (start,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(65536 * part) for part in xyz))
    return bytes(profile)
