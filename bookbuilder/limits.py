"""The most that a config may ask for. docs/config.md prints this table."""

FILE_BYTES = 200_000
NESTING = 12
VALUES = 10_000  # after aliases are expanded
TEXT_CHARACTERS = 5_000
SHAPE_CHARACTERS = 24
MAZES_IN_BOOK = 2_000
MAZES_IN_SERIES = 20_000
CELLS = 60_000
VOLUMES = 99
VARIANTS = 10
REROLLS = 50
IMAGE_PIXELS = 64_000_000
ART_BYTES = 100_000_000  # an image or a font
EDITION_BYTES = 200_000_000
