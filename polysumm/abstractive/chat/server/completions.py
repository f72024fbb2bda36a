"""The chat completions of OpenAI's API, as Ollama, llama.cpp, LM Studio and vLLM also have them."""

import json
import re
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any, NamedTuple

import httpx2

from polysumm.abstractive.chat.prompts import Message
from polysumm.abstractive.chat.server.connection import Connection, Refusal
from polysumm.errors import PolysummError

_OVERFLOW = re.compile(r"(?i)context[ _](?:size|length|window)|maximum (?:context|model length)|is too long")
_UNKNOWN_MODEL = re.compile(
    r"(?i)\bmodel\b.*\b(?:not found|not exist|unknown)|(?:unknown|invalid|no such) model"
)
_LISTED_MODELS = 8


class Overflow(PolysummError):
    """The server refuses a prompt as too long."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(str(refusal))
        # Such a message has the prompt's length and the window's, and perhaps a status code.
        numbers = map(int, re.findall(r"\b\d+\b", refusal.reason.replace(",", "")))
        self.window = min((number for number in numbers if number >= 512), default=None)


class Piece(NamedTuple):
    """Of a reply. The reasoning, which servers send in a field of its own, is not in it."""

    text: str = ""
    finish_reason: str | None = None
    prompt_tokens: int = 0
    completion_tokens: int = 0


class Completions:
    def __init__(self, connection: Connection, model: str) -> None:
        self.connection, self.model = connection, model
        # Options that this server has refused, as OpenAI does a temperature for a model that reasons.
        self._refused: set[str] = set()

    def pieces(self, messages: list[Message], **options: Any) -> Iterator[Piece]:
        # Not 0, at which many models loop.
        options |= {"temperature": 0.2, "seed": 0, "stream_options": {"include_usage": True}}
        while True:
            sent = {name: value for name, value in options.items() if name not in self._refused}
            body = {"model": self.model, "messages": messages, "stream": True, **sent}
            try:
                with self.connection.post("chat/completions", body) as response:
                    yield from self._read(response)
                return
            except Refusal as refusal:
                if refusal.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE or _OVERFLOW.search(refusal.reason):
                    raise Overflow(refusal) from None
                named = {name for name in sent if name in refusal.reason}
                if not named or refusal.status not in (
                    HTTPStatus.BAD_REQUEST,
                    HTTPStatus.UNPROCESSABLE_ENTITY,
                ):
                    raise self._with_advice(refusal) from None
                self._refused |= named

    def count(self, messages: list[Message]) -> int:
        """The tokens that the server reads of a prompt; 0 if it does not say."""
        return max(piece.prompt_tokens for piece in self.pieces(messages, max_tokens=1))

    def listed(self, path: str = "models", field: str = "data") -> list[dict[str, Any]]:
        """The entries of one of the server's lists of models; none if it has no such list."""
        content = self.connection.look_up(path)
        entries = content.get(field) if isinstance(content, dict) else None
        return [each for each in entries if isinstance(each, dict)] if isinstance(entries, list) else []

    def _read(self, response: httpx2.Response) -> Iterator[Piece]:
        if "text/event-stream" not in response.headers.get("Content-Type", ""):  # it does not stream
            yield self._piece(response.read())
            return
        has_ended = False
        for event in httpx2.EventSource(response):
            if event.data == "[DONE]":
                yield Piece()
                return
            if event.data:
                piece = self._piece(event.data)
                has_ended = has_ended or bool(piece.finish_reason)
                yield piece
        if not has_ended:
            raise PolysummError(
                f"{self.connection.address}: the connection broke off in the middle of a reply"
            )

    def _piece(self, data: str | bytes) -> Piece:
        try:
            content = json.loads(data)
            if content.get("error"):
                raise self.connection.refusal(HTTPStatus.OK, content)
            (choice, *_), usage = content.get("choices") or [{}], content.get("usage") or {}
            text = (choice.get("delta") or choice.get("message") or {}).get("content") or ""
            if isinstance(text, list):  # of typed parts
                text = "".join(part["text"] for part in text if part["type"] == "text")
            counts = (int(usage.get(name) or 0) for name in ("prompt_tokens", "completion_tokens"))
            return Piece(text.encode(errors="replace").decode(), choice.get("finish_reason"), *counts)
        except Refusal:
            raise
        except (ValueError, TypeError, AttributeError, KeyError):
            raise PolysummError(
                f"{self.connection.address}: the answer is no chat completion; "
                "name the base of an OpenAI-compatible API, which usually ends in /v1"
            ) from None

    def _with_advice(self, refusal: Refusal) -> PolysummError:
        is_unknown_model = _UNKNOWN_MODEL.search(refusal.reason)
        if not is_unknown_model and refusal.status not in (
            HTTPStatus.NOT_FOUND,
            HTTPStatus.METHOD_NOT_ALLOWED,
        ):
            return refusal
        if names := [str(entry.get("id")) for entry in self.listed()]:
            more = " and more" if len(names) > _LISTED_MODELS else ""
            listed = self.connection.without_key(", ".join(names[:_LISTED_MODELS]))
            return PolysummError(f"{refusal}; check --model {self.model}, since it has {listed}{more}")
        if is_unknown_model:
            return PolysummError(f"{refusal}; check --model {self.model}")
        return PolysummError(
            f"{refusal}; check the address, which usually ends in /v1, and --model {self.model}"
        )
