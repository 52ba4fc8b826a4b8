# ruff: noqa
# fmt: off
from bookbuilder.config.reading.syntax import in_braces as in_braces  # MOVED
