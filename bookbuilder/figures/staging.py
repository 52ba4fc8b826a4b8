"""Fits a scene's land in its frame. What the land leaves of it is sky and foreground."""

from bookbuilder.base.geometry import Box, Transform
from bookbuilder.figures.figure import Figure
from bookbuilder.figures.markers import Fit


def fit_scene(figure: Figure, frame: Box, answer: bool = False) -> Fit:
    return Fit(Transform.fitting(figure.bounds, frame.inset(1)), (), 0)
