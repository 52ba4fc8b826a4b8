"""One file a manner. Each defines MANNER, and a theme calls it by the file's name."""

from bookbuilder.base.discovery import discovered
from bookbuilder.paint.manner import Manner
from bookbuilder.plan.design import Design

_MANNERS: dict[str, type[Manner]] = discovered(__name__, "MANNER")


def manner_of(design: Design) -> Manner:
    return _MANNERS[design.theme.manner](design)
