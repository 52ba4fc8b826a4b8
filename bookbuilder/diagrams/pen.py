# ruff: noqa
# fmt: off
from bookbuilder.diagrams.style import THINNEST as THINNEST  # MOVED
from bookbuilder.diagrams.style import Pen as Pen  # MOVED
