"""Draws the pictures in docs/images: all of them, or those of the files in pictures/ that are named."""

import sys
from importlib import import_module
from pathlib import Path

SHARED = {"sheets", "sources"}  # these draw nothing themselves

if __name__ == "__main__":
    every = sorted({path.stem for path in Path(__file__).with_name("pictures").glob("*.py")} - SHARED)
    for name in sys.argv[1:] or every:
        import_module(f"pictures.{name}").draw()
