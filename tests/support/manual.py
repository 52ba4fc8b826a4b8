"""The pages of the manual, and the code in them."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(language):
    return [
        block
        for page in PAGES
        for block in re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)
    ]
