"""A PDF's images: their limits, their samples a strip at a time, and smaller stand-ins for the heaviest."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from io import SEEK_SET, BytesIO, RawIOBase
from math import ceil, sqrt
from typing import IO, Any

from PIL import Image, ImageChops
from PIL.Jpeg2KImagePlugin import Jpeg2KImageFile
from PIL.JpegImagePlugin import JpegImageFile
from pypdf.generic import NameObject, NumberObject, StreamObject

from bookbuilder.proof.reading import limits
from bookbuilder.proof.reading.objects import Objects, Stream
from bookbuilder.proof.reading.streams import JPEG, JPEG_2000, image_format, unpacked_pieces, whole_rows

_STRIP_PIXELS = 1_000_000
_JPEG_PIXELS = 20_000_000  # a larger one is read at a half or a quarter of its size
_HEAVY = 65_000_000  # bytes in the file; a heavier image is rendered from a stand-in
_MOST_BYTES_A_PIXEL = 16  # eight inks of 16 bits


def vet_image(image: Stream) -> None:
    """Raises if an image is too large or broken. It must come before PDFium sees the image."""
    _vet_size((image["/Width"], image["/Height"]))
    if image_format(image) in (JPEG, JPEG_2000):
        with closing(_opened_jpeg(image)) as jpeg:
            if isinstance(jpeg, JpegImageFile):
                jpeg.draft(None, (1, 1))
                jpeg.load()
    else:
        for _ in image_bytes(image):
            pass


def _vet_size(size: tuple[int, int]) -> None:
    if min(size) < 1:
        raise ValueError("an image has no pixels")
    if size[0] * size[1] > limits.IMAGE_PIXELS or max(size) > limits.IMAGE_SIDE:
        most = f"images of up to {limits.IMAGE_PIXELS / 1e6:g} megapixels and {limits.IMAGE_SIDE:,} pixels a side"
        raise limits.TooLarge(f"has an image of {size[0]:,} x {size[1]:,} pixels", most, "Scale the image down.")


def image_bytes(image: Stream) -> Iterable[bytes]:
    return unpacked_pieces(image, max(limits.STREAM_BYTES, _MOST_BYTES_A_PIXEL * image["/Width"] * image["/Height"]))


def _opened_jpeg(image: Stream) -> JpegImageFile | Jpeg2KImageFile:
    """Opens a JPEG or JPEG 2000 image. `Image.open` has a limit of its own, and warns on the terminal."""
    file = BytesIO()
    file.writelines(image_bytes(image))
    file.seek(0)
    jpeg = JpegImageFile(file) if image_format(image) == JPEG else Jpeg2KImageFile(file)
    _vet_size(jpeg.size)
    if isinstance(jpeg, Jpeg2KImageFile):
        _vet_pixels(jpeg, "JPEG 2000", limits.JPEG_2000_SAMPLES / len(jpeg.getbands()))
    elif jpeg.info.get("progressive"):
        shares = [across * down for _, across, down, _ in jpeg.layer]  # color may be stored coarser
        _vet_pixels(jpeg, "progressive JPEG", limits.PROGRESSIVE_JPEG_SAMPLES * max(shares) / sum(shares))
    return jpeg


def _vet_pixels(jpeg: Image.Image, kind: str, most: float) -> None:
    if jpeg.width * jpeg.height > most:
        raise limits.TooLarge(
            f"has a {kind} image of {jpeg.width:,} x {jpeg.height:,} pixels",
            f"such images of up to {most // 1e6:g} megapixels",
            "Scale the image down, or save it as a baseline JPEG.",
        )


def jpeg_2000_channels(image: Stream) -> int:
    """Counts the channels of a JPEG 2000 image, which need not name a color space."""
    with closing(_opened_jpeg(image)) as jpeg:
        return len(set(jpeg.getbands()) - {"A"})


def image_strips(image: Stream, channels: int) -> Iterator[Sequence[Image.Image]]:
    """Yields each strip as a grey image for each channel, with the samples as stored (of 16 bits, the upper 8)."""
    return _jpeg_strips(image, channels) if image_format(image) else _raw_strips(image, channels)


def _jpeg_strips(image: Stream, channels: int) -> Iterator[Sequence[Image.Image]]:
    with closing(_opened_jpeg(image)) as jpeg:
        pixels, is_jpeg = jpeg.width * jpeg.height, image_format(image) == JPEG
        if pixels > _JPEG_PIXELS:
            part = 4 if pixels > 4 * _JPEG_PIXELS or jpeg.info.get("progressive") else 2
            jpeg.draft(None, (jpeg.width // part, jpeg.height // part))
        step = _STRIP_PIXELS // jpeg.width
        for top in range(0, jpeg.height, step):
            strip = jpeg.crop((0, top, jpeg.width, min(top + step, jpeg.height)))
            # Pillow inverts a CMYK JPEG, which is /Decode's job.
            yield (ImageChops.invert(strip) if is_jpeg and strip.mode == "CMYK" else strip).split()[:channels]


def _raw_strips(image: Stream, channels: int) -> Iterator[Sequence[Image.Image]]:
    width, left, bits = image["/Width"], image["/Height"], image["/BitsPerComponent"]
    row = ceil(width * channels * bits / 8)
    for rows in whole_rows(image_bytes(image), row):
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


class LightenedFile(RawIOBase):
    """The file as PDFium sees it: with a smaller copy of each very heavy image, of which it would hold three at once.

    The copy is written over the start of its image, so that every offset still holds.
    """

    def __init__(self, file: IO[bytes], objects: Objects) -> None:
        self._file, self._at = file, 0
        self._patches = {
            objects.offset(stream): _stand_in(stream)
            for stream in objects.streams
            if stream.size > _HEAVY and not image_format(stream) and stream.get("/BitsPerComponent", 1) >= 8
        }

    def seek(self, offset: int, whence: int = SEEK_SET) -> int:
        self._at = self._file.seek(offset, whence)
        return self._at

    def tell(self) -> int:
        return self._at

    def readinto(self, buffer: Any) -> int:
        view, start = memoryview(buffer).cast("B"), self._file.seek(self._at)
        self._at += int(self._file.readinto(view))  # type: ignore[attr-defined]
        for offset, patch in self._patches.items():
            first, last = max(start, offset), min(self._at, offset + len(patch))
            if first < last:
                view[first - start : last - start] = patch[first - offset : last - offset]
        return self._at - start


def _stand_in(image: Stream) -> memoryview:
    """A whole PDF object with every second or third pixel of every second or third row of the image."""
    width, height = image["/Width"], image["/Height"]
    pixel = sum(map(len, image_bytes(image))) // (width * height)
    # With room to spare for the sides, which are rounded up.
    step = max(2, ceil(sqrt(pixel * width * height / (0.99 * _HEAVY))))
    small, file = StreamObject(), BytesIO()
    small.update({key: value for key, value in image.source.items() if key not in ("/Filter", "/DecodeParms")})
    small[NameObject("/Width")] = NumberObject(ceil(width / step))
    small[NameObject("/Height")] = NumberObject(ceil(height / step))
    small.set_data(b"".join(_thinned(image, pixel, step)))
    file.write(b"%d %d obj\n" % (image.reference.idnum, image.reference.generation))
    small.write_to_stream(file)
    file.write(b"\nendobj\n")
    return file.getbuffer()


def _thinned(image: Stream, pixel: int, step: int) -> Iterator[bytearray]:
    row = pixel * image["/Width"]
    rows = (strip[at : at + row] for strip in whole_rows(image_bytes(image), row) for at in range(0, len(strip), row))
    for number, samples in enumerate(rows):
        if number % step == 0:
            thin = bytearray(pixel * ceil(image["/Width"] / step))
            for byte in range(pixel):
                thin[byte::pixel] = samples[byte :: pixel * step]
            yield thin
