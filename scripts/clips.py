"""Makes catalog/clips.zip, the ready-made pictures. Run it after naming a new one or changing how they are drawn.

With --missing, those that the file already holds are kept as they are.
"""

import sys

from bookbuilder.catalog import clips
from bookbuilder.catalog.named import named_pictures

if __name__ == "__main__":
    make = clips.clip_of if "--missing" in sys.argv else clips.drawn
    every = {character: make(character) for character in named_pictures()}
    print(f"{len(every)} pictures, {clips.FILE.write_bytes(clips.packed(every)):,} bytes")
