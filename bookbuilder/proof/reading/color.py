"""Color spaces, and what a printer minds about a color or a gradient."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bookbuilder.proof.reading.objects import Stream, listed, unpacked

PROCESS_INKS = ("Cyan", "Magenta", "Yellow", "Black")
_NO_TINT = 0.005  # a flat color that is this near to a grey is one


class Color(NamedTuple):
    """A flat color, or the extremes of an image or a gradient."""

    model: str  # grey, RGB, CMYK, Lab, or "spot" and the ink's name
    icc: bool = False
    ink: float = 0  # the sum of all inks, where the file states them
    colored: bool = False
    grey: float | None = None  # of a flat neutral: 0 is white and 1 is black


class Space(NamedTuple):
    model: str
    channels: int
    icc: bool = False
    inks: tuple[str, ...] = ()  # one for each channel, where channels are inks
    palette: tuple[Color, ...] = ()

    def color(self, values: Sequence[float]) -> Color:
        if self.palette:
            return self.palette[min(int(values[0]), len(self.palette) - 1)]
        ink, grey = 0.0, None
        if self.inks:
            used = [(name, value) for name, value in zip(self.inks, values, strict=True) if name != "None"]
            ink = sum(value * (4 if name == "All" else 1) for name, value in used)
            if all(value < _NO_TINT for name, value in used if name != "Black"):
                grey = ink
        elif self.model != "Lab" and max(values) - min(values) < _NO_TINT:
            grey = 1 - values[0]
        return Color(self.model, self.icc, ink, grey is None, grey)

    @property
    def initial(self) -> Color:
        """The color that choosing a space sets."""
        if self.inks == PROCESS_INKS:
            return self.color((0, 0, 0, 1))
        return self.color([1 if self.inks else 0] * self.channels)

    @property
    def unmeasured(self) -> Color:
        """What is assumed of paint in this space whose values cannot be read."""
        return Color(self.model, self.icc, colored=self.model != "grey")


GREY, RGB, CMYK = Space("grey", 1), Space("RGB", 3), Space("CMYK", 4, inks=PROCESS_INKS)
BY_CHANNELS = {1: GREY, 3: RGB, 4: CMYK}
_BY_FAMILY = {
    "/DeviceGray": GREY,
    "/CalGray": GREY,
    "/DeviceRGB": RGB,
    "/CalRGB": RGB,
    "/DeviceCMYK": CMYK,
    "/Lab": Space("Lab", 3),
    "/Pattern": GREY,  # a pattern brings its own colors
}


def space_of(spec: Any, resources: Any) -> Space:
    if isinstance(spec, str):
        return _BY_FAMILY.get(spec) or space_of(resources["/ColorSpace"][spec], resources)
    match spec[0]:
        case "/ICCBased":
            return BY_CHANNELS[spec[1]["/N"]]._replace(icc=True)
        case "/Indexed":
            base, table = space_of(spec[1], resources), spec[3]
            data = unpacked(table) if isinstance(table, Stream) else table
            entries = zip(*[iter(byte / 255 for byte in data[: 256 * base.channels])] * base.channels)
            return Space(base.model, 1, base.icc, palette=tuple(map(base.color, entries)))
        case "/Separation" | "/DeviceN":
            inks = tuple(name[1:] for name in listed(spec[1]))
            spots = [ink for ink in inks if ink not in (*PROCESS_INKS, "All", "None")]
            model = "grey" if set(inks) <= {"Black", "None"} else "CMYK"
            return Space(f"spot ({', '.join(spots)})" if spots else model, len(inks), inks=inks)
        case "/Pattern" if len(spec) > 1:
            return space_of(spec[1], resources)
        case family:
            return _BY_FAMILY[family]


def gradient_color(shading: Any, resources: Any) -> Color:
    space = space_of(shading["/ColorSpace"], resources)
    stops = [space.color(stop) for stop in _stops(shading.get("/Function"))]
    return extremes(space, stops) if stops else space.unmeasured


def _stops(function: Any) -> Iterator[list[float]]:
    """Yields a gradient's stops, where its ink is at its extremes. Sampled functions and meshes have none."""
    if isinstance(function, dict):
        for part in function.get("/Functions", ()):
            yield from _stops(part)
        if function["/FunctionType"] == 2:
            ends: tuple[Any, Any] = function.get("/C0", [0]), function.get("/C1", [1])
            yield from ([float(value) for value in end] for end in ends)


def extremes(space: Space, colors: Sequence[Color]) -> Color:
    return Color(space.model, space.icc, max(c.ink for c in colors), any(c.colored for c in colors))
