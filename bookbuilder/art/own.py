"""An image file that a config names."""

from dataclasses import dataclass, field
from pathlib import Path

from bookbuilder.base.errors import Key


@dataclass(frozen=True)
class OwnImage:
    path: Path
    digest: str = field(default="", repr=False)  # of its bytes
    key: Key = field(default=(), compare=False, repr=False)  # where this use of it was typed

    @property
    def is_svg(self) -> bool:
        return self.path.suffix.lower() == ".svg"
