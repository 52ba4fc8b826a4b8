"""The front of a cover: the title, a maze from the book, pictures, and how many mazes there are."""

from math import atan2, degrees

from bookbuilder.art.own import OwnImage
from bookbuilder.catalog.colors import COLORS, WHITE
from bookbuilder.config.assets import Picture
from bookbuilder.errors import joined
from bookbuilder.geometry import Box, Point
from bookbuilder.layout import paths
from bookbuilder.layout.cover_art import CREAM, DEEP, Artist, framed_maze, is_disc, sized
from bookbuilder.layout.figure import Figure, figure
from bookbuilder.layout.markers import fit
from bookbuilder.layout.maze_marks import THINNEST, Pen
from bookbuilder.layout.pictures import image, picture
from bookbuilder.layout.puzzles import Puzzle, drawn_pairs
from bookbuilder.marks import Group, Mark, Path, Stroke, mirrored, turned


def front(artist: Artist, safe: Box) -> list[Mark]:
    look, author = artist.look, artist.look.book.author
    unit = min(safe.width, safe.height) / 100
    foot = safe.foot(5.5 * unit)
    if safe.width > 1.15 * safe.height:
        words, art = look.split(safe, 0.46 * safe.width, 2 * unit)
        marks, _ = _titles(artist, words.band(0.12, 0.85))
        foot = words.foot(foot.height)
    else:
        marks, bottom = _titles(artist, safe.band(0, 0.37))
        art = safe._replace(top=bottom - 3 * unit, bottom=foot.top + 2 * unit if author else safe.bottom)
    halo = Stroke(artist.dark if look.is_round and not artist.is_light else artist.ground, 1.1 * unit)
    marks += sized(look.label, 4.4 * unit).block(author, foot.inset(3 * unit, 0), ink=artist.lettering, halo=halo).marks

    own: list[Mark] = []
    if artist.cover.picture:  # it takes the first corner, and the maze makes way
        size = 0.48 * min(art.width, art.height)
        corner = look.split(art.less(top=1.5 * unit).head(size), size)[0]
        own = _sticker(artist, artist.cover.picture, corner.center, size)
        art = look.split(art.band(0.24, 1), 0.28 * art.width)[1]
    return (_playful_scene if look.is_round else _quiet_scene)(artist, art) + own + marks


def _titles(artist: Artist, box: Box) -> tuple[list[Mark], float]:
    """Title and subtitle from the top of the box, and where they end."""
    look, book = artist.look, artist.look.book
    under = joined(" · ", book.subtitle, look.volume_label)
    kind = sized(look.title, look.title.size * (1.75 if look.is_round else 1.6))._replace(
        leading=0.92 if look.is_round else 1.04
    )
    area = box.band(0, 0.76 if under else 1).inset(8)
    marks, title = kind.block(book.title, area, place=0, ink=artist.lettering)
    if look.is_round and not artist.is_light:
        edge = Stroke(artist.dark, max(THINNEST, min(16, title.height / 10)))
        shadow = kind.block(
            book.title, area.moved(0.2 * edge.width, -0.35 * edge.width), place=0, ink=artist.dark, halo=edge
        )
        marks = shadow.marks + kind.block(book.title, area, place=0, ink=WHITE, halo=edge).marks
    if not under:
        return marks, title.bottom
    gap = 0.055 * box.height
    room = box._replace(top=title.bottom - 1.6 * gap).head(0.17 * box.height).inset(2 * gap, 0)
    kind = sized(look.label, 23 * look.scale) if look.is_round else sized(look.aside, 26 * look.scale)
    subtitle = kind.block(under, room, place=0, ink=WHITE if look.is_round else artist.highlight)
    if look.is_round:
        marks.append(Path(paths.rounded(subtitle.box.inset(-1.3 * gap, -0.55 * gap), 1.6 * gap), artist.dark))
    return marks + subtitle.marks, subtitle.box.bottom - 0.55 * gap


def _sticker(artist: Artist, what: Picture, center: Point, size: float, is_start: bool = True) -> list[Mark]:
    look, disc = artist.look, paths.circle(center, size / 2)
    rim = Stroke(artist.dark if look.is_round else artist.highlight, size / 40)
    shadow = artist.card(Box.at(center, size), size, rim.width)[:1] if look.is_round else []
    if isinstance(what, OwnImage) and _is_photograph(what):
        art: list[Mark] = [Group([image(look, what, Box.at(center, size), crop=True, on_cover=True)], clip=disc)]
    else:
        art = picture(look, what, Box.at(center, 0.7 * size), on_cover=True)
    if is_start and isinstance(what, str) and not look.right_to_left:  # to look at the maze
        art = [mirrored(art, center[0])]
    return [*shadow, Path(disc, WHITE), *art, Path(disc, stroke=rim)]


def _is_photograph(file: OwnImage) -> bool:
    """It fills its corners, so it can be cropped round. A drawing on white or on nothing must be shown whole."""
    from bookbuilder.art.images import on_white, thumbnail

    small = on_white(thumbnail(file, 32)).convert("L")
    corners = [small.getpixel((x, y)) for x in (0, small.width - 1) for y in (0, small.height - 1)]
    return any(isinstance(level, int) and level < 235 for level in corners)


def _count(artist: Artist, center: Point, size: float) -> list[Mark]:
    look, size = artist.look, max(size, 64)  # room for the longest word at 7 pt
    count = len(artist.plan.puzzles)
    box, ink = Box.at(center, 0.7 * size, 0.62 * size), WHITE if artist.is_light else artist.dark
    shape = paths.star(center, size / 2, 14, 0.85) if look.is_round else paths.circle(center, 0.46 * size)
    return [
        Path(shape, artist.highlight, Stroke(artist.dark, size / 36) if look.is_round else None),
        *sized(look.title, 0.5 * size).label(str(count), box.band(0.03, 0.62), ink=ink),
        *sized(look.label, 0.16 * size).label(
            look.words["cover_maze" if count == 1 else "cover_mazes"], box.band(0.62, 0.95), ink=ink
        ),
    ]


def _hero(artist: Artist, cells: int) -> tuple[Puzzle, Figure]:
    """A real maze, solved only part of the way."""

    def detour(puzzle: Puzzle) -> float:
        """How far its ends are from the two corners that the pictures are stuck on."""
        bounds, start, finish = puzzle.figure.bounds, puzzle.figure.start.point, puzzle.figure.finish.point
        slant = abs(start[0] - finish[0]) / bounds.width + (start[1] - finish[1]) / bounds.height
        return 0 if is_disc(puzzle) else 2 - slant + 2 * bool(puzzle.maze.floor.omitted)

    puzzle = min(artist.showpieces(cells)[:6], key=detour)
    return puzzle, figure(puzzle.maze, artist.look.rounded_walls, route_share=0.55)


def _playful_scene(artist: Artist, box: Box) -> list[Mark]:
    """A maze on a card, with its two pictures and the count of mazes as stickers at the corners."""
    look, ground, (puzzle, drawn) = artist.look, artist.ground, _hero(artist, 110)
    disc, way, (x, y) = is_disc(puzzle), -1 if look.right_to_left else 1, box.center
    side = min((0.92 if artist.cover.picture else 0.84) * box.width, 0.93 * box.height)
    aspect = min(max(drawn.bounds.width / drawn.bounds.height, 0.86), 1.15)
    card = Box.at(box.center, side * min(aspect, 1), side / max(aspect, 1)).inset(-0.03 * side * disc)
    frame = card.inset(side / (28 if disc else 12))
    route = COLORS["red" if ground.magenta < 0.8 or ground.cyan > 0.4 else "blue"]
    maze = framed_maze(
        drawn, frame, Pen(side / 62, look.rounded_walls, route, CREAM if ground.is_grey else ground.tint(0.25), DEEP)
    )
    marks: list[Mark] = [turned(artist.card(card, side if disc else side / 16, side / 90), 3 * way, (x, y))]
    start_x, start_y = drawn.start.point
    if disc:  # the route sets out from the first sticker
        marks.append(turned(maze, 90 + 45 * way - degrees(atan2(start_y, start_x)), (x, y)))
    else:
        flip = way * (start_x - drawn.bounds.center[0]) > 0 and not puzzle.maze.floor.omitted
        marks.append(turned([mirrored(maze, x)] if flip else maze, 3 * way, (x, y)))

    size = 0.34 * side
    reach_x = way * min(box.width / 2 - size / 2, card.width / 2 + (0 if disc else size / 6))
    reach_y = min(box.height / 2 - size / 2, card.height / 2)
    corner = (x + reach_x, y - reach_y)
    if (pairs := drawn_pairs(artist.plan.puzzles)) and not artist.cover.picture:
        pair = pairs[((look.volume or 1) - 1) % len(pairs)]
        marks += _sticker(artist, pair.start, (x - reach_x, y + reach_y), size)
        if disc and not drawn.finish.outward:
            room = 1.3 * drawn.finish.clearance * fit(drawn, frame, 0).at.scale
            marks += picture(look, pair.finish, Box.at((x, y), room), on_cover=True)
        else:
            marks += _sticker(artist, pair.finish, corner, 0.86 * size, is_start=False)
            corner = (x + reach_x, y + reach_y)
    return [*marks, turned(_count(artist, corner, 0.96 * size), -8 * way, corner)]


def _quiet_scene(artist: Artist, box: Box) -> list[Mark]:
    """A maze in pale lines on the ground itself."""
    look, (puzzle, drawn) = artist.look, _hero(artist, 420 if artist.look.theme.smallest_cell < 4 else 160)
    side, frame = min(box.width, box.height), Box.at(box.center, 0.9 * box.width, 0.94 * box.height)
    bounds = fit(drawn, frame, 0).at.box(drawn.bounds).inset(-side / 40)
    shade = artist.tone if artist.is_light else artist.dark
    pen = Pen(side / 110, look.rounded_walls, artist.highlight, shade, artist.lettering, artist.ground)
    size = max(0.25 * side, 64)
    return [
        Path(paths.rounded(bounds, side if is_disc(puzzle) else 2), artist.ground),
        *framed_maze(drawn, frame, pen),
        *_count(artist, look.split(box.foot(size), box.width - size)[1].center, size),
    ]
