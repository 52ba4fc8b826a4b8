"""Where the bundled fonts and example configs are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# The wheel holds them inside the package; a checkout, beside it.
_ROOT = _PACKAGE if (_PACKAGE / "fonts").is_dir() else _PACKAGE.parent

FONTS = _ROOT / "fonts"
EXAMPLES = _ROOT / "configs"


def examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted(EXAMPLES.glob("*.yaml"))}
