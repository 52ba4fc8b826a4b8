"""What the server tells the tabs: the latest on each of a few topics, as a stream of events."""

import asyncio
import json
from collections.abc import AsyncIterator
from itertools import count
from typing import Any

_NUMBERS = count(1)


class News:
    """A slow tab misses what is outdated before it can be sent. Each piece has a number, which only grows."""

    def __init__(self) -> None:
        self.latest: dict[str, Any] = {}
        self._numbers: dict[str, int] = {}
        self._more, self._has_ended = asyncio.Event(), False

    def tell(self, **topics: object) -> None:
        self.latest |= topics
        self._numbers |= dict.fromkeys(topics, next(_NUMBERS))
        self._more.set()
        self._more = asyncio.Event()

    def end(self) -> None:
        self._has_ended = True
        self.tell()

    def numbered(self, *topics: str) -> dict[str, object]:
        return {topic: [self._numbers[topic], self.latest[topic]] for topic in topics}

    async def events(self) -> AsyncIterator[str]:
        """Yields all that there is, and then whatever is new, in the form that an EventSource reads."""
        sent = 0
        while not self._has_ended:
            more, new = self._more, self.numbered(*(topic for topic, n in self._numbers.items() if n > sent))
            sent = max(self._numbers.values(), default=0)
            yield f"data: {json.dumps(new)}\n\n"
            await more.wait()
