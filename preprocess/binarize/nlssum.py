"""Tokenize labelled documents for --task nls_extractive.

example:
  polysumm-preprocess binarize nlssum --train train.labels.jsonl --valid valid.labels.jsonl \\
      --dictionary de=en-de.txt --dictionary fr=en-fr.txt -o data
"""

import argparse
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path

from polysumm.encoders.pretrained import MINILM, Pretrained
from polysumm.encoders.tokenizer import load_tokenizer
from polysumm.errors import PolysummError
from polysumm.extractive.labels import LabelledDocument, read_labelled
from polysumm.extractive.nlssum import binarized
from polysumm.readers.dictionaries import read_dictionary
from polysumm.support.console import progress
from polysumm.support.files import output_directory
from polysumm.support.parallel import Workers, add_worker_arguments
from polysumm.text.languages import normalize_language

from ..arguments import by_language


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--train", nargs="+", required=True, metavar="LABELS", help="files that `label` wrote")
    add("--valid", nargs="+", default=[], metavar="LABELS")
    add("--encoder", default=MINILM, help="a hub name or a folder, for its tokenizer (default: %(default)s)")
    add("--encoder-revision", default="", metavar="COMMIT", help="its revision on the hub")
    add(
        "--dictionary",
        action="append",
        default=[],
        metavar="CODE=FILE",
        help="word pairs from the source language into CODE, for word replacement; repeat for more",
    )
    add("--source-language", default="en", metavar="CODE", help="the dictionaries' (default: en)")
    add("-o", "--output", type=Path, required=True, metavar="DIRECTORY")
    add_worker_arguments(parser)


def run(args: argparse.Namespace) -> None:
    dictionaries = by_language(args.dictionary, "--dictionary")
    source_language = normalize_language(args.source_language)
    encoder = Pretrained(args.encoder, args.encoder_revision).pinned()
    inputs = [*args.train, *args.valid, *dictionaries.values(), encoder.name]
    with output_directory(args.output, binarized.MANIFEST, inputs) as draft:
        _tokenizer(encoder).save(draft)
        for language, path in dictionaries.items():
            binarized.write_dictionary(draft, language, read_dictionary(path))
        splits, translations = {}, {}
        for name, paths in (("train", args.train), ("valid", args.valid)):
            if paths:
                documents = chain.from_iterable(map(read_labelled, paths))
                packed = Workers.from_args(args).map(_Packer(encoder), documents, chunk_size=256)
                splits[name], translations[name] = binarized.write_split(
                    draft, name, progress(packed, desc=name, unit=" documents")
                )
                if not splits[name]:
                    raise PolysummError(f"{paths[0]}: no documents")
        binarized.DataDescription(
            encoder.name,
            encoder.revision,
            source_language,
            list(dictionaries),
            translations["train"],
            splits,
            binarized.digest_files(draft),
        ).write(draft)


_tokenizer = lru_cache(maxsize=1)(load_tokenizer)


@dataclass(frozen=True)
class _Packer:
    encoder: Pretrained

    def __call__(self, documents: list[LabelledDocument]) -> list[binarized.PackedDocument]:
        encode = _tokenizer(self.encoder).encode
        return [binarized.pack_document(document, encode(document.sentences)) for document in documents]
