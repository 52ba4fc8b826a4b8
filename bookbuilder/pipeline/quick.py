# ruff: noqa
# fmt: off
from bookbuilder.pipeline.batch import quick_sheets as quick_sheets  # MOVED
