# ruff: noqa
# fmt: off
from bookbuilder.render.pdf import page_images as pictures  # MOVED
from bookbuilder.render.pdf import sheet_images as printed  # MOVED
from bookbuilder.render.pdf import png as png  # MOVED
