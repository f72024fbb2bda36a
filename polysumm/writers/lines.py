"""A summary as the headings and lines that every format shows, each with what it comes from."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from polysumm.text.summary import OutlineEntry, ScoredSentence, Summary

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


class SummaryLine(NamedTuple):
    text: str
    # The sentence that it prints, or those that support a written one, the best first.
    sentences: tuple[ScoredSentence, ...] = ()
    unsupported: tuple[str, ...] = ()


class SummaryPart(NamedTuple):
    """A part of an outline. Any other summary is one part, with no entry."""

    entry: OutlineEntry | None
    lines: list[SummaryLine]

    @property
    def heading(self) -> str | None:
        return " ".join(self.entry.heading.split()) if self.entry and self.entry.heading else None

    @property
    def level(self) -> int:
        return max(self.entry.level, 1) if self.entry else 1


def parts_of(summary: Summary) -> list[SummaryPart]:
    if summary.outline:
        return [SummaryPart(entry, _chosen_lines(entry.text, entry.sentences)) for entry in summary.outline]
    texts = summary.text.split("\n")
    if len(texts) != len(summary.written):
        return [SummaryPart(None, _chosen_lines(summary.text, summary.sentences))]
    pairs = zip(texts, summary.written, strict=True)
    return [
        SummaryPart(
            None, [SummaryLine(text, written.support, written.unsupported) for text, written in pairs]
        )
    ]


def _chosen_lines(text: str, sentences: Sequence[ScoredSentence]) -> list[SummaryLine]:
    texts = text.split("\n") if text else []
    if len(texts) != len(sentences):  # from a model that does not say what its lines come from
        return list(map(SummaryLine, texts))
    return [SummaryLine(text, (sentence,)) for text, sentence in zip(texts, sentences, strict=True)]


def source_id(summary: Summary, line: SummaryLine) -> str | None:
    """The member of a group that the line comes from."""
    members = summary.document.documents
    return members[line.sentences[0].document].id if members and line.sentences else None


def with_source(summary: Summary, line: SummaryLine) -> str:
    id = source_id(summary, line)
    return line.text if id is None else f"{line.text} [{id}]"


def title_of(summary: Summary) -> str:
    return summary.document.title or summary.document.id


def one_or_several(summaries: Iterator[Summary]) -> tuple[Summary | None, Iterator[Summary]]:
    """The summary if there is only one, and all of them again."""
    first = list(islice(summaries, 2))
    return first[0] if len(first) == 1 else None, chain(first, summaries)


def is_right_to_left(text: str) -> bool:
    """By most of the letters: the first may be a foreign name's."""
    sample = text[:1000]
    count = 0 if sample.isascii() else len(_RIGHT_TO_LEFT.findall(sample))
    return count > 0 and 2 * count > sum(map(str.isalpha, sample))
