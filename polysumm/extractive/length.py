"""How long a summary may be."""

from collections.abc import Sequence

from polysumm.extractive.fragments import PROSE_KINDS
from polysumm.extractive.ranking import Budget, Ranking
from polysumm.extractive.split import SplitText, list_headings
from polysumm.request import Length
from polysumm.text.layout import without_label
from polysumm.text.words import UNICODE

# With no limit, an article gets three sentences, and a text ten times as long 2.3 times as many.
_ARTICLE_SENTENCES, _GROWTH = 50, 0.36
_FEWEST, _MOST, _MOST_FOR_A_QUERY = 3, 25, 5


def budget_for(length: Length, text: SplitText) -> Budget:
    if length == Length():
        return Budget(usual_sentences(text))
    words: float | None = length.words and int(length.words)
    if length.ratio:
        share = length.ratio * int(UNICODE.count(text.sentences).sum())
        words = min(words or share, share)
    return Budget(length.sentences and int(length.sentences), words)


def usual_sentences(text: SplitText) -> int:
    prose = sum(place.kind in PROSE_KINDS for place in text.places)
    grown = round(_FEWEST * (prose / _ARTICLE_SENTENCES) ** _GROWTH)
    return min(max(grown, _FEWEST), _MOST_FOR_A_QUERY if text.query else _MOST)


def printed_words(text: SplitText, indices: Sequence[int]) -> list[int]:
    """Each sentence's words, with the speaker's name or the list's heading that may be put before it."""
    lines, headings = [], list_headings(text)
    for index in indices:
        line, speaker = text.sentences[index], text.places[index].speaker
        if speaker and without_label(line, speaker) == line:
            line = f"{speaker} {line}"
        lines.append(f"{text.sentences[headings[index]]} {line}" if index in headings else line)
    return UNICODE.count(lines).tolist()


def chosen_of(ranking: Ranking, budget: Budget, text: SplitText) -> Sequence[int]:
    """The ranker's own choice, or else what fits of its order."""
    return ranking.chosen or start_that_fits(ranking.order[: ranking.usable], budget, text)


def start_that_fits(order: Sequence[int], budget: Budget, text: SplitText) -> Sequence[int]:
    """The longest start of `order` within the budget; at least one sentence."""
    order = order[: budget.sentences]
    if budget.words is None:
        return order
    words = 0
    for taken, count in enumerate(printed_words(text, order)):
        words += count
        if words > budget.words:
            return order[: max(taken, 1)]
    return order
