"""Learn one subword vocabulary for all of a MultiSumm model's languages.

Give it training text only: documents (their texts, summaries and titles), or plain text as LANGUAGE=FILE.

example:
  polysumm-preprocess bpe en.train.jsonl de.train.jsonl fr=europarl.fr --size 8000 -o vocabulary.json
"""

import argparse
import base64
import io
import json
import logging
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import redirect_stderr

from polysumm.abstractive.multisumm.subwords import SPACE, chunks
from polysumm.abstractive.multisumm.vocabulary import FORMAT, EncoderVocabulary, Vocabulary, normalize
from polysumm.encoders.pretrained import Pretrained
from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions, add_reading_arguments
from polysumm.support.console import positive_int, progress
from polysumm.support.files import output_file

from .multisumm_inputs import Input, input_argument

logger = logging.getLogger(__name__)

# In characters. sentencepiece drops lines of over 4,192 bytes.
PASSAGE = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", type=input_argument, metavar="[LANGUAGE=]FILE")
    parser.add_argument("-o", "--output", required=True, metavar="FILE", help="the vocabulary, as JSON")
    parser.add_argument(
        "--method", choices=LEARNERS, default="subword-nmt", help="default: subword-nmt, the paper's"
    )
    parser.add_argument(
        "--size", type=positive_int, default=32_000, metavar="N", help="at most N pieces (default: 32000)"
    )
    parser.add_argument(
        "--sample",
        type=_sample_size,
        default=200_000,
        metavar="N",
        help="learn from at most N random lines of each language, so that none crowds out the others, "
        'or from "all" (default: 200000)',
    )
    parser.add_argument(
        "--encoder",
        metavar="NAME",
        help="learn nothing, and take the vocabulary of this BERT- or XLM-R-style model (a hub name or a "
        "folder) for a pretrained start; the inputs then only say which languages there are",
    )
    add_reading_arguments(parser)


def _sample_size(value: str) -> int:
    return sys.maxsize if value.lower() == "all" else positive_int(value)


def run(args: argparse.Namespace) -> None:
    with output_file(args.output, [source.path for source in args.inputs]) as stream:
        vocabulary = _from_encoder(args) if args.encoder else _learn(args)
        pieces = len(vocabulary.symbols) - vocabulary.first_piece
        stream.write(json.dumps(FORMAT.stamp(vocabulary.content()), indent=2, ensure_ascii=False).encode())
    logger.info("%d pieces for %s", pieces, ", ".join(vocabulary.languages))


def _learn(args: argparse.Namespace) -> Vocabulary:
    samples = _sample(_passages(args.inputs, ReadOptions.from_args(args)), args.sample)
    passages = [passage for sample in samples.values() for passage in sample]
    if not passages:
        raise PolysummError(f"{args.inputs[0].path}: no text to learn from")
    model, pieces = LEARNERS[args.method](passages, args.size)
    return Vocabulary(args.method, model, tuple(sorted(samples)), tuple(pieces))


def _from_encoder(args: argparse.Namespace) -> Vocabulary:
    languages = {language for language, _ in _texts(args.inputs, ReadOptions.from_args(args))}
    if not languages:
        raise PolysummError(f"{args.inputs[0].path}: no text, so no language")
    return EncoderVocabulary.of(Pretrained(args.encoder).pinned(), sorted(languages))


def _passages(inputs: list[Input], options: ReadOptions) -> Iterator[tuple[str, str]]:
    for language, text in progress(_texts(inputs, options), unit=" texts"):
        for line in map(normalize, text.splitlines()):
            yield from ((language, line[start : start + PASSAGE]) for start in range(0, len(line), PASSAGE))


def _texts(inputs: list[Input], options: ReadOptions) -> Iterator[tuple[str, str]]:
    for source in inputs:
        if source.language and source.is_lines:
            yield from ((source.language, line) for line in source.lines(options))
            continue
        for language, document in source.documents(options):
            fields = document.text, document.summary, document.title
            yield language, "\n".join(filter(None, fields))


def _sample(passages: Iterable[tuple[str, str]], size: int) -> dict[str, list[str]]:
    """A reservoir for each language."""
    rng = random.Random(0)
    samples: dict[str, list[str]] = defaultdict(list)
    seen: Counter[str] = Counter()
    for language, passage in passages:
        seen[language] += 1
        if seen[language] <= size:
            samples[language].append(passage)
        elif (slot := rng.randrange(seen[language])) < size:
            samples[language][slot] = passage
    return samples


def _learn_subword_nmt(passages: list[str], size: int) -> tuple[str, list[str]]:
    from subword_nmt.apply_bpe import BPE
    from subword_nmt.learn_bpe import learn_bpe

    words = Counter(word for passage in passages for word in chunks(passage.strip()))
    characters = sorted({SPACE}.union(*words))
    _require_room(size, len(characters))
    codes = io.StringIO()
    if any(len(word) > 1 and count > 1 for word, count in words.items()):
        with redirect_stderr(io.StringIO()):  # it draws a progress bar even into a log file
            counts = (f"{word} {count}" for word, count in words.items())
            learn_bpe(counts, codes, size - len(characters), is_dict=True)
    if codes.getvalue().count("\n") < 2:
        raise PolysummError("too little text to learn subwords from")
    pieces = BPE(codes, separator="").segment_tokens(words)
    return codes.getvalue(), list(dict.fromkeys([*characters, *pieces]))


def _learn_sentencepiece(passages: list[str], size: int) -> tuple[str, list[str]]:
    from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

    model = io.BytesIO()
    try:
        SentencePieceTrainer.train(
            sentence_iterator=iter(passages),
            model_writer=model,
            model_type="bpe",
            vocab_size=size + 1,  # its piece 0 is <unk>
            hard_vocab_limit=False,
            normalization_rule_name="identity",
            bos_id=-1,
            eos_id=-1,
            minloglevel=2,
        )
    except RuntimeError as error:
        _require_room(size, len(set().union(*passages)))
        raise PolysummError(f"sentencepiece: {error}") from None
    processor = SentencePieceProcessor(model_proto=model.getvalue())
    return base64.b64encode(model.getvalue()).decode(), processor.id_to_piece(list(range(1, len(processor))))


def _require_room(size: int, characters: int) -> None:
    if size <= characters:
        raise PolysummError(f"--size {size} is too small: the text has {characters} different characters")


LEARNERS = {"subword-nmt": _learn_subword_nmt, "sentencepiece": _learn_sentencepiece}
