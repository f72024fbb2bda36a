"""MultiSumm against stock fairseq, on French abstracts and their titles: decoding, and training.

POLYSUMM_MULTISUMM names trained checkpoints that know French, separated as in PATH, such as those of
examples/multisumm/experiment.sh and headlines.sh. Without it a model is trained for half a minute, and its
ROUGE means little.
"""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from benchmarks.harness import Comparison, Run, run_command
from polysumm import rouge
from polysumm.abstractive.multisumm import vocabulary
from polysumm.abstractive.multisumm.binarized import summary_names
from polysumm.abstractive.multisumm.description import CHECKPOINT_FORMAT, Description
from polysumm.readers import read_documents
from polysumm.support.checkpoints import read_checkpoint

PLUGIN = Path(__file__).parents[1] / "fairseq_ext"
TRAINING = """--optimizer adam --lr 1e-3 --lr-scheduler inverse_sqrt --warmup-updates 100 --max-tokens 2000
    --criterion label_smoothed_cross_entropy --label-smoothing 0.1 --max-source-positions 512
    --max-target-positions 128 --num-workers 0 --disable-validation --log-format json --max-epoch 1"""
# Each size's architecture, its documents, and the stock transformer's options for the same network.
SIZES = {
    "small": (
        "multisumm_full_small",
        2400,
        "--dropout 0.1 --encoder-normalize-before --decoder-normalize-before"
        + "".join(
            f" --{side}-embed-dim 128 --{side}-ffn-embed-dim 384 --{side}-layers 2 --{side}-attention-heads 4"
            for side in ("encoder", "decoder")
        ),
    ),
    "paper's": ("multisumm_full", 160, "--dropout 0.2"),
}


def comparisons(corpora: Path, scratch: Path) -> Iterator[Comparison]:
    train = _pairs(corpora, "train", SIZES["small"][1], scratch)
    subwords = scratch / "vocabulary.json"
    run_command(
        ["polysumm-preprocess", "bpe", train, "--method=sentencepiece", "--size=4000", "-o", subwords]
    )
    splits = {"train": train, "valid": _pairs(corpora, "valid", SIZES["paper's"][1], scratch)}
    data = _binarize(subwords, splits, scratch / "data")
    for size, split in zip(SIZES, splits, strict=True):
        yield _training(size, data, split, scratch)
    checkpoints = list(filter(None, os.environ.get("POLYSUMM_MULTISUMM", "").split(os.pathsep)))
    if not checkpoints:
        options = ["--max-epoch", 3, "--max-target-positions", 48, "--save-dir", scratch / "quick"]
        run_command([*_ours("multisumm_full_small", data), *options])
        checkpoints = [str(scratch / "quick/checkpoint_last.pt")]
    for number, checkpoint in enumerate(checkpoints):
        yield from _decoding(
            Path(checkpoint), _pairs(corpora, "test", 1500, scratch), scratch / f"model{number}"
        )


def _pairs(corpora: Path, split: str, count: int, scratch: Path) -> Path:
    documents = islice(read_documents([corpora / f"news/fr.{split}.jsonl.gz"]), count)
    records = ({"language": "fr", "text": one.summary, "summary": one.title} for one in documents)
    path = scratch / f"{split}.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def _binarize(subwords: Path, splits: dict[str, Path], folder: Path) -> Path:
    inputs = [f"--{split}={path}" for split, path in splits.items()]
    run_command(
        ["polysumm-preprocess", "binarize", "multisumm", "--vocabulary", subwords, *inputs, "-o", folder]
    )
    return folder


def _ours(arch: str, data: Path) -> list[object]:
    return [
        "fairseq-train",
        data,
        "--user-dir",
        PLUGIN,
        "--task=multisumm",
        "--arch",
        arch,
        *TRAINING.split(),
    ]


def _training(size: str, data: Path, split: str, scratch: Path) -> Comparison:
    """One epoch over the very same token files, timed by fairseq, without start-up."""
    arch, _, stock_options = SIZES[size]
    stock = scratch / f"stock-{split}"
    stock.mkdir()
    symbols = vocabulary.Vocabulary.read(data / "vocabulary.json").symbols
    for side, name in zip("st", summary_names(split, "fr"), strict=True):
        (stock / f"dict.{side}.txt").write_text("".join(f"{token} 1\n" for token in range(4, len(symbols))))
        for suffix in ("bin", "idx"):
            (stock / f"train.s-t.{side}.{suffix}").hardlink_to(data / f"{name}.{suffix}")
    ours = run_command([*_ours(arch, data), "--train-subset", split, "--no-save", "--save-dir", scratch])
    peer_options = f"-s s -t t --arch transformer --share-all-embeddings {stock_options} {TRAINING} --no-save"
    peer = run_command(["fairseq-train", stock, *peer_options.split(), "--save-dir", scratch])
    losses, tokens = (
        [_number(run, pattern) for run in (ours, peer)] for pattern in ('"train_loss": "', '"train_wpb": "')
    )
    return Comparison(
        f"MultiSumm training, {size} size",
        "fairseq's translation task, fp32",
        *(replace(run, seconds=_number(run, "done training in ")) for run in (ours, peer)),
        "loss {:.2f} / {:.2f}; tokens an update {:.0f} / {:.0f}".format(*losses, *tokens),
    )


def _number(run: Run, before: str) -> float:
    return float(re.findall(rf"{before}([\d.]+)", run.output)[-1])


def _decoding(checkpoint: Path, test: Path, folder: Path) -> Iterator[Comparison]:
    """Whole commands, start-up included, with a beam of 5. Only ours has to tokenize."""
    folder.mkdir()
    content = CHECKPOINT_FORMAT.check(read_checkpoint(checkpoint).description, checkpoint)
    description = Description.from_content(content)
    network = "pointer network" if description.network.pointer else description.network.sharing
    vocabulary.FORMAT.write(folder / "vocabulary.json", description.vocabulary.content())
    data = _binarize(folder / "vocabulary.json", {"test": test}, folder / "data")
    export = run_command(["polysumm", "export", checkpoint, folder / "exported"])
    options = ["--user-dir", PLUGIN, "--task=multisumm", "--path", checkpoint, "-s", "fr", "--num-workers=0"]
    peer = run_command(["fairseq-generate", data, *options])
    lines = re.findall(r"^D-(\d+)\t\S+\t(.*)$", peer.output, re.MULTILINE)
    theirs = [text for _, text in sorted(lines, key=lambda line: int(line[0]))]
    references = [document.summary for document in read_documents([test])]
    for precision in ("int8", "fp32"):
        options = ["--model", folder / "exported", "--precision", precision, "--format", "jsonl"]
        ours = run_command(["polysumm", "summarize", test, *options])
        summaries = [json.loads(line)["summary"] for line in ours.output.splitlines()]
        same = sum(a == b for a, b in zip(summaries, theirs, strict=True))
        scores = (_rouge_l(system, references) for system in (summaries, theirs))
        yield Comparison(
            f"MultiSumm decoding, {network}, {precision}",
            "fairseq-generate",
            ours,
            peer,
            "ROUGE-L {:.2f} / {:.2f}; {} of {} the same".format(*scores, same, len(theirs))
            + f"; the export took {export.seconds:.0f} s",
        )


def _rouge_l(summaries: list[str], references: list) -> float:
    scores = rouge.score_all([(*pair, "fr") for pair in zip(summaries, references, strict=True)])
    return float(scores[:, rouge.MEASURES.index("rougeL"), -1].mean())
