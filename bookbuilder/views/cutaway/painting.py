"""Paints a cutaway."""

from bookbuilder.marks.marks import Mark
from bookbuilder.views.cutaway.ground import earth_marks, ground_marks, margin_things
from bookbuilder.views.cutaway.halls import hall_marks
from bookbuilder.views.cutaway.hollows import filled, pads
from bookbuilder.views.cutaway.page import CutawayPage
from bookbuilder.views.cutaway.rooms import furniture_marks, hero_and_goal
from bookbuilder.views.cutaway.scenery import things
from bookbuilder.views.cutaway.shells import shell_marks
from bookbuilder.views.cutaway.tunnels import burrow_marks, drain_marks, gallery_marks
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.picture import Painters, painting_of

_INSIDES = {"halls": hall_marks, "burrow": burrow_marks, "galleries": gallery_marks, "drains": drain_marks}


def _built(page: ScenePage) -> list[Mark]:
    """The building or the earth, with its ways and rooms. The pads come last, so that no ladder runs under a token."""
    cut = CutawayPage(page)
    marks = shell_marks(cut) if cut.material.shell else earth_marks(cut)
    return marks + _INSIDES[cut.material.inside](cut) + furniture_marks(cut) + filled(cut, [pads(cut)])


PAINTING = painting_of(Painters(_built, things, ground_marks, hero_and_goal, margin_things), seconds=0.03)
