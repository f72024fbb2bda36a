"""An exported MultiSumm model, as a model that summarizes."""

import logging
import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

from polysumm.abstractive.multisumm.description import EXPORT_FORMAT, Description
from polysumm.abstractive.multisumm.vocabulary import Vocabulary, as_stored, require_language
from polysumm.abstractive.support import written_summary
from polysumm.abstractive.window import Window, text_proper
from polysumm.errors import PolysummError
from polysumm.request import Length, Model, Request, Runtime
from polysumm.support.manifest import MODEL_MANIFEST
from polysumm.support.parallel import thread_share
from polysumm.text.document import Document
from polysumm.text.languages import language_of, normalize_language
from polysumm.text.marks import unwrap
from polysumm.text.summary import Summary

logger = logging.getLogger(__name__)


class Engine(Protocol):
    vocabulary: Vocabulary

    def write(self, sources: Sequence[list[int]], source: str, target: str, beam: int) -> list[list[int]]:
        """The tokens of each source's summary, from the language `source` into `target`."""


class AbstractiveModel:
    """In fp32, `generate` gives what fairseq-generate does with the same beam."""

    def __init__(
        self,
        directory: str | os.PathLike[str],
        device: str = "cpu",
        precision: str = "int8",
        threads: int = 0,
        beam: int = 5,
        open_extractor: Callable[[], Model] | None = None,
    ) -> None:
        """The extractive model chooses what to read of a group of documents, or for a query."""
        self.directory, self.beam = Path(directory), beam
        content = EXPORT_FORMAT.read(self.directory / MODEL_MANIFEST)
        try:
            self.description, thin = Description.from_content(content), content["thin"]
        except (KeyError, TypeError, AttributeError) as error:
            raise PolysummError(f"{self.directory / MODEL_MANIFEST}: damaged ({error})") from None
        self.languages = self.description.languages
        self._engine = self._open(Runtime(device, precision, threads or thread_share()), thin)
        room = self.description.network.window - 1
        self._window = Window(room, self._count, cache(open_extractor)) if open_extractor else None

    def _open(self, runtime: Runtime, thin: bool) -> Engine:
        if self.description.network.pointer:
            from polysumm.abstractive.multisumm.pointer.engine import PointerEngine

            return PointerEngine(self.directory, self.description, runtime, thin)
        from polysumm.abstractive.multisumm.transformer.engine import TransformerEngine

        return TransformerEngine(self.directory, self.description, runtime)

    def summarize(self, documents: Sequence[Document], request: Request) -> list[Summary]:
        if request.length != Length():
            raise PolysummError("a MultiSumm model chooses its own length; leave out the limit")
        request.allow_only("beam")
        by_language = defaultdict(list)
        for number, document in enumerate(documents):
            by_language[self._language(document)].append(number)
        texts = self._texts(documents, request)
        # Only a large vocabulary has a token for nearly every common word.
        is_common = self._is_one_token if self.description.vocabulary.encoder else None
        summaries = {}
        for source, numbers in by_language.items():
            target = self._target(source, request.to)
            outputs = self.generate([texts[number] for number in numbers], source, target, request.beam)
            for number, output in zip(numbers, outputs, strict=True):
                query = request.query_for(documents[number])
                summaries[number] = written_summary(documents[number], output, target, query, is_common)
        return [summaries[number] for number in range(len(documents))]

    def generate(
        self,
        texts: Sequence[str],
        source_language: str,
        target_language: str | None = None,
        beam: int | None = None,
    ) -> list[str]:
        """One summary for each text, in order. A text that is too long is cut, and counted in the log."""
        source = as_stored(source_language, self.languages)
        target = as_stored(target_language or source_language, self.languages)
        for language in (source, target):
            require_language(language, self.languages)
        vocabulary, limit = self._engine.vocabulary, self.description.network.max_source_positions
        encoded = [vocabulary.encode_start(unwrap(text), limit) for text in texts]
        if cut := sum(was_cut for _, was_cut in encoded):
            logger.info("%d of %d texts are cut to %d tokens", cut, len(texts), limit)
        outputs = self._engine.write([tokens for tokens, _ in encoded], source, target, beam or self.beam)
        return list(map(vocabulary.decode, outputs))

    def _language(self, document: Document) -> str:
        language = language_of(document)
        if as_stored(language, self.languages) not in self.languages:
            known = ", ".join(self.languages)
            raise PolysummError(
                f"{document.origin}: the language is {language}, but the model has only {known}"
            )
        return language

    def _target(self, source: str, wanted: str | None) -> str:
        """The wanted language if the model can write it. Otherwise the caller translates."""
        if wanted and self.description.translates and as_stored(wanted, self.languages) in self.languages:
            return normalize_language(wanted)
        return source

    def _texts(self, documents: Sequence[Document], request: Request) -> list[str]:
        """A single document is read from its start, as in training."""
        texts = list(map(text_proper, documents))
        numbers = [n for n, each in enumerate(documents) if each.documents or request.query_for(each)]
        if numbers:
            if not self._window:
                raise PolysummError(
                    "for a query or a group of documents, open the model with Summarizer.load"
                )
            extracts = self._window.fill([documents[number] for number in numbers], request)
            for number, extract in zip(numbers, extracts, strict=True):
                texts[number] = extract
        return texts

    def _count(self, text: str) -> int:
        return len(self._engine.vocabulary.encode(text)) - 1

    def _is_one_token(self, word: str) -> bool:
        return self._count(word) == 1
