# ruff: noqa
# fmt: off
from bookbuilder.art.finding.cutout import cutout as cutout  # MOVED
