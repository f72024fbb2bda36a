"""Copy documents with key points to OUT/original, and as scans to OUT/scan.

It takes FOLDER's PDFs, and then prints its shortest text files until there are enough.
examples/nlssum/evaluation/key_points.py scores each of the two folders.
"""

import argparse
import json
import shutil
from pathlib import Path

from benchmarks.scanner import printed, scanned_pages, write_pages
from polysumm.readers import read_documents, read_records


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("out", type=Path, metavar="OUT")
    parser.add_argument("--documents", type=int, default=10)
    args = parser.parse_args()
    labels = {
        args.folder / "files" / each["file"]: each for _, each in read_records(args.folder / "labels.jsonl")
    }
    pdfs = [path for path in labels if path.suffix == ".pdf"]
    texts = sorted((path for path in labels if path.suffix == ".txt"), key=lambda path: path.stat().st_size)
    chosen = (pdfs + texts)[: args.documents]

    originals, scans = args.out / "original/files", args.out / "scan/files"
    lines = [json.dumps(labels[path] | {"file": f"{path.stem}.pdf"}) + "\n" for path in chosen]
    for files in originals, scans:
        files.mkdir(parents=True, exist_ok=True)
        (files.parent / "labels.jsonl").write_text("".join(lines), "utf-8")
    for path in chosen:
        original = originals / f"{path.stem}.pdf"
        if path in pdfs:
            shutil.copy(path, original)
        else:
            (document,) = read_documents([path])
            printed(document.text.split("\n\n"), original)
        write_pages(list(scanned_pages(original)), scans / original.name)


if __name__ == "__main__":
    main()
