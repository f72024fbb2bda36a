"""Word replacement into a script without spaces, with the encoder's embeddings as the dictionary.

No news in such a script may train the bundled models, and to them a letter of it is a word. So they are
shown news whose every word is replaced by the Chinese piece that lies nearest to it.
"""

from functools import cache

import numpy as np
import regex
from sentencepiece import SentencePieceProcessor

from polysumm.encoders.pretrained import MINILM, Pretrained
from polysumm.encoders.weights import WORD_EMBEDDINGS, PublishedWeights
from polysumm.text.sentences import split_sentences

_HAN = regex.compile(r"\p{Han}{1,3}")
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_COMMON_PIECES = 8000


class Replacer:
    def __init__(self) -> None:
        encoder = Pretrained(MINILM).pinned()
        self._pieces = SentencePieceProcessor(model_file=str(encoder.file("sentencepiece.bpe.model")))
        # The encoder's ids are sentencepiece's plus one.
        self._table = PublishedWeights(encoder)[WORD_EMBEDDINGS][1:]
        every = self._pieces.id_to_piece(list(range(len(self._pieces))))
        ids = [number for number, piece in enumerate(every) if _HAN.fullmatch(piece)][:_COMMON_PIECES]
        self._han = [every[number] for number in ids]
        vectors = self._table[ids] - self._table[ids].mean(0)
        self._han_vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        self._nearest = cache(self._nearest_han)

    def replaced(self, text: str, language: str) -> str:
        lines = (split_sentences(line, language) for line in text.split("\n"))
        return "\n".join("".join(self._sentence(each.text) for each in line) for line in lines)

    def _sentence(self, sentence: str) -> str:
        han = _WORD.sub(lambda word: self._nearest(max(self._pieces.encode(word[0].lower()))), sentence)
        return han.replace(" ", "").replace(",", "，").removesuffix(".") + "。" * sentence.endswith(".")

    def _nearest_han(self, piece: int) -> str:
        return self._han[int((self._han_vectors @ self._table[piece]).argmax())]
