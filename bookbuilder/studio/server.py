"""Starts the studio's server for a folder, or finds the one that is running for it."""

import asyncio
import json
import os
import signal
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import NamedTuple

import platformdirs
import uvicorn

from bookbuilder.base import files
from bookbuilder.base.dice import digest
from bookbuilder.studio.desk import IDLE_SECONDS
from bookbuilder.studio.gate import LOOPBACK, OWN_HEADER, Access
from bookbuilder.studio.routes import app_of
from bookbuilder.studio.state import Studio

_ANSWER_SECONDS = 5  # that a running studio may take


class Entrance(NamedTuple):
    """Where a studio listens, and the codes that open it."""

    port: int
    code: str
    single_code: str

    def address(self, code: str, book: str) -> str:
        return f"http://{LOOPBACK}:{self.port}/?code={code}" + f"#{book}" * bool(book)


def _note_of(folder: Path) -> Path:
    """The file in which a running studio leaves its port and its secrets, for this user alone."""
    return platformdirs.user_state_path("bookbuilder") / f"studio-{digest(ascii(folder))}.json"


def running(folder: Path) -> Entrance | None:
    """The studio that is running for a folder. The note of one that was killed leads to none."""
    with suppress(OSError, ValueError, LookupError, TypeError, HTTPException):
        note = json.loads(_note_of(folder).read_bytes())
        headers = {"Cookie": note["cookie"], "Origin": f"http://{LOOPBACK}:{note['port']}", OWN_HEADER: "1"}
        with closing(HTTPConnection(LOOPBACK, note["port"], timeout=_ANSWER_SECONDS)) as connection:
            connection.request("POST", "/api/single-code", headers=headers)
            return Entrance(note["port"], note["code"], json.load(connection.getresponse())["code"])
    return None


def _leave_note(path: Path, access: Access) -> None:
    note = {"port": access.port, "code": access.code, "cookie": f"{access.cookie_name}={access.cookie}"}
    with suppress(OSError):  # a second start is then a second studio, which does no harm
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        with open(path, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as stream:
            json.dump(note, stream)


def _listener(port: int) -> socket.socket:
    """Listens on that port, or on any that is free."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError:
        return socket.create_server((LOOPBACK, 0))


class _Server(uvicorn.Server):
    def __init__(self, studio: Studio) -> None:
        options = {"lifespan": "off", "ws": "none", "proxy_headers": False, "server_header": False}
        # The access log would show the code.
        super().__init__(uvicorn.Config(app_of(studio), log_config=None, access_log=False, **options))  # type: ignore[arg-type]
        self._studio = studio
        studio.quit = lambda: setattr(self, "should_exit", True)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if hasattr(signal, "SIGHUP"):  # its terminal was closed
            signal.signal(signal.SIGHUP, self.handle_exit)
        self._warming = asyncio.create_task(self._studio.warm_up())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._studio.close()  # first, since its streams hold their connections open
        await super().shutdown(sockets)
        await self._studio.close()  # what the last requests have started


def serve(folder: Path, port: int, on_start: Callable[[Entrance], object], idle_seconds: float = IDLE_SECONDS) -> None:
    """Serves a folder until the page quits the studio, or a signal does."""
    with files.writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with _listener(port) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply would wait 40 ms
        access = Access(listener.getsockname()[1])
        _leave_note(note := _note_of(folder), access)
        try:
            on_start(Entrance(access.port, access.code, access.single_code()))
            asyncio.run(_Server(Studio(folder, access, idle_seconds)).serve([listener]))
        finally:
            with suppress(OSError):
                note.unlink()
