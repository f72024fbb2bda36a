"""The sentences that the encoder reads again after the word network: only the likeliest few."""

from collections.abc import Sequence

import numpy as np

from polysumm.encoders.tokenizer import Tokenizer
from polysumm.extractive.nlssum.sections import Section
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.nlssum.windows import Window, pack_windows

# The shortlist has a sentence for this many words of the summary, up to a multiple of --shortlist.
_WORDS_FOR_A_SENTENCE, _MOST_TIMES = 16, 4
# The encoder reads only this many of a sentence's first tokens.
_TOKENS_READ = 40


def shortlist_of(densities: np.ndarray, summary_words: float, settings: NetworkSettings) -> np.ndarray:
    """Indices in document order."""
    wanted = round(summary_words / _WORDS_FOR_A_SENTENCE)
    size = min(max(wanted, settings.shortlist), _MOST_TIMES * settings.shortlist)
    return np.sort(np.argsort(-densities, kind="stable")[:size])


def short_windows(
    sentences: Sequence[np.ndarray], tokenizer: Tokenizer, settings: NetworkSettings
) -> list[Window]:
    return pack_windows([ids[:_TOKENS_READ] for ids in sentences], tokenizer, settings.window)


def shortlist_section(windows: list[Window], states: np.ndarray, densities: np.ndarray) -> Section:
    """Its signals are the word network's states, (sentences, width), and how far each is behind the best."""
    behind = np.log(densities + 1e-9) - np.log(densities.max() + 1e-9)
    return Section(windows, np.column_stack([states, 4 * behind.clip(min=-1)]).astype(np.float32))
