"""The samples that show whole pages: of the themes, the extra pages and the jobs."""

from pathlib import Path
from tempfile import TemporaryDirectory

from pictures.features import fish
from pictures.readme import JOBS
from pictures.sheets import Place, lay
from pictures.sources import block_beside, pages_of, quick_sheet
from PIL import Image
from sampling.drawing import opened, pixels

from bookbuilder.catalog.tables import THEMES
from bookbuilder.config.keys.assets import PAGES
from bookbuilder.pipeline.open_book import OpenBook

THEME_CHAPTERS = {
    "playful": {"scene": "farm", "difficulty": 1.5},
    "classic": {"difficulty": "hard"},
    "large-print": {"difficulty": "easy"},
}
TEXT = {
    "title": "Hello!",
    "text": "Sharpen your pencil, and find a cosy chair. Every maze in this book has one way through. "
    "Some are short, and some are long. If you get lost, go back and try another way.\n\nHave fun!",
}
SMALL_TRIM = "4.25x5.5in"  # as Letter is in shape; its type is larger against the page
CREDITS = {"author": "Your Name", "publisher": "Your Press", "year": 2027, "isbn": "978-0-306-40615-7", "owner": "Mia"}
JOB_SIZE = (720, 480)
JOB_PAGES = {"class": (2, 3, 5)}  # where not the README's: with a farm in front, it would look like `one`


def _page(book: OpenBook, kind: str) -> Image.Image:
    """The book's first page of that kind."""
    sheet, problems = book.page([page.kind for page in book.pages()].index(kind))
    assert sheet and not problems, problems
    return pixels(sheet.marks, sheet.trim)


def theme_sample(name: str) -> Image.Image:
    return _page(opened([{"count": 1} | THEME_CHAPTERS.get(name, {})], theme=name), "mazes")


def page_sample(name: str) -> Image.Image:
    chapters = [
        {"title": title, "difficulty": "beginner", "count": 4}
        for title in ("On the Farm", "All at Sea", "Into Space", "In the Woods", "Home Again")
    ]
    with TemporaryDirectory() as scratch:
        fish().save(Path(scratch, "fish.png"))
        own = {"text": TEXT, "image": {"image": "fish.png"}}
        book = opened(chapters, Path(scratch), front=[own.get(name, name)], back=[], trim=SMALL_TRIM, **CREDITS)
        return _page(book, name)


def job_sample(name: str) -> Image.Image:
    """A cover or a page in front, with two more fanned out behind it; or one sheet alone."""
    table = Image.new("RGBA", JOB_SIZE)
    if name == "one":
        lay(table, quick_sheet("scene=farm", "difficulty=easy", "paper=color", "seed=3"), Place(360, 234, 410, -3))
        return table
    if name == "poster":
        bare = ("layout=bare", "paper=color", "seed=3")
        lay(table, quick_sheet("scene=space", "difficulty=medium", "trim=a2", *bare), Place(215, 236, 410, 4))
        mat = quick_sheet("scene=birthday", "difficulty=easy", "trim=a3 landscape", *bare)
        lay(table, mat, Place(475, 290, 270, -4))
        return table
    numbers = JOB_PAGES.get(name, JOBS[f"job-{name}"][1])
    first, left, right = pages_of(block_beside(f"job-{name}", "README.md"), numbers, settings=["paper=color"])
    reach = 322 - 160 * first.width / first.height  # as far out as leaves room for the shadows
    lay(table, left, Place(360 - reach, 246, 330, 6))
    lay(table, right, Place(360 + reach, 246, 330, -6))
    lay(table, first, Place(360, 232, 400))
    return table


GROUPS = {
    "theme": (THEMES, theme_sample),
    "page": ((*PAGES, "text", "image"), page_sample),
    "job": ((*(job.removeprefix("job-") for job in JOBS), "one", "poster"), job_sample),
}
