# ruff: noqa
# fmt: off
from bookbuilder.art.finding.tracing import cutout as cutout  # MOVED
