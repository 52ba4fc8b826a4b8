"""Fails unless the installed studio serves its page, and paints the front of a book in the current folder."""

import json
import sys
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))

from serving import served

with served(".") as studio:
    browser, origin = build_opener(HTTPCookieProcessor(), ProxyHandler({})), studio.address.partition("?")[0]
    browser.open(studio.address)
    for path in ("main.js", "words.json", "samples/job/one.webp", "fonts/Fredoka_600SemiBold.ttf", "api/catalog"):
        browser.open(origin + path)
    [book] = json.load(browser.open(f"{origin}api/books"))["books"]
    assert browser.open(f"{origin}api/books/{book['id']}/front").read().startswith(b"\x89PNG")
