"""Draws docs/images/present.png."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from gallery import ROOT, pages_of, strip

if __name__ == "__main__":
    config = (ROOT / "configs" / "present.yaml").read_text(encoding="utf-8")
    strip("present", pages_of(config, (1, 2, 3, 5, 8, 9, 13, 16), 34), 4)
