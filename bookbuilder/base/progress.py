# ruff: noqa
# fmt: off
from bookbuilder.base.workers import Tick as Tick  # MOVED
from bookbuilder.base.workers import Progress as Progress  # MOVED
from bookbuilder.base.workers import no_tick as no_tick  # MOVED
from bookbuilder.base.workers import silent as silent  # MOVED
