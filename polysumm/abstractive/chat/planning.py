"""The exchanges that a summary needs, and how their replies become that summary."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from polysumm.abstractive.chat.exchange import Ending, Exchange, ReplyError
from polysumm.abstractive.chat.prompts import UNSPACED_LANGUAGES, Task, language_name
from polysumm.abstractive.chat.reading import Reading, Source
from polysumm.abstractive.chat.replies import SAYS_NO_ANSWER, Section
from polysumm.abstractive.length import most_words
from polysumm.abstractive.support import checked
from polysumm.abstractive.unsupported import is_everyday_word
from polysumm.encoders.embedding import SentenceEmbedder
from polysumm.extractive.length import usual_sentences
from polysumm.request import Model, Request
from polysumm.text.document import Document
from polysumm.text.languages import UNDETERMINED, detect_language, normalize_language
from polysumm.text.summary import OutlineEntry, Summary, WrittenSentence
from polysumm.text.words import words
from polysumm.translation.scripts import language_with_script

logger = logging.getLogger(__name__)

_WORDS_IN_A_SENTENCE = 30
_LABEL_WORDS = 10
# Of a theme's sentences, those that its label is written from.
_THEME_SAMPLE = 20
# A shorter text does not show its language for sure.
_WORDS_TO_DETECT = 12
_FAULTS: dict[Ending | None, str] = {
    Ending.CUT: "the reply was cut off at its length limit; give the model a larger window, or set --words",
    Ending.LOOPING: "the model began to repeat itself in a loop; try a larger model, or a smaller --read",
    Ending.FILTERED: "the server's content filter stopped the reply",
}


class Plan(NamedTuple):
    exchanges: list[Exchange]
    # It is called when they have all ended.
    finish: Callable[[], Summary]


class Planner:
    """For one document or group."""

    def __init__(
        self, document: Document, request: Request, extractor: Callable[[], Model], embedder: SentenceEmbedder
    ) -> None:
        self._document, self._request = document, request
        self._extractor, self._embedder = extractor, embedder
        self._query = request.query_for(document)
        self._source = Source(document, self._query, extractor)
        self._language = request.to or self._source.split.text.language

    def plan(self) -> Plan:
        if self._request.themes:
            return self._plan_themes()
        if self._request.outline:
            return self._plan_outline()
        length = self._request.length
        reading = Reading(self._source, self._source.readable, self._request.read)
        usual = usual_sentences(self._source.split.text)
        task = self._task(reading, usual, length.sentences, most_words(length, self._document))
        exchange = Exchange(replace(task, query=self._query), reading)
        return Plan([exchange], partial(self._summary, exchange))

    def _task(self, reading: Reading, usual: int, sentences: int | None, limit: int | None) -> Task:
        """With no limit it asks for the `usual` number of sentences, and never for more than there is."""
        style = self._request.style or "paragraph"
        wanted = (sentences or usual * (2 if style == "minutes" else 1)) * _WORDS_IN_A_SENTENCE
        wanted = min(wanted, max(reading.words // 2, _WORDS_IN_A_SENTENCE))
        if normalize_language(self._language) in UNSPACED_LANGUAGES:
            wanted *= 2
        if limit:
            wanted = min(limit, max(reading.words, wanted))
        return Task(style, self._language, wanted, sentences, limit, instructions=self._request.instructions)

    def _summary(self, exchange: Exchange) -> Summary:
        if self._query and SAYS_NO_ANSWER.match(exchange.reply):
            return replace(self._extract(), answered=False)
        (sections,) = self._sections([exchange])
        summary = self._written(_sentences(sections), [exchange])
        if not any(section.heading for section in sections):
            return summary
        entries = (OutlineEntry(each.heading, 1, 0, 0, 0, _lines(each.sentences), ()) for each in sections)
        return replace(summary, outline=tuple(entries))

    def _plan_outline(self) -> Plan:
        """The extractive outline gives the parts, and each one's share of the length."""
        entries = self._extract().outline
        parts = {entry: self._part(entry) for entry in entries if entry.text}
        headings = {
            entry: self._heading(entry)
            for entry in entries
            if entry.heading
            and self._request.to not in (None, self._source.split.text.languages[entry.document])
        }
        exchanges = [each[entry] for entry in entries for each in (headings, parts) if entry in each]

        def finish() -> Summary:
            replies = dict(zip(exchanges, map(_sentences, self._sections(exchanges)), strict=True))
            own = {entry: replies[exchange] for entry, exchange in parts.items()}
            outline = (
                replace(
                    entry,
                    heading=replies[headings[entry]][0].text if entry in headings else entry.heading,
                    text=_lines(own.get(entry, [])),
                    sentences=(),
                )
                for entry in entries
            )
            summary = self._written([each for part in own.values() for each in part], list(parts.values()))
            return replace(summary, outline=tuple(outline))

        return Plan(exchanges, finish)

    def _part(self, entry: OutlineEntry) -> Exchange:
        source, read, length = self._source, self._request.read, self._request.length
        indices = source.within(entry)
        share = read and max(read * len(indices) // len(source.readable), len(words(entry.text)))
        reading = Reading(source, indices, share)
        limit = len(words(entry.text)) if length.words or length.ratio else None
        task = self._task(reading, len(entry.sentences), len(entry.sentences), limit)
        return Exchange(replace(task, subject=self._query), reading)

    def _heading(self, entry: OutlineEntry) -> Exchange:
        task = Task("heading", self._language, _WORDS_IN_A_SENTENCE)
        return Exchange(task, Reading.of_text(self._source, entry.heading or ""))

    def _plan_themes(self) -> Plan:
        extract, source = self._extract(), self._source
        task = Task("label", self._language, _LABEL_WORDS, 1, instructions=self._request.instructions)
        exchanges = []
        for theme in extract.themes or ():
            sample = [theme.typical, *theme.sentences][:_THEME_SAMPLE]
            indices = sorted({source.index_of[each.document, each.index] for each in sample})
            exchanges.append(Exchange(task, Reading(source, indices, self._request.read)))

        def finish() -> Summary:
            labels = [sections[0].sentences[0] for sections in self._sections(exchanges)]
            pairs = zip(extract.themes or (), labels, strict=True)
            themes = [replace(theme, text=label.text) for theme, label in pairs]
            return replace(self._written(labels, exchanges), themes=themes, answered=extract.answered)

        return Plan(exchanges, finish)

    def _extract(self) -> Summary:
        request = self._request
        own = Request(request.length, request.query, request.outline, themes=request.themes)
        return self._extractor().summarize([self._document], own)[0]

    def _sections(self, exchanges: list[Exchange]) -> list[list[Section]]:
        """What is usable of each reply. The user is told of whatever went wrong, once."""
        origin = self._document.origin
        replies = [exchange.sections() for exchange in exchanges]
        faults = [_fault(exchange) for exchange in exchanges]
        for sections, fault in zip(replies, faults, strict=True):
            if not sections:
                raise ReplyError(f"{origin}: {fault or 'the model gave an empty reply; try another model'}")
        for fault in dict.fromkeys(filter(None, faults)):
            logger.warning("%s: only the start of the summary is kept, since %s", origin, fault)
        if shortened := [exchange.reading for exchange in exchanges if exchange.is_shortened]:
            logger.warning(
                "%s: the model's window is too small for %s words, so it read the %s that matter most",
                origin,
                f"{sum(each.all_words for each in shortened):,}",
                f"{sum(each.words for each in shortened):,}",
            )
        return replies

    def _written(self, sentences: list[WrittenSentence], exchanges: list[Exchange]) -> Summary:
        text = _lines(sentences)
        language = self._language_of(text)
        read = sorted({index for exchange in exchanges for index in exchange.reading.chosen})
        candidates = [self._source.sentences[index] for index in read]
        code = normalize_language(language)
        written = checked(sentences, code, self._document, candidates, self._embedder, is_everyday_word)
        return Summary(self._document, language, text, written=written, query=self._query)

    def _language_of(self, text: str) -> str:
        """A model that lacks the wanted language falls back on English, or on the document's."""
        wanted, found = normalize_language(self._language), detect_language(text)
        if wanted == UNDETERMINED:
            return found
        is_fallback = found in {"en", self._source.split.text.language} - {wanted, UNDETERMINED}
        if not is_fallback or len(words(text)) < _WORDS_TO_DETECT:
            return language_with_script(self._language)
        logger.warning(
            "%s: the model wrote in %s, not in %s; choose a model that knows that language",
            self._document.origin,
            language_name(found) or found,
            language_name(wanted) or wanted,
        )
        return found


def _fault(exchange: Exchange) -> str | None:
    return None if exchange.has_enough() else _FAULTS.get(exchange.ending)


def _sentences(sections: list[Section]) -> list[WrittenSentence]:
    return [sentence for section in sections for sentence in section.sentences]


def _lines(sentences: Sequence[WrittenSentence]) -> str:
    return "\n".join(sentence.text for sentence in sentences)
