"""The two kinds of noise that stage I adds to a sentence."""

import numpy as np

from polysumm.abstractive.multisumm.vocabulary import MASK, PAD, Vocabulary
from polysumm.text.words import is_unspaced


class Noise:
    """Both methods take a sentence's tokens, leave its final EOS alone, and return (input, target)."""

    def __init__(self, vocabulary: Vocabulary, mask_rate: float, shuffle_distance: int) -> None:
        self.mask_rate = mask_rate
        self.shuffle_distance = shuffle_distance
        self.first_piece = vocabulary.first_piece
        spellings = map(vocabulary.spelling, range(len(vocabulary.symbols)))
        self.starts_word = np.array(list(map(_starts_word, spellings)))

    def mask(self, tokens: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """Of the chosen tokens 80% are masked, 10% replaced and 10% kept. The target is PAD at the others."""
        length = len(tokens) - 1
        count = max(1, int(self.mask_rate * length + rng.random()))
        chosen = rng.permutation(length)[:count]
        draws = rng.random(count)
        random_pieces = rng.integers(self.first_piece, len(self.starts_word), count)
        masked, target = tokens.copy(), np.full_like(tokens, PAD)
        unmasked = np.where(draws < 0.9, random_pieces, tokens[chosen])
        masked[chosen] = np.where(draws < 0.8, MASK, unmasked)
        target[chosen] = tokens[chosen]
        return masked, target

    def shuffle(self, tokens: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """Whole words move, none by more than `shuffle_distance` places."""
        word = np.cumsum(self.starts_word[tokens[:-1]])
        place = word + rng.uniform(0, self.shuffle_distance + 1, word[-1] + 1)[word]
        return np.append(tokens[np.argsort(place, kind="stable")], tokens[-1]), tokens


def _starts_word(spelling: str) -> bool:
    """In scripts without spaces, every piece counts as a word."""
    return bool(spelling) and (spelling[0] == " " or is_unspaced(spelling[0]))
