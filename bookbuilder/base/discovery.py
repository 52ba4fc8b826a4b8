# ruff: noqa
# fmt: off
from bookbuilder.base.bundled import discovered as discovered  # MOVED
