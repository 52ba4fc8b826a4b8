# ruff: noqa
# fmt: off
from bookbuilder.catalog.figures import PixelPicture as PixelPicture  # MOVED
from bookbuilder.catalog.figures import pixel_pictures as pixel_pictures  # MOVED
