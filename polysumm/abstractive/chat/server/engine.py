"""Exchanges with a server, several at a time."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait

from polysumm.abstractive.chat.exchange import Ending, Exchange
from polysumm.abstractive.chat.server.completions import Completions, Overflow
from polysumm.abstractive.chat.server.connection import Connection
from polysumm.abstractive.chat.server.window import ServerWindow
from polysumm.errors import PolysummError

_AT_ONCE = 4
# In seconds, between two calls of `on_progress`.
_TICK = 0.05
_MOST_SHORTENINGS = 12
# Of a reply with its reasoning, in the pieces that it comes in, which are about a token each.
_MOST_PIECES = 32_768


class ServerEngine:
    """It sets no limit on a reply's tokens, since a model's reasoning would count towards that."""

    def __init__(self, address: str, model: str, at_once: int | None = None) -> None:
        self._completions = Completions(Connection(address), model)
        self._window = ServerWindow(self._completions)
        self._at_once = at_once or _AT_ONCE

    def answer(self, exchanges: Iterable[Exchange], on_progress: Callable[[], None]) -> Iterator[Exchange]:
        running: deque[tuple[Exchange, Future[float]]] = deque()
        try:
            for exchange in exchanges:
                while not self._has_place(exchange, [each for each, _ in running]):
                    yield self._await(*running[0], on_progress)
                    running.popleft()
                running.append((exchange, self._start(exchange)))
            while running:
                yield self._await(*running[0], on_progress)
                running.popleft()
        finally:
            for exchange, _ in running:
                exchange.end(Ending.CUT)  # its thread then hangs up, and the server stops writing

    def _has_place(self, exchange: Exchange, running: list[Exchange]) -> bool:
        return (self._window.holds([*running, exchange]) and len(running) < self._at_once) or not running

    def _start(self, exchange: Exchange) -> Future[float]:
        """In a daemon thread: an executor's threads would keep Ctrl-C waiting for the server."""
        future: Future[float] = Future()

        def attempt() -> None:
            try:
                future.set_result(self._attempt(exchange))
            except Exception as error:
                future.set_exception(error)

        threading.Thread(target=attempt, daemon=True).start()
        return future

    def _await(self, exchange: Exchange, future: Future[float], on_progress: Callable[[], None]) -> Exchange:
        for shortenings in range(_MOST_SHORTENINGS + 1):
            if shortenings:
                exchange.shorten(future.result())
                future = self._start(exchange)
            while wait([future], _TICK).not_done:
                on_progress()
            if future.result() >= 1:
                return exchange
        raise PolysummError(
            f"{exchange.reading.origin}: the text does not fit the model's window; set --read"
        )

    def _attempt(self, exchange: Exchange) -> float:
        """The share of the prompt that fits the window. If that is at least 1, the exchange has ended."""
        share = self._window.share_before(exchange)
        if share < 1:
            return share
        try:
            return self._window.share_after_reply(exchange, *self._receive(exchange))
        except Overflow as overflow:
            return self._window.share_after_refusal(exchange, overflow.window)

    def _receive(self, exchange: Exchange) -> tuple[int, int]:
        """The server's counts of tokens read and written. They come last, so a reply is read to its end."""
        written, finish_reason, counts = "", None, (0, 0)
        for number, piece in enumerate(self._completions.pieces(exchange.messages)):
            written += piece.text
            finish_reason = piece.finish_reason or finish_reason
            counts = max(counts, (piece.prompt_tokens, piece.completion_tokens))
            if piece.text and not exchange.ending:
                exchange.update(self._completions.connection.without_key(written))
            if number == _MOST_PIECES:
                exchange.end(Ending.CUT)
            if exchange.ending:
                break
        endings = {"length": Ending.CUT, "content_filter": Ending.FILTERED}
        exchange.end(endings.get(finish_reason or "", Ending.FINISHED))
        return counts
