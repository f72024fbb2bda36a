"""The ranker for a group that has more sources than its summary has lines."""

from collections.abc import Sequence

import numpy as np

from polysumm.extractive.groups.finding import ThemeFinder
from polysumm.extractive.groups.proportions import in_proportion
from polysumm.extractive.groups.sources import excerpt, sample_of
from polysumm.extractive.length import chosen_of, start_that_fits
from polysumm.extractive.ranking import Budget, Ranker, Ranking
from polysumm.extractive.split import SplitText
from polysumm.text.claims import claim_of

# Of more sentences than this a sample is read, which still has that many for each line of the summary, and
# that many sources.
_MOST_READ, _READ_FOR_A_LINE, _FEWEST_READ = 8000, 5, 200
# With fewer sources, in all or for each line, a theme is too often a matter of chance.
_FEWEST_FOR_THEMES, _SOURCES_FOR_A_LINE = 10, 2
_WORDS_IN_A_LINE = 15


class GroupRanker:
    follows_queries = True

    def __init__(self, ranker: Ranker, finder: ThemeFinder | None = None) -> None:
        self._ranker, self._finder = ranker, finder

    def rank(self, texts: Sequence[SplitText], budgets: Sequence[Budget]) -> list[Ranking]:
        pairs = list(zip(texts, budgets, strict=True))
        few = [(text, budget) for text, budget in pairs if not _has_many(text)]
        others = iter(self._ranker.rank([text for text, _ in few], [budget for _, budget in few]))
        return [self._rank_many(text, budget) if _has_many(text) else next(others) for text, budget in pairs]

    def _rank_many(self, text: SplitText, budget: Budget) -> Ranking:
        lines = min(budget.sentences or np.inf, (budget.words or np.inf) / _WORDS_IN_A_LINE)
        size = max(_MOST_READ, int(lines * _READ_FOR_A_LINE))
        # Without `relevance` it is not known yet which sources bear on a query.
        is_sampled = not text.query or text.relevance is not None
        read = sample_of(text, size if is_sampled else len(text.sentences), _FEWEST_READ)
        sample = excerpt(text, read)
        (ranking,) = self._ranker.rank([sample], [budget])
        if self._finder and not text.query and _SOURCES_FOR_A_LINE * lines <= len(text.languages):
            ranking = _themes_first(ranking, sample, budget, self._finder)
        return _for_the_whole(ranking, read, len(text.sentences))


def _has_many(text: SplitText) -> bool:
    return len(text.languages) >= _FEWEST_FOR_THEMES


def _themes_first(ranking: Ranking, text: SplitText, budget: Budget, finder: ThemeFinder) -> Ranking:
    """A typical sentence of each theme, and then the ranker's sentences that say something else."""
    themes = in_proportion(finder.find(text, text.language))
    if not themes:
        return ranking
    typical, repeats = [theme.sentences[0] for theme in themes], set()
    for theme in themes:
        claim = claim_of(text.sentences[theme.sentences[0]])
        repeats |= {
            each for each in theme.sentences if not claim_of(text.sentences[each]).differs_from(claim)
        }
    others = [index for index in chosen_of(ranking, budget, text) if index not in repeats]
    wanted = list(dict.fromkeys([*typical, *others]))
    chosen = start_that_fits(wanted, budget, text)
    scores = np.array(ranking.scores)
    scores[chosen] = 1
    order = list(dict.fromkeys([*wanted, *ranking.order]))
    return Ranking(scores.tolist(), order, max(ranking.usable, len(wanted)), chosen)


def _for_the_whole(ranking: Ranking, read: list[int], count: int) -> Ranking:
    """From that of the sample. The sentences that were not read come last."""
    scores = np.zeros(count)
    scores[read] = ranking.scores
    order = dict.fromkeys([*(read[index] for index in ranking.order), *range(count)])
    chosen = ranking.chosen and [read[index] for index in ranking.chosen]
    return Ranking(scores.tolist(), list(order), ranking.usable, chosen)
