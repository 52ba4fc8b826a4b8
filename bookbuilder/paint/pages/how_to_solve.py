# ruff: noqa
# fmt: off
from bookbuilder.paint.pages.working import how_to_solve as how_to_solve  # MOVED
