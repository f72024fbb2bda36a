"""Pair each document with its headline, in FOLDER/LANGUAGE.SPLIT.jsonl with `text` and `summary`.

CORPORA holds LANGUAGE.SPLIT.jsonl, or any other format of documents. If it has no such files itself,
those in its headlines/ and the French ones in its news/ are used.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from polysumm.errors import PolysummError
from polysumm.readers import read_documents
from polysumm.support.files import output_directory
from polysumm.text.languages import normalize_language

SPLITS = ("train", "valid", "test")
MARKER = ".pairs"


def training_files(corpora: Path) -> list[Path]:
    own = sorted(corpora.glob("*.train.*"))
    files = own or [*sorted(corpora.glob("headlines/*.train.*")), *corpora.glob("news/fr.train.*")]
    if not files:
        raise PolysummError(f"{corpora}: no LANGUAGE.train.jsonl there, nor in headlines/")
    return files


def pairs(path: Path, field: str | None, training: bool) -> Iterator[dict[str, str]]:
    for document in read_documents([path]):
        headline = getattr(document, field) if field else document.title or document.summary
        if not headline:
            raise PolysummError(f"{document.origin}: no {field or 'title or summary'} to learn from")
        yield {"text": document.text, "summary": headline}
        if training and not field and document.summary and document.summary != headline:
            # With its summary put back on top, it is a second example, and more like an article as printed.
            yield {"text": f"{document.summary}\n\n{document.text}", "summary": headline}


def write_language(training_file: Path, folder: Path, field: str | None) -> None:
    code = training_file.name.partition(".train.")[0]
    language = normalize_language(code)
    for split in SPLITS:
        for path in sorted(training_file.parent.glob(f"{code}.{split}.*")):
            output = folder / f"{language}.{split}.jsonl"
            if output.exists():
                raise PolysummError(f"{path}: a second file of {split} documents in {language}")
            with output.open("w", encoding="utf-8") as stream:
                for number, pair in enumerate(pairs(path, field, split == "train"), 1):
                    record = {"id": f"{language}-{number}", "language": language, **pair}
                    print(json.dumps(record, ensure_ascii=False), file=stream)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, metavar="CORPORA")
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument(
        "--field", choices=("title", "summary"), help="default: the title, or else the summary"
    )
    args = parser.parse_args()
    files = training_files(args.corpora)
    with output_directory(args.folder, MARKER, files) as draft:
        (draft / MARKER).touch()
        for file in files:
            write_language(file, draft, args.field)
        if not any(draft.glob("*.valid.jsonl")):
            raise PolysummError(f"{files[0].parent}: no LANGUAGE.valid.jsonl there to validate on")


if __name__ == "__main__":
    try:
        main()
    except PolysummError as error:
        sys.exit(f"error: {error}")
