"""All that a running studio holds: its shelf, a desk for each book that was opened, and the latest pages' pictures."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from bookbuilder.base.errors import Refusal
from bookbuilder.studio import showing
from bookbuilder.studio.desk import Desk
from bookbuilder.studio.gate import Access
from bookbuilder.studio.news import News
from bookbuilder.studio.shelf import Shelf
from bookbuilder.studio.worker import Worker

_PICTURE_BYTES = 24_000_000  # a page's picture is fetched right after it is painted, so few need be kept


class Studio:
    def __init__(self, folder: Path, access: Access, idle_seconds: float) -> None:
        self.shelf, self.access, self.news = Shelf(folder), access, News()
        self.spare = Worker()  # it paints the shelf's fronts, and is then ready for the book that is opened
        self.pictures: dict[str, bytes] = {}  # by digest, the oldest first
        self.quit: Callable[[], object] = lambda: None
        self._desks: dict[str, Desk] = {}
        self._idle_seconds = idle_seconds

    async def warm_up(self) -> None:
        with suppress(Refusal):  # it was ended
            await self.spare.do(showing.warm_up)

    def desk(self, book: str) -> Desk | None:
        if book not in self._desks and (path := self.shelf.path_of(book)):
            self._desks[book] = Desk(path, self._idle_seconds)
        return self._desks.get(book)

    async def make_ready(self, desk: Desk) -> None:
        """Gives a desk a worker, and lets go of those whose books no tab shows."""
        if not desk.worker.is_running and not self.spare.is_busy:
            desk.worker, self.spare = self.spare, Worker()
        for other in list(self._desks.values()):
            if other is not desk and not other.visitors and other.worker.is_running:
                await other.rest()

    async def clear(self, book: str) -> None:
        """Records a book's mazes and forgets it."""
        if desk := self._desks.pop(book, None):
            await desk.close()

    def keep_picture(self, picture: bytes) -> str:
        """Keeps a picture for the page to fetch, and returns its id."""
        name = sha256(picture).hexdigest()[:24]
        self.pictures.pop(name, None)
        while self.pictures and sum(map(len, self.pictures.values())) > _PICTURE_BYTES:
            del self.pictures[next(iter(self.pictures))]
        self.pictures[name] = picture
        return name

    async def close(self) -> None:
        self.news.end()
        await asyncio.gather(self.spare.close(), *map(self.clear, list(self._desks)))
