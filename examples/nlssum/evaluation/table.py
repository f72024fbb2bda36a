"""Print each set's equal-length gains over its best baseline, with 95% intervals, as a Markdown table."""

import argparse
from pathlib import Path

import numpy as np
from baselines import baselines_for

from polysumm import Summarizer
from polysumm.evaluation.equal_length import Ranked, equal_length_scores
from polysumm.extractive.split import split_document
from polysumm.readers import read_documents
from polysumm.rouge.significance import bootstrap_means, interval
from polysumm.text.document import Document
from polysumm.text.words import words

GROUPS = {
    "Long documents": "papers/en medical/en wiki/de wiki/ja meetings/en meetings/zh emails/en stories/en",
    "News": "news/en news/fr leads/ar bbc/es bbc/tr bbc/zh",
    "Headlines": "headlines/de headlines/es headlines/hr headlines/ru headlines/tr headlines/zh",
    "Groups": "multi-news/en multi-reviews/en",
    "Queries": "query-meetings/en query-stories/en",
    "Further sets": "abstracts/en cnn/en news/id cases/en proposals/en calls/en",
}
UNSEEN_LANGUAGES = ("hr", "tr", "id")
UNSEEN_SETS = ("bbc/", "multi-news/", "headlines/zh", "calls/")
RESAMPLES = 2000


def baseline_scores(documents: list[Document]) -> dict[str, np.ndarray]:
    ranked: dict[str, list[Ranked]] = {}
    for document in documents:
        text = split_document(document, document.query).text
        for name, rank in baselines_for(text).items():
            ranked.setdefault(name, []).append(
                Ranked(text.sentences, rank(text), text.summary, text.language)
            )
    return {name: equal_length_scores(own) for name, own in ranked.items()}


def model_scores(summarizer: Summarizer, documents: list[Document]) -> np.ndarray:
    ranked = []
    for document in documents:
        (summary,) = summarizer.summarize_all(
            [document], words=len(words(document.summary, document.language))
        )
        ranking = summary.ranking
        in_order = sorted(range(len(ranking)), key=lambda rank: (ranking[rank].document, ranking[rank].index))
        sentences = [" ".join(ranking[rank].text.split()) for rank in in_order]
        ranked.append(Ranked(sentences, np.argsort(in_order), document.summary, summary.language))
    return equal_length_scores(ranked)


def cells(gains: np.ndarray, resampled: np.ndarray) -> str:
    bounds = interval(resampled)
    return " | ".join(
        f"{gain:+.1f} [{low:+.1f}, {high:+.1f}]" for gain, (low, high) in zip(gains, bounds, strict=True)
    )


def mark(name: str) -> str:
    return " ‡" if name.endswith(UNSEEN_LANGUAGES) else " †" if name.startswith(UNSEEN_SETS) else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("split", nargs="?", default="test")
    parser.add_argument("--models", nargs="+", default=["default", "fast"])
    parser.add_argument("--only", default="", metavar="SET", help="the sets whose names start so")
    args = parser.parse_args()
    summarizers, bits = [Summarizer.load(model) for model in args.models], np.random.PCG64(0)
    print("| Set | Documents | Best baseline |", " | ".join(args.models), "|")
    print("|---" * (3 + len(args.models)) + "|")
    for group, names in GROUPS.items():
        gains, resampled = [], []
        for name in names.split():
            path = args.corpora / f"{name}.{args.split}.jsonl.gz"
            if not (name.startswith(args.only) and path.exists()):
                continue
            documents = list(read_documents([path]))
            best, base = max(baseline_scores(documents).items(), key=lambda item: item[1].mean())
            differences = np.column_stack([model_scores(each, documents) - base for each in summarizers])
            gains.append(differences.mean(0))
            resampled.append(bootstrap_means(differences, RESAMPLES, bits))
            row = f"`{name}`{mark(name)} | {len(documents):,} | {best} {base.mean():.1f}"
            print(f"| {row} | {cells(gains[-1], resampled[-1])} |", flush=True)
        if len(gains) > 1:
            print(
                f"| **{group}, mean** | | | {cells(np.mean(gains, 0), np.mean(resampled, 0))} |", flush=True
            )


if __name__ == "__main__":
    main()
