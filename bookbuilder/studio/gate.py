"""The one gate before every route. docs/studio.md has its rules."""

import secrets
from html import escape

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bookbuilder.studio.words import say

LOOPBACK = "127.0.0.1"
OWN_HEADER = "X-Bookbuilder-Studio"  # another site's page could send it only if we allowed that by CORS
_READS = ("GET", "HEAD")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",  # to a cookie, a page on another port is the same site
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",  # pages have children's names on them
}


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


class Access:
    """The secrets that let a browser in. They last as long as the server."""

    def __init__(self, port: int) -> None:
        self.port, self.code, self.cookie = port, secrets.token_urlsafe(24), secrets.token_urlsafe(24)
        self.cookie_name = f"studio-{port}"  # a browser has one jar for all ports
        self._single_codes: set[str] = set()

    def single_code(self) -> str:
        """A code that works once. It is for a browser's command line, which other users of the computer can read."""
        self._single_codes.add(code := secrets.token_urlsafe(24))
        return code

    def takes(self, code: str) -> bool:
        used = {one for one in self._single_codes if _is_same(code, one)}
        self._single_codes -= used
        return bool(used) or _is_same(code, self.code)


class AccessGate:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":  # the studio has no WebSocket, and to return refuses one
            return
        request, access, headers = Request(scope), self._access, dict(_HEADERS)
        host = request.headers.get("host")
        is_ours = host in (f"{LOOPBACK}:{access.port}", f"localhost:{access.port}")
        is_let_in = is_ours and _is_same(request.cookies.get(access.cookie_name, ""), access.cookie)
        if request.method not in _READS:
            is_let_in = (
                is_let_in and request.headers.get("origin") == f"http://{host}" and OWN_HEADER in request.headers
            )
        elif is_ours and scope["path"] == "/" and access.takes(request.query_params.get("code", "")):
            headers["Set-Cookie"] = f"{access.cookie_name}={access.cookie}; HttpOnly; SameSite=Strict; Path=/"
            is_let_in = True

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(headers)
            await send(message)

        await (self.app if is_let_in else _turned_away())(scope, receive, send_with_headers)


def _turned_away() -> HTMLResponse:
    title, advice = escape(say("turnedAway")), escape(say("turnedAwayRemedy"))
    return HTMLResponse(f'<!doctype html><html lang="en"><title>{title}</title><h1>{title}</h1><p>{advice}</p>', 403)
