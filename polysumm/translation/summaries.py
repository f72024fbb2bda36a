"""Summaries in the reader's language."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from polysumm.text.languages import language_of, normalize_language
from polysumm.text.summary import Original, ScoredSentence, Summary
from polysumm.translation.engines import TranslationEngine, open_engine
from polysumm.translation.scripts import (
    CHINESE_SCRIPTS,
    converted,
    is_in_script,
    language_with_script,
    wanted_script,
)
from polysumm.translation.sentences import Text, translate_all

# It translates directly between any two of 100 languages, runs on a CPU, and has the MIT licence.
DEFAULT_TRANSLATOR = "facebook/m2m100_418M"
# A summary is short, so it can afford the search that keeps a model from repeating itself.
BEAM = 4


@dataclass(frozen=True)
class SummaryTranslator:
    """Its model is opened, and if need be fetched, when the first line has to be translated."""

    model: str = DEFAULT_TRANSLATOR
    device: str = "cpu"
    threads: int | None = None
    _engines: dict[str, TranslationEngine] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def translate(self, summaries: Sequence[Summary], to: str) -> list[Summary]:
        """The same summaries in the language `to`, line for line. What is already in it stays as it is.

        `to` may have a script or a region, as `target_language` leaves it.
        """
        languages = [_source_languages(summary) for summary in summaries]
        foreign = [
            [line for line in _all_lines(summary, own) if not _is_in(line, to)]
            for summary, own in zip(summaries, languages, strict=True)
        ]
        translated: dict[Text, str] = {}
        for_the_model = []
        for summary, lines in zip(summaries, foreign, strict=True):
            for line in lines:
                if line.language == normalize_language(to) and wanted_script(to) in CHINESE_SCRIPTS:
                    translated[line] = converted(line.text, to)
                    continue
                document = summary.document
                direction = self._engine(to).direction
                direction.check_source(line.language, document.origin, is_stated=bool(document.language))
                if any(map(str.isalpha, line.text)):
                    for_the_model.append(line)
        if for_the_model:
            translated |= translate_all(self._engine(to), for_the_model, to)
        language = language_with_script(to)
        return [
            replace(_translated(summary, own, translated) if lines else summary, language=language)
            for summary, own, lines in zip(summaries, languages, foreign, strict=True)
        ]

    def _engine(self, to: str) -> TranslationEngine:
        if to not in self._engines:
            self._engines[to] = open_engine(self.model, to, BEAM, self.device, threads=self.threads)
        return self._engines[to]


def _is_in(line: Text, to: str) -> bool:
    return line.language == normalize_language(to) and is_in_script(line.text, to)


def _source_languages(summary: Summary) -> list[str]:
    """For each source, the language that the summary's text from there is in."""
    if summary.document.documents and summary.sentences:
        return [language_of(source) for source in summary.document.documents]
    return [summary.language] * len(summary.document.sources)


def _lines(text: str, sentences: Sequence[ScoredSentence], languages: list[str]) -> list[Text]:
    lines = text.split("\n") if text else []
    sources = [sentence.document for sentence in sentences] or [0] * len(lines)
    return [Text(line, languages[source]) for line, source in zip(lines, sources, strict=True)]


def _all_lines(summary: Summary, languages: list[str]) -> Iterator[Text]:
    yield from _lines(summary.text, summary.sentences, languages)
    for entry in summary.outline:
        yield from _lines(entry.text, entry.sentences, languages)
        if entry.heading:
            yield Text(entry.heading, languages[entry.document])


def _translated(summary: Summary, languages: list[str], translated: dict[Text, str]) -> Summary:
    def joined(lines: list[Text]) -> str:
        # A line that the model has nothing for is kept, so that none is lost.
        return "\n".join(translated.get(line) or line.text for line in lines)

    outline = tuple(
        replace(
            entry,
            heading=entry.heading and joined([Text(entry.heading, languages[entry.document])]),
            text=joined(_lines(entry.text, entry.sentences, languages)),
        )
        for entry in summary.outline
    )
    text = joined(_lines(summary.text, summary.sentences, languages))
    themes = summary.themes and [
        replace(theme, text=line) for theme, line in zip(summary.themes, text.split("\n"), strict=True)
    ]
    original = Original(summary.language, summary.text)
    return replace(summary, text=text, outline=outline, themes=themes, original=original)
