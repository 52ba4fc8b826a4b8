"""What a folder holds: its files, its configs, and the names that would clash."""

from contextlib import suppress
from pathlib import Path
from unicodedata import normalize


def folded(name: str) -> str:
    """A file name as Windows and macOS compare them."""
    return normalize("NFC", name).casefold()


def listed(folder: Path) -> list[Path]:
    """Nothing, if it is no folder that can be read."""
    with suppress(OSError):
        return sorted(folder.iterdir())
    return []


def is_config_name(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith((".", "~$"))


def configs_in(folder: Path) -> list[Path]:
    return list(filter(is_config_name, listed(folder)))


def namesakes(config: Path) -> list[Path]:
    """The other configs whose edition file and books would have the same names as this one's."""
    same_stem = [path for path in configs_in(config.parent) if folded(path.stem) == folded(config.stem)]
    return [path for path in same_stem if path.is_file() and not (config.exists() and path.samefile(config))]
