# ruff: noqa
# fmt: off
from bookbuilder.paint.vectors import vectors as vectors  # MOVED
