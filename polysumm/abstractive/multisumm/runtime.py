"""Run an exported MultiSumm model with CTranslate2."""

import logging
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile

import ctranslate2
import numpy as np

from polysumm.abstractive.multisumm.conversion import convert
from polysumm.abstractive.multisumm.description import EXPORT_FORMAT, WEIGHTS_FILE, Description
from polysumm.abstractive.multisumm.vocabulary import require_language
from polysumm.errors import PolysummError
from polysumm.manifest import MODEL_MANIFEST
from polysumm.parallel import thread_share
from polysumm.request import Length, Request
from polysumm.text.document import Document
from polysumm.text.languages import language_of, normalize_language
from polysumm.text.layout import unwrap
from polysumm.text.summary import Summary

logger = logging.getLogger(__name__)

COMPUTE_TYPES = {"int8": "int8", "fp32": "float32", "fp16": "float16"}
BATCH_SIZE = 16


class AbstractiveModel:
    """In fp32, `generate` gives what fairseq-generate does with the same beam."""

    def __init__(
        self,
        directory: str | os.PathLike[str],
        device: str = "cpu",
        precision: str = "int8",
        threads: int = 0,
        beam: int = 5,
    ) -> None:
        self.directory = Path(directory)
        self.description = Description.from_content(EXPORT_FORMAT.read(self.directory / MODEL_MANIFEST))
        self.languages = self.description.languages
        self.device, self.precision, self.beam = device, precision, beam
        self.threads = threads or thread_share()
        self._translators: dict[tuple[int, int], ctranslate2.Translator] = {}

    def summarize(self, documents: Sequence[Document], request: Request) -> list[Summary]:
        if request.length != Length():
            raise PolysummError("a MultiSumm model chooses its own length; leave out the limit")
        by_language: dict[str, list[int]] = {}
        for number, document in enumerate(documents):
            language = language_of(document)
            if language not in self.languages:
                raise PolysummError(
                    f"{document.origin}: the language is {language}, but the model has only "
                    f"{', '.join(self.languages)}"
                )
            by_language.setdefault(language, []).append(number)
        summaries = {}
        for language, numbers in by_language.items():
            target = request.to or language
            texts = self.generate([documents[number].text for number in numbers], language, target)
            for number, text in zip(numbers, texts, strict=True):
                summaries[number] = Summary(documents[number], target, text)
        return [summaries[number] for number in range(len(documents))]

    def generate(
        self, texts: Sequence[str], source_language: str, target_language: str | None = None
    ) -> list[str]:
        """One summary for each text, in order. A text that is too long is cut, and counted in the log."""
        source, target = map(normalize_language, (source_language, target_language or source_language))
        for language in (source, target):
            require_language(language, self.languages)
        vocabulary, network = self.description.vocabulary, self.description.network
        encoded = [vocabulary.encode_start(unwrap(text), network.max_source_positions) for text in texts]
        if cut := sum(was_cut for _, was_cut in encoded):
            logger.info("%d of %d texts are cut to %d tokens", cut, len(texts), network.max_source_positions)
        symbols = vocabulary.symbols
        results = self._translator(source, target).translate_batch(
            [[symbols[token] for token in tokens] for tokens, _ in encoded],
            target_prefix=[[symbols[vocabulary.language_token(target)]]] * len(texts),
            beam_size=self.beam,
            max_batch_size=BATCH_SIZE,
            max_input_length=0,
            max_decoding_length=network.max_target_positions - 1,
            suppress_sequences=[[symbols[token]] for token in vocabulary.never_written],
        )
        return [vocabulary.decode(vocabulary.tokens_of(result.hypotheses[0])) for result in results]

    def _translator(self, source: str, target: str) -> ctranslate2.Translator:
        parts = self.description.part(source), self.description.part(target)
        if parts not in self._translators:
            try:
                self._translators[parts] = self._load(source, *parts)
            except (RuntimeError, ValueError, KeyError, BadZipFile) as error:
                raise PolysummError(f"{self.directory}: cannot load on {self.device}: {error}") from None
        return self._translators[parts]

    def _load(self, source: str, encoder: int, decoder: int) -> ctranslate2.Translator:
        if encoder == decoder:
            return self._open(self.directory / self.description.folder(source))
        with tempfile.TemporaryDirectory() as scratch, np.load(self.directory / WEIGHTS_FILE) as weights:
            convert(self.description, weights, encoder, decoder, Path(scratch, "pair"))
            return self._open(Path(scratch, "pair"))

    def _open(self, folder: Path) -> ctranslate2.Translator:
        device, _, index = self.device.partition(":")
        return ctranslate2.Translator(
            str(folder),
            device,
            device_index=int(index or 0),
            compute_type=COMPUTE_TYPES[self.precision],
            # Whole batches side by side use several cores better than one batch split among them.
            inter_threads=self.threads if device == "cpu" else 1,
            intra_threads=1,
        )
