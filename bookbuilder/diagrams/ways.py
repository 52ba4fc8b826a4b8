# ruff: noqa
# fmt: off
from bookbuilder.diagrams.style import Gate as Gate  # MOVED
from bookbuilder.diagrams.style import gate_of as gate_of  # MOVED
