"""Draws docs/images/present.png."""

from pictures.sheets import ROOT, pages_of, strip


def draw() -> None:
    config = (ROOT / "configs" / "present.yaml").read_text(encoding="utf-8")
    strip("present", pages_of(config, (1, 2, 3, 5, 8, 9, 13, 16), 34), 4)
