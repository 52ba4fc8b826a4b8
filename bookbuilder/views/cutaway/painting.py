"""Paints a cutaway."""

from bookbuilder.marks.marks import Mark
from bookbuilder.views.cutaway.brush import Brush
from bookbuilder.views.cutaway.grounds import earth_marks, ground_marks, margin_things
from bookbuilder.views.cutaway.insides import inside_marks
from bookbuilder.views.cutaway.rooms import furniture_marks, hero_and_goal
from bookbuilder.views.cutaway.scenery import things
from bookbuilder.views.cutaway.shells import shell_marks
from bookbuilder.views.scenic.page import ScenePage
from bookbuilder.views.scenic.picture import Painters, painting_of


def _built(page: ScenePage) -> list[Mark]:
    brush = Brush(page)
    return (
        (shell_marks(brush) if brush.material.shell else earth_marks(brush))
        + inside_marks(brush)
        + furniture_marks(brush)
    )


PAINTING = painting_of(Painters(_built, things, ground_marks, hero_and_goal, margin_things))._replace(seconds=0.06)
