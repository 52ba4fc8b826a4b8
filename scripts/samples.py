"""Draws the samples: the pictures by which the studio's galleries choose, and the desktop icon."""

import argparse
from pathlib import Path

from pictures.sources import ROOT
from sampling import icon, mazes, pages, puzzles

SAMPLES = ROOT / "bookbuilder" / "studio" / "web" / "samples"
# For each group: its names, as a config spells them, and the function that draws one.
GROUPS = mazes.GROUPS | puzzles.GROUPS | pages.GROUPS
QUALITY = 50


def draw_group(group: str, only_missing: bool) -> None:
    """Draws a group's samples, and removes any whose name is gone."""
    (names, draw), folder = GROUPS[group], SAMPLES / group
    folder.mkdir(parents=True, exist_ok=True)
    files: dict[Path, str] = {folder / f"{name}.webp": name for name in names}
    for left_over in set(folder.iterdir()) - files.keys():
        left_over.unlink()
    for file, name in files.items():
        if not (only_missing and file.exists()):
            draw(name).save(file, quality=QUALITY, method=6)


if __name__ == "__main__":
    every = [*GROUPS, "icon"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{', '.join(every)}; all if none is named")
    parser.add_argument("--missing", action="store_true", help="keep the pictures that are there")
    args = parser.parse_args()
    if unknown := set(args.groups) - set(every):
        parser.error(f"there is no group {min(unknown)}. Choose from {', '.join(every)}.")
    for group in args.groups or every:
        if group == "icon":
            icon.draw(args.missing)
        else:
            draw_group(group, args.missing)
