"""The pages that a config or a command gives, as pictures."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image

from bookbuilder import build_book, load_config

ROOT = Path(__file__).parent.parent.parent
IMAGES = ROOT / "docs" / "images"
SHARP = 200  # dpi for a page that is then reduced: at fewer, thin walls come out too heavy


def example(name: str) -> str:
    return (ROOT / "configs" / f"{name}.yaml").read_text(encoding="utf-8")


def block_beside(picture: str, page: str, language: str = "yaml") -> str:
    """The one block of code in the section that shows the picture, so that the two cannot drift apart."""
    sections = re.split(r"(?m)^##+ ", (ROOT / page).read_text(encoding="utf-8"))
    [section] = [section for section in sections if f"images/{picture}.jpg" in section]
    [block] = re.findall(rf"```{language}\n(.*?)```", section, re.S)
    return block


def run(folder: Path, *args: str) -> None:
    subprocess.run([sys.executable, "-m", "bookbuilder", *args, "-q", "-j1"], cwd=folder, check=True)


def built(config: str, settings: Sequence[str] = ()) -> list[bytes]:
    """Its pages as a PDF, and then its cover or its answer key if it has one."""
    with TemporaryDirectory() as scratch:
        shutil.copy(ROOT / "configs" / "class-list.csv", scratch)
        (path := Path(scratch, "book.yaml")).write_text(config, encoding="utf-8")
        return [file.read_bytes() for file in build_book(load_config(path, settings), scratch).books[0].files]


def page(pdf: bytes, number: int = 1, dpi: int = SHARP) -> Image.Image:
    with pypdfium2.PdfDocument(pdf) as document:
        return document[number - 1].render(scale=dpi / 72).to_pil()


def quick_sheet(*keys: str) -> Image.Image:
    """The sheet that `bookbuilder quick` makes with these keys."""
    with TemporaryDirectory() as scratch:
        run(Path(scratch), "quick", *keys)
        return page(Path(scratch, "output", "maze.pdf").read_bytes())


def front(interior: bytes, cover: bytes, dpi: int) -> Image.Image:
    (width, height), wrap, bleed = page(interior, 1, dpi).size, page(cover, 1, dpi), dpi // 8
    return wrap.crop((wrap.width - width - bleed, bleed, wrap.width - bleed, height + bleed))


def pages_of(config: str, numbers: Iterable[int], dpi: int = SHARP, settings: Sequence[str] = ()) -> list[Image.Image]:
    """Page 0 is the front of its cover."""
    interior, *cover = built(config, settings)
    return [page(interior, number, dpi) if number else front(interior, *cover, dpi) for number in numbers]
