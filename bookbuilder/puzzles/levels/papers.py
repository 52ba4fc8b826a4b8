"""The paper that each level must fit, as the least openings that there is room for across and down a page's frame."""

from math import sqrt

from bookbuilder.puzzles.rating import effort_of, level_of

Paper = tuple[float, float]

FEWEST_FOR_EFFORT = 1.65  # cells; with fewer, little but the route is left
LETTER = 86.5, 99.0  # a shape of any level may have all of that page
LETTER_FOR_LABEL = 82.0, 99.0  # a name's frame is square, and its markers may need a little of its width
# Letter in large print, 6x9, and A4, each beside the gutter of a long book.
_PAPERS = {4: (34.2, 34.2), 5: (53.5, 72.0), 6: (81.0, 99.0)}
_LEAST_MM = 2  # an opening, in all of those
_IN_A_NAME_MM = (10, 6, 4, 3, 2.4, 2.2)  # on Letter, by level
_PICTURES = 0.86  # of the frame: what they leave of it, at worst


def paper_for(target: float) -> Paper:
    """Between two levels, it grows as the mazes do."""
    level = min(level for level in _PAPERS if level >= min(target, max(_PAPERS)))
    scale = sqrt(effort_of(target) / effort_of(level)) if level > min(_PAPERS) else 1
    return scale * _PAPERS[level][0], scale * _PAPERS[level][1]


def paper_for_name(target: float) -> Paper:
    scale = _PICTURES * _LEAST_MM / _IN_A_NAME_MM[level_of(target) - 1]
    return scale * LETTER[0], scale * LETTER[1]
