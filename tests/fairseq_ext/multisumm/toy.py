"""A task that a tiny model learns in seconds, and fairseq's commands without their start-up time.

A text is three to five numbers. Its summary is the first two in German, and the first alone in French.
"""

import io
import json
import logging
import random
import re
import sys
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import sentencepiece
import tokenizers
import torch

from polysumm_preprocess.cli import main as preprocess

PLUGIN = Path(__file__).parents[3] / "fairseq_ext"
WORDS = {"de": ["eins", "zwei", "drei", "vier", "fünf"], "fr": ["un", "deux", "trois", "quatre", "cinq"]}
SUMMARY_WORDS = {"de": 2, "fr": 1}
TINY = """--embed-dim 32 --ffn-embed-dim 64 --attention-heads 2 --dropout 0 --max-source-positions 12
    --max-target-positions 12 --optimizer adam --lr 0.01 --lr-scheduler inverse_sqrt --warmup-updates 30
    --clip-norm 1 --batch-size 32 --num-workers 0 --log-format json
    --no-epoch-checkpoints --fp32""".split()  # noqa: SIM905
ALL_AT_ONCE = ["--lm-epochs", 0, "--autoencoder-epochs", 0, "--translation-epochs", 0]


def numbers(count, seed):
    rng = random.Random(seed)
    return [rng.choices(range(5), k=rng.randint(3, 5)) for _ in range(count)]


def spell(row, language):
    return " ".join(WORDS[language][number] for number in row)


def documents(language, count, seed):
    return [
        {
            "language": language,
            "text": spell(row, language),
            "summary": spell(row[: SUMMARY_WORDS[language]], language),
        }
        for row in numbers(count, seed)
    ]


# 21 is no multiple of 8, which is where fairseq would drop the last batch.
TEST = {language: documents(language, 21, seed=3) for language in WORDS}


def column(language, field):
    return [document[field] for document in TEST[language]]


def _save_encoder(folder, kind, positions=24, **settings):
    import transformers

    torch.manual_seed(0)
    shape = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    config = transformers.AutoConfig.for_model(kind, max_position_embeddings=positions, **shape, **settings)
    transformers.AutoModel.from_config(config).save_pretrained(folder)


def bert(folder, positions=24):
    """An untrained encoder, in whose vocabulary "zwei" is two pieces."""
    words = [word for word in (*WORDS["de"], *WORDS["fr"]) if word != "zwei"]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "zw", "##ei", *words]
    _save_encoder(folder, "bert", positions, vocab_size=len(pieces), initializer_range=0.2)
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    tokenizers.BertWordPieceTokenizer(vocabulary, strip_accents=False).save(str(folder / "tokenizer.json"))
    return folder


def xlm_roberta(folder):
    _save_encoder(folder, "xlm-roberta", vocab_size=16, initializer_range=0.2)
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=map(" ".join, WORDS.values()),
        model_prefix=folder / "sentencepiece.bpe",
        model_type="word",
        vocab_size=13,
        minloglevel=2,
    )
    return folder


def binarize(folder, size=60, train=400, encoder=None, vocabulary=None):
    splits = {
        "train": documents("de", train, seed=1) + documents("fr", train // 4, seed=1),
        "valid": documents("de", 10, seed=2) + documents("fr", 5, seed=2),
        "test": TEST["de"] + TEST["fr"],
    }
    options = []
    for split, records in splits.items():
        (folder / f"{split}.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
        options += [f"--{split}", f"{folder}/{split}.jsonl"]
    for language in WORDS:
        lines = "".join(spell(row, language) + "\n" for row in numbers(400, seed=4))
        (folder / f"{language}.txt").write_text(lines, "utf-8")
    texts = [f"{language}={folder}/{language}.txt" for language in WORDS]
    if not vocabulary:
        vocabulary = f"{folder}/vocabulary.json"
        method = [f"--encoder={encoder}"] if encoder else ["--method=sentencepiece", f"--size={size}"]
        assert preprocess(["bpe", *texts, *method, "-o", vocabulary]) == 0
    options += ["--vocabulary", vocabulary, "--monolingual", *texts, "--parallel", *texts]
    assert preprocess(["binarize", "multisumm", *options, "-o", f"{folder}/data"]) == 0
    return folder / "data"


def fairseq(command, data, *options):
    """What the real command printed and logged."""
    module = import_module(f"fairseq_cli.{command}")
    # fairseq keeps the best score on the function, where it would outlive the run.
    vars(import_module("fairseq.checkpoint_utils").save_checkpoint).pop("best", None)
    output = io.StringIO()
    root, handler = logging.getLogger(), logging.StreamHandler(output)
    level = root.level
    root.addHandler(handler)
    root.setLevel(logging.INFO)
    try:
        argv = [command, str(data), "--user-dir", str(PLUGIN), *map(str, options)]
        with patch.object(sys, "argv", argv), redirect_stdout(output):
            module.cli_main()
    finally:
        root.removeHandler(handler)
        root.setLevel(level)
    return output.getvalue()


def train(data, folder, task, sharing, *options):
    arch = f"multisumm_{sharing}_small"
    return fairseq("train", data, "--task", task, "--arch", arch, "--save-dir", folder, *TINY, *options)


def generate(data, checkpoint, *options, command="generate"):
    return fairseq(command, data, "--task", "multisumm", "--path", checkpoint, "--num-workers", 0, *options)


def printed(output, kind="D"):
    """The texts on fairseq's lines of one kind, in input order."""
    lines = re.findall(rf"^{kind}-(\d+)\t(?:.*\t)?(.*)$", output, re.MULTILINE)
    return [text for _, text in sorted(lines, key=lambda line: int(line[0]))]


def logged(output, tag):
    """The statistics of each epoch, for the tag "train" or "valid"."""
    records = map(json.loads, re.findall(r'{"epoch".*}', output))
    return [
        {key.removeprefix(f"{tag}_"): float(value) for key, value in record.items()}
        for record in records
        if f"{tag}_loss" in record
    ]


def weights(folder):
    return torch.load(folder / "checkpoint_last.pt", weights_only=True)["model"]


def share_right(outputs, references):
    return sum(a == b for a, b in zip(outputs, references, strict=True)) / len(references)
