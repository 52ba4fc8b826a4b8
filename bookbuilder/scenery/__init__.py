"""The drawings that scenes have of their own: horizons, things such as ponds and rocks, and marks on the ground."""

# ruff: noqa
from bookbuilder.scenery.drawing import DRAWINGS as DRAWINGS  # MOVED
from bookbuilder.scenery.horizon import HORIZONS as HORIZONS  # MOVED
