"""Print how a model's headlines compare with the documents' first words, in ROUGE-L F1.

usage: headline_report.py PAIRS SPLIT OUTPUT.jsonl        OUTPUT is what `summarize --format jsonl` wrote
"""

import json
import sys
from pathlib import Path

import numpy as np
from first_words import count_words, documents_by_language, first_words, usual_length

from polysumm import rouge
from polysumm.rouge.significance import bootstrap_means, interval
from polysumm.text.document import Document

HEADER = (
    *("Language", "Documents", "Model", "First words", "Gain", "95% interval", "Gain at equal length"),
    *("Words, model", "Words, first words", "Unsupported name or number, %"),
)
RESAMPLES = 2000


def rouge_l(texts: list[str], documents: list[Document]) -> np.ndarray:
    pairs = [(text, each.summary, each.language) for text, each in zip(texts, documents, strict=True)]
    return rouge.score_all(pairs)[:, rouge.MEASURES.index("rougeL"), -1]


def measure(documents: list[Document], records: list[dict], length: int) -> dict[str, np.ndarray]:
    """Each figure, for each document."""
    headlines = [record["summary"] for record in records]
    lengths = np.array(list(map(count_words, headlines)))
    usual = [first_words(document.text, length) for document in documents]
    as_long = [first_words(document.text, count) for document, count in zip(documents, lengths, strict=True)]
    model, baseline = rouge_l(headlines, documents), rouge_l(usual, documents)
    unsupported = [
        any(sentence["unsupported"] for sentence in record.get("written", ())) for record in records
    ]
    return {
        "model": model,
        "baseline": baseline,
        "gain": model - baseline,
        "equal": model - rouge_l(as_long, documents),
        "words": lengths,
        "baseline words": np.array(list(map(count_words, usual))),
        "unsupported": 100 * np.array(unsupported),
    }


def row(name: str, languages: list[dict[str, np.ndarray]]) -> list[str]:
    """Every language counts the same."""
    mean = {key: np.mean([figures[key].mean() for figures in languages]) for key in languages[0]}
    bits = np.random.PCG64(0)
    draws = [bootstrap_means(figures["gain"][:, None], RESAMPLES, bits) for figures in languages]
    low, high = interval(np.mean(draws, axis=0))[0]
    documents = sum(len(figures["gain"]) for figures in languages)
    scores = [f"{mean['model']:.1f}", f"{mean['baseline']:.1f}"]
    gains = [f"{mean['gain']:+.1f}", f"{low:+.1f} to {high:+.1f}", f"{mean['equal']:+.1f}"]
    others = [f"{mean[key]:.1f}" for key in ("words", "baseline words", "unsupported")]
    return [name, f"{documents:,}", *scores, *gains, *others]


def main(pairs: Path, split: str, output: Path) -> None:
    records = {record["id"]: record for record in map(json.loads, output.read_bytes().splitlines())}
    figures = {
        language: measure(documents, [records[each.id] for each in documents], usual_length(pairs, language))
        for language, documents in documents_by_language(pairs, split).items()
    }
    rows = [row(language, [own]) for language, own in figures.items()]
    for cells in (HEADER, ["---"] * len(HEADER), *rows, row("Mean", list(figures.values()))):
        print("|", " | ".join(cells), "|")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
