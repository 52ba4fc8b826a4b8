"""Our people: each role of data/people/roles.toml is the one body, posed and dressed, with a look that can be changed.

A person is named by a role alone, which has a look of its own, or by a role and a look: `girl:tan:bob:red:blue:no`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from bookbuilder.art.drawings.colors import color_named, mixed
from bookbuilder.art.drawings.outlines import exact_outline, points_along, typed
from bookbuilder.art.drawings.posing import UPRIGHT, Frame, Limb
from bookbuilder.art.paths import PathData, combined
from bookbuilder.base.bundled import toml
from bookbuilder.base.dice import Dice
from bookbuilder.base.geometry import Box

Table = Mapping[str, Any]
ROLES: dict[str, Table] = toml("people/roles")
_PART = re.compile(
    r"(?P<fine>fine )?(?P<twin>twin )?(?P<kind>(?:on )?\w+) (?P<girth>[\d.]{1,4} )?(?P<color>\S+?)(?P<tone>[+-]*) "
    r"(?P<outline>.+)"
)
_STRETCH = re.compile(r"limb((?: [\d.]+){4})")
_NECK, _FACE = (0, -27), (0, -17)  # from the hips, and from the neck
_SHOULDER, _HIP = (-9, -20.5), 5.5
_FIST = 3.4  # from the wrist to its middle
_GRID = 100
_ONE_IN_GLASSES = 6
_ROSY, _BLUSH = (250, 96, 110), 0.36  # what cheeks are mixed with, and how much


class Features(NamedTuple):
    """What tells two people in one role apart. Each value is one of `choices`."""

    skin: str
    hair: str
    hair_color: str
    color: str
    glasses: str = "no"


@cache
def kit(file: str) -> dict[str, Table]:
    return toml(f"people/{file}")


@cache
def choices() -> dict[str, tuple[str, ...]]:
    """The values that each field of a look can have."""
    body = kit("body")
    tables = body["skins"], kit("hair"), body["hair_colors"], body["colors"], ("no", "yes")
    return dict(zip(Features._fields, map(tuple, tables)))


def role_of(person: str) -> str:
    return person.partition(":")[0]


def look_of(person: str) -> Features:
    role, *look = person.split(":")
    return Features(*look or ROLES[role]["look"].split())


def person_with(role: str, look: Features) -> str:
    return ":".join((role, *look))


def another(role: str, dice: Dice) -> str:
    """Someone else in that role. The clothes stay, and the hair is of a sort that goes with the role's own."""
    own, hairs, usual = look_of(role), kit("hair"), kit("body")["usual_hair_colors"]
    sort, worn = hairs[own.hair]["goes_with"].split()[0], set(re.findall(r"[\w-]+", ROLES[role]["wears"]))
    alike = [name for name, hair in hairs.items() if sort in hair.get("goes_with", "").split()]
    hair = dice.choice([name for name in alike if worn.issuperset(hairs[name].get("needs", "").split())])
    skin, glasses = dice.choice(list(usual)), "no" if dice.below(_ONE_IN_GLASSES) else "yes"
    return person_with(role, Features(skin, hair, dice.choice(usual[skin].split()), own.color, glasses))


class _Piece(NamedTuple):
    layers: Table
    colors: Sequence[str] = ()  # for its `a` and `b`


class _Posed(NamedTuple):
    kind: str  # with `fine` and `on`
    girth: float
    color: str
    data: PathData


def _piece(text: str) -> _Piece:
    name, *colors = text.split()
    return _Piece(next(kit(file)[name] for file in ("clothes", "hats", "things") if name in kit(file)), colors)


def _colors(look: Features) -> dict[str, str]:
    body = kit("body")
    skin = body["skins"].get(look.skin, look.skin)  # a troll has one of its own
    blush = bytes(mixed(color_named(skin, {}), _ROSY, _BLUSH)).hex()
    return {
        "skin": skin,
        "blush": blush,
        "hair": body["hair_colors"][look.hair_color],
        "main": body["colors"][look.color],
    }


class _Person:
    def __init__(self, name: str) -> None:
        self.role, look, body = ROLES[role_of(name)], look_of(name), kit("body")
        stance, *self.gestures = self.role["pose"].split()
        self.stance, self.colors = body["stances"][stance], _colors(look)
        self.pieces = [_Piece(body["body"]), _Piece(kit("hair")[look.hair])]
        self.pieces += [*map(_piece, self.role["wears"].split(",")), _Piece(self.role)]
        self.pieces += [_Piece(body["glasses"])] * (look.glasses == "yes")
        self.trunk = UPRIGHT.within((0, 0), self.stance["lean"])
        self.head = self.trunk.within(_NECK, self.stance["tilt"], scale=self.role.get("head_size", 1)).within(_FACE)

    def _painted(
        self, text: str, colors: Sequence[str], frames: Sequence[Frame], limbs: Sequence[Limb] = ()
    ) -> Iterator[_Posed]:
        """Yields typed parts. Each is drawn in all the frames, and its stretches along all the limbs."""
        known = self.colors | {name: self._color(color) for name, color in zip("ab", colors)}
        for line in re.split(r"\n(?! )", text.strip()):
            words = _PART.fullmatch(" ".join(line.split()))
            assert words, line
            places = [*frames, *(frame.within((0, 0), way=-1) for frame in frames if words["twin"])]
            rest = exact_outline(_STRETCH.sub("", words["outline"]))
            stretches = (map(float, found.split()) for found in _STRETCH.findall(words["outline"]))
            data = [limb.stretch(*numbers) for numbers in map(list, stretches) for limb in limbs]
            data += [frame.placed(rest) for frame in places]
            color = known.get(words["color"], words["color"]) + words["tone"]
            yield _Posed((words["fine"] or "") + words["kind"], float(words["girth"] or 0), color, combined(data))

    def _color(self, text: str) -> str:
        name = text.rstrip("+-")
        return self.colors.get(name, name) + text.removeprefix(name)

    def _layers(self, names: str, frames: Sequence[Frame], limbs: Sequence[Limb] = ()) -> Iterator[_Posed]:
        """Yields what all the pieces have in some layers. A piece may hide those of the pieces before it."""
        for name in names.split():
            hiding = (at for at, piece in enumerate(self.pieces) if name in piece.layers.get("hides", "").split())
            for piece in self.pieces[max(hiding, default=0) :]:
                if name in piece.layers:
                    yield from self._painted(piece.layers[name], piece.colors, frames, limbs)

    def _legs(self) -> Iterator[_Posed]:
        limbs, feet = [], []
        for side, way in (("right", 1), ("left", -1)):
            knee_x, knee_y, x, y, turn, toes = self.stance[side]
            limbs.append(Limb(self.trunk.point((way * _HIP, 0)), (knee_x, knee_y), (x, y)))
            feet.append(UPRIGHT.within((x, y), turn, toes))
        yield from self._layers("legs", [self.trunk], limbs)
        for foot in feet:
            yield from self._layers("feet", [foot])

    def _arms(self, in_front: bool) -> Iterator[_Posed]:
        for side, way, name in zip(("left", "right"), (1, -1), self.gestures, strict=True):
            gesture = kit("body")["gestures"][name]
            if gesture.get("in_front", False) != in_front:
                continue
            frame, joints = self.trunk.within((-way * self.role.get("broad", 0), 0), way=way), gesture["joints"]
            limb = Limb(*map(frame.point, (_SHOULDER, joints[:2], joints[2:])))
            hand = limb.end_frame(way)
            if side in self.role:
                thing = _piece(self.role[side])
                fist = UPRIGHT.within(hand.point((0, _FIST)), way * thing.layers.get("turn", 0), way)
                yield from self._painted(thing.layers["held"], thing.colors, [fist])
            arm = f"body a limb 0 1 7.6 6.2 {kit('body')['hands'][gesture.get('hand', 'fist')]}"
            yield from self._painted(arm.replace("\n", " "), [self.role.get("gloves", "skin")], [hand], [limb])
            yield from self._layers("arms", [], [limb])

    def parts(self) -> Iterator[_Posed]:
        yield from self._layers("behind", [UPRIGHT])
        yield from self._layers("back", [self.trunk])
        yield from self._layers("nape crest", [self.head])
        yield from self._legs()
        yield from self._arms(in_front=False)
        yield from self._layers("trunk", [self.trunk])
        yield from self._arms(in_front=True)
        yield from self._layers("ears hood face lashes hair lenses head", [self.head])
        yield from self._layers("before", [UPRIGHT])


def parts_of(person: str) -> str:
    """A person's parts as any drawing has them typed, fitted to the grid."""
    parts = list(_Person(person).parts())
    painted = (part for part in parts if part.kind.endswith(("solid", "body", "tube")))
    bounds = Box.around(point for part in painted for point in points_along(part.data, steps=2))
    scale, (x, y) = _GRID / bounds.longer_side, bounds.center
    fitted = UPRIGHT.within((_GRID / 2 - scale * x, _GRID / 2 - scale * y), scale=scale)
    return "\n".join(
        f"{kind} {f'{girth * scale:.1f} ' if girth else ''}{color} {typed(fitted.placed(data))}"
        for kind, girth, color, data in parts
    )
