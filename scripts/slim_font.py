"""Makes the bundled color emoji font from Google's: python scripts/slim_font.py NotoColorEmoji-Regular.ttf

The original holds every picture twice, as COLR layers and as SVG. Only the layers are read, and without the SVG the
file is a fifth of the size. This needs fonttools.
"""

import sys
from pathlib import Path

from fontTools.ttLib import TTFont

SLIM = Path(__file__).parents[1] / "fonts" / "NotoColorEmoji_400Regular.ttf"

if __name__ == "__main__":
    font = TTFont(sys.argv[1], recalcBBoxes=False, recalcTimestamp=False)
    del font["SVG "]
    font.save(SLIM)
    print(f"{SLIM.name}: {SLIM.stat().st_size:,} bytes")
