# ruff: noqa
# fmt: off
from bookbuilder.paint.pictures import hull as hull  # MOVED
from bookbuilder.paint.pictures import picture as picture  # MOVED
