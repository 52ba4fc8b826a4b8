# ruff: noqa
# fmt: off
from bookbuilder.plan.plan import Imposed as Imposed  # MOVED
from bookbuilder.plan.plan import Placement as Placement  # MOVED
from bookbuilder.plan.plan import in_reading_order as in_reading_order  # MOVED
from bookbuilder.plan.plan import imposed as imposed  # MOVED
from bookbuilder.plan.plan import placements as placements  # MOVED
