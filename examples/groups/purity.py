"""Measure how pure the themes are, on documents whose labels or origins are known.

REVIEWS is a table with the columns Review and Liked. CORPORA is laid out as in docs/research/corpora.md.
"""

import argparse
import random
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, islice
from pathlib import Path

from polysumm import Summarizer
from polysumm.readers import read_documents, read_lines
from polysumm.text.summary import Theme

GENRES = "abstracts/en calls/en cases/en emails/en medical/en meetings/zh news/fr proposals/en wiki/ja"
FROM_A_GENRE, STORIES = 40, 20
LANGUAGES = "ar de en es fr ru tr zh"

# Each text with its label.
Labelled = list[tuple[str, str]]


def reviews(path: Path) -> Labelled:
    return [(each.text, str(dict(each.columns)["Liked"])) for each in read_documents([path])]


def genres(corpora: Path) -> Labelled:
    return [
        (each.text, genre)
        for genre in GENRES.split()
        for each in islice(read_documents([corpora / f"{genre}.test.jsonl.gz"]), FROM_A_GENRE)
    ]


def stories(corpora: Path) -> Labelled:
    """The last stories of NTREX-128, each in several languages."""
    ids, labelled = list(read_lines(corpora / "ntrex/document_ids.txt.gz")), []
    for language in LANGUAGES.split():
        lines = zip(ids, read_lines(corpora / f"ntrex/{language}.txt.gz"), strict=True)
        texts = [("\n".join(line for _, line in own), id) for id, own in groupby(lines, lambda row: row[0])]
        labelled += texts[-STORIES:]
    return labelled


def purity(themes: Sequence[Theme], labels: Sequence[str]) -> float:
    """The share of the themes' documents that have their theme's commonest label."""
    counts = [Counter(labels[number] for number in theme.documents) for theme in themes]
    return sum(max(each.values()) for each in counts) / sum(each.total() for each in counts)


def row(name: str, labelled: Labelled, summarizer: Summarizer) -> str:
    texts, labels = zip(*labelled, strict=True)
    (summary,) = summarizer.summarize_all(texts, themes=True)
    themes = summary.themes or []
    shuffled = random.Random(0).sample(labels, len(labels))
    shares = purity(themes, labels), purity(themes, shuffled), 1 - len(summary.without_theme) / len(texts)
    return f"| {name} | {len(texts):,} | {' | '.join(f'{share:.0%}' for share in shares)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reviews", type=Path)
    parser.add_argument("corpora", type=Path)
    args, summarizer = parser.parse_args(), Summarizer.load()
    print("| Input | Documents | Purity | By chance | In a theme |\n|---|---|---|---|---|")
    print(row("Restaurant reviews, by whether the guest liked it", reviews(args.reviews), summarizer))
    print(row("Nine corpora mixed, by corpus", genres(args.corpora), summarizer))
    print(row("Twenty news stories in eight languages, by story", stories(args.corpora), summarizer))


if __name__ == "__main__":
    main()
