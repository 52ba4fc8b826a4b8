"""Pictures as a press prints them, and back.

press.icc is made by scripts/press_profile.sh from the characterization data of ANSI/CGATS/SWOP TR 003-2007
(copyright 2007, NPES), which may be used so if that report is named as the source.
"""

from functools import cache

from PIL import Image, ImageCms

from bookbuilder.base.bundled import DATA

PROFILE = DATA / "press/press.icc"
INTENT, FLAGS = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION


@cache
def _transform(to_press: bool) -> ImageCms.ImageCmsTransform:
    ends = [(ImageCms.createProfile("sRGB"), "RGB"), (ImageCms.getOpenProfile(str(PROFILE)).profile, "CMYK")]
    (source, source_mode), (target, target_mode) = ends if to_press else ends[::-1]
    return ImageCms.buildTransform(source, target, source_mode, target_mode, INTENT, FLAGS)


def in_inks(picture: Image.Image) -> Image.Image:
    """From sRGB to CMYK. Pillow's own `apply` would also spend a millisecond on copying the profile."""
    inks = Image.new("CMYK", picture.size)
    _transform(True).transform.apply(picture.getim(), inks.getim())
    return inks


def as_printed(inks: Image.Image) -> Image.Image:
    """From CMYK to sRGB."""
    picture = Image.new("RGB", inks.size)
    _transform(False).transform.apply(inks.getim(), picture.getim())
    return picture
