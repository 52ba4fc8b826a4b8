"""One book in the studio. Its desk saves changes, follows its files, and tells each tab what there is to show."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from bookbuilder.base import files, words
from bookbuilder.base.errors import BadInput, BookError, Problem, Refusal
from bookbuilder.config.load import edition_path_of
from bookbuilder.edition.unrecorded import Unrecorded
from bookbuilder.pipeline.mazes.guards import LeftBehind
from bookbuilder.studio import describing, showing
from bookbuilder.studio.changes import changed
from bookbuilder.studio.describing import Json
from bookbuilder.studio.finishing import Finished
from bookbuilder.studio.news import News
from bookbuilder.studio.saving import chapters_moved, merged, save, stored_config, values_of
from bookbuilder.studio.shelf import id_of
from bookbuilder.studio.words import refusal
from bookbuilder.studio.worker import Worker, one_errand

IDLE_SECONDS = 30  # after the last change, until the mazes on screen are recorded
_POLL_SECONDS = 0.2
_PAGES_FIRST_SECONDS = 0.3  # for the pages on screen to be painted, before the rest are searched for problems


def _published(text: str) -> set[int]:
    """The numbers of the volumes that say that they are published, and 0 if the whole book does."""
    book = values_of(text) or {}
    each = [book, *volumes] if isinstance(volumes := book.get("volumes"), list) else [book]
    return {n for n, keys in enumerate(each) if isinstance(keys, dict) and words.says_yes(keys.get("published"))}


def problems_of(error: BookError | Refusal) -> list[Json]:
    return describing.problems(error.problems) if isinstance(error, BookError) else describing.refused(error)


class Desk:
    """Its news has the topics `file`, `book`, `work`, `problems` and `finish`, as `web/types.js` describes them."""

    def __init__(self, path: Path, idle_seconds: float) -> None:
        self.path, self.news, self.worker = path, News(), Worker()
        self.made: dict[str, Path] = {}  # the files that it has built, by id
        self.visitors = 0
        self._idle_seconds, self._edition = idle_seconds, edition_path_of(path)
        self._text: str | None = None  # of the file, when it was last read
        self._left_behind: Path | None = None  # an edition file that seems to be its own, under another name
        self._printing = 0
        self._unrecorded: Unrecorded | None = None  # the mazes on screen
        self._stamps: dict[Path, object] = {}  # of the files that the book is made from
        self._saving, self._is_read = asyncio.Lock(), asyncio.Event()
        self._is_read.set()
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def _start(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        """Starts some work, which overtakes the last of that name."""
        self._cancel(name)
        self._tasks[name] = asyncio.create_task(work)
        self._tasks[name].add_done_callback(self._tell_of_fault)

    def _tell_of_fault(self, task: asyncio.Task[None]) -> None:
        """A fault of ours must not leave a tab waiting for ever."""
        if not task.cancelled() and (error := task.exception()):
            logging.error("A fault in bookbuilder", exc_info=error)
            self._is_read.set()
            self.news.tell(problems={"found": problems_of(refusal("fault", error=repr(error)))}, work=None, finish={})

    def _cancel(self, name: str) -> None:
        if task := self._tasks.pop(name, None):
            task.cancel()

    @asynccontextmanager
    async def visited(self) -> AsyncIterator[None]:
        """Follows the book's files for as long as any tab shows it. When the last leaves, its mazes are recorded."""
        self.visitors += 1
        if self.visitors == 1:
            self._start("watch", self._watch())
        try:
            yield
        finally:
            self.visitors -= 1
            if not self.visitors:
                self._start("watch", self.record())

    async def _end(self, *names: str) -> None:
        tasks = [self._tasks[name] for name in names if name in self._tasks]
        for name in names:
            self._cancel(name)
        await asyncio.gather(*tasks, return_exceptions=True)

    async def rest(self) -> None:
        """Records the mazes on screen, and lets the worker go. The next visit reads the book again."""
        self._stamps = {}
        self._is_read.set()
        await asyncio.gather(self._end("watch", "follow"), self.worker.close(), self.record())

    async def close(self) -> None:
        """Records the mazes on screen, and then ends all its work and its streams for good."""
        await asyncio.gather(self._end("finish"), self.rest())
        self._unrecorded = None
        self.news.end()

    async def page(self, index: int, solved: int) -> tuple[Json, bytes] | None:
        if not self.worker.is_running and self._is_read.is_set():  # it was lost, with the book that it held
            self._read_again()
            await self._is_read.wait()
        return await self.worker.do(showing.page, index, solved)

    def adopt_edition(self) -> None:
        """Gives a config that was renamed the edition file that it left behind."""
        if self._left_behind and not self._edition.exists():
            with files.writing(self._left_behind):
                self._left_behind.rename(self._edition)

    async def _watch(self) -> None:
        last: object = None
        while True:
            now = {path: files.stamp(path) for path in self._stamps}
            if not now or self._stamps != now == last:  # an editor may save in several steps, so it must hold still
                async with self._saving:
                    await self._look_at_file()
            last = now
            await asyncio.sleep(_POLL_SECONDS)

    async def _look_at_file(self) -> None:
        stamps = {path: files.stamp(path) for path in (self.path, self._edition, *self._stamps)}
        changed_files = {path for path, stamp in stamps.items() if self._stamps.get(path, False) != stamp}
        self._stamps = stamps
        try:
            text = stored_config(self.path).text
        except BadInput as error:
            self._cancel("follow")
            self._text = None
            self._is_read.set()
            self.news.tell(problems={"found": problems_of(error)}, work=None)
            return
        if text != self._text or changed_files - {self.path, self._edition}:
            await self._record_if_publishing(text)
            self._take(text)
        elif self._edition in changed_files:
            self._read_again()

    async def change(self, base: str, name: str, arguments: Json) -> Json:
        """Makes a change to the text that a tab knows, and saves it. Raises a Refusal or a BookError."""
        async with self._saving:
            ours, gave_way = await asyncio.to_thread(changed, base, self.path, name, arguments)
            before = stored_config(self.path)
            if (text := merged(base, ours, before.text)) != before.text:
                await self._record_if_publishing(text)
                await asyncio.to_thread(save, self.path, before, text)
            if text != self._text:
                self._take(text)
        return {
            "before": before.text,
            "ours": ours,
            "after": text,
            "news": self.news.numbered("file", "work"),
            "gaveWay": gave_way,
        }

    async def _record_if_publishing(self, text: str) -> None:
        """What `published` protects is what is recorded, so that must be what was on screen."""
        if _published(text) - _published(self._text or ""):
            await self.record()

    def _take(self, text: str) -> None:
        told = self.news.latest.get("file")
        have_moved = not told or told["chaptersMoved"] or chapters_moved(told["text"], text)
        self._text = text
        self.news.tell(file={"text": text, "values": values_of(text), "chaptersMoved": have_moved})
        self.stop_finishing()
        self._read_again()

    def show_printing(self, printing: int) -> None:
        self._printing = printing
        self._read_again()

    def _read_again(self) -> None:
        if self._text is not None:
            self._is_read.clear()
            self.news.tell(work={})
            self._start("follow", self._follow(self._text))

    async def _follow(self, text: str) -> None:
        """Shows the pages of a text, then its problems, then their remedies; and if it lies idle, records its mazes."""
        self.worker.report = lambda stage, part: self.news.tell(work={"stage": stage, "part": part})
        try:
            found = await self._read(text)
            if found is None:
                found = await self._search()
            is_trying = any(problem.has_proposals or problem.is_clash for problem in found)
            self.news.tell(problems={"found": describing.problems(found), "isTrying": is_trying})
            if is_trying:
                async with one_errand() as worker:
                    tried = await worker.do(showing.with_remedies, self.path, text, self._unrecorded)
                of_painting = [one for one in found if not (one.has_proposals or one.is_clash)]
                self.news.tell(problems={"found": describing.problems(dict.fromkeys([*tried, *of_painting]))})
        except (BookError, Refusal) as error:
            self._is_read.set()
            self.news.tell(problems={"found": problems_of(error)}, work=None)
        await asyncio.sleep(self._idle_seconds)
        await self.record()

    async def _read(self, text: str) -> list[Problem] | None:
        """Shows the pages of a text, or else returns why it gives none."""
        outline, problems, self._unrecorded, read = await self.worker.do(
            showing.read, self.path, text, self._printing, self._unrecorded
        )
        watched = (self.path, self._edition, *read)
        self._stamps = {path: self._stamps.get(path) or files.stamp(path) for path in watched}
        self._is_read.set()
        self.news.tell(work=None)
        self._left_behind = next((one.edition for one in problems if isinstance(one, LeftBehind)), None)
        if not outline:
            return problems
        self.news.tell(book=outline, file=self.news.latest["file"] | {"chaptersMoved": False}, problems={"found": []})
        return None

    async def _search(self) -> list[Problem]:
        await asyncio.sleep(_PAGES_FIRST_SECONDS)
        found: list[Problem] = []
        while (more := await self.worker.do(showing.more_problems)) is not None:
            if new := [problem for problem in more if problem not in found]:
                found += new
                self.news.tell(problems={"found": describing.problems(found)})
        return found

    async def record(self) -> None:
        """Writes the mazes on screen into the edition file, once those of the last change are there."""
        await self._is_read.wait()
        try:
            if self._unrecorded and self._text is not None:  # or the config has gone
                await asyncio.to_thread(self._unrecorded.record)
        except BookError as error:
            self.news.tell(problems={"found": problems_of(error)})

    def finish(self, name: str, task: Callable[[showing.WorkerState, Path], Finished]) -> None:
        """Starts to make files. What comes of it is told under `name`, within the topic `finish`."""
        earlier = {} if name == "pdfs" else self.news.latest.get("finish", {})

        def tell(**news: object) -> None:
            self.news.tell(finish=earlier | {name: news})

        tell(work={})
        self._start("finish", self._finish(task, tell))

    def stop_finishing(self) -> None:
        self._cancel("finish")
        self.news.tell(finish={})

    async def _finish(self, task: Callable[[showing.WorkerState, Path], Finished], tell: Callable[..., None]) -> None:
        await self.record()
        try:
            async with one_errand() as worker:
                worker.report = lambda stage, part: tell(work={"stage": stage, "part": part})
                made, notes = await worker.do(task, self.path)
        except (BookError, Refusal) as error:
            tell(problems=problems_of(error))
            return
        self.made |= {id_of(path): path for path, _ in made}
        offered = [about | {"id": id_of(path), "name": path.name} for path, about in made]
        tell(files=offered, notes=describing.problems(notes), folder=str(made[0][0].parent))
