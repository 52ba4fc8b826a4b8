import json
from contextlib import contextmanager

import httpx
import pytest
from serving import served

from bookbuilder.studio.gate import OWN_HEADER
from bookbuilder.studio.shelf import id_of


class Tab:
    """What a tab that has a book open does and hears."""

    def __init__(self, client, path, lines):
        self.client, self.path, self._lines = client, path, lines
        self.address, self.news = f"/api/books/{id_of(path)}", {}

    def until(self, is_so):
        while not is_so(self.news):
            if line := next(self._lines):
                self.news |= {topic: content for topic, (_, content) in json.loads(line.removeprefix("data:")).items()}
        return self.news

    def shown(self):
        """Waits for the pages of the text that the file has now."""
        text = self.path.read_text(encoding="utf-8")
        return self.until(lambda news: news.get("file", {}).get("text") == text and news.get("work", {}) is None)

    def change(self, name, base=None, **arguments):
        base = base or self.path.read_text(encoding="utf-8")
        return self.client.post(f"{self.address}/change", json={"base": base, "name": name, "arguments": arguments})

    def page(self, index, **more):
        return self.client.get(f"{self.address}/page", params={"index": index, **more}).json()


class Client(httpx.Client):
    """A browser that has been let in."""

    def __init__(self, address):
        origin = address.partition("/?")[0]
        super().__init__(base_url=origin, headers={"Origin": origin, OWN_HEADER: "1"}, timeout=60, trust_env=False)
        self.get(address)

    @contextmanager
    def tab(self, path):
        with self.stream("GET", f"/api/books/{id_of(path)}/events") as reply:
            yield Tab(self, path, reply.iter_lines())


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("studio") / "Maze Books"


@pytest.fixture(scope="session")
def studio(folder):
    with served(folder) as studio:
        yield studio


@pytest.fixture
def connect():
    clients = []
    yield lambda studio: clients.append(Client(studio.address)) or clients[-1]
    for client in clients:
        client.close()


@pytest.fixture
def client(studio, connect):
    return connect(studio)
