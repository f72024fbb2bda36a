"""Translate documents and their summaries sentence by sentence, for `label`.

An interrupted run is taken up again by the same command.

examples:
  polysumm-preprocess translate en.train.jsonl --to de --model google-t5/t5-small -o en.train.de.jsonl
  polysumm-preprocess translate en.train.jsonl --to de --engine marian --model en-de/decoder.yml -o de.jsonl
"""

import argparse
import textwrap
from dataclasses import dataclass, replace
from itertools import chain

from polysumm.console import positive_int
from polysumm.errors import PolysummError
from polysumm.extractive.translations import Translation
from polysumm.parallel import Workers, add_worker_arguments
from polysumm.text.document import Document
from polysumm.text.languages import language_of, normalize_language
from polysumm.text.reading import ReadOptions, add_reading_arguments, read_documents
from polysumm.text.sentences import sentences_of, unwrap
from polysumm.translation import MAX_CHARACTERS, Engine
from polysumm.translation.ctranslate import CTranslate2
from polysumm.translation.marian import Marian

from .resumable import write_resumably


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
        help="Marian: a decoder's .yml file; CTranslate2: a T5 or OPUS-MT model's hub name or folder",
    )
    parser.add_argument(
        "--engine",
        choices=["marian", "ctranslate2"],
        help="default: marian for a .yml file, else ctranslate2",
    )
    parser.add_argument("--beam", type=positive_int, default=1, metavar="N", help="beam size (default: 1)")
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu", help="default: cpu")
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output, with no resuming")
    add_reading_arguments(parser)
    add_worker_arguments(parser)


def run(args: argparse.Namespace) -> None:
    language = normalize_language(args.to)
    engine: Engine
    if args.engine == "marian" or (not args.engine and args.model.lower().endswith((".yml", ".yaml"))):
        engine = Marian.load(args.model, args.beam, args.device)
    else:
        engine = CTranslate2.load(args.model, language, args.beam, args.device)
    write_resumably(
        args.output,
        DocumentTranslator(engine, args.language and normalize_language(args.language), language),
        read_documents(args.inputs, ReadOptions.from_args(args)),
        Workers.from_args(args),
        inputs=args.inputs,
        resources=engine.files(),
    )


@dataclass(frozen=True)
class DocumentTranslator:
    engine: Engine
    # For documents that state no language; None detects it.
    source_language: str | None
    target_language: str

    def __call__(self, documents: list[Document]) -> list[bytes]:
        sources = [self._sentences(document) for document in documents]
        summaries = [
            [line for line in (each.summary or "").splitlines() if line.strip()] for each in documents
        ]
        translated = self._translate(list(chain(*sources, *summaries)))
        return [
            Translation(
                document.id,
                self.target_language,
                source,
                [translated[sentence] for sentence in source],
                "\n".join(translated[line] for line in summary) if summary else None,
            ).to_line()
            for document, source, summary in zip(documents, sources, summaries, strict=True)
        ]

    def _sentences(self, document: Document) -> list[str]:
        language = language_of(replace(document, language=document.language or self.source_language))
        if (readable := self.engine.source_language) and language != readable:
            advice = "" if document.language else "; if that is wrong, give --language"
            raise PolysummError(
                f"{document.origin}: the text is in {language}, but the model reads {readable}{advice}"
            )
        return [sentence.text for sentence in sentences_of(document, language)]

    def _translate(self, sentences: list[str]) -> dict[str, str]:
        """Each distinct sentence is translated once, and a very long one in pieces."""
        pieces = {sentence: _pieces(sentence) for sentence in sentences}
        lines = list(dict.fromkeys(chain.from_iterable(pieces.values())))
        translated = dict(zip(lines, self.engine.translate(lines) if lines else [], strict=True))
        return {
            sentence: " ".join(word for piece in own for word in translated[piece].split())
            for sentence, own in pieces.items()
        }


def _pieces(sentence: str) -> list[str]:
    line = " ".join(unwrap(sentence).split())
    return [line] if 0 < len(line) <= MAX_CHARACTERS else textwrap.wrap(line, MAX_CHARACTERS)
