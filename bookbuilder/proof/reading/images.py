"""A PDF's images: their limits, their colors, read a strip at a time, and smaller stand-ins for the heaviest."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import reduce
from io import BytesIO
from itertools import combinations, islice
from math import ceil
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any

from PIL import Image, ImageChops, ImageMath
from PIL.Jpeg2KImagePlugin import Jpeg2KImageFile
from PIL.JpegImagePlugin import JpegImageFile
from pypdf.generic import NameObject, NumberObject, StreamObject

from bookbuilder.base.files import writing
from bookbuilder.proof.reading import objects
from bookbuilder.proof.reading.color import BY_CHANNELS, Color, Space, extremes, space_of
from bookbuilder.proof.reading.objects import JPEG, JPEG_2000, Objects, Stream, TooLarge, unpacked_pieces, whole_rows

_LONGEST_SIDE = 100_000  # pixels
# The most pixels times channels, in the two formats that cannot be read a few rows at a time.
_PROGRESSIVE_JPEG_SAMPLES, _JPEG_2000_SAMPLES = 160_000_000, 64_000_000
_NOISE = 0.06  # JPEG tints a grey photograph by about this much
_STRIP_PIXELS = 1_000_000
_JPEG_PIXELS = 20_000_000  # a larger one is read at a half or a quarter of its size
_HEAVY = 65_000_000  # bytes in the file; a heavier image is rendered from a stand-in
_MOST_BYTES_A_PIXEL = 16  # eight inks of 16 bits


def vet_image(image: Stream) -> None:
    """Raises if an image is too large or broken. It must come before PDFium sees the image."""
    _vet_size((image["/Width"], image["/Height"]))
    if image.image_format in (JPEG, JPEG_2000):
        with closing(_opened_jpeg(image)) as jpeg:
            if isinstance(jpeg, JpegImageFile):
                jpeg.draft(None, (1, 1))
                jpeg.load()
    else:
        for _ in _image_bytes(image):
            pass


def _vet_size(size: tuple[int, int]) -> None:
    if min(size) < 1:
        raise ValueError("an image has no pixels")
    if size[0] * size[1] > objects.IMAGE_PIXELS or max(size) > _LONGEST_SIDE:
        most = f"images of up to {objects.IMAGE_PIXELS / 1e6:g} megapixels and {_LONGEST_SIDE:,} pixels a side"
        raise TooLarge(f"has an image of {size[0]:,} x {size[1]:,} pixels", most, "Scale the image down.")


def _image_bytes(image: Stream) -> Iterable[bytes]:
    return unpacked_pieces(image, max(objects.STREAM_BYTES, _MOST_BYTES_A_PIXEL * image["/Width"] * image["/Height"]))


def _opened_jpeg(image: Stream) -> JpegImageFile | Jpeg2KImageFile:
    """Opens a JPEG or JPEG 2000 image. `Image.open` has a limit of its own, and warns on the terminal."""
    file = BytesIO()
    file.writelines(_image_bytes(image))
    file.seek(0)
    jpeg = JpegImageFile(file) if image.image_format == JPEG else Jpeg2KImageFile(file)
    _vet_size(jpeg.size)
    if isinstance(jpeg, Jpeg2KImageFile):
        kind, most = "JPEG 2000", _JPEG_2000_SAMPLES / len(jpeg.getbands())
    elif jpeg.info.get("progressive"):
        shares = [across * down for _, across, down, _ in jpeg.layer]  # color may be stored coarser
        kind, most = "progressive JPEG", _PROGRESSIVE_JPEG_SAMPLES * max(shares) / sum(shares)
    else:
        return jpeg
    if jpeg.width * jpeg.height > most:
        raise TooLarge(
            f"has a {kind} image of {jpeg.width:,} x {jpeg.height:,} pixels",
            f"such images of up to {most // 1e6:g} megapixels",
            "Scale the image down, or save it as a baseline JPEG.",
        )
    return jpeg


def image_color(image: Stream, resources: Any) -> Color:
    kind = image.image_format
    if kind == JPEG_2000 and "/ColorSpace" not in image:
        with closing(_opened_jpeg(image)) as jpeg:  # such an image need not name its space
            space = BY_CHANNELS[len(set(jpeg.getbands()) - {"A"})]
    else:
        space = space_of(image["/ColorSpace"], resources)
    if kind not in (None, JPEG, JPEG_2000) or (kind and space.model in ("grey", "Lab")):
        return space.unmeasured
    strips = (_jpeg_strips if kind else _raw_strips)(image, space.channels)
    return extremes(space, [_strip_color(bands, image, space) for bands in strips])


def _strip_color(bands: Sequence[Image.Image], image: Stream, space: Space) -> Color:
    """The extremes of a strip, which has a grey image for each channel, of the samples' upper 8 bits as stored."""
    if space.model in ("grey", "Lab"):
        return space.unmeasured
    top = 2 ** min(8, int(image.get("/BitsPerComponent", 8))) - 1
    if space.palette:
        return extremes(space, [space.color([index]) for index, count in enumerate(bands[0].histogram()) if count])
    ends = [255 * float(end) for end in image.get("/Decode", [0, 1] * space.channels)]
    bands = [
        band.point([round(low + (high - low) * min(sample, top) / top) for sample in range(256)])
        for band, low, high in zip(bands, ends[::2], ends[1::2])
    ]
    if space.inks:
        tints = [band for band, name in zip(bands, space.inks) if name != "Black"]
        # ImageChops would clip the sum at one ink.
        ink = _most(reduce(lambda a, b: ImageMath.lambda_eval(lambda v: v["a"] + v["b"], a=a, b=b), bands))
    else:
        tints, ink = [ImageChops.difference(a, b) for a, b in combinations(bands, 2)], 0
    return Color(space.model, space.icc, ink, max(map(_most, tints), default=0) > _NOISE)


def _most(band: Any) -> float:
    return float(band.getextrema()[1]) / 255


def _jpeg_strips(image: Stream, channels: int) -> Iterator[Sequence[Image.Image]]:
    with closing(_opened_jpeg(image)) as jpeg:
        pixels, is_jpeg = jpeg.width * jpeg.height, image.image_format == JPEG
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
    for rows in whole_rows(_image_bytes(image), row):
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


@contextmanager
def lightened(file: IO[bytes], pdf: Objects) -> Iterator[IO[bytes]]:
    """The file, or a copy with fewer rows in each very heavy image, since PDFium holds an image three times over."""
    images = ((key, stream) for key, stream in pdf.streams.items() if stream.get("/Subtype") == "/Image")
    if not (heavy := {key: image for key, image in images if image.size > _HEAVY and not image.image_format}):
        yield file
        return
    with ExitStack() as stack:
        with writing(Path("the folder for temporary files")):
            copy = stack.enter_context(TemporaryFile())  # it has no name, so a worker that is killed leaves nothing
            file.seek(0)
            copyfileobj(file, copy)
            for key, image in heavy.items():
                copy.seek(pdf.offsets[key])  # over the start of the image, so that every offset still holds
                copy.write(b"%d %d obj\n" % key)
                _stand_in(image).write_to_stream(copy)
                copy.write(b"\nendobj\n")
        yield copy


def _stand_in(image: Stream) -> StreamObject:
    """The image with only every second or third row, or as few as make it light."""
    row = sum(map(len, _image_bytes(image))) // image["/Height"]
    step = ceil(row * image["/Height"] / (0.9 * _HEAVY))  # with room to spare, since the height is rounded up
    rows = (strip[at : at + row] for strip in whole_rows(_image_bytes(image), row) for at in range(0, len(strip), row))
    small = StreamObject()
    small.update({key: value for key, value in image.source.items() if key not in ("/Filter", "/DecodeParms")})
    small[NameObject("/Height")] = NumberObject(ceil(image["/Height"] / step))
    small.set_data(b"".join(islice(rows, 0, None, step)))
    return small
