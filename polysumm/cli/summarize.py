"""Summarize files, folders or standard input, in any language.

examples:
  polysumm summarize report.pdf -n 5
  polysumm summarize report.pdf --query "What does it cost?"
  polysumm summarize reviews.csv --combine --words 80 -o summary.html
  polysumm summarize meeting.vtt --server http://localhost:11434/v1 --model gemma3 --style minutes
  polysumm summarize news.jsonl.gz --model fast -o summaries.jsonl
"""

import argparse
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path

from polysumm.cli.arguments import add_inputs_argument
from polysumm.errors import PolysummError
from polysumm.models import DEFAULT_MODEL, DEVICES, FAST_MODEL, PRECISIONS, absolute_name, is_chat_model
from polysumm.readers import ReadOptions, add_reading_arguments, read_documents
from polysumm.readers.source import name_of
from polysumm.request import STYLES, Length, Request
from polysumm.summarizer import Summarizer, as_asked, in_batches
from polysumm.support.console import counted, positive_int
from polysumm.support.files import output_file
from polysumm.support.parallel import FileVersion, Workers, add_worker_arguments, usual_processes
from polysumm.text.document import Document
from polysumm.text.languages import normalize_language
from polysumm.text.summary import Summary
from polysumm.translation.scripts import target_language
from polysumm.translation.summaries import DEFAULT_TRANSLATOR
from polysumm.writers import FORMATS, format_of, write_summaries


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs_argument(parser)
    add = parser.add_argument
    add(
        "--model",
        help="fast, lead, oracle, a hub name, a folder or a checkpoint; default: the bundled model",
    )
    add("--combine", action="store_true", help="one summary of all the documents")
    add("--query", metavar="TEXT", help="answer this question, or summarize this subject")
    add("--outline", action="store_true", help="the headings, each with a summary of its part")
    add("--themes", action="store_true", help="what several documents say, and how many; implies --combine")
    add("--language", metavar="CODE", help="the documents' language; default: as stated, or else detected")
    add("--to", metavar="CODE", help="the language that the summary is wanted in")
    add(
        "--translator",
        metavar="MODEL",
        help=f"for --to: a hub name, a folder or a Marian .yml file; default: {DEFAULT_TRANSLATOR}",
    )
    add("--transcriber", metavar="MODEL", help="the model that turns a recording into text")
    add("--beam", type=positive_int, metavar="N", help="the beam's width, for a model that writes")
    add("--format", choices=FORMATS, help="default: by the output's name, or else text")
    add("-o", "--output", metavar="FILE", help="default: standard output")
    add("--device", choices=DEVICES, default="cpu")
    add(
        "--precision",
        choices=PRECISIONS,
        help="of an exported or pretrained model; default: int8, or fp16 on a GPU",
    )
    add = parser.add_argument_group("length (by default 3 sentences, and more for a long text)").add_argument
    add("-n", "--sentences", type=positive_int, metavar="N", help="at most N sentences")
    add("--words", type=positive_int, metavar="N", help="at most N words")
    add("--ratio", type=share, metavar="SHARE", help="at most this share of the words, as 0.2 or 20%%")
    add = parser.add_argument_group("for a chat model").add_argument
    add(
        "--server",
        metavar="URL",
        help="an OpenAI-compatible API that has --model; a key is read from POLYSUMM_API_KEY",
    )
    add("--style", choices=STYLES, help=f"default: {STYLES[0]}")
    add("--instructions", metavar="TEXT", help="your own, such as: in plain words")
    add("--read", type=positive_int, metavar="N", help="read only the best N words; default: all that fit")
    add_reading_arguments(parser)
    add_worker_arguments(parser)
    parser.set_defaults(workers=None)  # the default depends on the model


def run(args: argparse.Namespace) -> None:
    length = Length(args.sentences, args.words, args.ratio)
    to = args.to and target_language(args.to)
    for_chat = args.style, args.instructions, args.read
    request = Request(length, args.query, args.outline, to, args.beam, args.themes, *for_chat)
    if args.translator and not args.to:
        raise PolysummError("--translator needs --to, the language to translate into")
    args.format = args.format or format_of(args.output)

    name = DEFAULT_MODEL if args.model is None else args.model
    model = None if args.server is not None else absolute_name(name)
    translator = args.translator and absolute_name(args.translator)
    stored = [each for each in (model, translator) if each and _is_local(each)]
    paths = [*args.inputs, *stored]
    with _collected_warnings() as warnings:
        write = partial(
            write_summaries, format=args.format, paths=list(map(name_of, paths)), warnings=warnings
        )
        if model is None or is_chat_model(model):
            _run_chat(args, request, paths, write)
            return
        versions = tuple(map(FileVersion.of, stored))
        job = _Job(_ModelKey(model, translator, versions, args.device, args.precision), request)
        with output_file(args.output, paths) as stream:
            batches = in_batches(_documents(args, require_summary=model == "oracle"))
            first = list(islice(batches, 2))
            workers = Workers(args.workers or _usual_workers(job, first), args.scheduler)
            summaries = chain.from_iterable(workers.apply(job, chain(first, batches)))
            write(counted(summaries), stream=stream)


def _usual_workers(job: "_Job", first_batches: list[list[Document]]) -> int:
    """Other models use all cores through threads, but most of fast's work is in Python, which cannot."""
    # What a query or a translation warns of has to reach the output, which it does not from a worker.
    is_plain = not job.request.to and not any(map(job.request.query_for, chain(*first_batches)))
    return usual_processes() if job.model.name == FAST_MODEL and is_plain and len(first_batches) > 1 else 1


def _documents(args: argparse.Namespace, require_summary: bool = False) -> Iterator[Document]:
    language = args.language and normalize_language(args.language)
    options = replace(
        ReadOptions.from_args(args),
        require_summary=require_summary,
        transcriber=args.transcriber,
        language=language,
    )
    yield from as_asked(read_documents(args.inputs, options), language, args.combine or args.themes)


def _run_chat(
    args: argparse.Namespace, request: Request, paths: list[str], write: Callable[..., None]
) -> None:
    """In this process, with each summary shown while it is written and kept once it is finished."""
    from polysumm.cli.interruption import write_finished
    from polysumm.writers.draft import with_drafts

    if args.scheduler:
        raise PolysummError(
            "a chat model does not run on a cluster; serve it there, and name that with --server"
        )
    documents = _documents(args)
    first = list(islice(documents, 2))
    summarizer = Summarizer.load(
        args.model, args.device, args.precision, None, args.translator, args.server, args.workers
    )
    stream = partial(summarizer.stream, chain(first, documents), request, skip_bad=args.skip_bad)
    is_read_at_once = args.output in (None, "-") and args.format == "text"
    summaries = with_drafts(stream) if is_read_at_once else counted(stream())
    write_finished(summaries, args.output, paths, partial(write, are_several=len(first) > 1))


def _is_local(model: str) -> bool:
    return Path(model).is_absolute() and Path(model).exists()


class _WarningList(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        # Those about workers and downloads say nothing about the summaries.
        if not record.name.startswith("polysumm.support."):
            self.messages.append(record.getMessage())


@contextmanager
def _collected_warnings() -> Iterator[list[str]]:
    """A list that grows as warnings are logged."""
    logger, handler = logging.getLogger("polysumm"), _WarningList()
    logger.addHandler(handler)
    try:
        yield handler.messages
    finally:
        logger.removeHandler(handler)


def share(value: str) -> float:
    return float(value[:-1]) / 100 if value.endswith("%") else float(value)


@dataclass(frozen=True)
class _ModelKey:
    name: str
    translator: str | None
    stored: tuple[FileVersion, ...]
    device: str
    precision: str | None


@lru_cache(maxsize=1)
def _load(model: _ModelKey) -> Summarizer:
    return Summarizer.load(model.name, model.device, model.precision, translator=model.translator)


@dataclass(frozen=True)
class _Job:
    model: _ModelKey
    request: Request

    def __call__(self, documents: list[Document]) -> list[Summary]:
        return _load(self.model).summarize_batch(documents, self.request)
