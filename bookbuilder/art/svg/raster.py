# ruff: noqa
# fmt: off
from bookbuilder.art.svg.document import BOLDEST as BOLDEST  # MOVED
