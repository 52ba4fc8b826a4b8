"""Nobody else gets in: each rule of the gate, against a running studio."""

import io
import re
import socket
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from PIL import Image
from starlette.routing import Mount

from bookbuilder.studio.gate import OWN_HEADER, Access
from bookbuilder.studio.routes import app_of
from bookbuilder.studio.shelf import id_of
from bookbuilder.studio.state import Studio


def paths(routes, start=""):
    for route in routes:
        if isinstance(route, Mount) and route.routes:
            yield from paths(route.routes, route.path)
        elif not isinstance(route, Mount):
            yield max(route.methods - {"HEAD"}), re.sub(r"\{\w+\}", "x", start + route.path)


ROUTES = [*paths(app_of(Studio(Path(), Access(0), 0)).app.routes)]
FILES = [("GET", path) for path in ("/", "/main.js", "/words.json", "/fonts/Nunito_600SemiBold.ttf", "/nothing")]
WRITES = [route for route in ROUTES if route[0] == "POST"]


@pytest.fixture
def stranger(client):
    with httpx.Client(base_url=client.base_url, headers=client.headers, trust_env=False) as stranger:
        yield stranger


def statuses(client, routes, **headers):
    return {client.request(method, path, headers=headers).status_code for method, path in routes}


def test_it_listens_on_the_loopback_address_alone(studio):
    address = urlsplit(studio.address)
    assert address.hostname == "127.0.0.1"
    with pytest.raises(OSError):  # this too is the own computer, and a server on all addresses would answer there
        socket.create_connection(("127.0.0.2", address.port), timeout=1).close()


def test_the_code_is_traded_for_a_cookie_that_no_script_or_other_site_gets(studio, stranger):
    code = studio.address.partition("code=")[2]
    assert len(code) >= 32 and stranger.get(f"/?code={code[:-1]}é").status_code == 403
    cookie = stranger.get(studio.address).headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=Strict" in cookie and code not in cookie
    assert stranger.get("/api/books").status_code == 200


def test_the_code_on_a_browsers_command_line_works_once(client, stranger):
    code = client.post("/api/single-code").json()["code"]
    assert stranger.get(f"/?code={code}").status_code == 200
    stranger.cookies.clear()
    assert stranger.get(f"/?code={code}").status_code == 403


def test_no_route_answers_without_the_cookie(client, stranger):
    assert len(ROUTES) > 20 and statuses(stranger, ROUTES + FILES) == {403}
    assert statuses(stranger, ROUTES + FILES, Cookie=f"{next(iter(client.cookies))}=guess") == {403}


def test_no_route_answers_for_another_host_not_even_to_the_code(client, studio):
    cookie = "=".join(next(iter(client.cookies.items())))
    host = f"rebound.example:{client.base_url.port}"
    routes = [*ROUTES, *FILES, ("GET", studio.address)]
    assert statuses(client, routes, Host=host, Origin=f"http://{host}", Cookie=cookie) == {403}


def test_a_write_needs_our_origin_and_our_header(client):
    for origin in ("http://other.example", "null", f"http://127.0.0.1:{client.base_url.port + 1}", ""):
        assert statuses(client, WRITES, Origin=origin) == {403}
    del client.headers[OWN_HEADER]
    assert statuses(client, WRITES) == {403}


def test_every_reply_has_the_policy_and_none_allows_another_site(client, stranger):
    asking = {"Origin": "http://other.example", "Access-Control-Request-Method": "POST"}
    replies = [client.get(path) for _, path in FILES] + [
        stranger.get("/"),
        client.options("/api/books", headers=asking),
    ]
    with client.stream("GET", "/api/events") as stream:
        replies += [stream, client.post("/api/books", content="{")]
    for reply in replies:
        policy = dict(part.split(" ", 1) for part in reply.headers["content-security-policy"].split("; "))
        assert policy["default-src"] == "'self'" and policy["frame-ancestors"] == "'none'"
        assert set(" ".join(policy.values()).split()) <= {"'self'", "'none'", "data:"}
        assert reply.headers["x-content-type-options"] == "nosniff"
        assert not [name for name in reply.headers if name.startswith("access-control")]


def test_no_path_from_the_browser_leads_to_a_file(client, folder):
    (book := folder / "paths.yaml").write_text("title: Private\n")
    tries = ["/%2e%2e/gate.py", "/fonts/%2e%2e/README.md", "/paths.yaml", "/api/books/paths.yaml/name"]
    tries += [f"/api/books/{id_of(book)}/{part}/paths.yaml" for part in ("files", "heroes")]
    assert {client.get(path).status_code for path in tries} == {404}


def png(color):
    Image.new("RGB", (40, 40), color).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def upload(client, name, data):
    return client.post("/api/uploads", params={"name": name}, content=data)


def test_an_upload_stays_in_the_folder_and_replaces_nothing(client, folder):
    sent = [("../../cat.png", "red"), ("C:\\x\\cat.PNG", "blue"), ("cat.png", "red")]
    names = [upload(client, name, png(color)).json()["name"] for name, color in sent]
    assert names == ["uploads/cat.png", "uploads/cat 2.png", "uploads/cat.png"]
    assert [(folder / name).read_bytes() for name in names[:2]] == [png("red"), png("blue")]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("page.html", b"<script>", "not a kind of file"),
        ("fake.ttf", b"<script>", "fake.ttf"),
        ("class.csv", b"Ava\n" * 250_001, "over the limit of 1 MB"),
        ("streamed.csv", [b"Ava\n" * 250_001], "over the limit of 1 MB"),
    ],
    ids=["ending", "content", "size", "size that is not told"],
)
def test_an_upload_that_no_config_could_use_is_refused_and_not_kept(client, folder, name, data, cause):
    [problem] = upload(client, name, data).json()["problems"]
    assert cause in problem["cause"] and problem["advice"] and not list(folder.glob(f"**/{name}"))


def test_a_drawing_is_never_served_as_it_came(client, folder):
    drawing = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" onload="alert(1)">
        <script>alert(2)</script><circle cx="4" cy="4" r="4" fill="red"/></svg>"""
    name = upload(client, "dot.svg", drawing).json()["name"]
    (book := folder / "drawing.yaml").write_text(
        f"title: T\nfront: [{{image: {name}}}]\nchapters: [{{size: 4x4, count: 1}}]"
    )
    [own] = (one["id"] for one in client.get("/api/uploads").json()["image"] if one["name"] == name)
    with client.tab(book) as tab:
        tab.shown()
        pictures = [client.get(f"/api/pictures/{tab.page(0)['picture']}"), client.get(f"{tab.address}/heroes/{own}")]
    assert all("<path" in one.text and "alert" not in one.text for one in pictures)
    assert client.get(f"/{name}").status_code == 404


def test_a_new_book_stays_in_the_folder_and_replaces_nothing(client, folder):
    job = {"job": "one", "answers": {"name": "../<b>CON</b>"}}
    ids = {client.post("/api/books", json=job).json()["id"] for _ in range(2)}
    made = [one for one in client.get("/api/books").json()["books"] if one["id"] in ids]
    assert len(made) == 2 and all((folder / one["file"]).is_file() and "<" not in one["file"] for one in made)
