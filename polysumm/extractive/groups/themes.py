"""The model that gives a group's themes when they are asked for, and else leaves the work to another."""

from collections.abc import Sequence

from polysumm.errors import PolysummError
from polysumm.extractive.answers.shared_words import shared_words
from polysumm.extractive.groups.finding import FoundTheme, ThemeFinder
from polysumm.extractive.length import budget_for, start_that_fits
from polysumm.extractive.ranking import Budget
from polysumm.extractive.split import SplitText, scored_sentences, split_document
from polysumm.extractive.terms import WordAnalyzer
from polysumm.request import Length, Model, Request
from polysumm.text.document import Document
from polysumm.text.languages import normalize_language
from polysumm.text.printing import printed
from polysumm.text.summary import Summary, Theme

# With no limit, there are at most this many.
_USUAL_THEMES = 25
# A theme bears on a query if its centre has this cosine with it, of which shared words can make up so much.
_BEARING, _FOR_WORDS = 0.33, 0.5


class ThemeModel:
    def __init__(self, model: Model, finder: ThemeFinder, analyzer: WordAnalyzer) -> None:
        self._model, self._finder, self._analyzer = model, finder, analyzer

    def summarize(self, documents: Sequence[Document], request: Request) -> list[Summary]:
        if not request.themes:
            return self._model.summarize(documents, request)
        request.allow_only("themes")
        return [self._themes_of(document, request) for document in documents]

    def _themes_of(self, group: Document, request: Request) -> Summary:
        if len(group.sources) < 2:
            raise PolysummError(
                f"{group.sources[0].origin}: --themes needs several documents, such as the files of a folder "
                "or the rows of a table, and this is one"
            )
        split, query = split_document(group), request.query_for(group)
        text = split.text
        language = normalize_language(request.to) if request.to else text.language
        found = self._finder.find(text, language)
        if query:
            found = self._bearing_on(query, found, text)
        found = _fitting(found, request.length, text)
        scored = scored_sentences(split, [0.0] * len(text.sentences))
        themes = []
        for each in found:
            sentences = tuple(scored[index] for index in each.sentences)
            ids = tuple(group.sources[source].id for source in each.sources)
            themes.append(Theme(printed(sentences[0]), ids, sentences[0], sentences))
        lines, typical = "\n".join(theme.text for theme in themes), tuple(theme.typical for theme in themes)
        answered = bool(themes) or not query
        return Summary(group, text.language, lines, typical, query=query, answered=answered, themes=themes)

    def _bearing_on(self, query: str, themes: list[FoundTheme], text: SplitText) -> list[FoundTheme]:
        (asked,) = self._finder.embedder.vectors([query])
        by_words = shared_words(text.sentences, query, self._analyzer)
        return [
            theme
            for theme in themes
            if theme.vector @ asked + _FOR_WORDS * by_words[theme.sentences].mean() >= _BEARING
        ]


def _fitting(themes: list[FoundTheme], length: Length, text: SplitText) -> list[FoundTheme]:
    budget = Budget(_USUAL_THEMES) if length == Length() else budget_for(length, text)
    typical = [theme.sentences[0] for theme in themes]
    return themes[: len(start_that_fits(typical, budget, text))]
