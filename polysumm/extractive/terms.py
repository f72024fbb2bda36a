"""A text's terms: its distinct words and its distinct pairs of neighbouring words."""

import math
import struct
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from polysumm.encoders.tokenizer import Tokenizer
from polysumm.text.words import Alphabet, fold, is_unspaced, kind_of

# Words that agree in this many letters count as forms of one word, in any language.
_STEM_LETTERS = 5
_FORMS_KEPT = 1 << 17
_LONGEST_WORD = 40
_AS_WRITTEN = Alphabet(kind_of)


class WordForm(NamedTuple):
    word: str
    stem: str
    # What `Traits` names.
    numbers: tuple[float, ...]

    @property
    def piece(self) -> int:
        return int(self.numbers[0])

    @property
    def rarity(self) -> float:
        return self.numbers[1]


class Traits(NamedTuple):
    """(words,) each."""

    piece: np.ndarray  # the id of its rarest piece in the encoder's vocabulary
    # In nats. A vocabulary lists its pieces from common to rare, so a piece's id tells its frequency.
    rarity: np.ndarray
    piece_count: np.ndarray
    letters: np.ndarray
    is_capitalized: np.ndarray
    is_number: np.ndarray
    is_unspaced: np.ndarray


# A written word as bytes, since joining those is the fastest way from Python's objects to an array.
_RECORD = np.dtype([("word", "<i8"), ("stem", "<i8"), ("traits", "<f4", len(Traits._fields))])
_TRAITS = struct.Struct(f"<{len(Traits._fields)}f")


class WordAnalyzer:
    """What a word's spelling alone tells, remembered from one document to the next."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self.form = lru_cache(maxsize=_FORMS_KEPT)(self._form)
        self._records: dict[str, bytes] = {}

    def __reduce__(self) -> tuple[type, tuple[Tokenizer]]:
        return WordAnalyzer, (self.tokenizer,)

    def records(self, written: Sequence[str]) -> np.ndarray:
        """(words,): each one's form, with hashes for its `word` and `stem`, and its `traits`."""
        if len(self._records) > _FORMS_KEPT:
            self._records = {}
        known = self._records
        for new in set(written).difference(known):
            word, stem, numbers = self._form(new)
            known[new] = _hash(word) + _hash(stem) + _TRAITS.pack(*numbers)
        return np.frombuffer(b"".join(map(known.__getitem__, written)), _RECORD)

    def _form(self, written: str) -> WordForm:
        word, first = fold(written), written[0]
        pieces = self.tokenizer.ids(written[:_LONGEST_WORD]) or [0]
        rarity = math.log(math.prod([piece + 1 for piece in pieces]))
        flags = first.isupper(), first.isdigit(), is_unspaced(first)
        return WordForm(word, word[:_STEM_LETTERS], (max(pieces), rarity, len(pieces), len(word), *flags))


def _hash(word: str) -> bytes:
    return blake2b(word.encode(), digest_size=8).digest()


def written_words(texts: Sequence[str]) -> tuple[list[str], np.ndarray]:
    """The words of all the texts in a row, in their own letter case, and how many each text has."""
    return _AS_WRITTEN.split_all([unicodedata.normalize("NFKC", text) for text in texts])


class Postings(NamedTuple):
    """(postings,) each, in order of sentence and term: that a sentence has a term, and how often."""

    sentence: np.ndarray
    term: np.ndarray
    times: np.ndarray
    bounds: np.ndarray  # (sentences + 1,)

    def of(self, sentence: int) -> slice:
        return slice(self.bounds[sentence], self.bounds[sentence + 1])


class Terms:
    """Words have the first ids, and pairs the rest."""

    def __init__(self, sentences: Sequence[str], analyzer: WordAnalyzer) -> None:
        self._analyzer = analyzer
        written, self.lengths = written_words(sentences)
        self._read_words(written)
        self.token_sentence = np.repeat(np.arange(len(sentences)), self.lengths)
        inside = self.token_sentence[1:] == self.token_sentence[:-1]
        self._pair_codes, pairs = np.unique(self._codes(self.tokens)[inside], return_inverse=True)
        self.count = self.word_count + len(self._pair_codes)
        itself = np.arange(self.word_count)
        first, second = np.divmod(self._pair_codes, self.word_count)
        # (terms, 2): a term's words. A word is its own first and second.
        self.parts = np.column_stack([np.concatenate([itself, first]), np.concatenate([itself, second])])

        terms = np.concatenate([self.tokens, self.word_count + pairs])
        owners = np.concatenate([self.token_sentence, self.token_sentence[1:][inside]])
        codes, counts = np.unique(owners * self.count + terms, return_counts=True)
        sentence, term = np.divmod(codes, self.count)
        self.postings = Postings(sentence, term, counts, sentence.searchsorted(np.arange(len(sentences) + 1)))

    def _read_words(self, written: list[str]) -> None:
        records = self._analyzer.records(written or ["_"])
        traits = np.ascontiguousarray(records["traits"].T)
        self._words, tokens = np.unique(records["word"], return_inverse=True)
        self.word_count = len(self._words)
        self.tokens, self.token_traits = tokens[: len(written)], Traits(*traits[:, : len(written)])
        # Of a word's forms, the commonest in the language stands for it: "the", not "THE".
        rarity, least = Traits(*traits).rarity, np.full(self.word_count, np.inf, np.float32)
        np.minimum.at(least, tokens, rarity)
        commonest = (rarity == least[tokens]).nonzero()[0]
        usual_form = np.full(self.word_count, len(tokens))
        np.minimum.at(usual_form, tokens[commonest], commonest)
        self.traits = Traits(*traits.take(usual_form, 1))
        self._stems, self.word_stem = np.unique(records["stem"][usual_form], return_inverse=True)

    def _codes(self, tokens: np.ndarray) -> np.ndarray:
        return tokens[:-1] * self.word_count + tokens[1:]

    def counts_in(self, text: str | None) -> np.ndarray:
        """(terms,): how often another text has each term."""
        if not text:
            return np.zeros(self.count, np.int64)
        tokens = _places(self._words, self._records_in(text)["word"])
        is_known = tokens >= 0
        pairs = _places(self._pair_codes, self._codes(tokens)[is_known[:-1] & is_known[1:]])
        terms = np.concatenate([tokens[is_known], self.word_count + pairs[pairs >= 0]])
        return np.bincount(terms, minlength=self.count)

    def stems_in(self, text: str | None) -> np.ndarray:
        """(words,): whether another text has some form of each word."""
        found = np.zeros(len(self._stems) + 1, bool)
        if text:
            found[_places(self._stems, self._records_in(text)["stem"])] = True
        return found[self.word_stem]

    def forms_in(self, text: str) -> list[WordForm]:
        return list(map(self._analyzer.form, _words_in(text)))

    def _records_in(self, text: str) -> np.ndarray:
        return self._analyzer.records(_words_in(text))

    def by_sentence(self, values: np.ndarray) -> np.ndarray:
        """(sentences,): the sums of `values`, (postings,)."""
        return np.bincount(self.postings.sentence, values, len(self.lengths))

    def by_term(self, values: np.ndarray | None = None) -> np.ndarray:
        """(terms,): the sums of `values`, (postings,); by default the number of sentences with each term."""
        return np.bincount(self.postings.term, values, self.count)


def _places(ordered: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Each key's index in `ordered`, or -1."""
    places = ordered.searchsorted(keys)
    return np.where(ordered.searchsorted(keys, "right") > places, places, -1)


@lru_cache(maxsize=4)  # several features ask about a title or a query
def _words_in(text: str) -> list[str]:
    return written_words([text])[0]
