"""The Python API for summarizing."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from polysumm.errors import PolysummError
from polysumm.models import DEFAULT_MODEL, absolute_name, open_model
from polysumm.readers import ReadOptions
from polysumm.readers.groups import group_of
from polysumm.readers.objects import documents_from
from polysumm.request import Length, Request, Runtime, StreamingModel
from polysumm.support.files import PathLike
from polysumm.support.parallel import bounded_chunks, thread_share
from polysumm.text.document import Document
from polysumm.text.languages import normalize_language
from polysumm.text.summary import Summary
from polysumm.translation.scripts import target_language
from polysumm.translation.summaries import DEFAULT_TRANSLATOR, SummaryTranslator

# A text, its sentences, a record as in a JSON Lines file, a file's path, or a document.
DocumentLike = str | Sequence[str] | Mapping[str, Any] | os.PathLike[str] | Document

_BATCH_DOCUMENTS = 256
_BATCH_CHARACTERS = 1_000_000


class Summarizer:
    """Load once, use often: `Summarizer.load().summarize(text, sentences=3)`."""

    def __init__(
        self,
        name: str,
        device: str,
        precision: str | None,
        threads: int | None,
        translator: str | None = None,
        server: str | None = None,
        workers: int | None = None,
    ) -> None:
        translator = translator and absolute_name(translator)
        stable_name = absolute_name(name) if server is None else name
        self._arguments = stable_name, device, precision, threads, translator, server, workers
        precision = precision or ("fp16" if device == "cuda" else "int8")
        self._model = open_model(name, Runtime(device, precision, threads or thread_share(), server, workers))
        self._translator = SummaryTranslator(translator or DEFAULT_TRANSLATOR, device, threads)
        self._has_named_translator = bool(translator)

    @classmethod
    def load(
        cls,
        model: PathLike | None = None,
        device: str = "cpu",
        precision: str | None = None,
        threads: int | None = None,
        translator: PathLike | None = None,
        server: str | None = None,
        workers: int | None = None,
    ) -> "Summarizer":
        """The arguments are the command's options, but `workers` is only for a chat model."""
        if server is not None and not model:
            raise PolysummError("--server needs --model, the name of a model on that server")
        name = os.fspath(DEFAULT_MODEL if model is None else model)
        translator = None if translator is None else os.fspath(translator)
        return cls(name, device, precision, threads, translator, server, workers)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments  # a run time cannot be pickled, so the copy opens the model anew

    def summarize(self, text: DocumentLike, sentences: int | None = None, **options: Any) -> str:
        """The summary of one document, or of several with `combine=True`, one sentence a line.

        The options are those of `summarize_all`.
        """
        combines = options.get("combine") or options.get("themes")
        is_several = combines and not isinstance(text, str | Mapping | Document)
        summaries = self.summarize_all(text if is_several else [text], sentences, **options)
        first = next(summaries, None)
        if first is None:
            raise PolysummError("there is no document to summarize")
        if next(summaries, None) is not None:
            raise PolysummError("this is several documents; call summarize_all, or pass combine=True")
        return str(first)

    def summarize_all(
        self,
        documents: Any,
        sentences: int | None = None,
        *,
        words: int | None = None,
        ratio: float | None = None,
        language: str | None = None,
        to: str | None = None,
        query: str | None = None,
        combine: bool = False,
        outline: bool = False,
        themes: bool = False,
        beam: int | None = None,
        style: str | None = None,
        instructions: str | None = None,
        read: int | None = None,
        transcriber: PathLike | None = None,
        skip_bad: bool = False,
    ) -> Iterator[Summary]:
        """Stream summaries in input order, with the sentences' offsets and scores.

        documents: a collection of what `summarize` takes, a data frame, or the path of a file or folder.
        sentences, words, ratio: limits on a summary's length; with none, it grows slowly with the document.
        language: the documents' language, in place of the stated or detected one.
        to: the language that the summaries are wanted in.
        query: what the summaries are to be about, for documents that have no query of their own.
        combine: make one summary of all the documents.
        outline: give the headings, each with a summary of its part.
        themes: give what several of the documents say, and how many say it; this implies `combine`.
        beam: the beam's width, for a model that writes.
        style, instructions, read: for a chat model, the summary's form, your own orders, and the most
            words that it reads of a document.
        transcriber: the model that turns a recording into text.
        skip_bad: log a document that cannot be read and go on, instead of raising.
        """
        if isinstance(documents, str | Mapping):
            raise PolysummError("summarize_all takes several documents; for one, call summarize")
        length = Length(sentences, words, ratio)
        to = to and target_language(to)
        request = Request(length, query, outline, to, beam, themes, style, instructions, read)
        options = ReadOptions(
            skip_bad=skip_bad,
            transcriber=None if transcriber is None else os.fspath(transcriber),
            language=language and normalize_language(language),
        )
        wanted = as_asked(documents_from(documents, options), options.language, combine or themes)
        return self.stream(wanted, request, skip_bad=skip_bad)

    def stream(
        self,
        documents: Iterable[Document],
        request: Request,
        watch: Callable[[str], None] | None = None,
        skip_bad: bool = False,
    ) -> Iterator[Summary]:
        """`watch` and `skip_bad` are for a `StreamingModel`."""
        if not isinstance(self._model, StreamingModel):
            for batch in in_batches(documents):
                yield from self.summarize_batch(batch, request)
        elif request.to and self._has_named_translator:  # for a model that lacks the wanted language
            for summary in self._model.stream(documents, replace(request, to=None), watch, skip_bad):
                yield from self._translator.translate([summary], request.to)
        else:
            yield from self._model.stream(documents, request, watch, skip_bad)

    def summarize_batch(self, documents: Sequence[Document], request: Request) -> list[Summary]:
        summaries = self._model.summarize(documents, request)
        return self._translator.translate(summaries, request.to) if request.to else summaries


def as_asked(documents: Iterable[Document], language: str | None, combine: bool) -> Iterable[Document]:
    if language:
        documents = (_in_language(document, language) for document in documents)
    return [group_of(documents, "combined")] if combine else documents


def in_batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Enough to keep every core busy, and little enough to hold in memory even if they are books."""
    return bounded_chunks(documents, _BATCH_DOCUMENTS, _BATCH_CHARACTERS, lambda each: len(each.text))


def _in_language(document: Document, language: str) -> Document:
    members = tuple(replace(member, language=language) for member in document.documents)
    return replace(document, language=language, documents=members)
