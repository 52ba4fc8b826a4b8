"""The drawings that scenes have of their own: horizons, things such as ponds and rocks, and marks on the ground."""

from bookbuilder.scenery.drawing import DRAWINGS
from bookbuilder.scenery.horizon import HORIZONS

__all__ = ["DRAWINGS", "HORIZONS"]
