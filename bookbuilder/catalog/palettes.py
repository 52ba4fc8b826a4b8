"""A scene's colors, changed to suit a ground or a path of the user's own."""

from bookbuilder.catalog.colors import luma
from bookbuilder.catalog.scenes import Color, Colors

PAPER, _NIGHT = (255, 255, 255), (20, 24, 50)
_DARKEST_ROAD = 205  # in luma: a pencil must show on it
_PALEST_GROUND, _DARK_GROUND = 225, 110  # a road would not stand out from a paler one; marks on a darker are light
_ROADS = {
    "lane": (253, 241, 207),
    "stream": (196, 232, 252),
    "tunnel": (243, 222, 190),
    "street": (222, 226, 234),
    "star-trail": (255, 246, 196),
}


def mixed(color: Color, other: Color, share: float) -> Color:
    red, green, blue = (round(a + share * (b - a)) for a, b in zip(color, other))
    return red, green, blue


def lightened(color: Color, least: float) -> Color:
    """To that luma, if it is darker."""
    return mixed(PAPER, color, min((255 - least) / max(255 - luma(*color), 1), 1))


def on_ground(colors: Colors, ground: Color) -> Colors:
    level = luma(*ground)
    return colors._replace(
        ground=ground,
        light=mixed(ground, PAPER, 0.08 if level < _DARK_GROUND else 0.22),
        dark=mixed(ground, PAPER, 0.25) if level < _DARK_GROUND else mixed(ground, _NIGHT, 0.14),
        road=(250, 226, 170) if level > _PALEST_GROUND else colors.road,
        far=mixed(ground, colors.sky, 0.55),
        near=mixed(ground, _NIGHT, 0.1),
    )


def with_road(colors: Colors, road: Color) -> Colors:
    return colors._replace(road=lightened(road, _DARKEST_ROAD))


def with_path(colors: Colors, kind: str) -> Colors:
    return colors._replace(road=_ROADS[kind])
