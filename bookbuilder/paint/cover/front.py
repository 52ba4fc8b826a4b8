"""The front of a cover: the title, the author, and a scene between them."""

from bookbuilder.base.errors import joined
from bookbuilder.base.geometry import Box
from bookbuilder.marks.marks import Mark, Stroke
from bookbuilder.paint.cover.artist import Artist
from bookbuilder.paint.cover.pieces import sized
from bookbuilder.paint.manner import Manner

_TITLE_SHARE = 0.37  # of an upright front's height
_WORDS_SHARE = 0.46  # of a wide front's width
_PICTURE_SHARE = 0.48  # of the scene's shorter side, for the user's own picture


def front(artist: Artist, manner: Manner, safe: Box) -> list[Mark]:
    design, author = artist.design, artist.design.book.author
    unit = min(safe.width, safe.height) / 100
    foot = safe.foot(5.5 * unit)
    if safe.width > 1.15 * safe.height:
        words, art = design.page.split(safe, _WORDS_SHARE * safe.width, gap=2 * unit)
        marks, _ = _titles(artist, manner, words.band(0.12, 0.85))
        foot = words.foot(foot.height)
    else:
        marks, bottom = _titles(artist, manner, safe.band(0, _TITLE_SHARE))
        art = safe._replace(top=bottom - 3 * unit, bottom=foot.top + 2 * unit if author else safe.bottom)
    halo, kind = Stroke(manner.cover_halo(artist), 1.1 * unit), sized(design.type.label, 4.4 * unit)
    marks += kind.block(author, foot.inset(3 * unit, 0), ink=artist.lettering, halo=halo).marks

    own: list[Mark] = []
    if artist.cover.picture:  # it takes the first corner, and the maze makes way
        size = _PICTURE_SHARE * min(art.width, art.height)
        corner = design.page.split(art.less(top=1.5 * unit).head(size), size)[0]
        own = manner.cover_sticker(artist, artist.cover.picture, corner.center, size)
        art = design.page.split(art.band(0.24, 1), 0.28 * art.width)[1]
    return manner.cover_scene(artist, art) + own + marks


def _titles(artist: Artist, manner: Manner, box: Box) -> tuple[list[Mark], float]:
    """Title and subtitle from the top of the box, and where they end."""
    design, measures = artist.design, artist.design.theme.cover
    under = joined(" · ", design.book.subtitle, design.words.volume_label)
    kind = sized(design.type.title, design.type.title.size * measures.title_size)._replace(
        leading=measures.title_leading
    )
    marks, title = manner.cover_title(artist, kind, box.band(0, 0.76 if under else 1).inset(8))
    if not under:
        return marks, title.bottom
    gap = 0.055 * box.height
    room = box._replace(top=title.bottom - 1.6 * gap).head(0.17 * box.height).inset(2 * gap, 0)
    subtitle = manner.cover_subtitle(artist, under, room, gap)
    return marks + subtitle.marks, subtitle.box.bottom - 0.55 * gap
