"""What the page can ask of the server. A book or a file is named by its id, and never by a path."""

import asyncio
import json
import mimetypes
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, NonNegativeInt, ValidationError
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from bookbuilder.base import files, limits
from bookbuilder.base.bundled import FONTS
from bookbuilder.base.errors import BookError, Refusal
from bookbuilder.config.composing import private_seed
from bookbuilder.config.composing.jobs import JOBS, JobAnswers, config_for
from bookbuilder.config.keys.person import person
from bookbuilder.config.pupils.shown import pasted_pupils, shown_lists
from bookbuilder.studio import finishing, pictures, shelf
from bookbuilder.studio.desk import Desk, problems_of
from bookbuilder.studio.forms import catalog
from bookbuilder.studio.gate import AccessGate
from bookbuilder.studio.saving import stored_config
from bookbuilder.studio.state import Studio
from bookbuilder.studio.words import WEB, refusal
from bookbuilder.studio.worker import one_errand

M = TypeVar("M", bound=BaseModel)
_MOST_JSON = 16 * limits.FILE_BYTES  # two whole configs, with every character escaped
_FINISHES = {"pdfs": finishing.build_and_check, "listing": finishing.make_listing}
# Windows takes these from its registry, where they are often wrong; and with nosniff, a wrong one is not run.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".webp": "image/webp"}


class _NewBook(BaseModel):
    job: str
    answers: dict[str, str]
    pasted: str = ""  # names
    hero: dict[str, str] = {}


class _Change(BaseModel):
    base: str  # the config's text as the tab knows it
    name: str
    arguments: dict[str, Any]


class _Printing(BaseModel):
    printing: NonNegativeInt


class _PageAsked(BaseModel):
    index: int
    solved: int = 0


class _FrontAsked(BaseModel):
    name: Literal["layout", "color"]
    value: str


def _json(content: object, status: int = 200, then: BackgroundTask | None = None) -> Response:
    return Response(json.dumps(content), status, media_type="application/json", background=then)


def _picture(data: bytes, kind: str) -> Response:
    return Response(data, media_type=f"image/{kind}") if data else Response(status_code=204)


def _found(thing: Any) -> Any:
    if thing is None:
        raise HTTPException(404)
    return thing


def _studio(request: Request) -> Studio:
    studio: Studio = request.app.state.studio
    return studio


def _desk(request: Request) -> Desk:
    desk: Desk = _found(_studio(request).desk(request.path_params["book"]))
    return desk


def _config(request: Request) -> Path:
    path: Path = _found(_studio(request).shelf.path_of(request.path_params["book"]))
    return path


async def _chunks(request: Request, most: int, too_large: Refusal) -> AsyncIterator[bytes]:
    """Yields a request's body. One that says that it is too large is refused unread."""
    size = 0
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    async for chunk in request.stream():
        if (size := size + len(chunk)) > most:
            raise too_large
        yield chunk


async def _asked(request: Request, model: type[M]) -> M:
    chunks = _chunks(request, _MOST_JSON, refusal("tooLong", most=limits.FILE_BYTES))
    return model.model_validate_json(b"".join([chunk async for chunk in chunks]))


def _events(events: AsyncIterator[str]) -> Response:
    return StreamingResponse(events, media_type="text/event-stream")


async def _catalog(_request: Request) -> Response:
    return _json(catalog())


async def _shelf(request: Request) -> Response:
    studio = _studio(request)
    books = await asyncio.to_thread(studio.shelf.books)
    return _json({"folder": str(studio.shelf.folder), "books": books}, then=BackgroundTask(studio.warm_up))


async def _shelf_events(request: Request) -> Response:
    return _events(_studio(request).news.events())


async def _new_book(request: Request) -> Response:
    asked = await _asked(request, _NewBook)
    _found(JOBS.get(asked.job))
    answers: dict[str, Any] = {name: asked.answers[name] for name in JobAnswers._fields if asked.answers.get(name)}
    answers["hero"] = asked.hero
    if asked.pasted.strip():
        answers["pupils"] = pasted_pupils(asked.pasted)
    title, text = await asyncio.to_thread(config_for, asked.job, JobAnswers(**answers), private_seed())
    return _json({"id": shelf.id_of(_studio(request).shelf.add(title, text))})


async def _copy_book(request: Request) -> Response:
    await _desk(request).record()
    return _json({"id": shelf.id_of(_studio(request).shelf.copy(_config(request)))})


async def _remove_book(request: Request) -> Response:
    await _studio(request).clear(request.path_params["book"])
    _studio(request).shelf.remove(_config(request))
    return _json({})


async def _shelf_front(request: Request) -> Response:
    studio, config = _studio(request), _config(request)
    file = studio.shelf.front_file(config)
    with suppress(OSError):
        return _picture(file.read_bytes(), "png")
    if picture := await studio.spare.do(pictures.shelf_front, config):
        studio.shelf.keep_front(file, picture)
    return _picture(picture, "png")


async def _file_name(request: Request) -> Response:
    return _json(_config(request).name)


async def _book_events(request: Request) -> Response:
    await _studio(request).make_ready(desk := _desk(request))

    async def events() -> AsyncIterator[str]:
        async with desk.visited():
            async for event in desk.news.events():
                yield event

    return _events(events())


async def _change(request: Request) -> Response:
    asked = await _asked(request, _Change)
    return _json(await _desk(request).change(asked.base, asked.name, asked.arguments))


async def _record(request: Request) -> Response:
    await _desk(request).record()
    return _json({})


async def _adopt_edition(request: Request) -> Response:
    _desk(request).adopt_edition()
    return _json({})


async def _show_printing(request: Request) -> Response:
    _desk(request).show_printing((await _asked(request, _Printing)).printing)
    return _json({})


async def _page(request: Request) -> Response:
    asked = _PageAsked.model_validate(dict(request.query_params))
    if not (shown := await _desk(request).page(asked.index, asked.solved)):
        return _json(None)
    about, picture = shown
    return _json(about | {"picture": _studio(request).keep_picture(picture) if picture else ""})


async def _page_picture(request: Request) -> Response:
    return _picture(_found(_studio(request).pictures.get(request.path_params["picture"])), "svg+xml")


async def _other_front(request: Request) -> Response:
    asked = _FrontAsked.model_validate(dict(request.query_params))
    _found(asked.value in catalog()["sections"]["Cover"][asked.name]["choices"] or None)
    return _picture(await _desk(request).worker.do(pictures.other_front, asked.name, asked.value), "png")


async def _hero(request: Request) -> Response:
    name = request.path_params["name"]
    known = {names[0]: names[0] for names in catalog()["heroes"]}
    known |= {one["id"]: one["name"] for one in _studio(request).shelf.uploads()["image"]}
    return _picture(await _desk(request).worker.do(pictures.hero, _found(known.get(name))), "svg+xml")


async def _person(request: Request) -> Response:
    name = person(dict(request.query_params))
    return _picture(await _studio(request).spare.do(pictures.likeness, name), "svg+xml")


async def _class_lists(request: Request) -> Response:
    path = _config(request)
    lists = await asyncio.to_thread(shown_lists, stored_config(path).text, path.parent)
    return _json([one._asdict() | {"rows": [row._asdict() for row in one.rows]} for one in lists])


async def _uploads(request: Request) -> Response:
    return _json(_studio(request).shelf.uploads())


async def _upload(request: Request) -> Response:
    studio, name = _studio(request), request.query_params.get("name", "")
    most = shelf.MOST_BYTES[sort := shelf.sort_of(name)]
    with files.scratch_folder() as scratch:
        with files.writing(path := scratch / shelf.upload_name(name)), path.open("wb") as stream:
            async for chunk in _chunks(request, most, refusal("tooLarge", name=name, most=most // 10**6)):
                stream.write(chunk)
        async with one_errand() as worker:
            await worker.do(shelf.vet_upload, path, sort)
        return _json({"sort": sort, "name": await asyncio.to_thread(studio.shelf.add_upload, path)})


async def _finish(request: Request) -> Response:
    name = request.path_params["name"]
    (desk := _desk(request)).finish(name, _found(_FINISHES.get(name)))
    return _json(desk.news.numbered("finish"))


async def _stop_finishing(request: Request) -> Response:
    _desk(request).stop_finishing()
    return _json({})


async def _made_file(request: Request) -> Response:
    path: Path = _found(_desk(request).made.get(request.path_params["file"]))
    return FileResponse(_found(path if path.is_file() else None), filename=path.name, content_disposition_type="inline")


async def _whole_listing(request: Request) -> Response:
    desk = _desk(request)
    offered = _found(desk.news.latest.get("finish", {}).get("listing", {}).get("files"))
    paths = [_found(path if (path := desk.made[file["id"]]).is_file() else None) for file in offered]
    return Response(await asyncio.to_thread(finishing.zipped, paths), media_type="application/zip")


async def _single_code(request: Request) -> Response:
    return _json({"code": _studio(request).access.single_code()})


async def _quit(request: Request) -> Response:
    return _json({}, then=BackgroundTask(_studio(request).quit))


async def _refuse(_request: Request, error: Exception) -> Response:
    assert isinstance(error, BookError | Refusal)
    return _json({"problems": problems_of(error)}, 422)


async def _malformed(_request: Request, _error: Exception) -> Response:
    return Response(status_code=400)


def app_of(studio: Studio) -> ASGIApp:
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    of_a_book = [
        Route("/name", _file_name),
        Route("/events", _book_events),
        Route("/change", _change, methods=["POST"]),
        Route("/record", _record, methods=["POST"]),
        Route("/adopt-edition", _adopt_edition, methods=["POST"]),
        Route("/printing", _show_printing, methods=["POST"]),
        Route("/page", _page),
        Route("/front", _shelf_front),
        Route("/other-front", _other_front),
        Route("/heroes/{name}", _hero),
        Route("/class-lists", _class_lists),
        Route("/finish/{name}", _finish, methods=["POST"]),
        Route("/stop-finishing", _stop_finishing, methods=["POST"]),
        Route("/files/{file}", _made_file),
        Route("/listing", _whole_listing),
        Route("/copy", _copy_book, methods=["POST"]),
        Route("/remove", _remove_book, methods=["POST"]),
    ]
    routes = [
        Route("/api/catalog", _catalog),
        Route("/api/events", _shelf_events),
        Route("/api/books", _shelf),
        Route("/api/books", _new_book, methods=["POST"]),
        Mount("/api/books/{book}", routes=of_a_book),
        Route("/api/heroes/person", _person),
        Route("/api/pictures/{picture}", _page_picture),
        Route("/api/uploads", _uploads),
        Route("/api/uploads", _upload, methods=["POST"]),
        Route("/api/single-code", _single_code, methods=["POST"]),
        Route("/api/quit", _quit, methods=["POST"]),
        Mount("/fonts", StaticFiles(directory=FONTS)),
        Mount("/", StaticFiles(directory=WEB, html=True)),
    ]
    handlers = {BookError: _refuse, Refusal: _refuse, ValidationError: _malformed, ClientDisconnect: _malformed}
    app = Starlette(routes=routes, exception_handlers=handlers)
    app.state.studio = studio
    return AccessGate(app, studio.access)
