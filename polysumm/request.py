"""What a caller asks of a model, and the one interface that every model has."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Protocol, runtime_checkable

from polysumm.errors import PolysummError
from polysumm.text.document import Document
from polysumm.text.summary import Summary

STYLES = ("paragraph", "bullets", "minutes")
_CHAT_OPTIONS = ("style", "instructions", "read")
# The options that only some models follow, and what the others answer.
_REFUSALS = {
    "outline": "--outline needs an extractive model or a chat model",
    "themes": "--themes needs the default model, fast or a chat model",
    "beam": "--beam is for a model that writes with a beam search, such as BART",
    **{option: f"--{option} needs a chat model; name one with --model" for option in _CHAT_OPTIONS},
}


def _check_count(name: str, count: object) -> None:
    if count is not None and not (isinstance(count, Integral) and int(count) >= 1):
        raise PolysummError(f"{name} must be a whole number of at least 1, not {count!r}")


@dataclass(frozen=True)
class Length:
    """A summary keeps to every limit that is given, but always has one sentence."""

    sentences: int | None = None
    words: int | None = None
    ratio: float | None = None

    def __post_init__(self) -> None:
        _check_count("sentences", self.sentences)
        _check_count("words", self.words)
        if self.ratio is not None and not (isinstance(self.ratio, Real) and 0 < self.ratio <= 1):
            raise PolysummError(f"ratio must be above 0 and at most 1, not {self.ratio!r}")


@dataclass(frozen=True)
class Request:
    """A model refuses what it cannot do, but for `to`: its caller translates what is in another language."""

    length: Length = Length()
    # For documents that have no query of their own.
    query: str | None = None
    outline: bool = False
    # The language that the summary is wanted in.
    to: str | None = None
    beam: int | None = None
    # What several of a group's documents say, in place of a summary.
    themes: bool = False
    # One of `STYLES`, the user's own instructions, and the most words of a document that are read.
    style: str | None = None
    instructions: str | None = None
    read: int | None = None

    def __post_init__(self) -> None:
        if self.query is not None and not (isinstance(self.query, str) and any(map(str.isalnum, self.query))):
            raise PolysummError(f"the query must be a text with a word in it, not {self.query!r}")
        _check_count("beam", self.beam)
        _check_count("read", self.read)
        if self.style not in (None, *STYLES):
            raise PolysummError(f"the style must be one of {', '.join(STYLES)}, not {self.style!r}")
        if sum(map(bool, [self.themes, self.outline, self.style == "minutes"])) > 1:
            raise PolysummError("choose one of --themes, --outline and --style minutes")

    def allow_only(self, *options: str) -> None:
        """A model names those of the options in `_REFUSALS` that it follows."""
        for option, refusal in _REFUSALS.items():
            if getattr(self, option) and option not in options:
                raise PolysummError(refusal)

    def query_for(self, document: Document) -> str | None:
        return document.query or self.query


@dataclass(frozen=True)
class Runtime:
    """Where and how exactly a model runs."""

    device: str = "cpu"
    precision: str = "int8"
    threads: int = 1
    # For a chat model: the base of the API that serves it, and how many replies it writes at a time.
    server: str | None = None
    at_once: int | None = None

    def __post_init__(self) -> None:
        _check_count("workers", self.at_once)


class Model(Protocol):
    def summarize(self, documents: Sequence[Document], request: Request) -> list[Summary]:
        """One summary for each document or group, in order."""


@runtime_checkable
class StreamingModel(Model, Protocol):
    """One that takes seconds for a document, so that nobody should wait for a whole batch."""

    def stream(
        self,
        documents: Iterable[Document],
        request: Request,
        watch: Callable[[str], None] | None,
        skip_bad: bool,
    ) -> Iterator[Summary]:
        """Each summary as soon as it and those before it are finished.

        watch: is given the next summary's draft, again and again as it grows.
        skip_bad: log a document that gets no usable summary and go on, instead of raising.
        """
