"""Print how often each model finds the answer, and how often it says that there is none, in Markdown."""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import Stemmer
from labelled import Labelled, read_labelled

from polysumm import Summarizer
from polysumm.extractive.split import split_document
from polysumm.text.document import Document
from polysumm.text.words import words

SATURATION, LENGTH_SHARE = 1.2, 0.75
MEASURES = ("First", "Among three", "No limit", "Sentences", "False alarm", "Off topic", "On the subject")

# For a document, a query and a number of sentences: those chosen, and whether the query counts as answered.
System = Callable[[Document, str, int | None], tuple[list[str], bool]]


def model(name: str) -> System:
    summarizer = Summarizer.load(name)

    def answer(document: Document, query: str, count: int | None) -> tuple[list[str], bool]:
        (summary,) = summarizer.summarize_all([document], count, query=query)
        return [sentence.text for sentence in summary.sentences], summary.answered

    return answer


def bm25(document: Document, query: str, count: int | None) -> tuple[list[str], bool]:
    """Over all sentences, with Snowball's stems where it has the language."""
    text = split_document(document).text
    try:
        stems = Stemmer.Stemmer(text.language).stemWords
    except KeyError:
        stems = list
    asked, *sentences = (stems(words(each, text.language)) for each in (query, *text.sentences))
    counts = np.array([[sentence.count(stem) for stem in asked] for sentence in sentences])
    having, lengths = (counts > 0).sum(0), np.array(list(map(len, sentences)))[:, None]
    rarity = np.log1p((len(sentences) - having + 0.5) / (having + 0.5))
    damping = SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * lengths / lengths.mean())
    scores = (counts * (SATURATION + 1) / (counts + damping)) @ rarity
    best = np.argsort(-scores, kind="stable")[: count or 1]
    return [text.sentences[index] for index in best], bool(scores.any())


def results(system: System, labelled: Labelled) -> Iterator[tuple[str, float]]:
    """Each measure with a percentage, or with a number of sentences."""
    document = labelled.document
    for question in labelled.questions:
        for measure, count in ("First", 1), ("Among three", 3), ("No limit", None):
            sentences, answered = system(document, question.text, count)
            yield measure, 100 * question.is_answered_by(" ".join(sentences))
        yield "Sentences", len(sentences)
        yield "False alarm", 100 * (not answered)
    for measure, queries in ("Off topic", labelled.off_topic), ("On the subject", labelled.unanswered):
        for query in queries:
            yield measure, 100 * (not system(document, query, 1)[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path, nargs="+", help="as docs/research/measurements.md says")
    parser.add_argument("--models", nargs="+", default=["default", "fast", "BM25"])
    parser.add_argument("--by-language", action="store_true")
    args = parser.parse_args()
    print("| Model | Documents | Questions |", " | ".join(MEASURES), "|")
    print("|---" * (3 + len(MEASURES)) + "|")
    documents = [labelled for path in args.labels for labelled in read_labelled(path)]
    for name in args.models:
        system = bm25 if name == "BM25" else model(name)
        rows: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        for labelled in documents:
            for measure, value in results(system, labelled):
                for row in ("all", labelled.language) if args.by_language else ("all",):
                    rows[row][measure].append(value)
        for row, values in rows.items():
            means = (f"{np.mean(values[measure]):.1f}" if values[measure] else "" for measure in MEASURES)
            print(f"| {name} | {row} | {len(values['First'])} |", " | ".join(means), "|", flush=True)


if __name__ == "__main__":
    main()
