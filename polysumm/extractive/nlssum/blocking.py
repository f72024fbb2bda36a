"""The paper's selection: the best sentences, with trigram blocking."""

from collections.abc import Sequence

import numpy as np

from polysumm.extractive.fragments import prose_indices
from polysumm.extractive.nlssum.sections import section_spans
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.ranking import Ranking, sigmoid, usable_first
from polysumm.extractive.split import SplitText
from polysumm.text.words import is_unspaced, words


def candidate_indices(text: SplitText, settings: NetworkSettings) -> list[int]:
    return prose_indices(text) if settings.candidates == "prose" else list(range(len(text.sentences)))


def rank_sentences(text: SplitText, logits: dict[int, float], settings: NetworkSettings) -> Ranking:
    """`logits` has the candidates' by index, in document order.

    Blocked sentences, and after them those that are no candidates, are put off rather than dropped, so
    that a long summary can still be filled.
    """
    sentences, language = text.sentences, text.language
    chances = sigmoid(_with_lead_prior(np.array(list(logits.values())), settings))
    scores = dict(zip(logits, chances.tolist(), strict=True))
    taken: list[int] = []
    put_off: list[int] = []
    seen_trigrams: set[tuple[str, ...]] = set()
    for index in _best_first(sentences, scores, settings):
        trigrams = _trigrams(words(sentences[index], language))
        if seen_trigrams.isdisjoint(trigrams):
            taken.append(index)
            seen_trigrams.update(trigrams)
        else:
            put_off.append(index)
    others = [index for index in range(len(sentences)) if index not in scores]
    every_score = [scores.get(index, 0.0) for index in range(len(sentences))]
    return usable_first(text, every_score, taken + put_off + others)


def _with_lead_prior(logits: np.ndarray, settings: NetworkSettings) -> np.ndarray:
    """The prior settles a close call for first place, and does not lift a weak opening into third."""
    first_section = logits[section_spans(len(logits), settings)[0]]
    if logits[0] + settings.lead_prior >= first_section.max():
        logits[0] += settings.lead_prior
    return logits


def _best_first(sentences: Sequence[str], scores: dict[int, float], settings: NetworkSettings) -> list[int]:
    """A section's k-th best counts 1/k of its score, so that a summary draws on the whole of a long text.

    Scores compare only within a section, so each is weighed by how much text the section has. That makes
    one of scraps, such as a bibliography, wait.
    """
    indices = list(scores)
    priorities: dict[int, float] = {}
    for span in section_spans(len(scores), settings):
        section = sorted(indices[span], key=scores.__getitem__, reverse=True)
        size = sum(len(sentences[index]) for index in section)
        priorities |= {index: size * scores[index] / place for place, index in enumerate(section, 1)}
    return sorted(priorities, key=priorities.__getitem__, reverse=True)


def _trigrams(terms: list[str]) -> list[tuple[str, ...]]:
    """In a script without spaces each letter is a term, and about six of them make three words."""
    unspaced = any(is_unspaced(term[0]) for term in terms[:8])
    return list(zip(*(terms[start:] for start in range(6 if unspaced else 3)), strict=False))
