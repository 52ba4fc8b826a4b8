"""The key `road`: a first maze's width, strokes and guide, for pencil control."""

import re
from functools import partial
from typing import Annotated

from bookbuilder.base import words
from bookbuilder.base.errors import Refusal
from bookbuilder.base.words import InTurn
from bookbuilder.config.keys import values
from bookbuilder.config.keys.section import Flag, Section, in_code, key, offers, parsed
from bookbuilder.puzzles.recipe import NARROWEST_ROAD, ROAD_STROKES, WIDEST_ROAD, Road

_USUAL_WIDTH = 12
_USUAL_STROKES = InTurn(stroke for stroke in ROAD_STROKES if stroke != "loop")
_CLIMB = r"(?i)\s*(?:(?<![a-z]{3})to|->|[-–—→]|\.\.+)\s*(?=[\d.])"
_UNIT = r"[^\d.,\s]+\.?$"


def _widths(value: object) -> tuple[float, float]:
    """Returns the widths of a chapter's first road and of its last. In `18 to 6mm`, the unit is that of both."""
    typed = words.each(value, words.single) if isinstance(value, list) else re.split(_CLIMB, words.single(value))
    if not 1 <= len(typed) <= 2:
        raise Refusal("a climb has a first width and a last one", "Write it as: 18mm to 6mm.")
    unit = "".join(re.findall(_UNIT, typed[-1]))
    try:
        ends = (end if re.search(_UNIT, end) else end + unit for end in (typed[0], typed[-1]))
        first, last = map(values.length("mm", NARROWEST_ROAD, WIDEST_ROAD), ends)
    except Refusal as refusal:
        raise Refusal(refusal.cause, "Write one such as 12mm, 1.5cm or 0.5in, or a climb: 18mm to 6mm.") from None
    return first, last


def road_keys(value: object) -> object:
    """Lets `road` be `none`, `true`, or only a width."""
    if not isinstance(value, str):
        return value
    return None if words.says_no(value) else {"width": str(_USUAL_WIDTH) if words.says_yes(value) else value}


class RoadKeys(Section):
    width: Annotated[tuple[float, float] | None, parsed(_widths), offers((), "number", "array")] = key(
        None,
        f"As printed, between its edges: from {NARROWEST_ROAD} to {WIDEST_ROAD} mm, also in cm or in. "
        "Or a climb: `18mm to 6mm`.",
        f"`{_USUAL_WIDTH}mm` with a `stroke`; otherwise the level's",
    )
    stroke: Annotated[
        tuple[str, ...] | None,
        parsed(partial(words.in_turn, parse=values.known_name("stroke", ROAD_STROKES))),
        offers(ROAD_STROKES, "array"),
    ] = key(None, f"{in_code(ROAD_STROKES)}; or a list.", "with a `width`, all but `loop` in turn")
    guide: Flag = key(False, "A dotted line along the middle. It changes no maze.")

    @property
    def deciding(self) -> tuple[tuple[float, float], tuple[str, ...]] | None:
        """Its widths and strokes. With neither, it leaves a first maze the road that it would have had."""
        if not (self.width or self.stroke):
            return None
        return self.width or (_USUAL_WIDTH, _USUAL_WIDTH), self.stroke or _USUAL_STROKES

    def over(self, base: "RoadKeys | None") -> "RoadKeys":
        """Lays the keys that were given over another road's."""
        return base.model_copy(update={name: getattr(self, name) for name in self.model_fields_set}) if base else self

    def at(self, place: int, count: int) -> Road | None:
        """The road at a place in a chapter of so many mazes."""
        if not self.deciding:
            return None
        (first, last), strokes = self.deciding
        lap, turn = divmod(place - 1, len(strokes))
        return Road(round(first + (last - first) * (place - 1) / max(count - 1, 1), 1), strokes[turn], lap)
