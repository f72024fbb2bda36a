"""Summaries from an exported transformer, in CTranslate2."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile

import ctranslate2
import numpy as np

from polysumm.abstractive.multisumm.description import Description
from polysumm.abstractive.multisumm.transformer.conversion import WEIGHTS_FILE, convert
from polysumm.errors import PolysummError
from polysumm.request import Runtime
from polysumm.seq2seq.opening import one_line_errors, open_translator, require_runtime

BATCH_SIZE = 16


class TransformerEngine:
    def __init__(self, directory: Path, description: Description, runtime: Runtime) -> None:
        require_runtime(runtime)
        self._directory, self._description, self._runtime = directory, description, runtime
        self.vocabulary = description.vocabulary
        self._translators: dict[tuple[int, int], ctranslate2.Translator] = {}

    def write(self, sources: Sequence[list[int]], source: str, target: str, beam: int) -> list[list[int]]:
        symbols, translator = self.vocabulary.symbols, self._translator(source, target)
        with one_line_errors(f"{self._directory}: cannot run the model on {self._runtime.device}"):
            results = translator.translate_batch(
                [[symbols[token] for token in tokens] for tokens in sources],
                target_prefix=[[symbols[self.vocabulary.language_token(target)]]] * len(sources),
                beam_size=beam,
                max_batch_size=BATCH_SIZE,
                max_input_length=0,
                max_decoding_length=self._description.network.max_target_positions - 1,
                suppress_sequences=[[symbols[token]] for token in self.vocabulary.never_written],
            )
        return [self.vocabulary.tokens_of(result.hypotheses[0]) for result in results]

    def _translator(self, source: str, target: str) -> ctranslate2.Translator:
        encoder, decoder = parts = self._description.part(source), self._description.part(target)
        if parts not in self._translators:
            self._translators[parts] = (
                open_translator(self._directory / self._description.folder(source), self._runtime)
                if encoder == decoder
                else self._put_together(encoder, decoder)
            )
        return self._translators[parts]

    def _put_together(self, encoder: int, decoder: int) -> ctranslate2.Translator:
        path = self._directory / WEIGHTS_FILE
        with tempfile.TemporaryDirectory() as scratch:
            try:
                with np.load(path) as weights:
                    convert(self._description, weights, encoder, decoder, Path(scratch, "pair"))
            except (ValueError, KeyError, EOFError, BadZipFile) as error:
                raise PolysummError(f"{path}: damaged ({error})") from None
            return open_translator(Path(scratch, "pair"), self._runtime)
