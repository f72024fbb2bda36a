"""NLSSum's training against a plain loop in fp32 torch."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from benchmarks.harness import Comparison, run_command, run_function
from polysumm.readers import read_lines

PLUGIN = Path(__file__).parents[1] / "fairseq_ext"
TRAINING = """--task nls_extractive --criterion nlssum --arch nlssum --optimizer adam --lr 1e-4 --batch-size 8
    --max-epoch 1 --disable-validation --num-workers 0 --no-epoch-checkpoints --log-format json"""
DOCUMENTS = 48
TRAINED = {"every layer": [], "the top 4 layers": ["--frozen-layers", "8"]}


def plain_loop(arguments: list[str]) -> Callable[[], float]:
    """The same network and loss; all of a batch's windows padded to the longest, and torch's Adam."""
    import torch
    from fairseq import options, tasks
    from fairseq.dataclass.utils import convert_namespace_to_omegaconf

    from polysumm.extractive.nlssum.windows import encoder_input

    parser = options.get_training_parser()
    cfg = convert_namespace_to_omegaconf(options.parse_args_and_arch(parser, [*arguments, "--fp32-encoder"]))
    torch.manual_seed(1)
    task = tasks.setup_task(cfg.task)
    model, criterion = task.build_model(cfg.model), task.build_criterion(cfg.criterion)
    task.load_dataset("train")
    dataset, encoder = task.dataset("train"), model.network.sentences

    def encode_padded(windows: list) -> list[torch.Tensor]:
        tokens, *layout = map(torch.from_numpy, encoder_input(windows, encoder.settings))
        vectors = encoder(encoder.embeddings.word_embeddings(tokens), *layout)
        return [rows[: len(window)] for rows, window in zip(vectors, windows, strict=True)]

    encoder.encode = encode_padded
    encoder.encoder.config._attn_implementation = "sdpa"  # transformers' default
    optimizer = torch.optim.Adam([weight for weight in model.parameters() if weight.requires_grad], 1e-4)

    def train() -> float:
        model.train()
        total = 0.0
        for sample in torch.utils.data.DataLoader(dataset, 8, shuffle=True, collate_fn=dataset.collater):
            loss, size, _ = criterion(model, sample)
            optimizer.zero_grad()
            (loss / size).backward()
            optimizer.step()
            total += loss.item()
        return total / len(dataset)

    return train


def _fairseq_train(arguments: list[str]) -> Callable[[], str]:
    """The real command's main function, with its log."""
    import io
    import logging
    import sys

    from fairseq_cli.train import cli_main

    def train() -> str:
        log = io.StringIO()
        logging.basicConfig(stream=log, level=logging.INFO, format="%(created)f %(message)s", force=True)
        sys.argv = ["fairseq-train", *arguments]
        cli_main()
        return log.getvalue()

    return train


def comparisons(corpora: Path, scratch: Path) -> Iterator[Comparison]:
    lines = islice(read_lines(corpora / "news" / "fr.train.jsonl.gz"), DOCUMENTS)
    (scratch / "train.jsonl").write_text("\n".join(lines), "utf-8")
    run_command(["polysumm-preprocess", "label", scratch / "train.jsonl", "-o", scratch / "labels"])
    run_command(
        ["polysumm-preprocess", "binarize", "nlssum", "--train", scratch / "labels", "-o", scratch / "data"]
    )
    for name, options in TRAINED.items():
        arguments = [f"{scratch}/data", f"--user-dir={PLUGIN}", *TRAINING.split(), *options]
        own = run_function(_fairseq_train, [*arguments, f"--save-dir={scratch / name}"])
        # Like the peer, from the first batch to the last: without loading the model or saving it.
        start, end = (
            float(re.search(rf"^(\S+) {mark}", own.output, re.MULTILINE)[1])
            for mark in ("Start iterating", "Preparing to save")
        )
        peer = run_function(plain_loop, arguments)
        loss = float(re.search(r'"train_loss": "(.*?)"', own.output)[1])
        work = f"NLSSum training, MiniLM-L12, {name}, {DOCUMENTS} articles"
        quality = f"mean loss {loss:.1f} / {peer.output:.1f}"
        yield Comparison(work, "a plain fp32 loop", replace(own, seconds=end - start), peer, quality)
