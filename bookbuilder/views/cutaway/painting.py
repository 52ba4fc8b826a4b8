"""Paints a cutaway."""

from bookbuilder.marks.marks import Mark
from bookbuilder.views.cutaway.brush import Brush
from bookbuilder.views.cutaway.grounds import earth_marks, ground_marks, margin_things
from bookbuilder.views.cutaway.halls import hall_marks
from bookbuilder.views.cutaway.hollows import filled, pads
from bookbuilder.views.cutaway.rooms import furniture_marks, hero_and_goal
from bookbuilder.views.cutaway.scenery import things
from bookbuilder.views.cutaway.shells import shell_marks
from bookbuilder.views.cutaway.tunnels import burrow_marks, drain_marks, gallery_marks
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.picture import Painters, painting_of

_INSIDES = {"halls": hall_marks, "burrow": burrow_marks, "galleries": gallery_marks, "drains": drain_marks}


def _built(page: ScenePage) -> list[Mark]:
    """The pads come again at the end, so that no ladder runs under a token."""
    brush = Brush(page)
    marks = shell_marks(brush) if brush.material.shell else earth_marks(brush)
    return marks + _INSIDES[brush.material.inside](brush) + furniture_marks(brush) + filled(brush, [pads(brush)])


PAINTING = painting_of(Painters(_built, things, ground_marks, hero_and_goal, margin_things))._replace(seconds=0.03)
