"""The Python API for summarizing."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from polysumm.errors import PolysummError
from polysumm.files import PathLike
from polysumm.models import DEFAULT_MODEL, open_model
from polysumm.parallel import bounded_chunks, thread_share
from polysumm.request import Length, Model, Request, Runtime
from polysumm.text.document import Document
from polysumm.text.languages import normalize_language
from polysumm.text.reading import as_document
from polysumm.text.summary import Summary

# A text, its sentences, a record as in a JSON Lines file, or a document.
DocumentLike = str | Sequence[str] | Mapping[str, Any] | Document

_BATCH_DOCUMENTS = 256
_BATCH_CHARACTERS = 1_000_000


class Summarizer:
    """Load once, use often: `Summarizer.load().summarize(text, sentences=3)`."""

    def __init__(self, model: Model) -> None:
        self._model = model

    @classmethod
    def load(
        cls,
        model: PathLike | None = None,
        device: str = "cpu",
        precision: str | None = None,
        threads: int | None = None,
    ) -> "Summarizer":
        """`model` is an exported folder, a checkpoint, "lead" or "oracle"; by default the bundled model."""
        name = os.fspath(DEFAULT_MODEL if model is None else model)
        precision = precision or ("fp16" if device == "cuda" else "int8")
        return cls(open_model(name, Runtime(device, precision, threads or thread_share())))

    def summarize(
        self,
        text: DocumentLike,
        sentences: int | None = None,
        *,
        words: int | None = None,
        ratio: float | None = None,
        language: str | None = None,
        to: str | None = None,
    ) -> str:
        """The summary of one document, one sentence a line. The options are those of `summarize_all`."""
        return next(
            self.summarize_all([text], sentences, words=words, ratio=ratio, language=language, to=to)
        ).text

    def summarize_all(
        self,
        documents: Iterable[DocumentLike],
        sentences: int | None = None,
        *,
        words: int | None = None,
        ratio: float | None = None,
        language: str | None = None,
        to: str | None = None,
    ) -> Iterator[Summary]:
        """Stream summaries in input order, with the sentences' offsets and scores.

        sentences, words, ratio: limits on an extractive summary's length; with none, three sentences.
        language: the documents' language, in place of the stated or detected one.
        to: the language that an abstractive model writes in; by default the document's.
        """
        if isinstance(documents, str | Mapping):
            raise PolysummError("summarize_all takes several documents; for one, call summarize")
        request = Request(Length(sentences, words, ratio), to=to and normalize_language(to))
        sources = (as_document(source, str(number)) for number, source in enumerate(documents, 1))
        if language:
            language = normalize_language(language)
            sources = (replace(document, language=language) for document in sources)
        return (summary for batch in in_batches(sources) for summary in self._model.summarize(batch, request))


def in_batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Enough to keep every core busy, and little enough to hold in memory even if they are books."""
    return bounded_chunks(documents, _BATCH_DOCUMENTS, _BATCH_CHARACTERS, lambda each: len(each.text))
