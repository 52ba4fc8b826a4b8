# ruff: noqa
# fmt: off
from bookbuilder.paint.pictures import frame_marks as frame_marks  # MOVED
