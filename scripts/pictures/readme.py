"""The README's pictures: the starter book, and each job from the config that stands beside it."""

from pictures.sheets import LILAC, MINT, SAND, SKY, STONE, cover_and_six, fan
from pictures.sources import block_beside, example, pages_of

# The subtitle speaks of coloring in.
IN_COLOR = ("paper=color", "subtitle=", "cover.layout=journey", "cover.color=orange")
JOBS = {
    "job-children": (SAND, (0, 14, 23)),
    "job-adults": (STONE, (0, 7, 20)),
    "job-class": (SKY, (3, 2, 5)),
    "job-present": (LILAC, (1, 3, 6)),
    "job-first": (MINT, (5, 3, 6)),
}


def draw() -> None:
    cover_and_six("book", SKY, pages_of(example("kids"), (0, 9, 73, 30, 64, 31, 61), settings=IN_COLOR))
    for name, (ground, numbers) in JOBS.items():
        fan(name, ground, pages_of(block_beside(name, "README.md"), numbers))
