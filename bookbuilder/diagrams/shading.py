# ruff: noqa
# fmt: off
from bookbuilder.diagrams.answer import shading as shading  # MOVED
