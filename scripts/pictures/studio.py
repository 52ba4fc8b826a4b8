"""The studio's screens, taken in Chromium. It needs the browser extra."""

import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "tests" / "support"))

from serving import chromium, served  # noqa: E402

_SETTLING = 4000  # milliseconds


def draw() -> None:
    with TemporaryDirectory() as scratch:
        (folder := Path(scratch, "Maze Books")).mkdir()
        for name in ("adults", "dinosaurs", "present"):
            shutil.copy(ROOT / "configs" / f"{name}.yaml", folder)
        subprocess.run([sys.executable, "-m", "bookbuilder", folder, "-o", scratch], check=True, capture_output=True)
        with served(folder) as studio, chromium() as browser:
            page = browser.new_page(viewport={"width": 1280, "height": 640})

            def take(name: str) -> None:
                page.wait_for_timeout(_SETTLING)
                Image.open(BytesIO(page.screenshot())).convert("RGB").save(ROOT / f"docs/images/{name}.jpg", quality=88)

            page.goto(studio.address)
            take("studio-start")
            page.locator("a.book").first.click()
            page.get_by_role("button", name="Maze 2").first.click()
            take("studio-book")
