"""What a network has in place of a scene: a ruled border with friezes, and ornaments in its plots."""

from bookbuilder.art import paths
from bookbuilder.base.geometry import Box, along, heading
from bookbuilder.catalog.colors import BLACK, MID, WHITE
from bookbuilder.marks.marks import Group, Mark, Path, Stroke
from bookbuilder.scenery.paints import FINE_LINE
from bookbuilder.views.network.buildings import ornaments
from bookbuilder.views.network.material import NetworkMaterial
from bookbuilder.views.scenic.page import ScenePage

_FINE = Stroke(BLACK, FINE_LINE)
_BORDER, _HATCH = 1.6, 3.4  # points: the outer rule's weight, and from one line on the ground to the next
_FRIEZE, _BY_FRIEZE = (4, 12), 1  # millimeters of a Letter page: its least and greatest height, and the gap beside it
_RINGS_APART, _BEAD = 1.45, 0.16  # in radii of a frieze's rings


def _frieze(band: Box) -> list[Mark]:
    """A chain of rings that overlap, with a bead in each."""
    radius = band.height / 2 - _BORDER
    count = round(band.width / (_RINGS_APART * radius))
    first, last = band.left + band.height / 2, band.right - band.height / 2
    centers = [(first + (last - first) * n / (count - 1), band.center[1]) for n in range(count)]
    rings, beads = (paths.combined(paths.circle(at, share * radius) for at in centers) for share in (1, _BEAD))
    return [Path(paths.polygon(band.corners), WHITE, _FINE), Path(rings, stroke=_FINE), Path(beads, BLACK)]


def line_drawing_marks(page: ScenePage, material: NetworkMaterial) -> list[Mark]:
    """All that lies under a line drawing's ways."""
    land, frame, marks = page.at.box(page.land.box), page.at.box(page.frame), list[Mark]()
    height = min(frame.top - land.top - _BY_FRIEZE * page.mm, _FRIEZE[1] * page.mm)
    has_friezes = height > _FRIEZE[0] * page.mm
    border = land.inset(0, -has_friezes * (height + _BY_FRIEZE * page.mm)).inset(_BORDER / 2)
    if material.hatched:
        reach = border.width + border.height
        ruling = Stroke(MID, reach, "butt", dash=(FINE_LINE, _HATCH - FINE_LINE))
        across = paths.line(*(along(border.center, heading(turns), reach / 2) for turns in (3 / 8, 7 / 8)))
        marks.append(Group([Path(across, stroke=ruling)], clip=paths.polygon(border.corners)))
    for band in (border.head(height), border.foot(height)) if has_friezes else ():
        marks += _frieze(band)
    marks.append(Path(paths.polygon(border.corners), stroke=Stroke(BLACK, _BORDER, join="miter")))
    return marks + page.marks_of(ornaments(page, material))
