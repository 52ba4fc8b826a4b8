"""The most that a config may ask for. docs/config.md prints this table."""

FILE_BYTES = 200_000
NESTING = 12
VALUES = 10_000  # after aliases are expanded
VALUES_IN_SERIES = 300_000
TEXT_CHARACTERS = 5_000
SHAPE_CHARACTERS = 24
MAZES_IN_BOOK = 2_000
MAZES_IN_SERIES = 20_000
CELLS = 60_000
VOLUMES = 99
VARIANTS = 10
REROLLS = 50
IMAGE_PIXELS = 64_000_000
SVG_ELEMENTS = 50_000  # counting each copy
SVG_NESTING = 100
SVG_CHARACTERS = 10_000_000  # of paths, of styles, and of what entities stand for
SVG_EFFECTS = 200  # masks, and steps of filters
ART_BYTES = 100_000_000  # an image or a font
EDITION_BYTES = 200_000_000
TRAIL_LABELS = (4, 120)  # the fewest and the most
TRAIL_NUMBER = 9_999
MESSAGE_LETTERS = 60
QUIZ_NUMBER = 1_000
QUIZ_TABLE = 20
QUIZ_QUESTIONS = (2, 100)
QUIZ_CHARACTERS = (120, 40)  # of a question, and of an answer
