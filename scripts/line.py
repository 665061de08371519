"""A reader's connection, made in the server so that the page and all its workers share it."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from typing import BinaryIO

from built_site import serve

from website.serve import Handler

_PACKET = 4096


class Line:
    """`sent` counts the bytes of each address, gzipped. Nothing is sent past the `allowance`."""

    def __init__(
        self, bits_a_second: float = inf, latency: float = 0, allowance: float = inf
    ) -> None:
        self.sent: Counter[str] = Counter()
        self._rate, self._latency, self._allowance = bits_a_second / 8, latency, allowance
        self._free_at = 0.0
        self._passes: Callable[[str], bool] = lambda _address: False
        self._turn = threading.Condition()

    def allow(self, allowance: float = inf) -> None:
        with self._turn:
            self._allowance = allowance
            self._turn.notify_all()

    def let_pass(self, passes: Callable[[str], bool]) -> None:
        """Send these addresses even past the allowance."""
        with self._turn:
            self._passes = passes
            self._turn.notify_all()

    def _carry(self, address: str, packet: bytes, write: Callable[[bytes], object]) -> None:
        with self._turn:
            self._turn.wait_for(
                lambda: self.sent.total() + len(packet) <= self._allowance or self._passes(address)
            )
            self.sent[address] += len(packet)
            self._free_at = due = max(self._free_at, time.monotonic()) + len(packet) / self._rate
        time.sleep(max(0, due - time.monotonic()))
        write(packet)

    @contextmanager
    def to_site(self) -> Iterator[str]:
        """The address of the built site, served as GitHub Pages does."""
        line = self

        class Pages(Handler):
            def send_head(self) -> BinaryIO | None:
                time.sleep(line._latency)
                return super().send_head()

            def send_header(self, keyword: str, value: str) -> None:
                super().send_header(keyword, "max-age=600" if keyword == "Cache-Control" else value)

            def copyfile(self, source: BinaryIO, sink: BinaryIO) -> None:
                while packet := source.read(_PACKET):
                    line._carry(self.path, packet, sink.write)

        with serve(handler=Pages) as address:
            try:
                yield f"{address}/html"
            finally:
                self.allow()
