"""The Python API for summarizing."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from polysumm.errors import PolysummError
from polysumm.extractive.summarizing import Length, Ranker, extract_summaries
from polysumm.files import PathLike
from polysumm.models import DEFAULT_MODEL, open_model
from polysumm.parallel import bounded_chunks, thread_share
from polysumm.text.document import Document, Summary
from polysumm.text.languages import language_of, normalize_language
from polysumm.text.reading import as_document

if TYPE_CHECKING:
    from polysumm.abstractive.runtime import AbstractiveModel

# A text, its sentences, a record as in a JSON Lines file, or a document.
Source = str | Sequence[str] | Mapping[str, Any] | Document

_BATCH_DOCUMENTS = 256
_BATCH_CHARACTERS = 1_000_000


class Summarizer:
    """Load once, use often: `Summarizer.load().summarize(text, sentences=3)`."""

    def __init__(self, model: "Ranker | AbstractiveModel") -> None:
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
        return cls(open_model(name, device, precision, threads or thread_share()))

    def summarize(
        self,
        text: Source,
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
        documents: Iterable[Source],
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
        length = Length(sentences, words, ratio)
        extractive = hasattr(self._model, "rank")
        if extractive and to:
            raise PolysummError(
                "only a MultiSumm model can write in another language; this one picks sentences"
            )
        if not extractive and length != Length():
            raise PolysummError("a MultiSumm model chooses its own length; leave out the limit")
        sources = (as_document(source, str(number)) for number, source in enumerate(documents, 1))
        if language:
            language = normalize_language(language)
            sources = (replace(document, language=language) for document in sources)
        return (
            summary
            for batch in in_batches(sources)
            for summary in (
                extract_summaries(cast(Ranker, self._model), batch, length)
                if extractive
                else self._generate(batch, to and normalize_language(to))
            )
        )

    def _generate(self, documents: list[Document], to: str | None) -> list[Summary]:
        model = cast("AbstractiveModel", self._model)
        by_language: dict[str, list[int]] = {}
        for number, document in enumerate(documents):
            language = language_of(document)
            if language not in model.languages:
                raise PolysummError(
                    f"{document.origin}: the language is {language}, but the model has only "
                    f"{', '.join(model.languages)}"
                )
            by_language.setdefault(language, []).append(number)
        summaries = {}
        for language, numbers in by_language.items():
            texts = model.generate([documents[number].text for number in numbers], language, to or language)
            for number, text in zip(numbers, texts, strict=True):
                summaries[number] = Summary(documents[number], to or language, text)
        return [summaries[number] for number in range(len(documents))]


def in_batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Enough to keep every core busy, and little enough to hold in memory even if they are books."""
    return bounded_chunks(documents, _BATCH_DOCUMENTS, _BATCH_CHARACTERS, lambda each: len(each.text))
