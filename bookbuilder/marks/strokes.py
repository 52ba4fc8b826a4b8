# ruff: noqa
# fmt: off
from bookbuilder.marks.paths import Curves as Curves  # MOVED
from bookbuilder.marks.paths import Tracer as Tracer  # MOVED
from bookbuilder.marks.paths import segment as segment  # MOVED
from bookbuilder.marks.paths import strokes as strokes  # MOVED
from bookbuilder.marks.paths import area as area  # MOVED
