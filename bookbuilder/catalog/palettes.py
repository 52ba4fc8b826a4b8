# ruff: noqa
# fmt: off
from bookbuilder.scenery.paints import PAPER as PAPER  # MOVED
from bookbuilder.scenery.paints import mixed as mixed  # MOVED
from bookbuilder.scenery.paints import lightened as lightened  # MOVED
from bookbuilder.scenery.paints import on_ground as on_ground  # MOVED
from bookbuilder.scenery.paints import with_road as with_road  # MOVED
from bookbuilder.scenery.paints import with_path as with_path  # MOVED
