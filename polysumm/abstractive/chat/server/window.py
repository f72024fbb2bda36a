"""Whether a prompt fits a server's window. The API tells neither that size nor a text's tokens beforehand."""

import logging
from contextlib import suppress
from functools import lru_cache

from polysumm.abstractive.chat.exchange import Exchange
from polysumm.abstractive.chat.server.completions import Completions, Overflow

logger = logging.getLogger(__name__)

# No server's default is smaller.
_USUAL_LEAST = 2048
# Bytes in a token: seldom fewer, as a guess where the server counts nothing, and never more.
_FEW_BYTES, _USUAL_BYTES, _MOST_BYTES = 2, 3, 10
_SAMPLE_BYTES, _SAMPLE_PLACES = 1600, 16
# A prompt that has hardly any tokens but the chat template's.
_GREETING = "Hi"
# A lower count is no cut: some servers give none, or leave out what they had cached.
_LEAST_CUT = 250
# Ollama keeps half of the window when it cuts, and others keep more.
_LEAST_KEPT = 0.45
# A count below this share of its estimate, which may be a tenth off, is looked into.
_SUSPICIOUS = 0.95
_PADDING_WORDS = 100
# After a try that failed, the most that the next one keeps of the prompt.
_NEXT_TRY = 0.8


class ServerWindow:
    """Its methods give the share of a prompt that fits, which is at least 1 if the whole does."""

    def __init__(self, completions: Completions) -> None:
        self._completions = completions
        # In tokens; None while it is not known.
        self.size: int | None = None
        self._has_asked = self._has_warned = False
        self._count = lru_cache(lambda text: completions.count([{"role": "user", "content": text}]))

    def holds(self, exchanges: list[Exchange]) -> bool:
        """Whether they fit together, as llama.cpp needs. The first long one has the size looked up."""
        if not _surely_fit(exchanges, _USUAL_LEAST):
            self._look_up()
        return not self.size or _surely_fit(exchanges, self.size)

    def share_before(self, exchange: Exchange) -> float:
        return self._share(exchange, self.size) if self.size and not _surely_fit([exchange], self.size) else 1

    def share_after_refusal(self, exchange: Exchange, stated: int | None) -> float:
        self.size = stated or self.size
        return min(self._share(exchange, stated), _NEXT_TRY) if stated else 0.5

    def share_after_reply(self, exchange: Exchange, read: int, written: int) -> float:
        """By the server's counts of the tokens that it has read and written."""
        if read + written > _USUAL_LEAST:
            self._look_up()
        size = self.size
        if size and read + written > size and read <= size / 4:  # a shorter text would hardly help
            logger.warning(
                "%s: the model's reasoning and reply outgrew its window, so it may have lost sight of the "
                "text; give it a larger window",
                exchange.reading.origin,
            )
        if read < _LEAST_CUT:
            if not (size or self._has_warned or _surely_fit([exchange], _USUAL_LEAST)):
                self._has_warned = True
                logger.warning(
                    "the server tells neither its window nor the tokens that it read, so it may have cut "
                    "a long text; set --read to what its window holds"
                )
            return 1
        if size and read + written >= size and read > size / 4:  # the reply needed some of the prompt's room
            return min(max(size - 2 * written, size / 4) / read, _NEXT_TRY)
        if not self._was_cut(exchange, read):
            return 1
        self.size = size or read
        return min(self._share(exchange, self.size), _NEXT_TRY)

    def _was_cut(self, exchange: Exchange, read: int) -> bool:
        """If so, a longer prompt does not raise the count. Asking that costs, so there must be a reason."""
        if exchange.size / _MOST_BYTES < read < _LEAST_KEPT * (self.size or _USUAL_LEAST):
            return False
        is_round = (read + 1) % 512 < 5  # as windows are
        if not is_round and read >= _SUSPICIOUS * self._tokens(exchange):
            return False
        *first, last = exchange.messages
        longer = [*first, last | {"content": last["content"] + " more" * _PADDING_WORDS}]
        return self._completions.count(longer) < read + _PADDING_WORDS / 2

    def _share(self, exchange: Exchange, size: int) -> float:
        return (size - exchange.task.room_in(size)) / self._tokens(exchange)

    def _tokens(self, exchange: Exchange) -> float:
        """An estimate, from the server's count for an even sample of the prompt."""
        prompt, length = exchange.messages[-1]["content"].encode(), _SAMPLE_BYTES // _SAMPLE_PLACES
        starts = range(0, len(prompt), max(len(prompt) // _SAMPLE_PLACES + 1, length))
        sample = b"".join(prompt[start : start + length] for start in starts).decode(errors="ignore")
        with suppress(Overflow):
            overhead = self._count(_GREETING)
            if (own := self._count(sample) - overhead) > 0:
                # A word that is cut in two at a joint has about one token more.
                return overhead + (own - len(starts)) * exchange.size / len(sample.encode())
        return exchange.size / _USUAL_BYTES

    def _look_up(self) -> None:
        if not self._has_asked:
            self._has_asked = True
            self.size = self._stated() or self.size

    def _stated(self) -> int | None:
        """What vLLM, llama.cpp or a gateway lists; or else Ollama or LM Studio, once the model is loaded."""
        listed = self._completions.listed
        entry = self._own(listed())
        stated = (
            entry.get("max_model_len") or entry.get("context_length") or entry.get("meta", {}).get("n_ctx")
        )
        if not stated:
            self._count(_GREETING)
            stated = self._own(listed("/api/ps", "models")).get("context_length")
            stated = stated or self._own(listed("/api/v0/models")).get("loaded_context_length")
        return stated if isinstance(stated, int) and stated > 0 else None

    def _own(self, entries: list[dict]) -> dict:
        """A server with one model, as llama.cpp is, takes any name for it."""
        model = self._completions.model.lower()
        named = (
            e for e in entries if str(e.get("id") or e.get("name")).lower() in (model, f"{model}:latest")
        )
        return next(named, entries[0] if len(entries) == 1 else {})


def _surely_fit(exchanges: list[Exchange], size: int) -> bool:
    return sum(each.size / _FEW_BYTES + each.task.room_in(size) for each in exchanges) <= size
