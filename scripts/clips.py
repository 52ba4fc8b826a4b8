"""Makes art/clipart/clips.zip, the ready-made pictures. Run it after naming a new one or changing how they are drawn.

With --missing, those that the file already holds are kept as they are.
"""

import sys

from bookbuilder.art.clipart import store
from bookbuilder.art.clipart.making import made
from bookbuilder.catalog.named import named_pictures

if __name__ == "__main__":
    make = store.clip_of if "--missing" in sys.argv else made
    clips = {character: make(character) for character in named_pictures()}
    print(f"{len(clips)} pictures, {store.FILE.write_bytes(store.packed(clips)):,} bytes")
