"""Make the experiment's pairs of texts and headlines: python pairs.py CORPORA FOLDER."""

import json
import sys
from collections import defaultdict
from pathlib import Path

from polysumm.readers import read_documents, read_lines
from polysumm.support.files import output_file

# Each language's corpus, and the fields that are its source and its target.
SETS = {
    "fr": ("news", "summary", "title"),
    "en": ("news", "text", "summary"),
    "de": ("headlines", "text", "summary"),
    "hr": ("headlines", "text", "summary"),
}
# From English. Without NTREX, the parallel text has only these.
CROSS_LINGUAL = ("de", "fr")


def read_pairs(corpora: Path, language: str, split: str) -> list[dict[str, str]]:
    corpus, source, target = SETS[language]
    return [
        {
            "id": document.id,
            "language": language,
            "text": getattr(document, source),
            # English has no titles; its first highlight is the nearest thing.
            "summary": getattr(document, target).splitlines()[0],
        }
        for document in read_documents([corpora / corpus / f"{language}.{split}.jsonl.gz"])
    ]


def ntrex_articles(corpora: Path, language: str) -> dict[str, list[str]]:
    """Each article's lines, of which the first is usually its headline."""
    names, lines = (read_lines(corpora / f"ntrex/{file}.txt.gz", None) for file in ("document_ids", language))
    articles = defaultdict(list)
    for name, line in zip(names, lines, strict=True):
        articles[name.strip()].append(line.strip())
    return articles


def cross_lingual_pairs(corpora: Path, target: str) -> list[dict[str, str]]:
    translations = ntrex_articles(corpora, target)
    return [
        {"id": name, "language": "en", "text": "\n".join(lines[1:]), "summary": translations[name][0]}
        for name, lines in ntrex_articles(corpora, "en").items()
        if len(lines) > 1
    ]


def write(path: Path, records: list[dict[str, str]]) -> None:
    with output_file(path) as stream:
        stream.writelines(json.dumps(record, ensure_ascii=False).encode() + b"\n" for record in records)


if __name__ == "__main__":
    corpora, folder = map(Path, sys.argv[1:])
    for language in SETS:
        for split in ("train", "valid", "test"):
            write(folder / f"{language}.{split}.jsonl", read_pairs(corpora, language, split))
    for language in CROSS_LINGUAL:
        write(folder / f"en-{language}.ntrex.jsonl", cross_lingual_pairs(corpora, language))
