"""A MultiSumm vocabulary as fairseq's Dictionary."""

from typing import Any

from fairseq.data import Dictionary
from torch import Tensor

from polysumm.abstractive.multisumm.vocabulary import Vocabulary


class TextDictionary(Dictionary):
    """Prints ordinary text, so that fairseq-generate and fairseq-interactive need no option for that."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        for symbol in vocabulary.symbols[len(self) :]:
            self.add_symbol(symbol)

    def string(self, tensor: Tensor, *args: Any, **kwargs: Any) -> str:
        return self.vocabulary.decode(tensor.tolist())
