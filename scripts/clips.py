"""Makes the ready-made pictures and shapes. Run it after naming a new one or changing how they are drawn.

With --missing, those that the files already hold are kept as they are.
"""

import sys

from bookbuilder.catalog import clips
from bookbuilder.catalog.named import named_pictures
from bookbuilder.diagrams import shape_art

if __name__ == "__main__":
    for bundle, wanted, kept in (
        (clips, named_pictures(), clips.clip_of),
        (shape_art, shape_art.listed_shapes(), shape_art.art_of),
    ):
        make = kept if "--missing" in sys.argv else bundle.drawn
        every = {one: make(one) for one in wanted}
        print(f"{bundle.FILE.name}: {len(every)} pictures, {bundle.FILE.write_bytes(bundle.packed(every)):,} bytes")
