"""Translate documents and their summaries sentence by sentence, for `label`.

An interrupted run is taken up again by the same command.

examples:
  polysumm-preprocess translate en.train.jsonl --to de --model google-t5/t5-small -o en.train.de.jsonl
  polysumm-preprocess translate en.train.jsonl --to de --engine marian --model en-de/decoder.yml -o de.jsonl
"""

import argparse
import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

from polysumm.errors import PolysummError
from polysumm.extractive.translations import Translation
from polysumm.readers import ReadOptions, add_reading_arguments, read_documents
from polysumm.support.console import positive_int
from polysumm.support.parallel import Workers, add_worker_arguments
from polysumm.text.document import Document
from polysumm.text.languages import language_of, normalize_language
from polysumm.text.sentences import sentences_of
from polysumm.translation.directions import Direction
from polysumm.translation.engines import ENGINES, TranslationEngine, open_engine
from polysumm.translation.scripts import target_language
from polysumm.translation.sentences import Text, translate_all

from .resumable import write_resumably

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="+", metavar="DOCUMENTS", help="files or folders; - is standard input"
    )
    parser.add_argument("--to", required=True, metavar="CODE", help="the language to translate into")
    parser.add_argument(
        "--language", metavar="CODE", help="the language of documents that state none (default: detected)"
    )
    parser.add_argument(
        "--model",
        required=True,
        help="an M2M100, OPUS-MT or T5 model's hub name or folder, or a Marian decoder's .yml file",
    )
    parser.add_argument(
        "--engine",
        choices=ENGINES,
        help="default: marian for a .yml file, else ctranslate2",
    )
    parser.add_argument("--beam", type=positive_int, default=1, metavar="N", help="beam size (default: 1)")
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu", help="default: cpu")
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output, with no resuming")
    add_reading_arguments(parser)
    add_worker_arguments(parser)


def run(args: argparse.Namespace) -> None:
    to = target_language(args.to)
    assumed = args.language and normalize_language(args.language)
    engine = open_engine(args.model, to, args.beam, args.device, args.engine)
    documents = read_documents(args.inputs, ReadOptions.from_args(args))
    write_resumably(
        args.output,
        DocumentTranslator(engine, to),
        _readable(documents, engine.direction, assumed, args.skip_bad),
        Workers.from_args(args),
        inputs=args.inputs,
        resources=engine.files(),
    )


def _readable(
    documents: Iterable[Document], direction: Direction, assumed: str | None, skip_bad: bool
) -> Iterator[Document]:
    """The documents that the model can read, each with its language stated."""
    kept = False
    for document in documents:
        language = language_of(replace(document, language=document.language or assumed))
        try:
            direction.check_source(language, document.origin, is_stated=bool(document.language or assumed))
        except PolysummError as error:
            if not skip_bad:
                raise
            logger.warning("skipped %s", error)
        else:
            kept = True
            yield replace(document, language=language)
    if not kept:
        raise PolysummError("no document is in a language that the translation model reads")


@dataclass(frozen=True)
class DocumentTranslator:
    engine: TranslationEngine
    to: str

    def __call__(self, documents: list[Document]) -> list[bytes]:
        sources, summaries = list(map(_sentences, documents)), list(map(_summary_lines, documents))
        translated = translate_all(self.engine, chain(*sources, *summaries), self.to)
        return [
            Translation(
                document.id,
                normalize_language(self.to),
                [sentence.text for sentence in source],
                [translated[sentence] for sentence in source],
                "\n".join(translated[line] for line in summary) if summary else None,
            ).to_line()
            for document, source, summary in zip(documents, sources, summaries, strict=True)
        ]


def _sentences(document: Document) -> list[Text]:
    language = language_of(document)
    return [Text(sentence.text, language) for sentence in sentences_of(document, language)]


def _summary_lines(document: Document) -> list[Text]:
    language = language_of(document)
    return [Text(line, language) for line in (document.summary or "").splitlines() if line.strip()]
