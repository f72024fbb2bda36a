"""Tiny encoders of both styles, and a task that they learn in seconds: pick the sentence that says "key"."""

import random

import sentencepiece
import tokenizers
import torch
import transformers

from polysumm.extractive.labels import LabelledDocument, TargetLabels
from polysumm_preprocess.cli import main as preprocess
from tests.fairseq_ext.multisumm.toy import PLUGIN, fairseq

WORDS = {
    "en": ["red", "green", "blue", "river", "stone", "cloud", "apple", "horse", "key"],
    "de": ["rot", "gruen", "blau", "fluss", "stein", "wolke", "apfel", "pferd", "schluessel"],
    "fr": ["rouge", "vert", "bleu", "fleuve", "pierre", "nuage", "pomme", "cheval", "clef"],
}
OPTIONS = """--task nls_extractive --optimizer adam --lr 0.003 --batch-size 8 --summary-sentences 1
    --num-workers 0 --log-format json --no-epoch-checkpoints""".split()  # noqa: SIM905
NLSSUM = "--arch nlssum --criterion nlssum --window 24 --document-heads 2 --fp32-encoder".split()  # noqa: SIM905
_SHAPE = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
_STILL = {"hidden_dropout_prob": 0, "attention_probs_dropout_prob": 0, "initializer_range": 0.2}


def bert(folder):
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", ".", *(word for words in WORDS.values() for word in words)]
    torch.manual_seed(0)
    config = transformers.BertConfig(vocab_size=len(pieces), max_position_embeddings=24, **_SHAPE, **_STILL)
    transformers.BertForMaskedLM(config).save_pretrained(folder)
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    tokenizers.BertWordPieceTokenizer(vocabulary).save(str(folder / "tokenizer.json"))
    return folder


def xlm_roberta(folder):
    torch.manual_seed(0)
    config = transformers.XLMRobertaConfig(vocab_size=64, max_position_embeddings=26, **_SHAPE, **_STILL)
    transformers.XLMRobertaForMaskedLM(config).save_pretrained(folder)
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(" ".join(words) for words in WORDS.values()),
        model_prefix=folder / "sentencepiece.bpe",
        model_type="word",
        vocab_size=30,
        minloglevel=2,
    )
    return folder


def document(seed, length=None, key=None):
    """Ua is the key sentence. The other sets differ from it, and by language, so that tests can tell them."""
    rng = random.Random(seed)
    length = length or rng.randint(7, 10)
    key = rng.randrange(length) if key is None else key
    rows = [rng.sample(range(8), 4) for _ in range(length)]
    rows[key][rng.randrange(2)] = 8
    text = {code: [" ".join(words[n] for n in row) + " ." for row in rows] for code, words in WORDS.items()}
    after, before = (key + 1) % length, (key - 1) % length
    targets = {
        "de": TargetLabels([key], [key, after], [key], text["de"]),
        "fr": TargetLabels([key, before], [], [key], text["fr"]),
    }
    gains = [float(index == key) for index in range(length)]
    return LabelledDocument(str(seed), "en", text["en"], text["en"][key], [key], gains, targets)


def binarize(folder, encoder, documents=160):
    options = ["--encoder", encoder, "-o", folder / "data"]
    for split, seeds in (("train", range(documents)), ("valid", range(-21, 0))):
        (folder / split).write_bytes(b"".join(document(f"seed {seed}").to_line() for seed in seeds))
        options += [f"--{split}", folder / split]
    for code in ("de", "fr"):
        (folder / code).write_text(
            "".join(f"{a} {b}\n" for a, b in zip(WORDS["en"], WORDS[code], strict=True))
        )
        options += ["--dictionary", f"{code}={folder / code}"]
    assert preprocess(["binarize", "nlssum", *map(str, options)]) == 0
    return folder / "data"


def _with_defaults(options):
    return [*OPTIONS, *([] if "word_network" in options else NLSSUM), *options]


def train(data, folder, *options):
    return fairseq("train", data, "--save-dir", folder, *_with_defaults(options))


def command(data, folder, *options):
    words = ["fairseq-train", data, "--user-dir", PLUGIN, "--save-dir", folder, *_with_defaults(options)]
    return list(map(str, words))


def build(data, *options):
    """The task, model and criterion that fairseq-train would build."""
    from fairseq import options as parsing
    from fairseq import tasks
    from fairseq.dataclass.utils import convert_namespace_to_omegaconf

    args = parsing.parse_args_and_arch(parsing.get_training_parser(), command(data, "unused", *options)[1:])
    cfg = convert_namespace_to_omegaconf(args)
    torch.manual_seed(0)
    task = tasks.setup_task(cfg.task)
    model = task.build_model(cfg.model)
    task.load_dataset("train")
    return task, model, task.build_criterion(cfg.criterion)
