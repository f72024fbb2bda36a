"""Write MultiSumm's data: monolingual and parallel text for stage I, summaries for stage II.

example:
  polysumm-preprocess binarize multisumm --vocabulary vocabulary.json -o data \\
    --train *.train.jsonl --valid *.valid.jsonl --test *.test.jsonl --target-field title \\
    --monolingual *.train.jsonl de=europarl.de --parallel en=news.en de=news.de fr=news.fr
"""

import argparse
import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from polysumm.abstractive.multisumm import binarized
from polysumm.abstractive.multisumm.vocabulary import Vocabulary, normalize, require_language
from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions, add_reading_arguments
from polysumm.support.console import progress
from polysumm.support.files import output_directory
from polysumm.support.parallel import Workers, add_worker_arguments
from polysumm.text.document import Document
from polysumm.text.sentences import sentences_of, unwrap

from ..arguments import language_code
from ..multisumm_inputs import Input, input_argument

logger = logging.getLogger(__name__)

SPLITS = ("train", "valid", "test")
FIELDS = ("text", "summary", "title")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--vocabulary", required=True, type=Path, metavar="FILE", help="what `bpe` wrote")
    parser.add_argument("-o", "--output", required=True, metavar="FOLDER")
    files: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    for split in SPLITS:
        parser.add_argument(
            f"--{split}",
            **files,
            type=input_argument,
            metavar="[LANGUAGE=]FILE",
            help=f"stage II's {split} documents",
        )
    for side, default in (("source", "text"), ("target", "summary")):
        parser.add_argument(
            f"--{side}-field",
            **files,
            type=_field_choice,
            metavar="[LANGUAGE=]FIELD",
            help=f"text, summary or title, for all languages or for one (default: {default})",
        )
    parser.add_argument(
        "--monolingual",
        **files,
        type=input_argument,
        metavar="[LANGUAGE=]FILE",
        help="documents, to be split into sentences, or plain text with its language and one sentence a line",
    )
    parser.add_argument(
        "--parallel",
        nargs="+",
        action="append",
        default=[],
        type=input_argument,
        metavar="LANGUAGE=FILE",
        help="two or more files that are aligned line by line; repeat the option for each corpus",
    )
    add_reading_arguments(parser)
    add_worker_arguments(parser)


def _field_choice(value: str) -> tuple[str | None, str]:
    language, _, name = value.rpartition("=")
    if name.lower() not in FIELDS:
        raise argparse.ArgumentTypeError(f"{name!r} is none of {', '.join(FIELDS)}")
    return language_code(language) if language else None, name.lower()


class Entry(NamedTuple):
    """A text for the file `name`. A document stands for each of its sentences."""

    name: str
    language: str
    content: str | Document


@dataclass(frozen=True)
class Encode:
    vocabulary: Vocabulary

    def __call__(self, entries: list[Entry]) -> list[tuple[str, list[list[int]]]]:
        vocabulary = _first_copy(self.vocabulary)
        return [(entry.name, [vocabulary.encode(text) for text in _texts_of(entry)]) for entry in entries]


@lru_cache(maxsize=1)
def _first_copy(vocabulary: Vocabulary) -> Vocabulary:
    """Every chunk of work brings a new copy; keep the first, which has loaded its subword model."""
    return Vocabulary.from_content(vocabulary.content())


def _texts_of(entry: Entry) -> list[str]:
    if isinstance(entry.content, str):
        return [entry.content]
    sentences = (unwrap(sentence.text) for sentence in sentences_of(entry.content, entry.language))
    return list(filter(normalize, sentences))


def run(args: argparse.Namespace) -> None:
    inputs = [*args.train, *args.valid, *args.test, *args.monolingual, *chain(*args.parallel)]
    if not inputs:
        raise PolysummError("nothing to binarize: give --train, --valid, --test, --monolingual or --parallel")
    for sources in args.parallel:
        named = {source.language for source in sources if source.is_lines}
        if len(sources) < 2 or len(named) != len(sources):
            raise PolysummError("--parallel takes two or more text files as LANGUAGE=FILE, one a language")
    vocabulary = Vocabulary.read(args.vocabulary)
    for source in (source for source in inputs if source.language):
        require_language(source.language, vocabulary.languages, f"{source.path}: the vocabulary")
    paths = [args.vocabulary, *(source.path for source in inputs)]
    with output_directory(args.output, binarized.MANIFEST, paths) as folder:
        encoded = Workers.from_args(args).map(Encode(vocabulary), _entries(args, vocabulary), chunk_size=512)
        counts = _write(progress(encoded, unit=" texts"), folder, len(vocabulary.symbols))
        languages = vocabulary.languages
        binarized.BinarizedData(
            folder,
            vocabulary,
            {
                split: [c for c in languages if counts[binarized.summary_names(split, c)[0]]]
                for split in SPLITS
            },
            [language for language in languages if counts[binarized.monolingual_name(language)]],
            [[source.language for source in sources] for sources in args.parallel],
        ).write()
    logger.info(
        "%s", ", ".join(f"{name} {n:,}" for name, n in counts.items() if not name.endswith(".target"))
    )


def _entries(args: argparse.Namespace, vocabulary: Vocabulary) -> Iterator[Entry]:
    options = ReadOptions.from_args(args)

    def documents(source: Input) -> Iterator[tuple[str, Document]]:
        for language, document in source.documents(options):
            require_language(language, vocabulary.languages, f"{document.origin}: the vocabulary")
            yield language, document

    # For the source and the target, each language's field. None stands for all other languages.
    sides = [{None: "text"} | dict(args.source_field), {None: "summary"} | dict(args.target_field)]
    for language in filter(None, sides[0] | sides[1]):
        require_language(language, vocabulary.languages, "--source-field or --target-field: the vocabulary")
    for split in SPLITS:
        for language, document in chain.from_iterable(map(documents, getattr(args, split))):
            for name, fields in zip(binarized.summary_names(split, language), sides, strict=True):
                yield Entry(name, language, _field(document, fields.get(language, fields[None])))
    for source in args.monolingual:
        texts: Iterable[tuple[str, str | Document]] = (
            ((source.language, line) for line in source.lines(options) if normalize(line))
            if source.is_lines
            else documents(source)
        )
        yield from (Entry(binarized.monolingual_name(language), language, text) for language, text in texts)
    for corpus, sources in enumerate(args.parallel):
        for row in _aligned(sources, options):
            for source, line in zip(sources, row, strict=True):
                yield Entry(binarized.parallel_name(corpus, source.language), source.language, line)


def _field(document: Document, name: str) -> str:
    text = getattr(document, name) or ""
    if not normalize(text):
        raise PolysummError(f"{document.origin}: no {name}; see --source-field and --target-field")
    return unwrap(text)


def _aligned(sources: list[Input], options: ReadOptions) -> Iterator[tuple[str, ...]]:
    """Rows that have text in every file."""
    kept = gaps = 0
    for number, row in enumerate(zip_longest(*(source.lines(options) for source in sources)), 1):
        filled = [bool(line and normalize(line)) for line in row]
        if None in row and any(filled):
            short, long = sources[row.index(None)].path, sources[filled.index(True)].path
            raise PolysummError(f"{long}:{number}: {short} ends before this line, so they are not aligned")
        if all(filled):
            kept += 1
            yield row
        else:
            gaps += any(filled)
    if not kept:
        raise PolysummError(f"{sources[0].path}: no line has text in all of the parallel files")
    if gaps:
        logger.warning(
            "%s: left out %d lines that are empty in one of the parallel files", sources[0].path, gaps
        )


def _write(
    encoded: Iterable[tuple[str, list[list[int]]]], folder: Path, vocabulary_size: int
) -> Counter[str]:
    import torch
    from fairseq.data.indexed_dataset import make_builder

    builders: dict[str, Any] = {}
    counts: Counter[str] = Counter()
    for name, sequences in encoded:
        for tokens in sequences:
            if name not in builders:
                builders[name] = make_builder(str(folder / f"{name}.bin"), "mmap", vocabulary_size)
            builders[name].add_item(torch.tensor(tokens))
            counts[name] += 1
    for name, builder in builders.items():
        builder.finalize(str(folder / f"{name}.idx"))
    return counts
