"""A maze of the book fills the scene, with its route begun. The title is on a band below."""

from bookbuilder.base.geometry import Box
from bookbuilder.catalog.colors import WHITE
from bookbuilder.marks.marks import Stroke, moved
from bookbuilder.paint.cover.artist import Artist, Front, FrontLayout, FrontPanel
from bookbuilder.paint.cover.parts.badges import badges, facts
from bookbuilder.paint.cover.parts.playfield import playfield
from bookbuilder.paint.cover.parts.samples import CARD_ASPECT, sample
from bookbuilder.paint.cover.parts.scenery import below_wave, colors_for, landscape, strewn
from bookbuilder.paint.cover.parts.titles import byline, loud_title, with_ribbon
from bookbuilder.paint.pictures.arranging import Room

_BADGES = (1, 0, 0.5)  # across the sky
_CARD = (8.5, 12)  # in units: the least room for one, as a radius, and the most that it takes


def _front(artist: Artist, panel: FrontPanel) -> Front:
    sheet, safe, unit, colors = panel.sheet, panel.safe, panel.unit, colors_for(artist, paling=0.5)
    title = with_ribbon(artist, loud_title(artist, safe.band(0, 0.235)), safe, unit)
    drop = safe.bottom + 6.2 * unit * bool(artist.design.book.author) - title.box.bottom
    shore = title.box.top + drop + 2 * unit
    band = sheet._replace(bottom=safe.top - 18 * unit)
    art = safe._replace(top=band.bottom + 2 * unit, bottom=shore + 3 * unit).inset(-1.5 * unit, 0)
    field = playfield(artist, colors, art)
    spots = [artist.within(safe.head(14 * unit), across, 0.5) for across in _BADGES]
    spots.sort(key=lambda spot: field.stickers[0].box.overlaps(Box.at(spot, 22 * unit)))

    room = Room(art.inset(-2 * unit), unit / 2)
    room.take_hull(field.hull)
    room.take_discs([*field.ends, field.stickers[1].box.center], 24 * unit)  # so that no prop is taken for the goal
    room.take_discs(spots[: len(facts(artist))], 26 * unit)
    for sticker in field.stickers:
        room.take_hull(sticker.hull)
    marks = field.marks
    for entry, tilt in zip(artist.mazes[1:3], (6, -5)):
        center, radius = room.widest()
        if radius > _CARD[0] * unit:
            width = 1.7 * min(radius, _CARD[1] * unit)
            marks.append(sample(artist, entry, box := Box.at(center, width, CARD_ASPECT * width), tilt))
            room.take_hull(box.inset(-unit).corners)
    marks += strewn(artist, colors, room, unit)
    marks += (mark for sticker in reversed(field.stickers) for mark in sticker.marks)
    marks += [moved(title.marks, 0, drop), *badges(artist, spots, 20 * unit, safe)]
    marks += byline(artist, safe.foot(4 * unit), artist.lettering)
    shoreline = below_wave(sheet, shore, unit, artist.ground, edge=Stroke(WHITE, 1.2 * unit))
    return Front([*landscape(artist, colors, sheet, band, unit), shoreline], marks, artist.ground)


LAYOUT = FrontLayout(_front, is_loud=True)
