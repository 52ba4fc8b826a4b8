"""The guides' pictures, each from the config, the example or the commands that its section gives."""

import shlex

from pictures.sheets import LILAC, MINT, SAND, SKY, STONE, cover_and_six, rows
from pictures.sources import block_beside, built, example, page, pages_of, quick_sheet


def config_of(picture: str, guide: str) -> str:
    return block_beside(picture, f"docs/guides/{guide}.md")


def getting_started() -> None:
    cover_and_six(
        "guide-start", SAND, pages_of(config_of("guide-start", "getting-started"), (1, 9, 10, 13, 16, 20, 21))
    )


def childrens_book() -> None:
    config = config_of("guide-children", "childrens-book")
    cover_and_six("guide-children", SAND, pages_of(config, (0, 7, 10, 14, 18, 23, 24)))
    _, cover = built(config)
    rows("guide-cover", SAND, [page(cover)], 1, width=1400)


def adults() -> None:
    cover_and_six("guide-adults", STONE, pages_of(example("adults"), (0, 22, 40, 53, 51, 29, 79)), height=900)
    rows("guide-large-print", STONE, pages_of(config_of("guide-large-print", "adults"), (0, 8, 9, 20)), 4)


def classroom() -> None:
    packs = {"guide-class": example("classroom"), "guide-worksheets": config_of("guide-worksheets", "classroom")}
    for name, config in packs.items():
        sheets, key = built(config)
        rows(name, SKY, [page(sheets, 1), page(sheets, 2), page(sheets, 3), page(key)], 4)


def quick() -> None:
    lines = block_beside("guide-quick", "docs/guides/classroom.md", "sh").splitlines()
    sheets = [quick_sheet(*shlex.split(line)[2:], f"seed={seed}") for seed, line in enumerate(lines, 7)]
    rows("guide-quick", SKY, sheets, 3, width=1400)


def present() -> None:
    cover_and_six("guide-present", LILAC, pages_of(example("present"), (1, 2, 5, 6, 10, 12, 16)))
    rows("guide-booklet", LILAC, pages_of(config_of("guide-booklet", "present"), (1, 6)), 2)


def first_mazes() -> None:
    rows("guide-first", MINT, pages_of(example("first-mazes"), (5, 6, 9, 10, 12, 13, 14, 15)), 4)


def draw() -> None:
    for one in (getting_started, childrens_book, adults, classroom, quick, present, first_mazes):
        one()
