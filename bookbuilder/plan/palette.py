# ruff: noqa
# fmt: off
from bookbuilder.plan.design import Palette as Palette  # MOVED
