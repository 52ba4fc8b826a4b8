"""The most that is read of a PDF, so that no file can use up the memory. docs/publishing.md states these."""

PAGE_SIDES = (3, 14_400)  # points; PDF's own range
STREAM_BYTES = 50_000_000  # unpacked, of all but images; also of all that one page draws
PAGE_STEPS = 500_000  # instructions and letters, not counting the points of paths
IMAGE_PIXELS = 140_000_000
IMAGE_SIDE = 100_000
# Pixels times channels. These two formats cannot be read a few rows at a time.
PROGRESSIVE_JPEG_SAMPLES = 160_000_000
JPEG_2000_SAMPLES = 64_000_000


class TooLarge(Exception):
    """Its text follows "the file" or "page 3", and a remedy comes with it."""

    def __init__(self, what: str, most: str, remedy: str = "Export it again with simpler artwork.") -> None:
        super().__init__(f"{what}; bookbuilder checks {most}")
        self.remedy = remedy
