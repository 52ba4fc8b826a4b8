"""Screen colors as a press prints them, and back.

press.icc is made by scripts/press_profile.sh from the characterization data of ANSI/CGATS/SWOP TR 003-2007
(copyright 2007, NPES), which may be used so if that report is named as the source.
"""

from functools import cache
from pathlib import Path

from PIL import Image, ImageCms

_PROFILE = Path(__file__).with_name("press.icc")


@cache
def _transform(to_press: bool) -> ImageCms.ImageCmsTransform:
    ends = [(ImageCms.createProfile("sRGB"), "RGB"), (ImageCms.getOpenProfile(str(_PROFILE)).profile, "CMYK")]
    (source, source_mode), (target, target_mode) = ends if to_press else ends[::-1]
    intent, flags = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
    return ImageCms.buildTransform(source, target, source_mode, target_mode, intent, flags)


@cache
def inks_for(color: tuple[int, int, int]) -> tuple[float, ...]:
    """Cyan, magenta, yellow and black, from 0 to 1."""
    return tuple(round(part / 255, 3) for part in _transform(True).apply(Image.new("RGB", (1, 1), color)).tobytes())


@cache
def color_of(inks: tuple[float, ...]) -> bytes:
    """Red, green and blue."""
    return _transform(False).apply(Image.frombytes("CMYK", (1, 1), bytes(round(255 * ink) for ink in inks))).tobytes()
