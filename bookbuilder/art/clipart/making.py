# ruff: noqa
# fmt: off
from bookbuilder.art.color.clips import make_clip as made  # MOVED
