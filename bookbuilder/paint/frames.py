"""A chapter's border or background, and the panel of paper on it."""

from bookbuilder.art.images import upright_size
from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import WHITE
from bookbuilder.marks import paths
from bookbuilder.marks.marks import Group, Image, Mark, Path
from bookbuilder.paint.pictures.vectors import vectors
from bookbuilder.plan.design import Design
from bookbuilder.plan.frames import Framing

_RADIUS = 16  # points on a Letter page


def frame_marks(design: Design, framed: Framing) -> list[Mark]:
    (width, height), place, in_color = upright_size(framed.file), framed.image, design.inks.in_color
    scale = min(place.width / width, place.height / height)
    size = (scale * width, scale * height)
    if framed.is_cropped and not framed.file.is_svg:  # only the pixels that show are stored
        place, size = framed.clip, (framed.clip.width, framed.clip.height)
    # It is drawn at the origin, so that left and right pages share one copy.
    box = Box(0, 0, round(size[0], 2), round(size[1], 2))
    drawn = vectors(framed.file, box, False, in_color) if framed.file.is_svg and not framed.as_pixels else None
    matrix = (place.width / box.width, 0, 0, place.height / box.height, place.left, place.bottom)
    placed = Group([drawn or Image(framed.file, box, in_color)], matrix)
    panel = Path(paths.rounded(framed.panel, _RADIUS * design.page.scale), WHITE)
    return [Group([placed], clip=paths.polygon(framed.clip.corners)), panel]
