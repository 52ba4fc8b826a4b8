"""An image's samples, a strip at a time."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from io import BytesIO

from PIL import Image, ImageChops
from PIL.Jpeg2KImagePlugin import Jpeg2KImageFile
from PIL.JpegImagePlugin import JpegImageFile

from bookbuilder.proof.reading import limits
from bookbuilder.proof.reading.objects import Stream
from bookbuilder.proof.reading.streams import JPEG, JPEG_2000, image_format, pieces, whole_rows

_STRIP_PIXELS = 1_000_000
_JPEG_PIXELS = 20_000_000  # a larger one is read at a half or a quarter of its size
_MOST_BYTES_A_PIXEL = 16  # eight inks of 16 bits


def vet(image: Stream) -> None:
    """Raises if an image is too large or broken. It must come before PDFium sees the image."""
    _vet_size((image["/Width"], image["/Height"]))
    if image_format(image) in (JPEG, JPEG_2000):
        with closing(_opened(image)) as picture:
            if isinstance(picture, JpegImageFile):
                picture.draft(None, (1, 1))
                picture.load()
    else:
        for _ in data(image):
            pass


def _vet_size(size: tuple[int, int]) -> None:
    if min(size) < 1:
        raise ValueError("an image has no pixels")
    if size[0] * size[1] > limits.IMAGE_PIXELS or max(size) > limits.IMAGE_SIDE:
        most = f"images of up to {limits.IMAGE_PIXELS / 1e6:g} megapixels and {limits.IMAGE_SIDE:,} pixels a side"
        raise limits.TooLarge(f"has an image of {size[0]:,} x {size[1]:,} pixels", most, "Scale the image down.")


def data(image: Stream) -> Iterator[bytes]:
    return pieces(image, max(limits.STREAM_BYTES, _MOST_BYTES_A_PIXEL * image["/Width"] * image["/Height"]))


def _opened(image: Stream) -> JpegImageFile | Jpeg2KImageFile:
    """Not by `Image.open`, which has a limit of its own and warns on the terminal."""
    file = BytesIO()
    file.writelines(data(image))
    file.seek(0)
    picture = JpegImageFile(file) if image_format(image) == JPEG else Jpeg2KImageFile(file)
    _vet_size(picture.size)
    if isinstance(picture, Jpeg2KImageFile):
        _vet_pixels(picture, "JPEG 2000", limits.JPEG_2000_SAMPLES / len(picture.getbands()))
    elif picture.info.get("progressive"):
        shares = [across * down for _, across, down, _ in picture.layer]  # color may be stored coarser
        _vet_pixels(picture, "progressive JPEG", limits.PROGRESSIVE_JPEG_SAMPLES * max(shares) / sum(shares))
    return picture


def _vet_pixels(picture: Image.Image, kind: str, most: float) -> None:
    if picture.width * picture.height > most:
        raise limits.TooLarge(
            f"has a {kind} image of {picture.width:,} x {picture.height:,} pixels",
            f"such images of up to {most // 1e6:g} megapixels",
            "Scale the image down, or save it as a baseline JPEG.",
        )


def own_channels(image: Stream) -> int:
    """Of a JPEG 2000 image, which need not name a color space."""
    with closing(_opened(image)) as picture:
        return len(set(picture.getbands()) - {"A"})


def strips(image: Stream, channels: int) -> Iterator[Sequence[Image.Image]]:
    """Each strip has a grey picture for each channel, with the samples as stored; of 16 bits, the upper 8."""
    return _decoded(image, channels) if image_format(image) else _stored(image, channels)


def _decoded(image: Stream, channels: int) -> Iterator[Sequence[Image.Image]]:
    with closing(_opened(image)) as picture:
        pixels, is_jpeg = picture.width * picture.height, image_format(image) == JPEG
        if pixels > _JPEG_PIXELS:
            part = 4 if pixels > 4 * _JPEG_PIXELS or picture.info.get("progressive") else 2
            picture.draft(None, (picture.width // part, picture.height // part))
        step = _STRIP_PIXELS // picture.width
        for top in range(0, picture.height, step):
            strip = picture.crop((0, top, picture.width, min(top + step, picture.height)))
            # Pillow inverts a CMYK JPEG, which is /Decode's job.
            yield (ImageChops.invert(strip) if is_jpeg and strip.mode == "CMYK" else strip).split()[:channels]


def _stored(image: Stream, channels: int) -> Iterator[Sequence[Image.Image]]:
    width, left, bits = image["/Width"], image["/Height"], image["/BitsPerComponent"]
    row = -(-width * channels * bits // 8)
    for rows in whole_rows(data(image), row):
        height = min(left, len(rows) // row)
        if bits == 16:
            rows = rows[::2]
        elif bits < 8:
            rows = Image.frombytes("P", (width * channels, height), rows, "raw", f"P;{bits}").tobytes()
        yield [Image.frombytes("L", (width, height), rows[channel::channels]) for channel in range(channels)]
        left -= height
        if not left:
            return
    raise ValueError("an image has fewer rows than it claims")
