"""Summaries from an exported pointer network, in ONNX Runtime.

Each source runs alone, so its summary cannot depend on the others, in int8 either.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as errors

from polysumm.abstractive.multisumm.description import Description
from polysumm.abstractive.multisumm.pointer import exported
from polysumm.abstractive.multisumm.pointer.candidates import OutputVocabulary, shortest_output, word_bonus
from polysumm.abstractive.multisumm.pointer.exported import TokenVectors
from polysumm.abstractive.multisumm.pointer.pretrained import PretrainedLayers, cached_pretrained
from polysumm.abstractive.multisumm.pointer.search import beam_search
from polysumm.abstractive.multisumm.pointer.signals import STARTS_A_WORD, WordReader, window_of
from polysumm.abstractive.multisumm.vocabulary import EncoderVocabulary
from polysumm.encoders.sessions import open_session, require_device
from polysumm.errors import PolysummError
from polysumm.request import Runtime


@dataclass(frozen=True)
class _Part:
    """What one language has, or all of them if they share everything."""

    encoder: onnxruntime.InferenceSession
    decoder: onnxruntime.InferenceSession
    table: TokenVectors


class PointerEngine:
    def __init__(self, directory: Path, description: Description, runtime: Runtime, thin: bool) -> None:
        require_device(runtime.device)
        if runtime.device == "cpu" and runtime.precision == "fp16":
            raise PolysummError("--precision fp16 needs --device cuda with this model; use int8 or fp32")
        assert description.network.pointer
        self._directory, self._description, self._runtime = directory, description, runtime
        self._settings, self.vocabulary = description.network.pointer, description.vocabulary
        self._pretrained = None
        if isinstance(self.vocabulary, EncoderVocabulary):
            folder = cached_pretrained(description) if thin else directory / exported.PRETRAINED
            with _reporting_damage(folder):
                self.vocabulary = vocabulary = replace(self.vocabulary, tokenizer_folder=folder)
                self._pretrained = PretrainedLayers(folder, vocabulary, runtime)
        self._reader = WordReader(self.vocabulary)
        self._part = cache(self._open_part)

    def write(self, sources: Sequence[list[int]], source: str, target: str, beam: int) -> list[list[int]]:
        reading, writing = (self._part(self._description.folder(code)) for code in (source, target))
        statistics = self._description.statistics[target]
        outputs = OutputVocabulary.of([statistics])
        longest = self._description.network.max_target_positions - 1
        shortest = shortest_output(self._settings, statistics, longest)
        bonus = word_bonus(self._settings, statistics, source == target)
        fixed = {
            "language": self._index(target),
            exported.OUTPUT_VECTORS: writing.table[outputs.tokens],
            "priors": outputs.priors,
        }

        def summarize(tokens: list[int]) -> list[int]:
            inputs = self._encode(reading, tokens, source, bonus)
            candidates, slots = outputs.candidates(inputs["tokens"][0])
            spaceless, in_a_word = self._reader.word_edges(inputs["tokens"][0].tolist(), candidates.tolist())
            inputs |= fixed | {
                "slots": slots[None],
                "spaceless": spaceless[None],
                "in_a_word": in_a_word[None],
            }
            shape = self._description.network.layers, 1, 0, 2 * self._settings.width
            inputs["past"] = np.zeros(shape, np.float32)
            advance = partial(_advance, writing, inputs, candidates)
            return candidates[beam_search(advance, beam, shortest, longest)].tolist()

        with ThreadPoolExecutor(self._runtime.threads) as threads:
            return list(threads.map(summarize, sources))

    def _encode(self, part: _Part, source: list[int], language: str, bonus: float) -> dict[str, np.ndarray]:
        """What the decoder needs of a source, as a batch of one."""
        window = window_of(np.array(source), self._settings.window)
        vectors = self._pretrained.read(window) if self._pretrained else part.table[window]
        signals = self._reader.signals(source, self._settings.window)
        inputs = {"vectors": vectors[None], "signals": signals[None], "tokens": window[None]}
        memory, logits = part.encoder.run(None, inputs | {"language": self._index(language)})
        chances = 1 / (1 + np.exp(-logits))
        return {
            "tokens": window[None],
            "memory": memory,
            "bonuses": bonus * chances * signals[:, STARTS_A_WORD],
        }

    def _index(self, language: str) -> np.ndarray:
        return np.array([self.vocabulary.languages.index(language)])

    def _open_part(self, name: str) -> _Part:
        folder, device = self._directory / name, self._runtime.device
        with _reporting_damage(folder):
            encoder, decoder = (
                open_session(folder / file, device) for file in (exported.ENCODER, exported.DECODER)
            )
            table = self._pretrained.table if self._pretrained else TokenVectors(folder)
        return _Part(encoder, decoder, table)


def _advance(
    part: _Part, inputs: dict[str, Any], candidates: np.ndarray, chosen: np.ndarray, parents: np.ndarray
) -> np.ndarray:
    """A search's step. The decoder's past stays in `inputs` for the next."""
    written = candidates[chosen]
    inputs |= {"vectors": part.table[written[:, -1:]], "written": written, "past": inputs["past"][:, parents]}
    scores, inputs["past"] = part.decoder.run(None, inputs)
    return scores


@contextmanager
def _reporting_damage(folder: Path) -> Iterator[None]:
    if not folder.is_dir():
        raise PolysummError(f"{folder}: missing from the model")
    try:
        yield
    except (ValueError, EOFError, errors.Fail, errors.InvalidProtobuf, errors.NoSuchFile) as error:
        raise PolysummError(f"{folder}: a damaged model ({str(error).splitlines()[0]})") from None
