"""Summarize files, folders or standard input, in any language.

examples:
  polysumm summarize report.pdf -n 5
  polysumm summarize article.html --words 80 --format html -o summary.html
  polysumm summarize news.jsonl.gz --format jsonl -o summaries.jsonl
"""

import argparse
import logging
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path

from polysumm.console import positive_int, progress
from polysumm.files import output_file, suffix_of
from polysumm.models import DEVICES, NAMED_MODELS, PRECISIONS
from polysumm.parallel import Workers, add_worker_arguments
from polysumm.request import Length
from polysumm.summarizer import Summarizer, in_batches
from polysumm.text.document import Document
from polysumm.text.reading import ReadOptions, add_reading_arguments, read_documents
from polysumm.text.summary import Summary
from polysumm.text.writing import FORMATS, write_summaries


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="*", default=["-"], metavar="INPUT", help="files or folders; default: standard input")
    add("--model", help="an exported folder, a checkpoint, lead or oracle; default: the bundled model")
    add("--language", metavar="CODE", help="the documents' language; default: as stated, or else detected")
    add("--to", metavar="CODE", help="the language that a MultiSumm model writes in")
    add("--format", choices=FORMATS, help="default: by the output's name, or else text")
    add("-o", "--output", metavar="FILE", help="default: standard output")
    add("--device", choices=DEVICES, default="cpu")
    add("--precision", choices=PRECISIONS, help="of an exported model; default: int8, or fp16 on a GPU")
    add = parser.add_argument_group("length (3 sentences by default; always at least 1)").add_argument
    add("-n", "--sentences", type=positive_int, metavar="N", help="at most N sentences")
    add("--words", type=positive_int, metavar="N", help="at most N words")
    add("--ratio", type=share, metavar="SHARE", help="at most this share of the words, as 0.2 or 20%%")
    add_reading_arguments(parser)
    add_worker_arguments(parser)


def run(args: argparse.Namespace) -> None:
    model = _Model.named(args.model, args.device, args.precision)
    job = _Job(model, Length(args.sentences, args.words, args.ratio), args.language, args.to)
    documents = read_documents(args.inputs, ReadOptions.from_args(args))
    if args.skip_bad and (args.model or "").lower() == "oracle":
        documents = filter(_has_summary, documents)
    with output_file(args.output, [*args.inputs, *model.files]) as stream:
        summaries = chain.from_iterable(Workers.from_args(args).apply(job, in_batches(documents)))
        write_summaries(
            progress(summaries, unit=" documents"), args.format or _format_of(args.output), stream
        )


def _has_summary(document: Document) -> bool:
    if not document.summary:
        logging.getLogger(__name__).warning("skipped %s: the oracle needs a summary", document.origin)
    return bool(document.summary)


def share(value: str) -> float:
    return float(value[:-1]) / 100 if value.endswith("%") else float(value)


def _format_of(output: str | None) -> str:
    return {".jsonl": "jsonl", ".html": "html", ".htm": "html"}.get(suffix_of(output or ""), "text")


@dataclass(frozen=True)
class _Model:
    name: str | None
    device: str
    precision: str | None
    # A cluster's workers outlive a run, so a model that was replaced must not hit their cache.
    modified: int = 0

    @classmethod
    def named(cls, name: str | None, device: str, precision: str | None) -> "_Model":
        if name is None or name.lower() in NAMED_MODELS or not Path(name).exists():
            return cls(name, device, precision)
        return cls(str(Path(name).resolve()), device, precision, Path(name).stat().st_mtime_ns)

    @property
    def files(self) -> list[str]:
        return [self.name] if self.name and self.modified else []


@lru_cache(maxsize=1)
def _load(model: _Model) -> Summarizer:
    return Summarizer.load(model.name, model.device, model.precision)


@dataclass(frozen=True)
class _Job:
    model: _Model
    length: Length
    language: str | None
    to: str | None

    def __call__(self, documents: list[Document]) -> list[Summary]:
        summarizer = _load(self.model)
        return list(
            summarizer.summarize_all(documents, **vars(self.length), language=self.language, to=self.to)
        )
