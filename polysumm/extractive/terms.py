"""A text's terms: its distinct words and its distinct pairs of neighbouring words."""

import math
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from polysumm.encoders.tokenizer import Tokenizer
from polysumm.text.words import Alphabet, fold, is_unspaced, kind_of

# Words that agree in this many letters count as forms of one word, in any language.
_STEM_LETTERS = 5
_FORMS_KEPT = 1 << 16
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


class WordAnalyzer:
    """What a word's spelling alone tells, remembered from one document to the next."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self.form = lru_cache(maxsize=_FORMS_KEPT)(self._form)

    def __reduce__(self) -> tuple[type, tuple[Tokenizer]]:
        return WordAnalyzer, (self.tokenizer,)

    def _form(self, written: str) -> WordForm:
        word, first = fold(written), written[0]
        pieces = self.tokenizer.encode([written[:_LONGEST_WORD]])[0].tolist() or [0]
        rarity = math.log(math.prod(piece + 1 for piece in pieces))
        flags = first.isupper(), first.isdigit(), is_unspaced(first)
        return WordForm(word, word[:_STEM_LETTERS], (max(pieces), rarity, len(pieces), len(word), *flags))


def written_words(texts: Sequence[str]) -> tuple[list[str], np.ndarray]:
    """The words of all the texts in a row, in their own letter case, and how many each text has."""
    texts = [unicodedata.normalize("NFKC", text) for text in texts]
    return _AS_WRITTEN.split("\n".join(texts)), _AS_WRITTEN.count(texts)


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
        forms = {form: number for number, form in enumerate(dict.fromkeys(written or ["_"]))}
        words, stems, numbers = zip(*map(self._analyzer.form, forms), strict=True)
        self._words = {word: number for number, word in enumerate(dict.fromkeys(words))}
        self._stems = {stem: number for number, stem in enumerate(dict.fromkeys(stems))}
        self.word_count = len(self._words)
        token_form, form_word = _looked_up(forms, written), _looked_up(self._words, words)
        self.tokens = form_word[token_form]
        form_traits = np.array(numbers, np.float32).T
        self.token_traits = Traits(*form_traits[:, token_form])
        # Of a word's forms, the commonest in the language stands for it: "the", not "THE".
        by_rarity = np.argsort(Traits(*form_traits).rarity, kind="stable")
        usual_form = by_rarity[np.unique(form_word[by_rarity], return_index=True)[1]]
        self.traits = Traits(*form_traits[:, usual_form])
        self.word_stem = _looked_up(self._stems, stems)[usual_form]

    def _codes(self, tokens: np.ndarray) -> np.ndarray:
        return tokens[:-1] * self.word_count + tokens[1:]

    def counts_in(self, text: str | None) -> np.ndarray:
        """(terms,): how often another text has each term."""
        if not text:
            return np.zeros(self.count, np.int64)
        tokens = np.array([self._words.get(each.word, -1) for each in self.forms_in(text)], np.int64)
        codes = self._codes(tokens)[(tokens[:-1] >= 0) & (tokens[1:] >= 0)]
        pairs = np.searchsorted(self._pair_codes, codes)
        pairs = pairs[np.append(self._pair_codes, -1)[pairs] == codes]
        return np.bincount(
            np.concatenate([tokens[tokens >= 0], self.word_count + pairs]), minlength=self.count
        )

    def stems_in(self, text: str | None) -> np.ndarray:
        """(words,): whether another text has some form of each word."""
        found = np.zeros(len(self._stems) + 1, bool)
        if text:
            found[[self._stems.get(each.stem, -1) for each in self.forms_in(text)]] = True
        return found[self.word_stem]

    def forms_in(self, text: str) -> list[WordForm]:
        return list(map(self._analyzer.form, _AS_WRITTEN.split(unicodedata.normalize("NFKC", text))))

    def by_sentence(self, values: np.ndarray) -> np.ndarray:
        """(sentences,): the sums of `values`, (postings,)."""
        return np.bincount(self.postings.sentence, values, len(self.lengths))

    def by_term(self, values: np.ndarray | None = None) -> np.ndarray:
        """(terms,): the sums of `values`, (postings,); by default the number of sentences with each term."""
        return np.bincount(self.postings.term, values, self.count)


def _looked_up(numbers: dict[str, int], keys: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(numbers.__getitem__, keys), np.int64, len(keys))
