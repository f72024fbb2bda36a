"""An exported word network, in ONNX Runtime. It needs nothing that is not in its folder."""

from pathlib import Path

from safetensors.numpy import load_file

from polysumm.encoders.sessions import naming_damage, open_session
from polysumm.encoders.tokenizer import load_tokenizer
from polysumm.extractive.words.inputs import PIECE_INPUTS, WordInput, WordScores
from polysumm.extractive.words.settings import WordSettings

GRAPH = "words.onnx"
# Each piece's vector in 8 bits, with each column's scale.
PIECES = "pieces.safetensors"


class OnnxWords:
    def __init__(self, directory: Path, settings: WordSettings) -> None:
        self.settings = settings
        with naming_damage(directory):
            self._session = open_session(directory / GRAPH, keep_memory=False)
            pieces = load_file(directory / PIECES)
            self._table, self._scales = pieces["table"], pieces["scales"]
        self.tokenizer = load_tokenizer(directory)

    def scores(self, inputs: WordInput) -> WordScores:
        arrays = inputs._asdict()
        for name in PIECE_INPUTS:
            arrays[name] = self._table.take(arrays[name], 0) * self._scales
        terms, sentences, independence, states, *key = self._session.run(None, arrays)
        return WordScores(
            terms, sentences, independence, states, key[0] if key else sentences
        )  # as in version 2
