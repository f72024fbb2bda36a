"""Make pairs of articles and headlines: python headline_pairs.py CORPORA FOLDER."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from polysumm.errors import PolysummError
from polysumm.files import output_file
from polysumm.text.languages import normalize_language
from polysumm.text.reading import read_documents

SPLITS = ("train", "valid", "test")


def training_files(corpora: Path) -> list[Path]:
    """A folder's own files; or, of a collection of corpora, those that have headlines."""
    own = sorted(corpora.glob("*.train.*"))
    return own or [*sorted(corpora.glob("headlines/*.train.*")), *corpora.glob("news/fr.train.*")]


def pairs(path: Path, language: str, training: bool) -> Iterator[dict[str, str]]:
    for document in read_documents([path]):
        headline = document.title or document.summary
        if not headline:
            raise PolysummError(f"{document.origin}: neither a title nor a summary to use as its headline")
        pair = {"id": f"{language}-{document.id}", "language": language, "summary": headline}
        yield pair | {"text": document.text}
        if training and document.title and document.summary:
            # With its summary put back on top, it is a second example, and more like an article as printed.
            yield pair | {"text": f"{document.summary}\n\n{document.text}"}


def main(corpora: Path, folder: Path) -> None:
    files = training_files(corpora)
    if not files:
        raise PolysummError(f"{corpora}: no LANGUAGE.train.jsonl there, nor in headlines/")
    for file in files:
        code, _, suffix = file.name.partition(".train.")
        language = normalize_language(code)
        for split in SPLITS:
            path = file.with_name(f"{code}.{split}.{suffix}")
            if path.exists():
                with output_file(folder / f"{language}.{split}.jsonl") as stream:
                    for pair in pairs(path, language, split == "train"):
                        stream.write(json.dumps(pair, ensure_ascii=False).encode() + b"\n")


if __name__ == "__main__":
    try:
        main(*map(Path, sys.argv[1:]))
    except PolysummError as error:
        sys.exit(f"error: {error}")
