"""Shows PDFium a smaller copy of each very heavy image, of which it would hold three copies at once."""

from collections.abc import Iterator
from io import SEEK_SET, BytesIO, RawIOBase
from math import ceil, sqrt
from typing import IO, Any

from pypdf.generic import NameObject, NumberObject, StreamObject

from bookbuilder.proof.reading import images
from bookbuilder.proof.reading.objects import Objects, Stream
from bookbuilder.proof.reading.streams import image_format, whole_rows

_HEAVY = 65_000_000  # bytes in the file


class Lightened(RawIOBase):
    """The file with each stand-in written over the start of its image, so that every offset still holds."""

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
    """Every second or third pixel of every second or third row, as a whole object."""
    width, height = image["/Width"], image["/Height"]
    pixel = sum(map(len, images.data(image))) // (width * height)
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
    rows = (strip[at : at + row] for strip in whole_rows(images.data(image), row) for at in range(0, len(strip), row))
    for number, samples in enumerate(rows):
        if number % step == 0:
            thin = bytearray(pixel * ceil(image["/Width"] / step))
            for byte in range(pixel):
                thin[byte::pixel] = samples[byte :: pixel * step]
            yield thin
