# ruff: noqa
# fmt: off
from bookbuilder.marks.text import prose as prose  # MOVED
from bookbuilder.marks.text import wrapped as wrapped  # MOVED
